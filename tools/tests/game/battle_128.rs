//! BATTLE in the 128K edition: what it shows, against the native engine.

use std::collections::BTreeSet;

use zxsnake::snake::{Arena, Content, Match, Snake, Way, builtin};
use zxsnake::spectrum::{Machine, Model, Picture};
use zxsnake::tiles::{self, Scenery};

use crate::battle::{sample, set_match, set_speed, start_seeded_battle, totals};
use crate::player::{Player, snake};
use crate::replica::*;

const WHITE: u8 = 0x47;
const RED: u8 = 0x42;
const FLASH: u8 = 0x80;

pub fn at_menu(model: Model, arena: &Arena, snakes: &[Snake]) -> Player {
    Player::enter_banked(Machine::bare(model), "tape_entry", snakes, Some(arena))
}

fn pit() -> &'static Arena {
    Arena::named("pit").unwrap()
}

/// A battle under its first banner, and its first round.
fn begin(arena: &Arena, snakes: &[Snake]) -> (Player, Replica) {
    let mut player = at_menu(Model::Pentagon, arena, snakes);
    start_seeded_battle(&mut player);
    let replica = Replica::of(&player, snakes, arena, 1);
    (player, replica)
}

fn pause(player: &mut Player) -> &mut Player {
    player.click_square(24, 18)
}

fn step_back(player: &mut Player) -> &mut Player {
    player.click_square(27, 18)
}

pub fn step(player: &mut Player) -> &mut Player {
    player.click_square(30, 18)
}

fn name_row(player: &Player, fighter: usize) -> i32 {
    [[3, 6, 0, 0], [2, 5, 8, 0], [2, 4, 6, 8]][usize::from(player.byte("engine_count")) - 2]
        [fighter]
}

pub fn choose(player: &mut Player, fighter: usize) -> &mut Player {
    let row = name_row(player, fighter);
    player.click_square(30, row)
}

/// Lets the battle run until it has queued this tick for the screen.
pub fn run_to_tick(player: &mut Player, tick: u16) {
    while player.word("view_tick") < tick {
        player.machine.run_until(player.address("nothing_to_do"), 100).unwrap();
    }
}

/// The screen once the interrupt has shown the queued cells, and the tick that it then shows.
pub fn shown(player: &mut Player) -> (Vec<u8>, u16) {
    player.settle();
    let (tick, due) = (player.word("view_tick"), player.address("tick_due"));
    player.machine.poke(due, &(player.word("frames") + 6).to_le_bytes());
    player.machine.run_frames(2);
    (player.machine.screen_bytes().to_vec(), tick)
}

/// The field must have these snakes and the arena's ground, and nothing else.
#[track_caller]
fn assert_field(screen: &[u8], arena: &Arena, replica: &Replica) {
    let snakes = replica.tiles();
    for point @ (x, y) in field_cells() {
        let ground = Scenery::of(arena).tile(tiles::ground(arena, x as u8, y as u8));
        let tile = tile_at(screen, point);
        match snakes.get(&point) {
            Some(tiles) => assert!(tiles.contains(&tile), "a snake at {point:?}"),
            None => {
                let [ink, paper] = ground.1;
                let attribute = (ink & 8) << 3 | (paper & 7) << 3 | ink & 7;
                assert_eq!((tile, attribute_at(screen, point)), (ground.0, attribute), "{point:?}");
            }
        }
    }
}

#[test]
fn a_match_watched_stepped_back_and_skipped_has_the_native_result_and_a_victory() {
    let snakes = ["stalker", "drifter", "tracker", "biter"].map(sample);
    let mut player = at_menu(Model::Pentagon, pit(), &snakes);
    set_match(&mut player, 3, 100);
    start_seeded_battle(player.click_fight(2)).expect("Arena: PIT");
    set_speed(&mut player, 3).wait(60);
    step_back(step_back(pause(&mut player)));
    let next_round = set_speed(&mut player, 3).address("next_round");
    player.machine.run_until(next_round, 500).unwrap();
    player.settle();
    player.expect("leads").click("SKIP").expect("Playing the rest").wait_for("GO ON");

    let fighters = [0, 2, 3].map(|slot| snakes[slot].clone());
    let rounds = Match::in_arena(&fighters, pit(), 1999, 100).rounds(1..=3);
    let expected = [0, 1, 2].map(|n| rounds.iter().map(|round| round.lengths[n]).sum::<u32>());
    assert_eq!([0, 2, 3].map(|slot| totals(&player)[slot]), expected);
    let winner = fighters[(0..3).max_by_key(|&n| expected[n]).unwrap()].screen_name();
    player.expect(&winner).wait_for(&format!("{winner} WINS!"));
}

#[test]
fn every_arena_looks_as_on_the_pages_and_so_do_the_snakes_through_many_bites() {
    let snakes = ["stalker", "tracker", "biter", "drifter"].map(sample);
    let mut looks = BTreeSet::new();
    for arena in Arena::built_in() {
        let (mut player, replica) = begin(arena, &snakes);
        set_speed(&mut player, 3);
        for tick in (10..replica.ticks as u16).step_by(30).take(4) {
            run_to_tick(&mut player, tick);
            let (screen, tick) = shown(&mut player);
            assert_field(&screen, arena, &replica.after_tick(tick));
            looks.insert(tile_at(&screen, (0, 5)));
        }
        player.screenshot();
    }
    assert_eq!(looks.len(), Arena::built_in().len(), "each has walls of its own");
}

#[test]
fn a_user_s_arena_gets_the_look_that_its_page_has() {
    let snakes = ["stalker", "tracker"].map(sample);
    for name in ["CAVE", "MAZE 2", "Z"] {
        let mut player = at_menu(Model::Pentagon, Arena::named("rooms").unwrap(), &snakes);
        let name = format!("{name:8}");
        player.machine.poke(player.address("arena_name"), name.as_bytes());
        start_seeded_battle(&mut player);
        let sum = name.bytes().fold(0, u8::wrapping_add);
        let (wall, _) = Scenery::ALL[usize::from(sum) % Scenery::ALL.len()].tile(tiles::WALL);
        assert_eq!(tile_at(&player.machine.screen_bytes(), (0, 14)), wall, "{name}");
    }
}

#[test]
fn a_bite_has_open_jaws_a_torn_tail_a_white_head_and_a_longer_bar() {
    let snakes = ["stalker", "tracker"].map(sample);
    let (mut player, start) = begin(pit(), &snakes);
    let bites = |count: &usize| start.after(count + 1).bodies[0].len() != 10;
    let count = (0..).find(bites).unwrap();
    let (bite, bar) = (start.moves[count], |screen: &[u8], slot| {
        let cells = (25..30).map(|x| tile_at(screen, (x, 4 + 3 * slot as i32))[2]);
        cells.map(u8::count_ones).sum::<u32>()
    });
    let (biter, victim) = (bite.slot, 1 - bite.slot);
    assert_eq!([0, 1].map(|slot| bar(&player.machine.screen_bytes(), slot)), [20, 20]);

    run_to_tick(&mut player, bite.tick as u16);
    let (screen, tick) = shown(&mut player);
    player.screenshot();

    let bodies = start.after_tick(tick).bodies;
    let jaws = tiles::snake(biter)[usize::from(tiles::BITING) + bite.way as usize];
    assert_eq!(tile_at(&screen, bodies[biter][0]), jaws);
    assert_eq!(attribute_at(&screen, bodies[biter][0]), SLOT_COLOURS[biter]);
    assert_eq!(attribute_at(&screen, bodies[victim][0]), WHITE);
    assert_eq!(attribute_at(&screen, *bodies[victim].back().unwrap()), RED);
    assert_eq!([biter, victim].map(|slot| bar(&screen, slot)), [22, 18]);
}

/// Whether the picture that the beam drew has a head in a cell of the field.
fn heads_in(picture: &Picture, heads: &[tiles::Tile]) -> usize {
    let tile = |(x, y): Point| -> tiles::Tile {
        let (left, top) =
            (Picture::PAPER_LEFT + 8 * x as usize, Picture::PAPER_TOP + 8 * y as usize);
        let ink = |dx, dy| u8::from(!picture.pixel(left + dx, top + dy).is_multiple_of(8));
        std::array::from_fn(|dy| (0..8).fold(0, |row, dx| row << 1 | ink(dx, dy)))
    };
    field_cells().filter(|&point| heads.contains(&tile(point))).count()
}

#[test]
fn at_top_speed_the_beam_finds_each_head_once_in_every_frame() {
    let heads: Vec<_> = [tiles::HEAD, tiles::BITING, tiles::FLINCHING]
        .iter()
        .flat_map(|&face| tiles::snake(0)[face.into()..][..4].to_vec())
        .collect();
    // Snakes with no cards are the fastest, and so the hardest to keep up with.
    let blank = ["A", "B", "C", "D"].map(|name| snake(name, ""));
    for (snakes, frames) in [(&["stalker", "tracker"].map(sample)[..], 150), (&blank, 25)] {
        let mut player = at_menu(Model::Sinclair128, pit(), snakes);
        set_speed(start_seeded_battle(&mut player), 3).wait(14);
        let first_tick = player.word("view_tick");
        for frame in 0..frames {
            player.machine.run_frame();
            assert_eq!(heads_in(player.machine.picture(), &heads), snakes.len(), "frame {frame}");
        }
        assert!(player.word("view_tick") - first_tick > frames);
    }
}

#[test]
fn with_music_the_top_speed_plays_80_ticks_a_second_in_pit() {
    let mut player = at_menu(Model::Sinclair128, pit(), &["stalker", "tracker"].map(sample));
    start_seeded_battle(&mut player).wait(70);

    let [slow, middle, top] = [1, 2, 3].map(|speed| {
        let before = set_speed(&mut player, speed).word("engine_ticks");
        player.machine.run_frames(150);
        (player.word("engine_ticks") - before) / 3
    });
    println!("ticks an emulated second: {slow}, {middle}, {top}");
    assert!(slow > 0 && middle >= 2 * slow && top >= 80, "{slow}, {middle}, {top}");
}

/// What a pause must show of a snake's turn in the view's tick. Gives the kind of turn.
#[track_caller]
fn assert_decision(player: &mut Player, start: &Replica, snakes: &[Snake], slot: usize) -> String {
    let tick = u32::from(player.word("view_tick"));
    let Some(count) = start.moves.iter().position(|made| (made.tick, made.slot) == (tick, slot))
    else {
        let words = ["no open way", "too short", "eaten"];
        assert!(words.iter().any(|words| player.sees(words)), "tick {tick}");
        return "stuck".into();
    };
    let (made, before) = (start.moves[count], start.after(count));
    let card = snakes[slot].numbered_cards().find(|card| card.0 == made.card).map(|card| card.1);
    let mirrored = card.is_some_and(|card| !before.matches(card, &made, false));
    let turn = ["as drawn", "turned right", "upside down", "turned left"][made.way as usize];
    let pose = match (card, mirrored, made.way) {
        (None, ..) => "luck chose the way".into(),
        (_, false, _) => turn.into(),
        (_, true, Way::Up) => "mirrored".into(),
        (_, true, _) => format!("mirrored and {turn}"),
    };
    player.expect(&card.map_or(pose.clone(), |_| format!("Card {}, {pose}", made.card)));

    // The field has moved just so far that all of the card is on the screen.
    let tests = card.into_iter().flat_map(|card| card.tests());
    let laid: Vec<_> = tests.map(|(offset, _)| before.laid(&made, mirrored, offset)).collect();
    let room = |along: fn(&Point) -> i32| {
        laid.iter().map(along).map(|at| at.clamp(0, 23) - at).max_by_key(|by| by.abs()).unwrap_or(0)
    };
    let (dx, dy) = (room(|point| point.0), room(|point| point.1));
    let moved = |(x, y): Point| (x + dx, y + dy);
    let screen = player.machine.screen_bytes();
    let beyond = laid.iter().filter(|&&at| before.content(slot, at) == Content::Outside);
    let flashing = field_cells().filter(|&at| attribute_at(&screen, at) & FLASH != 0);
    let beyond: BTreeSet<_> = beyond.map(|&at| moved(at)).collect();
    assert_eq!(flashing.collect::<BTreeSet<_>>(), beyond, "tick {tick}");
    assert_eq!(attribute_at(&screen, moved(before.target(&made))), 0x78, "the arrow is on white");

    let rows = if before.bodies[slot][0].1 < 12 { 0..22 } else { 2..24 };
    for (point, tiles) in before.tiles() {
        let at @ (x, y) = moved(point);
        let is_hidden = !(0..24).contains(&x) || !rows.contains(&y);
        assert!(is_hidden || tiles.contains(&tile_at(&screen, at)), "{point:?} in tick {tick}");
    }
    // Where there is floor, the sign on the field is the one in the panel's upright card.
    for (index, _) in card.iter().flat_map(|card| card.cells()).enumerate() {
        let head =
            card.unwrap().cells().iter().position(|cell| cell.to_byte() == 1).unwrap() as i32;
        let (column, row) = (index as i32 % 7, index as i32 / 7);
        let at = before.laid(&made, mirrored, (column - head % 7, row - head / 7));
        let is_bare = matches!(before.content(slot, at), Content::Empty | Content::Outside);
        if laid.contains(&at) && is_bare && at != before.target(&made) {
            assert_eq!(tile_at(&screen, moved(at)), tile_at(&screen, (24 + column, 11 + row)));
        }
    }
    if beyond.is_empty() { pose } else { format!("{pose}, beyond") }
}

#[test]
fn a_pause_lays_the_native_engine_s_card_as_it_matched_forwards_and_backwards() {
    // Card 1 sees a tail beyond the wall, so the snake follows the wall that card 2 brings it to.
    let sidler = snake("SIDLER", "card 1\n_ . t\n@ # .\ncard 2\n_\n@\nm");
    let snakes = [sidler, builtin::pit_ladder()[5].clone(), sample("biter")];
    let (mut player, start) = begin(pit(), &snakes);
    pause(&mut player).expect("Nobody has moved yet");

    let mut seen = BTreeSet::new();
    let forwards = step as fn(&mut _) -> &mut _;
    for (slot, steps, act) in [(0, 26, forwards), (1, 22, step_back), (2, 12, forwards)] {
        choose(&mut player, slot);
        for _ in 0..steps {
            seen.insert(assert_decision(act(&mut player), &start, &snakes, slot));
        }
    }
    for kind in ["beyond", "luck", "mirrored and", "as drawn", "left", "right", "upside down"] {
        assert!(seen.iter().any(|pose| pose.contains(kind)), "{kind} is not in {seen:?}");
    }
}

/// Runs `watch_trial` in place of the menu's battle, with a judge that ends it at a tick.
fn start_trial(player: &mut Player, marks: &[Point], last_tick: u8, ending: u8) {
    // Nothing uses the printer's buffer.
    const JUDGE: u16 = 0x5B00;
    const MARKS: u16 = 0x5B20;
    let [low, high] = player.address("engine_ticks").to_le_bytes();
    // ld a,(engine_ticks); cp last_tick; ccf; ld a,ending; ret
    player.machine.poke(JUDGE, &[0x3A, low, high, 0xFE, last_tick, 0x3F, 0x3E, ending, 0xC9]);
    let mut bits = [0; 61];
    for cell in marks.iter().map(|(x, y)| ((y - 1) * 22 + x - 1) as usize) {
        bits[cell / 8] |= 1 << (cell % 8);
    }
    player.machine.poke(MARKS, &bits);
    for (label, word) in
        [("trial_judge", JUDGE), ("trial_marks", MARKS), ("trial_panel", JUDGE + 8)]
    {
        player.machine.poke(player.address(label), &word.to_le_bytes());
    }
    player.machine.poke(player.address("trial_goal"), &[3]);
    crate::battle::press_battle(player, "watch_match");
    let registers = player.machine.registers();
    let pc = player.address("watch_trial");
    player.machine.set_registers(zxsnake::spectrum::Registers { pc, hl: 1, ..registers });
    player.settle();
}

#[test]
fn a_failed_trial_stays_for_questions_and_stepping_back_restores_its_marks() {
    let snakes = ["stalker", "tracker"].map(sample);
    let (_, start) = begin(pit(), &snakes);
    let head = |tick, slot: usize| start.after_tick(tick).bodies[slot][0];
    let (taken, passed) = (head(2, 0), head(2, 1));
    let mut player = at_menu(Model::Pentagon, pit(), &snakes);
    start_trial(&mut player, &[taken, passed], 14, 4);
    let marks = |player: &Player| {
        let screen = player.machine.screen_bytes();
        [taken, passed].map(|at| attribute_at(&screen, at) == 0x4F)
    };
    assert_eq!(marks(player.expect("Trial")), [true, true]);

    player.wait_for("TOO LATE!");
    assert_eq!(marks(player.expect("TOO LATE!")), [false, true]);
    player.wait_for("Failed: the goal was not met in time");
    assert_decision(&mut player, &start, &snakes, 0);
    assert_decision(step_back(&mut player), &start, &snakes, 0);

    assert_eq!(marks(player.click("AGAIN")), [true, true]);
    let screen = player.machine.screen_bytes();
    assert!(start.tiles().iter().all(|(&at, tiles)| tiles.contains(&tile_at(&screen, at))));
}

#[test]
fn stepping_back_brings_an_eaten_snake_back() {
    let snakes = [builtin::pit_ladder()[5].clone(), snake("PREY", ""), snake("OTHER", "")];
    let (mut player, start) = begin(pit(), &snakes);
    let is_out = |tick: &u16| start.after_tick(*tick).bodies.iter().any(|body| body.is_empty());
    let out = (1..=start.ticks as u16).find(is_out).expect("a snake is eaten");
    let length = |tick: &u16| start.after_tick(*tick).bodies.iter().map(|body| body.len()).min();
    let whole = (1..out).rfind(|tick| length(tick) >= Some(3)).unwrap();
    run_to_tick(set_speed(&mut player, 3), out);
    choose(&mut player, 0);

    while player.word("view_tick") > whole {
        assert_decision(step_back(&mut player), &start, &snakes, 0);
    }
}

#[test]
fn the_keys_reach_every_button_and_name_in_a_pause() {
    let (mut player, _) = begin(pit(), &["stalker", "tracker", "biter"].map(sample));
    crate::pointer::assert_steps_reach_every_spot(step(pause(&mut player)));
}

#[test]
fn a_trial_that_is_met_closes_by_itself() {
    let mut player = at_menu(Model::Pentagon, pit(), &["stalker", "tracker"].map(sample));
    start_trial(&mut player, &[], 3, 0);
    player.wait_for("GOAL MET!");
    // The trial stood in for the menu's match, so that match's result follows.
    player.wait_for("A DRAW");
}
