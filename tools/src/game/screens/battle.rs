//! BATTLE: the score panel, its buttons, and the pace of a match. `field` draws the snakes.
//!
//! The engine numbers the *fighters* from 0; the panel and its figures go by slot.

use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES, record};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::in_slot;
use crate::game::ui::layout::*;
use crate::game::ui::pair;

use super::SLOTS;
use super::dialogs::message;

const LEFT: u8 = FIELD_SIZE as u8;
const LABEL_X: u8 = LEFT * 8 + 3;
const FIGURES_COLUMN: u8 = 29;
const BUTTON_ROW: u8 = 18;

/// Frames to a tick at each speed. The last is as fast as the Spectrum can go.
const PACE: [u8; 3] = [8, 3, 0];
const FRAMES_BETWEEN_ROUNDS: u8 = 35;
/// The figures cost as much as several ticks, so at full speed they are redrawn only so often.
const FRAMES_BETWEEN_FIGURES: u8 = 16;

const fn slot_row(slot: u8) -> u8 {
    2 + 4 * slot
}

fn slot_panel(slot: u8) -> Item {
    let (row, colour) = (slot_row(slot), SLOT_COLOURS[usize::from(slot)]);
    let name = format!("{{name {}}}", in_slot(slot, record::NAME));
    unless(
        sym("fights") + slot,
        0,
        items![
            text(LABEL_X, row * 8, name).bold().colour(colour),
            Item::Erase([LEFT, row + 1, 8, 3], dim(WHITE)),
            text(LABEL_X + 4, row * 8 + 8, "Length"),
            text(LABEL_X + 4, row * 8 + 16, "Card"),
            text(LABEL_X + 4, row * 8 + 24, "Total"),
        ],
    )
}

/// What changes from tick to tick.
fn figures() -> Vec<Item> {
    let figure = |row: u8, words: String| text(254, row * 8, words).right();
    let slot_figures = |slot: u8| {
        let (row, decider) = (slot_row(slot), sym("deciders") + slot);
        unless(
            sym("fights") + slot,
            0,
            items![
                Item::Erase([FIGURES_COLUMN, row + 1, 3, 3], WHITE),
                figure(row + 1, format!("{{byte lengths+{slot}}}")),
                when(&decider, 0, items![figure(row + 2, "luck".into())]),
                when(&decider, STUCK, items![figure(row + 2, "-".into())]),
                unless(
                    &decider,
                    0,
                    items![unless(
                        &decider,
                        STUCK,
                        items![figure(row + 2, format!("{{byte deciders+{slot}}}"))]
                    ),]
                ),
                figure(row + 3, format!("{{word totals+{}}}", 2 * slot)),
            ],
        )
    };
    let mut list = items![
        Item::Erase([FIGURES_COLUMN - 1, 1, 4, 1], on(WHITE, BLUE)),
        figure(1, "{word engine_ticks}".into()),
    ];
    list.extend(SLOTS.map(slot_figures));
    list
}

/// In `deciders`, for a snake that did not move in the last tick.
const STUCK: u8 = 0xFF;

fn layout() -> Vec<Item> {
    // A button that is yellow while a variable has a value.
    let switch = |place, label, action, variable: &str, value| {
        let lit = |colour| items![button(place, colour, label, action).argument(value)];
        [when(variable, value, lit(YELLOW)), unless(variable, value, lit(CYAN))]
    };
    let speed = |column, width, label, value| {
        switch([LEFT + column, BUTTON_ROW + 2, width], label, "set_speed", "speed", value)
    };
    let mut list = items![
        Item::Erase([LEFT, 0, 8, 24], WHITE),
        Item::Erase([LEFT, 0, 8, 2], on(WHITE, BLUE)),
        text(LABEL_X, 0, "Round"),
        text(254, 0, "{byte round}/{byte rounds}").right(),
        text(LABEL_X, 8, "Tick"),
        button([LEFT + 4, BUTTON_ROW, 4], CYAN, "STEP", "single_step"),
        button([LEFT, BUTTON_ROW + 4, 4], GREEN, "SKIP", "skip_to_result"),
        button([LEFT + 4, BUTTON_ROW + 4, 4], MAGENTA, "QUIT", "cancel"),
        unless(
            "hurry",
            0,
            items![
                Item::Erase([4, 9, 16, 6], YELLOW),
                Item::Panel([4, 9, 16, 6], YELLOW),
                text(96, 87, "Playing the rest\nof the match...").bold().centred(),
            ]
        ),
        Item::Set("on_idle", sym("keep_pace")),
        Item::Set("screen_hint", 0.expr()),
    ];
    list.extend(switch([LEFT, BUTTON_ROW, 4], "‖", "toggle_pause", "paused", 1));
    list.extend([speed(0, 2, "▶", 0), speed(2, 3, "▶▶", 1), speed(5, 3, "▶▶▶", 2)].concat());
    list.extend(SLOTS.map(slot_panel));
    list.push(call("draw_figures"));
    list
}

pub fn emit(a: &mut Asm) {
    a.var("fighter_slots", MAX_SNAKES).var("seed", 2);
    a.var("lengths", MAX_SNAKES).var("deciders", MAX_SNAKES).var("totals", 2 * MAX_SNAKES);
    a.var("round", 1).var("round_is_over", 1).var("paused", 1);
    screen(a, "battle", layout());
    screen(a, "battle_figures", figures());
    starting(a);
    playing(a);
    controls(a);
}

fn starting(a: &mut Asm) {
    // The engine's workspace is also the disk's, so nothing may be left to save.
    a.proc("open_battle").call("autosave").call("list_fighters").ld(HL, ".too_few").cp(2);
    a.jump_if(CY, "tell").ld(HL, at("frames")).ld(A, R).add(A, A).xor(H).ld(H, A);
    a.ld(at("seed"), HL).ld(at("engine_seed"), HL).ld(HL, 0).ld(at(sym("engine_seed") + 2), HL);
    a.ld(HL, at("tick_limit")).ld(at("engine_tick_limit"), HL).call("engine_start_match");
    a.xor(A)
        .ld(at("round"), A)
        .ld(at("paused"), A)
        .ld(HL, "totals")
        .ld(B, 2 * MAX_SNAKES)
        .call("fill");
    a.call("next_round").ld(HL, "battle").call("run").ld(A, 0).ld(at("hurry"), A);
    a.push(AF).call_if(NC, "settle_bets").ld(HL, "bets").xor(A).ld(B, 2 * MAX_SNAKES).call("fill");
    a.pop(AF).ret_if(CY).call("show_result").jump_if(NC, "open_battle").ret();
    message(a, ".too_few", "TOO FEW SNAKES", "Tick at least two snakes under Fight in PASSPORT.");

    // Tells the engine who fights. A = how many.
    a.proc("list_fighters").ld(BC, 0).ld(IX, "engine_cards");
    a.label(".slot").ld(A, B).ld(HL, "fights").call("index").or(A).when(NZ, |a| {
        a.ld(A, C).ld(HL, "fighter_slots").call("index").ld(at(HL), B).inc(C);
        a.ld(A, B)
            .call("slot_record")
            .ld(at(IX + 0), record::CARDS)
            .ld(at(IX + 1), H)
            .inc(IX)
            .inc(IX)
    });
    a.inc(B).ld(A, B).cp(MAX_SNAKES).jump_if(CY, ".slot").ld(A, C).ld(at("engine_count"), A).ret();

    // A = the slot of fighter A. Keeps BC and DE.
    a.proc("fighter_slot").ld(HL, "fighter_slots").jump("index");

    // Calls the routine at HL with B = a fighter and A and C = its slot, for each fighter.
    a.proc("for_fighters").ld(B, 0).label(".next").push(BC).push(HL).push(HL);
    a.ld(A, B).call("fighter_slot").ld(C, A).pop(HL).call("call_hl").pop(HL).pop(BC).inc(B);
    a.ld(A, at("engine_count")).cp(B).jump_if(NZ, ".next").ret();

    a.proc("next_round").xor(A).ld(at("round_is_over"), A).ld(HL, "round").inc(at(HL));
    a.ld(L, at(HL)).ld(H, A).call("engine_start_round").call("forget_deciders");
    a.ld(A, at("hurry")).or(A).call_if(Z, "draw_field").ld(A, FRAMES_BETWEEN_ROUNDS);
    // Lets A frames pass before the next tick.
    a.proc("wait_before_tick").ld(HL, at("frames")).call("index").ld(at("tick_due"), HL).ret();
    a.var("tick_due", 2).var("figures_drawn", 1);

    a.proc("forget_deciders").ld(HL, "deciders").ld(A, STUCK).ld(B, MAX_SNAKES).jump("fill");
}

fn playing(a: &mut Asm) {
    a.proc("keep_pace").ld(A, at("hurry")).or(A).jump_if(NZ, "play");
    a.ld(A, at("paused")).or(A).jump_if(NZ, "wait_a_frame");
    a.ld(HL, at("frames")).ld(DE, at("tick_due")).sbc(HL, DE).bit(7, H).jump_if(NZ, "wait_a_frame");
    a.ld(A, at("speed")).ld(HL, "pace").call("index").call("wait_before_tick");

    // Plays a tick, or begins the next round, or closes the screen after the last.
    a.proc("play").ld(A, at("round_is_over")).or(A).when(NZ, |a| {
        a.ld(A, at("round")).ld(HL, "rounds").cp(at(HL)).jump_if(Z, "answer");
        a.call("next_round").jump("redraw")
    });
    a.call("forget_deciders").call("engine_tick").when(CY, |a| {
        a.ld(A, FRAMES_BETWEEN_ROUNDS).ld(at("round_is_over"), A).call("wait_before_tick");
        a.ld(HL, ".add_length").call("for_fighters").jump("show_figures")
    });
    a.ld(A, at("hurry")).or(A).when(Z, |a| {
        a.ld(A, at("speed")).ld(HL, "pace").call("index").ld(HL, "paused").or(at(HL));
        a.jump_if(NZ, "show_figures")
    });
    a.ld(A, at("frames")).ld(HL, "figures_drawn").sub(at(HL)).cp(FRAMES_BETWEEN_FIGURES).ret_if(CY);
    a.jump("show_figures");
    a.label(".add_length").ld(HL, "totals").call("slot_word").push(HL).call("fighter_length");
    a.ex_de_hl().call("index").ex_de_hl().pop(HL).jump("store_word");
    a.label("pace").bytes(&PACE);

    a.proc("show_figures").call("draw_figures").ld(A, at("frames")).ld(at("figures_drawn"), A);
    a.ld(DE, pair(FIGURES_COLUMN - 1, 1)).ld(BC, pair(4, BUTTON_ROW - 1)).jump("show");

    a.proc("draw_figures").ld(HL, ".copy_length").call("for_fighters");
    a.ld(HL, "battle_figures").jump("draw_items");
    a.label(".copy_length").ld(HL, "lengths").call("index").ex_de_hl().call("fighter_length");
    a.ld(at(DE), A).ret();

    // A = the length of fighter B. Keeps BC and DE.
    a.proc("fighter_length").ld(A, B).ld(HL, "engine_lengths").jump("index");
}

fn controls(a: &mut Asm) {
    a.proc("toggle_pause").ld(HL, "paused").xor(at(HL)).ld(at(HL), A).jump("resume_at_once");
    a.proc("set_speed").ld(at("speed"), A).xor(A).ld(at("paused"), A);
    a.proc("resume_at_once").xor(A).jump("wait_before_tick");

    // The first click only pauses.
    a.proc("single_step").ld(HL, "paused").ld(A, at(HL)).ld(at(HL), 1).or(A).ret_if(Z);
    a.ld(A, at("round_is_over")).or(A).jump_if(NZ, "play").call("play").jump("stay");

    a.proc("skip_to_result").ld(A, 1).ld(at("hurry"), A).ld(at("engine_quiet"), A).ret();
}
