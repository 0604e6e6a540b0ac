//! The Pentagon's RAM and ROMs, and how they are paged.

use crate::spectrum::sinclair::roms;
use crate::spectrum::snapshot::paging;
use crate::spectrum::{BANK_SIZE, Model, SCREEN_SIZE, Snapshot};

/// Pages 0 to 7 are the RAM banks. Writes to a ROM go to a page that nothing reads.
const EDITOR_ROM: usize = 8;
const BASIC_ROM: usize = 9;
const DOS_ROM: usize = 10;
const NOWHERE: usize = 11;
/// A power of two, so that a mask can stand in for a bounds check.
const SIZE: usize = 16 * BANK_SIZE;

pub(super) struct Memory {
    bytes: Box<[u8; SIZE]>,
    /// Where in `bytes` each quarter of the address space begins.
    reads: [usize; 4],
    writes: [usize; 4],
    screen: usize,
    port_7ffd: u8,
    dos_paged: bool,
}

impl Memory {
    pub fn new(dos_rom: Option<&[u8]>) -> Self {
        let mut bytes = vec![0; SIZE];
        let roms = roms::of(Model::Pentagon).into_iter().chain(dos_rom);
        for (page, rom) in bytes.chunks_exact_mut(BANK_SIZE).skip(EDITOR_ROM).zip(roms) {
            page.copy_from_slice(rom);
        }
        let bytes = bytes.try_into().expect("the vector has the array's size");
        let mut memory = Self {
            bytes,
            reads: [0; 4],
            writes: [0; 4],
            screen: 0,
            port_7ffd: 0,
            dos_paged: false,
        };
        memory.map();
        memory
    }

    #[inline]
    pub fn read(&self, address: u16) -> u8 {
        self.bytes[locate(&self.reads, address)]
    }

    #[inline]
    pub fn write(&mut self, address: u16, value: u8) {
        self.bytes[locate(&self.writes, address)] = value;
    }

    /// Whether a write to `address` would change the screen that is on show.
    #[inline]
    pub fn is_on_show(&self, address: u16) -> bool {
        locate(&self.writes, address).wrapping_sub(self.screen) < SCREEN_SIZE
    }

    pub fn screen(&self) -> &[u8; SCREEN_SIZE] {
        self.bytes[self.screen..].first_chunk().expect("a bank is larger than a screen")
    }

    pub fn write_7ffd(&mut self, value: u8) {
        if self.port_7ffd & paging::LOCK == 0 {
            self.port_7ffd = value;
            self.map();
        }
    }

    #[inline]
    pub fn is_48k_rom_selected(&self) -> bool {
        self.port_7ffd & paging::ROM_48K != 0
    }

    #[inline]
    pub fn dos_paged(&self) -> bool {
        self.dos_paged
    }

    pub fn page_dos(&mut self, paged: bool) {
        self.dos_paged = paged;
        self.map();
    }

    pub fn save(&self, state: &mut Snapshot) {
        state.port_7ffd = self.port_7ffd;
        state.ram.as_flattened_mut().copy_from_slice(&self.bytes[..EDITOR_ROM * BANK_SIZE]);
    }

    pub fn restore(&mut self, state: &Snapshot) {
        self.bytes[..EDITOR_ROM * BANK_SIZE].copy_from_slice(state.ram.as_flattened());
        self.port_7ffd = state.paging();
        self.map();
    }

    fn map(&mut self) {
        let rom = match (self.dos_paged, self.is_48k_rom_selected()) {
            (true, _) => DOS_ROM,
            (false, true) => BASIC_ROM,
            (false, false) => EDITOR_ROM,
        };
        let top = usize::from(self.port_7ffd & paging::BANK);
        self.reads = [rom, 5, 2, top].map(|page| page * BANK_SIZE);
        self.writes = [NOWHERE, 5, 2, top].map(|page| page * BANK_SIZE);
        self.screen = paging::screen_bank(self.port_7ffd) * BANK_SIZE;
    }
}

#[inline]
fn locate(quarters: &[usize; 4], address: u16) -> usize {
    let address = usize::from(address);
    (quarters[address / BANK_SIZE] | (address % BANK_SIZE)) % SIZE
}
