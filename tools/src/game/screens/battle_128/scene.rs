//! Sets the view up as a round begins: the scenery, a puzzle's marks, and the snakes on their seats.
//! The choice of tiles follows [`zxsnake::tiles`], so that the pages look as the game does.

use zxsnake::snake::arena_block::INSIDE;
use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES, NAME_LENGTH, Way};
use zxsnake::tiles::{self, *};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::{SHADOW_PAGE, SHADOW_SPARE};
use crate::game::ui::pair;

use super::view::*;

/// Where each page of the shadow screen keeps a bit for each cell of its column that has a mark.
const MARK_BITS: u8 = SHADOW_SPARE + FIELD_SIZE as u8;

/// The steps round a cell, from the one above it and to the left.
const WAYS_AROUND: [Way; 8] = {
    use Way::*;
    [Right, Right, Down, Down, Left, Left, Up, Up]
};

/// Its name, and then an attribute and a tile for each code.
fn scenery_bytes(scenery: &Scenery) -> Vec<u8> {
    let entry = |number| {
        let (tile, [ink, paper]) = scenery.tile(number);
        let attribute = on(if ink < 8 { ink } else { BLACK | (ink - 8) }, paper);
        [attribute].into_iter().chain(tile)
    };
    let name = format!("{:NAME_LENGTH$}", scenery.screen_name());
    name.bytes().chain((0..SCENERY_TILES as u8).flat_map(entry)).collect()
}

pub fn emit(asm: &mut Asm) {
    z80! {
        /// Draws on the shadow the round that the engine has just started.
        /// Destroys: everything
        proc draw_field
            xor a : ld (in_trial),a
            jump draw_trial_field.draw

        /// The same, with `trial_marks`.
        /// Destroys: everything
        proc draw_trial_field
            ld a,1 : ld (in_trial),a
        .draw:
            call set_scene
            jump draw_view

        /// Destroys: everything
        proc set_scene
            xor a : ld (view_is_live),a
            call choose_scenery
            call copy_marks
            ld hl,.wall_or_floor : call for_field_cells
            ld hl,.ground : call for_field_cells
            ld hl,seat_snake
            jump for_fighters

        /// Takes:    DE = a place
        /// Destroys: AF, HL
        proc .wall_or_floor
            call engine_is_wall
            ld a,WALL
            if nz { ld a,FLOOR }
            jump set_cell

        /// Takes:    DE = a place
        /// Destroys: AF, BC, HL
        proc .ground
            call is_solid
            if c { call wall_at } else { call floor_at }
            jump set_cell
    }
    scenery(asm);
    ground(asm);
    marks(asm);
    snakes(asm);
}

fn scenery(asm: &mut Asm) {
    let sceneries = Scenery::ALL.each_ref().map(scenery_bytes);
    z80! {
        /// Takes the one with the arena's name, or else picks by the sum of the name's letters.
        /// Destroys: AF, BC, DE, HL
        proc choose_scenery
            ld hl,.sceneries
            times sceneries.len() {
                push bc : push hl
                ld de,arena_name
                ld b,NAME_LENGTH : call same_bytes
                ld (scenery),hl
                pop hl : pop bc
                ret z
                ld de,sceneries[0].len() : add hl,de
            }
            ld hl,arena_name
            xor a
            times NAME_LENGTH { add a,(hl) : inc hl }
            ld c,sceneries.len() : call divide
            ld hl,.sceneries+NAME_LENGTH
            repeat {
                ld (scenery),hl
                add hl,de
                dec a
            } until m
            ret

        data {
            .sceneries: bytes sceneries.concat()
        }
    }
}

fn ground(asm: &mut Asm) {
    z80! {
        /// Takes:    DE = a place that is not wall
        /// Gives:    A = its code while no snake is there
        /// Destroys: F, HL
        proc floor_at
            ld a,(in_trial) : or a
            if nz {
                call mark_bit : and (hl)
                ld a,MARK : ret nz
            }
            unchanged de { dec d : call cell_at : inc d }
            cp SHADE
            ld a,SHADE : ret c
            ld a,d
            ld hl,.litter : call index
            cp e
            ld l,FLOOR : jump nz,add_quarter
            ld a,d : and 3 : add a,LITTER
            ret

        data {
            .litter: bytes LITTER_X
        }

        /// Takes:    DE = a place that is wall
        /// Gives:    A = its code
        /// Destroys: F, BC, HL
        proc wall_at
            push de
            ld c,0                              // C = a bit for each cell around that is solid
            dec e : dec d
            times 8 {                           // clockwise, from the one above
                ld hl,ways_around-1
                ld a,b : call index
                call step
                call is_solid : rl c
            }
            pop de
            ld a,c : and 0b1010_1010
            ld a,PILLAR : ret z
            bit 3,c                             // the one below
            if z {
                ld a,e : and 1 : add a,WALL_FACE
                ret
            }
            ld l,WALL
            inc c
            if z { ld l,DEEP_WALL }
            falls_into add_quarter

        /// Takes:    L = the first of four tiles; DE = a place
        /// Gives:    A = the one for that place
        /// Destroys: F
        proc add_quarter
            ld a,e : rra
            ld a,d : rla
            and 3 : add a,l
            ret

        data {
            ways_around: bytes WAYS_AROUND.iter().rev().map(|&way| way as u8)
        }
    }
}

fn marks(asm: &mut Asm) {
    z80! {
        /// Takes:    DE = a place
        /// Gives:    HL = the byte that says whether it has a mark; A = its bit in that
        /// Destroys: F
        proc mark_bit
            ld a,d : and 7
            ld hl,.bits : call index
            push af
            ld a,e : or SHADOW_PAGE : ld h,a
            ld a,d
            rrca : rrca : rrca
            and 3 : add a,MARK_BITS : ld l,a
            pop af
            ret

        data {
            .bits: bytes (0..8).map(|bit| 1_u8 << bit)
        }

        /// Destroys: AF, BC, DE, HL, IX
        proc copy_marks
            ld a,(in_trial)
            or a : ret z
            ld ix,(trial_marks)
            ld de,pair(1, 1)
            ld c,0                              // C = a byte's unread bits, below an ending 1
        .cell:
            call mark_bit : ld b,a
            cpl : and (hl) : ld (hl),a
            ld a,ixh : or a                     // Z if there are no marks at all
            if nz {
                srl c
                if z {
                    ld c,(ix+0) : inc ix
                    scf : rr c
                }
                if c { ld a,b : or (hl) : ld (hl),a }
            }
            inc e
            ld a,INSIDE : cp e : jump nc,.cell
            ld e,1 : inc d
            cp d : jump nc,.cell
            ret
    }
}

fn snakes(asm: &mut Asm) {
    z80! {
        /// Takes:    B = a fighter; C = its slot
        /// Destroys: AF, BC, DE, HL, IX
        proc seat_snake
            ld a,b : call view_fighter
            ld a,c : ld (ix+SLOT),a
            rrca : rrca : rrca
            or SNAKE : ld (ix+SKIN),a
            ld a,c
            ld hl,.colours : call index
            ld (ix+COLOUR),a
            ld a,b : call engine_tail_of
            store_place TAIL_PLACE
            call fighter_length
            ld (ix+LENGTH),a
            dec a : ld b,a
            call engine_way_at : ld c,a         // C = the way in which it lies, which is straight
            or tiles::TAIL
        .cell:
            call set_snake_cell
            ld a,c : call step
            ld a,c : add a,a : add a,a
            or c
            djnz .cell
            store_place HEAD_PLACE
            ld a,c : or tiles::HEAD
            jump set_snake_cell

        data {
            .colours:    bytes SLOT_COLOURS
            snake_tiles: bytes (0..MAX_SNAKES).flat_map(tiles::snake).flatten()
        }
    }
}
