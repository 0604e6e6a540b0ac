//! The border's colours during one frame.

use crate::spectrum::Picture;
use crate::spectrum::clock::TStates;
use crate::spectrum::model::Raster;

const PIXELS: usize = Picture::WIDTH * Picture::HEIGHT;
const PIXELS_PER_T_STATE: u32 = 2;

pub(in crate::spectrum) struct Border {
    raster: Raster,
    colour: u8,
    /// Each colour that has ended, and the pixel of the picture at which it did.
    stripes: Vec<(u8, usize)>,
    /// Whether the picture's border is all of `colour`, as it was when this frame began.
    is_painted: bool,
}

impl Border {
    pub fn new(raster: Raster) -> Self {
        Self { raster, colour: 0, stripes: Vec::new(), is_painted: false }
    }

    /// Forgets this frame's stripes.
    pub fn restart(&mut self, colour: u8) {
        *self = Self { colour, ..Self::new(self.raster) };
    }

    #[inline]
    pub fn set(&mut self, t: TStates, colour: u8) {
        if colour != self.colour {
            self.stripes.push((self.colour, self.beam_pixel(t)));
            self.colour = colour;
        }
    }

    pub fn end_frame(&mut self, picture: &mut Picture) {
        let is_plain = self.stripes.is_empty();
        if !(is_plain && self.is_painted) {
            let mut from = 0;
            for (colour, to) in self.stripes.drain(..).chain([(self.colour, PIXELS)]) {
                picture.fill_border(from..to, colour);
                from = to.max(from);
            }
        }
        self.is_painted = is_plain;
    }

    /// The first pixel that shows a colour which is written at `t`.
    fn beam_pixel(&self, t: TStates) -> usize {
        let Raster { line, first_pixel, border_step, border_delay, .. } = self.raster;
        let top_left = first_pixel
            - Picture::PAPER_TOP as u32 * line
            - Picture::PAPER_LEFT as u32 / PIXELS_PER_T_STATE;
        let t = (t.0 + border_delay).saturating_sub(top_left);
        let (y, x) = (t / line, ((t % line) & !(border_step - 1)) * PIXELS_PER_T_STATE);
        (y as usize * Picture::WIDTH + Picture::WIDTH.min(x as usize)).min(PIXELS)
    }
}
