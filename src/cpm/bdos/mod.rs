//! The BDOS's functions, by the numbers and with the results of the CP/M 2.2 manual.

mod console;
mod directory;
mod files;

use std::collections::VecDeque;

pub use directory::PARAMETER_BLOCK;

use super::bios::READY;
use super::machine::{ALLOCATION_VECTOR, Call, DEFAULT_DMA, DISK_PARAMETERS, IOBYTE};
use super::{Drives, END_OF_TEXT, End, Flow, Letter, System};

pub const CONSOLE_INPUT: u8 = 1;
pub const DIRECT_CONSOLE: u8 = 6;
pub const CONSOLE_STATUS: u8 = 11;
/// Arguments of [`DIRECT_CONSOLE`]. Any other is printed.
pub const DIRECT_INPUT: u8 = 0xFF;
pub const DIRECT_STATUS: u8 = 0xFE;

const VERSION: u16 = 0x0022;
const GET_USER: u8 = 0xFF;

pub struct Bdos {
    dma: u16,
    /// Where the console's cursor is, for tabs.
    column: u8,
    /// A bit for each drive that has been used.
    logged_in: u16,
    /// The directory entries that a search has still to give.
    found: VecDeque<directory::RawEntry>,
}

impl Bdos {
    pub fn new(drives: &Drives) -> Self {
        let logged_in = 1 | 1 << drives.current.0;
        Self { dma: DEFAULT_DMA, column: 0, logged_in, found: VecDeque::new() }
    }
}

impl System<'_> {
    pub(super) fn call_bdos(&mut self, function: u8, argument: u16, call: Call) -> Flow<u16> {
        let byte = argument as u8;
        match function {
            0 => return Err(End::WarmBoot),
            CONSOLE_INPUT => return self.read_and_echo().map(u16::from),
            2 => self.write_expanding_tabs(byte)?,
            3 => return Ok(END_OF_TEXT.into()),
            5 => self.console.list(byte),
            DIRECT_CONSOLE if !call.is_poll() => self.console.write(byte)?,
            DIRECT_CONSOLE | CONSOLE_STATUS => {
                return Ok(match self.has_key(call)? {
                    true if call.takes_key() => self.read_key()?.into(),
                    true => READY,
                    false => 0,
                });
            }
            7 => return Ok(self.machine.byte(IOBYTE).into()),
            8 => self.machine.set_byte(IOBYTE, byte),
            9 => self.print_string(argument)?,
            10 => self.read_line(argument)?,
            12 => return Ok(VERSION),
            13 => {
                self.drives.save_all()?;
                (self.drives.current, self.drives.protected) = (Letter::A, 0);
                (self.bdos.dma, self.bdos.logged_in) = (DEFAULT_DMA, 1);
            }
            14 => self.drives.current = self.log_in(Letter(byte))?,
            17 => return self.search_first(argument).map(u16::from),
            18 => return Ok(self.search_next().into()),
            15 | 16 | 19..=23 | 30 | 33..=36 | 40 => {
                return self.call_with_fcb(function, argument).map(u16::from);
            }
            24 => return Ok(self.bdos.logged_in),
            25 => return Ok(self.drives.current.0.into()),
            26 => self.bdos.dma = argument,
            27 => return self.fill_allocation_vector().map(|()| ALLOCATION_VECTOR),
            28 => self.drives.protected |= 1 << self.drives.current.0,
            29 => return Ok(self.read_only_vector()),
            31 => return Ok(DISK_PARAMETERS),
            32 if byte == GET_USER => return Ok(self.drives.user.into()),
            32 => self.drives.user = byte & 0x1F,
            37 => {
                self.bdos.logged_in &= !argument;
                self.drives.protected &= !argument;
            }
            // The punch, which is not connected, and the functions of later systems.
            _ => {}
        }
        Ok(0)
    }

    fn log_in(&mut self, letter: Letter) -> Flow<Letter> {
        self.drives.drive(letter)?;
        self.bdos.logged_in |= 1 << letter.0;
        Ok(letter)
    }

    fn read_only_vector(&mut self) -> u16 {
        let letters: Vec<_> = self.drives.letters().collect();
        let read_only = letters.into_iter().filter(|&letter| self.drives.is_read_only(letter));
        read_only.map(|letter| 1 << letter.0).sum()
    }
}
