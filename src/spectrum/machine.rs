//! [`Machine`]: a board, its devices, and the services that watch it run.

use std::ops::RangeInclusive;

use super::board::{Board, Wiring};
use super::clock::TStates;
use super::devices::{Devices, Dos};
use super::outputs::sound::Mixer;
use super::outputs::{EntryWatch, Outputs};
use super::recording::Recordings;
use super::rustzx::{self, roms};
use super::services::typing::{Typist, UntypableChar};
use super::services::{loader_sniffing, tape_traps};
use super::snapshot::paging;
use super::stops::{Owners, RunEnd, Stops};
use super::{
    Config, ConfigError, Core, DosConfig, Hardware, Joystick, Key, Model, MouseButton, Picture,
    Registers, SCREEN_SIZE, Snapshot, StereoSample, config, own, screen,
};
use crate::beta::{Beta128, Time};

/// Why a snapshot cannot run on this machine.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SnapshotError {
    #[error("it needs 128K of memory, and the machine is a 48K")]
    Needs128K,
    #[error("it was saved inside TR-DOS, and the machine has no disk interface")]
    NeedsDos,
}

/// The CPU did not come to an address in the time allowed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the Z80 did not reach {address:04X} in {frames} frames, and is at {pc:04X}")]
pub struct NotReached {
    pub address: u16,
    pub frames: u32,
    pub pc: u16,
}

/// A whole Spectrum. The same calls always give the same results.
pub struct Machine {
    board: EitherBoard,
    wiring: Wiring,
    stops: Stops,
    typist: Typist,
    recordings: Recordings,
}

enum EitherBoard {
    Own(own::Board),
    Rustzx(Box<rustzx::Board>),
}

impl EitherBoard {
    fn get(&self) -> &dyn Board {
        match self {
            Self::Own(board) => board,
            Self::Rustzx(board) => board.as_ref(),
        }
    }

    fn get_mut(&mut self) -> &mut dyn Board {
        match self {
            Self::Own(board) => board,
            Self::Rustzx(board) => board.as_mut(),
        }
    }
}

/// All that decides the future of a machine on our own core.
#[derive(Clone, PartialEq)]
pub(crate) struct State {
    pub(super) board: own::Board,
    pub(super) devices: Devices,
    pub(super) typist: Typist,
}

impl State {
    pub fn hardware(&self) -> Hardware {
        self.devices.hardware
    }
}

/// Making, resetting and running.
impl Machine {
    /// A machine that has just been switched on.
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        let hardware = Hardware { cpu_speed: config.cpu_speed, ..Hardware::standard(config.model) };
        Self::assemble(hardware, Core::Own, config.dos, config.sound_rate)
    }

    /// As [`Self::new`], from hardware that has passed its [check](Hardware::check) for `core`.
    pub(crate) fn assemble(
        hardware: Hardware,
        core: Core,
        dos: Option<DosConfig>,
        sound_rate: Option<u32>,
    ) -> Result<Self, ConfigError> {
        config::check(&hardware, dos.as_ref(), sound_rate)?;
        let (mut wiring, mut stops) = (Wiring::new(hardware), Stops::new());
        wiring.outputs.mixer = sound_rate.map(|rate| Mixer::new(hardware.model, rate));
        stops.set(Owners::TAPE_TRAPS, tape_traps::STOPS, true);
        Dos::set_stops(&mut stops);
        let interface = |dos: &DosConfig| Dos::new(Beta128::new(dos.drives), dos.rom[..].into());
        wiring.devices.dos = dos.as_ref().map(interface);
        let board = match core {
            Core::Own => EitherBoard::Own(own::Board::new(&wiring.devices)),
            Core::Rustzx => EitherBoard::Rustzx(Box::new(rustzx::Board::new(hardware.model))),
        };
        let (typist, recordings) = (Typist::default(), Recordings::default());
        let mut machine = Self { board, wiring, stops, typist, recordings };
        dos.into_iter().for_each(|dos| machine.fit_dos_rom(dos));
        machine.reset();
        Ok(machine)
    }

    /// Puts this ROM, of the right size, into the disk interface, if there is one. The drives stay
    /// as they are.
    pub(crate) fn fit_dos_rom(&mut self, DosConfig { rom, landings, .. }: DosConfig) {
        let Some(dos) = &mut self.wiring.devices.dos else { return };
        let watch = &mut self.wiring.outputs.dos_entries;
        if *dos.rom == rom && watch.is_some() {
            return;
        }
        dos.rom = rom.into();
        *watch = landings.map(|landings| EntryWatch::new(dos.rom.clone(), landings));
        self.stops.set(Owners::DOS_RETURN, 0..0x4000, false);
        self.stops.set(Owners::DOS_RETURN, watch.iter().flat_map(EntryWatch::returns), true);
        self.board.get_mut().take_up_dos_rom(&mut self.wiring);
    }

    /// A silent machine with no disk interface, just switched on.
    pub fn bare(model: Model) -> Self {
        Self::new(Config::new(model)).expect("the default configuration is valid")
    }

    pub fn model(&self) -> Model {
        self.hardware().model
    }

    pub(crate) fn hardware(&self) -> Hardware {
        self.wiring.devices.hardware
    }

    pub(super) fn devices(&self) -> &Devices {
        &self.wiring.devices
    }

    pub(super) fn devices_mut(&mut self) -> &mut Devices {
        &mut self.wiring.devices
    }

    pub(super) fn outputs_mut(&mut self) -> &mut Outputs {
        &mut self.wiring.outputs
    }

    pub(super) fn recordings(&self) -> &Recordings {
        &self.recordings
    }

    pub(super) fn recordings_mut(&mut self) -> &mut Recordings {
        &mut self.recordings
    }

    pub(super) fn counted_parts(
        &mut self,
    ) -> (&mut own::Board, &mut Wiring, &mut Stops, &mut Recordings) {
        let EitherBoard::Own(board) = &mut self.board else { panic!("only our own core counts") };
        (board, &mut self.wiring, &mut self.stops, &mut self.recordings)
    }

    pub(crate) fn core(&self) -> Core {
        match self.board {
            EitherBoard::Own(_) => Core::Own,
            EitherBoard::Rustzx(_) => Core::Rustzx,
        }
    }

    /// Starts again in BASIC, with cleared memory. Disks and the tape stay in; typing is dropped.
    pub fn reset(&mut self) {
        self.start_from(&Snapshot::new(self.model()));
    }

    /// As [`Self::reset`], but a 128K starts as after `USR 0`: in 48 BASIC, and free to page.
    pub(crate) fn reset_into_48_basic(&mut self) {
        self.start_from(&Snapshot { port_7ffd: paging::ROM_48K, ..Snapshot::new(self.model()) });
    }

    /// Starts again in the DOS ROM, which runs `boot`. With no disk interface, it is [`Self::reset`].
    pub fn reset_into_dos(&mut self) {
        let mut state = Snapshot::new(self.model());
        if self.wiring.devices.dos.is_some() {
            state.dos_paged = true;
            state.port_7ffd = paging::ROM_48K;
        }
        self.start_from(&state);
    }

    /// Runs to the end of the current frame.
    pub fn run_frame(&mut self) {
        self.run_to(self.model().frame_end());
    }

    /// Runs for about so many T-states, unless that would come near the end of the frame.
    pub(crate) fn run_within_frame(&mut self, t_states: u32) -> bool {
        let limit = self.frame_position().0 + t_states;
        let fits = limit + t_states < self.model().frame_end().0;
        fits.then(|| self.run_to(TStates(limit))).is_some()
    }

    pub fn run_frames(&mut self, frames: u32) {
        for _ in 0..frames {
            self.run_frame();
        }
    }

    /// Runs at least one instruction, and stops before the one at `address`, whatever is paged in.
    pub fn run_until(&mut self, address: u16, frames: u32) -> Result<(), NotReached> {
        let reached = self.run_until_any(address..=address, frames);
        if reached { Ok(()) } else { Err(NotReached { address, frames, pc: self.pc() }) }
    }

    /// As [`Self::run_until`], for whichever of `addresses` comes first. Says whether one came.
    pub fn run_until_any(&mut self, addresses: RangeInclusive<u16>, frames: u32) -> bool {
        self.stops.set(Owners::CALLER, addresses.clone(), true);
        let reached = (0..frames).any(|_| self.run_to(self.model().frame_end()) != RunEnd::Limit);
        self.stops.set(Owners::CALLER, addresses, false);
        reached
    }

    /// Calls the routine at `registers.pc` with those registers, and gives the registers with which
    /// it returns. The return address, 0000, goes on the stack at `registers.sp`.
    ///
    /// ```
    /// use zxsnake::spectrum::{Machine, Model, Registers};
    ///
    /// let mut machine = Machine::bare(Model::Sinclair48);
    /// machine.poke(0x8000, &[0x29, 0xC9]); // ADD HL,HL; RET
    /// let after = machine.call(Registers { pc: 0x8000, hl: 21, ..Registers::default() }, 1);
    /// assert_eq!(after.unwrap().hl, 42);
    /// ```
    pub fn call(&mut self, registers: Registers, frames: u32) -> Result<Registers, NotReached> {
        const RETURN: u16 = 0;
        let sp = registers.sp.wrapping_sub(2);
        self.set_registers(Registers { sp, ..registers });
        self.poke(sp, &RETURN.to_le_bytes());
        // The frame that is under way does not count, as little may be left of it.
        self.run_until(RETURN, frames.saturating_add(1))?;
        Ok(self.registers())
    }

    /// Frames completed since the machine was made.
    pub fn frames(&self) -> u64 {
        self.wiring.devices.clock.frames
    }

    /// T-states at normal speed since the machine was made.
    pub fn t_states(&self) -> u64 {
        self.wiring.devices.clock.total(self.frame_position())
    }

    /// Emulated time since the machine was made, as [`Beta128`] wants it.
    pub fn now(&self) -> Time {
        self.wiring.devices.clock.time(self.frame_position())
    }

    pub(crate) fn frame_position(&self) -> TStates {
        self.board.get().frame_position(&self.wiring.devices)
    }

    /// Runs until `limit` in this frame, or a stop of the caller's. The services' stops are served.
    pub(crate) fn run_to(&mut self, limit: TStates) -> RunEnd {
        let frame = self.frames();
        loop {
            let end = if self.recordings.is_active() {
                self.run_counted(limit)
            } else {
                self.board.get_mut().run(limit, &mut self.wiring, &mut self.stops)
            };
            if self.serve(end, frame) {
                return end;
            } else if self.frames() != frame || self.frame_position() >= limit {
                return RunEnd::Limit;
            }
        }
    }

    /// Gives the services their turn after a run that began in `frame`, and says whether it ended
    /// at a stop of the caller's.
    pub(super) fn serve(&mut self, end: RunEnd, frame: u64) -> bool {
        let board = self.board.get_mut();
        let owners = match end {
            RunEnd::Limit => Owners::NONE,
            RunEnd::Stop(owners) => owners,
        };
        let is_callers = owners.include_any(Owners::CALLER);
        if owners.include_any(Owners::TYPIST) {
            self.typist.observe(board);
        }
        // A replay has all that it needs of a tape.
        if owners.include_any(Owners::TAPE_TRAPS)
            && !is_callers
            && !self.recordings.is_playing()
            && tape_traps::serve(board, &mut self.wiring)
        {
            self.recordings.note_change();
        }
        if self.frames() != frame {
            self.between_frames();
        }
        is_callers
    }

    fn between_frames(&mut self) {
        loader_sniffing::serve(self.board.get_mut(), &mut self.wiring);
        let (board, devices) = (self.board.get(), &mut self.wiring.devices);
        let polls = devices.keyboard.take_polls();
        if self.typist.is_busy() && !devices.deck.is_loading() {
            devices.keyboard.set_typed(self.typist.next_frame(board, polls));
            self.typist.set_stops(&mut self.stops);
        }
    }

    pub(super) fn start_from(&mut self, snapshot: &Snapshot) {
        self.recordings.note_restart();
        self.typist = Typist::default();
        self.typist.set_stops(&mut self.stops);
        // Time must not run backwards for the devices, so the frame that was under way is over.
        if self.frame_position() > TStates::ZERO {
            self.wiring.end_frame();
        }
        self.wiring.devices.load(snapshot);
        self.wiring.devices.refresh(&mut self.wiring.outputs);
        self.board.get_mut().load(snapshot, &mut self.wiring);
    }
}

/// The whole state, which only our own core has.
impl Machine {
    pub(super) fn own_parts(&self) -> (&own::Board, &Wiring, &Typist) {
        let EitherBoard::Own(board) = &self.board else { panic!("the core is not our own") };
        (board, &self.wiring, &self.typist)
    }

    pub(super) fn own_parts_mut(&mut self) -> (&mut own::Board, &mut Wiring, &Stops) {
        let (board, wiring, stops, _) = self.counted_parts();
        (board, wiring, stops)
    }

    pub(crate) fn state(&self) -> Option<State> {
        let EitherBoard::Own(board) = &self.board else { return None };
        let (devices, typist) = (self.wiring.devices.clone(), self.typist.clone());
        let mut board = board.clone();
        // The CPU counts refreshes in a bit more than R has, which must not make two states differ.
        board.cpu.set_r(board.cpu.r());
        Some(State { board, devices, typist })
    }

    /// Becomes the machine of `state`, at its time. The picture follows with the next frame.
    pub(crate) fn restore(&mut self, State { board, devices, typist }: State) {
        self.recordings.note_restart();
        let outputs = &mut self.wiring.outputs;
        if devices.hardware != self.wiring.devices.hardware {
            outputs.adapt_to(&devices.hardware);
        }
        // What is known of a DOS ROM's entries does not hold for another.
        let dos_rom = devices.dos.as_ref().map(|dos| &dos.rom);
        outputs.dos_entries.take_if(|watch| dos_rom != Some(&watch.rom));
        devices.refresh(outputs);
        outputs.paper.restart(devices.clock.frames);
        typist.set_stops(&mut self.stops);
        (self.board, self.wiring.devices, self.typist) = (EitherBoard::Own(board), devices, typist);
    }
}

/// Memory and registers.
impl Machine {
    /// The address of the next instruction.
    pub fn pc(&self) -> u16 {
        self.board.get().pc()
    }

    /// The byte that the CPU would read at `address`.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.get().peek(address)
    }

    /// The little-endian word at `address`.
    pub fn peek_word(&self, address: u16) -> u16 {
        self.board.get().peek_word(address)
    }

    pub fn peek_bytes(&self, address: u16, length: usize) -> Vec<u8> {
        (0..length).map(|index| self.peek(address.wrapping_add(index as u16))).collect()
    }

    /// Writes `bytes` from `address` on, as the CPU would: those that fall in the ROM are dropped.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.recordings.note_change();
        self.board.get_mut().poke(address, bytes, &mut self.wiring);
    }

    /// Writes a byte to one of the first eight banks, and returns what was there.
    pub(super) fn exchange_in_bank(&mut self, bank: usize, offset: usize, value: u8) -> u8 {
        self.recordings.note_change();
        self.board.get_mut().exchange_in_bank(bank, offset, value, &mut self.wiring)
    }

    pub fn registers(&mut self) -> Registers {
        self.board.get_mut().registers(&mut self.wiring)
    }

    /// Replaces the CPU's registers, which also ends a HALT.
    pub fn set_registers(&mut self, registers: Registers) {
        self.recordings.note_change();
        self.board.get_mut().set_registers(registers, &mut self.wiring);
    }

    /// What a snapshot file holds of the machine's state.
    pub fn snapshot(&mut self) -> Snapshot {
        self.board.get_mut().snapshot(&mut self.wiring)
    }

    /// Resumes from `state`, which may come from another model. Typing is dropped.
    pub fn load_snapshot(&mut self, state: &Snapshot) -> Result<(), SnapshotError> {
        if state.model.has_128k() && !self.model().has_128k() {
            return Err(SnapshotError::Needs128K);
        }
        if state.dos_paged && state.registers.pc < 0x4000 && self.wiring.devices.dos.is_none() {
            return Err(SnapshotError::NeedsDos);
        }
        self.start_from(state);
        Ok(())
    }
}

/// Picture and sound.
impl Machine {
    /// The last complete frame, as the beam drew it.
    pub fn picture(&self) -> &Picture {
        &self.wiring.outputs.picture
    }

    /// The screen memory that is on show: a `.scr` file.
    pub fn screen_bytes(&self) -> [u8; SCREEN_SIZE] {
        self.board.get().screen()
    }

    /// The 24 rows without trailing spaces, as far as the ROM's font spells them.
    pub fn screen_text(&self) -> Vec<String> {
        self.screen_text_in(roms::font())
    }

    /// As [`Self::screen_text`], in a font of eight bytes a character, from the space on.
    pub fn screen_text_in(&self, font: &[u8]) -> Vec<String> {
        screen::text(&self.screen_bytes(), font)
    }

    /// The sound of the frames completed since the last call; none without a `sound_rate`.
    pub fn take_samples(&mut self) -> Vec<StereoSample> {
        self.wiring.outputs.mixer.as_mut().map(|mixer| mixer.take_samples()).unwrap_or_default()
    }

    /// When programs wrote to the AY since the last call. The first call starts the record.
    pub(crate) fn take_ay_writes(&mut self) -> Vec<Time> {
        self.wiring.outputs.ay_writes.replace(Vec::new()).unwrap_or_default()
    }
}

/// Keyboard, mouse and joystick.
impl Machine {
    pub fn set_key(&mut self, key: Key, pressed: bool) {
        self.wiring.devices.keyboard.set(key, pressed);
    }

    pub fn set_joystick(&mut self, switch: Joystick, closed: bool) {
        self.wiring.devices.kempston.set_joystick(switch, closed);
    }

    pub fn set_mouse_button(&mut self, button: MouseButton, pressed: bool) {
        self.wiring.devices.kempston.set_button(button, pressed);
    }

    /// Moves the mouse by so many counts. Its counters have eight bits, so a program mistakes a
    /// move of more than 127 between two of its polls.
    pub fn move_mouse(&mut self, right: i32, down: i32) {
        self.wiring.devices.kempston.move_mouse(right, down);
    }

    pub(crate) fn roll_wheel(&mut self, notches_away: i32) {
        self.wiring.devices.kempston.roll_wheel(notches_away);
    }

    /// Lets go of every key, joystick switch and mouse button. Typing goes on.
    pub fn release_all(&mut self) {
        self.wiring.devices.keyboard.release_all();
        self.wiring.devices.kempston.release_all();
    }

    /// Queues `text`, to be typed whenever the machine waits for keys. `\n` is ENTER, and keywords
    /// are spelled out. At the 128K's menu, text that begins with a character chooses 128 BASIC.
    pub fn type_text(&mut self, text: &str) -> Result<(), UntypableChar> {
        self.typist.queue(text)?;
        self.typist.set_stops(&mut self.stops);
        Ok(())
    }

    /// Whether the program read the keyboard in the last frame, and was not listening to a tape.
    pub(crate) fn is_reading_keys(&self) -> bool {
        self.wiring.devices.deck.is_read_for_keys()
    }

    /// Whether some of the queued text has yet to be typed.
    pub fn is_typing(&self) -> bool {
        self.typist.is_busy()
    }
}

/// The disk interface.
impl Machine {
    /// The disk interface, if one is attached. It is up to date as of the last frame's end.
    pub fn beta(&self) -> Option<&Beta128> {
        self.wiring.devices.dos.as_ref().map(|dos| &dos.beta)
    }

    pub fn beta_mut(&mut self) -> Option<&mut Beta128> {
        self.wiring.devices.dos.as_mut().map(|dos| &mut dos.beta)
    }

    /// The addresses outside [`DosConfig::landings`](super::DosConfig::landings) at which programs
    /// have entered the DOS ROM, in the order of their first use.
    pub fn unsupported_entries(&self) -> &[u16] {
        self.wiring.outputs.dos_entries.as_ref().map_or(&[], |watch| &watch.unsupported)
    }
}
