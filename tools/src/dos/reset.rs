//! Power-on: builds the state that 48K BASIC would have, and goes on to the prompt.

use super::macros::*;
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::entries::GATE;
use crate::platform::hardware::{BASIC_48_PAGED, BORDER, PAGING};
use crate::platform::variables::{BANNER_SHOWN, MARK, PLAIN_HOOK};

const GRAPHICS_LEN: u16 = 21 * 8;
const GRAPHICS: u16 = 0u16.wrapping_sub(GRAPHICS_LEN);
const TOP: u16 = GRAPHICS - 1;
/// Ends the GO SUB stack.
const STACK_MARKER: u16 = 0x3E00;
const BLACK_ON_WHITE: u8 = 0x38;
const WHITE: u8 = 7;
const LAST_BYTE: u16 = 0xFFFF;

// How a key repeats: after so many frames, and then at this interval.
const REPEAT_DELAY_FRAMES: u8 = 35;
const REPEAT_INTERVAL_FRAMES: u8 = 5;
/// The length of the warning buzz.
const BUZZ_LENGTH: u16 = 64;

pub fn fixed(asm: &mut Asm) {
    z80! {
        /// Never returns.
        entry 0x0000 : proc power_on
            di
            jp reset

        /// Every byte of the ROM that holds nothing is a restart to here.
        /// Never returns.
        org UNSUPPORTED.into() : proc gap_restart
            jp unsupported_entry

        /// Boot menus restart through this, with interrupts off.
        /// Never returns.
        entry 0x0047 : proc restart
            jp reset

        /// Under the DOS a mode 1 interrupt neither scans the keyboard nor counts frames.
        /// Destroys: nothing
        entry 0x0038 : proc interrupt
            ei
            ret
    }
}

pub const FREE: &[Part] = &[starts, fill_variables, basic_without_hook];

/// Clears the memory, and leaves BASIC's main loop on the stack as both the return address and the
/// error handler. It is a macro because there is no stack to return by.
fn start_basic(asm: &mut Asm) {
    // 256 rounds of so many words are the 48K of RAM.
    const PUSHES: usize = 96;
    z80! {
        ld a,WHITE : out (BORDER),a
        ld a,BASIC_I : ld i,a
        im 1
        ld sp,LAST_BYTE.wrapping_add(1)
        ld hl,0
        times 0 {
            for _ in 0..PUSHES { push hl }
        }
        ld sp,TOP+1
        ld hl,STACK_MARKER : push hl
        ld hl,MAIN_4 : push hl
        ld (ERR_SP),sp
        call fill_variables
        ei
    }
}

fn starts(asm: &mut Asm) {
    z80! {
        /// Never returns.
        proc reset
            start_basic
            ld a,MARK : ld (PRINTER_BUFFER),a   // asks for `boot`
            jp enter_prompt

        /// Says where a program jumped to. Nothing is known of its memory, so that takes a fresh
        /// start.
        /// Never returns.
        proc unsupported_entry
            di
            pop ix : dec ix                     // IX = the address of the restart
            ld bc,PAGING
            ld a,BASIC_48_PAGED : out (c),a
            start_basic
            call set_up
            call show_banner
            ld a,MARK : ld (BANNER_SHOWN),a
            print "\nThe program jumped to "
            push ix : pop hl
            ld a,h : call print_hex
            ld a,l : call print_hex
            print ",\nwhich this ROM does not offer.\nTry a genuine TR-DOS ROM.\n"
            jp enter_prompt

        /// Takes:    A = a byte
        /// Destroys: AF, AF', BC', DE'
        proc print_hex
            push af
            rrca : rrca
            rrca : rrca
            call .digit
            pop af
            falls_into .digit

        /// Takes:    A = a digit, in its low four bits
        /// Destroys: AF, AF', BC', DE'
        proc .digit
            and 0x0F
            cp 10
            if nc { add a,'A'-'9'-1 }
            add a,'0'
            jp print_a
    }
}

fn fill_variables(asm: &mut Asm) {
    const PROGRAM: u16 = FIRST_FREE_BYTE + INITIAL_CHANNELS_LEN;
    z80! {
        /// Sets those of BASIC's variables that do not start as 0, and IY.
        /// Destroys: AF, BC, DE, HL, IY
        proc fill_variables
            ld iy,ERR_NR
            ld hl,u16::from_le_bytes([REPEAT_DELAY_FRAMES, REPEAT_INTERVAL_FRAMES])
            ld (REPDEL),hl
            ld hl,CHARACTER_SET : ld (CHARS),hl
            ld hl,BUZZ_LENGTH : ld (RASP),hl
            ld hl,FIRST_FREE_BYTE : ld (CHANS),hl : ld (CURCHL),hl
            ld hl,PROGRAM-1 : ld (DATADD),hl
            ld hl,PROGRAM : ld (PROG),hl : ld (VARS),hl
            ld hl,PROGRAM+1 : ld (E_LINE),hl
            ld hl,PROGRAM+3
            ld (WORKSP),hl : ld (STKBOT),hl : ld (STKEND),hl
            ld hl,MEMBOT : ld (MEM),hl
            ld hl,GRAPHICS : ld (UDG),hl
            ld hl,PRINTER_BUFFER : ld (PR_CC),hl
            ld hl,TOP : ld (RAMTOP),hl
            ld hl,LAST_BYTE : ld (P_RAMT),hl

            ld a,0xFF : ld (KSTATE),a : ld (KSTATE+4),a // both sets are free
            ld a,NO_ERROR : ld (ERR_NR),a
            ld a,BLACK_ON_WHITE
            ld (BORDCR),a : ld (ATTR_P),a : ld (ATTR_T),a
            ld a,2 : ld (DF_SZ),a               // the lines of the lower screen
            ld a,33 : ld (P_POSN),a             // the printer's first column
            ld a,END_MARKER : ld (PROGRAM),a : ld (PROGRAM+2),a
            ld a,ENTER : ld (PROGRAM+1),a       // an empty edit line

            ld hl,CHARACTER_SET+8*u16::from(b'A') : ld de,GRAPHICS
            ld bc,GRAPHICS_LEN : call copy_from_basic_rom
            ld hl,INITIAL_CHANNELS : ld de,FIRST_FREE_BYTE
            ld bc,INITIAL_CHANNELS_LEN : call copy_from_basic_rom
            ld hl,INITIAL_STREAMS : ld de,STRMS
            ld bc,INITIAL_STREAMS_LEN : call copy_from_basic_rom
            ret
    }
}

fn basic_without_hook(asm: &mut Asm) {
    z80! {
        /// Takes:    HL = the source; DE = the destination; BC = the length
        /// Destroys: AF, BC, DE, HL
        proc copy_from_basic_rom
            push hl
            ld hl,LDIR_AND_RET
            falls_into call_basic_unhooked

        /// Calls BASIC before the hook exists. A `ret` in the calculator's memory stands in for it.
        /// Takes:    HL = LDIR_AND_RET or MAKE_ROOM; BC and DE as that needs
        /// Pops:     the routine's own HL
        /// Destroys: AF, BC, DE, HL
        proc call_basic_unhooked
            ld (MEMBOT+1),hl
            ld a,PLAIN_HOOK : ld (MEMBOT),a
            ld hl,GATE : ex (sp),hl
            push hl
            ld hl,(MEMBOT+1) : ex (sp),hl       // stacked: the routine, over GATE
            jp MEMBOT : changes "AF, BC, DE, HL"
    }
}
