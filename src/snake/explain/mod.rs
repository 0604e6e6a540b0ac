//! Why a snake did what it did: over whole rounds ([`Counts`], [`Bite`]) and in one turn ([`Turn`]).

mod bites;
mod counts;
mod dead_cards;
mod turn;

pub use bites::{Bite, Run};
pub use counts::{CardUse, Counts, Moment};
pub use dead_cards::{Idleness, Obstacle};
pub use turn::{Attempt, Miss, Pose, Turn};
