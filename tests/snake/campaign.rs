//! The puzzles that come with the program.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use zxsnake::snake::puzzle::{Ending, Puzzle, Size, campaign};
use zxsnake::snake::{Card, Cell, Sign, Snake};

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let within =
        |path: PathBuf| if path.is_dir() { files_in(&path, extension) } else { vec![path] };
    let paths = entries.flat_map(|entry| within(entry.unwrap().path()));
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

fn read(path: &Path) -> Snake {
    let bytes = fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
    Snake::parse(&bytes, &path.file_stem().unwrap().to_string_lossy()).unwrap()
}

fn at_par(puzzle: &Puzzle) -> Snake {
    read(format!("puzzles/solutions/{}.snake", puzzle.name()).as_ref())
}

/// The solution to which the hints lead. For most puzzles it is the one at par.
fn plain_solution(puzzle: &Puzzle) -> Snake {
    let plain = files_in("puzzles/solutions/plain".as_ref(), "snake");
    let own = plain.iter().find(|path| path.file_stem().unwrap() == puzzle.name());
    own.map_or_else(|| at_par(puzzle), |path| read(path))
}

fn passes(puzzle: &Puzzle, snake: &Snake) -> bool {
    puzzle.judge(snake).iter().all(|trial| trial.ending == Ending::Met)
}

#[test]
fn there_are_24_puzzles_and_they_use_every_goal() {
    let goals: BTreeSet<_> = campaign().puzzles().map(|puzzle| puzzle.goal().word()).collect();

    assert_eq!(campaign().puzzles().count(), 24);
    assert_eq!(Vec::from_iter(goals), ["catch", "escape", "spare", "survive", "sweep"]);
}

#[test]
fn every_puzzle_has_a_solution_at_par() {
    for puzzle in campaign().puzzles() {
        let (name, solution) = (puzzle.name(), at_par(puzzle));

        assert!(passes(puzzle, &solution), "{name}: {:?}", puzzle.judge(&solution));
        assert_eq!(Some(Size::of(&solution)), puzzle.par(), "{name}");
    }
}

#[test]
fn every_hint_card_is_from_a_solution_within_the_limit() {
    for puzzle in campaign().puzzles() {
        let (name, solution) = (puzzle.name(), plain_solution(puzzle));

        assert!(passes(puzzle, &solution), "{name}: {:?}", puzzle.judge(&solution));
        assert!(Size::of(&solution).cards <= puzzle.card_limit(), "{name}");
        assert!(solution.numbered_cards().any(|card| Some(card) == puzzle.hint_card()), "{name}");
    }
}

#[test]
fn no_single_cell_near_the_head_solves_a_puzzle_with_a_larger_par() {
    let signs = Sign::ALL.into_iter().filter(|sign| sign.is_test());
    let cells = signs.flat_map(|sign| [false, true].map(|not| Cell::new(sign, not, 0).unwrap()));
    // Cards are mirrored, so one side of the head stands for both.
    let offsets = (0..=2).flat_map(|dx| (-2..=2).map(move |dy| (dx, dy)));
    let tests = cells.flat_map(|cell| offsets.clone().map(move |offset| (offset, cell)));
    for card in tests.filter_map(|test| Card::around_head(&[test])) {
        let mut snake = Snake::new("");
        snake.cards[0] = Some(card);
        for puzzle in campaign().puzzles().filter(|puzzle| puzzle.par().unwrap().cells > 1) {
            assert!(!passes(puzzle, &snake), "{}\n{snake}", puzzle.name());
        }
    }
}

#[test]
fn neither_an_empty_snake_nor_a_puzzles_draft_solves_any() {
    for puzzle in campaign().puzzles() {
        assert!(!passes(puzzle, &Snake::new("")), "{}", puzzle.name());
        assert!(!passes(puzzle, puzzle.draft()), "{}", puzzle.name());
    }
}

#[test]
fn no_built_in_snake_solves_half_even_with_all_its_cards() {
    for snake in files_in("snakes".as_ref(), "snake").iter().map(|path| read(path)) {
        let solves = |puzzle: &&Puzzle| passes(puzzle, &snake);
        let solved: Vec<_> = campaign().puzzles().filter(solves).map(Puzzle::name).collect();

        assert!(2 * solved.len() < campaign().puzzles().count(), "{}: {solved:?}", snake.name());
    }
}

#[test]
fn every_file_is_in_the_campaign_once() {
    let mut listed: Vec<_> = campaign().puzzles().map(Puzzle::name).collect();
    listed.sort();
    for extension in ["puzzle", "snake"] {
        let files = files_in("puzzles".as_ref(), extension);
        let names = files.iter().map(|path| path.file_stem().unwrap().to_str().unwrap());

        assert_eq!(Vec::from_iter(BTreeSet::from_iter(names)), listed);
    }
}

#[test]
fn every_text_fits_the_spectrums_screen_and_font() {
    let fits = |text: &str, most: usize| {
        let is_in_font = |c: char| (' '..='~').contains(&c) && !"{}".contains(c);
        assert!((1..=most).contains(&text.len()) && text.chars().all(is_in_font), "{text}");
    };
    fits(campaign().ending(), 400);
    for chapter in campaign().chapters() {
        fits(chapter.title(), 18);
        fits(chapter.challenge(), 180);
    }
    for puzzle in campaign().puzzles() {
        fits(puzzle.name(), 8);
        fits(puzzle.title(), 18);
        fits(puzzle.brief(), 280);
        fits(&puzzle.goal_text(), 64);
        assert_eq!(puzzle.hints().len(), 2, "{}", puzzle.name());
        puzzle.hints().iter().for_each(|hint| fits(hint, 130));
        puzzle.opponents().iter().for_each(|opponent| fits(opponent.name(), 8));
    }
}
