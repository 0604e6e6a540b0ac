//! `run`, `debug`, `play` and `export`, driven headless through the program.

#[path = "../common/mod.rs"]
mod common;
mod debugger;
mod disks;
mod game;
mod hardware;
mod machines;
mod saved_snakes;
mod states;
mod tapes;

use common::Folder;
use serde_json::Value;

const PRINT: u8 = 0xF5;

/// One line of BASIC, number 10, that prints `text`.
fn printing(text: &str) -> Vec<u8> {
    let statement = [&[PRINT, b'"'], text.as_bytes(), b"\"\r"].concat();
    [&[0, 10, statement.len() as u8, 0], &statement[..]].concat()
}

/// Runs for so many frames, with a script if it is not empty.
fn run(folder: &Folder, arguments: &str, frames: u32, script: &str) -> Value {
    folder.write("script", script.as_bytes());
    folder.json(&format!("{arguments} --script script --headless --frames {frames}"))
}

#[track_caller]
fn assert_shows(report: &Value, wanted: &str) {
    let rows = report["text"].as_array().unwrap();
    assert_eq!(rows.len(), 24);
    assert!(rows.iter().any(|row| row.as_str().unwrap().contains(wanted)), "{wanted}: {rows:#?}");
}
