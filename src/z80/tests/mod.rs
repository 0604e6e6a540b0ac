//! The CPU on a bus that is all RAM. The suites of other authors are ignored tests, which read
//! their files from the folder that `ZXSNAKE_SUITES` names.

mod fuse;
mod instructions;
mod interrupts;
pub(crate) mod rig;
mod single_step;
