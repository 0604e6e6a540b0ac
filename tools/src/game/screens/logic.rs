//! LOGIC as it is seen: one card large, all nine small, and the palette. `cards` does the editing.

use zxsnake::snake::{CARD_CELLS, CARD_SIZE, Cell, MAX_CARDS, Sign};

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::font::Face;
use crate::game::ui::icons::GROUP_COLOURS;
use crate::game::ui::layout::*;
use crate::game::ui::{pair, show_rectangle};
use crate::platform::display;

use super::back_button;
use super::cards::{COPYING, MIDDLE, SWAPPING};

const SIDE: u8 = CARD_SIZE as u8;
const EDITOR: Rect = [1, 1, 2 * SIDE, 2 * SIDE];
/// A small card is this many characters each way, and each of its cells this many pixels.
const SMALL: u8 = 5;
const DECK: Rect = [16, 1, 3 * SMALL, 3 * SMALL];
const PALETTE_ROW: u8 = 18;
const NOT_COLUMN: u8 = 23;
const GROUP_COLUMN: u8 = 26;

const fn meaning(sign: Sign) -> &'static str {
    match sign {
        Sign::Anything => "Anything: this rubs a cell out",
        Sign::OwnHead => "Your head: click a cell to move it there",
        Sign::Empty => "An empty cell",
        Sign::Wall => "The wall",
        Sign::OwnBody => "Your own body",
        Sign::OwnTail => "Your own tail",
        Sign::Me => "Your own body or tail",
        Sign::EnemyHead => "An enemy's head",
        Sign::EnemyBody => "An enemy's body",
        Sign::EnemyTail => "An enemy's tail: the only thing to bite",
        Sign::Enemy => "Any part of an enemy",
    }
}

fn sign_column(sign: Sign) -> u8 {
    use Sign::*;
    let order = [Anything, Empty, Wall, OwnHead, OwnBody, OwnTail, Me];
    2 * order.iter().position(|&known| known == sign).map_or(sign as u8, |place| place as u8)
}

#[track_caller]
fn tool(column: u8, label: &str, action: &str) -> Spot {
    button([column, 21, 6], GREEN, label, action)
}

fn layout() -> Vec<Item> {
    let [editor, deck] = [EDITOR, DECK].map(|[column, row, ..]| (column, row));
    let label = |x, words, colour| text(x, PALETTE_ROW * 8 - 8, words).centred().colour(colour);
    let mut list = items![
        clear(),
        text(64, 0, "LOGIC: {snake current}").bold().centred().colour(YELLOW),
        text(188, 0, "Tried from 1 to 9").centred().colour(dim(CYAN)),
        text(64, 122, "Card {byte card_number}: if so, move ↑").centred().colour(YELLOW),
        call("draw_editor"),
        call("draw_deck"),
        label(24, "Field", WHITE),
        label(80, "Your snake", GREEN),
        label(144, "An enemy", RED),
        label(192, "NOT", WHITE),
        label(232, "At least", WHITE),
        Item::Icon(NOT_COLUMN, PALETTE_ROW, "not", WHITE),
        call("draw_palette"),
        spot([editor.0, editor.1, 2, 2], "paint_cell").grid(SIDE, SIDE),
        spot([deck.0, deck.1, SMALL, SMALL], "click_card").grid(3, 3),
        spot([NOT_COLUMN, PALETTE_ROW, 2, 2], "toggle_not")
            .hint("NOT: anything but the chosen sign"),
        spot([GROUP_COLUMN, PALETTE_ROW, 2, 2], "toggle_group")
            .grid(3, 1)
            .argument(1)
            .hint("Cells with one number need only one to be true"),
        tool(0, "COPY", "begin_tool").argument(COPYING).hint("Copy this card over another"),
        tool(6, "SWAP", "begin_tool").argument(SWAPPING).hint("Change the order of two cards"),
        tool(12, "CLEAR", "clear_card").hint("Remove this card"),
        tool(18, "UNDO", "undo").hint("Take back the last change"),
        back_button(),
        screen_hint("how_to_draw"),
        when("tool", COPYING, items![screen_hint("where_to_copy")]),
        when("tool", SWAPPING, items![screen_hint("what_to_swap")]),
    ];
    for sign in Sign::ALL {
        let choice = spot([sign_column(sign), PALETTE_ROW, 2, 2], "choose_sign");
        list.push(choice.argument(sign as u8).hint(meaning(sign)).into());
    }
    for (group, colour) in (0..).zip(GROUP_COLOURS) {
        let column = GROUP_COLUMN + 2 * group;
        list.extend(items![
            Item::Erase([column, PALETTE_ROW, 2, 2], on(BLACK, colour)),
            text(column * 8 + 5, PALETTE_ROW * 8 + 4, format!("{}", group + 1)).bold(),
        ]);
    }
    list
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            blank_card: ds CARD_CELLS           // what the editor shows for a missing card
        }

        data {
            logic:         screen layout()
            how_to_draw:   hint "Choose a sign below, then click a cell of the card"
            where_to_copy: hint "Click the small card that is to get the copy"
            what_to_swap:  hint "Click the small card to swap with"
        }
    }
    editor(asm);
    deck(asm);
    palette(asm);
}

fn editor(asm: &mut Asm) {
    let [left, top, width, height] = EDITOR;
    z80! {
        /// A missing card is shown with the head that it will get.
        /// Destroys: AF, BC, DE, HL
        proc draw_editor
            call edited_card
            call count_cells
            ld a,c : or a
            if z {
                ld hl,blank_card
                push hl
                ld b,CARD_CELLS : call fill
                pop hl
                ld a,Cell::HEAD.to_byte() : ld (blank_card+MIDDLE),a
            }
            ld d,{top}
        .row:
            ld e,{left}
        .cell:
            ld c,(hl) : inc hl
            push hl : call draw_cell : pop hl
            inc e : inc e
            ld a,e : cp {left + width}
            jump c,.cell
            inc d : inc d
            ld a,d : cp {top + height}
            jump c,.row
            ret

        /// Ends an action that has changed only the edited card.
        /// Never returns.
        proc show_card
            call draw_editor
            show_rectangle EDITOR
            ld a,(card_number) : call draw_small_card
            ld bc,pair(SMALL, SMALL) : call show
            jump stay
    }
}

fn deck(asm: &mut Asm) {
    let place = |card: u8| pair(DECK[0] + card % 3 * SMALL, DECK[1] + card / 3 * SMALL);
    let signs: Vec<u8> =
        art::MINIATURES.pictures().iter().flat_map(|sign| sign.1.bytes()).collect();
    z80! {
        /// Destroys: AF, B, DE, HL
        proc draw_deck
            times MAX_CARDS {
                push bc
                ld a,b : call draw_small_card
                pop bc
            }
            ret

        /// Takes:    A = the card's number
        /// Gives:    DE = its place
        /// Destroys: AF, BC, HL
        proc draw_small_card
            push af
            ld hl,.places-2 : call index_word
            ex de,hl
            pop bc                              // B = the card's number
            push de : push bc
            ld a,(card_number) : cp b
            ld a,on(BLACK, YELLOW)
            if nz {
                ld a,on(WHITE, BLUE)
                bit 0,b
                if z { ld a,dim(on(WHITE, BLUE)) }
            }
            ld bc,pair(SMALL, SMALL) : call erase
            call pixel_place
            pop af
            push af : push de
            inc e : inc d
            add a,'0'
            ld c,Face::Plain as u8 : call print_character
            pop de : pop af

            call card_address
            inc d : inc d : inc d
            ld c,SIDE                           // C = the rows to go
        .row:
            push de
            times SIDE {
                ld a,e : add a,SMALL : ld e,a
                ld a,(hl) : inc hl
                or a : call nz,.cell
            }
            pop de
            ld a,d : add a,SMALL : ld d,a
            dec c : jump nz,.row
            pop de
            ret

        /// Takes:    A = the cell; DE = the pixel below its first
        /// Destroys: AF
        proc .cell
            push hl : push de : push bc
            and Cell::NOT | Cell::SIGN_MASK
            cp Cell::NOT
            if nc { sub Cell::NOT-Sign::ALL.len() }
            ld b,a
            add a,a : add a,a : add a,b         // each miniature has five rows
            ld hl,.signs : call index
            ld b,SMALL
            dec d
            call draw_glyph
            pop bc : pop de : pop hl
            ret

        data {
            .places: words (0..MAX_CARDS as u8).map(place)
            .signs:
            bytes &signs
            bytes signs.iter().map(|row| !row & !(0xFF >> SMALL)) // their negatives, for NOT
        }
    }
}

fn palette(asm: &mut Asm) {
    const MARK_ROW: u8 = PALETTE_ROW + 2;
    const BAR_HEIGHT: usize = 3;
    z80! {
        /// The chosen sign is shown as it would be painted, with NOT and the group. A bar marks
        /// each choice.
        /// Destroys: AF, BC, DE, HL
        proc draw_palette
            times Sign::ALL.len() {
                push bc
                ld a,b : dec a : ld b,a         // B = the sign
                call .column
                ld a,(brush) : cp b
                ld a,b : call z,with_modifiers
                ld c,a
                ld d,PALETTE_ROW : call draw_cell
                pop bc
            }
            ld de,pair(0, MARK_ROW) : ld bc,pair(display::COLUMNS, 1)
            ld a,WHITE : call erase
            ld a,(brush) : call .column
            call .mark
            ld e,NOT_COLUMN
            ld a,(brush_not)
            or a : call nz,.mark
            ld a,(brush_group)
            or a : ret z
            add a,a : add a,GROUP_COLUMN-2 : ld e,a
            falls_into .mark

        /// Draws a bar under an icon, as two overlapping glyphs.
        /// Takes:    E = the icon's column
        /// Destroys: AF, BC, DE, HL
        proc .mark
            ld d,MARK_ROW : call pixel_place
            inc e : inc d
            ld hl,.bar
            push de
            ld b,BAR_HEIGHT : call draw_glyph
            pop de
            ld a,e : add a,6 : ld e,a
            ld hl,.bar
            ld b,BAR_HEIGHT
            jump draw_glyph

        /// Takes:    A = a sign
        /// Gives:    E = its column
        /// Destroys: AF, HL
        proc .column
            ld hl,.columns : call index
            ld e,a
            ret

        data {
            .columns: bytes Sign::ALL.map(sign_column)
            .bar:     ds BAR_HEIGHT,0xFF
        }

        /// Ends an action that has changed only the brush.
        /// Never returns.
        proc show_palette
            call draw_palette
            show_rectangle [0, PALETTE_ROW, display::COLUMNS, 3]
            jump stay
    }
}
