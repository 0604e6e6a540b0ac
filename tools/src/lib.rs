//! Generates zxsnake's Z80 programs. `cargo run -p tools` writes them to `roms/` and `tapes/`.

pub mod asm;
pub mod basic;
mod cpm_steps;
pub mod dos;
pub mod dos_comparison;
pub mod engine;
pub mod game;
pub mod game_disk;
pub mod generated;
pub mod loader;
pub mod music;
mod output;
pub mod picture;
mod platform;
mod workloads;
