//! Keeps other copies of the program out of a folder. A file cannot carry the lock itself, since
//! it is about to be replaced.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};

const TIMEOUT: Duration = Duration::from_secs(3);

/// Held until dropped. Where the system has no locks, it holds nothing.
pub struct Lock(#[expect(dead_code, reason = "closing it unlocks")] Option<File>);

/// Another program has held the lock for too long.
pub struct Busy;

pub fn folder(folder: &Path) -> Result<Lock, Busy> {
    let carrier = if cfg!(unix) {
        File::open(folder)
    } else {
        // Windows cannot lock a folder, but its temporary folder is the user's own.
        let name = format!("zxsnake-{}.lock", crate::host::files::path_digest(folder));
        File::options().create(true).append(true).read(true).open(std::env::temp_dir().join(name))
    };
    let Ok(carrier) = carrier else { return Ok(Lock(None)) };
    let began = Instant::now();
    while began.elapsed() < TIMEOUT {
        match carrier.try_lock() {
            Ok(()) => return Ok(Lock(Some(carrier))),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            Err(TryLockError::Error(_)) => return Ok(Lock(None)),
        }
    }
    Err(Busy)
}
