//! The layout of screen memory, and reading a picture or text back from it.

use std::ops::Range;

use super::Picture;

/// Bytes in a screen: the bitmap, then the attributes.
pub const SCREEN_SIZE: usize = 6912;
pub const SCREEN_ADDRESS: u16 = 0x4000;

pub(super) const COLUMNS: usize = 32;
const ROWS: usize = 24;
const ATTRIBUTES: usize = 0x1800;

/// Where the 32 bitmap bytes of pixel line `y` begin.
pub(super) const fn bitmap_offset(y: usize) -> usize {
    (y & 0xC0) << 5 | (y & 0x07) << 8 | (y & 0x38) << 2
}

/// Where the 32 attributes of pixel line `y` begin.
pub(super) const fn attribute_offset(y: usize) -> usize {
    ATTRIBUTES + y / 8 * COLUMNS
}

/// The pixel lines that the byte at `offset` of a screen colours.
#[inline]
pub(super) const fn lines_at(offset: usize) -> Range<usize> {
    if offset < ATTRIBUTES {
        let y = offset >> 5 & 0xC0 | offset >> 8 & 0x07 | offset >> 2 & 0x38;
        y..y + 1
    } else {
        let y = (offset - ATTRIBUTES) / COLUMNS * 8;
        y..y + 8
    }
}

/// The screen as it shows before anything flashes, within a border of that colour.
pub fn picture(screen: &[u8; SCREEN_SIZE], border: u8) -> Picture {
    let mut picture = Picture::new();
    picture.fill_border(0..Picture::WIDTH * Picture::HEIGHT, border);
    for y in 0..Picture::PAPER_HEIGHT {
        let line: [u8; Picture::PAPER_WIDTH] = std::array::from_fn(|x| {
            let [bitmap, attribute] =
                [bitmap_offset(y), attribute_offset(y)].map(|start| screen[start + x / 8]);
            let colour = if bitmap & 0x80 >> (x % 8) != 0 { attribute } else { attribute >> 3 };
            colour & 0x07 | attribute >> 3 & 0x08
        });
        picture.set_paper_line(y, &line);
    }
    picture
}

/// The 24 rows, without trailing spaces. `font` has eight bytes a character, from the space on.
/// A cell that is no character of it, plain or inverted, reads as a space.
pub(super) fn text(screen: &[u8; SCREEN_SIZE], font: &[u8]) -> Vec<String> {
    let character = |row: usize, column: usize| {
        let cell: [u8; 8] = std::array::from_fn(|y| screen[bitmap_offset(row * 8 + y) + column]);
        let find = |cell: [u8; 8]| font.chunks_exact(8).take(96).position(|glyph| glyph == cell);
        match find(cell).or_else(|| find(cell.map(|line| !line))).map_or(b' ', |i| b' ' + i as u8) {
            0x60 => '£',
            0x7F => '©',
            code => char::from(code),
        }
    };
    (0..ROWS)
        .map(|row| (0..COLUMNS).map(|column| character(row, column)).collect::<String>())
        .map(|line| line.trim_end().to_owned())
        .collect()
}
