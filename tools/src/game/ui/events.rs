//! The event loop: lights what the pointer is on, shows its hint, and calls actions.
//!
//! An action ends in one of four ways. `ret` draws the screen afresh, and a jump to `stay` does
//! not. A jump to `answer` or to `cancel` closes the screen, and its `run` returns.
//!
//! A screen may set `on_key`, an action for typed characters, and `on_idle`, which is called
//! again and again and should take about a frame.
//!
//! The second half of a double click must not land on a screen that the player has not seen. So a
//! click is dropped until a new screen is shown, and for half a second unless the pointer moves.

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::font::Face;
use crate::game::memory::{SHADOW_ATTRIBUTES, SHADOW_PAGE};
use crate::platform::display;

use super::input::BREAK;
use super::layout::{HINT_ROW, MIDDLE_X, Op};
use super::print::CENTRED_BIT;
use super::render::{ACROSS, ACTION, ARGUMENT, COLUMN, DOWN, HEIGHT, HINT, OPCODE, ROW, WIDTH};
use super::{pair, text};

const LIT_BUTTON: u8 = on(BLACK, WHITE);

/// The longest time between the halves of a double click.
const DOUBLE_CLICK_FRAMES: u8 = 25;

/// Rounds a coordinate down to the start of its character.
const CELL_MASK: u8 = 0xF8;
/// In `hover_cell` and `lit_place`, a coordinate that no cell has.
const NOWHERE: u8 = 0xFF;

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            screen:        ds 2                 // the items of the screen that is running
            on_key:        ds 2
            on_idle:       ds 2
            screen_is_new: ds 1                 // 1 until it has been shown
            sought_cell:   ds 2                 // the place that `find_spot` is looking for
            hover_cell:    ds 2                 // the first pixel of the cell that `hover` last saw
            lit_spot:      ds 2                 // the spot under the pointer, or 0
            lit_place:     ds 2                 // the lit part of its grid
            lit_size:      ds 2
            screen_hint:   ds 2                 // 0 on a screen that has no hint row
            shown_hint:    ds 2
            notice:        ds 2                 // a text that comes before any hint, or 0
            notice_seen:   ds 1
        }
    }
    event_loop(asm);
    finding(asm);
    hovering(asm);
    hints(asm);
}

fn event_loop(asm: &mut Asm) {
    z80! {
        /// Runs a screen until an action closes it.
        /// Takes:    HL = the screen
        /// Gives:    A = its answer; carry if it was cancelled
        /// Destroys: everything
        proc run
            // `close_screen` goes back to these.
            ld de,(pointer) : push de
            ld de,(screen) : push de
            call change_screen
            call redraw
            call point_at_first_spot
            jump .shown
        .redraw:
            call redraw
        .shown:
            ld hl,screen_is_new : srl (hl)
            if c { xor a : ld (clicked),a }
        await_event:
            call take_step
            call hover
            call autosave_if_due
            ld hl,key
            ld a,(hl)
            or a : jump nz,.key
            ld hl,clicked
            or (hl) : jump nz,.click
        nothing_to_do:
            ld hl,(on_idle) : call call_hl
            jump await_event
        .key:
            ld (hl),0
            ld hl,(on_key)
            cp BREAK
            if z { ld hl,cancel }
        .act:
            call call_hl                        // A = the character, or the spot's argument
            jump .redraw
        .click:
            ld (hl),0
            ld de,(clicked_at)
            call find_spot : jump nc,await_event
            ld l,(ix+ACTION) : ld h,(ix+ACTION+1)
            push af : push hl
            call sound_click
            pop hl : pop af
            jump .act

        /// Ends an action without drawing the screen afresh.
        /// Never returns.
        proc stay
            pop hl                              // the action's return address
            call forget_hover
            jump await_event

        /// Ends an action and its screen, whose `run` gives carry.
        /// Never returns.
        proc cancel
            scf
            jump close_screen

        /// Ends an action and its screen, whose `run` gives the answer.
        /// Takes:    A = the answer
        /// Never returns.
        proc answer
            or a
            falls_into close_screen

        /// Returns from `run`, with AF as it is.
        /// Never returns.
        proc close_screen
            pop hl                              // the action's return address
            pop hl                              // the screen before
            ex (sp),hl : call steer_to
            pop hl
            falls_into change_screen

        /// Takes:    HL = the screen
        /// Destroys: HL
        proc change_screen
            ld (screen),hl
            ld hl,screen_is_new : ld (hl),1
            ld hl,click_guard : ld (hl),DOUBLE_CLICK_FRAMES
            ret

        /// Sets what a screen has unless its items say otherwise.
        /// Destroys: HL
        proc reset_handlers
            ld hl,stay : ld (on_key),hl
            ld hl,wait_a_frame : ld (on_idle),hl
            ld hl,no_hint : ld (screen_hint),hl
            ret

        /// Destroys: nothing
        proc wait_a_frame
            halt
            ret
    }
}

fn finding(asm: &mut Asm) {
    z80! {
        /// Sets `sought_cell`.
        /// Takes:    DE = a pixel
        /// Gives:    HL = the list of spots
        /// Destroys: F, B, DE
        proc seek_cell
            times 3 { srl e : srl d }
            ld (sought_cell),de
            ld hl,spots
            ret

        /// Takes:    HL = an entry in the list of spots
        /// Gives:    IX = its spot; HL = the next entry; Z and A = 0 at the end of the list
        /// Destroys: A, C
        proc next_spot
            ld c,(hl) : inc hl
            ld a,(hl) : inc hl
            ld ixh,a : ld ixl,c
            or a
            ret

        /// Only the carry has a meaning if there is no spot.
        /// Takes:    DE = a pixel
        /// Gives:    carry if a spot is there; IX = the spot; A = its argument; DE = the place of
        ///           that part of its grid
        /// Destroys: BC, HL, AF'
        proc find_spot
            call seek_cell
        .next:
            call next_spot : ret z
            ld de,(sought_cell)
            for (axis, start, size, count) in [(E, COLUMN, WIDTH, ACROSS), (D, ROW, HEIGHT, DOWN)] {
                ld a,{axis}
                sub (ix+{start}) : jump c,.next
                ld c,(ix+{size}) : call divide  // B = which part, A = how far into it
                neg : add a,{axis} : ld {axis},a
                ld a,b
                cp (ix+{count}) : jump nc,.next
                ex af,af
            }
            // Exchanging twice has left the number across in A, and B is the number down.
            add a,(ix+ARGUMENT)
            inc b : sub (ix+ACROSS)
        .row:
            add a,(ix+ACROSS)
            djnz .row
            scf
            ret
    }
}

fn hovering(asm: &mut Asm) {
    z80! {
        /// Makes `hover` look again, and light what it finds.
        /// Destroys: A
        proc forget_hover
            ld a,NOWHERE : ld (hover_cell),a
            ret

        /// If the pointer is in another cell, moves the light and changes the hint.
        /// Destroys: AF, BC, DE, HL, AF', IX
        proc hover
            ld de,(pointer)
            ld a,e : and CELL_MASK : ld e,a
            ld a,d : and CELL_MASK : ld d,a
            ld hl,(hover_cell)
            call compare : ret z
            ld (hover_cell),de
            call find_spot
            if nc { ld ix,0 : ld de,pair(NOWHERE, NOWHERE) }
            ld (lit_spot),ix
            ld hl,(lit_place) : call compare
            if nz {
                ld (lit_place),de
                ex de,hl                        // DE = the place that was lit
                ld bc,(lit_size)
                ld a,e : inc a                  // Z if that was NOWHERE
                if nz {
                    ld a,b
                    or a : call nz,show
                }
                call expire_notice
            }
            ld a,ixh
            or a : call nz,light_spot
            jump update_hint

        /// Lights `lit_place` on the real screen. A button turns white, a picture gets marks in its
        /// corners, and any other spot changes the blue in its paper.
        /// Takes:    IX = the spot
        /// Destroys: AF, BC, DE, HL
        proc light_spot
            ld c,(ix+WIDTH) : ld b,(ix+HEIGHT)
            ld (lit_size),bc
            ld a,(ix+OPCODE)
            cp Op::Picture as u8 : jump z,light_corners
            ld (pointer_frozen),a
            ld a,(lit_place) : or SHADOW_PAGE : ld h,a
        .column:
            push bc
            ld a,(lit_place+1) : ld c,a         // C = the row
            add a,SHADOW_ATTRIBUTES : ld l,a    // HL = its attribute in the shadow
        .cell:
            call screen_attribute
            ld a,(ix+OPCODE) : cp Op::Button as u8
            ld a,LIT_BUTTON
            if nz { ld a,(hl) : xor on(0, BLUE) }
            ld (de),a
            inc l : inc c
            djnz .cell
            pop bc
            inc h
            dec c : jump nz,.column
            call redraw_pointer                 // its ink depends on the paper
            xor a : ld (pointer_frozen),a
            ret

        /// The marks are on the shadow only while it is shown.
        /// Takes:    BC = the size of `lit_place`
        /// Destroys: AF, DE, HL
        proc light_corners
            call .invert
            push bc : call show : pop bc
            falls_into .invert

        /// Takes:    BC = the size
        /// Gives:    DE = `lit_place`
        /// Destroys: AF, HL
        proc .invert
            ld hl,.marks
            ld de,(lit_place)
            push de
            call .side
            ld a,e : add a,c
            dec a : ld e,a
            call .side
            pop de
            ld a,c
            cp 3 : ret c
            ld hl,.marks                        // a larger picture has its number in this corner
            jump .tile

        /// Takes:    HL = two tiles; DE = the place of the upper; B = the height
        /// Gives:    HL past the tiles
        /// Destroys: AF
        proc .side
            push de
            call .tile
            ld a,d : add a,b
            dec a : ld d,a
            call .tile
            pop de
            ret

        /// Takes:    HL = a tile; DE = its place
        /// Gives:    HL past the tile
        /// Destroys: AF
        proc .tile
            push bc : push de
            call shadow_address
            times 8 {
                ld a,(de) : xor (hl) : ld (de),a
                inc hl : inc e
            }
            pop de : pop bc
            ret

        data {
            .marks: bytes art::POINTER.picture("corners").bytes()
        }
    }
}

/// The hint row shows a notice if there is one, or else the hint of the spot or of the screen.
fn hints(asm: &mut Asm) {
    const PLACE: u16 = pair(0, HINT_ROW);
    const SIZE: u16 = pair(display::COLUMNS, 1);
    z80! {
        /// Shows a notice until the pointer has moved on to another spot.
        /// Takes:    HL = its text
        /// Destroys: AF
        proc notify
            ld (notice),hl
            xor a : ld (notice_seen),a
            jump forget_hover

        /// Drops the notice if it has been seen.
        /// Destroys: AF, HL
        proc expire_notice
            ld a,(notice_seen)
            or a : ret z
            ld hl,0 : ld (notice),hl
            ret

        /// Gives:    HL = the text for the hint row; B = its colour; Z if the screen has no such
        ///           row
        /// Destroys: A
        proc choose_hint
            ld hl,(screen_hint)
            ld a,h : or a : ret z
            ld hl,(notice)
            ld b,YELLOW
            ld a,h : or a : ret nz
            ld b,dim(CYAN)
            ld hl,(lit_spot) : or h             // A is 0 here
            if nz {
                ld a,HINT : call index
                or a : ret nz
            }
            ld hl,(screen_hint) : or h
            ret

        /// Shows the right text in the hint row, unless it is there already.
        /// Destroys: AF, BC, DE, HL
        proc update_hint
            ld a,1 : ld (notice_seen),a
            call choose_hint : ret z
            ld de,(shown_hint)
            call compare : ret z
            falls_into show_hint

        /// Takes:    HL = a text for the hint row; B = its colour
        /// Destroys: AF, BC, DE, HL
        proc show_hint
            call print_hint
            ld de,PLACE : ld bc,SIZE
            jump show

        /// Draws the hint row of a screen that is about to be shown.
        /// Destroys: AF, BC, DE, HL, AF', IX
        proc draw_hint
            call expire_notice
            ld de,(pointer) : call find_spot
            if nc { ld ix,0 }
            ld (lit_spot),ix
            call choose_hint : ret z
            falls_into print_hint

        /// Takes:    HL = a text for the hint row; B = its colour
        /// Destroys: AF, BC, DE, HL
        proc print_hint
            ld (shown_hint),hl
            push hl
            ld a,b
            ld de,PLACE : ld bc,SIZE
            call erase
            pop hl
            ld de,pair(MIDDLE_X, HINT_ROW * 8)
            ld bc,Face::Plain as u8 | 1 << CENTRED_BIT
            jump print

        data {
            no_hint: db text::END
        }
    }
}
