//! Unpacks a zip or a gzip, in memory. A member's name is never used as a path.

use std::io::{Cursor, Read};
use std::path::Path;

use anyhow::{anyhow, bail, ensure};
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::choice::{Rank, choose};
use super::identify::{Medium, Refusal, identify};
use super::{Found, LARGEST_FILE};
use crate::host::files::has_extension;

const MAX_MEMBERS: usize = 256;
/// A zip can claim to unpack to any size, so all its members share this allowance.
const UNPACKED_LIMIT: usize = 4 * LARGEST_FILE;
const MAX_DISKS: usize = 32;

pub fn is_zip(bytes: &[u8]) -> bool {
    // A member, an empty archive, and the two marks of one that was meant for several floppies.
    [b"PK\x03\x04".as_slice(), b"PK\x05\x06", b"PK00PK\x03\x04", b"PK\x07\x08PK\x03\x04"]
        .iter()
        .any(|mark| bytes.starts_with(mark))
}

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1F\x8B\x08")
}

/// What [`choose`] takes from a zip.
pub fn find(bytes: &[u8]) -> anyhow::Result<Vec<Found>> {
    let (members, refusals) = identify_members(bytes)?;
    let mut unusable = refusals.iter().filter(|(_, why)| matches!(why, Refusal::Unusable(_)));
    // A loading screen is no stand-in for a game that cannot be opened.
    let is_game = |(name, _): &&(String, _)| !has_extension(Path::new(name), "scr");
    let has_program = members.iter().any(|found| Rank::of(found) < Rank::Screen);
    if let Some((member, refusal)) = unusable.clone().find(is_game).filter(|_| !has_program) {
        bail!("{member}: {refusal}");
    }
    let mut found = choose(members);
    let Some(first) = found.first_mut() else {
        match unusable.next().or(refusals.first().filter(|_| refusals.len() == 1)) {
            Some((member, refusal)) => bail!("{member}: {refusal}"),
            None => bail!("is a zip with no disk, tape or snapshot in it"),
        }
    };
    let left_out = unusable.filter(is_game);
    first.warnings.extend(left_out.map(|(member, why)| format!("left out {member}, which {why}")));
    Ok(found)
}

/// The one file in a gzip, which is named as the gzip is without its extension.
pub fn find_in_gzip(bytes: &[u8], path: &Path) -> anyhow::Result<Vec<Found>> {
    let mut inside = Vec::new();
    unpack(MultiGzDecoder::new(bytes), &mut inside)?;
    if is_zip(&inside) {
        return find(&inside);
    }
    let member = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (medium, warnings) = identify(&inside, Path::new(&member))?;
    Ok(vec![Found { member: Some(member), medium, warnings }])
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
        let outcome = archive
            .by_index(index)
            .map_err(cannot_unpack)
            .and_then(|member| unpack(member, &mut bytes))
            .and_then(|()| identify(&bytes, Path::new(&name)));
        unpacked += match &outcome {
            Ok((Medium::Snapshot(file), _)) => file.unpacked,
            Ok((Medium::Tape(tape), _)) => tape.size(),
            _ => 0,
        };
        match outcome {
            Ok((medium, warnings)) => found.push(Found { member: Some(name), medium, warnings }),
            Err(refusal) => refusals.push((name, refusal)),
        }
        unpacked += bytes.len();
        let disks = found.iter().filter(|found| Rank::of(found) == Rank::Disk).count();
        ensure!(
            unpacked <= UNPACKED_LIMIT && disks <= MAX_DISKS,
            "is a zip of over 64 MiB or {MAX_DISKS} disks; unpack the one to run"
        );
    }
    Ok((found, refusals))
}

fn unpack(source: impl Read, bytes: &mut Vec<u8>) -> Result<(), Refusal> {
    source.take(LARGEST_FILE as u64 + 1).read_to_end(bytes).map_err(cannot_unpack)?;
    if bytes.len() > LARGEST_FILE {
        return Err(Refusal::Unusable(
            "unpacks to over 16 MiB, too large for a tape, disk or snapshot".into(),
        ));
    }
    Ok(())
}

fn cannot_unpack(error: impl std::error::Error) -> Refusal {
    Refusal::Unusable(format!("cannot be unpacked ({error}); try another program on the archive"))
}

/// Puts `disk2` before `DISK10`.
fn name_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
    runs.map(|run| (run.len(), run.to_vec())).collect()
}
