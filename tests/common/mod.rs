//! Runs the program as a user does, in a folder of its own.

#![allow(dead_code, reason = "each test crate uses only a part")]

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;
use zxsnake::disk::{self, File, Geometry, Image, Name};

/// Goes before the program, which would otherwise ignore SIGHUP if the tests run under `nohup`.
pub const HEEDING_SIGHUP: [&str; 2] = ["env", "--default-signal=HUP"];

/// A fresh folder to work in, with its own data and temporary folders inside.
pub struct Folder(TempDir);

pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn files_on(&self, name: &str) -> Vec<File> {
        let image = disk::parse(&self.read(name)).unwrap().image;
        image.files().iter().map(|entry| image.read(entry)).collect()
    }

    /// `ZXSNAKE_PROGRAM` names another build to test, such as one that has been installed.
    pub fn program(&self) -> PathBuf {
        std::env::var_os("ZXSNAKE_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_zxsnake").into()).into()
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(self.program());
        self.confine(&mut command).args(arguments.split_whitespace());
        command
    }

    pub fn confine<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("ZXSNAKE_HOME", self.path("home")).env("TMPDIR", self.path("tmp"));
        command.current_dir(&self.0)
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    pub fn succeed(&self, arguments: &str) -> Outcome {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(0), "{arguments}: {}", outcome.errors);
        outcome
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{arguments} --json")).out).unwrap()
    }

    /// The complaint of a run that must print nothing else, and end with this status.
    pub fn refusal(&self, arguments: &str, status: i32) -> String {
        let Outcome { status: actual, out, errors } = self.run(arguments);
        assert_eq!((actual, &*out), (Some(status), ""), "{arguments}: {errors}");
        errors
    }

    pub fn assert_refused(&self, arguments: &str, status: i32, cause: &str) {
        let outcome = self.run(arguments);
        assert_eq!(outcome.status, Some(status), "{arguments}: {}", outcome.errors);
        assert!(outcome.errors.contains(cause), "{arguments}: {}", outcome.errors);
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
    }
}

pub fn disk_of(files: &[File]) -> Image {
    let mut image = Image::blank(Geometry::STANDARD, Name::new("test").unwrap());
    for file in files {
        image.append(file).unwrap();
    }
    image
}

pub fn code(name: &str, bytes: &[u8]) -> File {
    File::code(name, 0x8000, bytes).unwrap()
}

/// The frames in which the game loads and [`new_snake`] is played, with no time left to save.
pub const NEW_SNAKE_FRAMES: u32 = 440;

/// A script that makes a snake with no password in slot 1 or 2.
pub fn new_snake(name: &str, slot: u32) -> String {
    let x = 110 * slot - 40;
    format!(
        "250 click 40 160\n+30 type {name}\\n\n+60 type \\n\n+40 click {x} 120\n+40 click 70 164\n"
    )
}
