//! The scores of the 128K edition, in the [notation](super::notation).

pub mod battle;
pub mod effects;
pub mod menu;
pub mod thinking;
