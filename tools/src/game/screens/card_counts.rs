//! Counts each card's moves and bites in a match, and shows them for one snake at a time.

use zxsnake::snake::{MAX_CARDS, MAX_SNAKES};

use crate::asm::*;
use crate::engine::NOBODY;
use crate::game::colour::*;
use crate::game::ui::layout::*;
use crate::game::ui::pair;

/// The longest match has half a million ticks.
const COUNT_SIZE: u8 = 3;
/// A card's moves, and then its bites.
const CARD_SIZE: u8 = 2 * COUNT_SIZE;
/// Luck, and then the cards.
const DECIDERS: u8 = MAX_CARDS as u8 + 1;
pub const COUNTS_SIZE: usize = MAX_SNAKES * (DECIDERS * CARD_SIZE) as usize;

const PANEL: Rect = [0, 11, 32, 9];
const COLUMN_WIDTH: u8 = 3;
const BAR_ROW: u8 = PANEL[1] + 1;
const BAR_ROWS: u8 = 4;
const NUMBER_ROW: u8 = BAR_ROW + BAR_ROWS;

/// The panel for the fighter in `shown_fighter`.
fn layout() -> Vec<Item> {
    let (row, y) = (PANEL[1], PANEL[1] * 8);
    items![
        Item::Panel(PANEL, RED),
        call("draw_counts"),
        Item::Erase([2, row, 13, 1], WHITE),
        text(68, y, "{snake shown_slot}'s cards").bold().centred(),
        Item::Erase([20, row, 10, 1], WHITE),
        text(195, y, "moves").right(),
        Item::Erase([25, row, 4, 1], on(WHITE, RED)),
        text(216, y, "bites").centred(),
    ]
}

/// A spot on each card's column, whose argument is the card's number.
#[track_caller]
pub fn card_spots(action: &str) -> Spot {
    let columns = spot([1, BAR_ROW, COLUMN_WIDTH, BAR_ROWS + 3], action);
    columns.grid(MAX_CARDS as u8, 1).argument(1).hint("Click to open this card in LOGIC")
}

/// What must be resident.
pub fn emit_counting(asm: &mut Asm) {
    z80! {
        variables {
            move_counts: ds COUNTS_SIZE
        }

        /// Destroys: AF, B, HL
        proc forget_moves
            ld hl,move_counts
            xor a
            ld b,COUNTS_SIZE
            jump fill

        /// Takes:    A = a fighter; C = a card, or 0 for luck
        /// Gives:    HL = its counts
        /// Destroys: AF
        proc card_counts
            ld l,a
            add a,a : add a,a : add a,l
            add a,a : add a,c                   // ten to a fighter
            ld l,a
            add a,a : add a,l : add a,a         // and six bytes each
            ld hl,move_counts
            jump index

        require_at_most DECIDERS*CARD_SIZE,60,"the bytes of a fighter's counts"

        /// The engine calls this after each move.
        /// Takes:    A = the fighter; B = the way; C = the card; D = the victim, or NOBODY
        /// Destroys: AF, BC, DE, HL
        proc count_move
            push af
            call card_counts
            call .add_one
            for _ in 0..COUNT_SIZE { inc hl }
            ld a,d
            cp NOBODY : call nz,.add_one
            ld a,(hurry) : or a
            pop hl : ld a,h
            ret nz
            jump record_move

        /// Takes:    HL = a count
        /// Destroys: F
        proc .add_one
            inc (hl) : ret nz
            push hl
            inc hl : call .add_one
            pop hl
            ret
    }
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            shown_slot:  ds 1
            shown_count: ds 2
        }

        data {
            counts_panel: screen layout()
        }

        /// Destroys: AF, BC, DE, HL, IX
        proc draw_counts
            ld a,(shown_fighter) : call fighter_slot
            ld (shown_slot),a
            call slot_colour
            ld de,pair(1, BAR_ROW)
            ld bc,pair(DECIDERS * COLUMN_WIDTH, BAR_ROWS) : call paint
            call find_tallest_bar
            ld e,1
            ld c,1
            repeat {
                push bc : push de
                call draw_column
                pop de : pop bc
                ld a,e : add a,COLUMN_WIDTH : ld e,a
                inc c
                ld a,c : cp DECIDERS
            } until z
            ld c,0                              // luck comes last, as it does in a turn
            falls_into draw_column
    }
    columns(asm);
    bars(asm);
}

fn columns(asm: &mut Asm) {
    z80! {
        /// Takes:    C = a card, or 0 for luck; E = its first column
        /// Destroys: AF, BC, DE, HL, IX
        proc draw_column
            ld a,(shown_fighter) : call card_counts
            push hl : pop ix
            ld b,0 : ld (shown_count),bc
            push de : call draw_bar : pop de

            ld d,NUMBER_ROW
            ld a,on(WHITE, BLUE)
            bit 0,e
            if z { ld a,dim(on(WHITE, BLUE)) }
            ld bc,pair(COLUMN_WIDTH, 1) : call paint
            call pixel_place
            ld a,e : add a,COLUMN_WIDTH*4 : ld e,a
            ld hl,.number
            ld bc,text(0, 0, "").bold().centred().style()
            ld a,(shown_count) : or a
            if z { ld hl,.luck : ld bc,text(0, 0, "").centred().style() }
            push af : call .print : pop af
            if nz { call is_unused : ret z }

            inc d
            ld b,WHITE : call .count
            for _ in 0..COUNT_SIZE { inc ix }
            ld a,(ix+0) : or (ix+1) : or (ix+2)
            ret z
            ld b,on(WHITE, RED)
            falls_into .count

        /// Prints a count, in thousands if it has five digits or more.
        /// Takes:    IX = the count; DE = its pixel; B = its attribute
        /// Gives:    D = the next row's y
        /// Destroys: AF, BC, HL
        proc .count
            push de
            ld a,b
            ld bc,pair(COLUMN_WIDTH, 1)
            for _ in 0..3 { srl e : srl d }
            dec e : call paint
            ld l,(ix+0) : ld h,(ix+1)
            ld de,10000 : call compare
            sbc a,a : inc a
            or (ix+2)
            ld de,.number
            if nz {
                ld a,(ix+2)
                ld de,1000 : ld bc,-1
                repeat {
                    inc bc
                    sbc hl,de : sbc a,0
                } until c
                ld h,b : ld l,c
                ld de,.thousands
            }
            ld (shown_count),hl
            ex de,hl
            pop de
            ld bc,text(0, 0, "").centred().style()
            falls_into .print

        /// Takes:    HL = a text; DE = its pixel; BC = its style
        /// Gives:    D = the next row's y
        /// Destroys: AF, HL
        proc .print
            push de : call print : pop de
            ld a,d : add a,8 : ld d,a
            ret

        data {
            .number:    hint "{word shown_count}"
            .thousands: hint "{word shown_count}k"
            .luck:      hint "luck"
        }

        /// Takes:    A = a card of the shown snake; IX = its counts
        /// Gives:    Z if it is missing, and made no move
        /// Destroys: A, BC, HL
        proc is_unused
            ld b,a
            ld a,(shown_slot) : call slot_record
            call nth_card
            call count_cells
            ld a,c
            for byte in 0..COUNT_SIZE { or (ix+{byte}) }
            ret
    }
}

fn bars(asm: &mut Asm) {
    /// The three bytes of a line of a bar, whose right side is then shaded.
    const BAR: [u8; 3] = [0x0F, 0xFF, 0xF0];
    z80! {
        data {
            tallest_bar:  dw 0
            dropped_byte: db 0                  // 1 if the bars go by 256ths of the counts
        }

        /// Destroys: AF, BC, DE, HL, IX
        proc find_tallest_bar
            ld c,0
            ld a,(shown_fighter) : call card_counts
            push hl : push hl : pop ix
            ld de,CARD_SIZE
            times DECIDERS {
                ld a,(ix+1) : and 0x80
                or (ix+2)
                if nz { ld c,1 }
                add ix,de
            }
            ld a,c : ld (dropped_byte),a
            pop hl : call index
            ld de,0
            times DECIDERS {
                push hl : push de
                call word_at_hl
                pop hl : call compare
                if nc { ex de,hl }
                pop hl
                ld a,CARD_SIZE : call index
            }
            ld (tallest_bar),de
            ret

        /// Takes:    HL = a card's counts; E = its first column
        /// Destroys: AF, BC, DE, HL
        proc draw_bar
            ld d,NUMBER_ROW : call shadow_address
            push de
            ld a,(dropped_byte) : call index
            call word_at_hl
            ld hl,(tallest_bar) : ex de,hl
            ld b,BAR_ROWS*8-3 : call share
            pop hl
            dec l
            ld e,0xAA                           // the shading, which shifts from line to line
        .line:
            dec c : ret m
            dec l
            ld (hl),BAR[0] : inc h
            ld a,e : or BAR[1] << 2 : ld (hl),a
            inc h
            ld a,e : and BAR[2] : ld (hl),a
            dec h : dec h
            rrc e
            jump .line
    }
}
