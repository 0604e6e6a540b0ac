//! Every instruction form, checked against tools that are not ours.

use std::collections::BTreeSet;
use std::process::Command;

use iz80::{Cpu, Machine, PlainMachine};
use tools::asm::*;

/// Repeats a statement for each operand of a list, whatever their types.
macro_rules! each {
    ($name:ident in [$($operand:expr),*] $body:block) => {$({ let $name = || $operand; $body })*};
}

macro_rules! each_byte {
    ($name:ident $body:block) => { each!($name in [A, B, C, D, E, H, L, at(HL), at(IX + 5), at(IY - 7)] $body) };
}

fn loads(a: &mut Asm) {
    each!(to in [A, B, C, D, E, H, L] { each_byte!(from { a.ld(to(), from()); }); });
    each!(to in [at(HL), at(IX + 127), at(IY - 128)] { each!(from in [A, B, C, D, E, H, L] { a.ld(to(), from()); }); });
    each_byte!(to { a.ld(to(), 0x5A); });
    each!(half in [IXH, IXL, IYH, IYL] {
        each!(other in [A, B, C, D, E] { a.ld(half(), other()).ld(other(), half()); });
        a.ld(half(), 0x5A).ld(half(), half());
    });
    a.ld(IXH, IXL).ld(IXL, IXH).ld(IYH, IYL).ld(IYL, IYH);
    each!(pair in [BC, DE] { a.ld(A, at(pair())).ld(at(pair()), A); });
    each!(special in [I, R] { a.ld(A, special()).ld(special(), A); });
    each!(register in [A, BC, DE, HL, SP, IX, IY] { a.ld(register(), at(0x1234)).ld(at(0x1234), register()); });
    each!(pair in [BC, DE, HL, SP, IX, IY] { a.ld(pair(), 0x1234).inc(pair()).dec(pair()); });
    each!(pointer in [HL, IX, IY] { a.ld(SP, pointer()).ex_sp(pointer()).jp_to(pointer()); });
    each!(pair in [BC, DE, HL, AF, IX, IY] { a.push(pair()).pop(pair()); });
}

fn arithmetic(a: &mut Asm) {
    each!(x in [A, B, C, D, E, H, L, at(HL), at(IX + 5), at(IY - 7), IXH, IXL, IYH, IYL, 0x5A] {
        a.add(A, x()).adc(A, x()).sub(x()).sbc(A, x()).and(x()).xor(x()).or(x()).cp(x());
    });
    each!(half in [IXH, IXL, IYH, IYL] { a.inc(half()).dec(half()); });
    each!(pointer in [HL, IX, IY] { each!(pair in [BC, DE, SP, pointer()] { a.add(pointer(), pair()); }); });
    each!(pair in [BC, DE, HL, SP] { a.adc(HL, pair()).sbc(HL, pair()); });
    each_byte!(x {
        a.inc(x()).dec(x()).rlc(x()).rrc(x()).rl(x()).rr(x()).sla(x()).sra(x()).srl(x());
        for bit in 0..8 {
            a.bit(bit, x()).res(bit, x()).set(bit, x());
        }
    });
}

fn control(a: &mut Asm) {
    a.jp(0x1234).call(0x1234).ret().reti().retn().im(0).im(1).im(2);
    each!(flag in [NZ, Z, NC, CY, PO, PE, P, M] { a.jp_if(flag(), 0x1234).call_if(flag(), 0x1234).ret_if(flag()); });
    for restart in 0..8 {
        a.rst(restart * 8);
    }
    each!(register in [A, B, C, D, E, H, L] { a.in_c(register()).out_c(register()); });
    a.in_a(0xFE).out_a(0xFE).ex_af().ex_de_hl().exx().di().ei().halt().nop();
    a.rlca().rrca().rla().rra().daa().cpl().scf().ccf().neg().rrd().rld();
    a.ldi()
        .ldd()
        .ldir()
        .lddr()
        .cpi()
        .cpd()
        .cpir()
        .cpdr()
        .ini()
        .ind()
        .inir()
        .indr()
        .outi()
        .outd()
        .otir()
        .otdr();
}

pub fn every_form() -> Program {
    let mut a = Asm::new(0x4000);
    a.jr(0x4040).djnz(0x4000);
    for flag in [NZ, Z, NC, CY] {
        a.jr_if(flag, 0x3FF0);
    }
    loads(&mut a);
    arithmetic(&mut a);
    control(&mut a);
    a.finish().unwrap()
}

#[test]
fn every_unprefixed_opcode_has_a_form() {
    let first_bytes: BTreeSet<u8> = every_form().lines().map(|(_, bytes, _)| bytes[0]).collect();
    assert_eq!(first_bytes.len(), 256);
}

/// Splits an instruction into words, with numbers in one spelling.
pub fn words(text: &str) -> Vec<String> {
    let number = |word: &str| {
        let hex = word.strip_prefix('$').or(word.strip_suffix('h'))?;
        i32::from_str_radix(hex, 16).ok()
    };
    let spaced =
        text.to_lowercase().replace(['(', ')'], " | ").replace('+', " + ").replace('-', " - ");
    let words = spaced.split([' ', ',']).filter(|word| !word.is_empty());
    words.map(|word| number(word).map_or(word.to_owned(), |value| value.to_string())).collect()
}

#[test]
fn iz80_reads_the_forms_back() {
    let program = every_form();
    let mut memory = PlainMachine::new();
    for (address, &byte) in (program.origin..).zip(&program.bytes) {
        memory.poke(address, byte);
    }

    let mut differences = Vec::new();
    // iz80 misspells relative targets, the condition M and most uses of IX and IY: pasmo checks those.
    let spelled = |text: &str| !["jr", "djnz", "ix", "iy", " m"].iter().any(|x| text.contains(x));
    for (address, _, text) in program.lines().filter(|line| spelled(line.2)) {
        let mut cpu = Cpu::new_z80();
        cpu.registers().set_pc(address);
        let theirs = cpu.disasm_instruction(&mut memory).replace("JP HL", "JP (HL)");
        let implied = ["SUB", "AND", "XOR", "OR", "CP"].iter().any(|x| theirs.starts_with(x));
        let theirs = if implied { theirs.replace(" A,", "") } else { theirs };
        if words(&theirs) != words(text) {
            differences.push(format!("{text} is read as {theirs}"));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs pasmo; .ci/run installs it"]
fn pasmo_assembles_every_form_to_the_same_bytes() {
    let program = every_form();
    let folder = tempfile::tempdir().unwrap();
    let source: String = program.lines().map(|(_, _, text)| format!(" {text}\n")).collect();
    std::fs::write(folder.path().join("forms.asm"), format!(" org {}\n{source}", program.origin))
        .unwrap();

    let status = Command::new("pasmo")
        .args(["forms.asm", "forms.bin"])
        .current_dir(&folder)
        .status()
        .unwrap();

    assert!(status.success());
    assert!(std::fs::read(folder.path().join("forms.bin")).unwrap() == program.bytes);
}
