//! What a snapshot file of any format holds.

use std::sync::Arc;

use super::exact::Exact;
use crate::beta::{self, DRIVE_COUNT, DriveSettings, Floppy};
use crate::disk::Image;
use crate::spectrum::outputs::sound::DAC_SILENCE;
use crate::spectrum::recording::Recording;
use crate::spectrum::{BANK_SIZE, Cassette, Hardware, Snapshot};

/// Where a format is silent, it has the values of a standard machine.
#[derive(Clone)]
pub(crate) struct SnapshotFile {
    pub snapshot: Snapshot,
    pub hardware: Hardware,
    /// The joystick that the program was being played with.
    pub joystick: Option<JoystickKind>,
    /// It has no blocks if the file has no tape.
    pub tape: Arc<Cassette>,
    /// What the machine's session saved of itself, as one line of JSON. Only an exact file has it.
    pub session: Vec<u8>,
    /// How many bytes the file's compressed parts came to.
    pub unpacked: usize,
    /// The next to be played, as its files number their blocks.
    pub(in crate::spectrum) tape_block: usize,
    /// What plays once the snapshot is loaded, if the file is an RZX.
    pub(in crate::spectrum) recording: Option<Arc<Recording>>,
    pub(in crate::spectrum) cpu: CpuInsides,
    /// The banks from 8 on.
    pub(in crate::spectrum) high_banks: Vec<[u8; BANK_SIZE]>,
    pub(in crate::spectrum) port_eff7: u8,
    pub(in crate::spectrum) port_fe: u8,
    pub(in crate::spectrum) covox: u8,
    pub(in crate::spectrum) interface: Option<Interface>,
    pub(in crate::spectrum) exact: Option<Exact>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JoystickKind {
    Cursor,
    Kempston,
    /// Keys 6 to 0.
    Sinclair,
}

/// What no instruction shows of the CPU directly.
#[derive(Clone, Copy, Default)]
pub(in crate::spectrum) struct CpuInsides {
    pub memptr: u16,
    pub halted: bool,
    pub after_ei: bool,
    pub set_flags: bool,
}

/// The Beta 128.
#[derive(Clone)]
pub(in crate::spectrum) struct Interface {
    pub rom: Option<Vec<u8>>,
    pub registers: beta::Registers,
    pub drives: [Option<Drive>; DRIVE_COUNT],
}

#[derive(Clone)]
pub(in crate::spectrum) struct Drive {
    pub image: Image,
    pub write_protected: bool,
    pub head: u8,
}

impl From<Snapshot> for SnapshotFile {
    fn from(snapshot: Snapshot) -> Self {
        Self {
            hardware: Hardware::standard(snapshot.model),
            joystick: None,
            tape: Arc::default(),
            session: Vec::new(),
            unpacked: 0,
            tape_block: 0,
            recording: None,
            cpu: CpuInsides::default(),
            high_banks: Vec::new(),
            port_eff7: 0,
            port_fe: snapshot.border,
            covox: DAC_SILENCE,
            interface: None,
            exact: None,
            snapshot,
        }
    }
}

impl SnapshotFile {
    /// The machine alone, as a recording holds it.
    pub(in crate::spectrum) fn without_media(self) -> Self {
        let interface = self.interface.map(|it| Interface { drives: Default::default(), ..it });
        let (tape, session) = Default::default();
        Self { interface, tape, session, tape_block: 0, exact: None, ..self }
    }

    pub fn is_exact(&self) -> bool {
        self.exact.is_some()
    }

    pub fn drive_settings(&self) -> Option<DriveSettings> {
        Some(self.exact.as_ref()?.beta.as_ref()?.settings())
    }

    pub fn needs_dos(&self) -> bool {
        self.snapshot.dos_paged || self.interface.is_some()
    }

    pub fn dos_rom(&self) -> Option<&[u8]> {
        self.interface.as_ref()?.rom.as_deref()
    }

    /// The disk in each drive, with all that the file knows of its tracks.
    pub fn floppies(&self) -> [Option<Floppy>; DRIVE_COUNT] {
        std::array::from_fn(|drive| match self.exact.as_ref().and_then(|it| it.beta.as_ref()) {
            Some(beta) => beta.floppy(drive).cloned(),
            None => {
                let drive = self.interface.as_ref()?.drives[drive].as_ref()?;
                Some(Floppy::new(drive.image.clone(), drive.write_protected))
            }
        })
    }
}

impl std::fmt::Debug for SnapshotFile {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("SnapshotFile")
            .field("snapshot", &self.snapshot)
            .field("hardware", &self.hardware)
            .finish_non_exhaustive()
    }
}
