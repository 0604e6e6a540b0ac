//! Where each of the user's disks is, and what the drives are at. It goes back in time with the
//! machine.

use serde::{Deserialize, Serialize};

use super::drive_job::JobWatch;
use crate::beta::{DRIVE_COUNT, Floppy};
use crate::spectrum::Machine;

/// A disk has a number, by the order in which the user named them, and a place: drives A to D, and
/// after them the shelf. The two are the same, except that the first disk changes places with the
/// one in drive A.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Rack {
    pub in_drive_a: usize,
    pub shelf: Vec<Floppy>,
    pub jobs: JobWatch,
}

impl Rack {
    pub fn place_of(&self, number: usize) -> usize {
        match number {
            0 => self.in_drive_a,
            _ if number == self.in_drive_a => 0,
            _ => number,
        }
    }

    pub fn floppy<'a>(&'a self, number: usize, machine: &'a Machine) -> Option<&'a Floppy> {
        let place = self.place_of(number);
        match place.checked_sub(DRIVE_COUNT) {
            Some(on_shelf) => self.shelf.get(on_shelf),
            None => machine.beta()?.floppy(place),
        }
    }

    /// Every disk, by number.
    pub fn floppies(&self, machine: &Machine) -> Vec<Floppy> {
        (0..).map_while(|number| self.floppy(number, machine).cloned()).collect()
    }

    /// Puts these disks, by number, in place of all that there are. A drive that is to keep its
    /// disk is left alone.
    pub fn arrange(&mut self, mut floppies: Vec<Floppy>, in_drive_a: usize, machine: &mut Machine) {
        self.in_drive_a = if in_drive_a < floppies.len() { in_drive_a } else { 0 };
        if !floppies.is_empty() {
            floppies.swap(0, self.in_drive_a);
        }
        self.shelf = floppies.split_off(floppies.len().min(DRIVE_COUNT));
        let (now, mut floppies) = (machine.now(), floppies.into_iter());
        let Some(beta) = machine.beta_mut() else { return };
        for drive in 0..DRIVE_COUNT {
            match floppies.next() {
                floppy if floppy.as_ref() == beta.floppy(drive) => {}
                Some(floppy) => drop(beta.insert(now, drive, floppy)),
                None => drop(beta.eject(now, drive)),
            }
        }
    }
}
