//! STONE: a sowing game.

mod rules;
mod search;
mod view;

use std::cmp::Ordering;

use clap::{Args, FromArgMatches};
use rules::{Board, Side, Sown};

use super::console::{Console, Ink, Question, count};
use super::{Dice, Flow, Session, Title};

pub const TITLE: Title = Title {
    name: "STONE",
    summary: "sow stones round the board and bring the most home",
    rules: "\
Your six pits are at the bottom and your home is on the right. Choose a pit:
its stones are sown one by one, counter-clockwise, into the pits that follow
and your own home, but not the other side's.

  - If the last stone lands in your home, you move again.
  - If it lands in an empty pit of yours, the stones opposite go to your home.
    The stone that captured them stays where it is.
  - When either side's pits are all empty, the other side takes home what it
    has left. The fuller home wins.

  1-6  sow that pit     H  hint     U  undo     Q  abandon the game",
    credit: "After the original by Terry Hayes and Clark Baker, modified by Leor Zolman.",
    flags: Flags::augment_args,
    play: |session, flags| play(session, &Flags::from_arg_matches(flags)?),
};

const PLAYERS: [&str; 2] = ["Player 1", "Player 2"];
const DEFAULT_DIFFICULTY: usize = 50;
const GREATEST_DIFFICULTY: usize = 1000;

#[derive(Args)]
struct Flags {
    /// show the search's statistics for every move it weighs
    #[arg(short = 'd')]
    statistics: bool,
    /// as -d, with a trace of every position it evaluates
    #[arg(short = 'a')]
    trace: bool,
    /// a second person plays the top side
    #[arg(long)]
    two_players: bool,
}

fn play(Session { console, dice, .. }: &mut Session, flags: &Flags) -> Flow {
    console.say(TITLE.banner())?;
    let (mut difficulty, mut stones) = (DEFAULT_DIFFICULTY, 3);
    loop {
        if !flags.two_players {
            let question = Question::from("Difficulty").or(difficulty);
            difficulty = console.ask_number(question, 1..=GREATEST_DIFFICULTY)?;
        }
        stones = console.ask_number(Question::from("Stones in each pit").or(stones), 1..=6)?;
        let who = if flags.two_players { "Does player 1 start" } else { "Do you want to start" };
        let first = if console.confirm(who, true)? { Side::Bottom } else { Side::Top };
        let (board, undo) = (Board::new(stones as u8, first), Vec::new());
        let finished =
            Game { console, dice, flags, difficulty, board, undo, foreseen: None }.play()?;
        if !console.confirm("Another game", finished)? {
            return Ok(());
        }
    }
}

enum Command {
    Sow(usize),
    Hint,
    Undo,
    Abandon,
}

struct Game<'a> {
    console: &'a mut Console,
    dice: &'a mut Dice,
    flags: &'a Flags,
    difficulty: usize,
    board: Board,
    /// The board before each move that a person made.
    undo: Vec<Board>,
    /// The computer's result, as last announced.
    foreseen: Option<Ordering>,
}

impl Game<'_> {
    /// Returns false if the player abandons it.
    fn play(&mut self) -> Flow<bool> {
        self.show_board()?;
        while !self.board.is_over() {
            if self.board.mover == Side::Top && !self.flags.two_players {
                self.computer_move()?;
                continue;
            }
            match self.ask_command()? {
                Command::Sow(pit) => {
                    self.undo.push(self.board);
                    self.sow(pit)?;
                }
                Command::Hint => self.hint()?,
                Command::Undo => {
                    (self.board, self.foreseen) = (self.undo.pop().unwrap_or(self.board), None);
                    self.show_board()?;
                }
                Command::Abandon => return self.console.say("Game abandoned.").map(|()| false),
            }
        }
        self.console.say(self.result()).map(|()| true)
    }

    fn show_board(&mut self) -> Flow {
        let names = if self.flags.two_players { PLAYERS } else { ["You", "Me"] };
        self.console.say(view::board(&self.board, names))
    }

    fn subject(&self, side: Side) -> &'static str {
        (if self.flags.two_players { PLAYERS } else { ["You", "I"] })[side as usize]
    }

    fn ask_command(&mut self) -> Flow<Command> {
        let who = match self.flags.two_players {
            true => format!("{}'s", self.subject(self.board.mover)),
            false => "Your".to_owned(),
        };
        let legal: Vec<_> = self.board.moves().map(|pit| pit.to_string()).collect();
        self.console.ask(format!("{who} move (1-6, H hint, U undo)"), |answer| {
            match answer.to_ascii_uppercase().as_str() {
                "H" => Ok(Command::Hint),
                "Q" => Ok(Command::Abandon),
                "U" if self.undo.is_empty() => Err("There is no move to undo yet.".to_owned()),
                "U" => Ok(Command::Undo),
                _ => match self.board.moves().find(|&pit| answer.parse() == Ok(pit)) {
                    Some(pit) => Ok(Command::Sow(pit)),
                    None => Err(format!("Type H, U, Q or a pit with stones: {}.", legal.join(" "))),
                },
            }
        })
    }

    fn sow(&mut self, pit: usize) -> Flow {
        let mover = self.board.mover;
        let Sown { board, captured } = self.board.sow(pit);
        let ending = match captured {
            0 if board.mover == mover && !board.is_over() => " and earned another move".to_owned(),
            0 => String::new(),
            _ => format!(" and captured {}", count(captured, "stone", "stones")),
        };
        let subject = self.subject(mover);
        self.console.say(view::ink(mover).paint(format!("{subject} sowed pit {pit}{ending}.")))?;
        self.board = board;
        self.show_board()
    }

    fn computer_move(&mut self) -> Flow {
        let rated = search::rate_moves(&self.board, self.difficulty);
        if self.flags.trace {
            rated.iter().try_for_each(|report| self.console.say(view::trace(report)))?;
        }
        if self.flags.statistics || self.flags.trace {
            self.console.say(Ink::Faint.paint(view::STATISTICS_HEADING))?;
            rated.iter().try_for_each(|report| self.console.say(view::statistics(report)))?;
        }
        let best =
            self.dice.pick_best(&rated, |report| report.value).expect("the game is not over");
        self.sow(best.pit)?;
        let result = search::forced_result(&rated);
        if std::mem::replace(&mut self.foreseen, result) == result || self.board.is_over() {
            return Ok(());
        }
        match result {
            Some(Ordering::Greater) => self.console.say("I can force a win."),
            Some(Ordering::Less) => self.console.say("You can force a win."),
            Some(Ordering::Equal) => self.console.say("With best play it is a draw."),
            None => Ok(()),
        }
    }

    /// It searches as hard as it can, and leaves the dice alone so that asking changes nothing.
    fn hint(&mut self) -> Flow {
        let rated = search::rate_moves(&self.board, GREATEST_DIFFICULTY);
        let best = rated.iter().max_by_key(|report| report.value).expect("the game is not over");
        let outlook = match search::forced_result(&rated) {
            Some(Ordering::Greater) => ": it wins",
            Some(Ordering::Equal) => ": it draws",
            Some(Ordering::Less) => ", though best play beats it",
            None => "",
        };
        self.console.say(format!("Try pit {}{outlook}.", best.pit))
    }

    fn result(&self) -> String {
        let winner = if self.board.lead(Side::Bottom) > 0 { Side::Bottom } else { Side::Top };
        let (most, least) = (self.board.home(winner), self.board.home(winner.other()));
        if most == least {
            return Ink::Strong.paint(format!("It is a draw, {most} each."));
        }
        let wins = if self.flags.two_players { "wins" } else { "win" };
        view::ink(winner).paint(format!("{} {wins}, {most} to {least}.", self.subject(winner)))
    }
}
