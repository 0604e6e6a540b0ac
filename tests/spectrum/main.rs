//! The machine, driven as the host drives it. Expected values are the hardware's.

mod boards;
mod disk_interface;
mod input;
mod picture;
mod rig;
mod snapshots;
mod sound;
mod tapes;
mod typing;
