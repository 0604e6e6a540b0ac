//! The 48K edition's field, a character to a cell. A move redraws only the four cells that change.
//!
//! For each cell of a snake the shadow screen's spare bytes keep a way: towards the next cell up
//! the snake, or for a head, the way it faces.

use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES, Way};

use crate::asm::*;
use crate::engine::NOBODY;
use crate::game::art::{self, Bitmap};
use crate::game::colour::*;
use crate::game::memory::{SHADOW_ATTRIBUTES, SHADOW_PAGE, SHADOW_SPARE};
use crate::game::ui::pair;

// The tiles. A way is added to HEAD and TAIL; to BODY, four times the way in and the way out.
const BODY: u8 = 0;
const HEAD: u8 = 16;
const TAIL: u8 = 20;
const WALL: u8 = 24;
const FLOOR: u8 = 25;

/// Two snakes in a ring can bite at every move, and the sound takes longer than a tick.
const FRAMES_BETWEEN_BITES: u8 = 12;

const WALL_COLOUR: u8 = dim(RED);
const FLOOR_COLOUR: u8 = dim(GREEN);
/// For a head whose last move was made in a flinch.
const FLINCH_COLOUR: u8 = WHITE;

fn tiles() -> Vec<Bitmap> {
    let tile = |name| art::FIELD.picture(name);
    let ways = || 0..Way::ALL.len();
    // As drawn, the bend joins the bottom edge to the right, and the tail's thick end is up.
    let body = |way_in: usize, way_out: usize| match (way_out + 4 - way_in) % 4 {
        1 => tile("bend").turned(way_in),
        3 => tile("bend").turned(way_in + 1),
        _ => tile("straight").turned(way_in),
    };
    let bodies = ways().flat_map(|way_in| ways().map(move |way_out| body(way_in, way_out)));
    let turned = |name| ways().map(move |way| tile(name).turned(way));
    bodies
        .chain(turned("head"))
        .chain(turned("tail"))
        .chain([tile("wall"), tile("floor")])
        .collect()
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            tails:     ds 2 * MAX_SNAKES        // the place of each fighter's tail, as it is drawn
            last_bite: ds 1                     // the frame in which a bite was last heard
        }
    }
    cells(asm);
    whole_field(asm);
    moves(asm);
}

fn cells(asm: &mut Asm) {
    z80! {
        /// Takes:    A = the tile; C = its attribute; DE = its place
        /// Destroys: AF, HL
        proc put_tile
            push de
            add a,a : add a,a : add a,a
            ld hl,.tiles : call index
            ld a,d : push af
            call shadow_address
            call copy_tile
            pop af                              // A = the row
            add a,SHADOW_ATTRIBUTES : ld e,a
            ld a,c : ld (de),a
            pop de
            ret

        data {
            .tiles: bytes tiles().iter().flat_map(Bitmap::bytes)
        }

        /// Draws a tile and shows it.
        /// Takes:    A = the tile; C = its attribute; DE = its place
        /// Destroys: AF, HL
        proc show_tile
            call put_tile
            push bc : push de
            ld bc,pair(1, 1) : call show
            pop de : pop bc
            ret

        /// Takes:    DE = a place
        /// Gives:    HL = where its way is kept
        /// Destroys: AF
        proc way_address
            ld a,e : or SHADOW_PAGE : ld h,a
            ld a,d : add a,SHADOW_SPARE : ld l,a
            ret

        /// Takes:    DE = a place; B = a way
        /// Gives:    DE = the place from which that way leads here
        /// Destroys: AF
        proc step_back
            ld a,b : or a
            if z { inc d : ret }                // up
            cp Way::Down as u8
            if c { dec e : ret }                // right
            if z { dec d : ret }                // down
            inc e                               // left
            ret

        /// Takes:    A = a fighter
        /// Gives:    C = its colour
        /// Destroys: HL
        proc fighter_colour
            push af
            call fighter_slot
            ld hl,.colours : call index
            ld c,a
            pop af
            ret

        data {
            .colours: bytes SLOT_COLOURS
        }

        /// Brings a fighter's entry in `tails` up to date.
        /// Takes:    A = the fighter
        /// Gives:    DE = its tail's place
        /// Destroys: AF, HL
        proc note_tail
            push af
            ld hl,tails : call slot_word
            pop af
            push hl : call engine_tail_of : pop hl
            jump store_word
    }
}

fn whole_field(asm: &mut Asm) {
    const LAST: usize = FIELD_SIZE - 1;
    z80! {
        /// Draws the field as a round begins.
        /// Destroys: everything
        proc draw_field
            ld d,LAST
        .row:
            ld e,LAST
        .cell:
            ld bc,pair(FLOOR_COLOUR, FLOOR)
            call engine_is_wall
            if z { ld bc,pair(WALL_COLOUR, WALL) }
            ld a,b : call put_tile
            dec e : jump p,.cell
            dec d : jump p,.row
            ld hl,.snake
            jump for_fighters

        /// A snake on its seat lies straight.
        /// Takes:    B = the fighter
        /// Destroys: AF, BC, DE, HL
        proc .snake
            call fighter_length : push af
            ld a,b : call fighter_colour
            push af
            call note_tail
            call engine_way_at : ld b,a         // B = the way it faces
            pop af : call engine_head_of
            ld a,HEAD : call .part
            pop af : dec a
        .body:
            dec a : jump z,.tail                // A = the cells of body to go
            push af
            ld a,b : add a,a : add a,a
            add a,BODY : call .part
            pop af
            jump .body
        .tail:
            ld a,TAIL
            falls_into .part

        /// Takes:    A = the tile for way 0; B = the way; C = the colour; DE = the place
        /// Gives:    DE = the place behind it
        /// Destroys: AF, HL
        proc .part
            add a,b : call put_tile
            call way_address : ld (hl),b
            jump step_back
    }
}

fn moves(asm: &mut Asm) {
    z80! {
        /// The engine calls this after each move.
        /// Takes:    A = the fighter; B = the way; C = the card; D = the victim, or NOBODY
        /// Destroys: AF, BC, DE, HL
        proc draw_move
            ld e,a : push de
            call fighter_slot
            ld hl,deciders : call index
            ld (hl),c
            ld a,e
            inc d                               // Z for NOBODY
            if z {
                push af
                ld hl,tails : call slot_word
                ld c,FLOOR_COLOUR
                ld a,FLOOR : call show_tile
                pop af
            }

            // The new head comes first and the old one goes last. The beam needs less time than
            // that to cross a cell, so it finds one of them.
            call fighter_colour
            call engine_head_of
            call way_address : ld (hl),b
            push bc
            ld a,(engine_flinching) : or a
            if nz { ld c,FLINCH_COLOUR }
            ld a,b : add a,HEAD
            call show_tile
            call step_back
            call way_address
            ld a,(hl) : ld (hl),b               // A = the way in, B = the way out
            add a,a : add a,a : add a,b
            pop bc : pop hl                     // H = the victim, L = the fighter
            ld b,a
            push hl
            push de : push bc                   // the neck's place, tile and colour

            // A bitten snake's tail moves up in place of the biter's.
            ld b,h : inc h
            if z { ld b,l }
            call fighter_length
            or a
            if nz {
                ld a,b : call fighter_colour
                call note_tail
                call way_address
                ld a,(hl) : add a,TAIL
                call show_tile
            }

            pop hl : pop de : pop bc
            ld a,b : push af : push hl
            ld b,c : call fighter_length
            pop bc
            cp 2                                // a snake of two cells has no neck
            ld a,b : call nz,show_tile
            pop af
            cp NOBODY : ret z

            ld a,(frames) : ld b,a
            ld hl,last_bite : sub (hl)
            cp FRAMES_BETWEEN_BITES : ret c
            ld (hl),b
            jump sound_bite
    }
}
