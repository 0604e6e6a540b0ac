//! What the Pentagon's CPU is wired to.

use rustzx_z80::Z80Bus;

use super::memory::Memory;
use super::video::Video;
use crate::spectrum::devices::Devices;
use crate::spectrum::dos::{self, Step};
use crate::spectrum::model::INTERRUPT_LENGTH;

/// rustzx-z80 tells an opcode fetch from other reads only by its length.
const FETCH_CYCLES: usize = 4;
const IO_CYCLES: u32 = 4;
const EI: u8 = 0xFB;

pub(super) struct Bus<'a> {
    pub memory: &'a mut Memory,
    video: &'a mut Video,
    devices: &'a mut Devices,
    pub cycles: u32,
    turbo: u32,
    last_opcode: u8,
}

impl<'a> Bus<'a> {
    pub fn new(
        memory: &'a mut Memory,
        video: &'a mut Video,
        devices: &'a mut Devices,
        cycles: u32,
        turbo: u32,
    ) -> Self {
        // The last run may have ended on any instruction.
        Self { memory, video, devices, cycles, turbo, last_opcode: EI }
    }

    /// Whether the instruction at `pc` can have nothing to do with an interrupt, with DOS or with
    /// the instruction before it.
    #[inline]
    pub fn allows_shortcuts(&self, pc: u16) -> bool {
        // DI, EI and a second prefix leave private state in the CPU, which its next step clears.
        let is_unfinished = matches!(self.last_opcode, 0xF3 | EI | 0xDD | 0xED | 0xFD);
        !(self.int_active() || self.memory.dos_paged() || dos::pages_in(pc) || is_unfinished)
    }

    /// A write that ends `cycles` into the frame.
    #[inline(always)]
    pub fn write_at(&mut self, cycles: u32, address: u16, value: u8) {
        if self.memory.is_on_show(address) && self.memory.read(address) != value {
            self.video.prepare_for_change(cycles >> self.turbo, self.memory.screen());
        }
        self.memory.write(address, value);
    }

    /// Shows the disk interface a step that ended in a ROM, if that will be the DOS ROM.
    #[inline]
    pub fn check_entry(&mut self, step: Step) {
        let enters = dos::pages_in(step.to) && self.memory.is_48k_rom_selected();
        if let Some(dos) = self.devices.dos.as_mut().filter(|_| step.in_dos || enters) {
            dos.check(step);
        }
    }

    #[inline]
    fn t(&self) -> u32 {
        self.cycles >> self.turbo
    }

    #[cold]
    fn page_dos(&mut self, paged: bool) {
        if let Some(dos) = &mut self.devices.dos
            && (!paged || self.memory.is_48k_rom_selected())
        {
            dos.paged = paged;
            self.memory.page_dos(paged);
        }
    }
}

impl Z80Bus for Bus<'_> {
    #[inline]
    fn read(&mut self, address: u16, cycles: usize) -> u8 {
        if cycles == FETCH_CYCLES {
            let paged = self.memory.dos_paged();
            if if paged { dos::pages_out(address) } else { dos::pages_in(address) } {
                self.page_dos(!paged);
            }
            self.last_opcode = self.memory.read(address);
        }
        self.wait_internal(cycles);
        self.memory.read(address)
    }

    #[inline]
    fn read_internal(&mut self, address: u16) -> u8 {
        self.memory.read(address)
    }

    #[inline]
    fn write_internal(&mut self, address: u16, value: u8) {
        self.write_at(self.cycles, address, value);
    }

    #[inline]
    fn wait_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    #[inline]
    fn wait_no_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    #[inline]
    fn wait_loop(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    #[inline]
    fn wait_internal(&mut self, cycles: usize) {
        self.cycles = self.cycles.wrapping_add(cycles as u32);
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.cycles += IO_CYCLES - 1;
        let value = self.devices.read(self.t(), port);
        self.cycles += 1;
        value
    }

    fn write_io(&mut self, port: u16, value: u8) {
        self.cycles += 1;
        // Only A15 and A1 select 7FFD.
        if port & 0x8002 == 0 {
            self.video.prepare_for_change(self.t(), self.memory.screen());
            self.memory.write_7ffd(value);
        }
        self.devices.write(self.t(), port, value);
        self.cycles += IO_CYCLES - 1;
    }

    fn read_interrupt(&mut self) -> u8 {
        0xFF
    }

    #[inline]
    fn int_active(&self) -> bool {
        self.cycles < INTERRUPT_LENGTH
    }

    #[inline]
    fn nmi_active(&self) -> bool {
        false
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    fn pc_callback(&mut self, _: u16) {}
}
