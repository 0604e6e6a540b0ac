//! Names and folders for new files that must replace nothing.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::replace::Access;
use super::{Kind, Taken, UserFile};
use crate::host::files;

/// Saves as `STEM.EXTENSION`, or `STEM-2.EXTENSION` and so on, in the first of the [`Places`] that
/// takes it.
pub fn save_new(
    beside: Option<&Path>,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> anyhow::Result<PathBuf> {
    Ok(Places::new(beside, stem, extension).create(bytes)?.path().to_owned())
}

/// Where a new file may go, with the best folder first.
pub struct Places {
    folders: Vec<(PathBuf, Access)>,
    stem: String,
    extension: String,
}

impl Places {
    /// The folder of the file `beside`, then `saved` in the data folder, then the temporary folder.
    /// What comes of a private file is as private, and so is all in the temporary folder.
    pub fn new(beside: Option<&Path>, stem: &str, extension: &str) -> Self {
        let model = beside.and_then(|file| fs::metadata(file).ok());
        let access = model.map_or(Access::Usual, Access::Like);
        let folders = [
            beside.and_then(Path::parent).map(|folder| (folder.to_owned(), access.clone())),
            files::data_folder().ok().map(|folder| (folder.join("saved"), access)),
            Some((files::temporary_folder(), Access::Private)),
        ];
        Self::among(folders.into_iter().flatten().collect(), stem, extension)
    }

    pub fn only_in(folder: &Path, stem: &str, extension: &str) -> Self {
        Self::among(vec![(folder.to_owned(), Access::Usual)], stem, extension)
    }

    fn among(folders: Vec<(PathBuf, Access)>, stem: &str, extension: &str) -> Self {
        // A name within a zip can be longer than a file system allows.
        let stem = host_name(&stem[..stem.floor_char_boundary(200)], |_| "_".to_owned());
        Self { folders, stem, extension: extension.to_owned() }
    }

    /// The file that it returns goes on to replace only what it wrote itself.
    pub fn create(&self, bytes: &[u8]) -> anyhow::Result<UserFile> {
        let mut first_failure = None;
        for (folder, access) in &self.folders {
            for number in 1.. {
                let file =
                    UserFile::new(&folder.join(self.name(number)), Kind::Any).expecting(None);
                let mut file = UserFile { new_access: access.clone(), ..file };
                match file.make_folder().and_then(|()| file.write(bytes)) {
                    Ok(_) => return Ok(file),
                    Err(error) if error.is::<Taken>() => {}
                    Err(error) => {
                        first_failure.get_or_insert(error);
                        break;
                    }
                }
            }
        }
        Err(first_failure.unwrap_or_else(|| anyhow!("there is no folder to save in")))
    }

    /// The files that earlier runs made, for each folder, and in the order of their numbers.
    pub fn existing(&self) -> Vec<Vec<PathBuf>> {
        let in_folder = |(folder, access): &(PathBuf, Access)| {
            let numbered = |path: PathBuf| Some((self.number(path.file_name()?.to_str()?)?, path));
            let mut found: Vec<_> = files::list(folder).filter_map(numbered).collect();
            // Others write to the temporary folder too.
            let is_shared = matches!(access, Access::Private);
            found.retain(|(_, path)| path.is_file() && (!is_shared || files::is_own(path)));
            found.sort();
            found.into_iter().map(|(_, path)| path).collect()
        };
        self.folders.iter().map(in_folder).collect()
    }

    fn name(&self, number: u32) -> String {
        let Self { stem, extension, .. } = self;
        match number {
            1 => format!("{stem}.{extension}"),
            _ => format!("{stem}-{number}.{extension}"),
        }
    }

    fn number(&self, name: &str) -> Option<u32> {
        let digits = name.strip_prefix(&self.stem)?.trim_matches(|c: char| !c.is_ascii_digit());
        Some(digits.parse().unwrap_or(1)).filter(|&number| self.name(number) == name)
    }
}

/// Turns text from a user's file into one plain path component on any system. `replace` spells
/// each character that cannot stay.
pub fn host_name(text: &str, replace: impl Fn(char) -> String) -> String {
    let first_word = text.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_device = matches!(
        first_word.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    );
    let spell = |(at, c): (usize, char)| {
        let bad_start = at == 0 && (is_device || ". -".contains(c));
        let bad_end = at + c.len_utf8() == text.len() && ". ".contains(c);
        let bad = bad_start || bad_end || c.is_control() || r#"/\:*?"<>|"#.contains(c);
        if bad { replace(c) } else { c.to_string() }
    };
    text.char_indices().map(spell).collect()
}
