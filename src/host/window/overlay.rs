//! What the window draws over the picture: messages, the machine's state, the drive, and pages.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::canvas::{CELL, Canvas, Viewport};

const WHITE: u32 = 0xFF_FFFF;
const YELLOW: u32 = 0xFF_E040;
const GREY: u32 = 0xB0_B0B0;
const BLUE: u32 = 0x20_30C0;
const LIGHT_ON: u32 = 0xFF_3020;
const LIGHT_OFF: u32 = 0x50_1810;

/// Everything on top of the picture at one moment. While it stays equal, nothing need be redrawn.
#[derive(Clone, Default, PartialEq)]
pub struct Overlay {
    pub messages: Vec<String>,
    /// Such as "PAUSED".
    pub state: String,
    pub drive: Option<DriveLight>,
    pub page: Option<Page>,
}

#[derive(Clone, PartialEq)]
pub struct DriveLight {
    pub lit: bool,
    pub label: String,
}

/// A panel of text in the middle of the window.
#[derive(Clone, PartialEq)]
pub struct Page {
    pub title: String,
    pub lines: Vec<String>,
    pub selected: Option<usize>,
    pub footer: &'static str,
}

impl Overlay {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (width, height) = canvas.size;
        let scale = (width / 480).min(height / 360).max(1);
        let (cell_width, line_height) = (CELL.0 * scale, CELL.1 * scale);
        let label = |canvas: &mut Canvas, (x, y): (usize, usize), colour, text: &str| {
            canvas.shade((x, y), ((text.chars().count() + 1) * cell_width, line_height));
            canvas.write((x + cell_width / 2, y), scale, colour, text);
        };
        if let Some(page) = &self.page {
            page.draw(canvas);
        }
        let margin = cell_width / 2;
        if !self.state.is_empty() {
            label(canvas, (margin, margin), YELLOW, &self.state);
        }
        if let Some(drive) = &self.drive {
            let left = width.saturating_sub((drive.label.len() + 3) * cell_width + margin);
            label(canvas, (left, margin), GREY, &format!("  {}", drive.label));
            let colour = if drive.lit { LIGHT_ON } else { LIGHT_OFF };
            canvas.fill((left + margin, margin + 3 * scale), (10 * scale, 4 * scale), colour);
        }
        let columns = (width / cell_width).saturating_sub(2);
        let lines: Vec<_> = self.messages.iter().flat_map(|text| wrap(text, columns)).collect();
        for (above, line) in lines.iter().rev().enumerate() {
            if let Some(top) = height.checked_sub(margin + (above + 1) * line_height) {
                label(canvas, (margin, top), WHITE, line);
            }
        }
    }
}

/// Breaks text at spaces, and inside a word, such as a path, only if it is longer than a line.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in text.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(columns.max(1)) {
            match lines.last_mut() {
                Some(line) if line.len() + piece.len() < columns => {
                    line.push(' ');
                    line.extend(piece);
                }
                _ => lines.push(piece.to_vec()),
            }
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}

struct Layout {
    scale: usize,
    at: (usize, usize),
    size: (usize, usize),
}

impl Page {
    /// A margin, the title and a gap above the lines; a gap, the footer and a margin below.
    const FRAME_ROWS: usize = 3;

    /// The largest text that fits, but no larger than the Spectrum's own.
    fn layout(&self, viewport: Viewport) -> Layout {
        let texts = self.lines.iter().map(String::as_str).chain([&self.title, self.footer]);
        let columns = texts.map(|text| text.chars().count()).max().unwrap_or(0) + 2;
        let (width, height) =
            (columns * CELL.0, (self.lines.len() + 2 * Self::FRAME_ROWS) * CELL.1);
        let room = viewport.size;
        let scale = (room.0 / width).min(room.1 / height).clamp(1, viewport.scale());
        let size = (width * scale, height * scale);
        let at = (room.0.saturating_sub(size.0) / 2, room.1.saturating_sub(size.1) / 2);
        Layout { scale, at, size }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Layout { scale, at, size } = self.layout(canvas.viewport());
        let top_of = |row: usize| at.1 + row * CELL.1 * scale;
        let left = at.0 + CELL.0 * scale;
        canvas.fill(at, size, 0x10_1018);
        if let Some(selected) = self.selected {
            canvas.fill(
                (at.0, top_of(Self::FRAME_ROWS + selected)),
                (size.0, CELL.1 * scale),
                BLUE,
            );
        }
        canvas.write((left, top_of(1)), scale, YELLOW, &self.title);
        for (row, line) in self.lines.iter().enumerate() {
            canvas.write((left, top_of(Self::FRAME_ROWS + row)), scale, WHITE, line);
        }
        let below = Self::FRAME_ROWS + self.lines.len() + 1;
        canvas.write((left, top_of(below)), scale, GREY, self.footer);
    }

    /// Which of the lines is at a place in the window.
    pub fn line_at(&self, viewport: Viewport, (x, y): (i32, i32)) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        let Layout { scale, at, size } = self.layout(viewport);
        let line = (y.checked_sub(at.1)? / (CELL.1 * scale)).checked_sub(Self::FRAME_ROWS)?;
        ((at.0..at.0 + size.0).contains(&x) && line < self.lines.len()).then_some(line)
    }
}

/// The last few messages, each for as long as it takes to read.
#[derive(Default)]
pub struct Messages(VecDeque<(String, Instant)>);

impl Messages {
    const MOST: usize = 3;

    pub fn show(&mut self, text: String) {
        let reading_time = Duration::from_millis(1500 + 50 * text.len() as u64);
        // "Drive: turbo" takes the place of "Drive: normal".
        let subject = |text: &str| text.split(':').next().map(str::to_owned);
        self.0.retain(|(earlier, _)| subject(earlier) != subject(&text));
        if self.0.len() == Self::MOST {
            self.0.pop_front();
        }
        self.0.push_back((text, Instant::now() + reading_time));
    }

    pub fn current(&mut self, now: Instant) -> Vec<String> {
        self.0.retain(|&(_, until)| now < until);
        self.0.iter().map(|(text, _)| text.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_path_is_wrapped_and_none_of_it_lost() {
        assert_eq!(wrap("Saved to /home/ада/a.tap", 10), ["Saved to", "/home/ада/", "a.tap"]);
    }

    #[test]
    fn a_click_finds_the_line_that_is_highlighted_under_it() {
        let mut canvas = Canvas::new(&[0; 768]);
        canvas.resize((900, 700));
        let lines = ["one", "two", "three"].map(String::from).to_vec();
        let page = Page { title: "Title".into(), lines, selected: Some(1), footer: "" };

        page.draw(&mut canvas);

        assert!(canvas.pixels.contains(&BLUE));
        for (index, &pixel) in canvas.pixels.iter().enumerate().step_by(7) {
            let line = page.line_at(canvas.viewport(), (index as i32 % 900, index as i32 / 900));
            assert_eq!(line == Some(1), pixel == BLUE);
        }
    }
}
