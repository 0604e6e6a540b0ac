//! A line for each fighter of the last match: its name, its figures, and a bar for its total.

use zxsnake::snake::MAX_SNAKES;

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::ui::layout::*;
use crate::game::ui::pair;

const NAME_COLUMN: u8 = 6;
pub const NAME_X: u8 = NAME_COLUMN * 8;
/// Where the last figures end.
pub const RIGHT_X: u8 = 244;

/// A bar is a row of beads, like a snake.
const BEAD: [u8; 5] = [0x60, 0xF0, 0xF0, 0xF0, 0x60];
const BEAD_WIDTH: u8 = 4;

/// The row of the first line, if the four would begin at `top`. Fewer lie in their middle.
pub const fn first_row(top: u8, count: u8) -> u8 {
    top + MAX_SNAKES as u8 - count
}

/// The macro for what `draw_scores` takes. A column is where it ends, its heading, and a text that
/// may use `line_total`, `line_money` and `line_purse`.
pub fn score_table(asm: &mut Asm, top: u8, columns: &[(u8, &str, &str)]) {
    let heading =
        |&(x, heading, _): &(u8, &str, &str)| text(x, 0, heading).right().colour(dim(CYAN));
    let figure = |&(x, _, figure): &(u8, &str, &str)| text(x, 1, figure).right();
    let name = text(NAME_X, 1, "{snake line_slot}").bold();
    let headings = columns.iter().map(heading).map(Item::from).collect();
    let line = columns.iter().map(figure).chain([name]).map(Item::from).collect();
    z80! {
        db first_row(top, 0)
        screen {headings}
        screen {line}
    }
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            line_slot:   ds 1
            line_total:  ds 2
            line_money:  ds 2                   // a text
            line_amount: ds 2
            line_purse:  ds 2
        }
    }
    lines(asm);
    parts(asm);
}

fn lines(asm: &mut Asm) {
    z80! {
        /// Takes:    HL = a `score_table`
        /// Destroys: AF, BC, DE, HL
        proc draw_scores
            ld a,(ranked) : ld b,a
            ld a,(hl) : inc hl
            sub b : ld d,a                      // D = the first line's row
            push de
            dec d : call print_row
            pop de
            xor a                               // A = the fighter
        .next:
            push af : push de : push hl
            call fighter_slot
            pop hl : push hl
            call .line
            pop hl : pop de
            inc d : inc d
            ld a,(ranked) : ld b,a
            pop af : inc a
            cp b : jump c,.next
            ret

        /// Takes:    A = the slot; D = the row; HL = the line's texts
        /// Destroys: AF, BC, DE, HL
        proc .line
            push hl : push de
            ld (line_slot),a
            ld hl,totals : call slot_word
            ld (line_total),de
            ld hl,amounts : call slot_word
            ld (line_amount),de
            call slot_purse : ld (line_purse),de
            ld hl,outcomes : call index
            ld hl,.outcomes : call index_word
            ld (line_money),hl
            pop de

            ld a,(line_slot)
            ld hl,winner : cp (hl)
            ld e,1
            ld bc,pair(art::ICONS.index("cup"), YELLOW) : call z,draw_icon
            ld a,(line_slot) : call slot_colour
            ld e,3
            ld bc,pair(11, 1) : call paint      // the name
            inc d
            ld c,28 : call paint                // the bar
            dec d
            ld b,a
            ld c,art::ICONS.index("own_head") : call draw_icon
            pop hl
            push de : call print_row : pop de

            ld e,NAME_COLUMN
            inc d : call pixel_place
            inc d
            push de
            ld hl,(line_total) : ld de,(best_total)
            ld b,(RIGHT_X-NAME_X)/BEAD_WIDTH : call share
            pop de
        .bead:
            dec c : ret m
            push bc : push de
            ld hl,.bead_rows
            ld b,BEAD.len() : call draw_glyph
            pop de : pop bc
            ld a,e : add a,BEAD_WIDTH : ld e,a
            jump .bead

        data {
            .bead_rows: bytes BEAD
            .outcomes:  dw no_hint,.won,.lost
            .won:       hint "+{word line_amount}"
            .lost:      hint "-{word line_amount}"
        }
    }
}

fn parts(asm: &mut Asm) {
    z80! {
        /// Takes:    A = a slot
        /// Gives:    A = its colour
        /// Destroys: F, HL
        proc slot_colour
            ld hl,.colours
            jump index

        data {
            .colours: bytes SLOT_COLOURS
        }

        /// Prints texts whose y counts from the top of a row.
        /// Takes:    HL = a list of items that are all texts; D = the row
        /// Gives:    HL past the list
        /// Destroys: AF, BC
        proc print_row
            ld a,(hl) : inc hl
            or a : ret z
            push de
            call read_text
            pop af : push af
            add a,a : add a,a : add a,a
            add a,d : ld d,a
            call print
            pop de
            jump print_row

        /// Rounds up, so that only nothing looks like nothing.
        /// Takes:    HL = a part; DE = the whole, below 32768; B = the length for the whole
        /// Gives:    C = the length for the part
        /// Destroys: AF, B, HL
        proc share
            ld c,0
            ld a,h : or l : ret z
            ld (.part),hl
            ld h,d : ld l,e : dec hl
        .next:
            push de
            ld de,0 : patch .part
            add hl,de
            pop de
            inc c
            sbc hl,de
            if c { add hl,de : dec c }
            djnz .next
            ret
    }
}
