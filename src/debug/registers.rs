//! The registers and flags by the names that users type.

use crate::spectrum::Registers;

/// Some bits of the CPU's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Register {
    word: Word,
    shift: u8,
    bits: u8,
}

/// An index into [`WORDS`].
type Word = usize;

/// Each with its high and low halves. The last holds the interrupt mode and the two flip-flops.
const WORDS: [[&str; 3]; 14] = [
    ["af", "a", "f"],
    ["bc", "b", "c"],
    ["de", "d", "e"],
    ["hl", "h", "l"],
    ["af'", "a'", "f'"],
    ["bc'", "b'", "c'"],
    ["de'", "d'", "e'"],
    ["hl'", "h'", "l'"],
    ["ix", "ixh", "ixl"],
    ["iy", "iyh", "iyl"],
    ["sp", "", ""],
    ["pc", "", ""],
    ["ir", "i", "r"],
    ["", "", ""],
];
const AF: Word = 0;
const INTERRUPTS: Word = 13;
const PARTS: [(&str, Word, u8, u8); 9] = [
    ("sf", AF, 7, 1),
    ("zf", AF, 6, 1),
    ("hf", AF, 4, 1),
    ("pf", AF, 2, 1),
    ("nf", AF, 1, 1),
    ("cf", AF, 0, 1),
    ("im", INTERRUPTS, 0, 2),
    ("iff1", INTERRUPTS, 2, 1),
    ("iff2", INTERRUPTS, 3, 1),
];

impl Register {
    /// In either case. The second set is `hl'`, or `hl_alt` as in JSON.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace("_alt", "'");
        let halves = WORDS.iter().enumerate().flat_map(|(word, &[whole, high, low])| {
            [(whole, word, 0, 16), (high, word, 8, 8), (low, word, 0, 8)]
        });
        let mut all = halves.chain(PARTS).filter(|known| !known.0.is_empty());
        all.find(|known| known.0 == name).map(|(_, word, shift, bits)| Self { word, shift, bits })
    }

    pub fn bits(self) -> u8 {
        self.bits
    }

    pub fn get(self, registers: &Registers) -> u16 {
        words(registers)[self.word] >> self.shift & self.mask()
    }

    /// Takes as many bits of `value` as it has.
    pub fn set(self, registers: &Registers, value: u16) -> Registers {
        let mut words = words(registers);
        let word = &mut words[self.word];
        *word = *word & !(self.mask() << self.shift) | (value & self.mask()) << self.shift;
        let [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, ir, interrupts] =
            words;
        let [i, r] = ir.to_be_bytes();
        let (im, iff1, iff2) =
            ((interrupts as u8 & 3).min(2), interrupts & 4 != 0, interrupts & 8 != 0);
        Registers {
            af,
            bc,
            de,
            hl,
            af_alt,
            bc_alt,
            de_alt,
            hl_alt,
            ix,
            iy,
            sp,
            pc,
            i,
            r,
            iff1,
            iff2,
            im,
        }
    }

    fn mask(self) -> u16 {
        u16::MAX >> (16 - self.bits)
    }
}

fn words(registers: &Registers) -> [u16; WORDS.len()] {
    let Registers { af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, .. } =
        *registers;
    let ir = u16::from_be_bytes([registers.i, registers.r]);
    let flip_flops = u16::from(registers.iff1) << 2 | u16::from(registers.iff2) << 3;
    let interrupts = u16::from(registers.im) | flip_flops;
    [af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, ir, interrupts]
}
