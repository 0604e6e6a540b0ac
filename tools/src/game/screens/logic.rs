//! LOGIC as it is seen: one card large, the `deck` of all nine, and the palette. `cards` and
//! `painting` do the editing.
//!
//! In the 128K edition a puzzle may set `logic_puzzle`, `card_limit` and `logic_goal` first.

use zxsnake::snake::{CARD_SIZE, Cell, MAX_CARDS, Sign};

use crate::asm::*;
use crate::game::banks;
use crate::game::colour::*;
use crate::game::sound::tune;
use crate::game::ui::icons::GROUP_COLOURS;
use crate::game::ui::layout::*;
use crate::game::ui::{pair, show_rectangle};
use crate::music::Tune;
use crate::platform::display;

use super::back_button;
use super::cards::{COPYING, MIDDLE, SWAPPING};
use super::dead_cards::{NO_NECK, NO_SUCH_PLACE, WAY_BLOCKED};
use super::deck::{DECK, SMALL};

pub const SIDE: u8 = CARD_SIZE as u8;
pub const EDITOR: Rect = [1, 1, 2 * SIDE, 2 * SIDE];
/// The place of the large card's middle cell is this, across and down.
const MIDDLE_PLACE: u8 = SIDE;
/// The buttons under the large card.
const BUTTON_ROW: u8 = 15;
/// The caption under the deck.
const DECK_CAPTION: Rect = [17, 16, 13, 1];
const DECK_MIDDLE_X: u8 = 188;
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

#[track_caller]
fn rename_button(column: u8, width: u8) -> Spot {
    button([column, BUTTON_ROW, width], CYAN, "RENAME", "rename_snake")
}

fn deck_caption(words: &str) -> Vec<Item> {
    let caption = text(DECK_MIDDLE_X, DECK_CAPTION[1] * 8, words).centred();
    items![Item::Erase(DECK_CAPTION, CYAN), caption]
}

/// What only the 128K edition has: the puzzles' mode, TEST, and the warning of a dead card.
fn extras() -> Vec<Item> {
    let test = button([8, BUTTON_ROW, 7], YELLOW, "TEST", "test_snake");
    let run = button([1, BUTTON_ROW, 14], YELLOW, "RUN ▶", "answer");
    let reason = |verdict, label| when("verdict", verdict, items![screen_hint(label)]);
    let warning = items![
        Item::Erase([1, 0, 14, 1], on(WHITE, RED)),
        text(64, 0, "Card {byte card_number} never decides").centred(),
        screen_hint("comes_too_late"),
        reason(WAY_BLOCKED, "way_is_blocked"),
        reason(NO_NECK, "has_no_neck"),
        reason(NO_SUCH_PLACE, "has_no_place"),
    ];
    items![
        when(
            "logic_puzzle",
            0,
            items![rename_button(1, 7), test.hint("A short match against the ticked snakes")]
        ),
        unless("logic_puzzle", 0, items![run, call("draw_tally"), call("hint_at_goal")]),
        call("fetch_verdict"),
        set("on_idle", "judge_when_still"),
        unless("verdict", 0, warning),
    ]
}

fn layout(is_128k: bool) -> Vec<Item> {
    let [editor, deck] = [EDITOR, DECK].map(|[column, row, ..]| (column, row));
    let label = |x, words, colour| text(x, PALETTE_ROW * 8 - 8, words).centred().colour(colour);
    let cell = |column, row| spot([column, row, 2, 2], "paint_stroke").picture();
    let mut list = items![
        clear(),
        Item::Panel([0, 0, 32, 17], RED),
        Item::Erase([1, 0, 14, 1], YELLOW),
        text(64, 0, "Card {byte card_number}: if so, move ↑").centred(),
        Item::Erase([17, 0, 13, 1], WHITE),
        text(DECK_MIDDLE_X, 0, "LOGIC: {snake current}").bold().centred(),
        // The first spot, where keys begin, is the cell above the head.
        cell(MIDDLE_PLACE, MIDDLE_PLACE - 2).argument(MIDDLE as u8 - SIDE),
        screen_hint("how_to_draw"),
    ];
    list.extend(is_128k.then(|| tune(Tune::Thinking)));
    list.extend(deck_caption("Tried from 1 to 9"));
    list.extend(if is_128k { extras() } else { items![rename_button(4, 8)] });
    list.extend(items![
        call("draw_editor"),
        call("draw_deck"),
        label(24, "Field", WHITE),
        label(80, "Your snake", GREEN),
        label(144, "An enemy", RED),
        label(192, "NOT", WHITE),
        label(232, "At least", WHITE),
        Item::Icon(NOT_COLUMN, PALETTE_ROW, "not", WHITE),
        call("draw_palette"),
        cell(editor.0, editor.1).grid(SIDE, SIDE),
        spot([deck.0, deck.1, SMALL, SMALL], "click_card").grid(3, 3).picture(),
        spot([NOT_COLUMN, PALETTE_ROW, 2, 2], "toggle_not")
            .picture()
            .hint("NOT: anything but the chosen sign"),
        spot([GROUP_COLUMN, PALETTE_ROW, 2, 2], "toggle_group")
            .grid(3, 1)
            .picture()
            .argument(1)
            .hint("Cells with one number need only one to be true"),
        tool(0, "COPY", "begin_tool").argument(COPYING).hint("Copy this card over another"),
        tool(6, "SWAP", "begin_tool").argument(SWAPPING).hint("Change the order of two cards"),
        tool(12, "CLEAR", "clear_card").hint("Remove this card"),
        tool(18, "UNDO", "undo").hint("Take back the last change"),
        back_button(),
        set("on_key", "type_card"),
        when("tool", COPYING, items![screen_hint("where_to_copy")]),
        when("tool", SWAPPING, items![screen_hint("what_to_swap")]),
    ]);
    for sign in Sign::ALL {
        let choice = spot([sign_column(sign), PALETTE_ROW, 2, 2], "choose_sign").picture();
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
    let is_128k = banks::is_128k(asm);
    z80! {
        data {
            logic:         screen layout(is_128k)
            how_to_draw:   hint "Choose a sign below, then click or drag on the card"
            where_to_copy: hint "Click the small card that is to get the copy"
            what_to_swap:  hint "Click the small card to swap with"
        }
    }
    editor(asm);
    palette(asm);
    if is_128k {
        warnings(asm);
        puzzles(asm);
    }
}

fn editor(asm: &mut Asm) {
    z80! {
        /// Calls a routine for each cell of a card, with C = the cell and DE = where it lies. The
        /// routine must keep DE.
        /// Takes:    HL = the card; DE = where its first cell lies; A = the distance from cell to
        ///           cell; BC = the routine
        /// Destroys: AF, BC, D, HL
        proc for_cells
            ld (.routine),bc
            ld c,a
            times SIDE {
                push bc : push de
                times SIDE {
                    push bc : push hl
                    ld c,(hl)
                    call draw_cell : changes "AF, BC, HL" : patch .routine
                    pop hl : pop bc
                    inc hl
                    ld a,e : add a,c : ld e,a
                }
                pop de : pop bc
                ld a,d : add a,c : ld d,a
            }
            ret

        /// A missing card is shown with the head that it will get.
        /// Destroys: AF, BC, DE, HL
        proc draw_editor
            call edited_card
            call count_cells
            push bc
            ld de,pair(EDITOR[0], EDITOR[1])
            ld a,2
            ld bc,draw_cell : call for_cells
            pop bc
            inc c : dec c : ret nz
            ld c,Cell::HEAD.to_byte()
            ld de,pair(MIDDLE_PLACE, MIDDLE_PLACE)
            jump draw_cell

        /// Shows a change to the edited card.
        /// Destroys: AF, BC, DE, HL
        proc show_card
            call draw_editor
            show_rectangle EDITOR
            ld a,(card_number)
            ld b,a : call draw_small_card
            ld bc,pair(SMALL, SMALL) : call show
            jump forget_hover
    }
}

fn warnings(asm: &mut Asm) {
    z80! {
        variables {
            verdict:    ds 1                    // on the edited card
            was_tested: ds 1                    // non-zero after a TEST, until LOGIC is opened
        }

        data {
            comes_too_late: hint "Card {byte verdict} fits whenever this does, and comes first"
            way_is_blocked: hint "The cell above the head must allow empty or a tail"
            has_no_neck:    hint "No cell beside or below the head allows your body"
            has_no_place:   hint "No place in this arena can look like this"
        }

        /// A new screen is shown first, and judged afterwards.
        /// Destroys: AF, BC, DE, HL, IX
        proc fetch_verdict
            ld a,(screen_is_new)
            or a : call z,judge_cards
            ld a,(card_number)
            ld hl,verdicts-1 : call index
            ld (verdict),a
            ret

        /// The screen's `on_idle`. It draws the screen afresh if a verdict changes.
        /// Destroys: everything
        proc judge_when_still
            halt
            ld hl,judging_wait
            ld a,(hl)
            or a : ret z
            dec a
            if nz { ld (hl),a : ret }
            call judge_cards : ret z
            jump redraw

        /// Ends an action that has shown its change to the edited card.
        /// Never returns.
        proc show_tally
            ld a,(logic_puzzle) : or a
            if nz {
                call draw_tally
                show_rectangle DECK_CAPTION
            }
            jump stay
    }
}

fn puzzles(asm: &mut Asm) {
    z80! {
        variables {
            logic_puzzle: ds 1                  // non-zero for RUN, in place of RENAME and TEST
            card_limit:   ds 1                  // 0 for none
            logic_goal:   ds 2                  // a puzzle's resident text for the hint row, or 0
            cards_used:   ds 1
            cells_used:   ds 2                  // without the heads
        }

        data {
            too_many_cards: hint "This puzzle allows no more cards"
            tally:          screen deck_caption("Cards {byte cards_used}  Cells {word cells_used}")
        }

        /// Takes:    B = a card's number
        /// Gives:    carry if it is past the limit
        /// Destroys: A
        proc is_past_limit
            ld a,(card_limit)
            or a : ret z
            cp b
            ret

        /// Destroys: AF, HL
        proc hint_at_goal
            ld hl,(logic_goal)
            ld a,h : or a : ret z
            ld (screen_hint),hl
            ret

        /// Counts the cards and their cells, and draws that.
        /// Destroys: everything
        proc draw_tally
            ld de,0                             // DE = the cells
            xor a : ld (cards_used),a
            times MAX_CARDS {
                push bc
                ld a,b : call card_address
                call count_cells
                ld a,c : sub 1
                if nc {
                    ex de,hl : call index : ex de,hl
                    ld hl,cards_used : inc (hl)
                }
                pop bc
            }
            ld (cells_used),de
            ld hl,tally
            jump draw_items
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
