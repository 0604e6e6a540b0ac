//! 3D13: the functions for machine code, chosen by C.

use super::calls::open_frame;
use super::macros::Part;
use crate::asm::*;
use crate::platform::cpu;
use crate::platform::entries::function::*;
use crate::platform::variables::*;

/// The result of function 0A for a name that is not in the catalogue.
const NOT_FOUND: u8 = 0xFF;

/// Each function's number and routine, in rising order. The routine gets the caller's A, B, DE and
/// HL.
fn functions() -> Vec<(u8, Expr)> {
    vec![
        (0x00, sym("restore")),
        (0x01, sym("select_drive")),
        (0x02, sym("seek_track")),
        (0x03, sym("set_sector")),
        (0x04, sym("set_sector_address")),
        (READ_SECTORS, sym("read_sectors")),
        (WRITE_SECTORS, sym("write_sectors")),
        (0x07, sym("catalogue_function")),
        (0x08, sym("read_entry_function")),
        (0x09, sym("write_entry_function")),
        (0x0A, sym("find_function")),
        (SAVE_FILE, sym("save_function")),
        (0x0C, sym("save_program_function")),
        (0x0E, sym("load_function")),
        (ERASE_FILE, sym("erase_files")),
        (SET_NAME, sym("set_entry")),
        (0x14, sym("get_entry")),
        (0x15, sym("test_function")),
        (0x16, sym("side_0")),
        (0x17, sym("side_1")),
        (IDENTIFY_DISK, sym("open_disk")),
    ]
}

pub const FREE: &[Part] = &[dispatch, adapters];

fn dispatch(asm: &mut Asm) {
    let functions = functions();
    let count = functions[functions.len() - 1].0 + 1;
    let routine = |number| {
        let found = functions.iter().find(|function| function.0 == number);
        found.map_or(sym("leave"), |function| function.1.clone())
    };
    z80! {
        /// A number with no function does nothing.
        /// Takes:    C = the function; A, B, DE and HL as it needs
        /// Gives:    BC = RESULT
        /// Destroys: everything
        proc call_function
            ld (SAVED_HL),hl
            open_frame return_to_code_entry
            ld hl,leave : push hl               // the routine returns to there
            push af
            ld a,0xFF : ld (SILENT),a : ld (CALLED_FROM_CODE),a
            ld a,c
            cp {count} : jp nc,leave
            push de
            ld l,a : ld h,0
            ld de,.table
            add hl,hl : add hl,hl : add hl,de
            pop de
            pop af
            push hl
            ld hl,(SAVED_HL)
            ret                                 // into the table

        data {
            .table:                             // a jump in every four bytes
            for number in 0..count {
                return_point
                db cpu::JP : dw routine(number) : db 0
            }
        }
    }
}

/// The functions that are not simply a routine of the DOS.
fn adapters(asm: &mut Asm) {
    z80! {
        /// Takes:    A = the stream to print to
        /// Destroys: everything but IX, IY
        proc catalogue_function
            ld (LENGTH),a
            jp short_catalogue

        /// Takes:    A = the entry's index
        /// Destroys: AF, C, DE, HL, AF', BC', DE', HL'
        proc read_entry_function
            ld c,a
            call open_catalogue
            jp read_entry

        /// Takes:    A = the entry's index
        /// Destroys: AF, C, DE, HL, AF', BC', DE', HL'
        proc write_entry_function
            ld c,a
            call open_catalogue
            jp write_entry

        /// Its result is the index of ENTRY's name, or NOT_FOUND.
        /// Destroys: everything but IX, IY
        proc find_function
            call open_catalogue
            call find_file
            ld a,c
            if nz { ld a,NOT_FOUND }
            ld (RESULT),a
            ret

        /// Takes:    HL = the bytes; DE = their length
        /// Destroys: everything but IX, IY
        proc save_function
            ld (ADDRESS),hl : ld (LENGTH),de
            call open_disk
            jp save_block

        /// Destroys: everything but IX, IY
        proc save_program_function
            call open_disk
            jp save_program

        /// Takes:    A = the LOAD_MODE; HL = an address and DE = a length, if that mode uses them
        /// Destroys: everything but IX, IY
        proc load_function
            ld (LOAD_MODE),a
            ld (ADDRESS),hl : ld (LENGTH),de
            call open_catalogue
            call require_file
            ld a,(ENTRY_TYPE)
            cp 'B' : jp z,load_program
            jp load_code

        /// Takes:    D = the cylinder
        /// Destroys: AF, BC, E, HL
        proc test_function
            xor a : ld (BAD_SECTORS),a : ld (SKIP_TRACK_TEST),a
            jp test_cylinder
    }
}
