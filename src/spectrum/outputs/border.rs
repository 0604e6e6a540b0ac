//! The border's colours during one frame.

use crate::spectrum::Picture;
use crate::spectrum::clock::TStates;
use crate::spectrum::model::Raster;

const PIXELS: usize = Picture::WIDTH * Picture::HEIGHT;
const PIXELS_PER_T_STATE: i32 = 2;

#[derive(Clone)]
pub(in crate::spectrum) struct Border {
    raster: Raster,
    colour: u8,
    /// Each colour that has ended, and where the [beam](Self::beam) then was.
    stripes: Vec<(u8, i32)>,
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
            self.stripes.push((self.colour, self.beam(t)));
            self.colour = colour;
        }
    }

    pub fn end_frame(&mut self, picture: &mut Picture) {
        let is_plain = self.stripes.is_empty();
        if !(is_plain && self.is_painted) {
            self.stripes.push((self.colour, i32::MAX));
            let mut from = 0;
            for &(colour, end) in &self.stripes {
                let to = self.pixel_at(end);
                picture.fill_border(from..to, colour);
                from = to.max(from);
            }
            std::mem::swap(&mut self.stripes, &mut picture.stripes);
            self.stripes.clear();
        }
        self.is_painted = is_plain;
    }

    /// The first pixel that shows a colour which is written at `t`, along the beam's path from the
    /// paper's first.
    fn beam(&self, t: TStates) -> i32 {
        let Raster { first_pixel, border_step, border_delay, .. } = self.raster;
        let t = (t.0 + border_delay) as i32 - first_pixel as i32;
        (t & !(border_step as i32 - 1)) * PIXELS_PER_T_STATE
    }

    /// The first pixel of the picture that is not before `beam`.
    fn pixel_at(&self, beam: i32) -> usize {
        let line = self.raster.line as usize * PIXELS_PER_T_STATE as usize;
        let paper = Picture::PAPER_TOP * line + Picture::PAPER_LEFT;
        let from_top_left = paper.saturating_add_signed(beam as isize);
        let (y, x) = (from_top_left / line, from_top_left % line);
        (y * Picture::WIDTH + Picture::WIDTH.min(x)).min(PIXELS)
    }
}
