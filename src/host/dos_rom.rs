//! Finds the user's own TR-DOS ROM.

use std::path::Path;

use anyhow::ensure;

use super::files;
use crate::session::DosRom;
use crate::spectrum::BANK_SIZE;

/// The one that is named, or else `trdos.rom` in the data folder, or else the built-in one.
pub fn find(named: Option<&Path>) -> anyhow::Result<DosRom> {
    if let Some(path) = named {
        return read(path).map(DosRom::Named);
    }
    Ok(match files::data_folder().map(|folder| folder.join("trdos.rom")) {
        Ok(path) if path.exists() => {
            DosRom::Installed(read(&path).map_err(|why| format!("{why:#}")))
        }
        _ => DosRom::BuiltIn,
    })
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let rom = files::read_limited(path, BANK_SIZE, "a TR-DOS ROM")?;
    ensure!(
        rom.len() == BANK_SIZE,
        "{}: has {} bytes, and a TR-DOS ROM has {BANK_SIZE}; without it the built-in one is used",
        path.display(),
        rom.len()
    );
    Ok(rom)
}
