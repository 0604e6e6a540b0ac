//! Tells the deck whether the program is listening to the tape, whatever its code looks like.
//!
//! A wait for a key reads port FE as often as a loader does. What marks the loader is that the EAR
//! bit matters to it. So the program is run ahead on a spare CPU, in silence and with edges, and is
//! a loader if the edges take it to code that silence does not. A scan of the keys that reads until
//! the port is steady is only held up by them.

use std::collections::BTreeSet;

use crate::spectrum::Registers;
use crate::spectrum::board::{Board, Wiring};
use crate::spectrum::clock::TStates;
use crate::spectrum::devices::{Devices, EAR_IN, Keyboard, UNUSED_IN, is_ula};
use crate::spectrum::own::{Paging, cpu_with};
use crate::z80;

/// Most loaders show themselves in a short run, which keeps loading quick.
const READS_IN_A_RUN: [u32; 2] = [12, 128];
/// Odd, so that a program which reads in pairs meets edges too.
const READS_IN_A_PULSE: u32 = 3;
/// A program may keep what it reads of the eight half-rows of keys, with the EAR bit still in it,
/// and copies of that. A sampler fills more.
const KEY_BYTES: usize = 32;
const HALT: u8 = 0x76;

/// Between frames: lets the deck follow the program, and the speaker the deck.
pub(in crate::spectrum) fn serve(board: &mut dyn Board, wiring: &mut Wiring) {
    let is_loader = wiring.devices.deck.needs_probe().then(|| {
        let registers = board.registers(wiring);
        let hear = |reads, signal| Probe::run(board, &wiring.devices, registers, reads, signal);
        READS_IN_A_RUN.into_iter().any(|reads| {
            let with_edges = hear(reads, Signal::Edges);
            // To a loader, one of the two silences begins with an edge.
            let silences = [Signal::Low, Signal::High];
            silences.into_iter().any(|silence| with_edges.goes_beyond(&hear(reads, silence)))
        })
    });
    let Wiring { devices, outputs } = wiring;
    let now = devices.clock.total(board.frame_position(devices));
    // rustzx-core takes long to tell, and only a tape that is playing can care.
    let is_48k =
        !devices.hardware.model.has_128k() || devices.deck.is_playing() && board.is_paging_locked();
    if let Some(event) = devices.deck.follow(now, is_loader, is_48k) {
        outputs.tape_event = Some(event);
    }
    if let Some(mixer) = &mut outputs.mixer {
        let [start, end] =
            [TStates::ZERO, devices.hardware.model.frame_end()].map(|t| devices.clock.total(t));
        if devices.deck.is_audible() {
            for (edge, is_high) in devices.deck.edges_before(end) {
                mixer.set_tape_level(TStates(edge.saturating_sub(start) as u32), is_high);
            }
        } else {
            mixer.set_tape_level(TStates::ZERO, false);
        }
    }
}

#[derive(Clone, Copy)]
enum Signal {
    Low,
    High,
    Edges,
}

/// A bus that leaves the machine as it is. It knows no contention, which makes every run wrong in the
/// same way. It cannot follow paging, so a run ends there.
struct Probe<'a> {
    board: &'a dyn Board,
    devices: &'a Devices,
    keyboard: Keyboard,
    /// For each address, one more than the byte that this run has written there.
    written: Vec<u16>,
    signal: Signal,
    has_read: bool,
    reads_left: u32,
    t: u32,
    trace: Trace,
}

#[derive(Default)]
struct Trace {
    /// The addresses of the instructions, and what they sent to the border and the speaker.
    path: BTreeSet<u16>,
    writes: Vec<(u16, u8)>,
}

impl Trace {
    fn goes_beyond(&self, other: &Self) -> bool {
        let changed = self.writes.iter().zip(&other.writes).filter(|(one, other)| one != other);
        !self.path.is_subset(&other.path)
            || changed.map(|(write, _)| write.0).collect::<BTreeSet<_>>().len() > KEY_BYTES
    }
}

impl<'a> Probe<'a> {
    /// Runs for so many reads of the port, or to the frame's end.
    fn run(
        board: &'a dyn Board,
        devices: &'a Devices,
        registers: Registers,
        reads: u32,
        signal: Signal,
    ) -> Trace {
        let mut probe = Self {
            board,
            devices,
            keyboard: devices.keyboard.clone(),
            written: vec![0; 0x10000],
            signal,
            has_read: false,
            reads_left: reads,
            t: board.frame_position(devices).0,
            trace: Trace::default(),
        };
        let mut cpu = cpu_with(&registers);
        let mut bus: &mut dyn z80::Bus = &mut probe;
        // A program that is not waiting for the interrupt does its reading outside it.
        if registers.iff1 && board.peek(cpu.pc) == HALT {
            cpu.pc = cpu.pc.wrapping_add(1);
            cpu.accept_interrupt(&mut bus);
        }
        while !cpu.halted && bus.proceeds(cpu.pc) {
            cpu.run(&mut bus);
        }
        probe.trace
    }

    fn load(&self, address: u16) -> u8 {
        let written = self.written[usize::from(address)].checked_sub(1);
        written.map_or_else(|| self.board.peek(address), |byte| byte as u8)
    }
}

impl z80::Bus for Probe<'_> {
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.t += 4;
        self.trace.path.insert(address);
        self.load(address)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.t += 3;
        self.load(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.t += 3;
        if address >= 0x4000 {
            self.written[usize::from(address)] = u16::from(value) + 1;
            self.trace.writes.push((address, value));
        }
    }

    fn idle(&mut self, _: u16, t_states: u8) {
        self.t += u32::from(t_states);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.t += 4;
        if !is_ula(port) {
            return self.devices.kempston.read(port, &self.devices.hardware).unwrap_or(0xFF);
        }
        // The way to the first read may lead through the code that only an edge would reach.
        if !std::mem::replace(&mut self.has_read, true) {
            self.trace.path.clear();
        }
        self.reads_left = self.reads_left.saturating_sub(1);
        let is_high = match self.signal {
            Signal::Low => false,
            Signal::High => true,
            Signal::Edges => (self.reads_left / READS_IN_A_PULSE).is_multiple_of(2),
        };
        self.keyboard.read((port >> 8) as u8) | UNUSED_IN | if is_high { EAR_IN } else { 0 }
    }

    fn output(&mut self, port: u16, value: u8) {
        self.t += 4;
        if self.devices.hardware.model.has_128k() && Paging::is_7ffd(port) {
            self.reads_left = 0;
        }
        self.trace.path.extend(is_ula(port).then_some(u16::from(value & 0x1F)));
    }

    fn acknowledge(&mut self, _: u16, _: u16) -> u8 {
        0xFF
    }

    fn is_interrupting(&self) -> bool {
        self.t < self.devices.hardware.model.design().interrupt_length
    }

    fn take_nmi(&mut self) -> bool {
        false
    }

    fn proceeds(&mut self, _: u16) -> bool {
        self.reads_left > 0 && self.t < self.devices.hardware.model.frame_t_states()
    }
}
