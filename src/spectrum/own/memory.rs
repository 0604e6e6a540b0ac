//! The ROMs and the RAM, and which of them the CPU sees.

use super::paging::Paging;
use crate::spectrum::rustzx::roms;
use crate::spectrum::{BANK_SIZE, Hardware, Snapshot};

const EDITOR_ROM: usize = 0;
const BASIC_ROM: usize = 1;
const DOS_ROM: usize = 2;
/// The page of bank 0, which the other banks follow.
pub(in crate::spectrum) const FIRST_BANK: usize = 3;

#[derive(Clone, PartialEq, Eq)]
pub(in crate::spectrum) struct Memory {
    pub pages: Vec<[u8; BANK_SIZE]>,
    pub map: Map,
}

/// The page in each quarter of the address space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::spectrum) struct Map {
    pub paging: Paging,
    pub quarters: [usize; 4],
}

impl Map {
    pub fn new(paging: Paging, dos_paged: bool) -> Self {
        let bottom = match (dos_paged, paging.is_48k_rom_selected()) {
            _ if paging.has_ram_for_rom() => FIRST_BANK,
            (true, _) => DOS_ROM,
            (false, true) => BASIC_ROM,
            (false, false) => EDITOR_ROM,
        };
        let [second, third, top] = [5, 2, paging.top_bank()].map(|bank| FIRST_BANK + bank);
        Self { paging, quarters: [bottom, second, third, top] }
    }

    /// The page that is on show.
    pub fn screen(&self) -> usize {
        FIRST_BANK + self.paging.screen_bank()
    }
}

impl Memory {
    pub fn new(hardware: &Hardware, dos_rom: Option<&[u8]>) -> Self {
        let mut pages = vec![[0; BANK_SIZE]; FIRST_BANK + hardware.memory.banks()];
        let roms = roms::of(hardware.model).into_iter().chain(dos_rom);
        pages.iter_mut().zip(roms).for_each(|(page, rom)| page.copy_from_slice(rom));
        let paging = Paging::of(&Snapshot::new(hardware.model), hardware.memory);
        Self { pages, map: Map::new(paging, false) }
    }

    pub fn replace_dos_rom(&mut self, rom: &[u8]) {
        self.pages[DOS_ROM].copy_from_slice(rom);
    }

    pub fn peek(&self, address: u16) -> u8 {
        let address = usize::from(address);
        self.pages[self.map.quarters[address / BANK_SIZE]][address % BANK_SIZE]
    }

    /// Fills in the first eight banks, which are all that a snapshot holds.
    pub fn save(&self, snapshot: &mut Snapshot) {
        if snapshot.model.has_128k() {
            snapshot.port_7ffd = self.map.paging.port_7ffd;
        }
        snapshot.ram.copy_from_slice(&self.pages[FIRST_BANK..][..8]);
    }

    pub fn load(&mut self, snapshot: &Snapshot, dos_paged: bool) {
        let (held, higher) = self.pages[FIRST_BANK..].split_at_mut(snapshot.ram.len());
        held.copy_from_slice(&*snapshot.ram);
        higher.as_flattened_mut().fill(0);
        self.map = Map::new(Paging::of(snapshot, self.map.paging.size), dos_paged);
    }
}
