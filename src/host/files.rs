//! Finding the user's files, and reading them within limits. [`super::writing`] writes them.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

/// The per-user data folder, which may not exist yet.
pub fn data_folder() -> anyhow::Result<PathBuf> {
    #[cfg(test)]
    if cfg!(test) {
        return Ok(sandbox("home"));
    }
    if let Some(home) = std::env::var_os("ZXSNAKE_HOME").filter(|home| !home.is_empty()) {
        return Ok(home.into());
    }
    let folders = directories::ProjectDirs::from("", "", "zxsnake")
        .context("there is no home folder to keep your data in; set ZXSNAKE_HOME to a folder")?;
    Ok(folders.data_dir().to_owned())
}

pub fn temporary_folder() -> PathBuf {
    #[cfg(test)]
    if cfg!(test) {
        return sandbox("tmp");
    }
    std::env::temp_dir()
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

pub fn size_text(bytes: usize) -> String {
    if bytes >= 1 << 20 { format!("{} MiB", bytes >> 20) } else { format!("{} KiB", bytes >> 10) }
}

/// What is in a folder; nothing if it cannot be read. An empty path is the current folder.
pub fn list(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let folder = folder.to_owned();
    entries.map(move |entry| folder.join(entry.file_name()))
}

/// The one name of a file, which need not exist: absolute, and through every symbolic link.
pub fn resolve(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(Path::new(".").join(path)).unwrap_or(path.to_owned());
    for _ in 0..MOST_LINKS {
        if let Ok(resolved) = fs::canonicalize(&path) {
            return resolved;
        }
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        match fs::read_link(&path) {
            Ok(destination) => path = folder.join(destination),
            Err(_) => return resolve(folder).join(name),
        }
    }
    path
}

/// Sixteen hex digits that stand for a path in a file's name. It is FNV-1a, and must stay so,
/// since users' data folders have such names in them.
pub fn path_digest(path: &Path) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    let hash = path.as_os_str().as_encoded_bytes().iter().fold(0xCBF2_9CE4_8422_2325, mix);
    format!("{hash:016x}")
}

/// Whether the file is this user's. On Windows each user has a temporary folder of their own.
pub fn is_own(path: &Path) -> bool {
    let Ok(metadata) = fs::symlink_metadata(path) else { return false };
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&metadata) != rustix::process::geteuid().as_raw() {
        return false;
    }
    metadata.is_file()
}

#[cfg(test)]
thread_local! {
    /// Stands in for the data folder and the temporary folder, a fresh one for each test.
    static SANDBOX: tempfile::TempDir = tempfile::tempdir().expect("a temporary folder");
}

#[cfg(test)]
pub fn sandbox(name: &str) -> PathBuf {
    SANDBOX.with(|folder| resolve(folder.path()).join(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digest_is_that_of_the_fnv_specification() {
        assert_eq!(path_digest(Path::new("foobar")), "85944171f73967e8");
    }

    #[cfg(unix)]
    #[test]
    fn a_file_has_one_name_before_and_after_it_exists() {
        fs::create_dir(sandbox("real")).unwrap();
        std::os::unix::fs::symlink("real", sandbox("folder")).unwrap();
        std::os::unix::fs::symlink("folder/a", sandbox("link")).unwrap();
        std::os::unix::fs::symlink("loop", sandbox("loop")).unwrap();

        assert_eq!(resolve(&sandbox("link")), sandbox("real/a"));
        fs::write(sandbox("real/a"), "").unwrap();
        assert_eq!(resolve(&sandbox("link")), sandbox("real/a"));
        assert_eq!(resolve(&sandbox("loop")), sandbox("loop"));
    }
}
