//! `zxsnake show`

use std::path::PathBuf;

use serde_json::json;

use super::lineup::SNAKE_HELP;
use super::output;
use crate::host::snakes;
use crate::snake::code;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = SNAKE_HELP)]
    snake: PathBuf,
    /// Print a one-line code to send to a friend, which leaves out the password
    #[arg(long)]
    code: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let snake = snakes::load(&args.snake)?;
    let code = code::encode(&snake);
    if args.code && args.json {
        return output::print_json(&json!({ "name": snake.name(), "code": code }));
    }
    if args.code {
        return Ok(output::print(&(code + "\n"))?);
    }
    if !args.json {
        return Ok(output::print(&snake.to_string())?);
    }
    let cards = snake.numbered_cards().map(|(number, card)| {
        let spell = |row: &Vec<_>| row.iter().map(ToString::to_string).collect::<Vec<_>>();
        json!({ "card": number, "rows": card.rows().iter().map(spell).collect::<Vec<_>>() })
    });
    output::print_json(&json!({
        "name": snake.name(),
        "screen_name": snake.screen_name(),
        "author": snake.author(),
        "arena": snake.arena(),
        "password": snake.password(),
        "purse": snake.purse(),
        "code": code,
        "cards": cards.collect::<Vec<_>>(),
    }))
}
