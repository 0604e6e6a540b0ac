//! Where on its tracks an ordinary disk has each sector.

use std::fmt;
use std::str::FromStr;

use super::Interleave;
use crate::disk::{Image, SECTORS_PER_TRACK};

/// How many places further round each logical track begins than the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Skew(u8);

impl Skew {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SECTORS_PER_TRACK as u8).map(Self)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl FromStr for Skew {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let places = text.trim().parse().ok().filter(|&it| usize::from(it) < SECTORS_PER_TRACK);
        places.map(Self).ok_or("the skew must be a whole number from 0 to 15")
    }
}

impl fmt::Display for Skew {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layout {
    pub interleave: Interleave,
    pub skew: Skew,
}

impl Layout {
    /// The same disk with its ordinary tracks laid out in this way.
    pub fn apply(self, image: &Image) -> Image {
        image.laid_out(|track| {
            let mut order = self.interleave.order();
            order.rotate_right(track * usize::from(self.skew.get()) % SECTORS_PER_TRACK);
            order
        })
    }
}
