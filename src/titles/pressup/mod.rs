//! PRESSUP: push down your own pegs before the computer's go down.

mod rules;
mod search;

use std::cmp::Ordering;

use clap::{Args, FromArgMatches, value_parser};
use rules::{Board, Colour, PEGS_EACH, Peg, SIDE};

use super::console::{Console, Ink};
use super::{Dice, Flow, Session, Title};

pub const TITLE: Title = Title {
    name: "PRESSUP",
    summary: "push down more of your pegs than the computer does of its own",
    rules: "\
Your pegs are red (r) and the computer's blue (b); the rest are neutral (.).
The first move pushes down a neutral peg. Then the sides take turns to push any
standing peg next to the last one (*), diagonals included; those are shown in
brackets. A peg that is down (R, B or X) counts for its owner, whoever pushed.

A side wins as soon as all ten of its pegs are down. When no move is left, the
side with more of its pegs down wins.

  C4   push the peg in row C, column 4     U   take back your last turn
  Z    have the computer move for you      P   show the board again
  Q    abandon the game",
    credit: "After the original by Steve Ward.",
    flags: Flags::augment_args,
    play: |session, flags| play(session, &Flags::from_arg_matches(flags)?),
};

#[derive(Args)]
struct Flags {
    /// the computer goes first
    #[arg(short = 'f')]
    computer_first: bool,
    /// it looks N moves ahead, 1-12 (default 3; strong from 6)
    #[arg(short, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = value_parser!(u8).range(1..=12))]
    depth: u8,
    /// show how it values each move, as its own lead in pegs
    #[arg(short = 'b')]
    show_values: bool,
}

fn play(Session { console, dice, .. }: &mut Session, flags: &Flags) -> Flow {
    console.say(TITLE.banner())?;
    loop {
        let (board, turns) = (Board::default(), Vec::new());
        let mut game = Game { console, dice, flags, board, turns, assisted: false, foreseen: None };
        let finished = game.play()?;
        if !console.confirm("Another game", finished)? {
            return Ok(());
        }
    }
}

enum Command {
    Push(Peg),
    Assist,
    Undo,
    Reprint,
    Abandon,
}

struct Game<'a> {
    console: &'a mut Console,
    dice: &'a mut Dice,
    flags: &'a Flags,
    board: Board,
    /// The board before each of the player's moves.
    turns: Vec<Board>,
    assisted: bool,
    /// The winner that was last announced.
    foreseen: Option<Colour>,
}

impl Game<'_> {
    /// Returns false if the player abandons it.
    fn play(&mut self) -> Flow<bool> {
        if self.flags.computer_first {
            self.move_for(Colour::Blue)?;
        }
        while !self.board.is_over() {
            self.console.say(draw(self.board, self.flags.depth))?;
            let (board, can_undo) = (self.board, !self.turns.is_empty());
            match self.console.ask("Your move", |answer| read_command(answer, board, can_undo))? {
                Command::Push(peg) => self.board = board.after(peg),
                Command::Assist => {
                    self.assisted = true;
                    self.move_for(Colour::Red)?;
                }
                Command::Undo => {
                    (self.board, self.foreseen) = (self.turns.pop().unwrap_or(board), None);
                    continue;
                }
                Command::Reprint => continue,
                Command::Abandon => return self.console.say("Game abandoned.").map(|()| false),
            }
            self.turns.push(board);
            self.move_for(Colour::Blue)?;
        }
        self.console.say(draw(self.board, self.flags.depth))?;
        self.console.say(self.result()).map(|()| true)
    }

    /// Does nothing if the game is over.
    fn move_for(&mut self, side: Colour) -> Flow {
        let whose = if side == Colour::Red { " for you" } else { "" };
        if self.board.last.is_none() {
            let opening = if side == Colour::Red { Peg::at(2, 1) } else { Peg::at(1, 2) };
            self.board = self.board.after(opening);
            return self.console.say(format!("I push {}{whose}.", Ink::Strong.paint(opening)));
        }
        let rated = search::rate_moves(self.board, side, self.flags.depth);
        let Some(&(peg, value)) = self.dice.pick_best(&rated, |m| search::sign(side) * m.1) else {
            return Ok(());
        };
        if self.flags.show_values {
            let values: Vec<_> =
                rated.iter().map(|(peg, value)| format!("{peg} {value:+}")).collect();
            let whose = "The values are mine: above 0 blue leads, and below 0 red.";
            self.console
                .say(Ink::Faint.paint(format!("Values: {}\n{whose}", values.join(", "))))?;
        }
        self.board = self.board.after(peg);
        self.console.say(format!("I push {}{whose}.", Ink::Strong.paint(peg)))?;
        self.announce(value)
    }

    fn announce(&mut self, value: i32) -> Flow {
        let leader = if value > 0 { Colour::Blue } else { Colour::Red };
        let winner = (value.abs() >= search::FINISHED).then_some(leader);
        let news = std::mem::replace(&mut self.foreseen, winner) != winner && !self.board.is_over();
        match winner.filter(|_| news) {
            Some(Colour::Blue) => self.console.say(Ink::Blue.paint("I can force a win.")),
            Some(Colour::Red) => self.console.say(Ink::Red.paint("You can force a win.")),
            None => Ok(()),
        }
    }

    fn result(&self) -> String {
        let [red, blue] = [Colour::Red, Colour::Blue].map(|colour| self.board.score(colour));
        let why = if red.max(blue) == PEGS_EACH { "All ten are down." } else { "No move is left." };
        let verdict = match red.cmp(&blue) {
            Ordering::Greater => Ink::Red.paint(format!("You win, {red} to {blue}!")),
            Ordering::Less => Ink::Blue.paint(format!("I win, {blue} to {red}.")),
            Ordering::Equal => Ink::Strong.paint(format!("It is a tie, {red} each.")),
        };
        format!("{why} {verdict}{}", if self.assisted { " (An assisted game.)" } else { "" })
    }
}

fn read_command(answer: &str, board: Board, can_undo: bool) -> Result<Command, String> {
    let choices = match board.last {
        None => "a neutral peg (.), such as C4".to_owned(),
        Some(_) => board.moves().map(|peg| peg.to_string()).collect::<Vec<_>>().join(" "),
    };
    match (answer.to_ascii_uppercase().as_str(), Peg::named(answer)) {
        ("Z", _) => Ok(Command::Assist),
        ("P", _) => Ok(Command::Reprint),
        ("Q", _) => Ok(Command::Abandon),
        ("U", _) if can_undo => Ok(Command::Undo),
        ("U", _) => Err(format!("There is no turn to take back. You may push {choices}.")),
        (_, Some(peg)) if board.allows(peg) => Ok(Command::Push(peg)),
        (_, Some(peg)) => Err(format!("{peg} cannot be pushed now. You may push {choices}.")),
        (_, None) => Err(format!("Type Z, U, P, Q or the peg to push: {choices}.")),
    }
}

fn draw(board: Board, depth: u8) -> String {
    let score = |colour| format!("{:>2} of {PEGS_EACH} down", board.score(colour));
    let notes = [
        format!("{}  {}", Ink::Red.paint("You (red)"), score(Colour::Red)),
        format!("{}  {}", Ink::Blue.paint("Me (blue)"), score(Colour::Blue)),
        format!("Depth {depth}"),
        String::new(),
        Ink::Faint.paint("Z moves for you"),
        Ink::Faint.paint("U takes back a turn"),
        Ink::Faint.paint("Q abandons the game"),
    ];
    let mut lines = vec![String::new(), Ink::Faint.paint("     1   2   3   4   5   6   7")];
    for (row, note) in (0..SIDE).zip(notes) {
        let pegs: String = (0..SIDE).map(|column| draw_peg(board, Peg::at(row, column))).collect();
        let line = format!("  {}{pegs}     {note}", Ink::Faint.paint(char::from(b'A' + row)));
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n") + "\n"
}

fn draw_peg(board: Board, peg: Peg) -> String {
    let (ink, standing, down) = match peg.colour() {
        Some(Colour::Red) => (Ink::Red, 'r', 'R'),
        Some(Colour::Blue) => (Ink::Blue, 'b', 'B'),
        None if board.is_down(peg) && board.last != Some(peg) => (Ink::Faint, '.', 'X'),
        None => (Ink::Strong, '.', 'X'),
    };
    let glyph = ink.paint(match board.is_down(peg) {
        _ if board.last == Some(peg) => '*',
        true => down,
        false => standing,
    });
    match board.allows(peg) {
        true => format!(" {}{glyph}{}", Ink::Green.paint('['), Ink::Green.paint(']')),
        false => format!("  {glyph} "),
    }
}
