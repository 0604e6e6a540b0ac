//! The minifb window itself: pixels out, and key strokes and the mouse in.

use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use minifb::{MouseMode, ScaleMode, Window, WindowOptions};

use super::canvas::Canvas;
use super::overlay::Overlay;
use super::strokes::{Stroke, Strokes};
#[cfg(target_os = "linux")]
use super::x11_clicks::X11Clicks;
use crate::spectrum::{MouseButton, Picture, rom_font};

/// minifb does not say when the window has been uncovered, so even a still picture is sent again.
const REFRESH_EVERY: Duration = Duration::from_millis(200);

const BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Right, MouseButton::Right),
    (minifb::MouseButton::Middle, MouseButton::Middle),
];

/// From the top left of the window, and perhaps beyond its edges.
pub type Place = (i32, i32);

pub enum Event {
    Key(Stroke),
    Pointer(Place),
    Button(MouseButton, bool, Place),
    /// Lines to scroll down by.
    Wheel(isize),
}

pub struct Display {
    window: Window,
    canvas: Canvas,
    shown: Option<(Picture, Overlay)>,
    shown_at: Instant,
    strokes: Strokes,
    events: Vec<Event>,
    had_focus: bool,
    pointer: Place,
    buttons: [bool; 3],
    #[cfg(target_os = "linux")]
    x11_clicks: Option<X11Clicks>,
    cursor_visible: bool,
}

impl Display {
    pub fn open(title: &str, scale: usize) -> anyhow::Result<Self> {
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let (width, height) = (Picture::WIDTH * scale, Picture::HEIGHT * scale);
        let mut window = Window::new(title, width, height, options).map_err(|why| {
            anyhow!(
                "no window can be opened; is there a display? ({why})\n\
                 These work without one: battle, show, explain, league, evolve, disk, timing, \
                 titles, export, and play or run with --headless --frames N"
            )
        })?;
        // Its own limiter runs slow.
        window.set_target_fps(0);
        let (strokes, reporter) = Strokes::new();
        window.set_input_callback(reporter);
        Ok(Self {
            #[cfg(target_os = "linux")]
            x11_clicks: X11Clicks::listen(&window),
            window,
            canvas: Canvas::new(rom_font()),
            shown: None,
            shown_at: Instant::now(),
            strokes,
            events: Vec::new(),
            had_focus: false,
            pointer: (0, 0),
            buttons: [false; 3],
            cursor_visible: true,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    pub fn show(&mut self, picture: &Picture, overlay: Overlay) -> anyhow::Result<()> {
        let resized = self.canvas.resize(self.window.get_size());
        let same = self.shown.as_ref().is_some_and(|old| (&old.0, &old.1) == (picture, &overlay));
        if resized || !same {
            let palette = Picture::PALETTE.map(|[r, g, b]| u32::from_be_bytes([0, r, g, b]));
            let pixels = picture.pixels().iter().map(|&colour| palette[usize::from(colour)]);
            self.canvas.draw_picture(&pixels.collect::<Vec<_>>(), Picture::WIDTH);
            overlay.draw(&mut self.canvas);
            self.shown = Some((picture.clone(), overlay));
        } else if self.shown_at.elapsed() < REFRESH_EVERY {
            return Ok(());
        }
        self.shown_at = Instant::now();
        let (width, height) = self.canvas.size;
        let sent = self.window.update_with_buffer(&self.canvas.pixels, width, height);
        sent.context("the window cannot be drawn")?;
        self.gather_events();
        Ok(())
    }

    pub fn set_cursor_visible(&mut self, visible: bool) {
        if std::mem::replace(&mut self.cursor_visible, visible) != visible {
            self.window.set_cursor_visibility(visible);
        }
    }

    /// What the user has done since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.window.update();
        self.gather_events();
        std::mem::take(&mut self.events)
    }

    fn gather_events(&mut self) {
        self.events.extend(self.strokes.take().into_iter().map(Event::Key));
        let has_focus = self.window.is_active();
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.events.extend(self.strokes.release_all().into_iter().map(Event::Key));
        }
        #[cfg(target_os = "linux")]
        if let Some(clicks) = &self.x11_clicks {
            clicks.take(&mut self.events);
        }
        // The mouse cannot be captured, so it is followed beyond the edges while we have the focus.
        let mode = if has_focus { MouseMode::Pass } else { MouseMode::Discard };
        if let Some((x, y)) = self.window.get_unscaled_mouse_pos(mode)
            && self.pointer != (x as i32, y as i32)
        {
            self.pointer = (x as i32, y as i32);
            self.events.push(Event::Pointer(self.pointer));
        }
        for (&(host_button, button), was_down) in BUTTONS.iter().zip(&mut self.buttons) {
            if self.window.get_mouse_down(host_button) != *was_down {
                *was_down = !*was_down;
                self.events.push(Event::Button(button, *was_down, self.pointer));
            }
        }
        if let Some((_, up)) = self.window.get_scroll_wheel().filter(|&(_, up)| up != 0.0) {
            self.events.push(Event::Wheel(-up.signum() as isize));
        }
    }
}
