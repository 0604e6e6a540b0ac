//! The computer that we run on: its window, sound device, keys and the user's files.

pub mod arenas;
pub mod assets;
pub mod capture;
pub mod files;
pub mod game_disk;
pub mod hill_folder;
pub mod importing;
pub mod open;
pub mod quick_saves;
pub mod saving;
pub mod script;
pub mod session;
pub mod signals;
pub mod snakes;
mod speaker;
pub mod terminal;
pub mod text;
pub mod timing;
pub mod window;
pub mod writing;
pub mod z80_battle;
