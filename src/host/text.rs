//! Text for the terminal: decoding a user's own, and telling the user.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use crate::snake::decode_text as decode;
pub use crate::text::{count, printable, printable_lines};

/// Writes a notice or a refusal to standard error. If that has gone, there is nobody to tell.
pub fn tell(message: &str) {
    match &mut *diverted() {
        Some(messages) => messages.push(message.into()),
        None => drop(writeln!(io::stderr(), "zxsnake: {}", printable_lines(message))),
    }
}

fn diverted() -> MutexGuard<'static, Option<Vec<String>>> {
    static DIVERTED: Mutex<Option<Vec<String>>> = Mutex::new(None);
    DIVERTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Collects what is [told](tell) for as long as it lives, since that would spoil a full screen.
pub struct Diversion(());

impl Diversion {
    pub fn begin() -> Self {
        *diverted() = Some(Vec::new());
        Self(())
    }

    pub fn take(&self) -> Vec<String> {
        diverted().as_mut().map(std::mem::take).unwrap_or_default()
    }
}

impl Drop for Diversion {
    fn drop(&mut self) {
        let untold = diverted().take();
        untold.iter().flatten().for_each(|message| tell(message));
    }
}
