//! "Why did it do that?" A pause shows the field as the chosen snake found it in its last turn, with
//! the deciding card laid over it. The panel has the same card upright, as LOGIC shows it.
//!
//! If the card reaches beyond the wall, the field moves aside to make room for it.

use zxsnake::snake::{Cell, FIELD_SIZE, Sign};
use zxsnake::tiles::{FLINCHING, SHADE};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::{SHADOW_ATTRIBUTES, SHADOW_PAGE};
use crate::game::ui::layout::*;
use crate::game::ui::pair;

use super::flourishes::in_four_ways;
use super::moves::FLINCH_BIT;
use super::panel::{BOX_ROW, LEFT, MIDDLE};
use super::view::*;

const FIELD_MIDDLE: u8 = 4 * FIELD_SIZE as u8;
const CAPTION_ROWS: u8 = 2;
/// Added to a coordinate, so that those beyond the wall compare as unsigned numbers.
const BIAS: u8 = 8;

const CARD_PAPER: u8 = dim(on(0, BLUE));
const HOLDING_PAPER: u8 = on(BLACK, BLUE);
const FAILING_SIGN: u8 = dim(on(CYAN, BLUE));
const BEYOND_SIGN: u8 = FLASH | on(WHITE, RED);
const ARROW_COLOUR: u8 = on(BLACK, WHITE);
const INK_MASK: u8 = 7;

/// The macro for a line of the caption.
#[track_caller]
fn line(asm: &mut Asm, words: &str) {
    let width = crate::game::ui::text::width(words, crate::game::Face::Plain);
    asm.require_at_most(width, 8 * FIELD_SIZE - 2, &format!("the width of {words:?}"));
    hint(asm, words);
}

/// The first line of the caption, by the way and then mirrored.
fn poses() -> impl Iterator<Item = String> {
    let turns = ["as drawn", "turned right", "upside down", "turned left"];
    let pose = |turn, mirrored| match (turn, mirrored) {
        ("as drawn", true) => "mirrored".to_owned(),
        (_, true) => format!("mirrored and {turn}"),
        (_, false) => String::from(turn),
    };
    let poses =
        [false, true].into_iter().flat_map(move |mirrored| turns.map(|t| pose(t, mirrored)));
    poses.map(|pose| format!("Card {{byte laid_number}}, {pose}"))
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            chosen_fighter: ds 1
        }

        data {
            first_line:  dw 0
            second_line: dw 0
            field_moved: dw 0                   // right and down, in cells
            card_least:  dw 0                   // the corners of what the card tests, with BIAS
            card_most:   dw 0
        }
    }
    turn(asm);
    extent(asm);
    overlay(asm);
    caption(asm);
}

fn turn(asm: &mut Asm) {
    let note = |words: &str| {
        let words = crate::game::ui::text::wrap(words, 58);
        items![text(MIDDLE, BOX_ROW * 8 + 6, words).centred().colour(dim(CYAN))]
    };
    z80! {
        /// Draws the field and the panel's figures. It leaves the view as it was.
        /// Destroys: everything
        proc draw_decision
            ld hl,0 : ld (field_moved),hl
            ld hl,.how_to : ld (second_line),hl
            call undo_tick
            ld a,(chosen_fighter) : call find_move
            push af
            ex de,hl                            // DE = its move, or the end
            ld hl,tick_moves
        .earlier:
            call compare
            if nz {
                push de : call apply_move : pop de
                jump .earlier
            }
            pop af
            push hl
            if z { call draw_turn } else { call draw_no_turn }
            call draw_figures
            call draw_caption
            pop hl
            jump apply_moves

        data {
            .how_to: line "◀‖ and ‖▶ step. Click a name for its card."
        }

        /// Destroys: everything
        proc draw_no_turn
            call draw_view
            ld a,(chosen_fighter) : call view_fighter
            ld hl,(view_tick)
            ld a,h : or l
            ld hl,.not_yet
            if nz {
                ld hl,.too_short
                ld a,(ix+LENGTH) : cp 1
                if nz { ld hl,.shut_in }
                if c { ld hl,.eaten }
            }
            ld (first_line),hl
            ret

        data {
            .not_yet:   line "Nobody has moved yet"
            .too_short: line "It is too short to move"
            .eaten:     line "It has been eaten"
            .shut_in:   line "It had no open way, and stayed"
        }

        /// Takes:    HL = the chosen fighter's move, which the view is about to make
        /// Destroys: everything
        proc draw_turn
            ld c,(hl) : inc hl : ld b,(hl)
            ld a,c : call fighter_in_move
            ld a,b : xor c : and FIGHTER_MASK
            if nz { ld hl,.bites : ld (second_line),hl }
            bit FLINCH_BIT,b
            if nz {
                ld hl,.flinches : ld (second_line),hl
                ld a,FLINCHING : call set_face
            }
            ld a,c : and WAY_MASK : ld (laid_way),a
            ld a,c
            for _ in 0..4 { rrca }
            and 0x0F : ld (laid_number),a
            if z {
                ld hl,.by_luck : ld (first_line),hl
                call draw_view
                call draw_arrow
                ld hl,.luck
                jump draw_items
            }
            call lay_card
            ld a,(laid_mirrored) : add a,a
            ld hl,laid_way : add a,(hl)
            ld hl,.poses : call index_word
            ld (first_line),hl
            call measure_card
            ld hl,(field_moved) : call draw_moved_view
            ld hl,draw_card_cell : call for_card_cells
            call draw_arrow
            ld hl,.title
            jump draw_items

        data {
            .bites:    line "This move is a bite"
            .flinches: line "It flinches, and so cannot bite"
            .by_luck:  line "No card fits, so luck chose the way"
            .luck:     screen note("No card fits in any way that is open.")
            .title:    screen items![text(MIDDLE - 4, BOX_ROW * 8, "Card {byte laid_number} ↑")
                .centred()
                .colour(YELLOW)]
            .poses:    words (0..8).map(|pose| format!("pose_{pose}"))
            for (pose, words) in poses().enumerate() {
                {format!("pose_{pose}")}: line &words
            }
        }
    }
}

fn extent(asm: &mut Asm) {
    z80! {
        /// Finds how far the field must move for all the card's signs to be seen.
        /// Destroys: AF, BC, DE, HL
        proc measure_card
            ld hl,0 : ld (card_most),hl
            dec hl : ld (card_least),hl
            ld hl,.widen : call for_card_cells
            for axis in 0..2_u8 {
                ld a,(card_least+{axis}) : ld b,a
                ld a,(card_most+{axis}) : call .room
                ld (field_moved+{axis}),a
            }
            ret

        /// Takes:    B = the least of a coordinate; A = its most
        /// Gives:    A = by how much the field must move along it
        /// Destroys: F, C
        proc .room
            ld c,a
            ld a,BIAS : sub b : ret nc
            ld a,BIAS+FIELD_SIZE-1 : sub c : ret c
            xor a
            ret

        /// Takes:    C = a cell of the card; DE = its place
        /// Destroys: AF, HL
        proc .widen
            ld a,c : or a : ret z
            for (axis, along) in [(0_u8, E), (1, D)] {
                ld a,{along} : add a,BIAS
                ld hl,card_least+{axis} : cp (hl)
                if c { ld (hl),a }
                ld hl,card_most+{axis} : cp (hl)
                if nc { ld (hl),a }
            }
            ret

        /// Takes:    DE = a place on the field
        /// Gives:    DE = where it is on the screen; HL = the address of its attribute
        /// Destroys: AF
        proc moved_place
            ld hl,(field_moved)
            ld a,e : add a,l : ld e,a
            ld a,d : add a,h : ld d,a
            falls_into attribute_at

        /// Takes:    DE = a place
        /// Gives:    HL = the address of its attribute in the shadow
        /// Destroys: AF
        proc attribute_at
            ld a,e : or SHADOW_PAGE : ld h,a
            ld a,d : add a,SHADOW_ATTRIBUTES : ld l,a
            ret
    }
}

fn overlay(asm: &mut Asm) {
    z80! {
        /// Draws a cell of the card in the panel and on the field. There, a snake or a wall shows
        /// itself on the card's paper, and any other cell shows the card's sign.
        /// Takes:    C = the cell; DE = its place; IX = the fighter
        /// Destroys: AF, BC, DE, HL
        proc draw_card_cell
            push de
            ld hl,(card_place)
            ld de,pair(LEFT, BOX_ROW + 1) : add hl,de
            ex de,hl
            call draw_small_cell
            call attribute_at
            ld (.in_panel),hl
            pop de
            push de : call moved_place
            call is_on_field
            pop de : ret nc                     // a part with no signs may be off the screen
            call is_on_field : jump nc,.beyond
            ld a,c
            or a : call nz,cell_holds
            ld b,CARD_PAPER                     // B = the paper
            if nz { ld b,HOLDING_PAPER }
            call cell_at
            push af : call moved_place : pop af
            cp SHADE
            if c {
                ld a,b : or dim(WHITE) : ld (hl),a
                ret
            }
            cp SNAKE
            if nc {
                ld a,(hl) : and INK_MASK : or b
                ld (hl),a
                ret
            }
            sub MARK : or c : ret z             // a mark shows through "anything"
            call draw_small_cell
            ld a,c : or a : ret z
            ld a,b : cp HOLDING_PAPER : ret z
            ld (hl),FAILING_SIGN                // one of a group, in which another holds
            ret
        .beyond:
            ld a,c : and Cell::SIGN_MASK
            cp Sign::Empty as u8 : ret c
            call moved_place
            call draw_small_cell
            ld a,BEYOND_SIGN : ld (hl),a
            ld (0),a : patch .in_panel
            ld hl,.always_holds : ld (second_line),hl
            ret

        data {
            .always_holds: line "Flashing: beyond the wall, so it holds"
        }

        /// Marks the cell into which the snake goes. A tail there stays in sight.
        /// Takes:    IX = the fighter
        /// Destroys: AF, BC, DE, HL
        proc draw_arrow
            load_place HEAD_PLACE
            ld a,(laid_way) : ld b,a
            call step
            call cell_at
            push af : call moved_place : pop af
            ld c,ARROW_COLOUR : ld (hl),c
            cp SNAKE : ret nc
            ld hl,.arrow : call tile_for_way
            jump put_tile

        data {
            .arrow: bytes in_four_ways("arrow", None)
        }
    }
}

fn caption(asm: &mut Asm) {
    let rows = FIELD_SIZE as u8;
    z80! {
        /// The caption lies along the edge that is further from the head.
        /// Destroys: AF, BC, DE, HL, IX
        proc draw_caption
            call is_round_shown
            if nz {
                ld a,(in_trial) : or a
                if nz { call verdict_line : ld (second_line),hl }
            }
            ld a,(chosen_fighter) : call view_fighter
            ld de,pair(0, 0)
            ld a,(ix+HEAD_PLACE+1) : cp {rows / 2}
            if c { ld d,{rows - CAPTION_ROWS} }
            ld bc,pair(rows, CAPTION_ROWS)
            ld a,WHITE : call erase
            call pixel_place
            ld e,FIELD_MIDDLE
            ld hl,(first_line)
            ld bc,text(0, 0, "").centred().style()
            ld b,(ix+COLOUR)
            push de : call print : pop de
            ld a,d : add a,8 : ld d,a
            ld hl,(second_line)
            ld b,WHITE
            jump print

        /// Gives:    HL = the line that says how the trial ended
        /// Destroys: AF
        proc verdict_line
            ld a,(trial_ending)
            ld hl,.lines
            jump index_word

        data {
            .lines:  dw .met,.bitten,.stuck,.harmed,.late
            .met:    line "The goal is met"
            .bitten: line "Failed: your snake was bitten"
            .stuck:  line "Failed: your snake could not move"
            .harmed: line "Failed: the snake to spare was bitten"
            .late:   line "Failed: the goal was not met in time"
        }
    }
}
