//! The commentary, the club table and the scorecard.

use super::course::{COURSE, Ground, Hole};
use super::rules::{self, Golfer, Lie, Play, Shot, Swing, Weakness};
use crate::titles::console::{Ink, count};

const STRIP_LENGTH: u32 = 40;
/// The strip goes no further past the flag, so that the words still fit the line.
const MOST_BEYOND: u32 = 3;

fn ground(ground: Ground) -> String {
    match ground {
        Ground::Fairway => Ink::Green.paint("fairway"),
        Ground::AdjacentFairway => Ink::Green.paint("adjacent fairway"),
        Ground::Rough => Ink::Yellow.paint("rough"),
        Ground::Trees => Ink::Yellow.paint("trees"),
        Ground::Water => Ink::Blue.paint("water"),
        Ground::OutOfBounds => Ink::Red.paint("out of bounds"),
    }
}

pub fn clubs(golfer: Golfer) -> String {
    let row = |cell: &dyn Fn(u32) -> u32| -> String {
        rules::full_clubs().map(|club| format!("{:>5}", cell(club))).collect()
    };
    let numbers = Ink::Strong.paint(row(&|club| club));
    let yards = row(&|club| golfer.usual_carry(Swing::Full(club)));
    format!(
        "{:10}woods{:14}irons\nClub  {numbers}\nYards {yards}\n\
         22-29 are the irons 12-19 with a part swing: use them close in and in traps.",
        "", ""
    )
}

pub fn tee(number: usize, hole: &Hole) -> String {
    let title = Ink::Title.paint(format!("Hole {number}: {} yards, par {}.", hole.yards, hole.par));
    format!("\n{title} Right: {}. Left: {}.", ground(hole.right), ground(hole.left))
}

pub fn shot(shot: &Shot, golfer: Golfer) -> String {
    let (carry, off_line, strayed) = match *shot {
        Shot::Blasted => return "Out of the sand.".to_owned(),
        Shot::StuckInTrap => return "The ball stays in the sand.".to_owned(),
        Shot::Flew { carry, off_line, strayed } => (carry, off_line, strayed),
    };
    let (fault, side) =
        if golfer.weakness == Weakness::Hook { ("Hooked", "left") } else { ("Sliced", "right") };
    let line = match off_line {
        0 => "on line".to_owned(),
        _ => format!("{off_line} off line to the {side}"),
    };
    let flight = format!("It goes {}, {line}.", count(carry, "yard", "yards"));
    match strayed {
        Some(hazard @ (Ground::Water | Ground::OutOfBounds)) => {
            format!("{flight} {fault}: {}! One penalty stroke.", ground(hazard))
        }
        Some(_) => format!("{flight} {fault}!"),
        None => flight,
    }
}

/// The ball on a strip from the tee to the flag, and in words.
pub fn position(play: &Play, hole: &Hole) -> String {
    let (yards, words) = match play.lie {
        Lie::Out { yards, .. } if yards == hole.yards && !play.is_past => {
            (yards, format!("{yards} yards, on the tee"))
        }
        Lie::Out { yards, on } => (yards, format!("{yards} yards, {}", ground(on))),
        Lie::Trap { yards } => {
            (yards, format!("{yards} yards, {}", Ink::Yellow.paint("in a trap")))
        }
        Lie::Green { feet } => (
            feet / 3,
            format!("{}, {}", count(feet, "foot", "feet"), Ink::Green.paint("on the green")),
        ),
        Lie::Holed => return "In the hole!".to_owned(),
    };
    let ahead = STRIP_LENGTH * yards.min(hole.yards) / hole.yards;
    let (ball, flag) = (Ink::Strong.paint('o'), Ink::Red.paint("|>"));
    if play.is_past {
        let behind = Ink::Faint.paint(".".repeat(STRIP_LENGTH as usize + 1));
        let beyond = Ink::Green.paint("_".repeat(ahead.min(MOST_BEYOND) as usize));
        return format!("  {behind}{flag}{beyond}{ball}  {}", words.replacen(',', " past,", 1));
    }
    let behind = Ink::Faint.paint(".".repeat((STRIP_LENGTH - ahead) as usize));
    let ahead = Ink::Green.paint("_".repeat(ahead as usize));
    format!("  {behind}{ball}{ahead}{flag}  {words}")
}

/// Sums up the last of `scores`, and the round so far.
pub fn hole_result(scores: &[u32]) -> String {
    let (strokes, par) = (scores[scores.len() - 1], COURSE[scores.len() - 1].par);
    let remark = match i64::from(strokes) - i64::from(par) {
        _ if strokes == 1 => ": a hole in one!",
        ..=-3 => ": an albatross!",
        -2 => ": an eagle!",
        -1 => ": a birdie!",
        0 => ": par.",
        1 => ": a bogey.",
        2 => ": a double bogey.",
        _ => ".",
    };
    let result = score_ink(strokes, par).paint(count(strokes, "stroke", "strokes") + remark);
    let total: u32 = scores.iter().sum();
    let par_so_far = COURSE[..scores.len()].iter().map(|hole| hole.par).sum();
    let holes = count(scores.len(), "hole", "holes");
    format!("{result} Total {total} after {holes}, {}.", against_par(total, par_so_far))
}

pub fn against_par(strokes: u32, par: u32) -> String {
    match strokes.cmp(&par) {
        std::cmp::Ordering::Less => format!("{} under par", par - strokes),
        std::cmp::Ordering::Equal => "level par".to_owned(),
        std::cmp::Ordering::Greater => format!("{} over par", strokes - par),
    }
}

fn score_ink(strokes: u32, par: u32) -> Ink {
    if strokes < par {
        Ink::Green
    } else if strokes == par {
        Ink::Strong
    } else {
        Ink::Warning
    }
}

pub fn scorecard(holes: &[Hole], scores: &[u32]) -> String {
    let mut lines = Vec::new();
    for (half, (nine, name)) in holes.chunks(9).zip(["Out", "In"]).enumerate() {
        let played = scores.chunks(9).nth(half).unwrap_or_default();
        let row = |label: &str, value: fn(&Hole) -> u32| {
            let cells: String = nine.iter().map(|hole| format!("{:>5}", value(hole))).collect();
            format!("{label:<6}{cells}{:>7}", nine.iter().map(value).sum::<u32>())
        };
        let numbers: String = (1..=9).map(|hole| format!("{:>5}", 9 * half + hole)).collect();
        let score = |(index, hole): (usize, &Hole)| match played.get(index) {
            Some(&strokes) => score_ink(strokes, hole.par).paint(format!("{strokes:>5}")),
            None => "    -".to_owned(),
        };
        let strokes: String = nine.iter().enumerate().map(score).collect();
        lines.extend([
            String::new(),
            Ink::Title.paint(format!("Hole  {numbers}{name:>7}")),
            row("Yards", |hole| hole.yards),
            row("Par", |hole| hole.par),
            format!("Score {strokes}{:>7}", played.iter().sum::<u32>()),
        ]);
    }
    lines.join("\n") + "\n"
}
