//! Our end of DZRP 2.1, the protocol of DeZog, as bytes in and bytes out.
//!
//! DeZog loads programs as a ZX Next has them, in banks and slots of 8K, whatever machine the other
//! end names. So we name the Next, and each of our banks is two of its. The Next's own hardware
//! reads as zeros.

use anyhow::{Context, bail, ensure};

use super::breakpoints::Trigger;
use super::commands::Reply;
use super::expression::Location;
use super::registers::Register;
use super::{Debugger, Goal, Stop, View};
use crate::session::Session;
use crate::spectrum::{Access, Hit, Page, Registers};

/// The longest that is meant is a write of all 64K.
pub const LONGEST_PAYLOAD: usize = 0x10000 + 256;
/// The payload's length, the sequence number and the command.
const HEADER: usize = 6;
const VERSION: [u8; 3] = [2, 1, 0];
const ZX_NEXT: u8 = 4;
const SLOT_SIZE: usize = 0x2000;
const ROM: u8 = 0xFF;
/// Bits of port 7FFD.
const BANK: u8 = 0x07;
const ROM_48K: u8 = 0x10;

/// By DeZog's numbers.
const REGISTERS: [&str; 36] = [
    "pc", "sp", "af", "bc", "de", "hl", "ix", "iy", "af'", "bc'", "de'", "hl'", "ir", "im", "f",
    "a", "c", "b", "e", "d", "l", "h", "ixl", "ixh", "iyl", "iyh", "f'", "a'", "c'", "b'", "e'",
    "d'", "l'", "h'", "r", "i",
];

mod command {
    pub const INIT: u8 = 1;
    pub const CLOSE: u8 = 2;
    pub const GET_REGISTERS: u8 = 3;
    pub const SET_REGISTER: u8 = 4;
    pub const WRITE_BANK: u8 = 5;
    pub const CONTINUE: u8 = 6;
    pub const PAUSE: u8 = 7;
    pub const READ_MEM: u8 = 8;
    pub const WRITE_MEM: u8 = 9;
    pub const SET_SLOT: u8 = 10;
    pub const GET_TBBLUE_REG: u8 = 11;
    pub const SET_BORDER: u8 = 12;
    pub const LOOPBACK: u8 = 15;
    pub const GET_SPRITES_PALETTE: u8 = 16;
    pub const GET_SPRITES_CLIP_WINDOW: u8 = 17;
    pub const GET_SPRITES: u8 = 18;
    pub const GET_SPRITE_PATTERNS: u8 = 19;
    pub const READ_PORT: u8 = 20;
    pub const WRITE_PORT: u8 = 21;
    pub const INTERRUPT_ON_OFF: u8 = 23;
    pub const ADD_BREAKPOINT: u8 = 40;
    pub const REMOVE_BREAKPOINT: u8 = 41;
    pub const ADD_WATCHPOINT: u8 = 42;
    pub const REMOVE_WATCHPOINT: u8 = 43;
    pub const READ_STATE: u8 = 50;
}

/// Why the machine has stopped, as a notification has it.
mod reason {
    pub const NONE: u8 = 0;
    pub const PAUSE: u8 = 1;
    pub const BREAKPOINT: u8 = 2;
    pub const READ: u8 = 3;
    pub const WRITE: u8 = 4;
    pub const OTHER: u8 = 255;
}

/// A breakpoint or a watchpoint of the client's.
struct Point {
    id: u16,
    /// Among the debugger's.
    number: u32,
    trigger: Trigger,
    /// As the client gave it: one more than the bank's number, or 0 for any.
    bank: u8,
}

/// One client, from its first byte until it is [closed](Self::close).
#[derive(Default)]
pub struct Connection {
    received: Vec<u8>,
    /// For the host to send.
    pub output: Vec<u8>,
    has_begun: bool,
    awaits_stop: bool,
    points: Vec<Point>,
}

impl Connection {
    /// Answers each message that these bytes complete. After an error it must be closed.
    pub fn receive(
        &mut self,
        bytes: &[u8],
        debugger: &mut Debugger,
        session: &mut Session,
    ) -> anyhow::Result<()> {
        self.received.extend(bytes);
        while let Some(length) =
            self.received.first_chunk().map(|&length| u32::from_le_bytes(length) as usize)
        {
            ensure!(length <= LONGEST_PAYLOAD, "a message of {length} bytes is too long");
            if self.received.len() < HEADER + length {
                break;
            }
            let message: Vec<_> = self.received.drain(..HEADER + length).collect();
            let (sequence, command) = (message[4], message[5]);
            ensure!(sequence != 0, "a command has no sequence number");
            ensure!(self.has_begun || command == command::INIT, "it did not begin as DZRP does");
            debugger.notice_changes(session);
            let answer = self.answer(command, &message[HEADER..], debugger, session)?;
            self.send(sequence, &answer);
            if command == command::PAUSE {
                self.note_stop(Stop::Paused, debugger, session);
            }
        }
        Ok(())
    }

    /// Whether the client has set the machine running.
    pub fn awaits_stop(&self) -> bool {
        self.awaits_stop
    }

    pub fn note_stop(&mut self, stop: Stop, debugger: &Debugger, session: &Session) {
        const PAUSE_NOTIFICATION: u8 = 1;
        if !std::mem::take(&mut self.awaits_stop) {
            return;
        }
        let view = debugger.view(session);
        let here = |reason, address| {
            (reason, address, slot_bank(&view, address).wrapping_add(1), String::new())
        };
        let own = |number| self.points.iter().find(|point| point.number == number);
        let (reason, address, bank, text) = match stop {
            Stop::Done => here(reason::NONE, view.pc()),
            Stop::Paused => here(reason::PAUSE, view.pc()),
            Stop::Breakpoint { number, hit } if let Some(point) = own(number) => match hit {
                Some(Hit::Access { access: Access::Read, address, .. }) => {
                    here(reason::READ, address)
                }
                Some(Hit::Access { address, .. }) => here(reason::WRITE, address),
                _ => (reason::BREAKPOINT, view.pc(), point.bank, String::new()),
            },
            _ => (
                reason::OTHER,
                view.pc(),
                0,
                Reply::to_stop(stop, debugger, session).lines.join("\n"),
            ),
        };
        let [low, high] = address.to_le_bytes();
        self.send(
            0,
            &[&[PAUSE_NOTIFICATION, reason, low, high, bank], text.as_bytes(), &[0]].concat(),
        );
    }

    /// Takes away what the client has set.
    pub fn close(&mut self, debugger: &mut Debugger, session: &mut Session) {
        self.remove(|_| true, debugger);
        if std::mem::take(&mut self.awaits_stop) {
            debugger.pause(session);
        }
    }

    fn send(&mut self, sequence: u8, payload: &[u8]) {
        self.output.extend((payload.len() as u32 + 1).to_le_bytes());
        self.output.push(sequence);
        self.output.extend(payload);
    }

    fn answer(
        &mut self,
        command: u8,
        payload: &[u8],
        debugger: &mut Debugger,
        session: &mut Session,
    ) -> anyhow::Result<Vec<u8>> {
        let word = |low, high| u16::from_le_bytes([low, high]);
        let view = debugger.view(session);
        let registers = view.registers();
        match (command, payload) {
            (command::INIT, [_, _, _, ..]) => {
                self.has_begun = true;
                debugger.pause(session);
                let name = concat!("zxsnake ", env!("CARGO_PKG_VERSION"), "\0");
                return Ok([&[0][..], &VERSION, &[ZX_NEXT], name.as_bytes()].concat());
            }
            (command::CLOSE, []) => self.close(debugger, session),
            (command::GET_REGISTERS, []) => return Ok(report_registers(&view)),
            (command::SET_REGISTER, &[number, low, high]) => {
                let register =
                    REGISTERS.get(usize::from(number)).and_then(|name| Register::named(name));
                let registers =
                    register.context("there is no such register")?.set(&registers, word(low, high));
                debugger.change(session, |machine| machine.set_registers(registers))?;
            }
            (command::WRITE_BANK, [bank, bytes @ ..]) if bytes.len() <= SLOT_SIZE => {
                let (page, offset) = (Page::bank(bank / 2), usize::from(bank % 2) * SLOT_SIZE);
                if view.machine.page(page).is_none() {
                    return Ok(format!("\x01this machine has no bank {page}\0").into());
                }
                debugger.change(session, |machine| machine.poke_bank(page, offset, bytes))?;
                return Ok(vec![0, 0]);
            }
            (command::CONTINUE, &[first, a, b, second, c, d, ..]) => {
                let addresses =
                    [(first != 0).then_some(word(a, b)), (second != 0).then_some(word(c, d))];
                debugger.start(Goal::Address(addresses));
                self.awaits_stop = true;
            }
            (command::PAUSE, []) => drop(debugger.pause(session)),
            (command::READ_MEM, &[_, a, b, c, d]) => {
                return Ok(view.span(word(a, b), word(c, d).into()));
            }
            (command::WRITE_MEM, [_, low, high, bytes @ ..]) => {
                debugger.change(session, |machine| machine.poke(word(*low, *high), bytes))?;
            }
            (command::SET_SLOT, &[slot @ ..8, bank]) => {
                return set_slot(slot, bank, debugger, session);
            }
            (command::SET_BORDER, &[colour]) => {
                debugger.change(session, |machine| machine.use_port(0xFE, Some(colour & 7)))?;
            }
            (command::READ_PORT, &[low, high]) => {
                return Ok(vec![
                    debugger.change(session, |machine| machine.use_port(word(low, high), None))?,
                ]);
            }
            (command::WRITE_PORT, &[low, high, value]) => {
                debugger
                    .change(session, |machine| machine.use_port(word(low, high), Some(value)))?;
            }
            (command::INTERRUPT_ON_OFF, &[on]) => {
                let registers = Registers { iff1: on != 0, iff2: on != 0, ..registers };
                debugger.change(session, |machine| machine.set_registers(registers))?;
            }
            // DeZog works out conditions by itself.
            (command::ADD_BREAKPOINT, &[low, high, bank, ..]) => {
                let trigger = Trigger::Execution(location(word(low, high), bank));
                return Ok(self.add(trigger, bank, debugger).to_le_bytes().into());
            }
            (command::REMOVE_BREAKPOINT, &[low, high]) => {
                self.remove(|point| point.id == word(low, high), debugger)
            }
            (
                command::ADD_WATCHPOINT | command::REMOVE_WATCHPOINT,
                &[a, b, bank, c, d, kind @ 1..=3],
            ) => {
                let accesses =
                    [&[Access::Read][..], &[Access::Write], &[Access::Read, Access::Write]];
                let (start, length) = (location(word(a, b), bank), word(c, d).into());
                let trigger =
                    Trigger::Memory { accesses: accesses[usize::from(kind - 1)], start, length };
                if command == command::ADD_WATCHPOINT {
                    return Ok(vec![(self.add(trigger, bank, debugger) == 0).into()]);
                }
                self.remove(|point| point.trigger == trigger, debugger);
            }
            (command::LOOPBACK, _) => return Ok(payload.into()),
            // An empty answer says that there is none to be had.
            (command::READ_STATE, []) => {}
            (command::GET_TBBLUE_REG, [_]) => return Ok(vec![0]),
            (command::GET_SPRITES_PALETTE, [_]) => return Ok(vec![0; 512]),
            (command::GET_SPRITES_CLIP_WINDOW, []) => return Ok(vec![0; 5]),
            (command::GET_SPRITES, &[_, count]) => return Ok(vec![0; 5 * usize::from(count)]),
            (command::GET_SPRITE_PATTERNS, &[_, count @ ..=64] | &[_, _, count @ ..=64, 0]) => {
                return Ok(vec![0; 256 * usize::from(count)]);
            }
            _ => bail!("command {command} with {} bytes is none that zxsnake knows", payload.len()),
        }
        Ok(Vec::new())
    }

    /// Returns its id, or 0 if there are too many.
    fn add(&mut self, trigger: Trigger, bank: u8, debugger: &mut Debugger) -> u16 {
        const MOST_POINTS: u16 = 4096;
        // They are kept in the order of their ids.
        let gap = (1..)
            .zip(&self.points)
            .position(|(id, point)| point.id != id)
            .unwrap_or(self.points.len());
        let id = gap as u16 + 1;
        if id > MOST_POINTS {
            return 0;
        }
        let number = debugger.breakpoints_mut().add(trigger.clone(), None);
        self.points.insert(gap, Point { id, number, trigger, bank });
        id
    }

    fn remove(&mut self, is_unwanted: impl Fn(&Point) -> bool, debugger: &mut Debugger) {
        for point in self.points.extract_if(.., |point| is_unwanted(point)) {
            debugger.breakpoints_mut().remove(|breakpoint| breakpoint.number == point.number);
        }
    }
}

/// Only at C000 does a bank have to take turns.
fn location(address: u16, bank: u8) -> Location {
    Location::new(
        address,
        bank.checked_sub(1).filter(|_| address >= 0xC000).map(|bank| Page::bank(bank / 2)),
    )
}

/// The 8K bank at `address`.
fn slot_bank(view: &View, address: u16) -> u8 {
    view.page_at(address)
        .bank_number()
        .map_or(ROM, |bank| bank * 2 + (usize::from(address) / SLOT_SIZE % 2) as u8)
}

fn report_registers(view: &View) -> Vec<u8> {
    const PAIRS: usize = 12;
    let registers = view.registers();
    let pairs = REGISTERS[..PAIRS].iter().filter_map(|name| Register::named(name));
    let mut report: Vec<_> = pairs.flat_map(|pair| pair.get(&registers).to_le_bytes()).collect();
    report.extend([registers.r, registers.i, registers.im, 0, 8]);
    report.extend((0..=u16::MAX).step_by(SLOT_SIZE).map(|address| slot_bank(view, address)));
    report
}

/// Answers 0 if the slot has that bank now.
fn set_slot(
    slot: u8,
    bank: u8,
    debugger: &mut Debugger,
    session: &mut Session,
) -> anyhow::Result<Vec<u8>> {
    let (port_7ffd, ..) = debugger.view(session).machine.paging_ports();
    // A load begins with the ROM, which on a Next is the 48K's, and no other paging is left.
    let wanted = match (slot, bank) {
        (0 | 1, 0xFE..) => Some(port_7ffd & BANK | ROM_48K),
        (6 | 7, ..16) => Some(port_7ffd & !BANK | (bank / 2)),
        _ => None,
    };
    if let Some(port_7ffd) = wanted {
        debugger.change(session, |machine| machine.force_paging(port_7ffd))?;
    }
    let found = slot_bank(&debugger.view(session), u16::from(slot) * SLOT_SIZE as u16);
    Ok(vec![(found != bank && (found, bank) != (ROM, ROM - 1)).into()])
}
