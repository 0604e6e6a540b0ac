//! macOS and Windows each come with a command for either way.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

pub fn paste() -> anyhow::Result<Vec<u8>> {
    let mut command = Command::new(if cfg!(windows) { "powershell" } else { "pbpaste" });
    if cfg!(windows) {
        command.args(["-NoProfile", "-Command", "Get-Clipboard -Raw"]);
    }
    Ok(command.output().context("cannot be read")?.stdout)
}

pub fn copy(text: &str) -> anyhow::Result<()> {
    let mut command = Command::new(if cfg!(windows) { "clip" } else { "pbcopy" });
    let mut child = command.stdin(Stdio::piped()).spawn().context("cannot be written")?;
    child.stdin.take().context("cannot be written")?.write_all(text.as_bytes())?;
    ensure!(child.wait()?.success(), "cannot be written");
    Ok(())
}
