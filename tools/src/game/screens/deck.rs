//! LOGIC's nine small cards. One whose signs fit five cells each way shows just those, in colour.
//! A larger one shows all its cells in miniature.

use zxsnake::snake::{Cell, MAX_CARDS, Sign};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::ui::layout::Rect;
use crate::game::ui::pair;
use crate::game::{art, banks};

use super::logic::SIDE;

/// A small card is this many characters each way, and each miniature this many pixels.
pub const SMALL: u8 = 5;
pub const DECK: Rect = [16, 1, 3 * SMALL, 3 * SMALL];

const EDITED: u8 = on(YELLOW, BLUE);
const DRAWN: u8 = dim(on(CYAN, BLUE));
const MISSING: u8 = BLUE;
/// The number of a card that can never decide.
const DEAD_NUMBER: u8 = FLASH | on(WHITE, RED);

pub fn emit(asm: &mut Asm) {
    cards(asm);
    signs(asm);
}

/// Leaves a card past the limit blank, with a padlock. B is its number, and DE its place.
fn return_if_shut(asm: &mut Asm) {
    if banks::is_128k(asm) {
        z80! {
            call is_past_limit
            if c {
                push de
                inc e : inc d : inc d
                ld bc,pair(art::ICONS.index("padlock"), dim(BLUE)) : call draw_icon
                pop de
                ret
            }
        }
    }
}

/// Changes the attribute in A if the card whose number is in B can never decide.
fn mark_if_dead(asm: &mut Asm) {
    if banks::is_128k(asm) {
        z80! {
            ld c,a
            ld a,b
            ld hl,verdicts-1 : call index
            or a : ld a,c
            if nz { ld a,DEAD_NUMBER }
        }
    }
}

fn cards(asm: &mut Asm) {
    let place = |card: u8| pair(DECK[0] + card % 3 * SMALL, DECK[1] + card / 3 * SMALL);
    z80! {
        /// Destroys: AF, B, DE, HL
        proc draw_deck
            times MAX_CARDS {
                push bc : call draw_small_card : pop bc
            }
            ret

        /// Takes:    B = the card's number
        /// Gives:    DE = its place
        /// Destroys: AF, BC, HL
        proc draw_small_card
            ld a,b
            ld hl,.places-2 : call index_word
            ex de,hl
            return_if_shut
            ld a,b : call card_address
            push hl : push de : push bc
            call count_cells
            ld a,c : or a
            pop bc
            ld c,DRAWN
            if z { ld c,MISSING }
            ld a,(card_number) : cp b
            if z { ld c,EDITED }
            push bc : push de
            ld a,c
            ld bc,pair(SMALL, SMALL) : call erase
            ld hl,card_tiles : call frame
            pop de : pop bc

            ld a,c : cp EDITED
            if z { ld a,negative(YELLOW) } else { or dim(WHITE) }
            mark_if_dead
            call draw_digit
            pop de : pop hl
            push de : call draw_small_signs : pop de
            ret

        data {
            .places:    words (0..MAX_CARDS as u8).map(place)
            card_tiles: bytes art::CARD.bytes()
        }
    }
}

fn signs(asm: &mut Asm) {
    const MARGIN: u8 = (SMALL * 8 - SMALL * SIDE).div_ceil(2);
    z80! {
        /// Takes:    HL = a card; DE = the small card's place
        /// Destroys: AF, BC, DE, HL
        proc draw_small_signs
            push hl : push de
            // E and D get a bit for each column and row in use. D's first bit counts the rows.
            ld de,pair(0, 1 << (8 - SIDE))
            repeat {
                xor a : ld c,a
                times SIDE {
                    cp (hl) : inc hl
                    rl c
                }
                ld a,e : or c : ld e,a
                xor a : cp c
                rl d
            } until c
            ex de,hl
            ld a,l : or a
            if z { pop de : pop hl : ret }
            call .centre : ld l,a
            if c { ld a,h : call .centre }
            pop de
            if c {
                add a,d : ld d,a
                ld a,l : add a,e : ld e,a
                ld bc,.small_cell
                ld a,1
            } else {
                call pixel_place
                ld hl,pair(MARGIN, MARGIN) : add hl,de
                ex de,hl
                ld bc,.miniature
                ld a,SMALL
            }
            pop hl
            jump for_cells

        /// Takes:    A = a bit for each column or row in use, the first in bit 6
        /// Gives:    carry if they fit; A = how far to move them to the middle
        /// Destroys: BC
        proc .centre
            ld b,-1
            repeat { inc b : add a,a } until c  // B = the first, from 1
            ld c,b : dec c
        .next:
            inc c                               // C = the last so far
            or a
            if nz { add a,a : jump .next }
            ld a,c : sub b
            cp SMALL : ret nc
            ld a,b : add a,c : rra
            cpl : add a,SMALL/2+2
            scf
            ret

        /// Takes:    C = a cell; DE = its place
        /// Destroys: AF
        proc .small_cell
            ld a,c : or a : ret z
            jump draw_small_cell

        /// Takes:    C = a cell; DE = its pixel
        /// Destroys: AF, BC, HL
        proc .miniature
            ld a,c
            and Cell::NOT | Cell::SIGN_MASK : ret z
            cp Cell::NOT
            if nc { sub Cell::NOT-Sign::ALL.len() }
            ld b,a
            add a,a : add a,a : add a,b         // each miniature has five rows
            ld hl,.miniatures : call index
            ld b,SMALL
            push de : call draw_glyph : pop de
            ret

        data {
            let miniatures = art::MINIATURES.bytes()
            .miniatures:
            bytes &miniatures
            bytes miniatures.iter().map(|row| !row & !(0xFF >> SMALL)) // their negatives, for NOT
        }
    }
}
