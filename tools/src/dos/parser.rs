//! Reading a command's words and arguments.
//!
//! Text after REM has never been through BASIC's syntax check, so its numbers lack their hidden
//! forms. The command is therefore copied to the workspace, where BASIC may add them, and the
//! caller's line stays as it is. `end_of_command` or `stop_parsing` gives the copy back, and must
//! come before anything else moves BASIC's memory.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::variables::*;

/// The 128K's editor leaves words after REM as they were typed. A space here is optional.
const SPELLINGS: [(u8, &str); 23] = [
    (token::CAT, "CAT"),
    (token::CLOSE, "CLOSE #"),
    (token::CODE, "CODE"),
    (token::COPY, "COPY"),
    (token::DATA, "DATA"),
    (token::ERASE, "ERASE"),
    (token::FORMAT, "FORMAT"),
    (token::GO_TO, "GO TO"),
    (token::LINE, "LINE"),
    (token::LIST, "LIST"),
    (token::LOAD, "LOAD"),
    (token::MERGE, "MERGE"),
    (token::MOVE, "MOVE"),
    (token::NEW, "NEW"),
    (token::OPEN, "OPEN #"),
    (token::PEEK, "PEEK"),
    (token::POKE, "POKE"),
    (token::RETURN, "RETURN"),
    (token::RND, "RND"),
    (token::RUN, "RUN"),
    (token::SAVE, "SAVE"),
    (token::SCREEN, "SCREEN$"),
    (token::VERIFY, "VERIFY"),
];

/// The bytes of a number's hidden form, after NUMBER.
const HIDDEN_FORM_LEN: u16 = 5;
/// How much of a command LAST_COMMAND keeps.
const LAST_COMMAND_LEN: u16 = 3;
const DRIVES: u8 = 4;

// The first byte of an array: one of the first two, and its letter's low bits.
const OF_NUMBERS: u8 = 0x80;
const OF_CHARACTERS: u8 = 0xC0;
const LETTER_BITS: u8 = 0x1F;

pub const FREE: &[Part] = &[begin_and_end, characters, keyword, expressions, names, file_type];

fn begin_and_end(asm: &mut Asm) {
    z80! {
        /// Copies a command to the workspace, and points CH_ADD at the copy.
        /// Takes:    HL = the command
        /// Destroys: AF, BC, DE, HL
        proc start_parsing
            ld (COMMAND_TEXT),hl
            push hl
            ld de,LAST_COMMAND
            ld bc,LAST_COMMAND_LEN : ldir
            pop hl : push hl
            ld bc,0
            repeat {                            // for 256 characters at most
                call next_in_line
                cp ENTER : jr z,.measured
                inc c
            } until z
        .measured:
            dec hl : ld (SAVED_CH_ADD),hl : inc hl
            pop de : push de
            or a : sbc hl,de
            ld b,h : ld c,l
            basic BC_SPACES                     // DE = the room, and BC is kept
            ld (COMMAND_COPY),de : ld (CH_ADD),de
            pop hl : ldir
            ex de,hl
            dec hl : ld (hl),ENTER
            falls_into find_words_after_names

        /// BASIC would take the `code` of `a$ code` for more of the variable's name, so a word that
        /// follows a `$` becomes its token beforehand.
        /// Destroys: AF, BC, DE, HL
        proc find_words_after_names
            ld hl,(COMMAND_COPY)
            ld b,0                              // B is odd between quotes
            repeat {
                call next_in_line
                cp '"'
                if z { inc b }
                cp '$'
                if z {
                    ld (CH_ADD),hl
                    push hl
                    bit 0,b : call z,keyword
                    pop hl
                    xor a
                }
                cp ENTER
            } until z
            ld hl,(COMMAND_COPY) : ld (CH_ADD),hl
            ret

        /// Takes:    HL = a place in a line
        /// Gives:    A = the character there; HL past it, and past a hidden form that it begins
        /// Destroys: F, DE
        proc next_in_line
            ld a,(hl) : inc hl
            cp NUMBER : ret nz
            ld de,HIDDEN_FORM_LEN : add hl,de
            ret

        /// Fails unless all of the command has been read.
        /// Destroys: AF, BC, DE, HL
        proc end_of_command
            call at_end : jp nz,nonsense
            falls_into stop_parsing

        /// Gives the copy back.
        /// Destroys: AF, BC, DE, HL
        proc stop_parsing
            ld de,(COMMAND_COPY)
            ld hl,(STKBOT) : basic RECLAIM_1
            ld hl,(SAVED_CH_ADD) : ld (CH_ADD),hl
            ret
    }
}

fn characters(asm: &mut Asm) {
    z80! {
        /// Gives:    Z if no argument is left; A = the next character
        /// Destroys: HL
        proc at_end
            basic GET_CHAR
            cp ENTER : ret z
            cp ':'
            ret

        /// Gives:    Z if a comma has been passed; A = the next character
        /// Destroys: C, HL
        proc accept_comma
            ld c,','
            falls_into accept

        /// Passes a character if it comes next.
        /// Takes:    C = the character
        /// Gives:    Z if it did; A = the next character
        /// Destroys: HL
        proc accept
            basic GET_CHAR
            cp c : ret nz
            falls_into pass_character

        /// Gives:    Z; A = the next character
        /// Destroys: HL
        proc pass_character
            basic NEXT_CHAR
            cp a
            ret

        /// Destroys: AF, C, HL
        proc expect_comma
            ld c,','
            falls_into expect

        /// Passes a character, or fails if it does not come next.
        /// Takes:    C = the character
        /// Destroys: AF, HL
        proc expect
            call accept : ret z
            jp nonsense
    }
}

fn keyword(asm: &mut Asm) {
    z80! {
        /// If the next word is spelled out, replaces it by its token. It passes nothing.
        /// Gives:    A = the next character or token
        /// Destroys: F, C, DE, HL
        proc keyword
            basic GET_CHAR
            ld de,.spellings
        .word:
            ld hl,(CH_ADD)
            ld a,(de) : or a
            if z { ld a,(hl) : ret }            // no spelling fits
        .letter:
            ld a,(de) : inc de
            cp token::FIRST : jr nc,.found
            ld c,a                              // C = the spelling's letter
            ld a,(hl) : cp 'a'
            if nc {
                cp END_MARKER
                if c { and CAPITALS }
            }
            cp c
            if z { inc hl : jr .letter }
            ld a,c
            cp ' ' : jr z,.letter
            repeat {                            // on to the next spelling
                ld a,(de) : inc de
                cp token::FIRST
            } until nc
            jr .word
        .found:
            dec hl : ld (hl),a                  // the token replaces the last letter
            ld de,(CH_ADD) : ld (CH_ADD),hl
        .blank:
            or a : sbc hl,de
            add hl,de : ret z
            dec hl : ld (hl),' '                // and spaces replace the others
            jr .blank

        data {
            .spellings:
            for (token, spelling) in SPELLINGS {
                bytes spelling.bytes() : db {token}
            }
            db 0
        }
    }
}

/// The macro that runs one of BASIC's evaluators twice: to check the syntax, and for the value.
fn evaluate(asm: &mut Asm, evaluator: u16) {
    z80! {
        ld hl,(CH_ADD) : push hl
        res RUNNING,(iy+FLAGS-ERR_NR) : basic {evaluator}
        pop hl : ld (CH_ADD),hl
        set RUNNING,(iy+FLAGS-ERR_NR) : basic {evaluator}
    }
}

fn expressions(asm: &mut Asm) {
    z80! {
        /// Gives:    BC = the number
        /// Destroys: everything
        proc parse_number
            evaluate EXPT_1NUM
            // A line that came with a hidden form now has two.
            basic GET_CHAR
            cp NUMBER
            if z { call next_in_line : ld (CH_ADD),hl }
            basic FIND_INT2
            ret

        /// Gives:    DE = the string; BC = its length
        /// Destroys: everything
        proc parse_string
            evaluate EXPT_EXP
            basic STK_FETCH
            ret
    }
}

fn names(asm: &mut Asm) {
    z80! {
        /// Puts a name in ENTRY, and the drive that it begins with, if any, in SOURCE_DRIVE.
        /// Destroys: everything
        proc parse_name
            call parse_string
            ld a,b : or a
            if nz { ld bc,255 }                 // C = its length, which is ample
            ld a,c : cp 2
            if nc {
                inc de : ld a,(de) : dec de
                cp ':'
                if z {
                    call take_drive
                    inc de : inc de
                    dec c : dec c
                }
            }
            ld a,c
            or a : jp z,nonsense
            falls_into set_name

        /// Puts a name in ENTRY, padded with spaces.
        /// Takes:    DE = its characters; C = how many
        /// Destroys: AF, BC, DE, HL
        proc set_name
            ld hl,ENTRY
            times NAME_LEN {
                ld (hl),' '
                ld a,c : or a
                if nz {
                    ld a,(de) : ld (hl),a
                    inc de : dec c
                }
                inc hl
            }
            ret

        /// Sets SOURCE_DRIVE from a string that begins with its letter.
        /// Destroys: everything
        proc parse_drive
            call parse_string
            ld a,b : or c : jp z,nonsense
            falls_into take_drive

        /// Sets SOURCE_DRIVE.
        /// Takes:    DE = the address of its letter
        /// Destroys: AF
        proc take_drive
            ld a,(de) : and CAPITALS
            sub 'A'
            cp DRIVES : jp nc,nonsense
            ld (SOURCE_DRIVE),a
            ret

        /// Reads `"new","old"`, and leaves the new one in OTHER_NAME and TARGET_DRIVE.
        /// Destroys: everything
        proc parse_two_names
            call parse_name
            call keep_as_new_name
            ld a,(DEFAULT_DRIVE) : ld (SOURCE_DRIVE),a
            call expect_comma
            jp parse_name

        /// Copies ENTRY's name to OTHER_NAME, and SOURCE_DRIVE to TARGET_DRIVE.
        /// Destroys: AF, BC, DE, HL
        proc keep_as_new_name
            ld hl,ENTRY : ld de,OTHER_NAME
            ld bc,NAME_LEN : ldir
            ld a,(SOURCE_DRIVE) : ld (TARGET_DRIVE),a
            ret
    }
}

fn file_type(asm: &mut Asm) {
    z80! {
        /// Sets ENTRY_TYPE from CODE, DATA, `#` or nothing.
        /// Gives:    A = the type
        /// Destroys: F, C, DE, HL
        proc parse_type
            call keyword
            for (word, letter) in [(token::CODE, 'C'), (token::DATA, 'D'), (b'#', '#')] {
                ld c,{letter}
                cp {word} : jr z,.given
            }
            ld a,'B' : ld (ENTRY_TYPE),a
            ret
        .given:
            call pass_character
            ld a,c : ld (ENTRY_TYPE),a
            ret

        /// Reads `a()` or `a$()` into ARRAY_NAME.
        /// Destroys: AF, BC, HL
        proc parse_array
            basic GET_CHAR
            basic ALPHA : jp nc,nonsense
            and LETTER_BITS : or OF_NUMBERS : ld b,a
            call pass_character
            ld c,'$' : call accept
            ld a,b
            if z { or OF_CHARACTERS }
            ld (ARRAY_NAME),a
            ld c,'(' : call expect
            ld c,')'
            jp expect
    }
}
