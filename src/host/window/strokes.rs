//! Joins minifb's separate reports of keys and of characters into key strokes.

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::Key as HostKey;

use super::controls::Control;
use super::keymap::legend;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Down(HostKey, Option<char>),
    /// The host's auto-repeat of a key that is down.
    Repeat(HostKey),
    Up(HostKey),
    /// A character from a key that minifb has no name for, such as a Russian letter on Linux.
    /// Nothing tells when that key comes up.
    Character(char),
    /// Alt+F4, where the desktop leaves it to the window.
    Close,
    /// A function key that has another job with Shift.
    Shifted(Control),
}

#[derive(Clone, Copy)]
enum Report {
    Key(HostKey, bool),
    Character(char),
}

struct Reporter(Sender<Report>);

impl minifb::InputCallback for Reporter {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            let _ = self.0.send(Report::Character(character));
        }
    }

    fn set_key_state(&mut self, key: HostKey, down: bool) {
        let _ = self.0.send(Report::Key(key, down));
    }
}

/// Polling the keys instead would lose a tap that begins and ends within a frame.
pub struct Strokes {
    reports: Receiver<Report>,
    #[cfg(any(windows, test))]
    sender: Sender<Report>,
    down: Vec<HostKey>,
}

impl Strokes {
    pub fn new() -> (Self, Box<dyn minifb::InputCallback>) {
        let (sender, reports) = mpsc::channel();
        let strokes = Self {
            reports,
            #[cfg(any(windows, test))]
            sender: sender.clone(),
            down: Vec::new(),
        };
        (strokes, Box::new(Reporter(sender)))
    }

    /// For a key that minifb does not report, and that is seen only after those that it did.
    #[cfg(any(windows, test))]
    pub fn report(&self, key: HostKey, down: bool) {
        let waiting: Vec<_> = self.reports.try_iter().collect();
        let (before, after) = if down { (&[][..], &waiting[..]) } else { (&waiting[..], &[][..]) };
        for &report in before.iter().chain([&Report::Key(key, down)]).chain(after) {
            let _ = self.sender.send(report);
        }
    }

    pub fn take(&mut self) -> Vec<Stroke> {
        let mut strokes = Vec::new();
        for report in self.reports.try_iter() {
            // The character follows its key, except on Wayland, where it comes first.
            match (report, strokes.last_mut()) {
                (Report::Key(HostKey::Unknown, _), _) => {}
                (Report::Key(key, false), _) => strokes.push(Stroke::Up(key)),
                (Report::Key(key, true), Some(last @ &mut Stroke::Character(character)))
                    if legend(key).is_some() =>
                {
                    *last = Stroke::Down(key, Some(character));
                }
                (Report::Key(key, true), _) => strokes.push(Stroke::Down(key, None)),
                (Report::Character(character), Some(Stroke::Down(key, typed @ None)))
                    if can_type(*key, character) =>
                {
                    *typed = Some(character);
                }
                (Report::Character(character), _) => strokes.push(Stroke::Character(character)),
            }
        }
        strokes.into_iter().flat_map(|stroke| self.follow(stroke)).collect()
    }

    /// What a stroke comes to, given the keys that are down.
    fn follow(&mut self, stroke: Stroke) -> Vec<Stroke> {
        let is_command = |key: &HostKey| matches!(key, HostKey::LeftSuper | HostKey::RightSuper);
        let is_down = |key| self.down.contains(&key);
        match stroke {
            // macOS reports all eight modifiers whenever one changes.
            Stroke::Up(key) if !is_down(key) => Vec::new(),
            Stroke::Up(key) => {
                self.down.retain(|&other| other != key);
                vec![stroke]
            }
            Stroke::Down(key, _) if is_down(key) => vec![Stroke::Repeat(key)],
            // Cmd begins the desktop's shortcuts, and Cmd-Tab is all that is heard of losing the
            // focus on macOS.
            Stroke::Down(key, _) if is_command(&key) => {
                let lifted = self.release_all();
                self.down.push(key);
                lifted
            }
            Stroke::Down(HostKey::F4, _) if is_down(HostKey::LeftAlt) => vec![Stroke::Close],
            Stroke::Down(key, _) => {
                let has_shift = is_down(HostKey::LeftShift) || is_down(HostKey::RightShift);
                self.down.push(key);
                vec![Control::on_shifted(key).filter(|_| has_shift).map_or(stroke, Stroke::Shifted)]
            }
            _ => vec![stroke],
        }
    }

    /// Lifts every key. Once the window has lost the focus, it hears of no more releases.
    pub fn release_all(&mut self) -> Vec<Stroke> {
        self.down.drain(..).map(Stroke::Up).collect()
    }
}

fn can_type(key: HostKey, character: char) -> bool {
    use HostKey::{Backspace, Delete, Enter, Escape, NumPadEnter, Tab};
    let is_editing_key = matches!(key, Backspace | Delete | Enter | Escape | NumPadEnter | Tab);
    legend(key).is_some() || (is_editing_key && character.is_control())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_joins_its_key_whichever_comes_first() {
        let (mut strokes, mut host) = Strokes::new();

        host.set_key_state(HostKey::LeftShift, true);
        host.set_key_state(HostKey::Key2, true);
        host.add_char('"'.into());
        host.add_char('+'.into());
        host.set_key_state(HostKey::Equal, true);
        host.add_char('Ф'.into());

        let expected = [
            Stroke::Down(HostKey::LeftShift, None),
            Stroke::Down(HostKey::Key2, Some('"')),
            Stroke::Down(HostKey::Equal, Some('+')),
            Stroke::Character('Ф'),
        ];
        assert_eq!(strokes.take(), expected);
    }

    #[test]
    fn of_the_eight_modifiers_that_macos_reports_only_the_one_that_changed_counts() {
        use HostKey::*;
        let (mut strokes, mut host) = Strokes::new();
        let all =
            [LeftCtrl, RightCtrl, LeftShift, RightShift, LeftAlt, RightAlt, LeftSuper, RightSuper];

        for down in [Some(LeftShift), None] {
            all.iter().for_each(|&key| host.set_key_state(key, down == Some(key)));
        }

        assert_eq!(strokes.take(), [Stroke::Down(LeftShift, None), Stroke::Up(LeftShift)]);
    }

    #[test]
    fn cmd_lifts_the_keys_whose_release_would_go_to_another_window() {
        let (mut strokes, mut host) = Strokes::new();

        host.set_key_state(HostKey::Left, true);
        host.set_key_state(HostKey::LeftSuper, true);

        assert_eq!(strokes.take(), [Stroke::Down(HostKey::Left, None), Stroke::Up(HostKey::Left)]);
    }

    #[test]
    fn alt_and_f4_close_the_window_though_alt_is_seen_late() {
        let (mut strokes, mut host) = Strokes::new();

        host.set_key_state(HostKey::F4, true);
        strokes.report(HostKey::LeftAlt, true);

        assert_eq!(strokes.take(), [Stroke::Down(HostKey::LeftAlt, None), Stroke::Close]);
    }

    #[test]
    fn auto_repeat_is_not_a_new_press_and_losing_the_focus_lifts_the_key() {
        let (mut strokes, mut host) = Strokes::new();

        for _ in 0..2 {
            host.set_key_state(HostKey::Enter, true);
            host.add_char(13);
        }

        let first = Stroke::Down(HostKey::Enter, Some('\r'));
        assert_eq!(strokes.take(), [first, Stroke::Repeat(HostKey::Enter)]);
        assert_eq!(strokes.release_all(), [Stroke::Up(HostKey::Enter)]);
    }
}
