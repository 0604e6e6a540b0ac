//! The ROMs and the RAM, and which of them the CPU sees.

use super::paging::Paging;
use crate::spectrum::rustzx::roms;
use crate::spectrum::{BANK_SIZE, Hardware, MemorySize, Snapshot};

const EDITOR_ROM: usize = 0;
const BASIC_ROM: usize = 1;
const DOS_ROM: usize = 2;
/// The page of bank 0, which the other banks follow.
pub(in crate::spectrum) const FIRST_BANK: usize = 3;
pub(super) const MOST_PAGES: usize = FIRST_BANK + MemorySize::K1024.banks();

/// A ROM or a bank, as a debugger names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Page(u16);

impl Page {
    pub const EDITOR: Self = Self(EDITOR_ROM as u16);
    pub const BASIC: Self = Self(BASIC_ROM as u16);
    pub const DOS: Self = Self(DOS_ROM as u16);

    pub const fn bank(number: u8) -> Self {
        Self(FIRST_BANK as u16 + number as u16)
    }

    pub fn bank_number(self) -> Option<u8> {
        self.index().checked_sub(FIRST_BANK).map(|number| number as u8)
    }

    pub fn is_ram(self) -> bool {
        self.bank_number().is_some()
    }

    pub(in crate::spectrum) fn is_in_a_48k(self) -> bool {
        [Self::BASIC, Self::bank(5), Self::bank(2), Self::bank(0)].contains(&self)
    }

    pub(in crate::spectrum) fn index(self) -> usize {
        self.0.into()
    }
}

impl std::fmt::Display for Page {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.bank_number() {
            Some(number) => number.fmt(formatter),
            None => formatter.pad(["rom0", "rom1", "dos"][self.index()]),
        }
    }
}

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

    #[inline(always)]
    pub fn page_at(&self, address: u16) -> Page {
        Page(self.quarters[usize::from(address) / BANK_SIZE] as u16)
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
