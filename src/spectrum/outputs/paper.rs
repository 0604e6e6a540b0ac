//! The paper, drawn as the beam passes.
//!
//! A line is drawn only when its memory is about to change or the frame ends, which gives the same
//! picture as drawing a cell every four T-states. A line that stays as it is, is not drawn again.

use std::cell::Cell;

use crate::spectrum::clock::TStates;
use crate::spectrum::model::Raster;
use crate::spectrum::screen::{COLUMNS, attribute_offset, bitmap_offset, lines_at};
use crate::spectrum::{BANK_SIZE, Picture};

const LINES: usize = Picture::PAPER_HEIGHT;
const FRAMES_PER_FLASH: u64 = 16;

/// A bank that holds a screen, while the CPU may write to it.
pub(in crate::spectrum) type Screen = [Cell<u8>; BANK_SIZE];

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

#[derive(Clone)]
pub(in crate::spectrum) struct Paper {
    raster: Raster,
    lines: Box<[Line; LINES]>,
    /// A cell is eight pixels of one line.
    cells: Box<[[[u8; 8]; COLUMNS]; LINES]>,
    colours: &'static [[u64; 2]; 256],
}

#[derive(Clone, Copy)]
struct Line {
    /// How many of its cells are settled for this frame.
    drawn: u8,
    /// For how many frames, with this one, its cells may still differ from the screen.
    stale_frames: u8,
}

impl Line {
    const UNDRAWN: Self = Self { drawn: 0, stale_frames: 1 };
}

impl Paper {
    pub fn new(raster: Raster) -> Self {
        let (lines, cells) = (Box::new([Line::UNDRAWN; _]), Box::new([[[0; 8]; _]; _]));
        Self { raster, lines, cells, colours: colours_in(0) }
    }

    /// Forgets what has been drawn of the frame with this number.
    pub fn restart(&mut self, frame: u64) {
        self.lines.fill(Line::UNDRAWN);
        self.colours = colours_in(frame);
    }

    /// Draws what the beam has read by `t`, since the byte at `offset` is about to change.
    #[inline]
    pub fn before_write(&mut self, t: TStates, offset: usize, screen: &Screen) {
        lines_at(offset).for_each(|y| self.before_change(t, y, screen));
    }

    /// The same, since another screen is about to be shown.
    pub fn before_switch(&mut self, t: TStates, screen: &Screen) {
        (0..LINES).for_each(|y| self.before_change(t, y, screen));
    }

    /// Gives a cell that is being read other bytes than the screen's, for this frame.
    pub fn misread(&mut self, y: usize, column: usize, bytes: [u8; 2], screen: &Screen) {
        self.draw(y, column, screen);
        self.cells[y][column] = pixels(self.colours, bytes[0], bytes[1]);
        self.lines[y] = Line { drawn: column as u8 + 1, stale_frames: 2 };
    }

    /// Completes the picture's paper, and begins the frame with this number.
    pub fn end_frame(&mut self, screen: &Screen, picture: &mut Picture, next_frame: u64) {
        for y in 0..LINES {
            let stale_frames = self.lines[y].stale_frames;
            if stale_frames > 0 {
                self.draw(y, COLUMNS, screen);
                picture.set_paper_line(y, self.cells[y].as_flattened());
                self.lines[y] = Line { drawn: 0, stale_frames: stale_frames - 1 };
            }
        }
        if next_frame.is_multiple_of(FRAMES_PER_FLASH) {
            self.restart(next_frame);
        }
    }

    #[inline]
    fn before_change(&mut self, t: TStates, y: usize, screen: &Screen) {
        let Raster { first_pixel, line, cell_reads, .. } = self.raster;
        let in_line = t.0.saturating_sub(first_pixel + y as u32 * line);
        let [even, odd] = cell_reads.map(|read| in_line.saturating_sub(read).div_ceil(8));
        let read = COLUMNS.min((even + odd) as usize);
        if read > usize::from(self.lines[y].drawn) {
            self.draw(y, read, screen);
        }
        let line = &mut self.lines[y];
        line.stale_frames = line.stale_frames.max(1 + u8::from(read > 0));
    }

    /// Settles line `y` up to the cell `end`.
    #[inline(never)]
    fn draw(&mut self, y: usize, end: usize, screen: &Screen) {
        let line = &mut self.lines[y];
        let columns = usize::from(line.drawn).min(end)..end;
        line.drawn = line.drawn.max(end as u8);
        if line.stale_frames > 0 {
            let bitmaps = &screen[bitmap_offset(y)..][columns.clone()];
            let attributes = &screen[attribute_offset(y)..][columns.clone()];
            let cells = self.cells[y][columns].iter_mut();
            for ((cell, bitmap), attribute) in cells.zip(bitmaps).zip(attributes) {
                *cell = pixels(self.colours, bitmap.get(), attribute.get());
            }
        }
    }
}

fn colours_in(frame: u64) -> &'static [[u64; 2]; 256] {
    &COLOURS[usize::from(frame & FRAMES_PER_FLASH != 0)]
}

#[inline(always)]
fn pixels(colours: &[[u64; 2]; 256], bitmap: u8, attribute: u8) -> [u8; 8] {
    let [paper, to_ink] = colours[usize::from(attribute)];
    (paper ^ to_ink & INK_MASKS[usize::from(bitmap)]).to_le_bytes()
}
