//! What one instruction does to the registers, and where it goes next.

use super::Address;
use super::registers::Registers;
use crate::asm::program::Line;

pub struct Effect {
    /// Registers whose values are used, and not merely moved.
    pub reads: Registers,
    pub writes: Registers,
    pub action: Action,
    /// The next instruction may follow instead of the action.
    pub conditional: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    None,
    Copy {
        to: Registers,
        from: Registers,
    },
    Exchange(Registers, Registers),
    Push(Registers),
    Pop(Registers),
    ExchangeWithStack(Registers),
    NewStack,
    /// To an address, if that is known.
    Jump(Option<Address>),
    Call(Option<Address>),
    Return,
    Stop,
}

fn set(list: &str) -> Registers {
    Registers::listed(list).unwrap_or_default()
}

/// The register that an operand is, if any.
fn register(operand: &str) -> Registers {
    Registers::named(&operand.to_uppercase()).unwrap_or_default()
}

/// The register that an operand in brackets goes through, if any.
fn pointer(operand: &str) -> Registers {
    let name = operand.strip_prefix('(').and_then(|rest| rest.split([')', '+', '-']).next());
    name.map(register).unwrap_or_default()
}

impl Effect {
    /// `resolve` says what the address in a jump or a call means.
    pub fn of(line: &Line, resolve: impl Fn(u16) -> Address) -> Self {
        let (mnemonic, operands) = line.text.split_once(' ').unwrap_or((&line.text, ""));
        let (first, last) = operands.split_once(',').unwrap_or(("", operands));
        let (reads, writes) = reads_and_writes(mnemonic, first, last);
        let branches = ["jp", "jr", "call"].contains(&mnemonic) && !first.is_empty();
        Self {
            reads: reads | pointer(first) | pointer(last),
            writes,
            action: if line.hints.never_returns {
                Action::Stop
            } else {
                action(mnemonic, first, last, line, resolve)
            },
            conditional: branches || mnemonic == "djnz" || mnemonic == "ret" && !last.is_empty(),
        }
    }

    /// For an instruction whose operand the program changes. A `jr` may then skip less than is
    /// written, and a `jp` or a `call` may go anywhere.
    pub fn patched(self, line: &Line) -> Self {
        match self.action {
            Action::Jump(_) if line.bytes.len() == 2 => Self { conditional: true, ..self },
            Action::Jump(_) => Self { action: Action::Jump(None), ..self },
            Action::Call(_) => Self { action: Action::Call(None), ..self },
            _ => self,
        }
    }

    pub fn may_go_on(&self) -> bool {
        self.conditional || !matches!(self.action, Action::Jump(_) | Action::Return | Action::Stop)
    }
}

/// A lone operand is `last`. Reads of the flags are not followed.
fn reads_and_writes(mnemonic: &str, first: &str, last: &str) -> (Registers, Registers) {
    let (none, flags, a) = (Registers::NONE, Registers::FLAGS, set("A"));
    let (to, from) = (register(first), register(last));
    match mnemonic {
        "ld" if ["i", "r"].contains(&last) => (none, a | flags),
        "ld" if to != none && from != none => (none, none),
        "ld" | "out" => (from, to),
        "in" => (none, if last == "(c)" { to | flags } else { to }),
        // Programs use these for their result, whatever the register held.
        "or" | "and" | "cp" if from == a => (none, flags),
        "xor" | "sub" if from == a => (none, a | flags),
        "sbc" if to == from => (none, to | flags),
        "add" | "adc" | "sbc" => (to | from, to | flags),
        "sub" | "and" | "xor" | "or" => (a | from, a | flags),
        "cp" => (a | from, flags),
        "inc" | "dec" if from.numbers().count() == 2 || last == "sp" => (from, from),
        "inc" | "dec" | "rlc" | "rrc" | "rl" | "rr" | "sla" | "sra" | "srl" => (from, from | flags),
        "bit" => (from, flags),
        "set" | "res" => (from, from),
        "rlca" | "rrca" | "rla" | "rra" | "daa" | "cpl" | "neg" => (a, a | flags),
        "rld" | "rrd" => (set("A, HL"), a | flags),
        "scf" | "ccf" => (none, flags),
        "djnz" => (set("B"), set("B")),
        "ldi" | "ldd" => (set("DE, HL"), set("F, BC, DE, HL")),
        "ldir" | "lddr" => (set("BC, DE, HL"), set("F, BC, DE, HL")),
        "cpi" | "cpd" => (set("A, HL"), set("F, BC, HL")),
        "cpir" | "cpdr" => (set("A, BC, HL"), set("F, BC, HL")),
        "ini" | "ind" | "outi" | "outd" => (set("C, HL"), set("F, B, HL")),
        "inir" | "indr" | "otir" | "otdr" => (set("BC, HL"), set("F, B, HL")),
        _ => (none, none),
    }
}

fn action(
    mnemonic: &str,
    first: &str,
    last: &str,
    line: &Line,
    resolve: impl Fn(u16) -> Address,
) -> Action {
    let (to, from) = (register(first), register(last));
    let absolute = || resolve(u16::from_le_bytes([line.bytes[1], line.bytes[2]]));
    match (mnemonic, first) {
        ("ld", "sp") => Action::NewStack,
        ("inc" | "dec", _) if last == "sp" => Action::NewStack,
        ("ld", _) if to != Registers::NONE && from != Registers::NONE => Action::Copy { to, from },
        ("ex", "(sp)") => Action::ExchangeWithStack(from),
        ("ex", _) => Action::Exchange(to, from),
        ("exx", _) => Action::Exchange(set("BC, DE, HL"), set("BC', DE', HL'")),
        ("push", _) => Action::Push(from),
        ("pop", _) => Action::Pop(from),
        ("jp", _) => Action::Jump((line.bytes.len() == 3).then(absolute)),
        ("jr" | "djnz", _) => Action::Jump(Some(resolve(
            (line.end() as u16).wrapping_add_signed((line.bytes[1] as i8).into()),
        ))),
        ("call", _) => Action::Call(Some(absolute())),
        ("rst", _) => Action::Call(Some(resolve(u16::from(line.bytes[0] & 0x38)))),
        ("ret" | "reti" | "retn", _) => Action::Return,
        _ => Action::None,
    }
}
