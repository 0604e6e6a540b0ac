//! Taking snapshots and going back to them. The disks never go back, so nothing saved is lost.

use anyhow::{Context, bail, ensure};

use super::runner::{Runner, Until};
use crate::beta::Floppy;
use crate::disk::Image;
use crate::spectrum::{Machine, Snapshot};

/// The longest that a snapshot waits for the program to leave TR-DOS.
const MOST_WAITING_FRAMES: u32 = 1500;
const STILL_WRITING: &str = "The program does not stop writing to the disk";

impl Runner {
    /// A state to [`resume`](Self::resume) from. A snapshot file holds neither the disk controller
    /// nor the DOS paging, so the machine first runs on to a moment when neither matters.
    pub fn snapshot(&mut self) -> anyhow::Result<Snapshot> {
        for _ in 0..MOST_WAITING_FRAMES {
            // Half a SAVE would be finished again after each resume, over whatever came since.
            ensure!(self.settle(Until::DrivesRest), STILL_WRITING);
            if !self.machine.beta().is_some_and(|beta| beta.panel().busy) {
                let snapshot = self.machine.snapshot();
                if !snapshot.dos_paged {
                    return Ok(snapshot);
                }
            }
            self.run_unseen_frame();
        }
        bail!("The program does not leave TR-DOS, where no snapshot can be taken")
    }

    /// Takes up from a snapshot, with the disks as they are now.
    pub fn resume(&mut self, snapshot: &Snapshot) -> anyhow::Result<()> {
        ensure!(self.settle(Until::SaveEnds), STILL_WRITING);
        let disk = writable_disk(&self.machine);
        let change = self.assistant.as_mut().map(|it| it.prepare_to_go_back(snapshot, disk));
        let change = change.transpose()?.flatten();
        self.machine.load_snapshot(snapshot)?;
        self.starter.abandon();
        if let Some(assistant) = &mut self.assistant {
            assistant.note_going_back(&mut self.machine);
        }
        self.change_disk(change);
        Ok(())
    }

    /// Starts afresh, with what the assistant can recover from a snapshot of another edition.
    pub fn recover_work(&mut self, snapshot: &Snapshot) -> anyhow::Result<()> {
        ensure!(self.settle(Until::SaveEnds), STILL_WRITING);
        let assistant = self.assistant.as_mut().context("is of another program")?;
        let change = assistant.recover_work(snapshot, writable_disk(&self.machine))?;
        self.change_disk(change);
        self.restart();
        Ok(())
    }
}

fn writable_disk(machine: &Machine) -> Option<&Image> {
    machine.beta()?.floppy(0).filter(|floppy| !floppy.is_write_protected()).map(Floppy::image)
}
