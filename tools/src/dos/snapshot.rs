//! GO TO, and the entries that TR-DOS has for its Magic button. These use no variable of the DOS and no BASIC,
//! which is why loaders like them. Their drive is described by two bytes in the screen.

use super::emit::Dos;
use crate::asm::*;
use crate::platform::basic::{BORDCR, KSTATE, SCREEN};
use crate::platform::hardware::*;
use crate::platform::variables::{self as dos, DISK_HAS_TWO_SIDES, PLAIN_HOOK};

const DISK_TYPE: u16 = 0x4010;
const LATCH_VALUE: u16 = 0x4011;
/// Holds `IS_128K` if `PAGING_VALUE` is to be written.
const MODEL: u16 = 0x5B08;
const IS_128K: u8 = 0xEE;
const PAGING_VALUE: u16 = 0x5B5C;
const TRIES: u8 = 20;

pub fn fixed(a: &mut Asm) {
    resume(a);
    sides(a);
    read_sector(a);
    write_sector(a);
    seek(a);
}

pub fn free(a: &mut Asm) {
    go_to_command(a);
    load_banks(a);
}

/// `GO TO "name" CODE`. A snapshot is all of 4000-FFFF, with its SP as the start address and the
/// registers stacked. It does not hold the interrupt mode: a name that begins with `$` asks for 2.
fn go_to_command(a: &mut Asm) {
    const SECTORS: u8 = 192;
    a.proc("go_to_command").call("parse_name").call("parse_last_type").call("open_source_disk");
    a.call("require_file").ld(A, at(dos::ENTRY_SECTORS)).cp(SECTORS).jp_if(NZ, "nonsense");

    // The first sector is read last, so until then its place can hold the stack.
    a.ld(SP, SCREEN + 256).ld(HL, at(dos::ENTRY_START)).push(HL);
    a.ld(HL, at(dos::ENTRY_POSITION)).push(HL);
    a.ld(HL, at(dos::ENTRY)).push(HL).ld(DE, u16::from_le_bytes(*b"@ ")).or(A).sbc(HL, DE);
    a.call_if(Z, "load_banks").di().pop(HL).ld(A, L).cp('$').when(Z, |a| a.im(2));
    a.call("drive_type").ld(A, at(HL)).ld(at(DISK_TYPE), A);
    a.ld(A, at(dos::LATCH_COPY)).or(SIDE_0).ld(at(LATCH_VALUE), A);

    a.pop(DE).push(DE).ld(HL, SCREEN + 256).inc(E).bit(4, E).jr_if(Z, ".seek");
    a.label(".next_track").ld(E, 0).inc(D);
    a.label(".seek").ld(C, D).call("seek_plainly");
    a.repeat_until(NZ, |a| {
        a.push(DE).call("read_plainly").pop(DE).inc(H).jp_if(Z, "resume_snapshot").inc(E).bit(4, E)
    });
    a.jr(".next_track");
}

/// A 128K's snapshot `@` comes with its other banks as `@0` to `@7`, and with `@8`, whose second byte
/// is the paging port.
fn load_banks(a: &mut Asm) {
    let digit = dos::ENTRY + 1;
    a.proc("load_banks").poke(digit, '8').call("find_file").ret_if(NZ).call("read_entry");
    a.ld(HL, dos::BUFFER).ld(B, 1).call(".read").call("forget_catalogue");
    a.ld(A, at(dos::BUFFER + 1)).push(AF);
    a.repeat_until(Z, |a| {
        a.ld(HL, digit).dec(at(HL)).call("find_file").when(Z, |a| {
            a.call("read_entry").ld(A, at(digit)).sub(b'0' - BASIC_48_PAGED).call(".page");
            a.ld(HL, 0xC000).ld(B, 64).call(".read")
        });
        a.ld(A, at(digit)).cp('0')
    });
    a.di().pop(AF).label(".page").ld(BC, PAGING).out_c(A).ret();
    a.label(".read").ld(DE, at(dos::ENTRY_POSITION)).jp("read_sectors");
}

/// 2E9F pops a position and a new SP, reads that sector to the top of the screen, and pops the
/// whole processor. It leaves through a `ret` in RAM, so that PC may be in the BASIC ROM.
fn resume(a: &mut Asm) {
    a.entry(0x2E9F).proc("resume_snapshot").pop(DE).pop(HL).ld(SP, HL);
    a.ld(C, D).call("seek_plainly").ld(HL, SCREEN).call("read_plainly");
    a.ld(A, at(BORDCR)).rrca().rrca().rrca().and(7).out_a(BORDER);
    a.ld(A, at(MODEL)).cp(IS_128K).when(Z, |a| a.ld(BC, PAGING).ld(A, at(PAGING_VALUE)).out_c(A));
    a.poke(KSTATE, PLAIN_HOOK).pop(AF).ld(R, A);
    a.pop(AF).ld(I, A).jp_if(PO, ".interrupts_off");
    pop_registers(a).ei().jp(KSTATE);
    pop_registers(a.label(".interrupts_off")).jp(KSTATE);
}

fn pop_registers(a: &mut Asm) -> &mut Asm {
    a.pop(AF).ex_af().pop(HL).pop(DE).pop(BC).exx();
    a.pop(IY).pop(IX).pop(HL).pop(DE).pop(BC).pop(AF)
}

/// 2F07 selects side 0. 2F0F halves the logical track in C, and selects side 1 if it was odd.
fn sides(a: &mut Asm) {
    a.entry(0x2F07).proc("plain_side_0").ld(A, at(LATCH_VALUE)).or(SIDE_0);
    a.runs_into(0x2F0C).label("plain_latch").out_a(LATCH).ret();
    a.entry(0x2F0F).proc("plain_side_of_track").xor(A).or(C).rra().ld(C, A).ret_if(NC);
    a.ld(A, at(LATCH_VALUE)).and(SIDE_1).jr("plain_latch");
}

/// 2F1B reads sector E + 1 of the current track to HL, and leaves interrupts off. It returns Z,
/// A = 0, C = 7F and the tries left in D, or never. At 2F22 the sector register is set, D counts the
/// tries and HL is stacked as well.
fn read_sector(a: &mut Asm) {
    a.entry(0x2F1B).proc("read_plainly").ld(A, E).inc(A).out_a(SECTOR_REGISTER).ld(D, TRIES);
    a.label(".try").push(HL);
    a.runs_into(0x2F22).di().ld(C, DATA).ld(A, READ_SECTOR).out_a(COMMAND).call("read_bytes");
    a.pop(HL).in_a(STATUS).and(status::FAULTS).ret_if(Z).dec(D).jr_if(NZ, ".try");
    a.label("hang").jr("hang");
}

/// 2D73 is the writing twin of 2F1B. 2D87 is its test of the status.
fn write_sector(a: &mut Asm) {
    a.entry(0x2D73).proc("write_plainly").ld(A, E).inc(A).out_a(SECTOR_REGISTER).ld(D, TRIES);
    a.label(".try").di().push(HL).ld(C, DATA).ld(A, WRITE_SECTOR).out_a(COMMAND);
    a.call("write_bytes").pop(HL).jr(".check");
    a.entry(0x2D87).label(".check").in_a(STATUS).and(status::FAULTS).ret_if(Z);
    a.dec(D).jr_if(NZ, ".try").jp("hang");
}

/// A chain that ends in a pause. All of it loses A, and its first three entries lose C.
///
/// | Entry | Begins by |
/// |---|---|
/// | `seek_plainly` | selecting the side of logical track C |
/// | 2F4D | writing A to the latch, and taking the cylinder from C |
/// | 2F50 | writing cylinder A to the data register, and a pause |
/// | 2F55, 2F65, 2F57 | a seek, a restore, or command A |
/// | 2F59 | waiting for INTRQ |
/// | 2F5F | the last pause |
fn seek(a: &mut Asm) {
    a.org(0x2F3A).proc("seek_plainly").call("plain_side_0");
    a.ld(A, at(DISK_TYPE)).bit(DISK_HAS_TWO_SIDES, A).call_if(NZ, "plain_side_of_track");
    a.jr(".cylinder");
    a.entry(0x2F4D).out_a(LATCH).label(".cylinder").ld(A, C);
    a.runs_into(0x2F50).out_a(DATA).call("pause");
    a.runs_into(0x2F55).ld(A, SEEK);
    a.runs_into(0x2F57).label(".command").out_a(COMMAND);
    a.runs_into(0x2F59).repeat_until(NZ, |a| a.in_a(LINES).and(INTRQ));
    a.runs_into(0x2F5F).label("pause_keeping_bc").push(BC).call("pause").pop(BC).ret();
    a.entry(0x2F65).ld(A, RESTORE).jr(".command");
}
