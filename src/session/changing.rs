//! Changes that the user makes to a machine while it runs: to its disks, and to the machine itself.
//! Each waits for the drives to rest, and no disk ever leaves the session before its end.

use anyhow::{Context, ensure};

use super::media::Disk;
use super::rack::{self, Layout, Rack};
use super::runner::{Runner, Until};
use super::saved_state::{MOST_DISKS, SavedState};
use super::setup::{Board, Setup};
use crate::beta::Floppy;
use crate::disk::Image;
use crate::spectrum::{Core, Model, SnapshotFile};

/// Disks.
impl Runner {
    /// Puts it on the shelf, unless it is in the session already, and returns its number.
    pub fn add_disk(&mut self, mut disk: Disk) -> anyhow::Result<usize> {
        self.await_rest()?;
        if let Some(number) = self.disks.number_of(&disk, &self.machine) {
            return Ok(number);
        }
        ensure!(self.disks.count() < MOST_DISKS, "{MOST_DISKS} disks are open; start afresh");
        disk.floppy.set_write_protected(self.setup.read_only);
        Ok(self.disks.shelve(disk))
    }

    /// With `None` the drive is left empty. A machine with no disk interface is given one.
    pub fn set_drive(&mut self, drive: usize, number: Option<usize>) -> anyhow::Result<()> {
        self.rearrange(rack::with_disk(self.disks.rack.drives, drive, number))
    }

    pub fn next_disk(&mut self) -> anyhow::Result<String> {
        let count = self.disks.count();
        ensure!(
            count > 1,
            "No other disk: insert one from the menu, or name them all at the start"
        );
        let layout = rack::with_next_disk(self.disks.rack.drives, count);
        self.rearrange(layout)?;
        let number = layout[0].unwrap_or(0);
        Ok(format!("Drive A: {} ({} of {count})", self.disks.name(number), number + 1))
    }

    pub fn protect_disk(&mut self, drive: usize, is_protected: bool) -> anyhow::Result<()> {
        self.await_rest()?;
        let floppy = self.machine.beta_mut().and_then(|beta| beta.floppy_mut(drive));
        floppy.context("there is no disk in it")?.set_write_protected(is_protected);
        Ok(())
    }

    /// Has `edit` change the disk in drive A, and saves it.
    pub fn edit_disk<T>(
        &mut self,
        edit: impl FnOnce(&mut Image) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.await_rest()?;
        let floppy = self.machine.beta().and_then(|beta| beta.floppy(0));
        let floppy = floppy.context("There is no disk in drive A")?;
        ensure!(!floppy.is_write_protected(), "The disk in drive A is write-protected");
        let mut image = floppy.image().clone();
        let outcome = edit(&mut image)?;
        self.disks.change_drive_a(image, &mut self.machine, &mut self.notices);
        Ok(outcome)
    }

    /// Makes the disks of a state, perhaps from another day, those of this session. `fetch` gives
    /// each that the session lacks, from the state's copy and its link.
    pub fn gather_disks(
        &mut self,
        saved: &mut SavedState,
        mut fetch: impl FnMut(&Floppy, Option<&str>) -> Disk,
    ) -> anyhow::Result<()> {
        let disks = saved.disks();
        let mut numbers = Vec::new();
        for (known, (floppy, link)) in self.disks.recognise(&disks).into_iter().zip(&disks) {
            numbers.push(match known {
                Some(number) => number,
                None => self.add_disk(fetch(floppy, *link))?,
            });
        }
        saved.part.rack.renumber(&numbers);
        Ok(())
    }

    /// Going back in time writes an assisted program's work to whatever is in drive A.
    pub fn check_drive(&self, drive: usize) -> anyhow::Result<()> {
        ensure!(drive != 0 || self.assistant.is_none(), "This program keeps drive A to itself");
        Ok(())
    }

    fn rearrange(&mut self, layout: Layout) -> anyhow::Result<()> {
        let mut changed = (0..layout.len()).filter(|&at| layout[at] != self.disks.rack.drives[at]);
        changed.try_for_each(|drive| self.check_drive(drive))?;
        self.await_rest()?;
        if self.machine.beta().is_none() && layout.iter().any(Option::is_some) {
            let file = self.moment()?;
            self.rebuild(self.setup.clone(), &file, true)?;
            self.machine.load_file(&file)?;
        }
        let floppies = self.disks.rack.floppies(&self.machine);
        self.disks.rack.arrange(floppies, layout, &mut self.machine);
        Ok(())
    }

    fn await_rest(&mut self) -> anyhow::Result<()> {
        let rests = self.settle(Until::DrivesRest);
        ensure!(rests, "The disk stays in, as the program does not stop writing");
        Ok(())
    }
}

/// The machine.
impl Runner {
    /// Refuses a board on which what was opened could not start again.
    pub fn check_board(&self, board: Board) -> anyhow::Result<()> {
        let is_same_kind = board.model.has_128k() == self.machine.model().has_128k();
        ensure!(
            self.assistant.is_none() || is_same_kind,
            "This program has another edition for a {board}; start it with --machine {}",
            board.model.name()
        );
        let fits = self.starter.snapshot().is_none_or(|saved| board.can_run(&saved.file));
        ensure!(fits, "The snapshot needs more memory than a {board} has");
        Ok(())
    }

    /// The program carries on if it fits, and otherwise starts again. Returns whether it carried on.
    pub fn change_board(&mut self, board: Board) -> anyhow::Result<bool> {
        self.check_board(board)?;
        self.await_rest()?;
        let mut file = self.moment()?;
        if !board.model.has_128k() && file.snapshot.is_locked_as_48k() {
            file.snapshot.model = Model::Sinclair48;
        }
        let carries_on = board.can_run(&file);
        self.rebuild(self.setup.on(board), &file, self.machine.beta().is_some())?;
        if carries_on { self.machine.load_file(&file) } else { self.restart() }?;
        Ok(carries_on)
    }

    fn moment(&mut self) -> anyhow::Result<SnapshotFile> {
        match self.machine.core() {
            Core::Own => Ok(self.machine.snapshot_file()),
            Core::Rustzx => self.plain_snapshot(),
        }
    }

    /// Moves the disks and the tape to a new machine, in place of the one that `file` is of.
    pub fn rebuild(
        &mut self,
        setup: Setup,
        file: &SnapshotFile,
        has_dos: bool,
    ) -> anyhow::Result<()> {
        let mut machine = setup.build_in_place_of(&self.machine, file, has_dos)?;
        let (floppies, layout) = (self.disks.rack.floppies(&self.machine), self.disks.rack.drives);
        machine.insert_cassette(self.machine.tape());
        machine.set_tape_speed(setup.tape_speed);
        self.disks.rack = Rack::default();
        self.disks.rack.arrange(floppies, layout, &mut machine);
        let has_the_same_dos = machine.beta().is_some() == self.machine.beta().is_some();
        // The old machine's stops, which may be a debugger's, are kept wherever they can be.
        match machine.state().filter(|_| self.machine.core() == Core::Own && has_the_same_dos) {
            Some(state) => self.machine.restore(state),
            None => {
                machine.take_over_recording(&mut self.machine);
                self.machine = machine;
            }
        }
        self.setup = setup;
        self.forget_input();
        Ok(())
    }
}
