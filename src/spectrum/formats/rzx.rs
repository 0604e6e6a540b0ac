//! RZX 0.12 and 0.13: snapshots, each followed by the inputs of some frames.
//!
//! A signature is not checked, and encrypted inputs are not read.

use std::io::Read;
use std::sync::Arc;

use flate2::read::ZlibDecoder;

use super::szx::compress;
use super::{Fields, FormatError, Loaded, is_szx, read_sna, read_szx, read_z80};
use crate::spectrum::SnapshotFile;
use crate::spectrum::clock::TStates;
use crate::spectrum::recording::{Frame, Recording, Section};

const SIGNATURE: &[u8] = b"RZX!";
/// 0.12, which is all that a file without a signature needs, and no flags.
const VERSION_AND_FLAGS: [u8; 6] = [0, 12, 0, 0, 0, 0];
const CREATOR: u8 = 0x10;
const SNAPSHOT: u8 = 0x30;
const INPUTS: u8 = 0x80;
/// A block's length counts its ID and itself.
const BLOCK_HEADER: usize = 5;
const CREATOR_NAME: usize = 20;
/// Of a snapshot, that it is only named; of inputs, that they are encrypted.
const OUT_OF_REACH: usize = 0x01;
const COMPRESSED: usize = 0x02;
/// In place of a count of inputs.
const AS_THE_FRAME_BEFORE: usize = 0xFFFF;
const LARGEST_SNAPSHOT: usize = 16 << 20;
const MOST_SNAPSHOTS: usize = 65_536;

pub fn is_rzx(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE) && bytes.get(SIGNATURE.len()) == Some(&0)
}

/// Its first snapshot, from which it plays.
pub fn read_rzx(bytes: &[u8]) -> Result<Loaded<SnapshotFile>, FormatError> {
    if !is_rzx(bytes) {
        return Err(FormatError::Unrecognised);
    }
    let blocks = bytes.get(SIGNATURE.len() + VERSION_AND_FLAGS.len()..).unwrap_or_default();
    let (mut fields, mut reader) = (Fields(blocks), Reader::default());
    while let Some(&[id]) = fields.bytes(1) {
        let length = fields.number(4).and_then(|length| length.checked_sub(BLOCK_HEADER));
        let Some(length) = length else { break };
        reader.is_cut |= length > fields.0.len();
        let body = Fields(fields.bytes(length.min(fields.0.len())).unwrap_or_default());
        match id {
            CREATOR => reader.recording.is_by_fuse = body.0.starts_with(b"Fuse"),
            SNAPSHOT => reader.read_snapshot(body)?,
            INPUTS => reader.read_inputs(body)?,
            _ => {}
        }
    }
    reader.finish()
}

/// One that is inside a recording, whose content decides its format.
pub fn read_recorded_snapshot(bytes: &[u8]) -> Result<Loaded<SnapshotFile>, FormatError> {
    let read = match if is_szx(bytes) { read_szx(bytes) } else { read_z80(bytes) } {
        Err(FormatError::Machine(_, name)) => {
            return Err(FormatError::Machine("a recording", name));
        }
        read => read.or_else(|_| read_sna(bytes)),
    };
    let Loaded { value, warnings } = read.map_err(|_| damaged("its snapshot cannot be read"))?;
    Ok(Loaded { value: value.without_media(), warnings })
}

#[derive(Default)]
struct Reader {
    recording: Recording,
    /// One that no frame has followed yet.
    snapshot: Option<Vec<u8>>,
    unpacked: usize,
    is_cut: bool,
}

impl Reader {
    fn read_snapshot(&mut self, mut body: Fields) -> Result<(), FormatError> {
        let Some((flags, _extension_and_length)) = body.number(4).zip(body.bytes(8)) else {
            self.is_cut = true;
            return Ok(());
        };
        if flags & OUT_OF_REACH == 0 {
            let mut snapshot = Vec::new();
            self.unpacked +=
                unpack(body.0, flags, self.room().min(LARGEST_SNAPSHOT), &mut snapshot)?;
            self.snapshot = Some(snapshot);
        }
        Ok(())
    }

    fn read_inputs(&mut self, mut body: Fields) -> Result<(), FormatError> {
        let [Some(count), _, Some(position), Some(flags)] = [4, 1, 4, 4].map(|it| body.number(it))
        else {
            self.is_cut = true;
            return Ok(());
        };
        if flags & OUT_OF_REACH != 0 {
            return Err(FormatError::Unplayable("is encrypted for a competition"));
        }
        let room = self.room();
        let Recording { sections, frames, inputs, .. } = &mut self.recording;
        let (first_frame, start) = (frames.len(), inputs.len());
        self.unpacked += unpack(body.0, flags, room, inputs)?;
        let mut fields = Fields(&inputs[start..]);
        let read = std::iter::from_fn(|| {
            let (fetches, count) = (fields.number(2)? as u16, fields.number(2)?);
            let first_input = (inputs.len() - fields.0.len()) as u32;
            let own = (count != AS_THE_FRAME_BEFORE).then_some(count as u16);
            fields.bytes(own.unwrap_or(0).into())?;
            Some((fetches, own.map(|count| (count, first_input))))
        });
        for (fetches, own) in read.take(count) {
            let before = frames.last().map(|frame| (frame.input_count, frame.first_input));
            let (input_count, first_input) = own.or(before).unwrap_or_default();
            frames.push(Frame { fetches, input_count, first_input });
            if frames.len() > Recording::MOST_FRAMES || sections.len() == MOST_SNAPSHOTS {
                return Err(damaged("it has over ten million frames, or 65,536 snapshots"));
            }
        }
        self.is_cut |= frames.len() - first_frame < count;
        if frames.len() > first_frame {
            let position = TStates(position as u32);
            let section = |snapshot| Section { first_frame, snapshot, position };
            sections.extend(self.snapshot.take().map(section));
            if sections.is_empty() {
                return Err(FormatError::Unplayable("begins with a snapshot that is not in it"));
            }
        }
        Ok(())
    }

    fn room(&self) -> usize {
        Recording::MOST_BYTES - self.unpacked
    }

    fn finish(self) -> Result<Loaded<SnapshotFile>, FormatError> {
        let first = self.recording.sections.first().ok_or(damaged("it has no whole frame"))?;
        let Loaded { value: mut file, mut warnings } = read_recorded_snapshot(&first.snapshot)?;
        if self.is_cut {
            let frames = self.recording.frames.len();
            warnings.push(format!("the recording is cut short after frame {frames}"));
        }
        (file.unpacked, file.recording) = (self.unpacked, Some(Arc::new(self.recording)));
        Ok(Loaded { value: file, warnings })
    }
}

/// Adds to `bytes` as much as can be unpacked, and returns how much that was.
fn unpack(
    stored: &[u8],
    flags: usize,
    most: usize,
    bytes: &mut Vec<u8>,
) -> Result<usize, FormatError> {
    let source: Box<dyn Read> =
        if flags & COMPRESSED != 0 { Box::new(ZlibDecoder::new(stored)) } else { Box::new(stored) };
    let before = bytes.len();
    // Whoever reads what came finds out that it is cut short.
    let _ = source.take(most as u64 + 1).read_to_end(bytes);
    Some(bytes.len() - before)
        .filter(|&count| count <= most)
        .ok_or(damaged("it unpacks to over 256 MiB, or has a snapshot of over 16 MiB"))
}

fn damaged(cause: &'static str) -> FormatError {
    FormatError::Damaged { format: "RZX recording", cause }
}

/// Its snapshots must be SZX files.
pub(in crate::spectrum) fn write_rzx(recording: &Recording) -> Vec<u8> {
    let long = |number: usize| (number as u32).to_le_bytes();
    let mut file = [SIGNATURE, &VERSION_AND_FLAGS].concat();
    let mut add = |id: u8, parts: &[&[u8]]| {
        let body = parts.concat();
        file.extend([&[id][..], &long(BLOCK_HEADER + body.len()), &body].concat());
    };
    let version = [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR")];
    let version = version.map(|number| number.parse::<u16>().unwrap_or(0).to_le_bytes());
    add(CREATOR, &[format!("{:\0<CREATOR_NAME$}", "zxsnake").as_bytes(), version.as_flattened()]);
    let ends = recording.sections.iter().skip(1).map(|section| section.first_frame);
    for (section, end) in recording.sections.iter().zip(ends.chain([recording.frames.len()])) {
        let frames = &recording.frames[section.first_frame..end];
        if frames.is_empty() {
            continue;
        }
        add(SNAPSHOT, &[&long(0), b"szx\0", &long(section.snapshot.len()), &section.snapshot]);
        let mut inputs = Vec::new();
        for &frame in frames {
            inputs.extend([frame.fetches, frame.input_count].map(u16::to_le_bytes).as_flattened());
            inputs.extend(recording.inputs_of(frame));
        }
        let position = section.position.0.to_le_bytes();
        add(INPUTS, &[&long(frames.len()), &[0], &position, &long(COMPRESSED), &compress(&inputs)]);
    }
    file
}
