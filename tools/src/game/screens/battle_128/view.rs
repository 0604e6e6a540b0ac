//! The field as it is shown, which may be some moves behind the engine's.
//!
//! Each cell has a code in the shadow screen's spare bytes. It is the number of a scenery's tile, or
//! [`MARK`], or [`SNAKE`] plus 32 times the slot plus the number of a snake's tile. The low two bits
//! of a snake's code are thus the way to its next cell, or the way that its head faces.

use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES, Way};
use zxsnake::tiles::{FLINCHING, SCENERY_TILES, SHADE};

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::memory::{SHADOW_PAGE, SHADOW_SPARE};

/// A puzzle's exit or crumb.
pub const MARK: u8 = SCENERY_TILES as u8;
pub const SNAKE: u8 = 0x80;
pub const WAY_MASK: u8 = 3;
/// Turns a way into its opposite, by XOR.
pub const BACKWARDS: u8 = 2;

// Offsets in a fighter's entry in `view_fighters`.
pub const HEAD_PLACE: u8 = 0;
pub const TAIL_PLACE: u8 = 2;
pub const LENGTH: u8 = 4;
/// The code of its first tile.
pub const SKIN: u8 = 5;
pub const SLOT: u8 = 6;
pub const COLOUR: u8 = 7;
pub const FIGHTER_SIZE: u8 = 8;
/// The bits of a move's bytes that hold a fighter.
pub const FIGHTER_MASK: u8 = 0b0000_1100;

const EXIT_COLOUR: u8 = WHITE;
const CRUMB_COLOUR: u8 = on(WHITE, BLUE);

/// The macro that loads DE with one of the places of the fighter at IX.
pub fn load_place(asm: &mut Asm, offset: u8) {
    z80! { ld e,(ix+{offset}) : ld d,(ix+{offset + 1}) }
}

pub fn store_place(asm: &mut Asm, offset: u8) {
    z80! { ld (ix+{offset}),e : ld (ix+{offset + 1}),d }
}

/// The macro that points HL at the code of the cell at DE. Destroys AF.
fn code_address(asm: &mut Asm) {
    z80! {
        ld a,e : or SHADOW_PAGE : ld h,a
        ld a,d : add a,SHADOW_SPARE : ld l,a
    }
}

/// An attribute for each four tiles of each slot.
fn snake_colours() -> impl Iterator<Item = u8> {
    let tiles =
        |colour| (0..32).step_by(4).map(move |n| if n == FLINCHING { WHITE } else { colour });
    SLOT_COLOURS.into_iter().flat_map(tiles)
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            view_fighters: ds MAX_SNAKES * usize::from(FIGHTER_SIZE)
            view_is_live:  ds 1                 // non-zero while changes are queued for the screen
            scenery:       ds 2                 // an attribute and a tile for each of its codes
        }
    }
    places(asm);
    codes(asm);
    drawing(asm);
}

fn places(asm: &mut Asm) {
    z80! {
        /// Takes:    A = a fighter
        /// Gives:    IX = its entry
        /// Destroys: AF, HL
        proc view_fighter
            add a,a : add a,a
            falls_into fighter_in_move

        /// Takes:    A = a byte of a move
        /// Gives:    IX = the entry of the fighter that it names
        /// Destroys: AF, HL
        proc fighter_in_move
            and FIGHTER_MASK : add a,a
            add a,low(view_fighters) : ld ixl,a
            ld a,0 : adc a,high(view_fighters) : ld ixh,a
            ret

        /// Takes:    A = a way, in its low bits; DE = a place
        /// Gives:    DE = the next place that way
        /// Destroys: AF
        proc step
            and WAY_MASK
            if z { dec d : ret }                // up
            cp Way::Down as u8
            if c { inc e : ret }                // right
            if z { inc d : ret }                // down
            dec e                               // left
            ret

        /// Takes:    DE = a place, which may be negative
        /// Gives:    carry if it is on the field
        /// Destroys: A
        proc is_on_field
            ld a,e : cp FIELD_SIZE : ret nc
            ld a,d : cp FIELD_SIZE
            ret

        /// Calls a routine for each cell of the field, with DE = its place.
        /// Takes:    HL = the routine, which keeps DE
        /// Destroys: AF, BC, DE, HL
        proc for_field_cells
            ld (.routine),hl
            ld d,FIELD_SIZE-1
            repeat {
                ld e,FIELD_SIZE-1
                repeat {
                    call 0 : changes "AF, BC, HL"
                    patch .routine
                    dec e
                } until m
                dec d
            } until m
            ret
    }
}

fn codes(asm: &mut Asm) {
    z80! {
        /// Takes:    DE = a place
        /// Gives:    A = its code; HL = the code's address
        /// Destroys: F
        proc cell_at
            code_address
            ld a,(hl)
            ret

        /// Takes:    DE = a place, which may be off the field
        /// Gives:    carry if it is wall or beyond the wall
        /// Destroys: A, HL
        proc is_solid
            call is_on_field
            ccf : ret c
            call cell_at
            cp SHADE
            ret

        /// Takes:    A = a snake's tile; IX = the fighter; DE = the place
        /// Destroys: AF, HL
        proc set_snake_cell
            or (ix+SKIN)
            falls_into set_cell

        /// Takes:    A = a code; DE = the place
        /// Destroys: AF, HL
        proc set_cell
            push bc
            ld c,a
            code_address
            ld (hl),c
            ld a,(view_is_live) : or a
            if nz {
                ld a,c : call cell_tile
                call queue_cell
            }
            pop bc
            ret
    }
}

fn drawing(asm: &mut Asm) {
    let tile = |name| art::BATTLE.picture(name).bytes();
    z80! {
        /// Takes:    A = a code
        /// Gives:    HL = its tile; C = its attribute
        /// Destroys: AF, B
        proc cell_tile
            ld l,a : ld h,0
            add hl,hl : add hl,hl : add hl,hl
            cp MARK : jump c,.scenery
            jump z,.mark
            ld bc,snake_tiles-8*u16::from(SNAKE) : add hl,bc
            rrca : rrca : and 0b0001_1111
            add a,low(.colours) : ld c,a
            adc a,high(.colours) : sub c : ld b,a
            ld a,(bc) : ld c,a
            ret
        .scenery:
            ld c,a : ld b,0
            add hl,bc
            ld bc,(scenery) : add hl,bc
            ld c,(hl) : inc hl
            ret
        .mark:
            ld hl,.exit : ld c,EXIT_COLOUR
            ld a,(trial_goal)
            or a : ret z                        // to escape
            ld hl,.crumb : ld c,CRUMB_COLOUR
            ret

        data {
            .colours: bytes snake_colours()
            .exit:    bytes tile("exit")
            .crumb:   bytes tile("crumb")
        }

        /// Draws the whole field on the shadow.
        /// Destroys: AF, BC, DE, HL
        proc draw_view
            ld hl,0
            falls_into draw_moved_view

        /// What comes into sight from beyond the wall is hatched.
        /// Takes:    L and H = by how many cells to move the field right and down
        /// Destroys: AF, BC, DE, HL
        proc draw_moved_view
            ld (.moved),hl
            ld hl,.cell
            jump for_field_cells

        /// Takes:    DE = a place on the screen
        /// Destroys: AF, BC, HL
        proc .cell
            push de
            ld bc,0 : patch .moved
            ld a,e : sub c : ld e,a
            ld a,d : sub b : ld d,a
            call is_on_field
            ld hl,.beyond : ld c,dim(WHITE)
            if c { call cell_at : call cell_tile }
            pop de
            jump put_tile

        data {
            .beyond: bytes tile("beyond")
        }
    }
}
