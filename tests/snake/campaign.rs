//! The puzzles that come with the program.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use zxsnake::snake::Snake;
use zxsnake::snake::puzzle::{Ending, Puzzle, Size, campaign};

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

fn solution(puzzle: &Puzzle) -> Snake {
    read(format!("puzzles/solutions/{}.snake", puzzle.name()).as_ref())
}

fn passes(puzzle: &Puzzle, snake: &Snake) -> bool {
    puzzle.judge(snake).iter().all(|trial| trial.ending == Ending::Met)
}

#[test]
fn every_puzzle_has_a_solution_at_par_which_holds_its_hint_card() {
    for puzzle in campaign().puzzles() {
        let (name, solution) = (puzzle.name(), solution(puzzle));

        assert!(passes(puzzle, &solution), "{name}: {:?}", puzzle.judge(&solution));
        assert_eq!(Some(Size::of(&solution)), puzzle.par(), "{name}");
        assert!(solution.numbered_cards().any(|card| Some(card) == puzzle.hint_card()), "{name}");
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
fn no_built_in_snake_solves_half() {
    for snake in files_in("snakes".as_ref(), "snake").iter().map(|path| read(path)) {
        let solves = |p: &&Puzzle| Size::of(&snake).cards <= p.card_limit() && passes(p, &snake);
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
