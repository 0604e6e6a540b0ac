//! Our own part of an SZX: a version, and then two lines of JSON, compressed. The first is the
//! machine's [`Exact`] part, and the second is its session's.
//!
//! It is the creator's data of the CRTR chunk. A chunk with an ID of its own would make Fuse stop at
//! an error box, and another emulator that rewrites the file drops this one, as it must.

use serde::{Deserialize, Serialize};

use super::layout::damaged;
use super::zlib::{self, Unpacker};
use crate::beta::DRIVE_COUNT;
use crate::disk::{self, Format, Geometry, Image};
use crate::spectrum::formats::FormatError;
use crate::spectrum::saved::{Exact, SnapshotFile};
use crate::spectrum::{Core, CpuSpeed, Model};

/// The zero ends the data for readers that take it for text.
const MARK: &[u8] = b"ZXSNAKE\0";
/// It rises only when an older reader could no longer resume from what is written.
const VERSION: u16 = 1;
const LARGEST: usize = 32 << 20;

#[derive(Serialize, Deserialize)]
struct Machine {
    /// The drives whose images are left out, since their BDSK chunks hold them to the last byte.
    images_in_chunks: [bool; DRIVE_COUNT],
    machine: Exact,
}

/// `None` if it is too large to be read again.
pub fn write(file: &SnapshotFile) -> Option<Vec<u8>> {
    let Some(mut machine) = file.exact.clone() else { return Some(Vec::new()) };
    let images_in_chunks = std::array::from_fn(|drive| {
        let floppy = machine.beta.as_mut().and_then(|beta| beta.floppy_mut(drive));
        let blank = Image::zeroed(Geometry { cylinders: 1, sides: 1 });
        floppy.filter(|floppy| is_held(floppy.image())).map(|it| it.set_image(blank)).is_some()
    });
    let first = serde_json::to_vec(&Machine { images_in_chunks, machine }).ok()?;
    let lines = [&first[..], b"\n", &file.session, b"\n"].concat();
    (lines.len() <= LARGEST)
        .then(|| [MARK, &VERSION.to_le_bytes(), &zlib::compress(&lines)].concat())
}

/// Whether a BDSK chunk gives the very same image back.
fn is_held(image: &Image) -> bool {
    let again = match image.to_fitting_format() {
        (Format::Trd, trd) => Image::from_trd(&trd),
        (_, bytes) => disk::parse(&bytes).ok().map(|parsed| parsed.image),
    };
    again.is_some_and(|again| again.is_twin_of(image))
}

/// Adds to a file of which all else has been read. Returns a warning.
pub fn read(
    data: &[u8],
    file: &mut SnapshotFile,
    unpacker: &mut Unpacker,
) -> Result<Option<String>, FormatError> {
    let Some((&version, packed)) = data.strip_prefix(MARK).and_then(<[u8]>::split_first_chunk)
    else {
        return Ok(None);
    };
    if u16::from_le_bytes(version) != VERSION {
        let warning = "a later zxsnake made it, so a load that was under way may not go on";
        return Ok(Some(warning.to_owned()));
    }
    let lines = unpacker.unpack(packed, true, LARGEST)?;
    add(&lines, file).ok_or(damaged("its machine is in an impossible state"))?;
    Ok(None)
}

fn add(lines: &[u8], file: &mut SnapshotFile) -> Option<()> {
    let mut lines = lines.split(|&byte| byte == b'\n');
    let Machine { images_in_chunks, mut machine } = serde_json::from_slice(lines.next()?).ok()?;
    for drive in (0..DRIVE_COUNT).filter(|&drive| images_in_chunks[drive]) {
        let image = file.interface.as_ref()?.drives[drive].as_ref()?.image.clone();
        machine.beta.as_mut()?.floppy_mut(drive)?.set_image(image);
    }
    let hardware = machine.complete(file.hardware);
    let is_possible = hardware.check(Core::Own).is_ok()
        && (hardware.cpu_speed == CpuSpeed::Normal || hardware.model == Model::Pentagon)
        && machine.beta.is_some() == file.interface.is_some()
        && machine.is_possible(&hardware);
    (file.hardware, file.session, file.exact) = (hardware, lines.next()?.to_vec(), Some(machine));
    is_possible.then_some(())
}
