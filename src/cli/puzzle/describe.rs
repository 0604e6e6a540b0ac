//! Words for the campaign, for one puzzle and for its hints.

use serde_json::{Value, json};

use crate::cli::explain::Report;
use crate::cli::phrases::{counted, paragraph};
use crate::snake::puzzle::{Goal, Puzzle, Size, campaign};
use crate::snake::{FIELD_SIZE, Snake};

const LINE_WIDTH: usize = 78;

pub fn size_text(size: Size) -> String {
    format!("{} and {}", counted(size.cards, "card"), counted(size.cells, "cell"))
}

pub fn list() -> Report {
    let (mut text, mut puzzles, mut chapters) = (String::new(), Vec::new(), Vec::new());
    for (number, chapter) in (1..).zip(campaign().chapters()) {
        let heading = format!("Chapter {number}: {}", chapter.title());
        text += &format!("{heading:36}Goal     Limit  Par\n");
        for puzzle in chapter.puzzles() {
            let mut entry = summary(puzzle);
            (entry["number"], entry["chapter"]) = ((puzzles.len() + 1).into(), number.into());
            let (name, title, limit) = (puzzle.name(), puzzle.title(), puzzle.card_limit());
            let (goal, par) =
                (puzzle.goal().word(), puzzle.par().map(size_text).unwrap_or_default());
            text +=
                &format!("{:4}  {name:10}{title:20}{goal:9}{limit:5}  {par}\n", puzzles.len() + 1);
            puzzles.push(entry);
        }
        let (rival, arena) = (chapter.rival().name(), chapter.arena().name());
        text += &format!("      Then, in the game, a duel with {rival} in {arena}.\n\n");
        chapters.push(
            json!({ "chapter": number, "title": chapter.title(), "rival": rival, "arena": arena }),
        );
    }
    text +=
        "`zxsnake puzzle NAME` shows one, and `zxsnake puzzle NAME SNAKE` tries a snake on it.\n";
    Report { text, json: json!({ "puzzles": puzzles, "chapters": chapters }) }
}

fn summary(puzzle: &Puzzle) -> Value {
    json!({
        "name": puzzle.name(),
        "title": puzzle.title(),
        "goal": puzzle.goal().word(),
        "goal_text": puzzle.goal_text(),
        "card_limit": puzzle.card_limit(),
        "par": puzzle.par(),
    })
}

/// `argument` is how the user named it.
pub fn puzzle(puzzle: &Puzzle, argument: &str) -> Report {
    let mut text = format!("{}\n\n", puzzle.title());
    if !puzzle.brief().is_empty() {
        text += &format!("{}\n", paragraph(puzzle.brief(), LINE_WIDTH, ""));
    }
    text += &format!("{}\n", picture(puzzle));
    text += &format!("Goal    {}\n", puzzle.goal_text());
    text += &format!("Limit   {}\n", counted(puzzle.card_limit(), "card"));
    if let Some(par) = puzzle.par() {
        text += &format!("Par     {}\n", size_text(par));
    }
    text += &format!("Trials  {}, with different luck. All must pass.\n", puzzle.trial_count());
    text += &format!("Flinch  {}\n", if puzzle.arena().has_flinch() { "yes" } else { "no" });
    let argument = if argument.contains(' ') { format!("\"{argument}\"") } else { argument.into() };
    if Size::of(puzzle.draft()).cards > 0 {
        text += &format!(
            "\nYou start with these cards, which --draft prints:\n{}",
            cards(puzzle.draft())
        );
    }
    text += &format!("\n`zxsnake puzzle {argument} SNAKE` tries a snake on it.\n");
    if hint_count(puzzle) > 0 {
        text += &format!("`zxsnake puzzle {argument} --hint` gives a hint.\n");
    }

    let opponent = |(fighter, snake): (usize, &Snake)| json!({ "name": snake.name(), "length": puzzle.start_length(fighter), "text": snake.to_string() });
    let mut json = summary(puzzle);
    json["brief"] = puzzle.brief().into();
    json["ticks"] = puzzle.tick_limit().into();
    json["trials"] = puzzle.trial_count().into();
    json["flinch"] = puzzle.arena().has_flinch().into();
    json["map"] = json!(puzzle.map().map(String::from_iter));
    json["length"] = puzzle.start_length(0).into();
    json["opponents"] = (1..).zip(puzzle.opponents()).map(opponent).collect();
    json["draft"] = puzzle.draft().to_string().into();
    json["hints"] = hint_count(puzzle).into();
    Report { text, json }
}

/// The floor and the walls beside it, with a key at the right.
fn picture(puzzle: &Puzzle) -> String {
    let map = puzzle.map();
    let span = |has_floor: &dyn Fn(usize) -> bool| {
        let mut lines = (0..FIELD_SIZE).filter(|&line| has_floor(line));
        let first = lines.next().expect("the player's seat is floor");
        first - 1..=lines.next_back().unwrap_or(first) + 1
    };
    let rows = span(&|y| map[y].iter().any(|&sign| sign != '#'));
    let columns = span(&|x| map.iter().any(|row| row[x] != '#'));
    let names = ["you"].into_iter().chain(puzzle.opponents().iter().map(Snake::name));
    let snake =
        |(fighter, name)| format!("{fighter}  {name}, {} cells", puzzle.start_length(fighter));
    let marks = match puzzle.goal() {
        Goal::Escape => Some("*  exit".to_owned()),
        Goal::Sweep => Some("*  mark".to_owned()),
        _ => None,
    };
    let key: Vec<_> = names.enumerate().map(snake).chain(marks).collect();
    let width = 2 * columns.clone().count();
    let line = |index: usize| {
        let row = map[rows.clone()].get(index).map_or(&[][..], |row| &row[columns.clone()]);
        let row: String = row.iter().flat_map(|&sign| [sign, ' ']).collect();
        let line = format!("  {row:width$}  {}", key.get(index).map_or("", String::as_str));
        format!("{}\n", line.trim_end())
    };
    (0..rows.clone().count().max(key.len())).map(line).collect()
}

fn cards(snake: &Snake) -> String {
    snake.numbered_cards().map(|(number, card)| format!("\ncard {number}\n{card}")).collect()
}

fn hint_count(puzzle: &Puzzle) -> usize {
    puzzle.hints().len() + usize::from(puzzle.hint_card().is_some())
}

/// The first `count` hints, or as many as there are.
pub fn hints(puzzle: &Puzzle, count: usize) -> Report {
    let card = puzzle.hint_card().map(|(number, card)| format!("card {number}\n{card}"));
    let all: Vec<_> = puzzle.hints().iter().cloned().chain(card).collect();
    let (shown, total) = (&all[..count.min(all.len())], all.len());
    let mut paragraphs = Vec::new();
    for (number, hint) in (1..).zip(shown) {
        let heading = format!("Hint {number} of {total}:");
        paragraphs.push(if number > puzzle.hints().len() {
            format!("{heading} A card of a solution.\n\n{hint}")
        } else {
            paragraph(&format!("{heading} {hint}"), LINE_WIDTH, "")
        });
    }
    if all.is_empty() {
        paragraphs.push("This puzzle has no hints.\n".into());
    } else if shown.len() < total {
        paragraphs.push(format!("`--hint {}` gives the next.\n", shown.len() + 1));
    }
    let json = json!({ "name": puzzle.name(), "hints": shown, "hints_left": total - shown.len() });
    Report { text: paragraphs.join("\n"), json }
}
