//! Plays rounds with the game's own battle code, on an emulated Spectrum with nothing on screen.

use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::assets;
use crate::snake::{Arena, RoundResult, Snake, arena_block, record};
use crate::spectrum::{Machine, Model, Registers, formats};

/// The game counts rounds in a word.
pub const MAX_ROUNDS: u32 = u16::MAX as u32;
/// More than four snakes with nine full cards could need.
const FRAMES_FOR_A_TICK: u32 = 32;

pub struct Z80Match<'a> {
    snakes: &'a [Snake],
    arena: &'a Arena,
    seed: u32,
    tick_limit: u32,
}

fn symbol(name: &str) -> Result<u16> {
    assets::symbol("snake.sym", name)
}

impl<'a> Z80Match<'a> {
    pub fn new(snakes: &'a [Snake], arena: &'a Arena, seed: u32, tick_limit: u32) -> Self {
        Self { snakes, arena, seed, tick_limit }
    }

    /// Plays these rounds, none past [`MAX_ROUNDS`], on all the threads of the `rayon` pool.
    pub fn rounds(&self, numbers: RangeInclusive<u32>) -> Result<Vec<RoundResult>> {
        numbers.into_par_iter().map(|number| self.round(number.try_into()?)).collect()
    }

    fn round(&self, number: u16) -> Result<RoundResult> {
        let mut machine = machine_with_the_game()?;
        let slots = symbol("slots")?;
        let records: Vec<_> = self.snakes.iter().map(record::to_bytes).collect();
        let cards = (slots + record::CARDS as u16..).step_by(record::SIZE).take(records.len());
        machine.poke(slots, records.as_flattened());
        machine
            .poke(symbol("engine_cards")?, &cards.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        machine.poke(symbol("engine_count")?, &[records.len() as u8]);
        machine.poke(symbol("engine_arena")?, &arena_block::to_bytes(self.arena));
        machine.poke(symbol("engine_seed")?, &self.seed.to_le_bytes());
        machine.poke(symbol("engine_tick_limit")?, &u16::try_from(self.tick_limit)?.to_le_bytes());

        // The stack goes below the slots, where BASIC's would be.
        let pc = symbol("engine_lone_round")?;
        machine.set_registers(Registers { pc, hl: number, sp: slots, ..Registers::default() });
        machine.run_until(
            symbol("engine_lone_round_done")?,
            (self.tick_limit + 2) * FRAMES_FOR_A_TICK,
        )?;

        let lengths = machine.peek_bytes(symbol("engine_lengths")?, records.len());
        Ok(RoundResult {
            ticks: machine.peek_word(symbol("engine_ticks")?).into(),
            moves: machine.peek_word(symbol("engine_moves")?).into(),
            lengths: lengths.into_iter().map(u32::from).collect(),
        })
    }
}

/// The code is the tape's last block, and the header before it says where it belongs.
fn machine_with_the_game() -> Result<Machine> {
    const ADDRESS_IN_HEADER: usize = 14;
    let tape = formats::read_tap(assets::file("snake.tap")?)?.value;
    let [header, code] = tape.blocks.last_chunk().context("the game's tape has no code")?;
    let origin = u16::from_le_bytes([header[ADDRESS_IN_HEADER], header[ADDRESS_IN_HEADER + 1]]);
    let mut machine = Machine::bare(Model::Pentagon);
    machine.poke(origin, &code[1..code.len() - 1]);
    Ok(machine)
}
