//! Lays a stored card over the view, and finds out how it matched. The engine tells only the card's
//! number and the way, so whether it was mirrored is worked out again here.

use zxsnake::snake::{CARD_CELLS, CARD_SIZE, Cell, Content, record};
use zxsnake::tiles::{self, SHADE};

use crate::asm::*;

use super::view::*;

/// For each stored cell without its group, a bit for each content in which it holds.
fn masks() -> impl Iterator<Item = u8> {
    let mask = |cell: Cell| {
        let holds = Content::ALL.into_iter().filter(|&content| cell.holds(content));
        holds.map(|content| 1 << content as u8).sum()
    };
    let test = |byte| Cell::from_byte(byte).filter(|cell| cell.sign().is_test());
    (0..=Cell::NOT | Cell::SIGN_MASK).map(move |byte| test(byte).map_or(0xFF, mask))
}

const fn bit(content: Content) -> u8 {
    1 << content as u8
}

pub fn emit(asm: &mut Asm) {
    z80! {
        data {
            laid_number:   db 0                 // of the card
            laid_way:      db 0
            laid_mirrored: db 0                 // 0, or BACKWARDS
            laid_card:     dw 0
            laid_corner:   dw 0                 // the place of the card's first cell
            card_place:    dw 0                 // where the cell in hand is in the card
        }
    }
    laying(asm);
    matching(asm);
}

fn laying(asm: &mut Asm) {
    z80! {
        /// Lays card `laid_number` in `laid_way`, and mirrors it if it does not match otherwise.
        /// Takes:    IX = the fighter
        /// Destroys: AF, BC, DE, HL
        proc lay_card
            ld a,(ix+SLOT) : call slot_record
            ld l,record::CARDS
            ld de,0-CARD_CELLS : add hl,de
            ld de,CARD_CELLS
            ld a,(laid_number)
            times a { add hl,de }
            ld (laid_card),hl
            xor a : call .lay
            call card_matches : ret z
            ld a,BACKWARDS
            falls_into .lay

        /// Takes:    A = the value for `laid_mirrored`; IX = the fighter
        /// Destroys: AF, BC, DE, HL
        proc .lay
            ld (laid_mirrored),a
            ld hl,(laid_card)
            ld a,Cell::HEAD.to_byte()
            ld bc,CARD_CELLS : cpir
            ld a,CARD_CELLS-1 : sub c
            ld c,CARD_SIZE : call divide        // B = the head's row, A = its column
            ld c,a
            load_place HEAD_PLACE
            ld a,(laid_way) : call .go
            ld b,c
            call card_rightwards
            xor BACKWARDS : call .go
            ld (laid_corner),de
            ret

        /// Takes:    A = a way; B = how many steps; DE = a place
        /// Gives:    DE = where they lead
        /// Destroys: AF, B, H
        proc .go
            ld h,a
            inc b
        .count:
            dec b : ret z
            ld a,h : call step
            jump .count

        /// Gives:    A = the way on the field in which the card's rows run
        /// Destroys: F, HL
        proc card_rightwards
            ld a,(laid_way) : inc a
            ld hl,laid_mirrored : xor (hl)
            ret

        /// Calls a routine for each cell of the card, with C = the cell and DE = its place.
        /// Takes:    HL = the routine, which keeps IX
        /// Destroys: AF, BC, DE, HL
        proc for_card_cells
            ld (.routine),hl
            ld hl,(laid_card)
            ld de,(laid_corner)
            ld bc,0                             // C and B = the column and the row in the card
            repeat {
                push de
                ld c,0
                repeat {
                    push bc : push hl : push de
                    ld (card_place),bc
                    ld c,(hl)
                    call 0 : changes "AF, BC, DE, HL"
                    patch .routine
                    pop de
                    call card_rightwards : call step
                    pop hl : pop bc
                    inc hl : inc c
                    ld a,c : cp CARD_SIZE
                } until z
                pop de
                ld a,(laid_way) : xor BACKWARDS
                call step
                inc b
                ld a,b : cp CARD_SIZE
            } until z
            ret
    }
}

fn matching(asm: &mut Asm) {
    z80! {
        /// Takes:    IX = the fighter
        /// Gives:    Z if the laid card matches
        /// Destroys: A, BC, DE, HL
        proc card_matches
            ld hl,0 : ld (.needed),hl
            ld hl,.try : call for_card_cells
            ld hl,(.needed)
            ld a,h : cp l
            ret

        /// An ungrouped cell that fails counts as a group that nothing can satisfy.
        /// Takes:    C = a cell of the card; DE = its place; IX = the fighter
        /// Destroys: AF, BC, HL
        proc .try
            ld a,c : and Cell::GROUP_MASK
            rlca : rlca : rlca
            ld hl,.group_bits : call index
            push af : call cell_holds : pop bc  // B = the group's bit
            ld hl,.held
            if nz {
                bit 0,b : ret nz
                ld a,b : or (hl) : ld (hl),a
            }
            dec hl
            ld a,b : or (hl) : ld (hl),a
            ret

        data {
            .needed:     db 0
            .held:       db 0
            .group_bits: db 1,2,4,8
        }

        /// Takes:    C = a cell of the card; DE = its place; IX = the fighter
        /// Gives:    NZ if it holds
        /// Destroys: A, B, HL
        proc cell_holds
            call content_at
            ld a,c : and Cell::NOT | Cell::SIGN_MASK
            ld hl,.masks : call index
            and b
            ret

        data {
            .masks: bytes masks()
        }

        /// Takes:    DE = a place; IX = a fighter
        /// Gives:    B = the bit of what the fighter sees there
        /// Destroys: AF, HL
        proc content_at
            ld b,bit(Content::Outside)
            call is_on_field : ret nc
            call cell_at
            ld b,bit(Content::Wall)
            cp SHADE : ret c
            ld b,bit(Content::Empty)
            cp SNAKE : ret c
            xor (ix+SKIN)                       // below 32 for one of its own tiles
            rrca : rrca
            and 0b0001_1111 : cp 8
            if nc { and 7 : or 8 }
            ld hl,.parts : call index
            ld b,a
            ret

        data {
            .parts: bytes parts([Content::OwnBody, Content::OwnBody, Content::OwnTail])
            bytes parts([Content::EnemyHead, Content::EnemyBody, Content::EnemyTail])
        }
    }
}

/// A content's bit for each four of a snake's tiles.
fn parts([head, body, tail]: [Content; 3]) -> impl Iterator<Item = u8> {
    (0..32).step_by(4).map(move |tile| match tile {
        ..tiles::HEAD => bit(body),
        tiles::TAIL => bit(tail),
        _ => bit(head),
    })
}
