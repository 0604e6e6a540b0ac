//! One meeting of a league or a hill, for showing afterwards.

use super::League;
use crate::snake::Match;

pub struct Meeting {
    /// In slot order.
    pub entrants: [usize; 2],
    pub fight: Match,
    pub seed: u32,
    pub rounds: u32,
    /// The first snake's share of the cells, from 0 to 1.
    pub share: f64,
    /// False for two snakes that the draw kept apart, whose meeting is only for show.
    pub counts: bool,
}

impl League<'_> {
    /// Plays the meeting of two entrants again, or for the first time if they did not meet.
    pub fn meeting(&self, one: usize, other: usize) -> Meeting {
        let [one, other] = [one, other].map(|entrant| {
            self.ring
                .iter()
                .position(|&seated| seated == entrant)
                .expect("every entrant has a place")
        });
        let invites = |host, guest| self.guests(host).any(|invited| invited == guest);
        let (host, guest) = if invites(one, other) { (one, other) } else { (other, one) };
        let entrants = [host, guest].map(|place| self.ring[place]);
        let pair = entrants.map(|entrant| self.snakes[entrant].clone());
        let seed = self.meeting_seed(host, guest);
        let lengths = self.meet(host, &self.brain(host), guest);
        Meeting {
            entrants,
            fight: Match::in_arena(&pair, self.engine.arena(), seed, self.tick_limit),
            seed,
            rounds: self.schedule.rounds,
            share: lengths.mean() / f64::from(self.engine.duel_cells()),
            counts: invites(host, guest),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::league::Schedule;
    use crate::snake::{Arena, builtin};

    #[test]
    fn a_meeting_has_the_rounds_that_the_league_counted() {
        let snakes = builtin::ladder();
        let schedule = Schedule::new(snakes.len(), Some(2), Some(5));
        let league = League::draw(&snakes, Arena::named("pit").unwrap(), schedule, 7, 200);
        let table = league.cross_table(&[0, 1, 2, 3, 4, 5]);

        for meeting in (1..6).map(|other| league.meeting(0, other)) {
            let cells: u32 = meeting.fight.rounds(1..=5).iter().map(|round| round.lengths[0]).sum();
            let [host, guest] = meeting.entrants;
            assert!((meeting.share - f64::from(cells) / 100.0).abs() < 1e-9);
            assert_eq!(table[host][guest], meeting.counts.then_some(meeting.share));
        }
    }
}
