//! Disks and other files, handled as a user handles them: through the program.

mod commands;
mod running;
mod saving;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use zxsnake::disk::{self, File, Geometry, Image, Name};

const PROGRAM: &str = env!("CARGO_BIN_EXE_zxsnake");

/// A fresh folder to work in, with its own data and temporary folders inside.
struct Folder(TempDir);

struct Outcome {
    status: Option<i32>,
    out: String,
    errors: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn files_on(&self, name: &str) -> Vec<File> {
        let image = disk::parse(&self.read(name)).unwrap().image;
        image.files().iter().map(|entry| image.read(entry)).collect()
    }

    /// `arguments` are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        self.confine(&mut command).args(arguments.split(' '));
        command
    }

    fn confine<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("ZXSNAKE_HOME", self.path("home"))
            .env("TMPDIR", self.path("tmp"))
            .current_dir(&self.0)
    }

    fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    fn succeed(&self, arguments: &str) -> Outcome {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(0), "{arguments}: {}", outcome.errors);
        outcome
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{arguments} --json")).out).unwrap()
    }

    /// What `zxsnake run` leaves on the screen, and what it tells the user.
    fn emulate(&self, arguments: &str) -> Outcome {
        let outcome = self.succeed(&format!("run {arguments} --headless --frames 400 --json"));
        let report: Value = serde_json::from_str(&outcome.out).unwrap();
        let rows = report["text"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
        Outcome { out: rows.collect::<Vec<_>>().join("\n"), ..outcome }
    }

    fn assert_refused(&self, arguments: &str, status: i32, cause: &str) {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(status), "{arguments}: {}", outcome.errors);
        assert!(outcome.errors.contains(cause), "{arguments}: {}", outcome.errors);
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
    }
}

fn disk_of(files: &[File]) -> Image {
    let mut image = Image::blank(Geometry::STANDARD, Name::new("test").unwrap());
    for file in files {
        image.append(file).unwrap();
    }
    image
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

fn code(name: &str, bytes: &[u8]) -> File {
    File::code(name, 0x8000, bytes).unwrap()
}
