//! The game's pictures, font and colours.
//!
//! A sheet in `art/` is made of blocks with a blank line between them. A block's first line names
//! its pictures, which stand side by side below it, with `#` for ink and `.` for paper.

use std::collections::BTreeMap;
use std::sync::LazyLock;

macro_rules! sheet {
    ($name:literal) => {
        LazyLock::new(|| read(include_str!(concat!("../../art/", $name, ".txt"))))
    };
}

pub type Sheet = BTreeMap<&'static str, Bitmap>;

pub static FRAMES: LazyLock<Sheet> = sheet!("frames");
pub static ICONS: LazyLock<Sheet> = sheet!("icons");
pub static SCENERY: LazyLock<Sheet> = sheet!("scenery");
pub static SNAKES: LazyLock<Sheet> = sheet!("snakes");
/// What the window's text needs beyond the game's font.
pub static LETTERS: LazyLock<Sheet> = sheet!("letters");
static FONT: LazyLock<Sheet> = sheet!("font");

/// One of the Spectrum's sixteen, or [`CLEAR`].
pub type Colour = u8;

pub const BLACK: Colour = 0;
pub const BLUE: Colour = 9;
pub const RED: Colour = 10;
pub const MAGENTA: Colour = 11;
pub const GREEN: Colour = 12;
pub const CYAN: Colour = 13;
pub const YELLOW: Colour = 14;
pub const WHITE: Colour = 15;
/// Transparent. It takes the number of bright black, which looks like black.
pub const CLEAR: Colour = 8;
pub const SLOT_COLOURS: [Colour; 4] = [GREEN, YELLOW, CYAN, MAGENTA];

pub const fn dim(colour: Colour) -> Colour {
    colour % 8
}

fn read(sheet: &'static str) -> Sheet {
    let mut pictures = Sheet::new();
    for block in sheet.split("\n\n") {
        let mut lines = block.lines().map(str::split_whitespace);
        let names: Vec<_> = lines.next().into_iter().flatten().collect();
        for (&name, row) in lines.flat_map(|rows| names.iter().zip(rows)) {
            pictures.entry(name).or_default().0.push(row.chars().map(|c| c == '#').collect());
        }
    }
    pictures
}

/// Rows of pixels, true for ink.
#[derive(Clone, Default)]
pub struct Bitmap(Vec<Vec<bool>>);

impl Bitmap {
    pub fn from_rows(rows: &[Vec<bool>]) -> Self {
        Self(rows.to_vec())
    }

    pub fn from_tile(tile: [u8; 8]) -> Self {
        Self(tile.map(|row| (0..8).map(|x| row << x & 0x80 != 0).collect()).to_vec())
    }

    pub fn width(&self) -> usize {
        self.0[0].len()
    }

    pub fn height(&self) -> usize {
        self.0.len()
    }

    pub fn rows(&self) -> &[Vec<bool>] {
        &self.0
    }

    /// Turned clockwise by so many quarters.
    pub fn turned(&self, quarters: usize) -> Self {
        (0..quarters).fold(self.clone(), |old, _| {
            let column = |x: usize| old.0.iter().rev().map(|row| row[x]).collect();
            Self((0..old.width()).map(column).collect())
        })
    }

    /// As the game makes bold letters: ink spreads a pixel to the right, unless that closes a gap.
    pub fn emboldened(&self) -> Self {
        let bold = |row: &Vec<bool>| {
            let ink = |x: usize| row.get(x) == Some(&true);
            (0..=row.len()).map(|x| ink(x) || x > 0 && ink(x - 1) && !ink(x + 1)).collect()
        };
        Self(self.0.iter().map(bold).collect())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    Plain,
    Bold,
}

impl Face {
    /// The characters that the font has, in order.
    pub fn characters() -> Vec<char> {
        [' '].into_iter().chain(FONT.keys().filter_map(|name| name.parse::<char>().ok())).collect()
    }

    /// The next letter begins one pixel after its right edge.
    pub fn glyph(self, character: char) -> Bitmap {
        let name = if character == ' ' { "space".into() } else { character.to_string() };
        let plain = FONT.get(name.as_str()).unwrap_or_else(|| &FONT["?"]);
        if self == Self::Bold { plain.emboldened() } else { plain.clone() }
    }

    pub fn width(self, text: &str) -> usize {
        text.chars().map(|character| self.glyph(character).width() + 1).sum()
    }
}
