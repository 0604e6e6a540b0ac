//! The proportional font: printable ASCII and then a few symbols, in four weights and sizes.

use std::sync::LazyLock;

use super::art::{self, Bitmap};

pub const FIRST_CODE: u8 = b' ';
/// Pixels from one line of a paragraph to the next.
pub const LINE_PITCH: u8 = 10;

static GLYPHS: LazyLock<Vec<(char, Bitmap)>> = LazyLock::new(|| {
    let character = |name: &str| name.parse().unwrap_or(' ');
    art::FONT.pictures().into_iter().map(|(name, glyph)| (character(name), glyph)).collect()
});

/// How letters are drawn. The value is the low bits of a text's style byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Plain = 0,
    Bold = 1,
    /// Bold, and twice as high.
    Heading = 3,
}

impl Face {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Bold, Self::Heading];
    pub(super) const BOLD_BIT: u8 = 0;
    pub(super) const TALL_BIT: u8 = 1;

    /// Pixels across, with the gap after the last letter.
    pub fn width(self, text: &str) -> usize {
        let gap = if self == Self::Plain { 1 } else { 2 };
        text.chars().map(|character| glyph(character).width() + gap).sum()
    }

    /// The rows of pixels that the game prints for `text`, by which a test can read the screen.
    pub fn render(self, text: &str) -> Vec<Vec<bool>> {
        let row = |y: usize| {
            let pixels = |character: char| {
                let thin = glyph(character).bytes()[y];
                let byte = if self == Self::Plain { thin } else { thin | thin >> 1 & !(thin << 1) };
                let width = self.width(&character.to_string());
                (0..width).map(move |x| u32::from(byte) << x & 0x80 != 0)
            };
            text.chars().flat_map(pixels).collect()
        };
        let repeats = if self == Self::Heading { 2 } else { 1 };
        (0..8 * repeats).map(|y| row(y / repeats)).collect()
    }
}

pub fn code(character: char) -> u8 {
    let index = GLYPHS.iter().position(|glyph| glyph.0 == character);
    FIRST_CODE + index.unwrap_or_else(|| panic!("the font has no {character:?}")) as u8
}

fn glyph(character: char) -> &'static Bitmap {
    &GLYPHS[usize::from(code(character) - FIRST_CODE)].1
}

/// Eight bytes a glyph.
pub fn shapes() -> Vec<u8> {
    GLYPHS.iter().flat_map(|(_, glyph)| glyph.bytes()).collect()
}

/// How far each plain glyph moves the pen.
pub fn advances() -> Vec<u8> {
    GLYPHS.iter().map(|(_, glyph)| glyph.width() as u8 + 1).collect()
}
