//! The memory map. It fits a 48K, and leaves BASIC and TR-DOS their variables.
//!
//! | From | Holds |
//! |---|---|
//! | [`RAMTOP`] and below | the screen, BASIC and TR-DOS |
//! | [`GIVEN_ARENA`] | an arena from the host |
//! | [`SLOTS`] | the four records and the settings, laid out as a copy in the slots file |
//! | [`BANNER`] | the top of the loading picture |
//! | [`ORIGIN`] | the code block, and after it the variables |
//! | [`WORKSPACE`] | the engine's memory in a battle, and buffers at other times; then the stack |
//! | [`INTERRUPT_TABLE`] | the vectors, and then [`ARENA`] and [`PRINT_BUFFERS`] |
//! | [`SHADOW`] | the shadow screen |
//!
//! The 128K edition has these in place of the banner and the code block. `banks` has the rest.
//!
//! | From | Holds |
//! |---|---|
//! | [`WINDOW`] | one overlay at a time |
//! | [`INTERRUPT_TABLE_128`] | the vectors, and then the stack, both clear of the paged memory |
//! | [`ORIGIN_128`] | the resident code, with the variables near its start |

use zxsnake::snake::{arena_block, record, slots};

use crate::engine::WORKSPACE_SIZE;

/// What the BASIC loader gives to CLEAR.
pub const RAMTOP: u16 = 24999;
pub const GIVEN_ARENA: u16 = SLOTS - arena_block::SIZE as u16;
const _: () = assert!(GIVEN_ARENA > RAMTOP);
pub const SLOTS: u16 = 0x6200;
pub const BANNER: u16 = SLOTS + slots::COPY_SIZE as u16;
pub const BANNER_ROWS: u8 = 7;
pub const BANNER_SIZE: u16 = 32 * 9 * BANNER_ROWS as u16;
pub const ORIGIN: u16 = BANNER + BANNER_SIZE;

pub const WINDOW: u16 = BANNER;
pub const INTERRUPT_TABLE_128: u16 = WINDOW + 0x2000;
pub const INTERRUPT_JUMP_128: u16 = 0x8D8D;
pub const ORIGIN_128: u16 = INTERRUPT_JUMP_128 + 3;

/// Where the 48K edition has its stack and vectors: what the engine must not overwrite of a puzzle.
pub const OPEN_STAGE: u16 = WORKSPACE + WORKSPACE_SIZE as u16;
pub const OPEN_STAGE_SIZE: usize = (ARENA - OPEN_STAGE) as usize;

/// Code below this address waits for the video chip, so nothing urgent goes there.
pub const FAST_MEMORY: u16 = 0x8000;

pub const WORKSPACE: u16 = (INTERRUPT_JUMP - STACK_SIZE - WORKSPACE_SIZE as u16) & 0xFF00;
/// The disk's catalogue and system sector.
pub const CATALOGUE: u16 = WORKSPACE;
pub const UNDO: u16 = CATALOGUE + 9 * 256;
// A save may borrow the catalogue's place for a copy of the slots.
const _: () = assert!(CATALOGUE + slots::COPY_SIZE as u16 <= UNDO);
/// The whole slots file, when the game starts.
pub const SLOTS_FILE: u16 = WORKSPACE;
/// One sector, or a tape header.
pub const SECTOR: u16 = SLOTS_FILE + 2 * slots::COPY_SIZE as u16;
/// A record on its way into a slot or a file.
pub const DRAFT: u16 = SECTOR + 256;
const _: () = assert!(DRAFT + record::SIZE as u16 <= WORKSPACE + WORKSPACE_SIZE as u16);

const STACK_SIZE: u16 = 160;
/// The stack grows down from the jump to which every byte of the vector table points.
pub const INTERRUPT_JUMP: u16 = 0xDDDD;
pub const INTERRUPT_TABLE: u16 = 0xDE00;
/// The chosen arena's block, after the table's 257 bytes.
pub const ARENA: u16 = INTERRUPT_TABLE + 257;
pub const PRINT_BUFFERS: u16 = ARENA + arena_block::SIZE as u16;

/// Everything is drawn here and then shown, so nothing is seen half drawn. Each character column
/// has a page, in which the low byte of the address is the pixel's y.
pub const SHADOW: u16 = 0xE000;
pub const SHADOW_PAGE: u8 = (SHADOW >> 8) as u8;
/// Where the 24 attributes begin in each page of the shadow screen.
pub const SHADOW_ATTRIBUTES: u8 = 192;
/// Where each page has 24 bytes to spare, in which a battle keeps the snakes' shapes.
pub const SHADOW_SPARE: u8 = SHADOW_ATTRIBUTES + 24;

/// Until the first screen is drawn: the sectors that follow the game on its disk.
pub const READ_AHEAD: u16 = SHADOW + 0xC00;

/// The address of a part of a slot's record.
pub const fn in_slot(slot: u8, offset: usize) -> u16 {
    SLOTS + (slot as usize * record::SIZE + offset) as u16
}
