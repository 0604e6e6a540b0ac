//! The window's pixels: the Spectrum's picture at a whole-number scale, and text on top of it.

use super::font::{self, Face};
use crate::spectrum::{Framing, Picture};

const PAPER: (usize, usize) = (Picture::PAPER_WIDTH, Picture::PAPER_HEIGHT);
/// The picture grows to the next scale as soon as this much border still fits on each side.
const LEAST_BORDER: usize = 8;

/// Where the picture lies in a window of some size.
#[derive(Clone, Copy, PartialEq)]
pub struct Viewport {
    pub size: (usize, usize),
    pub framing: Framing,
}

impl Viewport {
    /// Window pixels to one Spectrum pixel. A fraction would make some pixels wider than others.
    pub fn scale(self) -> usize {
        let least = match self.framing {
            Framing::USUAL => (PAPER.0 + 2 * LEAST_BORDER, PAPER.1 + 2 * LEAST_BORDER),
            whole => whole.size,
        };
        (self.size.0 / least.0).min(self.size.1 / least.1).max(1)
    }

    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (0..self.size.0 as i32).contains(&x) && (0..self.size.1 as i32).contains(&y)
    }

    /// Where a place in the window is in Spectrum pixels, from the top left of the paper.
    pub fn paper_position(self, (x, y): (i32, i32)) -> (i32, i32) {
        let Framing { size, paper } = self.framing;
        (
            self.project(x, self.size.0, size.0) - paper.0 as i32,
            self.project(y, self.size.1, size.1) - paper.1 as i32,
        )
    }

    pub fn is_on_paper(self, place: (i32, i32)) -> bool {
        let (x, y) = self.paper_position(place);
        (0..PAPER.0 as i32).contains(&x) && (0..PAPER.1 as i32).contains(&y)
    }

    /// Along one axis: from the window, `room` long, to something centred in it.
    fn project(self, at: i32, room: usize, length: usize) -> i32 {
        (at - room as i32 / 2).div_euclid(self.scale() as i32) + length as i32 / 2
    }
}

/// Pixels of `0xAARRGGBB`, row by row.
pub struct Canvas {
    pub pixels: Vec<u32>,
    pub size: (usize, usize),
    framing: Framing,
}

impl Canvas {
    pub fn new(size: (usize, usize)) -> Self {
        let mut canvas = Self { pixels: Vec::new(), size, framing: Framing::USUAL };
        canvas.resize(size);
        canvas
    }

    /// Returns whether the size is new.
    pub fn resize(&mut self, (width, height): (usize, usize)) -> bool {
        let size = (width.max(1), height.max(1));
        self.pixels.resize(size.0 * size.1, 0);
        std::mem::replace(&mut self.size, size) != size
    }

    pub fn viewport(&self) -> Viewport {
        Viewport { size: self.size, framing: self.framing }
    }

    /// Draws a picture in the middle. Its border runs on to the window's edges.
    pub fn draw_picture(&mut self, picture: &[u32], framing: Framing) {
        let picture_width = framing.size.0;
        self.framing = framing;
        let (viewport, (width, height)) = (self.viewport(), self.size);
        let sources = |room, length: usize| -> Vec<usize> {
            let nearest =
                |at| viewport.project(at, room, length).clamp(0, length as i32 - 1) as usize;
            (0..room as i32).map(nearest).collect()
        };
        let columns = sources(width, picture_width);
        let rows = sources(height, picture.len() / picture_width);
        for (y, &row) in rows.iter().enumerate() {
            if y > 0 && rows[y - 1] == row {
                self.pixels.copy_within((y - 1) * width..y * width, y * width);
                continue;
            }
            let source = &picture[row * picture_width..][..picture_width];
            for (pixel, &column) in self.pixels[y * width..].iter_mut().zip(&columns) {
                *pixel = source[column];
            }
        }
    }

    /// A window with 32 bits a pixel shows what is behind it unless this is done last.
    pub fn make_opaque(&mut self) {
        self.pixels.iter_mut().for_each(|pixel| *pixel |= 0xFF00_0000);
    }

    pub fn fill(&mut self, at: (usize, usize), size: (usize, usize), colour: u32) {
        self.paint(at, size, |_| colour);
    }

    /// Darkens a rectangle to an eighth, so that text on it can be read over any picture.
    pub fn shade(&mut self, at: (usize, usize), size: (usize, usize)) {
        self.paint(at, size, |pixel| pixel >> 3 & 0x1F_1F1F);
    }

    /// Darkens everything to a half, to set it behind the menu.
    pub fn dim(&mut self) {
        self.paint((0, 0), self.size, |pixel| pixel >> 1 & 0x7F_7F7F);
    }

    fn paint(&mut self, at: (usize, usize), size: (usize, usize), change: impl Fn(u32) -> u32) {
        for row in self.pixels.chunks_mut(self.size.0).skip(at.1).take(size.1) {
            row.iter_mut().skip(at.0).take(size.0).for_each(|pixel| *pixel = change(*pixel));
        }
    }

    /// Writes one [line](font::LINE).
    pub fn write(&mut self, at: (usize, usize), scale: usize, colour: u32, text: &str) {
        self.write_in(Face::Plain, at, scale, colour, text);
    }

    pub fn write_in(
        &mut self,
        face: Face,
        at: (usize, usize),
        scale: usize,
        colour: u32,
        text: &str,
    ) {
        let (mut left, top) = at;
        for glyph in font::glyphs(text, face) {
            for (y, row) in (1..).zip(glyph.rows()) {
                for x in (0..row.len()).filter(|&x| row[x]) {
                    self.fill((left + x * scale, top + y * scale), (scale, scale), colour);
                }
            }
            left += (glyph.width() + 1) * scale;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A 320 by 240 picture in which each pixel's value tells where it is.
    fn numbered_picture() -> Vec<u32> {
        (0..240).flat_map(|y| (0..320).map(move |x| y << 16 | x)).collect()
    }

    #[test]
    fn every_paper_pixel_is_the_same_square_in_a_window_of_any_size() {
        for (size, scale) in [((960, 720), 3), ((1001, 563), 2), ((1920, 1050), 5)] {
            let mut canvas = Canvas::new(size);
            canvas.draw_picture(&numbered_picture(), Framing::USUAL);

            for (x, y) in [(32, 24), (100, 101), (287, 215)] {
                let copies = canvas.pixels.iter().filter(|&&pixel| pixel == y << 16 | x).count();
                assert_eq!(copies, scale * scale, "{size:?}");
            }
        }
    }

    #[test]
    fn a_place_in_the_window_maps_to_the_pixel_that_is_drawn_there() {
        let mut canvas = Canvas::new((1001, 563));
        canvas.draw_picture(&numbered_picture(), Framing::USUAL);

        for place in [(244, 89), (243, 88), (500, 281), (755, 472)] {
            let drawn = canvas.pixels[(place.1 * 1001 + place.0) as usize] as i32;
            assert_eq!(
                canvas.viewport().paper_position(place),
                ((drawn & 0xFFFF) - 32, (drawn >> 16) - 24)
            );
        }
    }

    #[test]
    fn the_whole_border_is_all_in_the_window_and_the_paper_is_found_off_its_middle() {
        let (mut canvas, framing) =
            (Canvas::new((960, 720)), Framing::whole(crate::spectrum::Model::Pentagon));

        canvas.draw_picture(&(0..384 * 304).collect::<Vec<_>>(), framing);

        let first_of_paper =
            canvas.pixels.iter().position(|&it| it == 64 * 384 + 72).unwrap() as i32;
        assert_eq!(
            canvas.viewport().paper_position((first_of_paper % 960, first_of_paper / 960)),
            (0, 0)
        );
        assert!(canvas.pixels.contains(&0) && canvas.pixels.contains(&(384 * 304 - 1)));
    }

    #[test]
    fn drawing_is_clipped_to_a_tiny_window() {
        let mut canvas = Canvas::new((0, 3));

        canvas.draw_picture(&numbered_picture(), Framing::USUAL);
        canvas.write((0, 0), 2, 7, "Пион");

        assert_eq!(canvas.pixels, [119 << 16 | 160, 120 << 16 | 160, 7]);
    }
}
