//! The first promise: released command lines give what they gave.

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::common::{Folder, Outcome};
use crate::{releases, unpack};

/// How much of a line's output is promised. Its exit status always is.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Promise {
    /// Every JSON value or, for other output, the whole text.
    Values,
    /// Every JSON key, with a value of the same type.
    Keys,
    /// Every flag and subcommand that the help names.
    Flags,
    Status,
}

/// A line of `commands.txt`, and what came of it.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    promise: Promise,
    line: String,
    status: Option<i32>,
    output: Value,
    /// The CRC-32 of each file that the line names after `>`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    files: BTreeMap<String, u32>,
}

impl Answer {
    /// Runs `ARGUMENTS [< INPUT] [> FILE...]`.
    pub fn of(promise: Promise, line: &str, folder: &Folder) -> Self {
        let (command, written) = line.split_once(" > ").unwrap_or((line, ""));
        let (arguments, input) = command.split_once(" < ").unwrap_or((command, ""));
        folder.write("input", input.replace(r"\n", "\n"));
        let input = Stdio::from(fs::File::open(folder.path("input")).unwrap());
        let Outcome { status, out, .. } = Outcome::of(folder.command(arguments).stdin(input));
        let output = match promise {
            Promise::Values => serde_json::from_str(&out).unwrap_or(out.into()),
            Promise::Keys => shape(serde_json::from_str(&out).unwrap_or(Value::Null)),
            Promise::Flags => flags_in(&out),
            Promise::Status => Value::Null,
        };
        let checksum = |name: &str| {
            (name.to_owned(), crc32fast::hash(&fs::read(folder.path(name)).unwrap_or_default()))
        };
        let files = written.split_whitespace().map(checksum).collect();
        Self { promise, line: line.to_owned(), status, output, files }
    }

    /// How today's answer falls short of this one.
    fn faults(&self, today: &Self) -> Vec<String> {
        let mut faults = Vec::new();
        if (self.status, &self.files) != (today.status, &today.files) {
            faults.push(format!("status {:?} and files {:?}", today.status, today.files));
        }
        compare(&self.output, &today.output, "output", &mut faults);
        faults.iter().map(|fault| format!("{}: {fault}", self.line)).collect()
    }
}

/// Keeps the keys, and the type of each value. A list is known by its first item.
fn shape(value: Value) -> Value {
    match value {
        Value::Object(map) => map.into_iter().map(|(key, value)| (key, shape(value))).collect(),
        Value::Array(items) => items.into_iter().take(1).map(shape).collect(),
        Value::Number(_) => "number".into(),
        Value::String(_) => "string".into(),
        Value::Bool(_) => "boolean".into(),
        Value::Null => Value::Null,
    }
}

/// Help gives a flag or a subcommand at the start of an indented line.
fn flags_in(help: &str) -> Value {
    let is_entry = |line: &&str| {
        let indent = line.len() - line.trim_start().len();
        indent == 2 || indent == 6 && line.trim_start().starts_with("--")
    };
    let names = help.lines().filter(is_entry).flat_map(|line| {
        let words = line.split_whitespace().take(2).enumerate();
        words.filter(|(at, word)| *at == 0 || word.starts_with("--")).map(|(_, word)| word)
    });
    let names = names.filter(|name| !name.starts_with(['<', '[']));
    names.map(|name| (name.trim_end_matches(',').to_owned(), true)).collect()
}

/// Objects may have gained keys. All else must be as it was.
fn compare(released: &Value, today: &Value, place: &str, faults: &mut Vec<String>) {
    match (released, today) {
        (Value::Object(released), Value::Object(today)) => {
            for (key, value) in released {
                match today.get(key) {
                    Some(now) => compare(value, now, &format!("{place}.{key}"), faults),
                    None => faults.push(format!("{place}.{key} has gone")),
                }
            }
        }
        (Value::Array(released), Value::Array(today)) if released.len() == today.len() => {
            for (index, (value, now)) in released.iter().zip(today).enumerate() {
                compare(value, now, &format!("{place}[{index}]"), faults);
            }
        }
        _ if released == today => {}
        _ => faults.push(format!("{place} was {released}, and is {today}")),
    }
}

#[test]
fn released_command_lines_give_what_they_gave() {
    let mut faults = Vec::new();
    for release in releases() {
        let answers = fs::read_to_string(release.join("answers.jsonl")).unwrap();
        for answer in answers.lines().map(|line| serde_json::from_str::<Answer>(line).unwrap()) {
            let folder = unpack(&release, Folder::new());
            faults.extend(answer.faults(&Answer::of(answer.promise, &answer.line, &folder)));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_new_key_is_no_fault_but_a_lost_key_or_another_value_is() {
    let released = serde_json::json!({"totals": [1, 2], "rounds": [{"ticks": 3}]});
    let faults = |today| {
        let mut faults = Vec::new();
        compare(&released, &today, "", &mut faults);
        faults.len()
    };

    assert_eq!(
        faults(serde_json::json!({"totals": [1, 2], "rounds": [{"ticks": 3, "new": 0}]})),
        0
    );
    assert_eq!(faults(serde_json::json!({"totals": [2, 1], "rounds": [{}]})), 3);
}
