//! The DOS ROMs of earlier releases, for the snapshots that were made under them.
//!
//! A `.z80` or `.sna` file does not hold the ROM. One that was saved at the prompt, at `scroll?` or
//! in code that `RUN` started has addresses on its stack that mean something else in a later ROM.

use crate::assets;
use crate::spectrum::Snapshot;

/// The variable in which each call into the DOS leaves the address of its way out.
const EXIT_ADDRESS: u16 = 0x5D1A;

/// Each ROM in `roms/`, with its ways out to machine code, to BASIC and to the prompt.
const RELEASED: [(&str, [u16; 3]); 1] = [("released/3d8f407.rom", [0x0B59, 0x0B5F, 0x23EB])];

/// The earlier ROM that took the snapshot's last call into the DOS, if one did.
pub(super) fn behind(snapshot: &Snapshot) -> Option<&'static [u8]> {
    let exit = u16::from_le_bytes([snapshot.peek(EXIT_ADDRESS)?, snapshot.peek(EXIT_ADDRESS + 1)?]);
    let (name, _) = RELEASED.iter().find(|(_, exits)| exits.contains(&exit))?;
    assets::file(name).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_way_out_of_todays_rom_passes_for_an_earlier_roms() {
        for label in ["return_to_code", "return_to_basic", "prompt"] {
            let exit = assets::symbol("dos.labels", label).unwrap();
            assert!(RELEASED.iter().all(|(_, exits)| !exits.contains(&exit)), "{label}");
        }
    }
}
