//! Where the user's keys and clicks go.

use minifb::Key as HostKey;

use super::controls::{self, Control};
use super::event::{Event, Place};
use super::keymap::Arrows;
use super::picker::Picker;
use super::rewind::Rewinding;
use super::running::Window;
use super::strokes::Stroke;
use crate::host::capture;
use crate::host::emulator::Emulator;
use crate::session::{Action, Gesture, Input, Request};
use crate::spectrum::{MouseButton, Picture};

impl Window<'_> {
    pub fn handle(&mut self, event: Event) {
        match event {
            // The past takes no input.
            Event::Pointer(_) | Event::Button(..) | Event::Wheel(_) if self.rewinding.is_some() => {
            }
            Event::Key(stroke) => self.handle_key(stroke),
            Event::Pointer(place) => self.handle_pointer(place),
            Event::Button(button, down, place) => self.handle_button(button, down, place),
            Event::Wheel(lines) => self.handle_wheel(lines),
            Event::Resized(viewport) => self.link.viewport = viewport,
            Event::Quit => self.has_quit = true,
        }
    }

    fn handle_key(&mut self, stroke: Stroke) {
        match stroke {
            Stroke::Down(key, _) if let Some(control) = self.control_on(key) => {
                self.handle_control(control)
            }
            Stroke::Up(key) if Control::on(key) == Some(Control::Rewind) => self.end_rewind(),
            Stroke::Close => self.has_quit = true,
            Stroke::Up(_) => self.keyboard.take(stroke),
            Stroke::Down(key, _) | Stroke::Repeat(key) if self.page().is_some() => {
                self.press_on_page(key);
            }
            _ if self.paused || self.page().is_some() => {}
            _ => self.keyboard.take(stroke),
        }
    }

    /// In a list, the key that rewinds turns the page.
    fn control_on(&self, key: HostKey) -> Option<Control> {
        Control::on(key).filter(|&control| control != Control::Rewind || self.page().is_none())
    }

    fn handle_button(&mut self, button: MouseButton, down: bool, place: Place) {
        if down {
            // Keys may have taken the Spectrum's pointer away from where the user now clicks.
            self.handle_pointer(place);
        }
        if !down || (self.page().is_none() && !self.paused) {
            self.emulator.session.act(Gesture::Set(Input::Button(button), down));
        } else if self.help_page.is_some() || self.line_at(place).is_some() {
            self.press_on_page(HostKey::Enter);
        }
    }

    fn handle_wheel(&mut self, lines: isize) {
        if let Some(picker) = &mut self.picker {
            picker.move_by(lines);
        } else if !self.is_stopped() {
            self.emulator.session.act(Gesture::Wheel(-lines as i32));
        }
    }

    fn line_at(&self, place: Place) -> Option<usize> {
        self.page()?.line_at(self.link.viewport, place)
    }

    fn handle_pointer(&mut self, place: Place) {
        let line = self.line_at(place);
        if let (Some(picker), Some(line), None) = (&mut self.picker, line, self.help_page) {
            picker.point_at(line);
        }
        let viewport = self.link.viewport;
        let (x, y) = viewport.paper_position(place);
        // A pointer that is steered stands for the host's, so it stays put while that is elsewhere.
        if self.emulator.session.assistant().is_none() || viewport.contains(place) {
            self.emulator.session.act(Gesture::Point(x, y));
        }
        let on_paper = (0..Picture::PAPER_WIDTH as i32).contains(&x)
            && (0..Picture::PAPER_HEIGHT as i32).contains(&y);
        let has_own_pointer = self.emulator.session.assistant().is_some_and(|it| it.is_running());
        self.cursor_visible = !(on_paper && has_own_pointer) || self.is_stopped();
    }

    fn press_on_page(&mut self, key: HostKey) {
        let accepts = matches!(key, HostKey::Enter | HostKey::NumPadEnter | HostKey::Space);
        let closes = accepts || key == HostKey::Escape;
        if self.help_page.is_some() {
            self.help_page.take_if(|_| closes);
        } else if let Some(picker) = self.picker.take_if(|_| closes) {
            let program =
                self.emulator.session.choices().get(picker.selected()).filter(|_| accepts);
            self.emulator.session.choose(program.copied());
        } else if let Some(picker) = &mut self.picker {
            picker.press(key);
        }
    }

    pub fn offer_choices(&mut self) {
        let names: Vec<_> =
            self.emulator.session.choices().iter().map(ToString::to_string).collect();
        self.picker = (!names.is_empty()).then(|| Picker::new(names));
    }

    fn handle_control(&mut self, control: Control) {
        self.end_rewind();
        match control {
            Control::Rewind => {
                self.rewinding = Some(Rewinding::default());
                return self.step_back();
            }
            Control::Help => {
                let next = self.help_page.map_or(0, |page| page + 1);
                self.help_page = controls::help_page(next).map(|_| next);
            }
            Control::Pause => self.paused = !self.paused,
            Control::FastForward => self.fast = !self.fast,
            Control::Mute => self.muted = !self.muted,
            Control::Quit => self.has_quit = true,
            Control::Arrows => {
                self.keyboard.arrows = self.keyboard.arrows.next();
                let is_absent = self.keyboard.arrows == Arrows::Kempston
                    && !self.emulator.session.machine().hardware().joystick;
                self.messages.show(match is_absent {
                    true => "Arrows: Kempston joystick, which needs --with joystick".into(),
                    false => format!("Arrows: {}", self.keyboard.arrows.description()),
                });
            }
            Control::Reset => {
                self.emulator.restart();
                self.take_over();
                self.paused = false;
            }
            Control::NextDisk => {
                self.emulator.session.act(Action::NextDisk);
                // The list on show was the last disk's.
                if self.picker.is_some() {
                    self.handle_control(Control::Reset);
                }
            }
            Control::DriveMode => self.next_drive_mode(),
            Control::QuickSave => self.keep(|emulator| emulator.serve(Request::QuickSave)),
            Control::QuickLoad => {
                self.keep(|emulator| emulator.serve(Request::QuickLoad));
                self.take_over();
            }
            Control::Screenshot => self.keep(|Emulator { session, program, .. }| {
                capture::take_screenshot(session.machine().picture(), program)
            }),
        }
        if self.is_stopped() {
            self.emulator.session.prepare_to_pause();
        }
    }

    fn next_drive_mode(&mut self) {
        let Some(beta) = self.emulator.session.machine().beta() else {
            return self.messages.show("Drive: there is none, as no disk was opened".into());
        };
        let mode = beta.settings().mode.next();
        self.emulator.session.act(Action::Drive(mode));
        self.tell(format!("Drive: {mode}"));
    }

    pub fn keep(&mut self, job: impl FnOnce(&mut Emulator) -> anyhow::Result<String>) {
        let outcome = job(self.emulator);
        self.tell(outcome.unwrap_or_else(|error| format!("{error:#}")));
    }
}
