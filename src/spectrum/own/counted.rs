//! The board's run while a recording is played or made. It counts opcode fetches, and supplies or
//! keeps what IN instructions read. The usual run does neither, and so pays nothing for them.

use super::Board;
use super::bus::{Bus, FETCH_CYCLES};
use super::paging::Paging;
use crate::spectrum::Hardware;
use crate::spectrum::board::Wiring;
use crate::spectrum::clock::TStates;
use crate::spectrum::recording::{Recorder, Replay, Tally};
use crate::spectrum::stops::{RunEnd, Stops};
use crate::z80::{self, Bus as _, Last, Z80};

const NMI_HANDLER: u16 = 0x0066;
/// How far past the frame's end an instruction may run.
const OVERRUN: u32 = 32;
/// Some emulators let a frame end at an EI, and hold the interrupt off by a frame as short as this.
const SHORT_FRAME: u16 = 2;

struct Counted<'a, 'b, const HAS_ULA: bool> {
    bus: &'b mut Bus<'a, HAS_ULA, ()>,
    tally: Tally,
    mode: Mode<'b>,
}

enum Mode<'a> {
    Recording(&'a mut Vec<u8>),
    /// The frame lasts for its fetches. If those take longer here, time stands still at its end.
    Replay {
        fetches: u32,
        inputs: &'a [u8],
        last_cycle: u32,
    },
}

impl Board {
    pub fn set_position(&mut self, position: TStates, hardware: Hardware) {
        self.cycles = position.0.min(hardware.model.frame_t_states() - 1) << hardware.turbo_shift();
    }

    /// Whether the next thing to happen is a whole instruction.
    pub fn is_clear_of_interrupts(&self, hardware: Hardware) -> bool {
        self.cycles >= hardware.model.design().interrupt_length && !is_after_prefix(&self.cpu)
    }

    pub fn run_replay(
        &mut self,
        replay: &mut Replay,
        limit: TStates,
        wiring: &mut Wiring,
        stops: &Stops,
    ) -> RunEnd {
        match wiring.devices.hardware.model.design().contended_banks {
            0 => self.replay_on_bus::<false>(replay, limit, wiring, stops),
            _ => self.replay_on_bus::<true>(replay, limit, wiring, stops),
        }
    }

    /// The machine does just what it would do unrecorded.
    pub fn run_recording(
        &mut self,
        recorder: &mut Recorder,
        limit: TStates,
        wiring: &mut Wiring,
        stops: &Stops,
    ) -> RunEnd {
        match wiring.devices.hardware.model.design().contended_banks {
            0 => self.record_on_bus::<false>(recorder, limit, wiring, stops),
            _ => self.record_on_bus::<true>(recorder, limit, wiring, stops),
        }
    }

    fn replay_on_bus<const HAS_ULA: bool>(
        &mut self,
        replay: &mut Replay,
        limit: TStates,
        wiring: &mut Wiring,
        stops: &Stops,
    ) -> RunEnd {
        let [limit, frame_end] = cycles_of(limit, wiring);
        let limit = if limit < frame_end { limit } else { u32::MAX };
        let is_interrupt_due = std::mem::take(&mut replay.is_interrupt_due);
        let (cpu, (frame, inputs)) = (&mut self.cpu, replay.frame());
        let fetches = u32::from(frame.fetches);
        let mut bus =
            Bus::<HAS_ULA, _>::new(&mut self.memory, self.cycles, wiring, stops.table(), ());
        let mode = Mode::Replay { fetches, inputs, last_cycle: frame_end + OVERRUN };
        let mut counted = Counted { bus: &mut bus, tally: replay.tally, mode };
        if is_interrupt_due {
            match cpu.last {
                Last::Ei if frame.fetches > SHORT_FRAME => cpu.last = Last::Other,
                Last::ReadIff2 if !replay.is_by_fuse() => cpu.last = Last::SetFlags,
                _ => {}
            }
            cpu.accept_interrupt(&mut (&mut counted as &mut dyn z80::Bus));
        }
        let mut end = RunEnd::Limit;
        while end == RunEnd::Limit && counted.tally.fetches < fetches {
            if cpu.halted {
                counted.skip_halted_fetches(cpu, fetches - counted.tally.fetches);
            } else {
                counted.run(cpu, limit);
            }
            end = stops.end_at(cpu.instruction_address()).unwrap_or(end);
            if counted.bus.cycles >= limit {
                break;
            }
        }
        replay.tally = counted.tally;
        if replay.tally.fetches >= fetches {
            bus.cycles = bus.cycles.clamp(frame_end, frame_end + OVERRUN - 1);
            bus.end_frame();
            replay.end_frame();
        }
        self.cycles = bus.cycles.min(frame_end - 1);
        end
    }

    /// A player takes an interrupt at the end of each frame if it can. So a frame ends where the
    /// machine takes one, or else at a moment when it cannot.
    fn record_on_bus<const HAS_ULA: bool>(
        &mut self,
        recorder: &mut Recorder,
        limit: TStates,
        wiring: &mut Wiring,
        stops: &Stops,
    ) -> RunEnd {
        let [limit, frame_end] = cycles_of(limit, wiring);
        let cpu = &mut self.cpu;
        let mut bus =
            Bus::<HAS_ULA, _>::new(&mut self.memory, self.cycles, wiring, stops.table(), ());
        let end = loop {
            // Players disagree on what an interrupt does to the flags of `LD A,I`.
            let is_disputed = cpu.last == Last::ReadIff2;
            if cpu.accept_interrupt(&mut bus) {
                recorder.end_frame();
                if is_disputed || cpu.pc == NMI_HANDLER {
                    recorder.end_section();
                }
            } else {
                if recorder.progress.is_frame_due && !cpu.iff1 && !is_after_prefix(cpu) {
                    recorder.end_frame();
                }
                let is_idle = cpu.halted
                    && !bus.is_interrupting()
                    && !bus.meets_ula(cpu.pc, u16::from(cpu.i) << 8);
                let idle_fetches = limit.saturating_sub(bus.cycles).div_ceil(FETCH_CYCLES).max(1);
                let tally = recorder.progress.tally;
                let mode = Mode::Recording(recorder.inputs_mut());
                let mut counted = Counted { bus: &mut bus, tally, mode };
                if is_idle {
                    counted.skip_halted_fetches(cpu, idle_fetches);
                } else {
                    counted.run(cpu, limit);
                }
                recorder.progress.tally = counted.tally;
            }
            if let Some(stop) = stops.end_at(cpu.instruction_address()) {
                break stop;
            } else if bus.cycles >= limit || !recorder.is_in_a_section() {
                break RunEnd::Limit;
            }
        };
        if bus.cycles >= frame_end {
            bus.end_frame();
            if std::mem::replace(&mut recorder.progress.is_frame_due, true) {
                recorder.end_section();
            }
        }
        self.cycles = bus.cycles;
        end
    }
}

/// The CPU's cycles to `limit`, and to the frame's end.
fn cycles_of(limit: TStates, wiring: &Wiring) -> [u32; 2] {
    let hardware = &wiring.devices.hardware;
    [limit, hardware.model.frame_end()].map(|t| t.0 << hardware.turbo_shift())
}

fn is_after_prefix(cpu: &Z80) -> bool {
    matches!(cpu.last, Last::PrefixDd | Last::PrefixFd)
}

impl<const HAS_ULA: bool> Counted<'_, '_, HAS_ULA> {
    fn run(&mut self, cpu: &mut Z80, limit: u32) {
        self.bus.prepare_run(cpu.pc, limit);
        cpu.run(&mut (self as &mut dyn z80::Bus));
    }

    fn skip_halted_fetches(&mut self, cpu: &mut Z80, fetches: u32) {
        cpu.skip_halted_fetches(fetches);
        self.tally.fetches += fetches;
        self.bus.cycles += fetches * FETCH_CYCLES;
    }
}

impl<const HAS_ULA: bool> z80::Bus for Counted<'_, '_, HAS_ULA> {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        self.tally.fetches += 1;
        self.bus.fetch(address, refresh)
    }

    fn read(&mut self, address: u16) -> u8 {
        self.bus.read(address)
    }

    fn write(&mut self, address: u16, value: u8) {
        self.bus.write(address, value);
    }

    fn idle(&mut self, address: u16, t_states: u8) {
        self.bus.idle(address, t_states);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.tally.inputs += 1;
        match &mut self.mode {
            Mode::Recording(inputs) => {
                let value = self.bus.input(port);
                inputs.push(value);
                value
            }
            Mode::Replay { inputs, .. } => {
                // A 128K would page by our floating bus, which is not the one that was recorded.
                self.bus.input(if Paging::is_7ffd(port) { port | 0x8000 } else { port });
                inputs.get(self.tally.inputs - 1).copied().unwrap_or(0xFF)
            }
        }
    }

    fn output(&mut self, port: u16, value: u8) {
        self.bus.output(port, value);
    }

    fn acknowledge(&mut self, address: u16, refresh: u16) -> u8 {
        self.bus.acknowledge(address, refresh)
    }

    /// Only a replay asks, and only at the start of a frame.
    fn is_interrupting(&self) -> bool {
        true
    }

    fn take_nmi(&mut self) -> bool {
        false
    }

    fn proceeds(&mut self, pc: u16) -> bool {
        if let Mode::Replay { fetches, last_cycle, .. } = self.mode {
            self.bus.cycles = self.bus.cycles.min(last_cycle);
            if self.tally.fetches >= fetches {
                return false;
            }
        }
        self.bus.proceeds(pc)
    }
}
