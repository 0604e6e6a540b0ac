//! Pictures two characters square: the cells of a card, and a few more.

use zxsnake::snake::{Cell, Sign};

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::font::Face;

use super::pair;

/// The "at least" groups, from 1.
pub const GROUP_COLOURS: [u8; 3] = [YELLOW, CYAN, MAGENTA];

const fn colour(sign: Sign) -> u8 {
    match sign {
        Sign::Anything => dim(on(CYAN, BLUE)),
        Sign::Empty => WHITE,
        Sign::Wall => dim(on(WHITE, RED)),
        Sign::OwnHead | Sign::OwnBody | Sign::OwnTail | Sign::Me => GREEN,
        Sign::EnemyHead | Sign::EnemyBody | Sign::EnemyTail | Sign::Enemy => RED,
    }
}

/// The stroke for NOT: for each byte, a mask that clears a margin around it, and its ink.
fn stroke_bytes() -> Vec<u8> {
    let stroke = art::ICONS.picture("not");
    let halo = stroke.widened().bytes();
    halo.iter().zip(stroke.bytes()).flat_map(|(halo, ink)| [!halo, ink]).collect()
}

pub fn emit(asm: &mut Asm) {
    z80! {
        /// Takes:    C = the icon; B = its attribute; DE = its place
        /// Destroys: AF, BC, HL
        proc draw_icon
            ld a,b
            ld b,0 : push bc
            ld bc,pair(2, 2) : call paint
            pop hl                              // HL = the icon's number
            push de
            call shadow_address
            times 5 { add hl,hl }
            ld bc,icons : add hl,bc
            push de
            ld bc,16 : ldir
            pop de
            inc d
            ld c,16 : ldir
            pop de
            ret

        /// Draws a cell of a card: its sign, its NOT and its group.
        /// Takes:    C = the cell; DE = its place
        /// Destroys: AF, BC, HL
        proc draw_cell
            push bc
            ld a,c : and Cell::NOT
            ld hl,sign_colours
            if nz { ld hl,negative_colours }
            ld a,c : and Cell::SIGN_MASK : ld c,a
            call index : ld b,a
            call draw_icon
            pop bc
            ld a,c
            and Cell::NOT : call nz,strike_out
            ld a,c
            and Cell::GROUP_MASK : ret z
            rlca : rlca : rlca                  // A = the group
            push de
            inc e : inc d                       // its digit goes at the bottom right
            push af
            ld hl,group_colours-1 : call index
            ld bc,pair(1, 1) : call erase
            call pixel_place
            inc e : inc e
            pop af
            add a,'0'
            ld c,Face::Plain as u8 : call print_character
            pop de
            ret

        /// Draws the stroke for NOT over an icon.
        /// Takes:    DE = the icon's place
        /// Destroys: AF, B, HL
        proc strike_out
            push de
            call shadow_address
            ld hl,stroke
            push de : call .column : pop de
            inc d : call .column
            pop de
            ret

        /// Takes:    HL = a column of the stroke; DE = its address in the shadow
        /// Gives:    HL = the next column
        /// Destroys: AF, B, E
        proc .column
            times 16 {
                ld a,(de)
                and (hl) : inc hl
                or (hl) : inc hl
                ld (de),a : inc e
            }
            ret

        data {
            sign_colours:     bytes Sign::ALL.map(colour)
            negative_colours: bytes Sign::ALL.map(colour).map(negative)
            group_colours:    bytes GROUP_COLOURS.map(|colour| on(BLACK, colour))
            stroke:           bytes stroke_bytes()
            // The sheet begins with the signs, in the order of their codes.
            icons:            bytes art::ICONS.pictures().iter().flat_map(|icon| icon.1.bytes())
        }
    }
}
