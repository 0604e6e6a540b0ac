//! The `A>` prompt.

use super::console::{Ink, Question};
use super::{Flow, Session, Stop, TITLES, Title};
use crate::host::text::printable_lines;

const COMMANDS: &str = "\
Type a title's name, and any flags, to run it. Q or Ctrl-C comes back here.
  DIR         list the titles
  HELP title  a title's rules, keys, flags and credits
  EXIT        leave
  ALT-P       copy what follows to the printer file, or stop (also Ctrl-P)";

pub fn run(session: &mut Session) -> Flow {
    if session.console.is_terminal() {
        let welcome = "Type a name to play, HELP to learn more or EXIT to leave.";
        session.console.say(format!("{}\n\n{welcome}", directory()))?;
    }
    loop {
        session.console.set_rules(help());
        let words = match session.console.ask(Question::bare("A>"), |line| Ok(split(line))) {
            Err(Stop::Quit) => {
                session.console.say("Type EXIT to leave.")?;
                continue;
            }
            words => words?,
        };
        let Some((name, arguments)) = words.split_first() else { continue };
        if name.eq_ignore_ascii_case("EXIT") {
            return Ok(());
        }
        match execute(session, name, arguments).unwrap_or_else(|| Err(unknown(name, ""))) {
            Ok(()) | Err(Stop::Quit | Stop::EndOfInput) => {}
            Err(Stop::BadUsage(message) | Stop::Refused(message)) => {
                session.console.say(printable_lines(&message))?;
            }
            Err(failure @ Stop::Io(_)) => return Err(failure),
        }
    }
}

pub fn run_directly(session: &mut Session, name: &str, arguments: &[String]) -> Flow {
    execute(session, name, arguments).unwrap_or_else(|| {
        Err(unknown(name, &format!("\nThe titles: {}", TITLES.map(|title| title.name).join(" "))))
    })
}

/// Returns `None` if there is no such command.
fn execute(session: &mut Session, name: &str, arguments: &[String]) -> Option<Flow> {
    Some(match (name.to_ascii_uppercase().as_str(), arguments.first()) {
        ("DIR", _) => session.console.say(directory()),
        ("HELP", None) => session.console.say(help()),
        ("HELP", Some(topic)) => match find(topic) {
            Some(title) => session.console.say(title.help()),
            None => Err(unknown(topic, "")),
        },
        _ => find(name)?.start(session, arguments),
    })
}

fn unknown(word: &str, advice: &str) -> Stop {
    Stop::BadUsage(format!("{}?{advice}", word.to_uppercase()))
}

fn find(name: &str) -> Option<&'static Title> {
    let name = name.to_ascii_uppercase();
    TITLES.into_iter().find(|title| title.name == name.strip_suffix(".COM").unwrap_or(&name))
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

fn directory() -> String {
    let entries = TITLES.map(|title| Ink::Title.paint(format!("{:<8}", title.name)) + " COM");
    let rows: Vec<_> = entries.chunks(4).map(|row| format!("A: {}", row.join(" : "))).collect();
    rows.join("\n")
}

fn help() -> String {
    format!("{COMMANDS}\n\n{}", catalogue())
}

/// A line about each title.
pub fn catalogue() -> String {
    let lines = TITLES.map(|title| format!("  {:<10}  {}", title.name, title.summary));
    format!("Titles:\n{}", lines.join("\n"))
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
