//! Registers, memory operands and conditions. Each has its own type wherever the Z80 treats it
//! differently, and the traits say which instructions accept it.

use std::ops::{Add, Sub};

use super::expr::{Expr, Value};
use super::layout::Part;

pub use Flag::*;
pub use General::*;
pub use HalfOfHl::*;
pub use Pair::*;
pub use ParityOrSign::*;
pub use Special::*;

#[derive(Clone, Copy, Debug)]
pub struct A;

#[derive(Clone, Copy, Debug)]
pub enum General {
    B,
    C,
    D,
    E,
}

/// Apart from the others because they cannot meet a half of IX or IY in one instruction.
#[derive(Clone, Copy, Debug)]
pub enum HalfOfHl {
    H = 4,
    L,
}

#[derive(Clone, Copy, Debug)]
pub enum Special {
    I,
    R,
}

#[derive(Clone, Copy, Debug)]
pub enum Pair {
    BC,
    DE,
}

#[derive(Clone, Copy, Debug)]
pub struct Hl;
#[derive(Clone, Copy, Debug)]
pub struct Sp;
#[derive(Clone, Copy, Debug)]
pub struct Af;
#[derive(Clone, Copy, Debug)]
pub struct Index<const PREFIX: u8>;
#[derive(Clone, Copy, Debug)]
pub struct HalfOfIndex<const PREFIX: u8>(HalfOfHl);

pub const HL: Hl = Hl;
pub const SP: Sp = Sp;
pub const AF: Af = Af;
pub const IX: Index<0xDD> = Index;
pub const IY: Index<0xFD> = Index;
pub const IXH: HalfOfIndex<0xDD> = HalfOfIndex(H);
pub const IXL: HalfOfIndex<0xDD> = HalfOfIndex(L);
pub const IYH: HalfOfIndex<0xFD> = HalfOfIndex(H);
pub const IYL: HalfOfIndex<0xFD> = HalfOfIndex(L);

/// `IX + 3`
#[derive(Clone, Debug)]
pub struct Displaced(u8, Expr);

impl<const PREFIX: u8, V: Value> Add<V> for Index<PREFIX> {
    type Output = Displaced;

    fn add(self, offset: V) -> Displaced {
        Displaced(PREFIX, offset.expr())
    }
}

impl<const PREFIX: u8> Sub<u8> for Index<PREFIX> {
    type Output = Displaced;

    fn sub(self, offset: u8) -> Displaced {
        self.add(-i32::from(offset))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct At<T>(pub(super) T);

/// The memory at an address: what other assemblers write in brackets.
pub fn at<T>(address: T) -> At<T> {
    At(address)
}

/// The conditions that `jr` can test too.
#[derive(Clone, Copy, Debug)]
pub enum Flag {
    NZ,
    Z,
    NC,
    CY,
}

/// The conditions that only absolute jumps, calls and returns can test.
#[derive(Clone, Copy, Debug)]
pub enum ParityOrSign {
    PO = 4,
    PE,
    P,
    M,
}

pub trait Condition: Copy {
    fn code(self) -> u8;
}

impl Condition for Flag {
    fn code(self) -> u8 {
        self as u8
    }
}

impl Condition for ParityOrSign {
    fn code(self) -> u8 {
        self as u8
    }
}

pub(super) fn condition_text(code: u8) -> &'static str {
    ["nz", "z", "nc", "c", "po", "pe", "p", "m"][usize::from(code)]
}

/// How an operand is spelled and what it adds to an opcode.
pub struct Encoding {
    pub(super) text: String,
    pub(super) code: u8,
    pub(super) prefix: Option<u8>,
    pub(super) displacement: Option<Expr>,
}

impl Encoding {
    fn plain(text: impl std::fmt::Debug, code: u8) -> Self {
        Self { text: format!("{text:?}").to_lowercase(), code, prefix: None, displacement: None }
    }

    fn indexed(prefix: u8, suffix: &str, code: u8) -> Self {
        let name = if prefix == 0xDD { "ix" } else { "iy" };
        Self { text: format!("{name}{suffix}"), code, prefix: Some(prefix), displacement: None }
    }

    /// The opcode with this operand's prefix before it and displacement after it.
    pub(super) fn around(&self, opcode: u8) -> Vec<Part> {
        let codes = self.prefix.into_iter().chain([opcode]).map(Part::Code);
        codes.chain(self.displacement.clone().map(Part::Displacement)).collect()
    }
}

pub trait Operand {
    fn encoding(&self) -> Encoding;
}

macro_rules! operands {
    ($($kind:ty: $this:ident => $code:expr;)*) => {$(
        impl Operand for $kind {
            fn encoding(&self) -> Encoding {
                let $this = *self;
                Encoding::plain($this, $code)
            }
        }
    )*};
}
operands! {
    A: register => 7;
    General: register => register as u8;
    HalfOfHl: register => register as u8;
    Special: register => register as u8;
    Pair: pair => pair as u8;
    Hl: pair => 2;
    Sp: pair => 3;
    Af: pair => 3;
}

impl<const PREFIX: u8> Operand for Index<PREFIX> {
    fn encoding(&self) -> Encoding {
        Encoding::indexed(PREFIX, "", 2)
    }
}

impl<const PREFIX: u8> Operand for HalfOfIndex<PREFIX> {
    fn encoding(&self) -> Encoding {
        let half = self.0.encoding();
        Encoding::indexed(PREFIX, &half.text, half.code)
    }
}

impl Operand for At<Hl> {
    fn encoding(&self) -> Encoding {
        Encoding { text: "(hl)".to_owned(), code: 6, prefix: None, displacement: None }
    }
}

impl Operand for At<Displaced> {
    fn encoding(&self) -> Encoding {
        let Displaced(prefix, offset) = &self.0;
        let index = Encoding::indexed(*prefix, "", 6);
        let text = format!("({}+{offset})", index.text).replace("+-", "-");
        Encoding { text, displacement: Some(offset.clone()), ..index }
    }
}

macro_rules! classes {
    ($($(#[$doc:meta])* $class:ident: $($kind:ty),*;)*) => {$(
        $(#[$doc])*
        pub trait $class: Operand {}
        $(impl $class for $kind {})*
    )*};
}
classes! {
    /// A, B, C, D, E, H or L.
    Register: A, General, HalfOfHl;
    /// What shifts and bit instructions work on.
    Shiftable: A, General, HalfOfHl, At<Hl>, At<Displaced>;
    /// A pair that `adc hl` and `sbc hl` accept.
    Arithmetic: Pair, Hl, Sp;
    /// HL, IX or IY.
    Pointer: Hl, Index<0xDD>, Index<0xFD>;
    /// What `push` and `pop` accept.
    Stackable: Pair, Hl, Af, Index<0xDD>, Index<0xFD>;
}
