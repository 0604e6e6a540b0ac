//! The rules of a battle in Z80, with no drawing. They follow `docs/rules.md` move for move.
//!
//! A *fighter* is one of the match's snakes, numbered from 0 in slot order. The variables live in
//! the workspace, so they last only as long as the match. No routine uses IY or moves SP.
//!
//! | Set before `engine_start_match` | |
//! |---|---|
//! | `engine_count` | 2 to 4 |
//! | `engine_cards` | for each fighter, the address of its nine stored cards |
//! | `engine_seed`, `engine_tick_limit` | four bytes; a word |
//!
//! `engine_arena` lies outside the workspace. It is an [`arena_block`](zxsnake::snake::arena_block).
//!
//! | Call | |
//! |---|---|
//! | `engine_start_match` | reads the cards |
//! | `engine_start_round` | lays out round HL |
//! | `engine_tick` | gives everyone a turn; carry if that ended the round |
//! | `engine_finish_round` | plays the rest of a round that has not ended |
//! | `engine_head_of`, `engine_tail_of` | fighter A's cell as D = y, E = x |
//! | `engine_is_wall`, `engine_way_at` | look at such a cell |
//!
//! | Read | |
//! |---|---|
//! | `engine_lengths`, `engine_seats` | a byte for each fighter |
//! | `engine_ticks`, `engine_moves` | words: the round so far |
//! | `engine_flinching` | non-zero if the fighter whose turn it is cannot bite |
//!
//! After each move, unless `engine_quiet` is non-zero, the caller's routine runs with A = the
//! fighter, B = the way, C = the deciding card or 0, and D = the bitten fighter or [`NOBODY`].
//! `engine_start_match` clears `engine_quiet`.

mod cards;
mod memory;
mod random;
mod round;
mod turn;

use crate::asm::*;

pub use memory::WORKSPACE_SIZE;

/// In place of a victim, for a move that bit no one.
pub const NOBODY: u8 = 0xFF;

/// What the host needs in order to play a round with no screen: it sets the variables, starts at
/// `engine_lone_round` with the round's number in HL, and stops at `engine_lone_round_done`.
pub const HOST_SYMBOLS: [&str; 10] = [
    "engine_lone_round",
    "engine_lone_round_done",
    "engine_arena",
    "engine_count",
    "engine_cards",
    "engine_seed",
    "engine_tick_limit",
    "engine_lengths",
    "engine_ticks",
    "engine_moves",
];

/// `workspace` is [`WORKSPACE_SIZE`] bytes at a multiple of 256, and `arena` is the address of the
/// arena's block. `on_move` is the caller's routine.
pub fn emit(asm: &mut Asm, workspace: u16, arena: u16, on_move: Expr) {
    asm.equ("engine_arena", arena);
    let memory = memory::Memory::at(asm, workspace);
    cards::emit(asm, &memory);
    random::emit(asm);
    round::emit(asm, &memory);
    turn::emit(asm, &memory, on_move);
    lone_round(asm);
}

fn lone_round(asm: &mut Asm) {
    z80! {
        /// Plays one round for the host, with no reports.
        /// Takes:    HL = the round's number
        /// Never returns.
        proc engine_lone_round
            push hl
            call engine_start_match
            pop hl
            call engine_start_round
            ld a,1 : ld (engine_quiet),a
            call engine_finish_round
        engine_lone_round_done:
            jr engine_lone_round_done
    }
}
