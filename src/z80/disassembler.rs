//! From bytes to Zilog's mnemonics, in the spelling that pasmo and sjasmplus read back.
//!
//! Undocumented instructions have their usual names. A prefix with no effect, and an ED that begins
//! no instruction, are shown as `db`.

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];
const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const ARITHMETIC: [&str; 8] = ["add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp "];
const SHIFTS: [&str; 8] = ["rlc", "rrc", "rl", "rr", "sla", "sra", "sll", "srl"];
const ON_A: [&str; 8] = ["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"];
const SPECIAL: [&str; 6] = ["ld i,a", "ld r,a", "ld a,i", "ld a,r", "rrd", "rld"];
const BLOCKS: [[&str; 4]; 4] = [
    ["ldi", "cpi", "ini", "outi"],
    ["ldd", "cpd", "ind", "outd"],
    ["ldir", "cpir", "inir", "otir"],
    ["lddr", "cpdr", "indr", "otdr"],
];
/// Stands for the [`Operand`] in an instruction's text.
const OPERAND: &str = "@";

/// Sixteen bits that a symbol may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    /// Of a jump or a call.
    Target(u16),
    /// An address that is read or written, or any other number.
    Word(u16),
}

/// One instruction, which prints as assembly language.
///
/// ```
/// let instruction = zxsnake::Instruction::decode([0xDD, 0x7E, 0xFE, 0], 0x8000);
/// assert_eq!((&*instruction.to_string(), instruction.length()), ("ld a,(ix-$02)", 3));
/// ```
#[derive(Clone, Debug)]
pub struct Instruction {
    pattern: String,
    operand: Option<Operand>,
    length: u16,
}

impl Instruction {
    /// The instruction that `bytes` begin, if they lie at `address`. None has more than four.
    pub fn decode(bytes: [u8; 4], address: u16) -> Self {
        let (hl, length) = match bytes[0] {
            0xDD => ("ix", 1),
            0xFD => ("iy", 1),
            _ => ("hl", 0),
        };
        let is_prefixed = length == 1;
        let mut decoder = Decoder { bytes, address, length, hl, uses_hl: false, operand: None };
        let pattern = decoder.unprefixed().filter(|_| decoder.uses_hl || !is_prefixed);
        match pattern {
            Some(pattern) => Self { pattern, operand: decoder.operand, length: decoder.length },
            None => Self { pattern: format!("db ${:02X}", bytes[0]), operand: None, length: 1 },
        }
    }

    /// In bytes.
    pub fn length(&self) -> u16 {
        self.length
    }

    pub(crate) fn mnemonic(&self) -> &str {
        self.pattern.split(' ').next().unwrap_or_default()
    }

    /// Whether it is LDIR or one of its kind, which run again and again at one address.
    pub(crate) fn repeats(&self) -> bool {
        BLOCKS[2..].as_flattened().contains(&self.mnemonic())
    }

    /// The text, with the name that `name` has for its operand, if any.
    pub(crate) fn text(&self, name: impl FnOnce(Operand) -> Option<String>) -> String {
        let Some(operand @ (Operand::Target(value) | Operand::Word(value))) = self.operand else {
            return self.pattern.clone();
        };
        self.pattern.replace(OPERAND, &name(operand).unwrap_or_else(|| format!("${value:04X}")))
    }
}

impl std::fmt::Display for Instruction {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(&self.text(|_| None))
    }
}

struct Decoder {
    bytes: [u8; 4],
    address: u16,
    /// So far.
    length: u16,
    /// What the opcode's HL stands for, and whether that has mattered.
    hl: &'static str,
    uses_hl: bool,
    operand: Option<Operand>,
}

/// An opcode's fields, of two, three and three bits.
fn fields(opcode: u8) -> [usize; 3] {
    [opcode >> 6, opcode >> 3 & 7, opcode & 7].map(usize::from)
}

impl Decoder {
    /// `None` is a prefix that another follows.
    fn unprefixed(&mut self) -> Option<String> {
        let [x, y, z] = fields(self.next());
        let is_odd = y & 1 == 1;
        Some(match (x, y, z) {
            (0, 0, 0) => "nop".into(),
            (0, 1, 0) => "ex af,af'".into(),
            (0, 2, 0) => format!("djnz {}", self.relative()),
            (0, 3, 0) => format!("jr {}", self.relative()),
            (0, _, 0) => format!("jr {},{}", CONDITIONS[y - 4], self.relative()),
            (0, _, 1) if is_odd => format!("add {},{}", self.hl(), self.pair(y, "sp")),
            (0, _, 1) => format!("ld {},{}", self.pair(y, "sp"), self.word(Operand::Word)),
            (0, _, 2) => {
                let register = if y / 2 == 2 { self.hl() } else { "a" };
                let address = if y < 4 { self.pair(y, "") } else { self.word(Operand::Word) };
                load(register, address, is_odd)
            }
            (0, _, 3) => format!("{} {}", if is_odd { "dec" } else { "inc" }, self.pair(y, "sp")),
            (0, _, 4) => format!("inc {}", self.register(y)),
            (0, _, 5) => format!("dec {}", self.register(y)),
            (0, _, 6) => format!("ld {},{}", self.register(y), self.byte()),
            (0, _, _) => ON_A[y].into(),
            (1, 6, 6) => "halt".into(),
            // Beside (IX+d), H and L are themselves.
            (1, 6, _) => format!("ld {},{}", self.register(y), REGISTERS[z]),
            (1, _, 6) => format!("ld {},{}", REGISTERS[y], self.register(z)),
            (1, _, _) => format!("ld {},{}", self.register(y), self.register(z)),
            (2, _, _) => format!("{}{}", ARITHMETIC[y], self.register(z)),
            (_, _, 0) => format!("ret {}", CONDITIONS[y]),
            (_, 1, 1) => "ret".into(),
            (_, 3, 1) => "exx".into(),
            (_, 5, 1) => format!("jp ({})", self.hl()),
            (_, 7, 1) => format!("ld sp,{}", self.hl()),
            (_, _, 1) => format!("pop {}", self.pair(y, "af")),
            (_, _, 2) => format!("jp {},{}", CONDITIONS[y], self.word(Operand::Target)),
            (_, 0, 3) => format!("jp {}", self.word(Operand::Target)),
            (_, 1, 3) => self.bits(),
            (_, 2, 3) => format!("out ({}),a", self.byte()),
            (_, 3, 3) => format!("in a,({})", self.byte()),
            (_, 4, 3) => format!("ex (sp),{}", self.hl()),
            (_, 5, 3) => "ex de,hl".into(),
            (_, 6, 3) => "di".into(),
            (_, _, 3) => "ei".into(),
            (_, _, 4) => format!("call {},{}", CONDITIONS[y], self.word(Operand::Target)),
            (_, 1, 5) => format!("call {}", self.word(Operand::Target)),
            (_, 5, 5) if self.hl == "hl" => self.extended(),
            (_, _, 5) if is_odd => return None,
            (_, _, 5) => format!("push {}", self.pair(y, "af")),
            (_, _, 6) => format!("{}{}", ARITHMETIC[y], self.byte()),
            _ => format!("rst ${:02X}", y * 8),
        })
    }

    /// After CB. With an index the result also goes to the register that the opcode names.
    fn bits(&mut self) -> String {
        let indexed = (self.hl != "hl").then(|| self.register(6));
        let [x, y, z] = fields(self.next());
        let operand = match indexed {
            Some(memory) if z == 6 || x == 1 => memory,
            Some(memory) => format!("{memory},{}", REGISTERS[z]),
            None => REGISTERS[z].into(),
        };
        match x {
            0 => format!("{} {operand}", SHIFTS[y]),
            _ => format!("{} {y},{operand}", ["bit", "res", "set"][x - 1]),
        }
    }

    /// After ED.
    fn extended(&mut self) -> String {
        let opcode = self.next();
        let [x, y, z] = fields(opcode);
        let is_odd = y & 1 == 1;
        match (x, y, z) {
            (1, 6, 0) => "in f,(c)".into(),
            (1, _, 0) => format!("in {},(c)", REGISTERS[y]),
            (1, 6, 1) => "out (c),0".into(),
            (1, _, 1) => format!("out (c),{}", REGISTERS[y]),
            (1, _, 2) => {
                format!("{} hl,{}", if is_odd { "adc" } else { "sbc" }, self.pair(y, "sp"))
            }
            (1, _, 3) => load(self.pair(y, "sp"), self.word(Operand::Word), is_odd),
            (1, _, 4) => "neg".into(),
            (1, 1, 5) => "reti".into(),
            (1, _, 5) => "retn".into(),
            (1, _, 6) => format!("im {}", [0, 0, 1, 2][y & 3]),
            (1, ..6, 7) => SPECIAL[y].into(),
            (2, 4.., ..4) => BLOCKS[y - 4][z].into(),
            _ => format!("db $ED,${opcode:02X}"),
        }
    }

    fn next(&mut self) -> u8 {
        self.length += 1;
        self.bytes[usize::from(self.length - 1)]
    }

    fn byte(&mut self) -> String {
        format!("${:02X}", self.next())
    }

    fn word(&mut self, operand: fn(u16) -> Operand) -> &'static str {
        self.operand = Some(operand(u16::from_le_bytes([self.next(), self.next()])));
        OPERAND
    }

    fn relative(&mut self) -> &'static str {
        let distance = self.next().cast_signed().into();
        let target = self.address.wrapping_add(self.length).wrapping_add_signed(distance);
        self.operand = Some(Operand::Target(target));
        OPERAND
    }

    fn hl(&mut self) -> &'static str {
        self.uses_hl = true;
        self.hl
    }

    /// BC, DE, HL or `last`, by the top two of `y`'s three bits.
    fn pair(&mut self, y: usize, last: &'static str) -> &'static str {
        if y / 2 == 2 { self.hl() } else { ["bc", "de", "", last][y / 2] }
    }

    fn register(&mut self, number: usize) -> String {
        match number {
            4 | 5 if self.hl != "hl" => format!("{}{}", self.hl(), REGISTERS[number]),
            6 if self.hl != "hl" => {
                let displacement = self.next().cast_signed();
                let sign = if displacement < 0 { '-' } else { '+' };
                format!("({}{sign}${:02X})", self.hl(), displacement.unsigned_abs())
            }
            _ => REGISTERS[number].into(),
        }
    }
}

fn load(register: &str, address: &str, from_memory: bool) -> String {
    match from_memory {
        true => format!("ld {register},({address})"),
        false => format!("ld ({address}),{register}"),
    }
}
