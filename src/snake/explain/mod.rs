//! Why a snake did what it did: over whole rounds ([`Habits`], [`Bite`]) and in one turn ([`Turn`]).

mod bites;
mod dead_cards;
mod habits;
mod turn;

pub use bites::{Bite, Run};
pub use dead_cards::{Idleness, Obstacle};
pub use habits::{CardUse, Habits, Moment};
pub use turn::{Attempt, Miss, Pose, Turn};
