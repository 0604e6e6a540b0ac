//! A hill as a folder: its rules in `hill.txt`, and a file in `challengers/` for each challenge.
//!
//! A challenge only ever adds a file, whose name no other snake's has, so git merges any two. All
//! else is made from those files, and `.gitignore` keeps it out of the repository.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::arenas::Folders;
use super::files::{has_extension, read_limited};
use super::snakes::{self, TEXT_LIMIT};
use super::text;
use super::writing::{Kind, UserFile};
use crate::snake::arena::name_from;
use crate::snake::hill::Rules;
use crate::snake::{Arena, Snake, code};

const RULES: &str = "hill.txt";
const CHALLENGERS: &str = "challengers";
const PAGE: &str = "index.html";
const STANDINGS: &str = "standings.txt";

pub struct HillFolder {
    path: PathBuf,
    force: bool,
    is_new: bool,
    /// The highest number that a challenger's file has.
    last_number: u64,
}

impl HillFolder {
    pub fn new(path: &Path, force: bool) -> Result<Self> {
        ensure!(!path.is_file(), "{}: is a file; name the hill's folder first", path.display());
        Ok(Self {
            path: path.to_owned(),
            force,
            is_new: !path.join(RULES).exists(),
            last_number: 0,
        })
    }

    pub fn rules_path(&self) -> PathBuf {
        self.path.join(RULES)
    }

    pub fn page_path(&self) -> PathBuf {
        self.path.join(PAGE)
    }

    /// `None` if there is no hill here yet.
    pub fn rules(&self) -> Result<Option<Rules>> {
        if self.is_new {
            return Ok(None);
        }
        let path = self.rules_path();
        let file = read_limited(&path, TEXT_LIMIT, "a hill's rules")?;
        let rules = Rules::parse(&file, |name| self.arena(name));
        rules.map(Some).map_err(|error| anyhow!("{}:{error}", path.display()))
    }

    /// An arena from anywhere else would make the results depend on who runs the hill.
    fn arena(&self, name: &str) -> Result<Arena> {
        let file = self.arena_path(name);
        let is_known = Arena::named(name).is_some() || file.exists();
        ensure!(is_known, "{name} is not a built-in arena, and there is no {}", file.display());
        Folders::around(&[]).load(if Arena::named(name).is_some() { name.as_ref() } else { &file })
    }

    fn arena_path(&self, name: &str) -> PathBuf {
        self.path.join(format!("{name}.arena"))
    }

    /// In the order of their numbers. Two with one number, as a merge leaves them, go by name.
    pub fn challengers(&mut self) -> Result<Vec<Snake>> {
        let folder = self.path.join(CHALLENGERS);
        if !folder.exists() {
            return Ok(Vec::new());
        }
        let unreadable = || format!("{}: cannot be read", folder.display());
        let mut numbered = Vec::new();
        for entry in fs::read_dir(&folder).with_context(unreadable)? {
            let path = entry.with_context(unreadable)?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            match name.split_once('-').and_then(|(number, _)| number.parse::<u32>().ok()) {
                _ if name.starts_with('.') || !has_extension(&path, "snake") => {}
                Some(number) => numbered.push((number, name, path)),
                None => text::tell(&format!(
                    "left out {}: its name has no number; give it to `zxsnake hill` as a SNAKE",
                    path.display()
                )),
            }
        }
        numbered.sort();
        self.last_number = numbered.last().map_or(0, |&(number, ..)| number.into());
        numbered.iter().map(|(_, _, path)| load_challenger(path)).collect()
    }

    /// Gives any refusal before a file is changed, and makes the hill if it is new.
    pub fn prepare(&self, rules: &Rules) -> Result<()> {
        self.made_file(PAGE, Kind::Html).make_folder()?;
        self.made_file(PAGE, Kind::Html).check()?;
        self.made_file(STANDINGS, Kind::Text).check()?;
        if !self.is_new {
            return Ok(());
        }
        let (arena, name) = (&rules.arena, rules.arena.name());
        if self.arena(name).ok().as_ref() != Some(arena) {
            let file = UserFile::new(&self.arena_path(name), Kind::Text);
            file.only_new().forced(self.force).write(arena.to_string().as_bytes())?;
        }
        let mut ignored = self.file(".gitignore", Kind::Text);
        let lines =
            format!("\n# zxsnake hill makes these from the other files.\n/{PAGE}\n/{STANDINGS}\n");
        let lines = if ignored.path().exists() { &lines } else { lines.trim_start() };
        let written = ignored.append()?.write_all(lines.as_bytes());
        written.with_context(|| format!("{}: cannot be written", ignored.path().display()))?;
        self.file(RULES, Kind::Text).only_new().write(rules.to_string().as_bytes()).map(drop)
    }

    pub fn add_challenger(&mut self, snake: &Snake) -> Result<PathBuf> {
        let mut open = snake.clone();
        open.set_password("");
        self.last_number += 1;
        let digest = crc32fast::hash(code::encode(&open).as_bytes());
        let name = name_from(&open.screen_name());
        let name = format!("{CHALLENGERS}/{:04}-{name}-{digest:08x}.snake", self.last_number);
        let mut file = self.file(&name, Kind::Snake).only_new();
        file.make_folder()?;
        file.write(open.to_string().as_bytes())?;
        Ok(file.path().to_owned())
    }

    pub fn publish(&self, page: &str, standings: &str) -> Result<()> {
        self.made_file(STANDINGS, Kind::Text).write(standings.as_bytes())?;
        self.made_file(PAGE, Kind::Html).write(page.as_bytes()).map(drop)
    }

    /// The folder may have come from a stranger's repository, links and all.
    fn file(&self, name: &str, kind: Kind) -> UserFile {
        UserFile::new(&self.path.join(name), kind).replacing_links().forced(self.force)
    }

    /// In a folder that was no hill until now, a file of this name is somebody else's.
    fn made_file(&self, name: &str, kind: Kind) -> UserFile {
        if self.is_new { self.file(name, kind).only_new() } else { self.file(name, kind) }
    }
}

/// Empty text is a snake without cards, but the hill never writes that, so the file is damaged.
fn load_challenger(path: &Path) -> Result<Snake> {
    let is_empty = path.metadata().is_ok_and(|file| file.len() == 0);
    ensure!(!is_empty, "{}: is empty; restore it, or delete it to withdraw it", path.display());
    snakes::load(path)
}
