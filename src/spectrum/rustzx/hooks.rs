//! Our side of rustzx-core's host traits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rustzx_core::host::{
    BufferCursor, DebugInterface, FrameBuffer, FrameBufferSource, Host, HostContext, IoExtender,
    Stopwatch,
};
use rustzx_core::poke::{Poke, PokeAction};
use rustzx_core::zx::constants::FPS;
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};

use crate::spectrum::board::Wiring;
use crate::spectrum::clock::TStates;
use crate::spectrum::stops::{Owners, Stops};
use crate::spectrum::{Hardware, Model, Picture};

/// The clock's resolution. Each tick costs the core a sample, so a finer one would be slower.
pub(super) const T_STATES_PER_TICK: u32 = 4;

pub(super) type Core = Emulator<Hooks>;

pub(super) struct Hooks;

impl Host for Hooks {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Paper;
    type EmulationStopwatch = NoStopwatch;
    type IoExtender = Ports;
    type DebugInterface = Watcher;
}

impl HostContext<Self> for Hooks {
    fn frame_buffer_context(&self) {}
}

/// A core with the Sinclair's ROMs, at power-on.
pub(super) fn new_core(model: Model) -> Core {
    let ticks_per_frame = (model.frame_t_states() / T_STATES_PER_TICK) as usize;
    let settings = RustzxSettings {
        machine: if model.has_128k() { ZXMachine::Sinclair128K } else { ZXMachine::Sinclair48K },
        emulation_mode: EmulationMode::FrameCount(1),
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        beeper_enabled: false,
        sound_enabled: true,
        sound_volume: 0,
        sound_sample_rate: ticks_per_frame * FPS,
        load_default_rom: true,
    };
    let mut core = Emulator::new(settings, Hooks).expect("making a core cannot fail");
    let has_written = Arc::new(AtomicBool::new(false));
    core.set_io_extender(Ports {
        wiring: Wiring::new(Hardware::standard(model)),
        t: TStates::ZERO,
        write: None,
        has_written: has_written.clone(),
    });
    core.set_debug_interface(Watcher {
        stops: Stops::new(),
        pc: 0,
        stops_always: false,
        stopping: Owners::NONE,
        has_written,
    });
    core
}

pub(super) fn ports(core: &mut Core) -> &mut Ports {
    core.io_extender().expect("every core is made with ports")
}

pub(super) fn watcher(core: &mut Core) -> &mut Watcher {
    core.debug_interface().expect("every core is made with a watcher")
}

/// The hooks must own what they use. Between runs they hold stand-ins, which this swaps.
pub(super) fn exchange(core: &mut Core, wiring: &mut Wiring, stops: Option<&mut Stops>) {
    std::mem::swap(&mut ports(core).wiring, wiring);
    if let Some(stops) = stops {
        std::mem::swap(&mut watcher(core).stops, stops);
    }
}

pub(super) fn end_frame(core: &mut Core) {
    let paper = *core.screen_buffer().0;
    let wiring = &mut ports(core).wiring;
    wiring.end_frame();
    for (y, line) in paper.chunks_exact(Picture::PAPER_WIDTH).enumerate() {
        wiring.outputs.picture.set_paper_line(y, line);
    }
}

/// Writes a byte, even to the ROM, without the core's picture learning of it.
pub(super) fn force_poke(core: &mut Core, address: u16, value: u8) {
    struct OneByte([PokeAction; 1]);
    impl Poke for OneByte {
        fn actions(&self) -> &[PokeAction] {
            &self.0
        }
    }
    core.execute_poke(OneByte([PokeAction::mem(address, value)]));
}

pub(super) struct Ports {
    pub wiring: Wiring,
    /// The time of the last stop, which has to do for reads.
    pub t: TStates,
    /// The write that the last instruction made, yet to be carried out.
    pub write: Option<(u16, u8)>,
    has_written: Arc<AtomicBool>,
}

impl IoExtender for Ports {
    fn extends_port(&self, port: u16) -> bool {
        self.wiring.devices.claims(port)
    }

    fn read(&mut self, port: u16) -> u8 {
        self.wiring.devices.read(self.t, port).unwrap_or(0xFF)
    }

    fn write(&mut self, port: u16, value: u8) {
        self.write = Some((port, value));
        self.has_written.store(true, Relaxed);
    }
}

/// Decides after each instruction whether the core stops.
pub(super) struct Watcher {
    pub stops: Stops,
    pub pc: u16,
    stops_always: bool,
    stopping: Owners,
    has_written: Arc<AtomicBool>,
}

impl Watcher {
    pub fn prepare(&mut self, stops_always: bool, stopping: Owners) {
        (self.stops_always, self.stopping) = (stops_always, stopping);
        self.has_written.store(false, Relaxed);
    }
}

impl DebugInterface for Watcher {
    #[inline]
    fn check_pc_breakpoint(&mut self, pc: u16) -> bool {
        self.pc = pc;
        self.stops_always
            || self.has_written.load(Relaxed)
            || self.stops.at(pc).include_any(self.stopping)
    }
}

/// The paper's colour numbers.
pub(super) struct Paper(Box<[u8; Picture::PAPER_WIDTH * Picture::PAPER_HEIGHT]>);

impl FrameBuffer for Paper {
    type Context = ();

    fn new(_width: usize, _height: usize, _source: FrameBufferSource, (): ()) -> Self {
        Self(Box::new([0; _]))
    }

    #[inline]
    fn set_color(&mut self, x: usize, y: usize, colour: ZXColor, brightness: ZXBrightness) {
        self.0[y * Picture::PAPER_WIDTH + x] = colour as u8 | (brightness as u8) << 3;
    }
}

/// A real one would cost a system call at every stop.
pub(super) struct NoStopwatch;

impl Stopwatch for NoStopwatch {
    fn new() -> Self {
        Self
    }

    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}
