//! From an SZX of any emulator to a machine.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::layout::{self, *};
use super::own;
use super::zlib::Unpacker;
use crate::beta::{self, DRIVE_COUNT};
use crate::disk::{self, Image};
use crate::spectrum::formats::{
    Fields, FormatError, Loaded, PLUS_3_WARNING, lacking, read_tape, word,
};
use crate::spectrum::saved::{CpuInsides, Drive, Interface, JoystickKind, SnapshotFile};
use crate::spectrum::{BANK_SIZE, Hardware, MemorySize, Model, Registers, Snapshot};
use crate::text::printable;

const FORMAT: &str = "an SZX snapshot";
const LARGEST_DISK: usize = 4 << 20;
const LARGEST_TAPE: usize = 16 << 20;
/// Far beyond any real file, which has a chunk for each bank of each device.
const MOST_CHUNKS: usize = 4096;
/// The +2A, the +3 and the +3e, which have port 1FFD.
const PLUS_3_IDS: std::ops::RangeInclusive<u8> = 4..=6;

/// The chunks of hardware that is not emulated. With `true`, a first flag says whether it is there.
const NOT_EMULATED: [(&Id, &str, bool); 20] = [
    (b"ROM\0", "a ROM of its own", false),
    (b"IF1\0", "an Interface 1", true),
    (b"IF2R", "a ROM cartridge", false),
    (b"MFCE", "a Multiface", false),
    (b"GS\0\0", "a General Sound", false),
    (b"DRUM", "a SpecDrum", false),
    (b"USPE", "a Currah speech unit", false),
    (b"DSK\0", "a +3 disk", false),
    (b"PLSD", "a +D", false),
    (b"OPUS", "an Opus Discovery", false),
    (b"DIDE", "a DivIDE", false),
    (b"DMMC", "a DivMMC", false),
    (b"ZMMC", "a ZXMMC", false),
    (b"SIDE", "an IDE interface", false),
    (b"ZXAT", "a ZXATASP", false),
    (b"ZXCF", "a ZXCF", false),
    (b"SNET", "a Spectranet", false),
    (b"LEC\0", "LEC memory", false),
    (b"PLTT", "a ULAplus palette", true),
    (b"ZXPR", "a ZX Printer", true),
];
/// These only add to one of those, or to a model that has its own warning.
const DETAILS: [&Id; 14] = [
    b"MDRV", b"GSRP", b"+3\0\0", b"PDSK", b"ODSK", b"DIRP", b"DMRP", b"ATRP", b"CFRP", b"SNEF",
    b"SNER", b"LCRP", b"SCLD", b"DOCK",
];

struct Reader<'a> {
    file: SnapshotFile,
    minor_version: u8,
    machine_id: u8,
    creator_data: &'a [u8],
    has_cpu: bool,
    missing_banks: BTreeSet<usize>,
    /// Whether there is a Kempston joystick, if the file tells of joysticks at all.
    has_kempston: Option<bool>,
    not_emulated: BTreeSet<String>,
    warnings: Vec<String>,
    unpacker: Unpacker,
}

pub fn read_szx(bytes: &[u8]) -> Result<Loaded<SnapshotFile>, FormatError> {
    let mut fields = Fields(bytes.strip_prefix(SIGNATURE).ok_or(FormatError::Unrecognised)?);
    let cut_short = || damaged("it is cut short");
    let Some(&[minor_version, machine_id, flags]) = fields.bytes(3) else {
        return Err(cut_short());
    };
    let mut reader = Reader::new(minor_version, machine_id, flags)?;
    for _ in 0..MOST_CHUNKS {
        if fields.0.is_empty() {
            return reader.finish();
        }
        let id = fields.bytes(4).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        reader.read_chunk(*id, fields.counted(4).ok_or_else(cut_short)?)?;
    }
    Err(damaged("it has over 4,000 chunks"))
}

impl<'a> Reader<'a> {
    fn new(minor_version: u8, machine_id: u8, flags: u8) -> Result<Self, FormatError> {
        let mut warnings = Vec::new();
        let (model, memory) = model(machine_id, &mut warnings)?;
        let mut file = SnapshotFile::from(Snapshot::new(model));
        let late_timings = flags & LATE_TIMINGS != 0 && model != Model::Pentagon;
        // A chunk tells of each of the three that is there.
        let (ay, covox, mouse) = (false, false, false);
        file.hardware = Hardware { memory, late_timings, ay, covox, mouse, ..file.hardware };
        file.high_banks = vec![[0; BANK_SIZE]; memory.banks() - file.snapshot.ram.len()];
        let missing_banks = match machine_id {
            machine::SINCLAIR_16 => [5].into(),
            _ if model.has_128k() => (0..memory.banks()).collect(),
            _ => file.snapshot.mapped_banks().into(),
        };
        Ok(Self {
            file,
            minor_version,
            machine_id,
            creator_data: &[],
            has_cpu: false,
            missing_banks,
            has_kempston: None,
            not_emulated: BTreeSet::new(),
            warnings,
            unpacker: Unpacker::default(),
        })
    }

    fn read_chunk(&mut self, id: Id, data: &'a [u8]) -> Result<(), FormatError> {
        match id {
            id::CREATOR => self.creator_data = data.get(CREATOR_HEADER..).unwrap_or_default(),
            id::CPU => self.read_cpu(split(data)?.0)?,
            id::PORTS => self.read_ports(*split(data)?.0)?,
            id::RAM => self.read_ram(split(data)?)?,
            id::AY => self.read_ay(*split(data)?.0),
            id::COVOX => (self.file.hardware.covox, [self.file.covox]) = (true, *split(data)?.0),
            id::KEYBOARD => {
                let (&[flags, _, _, _], joysticks) = split(data)?;
                let is_48k = !self.file.snapshot.model.has_128k();
                self.file.hardware.issue_2 = is_48k && flags & ISSUE_2 != 0;
                self.read_joysticks(&joysticks[..joysticks.len().min(1)], false);
            }
            id::JOYSTICKS => {
                let [flags, _, _, _, first, second] = *split(data)?.0;
                self.read_joysticks(&[first, second], flags & joystick::ALWAYS_KEMPSTON != 0);
            }
            id::MOUSE => match *split(data)?.0 {
                [AMX_MOUSE] => self.lacks("an AMX mouse"),
                [kind] => self.file.hardware.mouse = kind == KEMPSTON_MOUSE,
            },
            id::BETA => self.read_interface(split(data)?)?,
            id::DISK => self.read_disk(split(data)?)?,
            id::TAPE => self.read_tape(split(data)?)?,
            _ => match NOT_EMULATED.iter().find(|known| *known.0 == id) {
                Some((_, _, true)) if data.first().is_none_or(|flags| flags & 1 == 0) => {}
                Some((_, name, _)) => self.lacks(name),
                None if DETAILS.contains(&&id) => {}
                None => self.lacks("hardware of an unknown kind"),
            },
        }
        Ok(())
    }

    fn read_cpu(&mut self, data: &[u8; 37]) -> Result<(), FormatError> {
        let [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc] =
            std::array::from_fn(|index| word(data, 2 * index));
        let [.., i, r, iff1, iff2, im, t0, t1, t2, t3, _, flags, _, _] = *data;
        if im > 2 {
            return Err(damaged("its interrupt mode is not 0, 1 or 2"));
        }
        let (iff1, iff2, snapshot) = (iff1 != 0, iff2 != 0, &mut self.file.snapshot);
        #[rustfmt::skip]
        let registers = Registers {
            af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, i, r, iff1, iff2, im,
        };
        snapshot.registers = registers;
        snapshot.frame_position =
            u32::from_le_bytes([t0, t1, t2, t3]) % snapshot.model.frame_t_states();
        let flags = if self.minor_version >= 1 { flags } else { 0 };
        self.file.cpu = CpuInsides {
            memptr: if self.minor_version >= 4 { word(data, 35) } else { 0 },
            halted: flags & cpu::HALTED != 0,
            after_ei: flags & cpu::AFTER_EI != 0,
            set_flags: flags & cpu::SET_FLAGS != 0,
        };
        self.has_cpu = true;
        Ok(())
    }

    /// The second paging port is a +3's 1FFD, and a Pentagon 1024's EFF7.
    fn read_ports(&mut self, [border, port_7ffd, second, fe]: [u8; 4]) -> Result<(), FormatError> {
        if PLUS_3_IDS.contains(&self.machine_id) && second & 1 != 0 {
            return Err(FormatError::Machine(FORMAT, "a +2A or +3 in its all-RAM mode"));
        }
        let file = &mut self.file;
        (file.snapshot.border, file.port_eff7) = (border & 7, second);
        file.snapshot.port_7ffd = if file.snapshot.model.has_128k() { port_7ffd } else { 0 };
        file.port_fe = border & 7 | if self.minor_version >= 1 { fe & !7 } else { 0 };
        Ok(())
    }

    fn read_ram(
        &mut self,
        (&[flags, _, number], data): (&[u8; 3], &[u8]),
    ) -> Result<(), FormatError> {
        if self.missing_banks.remove(&number.into()) {
            let bytes = self.unpack_bank(data, flags & RAM_COMPRESSED != 0)?;
            let mut banks = self.file.snapshot.ram.iter_mut().chain(&mut self.file.high_banks);
            banks.nth(number.into()).into_iter().for_each(|bank| bank.copy_from_slice(&bytes));
        }
        Ok(())
    }

    fn read_ay(&mut self, [flags, selected, registers @ ..]: [u8; 18]) {
        if flags & AY_IN_FULLER_BOX != 0 {
            self.lacks("a Fuller Box");
        }
        self.file.hardware.ay = self.file.snapshot.model.has_128k() || flags & AY_ON_48K != 0;
        (self.file.snapshot.ay.selected, self.file.snapshot.ay.registers) = (selected, registers);
    }

    fn read_joysticks(&mut self, kinds: &[u8], always_kempston: bool) {
        if !kinds.is_empty() {
            *self.has_kempston.get_or_insert(false) |=
                always_kempston || kinds.contains(&joystick::KEMPSTON);
        }
        if kinds.contains(&joystick::FULLER) {
            self.lacks("a Fuller joystick");
        }
        self.file.joystick = self.file.joystick.or(match kinds.first() {
            Some(&joystick::KEMPSTON) => Some(JoystickKind::Kempston),
            Some(&joystick::CURSOR) => Some(JoystickKind::Cursor),
            Some(&joystick::SINCLAIR_1) => Some(JoystickKind::Sinclair),
            _ => None,
        });
    }

    fn read_interface(&mut self, (header, rom): (&[u8; 10], &[u8])) -> Result<(), FormatError> {
        let [flags, .., latch, track, sector, data, status] = *header;
        let has = |flag: u8| flags & flag != 0;
        if !has(layout::beta::CONNECTED) {
            return Ok(());
        }
        let unpack = || self.unpack_bank(rom, has(layout::beta::COMPRESSED));
        let rom = has(layout::beta::HAS_ROM).then(unpack).transpose()?;
        let steps_out = has(layout::beta::STEPS_OUT);
        let registers = beta::Registers { latch, track, sector, data, status, steps_out };
        self.file.interface = Some(Interface { rom, registers, drives: Default::default() });
        self.file.snapshot.dos_paged = has(layout::beta::PAGED);
        Ok(())
    }

    fn read_disk(&mut self, (header, data): (&[u8; 7], &[u8])) -> Result<(), FormatError> {
        let [flags, .., drive, head, format] = *header;
        let drive = usize::from(drive);
        if drive >= DRIVE_COUNT {
            return Err(damaged("it has a disk in a fifth drive"));
        }
        let Some(bytes) = self.unpack_medium("disk", flags, data, LARGEST_DISK)? else {
            return Ok(());
        };
        let image = match format {
            TRD => Image::from_trd(&bytes),
            SCL | layout::FDI | layout::UDI => disk::parse(&bytes).ok().map(|parsed| parsed.image),
            _ => None,
        };
        let write_protected = flags & medium::WRITE_PROTECTED != 0;
        match (image, &mut self.file.interface) {
            (Some(image), Some(interface)) => {
                interface.drives[drive] = Some(Drive { image, write_protected, head });
            }
            _ => self
                .warnings
                .push("a disk in it is left out, as it is damaged or of no known format".into()),
        }
        Ok(())
    }

    fn read_tape(&mut self, (header, data): (&[u8; 28], &[u8])) -> Result<(), FormatError> {
        let Some(bytes) = self.unpack_medium("tape", header[2], data, LARGEST_TAPE)? else {
            return Ok(());
        };
        match read_tape(&bytes) {
            // The chunks before the one with the next block each point past their own end.
            Ok(Loaded { value, warnings }) => {
                self.unpacker.charge(value.size())?;
                self.file.tape_block += usize::from(word(header, 0));
                Arc::make_mut(&mut self.file.tape).append(value);
                self.warnings.extend(warnings);
            }
            Err(FormatError::Unrecognised) => {
                self.warnings.push("its tape is left out, as it is no TAP, TZX, PZX or CSW".into());
            }
            Err(why) => self.warnings.push(format!("its tape is left out, as it {why}")),
        }
        Ok(())
    }

    /// A file that is only named is never opened, since a stranger may have named it.
    fn unpack_medium(
        &mut self,
        kind: &str,
        flags: u8,
        data: &[u8],
        most: usize,
    ) -> Result<Option<Vec<u8>>, FormatError> {
        if flags & medium::EMBEDDED != 0 {
            return self.unpacker.unpack(data, flags & medium::COMPRESSED != 0, most).map(Some);
        }
        let path = String::from_utf8_lossy(&data[..data.len().min(1024)]);
        let name = path.trim_end_matches('\0').rsplit(['/', '\\']).next().unwrap_or_default();
        if !name.is_empty() {
            let name = printable(name);
            self.warnings.push(format!("its {kind} {name} is not in it; name that file after it"));
        }
        Ok(None)
    }

    fn unpack_bank(&mut self, data: &[u8], is_compressed: bool) -> Result<Vec<u8>, FormatError> {
        let bytes = self.unpacker.unpack(data, is_compressed, BANK_SIZE)?;
        (bytes.len() == BANK_SIZE).then_some(bytes).ok_or(damaged("a page has the wrong size"))
    }

    fn lacks(&mut self, hardware: &str) {
        self.not_emulated.insert(hardware.to_owned());
    }

    fn finish(mut self) -> Result<Loaded<SnapshotFile>, FormatError> {
        if !self.has_cpu {
            return Err(damaged("its registers are missing"));
        } else if !self.missing_banks.is_empty() {
            return Err(damaged("part of its memory is missing"));
        }
        let file = &mut self.file;
        file.hardware.joystick = self.has_kempston.unwrap_or(true);
        self.warnings.extend(own::read(self.creator_data, file, &mut self.unpacker)?);
        // Only our own files tell of a 128K that has had its AY taken out.
        file.hardware.ay |= file.exact.is_none() && file.snapshot.model.has_128k();
        file.unpacked = self.unpacker.total;
        self.warnings.extend(lacking(self.not_emulated));
        Ok(Loaded { value: self.file, warnings: self.warnings })
    }
}

fn model(id: u8, warnings: &mut Vec<String>) -> Result<(Model, MemorySize), FormatError> {
    let refused = |name| Err(FormatError::Machine(FORMAT, name));
    let model = match id {
        machine::SINCLAIR_16 | machine::SINCLAIR_48 => Model::Sinclair48,
        machine::SINCLAIR_128 | machine::PLUS_2 => Model::Sinclair128,
        machine::PENTAGON_128 => Model::Pentagon,
        machine::PENTAGON_512 => return Ok((Model::Pentagon, MemorySize::K512)),
        machine::PENTAGON_1024 => return Ok((Model::Pentagon, MemorySize::K1024)),
        _ if PLUS_3_IDS.contains(&id) || id == 16 => {
            warnings.push(PLUS_3_WARNING.to_owned());
            Model::Sinclair128
        }
        15 => {
            warnings.push("it was made on an NTSC 48K, whose frames are shorter".to_owned());
            Model::Sinclair48
        }
        8 | 9 | 12 => return refused("a Timex"),
        10 => return refused("a Scorpion"),
        11 => return refused("a Spectrum SE"),
        _ => return refused("an unknown machine"),
    };
    Ok((model, MemorySize::K128))
}

/// A chunk's fixed fields, and what follows them.
fn split<const N: usize>(data: &[u8]) -> Result<(&[u8; N], &[u8]), FormatError> {
    data.split_first_chunk().ok_or(damaged("a chunk is too short"))
}
