//! What the window draws over the picture: messages, the machine's state, the drive, and the menu.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::canvas::Canvas;
use super::drive_view;
use super::font::{self, LINE};
use super::panel::Panel;
use crate::beta::DriveView;

const WHITE: u32 = 0xFF_FFFF;
const YELLOW: u32 = 0xFF_E040;
const GREY: u32 = 0xB0_B0B0;
const LIGHT_ON: u32 = 0xFF_3020;
const LIGHT_OFF: u32 = 0x50_1810;

/// Everything on top of the picture at one moment. While it stays equal, nothing need be redrawn.
#[derive(Clone, Default, PartialEq)]
pub struct Overlay {
    pub messages: Vec<String>,
    /// Such as "PAUSED".
    pub state: String,
    pub drive: Option<DriveLight>,
    pub drive_view: Option<DriveView>,
    pub menu: Option<Panel>,
}

#[derive(Clone, PartialEq)]
pub struct DriveLight {
    pub lit: bool,
    pub label: String,
}

impl Overlay {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (width, height) = canvas.size;
        let scale = (width / 480).min(height / 360).max(canvas.viewport().scale().min(2));
        let (margin, line_height) = (4 * scale, LINE * scale);
        let width_of = |text: &str| font::width(text) * scale + 2 * margin;
        let label = |canvas: &mut Canvas, (x, y): (usize, usize), colour, text: &str| {
            canvas.shade((x, y), (width_of(text), line_height));
            canvas.write((x + margin, y), scale, colour, text);
        };
        if let Some(view) = &self.drive_view {
            drive_view::draw(view, canvas, scale);
        }
        if let Some(menu) = &self.menu {
            menu.draw(canvas);
        }
        if !self.state.is_empty() {
            label(canvas, (margin, margin), YELLOW, &self.state);
        }
        if let Some(drive) = &self.drive {
            let text = format!("     {}", drive.label);
            let left = width.saturating_sub(width_of(&text) + margin);
            label(canvas, (left, margin), GREY, &text);
            let colour = if drive.lit { LIGHT_ON } else { LIGHT_OFF };
            canvas.fill((left + margin, margin + 3 * scale), (10 * scale, 4 * scale), colour);
        }
        let room = width.saturating_sub(4 * margin) / scale;
        let lines: Vec<_> =
            self.messages.iter().flat_map(|text| font::wrapped(text, room)).collect();
        for (above, line) in lines.iter().rev().enumerate() {
            if let Some(top) = height.checked_sub(margin + (above + 1) * line_height) {
                label(canvas, (margin, top), WHITE, line);
            }
        }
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

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn current(&mut self, now: Instant) -> Vec<String> {
        self.0.retain(|&(_, until)| now < until);
        self.0.iter().map(|(text, _)| text.clone()).collect()
    }
}
