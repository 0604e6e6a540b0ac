//! A machine's state as plain data: what snapshot files hold.

use serde::Serialize;

use super::{Model, SCREEN_SIZE};

/// Bytes in a RAM bank or a ROM.
pub const BANK_SIZE: usize = 0x4000;

/// Bits of port 7FFD.
pub(super) mod paging {
    pub const BANK: u8 = 0x07;
    pub const SHADOW_SCREEN: u8 = 0x08;
    pub const ROM_48K: u8 = 0x10;
    pub const LOCK: u8 = 0x20;
    /// What makes a 128K look like a 48K.
    pub const AS_48K: u8 = ROM_48K | LOCK;

    /// The bank that is on show.
    pub const fn screen_bank(port_7ffd: u8) -> usize {
        if port_7ffd & SHADOW_SCREEN == 0 { 5 } else { 7 }
    }
}

/// The Z80's registers. A halted CPU has `pc` at its HALT.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    pub iff1: bool,
    pub iff2: bool,
    /// The interrupt mode: 0, 1 or 2.
    pub im: u8,
}

/// The registers as every JSON report has them.
#[derive(Serialize)]
pub(crate) struct RegistersReport(#[serde(with = "Fields")] pub Registers);

#[derive(Serialize)]
#[serde(remote = "Registers")]
struct Fields {
    pc: u16,
    sp: u16,
    af: u16,
    bc: u16,
    de: u16,
    hl: u16,
    af_alt: u16,
    bc_alt: u16,
    de_alt: u16,
    hl_alt: u16,
    ix: u16,
    iy: u16,
    i: u8,
    r: u8,
    iff1: bool,
    iff2: bool,
    im: u8,
}

/// The sound chip's registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AyState {
    /// The last value written to port FFFD.
    pub selected: u8,
    pub registers: [u8; 16],
}

/// All that is needed to resume a program, apart from its disks and tape.
#[derive(Clone, PartialEq, Eq)]
pub struct Snapshot {
    pub model: Model,
    pub registers: Registers,
    /// The eight banks. A 48K has banks 5, 2 and 0 at 4000, 8000 and C000, and leaves the rest zero.
    pub ram: Box<[[u8; BANK_SIZE]; 8]>,
    /// The last value written to port 7FFD. It means nothing on a 48K.
    pub port_7ffd: u8,
    /// The border's colour, 0 to 7.
    pub border: u8,
    pub ay: AyState,
    /// Whether the DOS ROM is paged in.
    pub dos_paged: bool,
    /// T-states since the last interrupt; 0 if unknown.
    pub frame_position: u32,
}

impl Snapshot {
    /// The machine at power-on: everything zero.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            registers: Registers::default(),
            ram: vec![[0; BANK_SIZE]; 8].try_into().expect("the vector has eight banks"),
            port_7ffd: 0,
            border: 0,
            ay: AyState::default(),
            dos_paged: false,
            frame_position: 0,
        }
    }

    /// Whether the program has the memory of a 48K and can reach no other.
    pub(crate) fn is_locked_as_48k(&self) -> bool {
        self.paging() == paging::AS_48K
    }

    /// The screen that is on show.
    pub(crate) fn screen(&self) -> &[u8; SCREEN_SIZE] {
        let bank = &self.ram[paging::screen_bank(self.paging())];
        bank.first_chunk().expect("a bank is larger than a screen")
    }

    /// The banks at 4000, 8000 and C000.
    pub(crate) fn mapped_banks(&self) -> [usize; 3] {
        [5, 2, usize::from(self.paging() & paging::BANK)]
    }

    /// The byte of RAM at `address`, or `None` in the ROM.
    pub fn peek(&self, address: u16) -> Option<u8> {
        self.locate(address).map(|(bank, offset)| self.ram[bank][offset])
    }

    /// Writes `bytes` from `address` on, as the CPU would: those that fall in the ROM are dropped.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (index, &byte) in bytes.iter().enumerate() {
            if let Some((bank, offset)) = self.locate(address.wrapping_add(index as u16)) {
                self.ram[bank][offset] = byte;
            }
        }
    }

    /// Port 7FFD as a 128K needs it to run this snapshot.
    pub(super) fn paging(&self) -> u8 {
        if self.model.has_128k() { self.port_7ffd } else { paging::AS_48K }
    }

    fn locate(&self, address: u16) -> Option<(usize, usize)> {
        let address = usize::from(address);
        let slot = (address / BANK_SIZE).checked_sub(1)?;
        Some((self.mapped_banks()[slot], address % BANK_SIZE))
    }
}

// Leaves out the RAM, which would bury the rest.
impl std::fmt::Debug for Snapshot {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Snapshot")
            .field("model", &self.model)
            .field("registers", &self.registers)
            .field("port_7ffd", &self.port_7ffd)
            .field("border", &self.border)
            .field("ay", &self.ay)
            .field("dos_paged", &self.dos_paged)
            .field("frame_position", &self.frame_position)
            .finish_non_exhaustive()
    }
}
