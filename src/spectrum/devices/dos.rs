//! The disk interface's place in the machine: its ROM, and when that is paged in.
//!
//! It pages between instructions. The real one does so at any fetch, which differs only for a
//! prefix in the last byte before 3D00 or 4000. The real Magic button also waits for an instruction
//! in RAM, so that it does nothing to a BASIC program. This one waits only for the DOS to go out.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::beta::Beta128;
use crate::spectrum::stops::{Owners, Stops};

/// An instruction from here pages DOS in, if the 48K ROM is selected.
const ENTRIES: RangeInclusive<u16> = 0x3D00..=0x3DFF;
/// One from here pages it out.
const EXITS: RangeInclusive<u16> = 0x4000..=0xFFFF;

#[derive(Clone, PartialEq)]
pub(in crate::spectrum) struct Dos {
    pub beta: Beta128,
    pub rom: Arc<[u8]>,
    pub paged: bool,
    /// The Magic button has been pressed, and its NMI has yet to be taken.
    pub magic_pressed: bool,
}

impl Dos {
    pub fn new(beta: Beta128, rom: Arc<[u8]>) -> Self {
        Self { beta, rom, paged: false, magic_pressed: false }
    }

    /// Whether the Magic button interrupts the CPU now, which pages the ROM in.
    #[inline]
    pub fn take_nmi(&mut self) -> bool {
        let interrupts = self.magic_pressed && !self.paged;
        if interrupts {
            (self.magic_pressed, self.paged) = (false, true);
        }
        interrupts
    }

    pub fn set_stops(stops: &mut Stops) {
        stops.set(Owners::DOS_ENTRY, ENTRIES, true);
        stops.set(Owners::DOS_EXIT, EXITS, true);
    }

    #[inline]
    pub(super) fn stops(&self) -> Owners {
        if self.paged { Owners::DOS_EXIT | Owners::DOS_RETURN } else { Owners::DOS_ENTRY }
    }

    /// Whether the instruction at `pc`, if it is the next, comes from the DOS ROM.
    #[inline]
    pub fn would_supply(&self, pc: u16, is_48k_rom_selected: bool) -> bool {
        if self.paged { !EXITS.contains(&pc) } else { ENTRIES.contains(&pc) && is_48k_rom_selected }
    }

    /// Pages the ROM in or out for the instruction at `pc`, and says whether that changed anything.
    #[inline]
    pub fn page_for(&mut self, pc: u16, is_48k_rom_selected: bool) -> bool {
        let paged = self.would_supply(pc, is_48k_rom_selected);
        std::mem::replace(&mut self.paged, paged) != paged
    }

    /// Its ports exist only while its ROM is paged in.
    #[inline]
    pub(super) fn claims(&self, port: u16) -> bool {
        self.paged && Beta128::claims(port)
    }
}
