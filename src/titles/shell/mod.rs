//! The `A>` prompt: CP/M's own commands, the remakes, and the programs on the drives.

mod files;
mod programs;
pub mod remakes;

use std::collections::VecDeque;

use super::console::Question;
use super::{Flow, Session, Stop, TITLES};
use crate::cpm::{DriveError, FileSpec, Letter, Name};
use crate::host::text::printable_lines;

const COMMANDS: &str = "  \
  DIR B:*.COM list files; B: alone makes that drive the current one
  TYPE file   show a text; ERA file erases, and REN new=old renames";
const KEYS: &str = "  \
  EXIT        leave
  ALT-P       copy what follows to the printer file, or stop (also Ctrl-P)";

pub fn run(session: &mut Session) -> Flow {
    if session.console.is_terminal() {
        match files::dir(session, &[]) {
            Ok(()) | Err(Stop::Quit) => {}
            failure => return failure,
        }
        let verb = if session.has_remakes { "play" } else { "run a program" };
        session
            .console
            .say(format!("\nType a name to {verb}, HELP to learn more or EXIT to leave."))?;
    }
    loop {
        session.console.set_rules(help(session));
        let line =
            match session.console.ask(Question::bare(prompt(session)), |it| Ok(it.to_owned())) {
                Err(Stop::Quit) => {
                    session.console.say("Type EXIT to leave.")?;
                    continue;
                }
                line => line?,
            };
        let Some(command) = Command::typed(&line) else { continue };
        if command.name.eq_ignore_ascii_case("EXIT") {
            return Ok(());
        }
        match execute(session, &command).unwrap_or_else(|| Err(unknown_command(session, &command)))
        {
            Ok(()) | Err(Stop::Quit | Stop::EndOfInput) => {}
            Err(Stop::BadUsage(message) | Stop::Refused(message)) => {
                session.console.say(printable_lines(&message))?;
            }
            Err(failure @ Stop::Io(_)) => return Err(failure),
        }
    }
}

pub fn run_directly(session: &mut Session, name: &str, arguments: &[String]) -> Flow {
    let tail = arguments.iter().map(|argument| format!(" {argument}")).collect();
    let command = Command { name: name.to_owned(), arguments: arguments.to_vec(), tail };
    execute(session, &command).unwrap_or_else(|| match session.has_remakes {
        true => {
            Err(unknown(name, &format!("\nThe titles: {}", TITLES.map(|it| it.name).join(" "))))
        }
        false => programs::run_from_host(session, &command).and_then(|()| run_batch(session)),
    })
}

struct Command {
    name: String,
    arguments: Vec<String>,
    /// All that follows the name, as it was typed.
    tail: String,
}

impl Command {
    fn typed(line: &str) -> Option<Self> {
        let mut arguments = split(line);
        let name = (!arguments.is_empty()).then(|| arguments.remove(0))?;
        let tail = line.trim().trim_start_matches(|c: char| !c.is_whitespace());
        Some(Self { name, arguments, tail: tail.to_owned() })
    }
}

/// Returns `None` if there is no such command.
fn execute(session: &mut Session, command: &Command) -> Option<Flow> {
    Some(execute_one(session, command)?.and_then(|()| run_batch(session)))
}

fn execute_one(session: &mut Session, command: &Command) -> Option<Flow> {
    let arguments = &command.arguments[..];
    Some(match (command.name.to_ascii_uppercase().as_str(), arguments.first()) {
        ("DIR", _) => files::dir(session, arguments),
        ("TYPE", _) => files::type_out(session, arguments),
        ("ERA", _) => files::erase(session, arguments),
        ("REN", _) => files::rename(session, &command.tail),
        ("SAVE", _) => files::save(session, arguments),
        ("USER", _) => files::set_user(session, arguments),
        ("HELP", None) => session.console.say(help(session)),
        ("HELP", Some(topic)) => match remakes::find(topic).filter(|_| session.has_remakes) {
            Some(title) => session.console.say(title.help()),
            None => Err(unknown(topic, "")),
        },
        (word, _) => match FileSpec::parse(word)? {
            FileSpec { drive: Some(letter), name: Name::BLANK } => {
                files::set_drive(session, letter)
            }
            spec => programs::run(session, spec, command)?,
        },
    })
}

/// Runs the commands that SUBMIT has left, until one fails.
fn run_batch(session: &mut Session) -> Flow {
    let mut lines = VecDeque::new();
    loop {
        session.drives.take_batch()?.into_iter().rev().for_each(|line| lines.push_front(line));
        let Some(line) = lines.pop_front() else { return Ok(()) };
        session.console.say(prompt(session) + &printable_lines(&line))?;
        if let Some(command) = Command::typed(&line).filter(|it| !it.name.starts_with(';')) {
            execute_one(session, &command)
                .unwrap_or_else(|| Err(Stop::Refused(unknown(&command.name, "").to_string())))?;
        }
    }
}

fn prompt(session: &Session) -> String {
    match session.drives.user {
        0 => format!("{}>", session.drives.current),
        user => format!("{}{user}>", session.drives.current),
    }
}

fn unknown(word: &str, advice: &str) -> Stop {
    Stop::BadUsage(format!("{}?{advice}", word.to_uppercase()))
}

fn unknown_command(session: &Session, Command { name, .. }: &Command) -> Stop {
    let spec = FileSpec::parse(name).filter(|spec| spec.drive.is_none());
    let has_it = |&letter: &Letter| {
        spec.is_some_and(|it| programs::find(session, letter, it.name).is_some())
    };
    match session.drives.letters().find(has_it) {
        Some(letter) => unknown(name, &format!(" Try {letter}:{}.", name.to_uppercase())),
        None => unknown(name, ""),
    }
}

impl From<DriveError> for Stop {
    fn from(error: DriveError) -> Self {
        Self::Refused(error.to_string())
    }
}

/// Splits at spaces outside quotes, so that a file's name may hold some.
fn split(line: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let quoted = rest.strip_prefix(['"', '\'']).and_then(|inside| inside.split_once(first));
        let (word, after) = quoted.or(rest.split_once(char::is_whitespace)).unwrap_or((rest, ""));
        words.push(word.to_owned());
        rest = after.trim_start();
    }
    words
}

fn help(session: &Session) -> String {
    let drives = session.drives.letters().filter_map(|letter| {
        Some(format!("{letter}: is {}.", session.drives.drive(letter).ok()?.description()))
    });
    let drives = printable_lines(&drives.collect::<Vec<_>>().join(" "));
    match session.has_remakes {
        true => format!(
            "Type a title's name, and any flags, to run it. Q or Ctrl-C comes back here.\n\
             {drives}\nA CP/M program there runs by its name, as in B:LADDER, and Ctrl-\\ ends it.\n\
             {COMMANDS}\n  HELP title  a title's rules, keys, flags and credits\n{KEYS}\n\n{}",
            remakes::catalogue()
        ),
        false => format!(
            "Type a CP/M program's name, and its arguments, to run it. Ctrl-\\ ends it.\n\
             {drives}\n{COMMANDS}\n  USER n      change to another user's files\n  \
             SAVE n file write n pages of the last program's memory\n{KEYS}"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_keep_a_name_with_spaces_whole() {
        assert_eq!(split("  life \"my gun.rle\"  --gens 3"), ["life", "my gun.rle", "--gens", "3"]);
        assert_eq!(split("life bob's.rle \"open"), ["life", "bob's.rle", "\"open"]);
    }
}
