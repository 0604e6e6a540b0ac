//! Names and folders for new files that must replace nothing.

use std::path::{Path, PathBuf};

use anyhow::anyhow;

use super::shared_file::{SharedFile, Taken};
use crate::host::files::data_folder;

/// Saves as `STEM.EXTENSION`, or `STEM-2.EXTENSION` and so on, in the first folder that takes it:
/// that of the file `beside`, then `saved` in the data folder, then the temporary folder.
pub fn save_new(
    beside: Option<&Path>,
    stem: &str,
    extension: &str,
    bytes: &[u8],
) -> anyhow::Result<PathBuf> {
    Ok(Places::new(beside, stem, extension).create(bytes)?.path().to_owned())
}

pub(super) struct Places {
    folders: Vec<PathBuf>,
    stem: String,
    extension: String,
}

impl Places {
    pub fn new(beside: Option<&Path>, stem: &str, extension: &str) -> Self {
        let folders = [
            beside.and_then(Path::parent).map(Path::to_owned),
            data_folder().ok().map(|folder| folder.join("saved")),
            Some(std::env::temp_dir()),
        ];
        Self::among(folders.into_iter().flatten().collect(), stem, extension)
    }

    pub fn among(folders: Vec<PathBuf>, stem: &str, extension: &str) -> Self {
        // A name within a zip can be longer than a file system allows.
        let stem = host_name(&stem[..stem.floor_char_boundary(200)], |_| "_".to_owned());
        Self { folders, stem, extension: extension.to_owned() }
    }

    pub fn create(&self, bytes: &[u8]) -> anyhow::Result<SharedFile> {
        let mut first_failure = None;
        for folder in &self.folders {
            for path in self.names_in(folder) {
                let mut file = SharedFile::new(&path, None);
                match file.write(bytes) {
                    Ok(()) => return Ok(file),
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

    /// Looks only in the first folder: elsewhere a namesake may come from another disk.
    pub fn newest_existing(&self) -> Option<PathBuf> {
        self.names_in(self.folders.first()?).take_while(|path| path.is_file()).last()
    }

    fn names_in(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        let Self { stem, extension, .. } = self;
        (1..).map(move |number| match number {
            1 => folder.join(format!("{stem}.{extension}")),
            _ => folder.join(format!("{stem}-{number}.{extension}")),
        })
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
