//! Where each of the user's disks is, and what the drives are at. It goes back in time with the
//! machine.

use serde::{Deserialize, Serialize};

use super::drive_job::JobWatch;
use crate::beta::{DRIVE_COUNT, Floppy};
use crate::spectrum::Machine;

/// The number of the disk in each drive.
pub(super) type Layout = [Option<usize>; DRIVE_COUNT];

/// A disk has a number, by the order in which the user brought them, and keeps it to the end. One
/// that is in no drive is on the shelf.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Rack {
    pub drives: Layout,
    pub shelf: Vec<(usize, Floppy)>,
    pub jobs: JobWatch,
}

impl Rack {
    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.drives.into_iter().flatten().chain(self.shelf.iter().map(|&(number, _)| number))
    }

    pub fn drive_of(&self, number: usize) -> Option<usize> {
        self.drives.iter().position(|&found| found == Some(number))
    }

    pub fn on_shelf(&self, number: usize) -> Option<&Floppy> {
        self.shelf.iter().find(|(found, _)| *found == number).map(|(_, floppy)| floppy)
    }

    pub fn floppy<'a>(&'a self, number: usize, machine: &'a Machine) -> Option<&'a Floppy> {
        match self.drive_of(number) {
            Some(drive) => machine.beta()?.floppy(drive),
            None => self.on_shelf(number),
        }
    }

    /// Every disk, by number.
    pub fn floppies(&self, machine: &Machine) -> Vec<Floppy> {
        (0..).map_while(|number| self.floppy(number, machine).cloned()).collect()
    }

    /// Puts these disks, by number, in place of all that there are. A drive that is to keep its
    /// disk is left alone.
    pub fn arrange(&mut self, floppies: Vec<Floppy>, layout: Layout, machine: &mut Machine) {
        let (now, has_drives) = (machine.now(), machine.beta().is_some());
        self.drives = layout.map(|it| it.filter(|&number| has_drives && number < floppies.len()));
        if let Some(beta) = machine.beta_mut() {
            for (drive, number) in self.drives.into_iter().enumerate() {
                match number.map(|number| &floppies[number]) {
                    floppy if floppy == beta.floppy(drive) => {}
                    Some(floppy) => drop(beta.insert(now, drive, floppy.clone())),
                    None => drop(beta.eject(now, drive)),
                }
            }
        }
        let numbered = floppies.into_iter().enumerate();
        self.shelf = numbered.filter(|&(number, _)| self.drive_of(number).is_none()).collect();
    }

    /// Gives each disk the number that `new` has in the place of its present one.
    pub fn renumber(&mut self, new: &[usize]) {
        let on_shelf = self.shelf.iter_mut().map(|(number, _)| number);
        self.drives.iter_mut().flatten().chain(on_shelf).for_each(|number| *number = new[*number]);
    }
}

/// Puts a disk into a drive, out of any other. `None` leaves the drive empty.
pub(super) fn with_disk(layout: Layout, drive: usize, number: Option<usize>) -> Layout {
    let mut layout = layout.map(|found| found.filter(|_| found != number));
    layout[drive] = number;
    layout
}

/// Brings the next of `count` disks to drive A. The first disk takes its place meanwhile, so after
/// a whole round each is back where it was.
pub(super) fn with_next_disk(layout: Layout, count: usize) -> Layout {
    let exchanged = |layout: Layout, number: usize| {
        let mut layout = layout.map(|found| if found == Some(number) { layout[0] } else { found });
        layout[0] = Some(number);
        layout
    };
    exchanged(exchanged(layout, 0), layout[0].map_or(0, |number| (number + 1) % count))
}
