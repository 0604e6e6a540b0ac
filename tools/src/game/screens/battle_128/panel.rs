//! The panel beside the field. Each fighter has a row for its name, and below that the number of
//! the card that decided its last move, and its length as a bar and a figure. A full bar is twice
//! the average length, or the longest snake if that is more.

use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES};
use zxsnake::tiles;

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::font::Face;
use crate::game::ui::layout::*;
use crate::game::ui::{pair, show_rectangle};

use super::view::*;

pub const LEFT: u8 = FIELD_SIZE as u8;
pub const MIDDLE: u8 = (LEFT + 4) * 8;
/// The rows of the names, for two fighters and up.
const NAME_ROWS: [&[u8]; 3] = [&[3, 6], &[2, 5, 8], &[2, 4, 6, 8]];
/// Of the eight rows for the totals, a puzzle's goal or the deciding card.
pub const BOX_ROW: u8 = 10;

const HEADING_COLOUR: u8 = on(WHITE, BLUE);
const BAR_CELLS: u8 = 5;

// The tiles after the ten digits.
const BLANK: u8 = 10;
const LUCK: u8 = 11;
const STUCK: u8 = 12;
/// Plus the pixels that are filled, from 0 to 8.
const BAR: u8 = 13;

/// The figures are tiles, since printing them would take as long as several ticks.
fn figure_tiles() -> Vec<u8> {
    let byte = |row: Vec<bool>| (0..7).fold(0, |byte, x| byte << 1 | u8::from(row[x]));
    let glyphs = "0123456789".chars().flat_map(|digit| Face::Bold.render(&digit.to_string()));
    let signs = ["blank", "luck", "stuck"].map(|name| art::BATTLE.picture(name).bytes());
    let [full, empty] = ["bar", "empty_bar"].map(|name| art::BATTLE.picture(name).bytes());
    let bar = |pixels: u32| {
        let rest = 0xFF_u8.unbounded_shr(pixels);
        full.iter().zip(&empty).map(move |(full, empty)| full & !rest | empty & rest)
    };
    glyphs.map(byte).chain(signs.concat()).chain((0..=8).flat_map(bar)).collect()
}

pub fn items() -> Vec<Item> {
    let x = LEFT * 8 + 3;
    let mut list = items![
        Item::Erase([LEFT, 0, 8, 2], HEADING_COLOUR),
        when(
            "in_trial",
            0,
            items![text(x, 0, "Round"), text(255, 0, "{byte round}/{byte rounds}").right(),]
        ),
        unless("in_trial", 0, items![text(MIDDLE, 0, "Trial").centred()]),
        text(x, 8, "Tick"),
        call("draw_names"),
    ];
    for rows in NAME_ROWS {
        let name = |(fighter, &row)| spot([LEFT, row, 8, 1], "choose_fighter").argument(fighter);
        let names = (0..).zip(rows).map(name).map(Item::from);
        list.push(when("engine_count", rows.len() as u8, names.collect()));
    }
    list
}

pub fn totals() -> Vec<Item> {
    items![
        Item::Panel([LEFT, BOX_ROW, 8, 8], dim(CYAN)),
        text(MIDDLE, BOX_ROW * 8 + 8, "Totals").centred().colour(dim(CYAN)),
        call("draw_totals"),
    ]
}

pub fn emit(asm: &mut Asm) {
    names(asm);
    figures(asm);
    bars(asm);
}

fn names(asm: &mut Asm) {
    z80! {
        /// Takes:    B = a fighter
        /// Gives:    DE = the place of its name
        /// Destroys: AF, HL
        proc name_place
            ld a,(engine_count)
            add a,a : add a,a : add a,b
            ld hl,.rows-2*MAX_SNAKES : call index
            ld d,a : ld e,LEFT
            ret

        data {
            .rows:
            for rows in NAME_ROWS {
                bytes {rows} : ds MAX_SNAKES - rows.len(),0
            }
        }

        /// In a pause, the chosen fighter's name is lit.
        /// Destroys: everything
        proc draw_names
            ld hl,.name
            jump for_fighters

        /// Takes:    B = a fighter; A = its slot
        /// Destroys: AF, BC, DE, HL, IX
        proc .name
            ld (.slot),a
            ld a,b : call view_fighter
            call name_place
            ld c,(ix+COLOUR)
            ld a,(paused) : dec a               // 0 in a pause, and otherwise no fighter
            ld hl,chosen_fighter
            or (hl) : cp b
            ld a,c
            if z {
                add a,a : add a,a : add a,a     // its colour as the paper
                or BLACK
            }
            ld bc,pair(8, 1) : call paint
            call pixel_place
            inc e : inc e
            ld hl,.words
            ld bc,Face::Bold as u8
            jump print

        data {
            .slot:  db 0
            .words: hint "{snake draw_names.slot}"
        }

        /// Destroys: everything
        proc draw_totals
            ld hl,.total
            jump for_fighters

        /// A little snake in the fighter's skin stands for its name.
        /// Takes:    B = a fighter; A = its slot
        /// Destroys: AF, BC, DE, HL, IX
        proc .total
            ld hl,totals : call slot_word
            ld (.number),de
            ld a,b : call view_fighter
            ld a,b : add a,BOX_ROW+3
            ld d,a : ld e,LEFT+1
            for tile in [tiles::TAIL + 1, tiles::HEAD + 1] {
                ld a,{tile} : or (ix+SKIN)
                call cell_tile
                call put_tile
                inc e
            }
            call pixel_place
            ld e,(LEFT + 7) * 8 - 1
            ld hl,.words
            ld bc,text(0, 0, "").right().style()
            jump print

        data {
            .number: dw 0
            .words:  hint "{word draw_totals.number}"
        }
    }
}

fn figures(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, BC, DE, HL, IX
        proc show_figures
            ld a,(frames) : ld (figures_drawn),a
            call draw_figures
            show_rectangle [LEFT + 4, 1, 4, 1]
            ld a,(engine_count)
            times a {
                push bc
                dec b : call name_place
                inc d
                ld bc,pair(8, 1) : call show
                pop bc
            }
            ret

        /// Destroys: AF, BC, DE, HL, IX
        proc draw_figures
            ld hl,(view_tick)
            ld de,pair(LEFT + 7, 1)
            ld bc,pair(HEADING_COLOUR, 4) : call draw_number
            ld a,(engine_count)
            ld c,a
            ld de,0                             // E = the cells of all the snakes, D = the most
            times a {
                ld a,b : dec a : call view_fighter
                ld a,(ix+LENGTH) : cp d
                if nc { ld d,a }
                add a,e : ld e,a
            }
            add a,a : call divide
            ld a,b : cp d
            if c { ld a,d }
            ld (draw_length_bar.full_length),a
            ld a,(engine_count)
            repeat {
                dec a
                push af : call .fighter : pop af
            } until z
            ret

        /// Takes:    A = a fighter
        /// Destroys: AF, BC, DE, HL, IX
        proc .fighter
            ld b,a : call view_fighter
            call name_place : inc d
            ld a,b : call find_move
            ld a,STUCK
            if z {
                ld a,(hl) : and 0xF0
                for _ in 0..4 { rrca }
                or a
                if z { ld a,LUCK }
            }
            ld c,on(WHITE, BLUE) : call draw_figure
            call draw_length_bar
            ld e,LEFT+7
            ld l,(ix+LENGTH) : ld h,0
            ld bc,pair(WHITE, 2)
            falls_into draw_number

        /// Takes:    HL = a number; DE = the place of its last digit; B = its cells; C = their
        ///           attribute
        /// Destroys: AF, B, E, HL
        proc draw_number
            push bc
            xor a
            times 16 {                          // HL = HL / 10, and A = the remainder
                add hl,hl : rla
                cp 10
                if nc { sub 10 : inc l }
            }
            pop bc
        .draw:
            push hl : call draw_figure : pop hl
            dec e
            dec b : ret z
            ld a,h : or l : jump nz,draw_number
            ld a,BLANK
            jump .draw

        /// Takes:    A = the number of a tile; C = its attribute; DE = its place
        /// Destroys: AF, HL
        proc draw_figure
            add a,a : add a,a : add a,a
            ld hl,.tiles : call index
            jump put_tile

        data {
            .tiles: bytes figure_tiles()
        }
    }
}

fn bars(asm: &mut Asm) {
    z80! {
        /// Takes:    IX = a fighter; DE = the place before its bar
        /// Destroys: AF, BC, E, HL
        proc draw_length_bar
            ld l,(ix+LENGTH) : ld h,0
            ld c,l : ld b,h
            add hl,hl : add hl,hl : add hl,bc
            add hl,hl : add hl,hl : add hl,hl   // times the bar's pixels
            ld c,0 : patch .full_length
            ld a,-1
            or a
            repeat { inc a : sbc hl,bc } until c
            ld c,(ix+COLOUR)
            times BAR_CELLS {                   // A = the pixels still to fill
                inc e
                push af
                cp 8
                if nc { ld a,8 }
                add a,BAR : call draw_figure
                pop af : sub 8
                if c { xor a }
            }
            ret

    }
}
