//! The television picture.

use std::ops::Range;

use super::Model;

/// One frame with its border, as colour numbers: 0 to 7, plus 8 when bright.
#[derive(Clone, Eq)]
pub struct Picture {
    pixels: Box<[u8]>,
    /// Each colour of the border, also beyond `pixels`, and where it ended: in pixels along the
    /// beam's path from the paper's first.
    pub(super) stripes: Vec<(u8, i32)>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.pixels == other.pixels
    }
}

/// How much of the border a picture takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Framing {
    pub size: (usize, usize),
    /// Where the paper begins.
    pub paper: (usize, usize),
}

impl Framing {
    pub const USUAL: Self = Self {
        size: (Picture::WIDTH, Picture::HEIGHT),
        paper: (Picture::PAPER_LEFT, Picture::PAPER_TOP),
    };

    /// All that the model draws between its blankings.
    pub fn whole(model: Model) -> Self {
        match model {
            Model::Sinclair48 | Model::Sinclair128 => Self { size: (352, 296), paper: (48, 48) },
            Model::Pentagon => Self { size: (384, 304), paper: (72, 64) },
        }
    }
}

impl Picture {
    pub const WIDTH: usize = 320;
    pub const HEIGHT: usize = 240;
    /// Where the paper begins.
    pub const PAPER_LEFT: usize = 32;
    pub const PAPER_TOP: usize = 24;
    pub(crate) const PAPER_WIDTH: usize = 256;
    pub(crate) const PAPER_HEIGHT: usize = 192;

    /// Red, green and blue for each colour number.
    pub const PALETTE: [[u8; 3]; 16] = {
        let mut palette = [[0; 3]; 16];
        let mut colour = 0;
        while colour < 16 {
            let level = if colour < 8 { 0xD7 } else { 0xFF };
            palette[colour as usize] =
                [(colour >> 1 & 1) * level, (colour >> 2 & 1) * level, (colour & 1) * level];
            colour += 1;
        }
        palette
    };

    pub(super) fn new() -> Self {
        Self { pixels: vec![0; Self::WIDTH * Self::HEIGHT].into(), stripes: Vec::new() }
    }

    /// Every pixel's colour number, by rows from the top left.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// One pixel's colour number, counted from the top left of the border.
    pub fn pixel(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * Self::WIDTH + x]
    }

    /// Three bytes a pixel, by rows from the top left.
    pub fn to_rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|&colour| Self::PALETTE[usize::from(colour)]).collect()
    }

    /// As [`pixels`](Self::pixels), with the [whole](Framing::whole) border of the model that drew it.
    pub(crate) fn whole_pixels(&self, model: Model) -> Vec<u8> {
        let Framing { size: (width, height), paper: (left, top) } = Framing::whole(model);
        let line = 2 * model.design().raster.line as i32;
        let mut stripes = self.stripes.iter().peekable();
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height as i32 {
            let start = (y - top as i32) * line - left as i32;
            pixels.extend((start..start + width as i32).map(|beam| {
                while stripes.next_if(|&&(_, end)| end <= beam).is_some() {}
                stripes.peek().map_or(self.pixels[0], |&&(colour, _)| colour)
            }));
        }
        let rows = pixels.chunks_mut(width).skip(top - Self::PAPER_TOP);
        for (row, usual) in rows.zip(self.pixels.chunks(Self::WIDTH)) {
            row[left - Self::PAPER_LEFT..][..Self::WIDTH].copy_from_slice(usual);
        }
        pixels
    }

    /// With its first `pixels` from `other`.
    pub(super) fn beginning_with(mut self, other: &Self, pixels: usize) -> Self {
        self.pixels.iter_mut().zip(&other.pixels).take(pixels).for_each(|(own, new)| *own = *new);
        self
    }

    /// Replaces line `y` of the paper.
    #[inline]
    pub(super) fn set_paper_line(&mut self, y: usize, line: &[u8]) {
        let start = (Self::PAPER_TOP + y) * Self::WIDTH + Self::PAPER_LEFT;
        self.pixels[start..][..Self::PAPER_WIDTH].copy_from_slice(line);
    }

    /// Colours those of `pixels` that are not the paper's.
    pub(super) fn fill_border(&mut self, pixels: Range<usize>, colour: u8) {
        const GAP: usize = Picture::WIDTH - Picture::PAPER_WIDTH;
        const PAPER: usize = Picture::PAPER_TOP * Picture::WIDTH + Picture::PAPER_LEFT;
        // Piece `n` of the border ends where line `n` of the paper begins.
        let mut piece = (pixels.start + Self::WIDTH).saturating_sub(PAPER) / Self::WIDTH;
        piece = piece.min(Self::PAPER_HEIGHT);
        loop {
            let end = PAPER + piece * Self::WIDTH;
            let start = if piece == 0 { 0 } else { end - GAP }.max(pixels.start);
            let end = if piece == Self::PAPER_HEIGHT { pixels.end } else { end.min(pixels.end) };
            if start < end {
                self.pixels[start..end].fill(colour);
            }
            if end == pixels.end {
                break;
            }
            piece += 1;
        }
    }
}
