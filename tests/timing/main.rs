//! `zxsnake timing`, as a user runs it. Expected figures are arithmetic on the drive's parameters.

mod disks;
mod loader;
mod reports;
mod workloads;

use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

/// One turn at 300 rpm, and the 388 bytes from one sector to the next, in seconds.
const TURN: f64 = 0.2;
const PITCH: f64 = 388.0 * 32e-6;

fn timing(disk: Option<&Path>, flags: &str) -> Assert {
    let home = tempfile::tempdir().unwrap();
    let mut command = cargo_bin_cmd!("zxsnake");
    command.env("ZXSNAKE_HOME", home.path());
    command.current_dir(disk.and_then(Path::parent).unwrap_or(home.path()));
    command.arg("timing").args(disk).args(flags.split_whitespace()).assert()
}

fn stdout(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

fn refusal(run: Assert, status: i32) -> String {
    String::from_utf8(run.code(status).get_output().stderr.clone()).unwrap()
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
