//! A tape as its user sees it. A protected tape has hundreds of tiny blocks, so an entry gathers
//! those of a group, or those with no silence between them.

use std::time::Duration;

use super::block::{Block, Label};
use super::duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TapeEntry {
    /// It is safe to show.
    pub description: String,
    pub bytes: usize,
    pub duration: Duration,
    /// Where it begins in the order of playing.
    pub(in crate::spectrum) step: usize,
}

const PULSES: &str = "Pulses";

pub(super) fn entries<'a>(played: impl Iterator<Item = &'a Block>) -> Vec<TapeEntry> {
    let mut entries: Vec<TapeEntry> = Vec::new();
    let (mut in_group, mut is_open) = (false, false);
    for (step, block) in played.enumerate() {
        let header = block.header().filter(|_| !in_group || block.rom_bytes().is_some());
        let continues = in_group || is_open && block.rom_bytes().is_none();
        let description = match (&block.label, header) {
            (_, Some(header)) => Some(header.to_string().trim_end().to_owned()),
            (Label::Note(text) | Label::GroupStart(text), _) => Some(text.clone()),
            _ if continues || !block.has_signal() => None,
            (Label::Data(kind), _) => Some((*kind).to_owned()),
            _ => Some(PULSES.to_owned()),
        };
        entries.extend(description.map(|description| {
            // Some emulators' notes are long, and a loop may play one many times.
            let description = description.chars().take(80).collect();
            TapeEntry { description, bytes: 0, duration: Duration::ZERO, step }
        }));
        match block.label {
            Label::GroupStart(_) => in_group = true,
            Label::GroupEnd => (in_group, is_open) = (false, false),
            Label::Note(_) => is_open = false,
            _ if block.has_silence() => is_open = false,
            _ => is_open |= block.has_signal(),
        }
        let Some(entry) = entries.last_mut() else { continue };
        if let (Label::Data(kind), PULSES) = (&block.label, &*entry.description) {
            entry.description = (*kind).to_owned();
        }
        entry.duration = entry.duration.saturating_add(duration(block.length));
        entry.bytes += block.data().map(<[u8]>::len).sum::<usize>();
    }
    entries
}
