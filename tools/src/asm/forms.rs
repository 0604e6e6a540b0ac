//! Which operands go together in `ld`, the arithmetic and `inc`/`dec`, and how each form encodes.

use super::expr::Value;
use super::layout::Part;
use super::operands::*;

/// The operands as text, and the instruction's bytes.
pub struct Form(pub(super) String, pub(super) Vec<Part>);

type Ix = Index<0xDD>;
type Iy = Index<0xFD>;
type HalfOfIx = HalfOfIndex<0xDD>;
type HalfOfIy = HalfOfIndex<0xFD>;

fn codes(bytes: &[u8]) -> Vec<Part> {
    bytes.iter().copied().map(Part::Code).collect()
}

fn then(mut parts: Vec<Part>, last: Part) -> Vec<Part> {
    parts.push(last);
    parts
}

/// `ld self, from` exists.
pub trait Load<From> {
    fn load(self, from: From) -> Form;
}

fn move_byte(to: &Encoding, from: &Encoding) -> Form {
    let indexed = if to.prefix.is_some() { to } else { from };
    Form(format!("{},{}", to.text, from.text), indexed.around(0x40 | to.code << 3 | from.code))
}

macro_rules! byte_loads {
    ($($to:ty: $($from:ty),*;)*) => {$(
        $(impl Load<$from> for $to {
            fn load(self, from: $from) -> Form {
                move_byte(&self.encoding(), &from.encoding())
            }
        })*

        impl<V: Value> Load<V> for $to {
            fn load(self, value: V) -> Form {
                let (to, value) = (self.encoding(), value.expr());
                let text = format!("{},{value}", to.text);
                Form(text, then(to.around(0x06 | to.code << 3), Part::Byte(value)))
            }
        }
    )*};
}
byte_loads! {
    A: A, General, HalfOfHl, At<Hl>, At<Displaced>, HalfOfIx, HalfOfIy;
    General: A, General, HalfOfHl, At<Hl>, At<Displaced>, HalfOfIx, HalfOfIy;
    HalfOfHl: A, General, HalfOfHl, At<Hl>, At<Displaced>;
    At<Hl>: A, General, HalfOfHl;
    At<Displaced>: A, General, HalfOfHl;
    HalfOfIx: A, General, HalfOfIx;
    HalfOfIy: A, General, HalfOfIy;
}

/// Loads between a register and a fixed address: the opcode that stores, then the one that fetches.
macro_rules! memory_loads {
    ($($register:ty: $it:ident => $store:expr, $fetch:expr;)*) => {$(
        impl<V: Value> Load<$register> for At<V> {
            fn load(self, from: $register) -> Form {
                let ($it, address) = (from.encoding(), self.0.expr());
                Form(format!("({address}),{}", $it.text), then($store, Part::Word(address)))
            }
        }

        impl<V: Value> Load<At<V>> for $register {
            fn load(self, from: At<V>) -> Form {
                let ($it, address) = (self.encoding(), from.0.expr());
                Form(format!("{},({address})", $it.text), then($fetch, Part::Word(address)))
            }
        }
    )*};
}
memory_loads! {
    A: a => a.around(0x32), a.around(0x3A);
    Hl: hl => hl.around(0x22), hl.around(0x2A);
    Ix: ix => ix.around(0x22), ix.around(0x2A);
    Iy: iy => iy.around(0x22), iy.around(0x2A);
    Pair: pair => codes(&[0xED, 0x43 | pair.code << 4]), codes(&[0xED, 0x4B | pair.code << 4]);
    Sp: sp => codes(&[0xED, 0x73]), codes(&[0xED, 0x7B]);
}

impl Load<At<Pair>> for A {
    fn load(self, from: At<Pair>) -> Form {
        let pair = from.0.encoding();
        Form(format!("a,({})", pair.text), codes(&[0x0A | pair.code << 4]))
    }
}

impl Load<A> for At<Pair> {
    fn load(self, _: A) -> Form {
        let pair = self.0.encoding();
        Form(format!("({}),a", pair.text), codes(&[0x02 | pair.code << 4]))
    }
}

impl Load<Special> for A {
    fn load(self, from: Special) -> Form {
        let from = from.encoding();
        Form(format!("a,{}", from.text), codes(&[0xED, 0x57 | from.code << 3]))
    }
}

impl Load<A> for Special {
    fn load(self, _: A) -> Form {
        let to = self.encoding();
        Form(format!("{},a", to.text), codes(&[0xED, 0x47 | to.code << 3]))
    }
}

/// `inc self` and `dec self` exist.
pub trait Step {
    fn step(self, down: bool) -> Form;
}

/// `sub self`, `and self` and the others exist. `operation` is bits 3 to 5 of the opcode.
pub trait AluSource {
    fn alu(self, operation: u8) -> Form;
}

impl<V: Value> AluSource for V {
    fn alu(self, operation: u8) -> Form {
        let value = self.expr();
        Form(value.to_string(), vec![Part::Code(0xC6 | operation << 3), Part::Byte(value)])
    }
}

macro_rules! bytes {
    ($($byte:ty),*) => {$(
        impl Step for $byte {
            fn step(self, down: bool) -> Form {
                let byte = self.encoding();
                Form(byte.text.clone(), byte.around(0x04 | byte.code << 3 | u8::from(down)))
            }
        }

        impl AluSource for $byte {
            fn alu(self, operation: u8) -> Form {
                let byte = self.encoding();
                Form(byte.text.clone(), byte.around(0x80 | operation << 3 | byte.code))
            }
        }
    )*};
}
bytes!(A, General, HalfOfHl, At<Hl>, At<Displaced>, HalfOfIx, HalfOfIy);

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Step for $word {
            fn step(self, down: bool) -> Form {
                let word = self.encoding();
                Form(word.text.clone(), word.around(0x03 | word.code << 4 | u8::from(down) << 3))
            }
        }

        impl<V: Value> Load<V> for $word {
            fn load(self, value: V) -> Form {
                let (to, value) = (self.encoding(), value.expr());
                let text = format!("{},{value}", to.text);
                Form(text, then(to.around(0x01 | to.code << 4), Part::Word(value)))
            }
        }
    )*};
}
words!(Pair, Hl, Sp, Ix, Iy);

/// `add self, other` exists.
pub trait Sum<Other> {
    fn sum(self, other: Other) -> Form;
}

impl<S: AluSource> Sum<S> for A {
    fn sum(self, other: S) -> Form {
        to_accumulator(other.alu(0))
    }
}

macro_rules! pointers {
    ($($pointer:ty: $($other:ty),*;)*) => {$(
        $(impl Sum<$other> for $pointer {
            fn sum(self, other: $other) -> Form {
                let (to, other) = (self.encoding(), other.encoding());
                Form(format!("{},{}", to.text, other.text), to.around(0x09 | other.code << 4))
            }
        })*

        impl Load<$pointer> for Sp {
            fn load(self, from: $pointer) -> Form {
                let from = from.encoding();
                Form(format!("sp,{}", from.text), from.around(0xF9))
            }
        }
    )*};
}
pointers! {
    Hl: Pair, Sp, Hl;
    Ix: Pair, Sp, Ix;
    Iy: Pair, Sp, Iy;
}

/// `adc self, other` and `sbc self, other` exist.
pub trait WithCarry<Other> {
    fn with_carry(self, other: Other, subtract: bool) -> Form;
}

impl<S: AluSource> WithCarry<S> for A {
    fn with_carry(self, other: S, subtract: bool) -> Form {
        to_accumulator(other.alu(if subtract { 3 } else { 1 }))
    }
}

impl<P: Arithmetic> WithCarry<P> for Hl {
    fn with_carry(self, other: P, subtract: bool) -> Form {
        let other = other.encoding();
        let opcode = if subtract { 0x42 } else { 0x4A };
        Form(format!("hl,{}", other.text), codes(&[0xED, opcode | other.code << 4]))
    }
}

fn to_accumulator(Form(text, parts): Form) -> Form {
    Form(format!("a,{text}"), parts)
}
