//! LOGIC as it is seen: one card large, all nine small, and the palette. `cards` does the editing.

use zxsnake::snake::{CARD_CELLS, CARD_SIZE, Cell, MAX_CARDS, Sign};

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::font::Face;
use crate::game::ui::icons::GROUP_COLOURS;
use crate::game::ui::layout::*;
use crate::game::ui::pair;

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

fn layout() -> Vec<Item> {
    let [editor, deck] = [EDITOR, DECK].map(|[column, row, ..]| (column, row));
    let label = |x, words, colour| text(x, PALETTE_ROW * 8 - 8, words).centred().colour(colour);
    let tool = |column, label, action| button([column, 21, 6], GREEN, label, action);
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

pub fn emit(a: &mut Asm) {
    screen(a, "logic", layout());
    hint(a, "how_to_draw", "Choose a sign below, then click a cell of the card");
    hint(a, "where_to_copy", "Click the small card that is to get the copy");
    hint(a, "what_to_swap", "Click the small card to swap with");
    editor(a);
    deck(a);
    palette(a);
}

fn show(a: &mut Asm, [column, row, width, height]: Rect) -> &mut Asm {
    a.ld(DE, pair(column, row)).ld(BC, pair(width, height)).call("show")
}

fn editor(a: &mut Asm) {
    let [left, top, width, height] = EDITOR;
    // A missing card is shown with the head that it will get.
    a.proc("draw_editor").call("edited_card").call("count_cells").ld(A, C).or(A).when(Z, |a| {
        a.ld(HL, "blank_card").push(HL).ld(B, CARD_CELLS).call("fill").pop(HL);
        a.ld(A, Cell::HEAD.to_byte()).ld(at(sym("blank_card") + MIDDLE), A)
    });
    a.ld(D, top).label(".row").ld(E, left);
    a.label(".cell").ld(C, at(HL)).inc(HL).push(HL).call("draw_cell").pop(HL);
    a.inc(E).inc(E).ld(A, E).cp(left + width).jump_if(CY, ".cell");
    a.inc(D).inc(D).ld(A, D).cp(top + height).jump_if(CY, ".row").ret();
    a.var("blank_card", CARD_CELLS);

    // Ends an action that has changed only the edited card.
    show(a.proc("show_card").call("draw_editor"), EDITOR);
    a.ld(A, at("card_number")).call("draw_small_card").ld(BC, pair(SMALL, SMALL)).call("show");
    a.jump("stay");
}

fn deck(a: &mut Asm) {
    a.proc("draw_deck")
        .times(MAX_CARDS, |a| a.push(BC).ld(A, B).call("draw_small_card").pop(BC))
        .ret();

    // Draws card A, and leaves its place in DE.
    a.proc("draw_small_card").push(AF).ld(HL, sym(".places") - 2).call("index_word").ex_de_hl();
    a.pop(BC).push(DE).push(BC).ld(A, at("card_number")).cp(B).ld(A, on(BLACK, YELLOW));
    a.when(NZ, |a| a.ld(A, on(WHITE, BLUE)).bit(0, B).when(Z, |a| a.ld(A, dim(on(WHITE, BLUE)))));
    a.ld(BC, pair(SMALL, SMALL)).call("erase").call("pixel_place").pop(AF).push(AF).push(DE);
    a.inc(E).inc(D).add(A, '0').ld(C, Face::Plain as u8).call("print_character").pop(DE).pop(AF);
    a.call("card_address").inc(D).inc(D).inc(D).ld(C, SIDE);
    a.label(".row").push(DE).times(SIDE, |a| {
        a.ld(A, E).add(A, SMALL).ld(E, A).ld(A, at(HL)).inc(HL).or(A).call_if(NZ, ".cell")
    });
    a.pop(DE).ld(A, D).add(A, SMALL).ld(D, A).dec(C).jump_if(NZ, ".row").pop(DE).ret();

    a.label(".cell").push(HL).push(DE).push(BC).and(Cell::NOT | Cell::SIGN_MASK).cp(Cell::NOT);
    a.when(NC, |a| a.sub(usize::from(Cell::NOT) - Sign::ALL.len()));
    a.ld(B, A).add(A, A).add(A, A).add(A, B).ld(HL, ".signs").call("index");
    a.ld(B, SMALL).dec(D).call("draw_glyph").pop(BC).pop(DE).pop(HL).ret();

    let place = |card: u8| pair(DECK[0] + card % 3 * SMALL, DECK[1] + card / 3 * SMALL);
    a.label(".places").dw((0..MAX_CARDS as u8).map(place));
    // The signs, and then their negatives for NOT.
    let signs: Vec<u8> =
        art::MINIATURES.pictures().iter().flat_map(|sign| sign.1.bytes()).collect();
    a.label(".signs").bytes(&signs).db(signs.iter().map(|row| !row & !(0xFF >> SMALL)));
}

/// The chosen sign is shown as it would be painted, with NOT and the group.
fn palette(a: &mut Asm) {
    let marks = PALETTE_ROW + 2;
    a.proc("draw_palette").times(Sign::ALL.len(), |a| {
        a.push(BC).ld(A, B).dec(A).ld(B, A).call(".column").ld(A, at("brush")).cp(B).ld(A, B);
        a.call_if(Z, "with_modifiers").ld(C, A).ld(D, PALETTE_ROW).call("draw_cell").pop(BC)
    });
    a.ld(DE, pair(0, marks)).ld(BC, pair(32, 1)).ld(A, WHITE).call("erase");
    a.ld(A, at("brush")).call(".column").call(".mark");
    a.ld(E, NOT_COLUMN).ld(A, at("brush_not")).or(A).call_if(NZ, ".mark");
    a.ld(A, at("brush_group")).or(A).ret_if(Z).add(A, A).add(A, GROUP_COLUMN - 2).ld(E, A);
    a.label(".mark").ld(D, marks).call("pixel_place").inc(E).inc(D).ld(HL, ".bar");
    a.push(DE).ld(B, 3).call("draw_glyph").pop(DE).ld(A, E).add(A, 6).ld(E, A);
    a.ld(HL, ".bar").ld(B, 3).jump("draw_glyph");
    a.label(".column").ld(HL, ".columns").call("index").ld(E, A).ret();
    a.label(".columns").bytes(&Sign::ALL.map(sign_column));
    a.label(".bar").ds(3, 0xFF);

    // Ends an action that has changed only the brush.
    show(a.proc("show_palette").call("draw_palette"), [0, PALETTE_ROW, 32, 3]).jump("stay");
}
