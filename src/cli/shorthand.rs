//! `zxsnake` alone or with snakes means `zxsnake play`, `zxsnake FILE.COM` means
//! `zxsnake cpm FILE.COM`, and with any other file it means `zxsnake run FILE`.

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, Parser};

use super::{Cli, Command};
use crate::host::files::has_extension;
use crate::host::snakes::is_surely_a_snake;

/// Puts in the subcommand that the user left out, if they did.
pub fn spell_out(mut arguments: Vec<OsString>) -> Vec<OsString> {
    if arguments.get(1).is_some_and(is_subcommand_or_help) {
        return arguments;
    }
    let place = arguments.len().min(1);
    if let Some(for_cpm) = as_cpm(&arguments[place..]) {
        arguments.splice(place..place, for_cpm);
        return arguments;
    }
    arguments.insert(place, "run".into());
    let is_for_the_game = match Cli::try_parse_from(&arguments).map(|cli| cli.command) {
        Ok(Command::Run(run)) => run.files.iter().all(|file| is_surely_a_snake(file)),
        // It may have failed on a flag that only `play` has.
        _ => {
            let as_play = ["zxsnake".into(), "play".into()].into_iter();
            Cli::try_parse_from(as_play.chain(arguments[place + 1..].iter().cloned())).is_ok()
        }
    };
    if is_for_the_game {
        arguments[place] = "play".into();
    }
    arguments
}

/// What to put in, if the arguments name a CP/M program. It needs its files, so its folder is A:.
fn as_cpm(arguments: &[OsString]) -> Option<Vec<OsString>> {
    let words = ["zxsnake".into(), "cpm".into()].into_iter().chain(arguments.iter().cloned());
    let Command::Cpm(args) = Cli::try_parse_from(words).ok()?.command else { return None };
    let program = args.program().filter(|program| has_extension(program, "com"))?;
    let mut inserted = vec![OsString::from("cpm")];
    if let Some(folder) = program.parent().filter(|folder| folder.is_dir() && !args.names_drive_a())
    {
        inserted.push(format!("--drive=A={}", folder.display()).into());
    }
    Some(inserted)
}

/// A subcommand, a call for help, or a word that is more likely a misspelt subcommand than a file.
fn is_subcommand_or_help(first: &OsString) -> bool {
    let Some(word) = first.to_str() else { return false };
    let is_bare_word = !word.starts_with('-') && !word.contains(['.', '/', '\\']);
    ["help", "-h", "--help", "-V", "--version"].contains(&word)
        || Cli::command().find_subcommand(word).is_some()
        || (is_bare_word && !Path::new(word).exists() && !is_surely_a_snake(word.as_ref()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::{builtin, code};

    #[test]
    fn the_arguments_decide_between_play_and_run() {
        for (given, meant) in [
            ("", "play"),
            ("--headless --frames 5", "play"),
            ("--screenshot a.png", "play"),
            ("a.snake B.SNAKE", "play"),
            ("builtin:asp saved:ANN club.trd:BOB", "play"),
            (&code::encode(&builtin::starters()[0]), "play"),
            ("game.trd", "run"),
            ("--machine 128k game.trd", "run"),
            ("game.trd --no-such-flag", "run"),
            ("PRESSUP.COM -d 6", "cpm"),
            ("--speed max games/ladder.com", "cpm"),
            ("--wav a.com", "play"),
            ("battle a.snake", "battle"),
            ("batle a.snake", "batle"),
            ("--help", "--help"),
        ] {
            let words = ["zxsnake"].into_iter().chain(given.split_whitespace());
            assert_eq!(spell_out(words.map(OsString::from).collect())[1], meant, "{given}");
        }
    }
}
