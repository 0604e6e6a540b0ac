//! Sample snakes, and results that an independent implementation of the rules gave for them.

use std::path::PathBuf;

use zxsnake::snake::Snake;

pub fn path(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snake/samples/{name}.snake"))
}

/// The samples with these names, which spaces separate.
pub fn snakes(names: &str) -> Vec<Snake> {
    let read = |name| Snake::parse(&std::fs::read(path(name)).unwrap(), name).unwrap();
    names.split(' ').map(read).collect()
}

/// The fields of each row of a table, after its comments and heading.
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).skip(1).map(|row| row.split('\t').collect())
}
