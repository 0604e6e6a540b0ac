//! The Beta 128 through its ports. Expected values come from the WD179X data sheet and from
//! arithmetic on the drive's figures.

mod fuzz;
mod interrupts;
mod modes;
mod positioning;
mod rig;
mod sectors;
mod tracks;
