//! What lies over the field for one tick: tongues, the stars of a flinch, and the sparks and the
//! torn tail of a bite. The view knows nothing of them, and top speed has no time for them.

use zxsnake::snake::{MAX_SNAKES, Way};
use zxsnake::tiles::{self, FLINCHING, SHADE};

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::music::Effect;

use super::view::*;

/// Two snakes in a ring can bite at every move, which would be one long noise.
const FRAMES_BETWEEN_BITES: u8 = 16;
/// A cell before each head, eight around a bite, and its tail.
const MOST_PLACES: usize = MAX_SNAKES + 9;

/// A picture's tile for each way. `joined` is the edge, counted from that way, which it reaches.
pub fn in_four_ways(name: &str, joined: Option<usize>) -> Vec<u8> {
    let picture = art::BATTLE.picture(name);
    let tile = |way: usize| {
        tiles::turned(picture.rows(), way, joined.map(|edge| (way + edge) % 4).as_slice())
    };
    (0..Way::ALL.len()).flat_map(tile).collect()
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            last_bite: ds 1                     // the frame in which one was last heard
        }

        data {
            flourish_count:  db 0
            flourish_places: ds 2 * MOST_PLACES,0
        }
    }
    cells(asm);
    heads(asm);
    bites(asm);
}

fn cells(asm: &mut Asm) {
    z80! {
        /// Queues the view's own cells in their place.
        /// Destroys: AF, DE, HL
        proc remove_flourishes
            ld hl,flourish_count
            ld a,(hl) : or a : ret z
            dec (hl)
            ld hl,flourish_places-2 : call slot_word
            call cell_at : call set_cell
            jump remove_flourishes

        /// Adds a flourish if its place is bare floor.
        /// Takes:    HL = its tiles; B = its way; C = its attribute; DE = its place
        /// Destroys: AF, HL
        proc add_on_floor
            push hl : call cell_at : pop hl
            cp SHADE : ret c
            cp MARK : ret nc
            falls_into add_flourish

        /// Takes:    HL = its tiles; B = its way; C = its attribute; DE = its place
        /// Destroys: AF, HL
        proc add_flourish
            call tile_for_way
            call queue_cell
            ld hl,flourish_count
            ld a,(hl) : inc (hl)
            add a,a
            ld hl,flourish_places : call index
            jump store_word

        /// Takes:    HL = four tiles; B = a way, in its low bits
        /// Gives:    HL = the tile for that way
        /// Destroys: AF
        proc tile_for_way
            ld a,b : and WAY_MASK
            add a,a : add a,a : add a,a
            jump index
    }
}

fn heads(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, BC, DE, HL, IX
        proc add_flourishes
            ld a,(engine_count)
            repeat {
                dec a
                push af : call .before_head : pop af
            } until z
            call find_bite : ret z
            jump add_sparks

        /// Takes:    A = a fighter
        /// Destroys: AF, BC, DE, HL, IX
        proc .before_head
            ld c,a : call view_fighter
            ld a,(ix+LENGTH) : cp 2 : ret c
            load_place HEAD_PLACE
            call cell_at : ld b,a
            call step
            ld a,b : and FLINCHING
            cp FLINCHING
            if z {
                ld hl,.stars : ld c,WHITE
                jump add_on_floor
            }
            // Each tongue is out for two ticks in four, and not all at once.
            ld a,(view_tick) : add a,c
            and 2 : ret z
            ld hl,.tongue : ld c,RED
            jump add_on_floor

        data {
            .tongue: bytes in_four_ways("tongue", Some(2))
            .stars:  bytes in_four_ways("stars", None)
        }
    }
}

fn bites(asm: &mut Asm) {
    z80! {
        /// Gives:    NZ if the view's tick has a bite; C and B = the bytes of the first
        /// Destroys: A, HL
        proc find_bite
            ld hl,tick_moves
        .next:
            ld c,(hl) : inc hl
            ld a,c : inc a : ret z
            ld b,(hl) : inc hl
            ld a,b : xor c
            and FIGHTER_MASK : ret nz
            jump .next

        /// Takes:    C and B = the bytes of a bite
        /// Destroys: AF, BC, DE, HL, IX
        proc add_sparks
            push bc
            ld a,b : call fighter_in_move
            ld a,(ix+LENGTH) : or a
            if nz {
                load_place TAIL_PLACE
                call cell_at : ld b,a
                ld hl,.torn : ld c,RED
                call add_flourish
            }
            pop bc
            ld a,c : call fighter_in_move
            times 4 {                           // B = each way, since 4 is up
                load_place HEAD_PLACE
                ld a,b : call step
                ld hl,.spark : ld c,WHITE
                call add_on_floor
                ld a,b : inc a : call step
                ld hl,.slanting : ld c,YELLOW
                call add_on_floor
            }
            ret

        data {
            .torn:     bytes in_four_ways("torn_tail", Some(0))
            .spark:    bytes in_four_ways("spark", None)
            .slanting: bytes in_four_ways("slanting_spark", None)
        }

        /// Sounds the tick's bite, unless it has none or another has only just been heard.
        /// Gives:    NZ if it did
        /// Destroys: A, BC, HL
        proc sound_any_bite
            ld a,(has_faces)
            or a : call nz,find_bite
            ret z
            ld a,(frames) : ld b,a
            ld hl,last_bite : sub (hl)
            cp FRAMES_BETWEEN_BITES
            if c { xor a : ret }
            ld (hl),b
            ld a,(arena_flinch) : add a,Effect::Bite as u8
            ld (effect_wanted),a
            ret

        require_at_most Effect::Flinch as u8,Effect::Bite as u8+1,"the number of the flinch's effect"
    }
}
