//! A ZX Spectrum emulator bundle built around the programming game SNAKE.
//!
//! The product is the `zxsnake` program. The library is public only as far as the generator in
//! `tools` and the tests need it. `docs/architecture.md` shows how the modules fit together.

mod assets;
pub mod beta;
mod cli;
mod cpm;
mod debug;
pub mod disk;
#[cfg(test)]
mod fuzz;
mod host;
#[cfg(test)]
mod layers;
mod report;
mod session;
pub mod snake;
pub mod spectrum;
mod stored;
mod text;
mod timing;
mod titles;
mod z80;

pub use cli::main;
pub use report::tiles;
pub use z80::Instruction;
