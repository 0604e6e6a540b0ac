//! The minifb window itself: pixels out, and key strokes and the mouse in.

use std::time::{Duration, Instant};

use anyhow::Context;
use minifb::{MouseMode, Window};

use super::canvas::{Canvas, Viewport};
use super::desktop::Desktop;
use super::event::{Event, Place, Shape};
use super::overlay::Overlay;
use super::strokes::Strokes;
use crate::host::view::View;
use crate::spectrum::{MouseButton, Picture};

/// minifb does not say when the window has been uncovered, so even a still picture is sent again.
const REFRESH_EVERY: Duration = Duration::from_millis(200);

const BUTTONS: [(minifb::MouseButton, MouseButton); 3] = [
    (minifb::MouseButton::Left, MouseButton::Left),
    (minifb::MouseButton::Right, MouseButton::Right),
    (minifb::MouseButton::Middle, MouseButton::Middle),
];

pub struct Frame {
    pub view: View,
    pub overlay: Overlay,
    pub title: String,
    pub shape: Shape,
    /// Whether the host's pointer shows over the window.
    pub cursor_visible: bool,
}

pub struct Display {
    window: Window,
    desktop: Desktop,
    canvas: Canvas,
    title: String,
    shape: Shape,
    shown: Option<(View, Overlay)>,
    shown_at: Instant,
    strokes: Strokes,
    events: Vec<Event>,
    had_focus: bool,
    pointer: Place,
    buttons: [bool; 3],
    cursor_visible: bool,
}

impl Display {
    pub fn open(title: &str, scale: usize) -> anyhow::Result<Self> {
        let size = (Picture::WIDTH * scale, Picture::HEIGHT * scale);
        let (mut window, desktop) = Desktop::open(title, size)?;
        // Its own limiter runs slow.
        window.set_target_fps(0);
        let (strokes, reporter) = Strokes::new();
        window.set_input_callback(reporter);
        Ok(Self {
            window,
            desktop,
            canvas: Canvas::new(size),
            title: title.into(),
            shape: Shape { size, is_full_screen: false },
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

    pub fn can_reshape(&self) -> bool {
        self.desktop.can_reshape()
    }

    pub fn viewport(&self) -> Viewport {
        self.canvas.viewport()
    }

    pub fn show(&mut self, frame: Frame) -> anyhow::Result<()> {
        let Frame { view, overlay, title, shape, cursor_visible } = frame;
        if self.title != title {
            self.window.set_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.shape, shape) != shape {
            self.desktop.reshape(shape);
        }
        if std::mem::replace(&mut self.cursor_visible, cursor_visible) != cursor_visible {
            self.window.set_cursor_visibility(cursor_visible);
        }
        let before = self.viewport();
        let resized = self.canvas.resize(self.window.get_size());
        let same = self.shown.as_ref().is_some_and(|old| (&old.0, &old.1) == (&view, &overlay));
        if resized || !same {
            let pixels = view.colours().map(|[r, g, b]| u32::from_be_bytes([0, r, g, b]));
            self.canvas.draw_picture(&pixels.collect::<Vec<_>>(), view.framing);
            overlay.draw(&mut self.canvas);
            self.canvas.make_opaque();
            self.shown = Some((view, overlay));
            if self.viewport() != before {
                self.events.push(Event::Resized(self.viewport()));
            }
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

    /// What the user has done since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.window.update();
        self.gather_events();
        std::mem::take(&mut self.events)
    }

    fn gather_events(&mut self) {
        let mut unreported = Vec::new();
        self.desktop.gather(&self.strokes, &mut unreported);
        self.events.extend(self.strokes.take().into_iter().map(Event::Key));
        let has_focus = self.desktop.has_focus(&mut self.window);
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.events.extend(self.strokes.release_all().into_iter().map(Event::Key));
        }
        self.events.append(&mut unreported);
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
        let up = self.desktop.wheel(&self.window);
        if up != 0.0 {
            self.events.push(Event::Wheel(-up.signum() as isize));
        }
    }
}
