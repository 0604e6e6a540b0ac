//! From a SNAKE argument to a snake: a file, `builtin:NAME`, `saved:NAME` or `IMAGE.trd:NAME`.
//!
//! Commands that take many snakes also take a folder, a whole disk, `saved:`, and sets such as
//! `builtin:ladder`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::files::{has_extension, read_limited};
use super::game_disk;
use super::open::open_disk;
use crate::disk::Image;
use crate::snake::{Snake, builtin, record, slots};

/// The most bytes in a `.snake` or `.arena` file.
pub const TEXT_LIMIT: usize = 64 << 10;
const DISK_EXTENSIONS: [&str; 4] = ["trd", "scl", "zip", "$s"];

/// A snake, or the reason why it cannot be used, from a place that holds several.
pub struct Found {
    /// The SNAKE argument that names this one alone.
    pub source: String,
    pub snake: Result<Snake>,
}

enum Source<'a> {
    Builtin(&'a str),
    Saved(&'a str),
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
            (_, Some((path, name))) => Self::OnDisk(path.as_ref(), name),
            _ if argument.is_dir() => Self::Folder(argument),
            _ if is_disk(argument) => Self::Disk(argument),
            _ => Self::File(argument),
        }
    }
}

/// The one snake that an argument names.
pub fn load(argument: &Path) -> Result<Snake> {
    let shown = argument.display();
    match Source::of(argument) {
        Source::Builtin(name) => pick(builtins(), name, &shown.to_string()),
        Source::Saved(name) => pick(saved()?, name, &shown.to_string()),
        Source::OnDisk(path, name) => pick(on_disk(path)?, name, &shown.to_string()),
        Source::Disk(path) => match on_disk(path)? {
            mut only if only.len() == 1 => only.remove(0).1.snake,
            several => bail!("{shown}: say which snake, as {shown}:NAME; {}", choices(&several)),
        },
        Source::Folder(_) => bail!("{shown}: is a folder; name a .snake file in it"),
        Source::File(path) => from_file(path),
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
        Source::Saved("") => saved().map(without_names),
        Source::Disk(path) => on_disk(path).map(without_names),
        Source::Folder(path) => in_folder(path),
        _ => return single(load(argument)),
    };
    all.unwrap_or_else(|error| single(Err(error)))
}

/// Snakes, each under the name by which it can be asked for.
type Named = Vec<(String, Found)>;

fn without_names(named: Named) -> Vec<Found> {
    named.into_iter().map(|(_, found)| found).collect()
}

fn pick(mut named: Named, name: &str, argument: &str) -> Result<Snake> {
    // TR-DOS tells `a` from `A`, so an exact match comes first. Then a Cyrillic name finds the
    // snake that was stored under its Latin spelling, and a long name the snake that bears it.
    let on_screen = Snake::new(name).screen_name();
    let like = |known: &str| !name.trim().is_empty() && known.eq_ignore_ascii_case(&on_screen);
    let mut wanted = Snake::new("");
    wanted.set_long_name(name);
    let is_long = wanted.name().chars().count() > crate::snake::NAME_LENGTH;
    let bears_it =
        |found: &Found| found.snake.as_ref().is_ok_and(|snake| snake.name() == wanted.name());
    let index = (named.iter().position(|(known, _)| known == name))
        .or_else(|| {
            named
                .iter()
                .position(|(known, found)| if is_long { bears_it(found) } else { like(known) })
        })
        .with_context(|| format!("{argument}: there is no such snake; {}", choices(&named)))?;
    named.swap_remove(index).1.snake
}

fn choices(named: &Named) -> String {
    let names: Vec<_> = named.iter().map(|(name, _)| name.as_str()).collect();
    format!("choose from {}", names.join(", "))
}

fn found_builtin(snake: Snake) -> Found {
    Found { source: format!("builtin:{}", snake.name().to_lowercase()), snake: Ok(snake) }
}

fn builtins() -> Named {
    let all = builtin::all().into_iter();
    all.map(|snake| (snake.name().to_lowercase(), found_builtin(snake))).collect()
}

pub fn is_disk(path: &Path) -> bool {
    DISK_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

/// The name without the `.txt` that Notepad adds.
pub fn without_txt(path: &Path) -> PathBuf {
    if has_extension(path, "txt") { path.with_extension("") } else { path.to_owned() }
}

fn from_file(path: &Path) -> Result<Snake> {
    let shown = path.display();
    if !path.exists() && builtins().iter().any(|(name, _)| shown.to_string() == *name) {
        bail!("{shown}: there is no such file; the built-in snake is builtin:{shown}");
    }
    let bytes = read_limited(path, TEXT_LIMIT, "a .snake file")?;
    // `disk get` copies a snake out as its stored record, which no text begins like.
    if bytes.len() == record::SIZE && bytes[record::VERSION] == record::FORMAT {
        return record::from_bytes(&bytes).map_err(|error| anyhow!("{shown}: {error}"));
    }
    let bare = without_txt(path);
    let default_name = bare.file_stem().unwrap_or_default().to_string_lossy();
    Snake::parse(&bytes, &default_name).map_err(|error| anyhow!("{shown}:{error}"))
}

fn in_folder(folder: &Path) -> Result<Vec<Found>> {
    let paths = fs::read_dir(folder).and_then(|list| list.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.with_context(|| format!("{}: cannot be read", folder.display()))?;
    // macOS leaves a `._NAME.snake` beside each file that it copies to a stick.
    let is_hidden = |path: &Path| path.file_name().is_some_and(|n| n.as_encoded_bytes()[0] == b'.');
    let holds_snakes = |path: &Path| is_disk(path) || has_extension(&without_txt(path), "snake");
    paths.retain(|path| holds_snakes(path) && !is_hidden(path) && !path.is_dir());
    if paths.is_empty() {
        bail!("{}: holds no .snake files and no disks", folder.display());
    }
    paths.sort();
    Ok(paths.iter().flat_map(|path| load_all(path)).collect())
}

fn saved() -> Result<Named> {
    let path = game_disk::path()?;
    if !path.exists() {
        bail!("{}: no snake has been saved yet; make one in the game first", path.display());
    }
    on_disk(&path)
}

fn on_disk(path: &Path) -> Result<Named> {
    let shown = path.display();
    let image = open_disk(path)?.image;
    let found = |(name, bytes): (String, Vec<u8>)| {
        let source = format!("{shown}:{name}");
        let snake = record::from_bytes(&bytes).map_err(|error| anyhow!("{source}: {error}"));
        (name, Found { source, snake })
    };
    let named: Named = records(&image).into_iter().map(found).collect();
    if named.is_empty() {
        bail!("{shown}: there are no snakes on this disk; the game's FILE menu saves them there");
    }
    Ok(named)
}

/// The stored records on a disk, each with its name. The game's slots come before the snake files,
/// since they hold the latest changes.
fn records(image: &Image) -> Vec<(String, Vec<u8>)> {
    let slots_file = image.find(slots::FILE_NAME, slots::FILE_TYPE).map(|entry| image.read(&entry));
    let in_slots = slots_file.iter().filter_map(|file| slots::newest(file.data())).flatten();
    let name = |bytes: &[u8]| Some(record::from_bytes(bytes).ok()?.screen_name());
    let mut records: Vec<_> =
        in_slots.filter_map(|bytes| Some((name(bytes)?, bytes.to_vec()))).collect();
    for entry in image.files().iter().filter(|entry| entry.kind == record::FILE_TYPE) {
        let file = (entry.name.to_string(), image.read(entry).data().to_vec());
        if !records.contains(&file) {
            records.push(file);
        }
    }
    records
}
