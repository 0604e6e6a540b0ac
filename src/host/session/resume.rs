//! Taking snapshots and going back to them. The disks never go back, so nothing saved is lost.

use anyhow::{Context, bail, ensure};

use super::settle::Until;
use super::slots::{self, Restored};
use super::{Game, Session};
use crate::snake::slots::SavedSlots;
use crate::spectrum::Snapshot;

/// The longest that a snapshot waits for the program to leave TR-DOS.
const MOST_WAITING_FRAMES: u32 = 1500;
const STILL_WRITING: &str = "The program does not stop writing to the disk";

impl Session {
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
        let saves_slots = self.game.as_ref().is_some_and(|game| game.saves_slots_in(snapshot));
        let slots = saves_slots.then(|| Game::slots_in(snapshot)).flatten();
        let restored = slots.map(|slots| self.disk_with(&slots)).transpose()?.flatten();
        self.machine.load_snapshot(snapshot)?;
        self.starter.abandon();
        if let Some(game) = &mut self.game {
            game.set_running(true);
            game.tell_of_disk(&mut self.machine, restored.as_ref());
        }
        restored.into_iter().for_each(|restored| self.insert(restored));
        Ok(())
    }

    /// Starts SNAKE afresh, with the slots that a snapshot of another edition holds.
    pub fn recover_slots(&mut self, snapshot: &Snapshot) -> anyhow::Result<()> {
        let slots = Game::slots_in(snapshot).context("holds no snakes that this game can read")?;
        ensure!(self.settle(Until::SaveEnds), STILL_WRITING);
        let restored = self.disk_with(&slots)?;
        if let Some(game) = &mut self.game {
            game.set_guests(if restored.is_some() { Vec::new() } else { slots.records().concat() });
        }
        restored.into_iter().for_each(|restored| self.insert(restored));
        self.restart();
        Ok(())
    }

    /// `None` if there is no disk that can take the slots.
    fn disk_with(&self, slots: &SavedSlots) -> anyhow::Result<Option<Restored>> {
        let floppy = self.machine.beta().and_then(|beta| beta.floppy(0));
        match floppy.filter(|floppy| !floppy.is_write_protected()) {
            Some(floppy) => slots::restore(floppy.image(), slots),
            None => Ok(None),
        }
    }

    fn insert(&mut self, Restored { image, set_aside, .. }: Restored) {
        self.disks.change_drive_a(image, &mut self.machine, &mut self.notices);
        if !set_aside.is_empty() {
            let names = set_aside.join(", ");
            self.notices.push(format!("What was in the slots is kept under FILE as {names}"));
        }
    }
}
