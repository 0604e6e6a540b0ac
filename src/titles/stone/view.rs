//! The board and the search's statistics, as text.

use super::rules::{Board, PITS, Side};
use super::search::{Leaf, Report};
use crate::titles::console::Ink;

pub fn ink(side: Side) -> Ink {
    if side == Side::Bottom { Ink::Green } else { Ink::Blue }
}

/// `names` are of the bottom side and the top.
pub fn board(board: &Board, names: [&str; 2]) -> String {
    let stones = |side, stones: u8| match stones {
        0 => Ink::Faint.paint("  . "),
        _ => ink(side).paint(format!(" {stones:>2} ")),
    };
    let pits = |side, order: [usize; PITS]| {
        order.map(|pit| stones(side, board.pits(side)[pit - 1])).join("|")
    };
    let numbers = |side: Side, order: [usize; PITS]| {
        let numbers = Ink::Faint.paint(order.map(|pit| format!("{pit:>5}")).concat());
        format!("      {numbers}         {}", ink(side).paint(names[side as usize]))
    };
    let home = |side| ink(side).paint(format!(" {:>2} ", board.home(side)));
    let (rightwards, leftwards) = ([1, 2, 3, 4, 5, 6], [6, 5, 4, 3, 2, 1]);
    let rule = |pieces| format!("+{}", "----+".repeat(pieces));
    let lines = [
        String::new(),
        numbers(Side::Top, leftwards),
        format!("  {}", rule(PITS + 2)),
        format!("  |    |{}|    |", pits(Side::Top, leftwards)),
        format!("  |{}{}{}|", home(Side::Top), rule(PITS), home(Side::Bottom)),
        format!("  |    |{}|    |", pits(Side::Bottom, rightwards)),
        format!("  {}", rule(PITS + 2)),
        numbers(Side::Bottom, rightwards),
        String::new(),
    ];
    lines.join("\n")
}

pub fn statistics(report: &Report) -> String {
    let Report { pit, value, positions, leaves } = report;
    let depths = || leaves.iter().map(|leaf| leaf.depth);
    let greatest = depths().max().unwrap_or(0);
    let mean = f64::from(depths().sum::<u32>()) / leaves.len() as f64;
    let (evaluations, games) = (leaves.len(), leaves.iter().filter(|leaf| leaf.played_out).count());
    format!(
        "{pit:>5}{value:>+7}{positions:>11}{greatest:>16}{mean:>12.1}{evaluations:>13}{games:>12}"
    )
}

pub const STATISTICS_HEADING: &str =
    "  Pit  Score  Positions  Greatest depth  Mean depth  Evaluations  Played out";

pub fn trace(report: &Report) -> String {
    let line = |Leaf { depth, pit, value, alpha, beta, .. }: &Leaf| {
        format!("  depth {depth}, move {pit}, value {value:+}, alpha {alpha:+}, beta {beta:+}")
    };
    let lines: Vec<_> = report.leaves.iter().map(line).collect();
    format!("Trying pit {}:\n{}", report.pit, lines.join("\n"))
}
