//! The twelve remakes, as a drive.

use crate::cpm::{Drive, Entry, Name};
use crate::titles::{TITLES, Title};

pub struct Remakes;

impl Drive for Remakes {
    fn description(&self) -> String {
        "the twelve titles".to_owned()
    }

    fn list(&self, _user: u8, pattern: Name) -> Vec<Entry> {
        let names = TITLES.iter().filter_map(|title| Name::new(title.name, "COM"));
        let entry = |name| Entry { name, bytes: 0, attributes: 0 };
        names.filter(|name| name.matches(pattern)).map(entry).collect()
    }

    fn read(&self, _user: u8, name: Name) -> Result<Vec<u8>, String> {
        Err(format!("{name} is part of zxsnake, and no file; HELP {} explains it", name.stem()))
    }
}

pub fn find(name: &str) -> Option<&'static Title> {
    let name = name.to_ascii_uppercase();
    TITLES.into_iter().find(|title| title.name == name.strip_suffix(".COM").unwrap_or(&name))
}

/// A line about each title.
pub fn catalogue() -> String {
    let lines = TITLES.map(|title| format!("  {:<10}  {}", title.name, title.summary));
    format!("Titles:\n{}", lines.join("\n"))
}
