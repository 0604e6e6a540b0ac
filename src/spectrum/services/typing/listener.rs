//! Who is waiting for a key.
//!
//! That the keyboard is being read says little: the ROM scans it at every interrupt, also while it
//! is too busy to use the key. So the ROM's own waiting loops are recognised by their addresses,
//! and a program's by the reads that the interrupt does not account for.

use serde::{Deserialize, Serialize};

use crate::spectrum::Key;
use crate::spectrum::board::{Board, RomSignature};
use crate::spectrum::devices::Polls;

/// The 48K ROM's scan at an interrupt, its test for a new key, and PAUSE's.
const KEYBOARD: RomSignature = RomSignature { address: 0x02BF, code: [0xCD, 0x8E, 0x02, 0xC0] };
const KEY_INPUT: RomSignature = RomSignature { address: 0x10B0, code: [0xFD, 0xCB, 0x01, 0x6E] };
const PAUSE: RomSignature = RomSignature { address: 0x1F49, code: [0xFD, 0xCB, 0x01, 0x6E] };
/// The 128K editor's wait after a report, and its usual one.
const REPORT_128: RomSignature = RomSignature { address: 0x25E3, code: [0xCB, 0x6E, 0x28, 0xFC] };
const EDITOR_128: RomSignature = RomSignature { address: 0x3683, code: [0xCB, 0x6E, 0x28, 0xFC] };
pub(super) const SIGNATURES: [u16; 5] =
    [KEYBOARD.address, KEY_INPUT.address, PAUSE.address, REPORT_128.address, EDITOR_128.address];

/// The 48K editor's error handler, which is on the stack for as long as a line is being edited.
const ED_ERROR: u16 = 0x107F;

/// System variables, each followed by its bits.
const KSTATE: [u16; 2] = [0x5C00, 0x5C04];
const SET_IS_FREE: u8 = 0x80;
const LAST_K: u16 = 0x5C08;
const FLAGS: u16 = 0x5C3B;
const LETTER_MODE: u8 = 0x08;
const NEW_KEY: u8 = 0x20;
const NUMERIC: u8 = 0x40;
const ERR_SP: u16 = 0x5C3D;
const FLAGX: u16 = 0x5C71;
const IN_INPUT: u8 = 0x20;
const EDITOR_128_FLAGS: u16 = 0xEC0D;
const MENU_IS_SHOWN: u8 = 0x02;

/// Machine code that leaves the scanning to the ROM gives no sign of waiting. After so many frames
/// it is taken to be.
const ASSUME_WAITING_FRAMES: u32 = 50;
/// One look at the keyboard, such as TR-DOS takes when it starts, is not yet waiting. A second
/// within so many frames is.
const FRAMES_BETWEEN_POLLS: u32 = 25;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Listener {
    /// The 48K's line editor, where a keyword is one key. TR-DOS and INPUT use it too.
    Editor48 {
        keyword_mode: bool,
    },
    Menu128,
    /// Anything else that takes characters from the ROM's scan.
    RomCharacters,
    /// A program that reads these half-rows itself.
    Program {
        half_rows: [bool; 8],
    },
}

impl Listener {
    pub fn reads(self, key: Key) -> bool {
        match self {
            Self::Program { half_rows } => half_rows[key.half_row()],
            _ => true,
        }
    }

    /// The ROM remembers two keys for five frames after their release. Until then it ignores a
    /// third, and takes one of the two to be still held.
    pub fn would_take(self, key: Key, last_key: Option<Key>, board: &dyn Board) -> bool {
        if let Self::Program { .. } = self {
            return self.reads(key);
        }
        let free_sets = KSTATE.iter().filter(|&&set| board.peek(set) & SET_IS_FREE != 0).count();
        free_sets > usize::from(last_key == Some(key))
    }
}

/// What has been seen in the current frame.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Watch {
    rom_listener: Option<Listener>,
    rom_scans: u32,
    /// Frames in a row that had a scan by the ROM and ended in RAM.
    quiet_frames: u32,
    /// For how many more frames a poll would follow the last one closely enough.
    poll_expected: u32,
    /// The first frame's count of reads began before its count of scans did.
    has_whole_frame: bool,
}

impl Watch {
    pub fn observe(&mut self, board: &dyn Board) {
        if board.is_at(&KEYBOARD) {
            self.rom_scans = self.rom_scans.saturating_add(1);
        } else if board.is_at(&KEY_INPUT) {
            self.rom_listener = Some(key_input_listener(board));
        } else if board.is_at(&EDITOR_128) && board.peek(EDITOR_128_FLAGS) & MENU_IS_SHOWN != 0 {
            self.rom_listener = Some(Listener::Menu128);
        } else if [EDITOR_128, REPORT_128, PAUSE].iter().any(|wait| board.is_at(wait)) {
            self.rom_listener = Some(Listener::RomCharacters);
        }
    }

    /// Who was waiting in the frame that has ended.
    pub fn end_frame(&mut self, board: &dyn Board, polls: Polls) -> Option<Listener> {
        let in_ram = board.pc() >= 0x4000;
        let quiet_frames =
            if in_ram && self.rom_scans > 0 { self.quiet_frames.saturating_add(1) } else { 0 };
        let poll_expected = self.poll_expected.saturating_sub(1);
        let next = Self { quiet_frames, poll_expected, has_whole_frame: true, ..Self::default() };
        let Self { rom_listener, rom_scans, has_whole_frame, .. } = std::mem::replace(self, next);

        let key_was_taken = board.peek(FLAGS) & NEW_KEY == 0;
        let half_rows = polls.map(|reads| reads > rom_scans);
        // The ROM's many tests for BREAK read only the last half-row.
        let is_polling = half_rows[..7].contains(&true) || half_rows[7] && in_ram;
        if !has_whole_frame {
            None
        } else if rom_listener.is_some() {
            rom_listener.filter(|_| key_was_taken)
        } else if is_polling {
            (self.quiet_frames, self.poll_expected) = (0, FRAMES_BETWEEN_POLLS);
            (poll_expected > 0).then_some(Listener::Program { half_rows })
        } else {
            (quiet_frames >= ASSUME_WAITING_FRAMES && (key_was_taken || board.peek(LAST_K) == 0))
                .then_some(Listener::RomCharacters)
        }
    }
}

fn key_input_listener(board: &dyn Board) -> Listener {
    let flags = board.peek(FLAGS);
    let is_editing = board.peek_word(board.peek_word(ERR_SP)) == ED_ERROR;
    let wants_string = board.peek(FLAGX) & IN_INPUT != 0 && flags & NUMERIC == 0;
    let keyword_mode = flags & LETTER_MODE == 0;
    if is_editing && (keyword_mode || !wants_string) {
        Listener::Editor48 { keyword_mode }
    } else {
        Listener::RomCharacters
    }
}
