//! What can be done to a running machine's disk interface: its button pressed, its ROM exchanged.

use super::{Core, DosConfig, Machine, MemorySize};

/// What the Magic button may take of a disk, as sectors and as files: for the 48K that the CPU
/// sees, and for that with five more banks and the paging.
const ROOM_FOR_48K: (u16, usize) = (192, 1);
const ROOM_FOR_128K: (u16, usize) = (192 + 5 * 64 + 1, 7);
const CATALOGUE_ENTRIES: usize = 128;

/// Why the Magic button cannot be pressed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MagicButtonError {
    #[error("The Magic button is on the disk interface, and this machine has none")]
    NoInterface,
    #[error("The Magic button needs --core own")]
    NeedsOwnCore,
    #[error("The Magic button saves no more than 128K, and this machine has more")]
    TooMuchMemory,
    #[error("The Magic button saves to drive A, which has no disk")]
    NoDisk,
    #[error("The Magic button saves to drive A, whose disk is write-protected")]
    WriteProtected,
    #[error(
        "The Magic button needs room for {0} sectors on the disk in drive A, and in its catalogue"
    )]
    NoRoom(u16),
}

impl Machine {
    /// Interrupts the program with the DOS ROM paged in, which saves the machine on the disk in
    /// drive A. If the DOS is at work, that happens once it has finished. A ROM cannot say why it
    /// has saved nothing, so whatever would stop it is refused here.
    pub fn press_magic_button(&mut self) -> Result<(), MagicButtonError> {
        let (core, hardware) = (self.core(), self.hardware());
        let dos = self.devices_mut().dos.as_mut().ok_or(MagicButtonError::NoInterface)?;
        if core != Core::Own {
            return Err(MagicButtonError::NeedsOwnCore);
        } else if hardware.memory != MemorySize::K128 {
            return Err(MagicButtonError::TooMuchMemory);
        }
        let floppy = dos.beta.floppy(0).ok_or(MagicButtonError::NoDisk)?;
        let (sectors, files) = if hardware.model.has_128k() { ROOM_FOR_128K } else { ROOM_FOR_48K };
        let disk = floppy.image();
        if floppy.is_write_protected() {
            return Err(MagicButtonError::WriteProtected);
        } else if disk.free_sectors() < sectors
            || disk.catalogue().len() + files > CATALOGUE_ENTRIES
        {
            return Err(MagicButtonError::NoRoom(sectors));
        }
        dos.magic_pressed = true;
        Ok(())
    }

    /// A silent copy of the machine as it is now, but with the ROM of `dos`. The drives stay as
    /// they are. It takes our own core, a disk interface and a ROM of the right size.
    pub fn copy_with_dos_rom(&self, dos: &DosConfig) -> Option<Self> {
        let mut copy = Self::assemble(self.hardware(), Core::Own, Some(dos.clone()), None).ok()?;
        let mut state = self.state()?;
        state.devices.dos.as_mut()?.rom = dos.rom[..].into();
        state.board.memory.replace_dos_rom(&dos.rom);
        copy.restore(state);
        Some(copy)
    }
}
