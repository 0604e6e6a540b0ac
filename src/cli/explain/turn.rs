//! Words and pictures for one turn.

use serde_json::{Value, json};

use super::{Report, Subject};
use crate::cli::phrases::{counted, listed};
use crate::snake::explain::{Attempt, Miss, Pose, Turn};
use crate::snake::{Card, Cell, Content, Snake, Way};

pub fn report(turn: &Turn, subject: &Subject) -> Report {
    let (snake, label) = (&subject.snakes[turn.slot], &subject.labels[turn.slot]);
    let body = &turn.scene.bodies()[turn.slot];
    let Some(&(x, y)) = body.front().filter(|_| body.len() > 1) else {
        let state =
            if body.is_empty() { "has been eaten" } else { "is only a tail, and cannot move" };
        let json = json!({ "length": body.len(), "way": null });
        return Report { text: format!("{label} {state}.\n"), json };
    };

    let length = counted(body.len(), "cell");
    let mut lines =
        vec![format!("{label} has {length} and its head at ({x}, {y})."), String::new()];
    lines.extend(picture(turn, snake));
    lines.push(String::new());
    if turn.flinches {
        lines.push(
            "  It flinches: it has been bitten since its last turn, so it cannot bite.".into(),
        );
    }
    if turn.made.is_some() {
        lines.push(format!("  Open: {}.", ways(&turn.open_ways)));
    }
    for attempts in turn.attempts.chunk_by(|one, next| one.card == next.card) {
        let decides = attempts.iter().any(|attempt| attempt.miss.is_none());
        lines.push(format!(
            "  Card {} {}:",
            attempts[0].card,
            if decides { "decides" } else { "fails" }
        ));
        let shown = attempts.iter().filter(|attempt| !decides || attempt.miss.is_none());
        lines.extend(shown.map(|attempt| format!("    {}", outcome(attempt, (x, y)))));
    }
    let beyond_wall =
        deciding(turn, snake).is_some_and(|(card, pose)| turn.relies_on_outside(card, pose));
    if beyond_wall {
        lines.push("  It matches thanks to a cell beyond the wall, where every sign holds.".into());
    }
    lines.push(format!("  {}", conclusion(turn, subject)));

    let json = json!({
        "length": body.len(),
        "head": [x, y],
        "field": field(turn, reach(snake)),
        "flinches": turn.flinches,
        "open": turn.open_ways.iter().map(|&way| word(way)).collect::<Vec<_>>(),
        "attempts": turn.attempts.iter().map(|attempt| attempt_json(attempt, (x, y))).collect::<Vec<_>>(),
        "card": turn.made.map(|made| made.card),
        "mirrored": turn.deciding_pose().map(|pose| pose.mirrored),
        "beyond_wall": beyond_wall,
        "candidates": turn.candidates().into_iter().map(word).collect::<Vec<_>>(),
        "way": turn.made.map(|made| word(made.way)),
        "victim": turn.victim.map(|slot| slot + 1),
    });
    Report { text: lines.iter().map(|line| format!("{}\n", line.trim_end())).collect(), json }
}

fn deciding<'a>(turn: &Turn, snake: &'a Snake) -> Option<(&'a Card, Pose)> {
    let (_, card) =
        snake.numbered_cards().find(|&(number, _)| Some(number) == turn.made.map(|m| m.card))?;
    Some((card, turn.deciding_pose()?))
}

/// How far around the head to draw: all that any card looks at.
fn reach(snake: &Snake) -> i32 {
    let offsets = snake.numbered_cards().flat_map(|(_, card)| card.tests());
    offsets.map(|((dx, dy), _)| dx.abs().max(dy.abs())).fold(3, i32::max)
}

/// The rows around the head, a sign to a cell, blank beyond the wall.
fn field(turn: &Turn, reach: i32) -> Vec<String> {
    let sign = |offset| {
        if offset == (0, 0) { '@' } else { describe(turn.scene.seen_by(turn.slot, offset)).0 }
    };
    (-reach..=reach).map(|dy| (-reach..=reach).map(|dx| sign((dx, dy))).collect()).collect()
}

/// The field with its coordinates, and beside it the deciding card as it lay there.
fn picture(turn: &Turn, snake: &Snake) -> Vec<String> {
    let (reach, (x, y)) = (reach(snake), turn.scene.bodies()[turn.slot][0]);
    let ruler = |at: i32| {
        if Content::of_bare_field(at, 0) == Content::Outside {
            String::new()
        } else {
            at.to_string()
        }
    };
    let across: String = (x - reach..=x + reach).map(|x| format!("{:>3}", ruler(x))).collect();
    let mut lines = vec![format!("    {across}")];
    for (y, row) in (y - reach..).zip(field(turn, reach)) {
        lines.push(format!(
            "  {:>2}{}",
            ruler(y),
            row.chars().map(|c| format!("{c:>3}")).collect::<String>()
        ));
    }
    if let (Some((card, pose)), Some(made)) = (deciding(turn, snake), turn.made) {
        let turned: Vec<_> = card.tests().map(|(offset, cell)| (pose.lay(offset), cell)).collect();
        let rows = Card::around_head(&turned).expect("a card is square").rows();
        let above_head = rows.iter().take_while(|row| !row.contains(&Cell::HEAD)).count();
        lines[0] += &format!("     card {}, {}", made.card, pose_words(pose));
        for (line, row) in lines[1 + reach as usize - above_head..].iter_mut().zip(rows) {
            *line +=
                &format!("     {}", row.iter().map(|cell| format!("{cell:4}")).collect::<String>());
        }
    }
    lines
}

fn outcome(attempt: &Attempt, (x, y): (i32, i32)) -> String {
    let what = match attempt.miss {
        None => "matches".into(),
        Some(Miss::Blocked) => "matches, but that way is not open".into(),
        Some(Miss::Group(group)) => format!("no cell of group {group} holds"),
        Some(Miss::Cell { offset: (dx, dy), wanted, found }) => {
            format!("wants `{wanted}` at ({}, {}), which is {}", x + dx, y + dy, describe(found).1)
        }
    };
    format!("{:16} {what}", pose_words(attempt.pose) + ":")
}

fn attempt_json(attempt: &Attempt, (x, y): (i32, i32)) -> Value {
    let miss = attempt.miss.map(|miss| match miss {
        Miss::Blocked => json!({ "kind": "blocked" }),
        Miss::Group(group) => json!({ "kind": "group", "group": group }),
        Miss::Cell { offset: (dx, dy), wanted, found } => json!({
            "kind": "cell", "at": [x + dx, y + dy], "wanted": wanted.to_string(), "found": describe(found).0,
        }),
    });
    let Pose { way, mirrored } = attempt.pose;
    json!({ "card": attempt.card, "way": word(way), "mirrored": mirrored, "miss": miss })
}

fn conclusion(turn: &Turn, subject: &Subject) -> String {
    let Some(made) = turn.made else { return "It is stuck: no way is open.".into() };
    let by_chance = match turn.candidates().as_slice() {
        [_] => String::new(),
        several => format!(", by chance between {},", ways(several)),
    };
    let no_card = if made.card == 0 { "No card chooses. " } else { "" };
    let bite = turn.victim.map(|slot| format!(" and bites {}", subject.labels[slot]));
    let sentence =
        format!("{no_card}It moves {}{by_chance}{}", word(made.way), bite.unwrap_or_default());
    format!("{}.", sentence.trim_end_matches(','))
}

fn pose_words(pose: Pose) -> String {
    format!("{}{}", word(pose.way), if pose.mirrored { ", mirrored" } else { "" })
}

fn ways(ways: &[Way]) -> String {
    listed(ways.iter().map(|&way| word(way)))
}

fn word(way: Way) -> &'static str {
    ["up", "right", "down", "left"][way as usize]
}

fn describe(content: Content) -> (char, &'static str) {
    match content {
        Content::Empty => ('_', "empty"),
        Content::Wall => ('#', "wall"),
        Content::OwnBody => ('o', "its own body"),
        Content::OwnTail => ('q', "its own tail"),
        Content::EnemyHead => ('h', "an enemy's head"),
        Content::EnemyBody => ('b', "an enemy's body"),
        Content::EnemyTail => ('t', "an enemy's tail"),
        Content::Outside => (' ', "beyond the wall"),
    }
}
