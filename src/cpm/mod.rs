//! CP/M 2.2 on our Z80, with the BDOS and the BIOS written in Rust. It knows no file and no clock.
//!
//! [`run`] loads a program into a [`Machine`], whose BDOS and BIOS are only traps, and serves each
//! call from a [`Console`] and from [`Drives`]. A [`Drive`] holds whole files by name, so the
//! directory entries and blocks that a program sees are made up when it asks. [`Disc`] is a drive
//! read from an image. For whoever implements the console, [`terminal`] interprets what programs
//! print, and [`Pace`] says how long it would have taken.
//!
//! Not emulated: the BIOS's sector reads and writes, ports, interrupts, the IOBYTE's redirections,
//! and a BDOS that calls a BIOS which the program has patched.

mod bdos;
mod bios;
mod drives;
mod dsk;
mod machine;
mod name;
mod pace;
mod paper;
pub mod terminal;
mod waiting;

use std::io;

use bdos::Bdos;
pub use drives::{Drive, DriveError, DriveWriter, Drives, Entry, FileId, LARGEST_FILE, Letter};
pub use dsk::Disc;
pub use machine::LARGEST_PROGRAM;
use machine::{Call, Event, Machine};
pub use name::{FileSpec, Name};
pub use pace::{Pace, Speed};
pub use paper::Paper;
pub use waiting::Poll;
use waiting::WaitDetector;

/// The console hears of the time at least this often, in T-states.
const SLICE: u32 = 20_000;
const RECORD: usize = 128;
const EXTENT_RECORDS: usize = 128;
/// Ctrl-Z, which ends a text and fills up its last record.
pub const END_OF_TEXT: u8 = 0x1A;

/// The keyboard, the screen and the printer. An error ends the program.
pub trait Console {
    fn pass_time(&mut self, t_states: u32) -> Flow;

    fn has_key(&mut self, poll: Poll) -> Flow<bool>;

    /// Waits for one.
    fn read_key(&mut self) -> Flow<u8>;

    fn write(&mut self, byte: u8) -> Flow;

    /// Sends a byte to the printer.
    fn list(&mut self, byte: u8);

    fn toggle_printer_echo(&mut self);

    /// The program has been given, opened or made a file that is not named after itself, as tools do.
    fn note_foreign_file(&mut self);
}

/// Why a program ended.
#[derive(Debug, thiserror::Error)]
pub enum End {
    /// The usual way.
    #[error("the program finished")]
    WarmBoot,
    #[error("the user ended the program")]
    Quit,
    #[error("the input ended")]
    InputRanOut,
    #[error("crashed: it reached a HALT at {0:04X}h with interrupts off")]
    Halted(u16),
    #[error(transparent)]
    Drive(#[from] DriveError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub type Flow<T = ()> = Result<T, End>;

/// A program in memory.
pub struct Program {
    name: Name,
    machine: Machine,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error("is empty")]
    Empty,
    #[error("is over {LARGEST_PROGRAM} bytes, too large for a CP/M program")]
    TooLarge,
    #[error("carries system extensions for CP/M 3, and this is CP/M 2.2")]
    NeedsCpm3,
    #[error("cannot take this command tail, which must be at most 126 ASCII characters")]
    BadTail,
}

impl Program {
    /// `tail` is what follows the program's name in the command, with its leading space.
    pub fn load(name: Name, code: &[u8], tail: &str) -> Result<Self, LoadError> {
        const RET: u8 = 0xC9;
        match code {
            [] => Err(LoadError::Empty),
            _ if code.len() > LARGEST_PROGRAM => Err(LoadError::TooLarge),
            // Such a program begins with a page that CP/M 2.2 is meant to return from.
            [RET, ..] if code.len() > 0x100 => Err(LoadError::NeedsCpm3),
            _ if tail.len() > RECORD - 2 || !tail.is_ascii() => Err(LoadError::BadTail),
            _ => Ok(Self { name, machine: Machine::new(code, &tail.to_ascii_uppercase()) }),
        }
    }

    /// Sets the R register, from which some games take their chance.
    pub fn seed(&mut self, refresh: u8) {
        self.machine.cpu.set_r(refresh);
    }

    /// Whether it is written for one computer's own hardware, which is not here.
    pub fn has_written_ports(&self) -> bool {
        self.machine.has_written_ports()
    }

    /// The first 256-byte pages from 0100h, as `SAVE` writes them.
    pub fn pages(&self, count: u8) -> Vec<u8> {
        self.machine.bytes(machine::TPA, usize::from(count) << 8)
    }
}

/// Runs a program to its end. What it wrote is on its drives then, even in files left open.
pub fn run(program: &mut Program, console: &mut dyn Console, drives: &mut Drives) -> End {
    let Program { name, machine } = program;
    machine.set_byte(machine::DRIVE_AND_USER, drives.user << 4 | drives.current.0);
    let (bdos, waiting) = (Bdos::new(drives), WaitDetector::default());
    let mut system = System { program: *name, machine, console, drives, bdos, waiting };
    system.note_file_in_tail();
    let end = loop {
        if let Err(end) = system.step() {
            break end;
        }
    };
    drives.close_all().map_or_else(End::from, |()| end)
}

/// All that a call may touch.
struct System<'a> {
    program: Name,
    machine: &'a mut Machine,
    console: &'a mut dyn Console,
    drives: &'a mut Drives,
    bdos: Bdos,
    waiting: WaitDetector,
}

impl System<'_> {
    fn step(&mut self) -> Flow {
        let (event, t_states) = self.machine.run(SLICE);
        self.waiting.pass_time(t_states);
        self.console.pass_time(t_states)?;
        let call = match event {
            Event::TimeUp => return Ok(()),
            Event::Halted(address) => return Err(End::Halted(address)),
            Event::Call(call) => call,
        };
        if !call.is_poll() {
            self.waiting.reset();
        }
        let result = match call {
            Call::Bdos { function, argument } => self.call_bdos(function, argument, call)?,
            Call::Bios { entry, argument } => self.call_bios(entry, argument, call)?,
        };
        self.machine.give(call, result);
        Ok(())
    }

    fn has_key(&mut self, call: Call) -> Flow<bool> {
        let poll = self.waiting.judge(self.machine, call);
        if poll == Poll::Idle {
            self.drives.save_all()?;
        }
        self.console.has_key(poll)
    }

    fn read_key(&mut self) -> Flow<u8> {
        // The user may close the terminal instead of typing.
        self.drives.save_all()?;
        self.waiting.reset();
        self.console.read_key()
    }
}
