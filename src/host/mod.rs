//! The computer that we run on: its window, sound device, keys and the user's files.

pub mod assets;
pub mod files;
pub mod open;
pub mod saving;
pub mod snakes;
pub mod text;
