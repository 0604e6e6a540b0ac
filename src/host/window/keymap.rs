//! What each of the host's keys means to the Spectrum.
//!
//! A key is known by the character that it types, so every layout types what its keys show. Its
//! name or place counts only when there is no character, or none that the Spectrum has.

use minifb::Key as HostKey;
use serde::{Deserialize, Serialize};

use crate::spectrum::{Chord, Joystick, JoystickKind, Key};

/// What the arrow keys stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrows {
    /// The Spectrum's cursor keys
    Cursor,
    /// A Kempston joystick
    Kempston,
    /// A Sinclair joystick: keys 6 to 0
    Sinclair,
}

impl From<JoystickKind> for Arrows {
    fn from(kind: JoystickKind) -> Self {
        match kind {
            JoystickKind::Cursor => Self::Cursor,
            JoystickKind::Kempston => Self::Kempston,
            JoystickKind::Sinclair => Self::Sinclair,
        }
    }
}

impl Arrows {
    pub const ALL: [Self; 3] = [Self::Cursor, Self::Kempston, Self::Sinclair];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Cursor => "cursor keys",
            Self::Kempston => "Kempston joystick; Tab fires",
            Self::Sinclair => "Sinclair joystick; Tab fires",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Shift(Key),
    /// Keys to which the host's Shift adds CAPS SHIFT, as it does to a letter.
    Keys(Chord),
    /// A digit or a symbol. The host's Shift has already done its work in choosing it.
    Sign(Chord),
    Joystick(Joystick),
}

/// The meaning of a key that types no character.
pub fn of_special_key(key: HostKey, arrows: Arrows) -> Option<Meaning> {
    let caps = |key| Meaning::Keys(Chord::caps(key));
    let stick = |cursor, kempston, sinclair| match arrows {
        Arrows::Cursor => Meaning::Keys(cursor),
        Arrows::Kempston => Meaning::Joystick(kempston),
        Arrows::Sinclair => Meaning::Keys(Chord::plain(sinclair)),
    };
    Some(match key {
        HostKey::LeftShift | HostKey::RightShift => Meaning::Shift(Key::CapsShift),
        HostKey::LeftCtrl | HostKey::RightCtrl => Meaning::Shift(Key::SymbolShift),
        HostKey::Enter | HostKey::NumPadEnter => Meaning::Keys(Chord::plain(Key::Enter)),
        HostKey::Backspace | HostKey::Delete => caps(Key::N0),
        HostKey::Escape => caps(Key::Space),
        HostKey::Home => caps(Key::N1),
        HostKey::CapsLock => caps(Key::N2),
        HostKey::Insert => caps(Key::N9),
        HostKey::Left => stick(Chord::caps(Key::N5), Joystick::Left, Key::N6),
        HostKey::Down => stick(Chord::caps(Key::N6), Joystick::Down, Key::N8),
        HostKey::Up => stick(Chord::caps(Key::N7), Joystick::Up, Key::N9),
        HostKey::Right => stick(Chord::caps(Key::N8), Joystick::Right, Key::N7),
        HostKey::LeftAlt if arrows == Arrows::Cursor => return None,
        HostKey::Tab | HostKey::LeftAlt => stick(Chord::EXTEND, Joystick::Fire, Key::N0),
        _ => return None,
    })
}

/// The presses that type a character, one after the other; none if it has no key.
pub fn of_character(character: char) -> Vec<Meaning> {
    let character = match character {
        // What Ctrl makes of the letters.
        '\u{1}'..='\u{1A}' => char::from(character as u8 + b'a' - 1),
        _ => in_place_of(character).unwrap_or(character),
    };
    if character.is_ascii_alphabetic() || character == ' ' {
        let key = Key::from_char(character);
        return key.map(|key| Meaning::Keys(Chord::plain(key))).into_iter().collect();
    }
    Chord::for_char(character).into_iter().map(Meaning::Sign).collect()
}

/// Letters that the Spectrum lacks, and what an American keyboard has in their places.
const PLACES: [(&str, &str); 5] = [
    ("йцукенгшщзхъфывапролджэячсмитьбюії", "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]"),
    ("ХЪЖЭБЮ№", "{}:\"<>#"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    ("קראטוןםפשדגכעיחלךזסבהנמצ", "ertyuiopasdfghjklzxcvbnm"),
    ("éèçà", "2790"),
];

fn in_place_of(character: char) -> Option<char> {
    let find = |wanted: char| {
        let mut pairs = PLACES.iter().flat_map(|(own, latin)| own.chars().zip(latin.chars()));
        pairs.find(|&(own, _)| own == wanted).map(|(_, latin)| latin)
    };
    find(character).or_else(|| find(character.to_lowercase().next()?))
}

/// What a key that types characters bears on an American keyboard.
pub fn legend(key: HostKey) -> Option<char> {
    let from = |first: HostKey, legend: u8| char::from(legend + (key as u8 - first as u8));
    Some(match key {
        _ if (HostKey::Key0..=HostKey::Key9).contains(&key) => from(HostKey::Key0, b'0'),
        _ if (HostKey::A..=HostKey::Z).contains(&key) => from(HostKey::A, b'a'),
        _ if (HostKey::NumPad0..=HostKey::NumPad9).contains(&key) => from(HostKey::NumPad0, b'0'),
        HostKey::Space => ' ',
        HostKey::Apostrophe => '\'',
        HostKey::Backquote => '`',
        HostKey::Backslash => '\\',
        HostKey::Comma => ',',
        HostKey::Equal => '=',
        HostKey::LeftBracket => '[',
        HostKey::RightBracket => ']',
        HostKey::Semicolon => ';',
        HostKey::Minus | HostKey::NumPadMinus => '-',
        HostKey::Period | HostKey::NumPadDot => '.',
        HostKey::Slash | HostKey::NumPadSlash => '/',
        HostKey::NumPadAsterisk => '*',
        HostKey::NumPadPlus => '+',
        _ => return None,
    })
}
