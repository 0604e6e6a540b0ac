//! The `boot` that `disk put --boot` adds.

use anyhow::{Context, bail, ensure};

use crate::cli::BadUsage;
use crate::disk::{File, Name};
use crate::spectrum::{SCREEN_ADDRESS, SCREEN_SIZE, basic};

/// Where BASIC keeps its program once TR-DOS has made its variables.
const PROG: usize = 0x5D3B;
/// What TR-DOS needs between the program and CLEAR's limit: a sector's buffer, and the stack.
const WORKING_ROOM: usize = 0x200;

/// Loads every code file in turn, and runs the last that is not on the screen.
pub fn for_code(files: &[File], entry: Option<u16>) -> anyhow::Result<File> {
    let code: Vec<_> = files.iter().filter(|file| file.kind == b'C').collect();
    let is_on_screen = |file: &&File| {
        let end = usize::from(file.start) + file.contents().len();
        file.start >= SCREEN_ADDRESS && end <= usize::from(SCREEN_ADDRESS) + SCREEN_SIZE
    };
    let in_memory = || code.iter().copied().filter(|file| !is_on_screen(file));
    let Some(last) = in_memory().next_back().or(code.last().copied()) else {
        bail!(BadUsage("--boot needs a code file to load".into()));
    };
    let lowest = in_memory().min_by_key(|file| file.start);

    let mut lines =
        Vec::from_iter(lowest.map(|it| format!("CLEAR {}", it.start.saturating_sub(1))));
    lines.extend(code.iter().map(|file| {
        format!("RANDOMIZE USR 15619: REM : LOAD {}CODE", basic::quoted(file.name.trimmed()))
    }));
    lines.push(match entry {
        None if is_on_screen(&last) => "PAUSE 0".into(),
        _ => format!("RANDOMIZE USR {}", entry.unwrap_or(last.start)),
    });
    let numbered = (1..).zip(lines).map(|(number, line)| format!("{number}0 {line}\n"));
    let program = basic::tokenise(&numbered.collect::<String>()).context("boot")?;

    let least = PROG + program.lines.len() + WORKING_ROOM;
    if let Some(file) = lowest {
        ensure!(
            usize::from(file.start) >= least,
            "{}: starts at {}, where BASIC and TR-DOS work; --boot needs an address from {least} on",
            file.full_name(),
            file.start
        );
    }
    Ok(File::basic(&Name::BOOT.to_string(), &program.lines, Some(10))?)
}
