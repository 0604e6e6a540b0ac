//! What a debugger needs of a [`Machine`]: to run it under a [`Probe`], to look into it, and to
//! tell whether anything else has changed it. All of this panics on a core that is not our own.

use super::devices::{Devices, Kempston, Keyboard};
use super::outputs::Poke;
use super::own::{self, Hit, Map, Page, Probe};
use super::services::typing::Typist;
use super::{AyState, BANK_SIZE, Machine, Picture, Registers};
use crate::z80::Z80;

/// The keys, the joystick and the mouse at some moment.
#[derive(Clone, PartialEq)]
pub(crate) struct Controls(Keyboard, Kempston);

/// A machine's state without its memory, which is quick to take and to compare.
pub(crate) struct Outline {
    cpu: Z80,
    cycles: u32,
    map: Map,
    devices: Devices,
    typist: Typist,
}

/// What has been done to a machine from outside.
pub(crate) enum Change {
    Controls(Controls),
    /// The program goes on from where it was, with other memory or devices.
    Surroundings,
    Cpu,
}

/// Where the beam is, and the shape of its frame, in T-states at normal speed.
#[derive(Clone, Copy)]
pub(crate) struct Beam {
    /// Since the interrupt.
    pub t: u32,
    pub line_length: u32,
    pub lines: u32,
    /// When it is at the top left corner of the [`Picture`].
    pub first_pixel: u32,
}

impl Beam {
    /// From the top left of the picture, and perhaps outside it.
    pub fn pixel(&self) -> (i32, i32) {
        let (t, line) = (self.t as i32 - self.first_pixel as i32, self.line_length as i32);
        (t.rem_euclid(line) * 2, t.div_euclid(line))
    }
}

/// Running.
impl Machine {
    /// Runs at least one step, or to the end of the frame, and returns no later than that end or
    /// than the probe asks. It may return earlier.
    pub(crate) fn run_probed(&mut self, probe: &mut Probe) {
        let (frame, frame_end) = (self.frames(), self.model().frame_end());
        let (board, wiring, stops) = self.own_parts_mut();
        probe.begin_run();
        wiring.outputs.pokes.get_or_insert_default().clear();
        let end = board.run_probed(frame_end, wiring, stops, probe);
        self.serve(end, frame);
        probe.record.now.frame += u64::from(self.frames() != frame);
        let (board, wiring, _) = self.own_parts_mut();
        for Poke { start, length, tape_block } in
            wiring.outputs.pokes.iter_mut().flat_map(|pokes| pokes.drain(..))
        {
            probe.hits.push(Hit::TapeLoad(tape_block));
            for address in (0..length).map(|index| start.wrapping_add(index as u16)) {
                let page = board.memory.map.page_at(address).index();
                probe.note_write(page, address, board.memory.peek(address));
            }
        }
    }

    pub(crate) fn outline(&mut self) -> Outline {
        self.own_parts_mut().1.outputs.pokes.get_or_insert_default().clear();
        let (own::Board { cpu, memory, cycles }, wiring, typist) = self.own_parts();
        let (devices, typist) = (wiring.devices.clone(), typist.clone());
        Outline { cpu: cpu.clone(), cycles: *cycles, map: memory.map, devices, typist }
    }

    /// What has changed since `outline` was taken. After a change of the controls it holds again.
    pub(crate) fn change_since(&self, outline: &mut Outline) -> Option<Change> {
        let (board, wiring, typist) = self.own_parts();
        let (devices, then) = (&wiring.devices, &mut outline.devices);
        let is_same_input = then.keyboard == devices.keyboard && then.kempston == devices.kempston;
        (then.keyboard, then.kempston) = (devices.keyboard.clone(), devices.kempston.clone());
        if (&board.cpu, board.cycles) != (&outline.cpu, outline.cycles) {
            Some(Change::Cpu)
        } else if wiring.outputs.pokes.as_ref().is_none_or(|pokes| !pokes.is_empty())
            || (&board.memory.map, devices, typist) != (&outline.map, &*then, &outline.typist)
        {
            Some(Change::Surroundings)
        } else {
            let controls = || Controls(then.keyboard.clone(), then.kempston.clone());
            (!is_same_input).then(|| Change::Controls(controls()))
        }
    }

    pub(crate) fn set_controls(&mut self, Controls(keyboard, kempston): Controls) {
        let devices = self.devices_mut();
        (devices.keyboard, devices.kempston) = (keyboard, kempston);
    }
}

/// Looking.
impl Machine {
    pub(crate) fn cpu(&self) -> &Z80 {
        &self.own_parts().0.cpu
    }

    /// As [`Self::registers`], which on rustzx-core has to run the machine.
    pub(crate) fn peek_registers(&self) -> Registers {
        own::registers_of(self.cpu())
    }

    /// The page that the next instruction will find at `address`. The disk interface pages its ROM
    /// only as that instruction is fetched.
    pub(crate) fn page_at(&self, address: u16) -> Page {
        Map::new(self.own_parts().0.memory.map.paging, self.will_be_in_dos()).page_at(address)
    }

    /// Whether the next instruction is the first from the DOS ROM.
    pub(crate) fn is_entering_dos(&self) -> bool {
        self.will_be_in_dos() && !self.devices().dos_paged()
    }

    fn will_be_in_dos(&self) -> bool {
        let is_48k_rom = self.own_parts().0.memory.map.paging.is_48k_rom_selected();
        self.devices().dos.as_ref().is_some_and(|dos| dos.would_supply(self.pc(), is_48k_rom))
    }

    /// Its bytes, if the machine has such a page.
    pub(crate) fn page(&self, page: Page) -> Option<&[u8; BANK_SIZE]> {
        let is_fitted = match page {
            Page::DOS => self.beta().is_some(),
            _ => self.model().has_128k() || page.is_in_a_48k(),
        };
        self.own_parts().0.memory.pages.get(page.index()).filter(|_| is_fitted)
    }

    /// The last values written to ports 7FFD and EFF7, and whether they are locked.
    pub(crate) fn paging_ports(&self) -> (u8, u8, bool) {
        let paging = self.own_parts().0.memory.map.paging;
        (paging.port_7ffd, paging.port_eff7, paging.is_locked())
    }

    pub(crate) fn screen_page(&self) -> Page {
        Page::bank(self.own_parts().0.memory.map.paging.screen_bank() as u8)
    }

    /// None, one or two.
    pub(crate) fn sound_chips(&self) -> &[AyState] {
        let hardware = self.hardware();
        let count = usize::from(hardware.ay) << u8::from(hardware.turbo_sound);
        &self.devices().sound_chips.chips[..count]
    }

    /// The block of the tape that a loader is taking in, counted from 0.
    pub(crate) fn loading_block(&self) -> Option<usize> {
        self.devices().deck.loading_block()
    }

    pub(crate) fn beam(&self) -> Beam {
        let raster = self.hardware().raster();
        let border = Picture::PAPER_TOP as u32 * raster.line + Picture::PAPER_LEFT as u32 / 2;
        Beam {
            t: self.frame_position().0,
            line_length: raster.line,
            lines: raster.lines,
            first_pixel: raster.first_pixel - border,
        }
    }

    /// The frame that is under way, as it will be if the program changes nothing more.
    pub(crate) fn coming_picture(&self) -> Picture {
        let (board, wiring, _) = self.own_parts();
        let (outputs, mut picture) = (&wiring.outputs, self.picture().clone());
        let screen = board.memory.pages[board.memory.map.screen()].map(std::cell::Cell::new);
        outputs.border.clone().end_frame(&mut picture);
        outputs.paper.clone().end_frame(&screen, &mut picture, self.frames() + 1);
        picture
    }

    /// The frame that is under way as far as the beam has drawn it, over the last one.
    pub(crate) fn picture_so_far(&self) -> Picture {
        let (x, y) = self.beam().pixel();
        let drawn = y * Picture::WIDTH as i32 + x.min(Picture::WIDTH as i32);
        self.picture().clone().beginning_with(&self.coming_picture(), drawn.max(0) as usize)
    }
}

/// Changing.
impl Machine {
    /// Writes into a bank, whether or not it is paged in. What lies beyond its end is dropped.
    pub(crate) fn poke_bank(&mut self, page: Page, offset: usize, bytes: &[u8]) {
        let (board, wiring, _) = self.own_parts_mut();
        if let Some(bank) = board.memory.pages.get_mut(page.index()).filter(|_| page.is_ram()) {
            bank.iter_mut().skip(offset).zip(bytes).for_each(|(byte, new)| *byte = *new);
            wiring.outputs.paper.restart(wiring.devices.clock.frames);
        }
    }

    /// Reads a port or, given a value, writes it, as the CPU would but in no time.
    pub(crate) fn use_port(&mut self, port: u16, value: Option<u8>) -> u8 {
        let (board, wiring, stops) = self.own_parts_mut();
        board.use_port(port, value, wiring, stops)
    }

    /// Sets port 7FFD, even if it is locked. A 48K has none.
    pub(crate) fn force_paging(&mut self, port_7ffd: u8) {
        let has_port = self.model().has_128k();
        let (board, wiring, _) = self.own_parts_mut();
        if has_port {
            let paging = own::Paging { port_7ffd, ..board.memory.map.paging };
            board.memory.map = Map::new(paging, wiring.devices.dos_paged());
            wiring.outputs.paper.restart(wiring.devices.clock.frames);
        }
    }

    /// Takes the picture of `other`, whose state this machine has been given.
    pub(crate) fn copy_picture(&mut self, other: &Self) {
        let (from, to) = (&other.own_parts().1.outputs, &mut self.own_parts_mut().1.outputs);
        (to.picture, to.border, to.paper) =
            (from.picture.clone(), from.border.clone(), from.paper.clone());
    }
}
