//! Recorded rounds as a page's player reads them. `player.js` has the same types.
//!
//! Everything that the rules decide is spelt out here, so the player knows none of them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use crate::report::field::way_into;
use crate::snake::explain::Pose;
use crate::snake::{Move, Recording, Snake};

/// In place of a card's number: the snake flinches in the turn that follows.
const FLINCH: u32 = 15;

#[derive(Serialize)]
pub struct Fighter<'a> {
    name: &'a str,
    /// For each of the nine cards, its tests as `[dx, dy, byte]` from the head.
    cards: Vec<Vec<(i32, i32, u8)>>,
}

impl<'a> Fighter<'a> {
    pub fn new(name: &'a str, snake: &Snake) -> Self {
        let tests = snake.cards.iter().map(|card| {
            let tests = card.iter().flat_map(|card| card.tests());
            tests.map(|((dx, dy), cell)| (dx, dy, cell.to_byte())).collect()
        });
        Self { name, cards: tests.collect() }
    }
}

/// Some rounds between the same snakes.
#[derive(Serialize)]
pub struct Bout {
    /// For each slot, the index of its [`Fighter`].
    pub fighters: Vec<usize>,
    pub note: String,
    pub rounds: Vec<Round>,
    /// The index of the round to show first.
    pub opening: usize,
}

#[derive(Serialize)]
pub struct Round {
    number: u32,
    /// Fewer than the round had, if it `is_cut`.
    ticks: u32,
    #[serde(rename = "isCut")]
    is_cut: bool,
    lengths: Vec<u32>,
    /// Each slot's head, the way that it faces, and its length.
    seats: Vec<(i32, i32, usize, usize)>,
    /// Two base 64 digits each. From the top bit: whether it opens a tick, the slot (2), the slot
    /// that loses its tail (2), the way (2), whether the card is mirrored, and the card (4).
    turns: String,
}

impl Round {
    /// Keeps whole ticks until it has about `most_bytes`.
    pub fn new(recording: &Recording, number: u32, snakes: &[&Snake], most_bytes: usize) -> Self {
        let (mut turns, mut scene, mut ticks) = (Vec::new(), recording.start.clone(), 0);
        let mut moves = 0;
        while ticks < recording.result.ticks && 2 * turns.len() < most_bytes {
            ticks += 1;
            let first = turns.len();
            let flinches: Vec<_> =
                (0..snakes.len()).filter_map(|slot| recording.flinch(ticks, slot)).collect();
            for made in recording.moves_in(ticks).iter().map(Some).chain([None]) {
                let flinching = flinches.iter().filter(|flinch| flinch.moves_before == moves);
                turns.extend(flinching.map(|flinch| (flinch.slot as u32) << 9 | FLINCH));
                let Some(made @ &Move { slot, card, way, .. }) = made else { break };
                let picture = snakes[slot].numbered_cards().find(|&(number, _)| number == card);
                let as_drawn = Pose { way, mirrored: false };
                let is_mirrored =
                    picture.is_some_and(|(_, card)| as_drawn.miss(card, &scene, slot).is_some());
                let loser = scene.apply(made).unwrap_or(slot);
                let fields = slot << 9 | loser << 7 | (way as usize) << 5;
                turns.push(fields as u32 | u32::from(is_mirrored) << 4 | u32::from(card));
                moves += 1;
            }
            turns.get_mut(first).into_iter().for_each(|turn| *turn |= 1 << 11);
        }
        let seat = |body| (way_into(body, 0).expect("a seat has a head and a tail"), body);
        let seats = recording.start.bodies().iter().map(seat);
        Self {
            number,
            ticks,
            is_cut: ticks < recording.result.ticks,
            lengths: recording.result.lengths.clone(),
            seats: seats.map(|(way, body)| (body[0].0, body[0].1, way, body.len())).collect(),
            turns: digits(&turns),
        }
    }

    /// About what it adds to a page.
    pub fn bytes(&self) -> usize {
        self.turns.len() + 120
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut
    }
}

fn digits(turns: &[u32]) -> String {
    let pair = |pair: &[u32]| {
        let [_, bytes @ ..] = (pair[0] << 12 | pair.get(1).unwrap_or(&0)).to_be_bytes();
        bytes
    };
    let mut text = STANDARD.encode(turns.chunks(2).flat_map(pair).collect::<Vec<_>>());
    text.truncate(2 * turns.len());
    text
}
