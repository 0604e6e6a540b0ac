//! SNAKE as a Spectrum program: one source, from which come a 48K and a 128K edition.
//!
//! `ui` is the pointer, the drawing and the event loop; `screens` has a file for each screen;
//! `snakes` looks after the four slots, and `storage` keeps them on disk or tape; `built_ins` and
//! `arenas` hold what the game comes with. The rules of a battle come from [`crate::engine`].
//! `campaign` is the 128K edition's puzzles and duels. `memory` has the map, and `banks` the way in which the 128K edition uses the rest of its memory.

mod arenas;
mod art;
mod banks;
mod banner;
mod built_ins;
mod campaign;
pub(crate) mod colour;
pub(crate) mod font;
mod memory;
mod screens;
mod snakes;
mod sound;
mod start;
mod storage;
mod tape;
mod ui;

pub use banks::{Banked, Piece};
pub use font::Face;
pub use memory::{CATALOGUE, ORIGIN, RAMTOP, READ_AHEAD};

use crate::asm::*;
use crate::output::Output;
use crate::{engine, game_disk, picture};

/// What `tapes/snake.sym` and `snake128.sym` tell the host. The game needs no host.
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

/// The 48K edition's code block. Jump to `tape_entry` or `disk_entry` with the loading picture on
/// the screen and the 48K BASIC ROM paged in.
pub fn build() -> Result<Program, Error> {
    let mut asm = Asm::new(ORIGIN);
    // A host watches for the entries, so they lie where the disk's loader never runs.
    start::emit(&mut asm);
    slow_parts(&mut asm);
    z80! {
        equ interrupt_table,memory::INTERRUPT_TABLE
        equ interrupt_jump,memory::INTERRUPT_JUMP
        fast_code:
        require_at_most memory::FAST_MEMORY,fast_code,"the slow memory's end"
    }
    fast_parts(&mut asm);
    engine::emit(&mut asm, memory::WORKSPACE, memory::ARENA, sym("draw_move"));
    z80! { require_at_most variables_end,memory::WORKSPACE,"the end of the game's variables" }
    asm.finish()
}

/// The 128K edition. It is entered as the 48K's is, with its banks filled and bank 0 paged in.
pub fn build_128k() -> anyhow::Result<Banked> {
    let mut asm = Asm::new(memory::ORIGIN_128);
    banks::emit(&mut asm);
    start::emit(&mut asm);
    z80! {
        equ interrupt_table,memory::INTERRUPT_TABLE_128
        equ interrupt_jump,memory::INTERRUPT_JUMP_128
    }
    screens::battle_128::emit_resident(&mut asm);
    fast_parts(&mut asm);
    slow_parts(&mut asm);
    campaign::emit(&mut asm);
    engine::emit(&mut asm, memory::WORKSPACE, memory::ARENA, sym("count_move"));
    banks::finish(asm)
}

fn slow_parts(asm: &mut Asm) {
    banks::overlay(asm, "built_ins", &[built_ins::emit, arenas::emit]);
    screens::emit_slow(asm);
}

/// Those that the interrupt needs come first, so that no bank hides them.
fn fast_parts(asm: &mut Asm) {
    for part in [ui::emit, banner::emit, snakes::emit, storage::emit, screens::emit] {
        part(asm);
    }
    sound::emit(asm);
}

/// The tape, the disk, and each edition's symbols.
pub fn generate() -> anyhow::Result<Output> {
    let (game, banked, picture) = (build()?, build_128k()?, picture::screen());
    let symbols = game.symbol_file(HOST_SYMBOLS.into_iter().chain(engine::HOST_SYMBOLS));
    let (disk, boot) = game_disk::build(&game, &banked, &picture)?;
    Ok(Output::default()
        .file("tapes/snake.trd", disk.to_trd())
        .file("tapes/snake.tap", tape::image(&game, &picture))
        .file("tapes/snake.sym", symbols)
        .file("tapes/snake128.sym", banked.program.symbol_file(HOST_SYMBOLS))
        .file("tapes/snake.labels", game.label_file())
        .file("tapes/snake128.labels", banked.program.label_file())
        .program("boot", boot)
        .program("game", game)
        .program("game128", banked.program))
}
