//! [`Machine`]: a board, its devices, and the services that watch it run.

use super::board::{Board, Stops};
use super::devices::Devices;
use super::pentagon::Pentagon;
use super::sinclair::{Sinclair, roms};
use super::tape::{self, Tape};
use super::typing::{Typist, UntypableChar};
use super::{
    Config, ConfigError, Joystick, Key, Model, MouseButton, Picture, Registers, SCREEN_SIZE,
    Snapshot, StereoSample, screen, snapshot::paging,
};
use crate::beta::{Beta128, Time};

const LOAD: &str = "LOAD \"\"\n";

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
    board: Box<dyn Board + Send>,
    devices: Devices,
    stops: Stops,
    typist: Typist,
}

/// Making, resetting and running.
impl Machine {
    /// A machine that has just been switched on.
    pub fn new(config: Config) -> Result<Self, ConfigError> {
        config.check()?;
        let board: Box<dyn Board + Send> = match config.model {
            Model::Pentagon => Box::new(Pentagon::new(&config)),
            model => Box::new(Sinclair::new(model)),
        };
        let devices = Devices::new(config);
        let mut machine = Self { board, devices, stops: Stops::new(), typist: Typist::default() };
        for address in tape::TRAPS {
            machine.stops.set(address, true);
        }
        machine.reset();
        Ok(machine)
    }

    /// A silent machine with no disk interface, just switched on.
    pub fn bare(model: Model) -> Self {
        Self::new(Config::new(model)).expect("the default configuration is valid")
    }

    pub fn model(&self) -> Model {
        self.devices.model
    }

    /// Starts again in BASIC, with cleared memory. Disks and the tape stay in; typing is dropped.
    pub fn reset(&mut self) {
        self.start_from(&Snapshot::new(self.model()));
    }

    /// Starts again in the DOS ROM, which runs `boot`. With no disk interface, it is [`Self::reset`].
    pub fn reset_into_dos(&mut self) {
        let mut state = Snapshot::new(self.model());
        if self.devices.dos.is_some() {
            state.dos_paged = true;
            state.port_7ffd = paging::ROM_48K;
        }
        self.start_from(&state);
    }

    /// Runs to the end of the current frame.
    pub fn run_frame(&mut self) {
        self.run_frame_or_until(None);
    }

    pub fn run_frames(&mut self, frames: u32) {
        for _ in 0..frames {
            self.run_frame();
        }
    }

    /// Runs at least one instruction, and stops before the one at `address`, whatever is paged in.
    /// The first instruction of an interrupt handler cannot be waited for; take its second.
    pub fn run_until(&mut self, address: u16, frames: u32) -> Result<(), NotReached> {
        let was_a_stop = self.stops.set(address, true);
        let reached = (0..frames).any(|_| self.run_frame_or_until(Some(address)));
        self.stops.set(address, was_a_stop);
        if reached { Ok(()) } else { Err(NotReached { address, frames, pc: self.pc() }) }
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
        self.devices.frames
    }

    /// T-states at normal speed since the machine was made; on a Sinclair, to the nearest four.
    pub fn t_states(&self) -> u64 {
        self.devices.t_states(self.board.frame_position())
    }

    /// Emulated time since the machine was made, as [`Beta128`] wants it.
    pub fn now(&self) -> Time {
        self.devices.now(self.board.frame_position())
    }

    /// Whether `target` was reached before the frame's end.
    fn run_frame_or_until(&mut self, target: Option<u16>) -> bool {
        let frame = self.frames();
        loop {
            self.board.run(&mut self.devices, &mut self.stops);
            let reached = target == Some(self.pc());
            if !reached {
                self.typist.observe(self.board.as_ref());
                tape::serve_trap(self.board.as_mut(), &mut self.devices);
            }
            let frame_ended = self.frames() != frame;
            if frame_ended {
                self.between_frames();
            }
            if reached || frame_ended {
                return reached;
            }
        }
    }

    fn between_frames(&mut self) {
        let polls = self.devices.keyboard.take_polls();
        tape::serve_custom_loader(self.board.as_ref(), &mut self.devices);
        if self.typist.is_busy() && !self.devices.deck.is_playing() {
            let chord = self.typist.next_frame(self.board.as_ref(), polls);
            self.devices.keyboard.set_typed(chord);
            self.typist.set_stops(&mut self.stops);
        }
    }

    fn start_from(&mut self, state: &Snapshot) {
        self.typist = Typist::default();
        self.typist.set_stops(&mut self.stops);
        // Time must not run backwards for the devices, so the frame that was under way is over.
        if self.board.frame_position() > 0 {
            self.devices.end_frame();
        }
        self.devices.restore(state);
        self.board.load(state, &mut self.devices);
    }
}

/// Memory and registers.
impl Machine {
    /// The address of the next instruction.
    pub fn pc(&self) -> u16 {
        self.board.pc()
    }

    /// The byte that the CPU would read at `address`.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.peek(address)
    }

    /// The little-endian word at `address`.
    pub fn peek_word(&self, address: u16) -> u16 {
        self.board.peek_word(address)
    }

    pub fn peek_bytes(&self, address: u16, length: usize) -> Vec<u8> {
        (0..length).map(|index| self.peek(address.wrapping_add(index as u16))).collect()
    }

    /// Writes `bytes` from `address` on, as the CPU would: those that fall in the ROM are dropped.
    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        self.board.poke(address, bytes, &mut self.devices);
    }

    /// The CPU's registers, at the cost that [`Self::snapshot`] describes.
    pub fn registers(&mut self) -> Registers {
        self.snapshot().registers
    }

    /// Replaces the CPU's registers, which also ends a HALT.
    pub fn set_registers(&mut self, registers: Registers) {
        let state = Snapshot { registers, ..self.snapshot() };
        self.board.load(&state, &mut self.devices);
    }

    /// The machine's state. A Sinclair gives it up only by running: it first accepts an interrupt
    /// that is due, and loses a few T-states.
    pub fn snapshot(&mut self) -> Snapshot {
        self.board.snapshot(&mut self.devices)
    }

    /// Resumes from `state`, which may come from another model. Typing is dropped.
    pub fn load_snapshot(&mut self, state: &Snapshot) -> Result<(), SnapshotError> {
        if state.model.has_128k() && !self.model().has_128k() {
            return Err(SnapshotError::Needs128K);
        }
        if state.dos_paged && state.registers.pc < 0x4000 && self.devices.dos.is_none() {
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
        &self.devices.picture
    }

    /// The screen memory that is on show: a `.scr` file.
    pub fn screen_bytes(&self) -> [u8; SCREEN_SIZE] {
        self.board.screen()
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
        self.devices.mixer.as_mut().map(|mixer| mixer.take_samples()).unwrap_or_default()
    }

    /// When programs wrote to the AY since the last call. The first call starts the record.
    pub(crate) fn take_ay_writes(&mut self) -> Vec<Time> {
        self.devices.ay_writes.replace(Vec::new()).unwrap_or_default()
    }
}

/// Keyboard, mouse and joystick.
impl Machine {
    pub fn set_key(&mut self, key: Key, pressed: bool) {
        self.devices.keyboard.set(key, pressed);
    }

    pub fn set_joystick(&mut self, switch: Joystick, closed: bool) {
        self.devices.kempston.set_joystick(switch, closed);
    }

    pub fn set_mouse_button(&mut self, button: MouseButton, pressed: bool) {
        self.devices.kempston.set_button(button, pressed);
    }

    /// Moves the mouse by so many counts. Its counters have eight bits, so a program mistakes a
    /// move of more than 127 between two of its polls.
    pub fn move_mouse(&mut self, right: i32, down: i32) {
        self.devices.kempston.move_mouse(right, down);
    }

    /// Lets go of every key, joystick switch and mouse button. Typing goes on.
    pub fn release_all(&mut self) {
        self.devices.keyboard.release_all();
        self.devices.kempston.release_all();
    }

    /// Queues `text`, to be typed whenever the machine waits for keys. `\n` is ENTER, and keywords
    /// are spelled out. At the 128K's menu, text that begins with a character chooses 128 BASIC.
    pub fn type_text(&mut self, text: &str) -> Result<(), UntypableChar> {
        self.typist.queue(text)?;
        self.typist.set_stops(&mut self.stops);
        Ok(())
    }

    /// Whether some of the queued text has yet to be typed.
    pub fn is_typing(&self) -> bool {
        self.typist.is_busy()
    }
}

/// Tape and disk.
impl Machine {
    /// Puts `tape` in the deck, rewound. It plays by itself whenever a program listens: at once
    /// for the ROM's loader, and in real time for any other.
    pub fn insert_tape(&mut self, tape: Tape) {
        self.devices.deck.insert(tape);
    }

    pub fn rewind_tape(&mut self) {
        self.devices.deck.rewind();
    }

    /// Resets, rewinds, and runs unheard through the start-up and `LOAD ""`, so that the tape's
    /// first program arrives in the next few frames.
    pub fn autoload_tape(&mut self) {
        self.reset();
        self.type_load(if self.model().has_128k() { "\n" } else { LOAD });
    }

    /// As [`Self::autoload_tape`], from where `USR 0` leaves a 128K: in 48 BASIC, but free to page.
    /// Loaders that page with `OUT 32765` need that.
    pub(crate) fn autoload_tape_from_48_basic(&mut self) {
        self.start_from(&Snapshot { port_7ffd: paging::ROM_48K, ..Snapshot::new(self.model()) });
        self.type_load(LOAD);
    }

    fn type_load(&mut self, command: &str) {
        const MOST_FRAMES: u32 = 300;
        self.rewind_tape();
        self.type_text(command).expect("the command has only Spectrum characters");
        // With an empty tape the ROM waits for ever, which is what the user should then see.
        let _ = self.run_until(tape::LD_BYTES, MOST_FRAMES);
        self.take_samples();
    }

    /// Whether the tape is playing in real time, which a host may want to hurry through.
    pub fn is_tape_playing(&self) -> bool {
        self.devices.deck.is_playing()
    }

    /// The blocks that the ROM's SAVE has written since the last call. They also join the end of
    /// the tape in the deck, for VERIFY and LOAD.
    pub fn take_saved_tape(&mut self) -> Tape {
        self.devices.deck.take_saved()
    }

    /// The disk interface, if one is attached. It is up to date as of the last frame's end.
    pub fn beta(&self) -> Option<&Beta128> {
        self.devices.dos.as_ref().map(|dos| &dos.beta)
    }

    pub fn beta_mut(&mut self) -> Option<&mut Beta128> {
        self.devices.dos.as_mut().map(|dos| &mut dos.beta)
    }

    /// The addresses outside [`DosConfig::landings`](super::DosConfig::landings) at which programs
    /// have entered the DOS ROM, in the order of their first use.
    pub fn unsupported_entries(&self) -> &[u16] {
        self.devices.dos.as_ref().map_or(&[], |dos| dos.unsupported_entries())
    }
}
