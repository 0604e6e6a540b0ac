//! What a stroke does. `luck` yields a fresh random number from 0 up to 1 at each call.

use super::course::{Ground, Hole};
use crate::titles::trig;

pub const MOST_STROKES: u32 = 15;
pub const STRONGEST_PUTT: usize = 13;
const AVERAGE_LUCK: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weakness {
    Hook,
    Slice,
    PoorDistance,
    Traps,
    Putting,
}

#[derive(Clone, Copy)]
pub struct Golfer {
    pub handicap: u32,
    pub weakness: Weakness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swing {
    /// A wood 1-4 or an iron 12-19.
    Full(u32),
    /// An iron 22-29.
    Part { club: u32, percent: u32 },
}

pub fn full_clubs() -> impl Iterator<Item = u32> {
    (1..=4).chain(12..=19)
}

impl Golfer {
    /// In yards, from a good lie.
    fn carry(self, swing: Swing, luck: f64) -> u32 {
        let (loft, percent) = match swing {
            Swing::Full(wood @ ..=4) => (wood, 100),
            Swing::Full(iron) => (iron - 6, 100),
            Swing::Part { club, percent } => (club - 16, percent),
        };
        let skill = f64::from(30 - self.handicap);
        let full = 187.0 + 2.5 * skill - f64::from(loft) * (15.0 + skill / 4.0) / 2.0 + 25.0 * luck;
        let strength = if self.weakness == Weakness::PoorDistance { 0.85 } else { 1.0 };
        (full * (f64::from(percent) / 100.0) * strength) as u32
    }

    /// The handicap is for eighteen holes. Half a stroke is rounded in the golfer's favour.
    pub fn allowance(self, holes: usize) -> u32 {
        (self.handicap * holes as u32).div_ceil(18)
    }

    pub fn usual_carry(self, swing: Swing) -> u32 {
        self.carry(swing, AVERAGE_LUCK)
    }

    /// In feet.
    fn roll(self, strength: usize, luck: f64) -> f64 {
        match self.weakness {
            Weakness::Putting => strength as f64 * (4.0 + luck) - 1.0,
            _ => strength as f64 * (4.0 + 2.0 * luck) - 1.5,
        }
    }

    pub fn suggested_putt(self, feet: u32) -> usize {
        let error = |strength| (self.roll(strength, AVERAGE_LUCK) - f64::from(feet)).abs();
        (1..=STRONGEST_PUTT).min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap_or(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lie {
    Out { yards: u32, on: Ground },
    Trap { yards: u32 },
    Green { feet: u32 },
    Holed,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Shot {
    /// `strayed` is where a hook or a slice took it. From water or out of bounds it comes back.
    Flew {
        carry: u32,
        off_line: u32,
        strayed: Option<Ground>,
    },
    Blasted,
    StuckInTrap,
}

/// One hole in progress.
pub struct Play {
    golfer: Golfer,
    hole: Hole,
    pub lie: Lie,
    /// Whether the ball lies on the far side of the flag.
    pub is_past: bool,
    pub strokes: u32,
    putts: u32,
    /// After a penalty the golfer neither hooks nor slices.
    chastened: bool,
    trap_failure: f64,
}

impl Play {
    pub fn new(golfer: Golfer, hole: Hole) -> Self {
        let lie = Lie::Out { yards: hole.yards, on: Ground::Fairway };
        let trap_failure = if golfer.weakness == Weakness::Traps { 0.8 } else { 0.0 };
        Self {
            golfer,
            hole,
            lie,
            is_past: false,
            strokes: 0,
            putts: 0,
            chastened: false,
            trap_failure,
        }
    }

    pub fn is_over(&self) -> bool {
        self.lie == Lie::Holed || self.strokes >= MOST_STROKES
    }

    fn carry(&self, swing: Swing, luck: f64) -> u32 {
        match (self.lie, swing) {
            (Lie::Out { on: Ground::Rough, .. }, Swing::Full(1..=3)) => 35,
            _ => self.golfer.carry(swing, luck),
        }
    }

    /// Plays from `yards` out, which is anywhere but on the green.
    pub fn swing(&mut self, yards: u32, swing: Swing, mut luck: impl FnMut() -> f64) -> Shot {
        self.strokes += 1;
        if let (Lie::Trap { .. }, Swing::Part { .. }) = (self.lie, swing) {
            return self.blast(luck);
        }
        let carry = self.carry(swing, luck());
        let spread = 1.25 * f64::from(2 * self.golfer.handicap + 16);
        let off_line = (spread * luck() * trig::tan(0.0035 * f64::from(carry)).abs()) as u32;
        let left = (off_line.pow(2) + yards.abs_diff(carry).pow(2)).isqrt();
        let hooks = self.golfer.weakness == Weakness::Hook;
        let side = if hooks { self.hole.left } else { self.hole.right };
        let strayed = (left > 27 && off_line >= 30 && !self.chastened).then_some(side);
        let is_replayed = matches!(strayed, Some(Ground::Water | Ground::OutOfBounds));
        self.is_past ^= carry > yards && !is_replayed;
        match (left, strayed) {
            (0, _) => self.lie = Lie::Holed,
            (1..=20, _) => self.lie = Lie::Green { feet: 3 * left },
            (21..=27, _) => self.lie = Lie::Trap { yards: left },
            _ if is_replayed => {
                self.strokes = MOST_STROKES.min(self.strokes + 1);
                self.chastened = true;
            }
            _ => self.lie = Lie::Out { yards: left, on: strayed.unwrap_or(Ground::Fairway) },
        }
        Shot::Flew { carry, off_line, strayed }
    }

    fn blast(&mut self, mut luck: impl FnMut() -> f64) -> Shot {
        if luck() < self.trap_failure {
            self.trap_failure /= 5.0;
            return Shot::StuckInTrap;
        }
        let yards = (80.0 * luck() / f64::from(40 - self.golfer.handicap)) as u32;
        self.lie = Lie::Green { feet: 1 + 3 * yards };
        Shot::Blasted
    }

    /// Putts from `feet` away, and returns whether the ball ran past the cup.
    pub fn putt(&mut self, feet: u32, strength: usize, luck: f64) -> bool {
        self.strokes += 1;
        self.putts += 1;
        let short_by = f64::from(feet) - self.golfer.roll(strength, luck);
        let drops = short_by.abs() <= 2.0 || self.putts == 4;
        self.lie = if drops { Lie::Holed } else { Lie::Green { feet: short_by.abs() as u32 } };
        self.is_past ^= short_by < 0.0;
        short_by < 0.0
    }

    /// The swing whose usual carry comes closest to `yards`.
    pub fn suggested_swing(&self, yards: u32) -> Swing {
        let part = |percent| Swing::Part { club: 29, percent };
        let swings =
            full_clubs().map(Swing::Full).filter(|_| !matches!(self.lie, Lie::Trap { .. }));
        // A wood stifled by the rough may happen to go the right distance, but is no advice.
        let sound =
            |&swing: &Swing| self.carry(swing, AVERAGE_LUCK) == self.golfer.usual_carry(swing);
        let error = |&swing: &Swing| self.golfer.usual_carry(swing).abs_diff(yards);
        swings.filter(sound).chain((1..100).map(part)).min_by_key(error).unwrap_or(part(50))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::titles::golf::course::COURSE;

    fn golfer(handicap: u32, weakness: Weakness) -> Golfer {
        Golfer { handicap, weakness }
    }

    fn luck<const N: usize>(draws: [f64; N]) -> impl FnMut() -> f64 {
        let mut draws = draws.into_iter();
        move || draws.next().unwrap()
    }

    const CHIP: Swing = Swing::Part { club: 29, percent: 50 };

    #[test]
    fn clubs_carry_the_published_distances() {
        let carries = |handicap| {
            [1, 4, 12, 19]
                .map(|club| golfer(handicap, Weakness::Hook).carry(Swing::Full(club), 0.0))
        };
        assert_eq!(carries(0), [250, 217, 194, 115]);
        assert_eq!(carries(30), [179, 157, 142, 89]);
    }

    #[test]
    fn a_part_swing_and_poor_distance_shorten_the_carry() {
        assert_eq!(golfer(0, Weakness::Hook).carry(CHIP, 0.0), 57);
        assert_eq!(golfer(0, Weakness::PoorDistance).carry(Swing::Full(4), 0.0), 184);
    }

    #[test]
    fn the_distance_left_decides_the_lie() {
        let lie = |left: u32| {
            let mut play = Play::new(golfer(0, Weakness::Hook), COURSE[0]);
            play.swing(250 + left, Swing::Full(1), || 0.0);
            play.lie
        };
        assert_eq!([0, 20].map(lie), [Lie::Holed, Lie::Green { feet: 60 }]);
        assert_eq!([21, 27].map(lie), [Lie::Trap { yards: 21 }, Lie::Trap { yards: 27 }]);
        assert_eq!(lie(28), Lie::Out { yards: 28, on: Ground::Fairway });
    }

    #[test]
    fn a_ball_is_past_the_flag_until_it_is_hit_back_past_it() {
        let mut play = Play::new(golfer(0, Weakness::Hook), COURSE[8]);
        play.swing(240, Swing::Full(1), || 0.0);
        assert_eq!((play.lie, play.is_past), (Lie::Green { feet: 30 }, true));
        play.putt(30, 1, 0.0);
        assert!(play.is_past);
        play.putt(27, 13, 0.0);
        assert!(!play.is_past);
    }

    #[test]
    fn nine_holes_get_half_the_handicap() {
        let allowance = |(handicap, holes)| golfer(handicap, Weakness::Hook).allowance(holes);
        assert_eq!([(10, 9), (11, 9), (11, 18)].map(allowance), [5, 6, 11]);
    }

    #[test]
    fn a_hook_finds_the_rough_on_the_left_from_which_a_wood_goes_35_yards() {
        let mut play = Play::new(golfer(30, Weakness::Hook), COURSE[0]);
        // 1.25 * 0.5 * 76 * tan(0.6265) is 34.4, and the hypotenuse of 34 and 182 is 185.1.
        let shot = play.swing(361, Swing::Full(1), luck([0.0, 0.5]));
        assert_eq!(shot, Shot::Flew { carry: 179, off_line: 34, strayed: Some(Ground::Rough) });
        assert_eq!(play.lie, Lie::Out { yards: 185, on: Ground::Rough });
        assert_eq!(play.suggested_swing(185), Swing::Full(4));
        assert!(matches!(play.swing(185, Swing::Full(3), || 0.0), Shot::Flew { carry: 35, .. }));
    }

    #[test]
    fn water_costs_a_stroke_and_cures_the_slice_for_that_hole() {
        let mut play = Play::new(golfer(30, Weakness::Slice), COURSE[5]);
        play.swing(359, Swing::Full(1), luck([0.0, 0.5]));
        assert_eq!((play.strokes, play.lie), (2, Lie::Out { yards: 359, on: Ground::Fairway }));
        play.swing(359, Swing::Full(1), luck([0.0, 0.5]));
        assert_eq!((play.strokes, play.lie), (3, Lie::Out { yards: 183, on: Ground::Fairway }));
    }

    #[test]
    fn a_weak_trap_player_fails_a_fifth_as_often_on_each_retry() {
        let mut play = Play::new(golfer(20, Weakness::Traps), COURSE[0]);
        play.lie = Lie::Trap { yards: 25 };
        assert_eq!(play.swing(25, CHIP, luck([0.79])), Shot::StuckInTrap);
        assert_eq!(play.swing(25, CHIP, luck([0.15])), Shot::StuckInTrap);
        assert_eq!(play.swing(25, CHIP, luck([0.04, 0.6])), Shot::Blasted);
        assert_eq!(play.lie, Lie::Green { feet: 7 });
    }

    #[test]
    fn a_putt_drops_within_two_feet_and_the_fourth_always_does() {
        let putt = |weakness, feet| {
            let mut play = Play::new(golfer(0, weakness), COURSE[0]);
            play.putt(feet, 4, 0.5);
            play.lie
        };
        assert_eq!(putt(Weakness::Hook, 20), Lie::Holed);
        assert_eq!(putt(Weakness::Putting, 20), Lie::Green { feet: 3 });

        let mut play = Play::new(golfer(0, Weakness::Hook), COURSE[0]);
        let holed = [(); 4].map(|()| play.putt(3, 13, 0.0) && play.is_over());
        assert_eq!(holed, [false, false, false, true]);
    }

    #[test]
    fn a_hole_is_capped_at_15_strokes_even_by_a_penalty() {
        let mut play = Play::new(golfer(30, Weakness::Slice), COURSE[5]);
        play.strokes = 14;
        play.swing(359, Swing::Full(1), luck([0.0, 0.5]));
        assert_eq!((play.is_over(), play.strokes), (true, 15));
    }
}
