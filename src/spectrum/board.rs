//! What the machine asks of a board.

use super::devices::Devices;
use super::{SCREEN_SIZE, Snapshot};

/// A CPU with its memory, and the part of the video circuit that draws the paper.
pub(super) trait Board {
    /// Runs at least one instruction, until the frame has ended or the next one is at a stop.
    fn run(&mut self, devices: &mut Devices, stops: &mut Stops);

    fn pc(&self) -> u16;

    /// T-states at normal speed since the frame began.
    fn frame_position(&self) -> u32;

    fn peek(&self, address: u16) -> u8;

    fn poke(&mut self, address: u16, bytes: &[u8], devices: &mut Devices);

    /// The screen that is on show.
    fn screen(&self) -> [u8; SCREEN_SIZE];

    fn snapshot(&mut self, devices: &mut Devices) -> Snapshot;

    /// Starts afresh from `state`.
    fn load(&mut self, state: &Snapshot, devices: &mut Devices);

    /// Takes the registers and RAM of `state`, which is an edited [`Self::snapshot`] of this very
    /// moment, and carries on.
    fn apply_edited_state(&mut self, state: &Snapshot);

    fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Whether the CPU is about to run `routine`.
    fn is_at(&self, routine: &RomSignature) -> bool {
        self.pc() == routine.address
            && (routine.address..).zip(routine.code).all(|(at, byte)| self.peek(at) == byte)
    }
}

/// A place in a ROM. The code that begins there tells that ROM from the others at its address.
pub(super) struct RomSignature {
    pub address: u16,
    pub code: [u8; 4],
}

/// The addresses at which [`Board::run`] returns.
pub(super) struct Stops(Box<[bool; 0x10000]>);

impl Stops {
    pub fn new() -> Self {
        Self(vec![false; 0x10000].try_into().expect("the vector has a flag for each address"))
    }

    /// Returns whether it was a stop before.
    pub fn set(&mut self, address: u16, stop: bool) -> bool {
        std::mem::replace(&mut self.0[usize::from(address)], stop)
    }

    #[inline]
    pub fn contains(&self, address: u16) -> bool {
        self.0[usize::from(address)]
    }
}
