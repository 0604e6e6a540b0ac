//! Entries that touch the controller and little else. Music loaders are built from these, so their
//! T-states matter.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::{BREAK_KEY, REPORT_BREAK};
use crate::platform::entries::*;
use crate::platform::hardware::*;
use crate::platform::variables::{HOOK, LATCH_COPY, PLAIN_HOOK, SAVED_DE, SAVED_HL};

/// The passes of the inner loop of `delay`, which make a unit of 4098 T-states.
const PASSES_IN_A_UNIT: u8 = 255;
/// 94 ms.
const PAUSE_UNITS: u8 = 80;
/// The motor is given 0.9 s, as so many delays of so many units.
const MOTOR_DELAYS: u8 = 3;
const MOTOR_DELAY_UNITS: u8 = 255;
/// After so many index pulses with no command, the controller stops the motor.
const IDLE_PULSES: u8 = 16;
const HALF_PULSE_UNITS: u8 = 5;
/// So many rounds of a count in DE are 3.8 s.
const TIMEOUT_ROUNDS: u8 = 4;

pub fn fixed(asm: &mut Asm) {
    port_writes(asm);
    commands(asm);
    delays(asm);
    byte_runs(asm);
    sector_loop(asm, "write_bytes", [0x3FBA, 0x3FBC, 0x3FCA, 0x3FD1], |asm| z80! { outi });
    sector_loop(asm, "read_bytes", [0x3FD5, TIMED_READ, READ_LOOP, 0x3FEC], |asm| z80! { ini });
}

pub const FREE: &[Part] = &[test_break, stop_motor];

fn stop_motor(asm: &mut Asm) {
    z80! {
        /// Fakes index pulses until the controller stops the motor.
        /// Takes:    A = the latch's value
        /// Gives:    B = 0
        /// Destroys: AF
        proc stop_motor
            times 2*IDLE_PULSES {
                xor HEAD_READY : out (LATCH),a
                push af : push bc
                ld a,HALF_PULSE_UNITS : call delay
                pop bc : pop af
            }
            ret
    }
}

fn test_break(asm: &mut Asm) {
    z80! {
        /// While no program is listening at the hook, the keys are read from here. Under the BASIC
        /// ROM an interrupt would write to KSTATE and FRAMES, where some loaders keep their stack
        /// or their code.
        /// Gives:    carry unless BREAK is pressed
        /// Destroys: A
        proc test_break
            ld a,(HOOK) : cp PLAIN_HOOK
            if z {
                ld a,half_row::SPACE_TO_B : in a,(KEYBOARD)
                rra : ret c
                ld a,half_row::CAPS_TO_V : in a,(KEYBOARD)
                rra
                ret
            }
            unchanged hl {
                unchanged de { ld (SAVED_HL),hl : ld (SAVED_DE),de }
                ld hl,GATE : push hl
                ld hl,BREAK_KEY : push hl
                ld hl,(SAVED_HL)
            }
            jp HOOK : changes "AF"
    }
}

fn port_writes(asm: &mut Asm) {
    z80! {
        /// Takes:    A = a value; BC = the port
        /// Destroys: nothing
        entry WRITE_PORT : proc write_port
            out (c),a
            ret

        /// Destroys: A
        entry 0x2FC1 : proc stop_command
            ld a,FORCE_INTERRUPT
            falls_into write_command

        /// Takes:    A = the command
        /// Destroys: nothing
        entry 0x2FC3 : proc write_command
            out (COMMAND),a
            ret

        /// Gives:    A = the latch's value
        /// Destroys: F
        entry SELECT_SIDE_0 : proc side_0
            ld a,(LATCH_COPY) : or SIDE_0
            falls_into set_latch

        /// Takes:    A = a value for the latch and its copy
        /// Destroys: nothing
        entry 0x1FF0 : proc set_latch
            ld (LATCH_COPY),a
        entry 0x1FF3                            // the latch alone
            out (LATCH),a
            ret

        /// Gives:    A = the latch's value
        /// Destroys: F
        entry SELECT_SIDE_1 : proc side_1
            ld a,(LATCH_COPY) : and SIDE_1
            jr set_latch
    }
}

fn commands(asm: &mut Asm) {
    z80! {
        /// Destroys: AF
        entry 0x3D98 : proc restore
            ld a,RESTORE
            falls_into run_command

        /// Waits for the command's end, and tests BREAK through the hook before each poll. Hooks
        /// know the two addresses at which BASIC returns, with HL stacked.
        /// Takes:    A = the command
        /// Destroys: AF
        entry 0x3D9A : proc run_command
            out (COMMAND),a
        .poll:
            push hl
            call test_break
        entry 0x3DA0
            jr c,.go_on
            basic REPORT_BREAK
        entry 0x3DA5
        .go_on:
            pop hl
        entry 0x3DA6                            // only waits
            in a,(LINES) : and INTRQ
            jr z,.poll
            ret

        /// Takes:    A = the cylinder
        /// Destroys: AF
        entry 0x3E44 : proc seek
            out (DATA),a
            ld a,SEEK
            jp run_command

        /// Restores, and counts polls of 53 T until the index bit changes. If the count wraps,
        /// there is no disk.
        /// Gives:    DE = the count; NZ
        /// Destroys: A, B
        entry 0x3DAD : proc time_index
            ld a,RESTORE
        entry 0x3DAF                            // A = another command
            call run_command
        entry 0x3DB2                            // no command
            ld de,0
        entry 0x3DB5                            // DE = the count to start from
            in a,(STATUS) : and status::INDEX
            ld b,a
        entry 0x3DBA                            // B = the index bit as it was
        .poll:
            in a,(STATUS) : and status::INDEX
            cp b : ret nz
            inc de
            ld a,e : or d
            jr nz,.poll
            jp no_disk
    }
}

fn delays(asm: &mut Asm) {
    z80! {
        /// Waits 94 ms.
        /// Gives:    A = C = 0
        /// Destroys: F
        entry 0x3DFD : proc pause
            ld a,PAUSE_UNITS
            falls_into delay

        /// Takes:    A = how many units of 4098 T to wait
        /// Gives:    A = C = 0
        /// Destroys: F
        entry 0x3DFF : proc delay
            ld c,PASSES_IN_A_UNIT
            repeat { dec c } until z
            dec a : jr nz,delay
            ret

        /// Waits 0.9 s.
        /// Gives:    A = B = C = 0
        /// Destroys: F
        entry 0x3EA0 : proc wait_for_motor
            times MOTOR_DELAYS {
                ld a,MOTOR_DELAY_UNITS : call delay
            }
            ret

        /// Takes:    A = the latch's value
        /// Gives:    B = 0
        /// Destroys: AF
        entry 0x02B9 : proc stop_motor_entry
            jp stop_motor
    }
}

fn byte_runs(asm: &mut Asm) {
    z80! {
        /// Reads one byte, and throws the rest away.
        /// Takes:    BC = the data port
        /// Gives:    H = the byte; A = the lines
        /// Destroys: F
        entry 0x3EF3 : proc take_first_byte
            in h,(c)
            falls_into discard_data

        /// Throws data away, 61 T a byte, until INTRQ. It ends with interrupts on.
        /// Gives:    A = the lines
        /// Destroys: F
        entry AWAIT_INTRQ : proc discard_data
            in a,(LINES) : and INTRQ_OR_DRQ
            jr z,discard_data
            ei
            ret m
            di
            in a,(DATA)
            jr discard_data

        /// Takes:    D = the byte; C = the data port
        /// Gives:    sign if INTRQ came instead
        /// Destroys: A, B
        entry 0x20AF : proc write_one
            ld b,1
            falls_into write_run

        /// Writes a byte on each DRQ.
        /// Takes:    D = the byte; B = how many times; C = the data port
        /// Gives:    sign if INTRQ cut it short
        /// Destroys: A, B
        entry 0x20B1 : proc write_run
            in a,(LINES) : and INTRQ_OR_DRQ
            jr z,write_run
            ret m
        entry 0x20B8                            // does not wait before the first
            out (c),d
            djnz write_run
            ret
    }
}

/// The loop that reads a sector, or the one that writes it, with its four entries. It moves a byte
/// on each DRQ until INTRQ. A byte takes 58 T, and an idle poll 30 T.
fn sector_loop(asm: &mut Asm, name: &str, entries: [u16; 4], move_byte: fn(&mut Asm)) {
    let first_byte = format!("{name}.byte");
    z80! {
        /// Waits 3.8 s at most for the first event.
        /// Takes:    HL = the bytes' place; C = the data port; DE = the count to start from
        /// Gives:    HL past the bytes; A = the lines; Z if no event came
        /// Destroys: B, DE
        entry entries[0] : proc {format!("{name}_or_time_out")}
            ld b,TIMEOUT_ROUNDS
        entry entries[1]                        // B = the rounds of DE to wait
        .wait:
            in a,(LINES) : and INTRQ_OR_DRQ
            jr nz,{first_byte}
            inc de
            ld a,e : or d
            jr nz,.wait
            djnz .wait
            ret

        /// Waits for ever.
        /// Takes:    HL = the bytes' place; C = the data port
        /// Gives:    HL past the bytes; A = the lines; B = less by their number
        /// Destroys: F
        entry entries[2] : proc {name}
            in a,(LINES) : and INTRQ_OR_DRQ
            jr z,{name}
            ret m
        entry entries[3]                        // moves the first byte at once
        .byte:
            move_byte
            jr {name}
    }
}
