//! `zxsnake arenas`, and the `--arena` flag of the commands that fight snakes.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::lineup::Column;
use super::phrases::listed;
use super::{BadUsage, output};
use crate::host::arenas::{self, Folders};
use crate::host::text::{printable, tell};
use crate::snake::{Arena, Snake};

#[derive(clap::Args)]
pub struct Args {
    /// Print this arena as .arena text, from which you can make your own
    #[arg(value_name = "NAME|FILE")]
    arena: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let folders = Folders::around(&[]);
    let (text, json) = match &args.arena {
        Some(argument) => folders.load(argument).map(|arena| (arena.to_string(), json(&arena)))?,
        None => list(&folders),
    };
    if args.json { output::print_json(&json) } else { Ok(output::print(&text)?) }
}

fn list(folders: &Folders) -> (String, Value) {
    let mut all: Vec<_> = Arena::built_in().iter().map(|arena| (arena.clone(), None)).collect();
    for path in folders.files() {
        match arenas::from_file(&path) {
            Ok(arena) if Arena::built_in().contains(&arena) => {}
            Ok(arena) => all.push((arena, Some(path.display().to_string()))),
            Err(error) => tell(&format!("left out {error:#}")),
        }
    }
    let names = Column::fitting(all.iter().map(|(arena, _)| arena.name()));
    let mut text = format!("{} Flinch  About\n", names.pad("Arena"));
    let mut entries = Vec::new();
    for (arena, file) in &all {
        let flinch = if arena.has_flinch() { "yes" } else { "no" };
        let from = file.as_ref().map(|file| format!(" ({})", printable(file))).unwrap_or_default();
        let about = format!("{}{from}", arena.about());
        text += &format!("{} {flinch:6}  {}\n", names.pad(arena.name()), about.trim_start());
        let mut entry = json(arena);
        entry["file"] = json!(file);
        entries.push(entry);
    }
    text += "\n`zxsnake arenas NAME` prints one. Save that as mine.arena to make your own.\n";
    (text, json!({ "arenas": entries }))
}

fn json(arena: &Arena) -> Value {
    json!({
        "name": arena.name(),
        "about": arena.about(),
        "flinch": arena.has_flinch(),
        "seats": arena.seats().map(|seat| seat.cells().collect::<Vec<_>>()),
        "map": arena.map().map(String::from_iter),
    })
}

/// Where to play.
#[derive(clap::Args)]
pub struct ArenaFlag {
    /// An arena that `zxsnake arenas` lists, or an .arena file [default: the one that the snakes name]
    #[arg(long, value_name = "NAME|FILE")]
    arena: Option<PathBuf>,
}

impl ArenaFlag {
    /// The flag's arena, or else the one that the snakes name, or else `classic`.
    /// `arguments` are those that gave the snakes: a user's arena is looked for beside them.
    pub fn settle<'a>(
        &self,
        snakes: impl IntoIterator<Item = &'a Snake>,
        arguments: &[PathBuf],
    ) -> Result<Arena> {
        Ok(self.asked_for(snakes, arguments)?.unwrap_or_else(|| Arena::classic().clone()))
    }

    /// As [`Self::settle`], but `None` if neither the flag nor a snake names an arena.
    pub fn asked_for<'a>(
        &self,
        snakes: impl IntoIterator<Item = &'a Snake>,
        arguments: &[PathBuf],
    ) -> Result<Option<Arena>> {
        let folders = Folders::around(arguments);
        if let Some(argument) = &self.arena {
            return folders.load(argument).map(Some);
        }
        let mut named_by = BTreeMap::new();
        for snake in snakes {
            if let Some(name) = snake.arena() {
                named_by.entry(name).or_insert(snake.name());
            }
        }
        // Two names may be one arena's, since a stored snake keeps only the short one.
        let mut found = named_by.keys().map(|name| folders.find(name));
        let Some(first) = found.next().transpose()? else { return Ok(None) };
        let claim = |(name, snake): (&&str, &&str)| format!("{snake} names {name}");
        for other in found {
            if first.is_none() || other? != first {
                let claims = listed(named_by.iter().map(claim));
                let message = format!("the arenas differ: {claims}; choose one with --arena");
                return Err(BadUsage(message).into());
            }
        }
        first.map(Some).with_context(|| {
            let (name, snake) = named_by.first_key_value().expect("a snake names an arena");
            format!(
                "{snake} names the arena {name}, which is not built in; \
                put {name}.arena in this folder or beside the snake, or choose one with --arena"
            )
        })
    }
}
