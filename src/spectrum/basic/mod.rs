//! Sinclair BASIC programs, between their bytes and the text that people type.
//!
//! [`tokenise`] reads text and [`list`] writes it. Whatever the bytes, a listing tokenises back to
//! them: `escapes` spell what no key can, and directives that begin with `#` carry the rest.
//! `docs/basic.md` describes the text.

mod escapes;
mod line;
mod listing;
mod numbers;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod variables;

pub use escapes::quoted;
pub use listing::list;
pub use text::tokenise;
pub(super) use tokens::spelled_length;

const END_OF_LINE: u8 = 0x0D;
/// A line that began with a higher number would read as a variable.
const LAST_LINE: u16 = 0x3FFF;

/// A program as SAVE writes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    /// What lies from PROG to VARS.
    pub lines: Vec<u8>,
    pub variables: Vec<u8>,
    pub autostart: Option<u16>,
}

/// Where the lines end in bytes that begin with a program, and where its variables do.
pub fn measure(bytes: &[u8]) -> (usize, usize) {
    let (mut rest, mut variables_length) = (bytes, 0);
    while take_line(&mut rest).is_some() {}
    let lines_end = bytes.len() - rest.len();
    while let Some(variable) = variables::take(&mut rest) {
        variables_length += variable.len();
    }
    (lines_end, lines_end + variables_length)
}

/// Takes a whole line from the front, and gives its number and what stands before its end.
fn take_line<'a>(bytes: &mut &'a [u8]) -> Option<(u16, &'a [u8])> {
    let (&[high, low, length @ ..], rest) = bytes.split_first_chunk::<4>()?;
    let (line, rest) = rest.split_at_checked(u16::from_le_bytes(length).into())?;
    let number = Some(u16::from_be_bytes([high, low])).filter(|&number| number <= LAST_LINE)?;
    let statements = line.strip_suffix(&[END_OF_LINE])?;
    *bytes = rest;
    Some((number, statements))
}
