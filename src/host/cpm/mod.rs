//! What a CP/M drive can be on this computer: a folder, or a disc image.

mod folder;

use std::path::Path;

use anyhow::anyhow;

use self::folder::Folder;
use super::files::read_limited;
use crate::cpm::{Disc, Drive};

/// It is an empty drive if it cannot be read.
pub fn current_folder(force: bool) -> Box<dyn Drive> {
    Box::new(Folder::new(Path::new("."), force))
}

/// `force` lets a folder's files be erased or overwritten even if the history cannot keep them.
pub fn open_drive(path: &Path, force: bool) -> anyhow::Result<Box<dyn Drive>> {
    if path.is_dir() {
        return Ok(Box::new(Folder::new(path, force)));
    }
    let image = read_limited(path, Disc::LARGEST_IMAGE, "a DSK image")?;
    let disc = Disc::parse(image, path.display().to_string());
    Ok(Box::new(disc.map_err(|cause| anyhow!("{}: {cause}", path.display()))?))
}
