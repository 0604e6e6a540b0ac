//! Starts what was opened, as a user would: by a reset and by typing. No image is altered.

use std::sync::Arc;

use anyhow::{bail, ensure};

use super::media::{Autostart, Kind, Media};
use super::saved_state::SavedState;
use super::tape_trial::TapeSetup;
use crate::disk::{Name, Start};
use crate::spectrum::Machine;

/// After a reset TR-DOS leaves this value here, and runs `boot` if it is still there once the
/// banner is up.
const BOOT_FLAG: (u16, u8) = (0x5B00, 0xAA);

/// A reset so soon after a tape has played is taken for a crash.
const FRAMES_OF_WATCH: u32 = 750;

/// How far a start has come.
#[derive(Clone, Default)]
pub(super) struct Progress {
    pub holding_back_boot: bool,
    pub choices: Vec<Name>,
    /// For how many more frames the tape that was started is watched for a crash.
    pub tape_watch: u32,
}

pub(super) struct Starter {
    first: Option<Kind>,
    snapshot: Option<Arc<SavedState>>,
    autostart: Autostart,
    pub tape_setup: TapeSetup,
    pub progress: Progress,
}

impl Starter {
    pub fn new(media: &Media, autostart: Autostart, tape_setup: TapeSetup) -> Self {
        let (first, snapshot) = (media.first, media.snapshot.clone());
        Self { first, snapshot, autostart, tape_setup, progress: Progress::default() }
    }

    /// What is to be resumed in place of a [`start`](Self::start).
    pub fn snapshot(&self) -> Option<Arc<SavedState>> {
        self.snapshot.clone()
    }

    pub fn start(&mut self, machine: &mut Machine) -> anyhow::Result<()> {
        self.abandon();
        match (self.first, self.autostart) {
            (Some(Kind::Disk), _) | (None, Autostart::Off) => self.start_dos(machine)?,
            (_, Autostart::Program(_)) => {
                bail!("is not a disk, so --start has nothing to pick from")
            }
            (Some(Kind::Tape), Autostart::Usual) => {
                self.tape_setup.start(machine);
                self.progress.tape_watch =
                    if self.tape_setup.resets_anyway { 0 } else { FRAMES_OF_WATCH };
            }
            _ => {
                machine.reset();
                machine.rewind_tape();
            }
        }
        Ok(())
    }

    fn start_dos(&mut self, machine: &mut Machine) -> anyhow::Result<()> {
        let image = machine.beta().and_then(|beta| beta.floppy(0)).map(|floppy| floppy.image());
        let plan = match (image, self.autostart) {
            (None, _) | (_, Autostart::Off) => None,
            (Some(image), Autostart::Usual) => Some(image.start()),
            (Some(image), Autostart::Program(name)) => {
                let programs = image.files().into_iter().filter(|file| file.kind == b'B');
                let programs: Vec<_> = programs.collect();
                let names: Vec<_> = programs.iter().map(|file| file.name.to_string()).collect();
                let others = if names.is_empty() { "none".into() } else { names.join(", ") };
                let found = programs.into_iter().find(|file| file.name == name);
                ensure!(found.is_some(), "has no BASIC file called {name}; it has {others}");
                found.map(Start::Run)
            }
        };
        machine.reset_into_dos();
        self.progress.holding_back_boot = !matches!(plan, Some(Start::Boot));
        match plan {
            None | Some(Start::Boot) => {}
            Some(Start::Run(file)) => self.choose(Some(file.name), machine),
            Some(Start::Catalogue) => self.choose(None, machine),
            Some(Start::Choose(files)) => {
                self.progress.choices = files.iter().map(|file| file.name).collect()
            }
        }
        Ok(())
    }

    pub fn after_frame(&mut self, machine: &mut Machine) {
        if let watch @ 1.. = self.progress.tape_watch {
            self.progress.tape_watch =
                if machine.is_tape_playing() { FRAMES_OF_WATCH } else { watch - 1 };
        }
        let (address, value) = BOOT_FLAG;
        if self.progress.holding_back_boot && machine.peek(address) == value {
            machine.poke(address, &[0]);
            self.progress.holding_back_boot = false;
        }
    }

    pub fn choices(&self) -> &[Name] {
        &self.progress.choices
    }

    pub fn choose(&mut self, program: Option<Name>, machine: &mut Machine) {
        self.progress.choices.clear();
        let command = program.map_or("CAT\n".into(), run_command);
        machine.type_text(&command).expect("the command has only Spectrum characters");
    }

    pub fn forget_choices(&mut self) {
        self.progress.choices.clear();
    }

    /// Gives up on a start that is under way.
    pub fn abandon(&mut self) {
        self.progress = Progress::default();
    }
}

/// A name may hold any bytes. Those that no key types go in as `CHR$ n`.
fn run_command(name: Name) -> String {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'Z' | b'a'..=b'z' | b'_') && *byte != b'"';
    let pieces = name.trimmed().chunk_by(|a, b| is_plain(a) && is_plain(b)).map(|piece| {
        if is_plain(&piece[0]) {
            format!("\"{}\"", String::from_utf8_lossy(piece))
        } else {
            format!("CHR$ {}", piece[0])
        }
    });
    let expression = pieces.collect::<Vec<_>>().join("+");
    format!("RUN {}\n", if expression.is_empty() { "\" \"" } else { &expression })
}
