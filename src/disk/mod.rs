//! TR-DOS disks as data. Nothing here knows of a CPU, a drive or the host's files.
//!
//! An [`Image`] is a disk in memory. A drive sees it as sectors; everything else sees its
//! catalogue of [`Entry`] items and copies each [`File`] in or out. [`parse`] makes one from a
//! TRD, an SCL or a Hobeta file. A damaged disk still opens, and each [`Flaw`] says what is wrong.
//!
//! Not represented: sector order, sector sizes other than 256 bytes, and anything else that
//! copy protection needs. None of the three formats stores them.

mod catalogue;
mod check;
mod file;
mod formats;
mod image;
mod repair;
#[cfg(test)]
mod tests;

pub use catalogue::{CatalogueError, Entry, Start};
pub use check::Flaw;
pub use file::{File, Name};
pub use formats::{Format, ParseError, Parsed, parse};
pub use image::{Geometry, Image, MAX_CYLINDERS, SECTOR_SIZE, SECTORS_PER_TRACK, Sector};
