//! `zxsnake import`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::lineup::SNAKES_HELP;
use super::{BadUsage, output};
use crate::host::importing::{self, Imported, Outcome};
use crate::host::text::{printable, tell};
use crate::host::{game_disk, snakes};
use crate::snake::{NAME_LENGTH, Snake, record};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "SNAKE", required = true, help = SNAKES_HELP)]
    snakes: Vec<PathBuf>,
    /// Give the snake another name
    #[arg(long)]
    name: Option<String>,
    /// Replace a snake file of the same name, where a number would be added to the new one's
    #[arg(long)]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut snakes = snakes::load_every(&args.snakes)?;
    match (&args.name, snakes.as_mut_slice()) {
        (None, _) => {}
        (Some(name), [only]) => only.set_long_name(name),
        _ => return Err(BadUsage("--name fits one snake, and there are several".into()).into()),
    }
    let Imported { files, is_waiting } = importing::import(&snakes, args.force)?;
    snakes.iter().for_each(warn_of_losses);
    let disk = game_disk::path()?.display().to_string();
    let (mut entries, mut text) = (Vec::new(), String::new());
    for (snake, (file, outcome)) in snakes.iter().zip(&files) {
        let (name, source) = (snake.name(), format!("saved:{file}"));
        entries.push(json!({ "name": name, "source": source, "outcome": outcome }));
        let source = snakes::as_typed(&source);
        let by = snake.author().map(|author| format!(" by {author}")).unwrap_or_default();
        text += &match outcome {
            Outcome::Added => format!("Imported {name}{by} as {source}\n"),
            Outcome::AlreadyThere => format!("{name}{by} is there already, as {source}\n"),
            Outcome::Replaced => format!(
                "Imported {name}{by} as {source}, in place of the old one; \
                `zxsnake history {}` lists the disk as it was\n",
                printable(&disk)
            ),
            Outcome::Numbered => format!(
                "Imported {name}{by} as {source}, since saved:{} is another snake\n",
                snake.screen_name()
            ),
        };
    }
    if args.json {
        return output::print_json(
            &json!({ "snakes": entries, "disk": disk, "waiting": is_waiting }),
        );
    }
    text += if is_waiting {
        "SNAKE is open, so start it again before you look in its FILE menu.\n"
    } else {
        "In the game, FILE and then LOAD puts a snake in a slot.\n"
    };
    Ok(output::print(&text)?)
}

/// A record has little room for a long name and an author together.
pub fn warn_of_losses(snake: &Snake) {
    let Ok(stored) = record::from_bytes(&record::to_bytes(snake)) else { return };
    let name = snake.name();
    if stored.author() != snake.author() {
        tell(&format!("warning: {name}: a disk has no room for its author"));
    }
    if stored.name() != name && name.chars().count() > NAME_LENGTH {
        tell(&format!("warning: {name}: a disk has room only for the name {}", stored.name()));
    }
}
