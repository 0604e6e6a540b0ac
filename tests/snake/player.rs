//! Runs the program as a player would, in a fresh folder that holds the sample snakes.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

use crate::samples;

pub struct Player(TempDir);

impl Player {
    pub fn new() -> Self {
        let player = Self(TempDir::new().unwrap());
        for name in ["biter", "drifter", "oddball", "stalker", "tracker"] {
            player.write(&format!("{name}.snake"), fs::read(samples::path(name)).unwrap());
        }
        player
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Spaces separate the arguments.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zxsnake"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("ZXSNAKE_HOME", self.path("home"));
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What a run that must succeed prints.
    pub fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// The complaint of a run that must end with this status.
    pub fn refusal(&self, arguments: &str, status: i32) -> String {
        let output = self.run(arguments);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

/// One field of each object in a JSON list.
pub fn column(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
