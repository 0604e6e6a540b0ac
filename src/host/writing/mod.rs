//! The one door through which a user's file is written, whatever the command.
//!
//! A [`UserFile`] refuses to replace a file of another [`Kind`] or a read-only one, puts what it
//! does replace into the [`History`], and leaves the old contents or the new, whole. [`Places`]
//! finds names for new files that must replace nothing.

mod history;
mod kind;
mod lock;
mod places;
mod replace;
#[cfg(test)]
mod tests;
mod thinning;

use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

pub use self::history::{History, Version};
pub use self::kind::Kind;
pub use self::places::{Places, host_name, save_new};
use self::replace::{Access, Draft};
use super::{files, text};

/// A file to be written, and the terms on which it may replace what is there.
pub struct UserFile {
    path: PathBuf,
    kind: Kind,
    replaces: Replaces,
    force: bool,
    backup_due: bool,
    needs_copy: bool,
    wants_copy: bool,
    follows_links: bool,
    keeps_hard_links: bool,
    /// For a file that does not exist yet.
    new_access: Access,
    has_warned: bool,
}

enum Replaces {
    ItsKind,
    Nothing,
    /// Only what we last read or wrote, since another program may be writing the file too.
    Known(Option<Vec<u8>>),
}

/// Where the contents that a write replaced have gone.
#[derive(Debug, Default, PartialEq)]
pub struct Kept {
    pub in_history: bool,
    pub backup: Option<PathBuf>,
}

/// The file is no longer, or never was, ours to replace.
#[derive(Debug, thiserror::Error)]
#[error("{}: was changed by another program", .0.display())]
struct Taken(PathBuf);

/// The regular file that a write would replace.
struct Present {
    metadata: Metadata,
    /// Cut short if it is too large for the history.
    contents: Vec<u8>,
}

/// The terms.
impl UserFile {
    pub fn new(path: &Path, kind: Kind) -> Self {
        Self {
            path: path.to_owned(),
            kind,
            replaces: Replaces::ItsKind,
            force: false,
            backup_due: false,
            needs_copy: false,
            wants_copy: true,
            follows_links: true,
            keeps_hard_links: true,
            new_access: Access::Usual,
            has_warned: false,
        }
    }

    /// The user's `--force`, which lifts every refusal but that of [`expecting`](Self::expecting).
    pub fn forced(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Refuses to replace even a file of its own kind.
    pub fn only_new(self) -> Self {
        Self { replaces: Replaces::Nothing, ..self }
    }

    /// Replaces the file only while it holds these bytes, or what was last written through this
    /// value. `None` is for a file that should not exist yet.
    pub fn expecting(self, bytes: Option<&[u8]>) -> Self {
        Self { replaces: Replaces::Known(bytes.map(<[u8]>::to_vec)), ..self }
    }

    /// The first write also keeps the original as `NAME.bak`, unless there is one already.
    pub fn with_backup(self, wanted: bool) -> Self {
        Self { backup_due: wanted, ..self }
    }

    /// For a write that destroys the user's work. It is refused if no copy can be kept, where any
    /// other write goes ahead with a warning.
    pub fn needing_copy(self) -> Self {
        Self { needs_copy: true, ..self }
    }

    /// For a file of our own that changes often, and whose old versions would only crowd the history.
    pub fn without_copy(self) -> Self {
        Self { wants_copy: false, ..self }
    }

    /// For a name that the user did not choose, which must not reach through a symbolic link.
    pub fn replacing_links(self) -> Self {
        Self { follows_links: false, ..self }
    }

    /// For a write that must not change what the file's other names show.
    pub fn cutting_hard_links(self) -> Self {
        Self { keeps_hard_links: false, ..self }
    }

    /// If the file is new, nobody but its owner may read it.
    pub fn private(self) -> Self {
        Self { new_access: Access::Private, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// Writing.
impl UserFile {
    /// Gives the refusal that a write would, so that it can come before the work and not after.
    pub fn check(&self) -> anyhow::Result<()> {
        if self.is_stream()? {
            return Ok(());
        }
        let target = self.target();
        self.inspect(&target)?;
        let probe = tempfile::tempfile_in(target.parent().unwrap_or(&target));
        probe.map(drop).with_context(|| self.unwritable())
    }

    /// As [`check`](Self::check), for a file that will be added to and so needs no room beside it.
    pub fn check_present(&self) -> anyhow::Result<()> {
        self.inspect(&self.target()).map(drop)
    }

    /// Makes the file's folder, if that is missing.
    pub fn make_folder(&self) -> anyhow::Result<()> {
        let folder = self.path.parent().unwrap_or(&self.path);
        let failure = || format!("{}: cannot be made a folder", folder.display());
        fs::create_dir_all(folder).with_context(failure)
    }

    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<Kept> {
        if self.is_stream()? {
            fs::write(&self.path, bytes).with_context(|| self.unwritable())?;
            return Ok(Kept::default());
        }
        let kept = self.replace(bytes)?.1;
        if let Replaces::Known(known) = &mut self.replaces {
            *known = Some(bytes.to_vec());
        }
        Ok(kept)
    }

    /// Replaces the file with an empty one, for contents that come over a long time.
    pub fn create(&mut self) -> anyhow::Result<File> {
        let replaced = if self.is_stream()? { None } else { self.replace(&[])?.0 };
        replaced.map_or_else(|| File::create(&self.path), Ok).with_context(|| self.unwritable())
    }

    /// Opens the file to add to its end.
    pub fn append(&mut self) -> anyhow::Result<File> {
        let target = self.target();
        let present = if self.is_stream()? { None } else { self.inspect(&target)? };
        // Adding to a file of the same kind takes nothing away from it.
        if let Some(present) = present.filter(|old| !self.kind.fits(&self.path, &old.contents)) {
            self.keep(&target, &present)?;
        }
        let open = || File::options().append(true).create(true).open(&self.path);
        replace::despite_read_only(&self.path, open).with_context(|| self.unwritable())
    }

    /// Puts the file in the history, and refuses as a write would.
    pub fn keep_copy(&mut self) -> anyhow::Result<()> {
        let target = self.target();
        self.inspect(&target)?.map_or(Ok(()), |present| self.keep(&target, &present).map(drop))
    }

    pub fn remove(&mut self) -> anyhow::Result<()> {
        self.keep_copy()?;
        let failure = || format!("{}: cannot be removed", self.path.display());
        fs::remove_file(self.target()).with_context(failure)
    }

    /// Gives the file a name that nothing has.
    pub fn rename(&self, new: &Path) -> anyhow::Result<()> {
        ensure!(fs::symlink_metadata(new).is_err(), "{}: exists already", new.display());
        let failure = || format!("{}: cannot be renamed", self.path.display());
        fs::rename(self.target(), new).with_context(failure)
    }

    /// Also returns the open file, unless it held these bytes already.
    fn replace(&mut self, bytes: &[u8]) -> anyhow::Result<(Option<File>, Kept)> {
        let target = self.target();
        let lock = lock::folder(target.parent().unwrap_or(&target));
        // Without the lock another copy could write between our comparing and our replacing.
        if matches!(self.replaces, Replaces::Known(_)) && lock.is_err() {
            bail!("{}: another program keeps its folder locked", self.unwritable());
        }
        let present = self.inspect(&target)?;
        let (file, kept) = match &present {
            Some(present) if present.contents == bytes => return Ok((None, Kept::default())),
            Some(present)
                if self.keeps_hard_links
                    && replace::has_other_names(&target, &present.metadata) =>
            {
                let kept = self.keep(&target, present)?;
                ensure!(
                    kept.in_history || present.contents.is_empty(),
                    "{}: has several hard links, so it is rewritten only once its copy is safe",
                    self.path.display()
                );
                (replace::in_place(&target, bytes, &present.contents), kept)
            }
            _ => {
                let access = present.as_ref().map(|old| Access::SameAs(old.metadata.clone()));
                let draft = Draft::new(&target, bytes, access.as_ref().unwrap_or(&self.new_access));
                let draft = draft.with_context(|| self.unwritable())?;
                let kept = present.map(|present| self.keep(&target, &present)).transpose()?;
                (draft.commit(), kept.unwrap_or_default())
            }
        };
        let file = file.with_context(|| self.unwritable())?;
        super::changes::note_own_write(&target);
        self.backup_due = false;
        Ok((Some(file), kept))
    }

    /// Looks at what is there, and refuses if it may not be replaced.
    fn inspect(&self, target: &Path) -> anyhow::Result<Option<Present>> {
        let shown = self.path.display();
        let exists = fs::symlink_metadata(&self.path).is_ok();
        match self.replaces {
            Replaces::Nothing if exists && !self.force => {
                bail!("{shown}: exists already; --force replaces it")
            }
            Replaces::Known(None) if exists => bail!(Taken(self.path.clone())),
            _ => {}
        }
        let present = Present::read(target).with_context(|| self.unwritable())?;
        let Some(present) = present else { return Ok(None) };
        match &self.replaces {
            Replaces::Known(known) if known.as_ref() != Some(&present.contents) => {
                bail!(Taken(self.path.clone()))
            }
            Replaces::ItsKind if !self.force && !self.kind.fits(&self.path, &present.contents) => {
                let mismatch = self.kind.mismatch(&self.path, &present.contents);
                bail!("{shown}: {mismatch}; choose another name, or use --force")
            }
            _ => {}
        }
        // A rename would get round the file's own permissions.
        if !self.force && replace::is_read_only(target) {
            bail!(ReadOnly(self.path.clone()));
        }
        Ok(Some(present))
    }

    fn keep(&mut self, target: &Path, present: &Present) -> anyhow::Result<Kept> {
        if present.contents.is_empty() || !self.wants_copy {
            return Ok(Kept::default());
        }
        let backup = self.back_up(present)?;
        let written = present.metadata.modified().ok();
        let stored = History::open().and_then(|all| all.keep(target, &present.contents, written));
        if let (Err(cause), None) = (&stored, &backup) {
            let trouble = format!("{}: no copy of it can be kept: {cause:#}", self.path.display());
            ensure!(self.force || !self.needs_copy, "{trouble}; --force goes ahead without one");
            if !std::mem::replace(&mut self.has_warned, true) {
                text::tell(&format!("warning: {trouble}"));
            }
        }
        Ok(Kept { in_history: stored.is_ok(), backup })
    }

    fn back_up(&self, present: &Present) -> anyhow::Result<Option<PathBuf>> {
        let backup = self.path.with_added_extension("bak");
        let is_whole = present.contents.len() <= History::LARGEST_VERSION;
        if !self.backup_due || !is_whole || fs::symlink_metadata(&backup).is_ok() {
            return Ok(None);
        }
        Draft::new(&backup, &present.contents, &Access::SameAs(present.metadata.clone()))
            .and_then(Draft::commit)
            .with_context(|| format!("{}: cannot be written", backup.display()))?;
        Ok(Some(backup))
    }

    /// Whether it is a pipe or a device, such as /dev/stdout, which is written to and not replaced.
    fn is_stream(&self) -> anyhow::Result<bool> {
        let look = if self.follows_links { fs::metadata } else { fs::symlink_metadata };
        let Ok(found) = look(&self.path) else { return Ok(false) };
        let only_new = match &self.replaces {
            Replaces::ItsKind => false,
            Replaces::Nothing => !self.force,
            Replaces::Known(_) => true,
        };
        ensure!(only_new || !found.is_dir(), "{}: is a folder; name a file", self.path.display());
        Ok(!only_new && !found.is_file() && !found.is_symlink())
    }

    /// Replacing a symbolic link would cut it loose from the file that the user means.
    fn target(&self) -> PathBuf {
        match (self.follows_links, self.path.parent(), self.path.file_name()) {
            (false, Some(folder), Some(name)) => files::resolve(folder).join(name),
            _ => files::resolve(&self.path),
        }
    }

    fn unwritable(&self) -> String {
        format!("{}: cannot be written", self.path.display())
    }
}

/// Its message is for a command. A running program's disk has a spare and no `--force`.
#[derive(Debug, thiserror::Error)]
#[error("{}: is read-only; --force replaces it all the same", .0.display())]
pub struct ReadOnly(pub PathBuf);

impl Present {
    fn read(target: &Path) -> io::Result<Option<Self>> {
        let metadata = match fs::symlink_metadata(target) {
            Ok(metadata) if metadata.is_file() => metadata,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            _ => return Ok(None),
        };
        let mut contents = Vec::new();
        File::open(target)?.take(History::LARGEST_VERSION as u64 + 1).read_to_end(&mut contents)?;
        Ok(Some(Self { metadata, contents }))
    }
}

impl Kept {
    /// A line that tells the user how to get back what `path` held, if it held anything.
    pub fn advice(&self, path: &Path) -> Option<String> {
        let path = path.display();
        match &self.backup {
            Some(backup) => Some(format!("The old {path} is kept as {}", backup.display())),
            None if self.in_history => Some(format!(
                "The old {path} is kept; `zxsnake history {path} --restore 1` brings it back"
            )),
            None => None,
        }
    }
}
