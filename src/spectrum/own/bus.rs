//! What the CPU is wired to, on every model.

use std::cell::Cell;

use super::memory::{FIRST_BANK, Map, Memory};
use super::paging::Paging;
use super::probe::Observer;
use super::ula::{self, Contention, Read};
use crate::spectrum::board::Wiring;
use crate::spectrum::clock::TStates;
use crate::spectrum::devices::{Devices, is_ula};
use crate::spectrum::model::{Design, PagingPort};
use crate::spectrum::stops::{Owners, StopTable};
use crate::spectrum::{BANK_SIZE, SCREEN_SIZE};
use crate::z80;

pub(super) const FETCH_CYCLES: u32 = 4;
const MEMORY_CYCLES: u32 = 3;
const ACKNOWLEDGE_CYCLES: u32 = 6;

/// Cells let a page lie in two quarters at once, with no index between an address and its byte.
type Page = [Cell<u8>; BANK_SIZE];

/// Without `HAS_ULA`, nothing is left of the tests for contention. With it, the bus is right for
/// every model.
pub(super) struct Bus<'a, const HAS_ULA: bool, O> {
    /// The CPU's, since the frame began.
    pub cycles: u32,
    /// The CPU's run ends once `cycles` has come to this, or at a stop of `stopping`.
    limit: u32,
    stopping: Owners,
    stops: &'a StopTable,
    quarters: [&'a Page; 4],
    /// How far into each quarter a write needs care: for all of a ROM, and for the screen on show.
    guarded: [u16; 4],
    contended: [bool; 4],
    contention: &'static Contention,
    design: &'static Design,
    turbo_shift: u32,
    pages: &'a [Page],
    map: &'a mut Map,
    pub wiring: &'a mut Wiring,
    pub observer: O,
}

impl<'a, const HAS_ULA: bool, O: Observer> Bus<'a, HAS_ULA, O> {
    pub fn new(
        memory: &'a mut Memory,
        cycles: u32,
        wiring: &'a mut Wiring,
        stops: &'a StopTable,
        observer: O,
    ) -> Self {
        let pages = memory.pages.as_flattened_mut();
        let (pages, _) = Cell::from_mut(pages).as_slice_of_cells().as_chunks();
        let hardware = wiring.devices.hardware;
        let mut bus = Self {
            cycles,
            limit: 0,
            stopping: Owners::NONE,
            stops,
            quarters: [&pages[0]; 4],
            guarded: [0; 4],
            contended: [false; 4],
            contention: ula::contention(&hardware),
            design: hardware.model.design(),
            turbo_shift: hardware.turbo_shift(),
            pages,
            map: &mut memory.map,
            wiring,
            observer,
        };
        bus.remap(bus.map.paging);
        bus
    }

    /// Makes ready for a run from `pc`, which may last until `limit` cycles.
    #[inline]
    pub fn prepare_run(&mut self, pc: u16, limit: u32) {
        let is_48k_rom_selected = self.map.paging.is_48k_rom_selected();
        let dos = self.wiring.devices.dos.as_mut();
        if dos.is_some_and(|dos| dos.page_for(pc, is_48k_rom_selected)) {
            self.remap(self.map.paging);
        }
        self.stopping = Owners::OUTSIDE_THE_BOARD | self.wiring.devices.dos_stops();
        let is_watched =
            self.stops[usize::from(pc)].among(self.stopping).include_any(Owners::DOS_RETURN);
        let limit = self.observer.limit(self.cycles, limit);
        self.limit = if is_watched || z80::Bus::is_interrupting(self) { 0 } else { limit };
    }

    /// Shows the watch on the DOS ROM's entries a run from `from`, if it has led there.
    #[inline]
    pub fn check_dos_entry(&mut self, from: u16, to: u16) {
        let Wiring { devices, outputs } = &mut self.wiring;
        if let (Some(dos), Some(watch)) = (&devices.dos, &mut outputs.dos_entries)
            && dos.would_supply(to, self.map.paging.is_48k_rom_selected())
        {
            watch.check(dos.paged.then_some(from), to);
        }
    }

    /// Whether the ULA has any effect on a fetch with these two addresses, or the fetch on it.
    pub fn meets_ula(&self, address: u16, refresh: u16) -> bool {
        self.is_contended(address) || HAS_ULA && ula::snows(refresh)
    }

    /// Shows the observer that the CPU has answered an interrupt, and will return to `from`.
    #[inline]
    pub fn note_interrupt(&mut self, from: u16, cpu: &z80::Z80) {
        self.observer.interrupt(from, cpu, self.map.page_at(cpu.pc));
    }

    /// A write that takes no time.
    #[inline(always)]
    pub fn store(&mut self, address: u16, value: u8) {
        let (quarter, offset) = locate(address);
        if offset < usize::from(self.guarded[quarter]) {
            self.store_guarded(address, value);
        } else {
            self.quarters[quarter][offset].set(value);
        }
    }

    pub fn end_frame(&mut self) {
        self.cycles -= self.wiring.devices.hardware.model.frame_t_states() << self.turbo_shift;
        self.wiring.end_frame();
        let (screen, Wiring { devices, outputs }) = (self.screen(), &mut self.wiring);
        outputs.paper.end_frame(screen, &mut outputs.picture, devices.clock.frames);
    }

    #[inline(always)]
    fn t(&self) -> TStates {
        TStates(self.cycles >> self.turbo_shift)
    }

    #[inline(always)]
    fn spend(&mut self, cycles: u32) {
        self.cycles = self.cycles.wrapping_add(cycles);
    }

    /// Shows something to the observer, which may end the run with this instruction.
    #[inline(always)]
    fn show(&mut self, show: impl FnOnce(&mut O, &Map, &Devices) -> bool) {
        if show(&mut self.observer, self.map, &self.wiring.devices) {
            self.limit = 0;
        }
    }

    fn has_ula(&self) -> bool {
        HAS_ULA && self.design.contended_banks != 0
    }

    #[inline(always)]
    fn is_contended(&self, address: u16) -> bool {
        HAS_ULA && self.contended[locate(address).0]
    }

    #[inline(always)]
    fn wait_for_ula(&mut self) {
        self.spend(self.contention[self.cycles as usize % size_of::<Contention>()].into());
    }

    /// Spends `cycles` with `address` on the lines, once the ULA lets them begin.
    #[inline(always)]
    fn cycle(&mut self, address: u16, cycles: u32) {
        if self.is_contended(address) {
            self.wait_for_ula();
        }
        self.spend(cycles);
    }

    #[inline(always)]
    fn load(&self, address: u16) -> u8 {
        let (quarter, offset) = locate(address);
        self.quarters[quarter][offset].get()
    }

    #[inline(never)]
    fn store_guarded(&mut self, address: u16, value: u8) {
        let (quarter, offset) = locate(address);
        let (page, t) = (self.quarters[quarter], self.t());
        if self.map.quarters[quarter] >= FIRST_BANK && page[offset].get() != value {
            self.wiring.outputs.paper.before_write(t, offset, page);
            page[offset].set(value);
        }
    }

    #[inline(never)]
    fn idle_contended(&mut self, t_states: u8) {
        for _ in 0..t_states {
            self.wait_for_ula();
            self.spend(1);
        }
    }

    /// The second and third T-states of a port's cycle, and any wait before the fourth. The ULA
    /// holds its own port once. It takes any other for memory, by its high byte.
    #[inline(always)]
    fn continue_port_cycle(&mut self, port: u16) {
        if HAS_ULA && is_ula(port) {
            self.wait_for_ula();
            self.spend(2);
        } else {
            [1, 1, 0].into_iter().for_each(|cycles| self.cycle(port, cycles));
        }
    }

    fn screen(&self) -> &'a Page {
        &self.pages[self.map.screen()]
    }

    fn floating_bus(&self) -> u8 {
        let read = Read::at(self.t(), &self.wiring.devices.hardware.raster());
        read.filter(|_| self.has_ula()).map_or(0xFF, |read| self.screen()[read.offset()].get())
    }

    /// A refresh that [snows](ula::snows) has just ended. If the ULA was about to read a cell, the
    /// memory kept the wrong half of its address.
    #[cold]
    fn snow(&mut self, refresh: u16) {
        /// The lines that carry R.
        const ROW: usize = 0x7F;
        let raster = self.wiring.devices.hardware.raster();
        let read = Read::at(self.t(), &raster);
        let Some(read) = read.filter(|read| self.has_ula() && !read.is_attribute) else {
            return;
        };
        let screen = self.screen();
        let misread = |offset: usize| match read.column % 2 {
            0 => offset & !ROW | usize::from(refresh) & ROW,
            _ => offset - 1,
        };
        let bytes = read.offsets().map(|offset| screen[misread(offset)].get());
        self.wiring.outputs.paper.misread(read.y, read.column, bytes, screen);
    }

    fn write_paging(&mut self, paging: Paging) {
        if self.map.paging.is_locked() {
            return;
        }
        if paging.screen_bank() != self.map.paging.screen_bank() {
            let (t, screen) = (self.t(), self.screen());
            self.wiring.outputs.paper.before_switch(t, screen);
        }
        self.remap(paging);
    }

    fn remap(&mut self, paging: Paging) {
        *self.map = Map::new(paging, self.wiring.devices.dos_paged());
        for (quarter, page) in self.map.quarters.into_iter().enumerate() {
            let bank = page.checked_sub(FIRST_BANK);
            self.quarters[quarter] = &self.pages[page];
            self.guarded[quarter] = match bank {
                None => BANK_SIZE as u16,
                Some(_) if page == self.map.screen() => SCREEN_SIZE as u16,
                Some(_) => 0,
            };
            self.contended[quarter] =
                HAS_ULA && bank.is_some_and(|bank| self.design.contended_banks >> bank & 1 != 0);
        }
    }
}

impl<const HAS_ULA: bool, O: Observer> z80::Bus for Bus<'_, HAS_ULA, O> {
    #[inline(always)]
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.cycle(address, FETCH_CYCLES);
        if HAS_ULA && ula::snows(refresh) {
            self.snow(refresh);
        }
        self.load(address)
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let value = self.read_code(address);
        self.show(|observer, _, _| observer.read(address, value));
        value
    }

    #[inline(always)]
    fn read_code(&mut self, address: u16) -> u8 {
        self.cycle(address, MEMORY_CYCLES);
        self.load(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.cycle(address, MEMORY_CYCLES);
        self.store(address, value);
        self.show(|observer, map, _| observer.write(map.page_at(address).index(), address, value));
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, t_states: u8) {
        if self.is_contended(address) {
            self.idle_contended(t_states);
        } else {
            self.spend(t_states.into());
        }
    }

    #[inline(never)]
    fn input(&mut self, port: u16) -> u8 {
        self.cycle(port, 1);
        self.continue_port_cycle(port);
        let value = self.wiring.devices.read(self.t(), port).unwrap_or_else(|| self.floating_bus());
        if Paging::is_7ffd(port) && self.design.paging == PagingPort::OnAnyAccess {
            self.write_paging(Paging { port_7ffd: value, ..self.map.paging });
        }
        self.show(|observer, _, devices| observer.input(port, value, devices));
        self.spend(1);
        value
    }

    #[inline(never)]
    fn output(&mut self, port: u16, value: u8) {
        self.cycle(port, 1);
        self.continue_port_cycle(port);
        // Devices take the value as the cycle's second T-state begins, after any wait for it. The
        // paging latches close as the cycle ends.
        let t = TStates((self.cycles - 2) >> self.turbo_shift);
        let Wiring { devices, outputs } = &mut self.wiring;
        devices.write(t, port, value, outputs);
        if Paging::is_7ffd(port) && self.design.paging != PagingPort::Absent {
            self.write_paging(Paging { port_7ffd: value, ..self.map.paging });
        } else if self.map.paging.is_eff7(port) {
            self.write_paging(Paging { port_eff7: value, ..self.map.paging });
        }
        self.show(|observer, _, devices| observer.output(port, value, devices));
        self.spend(1);
    }

    fn acknowledge(&mut self, _: u16, _: u16) -> u8 {
        self.spend(ACKNOWLEDGE_CYCLES);
        0xFF
    }

    #[inline]
    fn is_interrupting(&self) -> bool {
        self.cycles < self.design.interrupt_length
    }

    /// Only the Magic button is wired to it.
    #[inline]
    fn take_nmi(&mut self) -> bool {
        let is_taken = self.wiring.devices.dos.as_mut().is_some_and(|dos| dos.take_nmi());
        if is_taken {
            self.remap(self.map.paging);
        }
        is_taken
    }

    #[inline(always)]
    fn proceeds(&mut self, pc: u16) -> bool {
        let proceeds = self.cycles < self.limit
            && !self.stops[usize::from(pc)].include_any(self.stopping)
            && !self.observer.stops_before(pc);
        if proceeds {
            self.observer.begin_step(pc);
        }
        proceeds
    }

    #[inline(always)]
    fn note_push(&mut self, slot: u16) {
        self.show(|observer, _, _| observer.push(slot));
    }

    #[inline(always)]
    fn note_call(&mut self, slot: u16, return_to: u16, routine: u16) {
        self.show(|observer, map, _| observer.call(slot, return_to, routine, map.page_at(routine)));
    }

    #[inline(always)]
    fn note_return(&mut self, slot: u16, target: u16) {
        self.show(|observer, _, _| observer.ret(slot, target));
    }
}

/// The quarter of the address space, and the offset in it.
#[inline(always)]
fn locate(address: u16) -> (usize, usize) {
    (usize::from(address) / BANK_SIZE, usize::from(address) % BANK_SIZE)
}
