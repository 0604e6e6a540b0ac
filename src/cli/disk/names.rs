//! Between the names on a disk, those that the user types and those of the host's files.

use std::path::Path;

use anyhow::bail;

use crate::disk::{Entry, Image};
use crate::host::writing::host_name;

/// The files that `NAME.TYPE`, `NAME` or `#NUMBER` means, as `disk ls` shows them. Never empty.
pub fn matching(image: &Image, path: &Path, wanted: &str) -> anyhow::Result<Vec<Entry>> {
    let spellings: [fn(&Entry) -> String; 3] =
        [Entry::full_name, |entry| entry.name.to_string(), |entry| format!("#{}", entry.index + 1)];
    for spell in spellings {
        let found: Vec<_> =
            image.files().into_iter().filter(|file| spell(file) == wanted).collect();
        if !found.is_empty() {
            return Ok(found);
        }
    }
    bail!("{}: has no file \"{wanted}\"; `zxsnake disk ls` lists the names", path.display())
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
