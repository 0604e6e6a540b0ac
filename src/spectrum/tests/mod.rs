//! The machine, driven as the host drives it. Expected values are the hardware's.

mod boards;
mod both_cores;
mod deck;
mod disk_interface;
mod input;
mod picture;
mod recordings;
mod rig;
mod snapshots;
mod sound;
mod suites;
mod tapes;
mod typing;
mod ula;
