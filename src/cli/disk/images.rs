//! One command on several disks.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::names::{self, Pattern};
use crate::cli::is_closed_pipe;
use crate::disk::{Entry, Image};
use crate::host::text::tell;

/// `IMAGE... NAME...`, and which of the names have been found so far.
pub struct Selection {
    pub images: Vec<PathBuf>,
    names: Vec<(String, bool)>,
}

impl Selection {
    /// A further image is a file that exists, and whose extension is too long to be a type.
    pub fn new(first: &Path, rest: &[PathBuf]) -> Self {
        let is_image = |path: &&PathBuf| {
            path.is_file() && path.extension().is_some_and(|extension| extension.len() > 1)
        };
        let (images, names) = rest.split_at(rest.iter().take_while(is_image).count());
        Self {
            images: [&[first.to_owned()], images].concat(),
            names: names.iter().map(|name| (name.to_string_lossy().into_owned(), false)).collect(),
        }
    }

    pub fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    pub fn is_several(&self) -> bool {
        self.images.len() > 1
    }

    /// The files that each name means on this disk. One of several disks may lack a name.
    pub fn matches(&mut self, image: &Image, path: &Path) -> anyhow::Result<Vec<Matches>> {
        let (is_several, mut all) = (self.is_several(), Vec::new());
        for (name, is_found) in &mut self.names {
            let files = Pattern(name).select(&image.files());
            ensure!(is_several || !files.is_empty(), names::missing(path, name));
            *is_found |= !files.is_empty();
            all.push(Matches { name: name.clone(), files });
        }
        Ok(all)
    }

    /// The files that any name means, in the catalogue's order; with no name, all of them.
    pub fn files(&mut self, image: &Image, path: &Path) -> anyhow::Result<Vec<Entry>> {
        let matches = self.matches(image, path)?;
        let is_named = |file: &Entry| matches.iter().any(|it| it.files.contains(file));
        Ok(image.files().into_iter().filter(|file| matches.is_empty() || is_named(file)).collect())
    }

    pub fn for_each(
        mut self,
        mut job: impl FnMut(&Path, &mut Self) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        for_each(&self.images.clone(), |path| job(path, &mut self))?;
        match self.names.iter().find(|(_, is_found)| !is_found) {
            Some((name, _)) => bail!("none of the disks has a file \"{name}\""),
            None => Ok(()),
        }
    }
}

pub struct Matches {
    pub name: String,
    pub files: Vec<Entry>,
}

/// A disk that fails is reported, and the rest still have their turn.
pub fn for_each(
    images: &[PathBuf],
    mut job: impl FnMut(&Path) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut failures = 0;
    for image in images {
        match job(image) {
            Err(error) if images.len() > 1 && !is_closed_pipe(&error) => {
                tell(&format!("{error:#}"));
                failures += 1;
            }
            outcome => outcome?,
        }
    }
    ensure!(failures == 0, "{failures} of the {} disks failed", images.len());
    Ok(())
}
