//! The user's disks, and the way from each to its store.

use std::time::Duration;

use super::drive_job::JobWatch;
use super::media;
use super::rack::{Layout, Rack};
use super::stores::DiskStore;
use crate::beta::Floppy;
use crate::disk::Image;
use crate::spectrum::Machine;

struct Disk {
    name: String,
    store: Option<Box<dyn DiskStore>>,
    /// Each link that its store has given. A store changes it when it moves to a spare file.
    links: Vec<String>,
}

/// One of the session's disks, as the user should see it.
pub struct DiskStatus<'a> {
    pub name: &'a str,
    /// `None` on the shelf.
    pub drive: Option<usize>,
    pub floppy: &'a Floppy,
}

pub(super) struct Disks {
    /// By number.
    disks: Vec<Disk>,
    /// How many of them the session started with.
    named: usize,
    pub rack: Rack,
    /// For the stores, these two never go back: the frames with a write in them, and the time.
    writes: u64,
    elapsed: Duration,
}

impl Disks {
    /// `earlier` is a snapshot's rack, whose disks come first. The others fill the empty drives.
    pub fn mount(
        all: Vec<media::Disk>,
        earlier: &Rack,
        write_protected: bool,
        machine: &mut Machine,
    ) -> Self {
        let (named, rack) = (all.len(), Rack::default());
        let mut disks = Self { disks: Vec::new(), named, rack, writes: 0, elapsed: Duration::ZERO };
        for mut disk in all {
            disk.floppy.set_write_protected(write_protected || disk.floppy.is_write_protected());
            disks.shelve(disk);
        }
        let mut others = earlier.numbers().count()..named;
        let layout: Layout = earlier.drives.map(|number| number.or_else(|| others.next()));
        disks.rack.arrange(disks.rack.floppies(machine), layout, machine);
        disks
    }

    /// Returns its number.
    pub fn shelve(&mut self, media::Disk { name, floppy, store }: media::Disk) -> usize {
        let number = self.count();
        self.disks.push(Disk { name, store, links: Vec::new() });
        self.rack.shelf.push((number, floppy));
        number
    }

    pub fn name(&self, number: usize) -> &str {
        &self.disks[number].name
    }

    /// By number.
    pub fn statuses<'a>(&'a self, machine: &'a Machine) -> Vec<DiskStatus<'a>> {
        let status = |number| {
            let (drive, floppy) = (self.rack.drive_of(number), self.rack.floppy(number, machine)?);
            Some(DiskStatus { name: self.name(number), drive, floppy })
        };
        (0..self.count()).map_while(status).collect()
    }

    /// The disk that has the same contents and the same file, since one file must not have two.
    pub fn number_of(&self, other: &media::Disk, machine: &Machine) -> Option<usize> {
        let link = |store: &Option<Box<dyn DiskStore>>| store.as_ref()?.link();
        (0..self.count()).find(|&number| {
            self.rack.floppy(number, machine).map(Floppy::image) == Some(other.floppy.image())
                && link(&self.disks[number].store) == link(&other.store)
        })
    }

    /// Which of these disks each of a saved state's is: the one with its link, or else the one that
    /// the user named in its place.
    pub fn recognise(&mut self, saved: &[(Floppy, Option<&str>)]) -> Vec<Option<usize>> {
        self.links();
        let is_linked = |old: usize, new: usize| {
            self.disks[new].links.iter().any(|link| saved[old].1 == Some(link))
        };
        let mut numbers = vec![None; saved.len()];
        let mut pair_off = |rule: &dyn Fn(usize, usize) -> bool| {
            for old in 0..saved.len() {
                let mut free = (0..self.count()).filter(|&new| !numbers.contains(&Some(new)));
                numbers[old] = numbers[old].or_else(|| free.find(|&new| rule(old, new)));
            }
        };
        // The disks of a zip share a link.
        pair_off(&|old, new| old == new && is_linked(old, new));
        pair_off(&is_linked);
        pair_off(&|old, new| old == new && new < self.named);
        numbers
    }

    pub fn count(&self) -> usize {
        self.disks.len()
    }

    pub fn jobs(&self) -> &JobWatch {
        &self.rack.jobs
    }

    /// For each disk, how a saved state can find its store again.
    pub fn links(&mut self) -> Vec<Option<String>> {
        let link = |disk: &mut Disk| {
            let link = disk.store.as_ref()?.link()?;
            if !disk.links.contains(&link) {
                disk.links.push(link.clone());
            }
            Some(link)
        };
        self.disks.iter_mut().map(link).collect()
    }

    /// Gives the disk in drive A other contents, and saves them.
    pub fn change_drive_a(
        &mut self,
        image: Image,
        machine: &mut Machine,
        notices: &mut Vec<String>,
    ) {
        let store = self.rack.drives[0].and_then(|number| self.disks[number].store.as_mut());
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
