//! NEWPUZ: word-search puzzles for the printer.

mod rules;

use rules::{Placement, Puzzle};

use super::console::{Console, Ink, Question};
use super::{Dice, Flow, Session, Title};

pub const TITLE: Title = Title {
    name: "NEWPUZ",
    summary: "make word-search puzzles from your own words",
    rules: "\
Give the size of the grid, a heading and the words, one to a line. They are
hidden in straight lines, in any of eight directions, and may cross.

  -   takes back the word before
  .   ends the list early

Only letters count. A word needs at least two, and no more than the longer side
of the grid. The puzzle goes to the printer file by itself, without ALT-P, and
so does the answer key if you ask for it.",
    credit: "The author of the disc's version is unknown.",
    flags: std::convert::identity,
    play: |session, _| play(session),
};

const PAGE_WIDTH: usize = 79;
/// In the order of `rules::DIRECTIONS`.
const DIRECTION_NAMES: [&str; 8] =
    ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];

fn play(Session { console, dice, .. }: &mut Session) -> Flow {
    console.say(TITLE.banner())?;
    loop {
        let width = console.ask_number(Question::from("Width").or(15), 2..=39)?;
        let length = console.ask_number(Question::from("Length").or(12), 2..=39)?;
        let most = console.ask_number(Question::from("Most words").or(20), 1..=100)?;
        let heading =
            console.ask(Question::from("Heading").or("Word search"), |text| Ok(text.to_owned()))?;
        let words = ask_words(console, most, width.max(length))?;
        let puzzle = arrange(console, dice, (width, length), words)?;
        console.say_and_print(&page(&heading, &puzzle, dice))?;
        if console.confirm("Print the answer key", false)? {
            console.say_and_print(&answer_key(&heading, &puzzle))?;
        }
        if !console.confirm("Another puzzle", false)? {
            return Ok(());
        }
    }
}

enum Entry {
    Word(String),
    Redo,
    End,
}

fn ask_words(console: &mut Console, most: usize, longest: usize) -> Flow<Vec<String>> {
    console.say("Type the words. - takes one back, and . ends the list.")?;
    let mut words = Vec::new();
    while words.len() < most {
        let question = format!("Word {}", words.len() + 1);
        match console.ask(question, |answer| read_entry(answer, &words, longest))? {
            Entry::Word(word) => words.push(word),
            Entry::Redo => words.truncate(words.len() - 1),
            Entry::End => break,
        }
    }
    Ok(words)
}

fn read_entry(answer: &str, words: &[String], longest: usize) -> Result<Entry, String> {
    let word = rules::letters_of(answer);
    match answer {
        "-" | "." if words.is_empty() => Err("Type at least one word first.".to_owned()),
        "-" => Ok(Entry::Redo),
        "." => Ok(Entry::End),
        _ if !(2..=longest).contains(&word.chars().count()) => {
            Err(format!("Type a word of 2 to {longest} letters, or . to end the list."))
        }
        _ if words.contains(&word) => Err(format!("{word} is in the list already; type another.")),
        _ => Ok(Entry::Word(word)),
    }
}

/// Returns once every word is in the grid or has been dropped by the player.
fn arrange(
    console: &mut Console,
    dice: &mut Dice,
    size: (usize, usize),
    mut words: Vec<String>,
) -> Flow<Puzzle> {
    'afresh: loop {
        let puzzle = Puzzle::new(size, &words, dice);
        for word in &puzzle.left_out {
            console.say(format!("{word} does not fit."))?;
            let question = Question::from("Start over or drop it (S/D)").or('D');
            let drop =
                console.ask(question, |answer| match answer.to_ascii_uppercase().as_str() {
                    "D" | "DROP" => Ok(true),
                    "S" | "START OVER" => Ok(false),
                    _ => {
                        Err("Type S to arrange all the words afresh, or D to drop this one.".into())
                    }
                })?;
            if !drop {
                continue 'afresh;
            }
            words.retain(|kept| kept != word);
        }
        return Ok(puzzle);
    }
}

fn spaced(row: impl Iterator<Item = String>) -> String {
    row.collect::<Vec<_>>().join(" ")
}

fn page(heading: &str, puzzle: &Puzzle, dice: &mut Dice) -> String {
    let mut lines = vec![String::new(), Ink::Title.paint(heading), String::new()];
    lines.extend(puzzle.filled(dice).iter().map(|row| spaced(row.iter().map(char::to_string))));
    lines.push(String::new());
    let width = longest_word(puzzle) + 2;
    for row in puzzle.placed.chunks((PAGE_WIDTH / width).max(1)) {
        let words: String = row.iter().map(|placed| format!("{:<width$}", placed.word)).collect();
        lines.push(words.trim_end().to_owned());
    }
    lines.join("\n") + "\n"
}

fn answer_key(heading: &str, puzzle: &Puzzle) -> String {
    let mut lines =
        vec![String::new(), Ink::Title.paint(format!("{heading}: answers")), String::new()];
    let cell = |cell: &Option<char>| cell.map_or(Ink::Faint.paint('.'), |c| Ink::Green.paint(c));
    lines.extend(puzzle.rows.iter().map(|row| spaced(row.iter().map(cell))));
    lines.push(String::new());
    let width = longest_word(puzzle);
    for Placement { word, column, row, direction } in &puzzle.placed {
        let (row, column, direction) = (row + 1, column + 1, DIRECTION_NAMES[*direction]);
        lines.push(format!("{word:<width$}  row {row:>2}, column {column:>2}, {direction}"));
    }
    lines.join("\n") + "\n"
}

fn longest_word(puzzle: &Puzzle) -> usize {
    puzzle.placed.iter().map(|placed| placed.word.chars().count()).max().unwrap_or(0)
}
