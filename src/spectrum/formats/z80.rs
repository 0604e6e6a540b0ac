//! The `.z80` snapshot. Version 1 is a header and 48K of memory. Versions 2 and 3 zero that
//! header's PC, extend it, and store memory a page at a time. It cannot say that DOS is paged in.

use super::{Fields, FormatError, Loaded, PLUS_3_WARNING, lacking, word};
use crate::spectrum::{BANK_SIZE, JoystickKind, Model, Registers, Snapshot, SnapshotFile};

const HEADER: usize = 30;
const EXTENSION_V2: u16 = 23;
const EXTENSION_V3: u16 = 54;
const EXTENSION_PLUS_3: u16 = 55;

/// Offsets in the file.
mod at {
    pub const FLAGS: usize = 12;
    pub const MODES: usize = 29;
    pub const PC: usize = 32;
    pub const HARDWARE: usize = 34;
    pub const PORT_7FFD: usize = 35;
    pub const INTERFACE_1_PAGED: usize = 36;
    pub const OPTIONS: usize = 37;
    pub const AY_SELECTED: usize = 38;
    pub const AY_REGISTERS: std::ops::Range<usize> = 39..55;
    pub const COUNTDOWN: usize = 55;
    pub const QUARTER: usize = 57;
    pub const MULTIFACE_PAGED: usize = 60;
    pub const ROM_IS_PAGED: std::ops::Range<usize> = 61..63;
    pub const PORT_1FFD: usize = 86;
}

const FLAG_COMPRESSED: u8 = 0x20;
const MODE_ISSUE_2: u8 = 0x04;
const OPTION_AY: u8 = 0x04;
/// Makes that AY a Fuller Box.
const OPTION_FULLER: u8 = 0x40;
/// Makes a 48K a 16K.
const OPTION_VARIANT: u8 = 0x80;
const RUN: u8 = 0xED;
const END_MARKER: [u8; 4] = [0, RUN, RUN, 0];
const NOT_COMPRESSED: usize = 0xFFFF;

pub fn read_z80(bytes: &[u8]) -> Result<Loaded<SnapshotFile>, FormatError> {
    if bytes.len() <= at::PORT_1FFD {
        return Err(FormatError::Unrecognised);
    }
    // Early writers left 255 here, meaning 1.
    let flags = if bytes[at::FLAGS] == 255 { 1 } else { bytes[at::FLAGS] };
    let registers = registers(bytes, flags);
    let mut loaded = if registers.pc == 0 { read_paged(bytes) } else { read_flat(bytes, flags) }?;
    if registers.im > 2 {
        return Err(damaged("its interrupt mode is not 0, 1 or 2"));
    }
    let pc = if registers.pc == 0 { word(bytes, at::PC) } else { registers.pc };
    loaded.value.registers = Registers { pc, ..registers };
    loaded.value.border = flags >> 1 & 7;
    let mut file = SnapshotFile::from(loaded.value);
    let modes = bytes[at::MODES];
    file.hardware.issue_2 = modes & MODE_ISSUE_2 != 0 && !file.snapshot.model.has_128k();
    // Cursor keys are 0, which also stands for none; 2 is keys 1 to 5, or the user's own.
    file.joystick = [None, Some(JoystickKind::Kempston), None, Some(JoystickKind::Sinclair)]
        [usize::from(modes >> 6)];
    if registers.pc == 0 {
        file.hardware.ay |= has_added_ay(bytes);
        loaded.warnings.extend(lacking(not_emulated(bytes)));
    }
    Ok(Loaded { value: file, warnings: loaded.warnings })
}

fn has_added_ay(header: &[u8]) -> bool {
    header[at::OPTIONS] & (OPTION_AY | OPTION_FULLER) == OPTION_AY
}

fn not_emulated(header: &[u8]) -> impl Iterator<Item = &'static str> {
    let (hardware, is_v2) = (header[at::HARDWARE], word(header, HEADER) == EXTENSION_V2);
    let fuller = OPTION_AY | OPTION_FULLER;
    let parts = [
        (hardware == 1 || hardware == if is_v2 { 4 } else { 5 }, "an Interface 1"),
        (!is_v2 && matches!(hardware, 3 | 6), "a Disciple or a +D"),
        (!is_v2 && header[at::MULTIFACE_PAGED] == 0xFF, "a Multiface"),
        (header[at::OPTIONS] & fuller == fuller, "a Fuller Box"),
    ];
    parts.into_iter().filter_map(|(is_there, name)| is_there.then_some(name))
}

fn registers(header: &[u8], flags: u8) -> Registers {
    Registers {
        af: word(header, 0).swap_bytes(),
        bc: word(header, 2),
        hl: word(header, 4),
        pc: word(header, 6),
        sp: word(header, 8),
        i: header[10],
        r: header[11] & 0x7F | flags << 7,
        de: word(header, 13),
        bc_alt: word(header, 15),
        de_alt: word(header, 17),
        hl_alt: word(header, 19),
        af_alt: word(header, 21).swap_bytes(),
        iy: word(header, 23),
        ix: word(header, 25),
        iff1: header[27] != 0,
        iff2: header[28] != 0,
        im: header[29] & 3,
    }
}

/// Version 1. Only memory of exactly the right size shows that this is a snapshot at all.
fn read_flat(bytes: &[u8], flags: u8) -> Result<Loaded<Snapshot>, FormatError> {
    let body = &bytes[HEADER..];
    let memory = if flags & FLAG_COMPRESSED == 0 {
        (body.len() == 3 * BANK_SIZE).then(|| body.to_vec())
    } else {
        let ends_well = |(_, rest): &(_, &[u8])| rest.is_empty() || rest.starts_with(&END_MARKER);
        expand(body, 3 * BANK_SIZE).filter(ends_well).map(|(memory, _)| memory)
    };
    let mut snapshot = Snapshot::new(Model::Sinclair48);
    snapshot.poke(0x4000, &memory.ok_or(FormatError::Unrecognised)?);
    Ok(Loaded { value: snapshot, warnings: Vec::new() })
}

fn read_paged(bytes: &[u8]) -> Result<Loaded<Snapshot>, FormatError> {
    let extension = word(bytes, HEADER);
    if ![EXTENSION_V2, EXTENSION_V3, EXTENSION_PLUS_3].contains(&extension) {
        return Err(FormatError::Unrecognised);
    }
    let mut warnings = Vec::new();
    let mut snapshot = Snapshot::new(model(bytes, extension, &mut warnings)?);
    if snapshot.model.has_128k() {
        snapshot.port_7ffd = bytes[at::PORT_7FFD];
    }
    if snapshot.model.has_128k() || has_added_ay(bytes) {
        snapshot.ay.selected = bytes[at::AY_SELECTED];
        snapshot.ay.registers.copy_from_slice(&bytes[at::AY_REGISTERS]);
    }
    if extension != EXTENSION_V2 {
        let quarter = snapshot.model.frame_t_states() / 4;
        let quarters_done = (u32::from(bytes[at::QUARTER]) + 1) % 4;
        let within = (quarter - 1).checked_sub(word(bytes, at::COUNTDOWN).into());
        snapshot.frame_position = within.map_or(0, |within| quarters_done * quarter + within);
    }
    let is_16k = !snapshot.model.has_128k() && bytes[at::OPTIONS] & OPTION_VARIANT != 0;
    let missing = read_pages(&bytes[at::PC + usize::from(extension)..], &mut snapshot)?;
    if missing.iter().any(|&bank| !is_16k || bank == 5) {
        return Err(damaged("part of its memory is missing"));
    }
    Ok(Loaded { value: snapshot, warnings })
}

fn model(header: &[u8], extension: u16, warnings: &mut Vec<String>) -> Result<Model, FormatError> {
    let all_ram = extension == EXTENSION_PLUS_3 && header[at::PORT_1FFD] & 1 != 0;
    let refused = match header[at::HARDWARE] {
        1 | 5 if header[at::INTERFACE_1_PAGED] == 0xFF => "a Spectrum that is running Interface 1",
        3 if extension == EXTENSION_V2 => return Ok(Model::Sinclair128),
        0 | 1 | 3 | 11 => return Ok(Model::Sinclair48),
        4..=6 | 12 => return Ok(Model::Sinclair128),
        9 => return Ok(Model::Pentagon),
        7 | 8 | 13 if !all_ram => {
            warnings.push(PLUS_3_WARNING.to_owned());
            return Ok(Model::Sinclair128);
        }
        7 | 8 | 13 => "a +2A or +3 in its all-RAM mode",
        2 => "a Spectrum with SamRam",
        10 => "a Scorpion",
        14 | 15 | 128 => "a Timex",
        _ => "an unknown machine",
    };
    Err(FormatError::Machine("a .z80 snapshot", refused))
}

/// Each page's number and the bank that it holds.
fn pages(model: Model) -> Vec<(usize, usize)> {
    match model.has_128k() {
        true => (0..8).map(|bank| (bank + 3, bank)).collect(),
        false => vec![(4, 2), (5, 0), (8, 5)],
    }
}

/// Returns the banks that the file lacks. What follows the last page, such as SLT data, is ignored.
fn read_pages(bytes: &[u8], snapshot: &mut Snapshot) -> Result<Vec<usize>, FormatError> {
    let mut wanted = pages(snapshot.model);
    let mut fields = Fields(bytes);
    while let (false, Some(length), Some(page)) =
        (wanted.is_empty(), fields.number(2), fields.number(1))
    {
        let stored = fields.bytes(if length == NOT_COMPRESSED { BANK_SIZE } else { length });
        let stored = stored.ok_or(damaged("it is cut short"))?;
        let Some(place) = wanted.iter().position(|&(number, _)| number == page) else { continue };
        let bank = &mut snapshot.ram[wanted.remove(place).1];
        if length == NOT_COMPRESSED {
            bank.copy_from_slice(stored);
        } else {
            let expanded = expand(stored, BANK_SIZE).ok_or(damaged("a page has the wrong size"))?;
            bank.copy_from_slice(&expanded.0);
        }
    }
    Ok(wanted.into_iter().map(|(_, bank)| bank).collect())
}

/// Undoes `ED ED count value` until there are exactly `size` bytes, and returns what is left too.
fn expand(mut packed: &[u8], size: usize) -> Option<(Vec<u8>, &[u8])> {
    let mut bytes = Vec::with_capacity(size);
    while bytes.len() < size {
        let (count, value, rest) = match *packed {
            [RUN, RUN, count, value, ref rest @ ..] => (count, value, rest),
            [value, ref rest @ ..] => (1, value, rest),
            [] => return None,
        };
        bytes.resize(bytes.len() + usize::from(count), value);
        packed = rest;
    }
    (bytes.len() == size).then_some((bytes, packed))
}

fn compress(mut bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    while let [value, ..] = *bytes {
        let run = bytes.iter().take(255).take_while(|&&byte| byte == value).count();
        let taken = if run >= 5 || value == RUN && run >= 2 {
            packed.extend([RUN, RUN, run as u8, value]);
            run
        } else {
            // A run right after a lone ED would read as beginning at that ED.
            let literal = if value == RUN { bytes.len().min(2) } else { 1 };
            packed.extend_from_slice(&bytes[..literal]);
            literal
        };
        bytes = &bytes[taken..];
    }
    packed
}

/// Writes version 3. Take the snapshot while DOS is paged out.
pub fn write_z80(contents: &SnapshotFile) -> Vec<u8> {
    let (mut file, snapshot) = (header(contents), &contents.snapshot);
    for (page, bank) in pages(snapshot.model) {
        let packed = compress(&snapshot.ram[bank]);
        let (length, stored) = match packed.len() {
            ..BANK_SIZE => (packed.len(), &packed[..]),
            _ => (NOT_COMPRESSED, &snapshot.ram[bank][..]),
        };
        file.extend((length as u16).to_le_bytes());
        file.push(page as u8);
        file.extend_from_slice(stored);
    }
    file
}

fn header(SnapshotFile { snapshot, hardware, .. }: &SnapshotFile) -> Vec<u8> {
    let Snapshot { registers: r, model, .. } = snapshot;
    let words =
        |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let mut header = words(&[r.af.swap_bytes(), r.bc, r.hl, 0, r.sp]);
    header.extend([r.i, r.r & 0x7F, r.r >> 7 | (snapshot.border & 7) << 1]);
    header.extend(words(&[r.de, r.bc_alt, r.de_alt, r.hl_alt, r.af_alt.swap_bytes(), r.iy, r.ix]));
    header.extend([
        r.iff1.into(),
        r.iff2.into(),
        r.im | if hardware.issue_2 { MODE_ISSUE_2 } else { 0 },
    ]);
    header.extend(words(&[EXTENSION_V3, r.pc]));
    header.resize(at::PC + usize::from(EXTENSION_V3), 0);
    header[at::HARDWARE] = match model {
        Model::Sinclair48 => 0,
        Model::Sinclair128 => 4,
        Model::Pentagon => 9,
    };
    if model.has_128k() {
        header[at::PORT_7FFD] = snapshot.port_7ffd;
    }
    if hardware.ay {
        header[at::OPTIONS] = OPTION_AY;
        header[at::AY_SELECTED] = snapshot.ay.selected;
        header[at::AY_REGISTERS].copy_from_slice(&snapshot.ay.registers);
    }
    let quarter = model.frame_t_states() / 4;
    let countdown = (quarter - 1 - snapshot.frame_position % quarter) as u16;
    header[at::COUNTDOWN..][..2].copy_from_slice(&countdown.to_le_bytes());
    header[at::QUARTER] = ((snapshot.frame_position / quarter + 3) % 4) as u8;
    header[at::ROM_IS_PAGED].fill(0xFF);
    header
}

fn damaged(cause: &'static str) -> FormatError {
    FormatError::Damaged { format: ".z80 snapshot", cause }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The examples are those of the format's description.
    #[test]
    fn runs_are_packed_as_the_format_prescribes() {
        assert_eq!(compress(&[7; 4]), [7; 4]);
        assert_eq!(compress(&[7; 5]), [0xED, 0xED, 5, 7]);
        assert_eq!(compress(&[0xED, 0xED]), [0xED, 0xED, 2, 0xED]);
        assert_eq!(compress(&[0xED, 0, 0, 0, 0, 0, 0]), [0xED, 0, 0xED, 0xED, 5, 0]);
    }
}
