//! Does the work of the 48K ROM's LD-BYTES and SA-BYTES, which the 128K uses too.
//!
//! Both are caught a little way in, once interrupts are off, because many programs skip their
//! first instructions. Both leave through the routine's own RET.

use crate::spectrum::board::{Board, RomSignature, Wiring};
use crate::spectrum::{Registers, TapeEvent};

pub(in crate::spectrum) const LD_BYTES: u16 = 0x0556;
const LOADING: RomSignature = RomSignature { address: 0x056B, code: [0xC0, 0xCD, 0xE7, 0x05] };
const LOAD_RET: u16 = 0x05E2;
const SAVING: RomSignature = RomSignature { address: 0x04D5, code: [0x3E, 0x02, 0x47, 0x10] };
const SAVE_RET: u16 = 0x053E;
const RESET: u16 = 0x0000;

/// Where the board must stop for [`serve`].
pub(in crate::spectrum) const STOPS: [u16; 3] = [LOADING.address, SAVING.address, RESET];

const CARRY: u8 = 0x01;
const ZERO: u8 = 0x40;
/// The flags after the ROM's closing `CP 1`, when the checksum is right.
const LOADED: u8 = 0x93;

/// Loads or saves a block, if that is what the ROM is about to do, and returns whether it did.
pub(in crate::spectrum) fn serve(board: &mut dyn Board, wiring: &mut Wiring) -> bool {
    if board.is_at(&LOADING) {
        load_at_once(board, wiring).is_some()
    } else if board.is_at(&SAVING) {
        let mut registers = board.registers(wiring);
        let block = save(&mut registers, board);
        wiring.outputs.saved_tape.blocks.push(block.clone());
        wiring.devices.deck.record(block);
        board.set_registers(registers, wiring);
        true
    } else {
        if board.pc() == RESET && !wiring.devices.dos_paged() {
            wiring.outputs.tape_event = Some(TapeEvent::Reset);
        }
        false
    }
}

/// Gives `None` where the ROM must listen for itself.
fn load_at_once(board: &mut dyn Board, wiring: &mut Wiring) -> Option<()> {
    let now = wiring.devices.clock.total(board.frame_position(&wiring.devices));
    wiring.devices.deck.answer_rom_loader(now).then_some(())?;
    let mut registers = board.registers(wiring);
    let Registers { ix: start, de: length, af_alt, .. } = registers;
    let request = (u32::from(start) << 16 | u32::from(length)) ^ u32::from(af_alt & 0xFF00);
    let with_flag_and_checksum = usize::from(length) + 2;
    let block = wiring.devices.deck.take_rom_bytes(now, with_flag_and_checksum, request)?;
    let (loaded, bytes_read) = load(&mut registers, &block, board);
    let is_whole = bytes_read == block.len();
    // The bit timer, the border's colour, and the last edge's level for a program that reads on.
    let is_high = !is_whole && wiring.devices.deck.is_next_pulse_high();
    registers.bc = if is_high { 0xB021 } else { 0xB001 };
    board.poke(start, &loaded, wiring);
    board.set_registers(registers, wiring);
    wiring.devices.deck.end_rom_load(bytes_read, is_whole);
    Some(())
}

/// Returns the bytes for IX, of which DE are wanted, and how many of the block were read. A' is the
/// flag byte that is wanted; F' has carry to load and none to verify, and zero if the flag byte
/// counts as data.
fn load(registers: &mut Registers, block: &[u8], board: &dyn Board) -> (Vec<u8>, usize) {
    let [wanted_flag, entry_flags] = registers.af_alt.to_be_bytes();
    let mut expects_flag = entry_flags & ZERO == 0;
    let (mut loaded, mut parity, mut bytes_read) = (Vec::new(), 0, 0);
    // What the ROM returns when the signal ends too soon.
    let mut result = [0, ZERO];
    for &byte in block {
        (parity, bytes_read) = (parity ^ byte, bytes_read + 1);
        registers.hl = u16::from_be_bytes([parity, byte]);
        if registers.de == 0 {
            result = [parity, if parity == 0 { LOADED } else { 0 }];
            break;
        }
        let expected = match (expects_flag, entry_flags & CARRY != 0) {
            (true, _) => wanted_flag,
            (false, true) => byte,
            (false, false) => board.peek(registers.ix),
        };
        if byte != expected {
            result = [byte ^ expected, 0];
            break;
        }
        if !std::mem::take(&mut expects_flag) {
            loaded.push(byte);
            (registers.ix, registers.de) = (registers.ix.wrapping_add(1), registers.de - 1);
        }
    }
    registers.af = u16::from_be_bytes(result);
    registers.pc = LOAD_RET;
    (loaded, bytes_read)
}

/// The ROM has already moved IX down and DE up by one, for the flag byte that is in A'.
fn save(registers: &mut Registers, board: &dyn Board) -> Vec<u8> {
    let [flag, _] = registers.af_alt.to_be_bytes();
    let data = (1..registers.de).map(|index| board.peek(registers.ix.wrapping_add(index)));
    let mut block: Vec<u8> = [flag].into_iter().chain(data).collect();
    block.push(block.iter().fold(0, |parity, byte| parity ^ byte));

    registers.ix = registers.ix.wrapping_add(block.len() as u16);
    registers.de = 0xFFFF;
    registers.af = u16::from(ZERO | CARRY);
    registers.pc = SAVE_RET;
    block
}
