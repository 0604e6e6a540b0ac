//! The user's disks, and the way from each to its store.

use std::time::Duration;

use super::drive_job::JobWatch;
use super::media;
use super::rack::Rack;
use super::stores::DiskStore;
use crate::beta::Floppy;
use crate::disk::Image;
use crate::spectrum::Machine;

struct Disk {
    name: String,
    store: Option<Box<dyn DiskStore>>,
}

pub(super) struct Disks {
    /// By number.
    disks: Vec<Disk>,
    pub rack: Rack,
    /// For the stores, these two never go back: the frames with a write in them, and the time.
    writes: u64,
    elapsed: Duration,
}

impl Disks {
    pub fn mount(
        disks: Vec<media::Disk>,
        in_drive_a: usize,
        write_protected: bool,
        machine: &mut Machine,
    ) -> Self {
        let split = |media::Disk { name, mut floppy, store }| {
            if write_protected {
                floppy.protect();
            }
            (Disk { name, store }, floppy)
        };
        let (disks, floppies) = disks.into_iter().map(split).unzip();
        let mut rack = Rack::default();
        rack.arrange(floppies, in_drive_a, machine);
        Self { disks, rack, writes: 0, elapsed: Duration::ZERO }
    }

    pub fn count(&self) -> usize {
        self.disks.len()
    }

    pub fn jobs(&self) -> &JobWatch {
        &self.rack.jobs
    }

    /// For each disk, how a saved state can find its store again.
    pub fn links(&self) -> Vec<Option<String>> {
        self.disks.iter().map(|disk| disk.store.as_ref()?.link()).collect()
    }

    /// Brings the next disk to drive A.
    pub fn insert_next(&mut self, machine: &mut Machine) -> String {
        let (count, next) = (self.count(), (self.rack.in_drive_a + 1) % self.count());
        self.rack.arrange(self.rack.floppies(machine), next, machine);
        format!("Drive A: {} ({} of {count})", self.disks[next].name, next + 1)
    }

    /// Gives the disk in drive A other contents, and saves them.
    pub fn change_drive_a(
        &mut self,
        image: Image,
        machine: &mut Machine,
        notices: &mut Vec<String>,
    ) {
        let store = self.disks[self.rack.in_drive_a].store.as_mut();
        notices.extend(store.and_then(|store| store.save_changes(&image)));
        let now = machine.now();
        if let Some(beta) = machine.beta_mut() {
            beta.insert(now, 0, Floppy::new(image, false));
        }
    }

    /// Call once a frame.
    pub fn observe(&mut self, machine: &Machine) {
        let Some(beta) = machine.beta() else { return };
        self.writes += u64::from(self.rack.jobs.observe(beta, machine.now()));
    }

    /// Call once a frame, but not for one of the past.
    pub fn save(&mut self, machine: &Machine, notices: &mut Vec<String>) {
        self.elapsed += machine.model().frame_duration();
        if self.jobs().is_writing() {
            return;
        }
        for (number, disk) in self.disks.iter_mut().enumerate() {
            let Some(floppy) = self.rack.floppy(number, machine) else { continue };
            let store = disk.store.as_mut();
            notices.extend(store.and_then(|it| it.tick(floppy.image(), self.writes, self.elapsed)));
        }
    }

    /// Tries every disk, even after one has failed.
    pub fn finish(&mut self, machine: &Machine, notices: &mut Vec<String>) -> anyhow::Result<()> {
        let (is_whole, mut failure) = (!self.jobs().is_writing(), None);
        for (disk, floppy) in self.disks.iter_mut().zip(self.rack.floppies(machine)) {
            match disk.store.as_mut().map_or(Ok(None), |it| it.finish(floppy.image(), is_whole)) {
                Ok(notice) => notices.extend(notice),
                Err(error) => notices.extend(failure.replace(error).map(|e| format!("{e:#}"))),
            }
        }
        failure.map_or(Ok(()), Err)
    }
}
