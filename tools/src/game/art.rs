//! Reads the pictures in `art/`.
//!
//! A sheet is made of blocks with a blank line between them. A block's first line names its
//! pictures, which stand side by side below it, with `#` for ink and `.` for paper.

pub const FONT: Sheet = Sheet(include_str!("../../../art/font.txt"));
pub const BATTLE: Sheet = Sheet(include_str!("art/battle.txt"));
pub const CAMPAIGN: Sheet = Sheet(include_str!("art/campaign.txt"));
pub const FIELD: Sheet = Sheet(include_str!("art/field.txt"));
pub const FRAMES: Sheet = Sheet(include_str!("../../../art/frames.txt"));
pub const ICONS: Sheet = Sheet(include_str!("../../../art/icons.txt"));
pub const CARD: Sheet = Sheet(include_str!("art/card.txt"));
pub const MINIATURES: Sheet = Sheet(include_str!("art/miniatures.txt"));
pub const SMALL_SIGNS: Sheet = Sheet(include_str!("art/small_signs.txt"));
pub const POINTER: Sheet = Sheet(include_str!("art/pointer.txt"));

pub struct Sheet(&'static str);

impl Sheet {
    /// Every picture with its name, in the order of the sheet.
    pub fn pictures(&self) -> Vec<(&'static str, Bitmap)> {
        let lines: Vec<Vec<_>> = self.0.lines().map(|l| l.split_whitespace().collect()).collect();
        let blocks = lines.split(Vec::is_empty).filter_map(<[_]>::split_first);
        let side_by_side = |(names, rows): (&Vec<&'static str>, &[Vec<&str>])| {
            let ink = |row: &str| row.chars().map(|pixel| pixel == '#').collect();
            let picture = |index: usize| Bitmap(rows.iter().map(|row| ink(row[index])).collect());
            names
                .iter()
                .enumerate()
                .map(|(index, &name)| (name, picture(index)))
                .collect::<Vec<_>>()
        };
        blocks.flat_map(side_by_side).collect()
    }

    /// The bytes of all its pictures.
    pub fn bytes(&self) -> Vec<u8> {
        self.pictures().iter().flat_map(|picture| picture.1.bytes()).collect()
    }

    pub fn index(&self, name: &str) -> u8 {
        let index = self.pictures().iter().position(|picture| picture.0 == name);
        index.unwrap_or_else(|| panic!("there is no picture {name}")) as u8
    }

    pub fn picture(&self, name: &str) -> Bitmap {
        self.pictures().swap_remove(self.index(name).into()).1
    }
}

/// Rows of pixels, true for ink.
#[derive(Clone)]
pub struct Bitmap(Vec<Vec<bool>>);

impl Bitmap {
    fn from_fn(width: usize, height: usize, ink: impl Fn(usize, usize) -> bool) -> Self {
        Self((0..height).map(|y| (0..width).map(|x| ink(x, y)).collect()).collect())
    }

    pub fn width(&self) -> usize {
        self.0[0].len()
    }

    pub fn rows(&self) -> &[Vec<bool>] {
        &self.0
    }

    pub fn height(&self) -> usize {
        self.0.len()
    }

    /// Outside the picture there is only paper.
    pub fn ink(&self, x: usize, y: usize) -> bool {
        self.0.get(y).and_then(|row| row.get(x)).is_some_and(|&ink| ink)
    }

    /// Turned clockwise by so many quarters.
    pub fn turned(&self, quarters: usize) -> Self {
        (0..quarters).fold(self.clone(), |old, _| {
            Self::from_fn(old.height(), old.width(), |x, y| old.ink(y, old.height() - 1 - x))
        })
    }

    /// A byte for every eight pixels, column after column, as the shadow screen has them.
    pub fn bytes(&self) -> Vec<u8> {
        let byte =
            |left, y| (left..left + 8).fold(0, |byte, x| byte << 1 | u8::from(self.ink(x, y)));
        let column = |left| (0..self.height()).map(move |y| byte(left, y));
        (0..self.width()).step_by(8).flat_map(column).collect()
    }
}
