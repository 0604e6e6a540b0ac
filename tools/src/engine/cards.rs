//! Compiles stored cards into lists of tests, and matches those against the field.
//!
//! A compiled card is its size (0 for a missing card, which has nothing more), then its head's
//! place plus 1 if the card is symmetric, then lists: the tests that an empty cell fails, each
//! group, a zero, and the tests that an empty cell passes. That order fails soonest, since most of
//! the field is empty. A list is a count and then, for each test, its place and a mask of the
//! contents that it accepts. A place is four times the cell's index in the card.

use zxsnake::snake::{
    CARD_CELLS, CARD_SIZE, Cell, Content, MAX_CARDS, MAX_GROUPS, MAX_SNAKES, Way,
};

use super::memory::*;
use crate::asm::*;

pub fn emit(asm: &mut Asm, memory: &Memory) {
    start_match(asm, memory);
    build_tables(asm, memory);
    compile(asm);
    match_card(asm);
}

fn start_match(asm: &mut Asm, memory: &Memory) {
    z80! {
        /// Compiles every fighter's cards, and points `engine_cards` at the result.
        /// Destroys: AF, BC, DE, HL, IX
        proc engine_start_match
            call engine_build_tables
            xor a : ld (engine_quiet),a
            ld hl,engine_cards
            ld de,{memory.compiled}
            ld a,(engine_count)
        .fighter:
            push af                             // A = the fighters to go
            ld c,(hl) : ld (hl),e : inc hl
            ld b,(hl) : ld (hl),d : inc hl
            push hl
            ld h,b : ld l,c                     // HL = its stored cards
            times MAX_CARDS {
                push bc : push hl
                call engine_compile_card
                pop hl
                ld bc,CARD_CELLS : add hl,bc
                pop bc
            }
            pop hl : pop af
            dec a : jump nz,.fighter
            ret
    }
}

/// For each table of offsets: from a card's middle to its first cell, to the next column, and to
/// the next row. The four ways come first, and then their mirror images.
fn table_steps() -> impl Iterator<Item = i32> {
    let half = CARD_SIZE as i32 / 2;
    let steps = move |right: i32, way: Way| {
        let turned = [(-half * right, -half), (right, 0), (0, 1)].map(|offset| way.turn(offset));
        turned.map(|(dx, dy)| dx + dy * STRIDE)
    };
    [1, -1].into_iter().flat_map(move |right| Way::ALL.map(|way| steps(right, way))).flatten()
}

fn build_tables(asm: &mut Asm, memory: &Memory) {
    z80! {
        /// Fills both table pages, with a view in which every snake is an enemy.
        /// Destroys: AF, BC, DE, HL, IX
        proc engine_build_tables
            ld ix,.steps
            ld h,{memory.page}
        .page:
            ld l,0                              // L = the way
        .way:
            push hl
            ld a,(ix+0)                         // A = the field offset of the card's cell
            ld c,CARD_SIZE
            repeat {
                push af
                times CARD_SIZE {
                    ld (hl),a
                    add a,(ix+1)                // the next column
                    inc l : inc l
                    inc l : inc l               // past the other ways' entries
                }
                pop af
                add a,(ix+2)                    // the next row
                dec c
            } until z
            ld de,3 : add ix,de
            pop hl
            inc l
            bit 2,l : jump z,.way               // until the fourth way is done

            ld l,EMPTY
            for content in [Content::Empty, Content::Wall, Content::Outside] {
                ld (hl),seen(content) : inc l
            }
            ld l,HEAD
            times MAX_SNAKES { ld (hl),seen(Content::EnemyHead) : inc l }
            ld l,BODY
            repeat {
                ld (hl),seen(Content::EnemyBody)
                bit TAIL_BIT,l
                if nz { ld (hl),seen(Content::EnemyTail) }
                inc l
            } until z
            inc h
            ld a,h : cp {memory.page}+2
            jump nz,.page
            ret

        data {
            .steps: bytes table_steps()
        }
    }
}

/// For each stored cell without its group, the contents that it accepts, or 0 if it is no test.
fn test_masks() -> impl Iterator<Item = u8> {
    let mask = |cell: Cell| {
        let accepts = |&content: &Content| content != Content::Outside && cell.holds(content);
        Content::ALL.into_iter().filter(accepts).map(seen).sum()
    };
    let test = |byte| Cell::from_byte(byte).filter(|cell| cell.sign().is_test());
    (0..=Cell::NOT | Cell::SIGN_MASK).map(move |byte| test(byte).map_or(0, mask))
}

fn compile(asm: &mut Asm) {
    z80! {
        /// Takes:    HL = a stored card; DE = where to compile it
        /// Gives:    DE past the compiled card
        /// Destroys: AF, BC, HL, IX
        proc engine_compile_card
            push hl : pop ix
            ld a,Cell::HEAD.to_byte()
            ld bc,CARD_CELLS : cpir
            if nz {
                xor a : ld (de),a : inc de      // with no head, the card is missing
                ret
            }
            push de : inc de                    // the size is filled in last
            ld a,CARD_CELLS-1 : sub c           // A = the head's cell
            push af : push de
            call engine_check_symmetry
            pop de : pop af
            add a,a : add a,a : or c
            ld (de),a : inc de

            ld c,seen(Content::Empty)
            call engine_compile_list
            ld c,0                              // C = the group's bits
            repeat {
                ld a,c : add a,1 << Cell::GROUP_SHIFT : ld c,a
                call engine_compile_list
                if z { dec de }                 // an empty group is left out
                ld a,c : cp MAX_GROUPS << Cell::GROUP_SHIFT
            } until z
            xor a : ld (de),a : inc de
            ld c,a
            call engine_compile_list
            pop hl
            ld a,e : sub l : ld (hl),a          // the size
            ret

        require_at_most seen(Content::Empty),1,"the bit for an empty cell"

        /// Writes the list of one group's tests.
        /// Takes:    IX = a stored card; DE = where to write; C = the group's bits, and among
        ///           ungrouped tests, bit 0 picks those that an empty cell fails
        /// Gives:    DE past the list; Z if it is empty
        /// Destroys: A, B, HL
        proc engine_compile_list
            push ix
            push de                             // the address of the count
            xor a : ld (de),a : inc de
            ld b,a                              // B = the cell's place
        .cell:
            ld a,(ix+0) : xor c
            and Cell::GROUP_MASK : jump nz,.next
            ld a,(ix+0) : and Cell::NOT | Cell::SIGN_MASK
            add a,low(.masks) : ld l,a
            adc a,high(.masks) : sub l : ld h,a // HL = the address of the cell's mask
            ld a,(hl)
            or a : jump z,.next
            ld a,c : and Cell::GROUP_MASK
            if z {
                ld a,(hl) : xor c
                rra : jump nc,.next             // it belongs in the other ungrouped list
            }
            ld a,b : ld (de),a : inc de
            ld a,(hl) : ld (de),a : inc de
            pop hl : inc (hl) : push hl
        .next:
            inc ix
            ld a,b : add a,4 : ld b,a
            cp OFFSETS_SIZE : jump nz,.cell
            pop hl : pop ix
            ld a,(hl) : or a
            ret

        data {
            .masks: bytes test_masks()
        }

        /// Only a card with its head in the middle column is noticed. For the others the mirror
        /// image is tried in vain.
        /// Takes:    IX = a stored card; A = its head's cell
        /// Gives:    C = 1 if the card is its own mirror image, or else 0
        /// Destroys: AF, B, DE
        proc engine_check_symmetry
            ld c,0
            repeat { sub CARD_SIZE } until c    // A = the head's column - CARD_SIZE
            cp CARD_SIZE/2-CARD_SIZE : ret nz
            push ix
            ld de,CARD_SIZE
            times CARD_SIZE {
                for left in 0..CARD_SIZE / 2 {
                    ld a,(ix+{left}) : cp (ix+CARD_SIZE-1-{left})
                    jump nz,.done
                }
                add ix,de
            }
            inc c
        .done:
            pop ix
            ret
    }
}

/// Runs the test at HL and moves past it. Gives NZ if it holds. Destroys A and E.
fn run_test(asm: &mut Asm) {
    z80! {
        let offset = asm.new_label()
            ld a,(hl) : inc hl
            or c : ld e,a
            ld a,(de) : ld ({&offset}),a        // the cell's offset in the field
            ld e,(ix+0) : patch {offset}        // E = the field cell's code
            ld a,(de)                           // A = what the snake sees there
            and (hl) : inc hl
    }
}

/// Returns Z unless every test of the list at HL holds, and moves past the list.
fn require_all(asm: &mut Asm) {
    z80! {
        let next_test = asm.new_label()
            ld b,(hl) : inc hl
            inc b : dec b
            if nz {
            {&next_test}:
                run_test
                ret z
                djnz {next_test}
            }
    }
}

fn match_card(asm: &mut Asm) {
    z80! {
        /// Takes:    HL = a compiled card's head byte; C = the way; D = the table page; HL' = the
        ///           address of the snake's head
        /// Gives:    NZ if the card matches
        /// Destroys: A, B, E, HL, DE', IX
        proc engine_match_card
            ld a,(hl) : inc hl
            and !WAY_MASK : or c : ld e,a
            ld a,(de)                           // A = the head's offset from the card's middle
            exx
            neg : ld e,a
            rla : sbc a,a : ld d,a
            push hl : pop ix
            add ix,de                           // IX = the cell under the card's middle
            exx
            require_all
        .group:
            ld b,(hl) : inc hl                  // B = the tests in the group
            inc b : dec b : jr z,.rest
        .member:
            run_test
            jr nz,.group_holds
            djnz .member
            ret
        .group_holds:
            dec b
            ld a,b : add a,a                    // A = the bytes of its untried tests
            add a,l : ld l,a
            jr nc,.group
            inc h
            jr .group
        .rest:
            require_all
            or 1
            ret
    }
}
