//! SNAKE as a Spectrum program: one code block, which serves both the tape and the disk.
//!
//! `ui` is the pointer, the drawing and the event loop; `screens` has a file for each screen;
//! `snakes` looks after the four slots, and `storage` keeps them on disk or tape; `built_ins` and
//! `arenas` hold what the game comes with. The rules of a battle come from [`crate::engine`].
//! `memory` has the map.

mod arenas;
mod art;
mod built_ins;
pub(crate) mod colour;
pub(crate) mod font;
mod memory;
mod screens;
mod snakes;
mod start;
mod storage;
mod tape;
mod ui;

pub use font::Face;
pub use memory::{ORIGIN, RAMTOP};

use crate::asm::*;
use crate::output::Output;
use crate::{engine, music, picture};

/// What `tapes/snake.sym` tells the host. The game works without a host that reads them.
const HOST_SYMBOLS: [&str; 15] = [
    "tape_entry",
    "disk_entry",
    // The game passes here when a screen is up and takes input.
    "nothing_to_do",
    // Four records. At an entry, the host may fill the first few and put their count in `guests`.
    "slots",
    "guests",
    // At an entry, the host may put an arena's block in the first, and 1 in the second.
    "given_arena",
    "arena_is_given",
    // The pointer's x and then its y.
    "pointer",
    // Non-zero while a change has yet to reach the disk.
    "unsaved",
    // Non-zero while the player can only wait.
    "hurry",
    // What the game remembers of its disk. A host that restores a snapshot brings it up to date.
    "slots_place",
    "saved_generation",
    "saved_sums",
    "keeping_apart",
    "kept_files",
];

/// From an interrupt until the event loop is idle again, while nothing moves.
const EVENT_LOOP_T_STATES: u32 = 1250;

/// The code block. Jump to `tape_entry` or `disk_entry` with the loading picture on the screen
/// and the 48K BASIC ROM paged in.
pub fn build() -> Result<Program, Error> {
    let mut asm = Asm::new(ORIGIN);
    for part in [built_ins::emit, arenas::emit, screens::emit_slow] {
        part(&mut asm);
    }
    z80! {
        fast_code:
        require_at_most memory::FAST_MEMORY,fast_code,"the slow memory's end"
    }
    for part in [start::emit, ui::emit, snakes::emit, storage::emit, screens::emit] {
        part(&mut asm);
    }
    music::beeper::emit(&mut asm, sym("frames"), EVENT_LOOP_T_STATES);
    engine::emit(&mut asm, memory::WORKSPACE, memory::ARENA, sym("draw_move"));
    z80! { require_at_most variables_end,memory::WORKSPACE,"the end of the game's variables" }
    asm.finish()
}

pub fn generate() -> anyhow::Result<Output> {
    let game = build()?;
    let symbols = game.symbol_file(HOST_SYMBOLS.into_iter().chain(engine::HOST_SYMBOLS));
    Ok(Output::default()
        .file("tapes/snake.tap", tape::image(&game, &picture::screen()))
        .file("tapes/snake.sym", symbols)
        .program("game", game))
}
