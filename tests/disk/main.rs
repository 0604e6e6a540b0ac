//! Disks and other files, handled as a user handles them: through the program.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod contents;
mod history;
mod mending;
mod running;
mod saving;
mod tracks;

use common::{Folder, Outcome, code, disk_of};
use serde_json::Value;
use zxsnake::disk::File;

impl Folder {
    /// What `zxsnake run` leaves on the screen, and what it tells the user.
    fn emulate(&self, arguments: &str) -> Outcome {
        let outcome = self.succeed(&format!("run {arguments} --headless --frames 400 --json"));
        let report: Value = serde_json::from_str(&outcome.out).unwrap();
        let rows = report["text"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
        Outcome { out: rows.collect::<Vec<_>>().join("\n"), ..outcome }
    }
}

/// A program that runs by itself. Keywords are spelled out, and numbers are written `VAL"n"`.
fn basic(name: &str, lines: &[&str]) -> File {
    #[rustfmt::skip]
    const TOKENS: [(&str, char); 13] = [
        ("CODE ", '\u{AF}'), ("VAL", '\u{B0}'), ("USR ", '\u{C0}'), ("STR$ ", '\u{C1}'),
        (" TO ", '\u{CC}'), ("REM", '\u{EA}'), ("FOR ", '\u{EB}'), ("PAUSE ", '\u{F2}'),
        ("NEXT ", '\u{F3}'), ("POKE ", '\u{F4}'), ("PRINT ", '\u{F5}'), ("SAVE ", '\u{F8}'),
        ("RANDOMIZE ", '\u{F9}'),
    ];
    let mut program = Vec::new();
    for (number, line) in (1..).zip(lines) {
        let tokenise =
            |line: String, (word, token): &(&str, char)| line.replace(word, &token.to_string());
        let line = TOKENS.iter().fold(format!("{line}\r"), tokenise);
        program.extend([0, number, line.chars().count() as u8, 0]);
        program.extend(line.chars().map(|c| c as u8));
    }
    File::basic(name, &program, Some(1)).unwrap()
}
