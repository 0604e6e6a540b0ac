//! zxsnake's disassembler, against our assembler and against two that are not ours.

use std::process::Command;

use iz80::{Cpu, Machine, PlainMachine};
use zxsnake::Instruction;

use crate::forms::{every_form, words};

const ORIGIN: u16 = 0x8000;

/// Each opcode of each table, with operands that are negative as displacements.
fn every_opcode() -> impl Iterator<Item = [u8; 4]> {
    (0..=255).flat_map(|opcode| {
        let prefixed = [0xCB, 0xED, 0xDD, 0xFD].map(|prefix| [prefix, opcode, 0xF9, 0x12]);
        let indexed_bits = [0xDD, 0xFD].map(|prefix| [prefix, 0xCB, 0x05, opcode]);
        [[opcode, 0xF9, 0x12, 0x00]].into_iter().chain(prefixed).chain(indexed_bits)
    })
}

#[test]
fn it_reads_back_every_form_of_our_assembler() {
    for (address, bytes, text) in every_form().lines() {
        let padded = std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
        let instruction = Instruction::decode(padded, address);

        assert_eq!(words(&instruction.to_string()), words(text));
        assert_eq!(usize::from(instruction.length()), bytes.len(), "{text}");
    }
}

/// z80dasm, below, knows none of these.
#[test]
fn iz80_agrees_on_the_second_spellings_after_ed() {
    let is_second = |opcode: &u8| matches!(opcode & 7, 3..=6);
    for opcode in (0x40..0x80).filter(is_second) {
        let (bytes, mut memory, mut cpu) =
            ([0xED, opcode, 0x34, 0x12], PlainMachine::new(), Cpu::new_z80());
        (0..).zip(bytes).for_each(|(address, byte)| memory.poke(address, byte));

        let ours = Instruction::decode(bytes, 0).to_string();

        assert_eq!(words(&ours), words(&cpu.disasm_instruction(&mut memory)), "ED {opcode:02X}");
    }
}

#[test]
#[ignore = "needs z80dasm; .ci/run installs it"]
fn z80dasm_agrees_on_every_opcode() {
    // NOPs after each let z80dasm fall into step again, wherever it took the instruction to end.
    const PLACE: usize = 8;
    let folder = tempfile::tempdir().unwrap();
    let code: Vec<_> = every_opcode().flat_map(|bytes| [bytes, [0; PLACE - 4]]).flatten().collect();
    std::fs::write(folder.path().join("all.bin"), code).unwrap();
    let mut z80dasm = Command::new("z80dasm");
    z80dasm.args(["--undoc", "--address", "--origin", &ORIGIN.to_string(), "all.bin"]);
    let listing = String::from_utf8(z80dasm.current_dir(&folder).output().unwrap().stdout).unwrap();
    let lines = listing.lines().filter_map(|line| {
        let (text, address) = line.rsplit_once(';')?;
        Some((u16::from_str_radix(address.trim(), 16).ok()?, text.trim()))
    });
    let lines: std::collections::BTreeMap<_, _> = lines.collect();

    let mut compared = 0;
    for (address, bytes) in (ORIGIN..).step_by(PLACE).zip(every_opcode()) {
        let (ours, theirs) = (Instruction::decode(bytes, address), lines[&address]);
        if theirs.starts_with("defb") {
            let is_second_spelling = matches!(bytes, [0xED, 0x40..0x80, ..]);
            assert!(
                ours.to_string().starts_with("db ") || is_second_spelling,
                "{bytes:02X?}: {ours}"
            );
            continue;
        }
        assert_eq!(
            words(&ours.to_string()),
            words(&in_our_spelling(theirs, address)),
            "{bytes:02X?}"
        );
        assert_eq!(lines.range(address + 1..).next().unwrap().0 - address, ours.length(), "{ours}");
        compared += 1;
    }
    assert!(compared > 1200, "only {compared}");
}

fn in_our_spelling(text: &str, address: u16) -> String {
    let text = text.replace("sli ", "sll ");
    if let Some((start, distance)) = text.split_once('$') {
        return format!("{start}{}", address.wrapping_add_signed(distance.parse().unwrap()));
    }
    // It has BIT load a register too, as the other indexed forms do. The chip does not.
    match text.split_once(" & ld ") {
        Some((bit, _)) if bit.starts_with("bit") => bit.into(),
        Some((operation, load)) => format!("{operation},{}", &load[..1]),
        None => text,
    }
}
