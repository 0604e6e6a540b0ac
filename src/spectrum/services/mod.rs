//! What a user at a real machine would do, or wait for. Each service watches the hardware from
//! outside, at its own stops or between frames.

pub(super) mod loader_sniffing;
pub(super) mod tape_traps;
pub(super) mod typing;
