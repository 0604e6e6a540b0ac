//! Taking the machine back in time, to a snapshot file or to a moment that was kept.
//!
//! The user's disks and tape never go back, so nothing saved is lost. Where they are still as they
//! were, the machine goes on exactly, even from the middle of a sector. Where they are not, it first
//! ends any job on the drives with the old disks, which are then thrown away. Half a SAVE is thus
//! never finished over whatever came since.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::mouse::Mouse;
use super::rack::{Layout, Rack};
use super::runner::{Runner, Until};
use super::saved_state::{SavedState, SessionPart};
use super::start::Progress;
use crate::beta::{Beta128, DriveMode, DriveSettings, Floppy};
use crate::disk::Image;
use crate::spectrum::{Cassette, Core, Machine, RecordingMark, SnapshotFile, State};

/// The longest that a snapshot waits for the program to leave TR-DOS.
const MOST_WAITING_FRAMES: u32 = 1500;
const STILL_WRITING: &str = "The program does not stop writing to the disk";

/// What a session has beside its machine, as it was at some moment.
#[derive(Clone, Default)]
pub(super) struct Surroundings {
    rack: Rack,
    progress: Progress,
    mouse: Mouse,
    /// A snapshot file has none, so a recording goes on from it and cuts nothing out.
    recording: Option<RecordingMark>,
}

/// What is set aside while the machine is in the past.
pub(super) struct Present {
    state: State,
    surroundings: Surroundings,
    floppies: Vec<Floppy>,
    tape: Arc<Cassette>,
    drive_mode: Option<DriveMode>,
}

/// Writing snapshots.
impl Runner {
    /// The session as it is now, or on rustzx-core as [`plain_snapshot`](Self::plain_snapshot).
    pub fn whole_snapshot(&mut self) -> anyhow::Result<SnapshotFile> {
        if self.machine.core() != Core::Own {
            return self.plain_snapshot();
        }
        let part = SessionPart {
            rack: self.disks.rack.clone(),
            links: self.disks.links(),
            holding_back_boot: self.starter.progress.holding_back_boot,
        };
        let mut file = self.machine.snapshot_file();
        file.session = serde_json::to_vec(&part)?;
        Ok(file)
    }

    /// As [`whole_snapshot`](Self::whole_snapshot), at a moment that is good to come back to.
    pub fn quick_snapshot(&mut self) -> anyhow::Result<SnapshotFile> {
        let until = if self.assistant.is_some() { Until::DrivesRest } else { Until::WriteEnds };
        ensure!(self.settle(until), STILL_WRITING);
        self.whole_snapshot()
    }

    /// For a format that holds neither the disk controller nor the DOS paging. The machine first
    /// runs on to a moment when neither matters.
    pub fn plain_snapshot(&mut self) -> anyhow::Result<SnapshotFile> {
        for _ in 0..MOST_WAITING_FRAMES {
            ensure!(self.settle(Until::DrivesRest), STILL_WRITING);
            if !self.machine.beta().is_some_and(|beta| beta.panel().busy) {
                let file = self.machine.snapshot_file();
                if !file.snapshot.dos_paged {
                    return Ok(file);
                }
            }
            self.run_unseen_frame();
        }
        bail!("The program does not leave TR-DOS, where only our own core's SZX can hold it")
    }
}

/// Resuming.
impl Runner {
    pub fn resume(&mut self, saved: &SavedState) -> anyhow::Result<()> {
        let Some(state) = self.setup.exact_state(&saved.file, &self.machine)? else {
            return self.resume_plainly(&saved.file);
        };
        let present = self.leave_present()?;
        let progress =
            Progress { holding_back_boot: saved.part.holding_back_boot, ..Progress::default() };
        self.go_to(
            state,
            Surroundings { rack: saved.part.rack.clone(), progress, ..Surroundings::default() },
        );
        self.arrive(present)
    }

    fn resume_plainly(&mut self, file: &SnapshotFile) -> anyhow::Result<()> {
        ensure!(self.settle(Until::SaveEnds), STILL_WRITING);
        let disk = writable_disk(&self.machine);
        let change = self.assistant.as_mut().map(|it| it.prepare_to_go_back(&file.snapshot, disk));
        let change = change.transpose()?.flatten();
        self.machine.load_file(file)?;
        self.fit_dos_rom(Some(file))?;
        self.starter.abandon();
        if let Some(assistant) = &mut self.assistant {
            assistant.note_going_back(&mut self.machine);
        }
        self.change_disk(change);
        Ok(())
    }

    /// Gives the disk interface the ROM that `file` was made under, or else the user's.
    fn fit_dos_rom(&mut self, file: Option<&SnapshotFile>) -> anyhow::Result<()> {
        if self.machine.beta().is_some() {
            self.machine.fit_dos_rom(self.setup.dos_for(file)?);
        }
        Ok(())
    }

    /// Starts afresh, with what the assistant can recover from a snapshot of another edition.
    pub fn recover_work(&mut self, file: &SnapshotFile) -> anyhow::Result<()> {
        ensure!(self.settle(Until::SaveEnds), STILL_WRITING);
        let assistant = self.assistant.as_mut().context("is of another program")?;
        let change = assistant.recover_work(&file.snapshot, writable_disk(&self.machine))?;
        self.change_disk(change);
        self.restart()
    }

    /// Starts what was opened. A saved state has its own drives, unless the user chose their mode.
    pub fn start(&mut self) -> anyhow::Result<()> {
        let saved = self.starter.snapshot();
        let (asked, usual) = (self.setup.drives, DriveSettings::default());
        let Some(own) = saved.and_then(|saved| saved.file.drive_settings()) else {
            return self.restart();
        };
        self.set_drive_mode(if asked.mode == usual.mode { own.mode } else { asked.mode });
        self.restart()?;
        let is_ignored = self.machine.beta().map(Beta128::settings).is_some_and(|drives| {
            ![usual.rpm, drives.rpm].contains(&asked.rpm)
                || ![usual.interleave, drives.interleave].contains(&asked.interleave)
        });
        let notice = "A saved state keeps the --rpm and --interleave that it was made with";
        self.notices.extend(is_ignored.then(|| notice.into()));
        Ok(())
    }

    /// Starts it again.
    pub fn restart(&mut self) -> anyhow::Result<()> {
        if let Some(assistant) = &mut self.assistant {
            assistant.note_reset();
        }
        let Some(saved) = self.starter.snapshot() else {
            self.fit_dos_rom(None)?;
            return self.starter.start(&mut self.machine);
        };
        // This is also the way out of a program that writes for ever.
        self.machine.reset();
        self.disks.rack.jobs.forget();
        self.resume(&saved)
    }
}

/// There and back, on our own core.
impl Runner {
    pub fn surroundings(&self) -> Surroundings {
        Surroundings {
            rack: self.disks.rack.clone(),
            progress: self.starter.progress.clone(),
            mouse: self.mouse.clone(),
            recording: Some(self.machine.recording_mark()),
        }
    }

    /// From now until [`arrive`](Self::arrive), nothing that the machine writes is kept.
    pub fn leave_present(&mut self) -> anyhow::Result<Present> {
        ensure!(self.settle(Until::SaveEnds), STILL_WRITING);
        let machine = &self.machine;
        let present = Present {
            state: machine.state().context("Going back in time needs --core own")?,
            surroundings: self.surroundings(),
            floppies: self.disks.rack.floppies(machine),
            tape: machine.tape(),
            drive_mode: machine.beta().map(|beta| beta.settings().mode),
        };
        self.is_in_the_past = true;
        Ok(present)
    }

    pub fn go_to(&mut self, state: State, surroundings: Surroundings) {
        let Surroundings { rack, progress, mouse, recording } = surroundings;
        self.machine.restore(state);
        recording.into_iter().for_each(|mark| self.machine.return_to_mark(mark));
        (self.disks.rack, self.starter.progress, self.mouse) = (rack, progress, mouse);
        self.forget_input();
        if let Some(assistant) = &mut self.assistant {
            assistant.note_running();
        }
    }

    /// Makes the moment that the machine is at the present. After an error it is the old present.
    pub fn arrive(&mut self, present: Present) -> anyhow::Result<()> {
        let outcome = self.bring_disks(present.floppies, present.surroundings.rack.drives);
        if outcome.is_err() {
            self.go_to(present.state, present.surroundings);
        }
        self.is_in_the_past = false;
        self.setup.follow(self.machine.hardware());
        self.machine.keep_tape(present.tape);
        self.machine.set_tape_speed(self.setup.tape_speed);
        if let Some(mode) = present.drive_mode {
            self.set_drive_mode(mode);
        }
        outcome
    }

    /// Each disk goes where it was then. One that came later stays in its drive, if that was free.
    fn bring_disks(&mut self, present: Vec<Floppy>, places: Layout) -> anyhow::Result<()> {
        let rack = &self.disks.rack;
        let past: Vec<_> =
            (0..present.len()).map(|number| rack.floppy(number, &self.machine).cloned()).collect();
        let came_later = |drive: usize| places[drive].filter(|&number| past[number].is_none());
        let layout = std::array::from_fn(|drive| rack.drives[drive].or(came_later(drive)));
        let pairs = || past.iter().zip(&present).filter_map(|(a, b)| Some((a.as_ref()?, b)));
        if rack.numbers().count() == pairs().count() && pairs().all(|(a, b)| a.stands_for(b)) {
            let floppies = past.into_iter().zip(present).map(|(a, b)| a.unwrap_or(b));
            self.disks.rack.arrange(floppies.collect(), layout, &mut self.machine);
            return Ok(());
        }
        ensure!(self.settle(Until::DrivesRest), STILL_WRITING);
        let has_changed = pairs().any(|(a, b)| a.image() != b.image());
        self.disks.rack.arrange(present, layout, &mut self.machine);
        let Some(assistant) = &mut self.assistant else {
            let notice = "The disk has changed since, and stays as it is now";
            self.notices.extend(has_changed.then(|| notice.into()));
            return Ok(());
        };
        let snapshot = self.machine.snapshot();
        let change = assistant.prepare_to_go_back(&snapshot, writable_disk(&self.machine))?;
        assistant.note_going_back(&mut self.machine);
        self.change_disk(change);
        Ok(())
    }
}

fn writable_disk(machine: &Machine) -> Option<&Image> {
    machine.beta()?.floppy(0).filter(|floppy| !floppy.is_write_protected()).map(Floppy::image)
}
