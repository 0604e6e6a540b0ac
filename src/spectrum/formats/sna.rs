//! SNA: registers, then memory as it is. Only its length tells it from other files.

use super::{FormatError, Loaded, word};
use crate::spectrum::{BANK_SIZE, Model, Registers, Snapshot, SnapshotFile};

pub const HEADER: usize = 27;
pub const INTERRUPTS_ON: u8 = 0x04;
const LENGTH_48K: usize = HEADER + 3 * BANK_SIZE;
const LENGTH_128K: usize = LENGTH_48K + 4 + 5 * BANK_SIZE;
/// With bank 2 or 5 paged at C000, that bank is stored twice.
const LENGTH_128K_LONG: usize = LENGTH_128K + BANK_SIZE;

pub fn read_sna(bytes: &[u8]) -> Result<Loaded<SnapshotFile>, FormatError> {
    let model = match bytes.len() {
        LENGTH_48K => Model::Sinclair48,
        LENGTH_128K | LENGTH_128K_LONG => Model::Sinclair128,
        _ => return Err(FormatError::Unrecognised),
    };
    let mut snapshot = Snapshot::new(model);
    snapshot.registers = registers(bytes);
    snapshot.border = bytes[26] & 7;
    if snapshot.registers.im > 2 {
        return Err(damaged("its interrupt mode is not 0, 1 or 2"));
    }
    let (mapped, extension) = bytes[HEADER..].split_at(3 * BANK_SIZE);
    if let [pc_low, pc_high, port_7ffd, dos_paged, ref others @ ..] = *extension {
        snapshot.registers.pc = u16::from_le_bytes([pc_low, pc_high]);
        snapshot.port_7ffd = port_7ffd;
        snapshot.dos_paged = dos_paged == 1;
        if snapshot.dos_paged {
            snapshot.model = Model::Pentagon;
        }
        snapshot.poke(0x4000, mapped);
        fill_unmapped_banks(&mut snapshot, others)?;
    } else {
        snapshot.poke(0x4000, mapped);
        pop_pc(&mut snapshot)
            .ok_or(damaged("its stack is in the ROM, so it has nowhere to resume"))?;
    }
    Ok(Loaded { value: snapshot.into(), warnings: Vec::new() })
}

/// `None` for a 48K whose stack is in the ROM, since that is where PC would have to go.
pub fn write_sna(snapshot: &Snapshot) -> Option<Vec<u8>> {
    let (mut snapshot, r) = (snapshot.clone(), snapshot.registers);
    let mut sp = r.sp;
    if !snapshot.model.has_128k() {
        sp = sp.wrapping_sub(2);
        snapshot.peek(sp).and(snapshot.peek(sp.wrapping_add(1)))?;
        snapshot.poke(sp, &r.pc.to_le_bytes());
    }
    let pairs = [r.hl_alt, r.de_alt, r.bc_alt, r.af_alt, r.hl, r.de, r.bc, r.iy, r.ix];
    let mut file = vec![r.i];
    file.extend(pairs.into_iter().flat_map(u16::to_le_bytes));
    file.extend([if r.iff2 { INTERRUPTS_ON } else { 0 }, r.r]);
    file.extend([r.af, sp].into_iter().flat_map(u16::to_le_bytes));
    file.extend([r.im, snapshot.border]);
    let mapped = snapshot.mapped_banks();
    file.extend(mapped.iter().flat_map(|&bank| &snapshot.ram[bank]));
    if snapshot.model.has_128k() {
        file.extend(r.pc.to_le_bytes());
        file.extend([snapshot.port_7ffd, snapshot.dos_paged.into()]);
        file.extend((0..8).filter(|bank| !mapped.contains(bank)).flat_map(|it| &snapshot.ram[it]));
    }
    Some(file)
}

/// All but PC, which is not in the header.
pub fn registers(header: &[u8]) -> Registers {
    let interrupts = header[19] & INTERRUPTS_ON != 0;
    Registers {
        i: header[0],
        hl_alt: word(header, 1),
        de_alt: word(header, 3),
        bc_alt: word(header, 5),
        af_alt: word(header, 7),
        hl: word(header, 9),
        de: word(header, 11),
        bc: word(header, 13),
        iy: word(header, 15),
        ix: word(header, 17),
        iff1: interrupts,
        iff2: interrupts,
        r: header[20],
        af: word(header, 21),
        sp: word(header, 23),
        im: header[25],
        pc: 0,
    }
}

fn fill_unmapped_banks(snapshot: &mut Snapshot, stored: &[u8]) -> Result<(), FormatError> {
    let mapped = snapshot.mapped_banks();
    let mut stored = stored.as_chunks().0.iter();
    for bank in (0..8).filter(|bank| !mapped.contains(bank)) {
        snapshot.ram[bank] = *stored.next().ok_or(damaged("a memory bank is missing"))?;
    }
    Ok(())
}

fn pop_pc(snapshot: &mut Snapshot) -> Option<()> {
    let sp = snapshot.registers.sp;
    let pc = [snapshot.peek(sp)?, snapshot.peek(sp.wrapping_add(1))?];
    snapshot.registers.pc = u16::from_le_bytes(pc);
    snapshot.registers.sp = sp.wrapping_add(2);
    Some(())
}

fn damaged(cause: &'static str) -> FormatError {
    FormatError::Damaged { format: "SNA snapshot", cause }
}
