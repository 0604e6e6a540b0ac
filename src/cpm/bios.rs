//! The BIOS's jump table. Drives have files and no sectors, so reading or writing one fails.

use super::machine::{Call, DISK_HEADER};
use super::{END_OF_TEXT, End, Flow, Letter, System};

const BOOT: u8 = 0;
const WBOOT: u8 = 1;
pub const CONST: u8 = 2;
pub const CONIN: u8 = 3;
const CONOUT: u8 = 4;
const LIST: u8 = 5;
const READER: u8 = 7;
pub const SELDSK: u8 = 9;
const READ: u8 = 13;
const WRITE: u8 = 14;
const LISTST: u8 = 15;
pub const SECTRAN: u8 = 16;
pub const ENTRIES: u16 = 17;

pub const READY: u16 = 0xFF;
const FAILED: u16 = 1;

impl System<'_> {
    pub(super) fn call_bios(&mut self, entry: u8, argument: u16, call: Call) -> Flow<u16> {
        let byte = argument as u8;
        Ok(match entry {
            BOOT | WBOOT => return Err(End::WarmBoot),
            CONST => READY * u16::from(self.has_key(call)?),
            CONIN => self.read_key()?.into(),
            CONOUT => self.console.write(byte).map(|()| byte.into())?,
            LIST => {
                self.console.list(byte);
                byte.into()
            }
            READER => END_OF_TEXT.into(),
            SELDSK if self.drives.has(Letter(byte)) => DISK_HEADER,
            READ | WRITE => FAILED,
            LISTST => READY,
            SECTRAN => argument,
            _ => 0,
        })
    }
}
