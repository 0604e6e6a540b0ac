//! Between the names on a disk, those that the user types and those of the host's files.

use std::path::Path;

use anyhow::{anyhow, bail};

use crate::disk::{Entry, Name};
use crate::host::writing::host_name;

/// `NAME.TYPE`, `NAME` or `#NUMBER`, as `disk ls` shows them. A name may have `*` and `?` in it.
#[derive(Clone, Copy)]
pub struct Pattern<'a>(pub &'a str);

impl Pattern<'_> {
    /// A file whose very name it is comes before any that its wildcards match.
    pub fn select(self, entries: &[Entry]) -> Vec<Entry> {
        let tests: [&dyn Fn(&Entry) -> bool; 4] = [
            &|entry| entry.full_name() == self.0,
            &|entry| entry.name.to_string() == self.0,
            &|entry| format!("#{}", entry.index + 1) == self.0,
            &|entry| self.has_wildcards() && self.matches(entry),
        ];
        let found = tests.map(|test| entries.iter().copied().filter(test).collect::<Vec<_>>());
        found.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The one file that it means.
    pub fn select_one(self, entries: &[Entry], path: &Path) -> anyhow::Result<Entry> {
        match self.select(entries)[..] {
            [] => Err(missing(path, self.0)),
            [only] => Ok(only),
            ref several => bail!(ambiguous(path, self.0, several)),
        }
    }

    pub fn has_wildcards(self) -> bool {
        self.0.contains(['*', '?'])
    }

    fn matches(self, entry: &Entry) -> bool {
        let (pattern, name) = (Name::unescape(self.0), entry.name.trimmed());
        glob(&pattern, name) || glob(&pattern, &[name, &[b'.', entry.kind]].concat())
    }
}

fn glob(pattern: &[u8], name: &[u8]) -> bool {
    // Whether the pattern so far matches the name's first 0, 1, 2... bytes.
    let mut reached: Vec<_> = (0..=name.len()).map(|length| length == 0).collect();
    for &wanted in pattern {
        let next = (0..=name.len()).map(|length| match wanted {
            b'*' => reached[..=length].contains(&true),
            _ => length > 0 && reached[length - 1] && [b'?', name[length - 1]].contains(&wanted),
        });
        reached = next.collect();
    }
    reached[name.len()]
}

pub fn missing(path: &Path, name: &str) -> anyhow::Error {
    anyhow!("{}: has no file \"{name}\"; `zxsnake disk ls` lists the names", path.display())
}

pub fn ambiguous(path: &Path, name: &str, found: &[Entry]) -> String {
    let choices =
        found.iter().map(|entry| format!("'#{}' ({})", entry.index + 1, entry.full_name()));
    let choices = choices.collect::<Vec<_>>().join(", ");
    format!("{}: has several files \"{name}\"; choose from {choices}", path.display())
}

pub fn parse_kind(text: &str) -> Result<u8, &'static str> {
    match Name::new(text) {
        Ok(name) if name.trimmed().len() == 1 => Ok(name.0[0]),
        _ => Err("a type is one character, such as B or C"),
    }
}

/// A plain file name. What cannot be part of one becomes `%NN`, which [`from_host`] undoes.
pub fn to_host(name: &str) -> String {
    let name = name.replace('%', "%25").replace("\\x", "%");
    host_name(&name, |c| format!("%{:02X}", u32::from(c)))
}

/// The first eight characters, as [`Name::new`](crate::disk::Name::new) reads them.
pub fn from_host(mut text: &str) -> String {
    let mut name = String::new();
    for _ in 0..8 {
        let code = text.strip_prefix('%').and_then(|rest| rest.split_at_checked(2));
        if let Some((code, rest)) =
            code.filter(|(code, _)| code.bytes().all(|c| c.is_ascii_hexdigit()))
        {
            name += &format!("\\x{code}");
            text = rest;
        } else if let Some(c) = text.chars().next() {
            name.push(c);
            text = &text[c.len_utf8()..];
        }
    }
    name
}
