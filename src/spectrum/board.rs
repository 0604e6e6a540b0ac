//! What the machine asks of either core.

use super::clock::TStates;
use super::devices::Devices;
use super::outputs::Outputs;
use super::stops::{RunEnd, Stops};
use super::{Hardware, Registers, SCREEN_SIZE, Snapshot};

/// A CPU with its memory, and the part of the video circuit that reads the screen.
pub(super) trait Board {
    /// Runs at least one instruction or interrupt, until `limit` or a stop. A limit at the frame's
    /// end, which is the latest, also begins the next frame.
    fn run(&mut self, limit: TStates, wiring: &mut Wiring, stops: &mut Stops) -> RunEnd;

    fn pc(&self) -> u16;

    fn frame_position(&self, devices: &Devices) -> TStates;

    fn peek(&self, address: u16) -> u8;

    /// Whether the machine is a 48K, or has been made to stay like one.
    fn is_paging_locked(&self) -> bool;

    fn poke(&mut self, address: u16, bytes: &[u8], wiring: &mut Wiring);

    /// Writes a byte to one of the first eight banks, and returns what was there.
    fn exchange_in_bank(
        &mut self,
        bank: usize,
        offset: usize,
        value: u8,
        wiring: &mut Wiring,
    ) -> u8;

    /// The screen that is on show.
    fn screen(&self) -> [u8; SCREEN_SIZE];

    fn registers(&mut self, wiring: &mut Wiring) -> Registers;

    /// Also ends a HALT.
    fn set_registers(&mut self, registers: Registers, wiring: &mut Wiring);

    fn snapshot(&mut self, wiring: &mut Wiring) -> Snapshot;

    /// Starts afresh from `snapshot`, whose part for the devices they have already taken.
    fn load(&mut self, snapshot: &Snapshot, wiring: &mut Wiring);

    /// The disk interface has been given another ROM.
    fn take_up_dos_rom(&mut self, wiring: &mut Wiring);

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

/// What either board is wired to.
pub(super) struct Wiring {
    pub devices: Devices,
    pub outputs: Outputs,
}

impl Wiring {
    /// Silent, and with no disk interface.
    pub fn new(hardware: Hardware) -> Self {
        Self { devices: Devices::new(hardware), outputs: Outputs::new(&hardware) }
    }

    /// Completes the frame's sound and border. The paper is the board's business.
    pub fn end_frame(&mut self) {
        self.devices.end_frame();
        self.outputs.end_frame();
    }
}
