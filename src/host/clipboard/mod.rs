//! Text to and from the desktop's clipboard.

#[cfg(not(target_os = "linux"))]
mod commands;
#[cfg(target_os = "linux")]
mod x11;

use anyhow::Context;

#[cfg(not(target_os = "linux"))]
use self::commands as system;
#[cfg(target_os = "linux")]
use self::x11 as system;

pub fn paste() -> anyhow::Result<String> {
    system::paste().map(|bytes| super::text::decode(&bytes).to_string()).context("The clipboard")
}

pub fn copy(text: &str) -> anyhow::Result<()> {
    system::copy(text).context("The clipboard")
}
