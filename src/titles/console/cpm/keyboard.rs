//! What the user's keys mean while a CP/M program runs.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::cpm::terminal::Key;

const ESC: u8 = 0x1B;
pub const CTRL_C: u8 = 0x03;
pub const CTRL_S: u8 = 0x13;

#[derive(Debug, PartialEq, Eq)]
pub enum Stroke {
    Quit,
    TogglePrinter,
    ToggleSpeed,
    Bytes(Vec<u8>),
    /// What it sends depends on the program.
    Special(Key),
}

/// `None` for a key that no terminal of the period had.
pub fn stroke(key: KeyEvent) -> Option<Stroke> {
    // Windows reports AltGr as both modifiers, with the character that it typed.
    let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
    let (control, alt) = (held == KeyModifiers::CONTROL, held == KeyModifiers::ALT);
    let byte = |byte| Stroke::Bytes(vec![byte]);
    Some(match key.code {
        KeyCode::F(10) => Stroke::Quit,
        // On Unix crossterm calls the codes 1C to 1F Ctrl-4 to Ctrl-7.
        KeyCode::Char('\\' | '4') if control => Stroke::Quit,
        KeyCode::Char(digit @ '5'..='7') if control => byte(digit as u8 - b'4' + 0x1C),
        KeyCode::Char('p' | 'P') if alt => Stroke::TogglePrinter,
        KeyCode::Char('s' | 'S') if alt => Stroke::ToggleSpeed,
        KeyCode::Char(typed) if !typed.is_ascii() => return None,
        KeyCode::Char(typed) if control => byte(typed as u8 & 0x1F),
        KeyCode::Char(typed) if alt => Stroke::Bytes(vec![ESC, typed as u8]),
        KeyCode::Char(typed) => byte(typed as u8),
        KeyCode::Enter => byte(b'\r'),
        KeyCode::Tab => byte(b'\t'),
        KeyCode::Esc => byte(ESC),
        KeyCode::KeypadBegin => byte(b'5'),
        KeyCode::Up => Stroke::Special(Key::Up),
        KeyCode::Down => Stroke::Special(Key::Down),
        KeyCode::Left => Stroke::Special(Key::Left),
        KeyCode::Right => Stroke::Special(Key::Right),
        KeyCode::PageUp => Stroke::Special(Key::PageUp),
        KeyCode::PageDown => Stroke::Special(Key::PageDown),
        KeyCode::Backspace => Stroke::Special(Key::Backspace),
        KeyCode::Delete => Stroke::Special(Key::Delete),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_control_key_but_one_goes_to_the_program() {
        let control = |typed| stroke(KeyEvent::new(KeyCode::Char(typed), KeyModifiers::CONTROL));
        for (typed, code) in [('c', 3), ('p', 16), ('z', 26), ('5', 29), (']', 29), ('7', 31)] {
            assert_eq!(control(typed), Some(Stroke::Bytes(vec![code])));
        }
        assert_eq!(['4', '\\'].map(control), [Some(Stroke::Quit), Some(Stroke::Quit)]);
    }
}
