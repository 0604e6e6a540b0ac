//! The CP/M program by which `tests/titles/cpm` calls the BDOS and the BIOS.
//!
//! A test appends a list of steps to it, each a byte and its operands. The program does them in
//! turn, and at the end prints `=` and, in hex, all the bytes that it has noted.
//!
//! | Step | Operands | Does |
//! |---|---|---|
//! | 0 | | prints the notes and returns to the CCP |
//! | 1 | address, length, bytes | stores the bytes |
//! | 2 | address, length | notes the bytes there; the address FFFF stands for the last call's HL |
//! | 3 | argument, function | calls the BDOS, and notes A, B, L and H |
//! | 4 | argument, offset | calls the BIOS at that offset in its table, and notes the same |
//! | 5 | any word and byte | counts until a key is there, as a game does for its seed |
//! | 6 | count, any byte | polls so many times and swallows any key, as BASIC does at work |

use crate::asm::*;
use crate::output::Output;

const TPA: u16 = 0x0100;
const WARM_BOOT_ADDRESS: u16 = 0x0001;
const BDOS: u16 = 0x0005;
/// Clear of the steps, and of the memory that tests use.
const NOTES: u16 = 0xC000;

const CONSOLE_OUTPUT: u8 = 2;
const DIRECT_CONSOLE: u8 = 6;
const CONSOLE_STATUS: u8 = 11;

pub fn generate() -> anyhow::Result<Output> {
    let mut asm = Asm::new(TPA);
    z80! {
        /// Destroys: everything
        proc do_steps
            ld ix,steps
            ld iy,NOTES
        .next:
            ld a,(ix+0)
            or a : jump z,print_notes
            ld e,(ix+1) : ld d,(ix+2)           // DE = the first operand
            ld bc,4 : add ix,bc
            ld c,(ix-1)                         // BC = the second
            dec a : jump z,.store
            dec a : jump z,.note
            dec a : jump z,.bdos
            dec a : jump z,.bios
            dec a : jump z,.wait
        .work:
            push de
            ld c,DIRECT_CONSOLE : ld e,0xFF
            call BDOS : changes "AF, BC, DE, HL"
            pop de
            dec de
            ld a,d : or e : jump nz,.work
            jump .next
        .store:
            push ix : pop hl
            ldir
            push hl : pop ix
            jump .next
        .note:
            ex de,hl
            ld a,h : and l : inc a
            if z { ld hl,(last_hl) }
            push iy : pop de
            ldir
            push de : pop iy
            jump .next
        .bdos:
            call BDOS : changes "AF, BC, DE, HL"
            jump .note_results
        .bios:
            ld hl,(WARM_BOOT_ADDRESS)
            ld l,c
            ld b,d : ld c,e
            call call_hl
        .note_results:
            ld (last_hl),hl
            ld (iy+0),a : ld (iy+1),b
            ld (iy+2),l : ld (iy+3),h
            ld bc,4 : add iy,bc
            jump .next
        .wait:
            ld hl,(seed) : inc hl : ld (seed),hl
            ld c,CONSOLE_STATUS
            call BDOS : changes "AF, BC, DE, HL"
            or a : jump z,.wait
            jump .next

        /// Takes:    HL = the routine
        /// Destroys: AF, BC, DE, HL
        proc call_hl
            jp (hl) : changes "AF, BC, DE, HL"

        /// Prints the notes, which end at IY.
        /// Destroys: AF, BC, DE, HL, IX
        proc print_notes
            ld a,'=' : call print
            ld ix,NOTES
        .next:
            push iy : pop hl
            push ix : pop de
            or a : sbc hl,de : ret z
            ld a,(ix+0)
            rrca : rrca
            rrca : rrca
            call print_digit
            ld a,(ix+0) : call print_digit
            inc ix
            jump .next

        /// Takes:    A = the digit, in its low half
        /// Destroys: AF, BC, DE, HL
        proc print_digit
            and 0x0F
            cp 10
            if nc { add a,7 }
            add a,'0'
            falls_into print

        /// Takes:    A = the character
        /// Destroys: AF, BC, DE, HL
        proc print
            ld e,a : ld c,CONSOLE_OUTPUT
            jp BDOS : changes "AF, BC, DE, HL"

        data {
            last_hl: dw 0
            seed: dw 0
            steps:
        }
    }
    let program = asm.finish()?;
    let output = Output::default().file("tests/titles/cpm/steps.com", program.bytes.clone());
    Ok(output.program("steps", program))
}
