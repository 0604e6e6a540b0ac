//! The computer that we run on: its window, sound device, keys and the user's files.

pub mod arenas;
pub mod builds;
pub mod capture;
mod changes;
mod clipboard;
pub mod cpm;
pub mod debugger;
pub mod dos_rom;
mod drives;
pub mod emulator;
pub mod files;
pub mod game;
pub mod game_disk;
mod gif;
pub mod hill_folder;
pub mod importing;
pub mod launch;
mod links;
pub mod media;
pub mod open;
pub mod program;
pub mod puzzles;
pub mod quick_saves;
pub mod saving;
pub mod script;
pub mod signals;
pub mod snakes;
pub mod snapshots;
mod speaker;
pub mod terminal;
#[cfg(test)]
mod tests;
pub mod text;
mod view;
pub mod window;
pub mod writing;
pub mod z80_battle;
