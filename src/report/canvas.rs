//! A picture in the Spectrum's colours.

use super::art::{Bitmap, CLEAR, Colour, Face};
use crate::spectrum::Picture;

pub type Point = (usize, usize);

#[derive(Clone)]
pub struct Canvas {
    pub width: usize,
    pub pixels: Vec<Colour>,
}

impl Canvas {
    pub fn new((width, height): Point, colour: Colour) -> Self {
        Self { width, pixels: vec![colour; width * height] }
    }

    /// A picture's ink on a clear ground.
    pub fn of(picture: &Bitmap, ink: Colour) -> Self {
        let mut canvas = Self::new((picture.width(), picture.height()), CLEAR);
        canvas.draw((0, 0), picture, ink);
        canvas
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// What falls past the right edge is left out.
    pub fn fill(&mut self, (left, top): Point, (width, height): Point, colour: Colour) {
        let columns = left.min(self.width)..(left + width).min(self.width);
        for row in self.pixels.chunks_mut(self.width).skip(top).take(height) {
            row[columns.clone()].fill(colour);
        }
    }

    /// Paints the ink, and leaves the paper as it is.
    pub fn draw(&mut self, (left, top): Point, picture: &Bitmap, ink: Colour) {
        for (pixels, row) in self.pixels.chunks_mut(self.width).skip(top).zip(picture.rows()) {
            let inked = pixels.iter_mut().skip(left).zip(row).filter(|(_, is_ink)| **is_ink);
            inked.for_each(|(pixel, _)| *pixel = ink);
        }
    }

    pub fn print(&mut self, (mut left, top): Point, text: &str, face: Face, ink: Colour) {
        for glyph in text.chars().map(|character| face.glyph(character)) {
            self.draw((left, top), &glyph, ink);
            left += glyph.width() + 1;
        }
    }

    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Picture::PALETTE.as_flattened());
        let opacity = |colour| if colour == CLEAR { 0 } else { u8::MAX };
        encoder.set_trns((0..=CLEAR).map(opacity).collect::<Vec<_>>());
        let written = encoder.write_header().and_then(|mut png| png.write_image_data(&self.pixels));
        written.expect("a whole picture can be written to memory");
        file
    }
}
