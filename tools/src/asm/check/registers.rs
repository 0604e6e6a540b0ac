//! Sets of registers, as contracts spell them.

use std::fmt;
use std::ops::{BitOr, Sub};

const PAIRS: [[&str; 3]; 10] = [
    ["AF", "A", "F"],
    ["BC", "B", "C"],
    ["DE", "D", "E"],
    ["HL", "H", "L"],
    ["AF'", "A'", "F'"],
    ["BC'", "B'", "C'"],
    ["DE'", "D'", "E'"],
    ["HL'", "H'", "L'"],
    ["IX", "IXH", "IXL"],
    ["IY", "IYH", "IYL"],
];

/// How many single registers there are. Each has a number, the high half of a pair first.
pub const COUNT: usize = 2 * PAIRS.len();

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Registers(u32);

impl Registers {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << COUNT) - 1);
    pub const FLAGS: Self = Self(1 << 1);
    pub const IY: Self = Self(0b11 << (COUNT - 2));
    /// Only `unchanged` names it, so it is no part of [`Self::ALL`].
    pub const SP: Self = Self(1 << COUNT);

    pub fn numbered(number: usize) -> Self {
        Self(1 << number)
    }

    /// A single register or a pair, in capitals.
    pub fn named(name: &str) -> Option<Self> {
        PAIRS.iter().enumerate().find_map(|(pair, names)| {
            let form = names.iter().position(|&known| known == name)?;
            Some(Self([0b11, 0b01, 0b10][form] << (2 * pair)))
        })
    }

    /// `nothing`, `everything`, names with commas between them, or `everything but` such names.
    pub fn listed(list: &str) -> Option<Self> {
        if let Some(kept) = list.strip_prefix("everything but ") {
            return Some(Self::ALL - Self::listed(kept)?);
        }
        match list {
            "nothing" => Some(Self::NONE),
            "everything" => Some(Self::ALL),
            _ => list
                .split(',')
                .try_fold(Self::NONE, |all, one| Some(all | Self::named(one.trim())?)),
        }
    }

    pub fn contains(self, other: Self) -> bool {
        other - self == Self::NONE
    }

    /// Whether what is left out is two pairs at most, and so quicker to name.
    pub fn is_nearly_all(self) -> bool {
        (Self::ALL - self).numbers().count() <= 4
    }

    pub fn numbers(self) -> impl Iterator<Item = usize> {
        (0..COUNT).filter(move |number| self.0 >> number & 1 == 1)
    }
}

impl BitOr for Registers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Registers {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Registers> for Registers {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = |(pair, names): (usize, &[&'static str; 3])| {
            [None, Some(names[1]), Some(names[2]), Some(names[0])]
                [self.0 as usize >> (2 * pair) & 3]
        };
        let names: Vec<_> = PAIRS.iter().enumerate().filter_map(name).collect();
        match *self {
            Self::NONE => f.write_str("nothing"),
            Self::ALL => f.write_str("everything"),
            _ if self.is_nearly_all() => write!(f, "everything but {}", Self::ALL - *self),
            _ => f.write_str(&names.join(", ")),
        }
    }
}
