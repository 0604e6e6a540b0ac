//! King of the hill. A hill is nothing but its rules and its challengers in order, so it is worked
//! out afresh from those, and no stored result can disagree with them.

use std::collections::HashMap;

use super::league::meeting::Meeting;
use super::statistics::Tally;
use super::{Arena, DEFAULT_TICK_LIMIT, Match, Snake};

pub const MAX_PLACES: u32 = 32;
pub const MAX_ROUNDS: u32 = 10_000;

#[derive(Clone, PartialEq)]
pub struct Rules {
    pub arena: Arena,
    pub places: u32,
    /// Of each meeting.
    pub rounds: u32,
    pub ticks: u32,
    pub seed: u32,
}

impl Rules {
    /// A `hill.txt` that leaves a rule out relies on these, so they cannot change.
    pub fn usual(arena: Arena) -> Self {
        Self { arena, places: 10, rounds: 200, ticks: DEFAULT_TICK_LIMIT, seed: 1999 }
    }
}

/// A snake that has challenged the hill. Its index in [`Hill::challengers`] stands for it.
pub struct Challenger {
    pub snake: Snake,
    /// The place that it took, from 1, or `None` if it failed to get on.
    pub place: Option<usize>,
    /// Of the cells, against the snakes that it found there, if there were any.
    pub share: Option<f64>,
    pub pushed_off: Option<usize>,
    /// The later challenges that it has survived.
    pub age: u32,
}

pub struct Hill {
    pub rules: Rules,
    pub challengers: Vec<Challenger>,
    /// The king is first.
    members: Vec<usize>,
    /// By the elder and the younger of two members: the elder's cells in all of their rounds.
    scores: HashMap<(usize, usize), i64>,
}

impl Hill {
    pub fn new(rules: Rules) -> Self {
        Self { rules, challengers: Vec::new(), members: Vec::new(), scores: HashMap::new() }
    }

    pub fn members(&self) -> &[usize] {
        &self.members
    }

    /// The earlier challenger with the same name, author and cards.
    pub fn find(&self, snake: &Snake) -> Option<usize> {
        self.challengers.iter().map(|earlier| &earlier.snake).position(|earlier| {
            (earlier.name(), earlier.author()) == (snake.name(), snake.author())
                && earlier.cards == snake.cards
        })
    }

    /// The snake meets every member, and if the hill is then too full, the last of them all goes.
    pub fn challenge(&mut self, snake: Snake) -> usize {
        let new = self.challengers.len();
        self.challengers.push(Challenger {
            snake,
            place: None,
            share: None,
            pushed_off: None,
            age: 0,
        });
        for &member in &self.members {
            let rounds = self.fight(member, new).rounds(1..=self.rules.rounds);
            let cells = Tally::of(rounds.iter().map(|round| round.lengths[0])).sum();
            self.scores.insert((member, new), cells);
        }
        self.members.push(new);
        self.challengers[new].share = self.share(new);
        self.rank();
        if self.members.len() > self.rules.places as usize {
            let last = self.members.pop().expect("a hill that is too full has members");
            self.scores.retain(|&(elder, younger), _| elder != last && younger != last);
            self.challengers[new].pushed_off = Some(last).filter(|&last| last != new);
            self.rank();
        }
        for (place, &member) in (1..).zip(&self.members) {
            if member == new {
                self.challengers[new].place = Some(place);
            } else {
                self.challengers[member].age += 1;
            }
        }
        new
    }

    /// A member's share of the cells against the other members, if there are any.
    pub fn share(&self, member: usize) -> Option<f64> {
        let others = self.members.len() as i64 - 1;
        (others > 0).then(|| self.total(member) as f64 / (others * self.meeting_cells()) as f64)
    }

    /// The meeting of two members, in which the elder has slot 1.
    pub fn meeting(&self, one: usize, other: usize) -> Meeting {
        let (elder, younger) = (one.min(other), one.max(other));
        Meeting {
            entrants: [elder, younger],
            fight: self.fight(elder, younger),
            seed: self.rules.seed,
            rounds: self.rules.rounds,
            share: self.scores[&(elder, younger)] as f64 / self.meeting_cells() as f64,
            counts: true,
        }
    }

    /// How a challenge went, in words that read on from the challenger's name.
    pub fn outcome(&self, index: usize) -> String {
        let Challenger { place, share, pushed_off, .. } = self.challengers[index];
        let mut words = place.map_or("failed to get on".into(), |at| format!("took place {at}"));
        if let Some(share) = share {
            words += &format!(" with {:.0} % of the cells", 100.0 * share);
        }
        if let Some(Challenger { snake, age, .. }) = pushed_off.map(|last| &self.challengers[last])
        {
            words += &format!(", and pushed off {} at the age of {age}", snake.name());
        }
        words
    }

    fn fight(&self, elder: usize, younger: usize) -> Match {
        let pair = [elder, younger].map(|index| self.challengers[index].snake.clone());
        Match::in_arena(&pair, &self.rules.arena, self.rules.seed, self.rules.ticks)
    }

    fn meeting_cells(&self) -> i64 {
        i64::from(self.rules.rounds) * i64::from(self.rules.arena.cells(2))
    }

    fn total(&self, member: usize) -> i64 {
        let from = |&other: &usize| match self.scores.get(&(member, other)) {
            Some(&cells) => cells,
            None => self.meeting_cells() - self.scores[&(other, member)],
        };
        self.members.iter().filter(|&&other| other != member).map(from).sum()
    }

    /// Of two with the same total, the elder is higher.
    fn rank(&mut self) {
        let mut ranked = self.members.clone();
        ranked.sort_by_cached_key(|&member| (-self.total(member), member));
        self.members = ranked;
    }
}
