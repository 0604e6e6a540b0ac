//! Putting new contents in a file's place, with its mode and owner.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// How the name of a [`Draft`] begins.
pub const DRAFT_PREFIX: &str = ".zxsnake-";

/// Who owns a file, and who may use it.
#[derive(Clone)]
pub enum Access {
    /// As the system has it for any new file.
    Usual,
    /// The user alone.
    Private,
    /// As for this other file.
    SameAs(Metadata),
    /// As for this other file, but its owner may write.
    Like(Metadata),
}

/// New contents, whole and safe under a hidden name beside the file. Dropping it removes them.
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    pub fn new(target: &Path, bytes: &[u8], access: &Access) -> io::Result<Self> {
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        if !matches!(access, Access::Usual) {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let mut file = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder_of(target), |draft| options.open(draft))?;
        file.as_file_mut().write_all(bytes)?;
        match access {
            Access::Usual | Access::Private => {}
            Access::SameAs(model) => imitate(file.as_file(), model, model.permissions()),
            Access::Like(model) => imitate(file.as_file(), model, writable(model.permissions())),
        }
        file.as_file().sync_all()?;
        Ok(Self { file, target: target.to_owned() })
    }

    /// Takes the file's place in one step.
    pub fn commit(self) -> io::Result<File> {
        // Windows renames nothing over a read-only file.
        if cfg!(windows) && is_read_only(&self.target) {
            fs::set_permissions(&self.target, writable(fs::metadata(&self.target)?.permissions()))?;
        }
        let file = self.file.persist(&self.target)?;
        // This makes the rename outlast a power cut, on file systems that can.
        let _ = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        Ok(file)
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Goes as far as the system allows: only root gives a file away, and FAT has no modes.
fn imitate(file: &File, model: &Metadata, permissions: Permissions) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(file, Some(model.uid()), Some(model.gid()))
            .or_else(|_| fchown(file, None, Some(model.gid())));
    }
    #[cfg(not(unix))]
    let _ = model;
    let _ = file.set_permissions(permissions);
}

fn writable(mut permissions: Permissions) -> Permissions {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        permissions.set_mode(permissions.mode() | 0o200);
    }
    #[cfg(not(unix))]
    #[expect(clippy::permissions_set_readonly_false, reason = "it grants more only on Unix")]
    permissions.set_readonly(false);
    permissions
}

/// Counts the mode too, which does not bind the superuser.
pub fn is_read_only(path: &Path) -> bool {
    let refused = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    fs::metadata(path).is_ok_and(|file| file.permissions().readonly())
        || File::options().append(true).open(path).is_err_and(refused)
}

/// Opens a file for writing, and leaves it as read-only as it was.
pub fn despite_read_only(path: &Path, open: impl Fn() -> io::Result<File>) -> io::Result<File> {
    let permissions = fs::metadata(path).map(|file| file.permissions());
    let Some(permissions) = permissions.ok().filter(Permissions::readonly) else { return open() };
    fs::set_permissions(path, writable(permissions.clone()))?;
    let opened = open();
    fs::set_permissions(path, permissions)?;
    opened
}

/// Whether the file has further hard links, which a rename would leave with the old contents.
pub fn has_other_names(path: &Path, metadata: &Metadata) -> bool {
    #[cfg(unix)]
    let (_, links) = (path, std::os::unix::fs::MetadataExt::nlink(metadata));
    #[cfg(windows)]
    let (_, links) = (metadata, {
        let file = File::open(path).and_then(|file| winapi_util::file::information(&file));
        file.map_or(1, |file| file.number_of_links())
    });
    links > 1
}

/// Rewrites the file itself. If that fails halfway, `old` is put back.
pub fn in_place(target: &Path, bytes: &[u8], old: &[u8]) -> io::Result<File> {
    let mut file = despite_read_only(target, || File::options().write(true).open(target))?;
    // Cutting the file last keeps the room that the old contents need.
    let mut fill = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    fill(bytes).inspect_err(|_| drop(fill(old)))?;
    Ok(file)
}
