//! `zxsnake export`

use std::path::PathBuf;

use anyhow::ensure;
use serde_json::json;

use super::output::{self, tell_where_kept};
use crate::assets;
use crate::host::files;
use crate::host::text::printable;
use crate::host::writing::{Kind, UserFile};

const EXPORTS: [(&str, &str); 3] = [
    ("snake.tap", "the game on tape, for a 48K or any later Spectrum"),
    ("snake.trd", "the game on a TR-DOS disk, where it keeps its snakes"),
    ("dos.rom", "the built-in DOS ROM, for a Beta 128 interface"),
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Replace files that differ, even a disk that snakes have been saved on
    #[arg(long)]
    force: bool,
    /// Print the files' paths as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut exports = Vec::new();
    for (name, purpose) in EXPORTS {
        let (path, bytes) = (args.folder.join(name), assets::file(name)?);
        let is_ours = path.is_file()
            && files::read_limited(&path, bytes.len(), name).is_ok_and(|old| old == bytes);
        ensure!(
            args.force || !path.exists() || is_ours,
            "{}: is there already, with other contents; choose another folder, or use --force",
            path.display()
        );
        let file = (!is_ours).then(|| UserFile::new(&path, Kind::Any).forced(args.force));
        exports.push((path, file, bytes, purpose));
    }
    let (mut paths, mut text) = (Vec::new(), String::new());
    for (path, file, bytes, purpose) in exports {
        if let Some(mut file) = file {
            file.make_folder()?;
            tell_where_kept(&file.write(bytes)?, &path);
        }
        let path = path.display().to_string();
        text += &format!("{}: {purpose}\n", printable(&path));
        paths.push(path);
    }
    if args.json {
        output::print_json(&json!({ "files": paths }))
    } else {
        Ok(output::print(&text)?)
    }
}
