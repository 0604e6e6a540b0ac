//! LIFE2: The Conflict.

mod opponent;
mod rules;

use clap::{Args, FromArgMatches};
use rules::{Board, Cells, OPENING_PIECES, Outcome, SIDE};

use super::console::{Console, Ink, Question, count, pair};
use super::{Dice, Flow, Session, Title};

pub const TITLE: Title = Title {
    name: "LIFE2",
    summary: "The Conflict: Life as a battle for two",
    rules: "\
Player 1 has * and player 2 has #. Each starts by placing three pieces, and
places one more on every later turn. Type a cell as column,row: 2,4 is second
from the left and fourth from the top. What you type is hidden from the other.

After each turn a generation passes, with both kinds of piece counted alike:
  - a piece with two or three neighbours lives on, and any other dies;
  - an empty cell with exactly three neighbours gets a new piece, for the side
    that has most of the three.

A cell that both choose on the same turn stays empty. Whoever has no pieces
left loses; if both die out together it is a draw.",
    credit: "After John Mifsud's version of a game in Basic Computer Games.",
    flags: Flags::augment_args,
    play: |session, flags| play(session, &Flags::from_arg_matches(flags)?),
};

const SYMBOLS: [(Ink, char); 2] = [(Ink::Yellow, '*'), (Ink::Blue, '#')];

#[derive(Args)]
struct Flags {
    /// the computer plays #, without seeing your choice
    #[arg(long)]
    computer: bool,
}

fn play(Session { console, dice, .. }: &mut Session, flags: &Flags) -> Flow {
    let names = ["Player 1", if flags.computer { "The computer" } else { "Player 2" }];
    console.say(TITLE.banner())?;
    let mut board = Board::default();
    let mut generation = 0;
    loop {
        console.say(draw(board, 0, &format!("Generation {generation}"), names))?;
        match board.outcome().filter(|_| generation > 0) {
            Some(Outcome::Winner(side)) => {
                return console.say(SYMBOLS[side].0.paint(format!("{} wins!", names[side])));
            }
            Some(Outcome::Draw) => return console.say("Both sides have died out: a draw."),
            None => {}
        }
        let pieces = if generation == 0 { OPENING_PIECES } else { 1 };
        let first = ask_cells(console, board, 0, pieces, !flags.computer)?;
        let second = match flags.computer {
            true => computer_cells(console, board, dice)?,
            false => ask_cells(console, board, 1, pieces, true)?,
        };
        let placed = board.with([first, second]);
        console.say(draw(placed, first | second, "The new pieces, in brackets", names))?;
        if first & second != 0 {
            let lost = count((first & second).count_ones(), "piece", "pieces");
            console.say(format!("A cell that both choose stays empty: each side loses {lost}."))?;
        }
        board = board.after_turn([first, second]);
        generation += 1;
    }
}

fn ask_cells(
    console: &mut Console,
    board: Board,
    side: usize,
    pieces: usize,
    hidden: bool,
) -> Flow<Cells> {
    let mut chosen = 0;
    for piece in 1..=pieces {
        let which = if pieces > 1 { format!(", piece {piece} of {pieces}") } else { String::new() };
        let text = format!("Player {} ({}){which}: column,row", side + 1, SYMBOLS[side].1);
        // The objections name no cell, since the other player is watching.
        chosen |= console.ask(Question::from(text).hidden(hidden), |answer| {
            let on_board = |&(x, y): &_| [x, y].iter().all(|at| (1..=SIDE).contains(at));
            match pair(answer).filter(on_board).map(|(column, row)| rules::cell(column, row)) {
                None => Err("Type column,row with each from 1 to 5.".to_owned()),
                Some(cell) if cell & (board.live() | chosen) != 0 => {
                    Err("That cell is taken; choose an empty one.".to_owned())
                }
                Some(cell) => Ok(cell),
            }
        })?;
    }
    Ok(chosen)
}

fn computer_cells(console: &mut Console, board: Board, dice: &mut Dice) -> Flow<Cells> {
    let cells = match board.live() {
        0 => opponent::choose_opening(dice),
        _ => opponent::choose_cell(board, dice),
    };
    let places = rules::each(cells).map(rules::column_and_row);
    let places: Vec<_> = places.map(|(column, row)| format!("{column},{row}")).collect();
    console.say(format!("The computer (#) chose {}.", places.join(" and ")))?;
    Ok(cells)
}

fn draw(board: Board, marked: Cells, heading: &str, names: [&str; 2]) -> String {
    let symbol = |side: usize| SYMBOLS[side].0.paint(SYMBOLS[side].1);
    let mut lines = vec![String::new(), Ink::Faint.paint("     1  2  3  4  5")];
    for row in 1..=SIDE {
        let mut line = Ink::Faint.paint(format!("  {row} "));
        for column in 1..=SIDE {
            let cell = rules::cell(column, row);
            let owner = board.pieces.iter().position(|own| own & cell != 0);
            let (open, close) = if marked & cell != 0 { ('[', ']') } else { (' ', ' ') };
            line += &format!("{open}{}{close}", owner.map_or(".".to_owned(), symbol));
        }
        if row == 1 {
            line += &format!("    {heading}");
        } else if let 3 | 4 = row {
            let side = row - 3;
            let pieces = count(board.pieces[side].count_ones(), "piece", "pieces");
            line += &format!("    {} {}: {pieces}", symbol(side), names[side]);
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n") + "\n"
}
