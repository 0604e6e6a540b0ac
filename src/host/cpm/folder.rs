//! A folder as a CP/M drive.
//!
//! Its files are the regular ones whose names fit eight and three characters, in any letter case.
//! User 0's are in the folder itself, and another user's in a folder named by the number. No
//! symbolic link is followed, and a name is always one plain component of a path, so a program
//! reaches nothing else.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use crate::cpm::{Drive, DriveWriter, Entry, LARGEST_FILE, Name};
use crate::host::files;
use crate::host::writing::{Kind, UserFile, host_name, save_new};

pub struct Folder {
    path: PathBuf,
    force: bool,
    /// Files that a program has erased or renamed. An editor saves by giving a new file the old
    /// one's name, and that file should have the old one's spelling and mode.
    former: BTreeMap<(u8, Name), HostFile>,
}

struct HostFile {
    path: PathBuf,
    metadata: Metadata,
}

impl Folder {
    pub fn new(path: &Path, force: bool) -> Self {
        Self { path: path.to_owned(), force, former: BTreeMap::new() }
    }

    /// It need not exist. `None` if something other than a folder has its name.
    fn area(&self, user: u8) -> Option<PathBuf> {
        if user == 0 {
            return Some(self.path.clone());
        }
        let path = self.path.join(user.to_string());
        fs::symlink_metadata(&path).map_or(true, |found| found.is_dir()).then_some(path)
    }

    /// Of files whose names differ only in case, it has the one in capitals.
    fn files(&self, user: u8, pattern: Name) -> BTreeMap<Name, HostFile> {
        let paths = self.area(user).into_iter().flat_map(|area| files::list(&area));
        let named = paths.filter_map(|path| Some((cpm_name(path.file_name()?.to_str()?)?, path)));
        let mut named: Vec<_> = named.filter(|(name, _)| name.matches(pattern)).collect();
        named.sort();
        let is_usable = |file: &Metadata| file.is_file() && file.len() <= LARGEST_FILE as u64;
        let usable = named.into_iter().rev().filter_map(|(name, path)| {
            let metadata = fs::symlink_metadata(&path).ok().filter(is_usable)?;
            Some((name, HostFile { path, metadata }))
        });
        usable.collect()
    }

    fn find(&self, user: u8, name: Name) -> anyhow::Result<HostFile> {
        let file = self.files(user, name).remove(&name);
        file.ok_or_else(|| anyhow::anyhow!("{}: {name} has gone", self.path.display()))
    }

    /// Where a file that does not exist is to go.
    fn new_path(&self, user: u8, name: Name) -> anyhow::Result<PathBuf> {
        let former = self.former.get(&(user, name)).map(|file| file.path.clone());
        let path = self.area(user).map(|area| former.unwrap_or_else(|| area.join(spelling(name))));
        let path = path.filter(|path| fs::symlink_metadata(path).is_err()).ok_or_else(|| {
            let folder = self.path.display();
            anyhow::anyhow!(
                "{folder}: {name} cannot be made, as a link, a folder or a file of over 8 MiB is \
                 in its way; move that, or use another name"
            )
        })?;
        self.user_file(&path).make_folder()?;
        Ok(path)
    }

    fn inherit_mode(&mut self, user: u8, name: Name, path: &Path) {
        if let Some(former) = self.former.remove(&(user, name)) {
            // Some file systems have no modes.
            let _ = fs::set_permissions(path, former.metadata.permissions());
        }
    }

    fn user_file(&self, path: &Path) -> UserFile {
        let file = UserFile::new(path, Kind::Any).replacing_links().cutting_hard_links();
        file.needing_copy().forced(self.force)
    }

    fn try_write(&mut self, user: u8, name: Name, bytes: &[u8]) -> anyhow::Result<()> {
        let path =
            self.find(user, name).map(|file| file.path).or_else(|_| self.new_path(user, name))?;
        self.user_file(&path).write(bytes)?;
        self.inherit_mode(user, name, &path);
        Ok(())
    }

    fn try_rename(&mut self, user: u8, old: Name, new: Name) -> anyhow::Result<()> {
        let (file, path) = (self.find(user, old)?, self.new_path(user, new)?);
        // An editor renames the old text to .BAK, and its user will look for it by its own name.
        if old.kind() != "$$$" {
            self.user_file(&file.path).keep_copy()?;
        }
        self.user_file(&file.path).rename(&path)?;
        self.inherit_mode(user, new, &path);
        self.former.insert((user, old), file);
        Ok(())
    }
}

impl Drive for Folder {
    fn description(&self) -> String {
        if self.path == Path::new(".") {
            "the current folder".into()
        } else {
            self.path.display().to_string()
        }
    }

    fn list(&self, user: u8, pattern: Name) -> Vec<Entry> {
        let entry = |(name, HostFile { metadata, .. })| {
            let attributes = if metadata.permissions().readonly() { Entry::READ_ONLY } else { 0 };
            Entry { name, bytes: metadata.len() as usize, attributes }
        };
        self.files(user, pattern).into_iter().map(entry).collect()
    }

    fn left_out(&self, user: u8) -> usize {
        let is_hidden =
            |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
        let paths = self.area(user).into_iter().flat_map(|area| files::list(&area));
        let all = paths.filter(|path| !path.is_dir() && !is_hidden(path)).count();
        all.saturating_sub(self.files(user, Name::ANY).len())
    }

    fn read(&self, user: u8, name: Name) -> Result<Vec<u8>, String> {
        let read = |file: HostFile| files::read_limited(&file.path, LARGEST_FILE, "CP/M");
        self.find(user, name).and_then(read).map_err(message)
    }

    fn writer(&mut self) -> Option<&mut dyn DriveWriter> {
        Some(self)
    }
}

impl DriveWriter for Folder {
    fn write(&mut self, user: u8, name: Name, bytes: &[u8]) -> Result<(), String> {
        self.try_write(user, name, bytes).map_err(|error| {
            let rescue = || save_new(None, name.stem(), "rescued", bytes).ok();
            match (!bytes.is_empty()).then(rescue).flatten() {
                Some(spare) => {
                    format!("{error:#}; what was to be written is in {}", spare.display())
                }
                None => message(error),
            }
        })
    }

    fn erase(&mut self, user: u8, name: Name) -> Result<(), String> {
        let file = self.find(user, name).map_err(message)?;
        self.user_file(&file.path).remove().map_err(message)?;
        self.former.insert((user, name), file);
        Ok(())
    }

    fn rename(&mut self, user: u8, old: Name, new: Name) -> Result<(), String> {
        self.try_rename(user, old, new).map_err(message)
    }
}

fn message(error: anyhow::Error) -> String {
    format!("{error:#}")
}

/// What some host cannot have in a name is spelt as `%` and two hex digits.
fn spelling(name: Name) -> String {
    let [stem, kind] =
        [name.stem(), name.kind()].map(|it| it.replace('%', "%25").replace('.', "%2E"));
    let plain = if kind.is_empty() { stem } else { format!("{stem}.{kind}") };
    host_name(&plain, |c| format!("%{:02X}", u32::from(c)))
}

fn cpm_name(spelling: &str) -> Option<Name> {
    let unescape = |text: &str| {
        let mut pieces = text.split('%');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| {
            match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
                Some(code) => format!("{text}{}{}", char::from(code), &piece[2..]),
                None => format!("{text}%{piece}"),
            }
        })
    };
    let (stem, kind) = spelling.split_once('.').unwrap_or((spelling, ""));
    Name::new(&unescape(stem), &unescape(kind)).filter(|_| !kind.contains('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_is_one_plain_component_and_is_read_back() {
        for (stem, kind, spelt) in [
            ("cp/m", "doc", "CP%2FM.DOC"),
            ("..", "", "%2E%2E"),
            ("..\\x", "/", "%2E%2E%5CX.%2F"),
            ("con", "", "%43ON"),
            ("100%", "$$$", "100%25.$$$"),
        ] {
            let name = Name::new(stem, kind).unwrap();
            assert_eq!((&*spelling(name), cpm_name(spelt)), (spelt, Some(name)));
        }
    }

    #[test]
    fn a_name_that_does_not_fit_is_no_file() {
        for name in [".profile", "ninechars.txt", "a.html", "a.b.c", "é.txt", "a?.txt", "%00"] {
            assert_eq!(cpm_name(name), None, "{name}");
        }
        assert_eq!(cpm_name("5%.Txt"), Name::new("5%", "TXT"));
    }
}
