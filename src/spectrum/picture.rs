//! The television picture, and the border that both boards paint into it.

use super::Model;

/// One frame with its border, as colour numbers: 0 to 7, plus 8 when bright.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pixels: Box<[u8]>,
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
        Self { pixels: vec![0; Self::WIDTH * Self::HEIGHT].into() }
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

    /// Covers the middle with `paper`, which is 256 by 192.
    pub(super) fn set_paper(&mut self, paper: &[u8]) {
        let rows = self.pixels.chunks_exact_mut(Self::WIDTH).skip(Self::PAPER_TOP);
        for (row, line) in rows.zip(paper.chunks_exact(Self::PAPER_WIDTH)) {
            row[Self::PAPER_LEFT..][..Self::PAPER_WIDTH].copy_from_slice(line);
        }
    }
}

/// The border's colours during one frame.
pub(super) struct Border {
    model: Model,
    colour: u8,
    /// Each colour that has ended, and the pixel of the picture at which it did.
    stripes: Vec<(u8, usize)>,
}

impl Border {
    pub fn new(model: Model) -> Self {
        Self { model, colour: 0, stripes: Vec::new() }
    }

    pub fn colour(&self) -> u8 {
        self.colour
    }

    /// Changes the colour, `t` T-states into the frame.
    pub fn set(&mut self, t: u32, colour: u8) {
        if colour != self.colour {
            self.stripes.push((self.colour, self.beam_pixel(t)));
            self.colour = colour;
        }
    }

    /// Paints the frame that has ended over the whole picture, and begins the next.
    pub fn paint(&mut self, picture: &mut Picture) {
        let mut from = 0;
        for (colour, to) in self.stripes.drain(..) {
            let to = to.max(from);
            picture.pixels[from..to].fill(colour);
            from = to;
        }
        picture.pixels[from..].fill(self.colour);
    }

    /// The first pixel that the beam has yet to draw. It draws two in a T-state.
    fn beam_pixel(&self, t: u32) -> usize {
        let timing = self.model.timing();
        let top_left = timing.first_pixel
            - Picture::PAPER_TOP as u32 * timing.line
            - Picture::PAPER_LEFT as u32 / 2;
        let t = t.saturating_sub(top_left);
        let (y, x) = ((t / timing.line) as usize, (t % timing.line) as usize * 2);
        // Sinclair's ULA takes a new colour only every eight pixels.
        let x = if self.model == Model::Pentagon { x } else { x & !7 };
        (y * Picture::WIDTH + x.min(Picture::WIDTH)).min(Picture::WIDTH * Picture::HEIGHT)
    }
}
