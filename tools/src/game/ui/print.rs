//! Prints [`super::text`] at any pixel of the shadow screen, over what is there.

use zxsnake::snake::{NAME_LENGTH, record};

use crate::asm::*;
use crate::game::font::{self, FIRST_CODE, Face, LINE_PITCH};
use crate::game::memory::{PRINT_BUFFERS, SHADOW, SHADOW_PAGE};

use super::text::{END, FIELDS, FIRST_FIELD, NEW_LINE};
use super::{divide_by_8, syllables};

// The bits of a style byte above its face.
pub const CENTRED_BIT: u8 = 2;
pub const RIGHT_BIT: u8 = 3;

/// The narrowest glyph takes two pixels, so no line that fits the screen is longer.
const LONGEST_LINE: usize = 128;
const TALL_GLYPH_ROWS: usize = 16;

pub fn emit(asm: &mut Asm) {
    z80! {
        equ styled_glyph,PRINT_BUFFERS
        equ line,styled_glyph+TALL_GLYPH_ROWS   // with its fields and syllables spelt out
        require_at_most line+LONGEST_LINE+1,SHADOW,"the end of the line's buffer"
    }
    lines(asm);
    fields(asm);
    glyphs(asm);
}

fn lines(asm: &mut Asm) {
    z80! {
        /// Takes:    DE = a place
        /// Gives:    DE = its first pixel
        /// Destroys: F
        proc pixel_place
            ex de,hl
            add hl,hl : add hl,hl : add hl,hl
            ex de,hl
            ret

        /// Takes:    HL = a text; DE = its pixel; C = its style; B = the attribute for the cells
        ///           under it, or 0 to leave them
        /// Gives:    HL past the text
        /// Destroys: AF, D
        proc print
            push bc : push de
            ld de,line : call expand            // A = NEW_LINE or END
            ex de,hl : ld (hl),END : ex de,hl
            pop de : pop bc
            push af : push hl
            push bc : push de
            call print_line
            pop de : pop bc : pop hl
            ld a,d : add a,LINE_PITCH : ld d,a
            pop af
            or a : jump nz,print
            ret

        /// Prints `line`.
        /// Takes:    DE, B and C as for `print`
        /// Destroys: AF, BC, DE, HL
        proc print_line
            push bc
            ld hl,line
            ld b,0                              // B = its width in pixels
            ld a,(hl) : or a
            if z { pop bc : ret }
            repeat {
                call advance
                add a,b : ld b,a
                inc hl
                ld a,(hl) : or a
            } until z
            dec b                               // the last gap does not count
            ld a,e
            bit RIGHT_BIT,c
            if nz { sub b }
            bit CENTRED_BIT,c
            if nz {
                ld l,b : srl l : sub l
            }
            ld e,a                              // E = the x of its left end

            push de
            ld hl,line
            ld a,(hl)
            repeat {
                push hl : call print_character : pop hl
                inc hl
                ld a,(hl) : or a
            } until z
            ld l,b                              // L = its width
            pop de : pop bc
            ld a,b
            or a : ret z

            push af
            ld h,8                              // H = its height
            bit Face::TALL_BIT,c
            if nz { ld h,16 }
            // Turns the pixel and the lengths into the place and size of the cells that they touch.
            for (first, pixels, cells) in [(E, L, C), (D, H, B)] {
                ld a,{first} : and 7
                add a,{pixels} : dec a
                divide_by_8
                inc a : ld {cells},a
                srl {first} : srl {first} : srl {first}
            }
            pop af
            jump paint

        /// Takes:    A = a character; C = its style
        /// Gives:    A = how far it moves the pen
        /// Destroys: F
        proc advance
            push hl
            ld hl,advances-FIRST_CODE : call index
            pop hl
            bit Face::BOLD_BIT,c : ret z
            inc a
            ret
    }
}

fn fields(asm: &mut Asm) {
    z80! {
        /// Copies one line of a text, with its fields and syllables spelt out.
        /// Takes:    HL = the text; DE = where to write
        /// Gives:    A = the code that ended the line; HL and DE past the line
        /// Destroys: F, BC
        proc expand
            ld a,(hl) : inc hl
            cp NEW_LINE+1 : ret c
            cp syllables::FIRST_LOW_CODE
            if nc { call expand_code : jump expand }
            ld c,(hl) : inc hl
            ld b,(hl) : inc hl                  // BC = the field's address
            push hl
            sub FIRST_FIELD
            ld hl,.kinds : call index_word
            call call_hl : changes "AF, BC, DE, HL"
            pop hl
            jump expand

        data {
            .kinds: words FIELDS.map(|(kind, _)| format!("expand_{kind}"))
        }

        /// Takes:    A = a character or a syllable; DE = where to write
        /// Gives:    DE past it
        /// Destroys: AF
        proc expand_code
            push hl
            ld hl,.halves-2*syllables::FIRST_LOW_CODE
            cp FIRST_CODE
            if nc {
                ld (de),a
                sub syllables::FIRST_HIGH_CODE
                if c { inc de : pop hl : ret }
                ld hl,.halves+2*syllables::LOW_CODES
            }
            call index_word
            ld a,l : call expand_code
            ld a,h
            pop hl
            jump expand_code

        data {
            .halves: bytes syllables::table()
        }
        require_at_most FIRST_CODE+font::advances().len(),syllables::FIRST_HIGH_CODE,"the font's end"
        require_at_most FIRST_FIELD+FIELDS.len(),syllables::FIRST_LOW_CODE,"the fields' end"

        /// Takes:    BC = where a text's address is; DE = where to write
        /// Gives:    DE past the text
        /// Destroys: AF, BC, HL
        proc expand_text
            call word_at_bc
            jump expand

        /// Takes:    BC = an address
        /// Gives:    HL = the word there; BC = the address of its high byte
        /// Destroys: A
        proc word_at_bc
            ld a,(bc) : ld l,a
            inc bc
            ld a,(bc) : ld h,a
            ret

        /// Takes:    BC = where a slot's number is; DE = where to write
        /// Gives:    DE past its snake's name
        /// Destroys: AF, BC, HL
        proc expand_snake
            ld a,(bc) : call slot_record
            ld b,h : ld c,record::NAME
            falls_into expand_name

        /// Leaves out the padding, and writes `?` for what cannot be printed.
        /// Takes:    BC = a name; DE = where to write
        /// Gives:    DE past the name
        /// Destroys: AF, B, HL
        proc expand_name
            ld h,b : ld l,c
            push de                             // the end of the name so far
            times NAME_LENGTH {
                ld a,(hl) : inc hl
                sub ' ' : cp '~'+1-' '
                if nc { ld a,'?'-' ' }
                add a,' '
                ld (de),a : inc de
                cp ' '
                if nz { pop af : push de }
            }
            pop de
            ret

        /// Takes:    BC = where a byte is; DE = where to write
        /// Gives:    DE past its digits
        /// Destroys: AF, B, HL
        proc expand_byte
            ld a,(bc)
            ld l,a : ld h,0
            jump expand_number

        /// Takes:    BC = where a word is; DE = where to write
        /// Gives:    DE past its digits
        /// Destroys: AF, BC, HL
        proc expand_word
            call word_at_bc
            falls_into expand_number

        /// The digits come lowest first, so they wait on the stack.
        /// Takes:    HL = a number; DE = where to write
        /// Gives:    DE past its decimal digits
        /// Destroys: AF, B, HL
        proc expand_number
            xor a
            times 16 {                          // HL = HL / 10, and A = the remainder
                add hl,hl : rla
                cp 10
                if nc { sub 10 : inc l }
            }
            push af
            ld a,h : or l
            call nz,expand_number
            pop af
            add a,'0'
            ld (de),a : inc de
            ret
    }
}

fn glyphs(asm: &mut Asm) {
    z80! {
        /// Takes:    A = the character; DE = its pixel; C = its style
        /// Gives:    E = the x of the next character
        /// Destroys: AF, HL
        proc print_character
            push bc : push de : push af
            cp ' ' : jump z,.drawn
            ld l,a : ld h,0
            add hl,hl : add hl,hl : add hl,hl
            ld a,c
            ld bc,font-8*u16::from(FIRST_CODE)
            add hl,bc                           // HL = the glyph
            ld b,8 : ld c,a
            bit Face::BOLD_BIT,c : call nz,embolden
            call draw_glyph
        .drawn:
            pop af : pop de : pop bc
            call advance
            add a,e : ld e,a
            ret

        /// Makes a glyph bold, without closing gaps of one pixel, and tall if the style says so.
        /// Takes:    HL = the glyph; B = 8; C = the style
        /// Gives:    HL = the new glyph; B = its rows
        /// Destroys: AF
        proc embolden
            push de
            ld de,styled_glyph
        .row:
            push bc
            ld b,(hl)
            ld a,b : add a,a : cpl              // the pixels with no ink to their right
            srl b : and b                       // those of them with ink to their left
            or (hl)
            pop bc
            ld (de),a : inc de
            bit Face::TALL_BIT,c
            if nz { ld (de),a : inc de }
            inc hl
            djnz .row
            pop de
            ld hl,styled_glyph
            ld b,8
            bit Face::TALL_BIT,c : ret z
            ld b,16
            ret

        /// Adds a glyph to the shadow. Each row is rotated into place and split by a mask.
        /// Takes:    HL = the glyph; B = its rows; DE = its pixel
        /// Destroys: AF, BC, DE, HL
        proc draw_glyph
            push hl
            ld a,e : cpl : and 7
            ld (.rotations_skipped),a
            ld hl,.masks : call index
            ld (.mask),a
            ld a,e
            rrca : rrca : rrca
            or SHADOW_PAGE
            ld h,a : ld l,d                     // HL = the address in the shadow
            pop de                              // DE = the glyph
        .row:
            ld a,(de) : inc de
            or a : jr z,.next
            jr .next : patch .rotations_skipped
            for _ in 0..7 { rrca }
            ld c,a
            and 0 : patch .mask                 // A = what falls in this column
            push af
            or (hl) : ld (hl),a
            pop af
            xor c                               // A = what falls in the next
            if nz {
                inc h
                or (hl) : ld (hl),a
                dec h
            }
        .next:
            inc l
            djnz .row
            ret

        data {
            .masks:   bytes (0..8).rev().map(|shift| 0xFF_u8 >> shift)
            advances: bytes font::advances()
            font:     bytes font::shapes()
        }
    }
}
