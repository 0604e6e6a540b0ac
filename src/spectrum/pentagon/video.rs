//! The Pentagon's paper, drawn as the beam passes.
//!
//! Drawing is put off until the screen is about to change or the frame ends, which gives the same
//! picture as drawing a cell every four T-states. A screen that stays as it is, is not drawn again.

use crate::spectrum::model::Timing;
use crate::spectrum::screen::{COLUMNS, attribute_offset, bitmap_offset};
use crate::spectrum::{Model, Picture, SCREEN_SIZE};

const TIMING: Timing = Model::Pentagon.timing();
/// A cell is eight pixels of one line.
const CELLS: usize = COLUMNS * Picture::PAPER_HEIGHT;
const T_STATES_PER_CELL: u32 = 4;
const FRAMES_PER_FLASH: u8 = 16;

/// For each bitmap byte, FF in the pixels that are ink. The leftmost pixel is the lowest byte.
const INK_MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, pixel) = (index / 8, index % 8);
        if byte & (0x80 >> pixel) != 0 {
            masks[byte] |= 0xFF << (pixel * 8);
        }
        index += 1;
    }
    masks
};

/// For each phase of FLASH and each attribute: eight pixels of paper, and what turns them to ink.
static COLOURS: [[[u64; 2]; 256]; 2] = {
    let mut colours = [[[0; 2]; 256]; 2];
    let mut index = 0;
    while index < 2 * 256 {
        let (phase, attribute) = (index / 256, index as u8);
        let ink = u64::from_le_bytes([attribute & 0x07 | attribute >> 3 & 0x08; 8]);
        let paper = u64::from_le_bytes([attribute >> 3 & 0x0F; 8]);
        let is_swapped = phase == 1 && attribute & 0x80 != 0;
        colours[phase][attribute as usize] = [if is_swapped { ink } else { paper }, ink ^ paper];
        index += 1;
    }
    colours
};

pub(super) struct Video {
    cells: Box<[[u8; 8]; CELLS]>,
    /// How many of this frame's cells have been drawn.
    drawn: usize,
    /// For how many frames, with this one, `cells` may still differ from the screen.
    stale_frames: u8,
    frames: u8,
}

impl Video {
    pub fn new() -> Self {
        Self { cells: Box::new([[0; 8]; CELLS]), drawn: 0, stale_frames: 1, frames: 0 }
    }

    /// Forgets what has been drawn of this frame.
    pub fn restart(&mut self) {
        self.drawn = 0;
        self.stale_frames = 1;
    }

    /// Draws the cells that the beam has begun `t` T-states into the frame, as the screen is about
    /// to change.
    pub fn prepare_for_change(&mut self, t: u32, screen: &[u8; SCREEN_SIZE]) {
        let t = t.saturating_sub(TIMING.first_pixel);
        let in_line = (t % TIMING.line).div_ceil(T_STATES_PER_CELL) as usize;
        let due = ((t / TIMING.line) as usize * COLUMNS + in_line.min(COLUMNS)).min(CELLS);
        if due > self.drawn {
            self.draw(due, screen);
        }
        self.stale_frames = 2;
    }

    pub fn end_frame(&mut self, screen: &[u8; SCREEN_SIZE], picture: &mut Picture) {
        self.draw(CELLS, screen);
        picture.set_paper(self.cells.as_flattened());
        self.drawn = 0;
        self.frames = self.frames.wrapping_add(1);
        let flashes = self.frames.is_multiple_of(FRAMES_PER_FLASH);
        self.stale_frames = self.stale_frames.saturating_sub(1).max(flashes.into());
    }

    fn draw(&mut self, due: usize, screen: &[u8; SCREEN_SIZE]) {
        if self.stale_frames == 0 {
            self.drawn = due;
        }
        let colours = &COLOURS[usize::from(self.frames & FRAMES_PER_FLASH != 0)];
        while self.drawn < due {
            let (y, column) = (self.drawn / COLUMNS, self.drawn % COLUMNS);
            let count = (COLUMNS - column).min(due - self.drawn);
            let bitmaps = &screen[bitmap_offset(y) + column..][..count];
            let attributes = &screen[attribute_offset(y) + column..][..count];
            let cells = &mut self.cells[self.drawn..][..count];
            for ((cell, &bitmap), &attribute) in cells.iter_mut().zip(bitmaps).zip(attributes) {
                let [paper, to_ink] = colours[usize::from(attribute)];
                *cell = (paper ^ to_ink & INK_MASKS[usize::from(bitmap)]).to_le_bytes();
            }
            self.drawn += count;
        }
    }
}
