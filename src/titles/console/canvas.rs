//! A screenful of characters, and the codes that turn one screenful into the next.

use crossterm::Command;
use crossterm::cursor::MoveTo;

use super::Ink;

#[derive(Clone)]
pub struct Canvas {
    width: usize,
    height: usize,
    cells: Vec<(char, Ink)>,
    origin: (i32, i32),
}

impl Canvas {
    pub fn new((width, height): (usize, usize)) -> Self {
        Self { width, height, cells: vec![(' ', Ink::Plain); width * height], origin: (0, 0) }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Makes later positions relative to an area of this size in the middle of the screen.
    pub fn centre_on(&mut self, (width, height): (usize, usize)) {
        let margin = |outer: usize, inner: usize| (outer.saturating_sub(inner) / 2) as i32;
        self.origin = (margin(self.width, width), margin(self.height, height));
    }

    /// Whatever falls outside the screen is left out.
    pub fn put(&mut self, (x, y): (i32, i32), ink: Ink, text: &str) {
        let y = y + self.origin.1;
        for (x, glyph) in (x + self.origin.0..).zip(text.chars()) {
            if (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y) {
                self.cells[y as usize * self.width + x as usize] = (glyph, ink);
            }
        }
    }

    pub fn put_centred(&mut self, y: i32, ink: Ink, text: &str) {
        let x = self.width.saturating_sub(text.chars().count()) / 2;
        self.put((x as i32 - self.origin.0, y), ink, text);
    }

    /// A wall one row thick at top and bottom, and as thick as `brick` at the sides.
    pub fn put_wall(&mut self, (x, y): (i32, i32), (width, height): (i32, i32), brick: &str) {
        let course = brick.repeat(width as usize / brick.len());
        self.put((x, y), Ink::Wall, &course);
        self.put((x, y + height - 1), Ink::Wall, &course);
        for y in y..y + height {
            self.put((x, y), Ink::Wall, brick);
            self.put((x + width - brick.len() as i32, y), Ink::Wall, brick);
        }
    }

    /// What to send to a terminal that shows `old`, a canvas of the same size.
    pub(super) fn changes_from(&self, old: &Self, colour: bool) -> String {
        let mut codes = String::new();
        let (mut cursor, mut pen) = (None, Ink::Plain);
        for (index, (&(glyph, ink), old)) in self.cells.iter().zip(&old.cells).enumerate() {
            if (glyph, ink) == *old {
                continue;
            }
            let (x, y) = (index % self.width, index / self.width);
            if cursor != Some((x, y)) {
                MoveTo(x as u16, y as u16).write_ansi(&mut codes).expect("a string takes any text");
            }
            if colour && ink != pen {
                codes += ink.code();
                pen = ink;
            }
            codes.push(glyph);
            cursor = Some((x + 1, y));
        }
        if pen != Ink::Plain {
            codes += Ink::Plain.code();
        }
        codes
    }

    #[cfg(test)]
    pub fn rows(&self) -> Vec<String> {
        self.cells.chunks(self.width).map(|row| row.iter().map(|cell| cell.0).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_cut_at_every_edge() {
        let mut canvas = Canvas::new((3, 2));
        canvas.put((-1, 0), Ink::Plain, "abcde");
        canvas.put((0, 2), Ink::Plain, "low");
        canvas.put((0, -1), Ink::Plain, "top");
        assert_eq!(canvas.rows(), ["bcd", "   "]);
    }

    #[test]
    fn only_changed_cells_are_sent() {
        let mut old = Canvas::new((8, 2));
        old.put((0, 0), Ink::Plain, "same");
        let mut new = old.clone();
        new.put((2, 1), Ink::Cyan, "ab");
        assert_eq!(new.changes_from(&old, true), "\x1b[2;3H\x1b[0;36mab\x1b[0m");
        assert_eq!(new.changes_from(&old, false), "\x1b[2;3Hab");
    }
}
