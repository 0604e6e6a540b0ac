//! Printing and questions, through BASIC's current channel.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::*;

const AT: u8 = 0x16;

pub fn fixed(asm: &mut Asm) {
    z80! {
        /// Takes:    A = a character
        /// Destroys: AF, AF', BC', DE'
        entry PRINT.into() : proc print_a
            basic PRINT_A
            ret

        /// Takes:    HL = a text that ends with 0
        /// Gives:    HL = the address of that 0
        /// Destroys: AF, AF', BC', DE'
        entry PRINT_TEXT.into() : proc print_text
            ld a,(hl)
            or a : ret z
            rst PRINT
            inc hl
            jr print_text
    }
}

pub const FREE: &[Part] = &[text, numbers, keys];

fn text(asm: &mut Asm) {
    z80! {
        /// Prints the text that follows the call, and returns past it.
        /// Destroys: AF, AF', BC', DE'
        proc print_inline
            ex (sp),hl
            rst PRINT_TEXT
            inc hl
            ex (sp),hl
            ret

        /// Destroys: everything but IX, IY
        proc clear_screen
            basic CLS
            ret

        /// Destroys: AF, BC, DE, HL
        proc open_screen
            ld a,UPPER_SCREEN
            falls_into open_stream

        /// Takes:    A = the stream to print to
        /// Destroys: AF, BC, DE, HL
        proc open_stream
            basic CHAN_OPEN
            ret

        /// Moves to the start of a row.
        /// Takes:    A = the row
        /// Destroys: AF, AF', BC', DE'
        proc print_at_row
            push af
            ld a,AT : rst PRINT
            pop af : rst PRINT
            xor a : rst PRINT
            ret

        /// A control code or a token, which could stop a catalogue with an error or spoil its
        /// columns, shows as `?`.
        /// Takes:    HL = some characters; B = how many
        /// Gives:    HL past them; B = 0
        /// Destroys: AF, AF', BC', DE'
        proc print_characters
            ld a,(hl) : inc hl
            cp ' ' : jr c,.unprintable
            cp token::FIRST : jr c,.print
        .unprintable:
            ld a,'?'
        .print:
            rst PRINT
            djnz print_characters
            ret
    }
}

fn numbers(asm: &mut Asm) {
    z80! {
        /// Takes:    A = a number to print in decimal
        /// Destroys: AF, B, HL, AF', BC', DE'
        proc print_byte
            ld l,a : ld h,0
            falls_into print_word

        /// Takes:    HL = a number to print in decimal
        /// Destroys: AF, B, HL, AF', BC', DE'
        proc print_word
            ld b,0
            falls_into print_padded

        /// The digits come lowest first, so they wait on the stack.
        /// Takes:    HL = a number; B = the places to fill; C = the character to fill them with
        /// Destroys: AF, B, HL, AF', BC', DE'
        proc print_padded
            push de
            ld e,0 : ld d,b                     // E = the digits, D = the places
            unchanged sp {
                repeat {
                    xor a
                    times 16 {                  // HL = HL / 10, and A = the remainder
                        add hl,hl : rla
                        cp 10
                        if nc { sub 10 : inc l }
                    }
                    add a,'0' : push af
                    inc e
                    ld a,h : or l
                } until z
            .pad:
                ld a,e : cp d
                if c {
                    ld a,c : rst PRINT
                    dec d
                    jr .pad
                }
                repeat {
                    pop af : rst PRINT
                    dec e
                } until z
            }
            pop de
            ret
    }
}

fn keys(asm: &mut Asm) {
    z80! {
        /// BREAK ends the call.
        /// Gives:    A = the key, a letter as its capital
        /// Destroys: F, BC, DE, HL
        proc wait_for_key
            ld hl,FLAGS
            set LETTER_MODE,(hl) : res NEW_KEY,(hl)
            ei
            ld bc,0 : basic PAUSE_1             // PAUSE 0 waits for a key
            basic BREAK_KEY
            if nc { basic REPORT_BREAK }
            ld a,(LAST_K) : and CAPITALS
            ret
    }
}
