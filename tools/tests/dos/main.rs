//! The DOS ROM's contracts, seen from outside: registers, variables, the screen, the disk and time.
//!
//! `ZXSNAKE_DOS_ROM=trdos504t.rom cargo test -p tools --test dos` runs them on a genuine TR-DOS
//! 5.04T, which is how their expected values are kept honest. Only `own_ways` stays with our ROM.
//! `ZXSNAKE_DOS_MODEL=48k` or `128k` runs them on a Sinclair, as `sinclairs` does.

mod boot;
mod borrowed;
mod commands;
mod comparison;
mod controller;
mod functions;
mod hook;
mod magic;
mod own_ways;
mod rig;
mod sectors;
mod sinclairs;
mod streams;
