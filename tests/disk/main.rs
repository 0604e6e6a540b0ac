//! Disks and other files, handled as a user handles them: through the program.

mod commands;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use zxsnake::disk::{self, File, Geometry, Image, Name};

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
        let mut command = Command::new(env!("CARGO_BIN_EXE_zxsnake"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command.env("ZXSNAKE_HOME", self.path("home")).env("TMPDIR", self.path("tmp"));
        command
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

fn code(name: &str, bytes: &[u8]) -> File {
    File::code(name, 0x8000, bytes).unwrap()
}
