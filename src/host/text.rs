//! Text for the terminal: decoding a user's own, and telling the user.

use std::io::{self, Write};

pub(crate) use crate::snake::decode_text as decode;
pub use crate::text::{count, printable, printable_lines};

/// Writes a notice or a refusal to standard error. If that has gone, there is nobody to tell.
pub fn tell(message: &str) {
    let _ = writeln!(io::stderr(), "zxsnake: {}", printable_lines(message));
}
