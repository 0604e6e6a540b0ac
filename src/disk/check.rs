//! What can be wrong with a disk that still opens.

use super::catalogue::{declared_geometry, overlap, system};
use super::{Entry, Image, MAX_CYLINDERS, SECTORS_PER_TRACK};

/// One thing that is wrong. Files are named as [`Entry::full_name`] names them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    #[error("the image is cut short, and these files are incomplete: {}", .0.join(", "))]
    Incomplete(Vec<String>),
    #[error("the checksum is {stored:X} and should be {computed:X}, so the data may be damaged")]
    Checksum { stored: u32, computed: u32 },
    #[error("the checksum at the end is missing")]
    NoChecksum,
    #[error(
        "the system sector lacks the TR-DOS mark, so TR-DOS will ask for the disk to be formatted"
    )]
    NotFormatted,
    #[error("the disk type is {0:02X}, not one of 16 to 19; it is taken as 80 cylinders, 2 sides")]
    DiskType(u8),
    #[error("the system sector counts {stated} files, but the catalogue has {actual} entries")]
    EntryCount { stated: usize, actual: usize },
    #[error("the system sector counts {stated} deleted files, but the catalogue has {actual}")]
    DeletedCount { stated: usize, actual: usize },
    #[error("the free-sector count is {stated}, but there is room for {actual}")]
    FreeCount { stated: usize, actual: usize },
    #[error(
        "free space is said to begin at track {track}, sector {sector}, which is in use, so saving would overwrite data"
    )]
    FirstFree { track: usize, sector: usize },
    #[error("{0} and {1} overlap: they share sectors")]
    Overlap(String, String),
    #[error("{0} lies on track 0, over the catalogue")]
    OnFirstTrack(String),
    #[error("{0} starts at sector {1}, but a track has sectors 0 to 15")]
    FirstSector(String, u8),
    #[error("{0} runs past cylinder 85, where a drive's head stops")]
    OutOfReach(String),
    /// Damage to an image of tracks, or a part of one that is not emulated.
    #[error("{0}")]
    Tracks(String),
}

impl Flaw {
    /// Whether it goes once the disk is repaired and saved, with nothing lost or hidden.
    pub(crate) fn is_repairable(&self) -> bool {
        matches!(
            self,
            Self::Checksum { .. }
                | Self::NoChecksum
                | Self::NotFormatted
                | Self::DiskType(_)
                | Self::EntryCount { .. }
                | Self::DeletedCount { .. }
                | Self::FreeCount { .. }
                | Self::FirstFree { .. }
        )
    }

    /// A word for scripts to match.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Incomplete(_) => "incomplete",
            Self::Checksum { .. } | Self::NoChecksum => "checksum",
            Self::NotFormatted => "not_formatted",
            Self::DiskType(_) => "disk_type",
            Self::EntryCount { .. } => "file_count",
            Self::DeletedCount { .. } => "deleted_count",
            Self::FreeCount { .. } => "free_count",
            Self::FirstFree { .. } => "first_free",
            Self::Overlap(..) => "overlap",
            Self::OnFirstTrack(_) | Self::FirstSector(..) | Self::OutOfReach(_) => "position",
            Self::Tracks(_) => "tracks",
        }
    }
}

impl Image {
    /// Where the catalogue contradicts itself or the disk.
    pub fn check(&self) -> Vec<Flaw> {
        if !self.is_formatted() {
            return vec![Flaw::NotFormatted];
        }
        let mut flaws = self.system_sector_flaws();
        let files: Vec<_> = self.files().into_iter().filter(|file| file.sectors > 0).collect();
        for (at, file) in files.iter().enumerate() {
            flaws.extend(self.position_flaw(file));
            // One partner is enough to tell; every pair could make 8,128 lines.
            let earlier = files[..at].iter().find(|earlier| overlap(earlier, file));
            flaws.extend(earlier.map(|other| Flaw::Overlap(other.full_name(), file.full_name())));
        }
        flaws
    }

    /// How many sectors hold data that belongs to no entry, as some loaders' data does.
    pub fn sectors_outside_files(&self) -> usize {
        self.data_outside_files().count()
    }

    /// Their logical numbers.
    pub(super) fn data_outside_files(&self) -> impl Iterator<Item = usize> {
        let entries = self.catalogue();
        let has_data = |sector: &super::Sector| sector.iter().any(|&byte| byte != sector[0]);
        (system::SECTOR + 1..self.logical_len())
            .filter(move |number| !entries.iter().any(|entry| entry.extent().contains(number)))
            .filter(move |&number| self.logical_sector(number).is_some_and(has_data))
    }

    fn system_sector_flaws(&self) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        let declared = declared_geometry(self.system());
        if declared.is_none() {
            flaws.push(Flaw::DiskType(self.system()[system::DISK_TYPE]));
        }
        let (stated, actual) = (self.system()[system::ENTRY_COUNT].into(), self.catalogue().len());
        if stated != actual {
            flaws.push(Flaw::EntryCount { stated, actual });
        }
        let stated = self.system()[system::DELETED_COUNT].into();
        let actual = actual - self.files().len();
        if stated != actual {
            flaws.push(Flaw::DeletedCount { stated, actual });
        }
        let first = self.first_free();
        if first < self.end_of_files() {
            let (track, sector) = (first / SECTORS_PER_TRACK, first % SECTORS_PER_TRACK);
            flaws.push(Flaw::FirstFree { track, sector });
        }
        // Extra cylinders may or may not have been counted in.
        let used = first.max(self.end_of_files());
        let least = declared.map_or(self.logical_len(), |declared| declared.sectors());
        let [least, most] = [least, self.logical_len()].map(|total| total.saturating_sub(used));
        let stated = usize::from(self.free_sectors());
        // An image may also stop short of the empty cylinders that its disk was formatted with.
        let cylinder = usize::from(self.logical_sides()) * SECTORS_PER_TRACK;
        let counts_more_cylinders =
            (81..=MAX_CYLINDERS.into()).any(|it: usize| it * cylinder == used + stated);
        if stated > most && !counts_more_cylinders || stated < least.min(most) {
            flaws.push(Flaw::FreeCount { stated, actual: most });
        }
        flaws
    }

    fn position_flaw(&self, file: &Entry) -> Option<Flaw> {
        let reach = usize::from(MAX_CYLINDERS * self.logical_sides()) * SECTORS_PER_TRACK;
        if usize::from(file.first_sector) >= SECTORS_PER_TRACK {
            Some(Flaw::FirstSector(file.full_name(), file.first_sector))
        } else if file.extent().start <= system::SECTOR {
            // The rest of track 0 is spare, and is a favourite place for a `boot`.
            Some(Flaw::OnFirstTrack(file.full_name()))
        } else {
            (file.extent().end > reach).then(|| Flaw::OutOfReach(file.full_name()))
        }
    }
}
