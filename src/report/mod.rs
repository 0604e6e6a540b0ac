//! Pictures and pages from results. They are drawn in the game's own art, from `art/`.

mod art;
mod canvas;
mod field;
pub mod gif;
pub mod page;
mod signs;
