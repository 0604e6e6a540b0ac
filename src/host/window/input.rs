//! Where the user's keys, clicks and gamepad go: to the controls, the menu or the Spectrum.

use std::time::{Duration, Instant};

use minifb::Key as HostKey;

use super::controls::Control;
use super::event::{Event, Place};
use super::gamepad::Switch;
use super::keymap;
use super::menu::{Command, Step};
use super::panel::Spot;
use super::running::Window;
use super::strokes::Stroke;
use crate::session::{Gesture, Input};
use crate::spectrum::MouseButton;

/// Within this time and this many pixels, a second click is the other half of a double one.
const DOUBLE_CLICK: (Duration, u32) = (Duration::from_millis(400), 4);

impl Window<'_> {
    pub fn handle(&mut self, event: Event) {
        match event {
            // The past takes no input.
            Event::Pointer(_) | Event::Button(..) | Event::Wheel(_) if self.rewinding.is_some() => {
            }
            Event::Key(stroke) => self.handle_key(stroke),
            Event::Pointer(place) => self.handle_pointer(place),
            Event::Button(button, down, place) => self.handle_button(button, down, place),
            Event::Wheel(lines) if self.menu.is_some() => self.take_step(Step::Scroll(lines)),
            Event::Wheel(_) if self.is_stopped() => {}
            Event::Wheel(lines) => self.emulator.session.act(Gesture::Wheel(-lines as i32)),
            Event::Resized(viewport) => self.link.viewport = viewport,
            Event::Quit => self.has_quit = true,
        }
    }

    pub fn poll_gamepads(&mut self) {
        for (switch, down) in self.gamepads.poll(Instant::now()) {
            match (switch, self.settings.gamepad.input(switch)) {
                _ if self.rewinding.is_some() => {}
                (Switch::Menu, _) if down => drop(self.obey(Command::Control(Control::Menu))),
                _ if down && self.menu.is_some() => self.take_step(step_of_switch(switch)),
                (_, Some(input)) => self.emulator.session.act(Gesture::Set(input, down)),
                (_, None) => {}
            }
        }
    }

    fn handle_key(&mut self, stroke: Stroke) {
        match stroke {
            Stroke::Down(key, _) if let Some(control) = self.control_on(key) => {
                self.obey(Command::Control(control));
            }
            Stroke::Up(key) if Control::on(key) == Some(Control::Rewind) => self.end_rewind(),
            Stroke::Close => self.has_quit = true,
            Stroke::Shifted(control) => {
                self.obey(Command::Control(control));
            }
            Stroke::Up(_) => self.keyboard.take(stroke),
            _ if self.menu.is_some() => {
                step_of(stroke).into_iter().for_each(|it| self.take_step(it))
            }
            _ if self.paused => {}
            _ => self.keyboard.take(stroke),
        }
    }

    /// In the menu, the keys that rewind and show the drive turn the page.
    fn control_on(&self, key: HostKey) -> Option<Control> {
        let turns_page = matches!(key, HostKey::PageUp | HostKey::PageDown) && self.menu.is_some();
        Control::on(key).filter(|_| !turns_page)
    }

    fn handle_button(&mut self, button: MouseButton, down: bool, place: Place) {
        if down {
            // Keys may have taken the Spectrum's pointer away from where the user now clicks.
            self.handle_pointer(place);
        }
        match (&self.menu, button) {
            _ if !down || (self.menu.is_none() && !self.paused) => {
                self.emulator.session.act(Gesture::Set(Input::Button(button), down));
            }
            (Some(_), MouseButton::Left) => self.click_in_menu(place),
            (Some(_), MouseButton::Right) => self.take_step(Step::Back),
            _ => {}
        }
    }

    /// The second half of a double click must not choose from the page that the first brought up.
    fn click_in_menu(&mut self, place: Place) {
        let (now, (time, distance)) = (Instant::now(), DOUBLE_CLICK);
        let is_double = self.page_turned.take().is_some_and(|(then, (x, y))| {
            now - then < time && x.abs_diff(place.0).max(y.abs_diff(place.1)) <= distance
        });
        let Some(menu) = self.menu.as_ref().filter(|_| !is_double) else { return };
        let screen = menu.screen().clone();
        self.take_step(Step::Click(menu.panel().spot_at(self.link.viewport, place)));
        if self.menu.as_ref().is_some_and(|menu| *menu.screen() != screen) {
            self.page_turned = Some((Instant::now(), place));
        }
    }

    fn handle_pointer(&mut self, place: Place) {
        let viewport = self.link.viewport;
        // A pointer that merely lies where the window opens has chosen nothing.
        let has_moved = self.pointer.replace(place).is_some();
        if let Some(menu) = &self.menu {
            let spot = menu.panel().spot_at(viewport, place);
            return self.take_step(Step::Point(if has_moved { spot } else { Spot::Nothing }));
        }
        let (session, (x, y)) = (&mut self.emulator.session, viewport.paper_position(place));
        // A pointer that is steered stands for the host's, so it stays put while that is elsewhere.
        if session.assistant().is_none() || viewport.contains(place) {
            session.act(Gesture::Point(x, y));
        }
    }
}

fn step_of(stroke: Stroke) -> Option<Step> {
    let (key, typed) = match stroke {
        Stroke::Down(key, typed) => (key, typed.or(keymap::legend(key))),
        // A key that is held moves on, but chooses only once.
        Stroke::Repeat(HostKey::Enter | HostKey::NumPadEnter | HostKey::Escape) => return None,
        Stroke::Repeat(key) => (key, None),
        Stroke::Character(character) => (HostKey::Unknown, Some(character)),
        Stroke::Up(_) | Stroke::Close | Stroke::Shifted(_) => return None,
    };
    Some(match key {
        HostKey::Up => Step::Up,
        HostKey::Down => Step::Down,
        HostKey::Left => Step::Left,
        HostKey::Right => Step::Right,
        HostKey::PageUp => Step::PageUp,
        HostKey::PageDown => Step::PageDown,
        HostKey::Home => Step::First,
        HostKey::End => Step::Last,
        HostKey::Enter | HostKey::NumPadEnter => Step::Accept,
        HostKey::Escape => Step::Back,
        HostKey::Backspace => Step::Erase,
        _ => Step::Type(typed.filter(|character| !character.is_control())?),
    })
}

fn step_of_switch(switch: Switch) -> Step {
    match switch {
        Switch::Left => Step::Left,
        Switch::Right => Step::Right,
        Switch::Up => Step::Up,
        Switch::Down => Step::Down,
        Switch::Fire => Step::Accept,
        Switch::Other | Switch::Menu => Step::Back,
    }
}
