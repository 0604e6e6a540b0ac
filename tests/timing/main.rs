//! `zxsnake timing`, as a user runs it. Expected figures are arithmetic on the drive's parameters.

#[path = "../common/mod.rs"]
mod common;
mod disks;
mod loader;
mod reports;
mod workloads;

use std::path::Path;

use serde_json::Value;

use common::{Folder, Outcome};

/// One turn at 300 rpm, and the 388 bytes from one sector to the next, in seconds.
const TURN: f64 = 0.2;
const PITCH: f64 = 388.0 * 32e-6;

fn timing(disk: Option<&Path>, flags: &str) -> Outcome {
    let home = Folder::new();
    let mut command = home.command("timing");
    if let Some(folder) = disk.and_then(Path::parent) {
        command.current_dir(folder);
    }
    Outcome::of(command.args(disk).args(flags.split_whitespace()))
}

fn stdout(run: Outcome) -> String {
    assert_eq!(run.status, Some(0), "{}", run.errors);
    run.out
}

fn refusal(run: Outcome, status: i32) -> String {
    assert_eq!(run.status, Some(status), "{}", run.errors);
    run.errors
}

fn rows(disk: Option<&Path>, flags: &str) -> Vec<Value> {
    let report = stdout(timing(disk, &format!("--json {flags}")));
    serde_json::from_str::<Value>(&report).unwrap()["rows"].as_array().unwrap().clone()
}

fn figure(row: &Value, key: &str) -> f64 {
    row[key].as_f64().unwrap_or_else(|| panic!("no {key} in {row}"))
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected}");
}
