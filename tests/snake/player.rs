//! A player's folder, and ways to read the reports made in it.

use std::fs;

use serde_json::Value;

use crate::common::Folder;
use crate::samples;

/// A fresh folder that holds the sample snakes.
pub fn player() -> Folder {
    let folder = Folder::new();
    for name in ["biter", "drifter", "oddball", "stalker", "tracker"] {
        folder.write(&format!("{name}.snake"), fs::read(samples::path(name)).unwrap());
    }
    folder
}

impl Folder {
    /// What a run that must succeed prints.
    pub fn text(&self, arguments: &str) -> String {
        self.succeed(arguments).out
    }
}

/// One field of each object in a JSON list.
pub fn column(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}
