//! A debugger that runs backwards. It knows no screen, file or socket.
//!
//! A [`Debugger`] runs a session's machine under a probe, towards a `goal` or until one of its
//! `breakpoints`, and keeps a `timeline` of the run. The machine is exact, so a second one can be
//! taken to any moment of that timeline. Going back is showing that second machine: the session and
//! its disks stay in the present until the user changes something in the past.
//!
//! Replays also find the `origin` of a byte, make a `diagnosis` of a crash, and `measure` what has
//! run, so nothing has to be switched on beforehand.
//!
//! A [`View`] is the machine at the moment on show, with its [`Symbols`]. Users reach all this
//! through `commands`, which take an `expression` wherever they take a number, and DeZog through
//! `dzrp`.

mod breakpoints;
pub mod commands;
mod debugger;
mod diagnosis;
pub mod dzrp;
mod expression;
mod goal;
mod listing;
mod measure;
mod origin;
pub mod panels;
mod registers;
mod stop;
mod symbols;
#[cfg(test)]
mod tests;
mod timeline;
mod view;

pub use debugger::Debugger;
pub use goal::Goal;
pub use measure::BeamMap;
pub use stop::Stop;
pub use symbols::Symbols;
pub use view::View;
