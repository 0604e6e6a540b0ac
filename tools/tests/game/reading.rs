//! Finds words on the screen by their shape in the game's font.

use std::collections::BTreeSet;

use tools::game::Face;

/// 256 pixels, the leftmost in the top bit of the first half.
type Row = [u128; 2];

/// The pixels of a screen, some of which the pointer may hide.
pub struct Pixels {
    /// For each row, where there may be paper and where there may be ink.
    rows: Vec<[Row; 2]>,
}

impl Pixels {
    pub fn new(screen: &[u8], (left, top): (usize, usize)) -> Self {
        let row = |y: usize| {
            let bytes = &screen[(y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2..];
            let ink =
                [0, 16].map(|from| u128::from_be_bytes(bytes[from..from + 16].try_into().unwrap()));
            let mut hidden = [0; 2];
            for x in (left..left + 8).filter(|&x| x < 256 && (top..top + 12).contains(&y)) {
                hidden[x / 128] |= 1 << (127 - x % 128);
            }
            [[!ink[0] | hidden[0], !ink[1] | hidden[1]], [ink[0] | hidden[0], ink[1] | hidden[1]]]
        };
        Self { rows: (0..192).map(row).collect() }
    }

    /// The ink of the square of 16 pixels at `x` and `y`.
    pub fn square(&self, x: usize, y: usize) -> Vec<u128> {
        self.rows[y..y + 16].iter().map(|row| moved_left(row[1], x)[0] >> 112).collect()
    }

    /// The middle of each place where the words stand, as `(y, x)`.
    pub fn find(&self, words: &str) -> BTreeSet<(usize, usize)> {
        let mut places = BTreeSet::new();
        for shape in Face::ALL.map(|face| face.render(words)) {
            let (width, height) = (shape[0].len() - 1, shape.len());
            for top in 0..=192 - height {
                let Some(lefts) = self.fits(&shape, width, top) else { continue };
                let lefts = (0..256).filter(|x| lefts[x / 128] >> (127 - x % 128) & 1 == 1);
                places.extend(lefts.map(|left| (top + height / 2, left + width / 2)));
            }
        }
        places
    }

    /// Every x from which the shape fits, all tried at once.
    fn fits(&self, shape: &[Vec<bool>], width: usize, top: usize) -> Option<Row> {
        let mut lefts = [u128::MAX; 2];
        for x in 0..width {
            for (y, row) in shape.iter().enumerate() {
                let allowed = moved_left(self.rows[top + y][usize::from(row[x])], x);
                lefts = [lefts[0] & allowed[0], lefts[1] & allowed[1]];
            }
            if lefts == [0, 0] {
                return None;
            }
        }
        Some(lefts)
    }
}

fn moved_left([first, second]: Row, pixels: usize) -> Row {
    match pixels {
        0 => [first, second],
        1..128 => [first << pixels | second >> (128 - pixels), second << pixels],
        _ => [second.unbounded_shl(pixels as u32 - 128), 0],
    }
}
