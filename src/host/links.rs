//! Lets a saved state find its disks' files again, without naming them.
//!
//! A state may come from a stranger, who must not choose a file for us to write. So it holds only a
//! random key, and `links` in the data folder has a file of that name with the disk's path in it.

use std::fs;
use std::path::{Path, PathBuf};

use super::files;
use super::writing::{Kind, UserFile};

const KEY_LENGTH: usize = 32;

fn folder() -> Option<PathBuf> {
    Some(files::data_folder().ok()?.join("links"))
}

/// A file always has the same key. `None` if the data folder cannot keep it.
pub fn key_for(file: &Path) -> Option<String> {
    let file = files::resolve(file);
    let mut keys =
        files::list(&folder()?).filter_map(|it| Some(it.file_name()?.to_str()?.to_owned()));
    keys.find(|key| file_of(key).as_ref() == Some(&file)).or_else(|| {
        let key = format!("{:0KEY_LENGTH$x}", rand::random::<u128>());
        let mut link = UserFile::new(&folder()?.join(&key), Kind::Any).only_new().private();
        link.make_folder().ok()?;
        link.write(file.to_str()?.as_bytes()).ok().map(|_| key)
    })
}

pub fn file_of(key: &str) -> Option<PathBuf> {
    let is_key = key.len() == KEY_LENGTH && key.bytes().all(|byte| byte.is_ascii_hexdigit());
    let link = folder().filter(|_| is_key)?.join(key);
    fs::read_to_string(link).ok().map(PathBuf::from)
}
