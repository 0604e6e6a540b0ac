//! The puzzles that come with the program, in the chapters that `puzzles/campaign.txt` lists.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::Puzzle;
use crate::snake::text::sections::{self, Section};
use crate::snake::{Arena, Snake, builtin};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

static CAMPAIGN: LazyLock<Campaign> = LazyLock::new(|| {
    let sections = sections::split(text_of("campaign.txt")).expect("the campaign is well formed");
    let named = |name| sections.iter().filter(move |section| section.name == name);
    let chapters = named("chapter").zip(named("challenge")).map(Chapter::read).collect();
    Campaign { chapters, ending: named("ending").map(Section::paragraph).collect() }
});

pub fn campaign() -> &'static Campaign {
    &CAMPAIGN
}

fn text_of(file: &str) -> &'static str {
    let text = FILES.get_file(file).and_then(|file| file.contents_utf8());
    text.unwrap_or_else(|| panic!("the campaign has no {file}"))
}

pub struct Campaign {
    chapters: Vec<Chapter>,
    ending: String,
}

impl Campaign {
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }

    /// Every chapter's, in order.
    pub fn puzzles(&self) -> impl Iterator<Item = &Puzzle> {
        self.chapters.iter().flat_map(Chapter::puzzles)
    }

    /// What the player is told after the last duel.
    pub fn ending(&self) -> &str {
        &self.ending
    }

    /// The `.puzzle` text of one of its puzzles.
    pub(crate) fn source(name: &str) -> &'static str {
        text_of(&format!("{name}.puzzle"))
    }
}

/// Some puzzles, and then a duel with a rival.
pub struct Chapter {
    title: String,
    puzzles: Vec<Puzzle>,
    rival: Snake,
    arena: &'static Arena,
    challenge: String,
}

impl Chapter {
    fn read((chapter, challenge): (&Section, &Section)) -> Self {
        let keys = chapter.keys(&["title", "puzzles", "rival", "arena"]);
        let keys = keys.expect("the campaign is well formed");
        let puzzle = |name| {
            let puzzle = Puzzle::parse(Campaign::source(name).as_bytes(), name);
            puzzle.unwrap_or_else(|error| panic!("{name}.puzzle:{error}"))
        };
        let is_rival = |snake: &Snake| snake.name().eq_ignore_ascii_case(keys["rival"].text);
        Self {
            title: keys["title"].text.into(),
            puzzles: keys["puzzles"].text.split_whitespace().map(puzzle).collect(),
            rival: builtin::all().into_iter().find(is_rival).expect("a rival is built in"),
            arena: Arena::named(keys["arena"].text).expect("a duel's arena is built in"),
            challenge: challenge.paragraph(),
        }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    pub fn rival(&self) -> &Snake {
        &self.rival
    }

    /// Where the duel is fought.
    pub fn arena(&self) -> &Arena {
        self.arena
    }

    /// What the player is told before the duel.
    pub fn challenge(&self) -> &str {
        &self.challenge
    }
}
