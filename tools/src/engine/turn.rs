//! One snake's turn: the open ways, the card that decides, and the move.

use zxsnake::snake::{Content, MAX_CARDS, MAX_SNAKES, Way, arena_block};

use super::NOBODY;
use super::memory::*;
use crate::asm::*;

/// Ends the list of open ways.
const NO_MORE: u8 = 0xFF;

pub fn emit(asm: &mut Asm, memory: &Memory, on_move: Expr) {
    turn(asm, memory);
    choose(asm, memory);
    move_snake(asm, on_move);
}

fn offset(way: Way) -> i32 {
    let (dx, dy) = way.step();
    dx + dy * STRIDE
}

/// What `engine_set_view` takes.
fn view(body: Content, tail: Content) -> u16 {
    u16::from_be_bytes([seen(body), seen(tail)])
}

/// Points HL at the head of the fighter whose turn it is. Destroys AF.
fn load_head(asm: &mut Asm) {
    z80! {
        ld a,(engine_fighter) : word_element engine_heads
        follow_pointer
    }
}

fn turn(asm: &mut Asm, memory: &Memory) {
    z80! {
        /// Takes:    A = the fighter whose turn it is
        /// Destroys: AF, BC, DE, HL, BC', DE', HL', IX
        proc engine_turn
            ld (engine_fighter),a
            ld c,a
            element engine_bitten
            ld a,(hl) : ld (hl),0               // the turn ends the flinch, move or no move
            ld (engine_flinching),a
            ld b,seen(Content::Empty)           // B = the contents that it may enter
            or a
            if z { set Content::EnemyTail as u8,b }
            ld a,c : element engine_lengths
            ld a,(hl)
            cp 2 : ret c                        // a head alone cannot move
            if nz { set Content::OwnTail as u8,b }
            ld de,view(Content::OwnBody, Content::OwnTail)
            call engine_set_view
            call engine_find_open_ways
            push af
            call nz,engine_choose
            ld de,view(Content::EnemyBody, Content::EnemyTail)
            call engine_set_view
            pop af : ret z
            jump engine_move

        /// Sets how both table pages show the fighter whose turn it is.
        /// Takes:    D = what its body is seen as; E = what its tail is seen as
        /// Destroys: AF, HL
        proc engine_set_view
            ld a,(engine_fighter)
            add a,a : add a,a : add a,a
            or BODY
            ld h,{memory.page} : call .page
            inc h
            falls_into .page

        /// Takes:    H = the page; A = the first of the fighter's eight codes; D and E as above
        /// Destroys: F, L
        proc .page
            ld l,a
            for seen_as in [D, D, D, D, E, E, E] {
                ld (hl),{seen_as} : inc l
            }
            ld (hl),e
            ret

        /// Lists in `engine_open_ways` where the fighter can go.
        /// Takes:    B = a mask of the contents that it may enter
        /// Gives:    A = how many ways; Z if none; HL' = the address of its head
        /// Destroys: DE, HL, IX
        proc engine_find_open_ways
            load_head
            push hl : push hl
            exx : pop hl : exx
            pop ix
            ld hl,engine_open_ways
            ld d,{memory.page}
            for way in Way::ALL {
                ld e,(ix+offset(way))
                ld a,(de) : and b
                if nz { ld (hl),way as u8 : inc l }
            }
            ld (hl),NO_MORE
            ld a,l : sub low(engine_open_ways)
            ret
    }
}

fn choose(asm: &mut Asm, memory: &Memory) {
    z80! {
        /// Tries each card in each open way. The ways that a card matches overwrite the start of
        /// the list of open ways, behind the reading of it.
        /// Takes:    A = the number of open ways; HL' = the address of the fighter's head
        /// Gives:    B = the way to take; C = the card that chose it, or 0
        /// Destroys: AF, DE, HL, BC', DE', HL', IX
        proc engine_choose
            push af
            ld a,(engine_fighter) : word_element engine_cards
            follow_pointer                      // HL = the compiled card
            exx : ld bc,1 : exx                 // B' = the ways matched, C' = the card's number
        .card:
            ld a,(hl)                           // A = its size
            or a : jr z,.missing
            inc hl : ld (.head_byte),hl : dec hl
            push hl
            ld hl,engine_open_ways
            ld c,(hl)                           // C = the way to try
        .way:
            push hl
            ld d,{memory.page}
            ld hl,0 : patch .head_byte
            call engine_match_card : jr nz,.matched
            ld hl,(.head_byte)
            bit 0,(hl) : jr nz,.next_way        // a symmetric card needs no second try
            inc d                               // the mirrored page
            call engine_match_card : jr z,.next_way
        .matched:
            exx
            ld a,b : inc b
            exx
            element engine_open_ways
            ld (hl),c
        .next_way:
            pop hl
            inc l : ld c,(hl)
            bit 7,c : jr z,.way                 // until NO_MORE

            pop hl
            exx
            ld a,b
            or a : jr nz,.decided               // the banks stay exchanged, so C = the card
            exx
            ld e,(hl) : ld d,a
            add hl,de : dec hl                  // HL = the card's last byte
        .missing:
            inc hl
            exx
            inc c : ld a,c
            exx
            cp MAX_CARDS+1 : jr nz,.card
            pop bc : ld c,0 : push bc           // no card decides, so any open way will do
        .decided:
            pop af
            push bc
            call engine_below                   // B = how many ways to choose from
            pop bc
            element engine_open_ways
            ld b,(hl)
            ret
    }
}

fn move_snake(asm: &mut Asm, on_move: Expr) {
    z80! {
        /// Moves the fighter whose turn it is, and reports the move.
        /// Takes:    B = the way; C = the card that chose it
        /// Destroys: AF, BC, DE, HL
        proc engine_move
            load_head
            push bc
            ld a,(engine_fighter) : ld c,a      // C = the fighter
            add a,a : add a,a : add a,a
            or BODY : or b
            ld (hl),a                           // the old head becomes a neck
            call engine_step
            push hl
            ld a,(hl)                           // an open way leads to an empty cell or a tail

            ld b,c                              // B = the fighter whose tail moves
            cp EMPTY
            if nz {
                rrca : rrca : rrca
                and MAX_SNAKES-1 : ld b,a
            }
            ld a,b : cp c
            if nz {
                element engine_lengths : dec (hl)
                ld a,c
                element engine_lengths : inc (hl)
                ld a,b : element engine_bitten
                ld a,(engine_arena+arena_block::FLINCH) : ld (hl),a
            }
            call engine_pull_tail
            pop de                              // DE = the new head
            ld a,c : or HEAD : ld (de),a
            ld a,c : word_element engine_heads
            ld (hl),e : inc l : ld (hl),d
            ld hl,(engine_moves) : inc hl : ld (engine_moves),hl

            ld d,b : ld e,c
            pop bc
            ld a,(engine_quiet)
            or a : ret nz
            ld a,e : cp d
            if z { ld d,NOBODY }
            jp {on_move}

        /// Unless the snake has no length left, empties its tail's cell and makes the next cell the
        /// tail.
        /// Takes:    B = the fighter
        /// Destroys: AF, DE, HL
        proc engine_pull_tail
            ld a,b : element engine_lengths
            ld a,(hl)
            or a : ret z
            ld a,b : word_element engine_tails
            push hl
            follow_pointer
            ld a,(hl) : ld (hl),EMPTY           // A = the tail's code
            push af : call engine_step : pop af
            // The next cell keeps its way. It may be a head, whose low bits then mean nothing.
            xor (hl) : and !WAY_MASK : xor (hl)
            ld (hl),a
            ex de,hl
            pop hl
            ld (hl),e : inc l : ld (hl),d
            ret

        /// Takes:    HL = a cell's address; A = a way, in its low bits
        /// Gives:    HL = the address of the next cell that way
        /// Destroys: AF, DE
        proc engine_step
            and WAY_MASK
            for way in [Way::Up, Way::Right, Way::Down] {
                ld de,offset(way) : jr z,.add
                dec a
            }
            ld de,offset(Way::Left)
        .add:
            add hl,de
            ret
    }
}
