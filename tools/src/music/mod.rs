//! The game's theme, on the beeper for the menu and on the AY for the disk loader, and the effects.
//!
//! Both players read the same score through the same sequencer, so a program holds one or the other.

pub mod ay;
pub mod beeper;
mod score;
mod sequencer;
