//! Reading and writing the user's files, within limits and without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

/// The per-user data folder, which may not exist yet.
pub fn data_folder() -> anyhow::Result<PathBuf> {
    if let Some(home) = std::env::var_os("ZXSNAKE_HOME").filter(|home| !home.is_empty()) {
        return Ok(home.into());
    }
    let folders = directories::ProjectDirs::from("", "", "zxsnake")
        .context("there is no home folder to keep your data in; set ZXSNAKE_HOME to a folder")?;
    Ok(folders.data_dir().to_owned())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Reads a whole file, but no more than `limit` bytes: it may be a pipe or a device without end.
/// `kind` finishes the refusal, as in "a disk image".
pub fn read_limited(path: &Path, limit: usize, kind: &str) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("{}: cannot be read", path.display()))?;
    if bytes.len() > limit {
        bail!("{}: is over {}, too large for {kind}", path.display(), size_text(limit));
    }
    Ok(bytes)
}

fn size_text(bytes: usize) -> String {
    if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{} KiB", bytes >> 10) }
}

/// Replaces or creates a file so that a crash leaves the old contents or the new, whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace(path, bytes).with_context(|| format!("{}: cannot be written", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        // A pipe or a device, such as /dev/stdout, must be written to and not replaced.
        return fs::write(path, bytes);
    }
    // Replacing a link would cut it loose from the file that the user means.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // `File::create_new` gives a new file the usual permissions, where `tempfile` would hide it.
    let mut draft = tempfile::Builder::new()
        .prefix(".zxsnake-")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
