//! The ways into the DOS and out of it: the entries at 3Dxx, set-up, calls into BASIC, and the
//! frame that lets a failure at any depth end the call.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::entries::*;
use crate::platform::hardware::{LATCH, SIDE_0};
use crate::platform::variables::*;

/// BASIC's errors return here during a call, which pages the DOS back in.
const ERROR_HANDLER: u16 = 0x3D16;

/// Each entry at 3Dxx begins with a `nop`, for an interface that pages the ROM in a fetch late.
pub fn fixed(asm: &mut Asm) {
    z80! {
        /// See `call_basic`.
        /// Takes:    DE and HL for the routine, like the rest
        /// Destroys: everything
        entry CALL_BASIC.into() : proc basic_restart
            jp call_basic

        /// Programs make a frame of their own from the next three entries: they set SAVED_SP, put
        /// the second in EXIT_ADDRESS, call the third, and stack this one as their way out.
        /// Never returns.
        entry 0x01D3 : proc leave_entry
            jp leave

        /// Gives:    BC = RESULT
        /// Destroys: AF, HL
        entry 0x0201 : proc return_to_code_entry
            jp return_to_code

        /// Makes BASIC's errors go to `leave`.
        /// Gives:    DE = the address that they return to; HL = that of its high byte
        /// Destroys: nothing
        entry 0x021D : proc catch_errors_entry
            ld hl,(ERR_SP) : ld (SAVED_ERR_SP),hl
            ld hl,(SAVED_SP) : dec hl : dec hl
            ld (ERR_SP),hl
            ld de,ERROR_HANDLER
        entry 0x022E                            // only stores DE at HL
            ld (hl),e : inc hl : ld (hl),d
            ret

        /// Makes the buffer if there is none. Boot menus run a program with this, 2920 and 2970.
        /// Destroys: nothing
        entry 0x294A : proc open_buffer_entry
            push af : call open_catalogue : pop af
            ret

        /// Gives the buffer back, if there is one.
        /// Destroys: nothing
        entry 0x2970 : proc release_buffer_entry
            push af : push bc
            push de : push hl
            call release_buffer
            pop hl : pop de
            pop bc : pop af
            ret

        /// `USR 15616`.
        /// Destroys: everything
        entry 0x3D00 : proc prompt_entry
            nop
        entry 0x3D01
            jr to_prompt

        /// `USR 15619`.
        /// Destroys: everything
        entry RUN_COMMAND : proc command_entry
            nop
        entry {RUN_COMMAND + 1}
            jr to_command

        /// Gives:    A = the next character of the current disk stream; carry
        /// Destroys: BC, DE, HL
        entry STREAM_INPUT : proc stream_input_entry
            nop
            jp stream_input

        /// Takes:    A = a character for the current disk stream
        /// Destroys: AF, BC, DE, HL
        entry {STREAM_OUTPUT - 1} : proc stream_output_entry
            nop
        entry STREAM_OUTPUT
            jp stream_output

        /// Takes:    C = the function; A, B, DE and HL as it needs
        /// Gives:    BC = RESULT
        /// Destroys: everything
        entry CALL_FUNCTION : proc function_entry
            nop
        entry {CALL_FUNCTION + 1}
            jr to_function

        /// Programs also run commands through 3D18, 3D1A and 3D1E. The first is the distance of
        /// this `jr`, which makes a harmless `inc bc`.
        /// Never returns.
        entry ERROR_HANDLER : proc error_entry
            nop
            jr .leave : entry_in_operand 0x3D18
            nop
        entry 0x3D1A
            jr to_command
            must_be_at 0x3D1C
        .leave:
            jr to_leave
        entry 0x3D1E
            jr to_command

        /// Gives:    HL = the hook's address
        /// Destroys: AF, BC, DE
        entry 0x3D21 : proc set_up_entry
            nop
            jp set_up

        /// Returns, under the DOS, to whatever is on the stack.
        /// Destroys: nothing
        entry 0x3D2D : proc gate
            nop
        entry 0x3D2E
            nop
        entry GATE
            nop
        entry RETURN_UNDER_DOS
            ret

        /// Destroys: everything
        proc to_prompt
            jp enter_prompt

        /// Destroys: everything
        proc to_command
            jp command_from_basic

        /// Takes:    C = the function; A, B, DE and HL as it needs
        /// Gives:    BC = RESULT
        /// Destroys: everything
        proc to_function
            jp call_function

        /// Never returns.
        proc to_leave
            jp leave

        /// Makes the variables, whether or not they exist. First it leaves for a `ret` in RAM with
        /// two words stacked. Loaders whose stack is in the ROM get no further, and so use it as a
        /// jump to the address that the BASIC ROM has there.
        /// Destroys: AF, BC, DE, HL
        entry 0x3D4C : proc create_variables_entry
            jp create_variables
    }
}

pub const FREE: &[Part] = &[call_basic, set_up, buffer, failures, exits];

fn call_basic(asm: &mut Asm) {
    z80! {
        /// Calls the BASIC routine whose address follows the restart. The hook sees that address on
        /// top of the stack, then 3D2F, then the address at which the DOS goes on.
        /// Takes:    DE and HL for the routine, like the rest
        /// Destroys: everything
        proc call_basic
            ld (SAVED_HL),hl : ld (SAVED_DE),de
            pop hl
            ld e,(hl) : inc hl
            ld d,(hl) : inc hl                  // DE = the routine
            push hl
            ld hl,GATE : push hl
            push de
            ld hl,(SAVED_HL) : ld de,(SAVED_DE)
            jp HOOK
    }
}

fn set_up(asm: &mut Asm) {
    z80! {
        /// Makes the variables and resets the controller, unless BASIC has been moved up already.
        /// Gives:    HL = the hook's address
        /// Destroys: AF, BC, DE
        proc set_up
            ld hl,(CHANS)
            ld de,BUFFER
            or a : sbc hl,de
            call c,create_variables
            ld hl,HOOK
            ret

        /// Destroys: AF, BC, DE, HL
        proc create_variables
            xor a : out (LATCH),a               // resets the controller
            call .pass_through_ram
            ld a,SIDE_0 : out (LATCH),a
            call stop_command
            call .make_room
            ld hl,HOOK : ld (hl),PLAIN_HOOK
            times BUFFER-HOOK-1 { inc hl : ld (hl),0 }
            ld hl,0xFFFF                        // for all four drives
            ld (DRIVE_TYPES),hl : ld (DRIVE_TYPES+2),hl
            ld (STEP_RATES),hl : ld (STEP_RATES+2),hl
            ld a,0xFF : ld (BUFFER_ABSENT),a
            ld a,SIDE_0 : ld (LATCH_COPY),a
            ld a,NAME_LEN+1 : ld (NAME_BYTES_COMPARED),a
            ret

        /// Destroys: A, HL
        proc .pass_through_ram
            ld a,PLAIN_HOOK : ld (MEMBOT),a
            ld hl,GATE : push hl
            jp MEMBOT : changes "nothing"

        /// Destroys: AF, BC, DE, HL
        proc .make_room
            ld hl,FIRST_FREE_BYTE-1 : push hl
            ld bc,VARIABLES_LEN
            ld hl,MAKE_ROOM
            jp call_basic_unhooked
    }
}

fn buffer(asm: &mut Asm) {
    z80! {
        /// Makes the buffer if there is none, and forgets what it holds.
        /// Destroys: AF
        proc open_catalogue
            ld a,(BUFFER_ABSENT) : or a
            if nz {
                push bc : push de : push hl
                ld hl,BUFFER
                ld bc,BUFFER_LEN : basic MAKE_ROOM
                ld a,0 : ld (BUFFER_ABSENT),a
                pop hl : pop de : pop bc
            }
            falls_into forget_catalogue

        /// Notes that the buffer holds no sector of track 0.
        /// Destroys: A
        proc forget_catalogue
            ld a,NO_SECTOR : ld (CATALOGUE_SECTOR),a
            ret

        /// Destroys: A, B, HL
        proc clear_buffer
            ld hl,BUFFER
            times 0 { ld (hl),0 : inc hl }      // 256 times
            jr forget_catalogue

        /// Gives the buffer back to BASIC, if there is one.
        /// Destroys: AF, BC, DE, HL
        proc release_buffer
            ld hl,BUFFER_ABSENT
            ld a,(hl)
            or a : ret nz
            dec (hl)
            ld hl,BUFFER
            ld bc,BUFFER_LEN : basic RECLAIM_2
            ret
    }
}

/// The macro that begins a call whose return address is on top of the stack. From here on `leave`,
/// and any error in BASIC, go to `exit` with the stack as it is now. Destroys HL.
pub fn open_frame(asm: &mut Asm, exit: Expr) {
    z80! {
        ld (SAVED_SP),sp
        ld hl,{exit} : ld (EXIT_ADDRESS),hl
        ld hl,(ERR_SP) : ld (SAVED_ERR_SP),hl
        catch_errors
    }
}

/// The macro that makes BASIC's errors go to `leave`. Pushes a word, and destroys HL.
pub fn catch_errors(asm: &mut Asm) {
    z80! {
        ld hl,ERROR_HANDLER : push hl
        ld (ERR_SP),sp
    }
}

fn failures(asm: &mut Asm) {
    z80! {
        /// Ends the call with a syntax error, which BASIC reports too.
        /// Never returns.
        proc nonsense
            ld a,NONSENSE_IN_BASIC : ld (ERR_NR),a
            ld a,result::SYNTAX
            jr fail

        /// Never returns.
        proc no_disk
            call stop_command
            ld a,result::NO_DISK
            falls_into abort

        /// Ends the call, and gives BASIC an error to report.
        /// Takes:    A = the result
        /// Never returns.
        proc abort
            ld (RESULT),a
            ld a,TAPE_LOADING_ERROR : ld (ERR_NR),a
            // A program that came in by an inner entry has no frame. It takes over at the hook, on
            // this call, with the controller's status still in B. The call itself does nothing.
            ld a,(CALLED_FROM_CODE) : or a
            if z { ld hl,EMPTY_LINE : basic REMOVE_FP }
            ei
            jr leave

        /// Ends the call.
        /// Takes:    A = the result
        /// Never returns.
        proc fail
            ld (RESULT),a
            falls_into leave

        /// Ends the call from any depth, by the exit that `open_frame` named.
        /// Never returns.
        proc leave
            return_point
            ld sp,(SAVED_SP)
            call release_buffer
            ld hl,(EXIT_ADDRESS)
            jp (hl)
    }
}

/// The two exits leave through ERR_SP if BASIC has an error to report.
fn exits(asm: &mut Asm) {
    z80! {
        /// Machine code gets a plain `ret`, so that it can stack further entries of the DOS.
        /// Gives:    BC = RESULT
        /// Destroys: AF, HL
        proc return_to_code
            call close_frame : ret nz
            jr report_in_basic

        /// Gives:    BC = RESULT
        /// Destroys: AF, HL
        proc return_to_basic
            ld hl,FLAGS : set RUNNING,(hl)
            call close_frame
            jp nz,HOOK : changes "nothing"
            falls_into report_in_basic

        /// Never returns.
        proc report_in_basic
            ld sp,(ERR_SP)
            jp HOOK

        /// Gives:    BC = RESULT; Z if BASIC has an error to report
        /// Destroys: A, HL
        proc close_frame
            ld hl,0 : ld (SOURCE_DRIVE),hl      // TARGET_DRIVE too
            ld a,MARK : ld (BANNER_SHOWN),a
            ld hl,(SAVED_ERR_SP) : ld (ERR_SP),hl
            ld a,(RESULT) : ld c,a
            xor a : ld b,a
            ld (CALLED_FROM_CODE),a
            dec a : or a                        // A = FF, with no carry
            bit 7,(iy+0)                        // set in NO_ERROR
            ret
    }
}
