//! The ways into the DOS and out of it: the entries at 3Dxx, set-up, calls into BASIC, and the
//! frame that lets a failure at any depth end the call.

use super::emit::{CALL_BASIC, Dos};
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::entries::GATE;
use crate::platform::hardware::{LATCH, SIDE_0};
use crate::platform::variables::*;

/// BASIC's errors return here during a call, which pages the DOS back in.
const ERROR_HANDLER: u16 = 0x3D16;
const JR: u8 = 0x18;

pub fn fixed(a: &mut Asm) {
    a.entry(CALL_BASIC.into()).jp("call_basic");

    // Each begins with a `nop`, so that it works on an interface that pages a fetch late.
    a.entry(0x3D00).nop().runs_into(0x3D01).jr("to_prompt");
    a.entry(0x3D03).nop().runs_into(0x3D04).jr("to_command");
    a.entry(0x3D06).nop().jp("stream_input");
    a.entry(0x3D0D).nop().runs_into(0x3D0E).jp("stream_output");
    a.entry(0x3D13).nop().runs_into(0x3D14).jr("to_function");
    // Programs also run commands through 3D18 and 3D1A. The first is the distance of this `jr`,
    // which makes a harmless `inc bc`.
    a.entry(ERROR_HANDLER).nop().db([JR]).runs_into(0x3D18).db([3]).nop();
    a.runs_into(0x3D1A).jr("to_command").must_be_at(0x3D19 + 3).jp("leave");
    a.entry(0x3D21).nop().jp("set_up");
    a.entry(0x3D2D).nop().runs_into(0x3D2E).nop().runs_into(GATE).nop().runs_into(0x3D30).ret();
    a.label("to_prompt").jp("enter_prompt");
    a.label("to_command").jp("command_from_basic");
    a.label("to_function").jp("call_function");
}

pub fn free(a: &mut Asm) {
    call_basic(a);
    set_up(a);
    buffer(a);
    failures(a);
    exits(a);
}

/// Restart 20 calls the BASIC routine whose address follows it. The hook sees that address on top
/// of the stack, then 3D2F, then the address at which the DOS goes on.
fn call_basic(a: &mut Asm) {
    a.proc("call_basic").ld(at(SAVED_HL), HL).ld(at(SAVED_DE), DE);
    a.pop(HL).ld(E, at(HL)).inc(HL).ld(D, at(HL)).inc(HL).push(HL).ld(HL, GATE).push(HL).push(DE);
    a.ld(HL, at(SAVED_HL)).ld(DE, at(SAVED_DE)).jp(HOOK);
}

/// 3D21 makes the variables and resets the controller, unless BASIC has been moved up already.
/// Returns the hook's address in HL.
fn set_up(a: &mut Asm) {
    a.proc("set_up").ld(HL, at(CHANS)).ld(DE, BUFFER).or(A).sbc(HL, DE).call_if(CY, ".create");
    a.ld(HL, HOOK).ret();

    a.label(".create").xor(A).out_a(LATCH).ld(A, SIDE_0).out_a(LATCH).call("stop_command");
    a.call(".make_room").ld(HL, HOOK).ld(at(HL), PLAIN_HOOK);
    a.times(BUFFER - HOOK - 1, |a| a.inc(HL).ld(at(HL), 0));
    a.ld(HL, 0xFFFF).ld(at(DRIVE_TYPES), HL).ld(at(DRIVE_TYPES + 2), HL);
    a.ld(at(STEP_RATES), HL).ld(at(STEP_RATES + 2), HL);
    a.poke(BUFFER_ABSENT, 0xFF).poke(LATCH_COPY, SIDE_0).poke(NAME_BYTES_COMPARED, NAME_LEN + 1);
    a.ret();

    a.label(".make_room").ld(HL, FIRST_FREE_BYTE - 1).push(HL).ld(BC, VARIABLES_LEN);
    a.ld(HL, MAKE_ROOM).jp("call_basic_unhooked");
}

/// `open_catalogue` makes the buffer if there is none, and forgets what it holds; `forget_catalogue`
/// only forgets. Both keep BC, DE and HL.
fn buffer(a: &mut Asm) {
    a.proc("open_catalogue").ld(A, at(BUFFER_ABSENT)).or(A).when(NZ, |a| {
        a.push(BC).push(DE).push(HL).ld(HL, BUFFER).ld(BC, BUFFER_LEN).basic(MAKE_ROOM);
        a.poke(BUFFER_ABSENT, 0).pop(HL).pop(DE).pop(BC)
    });
    a.proc("forget_catalogue").poke(CATALOGUE_SECTOR, 0xFF).ret();

    a.proc("clear_buffer").ld(HL, BUFFER).times(0, |a| a.ld(at(HL), 0).inc(HL));
    a.jr("forget_catalogue");

    a.proc("release_buffer").ld(HL, BUFFER_ABSENT).ld(A, at(HL)).or(A).ret_if(NZ).dec(at(HL));
    a.ld(HL, BUFFER).ld(BC, BUFFER_LEN).basic(RECLAIM_2).ret();
}

/// Begins a call whose return address is on top of the stack. From here on `leave`, and any error
/// in BASIC, go to `exit` with the stack as it is now. Loses HL alone.
pub fn open_frame<'a>(a: &'a mut Asm, exit: &str) -> &'a mut Asm {
    a.ld(at(SAVED_SP), SP).ld(HL, exit).ld(at(EXIT_ADDRESS), HL);
    catch_errors(a.ld(HL, at(ERR_SP)).ld(at(SAVED_ERR_SP), HL))
}

pub fn catch_errors(a: &mut Asm) -> &mut Asm {
    a.ld(HL, ERROR_HANDLER).push(HL).ld(at(ERR_SP), SP)
}

/// None of these returns. `fail` ends the call with result A; `abort` and `nonsense` also give BASIC
/// an error to report.
fn failures(a: &mut Asm) {
    a.proc("nonsense").poke(ERR_NR, NONSENSE_IN_BASIC).ld(A, result::SYNTAX).jr("fail");
    a.proc("no_disk").call("stop_command").ld(A, result::NO_DISK);
    a.proc("abort").ld(at(RESULT), A).poke(ERR_NR, TAPE_LOADING_ERROR);
    // A program that came in by an inner entry has no frame. It takes over at the hook, on this
    // call, with the controller's status still in B. The call itself does nothing.
    a.ld(A, at(CALLED_FROM_CODE)).or(A).when(Z, |a| a.ld(HL, EMPTY_LINE).basic(REMOVE_FP));
    a.ei().jr("leave");
    a.proc("fail").ld(at(RESULT), A);
    a.proc("leave").return_point().ld(SP, at(SAVED_SP)).call("release_buffer");
    a.ld(HL, at(EXIT_ADDRESS)).jp_to(HL);

    // No command opens a disk stream, so only a program that builds a channel itself gets here.
    a.proc("stream_input").label("stream_output").basic(REPORT_INVALID_DEVICE);
}

/// The two exits return RESULT in BC, or leave through ERR_SP if BASIC has an error to report.
/// Machine code gets a plain `ret`, so that it can stack further entries of the DOS.
fn exits(a: &mut Asm) {
    a.proc("return_to_code").call("close_frame").ret_if(NZ).jr("report_in_basic");
    a.proc("return_to_basic").ld(HL, FLAGS).set(RUNNING, at(HL));
    a.call("close_frame").jp_if(NZ, HOOK);
    a.proc("report_in_basic").ld(SP, at(ERR_SP)).jp(HOOK);

    // Returns Z if there is an error.
    a.proc("close_frame").ld(HL, 0).ld(at(SOURCE_DRIVE), HL).poke(BANNER_SHOWN, MARK);
    a.ld(HL, at(SAVED_ERR_SP)).ld(at(ERR_SP), HL).ld(A, at(RESULT)).ld(C, A);
    a.xor(A).ld(B, A).ld(at(CALLED_FROM_CODE), A).dec(A).or(A).bit(7, at(IY + 0)).ret();
}
