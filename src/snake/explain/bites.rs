//! The bites of a round, and those that a flinch prevented.

use std::collections::BTreeSet;

use crate::snake::{Part, Recording, Way};

/// A turn in which a snake bit, or had a tail in reach and flinched.
#[derive(Clone, Copy)]
pub struct Bite {
    pub tick: u32,
    pub slot: usize,
    pub victim: usize,
    /// The card that decided the bite, or 0 for chance. `None` if a flinch prevented it.
    pub card: Option<u8>,
}

impl Bite {
    /// In the order in which they came.
    pub fn all_in(recording: &Recording) -> Vec<Self> {
        let (mut bites, mut scene) = (Vec::new(), recording.start.clone());
        let mut flinches = recording.flinches.iter().peekable();
        for index in 0..=recording.moves.len() {
            while let Some(flinch) = flinches.next_if(|flinch| flinch.moves_before == index) {
                let (tick, slot) = (flinch.tick, flinch.slot);
                let (x, y) = scene.bodies()[slot][0];
                let beside = Way::ALL.map(Way::step).map(|(dx, dy)| (x + dx, y + dy));
                let mut occupants = beside.into_iter().filter_map(|cell| scene.occupant(cell));
                let spared = occupants.find(|&(owner, part)| owner != slot && part == Part::Tail);
                bites.extend(spared.map(|(victim, _)| Self { tick, slot, victim, card: None }));
            }
            if let Some(made) = recording.moves.get(index)
                && let Some(victim) = scene.apply(made)
            {
                bites.push(Self {
                    tick: made.tick,
                    slot: made.slot,
                    victim,
                    card: Some(made.card),
                });
            }
        }
        bites
    }
}

/// One snake's bites at one victim in quick succession, or its flinches before one.
pub struct Run {
    pub first: Bite,
    pub last_tick: u32,
    pub count: usize,
    /// Empty for flinches.
    pub cards: BTreeSet<u8>,
}

impl Run {
    /// A chase misses a bite now and then, and is still one chase.
    const LONGEST_GAP: u32 = 3;

    /// In the order in which they began.
    pub fn fold(bites: &[Bite]) -> Vec<Self> {
        let kind = |bite: &Bite| (bite.slot, bite.victim, bite.card.is_some());
        let mut runs: Vec<Self> = Vec::new();
        for bite in bites {
            match runs.iter_mut().rfind(|run| kind(&run.first) == kind(bite)) {
                Some(run) if bite.tick - run.last_tick <= Self::LONGEST_GAP => {
                    (run.last_tick, run.count) = (bite.tick, run.count + 1);
                    run.cards.extend(bite.card);
                }
                _ => {
                    let cards = bite.card.into_iter().collect();
                    runs.push(Self { first: *bite, last_tick: bite.tick, count: 1, cards });
                }
            }
        }
        runs
    }
}
