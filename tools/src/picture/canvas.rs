//! A screen to paint in any colours, which is then brought down to one ink a character square.

use zxsnake::spectrum::SCREEN_SIZE;

pub const WIDTH: usize = 256;
pub const HEIGHT: usize = 192;

/// An attribute byte, or `None` for the black paper.
pub type Pixel = Option<u8>;

pub struct Canvas(Vec<[Pixel; WIDTH]>);

impl Canvas {
    pub fn new() -> Self {
        Self(vec![[None; WIDTH]; HEIGHT])
    }

    pub fn set(&mut self, x: usize, y: usize, pixel: Pixel) {
        self.0[y][x] = pixel;
    }

    /// `brightness` gives a light from 0 to 1 for the points that it covers, which are dithered.
    pub fn paint(&mut self, colour: u8, brightness: impl Fn(f64, f64) -> Option<f64>) {
        for (x, y) in (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))) {
            if let Some(light) = brightness(x as f64 + 0.5, y as f64 + 0.5) {
                self.shade(x, y, colour, light);
            }
        }
    }

    /// Dithers one point. One that is off the screen is left out.
    pub fn shade(&mut self, x: usize, y: usize, colour: u8, light: f64) {
        const THRESHOLDS: [[u8; 4]; 4] =
            [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        if let Some(pixel) = self.0.get_mut(y).and_then(|row| row.get_mut(x)) {
            *pixel = (light * 16.0 > f64::from(THRESHOLDS[y % 4][x % 4]) + 0.5).then_some(colour);
        }
    }

    /// Gives all the ink in a row of character squares a new colour, in place of `old`.
    pub fn recolour_row(&mut self, row: usize, old: u8, new: u8) {
        let pixels = self.0[row * 8..][..8].iter_mut().flatten().flatten();
        pixels.filter(|colour| **colour == old).for_each(|colour| *colour = new);
    }

    /// Screen memory. Each square takes the colour that most of its ink has, and loses the rest.
    pub fn screen(&self) -> [u8; SCREEN_SIZE] {
        let mut screen = [0; SCREEN_SIZE];
        let (bitmap, attributes) = screen.split_at_mut(WIDTH * HEIGHT / 8);
        for (square, attribute) in attributes.iter_mut().enumerate() {
            let (row, column) = (square / 32, square % 32);
            let lines = || self.0[row * 8..][..8].iter().map(|line| &line[column * 8..][..8]);
            let inks = || lines().flatten().flatten().copied();
            let ink = inks().max_by_key(|&ink| inks().filter(|&other| other == ink).count());
            *attribute = ink.unwrap_or(0);
            for (line, pixels) in lines().enumerate() {
                let bits = pixels.iter().map(|&pixel| u8::from(pixel.is_some() && pixel == ink));
                bitmap[(row & 0x18) << 8 | line << 8 | (row & 7) << 5 | column] =
                    bits.fold(0, |byte, bit| byte << 1 | bit);
            }
        }
        screen
    }
}
