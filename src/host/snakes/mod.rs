//! From a SNAKE argument to a snake: a file, a code, `builtin:NAME`, `saved:NAME` or
//! `IMAGE.trd:NAME`.
//!
//! Commands that take many snakes also take a folder, a whole disk, `saved:`, and sets such as
//! `builtin:ladder`.

mod named;
pub mod stored;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::files::{has_extension, read_limited};
use super::text;
use crate::snake::code::{self, CodeError};
use crate::snake::{Snake, builtin, record};
use named::{Named, choices, pick};
use stored::{on_disks, saved, with_rescued_disks};

/// The most bytes in a `.snake`, `.arena` or `.puzzle` file.
pub const TEXT_LIMIT: usize = 64 << 10;
const DISK_EXTENSIONS: [&str; 8] = ["trd", "scl", "fdi", "udi", "td0", "hfe", "zip", "$s"];

/// A snake, or the reason why it cannot be used, from a place that holds several.
pub struct Found {
    /// The SNAKE argument that names this one alone.
    pub source: String,
    pub snake: Result<Snake>,
}

enum Source<'a> {
    Builtin(&'a str),
    Saved(&'a str),
    Codes(&'a str),
    OnDisk(&'a Path, &'a str),
    Disk(&'a Path),
    Folder(&'a Path),
    File(&'a Path),
}

impl<'a> Source<'a> {
    fn of(argument: &'a Path) -> Self {
        let text = argument.to_str().filter(|_| !argument.exists()).unwrap_or_default();
        // A path may have colons of its own, as after a Windows drive letter, and so may a name.
        let mut splits = text.match_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let on_disk = splits.find(|&(path, _)| is_disk(path.as_ref()) || Path::new(path).is_file());
        match (text.split_once(':'), on_disk) {
            (Some((prefix, name)), _) if prefix.eq_ignore_ascii_case("builtin") => {
                Self::Builtin(name)
            }
            (Some((prefix, name)), _) if prefix.eq_ignore_ascii_case("saved") => Self::Saved(name),
            _ if is_code(text) => Self::Codes(text),
            (_, Some((path, name))) => Self::OnDisk(path.as_ref(), name),
            _ if argument.is_dir() => Self::Folder(argument),
            _ if is_disk(argument) => Self::Disk(argument),
            _ => Self::File(argument),
        }
    }
}

/// A damaged code counts too, unless it is more likely a missing file, such as `zxsnake1.snake`
/// or `zxsnake1999`.
fn is_code(text: &str) -> bool {
    let path = Path::new(text);
    let is_path =
        text.len() < 16 || text.contains(['/', '\\']) || is_disk(path) || is_snake_file(path);
    code::find_all(text).iter().any(|snake| snake.is_ok() || !is_path)
}

/// The one snake that an argument names.
pub fn load(argument: &Path) -> Result<Snake> {
    let shown = argument.display();
    match Source::of(argument) {
        Source::Builtin(name) => pick(builtins(), name, &shown.to_string()),
        Source::Saved(name) => saved()
            .and_then(|named| pick(named, name, &shown.to_string()))
            .map_err(with_rescued_disks),
        Source::Codes(text) => only_code(from_codes(text), &code::abridged(text)),
        Source::OnDisk(path, name) => pick(on_disks(&[path])?, name, &shown.to_string()),
        Source::Disk(path) => match on_disks(&[path])? {
            mut only if only.len() == 1 => only.remove(0).found.snake,
            several => bail!("{shown}: say which snake, as {shown}:NAME; {}", choices(&several)),
        },
        Source::Folder(_) => bail!("{shown}: is a folder; name a .snake file in it"),
        Source::File(path) => only_code(from_file(path)?, &shown.to_string()),
    }
}

/// Every snake that an argument names. One that is bad does not hide the others.
pub fn load_all(argument: &Path) -> Vec<Found> {
    let single = |snake| vec![Found { source: argument.display().to_string(), snake }];
    let all = match Source::of(argument) {
        Source::Builtin(name) => match builtin::set(name) {
            Some(set) => Ok(set.into_iter().map(found_builtin).collect()),
            None => return single(load(argument)),
        },
        Source::Saved("") => saved().map(without_names).map_err(with_rescued_disks),
        Source::Codes(text) => Ok(from_codes(text)),
        Source::File(path) => from_file(path),
        Source::Disk(path) => on_disks(&[path]).map(without_names),
        Source::Folder(path) => in_folder(path),
        _ => return single(load(argument)),
    };
    all.unwrap_or_else(|error| single(Err(error)))
}

/// Every snake that some arguments name, or the first reason why one cannot be used.
pub fn load_every(arguments: &[PathBuf]) -> Result<Vec<Snake>> {
    arguments.iter().flat_map(|argument| load_all(argument)).map(|found| found.snake).collect()
}

fn without_names(named: Vec<Named>) -> Vec<Found> {
    named.into_iter().map(|named| named.found).collect()
}

/// Whether an argument names a snake by a prefix, a code or a file's extension.
pub fn is_snake_argument(argument: &Path) -> bool {
    !matches!(Source::of(argument), Source::Folder(_) | Source::File(_)) || is_snake_file(argument)
}

/// Whether an argument can only mean snakes. A disk or a folder may be meant for something else.
pub fn is_surely_a_snake(argument: &Path) -> bool {
    !matches!(Source::of(argument), Source::Disk(_)) && is_snake_argument(argument)
}

/// An argument as it must be typed in a shell.
pub fn as_typed(argument: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || ":#./-_+".contains(c);
    if argument.chars().all(is_plain) {
        return argument.into();
    }
    format!("'{}'", argument.replace('\'', r"'\''"))
}

fn found_builtin(snake: Snake) -> Found {
    Found { source: format!("builtin:{}", snake.name().to_lowercase()), snake: Ok(snake) }
}

fn builtins() -> Vec<Named> {
    let named = |snake: Snake| Named {
        name: snake.name().to_lowercase(),
        ordinal: 1,
        place: "this program".into(),
        found: found_builtin(snake),
    };
    builtin::all().into_iter().map(named).collect()
}

pub fn is_disk(path: &Path) -> bool {
    DISK_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// The name without the `.txt` that Notepad adds.
pub fn without_txt(path: &Path) -> PathBuf {
    if has_extension(path, "txt") { path.with_extension("") } else { path.to_owned() }
}

/// A file holds one snake, or any number of codes, as a saved message does.
fn from_file(path: &Path) -> Result<Vec<Found>> {
    let shown = path.display();
    if !path.exists() && builtins().iter().any(|known| shown.to_string() == known.name) {
        bail!("{shown}: there is no such file; the built-in snake is builtin:{shown}");
    }
    let bytes = read_limited(path, TEXT_LIMIT, "a .snake file")?;
    let only = |snake| vec![Found { source: shown.to_string(), snake: Ok(snake) }];
    // `disk get` copies a snake out as its stored record, which no text begins like.
    if bytes.len() == record::SIZE && bytes[record::VERSION] == record::FORMAT {
        return record::from_bytes(&bytes).map(only).map_err(|error| anyhow!("{shown}: {error}"));
    }
    let bare = without_txt(path);
    let default_name = bare.file_stem().unwrap_or_default().to_string_lossy();
    Snake::parse(&bytes, &default_name).map(only).or_else(|error| {
        // A code in a comment must not stand in for a snake that has a mistake.
        let text = text::decode(&bytes);
        let lines: Vec<_> = text.lines().filter_map(|line| line.split(';').next()).collect();
        let codes = code::find_all(&lines.join("\n"));
        ensure!(!codes.is_empty(), "{shown}:{error}");
        Ok(codes.into_iter().map(|snake| found_in_code(snake, &shown.to_string())).collect())
    })
}

fn from_codes(text: &str) -> Vec<Found> {
    let shown = code::abridged(text);
    code::find_all(text).into_iter().map(|snake| found_in_code(snake, &shown)).collect()
}

fn found_in_code(snake: Result<Snake, CodeError>, shown: &str) -> Found {
    let source = snake.as_ref().map_or(shown.to_owned(), code::encode);
    Found { source, snake: snake.map_err(|error| anyhow!("{shown}: {error}")) }
}

fn only_code(mut found: Vec<Found>, shown: &str) -> Result<Snake> {
    // A reply often quotes the code that it answers.
    found.dedup_by(|one, other| one.source == other.source);
    ensure!(found.len() == 1, "{shown}: has {} codes; give them one at a time", found.len());
    found.remove(0).snake
}

pub fn is_snake_file(path: &Path) -> bool {
    has_extension(&without_txt(path), "snake")
}

fn in_folder(folder: &Path) -> Result<Vec<Found>> {
    let paths = fs::read_dir(folder).and_then(|list| list.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.with_context(|| format!("{}: cannot be read", folder.display()))?;
    // macOS leaves a `._NAME.snake` beside each file that it copies to a stick.
    let is_hidden = |path: &Path| path.file_name().is_some_and(|n| n.as_encoded_bytes()[0] == b'.');
    let holds_snakes = |path: &Path| is_disk(path) || is_snake_file(path);
    paths.retain(|path| holds_snakes(path) && !is_hidden(path) && !path.is_dir());
    if paths.is_empty() {
        bail!("{}: holds no .snake files and no disks", folder.display());
    }
    paths.sort();
    Ok(paths.iter().flat_map(|path| load_all(path)).collect())
}
