//! The picture as the user has chosen to see it: with more of the border, or blended with the frame
//! before, as the eye blends the two screens of a Gigascreen picture.

use std::sync::LazyLock;

use crate::spectrum::{Framing, Model, Picture};

/// For each pair of the Spectrum's colours, the mean of their light.
pub static PALETTE: LazyLock<[[u8; 3]; 256]> = LazyLock::new(|| {
    const GAMMA: f64 = 2.2;
    std::array::from_fn(|pair| {
        let colours = [pair >> 4, pair & 0x0F].map(|colour| Picture::PALETTE[colour]);
        std::array::from_fn(|channel| {
            let [one, other] = colours.map(|colour| f64::from(colour[channel]).powf(GAMMA));
            one.midpoint(other).powf(GAMMA.recip()).round() as u8
        })
    })
});

#[derive(Clone, PartialEq)]
pub struct View {
    pub framing: Framing,
    /// Places in the [`PALETTE`], by rows.
    pub pixels: Vec<u8>,
}

impl From<&Picture> for View {
    fn from(picture: &Picture) -> Self {
        Self::of([picture; 2], None)
    }
}

impl View {
    /// Two frames, which may be the same one. With a model, it has that model's whole border.
    pub fn of(frames: [&Picture; 2], whole_border: Option<Model>) -> Self {
        let [one, other] = frames.map(|picture| match whole_border {
            Some(model) => picture.whole_pixels(model),
            None => picture.pixels().to_vec(),
        });
        Self {
            framing: whole_border.map_or(Framing::USUAL, Framing::whole),
            pixels: one.iter().zip(other).map(|(one, other)| one << 4 | other).collect(),
        }
    }

    /// Each pixel's red, green and blue.
    pub fn colours(&self) -> impl Iterator<Item = [u8; 3]> {
        let palette = &*PALETTE;
        self.pixels.iter().map(|&pair| palette[usize::from(pair)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_colour_stays_itself_and_black_with_white_is_half_the_light() {
        for (colour, expected) in Picture::PALETTE.into_iter().enumerate() {
            assert_eq!(PALETTE[colour * 0x11], expected);
        }
        // 255 * 0.5 ^ (1 / 2.2)
        assert_eq!([PALETTE[0x0F], PALETTE[0xF0]], [[186; 3]; 2]);
    }
}
