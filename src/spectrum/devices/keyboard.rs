//! The forty keys, the matrix that port FE reads, and which keys type a character.
//!
//! Not emulated: the phantom key that appears when three others form a rectangle.

use serde::{Deserialize, Serialize};

/// A key. The order is the matrix's: eight half-rows of five, from address line A8 and data bit 0.
#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Key {
    CapsShift, Z, X, C, V,
    A, S, D, F, G,
    Q, W, E, R, T,
    N1, N2, N3, N4, N5,
    N0, N9, N8, N7, N6,
    P, O, I, U, Y,
    Enter, L, K, J, H,
    Space, SymbolShift, M, N, B,
}

/// What each key types, in the order of [`Key`]. A NUL stands where it types no single character.
const PLAIN: &str = "\0zxcvasdfgqwert1234509876poiuy\nlkjh \0mnb";
const WITH_CAPS_SHIFT: &str = "\0ZXCVASDFGQWERT\0\0\0\0←\u{8}\0→↑↓POIUY\0LKJH\0\0MNB";
const WITH_SYMBOL_SHIFT: &str = "\0:£?/\0\0\0\0\0\0\0\0<>!@#$%_)('&\";\0\0\0\0=+-^\0\0.,*";
const EXTENDED_WITH_SYMBOL_SHIFT: &str = "\0\0\0\0\0~|\\{}\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0©\0\0][";

impl Key {
    /// Every key, in the matrix's order.
    #[rustfmt::skip]
    pub const ALL: [Self; 40] = {
        use Key::*;
        [
            CapsShift, Z, X, C, V, A, S, D, F, G, Q, W, E, R, T, N1, N2, N3, N4, N5,
            N0, N9, N8, N7, N6, P, O, I, U, Y, Enter, L, K, J, H, Space, SymbolShift, M, N, B,
        ]
    };

    /// The key that bears a letter (of either case) or a digit; also space, and `\n` for ENTER.
    pub fn from_char(character: char) -> Option<Self> {
        Self::find(PLAIN, character.to_ascii_lowercase())
    }

    fn find(legends: &str, character: char) -> Option<Self> {
        let index = legends.chars().position(|legend| legend == character && legend != '\0')?;
        Some(Self::ALL[index])
    }

    pub(in crate::spectrum) const fn half_row(self) -> usize {
        self as usize / 5
    }

    const fn bit(self) -> u8 {
        1 << (self as u8 % 5)
    }
}

/// A key pressed alone or with a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chord {
    pub shift: Option<Key>,
    pub key: Key,
}

impl Chord {
    /// Both shifts, which put the ROM's editor into extended mode for one key.
    pub(crate) const EXTEND: Self = Self::caps(Key::SymbolShift);

    /// `key` alone.
    pub const fn plain(key: Key) -> Self {
        Self { shift: None, key }
    }

    /// `key` with CAPS SHIFT.
    pub const fn caps(key: Key) -> Self {
        Self { shift: Some(Key::CapsShift), key }
    }

    /// `key` with SYMBOL SHIFT.
    pub const fn symbol(key: Key) -> Self {
        Self { shift: Some(Key::SymbolShift), key }
    }

    /// The chords that type `character`, one after the other: one for most, two for
    /// `[ ] { } ~ | \ ©`, and none if the Spectrum lacks it. `\n` is ENTER, backspace is DELETE
    /// and `← → ↑ ↓` are the cursor keys.
    pub fn for_char(character: char) -> Vec<Self> {
        let find = |legends| Key::find(legends, character);
        find(PLAIN)
            .map(|key| vec![Self::plain(key)])
            .or_else(|| find(WITH_CAPS_SHIFT).map(|key| vec![Self::caps(key)]))
            .or_else(|| find(WITH_SYMBOL_SHIFT).map(|key| vec![Self::symbol(key)]))
            .or_else(|| {
                find(EXTENDED_WITH_SYMBOL_SHIFT).map(|key| vec![Self::EXTEND, Self::symbol(key)])
            })
            .unwrap_or_default()
    }

    /// The shift, if any, and the key.
    pub fn keys(self) -> impl Iterator<Item = Key> {
        self.shift.into_iter().chain([self.key])
    }
}

/// How often each half-row has been read.
pub(in crate::spectrum) type Polls = [u32; 8];

/// The matrix. The user and the typist press keys independently of each other.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::spectrum) struct Keyboard {
    held: [u8; 8],
    typed: [u8; 8],
    polls: Polls,
}

impl Keyboard {
    pub fn set(&mut self, key: Key, pressed: bool) {
        let row = &mut self.held[key.half_row()];
        *row = if pressed { *row | key.bit() } else { *row & !key.bit() };
    }

    pub fn release_all(&mut self) {
        self.held = [0; 8];
    }

    pub fn set_typed(&mut self, chord: Option<Chord>) {
        self.typed = [0; 8];
        for key in chord.into_iter().flat_map(Chord::keys) {
            self.typed[key.half_row()] |= key.bit();
        }
    }

    /// Bits 4-0 of port FE: low where a key is down in a half-row whose address line is low.
    pub fn read(&mut self, address_high: u8) -> u8 {
        let mut down = 0;
        for row in (0..8).filter(|row| address_high & (1 << row) == 0) {
            down |= self.held[row] | self.typed[row];
            self.polls[row] = self.polls[row].saturating_add(1);
        }
        !down & 0x1F
    }

    /// The reads since the last call.
    pub fn take_polls(&mut self) -> Polls {
        std::mem::take(&mut self.polls)
    }
}
