//! A match's result, as text and as JSON.

use serde::Serialize;

use crate::cli::lineup::{Column, labels};
use crate::cli::phrases::{counted, listed, locked};
use crate::snake::statistics::{Estimate, Tally};
use crate::snake::verdict::{self, EQUAL_WITHIN, ERROR_RATE, Verdict};
use crate::snake::{Arena, RoundResult, Snake};

/// A longer match is only summed up.
const MOST_ROUNDS_LISTED: usize = 30;

pub struct Report {
    pub seed: u32,
    pub arena: Arena,
    pub snakes: Vec<Snake>,
    pub rounds: Vec<RoundResult>,
    /// The numbers of the rounds that ended locked, in order.
    pub locked: Vec<u32>,
    pub verdict: Verdict,
    pub until_sure: bool,
}

#[derive(Serialize)]
pub struct Json<'a> {
    seed: u32,
    arena: &'a str,
    snakes: Vec<&'a str>,
    totals: Vec<i64>,
    mean_lengths: Vec<Estimate>,
    verdict: &'static str,
    /// The slots, from 1, that the verdict names.
    strongest: Vec<usize>,
    error_rate: f64,
    locked_rounds: &'a [u32],
    rounds: &'a [RoundResult],
}

impl Report {
    fn tallies(&self) -> Vec<Tally> {
        let tally = |slot| Tally::of(self.rounds.iter().map(|round| round.lengths[slot]));
        (0..self.snakes.len()).map(tally).collect()
    }

    fn cells(&self) -> f64 {
        self.arena.cells(self.snakes.len()).into()
    }

    pub fn json(&self) -> Json<'_> {
        let tallies = self.tallies();
        let (verdict, strongest) = match &self.verdict {
            Verdict::Winner(slot) => ("winner", vec![slot + 1]),
            Verdict::Equal(slots) => ("equal", slots.iter().map(|slot| slot + 1).collect()),
            Verdict::Unsure => ("unsure", Vec::new()),
        };
        Json {
            seed: self.seed,
            arena: self.arena.name(),
            snakes: self.snakes.iter().map(Snake::name).collect(),
            totals: tallies.iter().map(|tally| tally.sum()).collect(),
            mean_lengths: tallies.iter().map(|tally| tally.estimate((0.0, self.cells()))).collect(),
            verdict,
            strongest,
            error_rate: if self.until_sure { ERROR_RATE } else { 0.05 },
            locked_rounds: &self.locked,
            rounds: &self.rounds,
        }
    }

    pub fn text(&self) -> String {
        let (labels, tallies) = (labels(&self.snakes), self.tallies());
        let rounds = counted(self.rounds.len(), "round");
        let heading = format!("Seed {}, {rounds}, arena {}", self.seed, self.arena.name());
        let column = Column::fitting(&labels);
        let mut lines = vec![heading, String::new()];
        if self.rounds.len() <= MOST_ROUNDS_LISTED {
            let names: Vec<_> = labels.iter().map(|label| column.pad(label)).collect();
            lines.push(format!("Round  Ticks  {}", names.join(" ")));
            for (number, round) in (1..).zip(&self.rounds) {
                let lengths = round.lengths.iter().map(|length| column.pad(&format!("{length:2}")));
                let lengths = lengths.collect::<Vec<_>>().join(" ");
                let lock = if self.locked.contains(&number) { " locked" } else { "" };
                lines.push(format!("{number:5}  {:5}  {lengths}{lock}", round.ticks));
            }
            lines.push(String::new());
        }
        lines.push(format!("{}    Total  Share  Mean length (95 % interval)", column.pad("Snake")));
        for (label, tally) in labels.iter().zip(&tallies) {
            let Estimate { mean, low, high } = tally.estimate((0.0, self.cells()));
            let (label, total, share) =
                (column.pad(label), tally.sum(), 100.0 * mean / self.cells());
            lines.push(format!(
                "{label} {total:8}  {share:3.0} %  {mean:4.1} ({low:.1} to {high:.1})"
            ));
        }
        lines.extend([String::new(), self.conclusion(&labels, &tallies)]);
        if !self.locked.is_empty() {
            lines.push(locked(&format!("{} of {rounds}", self.locked.len()), &self.arena));
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    fn conclusion(&self, labels: &[String], tallies: &[Tally]) -> String {
        let mut order: Vec<usize> = (0..labels.len()).collect();
        order.sort_by_key(|&slot| -tallies[slot].sum());
        let (first, second) = (order[0], order[1]);
        let leaders = order.iter().filter(|&&slot| tallies[slot].sum() == tallies[first].sum());
        let leaders = listed(leaders.map(|&slot| &labels[slot]));
        let lead = verdict::lead(&self.rounds, first, second);
        let Estimate { mean, low, high } = lead.estimate((-self.cells(), self.cells()));
        let result = if lead.sum() == 0 {
            format!("{leaders} share first place.")
        } else {
            let rival = &labels[second];
            format!(
                "{leaders} wins, {mean:.1} cells a round ahead of {rival} ({low:.1} to {high:.1})."
            )
        };
        let sure = format!("{:.0} % sure", 100.0 * (1.0 - ERROR_RATE));
        match (&self.verdict, self.until_sure) {
            (Verdict::Winner(slot), true) => {
                format!("{result}\n{} is the strongest: {sure}.", labels[*slot])
            }
            (Verdict::Winner(_), false) => format!("{result}\nThat lead is unlikely to be luck."),
            (Verdict::Equal(slots), _) => {
                let equals = listed(slots.iter().map(|&slot| &labels[slot]));
                format!("{equals} are equal, to within {EQUAL_WITHIN} cells a round: {sure}.")
            }
            // More rounds would only lock too.
            (Verdict::Unsure, _) if 2 * self.locked.len() >= self.rounds.len() => result,
            (Verdict::Unsure, true) => format!("{result}\nThat is not yet sure; raise --rounds."),
            (Verdict::Unsure, false) => {
                format!("{result}\nThat could be luck; --until-sure plays on until it is clear.")
            }
        }
    }
}
