//! Entries that touch the controller and little else. Music loaders are built from these, so their
//! T-states matter. Each keeps every register that its comment does not name.

use super::emit::Dos;
use crate::asm::*;
use crate::platform::basic::{BREAK_KEY, REPORT_BREAK};
use crate::platform::entries::GATE;
use crate::platform::hardware::*;
use crate::platform::variables::{HOOK, LATCH_COPY, PLAIN_HOOK, SAVED_DE, SAVED_HL};

pub fn fixed(a: &mut Asm) {
    port_writes(a);
    sides(a);
    commands(a);
    index_pulse(a);
    pauses(a);
    stop_motor(a);
    drain(a);
    repeat_byte(a);
    sector_loop(a, 0x3FBA, "write_bytes", Asm::outi);
    sector_loop(a, 0x3FD5, "read_bytes", Asm::ini);
}

pub fn free(a: &mut Asm) {
    test_break(a);
}

/// Returns carry unless BREAK is pressed. While no program is listening at the hook, the keys are
/// read from here. Under the BASIC ROM an interrupt would write to KSTATE and FRAMES, where some
/// loaders keep their stack or their code.
fn test_break(a: &mut Asm) {
    a.proc("test_break").ld(A, at(HOOK)).cp(PLAIN_HOOK).when(Z, |a| {
        a.ld(A, half_row::SPACE_TO_B).in_a(KEYBOARD).rra().ret_if(CY);
        a.ld(A, half_row::CAPS_TO_V).in_a(KEYBOARD).rra().ret()
    });
    a.ld(at(SAVED_HL), HL).ld(at(SAVED_DE), DE).ld(HL, GATE).push(HL).ld(HL, BREAK_KEY).push(HL);
    a.ld(HL, at(SAVED_HL)).jp(HOOK);
}

/// A to a port, flags kept: 2A53 to port BC, 2FC3 to the command register. 2FC1 first sets A to D0.
fn port_writes(a: &mut Asm) {
    a.entry(0x2A53).out_c(A).ret();
    a.entry(0x2FC1).proc("stop_command").ld(A, FORCE_INTERRUPT);
    a.runs_into(0x2FC3).out_a(COMMAND).ret();
}

/// 1FEB and 1FF6 select a side and leave the latch's value in A. 1FF0 writes A to the latch and its
/// copy; 1FF3 to the latch alone.
fn sides(a: &mut Asm) {
    a.entry(0x1FEB).proc("side_0").ld(A, at(LATCH_COPY)).or(SIDE_0);
    a.runs_into(0x1FF0).label("set_latch").ld(at(LATCH_COPY), A);
    a.runs_into(0x1FF3).out_a(LATCH).ret();
    a.entry(0x1FF6).proc("side_1").ld(A, at(LATCH_COPY)).and(SIDE_1).jr("set_latch");
}

/// 3D9A runs command A to its end, testing BREAK through the hook before each poll. 3DA6 only waits,
/// 3D98 restores, and 3E44 seeks cylinder A. Hooks know the two addresses at which BASIC returns,
/// with HL stacked.
fn commands(a: &mut Asm) {
    a.entry(0x3D98).proc("restore").ld(A, RESTORE);
    a.runs_into(0x3D9A).proc("run_command").out_a(COMMAND);
    a.label(".poll").push(HL).call("test_break");
    a.runs_into(0x3DA0).jr_if(CY, ".go_on").basic(REPORT_BREAK);
    a.runs_into(0x3DA5).label(".go_on").pop(HL);
    a.runs_into(0x3DA6).in_a(LINES).and(INTRQ).jr_if(Z, ".poll").ret();

    a.entry(0x3E44).proc("seek").out_a(DATA).ld(A, SEEK).jp("run_command");
}

/// 3DBA counts DE up, 53 T a poll, until the index bit differs from B, and returns NZ; if DE wraps,
/// there is no disk. 3DB5 samples B first, 3DB2 also clears DE, 3DAF also runs command A, and 3DAD
/// makes that a restore.
fn index_pulse(a: &mut Asm) {
    a.entry(0x3DAD).proc("time_index").ld(A, RESTORE);
    a.runs_into(0x3DAF).call("run_command");
    a.runs_into(0x3DB2).ld(DE, 0);
    a.runs_into(0x3DB5).in_a(STATUS).and(status::INDEX).ld(B, A);
    a.runs_into(0x3DBA).label(".poll").in_a(STATUS).and(status::INDEX).cp(B).ret_if(NZ);
    a.inc(DE).ld(A, E).or(D).jr_if(NZ, ".poll").jp("no_disk");
}

/// 3DFF waits A × 4098 T, 3DFD 94 ms and 3EA0 0.9 s. They clear A and C, and 3EA0 clears B too.
fn pauses(a: &mut Asm) {
    a.entry(0x3DFD).proc("pause").ld(A, 80);
    a.runs_into(0x3DFF).proc("delay").ld(C, 255);
    a.repeat_until(Z, |a| a.dec(C)).dec(A).jr_if(NZ, "delay").ret();

    a.entry(0x3EA0).proc("wait_for_motor").times(3, |a| a.ld(A, 255).call("delay")).ret();
}

/// 02B9 fakes 16 index pulses, after which the controller stops the motor. A is the latch's value.
/// Clears B.
fn stop_motor(a: &mut Asm) {
    a.entry(0x02B9).proc("stop_motor").times(32, |a| {
        a.xor(HEAD_READY).out_a(LATCH);
        a.push(AF).push(BC).ld(A, 5).call("delay").pop(BC).pop(AF)
    });
    a.ret();
}

/// 3EF5 throws data away, 61 T a byte, until INTRQ; it returns the lines in A with interrupts on.
/// 3EF3 first reads port BC into H.
fn drain(a: &mut Asm) {
    a.entry(0x3EF3).proc("take_first_byte").in_c(H);
    a.runs_into(0x3EF5).label(".poll").in_a(LINES).and(INTRQ_OR_DRQ).jr_if(Z, ".poll");
    a.ei().ret_if(M).di().in_a(DATA).jr(".poll");
}

/// 20B1 writes D to port C on each of B DRQs, and returns early on INTRQ with the sign set. 20AF
/// writes one byte; 20B8 does not wait before the first.
fn repeat_byte(a: &mut Asm) {
    a.entry(0x20AF).proc("write_one").ld(B, 1);
    a.runs_into(0x20B1).proc("write_run");
    a.in_a(LINES).and(INTRQ_OR_DRQ).jr_if(Z, "write_run").ret_if(M);
    a.runs_into(0x20B8).out_c(D).djnz("write_run").ret();
}

/// Moves a byte between (HL) and port C on each DRQ until INTRQ: HL up, B down, the lines left in
/// A. A byte takes 58 T and an idle poll 30 T. There are four ways in:
///
/// | Read | Write | |
/// |---|---|---|
/// | 3FD5 | 3FBA | waits 3.8 s at most for the first event, counting in DE; Z if none came |
/// | 3FD7 | 3FBC | the same, for B rounds of DE |
/// | 3FE5 | 3FCA | waits for ever |
/// | 3FEC | 3FD1 | moves the first byte at once |
fn sector_loop(a: &mut Asm, start: u16, name: &str, move_byte: fn(&mut Asm) -> &mut Asm) {
    a.entry(start).proc(format!("{name}_or_time_out")).ld(B, 4);
    a.runs_into(start + 2).label(".wait").in_a(LINES).and(INTRQ_OR_DRQ).jr_if(NZ, ".byte");
    a.inc(DE).ld(A, E).or(D).jr_if(NZ, ".wait").djnz(".wait").ret();
    a.runs_into(start + 0x10).label(name).in_a(LINES).and(INTRQ_OR_DRQ).jr_if(Z, name).ret_if(M);
    move_byte(a.runs_into(start + 0x17).label(".byte")).jr(name);
}
