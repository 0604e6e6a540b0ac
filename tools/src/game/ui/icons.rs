//! Icons, which are two characters square, and the cells of a card in that size and in one.

use zxsnake::snake::{Cell, Sign};

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::font::Face;

use super::pair;

/// The "at least" groups, from 1.
pub const GROUP_COLOURS: [u8; 3] = [YELLOW, CYAN, MAGENTA];

/// In an attribute, this makes black ink red.
const RED_BIT: u8 = 1;

const fn colour(sign: Sign) -> u8 {
    match sign {
        Sign::Anything => dim(on(CYAN, BLUE)),
        Sign::Empty => WHITE,
        Sign::Wall => dim(on(WHITE, RED)),
        Sign::OwnHead | Sign::OwnBody | Sign::OwnTail | Sign::Me => GREEN,
        Sign::EnemyHead | Sign::EnemyBody | Sign::EnemyTail | Sign::Enemy => RED,
    }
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
            call cell_sign
            call draw_icon
            pop bc
            ld a,c
            and Cell::NOT : call nz,strike_out
            call cell_group : ret z
            push de
            inc e : inc d                       // its digit goes at the bottom right
            call draw_digit
            pop de
            ret

        /// Takes:    C = a cell
        /// Gives:    C = its sign; B = its attribute
        /// Destroys: AF, HL
        proc cell_sign
            ld a,c : and Cell::NOT
            ld hl,sign_colours
            if nz { ld hl,negative_colours }
            ld a,c : and Cell::SIGN_MASK : ld c,a
            call index : ld b,a
            ret

        /// Takes:    C = a cell
        /// Gives:    Z if it is in no group; B = the group; A = its attribute
        /// Destroys: HL
        proc cell_group
            ld a,c
            and Cell::GROUP_MASK : ret z
            rlca : rlca : rlca
            ld b,a
            ld hl,group_colours-1 : call index
            or a
            ret

        /// Draws a digit in a character of its own.
        /// Takes:    B = the digit; A = its attribute; DE = its place
        /// Destroys: AF, BC, DE, HL
        proc draw_digit
            push bc
            ld bc,pair(1, 1) : call erase
            call pixel_place
            inc e : inc e
            pop af
            add a,'0'
            ld c,Face::Plain as u8
            jump print_character

        /// Draws a cell of a card in one character. Its group is its paper.
        /// Takes:    C = the cell; DE = its place
        /// Destroys: AF
        proc draw_small_cell
            push hl : push de : push bc
            call cell_group
            pop bc : push bc
            push af
            call cell_sign
            pop af
            if nz {
                // An enemy stays red, on the papers that can show it.
                ld b,a
                cp on(BLACK, MAGENTA)
                if nz {
                    ld a,c : cp Sign::EnemyHead as u8
                    if nc { set RED_BIT,b }
                }
            }
            push bc
            ld a,b
            ld bc,pair(1, 1) : call paint
            call shadow_address
            pop bc
            ld a,c
            add a,a : add a,a : add a,a
            ld hl,.signs : call index
            pop bc : push bc
            ld a,c : and Cell::NOT
            if nz { ld a,1 }
            ld c,a                              // C = the row's pixel of the stroke for NOT
            times 8 {
                ld a,(hl) : xor c : ld (de),a
                inc hl : inc e
                rlc c
            }
            pop bc : pop de : pop hl
            ret

        data {
            .signs: bytes art::SMALL_SIGNS.bytes()
        }

        /// Draws the stroke for NOT over an icon, with a margin to its left and right.
        /// Takes:    DE = the icon's place
        /// Destroys: AF, B, HL
        proc strike_out
            push de
            call shadow_address
            ld hl,icons+32*u16::from(art::ICONS.index("not"))
            push de : call .column : pop de
            inc d : call .column
            pop de
            ret

        /// Takes:    HL = a column of the stroke; DE = its address in the shadow
        /// Gives:    HL = the next column
        /// Destroys: AF, B, E
        proc .column
            times 16 {
                push bc
                ld a,(hl) : ld b,a
                add a,a : srl b : or b
                cpl : ld b,a                    // B = a mask for the margin
                ld a,(de)
                and b : or (hl)
                ld (de),a
                pop bc
                inc hl : inc e
            }
            ret

        data {
            sign_colours:     bytes Sign::ALL.map(colour)
            negative_colours: bytes Sign::ALL.map(colour).map(negative)
            group_colours:    bytes GROUP_COLOURS.map(|colour| on(BLACK, colour))
            // The sheet begins with the signs, in the order of their codes.
            icons:            bytes art::ICONS.bytes()
        }
    }
}
