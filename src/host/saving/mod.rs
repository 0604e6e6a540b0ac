//! Gets what a program writes to a disk into a file of the user's, whatever goes wrong.
//!
//! A [`DiskSaver`] belongs to one mounted disk. It saves to the disk's own file where it may, and
//! otherwise to a spare `.trd` that it names to the user. [`SharedFile`] does each write.

mod places;
mod shared_file;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::anyhow;

pub use places::{host_name, save_new};
pub use shared_file::SharedFile;

use crate::disk::Image;
use places::Places;

/// Longer than TR-DOS pauses within a command, so that a saved image has its catalogue in order.
const QUIET: Duration = Duration::from_millis(700);
/// A program that goes on reading never lets the drive go quiet, yet its writing is over.
const WRITING_OVER: Duration = Duration::from_secs(10);
const RETRY: Duration = Duration::from_secs(5);

/// Watches one mounted disk. Each method may return a line to tell the user.
pub struct DiskSaver {
    /// The file that the disk came from, or why that cannot take writes.
    own: Result<SharedFile, String>,
    spare: Option<SharedFile>,
    places: Places,
    /// The disk as it was mounted or last saved.
    saved: Image,
    state: State,
    changes: Option<u64>,
    /// When the disk was last written to, while that is unsaved.
    written_at: Option<Duration>,
    save_at: Duration,
}

/// Where the latest data is.
#[derive(Clone, Copy, PartialEq)]
enum State {
    InOwnFile,
    InSpare,
    OnlyInMemory,
}

impl DiskSaver {
    /// For a TRD that held `as_read`, or that does not exist yet. `mounted` may differ from it:
    /// nothing is written until the disk differs from `mounted`.
    pub fn for_file(path: &Path, as_read: Option<&[u8]>, mounted: &Image) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let own = SharedFile::new(path, as_read).with_backup();
        Self::new(Ok(own), Places::new(Some(path), &spare_stem(&stem), "trd"), mounted)
    }

    /// For a disk whose file cannot be written back, for the reason that `why` gives.
    pub fn for_copy(beside: Option<&Path>, stem: &str, why: String, mounted: &Image) -> Self {
        Self::new(Err(why), Places::new(beside, &spare_stem(stem), "trd"), mounted)
    }

    fn new(own: Result<SharedFile, String>, places: Places, mounted: &Image) -> Self {
        Self {
            own,
            spare: None,
            places,
            saved: mounted.clone(),
            state: State::InOwnFile,
            changes: None,
            written_at: None,
            save_at: Duration::ZERO,
        }
    }

    /// The newest spare that an earlier run left, which the user may have meant to open.
    pub fn earlier_saves(&self) -> Option<PathBuf> {
        self.places.newest_existing()
    }

    /// Call once a frame. `changes` is the drive's count of writes, `busy` tells whether the
    /// controller is running a command, and `now` is emulated time.
    pub fn tick(
        &mut self,
        image: &Image,
        changes: u64,
        busy: bool,
        now: Duration,
    ) -> Option<String> {
        let written = self.changes.replace(changes) != Some(changes);
        if written {
            self.written_at = Some(now);
        }
        let written_at = self.written_at?;
        // A snapshot or a reset may have set the clock back.
        let writing_over = now.abs_diff(written_at) >= WRITING_OVER;
        if written || busy && !writing_over {
            self.save_at = self.save_at.max(now + QUIET);
        }
        if now < self.save_at && self.save_at - now <= RETRY {
            return None;
        }
        let notice = self.flush(image);
        self.save_at = if self.state == State::OnlyInMemory { now + RETRY } else { now };
        notice
    }

    /// Saves now, as when the machine is paused or the disk is taken out.
    pub fn flush(&mut self, image: &Image) -> Option<String> {
        let failed_before = self.state == State::OnlyInMemory;
        if *image == self.saved && !failed_before {
            self.written_at = None;
            return None;
        }
        self.save(image).unwrap_or_else(|error| {
            (!failed_before).then(|| format!("{error:#}. The data is still in memory; make room"))
        })
    }

    /// The last save, at exit. It fails only if no place at all takes the data.
    pub fn finish(&mut self, image: &Image) -> anyhow::Result<Option<String>> {
        if *image == self.saved && self.state == State::InOwnFile {
            return Ok(None);
        }
        self.save(image)
    }

    fn save(&mut self, image: &Image) -> anyhow::Result<Option<String>> {
        let before = std::mem::replace(&mut self.state, State::OnlyInMemory);
        let trd = image.to_trd();
        let own = self.own.as_mut().map_err(|why| anyhow!("{why}"));
        let notice = match own.and_then(|own| own.write(&trd).map(|()| own.path())) {
            Ok(path) => {
                self.state = State::InOwnFile;
                (before != self.state).then(|| format!("{}: is up to date again", path.display()))
            }
            Err(cause) => {
                let moved = self
                    .save_spare(&trd)
                    .map_err(|_| anyhow!("{cause:#}, and no other folder takes a copy"))?;
                self.state = State::InSpare;
                let spare = self.spare.as_ref().filter(|_| moved || before != self.state);
                spare.map(|spare| {
                    format!("{cause:#}, so the disk is saved as {}", spare.path().display())
                })
            }
        };
        self.saved.clone_from(image);
        self.written_at = None;
        Ok(notice)
    }

    /// Returns whether it took a new file.
    fn save_spare(&mut self, trd: &[u8]) -> anyhow::Result<bool> {
        if self.spare.as_mut().is_some_and(|spare| spare.write(trd).is_ok()) {
            return Ok(false);
        }
        self.spare = Some(self.places.create(trd)?);
        Ok(true)
    }
}

fn spare_stem(stem: &str) -> String {
    format!("{stem}-saved")
}
