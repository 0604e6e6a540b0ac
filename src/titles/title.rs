//! A title's entry in the directory: its help page, its flags and how it is started.

use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::console::Ink;
use super::{Flow, Options, Session, Stop};

pub struct Title {
    pub name: &'static str,
    pub summary: &'static str,
    /// The rules and keys. With the flags and the credit they must fit one 80x24 screen.
    pub rules: &'static str,
    pub credit: &'static str,
    /// Adds the title's own flags to a command.
    pub flags: fn(Command) -> Command,
    pub play: fn(&mut Session, &ArgMatches) -> Flow,
}

impl Title {
    pub fn start(&self, session: &mut Session, arguments: &[String]) -> Flow {
        let command = Options::augment_args(self.command()).args_override_self(true);
        let matches = match command.try_get_matches_from(arguments.iter().map(|a| fold_case(a))) {
            Err(error) if error.kind() == ErrorKind::DisplayHelp => {
                return session.console.say(self.help());
            }
            matches => matches.map_err(|error| self.with_usage(error.into()))?,
        };
        session.apply(&Options::from_arg_matches(&matches)?)?;
        session.console.set_rules(self.help());
        // A game's moves would otherwise bury the commands typed at the shell.
        let mut commands = Vec::new();
        session.console.swap_history(&mut commands);
        let outcome = (self.play)(session, &matches);
        session.console.swap_history(&mut commands);
        outcome.map_err(|stop| self.with_usage(stop))
    }

    pub fn heading(&self) -> String {
        format!("{}: {}", Ink::Title.paint(self.name), self.summary)
    }

    /// The first lines of a title that asks questions.
    pub fn banner(&self) -> String {
        format!("{}\n{}", self.heading(), Ink::Faint.paint("HELP or ? shows the rules; Q leaves."))
    }

    pub fn help(&self) -> String {
        let mut lines = vec![self.heading(), String::new(), self.rules.to_owned(), String::new()];
        for flag in self.command().get_arguments() {
            let meaning = flag.get_help().map(ToString::to_string).unwrap_or_default();
            let spelling = Ink::Strong.paint(format!("{:<15}", spelling(flag)));
            lines.push(format!("  {spelling}{meaning}"));
        }
        lines.push(Ink::Faint.paint(self.credit));
        lines.join("\n")
    }

    fn command(&self) -> Command {
        (self.flags)(Command::new(self.name).no_binary_name(true))
    }

    fn with_usage(&self, stop: Stop) -> Stop {
        let Stop::BadUsage(problem) = stop else { return stop };
        let command = self.command();
        let flags: String =
            command.get_arguments().map(|flag| format!(" [{}]", spelling(flag))).collect();
        Stop::BadUsage(format!("{problem}\nUsage: {}{flags}", self.name))
    }
}

impl From<clap::Error> for Stop {
    fn from(error: clap::Error) -> Self {
        let report = error.to_string();
        let problem = report.lines().next().unwrap_or_default();
        Self::BadUsage(problem.trim_start_matches("error: ").replace("..=", "-"))
    }
}

/// Flags may be typed in any case, but a file's name must keep its own.
fn fold_case(argument: &str) -> String {
    let flag_length = argument.find('=').unwrap_or(argument.len());
    let (flag, value) = argument.split_at(if argument.starts_with('-') { flag_length } else { 0 });
    flag.to_ascii_lowercase() + value
}

/// A flag as the disc's notes would write it: `-b`, `-cN`, `--gens N` or `FILE`.
fn spelling(flag: &Arg) -> String {
    let names = flag.get_value_names().filter(|_| flag.get_action().takes_values());
    let value = names.and_then(<[_]>::first).map_or("", |name| name.as_str());
    match (flag.get_short(), flag.get_long()) {
        (Some(letter), _) => format!("-{letter}{value}"),
        (None, Some(word)) => format!("--{word} {value}").trim_end().to_owned(),
        (None, None) => value.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::titles::TITLES;
    use crate::titles::console::plain;

    #[test]
    fn every_help_page_fits_one_screen_above_the_prompt() {
        for title in TITLES {
            let page = plain(&title.help());
            assert!(page.lines().count() <= 23, "{} is too long", title.name);
            assert_eq!(page.lines().find(|line| line.len() > 79), None);
        }
    }

    #[test]
    fn flags_lose_their_case_and_file_names_keep_it() {
        let folded = ["-C10", "--Printer=Out.TXT", "Gun.RLE"].map(fold_case);
        assert_eq!(folded, ["-c10", "--printer=Out.TXT", "Gun.RLE"]);
    }
}
