//! Finding the program that a command names, and running it.

use std::path::Path;

use super::{Command, remakes};
use crate::cpm::terminal::Dialect;
use crate::cpm::{End, FileId, FileSpec, LARGEST_PROGRAM, Letter, Name, Program};
use crate::host::files::read_limited;
use crate::titles::{Flow, Session, Stop};

/// A program is looked for on A: too, unless a drive is named. `None` if it is on neither.
pub fn run(session: &mut Session, spec: FileSpec, command: &Command) -> Option<Flow> {
    if let Some(Err(missing)) = spec.drive.map(|letter| session.drives.drive(letter)) {
        return Some(Err(missing.into()));
    }
    let letters = spec.drive.map_or([session.drives.current, Letter::A], |letter| [letter; 2]);
    let id = letters.into_iter().find_map(|letter| find(session, letter, spec.name))?;
    if !is_remakes(session, id.drive) {
        return Some(run_from_drive(session, id, &command.tail));
    }
    Some(match (id.name.stem(), command.arguments.split_first()) {
        // The disc's notes call it "Life 2".
        ("LIFE", Some((two, flags))) if two == "2" && !Path::new(two).is_file() => {
            remakes::find("LIFE2")?.start(session, flags)
        }
        (stem, _) => remakes::find(stem)?.start(session, &command.arguments),
    })
}

pub fn find(session: &Session, letter: Letter, name: Name) -> Option<FileId> {
    let id = session.drives.id(Some(letter), name.with_kind(b"COM"));
    let is_program = name.is_valid() && matches!(name.kind(), "" | "COM");
    session.drives.find(id).ok().flatten().filter(|_| is_program).map(|_| id)
}

/// For a program that the user names by its path, which need not be on a drive.
pub fn run_from_host(session: &mut Session, command: &Command) -> Flow {
    let path = Path::new(&command.name);
    if !path.exists() {
        let (letter, drives) = (session.drives.current, &session.drives);
        let letter = FileSpec::parse(&command.name).and_then(|spec| spec.drive).unwrap_or(letter);
        return Err(Stop::Refused(format!(
            "{}: there is no such program on {letter}: ({}); DIR lists what is there",
            command.name,
            drives.drive(letter)?.description()
        )));
    }
    let code = read_limited(path, LARGEST_PROGRAM, "a CP/M program")?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = Name::new(&stem, "COM").unwrap_or(Name::BLANK);
    let program = Program::load(name, &code, &command.tail);
    let program = program.map_err(|cause| Stop::Refused(format!("{}: {cause}", command.name)))?;
    start(session, program, &command.name, None)
}

fn is_remakes(session: &Session, letter: Letter) -> bool {
    session.has_remakes && letter == Letter::A
}

fn run_from_drive(session: &mut Session, id: FileId, tail: &str) -> Flow {
    let code = session.drives.read(id)?.unwrap_or_default();
    let program = Program::load(id.name, &code, tail);
    let program = program.map_err(|cause| Stop::Refused(format!("{}: {cause}", id.name)))?;
    start(session, program, &id.name.to_string(), Some(id.drive))
}

fn start(session: &mut Session, mut program: Program, name: &str, home: Option<Letter>) -> Flow {
    let before = (session.drives.current, session.drives.user);
    // Among the remakes it would find none of its files, and could write none.
    if let Some(home) = home.filter(|_| is_remakes(session, before.0)) {
        session.drives.current = home;
    }
    if session.is_seeded || session.console.is_terminal() {
        program.seed(session.dice.below(0x80) as u8);
    }
    let drive = home.and_then(|letter| session.drives.drive(letter).ok());
    let presumed = drive.filter(|drive| drive.is_amstrad()).map(|_| Dialect::Pcw);
    let end =
        session.console.run_program(&mut program, &mut session.drives, session.settings, presumed);
    (session.drives.current, session.drives.user) = before;
    session.last_program = Some(program);
    if !matches!(end, End::WarmBoot) {
        session.drives.take_batch()?;
    }
    match end {
        End::WarmBoot => Ok(()),
        End::Quit => Err(Stop::Quit),
        End::InputRanOut => Err(Stop::EndOfInput),
        End::Io(error) => Err(Stop::Io(error)),
        End::Halted(_) | End::Drive(_) => Err(Stop::Refused(format!("{name}: {end}"))),
    }
}
