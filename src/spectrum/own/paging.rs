//! The ports that choose what the CPU and the picture see of the memory: 7FFD, and a Pentagon
//! 1024's EFF7. Not emulated: the video modes and the turbo switch of EFF7.

use crate::spectrum::snapshot::paging::{self, BANK, LOCK, ROM_48K};
use crate::spectrum::{MemorySize, Snapshot};

/// The bits of 7FFD that a Pentagon 512 adds to the bank's number. A 1024 adds the lock's too.
const HIGH_BANKS: u8 = 0xC0;
/// Bits of EFF7.
const ONLY_128K: u8 = 0x04;
const RAM_FOR_ROM: u8 = 0x08;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::spectrum) struct Paging {
    pub size: MemorySize,
    pub port_7ffd: u8,
    pub port_eff7: u8,
}

impl Paging {
    /// Only A15 and A1 select it.
    pub const fn is_7ffd(port: u16) -> bool {
        port & 0x8002 == 0
    }

    pub fn is_eff7(&self, port: u16) -> bool {
        self.size == MemorySize::K1024 && port & 0xF008 == 0xE000
    }

    /// Shows a snapshot the memory that it had, which was no more than 128K.
    pub fn of(snapshot: &Snapshot, size: MemorySize) -> Self {
        let port_7ffd = snapshot.paging() & if size == MemorySize::K128 { !0 } else { !HIGH_BANKS };
        let needs_lock = size == MemorySize::K1024 && port_7ffd & LOCK != 0;
        Self { size, port_7ffd, port_eff7: if needs_lock { ONLY_128K } else { 0 } }
    }

    pub fn is_locked(&self) -> bool {
        self.port_7ffd & LOCK & !self.bank_bits() != 0
    }

    #[inline]
    pub fn is_48k_rom_selected(&self) -> bool {
        self.port_7ffd & ROM_48K != 0
    }

    /// Whether bank 0 lies at 0000.
    pub fn has_ram_for_rom(&self) -> bool {
        self.port_eff7 & RAM_FOR_ROM != 0
    }

    /// The bank at C000.
    pub fn top_bank(&self) -> usize {
        let bits = self.port_7ffd & self.bank_bits();
        usize::from(bits & (BANK | LOCK) | (bits & HIGH_BANKS) >> 3)
    }

    pub fn screen_bank(&self) -> usize {
        paging::screen_bank(self.port_7ffd)
    }

    fn bank_bits(&self) -> u8 {
        match self.size {
            MemorySize::K512 => BANK | HIGH_BANKS,
            MemorySize::K1024 if self.port_eff7 & ONLY_128K == 0 => BANK | HIGH_BANKS | LOCK,
            _ => BANK,
        }
    }
}
