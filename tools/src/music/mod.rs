//! Music and effects.
//!
//! The disk loader and the 48K edition have only the theme in `score`. They play it through the
//! same `sequencer`, on the [`ay`] and on the [`beeper`], so a program holds one or the other.
//!
//! The 128K edition has the [`player`], for the `tunes` that are written in the `notation`.

pub mod ay;
pub mod beeper;
mod instruments;
mod notation;
pub mod player;
mod score;
mod sequencer;
mod tunes;

/// What a screen stores in `tune_wanted`.
#[derive(Clone, Copy, Debug)]
pub enum Tune {
    Silence,
    Menu,
    Thinking,
    Battle,
}

impl Tune {
    pub const ALL: [Self; 4] = [Self::Silence, Self::Menu, Self::Thinking, Self::Battle];
}

/// What the game stores in `effect_wanted`.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    Bite = 1,
    /// A bite, and the yelp of a snake that flinches from it.
    Flinch,
    Round,
    Victory,
    /// A trial of a puzzle is met.
    Success,
    Defeat,
}

impl Effect {
    pub const ALL: [Self; 6] =
        [Self::Bite, Self::Flinch, Self::Round, Self::Victory, Self::Success, Self::Defeat];
}
