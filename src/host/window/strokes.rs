//! Joins minifb's separate reports of keys and of characters into key strokes.

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::Key as HostKey;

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
    down: Vec<HostKey>,
}

impl Strokes {
    pub fn new() -> (Self, Box<dyn minifb::InputCallback>) {
        let (sender, reports) = mpsc::channel();
        (Self { reports, down: Vec::new() }, Box::new(Reporter(sender)))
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
        for stroke in &mut strokes {
            match *stroke {
                Stroke::Down(key, _) if self.down.contains(&key) => *stroke = Stroke::Repeat(key),
                Stroke::Down(key, _) => self.down.push(key),
                Stroke::Up(key) => self.down.retain(|&other| other != key),
                _ => {}
            }
        }
        strokes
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
