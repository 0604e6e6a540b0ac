//! Attribute bytes. A colour by itself is bright ink on black.

const BRIGHT: u8 = 0x40;
pub const FLASH: u8 = 0x80;

pub const BLACK: u8 = BRIGHT;
pub const BLUE: u8 = BRIGHT | 1;
pub const RED: u8 = BRIGHT | 2;
pub const MAGENTA: u8 = BRIGHT | 3;
pub const GREEN: u8 = BRIGHT | 4;
pub const CYAN: u8 = BRIGHT | 5;
pub const YELLOW: u8 = BRIGHT | 6;
pub const WHITE: u8 = BRIGHT | 7;

/// The snakes of slots 1 to 4.
pub const SLOT_COLOURS: [u8; 4] = [GREEN, YELLOW, CYAN, MAGENTA];

pub const fn on(ink: u8, paper: u8) -> u8 {
    ink | (paper & 7) << 3
}

pub const fn dim(colour: u8) -> u8 {
    colour & !BRIGHT
}

/// With ink and paper exchanged.
pub const fn negative(colour: u8) -> u8 {
    on(colour & BRIGHT | colour >> 3 & 7, colour)
}
