//! Pictures and pages from results. Those of SNAKE are drawn in its own art, from `art/`.

pub mod art;
mod canvas;
mod field;
pub mod gif;
pub mod page;
mod signs;
pub mod tiles;
pub mod timing;
