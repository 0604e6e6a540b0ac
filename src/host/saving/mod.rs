//! Gets what a program writes to a disk or a tape into a file of the user's, whatever goes wrong.
//!
//! A [`DiskSaver`] belongs to one mounted disk. It saves to the disk's own file where it may, and
//! otherwise to a spare that it names to the user: a `.trd`, or a `.udi` if a TRD would lose
//! something.

mod recording;
mod tape;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};

pub use self::recording::RecordingSaver;
pub use self::tape::TapeSaver;
use super::links;
use super::writing::{Kind, Places, ReadOnly, UserFile};
use crate::disk::{Format, Image};
use crate::session::DiskStore;

const RETRY: Duration = Duration::from_secs(5);

/// Watches one mounted disk.
pub struct DiskSaver {
    /// The file that the disk came from, or why that cannot take writes.
    own: Result<(UserFile, Format), String>,
    spare: Option<(UserFile, Format)>,
    trd_places: Places,
    udi_places: Places,
    /// The file that it was opened from, if that is not `own`.
    origin: Option<PathBuf>,
    /// The disk as it was mounted or last saved.
    saved: Image,
    state: State,
    writes: u64,
    tried_at: Duration,
}

/// Where the latest data is.
#[derive(Clone, Copy, PartialEq)]
enum State {
    InOwnFile,
    InSpare,
    OnlyInMemory,
}

impl DiskSaver {
    /// For an image that held `as_read`, or a TRD that does not exist yet. `mounted` may differ from
    /// it: nothing is written until the disk differs from `mounted`.
    pub fn for_file(path: &Path, as_read: Option<&[u8]>, mounted: &Image) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let own = UserFile::new(path, Kind::Disk).expecting(as_read).with_backup(true);
        let format = as_read.and_then(Format::of).filter(|format| format.holds_tracks());
        Self::new(Ok((own, format.unwrap_or(Format::Trd))), Some(path), &stem, mounted)
    }

    /// For a disk whose file cannot be written back, for the reason that `why` gives.
    pub fn for_copy(beside: Option<&Path>, stem: &str, why: String, mounted: &Image) -> Self {
        Self::new(Err(why), beside, stem, mounted)
    }

    /// For a disk that has only just been made, and so has no original worth keeping.
    pub fn without_backup(self) -> Self {
        Self { own: self.own.map(|(file, format)| (file.with_backup(false), format)), ..self }
    }

    /// For a copy of a disk that opening `file` gives.
    pub fn opened_from(self, file: &Path) -> Self {
        Self { origin: Some(file.to_owned()), ..self }
    }

    fn new(
        own: Result<(UserFile, Format), String>,
        beside: Option<&Path>,
        stem: &str,
        mounted: &Image,
    ) -> Self {
        let places = |extension| Places::new(beside, &format!("{stem}-saved"), extension);
        Self {
            own,
            spare: None,
            trd_places: places("trd"),
            udi_places: places("udi"),
            origin: None,
            saved: mounted.clone(),
            state: State::InOwnFile,
            writes: 0,
            tried_at: Duration::ZERO,
        }
    }

    /// The spares that earlier runs left, for each of the [`Places`], and the newest last.
    pub fn earlier_spares(&self) -> Vec<Vec<PathBuf>> {
        let merge = |(mut all, udis): (Vec<PathBuf>, Vec<PathBuf>)| {
            let has_both = !all.is_empty() && !udis.is_empty();
            all.extend(udis);
            if has_both {
                all.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
            }
            all
        };
        self.trd_places.existing().into_iter().zip(self.udi_places.existing()).map(merge).collect()
    }
}

impl DiskStore for DiskSaver {
    fn tick(&mut self, image: &Image, writes: u64, now: Duration) -> Option<String> {
        let is_written = std::mem::replace(&mut self.writes, writes) != writes;
        let is_retry_due = self.state == State::OnlyInMemory && now >= self.tried_at + RETRY;
        if !is_written && !is_retry_due {
            return None;
        }
        self.tried_at = now;
        self.save_changes(image)
    }

    fn save_changes(&mut self, image: &Image) -> Option<String> {
        let failed_before = self.state == State::OnlyInMemory;
        if *image == self.saved && !failed_before {
            return None;
        }
        self.save(image).unwrap_or_else(|error| {
            (!failed_before).then(|| format!("{error:#}. The data is still in memory; make room"))
        })
    }

    fn finish(&mut self, image: &Image, is_whole: bool) -> anyhow::Result<Option<String>> {
        if *image == self.saved && self.state == State::InOwnFile {
            return Ok(None);
        }
        if !is_whole && *image != self.saved {
            (self.own, self.spare) = (Err("The program did not stop writing".into()), None);
        }
        self.save(image)
    }

    fn link(&self) -> Option<String> {
        let file = match (self.state, &self.own) {
            (State::InSpare, _) => self.spare.as_ref()?.0.path(),
            (_, Ok((own, _))) => own.path(),
            (_, Err(_)) => self.origin.as_deref()?,
        };
        links::key_for(file)
    }
}

impl DiskSaver {
    fn save(&mut self, image: &Image) -> anyhow::Result<Option<String>> {
        let before = std::mem::replace(&mut self.state, State::OnlyInMemory);
        let notice = match self.save_own(image) {
            Ok(path) => {
                self.state = State::InOwnFile;
                (before != self.state).then(|| format!("{}: is up to date again", path.display()))
            }
            Err(cause) => {
                let moved = self
                    .save_spare(image)
                    .map_err(|_| anyhow!("{cause:#}, and no other folder takes a copy"))?;
                self.state = State::InSpare;
                let spare = self.spare.as_ref().filter(|_| moved || before != self.state);
                spare.map(|(spare, _)| {
                    format!("{cause:#}, so the disk is saved as {}", spare.path().display())
                })
            }
        };
        self.saved.clone_from(image);
        Ok(notice)
    }

    fn save_own(&mut self, image: &Image) -> anyhow::Result<PathBuf> {
        let (own, format) = self.own.as_mut().map_err(|why| anyhow!("{why}"))?;
        let bytes = image.to_bytes(*format).with_context(|| own.path().display().to_string())?;
        own.make_folder().and_then(|()| own.write(&bytes)).map_err(|error| {
            match error.downcast() {
                Ok(ReadOnly(path)) => anyhow!("{}: is read-only", path.display()),
                Err(other) => other,
            }
        })?;
        Ok(own.path().to_owned())
    }

    /// Returns whether it took a new file.
    fn save_spare(&mut self, image: &Image) -> anyhow::Result<bool> {
        if let Some((spare, format)) = &mut self.spare
            && image.to_bytes(*format).is_ok_and(|bytes| spare.write(&bytes).is_ok())
        {
            return Ok(false);
        }
        let (format, bytes) = image.to_fitting_format();
        let places = if format == Format::Trd { &self.trd_places } else { &self.udi_places };
        self.spare = Some((places.create(&bytes)?, format));
        Ok(true)
    }
}
