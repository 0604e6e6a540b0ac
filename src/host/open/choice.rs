//! Of all that a zip holds, what is most surely the program.
//!
//! A TAP, an SNA and a `.z80` have no signature, so graphics or code may pass for one. Here, unlike
//! elsewhere, a member's extension therefore counts.

use std::path::Path;

use super::Found;
use super::identify::Medium;
use crate::disk::Format;
use crate::host::files::has_extension;
use crate::spectrum::FileKind;

/// From the most sure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Disk,
    TapeWithProgram,
    NamedSnapshot,
    Hobeta,
    NamedTape,
    Snapshot,
    Screen,
    Tape,
    Cheats,
}

impl Rank {
    pub fn of(found: &Found) -> Self {
        let name = Path::new(found.member.as_deref().unwrap_or_default());
        let is_named = |extensions: &[&str]| extensions.iter().any(|it| has_extension(name, it));
        match &found.medium {
            Medium::Disk(disk) if disk.format == Format::Hobeta => Self::Hobeta,
            Medium::Disk(_) => Self::Disk,
            Medium::Tape(tape) if tape.headers().any(|it| it.kind == FileKind::Program) => {
                Self::TapeWithProgram
            }
            Medium::Tape(tape) if !tape.is_standard() || is_named(&["tap", "tzx", "pzx"]) => {
                Self::NamedTape
            }
            Medium::Tape(_) => Self::Tape,
            Medium::Snapshot(_) if is_named(&["sna", "z80", "szx", "rzx"]) => Self::NamedSnapshot,
            Medium::Snapshot(_) => Self::Snapshot,
            Medium::Screen(_) => Self::Screen,
            Medium::Cheats(_) => Self::Cheats,
        }
    }
}

/// Every disk; failing that, the first of the best rank, with what belongs to it. Any cheats come
/// last. `members` are in name order.
pub fn choose(members: Vec<Found>) -> Vec<Found> {
    let Some(best) = members.iter().map(Rank::of).min() else { return members };
    let (cheats, mut members): (Vec<_>, Vec<_>) =
        members.into_iter().partition(|found| Rank::of(found) == Rank::Cheats);
    let first = members.iter().position(|found| Rank::of(found) == best);
    if let Some(first) = first.filter(|_| best != Rank::Disk) {
        let (mut chosen, mut left) = (members.remove(first), Vec::new());
        for other in members {
            let is_rival = Rank::of(&other) == best;
            left.extend(join(&mut chosen, other).filter(|_| is_rival));
        }
        if !left.is_empty() {
            let left = left.join(", ");
            chosen.warnings.push(format!("the zip also holds {left}; unpack it to choose"));
        }
        members = vec![chosen];
    }
    members.retain(|found| Rank::of(found) == best);
    members.into_iter().chain(cheats).collect()
}

/// Moves a Hobeta member's file onto the first one's disk, or puts a further side after a tape.
/// Returns the name of a member that is left over.
fn join(first: &mut Found, other: Found) -> Option<String> {
    let (first_name, name) = (first.member.as_deref()?, other.member?);
    let is_joined = match (&mut first.medium, other.medium) {
        (Medium::Disk(onto), Medium::Disk(from)) => {
            onto.flaws.extend(from.flaws);
            let files = from.image.files();
            files.iter().all(|entry| onto.image.append(&from.image.read(entry)).is_ok())
        }
        (Medium::Tape(tape), Medium::Tape(side)) if is_further_side(first_name, &name) => {
            tape.append(side);
            first.warnings.push(format!("{name} follows on the same tape"));
            true
        }
        _ => false,
    };
    (!is_joined).then_some(name)
}

/// Whether the names first differ just after a word such as "side".
fn is_further_side(first: &str, other: &str) -> bool {
    let (first, other) = (first.to_lowercase(), other.to_lowercase());
    let shared: String =
        first.chars().zip(other.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    let shared = shared.trim_end_matches([' ', '_', '-', '.']);
    ["side", "part", "tape", "cara", "lado"].iter().any(|word| shared.ends_with(word))
}
