//! Tells when another program has changed the files that a run began with.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use super::files;

/// A change counts once the files have stayed as they are for this long, since an assembler takes a
/// moment to write them all.
const SETTLING_TIME: Duration = Duration::from_millis(150);

/// When a file was written, and its length. A pipe has none, nor has a file that is gone.
type Stamp = Option<(SystemTime, u64)>;

/// What we last left in each file. A program that saves to its disk has not been rebuilt.
static OWN_WRITES: Mutex<BTreeMap<PathBuf, Stamp>> = Mutex::new(BTreeMap::new());

fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(path).ok().filter(std::fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    paths.iter().map(|path| stamp(path)).collect()
}

pub fn note_own_write(path: &Path) {
    OWN_WRITES
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .insert(files::resolve(path), stamp(path));
}

/// Some files as they were when they were read.
#[derive(Clone)]
pub struct Reading {
    pub time: Instant,
    paths: Vec<PathBuf>,
    read: Vec<Stamp>,
    /// As they were when they were last looked at, when that was, and whether that has been reported.
    seen: (Vec<Stamp>, Instant, bool),
}

impl Reading {
    /// Call it before reading them, so that no change can be missed.
    pub fn of(paths: &[PathBuf]) -> Self {
        let (time, read) = (Instant::now(), stamps(paths));
        Self { time, paths: paths.into(), seen: (read.clone(), time, true), read }
    }

    pub fn is_stale(&self) -> bool {
        let own = OWN_WRITES.lock().unwrap_or_else(PoisonError::into_inner);
        self.paths.iter().zip(&self.read).any(|(path, read)| {
            let now = stamp(path);
            now.is_some() && now != *read && own.get(&files::resolve(path)) != Some(&now)
        })
    }

    /// True once for each change, when it has settled.
    pub fn has_news(&mut self, now: Instant) -> bool {
        let (seen, seen_at, is_reported) = &mut self.seen;
        if now < *seen_at + SETTLING_TIME {
            return false;
        }
        let stamps = stamps(&self.paths);
        let has_settled = stamps == *seen;
        (*seen, *seen_at) = (stamps, now);
        !std::mem::replace(is_reported, has_settled) && has_settled && self.is_stale()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::writing::{Kind, UserFile};

    fn news_in_a_second(reading: &mut Reading, from: u32) -> usize {
        let (start, tenth) = (reading.time, Duration::from_millis(100));
        (from * 10..from * 10 + 10)
            .filter(|&tenths| reading.has_news(start + tenth * tenths))
            .count()
    }

    #[test]
    fn a_rebuild_is_news_once_and_our_own_save_is_none() {
        let path = files::sandbox("game.trd");
        std::fs::write(&path, "first").unwrap();
        let mut reading = Reading::of(std::slice::from_ref(&path));
        assert_eq!(news_in_a_second(&mut reading, 0), 0);

        UserFile::new(&path, Kind::Any).write(b"with a saved game").unwrap();
        assert_eq!((news_in_a_second(&mut reading, 1), reading.is_stale()), (0, false));

        std::fs::write(&path, "rebuilt").unwrap();
        assert_eq!((news_in_a_second(&mut reading, 2), reading.is_stale()), (1, true));
        assert_eq!(news_in_a_second(&mut reading, 3), 0);
    }
}
