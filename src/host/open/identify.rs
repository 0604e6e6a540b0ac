//! Tells the formats apart. Most have no signature, so the surest signs are tried first.

use std::path::Path;

use super::{IMAGE_LIMIT, foreign};
use crate::disk::{self, Format, ParseError, Parsed};
use crate::host::files::has_extension;
use crate::host::text;
use crate::spectrum::formats::{self, FormatError, Loaded};
use crate::spectrum::{Cassette, Cheat, Snapshot, SnapshotFile};

const LARGEST_POK: usize = 1 << 20;

pub enum Medium {
    Disk(Parsed),
    Tape(Cassette),
    /// Or a recording, which plays from one.
    Snapshot(Box<SnapshotFile>),
    Screen(Snapshot),
    Cheats(Vec<Cheat>),
}

/// Each message reads on from the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// Meant for a Spectrum, but damaged or beyond us.
    #[error("{0}")]
    Unusable(String),
    /// Nothing to do with a Spectrum, as a zip's pictures and notes are.
    #[error("{0}")]
    Unrelated(String),
}

/// The medium and its warnings.
type Identified = Result<(Medium, Vec<String>), Refusal>;

pub fn identify(bytes: &[u8], name: &Path) -> Identified {
    let cheats = || loaded(formats::read_pok(&text::decode(bytes)), Medium::Cheats);
    if let Some(cheats) = (bytes.len() <= LARGEST_POK).then(cheats).flatten() {
        return cheats;
    }
    // A picture may be any bytes at all, so here alone the name has a say.
    let is_named_screen = has_extension(name, "scr");
    let screen =
        || Some(Ok((Medium::Screen(formats::read_scr(bytes, is_named_screen)?), Vec::new())));
    if let Some(screen) = is_named_screen.then(screen).flatten() {
        return screen;
    }
    if let Some(what) = foreign::text(bytes) {
        return Err(Refusal::Unrelated(what.to_owned()));
    }
    let tap = || loaded(formats::read_tape(bytes), Medium::Tape);
    let signed_tape = || formats::has_tape_signature(bytes).then(tap)?;
    let snapshot = |read| loaded(read, |file| Medium::Snapshot(Box::new(file)));
    let recording = || snapshot(formats::read_rzx(bytes));
    if let Some(signed) = snapshot(formats::read_szx(bytes)).or_else(recording) {
        return signed;
    }
    if bytes.len() > IMAGE_LIMIT {
        let refusal =
            || Refusal::Unusable("is over 4 MiB, too large for a disk image or a snapshot".into());
        return tap().unwrap_or_else(|| Err(refusal()));
    }
    let format = Format::of(bytes);
    let disk = |wanted| (format == Some(wanted)).then(|| read_disk(bytes));
    // Their signatures are short enough for a snapshot to begin with one.
    let tracks = || format.filter(|format| format.holds_tracks()).map(|_| read_disk(bytes));
    // A TRD begins with a file's name, which can spell any signature or snapshot header.
    let in_whole_sectors = bytes.len().is_multiple_of(disk::SECTOR_SIZE);
    signed_tape()
        .or_else(|| disk(Format::Scl))
        .or_else(|| tracks().filter(Result::is_ok))
        .or_else(|| formats::is_whole_tap(bytes).then(tap)?)
        .or_else(|| disk(Format::Hobeta))
        .or_else(|| disk(Format::Trd).filter(|_| in_whole_sectors))
        .or_else(|| snapshot(formats::read_z80(bytes)))
        .or_else(|| foreign::spectrum_format(bytes).map(|what| Err(Refusal::Unusable(what))))
        .or_else(|| snapshot(formats::read_sna(bytes)))
        .or_else(tracks)
        .or_else(|| disk(Format::Trd))
        .or_else(|| screen().filter(|_| foreign::host_format(bytes).is_none()))
        .or_else(tap)
        .unwrap_or_else(|| Err(unknown(bytes, name)))
}

fn loaded<T>(read: Result<Loaded<T>, FormatError>, medium: fn(T) -> Medium) -> Option<Identified> {
    match read {
        Ok(loaded) => Some(Ok((medium(loaded.value), loaded.warnings))),
        Err(FormatError::Unrecognised) => None,
        Err(error) => Some(Err(Refusal::Unusable(error.to_string()))),
    }
}

fn read_disk(bytes: &[u8]) -> Identified {
    let parsed = disk::parse(bytes).map_err(|error| Refusal::Unusable(error.to_string()))?;
    Ok((Medium::Disk(parsed), Vec::new()))
}

fn unknown(bytes: &[u8], name: &Path) -> Refusal {
    if let Some(what) = foreign::host_format(bytes) {
        return Refusal::Unrelated(what);
    }
    let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let cause = match (disk::parse(bytes), extension.as_str()) {
        (Err(cut @ ParseError::TrdCutShort(_)), _) => cut.to_string(),
        (_, "trd") if bytes.len() < 9 * disk::SECTOR_SIZE => {
            ParseError::TrdCutShort(bytes.len()).to_string()
        }
        (_, "trd") => "is not a TR-DOS disk: it has no system sector; get another copy".to_owned(),
        (_, "sna") => {
            format!("is {} bytes long, which no SNA snapshot is; get another copy", bytes.len())
        }
        (
            _,
            "scl" | "fdi" | "udi" | "td0" | "hfe" | "tap" | "tzx" | "pzx" | "csw" | "z80" | "szx"
            | "rzx",
        ) => {
            format!("is damaged, or is no .{extension} file; get another copy")
        }
        (_, "scr") => {
            format!("is {} bytes long, and a Spectrum's screen is 6,912; look for one", bytes.len())
        }
        (_, "zip") => "is not a PKZIP archive; if it is ZXZip, unpack it on a Spectrum".to_owned(),
        (_, "bin") => {
            return Refusal::Unrelated(
                "may be bare machine code; `run --org ADDRESS` starts that".into(),
            );
        }
        _ => {
            let known = "TRD, SCL, Hobeta, FDI, UDI, TD0, HFE, TAP, TZX, PZX, CSW, SNA, .z80, SZX, RZX, .scr, .pok, zip and gzip";
            return Refusal::Unrelated(format!(
                "is in no format that zxsnake opens; it opens {known}"
            ));
        }
    };
    Refusal::Unusable(cause)
}
