//! Puzzles: an arena, opponents, a goal and a limit on cards. `docs/puzzles.md` specifies them.
//!
//! A [`Puzzle`] is kept as `.puzzle` text. [`Puzzle::judge`] plays its trials, each of which is an
//! ordinary round, and the game does the same from a [`block`]. The [`campaign`] is in `puzzles/`.

pub mod block;
mod campaign;
mod judge;

pub use campaign::{Campaign, Chapter, campaign};
pub use judge::{Ending, Trial};

use super::field::Places;
use super::{Arena, Card, Snake, seats_for};
use crate::text::counted;

/// A puzzle is judged over at most this many trials.
pub const MAX_TRIALS: usize = 8;

/// What the player's snake must do in every trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u8)]
pub enum Goal {
    /// Reach any mark.
    Escape,
    /// Grow by some cells.
    Catch,
    /// Last until the time is up.
    Survive,
    /// Visit some or all of the marks.
    Sweep,
    /// Grow by some cells, none of which comes from the first opponent.
    Spare,
}

impl Goal {
    /// As a `.puzzle` file spells it.
    pub fn word(self) -> &'static str {
        ["escape", "catch", "survive", "sweep", "spare"][self as usize]
    }
}

/// How much is drawn on a snake's cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Size {
    pub cards: u32,
    /// Those that ask for something, which the head and "anything" do not.
    pub cells: u32,
}

impl Size {
    pub fn of(snake: &Snake) -> Self {
        let cells = snake.numbered_cards().map(|(_, card)| card.tests().count() as u32).sum();
        Self { cards: snake.numbered_cards().count() as u32, cells }
    }

    pub fn is_within(self, other: Self) -> bool {
        self.cards <= other.cards && self.cells <= other.cells
    }
}

/// All that a `.puzzle` file says.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) title: String,
    pub(super) brief: String,
    pub(super) goal: Goal,
    /// The marks to visit or the cells to grow by.
    pub(super) count: u32,
    /// How much shorter than it started the player's snake may become.
    pub(super) may_lose: u32,
    pub(super) tick_limit: u32,
    pub(super) trials: usize,
    pub(super) seed: u32,
    pub(super) card_limit: u32,
    pub(super) par: Option<Size>,
    /// It bears the puzzle's name. The player and the opponents have the seats in use, in order.
    pub(super) arena: Arena,
    pub(super) marks: Places,
    pub(super) opponents: Vec<Snake>,
    pub(super) draft: Snake,
    pub(super) hints: Vec<String>,
    pub(super) hint_card: Option<(u8, Card)>,
}

impl Puzzle {
    /// The file's name, made as an arena's is.
    pub fn name(&self) -> &str {
        self.arena.name()
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// One paragraph, which sets the scene and the lesson.
    pub fn brief(&self) -> &str {
        &self.brief
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The goal in a sentence or two.
    pub fn goal_text(&self) -> String {
        let (time, marks) = (counted(self.tick_limit, "tick"), self.marks.count());
        let cells = counted(self.count, "cell");
        let task = match self.goal {
            Goal::Escape => format!("Reach the exit within {time}"),
            Goal::Catch => format!("Grow by {cells} within {time}"),
            Goal::Survive if self.may_lose == 0 => format!("Keep moving, unbitten, for {time}"),
            Goal::Survive => format!("Keep moving for {time}"),
            Goal::Sweep if marks == 1 => format!("Visit the mark within {time}"),
            Goal::Sweep if self.count == marks => format!("Visit all {marks} marks within {time}"),
            Goal::Sweep => format!("Visit {} of the {marks} marks within {time}", self.count),
            Goal::Spare => {
                format!("Grow by {cells} within {time}, and spare {}", self.opponents[0].name())
            }
        };
        match self.may_lose {
            0 => format!("{task}."),
            cells => format!("{task}. You may lose {}.", counted(cells, "cell")),
        }
    }

    pub fn card_limit(&self) -> u32 {
        self.card_limit
    }

    /// The size of the smallest solution that the puzzle's author knows.
    pub fn par(&self) -> Option<Size> {
        self.par
    }

    /// One to three.
    pub fn opponents(&self) -> &[Snake] {
        &self.opponents
    }

    /// The snake with which the player starts. Most have no cards.
    pub fn draft(&self) -> &Snake {
        &self.draft
    }

    /// From the gentlest to the plainest.
    pub fn hints(&self) -> &[String] {
        &self.hints
    }

    /// The last hint of all: a card of a solution, with its number.
    pub fn hint_card(&self) -> Option<(u8, &Card)> {
        self.hint_card.as_ref().map(|(number, card)| (*number, card))
    }

    pub(crate) fn tick_limit(&self) -> u32 {
        self.tick_limit
    }

    pub(crate) fn trial_count(&self) -> usize {
        self.trials
    }

    pub(crate) fn arena(&self) -> &Arena {
        &self.arena
    }

    /// The marks to visit or the cells to grow by.
    pub(crate) fn count(&self) -> u32 {
        self.count
    }

    /// The cells with which the player, who is 0, or an opponent starts.
    pub(crate) fn start_length(&self, fighter: usize) -> u32 {
        self.arena.seats()[seats_for(self.fighters())[fighter]].length().into()
    }

    fn fighters(&self) -> usize {
        1 + self.opponents.len()
    }
}
