//! TR-DOS disks as data. Nothing here knows of a CPU, a drive or the host's files.
//!
//! An [`Image`] is a disk in memory. A drive sees its tracks, each the bytes that pass the head in
//! a turn, with any sectors (`record`) or none. TR-DOS's sectors are a view of those (`surface`),
//! and the catalogue of [`Entry`] items is a view of the sectors, through which each [`File`] is
//! copied in or out. [`parse`] makes an image from a file of any [`Format`]. A damaged disk still
//! opens, and each [`Flaw`] says what is wrong.
//!
//! Not represented: single density, weak bits, and cells that are out of step with the bytes.

mod catalogue;
mod check;
mod file;
mod formats;
mod image;
mod record;
mod repair;
mod surface;
#[cfg(test)]
mod tests;
pub(crate) mod track;

pub use catalogue::{CatalogueError, Entry, Start};
pub use check::Flaw;
pub use file::{File, Name};
pub use formats::{Format, ParseError, Parsed, parse};
pub use image::{Geometry, Image, MAX_CYLINDERS, SECTOR_SIZE, SECTORS_PER_TRACK, Sector};
pub(crate) use record::{Data, Record};
