//! Mistakes in a program, each at the Rust line that made it.

use std::fmt;
use std::panic::Location;

/// A place in the generator's source.
pub type Source = &'static Location<'static>;

pub struct Fault {
    source: Source,
    message: String,
}

impl Fault {
    pub fn new(source: Source, message: impl Into<String>) -> Self {
        Self { source, message: message.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.source.file(), self.source.line(), self.message)
    }
}

/// Everything that is wrong with a program, a line each.
#[derive(thiserror::Error)]
#[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Error(pub(super) Vec<Fault>);

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
