//! The judge's rules and the `.puzzle` file, on small maps whose outcomes can be counted by eye.

use zxsnake::snake::puzzle::{Ending, Puzzle, Size, block};
use zxsnake::snake::{Match, Snake, arena_block};

/// The player walks along the top row. The opponent is sealed in below.
const CORRIDOR: &str = "[map]\n00>.*..*.\n#########\n11>######\n[opponent 1]\n";
/// The player reaches the first opponent's tail in tick 2, and can only go on by eating it.
const MEAL: &str = "[map]\n00>.111>\n########\n22>#####\n[opponent 1]\n[opponent 2]\n";

fn parse(text: &str) -> Puzzle {
    Puzzle::parse(text.as_bytes(), "test").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The ending, ticks and length of a snake with no cards, which every trial must share.
fn outcome(keys: &str, sections: &str) -> (Ending, u32, u32) {
    let trials = parse(&format!("{keys}\n{sections}")).judge(&Snake::new("blank"));
    let mut outcomes: Vec<_> = trials.iter().map(|t| (t.ending, t.ticks, t.length)).collect();
    assert_eq!(outcomes.len(), 5);
    outcomes.dedup();
    assert_eq!(outcomes.len(), 1, "{outcomes:?}");
    outcomes[0]
}

#[test]
fn escape_is_met_on_the_first_mark_even_in_the_last_tick() {
    assert_eq!(outcome("goal: escape", CORRIDOR), (Ending::Met, 2, 3));
    assert_eq!(outcome("goal: escape\nticks: 2", CORRIDOR), (Ending::Met, 2, 3));
    assert_eq!(outcome("goal: escape\nticks: 1", CORRIDOR), (Ending::Late, 1, 3));
}

#[test]
fn sweep_needs_all_the_marks_or_as_many_as_it_names() {
    assert_eq!(outcome("goal: sweep", CORRIDOR), (Ending::Met, 5, 3));
    assert_eq!(outcome("goal: sweep 1", CORRIDOR), (Ending::Met, 2, 3));
    assert_eq!(outcome("goal: sweep\nticks: 4", CORRIDOR), (Ending::Late, 4, 3));
}

#[test]
fn a_mark_counts_once_and_only_for_the_player() {
    let two_rings = "[map]\n00>#11>\n.#*#.#*\n...#...\n[opponent 1]";

    let trials = parse(&format!("goal: sweep\nticks: 40\n{two_rings}")).judge(&Snake::new(""));

    assert!(trials.iter().all(|t| (t.ending, t.ticks, t.marks) == (Ending::Late, 40, 1)));
}

#[test]
fn catch_is_met_when_the_snake_has_grown_enough() {
    assert_eq!(outcome("goal: catch 3", MEAL), (Ending::Met, 4, 6));
    assert_eq!(outcome("goal: catch 3\nticks: 3", MEAL), (Ending::Late, 3, 5));
    assert_eq!(outcome("goal: catch 5", MEAL), (Ending::Stuck, 6, 7));
}

#[test]
fn survive_needs_a_move_in_every_tick() {
    let corridor = CORRIDOR.replace('*', ".");

    assert_eq!(outcome("goal: survive\nticks: 6", &corridor), (Ending::Met, 6, 3));
    assert_eq!(outcome("goal: survive\nticks: 7", &corridor), (Ending::Stuck, 7, 3));
}

#[test]
fn eating_the_last_opponent_ends_the_trial() {
    let meal = "[map]\n00>.1>\n######\n*#####\n[opponent 1]";

    assert_eq!(outcome("goal: sweep", meal), (Ending::Late, 3, 5));
    assert_eq!(outcome("goal: survive", &meal.replace('*', "#")), (Ending::Met, 3, 5));
}

#[test]
fn spare_fails_at_a_bite_of_the_first_opponent_and_no_other() {
    let swapped = MEAL.replace("111>", "222>").replace("\n22>", "\n11>");

    assert_eq!(outcome("goal: spare 1", MEAL), (Ending::Harmed, 2, 4));
    assert_eq!(outcome("goal: spare 2", &swapped), (Ending::Met, 3, 5));
}

#[test]
fn a_snake_may_lose_only_what_the_puzzle_allows() {
    // The player eats from tick 1 on, so its tail waits for the biter, which arrives in tick 2.
    let map = "[map]\n1>.000>2222>\n[opponent 1]\n[opponent 2]";
    let short = "goal: catch 4\nflinch: no\nticks: 2";
    let fleeing = "[map]\n1>0000>\n[opponent 1]";

    assert_eq!(outcome(short, map), (Ending::Late, 2, 5));
    assert_eq!(outcome("goal: survive", fleeing), (Ending::Bitten, 1, 4));
    assert_eq!(outcome("goal: survive\nlose: 1", fleeing), (Ending::Stuck, 1, 4));
}

#[test]
fn trials_are_the_rounds_in_which_the_seats_are_not_exchanged() {
    let text = zxsnake::snake::Arena::classic().to_string().replace(['1', '3', '<', '>'], ".");
    let map = text.split_once("\n\n").unwrap().1.replace('2', "1");
    let puzzle = parse(&format!("goal: survive\nseed: 7\ntrials: 8\n[map]\n{map}[opponent 1]"));
    let straight = Snake::parse(b"card 1\n@\no", "").unwrap();
    let fight = Match::new(&[straight.clone(), Snake::new("")], 7, 1);
    let starts_upwards = |&round: &u32| {
        let moves = fight.record(round).moves;
        moves.iter().any(|made| made.slot == 0 && made.way == zxsnake::snake::Way::Up)
    };

    let rounds: Vec<_> = puzzle.judge(&straight).iter().map(|trial| trial.round).collect();

    assert_eq!(rounds, (1..).filter(starts_upwards).take(8).collect::<Vec<_>>());
}

#[test]
fn cells_are_the_signs_that_ask_for_something() {
    let snake = Snake::parse(b"card 2\n!h t1 t1\n. @ .\ncard 9\n@\n#", "").unwrap();

    let size = Size::of(&snake);

    assert_eq!((size.cards, size.cells), (2, 4));
}

#[test]
fn the_block_holds_a_small_map_in_the_middle_of_the_field() {
    let keys = "goal: sweep\nticks: 300\ncards: 3\npar: 2 cards, 9 cells\nlose: 1\nseed: 258";

    let bytes = block::to_bytes(&parse(&format!("{keys}\n{CORRIDOR}")));

    // The map is 9 x 3, so its corner is at (7, 10). Seats 0 and 2 are the two in use.
    let seats = &bytes[block::ARENA + arena_block::SEATS..];
    assert_eq!([&seats[..4], &seats[8..12]], [[7, 10, 1, 3], [7, 12, 1, 3]]);
    let is_marked = |&cell: &usize| bytes[block::MARKS + cell / 8] >> (cell % 8) & 1 == 1;
    assert_eq!((0..484).filter(is_marked).collect::<Vec<_>>(), [9 * 22 + 10, 9 * 22 + 13]);
    let figures = [2, 3, 2, 0, 255, 2, 3, 2, 9, 5, 44, 1, 2, 1, 0, 0];
    assert_eq!(bytes[block::FIGHTERS..block::ROUNDS], figures);
}

#[test]
fn a_file_as_notepad_saves_it_is_the_same_puzzle() {
    let clean = format!("goal: sweep 1\npar: 1 card, 2 cells\n[brief]\nOne two.\n{CORRIDOR}");
    let typed = "\u{FEFF}GOAL:Sweep  1 ; note\r\nPar: 1 Cards 2 Cells\r\n\r\n[ Brief ]\r\n One\r\n\
        \ttwo.\r\n[MAP]\r\n0 0 > _ * . . * .\r\n#########\r\n11>######\r\n[Opponent  1]";
    let utf16: Vec<u8> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();

    let puzzle = Puzzle::parse(&utf16, "test").unwrap();

    assert_eq!(block::to_bytes(&puzzle), block::to_bytes(&parse(&clean)));
    assert_eq!(puzzle.brief(), "One two.");
}

#[test]
fn a_fault_is_refused_with_its_place_and_cause() {
    let with_keys = |keys: &str| format!("{keys}\n{CORRIDOR}");
    let with_map = |map: &str| format!("goal: survive\n[map]\n{map}\n[opponent 1]");
    let with_end = |end: &str| format!("goal: sweep\n{CORRIDOR}{end}");
    let marks = format!("goal: sweep\n[map]\n{}", format!("{}\n", "*".repeat(20)).repeat(13));
    for (text, complaint) in [
        (String::new(), "1:1: a puzzle needs a [map]"),
        (with_keys(""), "1:1: a puzzle needs a `goal:` line"),
        (with_keys("goal: win"), "1:7: the goal is `escape`"),
        (with_keys("goal: catch"), "1:7: the goal is `escape`"),
        (with_keys("goal: sweep 3"), "1:13: `sweep` must be a whole number from 1 to 2"),
        (with_keys("goal: catch 4"), "1:13: `catch` must be a whole number from 1 to 3"),
        (with_keys("goal: catch 1"), "3:5: only `escape` and `sweep` use marks"),
        (with_keys("goal: spare 1"), "1:7: `spare` needs two opponents"),
        (format!("goal: escape\n{MEAL}"), "1:7: this goal needs a mark"),
        (with_keys("goal: sweep\ngoal: sweep"), "2:1: `goal` is given twice"),
        (with_keys("goal: sweep\nspeed: 1"), "2:1: unknown key `speed`"),
        (with_keys("goal: sweep\n####"), "2:1: expected a key"),
        (with_keys("goal: sweep\nticks: 0"), "2:8: `ticks` must be a whole number from 1 to 9999"),
        (with_keys("goal: sweep\ntrials: 9"), "2:9: `trials` must be a whole number from 1 to 8"),
        (with_keys("goal: sweep\nlose: 2"), "2:7: `lose` must be a whole number from 0 to 1"),
        (with_keys("goal: sweep\npar: 1 2"), "2:6: a par is written as in"),
        (with_keys("goal: sweep\ncards: 1\npar: 2 cards, 2 cells"), "3:6: a par has no more"),
        (with_map("0>1>\n..."), "4:4: ragged row"),
        (with_map("0>1>x"), "3:5: unknown sign `x`"),
        (with_map("0>"), "2:1: the map has no seat 1"),
        (with_map("1>2>"), "2:1: the map has no seat 0"),
        (with_map("0>1>3>"), "2:1: the map has no seat 2"),
        (with_map("0>1>2>"), "2:1: the map has a seat 2, so the puzzle needs [opponent 2]"),
        (with_map(&format!("0>1>{}", ".".repeat(20))), "3:1: the outer ring is all wall"),
        (with_map(&"#".repeat(25)), "3:25: a map is at most 24 x 24, and this one is too wide"),
        (with_map(&"#\n".repeat(25)), "27:1: a map is at most 24 x 24, and this one is too tall"),
        (marks, "15:16: a map has up to 255 marks"),
        (with_end("card 1\nt"), "7:1: card 1 has no head"),
        (with_end("[opponent 2]"), "7:1: the map has no seat 2 for this opponent"),
        (with_end("[map]"), "7:1: [map] is given twice"),
        (with_end("[solution]"), "7:1: unknown heading"),
        (with_end("[hint] Look"), "7:1: a heading stands alone on its line"),
        (with_end("[hint card]"), "7:1: [hint card] holds one card"),
    ] {
        let error = Puzzle::parse(text.as_bytes(), "bad").unwrap_err().to_string();
        assert!(error.starts_with(complaint), "{error}\n{text}");
    }
}
