//! Why the machine has stopped.

use crate::spectrum::Hit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has gone as far as it was asked to.
    Done,
    Paused,
    /// With what it has seen, unless that is just the next instruction.
    Breakpoint {
        number: u32,
        hit: Option<Hit>,
    },
    Crash(Crash),
    /// Running backwards, it has come to the oldest moment that is kept.
    Start,
    /// It has run all the frames that the user allowed.
    LastFrame,
    /// Nobody could have paused it, and nothing else has stopped it in so many frames.
    Unattended(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    Reset,
    /// With interrupts off.
    Halt,
    /// The stack has grown by so many bytes.
    Runaway(u16),
}
