//! Pictures and pages from results. Those of SNAKE are drawn in its own art, from `art/`.

pub mod art;
pub mod beam;
mod canvas;
mod field;
pub mod gif;
pub mod page;
mod signs;
pub mod tiles;
pub mod timing;
