//! The addresses and codes of the Spectrum and TR-DOS, which every generated program shares.

pub mod basic;
pub mod cpu;
pub mod display;
pub mod entries;
pub mod hardware;
pub mod variables;
