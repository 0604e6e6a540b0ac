//! From a machine to an SZX.

use super::layout::{self, *};
use super::own;
use super::zlib::compress;
use crate::beta::DRIVE_COUNT;
use crate::disk::Format;
use crate::spectrum::saved::{Interface, SnapshotFile};
use crate::spectrum::{Hardware, MemorySize, Model};

struct Chunks(Vec<u8>);

impl Chunks {
    fn add(&mut self, id: Id, parts: &[&[u8]]) {
        let data = parts.concat();
        self.0.extend([&id[..], &(data.len() as u32).to_le_bytes(), &data].concat());
    }
}

/// `None` if it has more disks than an SZX of ours can hold.
pub fn write_szx(file: &SnapshotFile) -> Option<Vec<u8>> {
    let (hardware, snapshot) = (&file.hardware, &file.snapshot);
    let header = [MINOR_VERSION, machine_id(hardware), flag(hardware.late_timings, LATE_TIMINGS)];
    let mut chunks = Chunks([SIGNATURE, &header].concat());
    let version = [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR")];
    let version = words(&version.map(|number| number.parse().unwrap_or(0)));
    chunks.add(id::CREATOR, &[&padded("zxsnake", CREATOR_NAME), &version, &own::write(file)?]);
    chunks.add(id::CPU, &[&cpu_chunk(file)]);
    let ports = [snapshot.border, snapshot.port_7ffd, file.port_eff7, file.port_fe];
    chunks.add(id::PORTS, &[&ports, &[0; 4]]);
    for (number, bank) in snapshot.ram.iter().chain(&file.high_banks).enumerate() {
        if hardware.model.has_128k() || snapshot.mapped_banks().contains(&number) {
            chunks.add(id::RAM, &[&[RAM_COMPRESSED, 0, number as u8], &compress(bank)]);
        }
    }
    add_devices(file, &mut chunks);
    if let Some(interface) = &file.interface {
        add_interface(interface, snapshot.dos_paged, &mut chunks);
    }
    add_tapes(file, &mut chunks);
    Some(chunks.0)
}

/// A chunk for each file that the tape came from. TAPs that follow on are one.
fn add_tapes(file: &SnapshotFile, chunks: &mut Chunks) {
    let mut next_block = file.tape_block;
    for files in file.tape.files().chunk_by(|a, b| [a.extension, b.extension] == ["tap"; 2]) {
        let bytes = files.iter().map(|file| &*file.bytes).collect::<Vec<_>>().concat();
        let block = next_block.min(files.iter().map(|file| file.blocks).sum());
        next_block -= block;
        let flags = medium::EMBEDDED | medium::COMPRESSED;
        let header = words(&[block.try_into().unwrap_or(u16::MAX), flags.into()]);
        let packed = compress(&bytes);
        let sizes = [bytes.len(), packed.len()].map(|size| (size as u32).to_le_bytes());
        let extension = padded(files[0].extension, TAPE_EXTENSION);
        chunks.add(id::TAPE, &[&header, sizes.as_flattened(), &extension, &packed]);
    }
}

fn machine_id(hardware: &Hardware) -> u8 {
    match (hardware.model, hardware.memory) {
        (Model::Sinclair48, _) => machine::SINCLAIR_48,
        (Model::Sinclair128, _) => machine::SINCLAIR_128,
        (Model::Pentagon, MemorySize::K128) => machine::PENTAGON_128,
        (Model::Pentagon, MemorySize::K512) => machine::PENTAGON_512,
        (Model::Pentagon, MemorySize::K1024) => machine::PENTAGON_1024,
    }
}

fn cpu_chunk(file: &SnapshotFile) -> Vec<u8> {
    let (r, insides) = (&file.snapshot.registers, file.cpu);
    let mut chunk = words(&[
        r.af, r.bc, r.de, r.hl, r.af_alt, r.bc_alt, r.de_alt, r.hl_alt, r.ix, r.iy, r.sp, r.pc,
    ]);
    chunk.extend([r.i, r.r, r.iff1.into(), r.iff2.into(), r.im]);
    let position = file.snapshot.frame_position;
    chunk.extend(position.to_le_bytes());
    let interrupt_left = file.hardware.model.design().interrupt_length.saturating_sub(position);
    let flags = flag(insides.after_ei, cpu::AFTER_EI)
        | flag(insides.halted, cpu::HALTED)
        | flag(insides.set_flags, cpu::SET_FLAGS);
    chunk.extend([interrupt_left as u8, flags]);
    chunk.extend(insides.memptr.to_le_bytes());
    chunk
}

fn add_devices(file: &SnapshotFile, chunks: &mut Chunks) {
    let (hardware, ay) = (&file.hardware, &file.snapshot.ay);
    if hardware.ay {
        let flags = flag(!hardware.model.has_128k(), AY_ON_48K);
        chunks.add(id::AY, &[&[flags, ay.selected], &ay.registers]);
    }
    if hardware.covox {
        chunks.add(id::COVOX, &[&[file.covox, 0, 0, 0]]);
    }
    chunks.add(id::KEYBOARD, &[&[flag(hardware.issue_2, ISSUE_2), 0, 0, 0, joystick::NONE]]);
    let flags = flag(hardware.joystick, joystick::ALWAYS_KEMPSTON);
    chunks.add(id::JOYSTICKS, &[&[flags, 0, 0, 0, joystick::NONE, joystick::NONE]]);
    if hardware.mouse {
        chunks.add(id::MOUSE, &[&[KEMPSTON_MOUSE], &[0; 6]]);
    }
}

fn add_interface(
    Interface { rom, registers, drives }: &Interface,
    paged: bool,
    chunks: &mut Chunks,
) {
    let flags = layout::beta::CONNECTED
        | flag(rom.is_some(), layout::beta::HAS_ROM | layout::beta::COMPRESSED)
        | flag(paged, layout::beta::PAGED)
        | flag(registers.steps_out, layout::beta::STEPS_OUT);
    let values =
        [registers.latch, registers.track, registers.sector, registers.data, registers.status];
    let rom = rom.as_deref().map(compress).unwrap_or_default();
    chunks.add(id::BETA, &[&[flags, 0, 0, 0, DRIVE_COUNT as u8], &values, &rom]);
    for (number, drive) in (0..).zip(drives) {
        let Some(drive) = drive else { continue };
        let flags = medium::EMBEDDED
            | medium::COMPRESSED
            | flag(drive.write_protected, medium::WRITE_PROTECTED);
        let (format, bytes) = drive.image.to_fitting_format();
        let format = if format == Format::Trd { TRD } else { layout::UDI };
        let header = [flags, 0, 0, 0, number, drive.head, format];
        chunks.add(id::DISK, &[&header, &compress(&bytes)]);
    }
}

fn flag(is_set: bool, bits: u8) -> u8 {
    if is_set { bits } else { 0 }
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn padded(text: &str, length: usize) -> Vec<u8> {
    text.bytes().chain(std::iter::repeat(0)).take(length).collect()
}
