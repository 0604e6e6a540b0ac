//! The game of SNAKE without a Spectrum. `docs/rules.md` is its specification.
//!
//! A [`Snake`] is a passport and up to nine [`Card`]s. It is kept as `.snake` text
//! ([`Snake::parse`] and `Display`) or as a [`record`], and it fights in a [`Match`],
//! which is played in an [`Arena`].
//! The Z80 game is generated from the constants here, so the two cannot drift apart.

pub(crate) mod arena;
pub mod arena_block;
mod battle;
pub mod builtin;
mod card;
pub(crate) mod code;
mod dice;
mod engine;
pub(crate) mod evolve;
pub(crate) mod explain;
mod field;
pub(crate) mod hill;
pub(crate) mod league;
mod passport;
pub mod puzzle;
pub mod record;
mod replay;
pub mod slots;
pub(crate) mod statistics;
mod text;
pub(crate) mod verdict;

pub use arena::{Arena, MAX_START_LENGTH, Seat};
pub(crate) use battle::Outcome;
pub use battle::{DEFAULT_ROUNDS, DEFAULT_TICK_LIMIT, MAX_TICK_LIMIT, Match, RoundResult};
pub use card::{CARD_CELLS, CARD_SIZE, Card, Cell, MAX_CARDS, MAX_GROUPS, Sign};
pub use explain::{Idleness, Obstacle};
pub use field::{Content, FIELD_SIZE, MAX_SNAKES, START_LENGTH, Way, seat, seats_for};
pub(crate) use passport::{AUTHOR_LENGTH, LONG_NAME_LENGTH};
pub use passport::{MAX_PURSE, NAME_LENGTH, PASSWORD_LENGTH, START_PURSE, Snake};
pub use replay::{Move, Recording};
pub(crate) use replay::{Part, Scene};
pub use text::ParseError;
pub(crate) use text::decode::text as decode_text;
