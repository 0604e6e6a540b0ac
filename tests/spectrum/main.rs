//! The machine, driven as the host drives it. Expected values are the hardware's.

mod rig;
mod typing;
