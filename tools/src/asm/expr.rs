//! Numbers that may depend on labels.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Add, Sub};
use std::panic::Location;

use super::error::{Fault, Source};

#[derive(Clone, Debug)]
pub enum Expr {
    Number(i32),
    /// A name, and the line that uses it.
    Label(String, Source),
    Sum(Box<Expr>, Box<Expr>),
    Difference(Box<Expr>, Box<Expr>),
    High(Box<Expr>),
    Low(Box<Expr>),
}

/// A label as Rust code names it, outside `z80!`: `sym("table") + 2`.
#[track_caller]
pub fn sym(name: impl Into<String>) -> Expr {
    Expr::Label(name.into(), Location::caller())
}

pub(super) fn in_scope(name: &str, scope: &str) -> String {
    if name.starts_with('.') { format!("{scope}{name}") } else { name.to_owned() }
}

impl Expr {
    pub fn high(self) -> Self {
        Self::High(Box::new(self))
    }

    pub fn low(self) -> Self {
        Self::Low(Box::new(self))
    }

    pub(super) fn in_scope(self, scope: &str) -> Self {
        match self {
            Self::Number(_) => self,
            Self::Label(name, source) => Self::Label(in_scope(&name, scope), source),
            Self::Sum(left, right) => left.in_scope(scope) + right.in_scope(scope),
            Self::Difference(left, right) => left.in_scope(scope) - right.in_scope(scope),
            Self::High(word) => word.in_scope(scope).high(),
            Self::Low(word) => word.in_scope(scope).low(),
        }
    }

    pub(super) fn for_labels(&mut self, visit: &mut impl FnMut(&mut String, Source)) {
        match self {
            Self::Number(_) => {}
            Self::Label(name, source) => visit(name, source),
            Self::Sum(left, right) | Self::Difference(left, right) => {
                left.for_labels(visit);
                right.for_labels(visit);
            }
            Self::High(word) | Self::Low(word) => word.for_labels(visit),
        }
    }

    pub(super) fn evaluate(&self, labels: &BTreeMap<String, i32>) -> Result<i32, Fault> {
        Ok(match self {
            Self::Number(number) => *number,
            Self::Label(name, source) => *labels
                .get(name)
                .ok_or_else(|| Fault::new(source, format!("there is no label {name}")))?,
            Self::Sum(left, right) => left.evaluate(labels)? + right.evaluate(labels)?,
            Self::Difference(left, right) => left.evaluate(labels)? - right.evaluate(labels)?,
            Self::High(word) => word.evaluate(labels)? >> 8 & 0xFF,
            Self::Low(word) => word.evaluate(labels)? & 0xFF,
        })
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number @ ..10) => write!(f, "{number}"),
            Self::Number(number) => write!(f, "${number:02X}"),
            Self::Label(name, _) => f.write_str(name),
            Self::Sum(left, right) => write!(f, "{left}+{right}"),
            Self::Difference(left, right) => write!(f, "{left}-({right})"),
            Self::High(word) => write!(f, "high({word})"),
            Self::Low(word) => write!(f, "low({word})"),
        }
    }
}

impl<V: Value> Add<V> for Expr {
    type Output = Self;

    #[track_caller]
    fn add(self, other: V) -> Self {
        match (self, other.expr()) {
            (Self::Number(left), Self::Number(right)) => Self::Number(left.saturating_add(right)),
            (left, right) => Self::Sum(Box::new(left), Box::new(right)),
        }
    }
}

impl<V: Value> Sub<V> for Expr {
    type Output = Self;

    #[track_caller]
    fn sub(self, other: V) -> Self {
        match (self, other.expr()) {
            (Self::Number(left), Self::Number(right)) => Self::Number(left.saturating_sub(right)),
            (left, right) => Self::Difference(Box::new(left), Box::new(right)),
        }
    }
}

/// An immediate operand or an address: a number, a character, a label's name or an [`Expr`].
#[diagnostic::on_unimplemented(message = "the Z80 has no such instruction", label = "this operand")]
pub trait Value {
    #[track_caller]
    fn expr(&self) -> Expr;
}

impl Value for Expr {
    fn expr(&self) -> Expr {
        self.clone()
    }
}

impl Value for str {
    fn expr(&self) -> Expr {
        sym(self)
    }
}

impl Value for String {
    fn expr(&self) -> Expr {
        sym(self)
    }
}

impl Value for char {
    fn expr(&self) -> Expr {
        u32::from(*self).expr()
    }
}

impl<V: Value + ?Sized> Value for &V {
    fn expr(&self) -> Expr {
        (*self).expr()
    }
}

macro_rules! numbers_are_values {
    ($($number:ty)*) => {$(
        impl Value for $number {
            fn expr(&self) -> Expr {
                // Too large for any operand either way, so the range check still refuses it.
                Expr::Number(i32::try_from(*self as i128).unwrap_or(i32::MAX / 2))
            }
        }
    )*};
}
numbers_are_values!(u8 i8 u16 i16 u32 i32 usize);
