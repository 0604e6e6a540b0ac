//! Where what programs save is kept. The session says when, and the host says where.
//!
//! Each method may return a line to tell the user.

use std::time::Duration;

use crate::disk::Image;
use crate::spectrum::Tape;

/// Keeps one disk.
pub trait DiskStore: Send {
    /// Called in each frame in which no write is under way. `writes` changes whenever a drive
    /// has written, and `now` is the time that has been emulated.
    fn tick(&mut self, image: &Image, writes: u64, now: Duration) -> Option<String>;

    /// Keeps the disk now, if it differs from what is kept.
    fn save_changes(&mut self, image: &Image) -> Option<String>;

    /// The last save. It fails only if no place at all takes the data. A disk that is not whole,
    /// because its program never stopped writing, replaces nothing.
    fn finish(&mut self, image: &Image, is_whole: bool) -> anyhow::Result<Option<String>>;

    /// What a saved state keeps, so that the host can find this store again.
    fn link(&self) -> Option<String>;
}

pub trait TapeStore: Send {
    /// Keeps all that has been saved so far, in place of what it kept before.
    fn save(&mut self, tape: &Tape) -> anyhow::Result<Option<String>>;
}

pub trait RecordingStore: Send {
    /// Keeps an RZX, and says where.
    fn save(&mut self, rzx: &[u8]) -> anyhow::Result<String>;
}
