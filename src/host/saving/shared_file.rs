//! A file that another copy of the program may be writing too.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};

use crate::host::files::write_atomically;

/// Replaces a file only while it still holds what we last read or wrote.
pub struct SharedFile {
    path: PathBuf,
    known: Option<Vec<u8>>,
    backup_due: bool,
}

/// The file is no longer, or never was, ours to replace.
#[derive(Debug, thiserror::Error)]
#[error("{}: was changed by another program", .0.display())]
pub(super) struct Taken(PathBuf);

impl SharedFile {
    /// `as_read` is `None` for a file that should not exist yet.
    pub fn new(path: &Path, as_read: Option<&[u8]>) -> Self {
        Self { path: path.to_owned(), known: as_read.map(<[u8]>::to_vec), backup_due: false }
    }

    /// The first write keeps the original as `NAME.bak`, unless an older original is there.
    pub fn with_backup(self) -> Self {
        Self { backup_due: true, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let cannot = || format!("{}: cannot be written", self.path.display());
        let lock = lock_folder(&self.path).with_context(cannot)?;
        let found = self.read_back().with_context(cannot)?;
        if found.is_some() && found != self.known {
            bail!(Taken(self.path.clone()));
        }
        if found.as_deref() != Some(bytes) {
            if let Some(original) = found {
                // A rename would get round the file's own permissions.
                if is_read_only(&self.path) {
                    bail!("{}: is read-only", self.path.display());
                }
                self.back_up(&original)?;
            }
            write_atomically(&self.path, bytes)?;
            // This makes the rename outlast a power cut, on file systems that can.
            let _ = lock.map(|folder| folder.sync_all());
            self.backup_due = false;
        }
        self.known = Some(bytes.to_vec());
        Ok(())
    }

    /// Reads just enough to tell whether the file is as we know it.
    fn read_back(&self) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        match (fs::symlink_metadata(&self.path), &self.known) {
            (Err(error), _) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            (Err(error), _) => return Err(error),
            (Ok(_), None) => 0,
            (Ok(_), Some(known)) => {
                File::open(&self.path)?.take(known.len() as u64 + 1).read_to_end(&mut bytes)?
            }
        };
        Ok(Some(bytes))
    }

    fn back_up(&self, original: &[u8]) -> anyhow::Result<()> {
        let backup = self.path.with_added_extension("bak");
        if self.backup_due && fs::symlink_metadata(&backup).is_err() {
            write_atomically(&backup, original)?;
        }
        Ok(())
    }
}

fn is_read_only(path: &Path) -> bool {
    let refused = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    fs::metadata(path).is_ok_and(|file| file.permissions().readonly())
        || File::options().append(true).open(path).is_err_and(refused)
}

/// Keeps other copies out between our comparing and our replacing. The file itself cannot carry
/// the lock, since it is about to be replaced. `None` where the system has no locks.
fn lock_folder(path: &Path) -> io::Result<Option<File>> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    if !path.exists() {
        fs::create_dir_all(folder)?;
    }
    let lock = if cfg!(unix) {
        File::open(folder)
    } else {
        // Windows cannot lock a folder, but its temporary folder is the user's own.
        File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(std::env::temp_dir().join("zxsnake.lock"))
    };
    let Ok(lock) = lock else { return Ok(None) };
    for _ in 0..300 {
        match lock.try_lock() {
            Ok(()) => return Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(10)),
            Err(TryLockError::Error(_)) => return Ok(None),
        }
    }
    Err(io::Error::other("another program keeps its folder locked"))
}
