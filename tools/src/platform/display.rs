//! The screen's size and its memory.

pub const PIXELS: u16 = 0x4000;
pub const ATTRIBUTES: u16 = 0x5800;

// In characters.
pub const COLUMNS: u8 = 32;
pub const ROWS: u8 = 24;
pub const CELLS: u16 = COLUMNS as u16 * ROWS as u16;

// In pixels.
pub const WIDTH: u16 = 8 * COLUMNS as u16;
pub const HEIGHT: u8 = 8 * ROWS;
