//! The user's disks: which is in which drive, and the way from each to its store.

use std::time::Duration;

use super::drive_job::JobWatch;
use super::media;
use super::stores::DiskStore;
use crate::beta::{DRIVE_COUNT, Floppy};
use crate::disk::Image;
use crate::spectrum::Machine;

struct Disk {
    name: String,
    store: Option<Box<dyn DiskStore>>,
    /// Drives A to D, and after them places on the shelf.
    place: usize,
    shelved: Option<Floppy>,
    irregular_tracks_reported: bool,
}

impl Disk {
    fn parts<'a>(
        &'a mut self,
        machine: &'a Machine,
    ) -> Option<(&'a Floppy, &'a mut dyn DiskStore)> {
        let floppy = self.shelved.as_ref().or_else(|| machine.beta()?.floppy(self.place))?;
        Some((floppy, self.store.as_deref_mut()?))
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
    jobs: JobWatch,
}

impl Disks {
    pub fn mount(disks: Vec<media::Disk>, write_protected: bool, machine: &mut Machine) -> Self {
        let mount = |(place, media::Disk { name, image, store })| {
            let shelved = Some(Floppy::new(image, write_protected));
            let mut disk = Disk { name, store, place, shelved, irregular_tracks_reported: false };
            disk.put_in(machine);
            disk
        };
        let disks = disks.into_iter().enumerate().map(mount).collect();
        Self { disks, in_drive_a: 0, jobs: JobWatch::default() }
    }

    pub fn count(&self) -> usize {
        self.disks.len()
    }

    pub fn jobs(&self) -> &JobWatch {
        &self.jobs
    }

    /// Brings the next disk to drive A. The first disk takes its place, and the others are at home.
    pub fn insert_next(&mut self, machine: &mut Machine) -> String {
        let count = self.count();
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
        format!("Drive A: {} ({} of {count})", self.disks[next].name, next + 1)
    }

    /// Gives the disk in drive A other contents, and saves them.
    pub fn change_drive_a(
        &mut self,
        image: Image,
        machine: &mut Machine,
        notices: &mut Vec<String>,
    ) {
        let disk = &mut self.disks[self.in_drive_a];
        notices.extend(disk.store.as_mut().and_then(|store| store.save_changes(&image)));
        disk.shelved = Some(Floppy::new(image, false));
        disk.put_in(machine);
    }

    pub fn after_frame(&mut self, machine: &Machine, notices: &mut Vec<String>) {
        let Some(beta) = machine.beta() else { return };
        let now = elapsed(machine);
        self.jobs.observe(beta, now);
        if self.jobs.is_writing() {
            return;
        }
        for disk in &mut self.disks {
            let Some((floppy, store)) = disk.parts(machine) else { continue };
            notices.extend(store.tick(floppy.image(), beta.work_counts().bytes_written, now));
            // FORMAT passes through odd tracks on its way, so only what it leaves counts.
            if !beta.panel().light {
                notices.extend(disk.report_irregular_tracks(machine));
            }
        }
    }

    pub fn has_just_written(&self, machine: &Machine) -> bool {
        self.jobs.has_just_written(elapsed(machine))
    }

    /// Tries every disk, even after one has failed.
    pub fn finish(&mut self, machine: &Machine, notices: &mut Vec<String>) -> anyhow::Result<()> {
        let disks = self.disks.iter_mut();
        notices.extend(disks.filter_map(|disk| disk.report_irregular_tracks(machine)));
        let mut failure = None;
        for (floppy, store) in self.disks.iter_mut().filter_map(|disk| disk.parts(machine)) {
            match store.finish(floppy.image(), !self.jobs.is_writing()) {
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
