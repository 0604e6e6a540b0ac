//! Reads the file of `--script`.

use std::path::Path;

use anyhow::anyhow;

use super::{files, text};
use crate::session::Script;

const LARGEST_FILE: usize = 4 << 20;

pub fn read(path: &Path) -> anyhow::Result<Script> {
    let bytes = files::read_limited(path, LARGEST_FILE, "a script")?;
    Script::parse(&text::decode(&bytes)).map_err(|error| anyhow!("{}:{error:#}", path.display()))
}
