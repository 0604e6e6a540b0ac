//! Proves from the cards alone that one can never decide, as `zxsnake explain` does. The proofs
//! never condemn a card that can. Among inner walls they miss a few that `explain` finds.
//!
//! Each card is first made into a list of *tests*: the contents that a cell accepts, a bit for its
//! group or 0, and its x and y from the head. A zero ends the list. A *premise* is a place for the
//! head on the field, with what the cells inside the outer wall may hold.

use zxsnake::snake::{
    CARD_CELLS, Cell, Content, FIELD_SIZE, MAX_CARDS, MAX_GROUPS, MAX_SNAKES, arena_block,
};

use crate::asm::*;
use crate::game::memory::{ARENA, CATALOGUE, UNDO};
use crate::game::ui::pair;

use super::logic::SIDE;

// A verdict is 0, or the number of an earlier card that always comes first, or one of these.
pub const WAY_BLOCKED: u8 = 10;
pub const NO_NECK: u8 = 11;
pub const NO_SUCH_PLACE: u8 = 12;

/// Each card's list has a page.
const LISTS: u16 = CATALOGUE;
const _: () = assert!(LISTS + 256 * MAX_CARDS as u16 <= UNDO);

const fn set(contents: &[Content]) -> u8 {
    match contents {
        [] => 0,
        [first, rest @ ..] => 1 << *first as u8 | set(rest),
    }
}

const OPEN: u8 = set(&[Content::Empty, Content::OwnTail, Content::EnemyTail]);
const OWN: u8 = set(&[Content::OwnBody, Content::OwnTail]);
const WALL: u8 = set(&[Content::Wall]);
const OUTSIDE: u8 = set(&[Content::Outside]);

const AHEAD: u16 = pair(0, 0xFF);
const BESIDE: [u16; 3] = [pair(0xFF, 0), pair(1, 0), pair(0, 1)];

/// From here no card reaches the wall.
const FIELD_MIDDLE: u8 = FIELD_SIZE as u8 / 2;

/// Each x or y at which the head has a different view of the walls, the likeliest first.
fn head_positions() -> impl Iterator<Item = u8> {
    let near_walls = (1..SIDE).flat_map(|distance| [FIELD_SIZE as u8 - 1 - distance, distance]);
    [FIELD_MIDDLE].into_iter().chain(near_walls)
}

/// For each stored cell without its group, the contents that it accepts, or 0 if it is no test.
fn accepted() -> impl Iterator<Item = u8> {
    let contents = |cell: Cell| {
        Content::ALL.into_iter().filter(|&one| cell.holds(one)).map(|one| set(&[one])).sum()
    };
    let test = |byte| Cell::from_byte(byte).filter(|cell| cell.sign().is_test());
    (0..=Cell::NOT | Cell::SIGN_MASK).map(move |byte| test(byte).map_or(0, contents))
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            verdicts:     ds MAX_CARDS
            judging_wait: ds 1                  // frames until they are renewed, or 0 if they hold
        }

        data {
            judged_list:  dw 0
            earlier_list: dw 0
            premise_head: dw 0
            floor:        db 0                  // what a cell inside the outer wall may hold
        }
    }
    judging(asm);
    lists(asm);
    premises(asm);
    impossibility(asm);
    hiding(asm);
}

fn judging(asm: &mut Asm) {
    z80! {
        /// Brings `verdicts` up to date.
        /// Gives:    NZ if any has changed
        /// Destroys: A, BC, DE, HL, IX
        proc judge_cards
            ld hl,judging_wait
            ld a,(hl) : ld (hl),0
            or a : ret z
            ld hl,verdicts
            ld bc,pair(0, 1)                    // B = the card's number, C = the changes
        .next:
            push hl : push bc
            call list_tests
            call nz,judge_card
            pop bc : pop hl
            cp (hl)
            if nz { inc c }
            ld (hl),a : inc hl
            inc b
            ld a,b
            cp MAX_CARDS+1 : jump c,.next
            ld a,c : or a
            ret

        /// Takes:    HL = the card's list
        /// Gives:    A = its verdict
        /// Destroys: F, BC, DE, HL, IX
        proc judge_card
            ld (judged_list),hl
            call assume_nothing
            call check_neighbours : ret nz
            ld hl,fits_premise : call find_premise
            ld a,NO_SUCH_PLACE : ret z
            ld hl,(premise_head) : ld (.fitting_head),hl
            ld a,(floor) : ld (.fitting_floor),a
            ld hl,LISTS-256
        .earlier:
            inc h : ld (earlier_list),hl
            ld a,(judged_list+1)
            sub h : ret z
            ld a,(hl)
            or a : jump z,.earlier
            // Two quick trials settle most cards, before every premise has to be tried.
            ld hl,0 : patch .fitting_head
            ld (premise_head),hl
            ld a,0 : patch .fitting_floor
            ld (floor),a
            call is_hidden
            if nz {
                call assume_nothing
                call is_hidden : jump nz,.hidden
                ld hl,comes_through : call find_premise
                jump z,.hidden
            }
            ld hl,(earlier_list)
            jump .earlier
        .hidden:
            ld a,(earlier_list+1) : sub high(LISTS)-1
            ret
    }
}

fn lists(asm: &mut Asm) {
    z80! {
        /// A card with only a head gets one test that always holds.
        /// Takes:    B = a card's number
        /// Gives:    HL = its list; Z and A = 0 if it is missing
        /// Destroys: BC, DE, IX
        proc list_tests
            ld a,b : add a,high(LISTS)-1
            ld ixh,a : ld ixl,0
            ld a,b : call card_address
            push hl
            ld a,Cell::HEAD.to_byte()
            ld bc,CARD_CELLS : cpir
            pop hl
            if z {
                ld a,CARD_CELLS-1 : sub c
                ld c,SIDE : call divide
                neg : ld e,a
                xor a : sub b : ld d,a          // DE = the first cell, from the head
                ld a,1
                ld bc,.add_test : call for_cells
                ld a,ixl : or a
                ld de,AHEAD : ld bc,pair(0, 0xFF)
                call z,.add
            }
            ld (ix+0),0
            ld a,ixh : ld h,a : ld l,0
            ld a,(hl) : or a
            ret

        /// Takes:    C = a cell; DE = its x and y; IX = the end of the list
        /// Gives:    IX = its new end
        /// Destroys: AF, BC, HL
        proc .add_test
            ld a,c
            and Cell::NOT | Cell::SIGN_MASK : ret z
            ld hl,.accepted : call index
            or a : ret z
            ld b,a
            ld a,c : and Cell::GROUP_MASK
            rlca : rlca : rlca
            cp MAX_GROUPS
            if z { inc a }                      // the bits are 1, 2 and 4
            ld c,a
            falls_into .add

        /// Takes:    B, C and DE = a test; IX = the end of the list
        /// Gives:    IX = its new end
        /// Destroys: nothing
        proc .add
            for part in [B, C, E, D] { ld (ix+0),{part} : inc ix }
            ret

        data {
            .accepted: bytes accepted()
        }

        /// Takes:    HL = a test in a list
        /// Gives:    Z at the list's end; B = its contents; C = its group; DE = its x and y; HL =
        ///           the next
        /// Destroys: A
        proc next_test
            ld a,(hl)
            or a : ret z
            for part in [B, C, E, D] { ld {part},(hl) : inc hl }
            ret

        /// Takes:    HL = a list; DE = an x and y; C = a group
        /// Gives:    A = the contents that its test there accepts; Z if that group has none there
        /// Destroys: HL
        proc find_test
            ld a,(hl)
            or a : ret z
            push hl : inc l
            for part in [C, E, D] {
                ld a,(hl) : inc l
                cp {part} : jump nz,.other
            }
            pop hl
            ld a,(hl) : or a
            ret
        .other:
            pop hl
            ld a,l : add a,4 : ld l,a
            jump find_test

        /// Takes:    HL = a list
        /// Destroys: AF, BC, DE, HL
        proc mirror_list
            call next_test : ret z
            dec hl : dec hl
            xor a : sub e : ld (hl),a
            inc hl : inc hl
            jump mirror_list
    }
}

fn premises(asm: &mut Asm) {
    z80! {
        /// Sets the premise that covers all others. It need not allow for cells beyond the wall,
        /// since they pass every test.
        /// Destroys: A, HL
        proc assume_nothing
            ld hl,pair(FIELD_MIDDLE, FIELD_MIDDLE) : ld (premise_head),hl
            ld a,!OUTSIDE : ld (floor),a
            ret

        /// Takes:    DE = a cell's x and y from the head
        /// Gives:    A = what the premise lets it hold
        /// Destroys: F
        proc field_contents
            push bc
            ld a,(floor) : ld c,a
            ld a,(premise_head) : add a,e : call .axis
            ld a,(premise_head+1) : add a,d : call .axis
            ld a,d : inc a : or e               // Z for the cell ahead
            ld a,c
            if z { and OPEN }
            pop bc
            ret

        /// Takes:    A = an x or a y on the field; C = the contents so far
        /// Gives:    C = the contents
        /// Destroys: AF
        proc .axis
            dec a
            cp FIELD_SIZE-2 : ret c
            if nz { inc a }
            if nz { ld c,OUTSIDE }
            bit Content::Outside as u8,c : ret nz
            ld c,WALL
            ret

        /// Takes:    DE = a cell's x and y from the head
        /// Gives:    A = what it can hold when the judged card chooses a way; Z if nothing
        /// Destroys: nothing
        proc possible_contents
            push hl : push bc
            call field_contents : ld b,a
            ld hl,(judged_list)
            ld c,0 : call find_test
            if z { dec a }
            and b
            pop bc : pop hl
            ret
    }
}

fn impossibility(asm: &mut Asm) {
    const WALL_BYTES: usize = arena_block::SIZE - arena_block::WALLS;
    const ENEMIES: usize = MAX_SNAKES - 1;
    let scarce =
        [(Content::OwnTail, 1), (Content::EnemyHead, ENEMIES), (Content::EnemyTail, ENEMIES)];
    z80! {
        /// Gives:    A = WAY_BLOCKED, NO_NECK or 0; Z for 0
        /// Destroys: DE
        proc check_neighbours
            ld de,AHEAD : call possible_contents
            if z { or WAY_BLOCKED : ret }
            for offset in BESIDE {
                ld de,{offset} : call possible_contents
                and OWN : jump nz,.fine
            }
            or NO_NECK
            ret
        .fine:
            xor a
            ret

        /// Tries the head all over the field. If there are inner walls, any cell may be one; a
        /// puzzle's arena is not known here.
        /// Takes:    HL = a routine
        /// Gives:    NZ if that does under some premise, which is then the one in force
        /// Destroys: A, BC, DE, HL
        proc find_premise
            ld (.routine),hl
            ld a,(logic_puzzle)
            ld hl,ARENA+arena_block::WALLS
            times WALL_BYTES { or (hl) : inc hl }
            ld a,!OUTSIDE
            if z { xor WALL }
            ld (floor),a
            ld hl,.positions
        .row:
            ld a,(hl) : inc hl
            or a : ret z
            ld (premise_head+1),a
            ld de,.positions
        .column:
            ld a,(de) : inc de
            or a : jump z,.row
            ld (premise_head),a
            push hl : push de
            call fits_premise : changes "AF, BC, DE, HL" : patch .routine
            pop de : pop hl
            ret nz
            jump .column

        data {
            .positions: bytes head_positions() : db 0
        }

        /// Gives:    Z if the judged card cannot choose a way under the premise
        /// Destroys: A, BC, DE, HL
        proc fits_premise
            ld hl,0 : ld (.groups),hl
            for (index, (_, most)) in scarce.into_iter().enumerate() {
                ld a,{most + 1} : ld (.spare+{index}),a
            }
            ld hl,(judged_list)
        .next:
            call next_test : jump z,.all_read
            call field_contents
            and b
            inc c : dec c : jump nz,.grouped
            or a : ret z
            for (index, (content, _)) in scarce.into_iter().enumerate() {
                cp set(&[content])
                if z {
                    ld a,(.spare+{index}) : dec a : ret z
                    ld (.spare+{index}),a
                    jump .next
                }
            }
            jump .next
        .grouped:
            ld de,(.groups) : call note_group
            ld (.groups),de
            jump .next
        .all_read:
            ld hl,(.groups)
            ld a,l : sub h
            call z,check_neighbours
            jump z,.fits
            xor a
            ret
        .fits:
            inc a
            ret

        data {
            .groups: dw 0
            .spare:  ds scarce.len(),0          // 1 + how many more of each the field can have
        }

        /// Takes:    C = a test's group; A = 0 unless the test holds; E = the groups so far; D =
        ///           those of them that hold
        /// Gives:    DE = the same, with this test
        /// Destroys: AF
        proc note_group
            or a
            if nz { ld a,d : or c : ld d,a }
            ld a,e : or c : ld e,a
            ret
    }
}

fn hiding(asm: &mut Asm) {
    z80! {
        /// Gives:    NZ if the judged card fits the premise, and the earlier card may not
        /// Destroys: A, BC, DE, HL
        proc comes_through
            call fits_premise : ret z
            call is_hidden
            if nz { xor a : ret }
            or 1
            ret

        /// Gives:    NZ if, under the premise, the earlier card or its mirror image matches
        ///           whenever the judged card chooses a way
        /// Destroys: A, BC, DE, HL
        proc is_hidden
            call .as_it_lies : ret nz
            ld hl,(earlier_list) : call mirror_list
            falls_into .as_it_lies

        /// Gives:    NZ if it hides the judged card
        /// Destroys: A, BC, DE, HL
        proc .as_it_lies
            ld hl,(earlier_list)
            ld de,0                             // as `note_group` has them
        .next:
            push de
            call next_test : jump z,.all_read
            call possible_contents
            or b : sub b
            cp 1 : sbc a,a                      // A = 0 unless the test is sure to hold
            pop de
            inc c : dec c
            if z { or a : ret z }
            call note_group
            jump .next
        .all_read:
            pop de
            ld a,e : xor d : ld e,a             // E = the groups with no cell that is sure to hold
            ld d,1
        .group:
            ld a,e : and d
            if nz {
                ld c,1
            .ours:
                push bc : push de
                ld a,d : call implies_group
                pop de : pop bc
                if z {
                    sla c
                    bit MAX_GROUPS,c : jump z,.ours
                    xor a
                    ret
                }
            }
            sla d
            bit MAX_GROUPS,d : jump z,.group
            ret

        /// Takes:    C = a group of the judged card; A = a group of `earlier_list`
        /// Gives:    NZ if the first has cells, and whichever of them holds, the second does too
        /// Destroys: A, BC, DE, HL
        proc implies_group
            ld (.theirs),a
            ld a,c : ld (.ours),a
            xor a : ld (.has_cells),a
            ld hl,(judged_list)
        .next:
            call next_test
            if z {
                or 0 : patch .has_cells
                ret
            }
            ld a,c
            cp 0 : patch .ours
            jump nz,.next
            ld (.has_cells),a
            call field_contents
            and b : ld b,a                      // B = what the cell is if it holds
            push hl
            ld hl,(earlier_list)
            ld c,0 : patch .theirs
            call find_test
            pop hl
            cpl : and b : jump z,.next
            xor a
            ret
    }
}
