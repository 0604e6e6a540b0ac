//! The page of a match.

use maud::{Markup, html};

use super::replay::{Bout, Fighter, Round};
use super::{counted, document, panel, percent, player, png_url, snakes, terms};
use crate::report::field;
use crate::snake::statistics::{Estimate, Tally};
use crate::snake::verdict::Verdict;
use crate::snake::{Match, RoundResult, Snake};

/// The page replays the first rounds, until it has this many or they take this much room.
const MOST_ROUNDS: u32 = 200;
const REPLAY_BYTES: usize = 4 << 20;

pub struct Battle<'a> {
    pub fight: &'a Match,
    pub snakes: &'a [Snake],
    /// The snakes' names, made to differ.
    pub labels: &'a [String],
    pub seed: u32,
    pub ticks: u32,
    pub rounds: &'a [RoundResult],
    pub locked_rounds: usize,
    pub verdict: &'a Verdict,
    /// The number of the round that the page opens at.
    pub opening: u32,
}

impl Battle<'_> {
    pub fn page(&self) -> String {
        let arena = self.fight.arena();
        let fighters = self.labels.iter().zip(self.snakes);
        let fighters: Vec<_> = fighters.map(|(label, snake)| Fighter::new(label, snake)).collect();
        let opening = self.opening.min(self.rounds.len() as u32);
        let terms = terms(self.rounds.len(), self.ticks, arena, self.seed);
        let body = html! {
            h1 {
                @for (slot, label) in self.labels.iter().enumerate() {
                    @if slot > 0 { " " span.versus { "v" } " " }
                    bdi class={ "slot-" (slot) } { (label) }
                }
            }
            p.terms { (terms) }
            noscript { (self.still(opening)) }
            (player::player(arena, &fighters, &[self.bout(opening)]))
            (panel("RESULT", self.result()))
            div.dossiers {
                @for (slot, (label, snake)) in self.labels.iter().zip(self.snakes).enumerate() {
                    section class={ "dossier slot-" (slot) } {
                        h2 { bdi.name { (label) } " " (snakes::author(snake)) }
                        (snakes::cards(snake, slot))
                        (snakes::code(snake))
                    }
                }
            }
            (snakes::legend())
        };
        document(&self.labels.join(" v "), &terms, body)
    }

    fn bout(&self, opening: u32) -> Bout {
        let snakes: Vec<_> = self.snakes.iter().collect();
        let record = |number| Round::new(&self.fight.record(number), number, &snakes, usize::MAX);
        let (mut rounds, mut bytes) = (Vec::new(), 0);
        while rounds.len() < self.rounds.len().min(MOST_ROUNDS as usize) && bytes < REPLAY_BYTES {
            let round = record(rounds.len() as u32 + 1);
            bytes += round.bytes();
            rounds.push(round);
        }
        let mut note = String::new();
        if rounds.len() < self.rounds.len() {
            note = format!("The first {} can be watched.", counted(rounds.len(), "round"));
        }
        if opening as usize > rounds.len() {
            rounds.push(record(opening));
        }
        let opening = (opening as usize).min(rounds.len()) - 1;
        Bout { fighters: (0..snakes.len()).collect(), note, rounds, opening }
    }

    /// What a reader without JavaScript sees in place of the player.
    fn still(&self, number: u32) -> Markup {
        let recording = self.fight.record(number);
        let mut picture = field::bare(self.fight.arena(), field::SIDE);
        field::draw_snakes(&mut picture, &recording.scene_after(recording.result.ticks));
        let label = format!("The end of round {number}");
        html! {
            div.still role="img" aria-label=(label)
                style={ "background-image:url(" (png_url(&picture)) ")" } {}
            p.terms { (label) ". To watch the match, open this file in a browser with JavaScript." }
        }
    }

    fn result(&self) -> Markup {
        let cells = f64::from(self.fight.arena().cells(self.snakes.len()));
        let tally = |slot: usize| Tally::of(self.rounds.iter().map(|round| round.lengths[slot]));
        let mut ranked: Vec<_> = (0..self.snakes.len()).map(|slot| (slot, tally(slot))).collect();
        ranked.sort_by_key(|(_, tally)| -tally.sum());
        let is_tied = ranked[0].1.sum() == ranked[1].1.sum();
        let wins = |slot: usize| {
            let beats = |round: &&RoundResult| {
                round.lengths.iter().filter(|&&length| length >= round.lengths[slot]).count() == 1
            };
            self.rounds.iter().filter(beats).count()
        };
        html! {
            @if is_tied {
                p.headline { "First place is shared" }
            } @else {
                p class={ "headline cup slot-" (ranked[0].0) } {
                    span { bdi { (self.labels[ranked[0].0]) } " wins" }
                }
            }
            p.terms { (self.certainty(is_tied)) }
            table.result {
                thead { tr {
                    th { "Snake" } th { "Won" } th { "Total" } th.wide { "Share" }
                    th.wide { "Mean length (95 % interval)" }
                } }
                tbody {
                    @for &(slot, tally) in &ranked {
                        @let Estimate { mean, low, high } = tally.estimate((0.0, cells));
                        tr {
                            th scope="row" class={ "slot-" (slot) } { bdi.name { (self.labels[slot]) } }
                            td { (wins(slot)) }
                            td { (tally.sum()) }
                            td.wide { (percent(mean / cells)) }
                            td.wide { (format!("{mean:.1} ({low:.1} to {high:.1})")) }
                        }
                    }
                }
            }
        }
    }

    fn certainty(&self, is_tied: bool) -> String {
        let verdict = match self.verdict {
            Verdict::Winner(_) => "That lead is unlikely to be luck. ",
            Verdict::Equal(_) => "The leaders are equally strong. ",
            Verdict::Unsure if is_tied || 2 * self.locked_rounds >= self.rounds.len() => "",
            Verdict::Unsure => "That could be luck. ",
        };
        if self.locked_rounds == 0 {
            return verdict.into();
        }
        let locked = counted(self.locked_rounds, "round");
        let cure =
            if self.fight.arena().has_flinch() { "" } else { " The arena pit prevents that." };
        format!("{verdict}{locked} ended locked, with snakes biting each other's tails.{cure}")
    }
}
