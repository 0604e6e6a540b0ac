//! Picks what to run from a zip, in memory. A member's name is never used as a path.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use zip::ZipArchive;

use super::identify::{Medium, Refusal, identify};
use super::{Found, LARGEST_FILE};
use crate::disk::Format;

const MAX_MEMBERS: usize = 256;
/// A zip can claim to unpack to any size, so all its members share this allowance.
const UNPACKED_LIMIT: usize = 4 * LARGEST_FILE;
const MAX_DISKS: usize = 32;

pub fn is_zip(bytes: &[u8]) -> bool {
    // A member, an empty archive, and the mark of one that was meant for several floppies.
    [b"PK\x03\x04".as_slice(), b"PK\x05\x06", b"PK00PK\x03\x04"]
        .iter()
        .any(|mark| bytes.starts_with(mark))
}

/// Every disk in name order; failing that, all Hobeta files on one disk, a tape or a snapshot.
pub fn find(bytes: &[u8]) -> anyhow::Result<Vec<Found>> {
    let (mut found, refusals) = identify_members(bytes)?;
    let Some(best) = found.iter().map(Kind::of).min() else {
        let telling = refusals.iter().find(|(_, refusal)| matches!(refusal, Refusal::Unusable(_)));
        match telling.or(refusals.first().filter(|_| refusals.len() == 1)) {
            Some((member, refusal)) => bail!("{member}: {refusal}"),
            None => bail!("is a zip with no disk, tape or snapshot in it"),
        }
    };
    found.retain(|found| Kind::of(found) == best);
    if best != Kind::Disk {
        let others = found.split_off(1);
        let left: Vec<_> =
            others.into_iter().filter_map(|other| merge(&mut found[0], other)).collect();
        if !left.is_empty() {
            found[0]
                .warnings
                .push(format!("the zip also holds {}; unpack it to choose", left.join(", ")));
        }
    }
    let unusable = refusals.iter().filter(|(_, refusal)| matches!(refusal, Refusal::Unusable(_)));
    found[0]
        .warnings
        .extend(unusable.map(|(member, refusal)| format!("left out {member}, which {refusal}")));
    Ok(found)
}

/// In order of preference.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Disk,
    Tape,
    Snapshot,
    Hobeta,
}

impl Kind {
    fn of(found: &Found) -> Self {
        match &found.medium {
            Medium::Disk(disk) if disk.format == Format::Hobeta => Self::Hobeta,
            Medium::Disk(_) => Self::Disk,
            Medium::Tape(_) => Self::Tape,
            Medium::Snapshot(_) => Self::Snapshot,
        }
    }
}

/// Moves a Hobeta member's file onto the first one's disk. Returns the name of a member left over.
fn merge(first: &mut Found, other: Found) -> Option<String> {
    let (Medium::Disk(onto), Medium::Disk(from)) = (&mut first.medium, other.medium) else {
        return other.member;
    };
    onto.flaws.extend(from.flaws);
    let fits =
        from.image.files().iter().all(|entry| onto.image.append(&from.image.read(entry)).is_ok());
    other.member.filter(|_| !fits)
}

type Members = (Vec<Found>, Vec<(String, Refusal)>);

fn identify_members(bytes: &[u8]) -> anyhow::Result<Members> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .map_err(|error| anyhow!("is a damaged zip ({error}); get another copy"))?;
    ensure!(
        archive.len() <= MAX_MEMBERS,
        "is a zip of over {MAX_MEMBERS} files; unpack the one to run"
    );
    let mut members: Vec<_> = (0..archive.len())
        .filter_map(|index| {
            Some((archive.by_index_raw(index).ok()?.name().ok()?.to_string(), index))
        })
        .filter(|(name, _)| !name.ends_with('/') && !name.starts_with("__MACOSX/"))
        .collect();
    members.sort_by_cached_key(|(name, _)| name_order(name));

    let (mut found, mut refusals, mut unpacked) = (Vec::new(), Vec::new(), 0);
    for (name, index) in members {
        let mut bytes = Vec::new();
        let outcome = unpack(&mut archive, index, &mut bytes)
            .and_then(|()| identify(&bytes, Path::new(&name)));
        if let Ok((Medium::Snapshot(file), _)) = &outcome {
            unpacked += file.unpacked;
        }
        match outcome {
            Ok((medium, warnings)) => found.push(Found { member: Some(name), medium, warnings }),
            Err(refusal) => refusals.push((name, refusal)),
        }
        unpacked += bytes.len();
        let disks = found.iter().filter(|found| Kind::of(found) == Kind::Disk).count();
        ensure!(
            unpacked <= UNPACKED_LIMIT && disks <= MAX_DISKS,
            "is a zip of over 64 MiB or {MAX_DISKS} disks; unpack the one to run"
        );
    }
    Ok((found, refusals))
}

fn unpack(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    index: usize,
    bytes: &mut Vec<u8>,
) -> Result<(), Refusal> {
    let failed = |error: &dyn std::error::Error| {
        Refusal::Unusable(format!("cannot be unpacked ({error}); try another program on the zip"))
    };
    let member = archive.by_index(index).map_err(|error| failed(&error))?;
    member.take(LARGEST_FILE as u64 + 1).read_to_end(bytes).map_err(|error| failed(&error))?;
    if bytes.len() > LARGEST_FILE {
        return Err(Refusal::Unusable(
            "unpacks to over 16 MiB, too large for a tape, disk or snapshot".into(),
        ));
    }
    Ok(())
}

/// Puts `disk2` before `DISK10`.
fn name_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
    runs.map(|run| (run.len(), run.to_vec())).collect()
}
