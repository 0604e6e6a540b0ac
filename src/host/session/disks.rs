//! The user's disks: which is in which drive, and the way from each back to its file.

use std::time::Duration;

use super::media;
use crate::beta::{DRIVE_COUNT, Floppy};
use crate::host::saving::DiskSaver;
use crate::spectrum::Machine;

/// No step of a SAVE or a MOVE leaves a disk unwritten for this long.
const WRITING_PAUSE: Duration = Duration::from_secs(4);

struct Disk {
    name: String,
    saver: Option<DiskSaver>,
    /// Drives A to D, and after them places on the shelf.
    place: usize,
    shelved: Option<Floppy>,
    irregular_tracks_reported: bool,
}

impl Disk {
    fn parts<'a>(&'a mut self, machine: &'a Machine) -> Option<(&'a Floppy, &'a mut DiskSaver)> {
        let floppy = self.shelved.as_ref().or_else(|| machine.beta()?.floppy(self.place))?;
        Some((floppy, self.saver.as_mut()?))
    }

    fn report_irregular_tracks(&mut self, machine: &Machine) -> Option<String> {
        let (cylinder, side) = self.parts(machine)?.0.irregular_tracks().next()?;
        (!std::mem::replace(&mut self.irregular_tracks_reported, true)).then(|| {
            format!(
                "{}: a TRD cannot hold what was written to cylinder {cylinder}, side {side}; only \
                 ordinary sectors are saved, and the rest lasts until you quit",
                self.name
            )
        })
    }

    fn take_out(&mut self, machine: &mut Machine) {
        let now = machine.now();
        if let Some(beta) = machine.beta_mut().filter(|_| self.shelved.is_none()) {
            self.shelved = beta.eject(now, self.place);
        }
    }

    fn put_in(&mut self, machine: &mut Machine) {
        let now = machine.now();
        if let Some(beta) = machine.beta_mut().filter(|_| self.place < DRIVE_COUNT)
            && let Some(floppy) = self.shelved.take()
        {
            beta.insert(now, self.place, floppy);
        }
    }
}

pub(super) struct Disks {
    disks: Vec<Disk>,
    in_drive_a: usize,
    /// The sum of the disks' change counters, and when it last moved.
    changes: u64,
    changed_at: Option<Duration>,
}

impl Disks {
    pub fn mount(disks: Vec<media::Disk>, write_protected: bool, machine: &mut Machine) -> Self {
        let mount = |(place, media::Disk { name, image, saver })| {
            let shelved = Some(Floppy::new(image, write_protected));
            let mut disk = Disk { name, saver, place, shelved, irregular_tracks_reported: false };
            disk.put_in(machine);
            disk
        };
        let disks = disks.into_iter().enumerate().map(mount).collect();
        Self { disks, in_drive_a: 0, changes: 0, changed_at: None }
    }

    /// Brings the next disk to drive A. The first disk takes its place, and the others are at home.
    pub fn insert_next(&mut self, machine: &mut Machine, notices: &mut Vec<String>) {
        let count = self.disks.len();
        if count < 2 {
            return notices.push("No other disk: name them all when you start zxsnake".into());
        }
        let next = (self.in_drive_a + 1) % count;
        for (home, disk) in self.disks.iter_mut().enumerate() {
            let place = if home == next {
                0
            } else if home == 0 {
                next
            } else {
                home
            };
            if place != disk.place {
                disk.take_out(machine);
                disk.place = place;
            }
        }
        self.disks.iter_mut().for_each(|disk| disk.put_in(machine));
        self.in_drive_a = next;
        notices.push(format!("Drive A: {} ({} of {count})", self.disks[next].name, next + 1));
    }

    pub fn after_frame(&mut self, machine: &Machine, notices: &mut Vec<String>) {
        let Some(panel) = machine.beta().map(|beta| beta.panel()) else { return };
        let now = elapsed(machine);
        let mut changes = 0;
        for disk in &mut self.disks {
            let busy = panel.busy && panel.drive == disk.place;
            let Some((floppy, saver)) = disk.parts(machine) else { continue };
            changes += floppy.changes();
            notices.extend(saver.tick(floppy.image(), floppy.changes(), busy, now));
            // FORMAT passes through odd tracks on its way, so only what it leaves counts.
            if !panel.light {
                notices.extend(disk.report_irregular_tracks(machine));
            }
        }
        if changes != self.changes {
            (self.changes, self.changed_at) = (changes, Some(now));
        }
    }

    pub fn is_being_written(&self, machine: &Machine) -> bool {
        self.changed_at.is_some_and(|then| elapsed(machine) < then + WRITING_PAUSE)
    }

    pub fn flush(&mut self, machine: &Machine, notices: &mut Vec<String>) {
        for (floppy, saver) in self.disks.iter_mut().filter_map(|disk| disk.parts(machine)) {
            notices.extend(saver.flush(floppy.image()));
        }
    }

    /// Tries every disk, even after one has failed.
    pub fn finish(&mut self, machine: &Machine, notices: &mut Vec<String>) -> anyhow::Result<()> {
        let disks = self.disks.iter_mut();
        notices.extend(disks.filter_map(|disk| disk.report_irregular_tracks(machine)));
        let mut failure = None;
        for (floppy, saver) in self.disks.iter_mut().filter_map(|disk| disk.parts(machine)) {
            match saver.finish(floppy.image()) {
                Ok(notice) => notices.extend(notice),
                Err(error) => notices.extend(failure.replace(error).map(|e| format!("{e:#}"))),
            }
        }
        failure.map_or(Ok(()), Err)
    }
}

fn elapsed(machine: &Machine) -> Duration {
    Duration::from_nanos(machine.now().as_nanos())
}
