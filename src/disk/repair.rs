//! Mending and tidying a catalogue: `check --fix`, renaming, undeleting and compacting.

use super::catalogue::{DELETED_MARK, END_MARK, LAST_ADDRESSABLE, overlap};
use super::{CatalogueError, Entry, Flaw, Image, Name, SECTORS_PER_TRACK};

impl Image {
    /// Makes the system sector agree with the catalogue. No file changes, and neither does any data
    /// outside the files become free space.
    pub(crate) fn repair(&mut self) {
        self.declare_format();
        self.recount();
        let flaws = self.check();
        if flaws.iter().any(|flaw| matches!(flaw, Flaw::FirstFree { .. } | Flaw::FreeCount { .. }))
        {
            let end_of_data = self.data_outside_files().last().map_or(0, |last| last + 1);
            let first = self.first_free().max(self.end_of_files()).max(end_of_data);
            let first = first.min(LAST_ADDRESSABLE);
            self.set_free_space(first, self.logical_len().saturating_sub(first));
        }
    }

    /// Gives a file, live or deleted, a name and a type that no other has.
    pub(crate) fn rename(
        &mut self,
        entry: &Entry,
        name: Name,
        kind: u8,
    ) -> Result<Entry, CatalogueError> {
        let renamed = Entry { name, kind, ..*entry };
        if matches!(name.0[0], END_MARK | DELETED_MARK) {
            return Err(CatalogueError::BadName(name.to_string()));
        }
        if self.find_named(name, kind).is_some_and(|other| other.index != entry.index) {
            return Err(CatalogueError::Exists(renamed.full_name()));
        }
        let slot = &mut self.slots_mut()[entry.index];
        slot[..8].copy_from_slice(&name.0);
        slot[8] = kind;
        Ok(renamed)
    }

    /// The deleted files whose sectors no other has taken since. Each has lost its first letter.
    pub(crate) fn deleted_files(&self) -> Vec<Entry> {
        let (mut entries, files) = (self.catalogue(), self.files());
        // Erasing the last file only moves the catalogue's end, and the free space, back to it.
        let mut next = self.first_free();
        for (index, slot) in self.slots().iter().enumerate().skip(entries.len()) {
            let mut entry = Entry::parse(index, slot);
            let extent = entry.extent();
            if slot[0] > DELETED_MARK || extent.start != next || extent.end > self.logical_len() {
                break;
            }
            (entry.name.0[0], next) = (DELETED_MARK, extent.end);
            entries.push(entry);
        }
        entries.retain(|entry| entry.is_deleted() && !files.iter().any(|it| overlap(it, entry)));
        entries
    }

    /// Brings back one of the [`deleted_files`](Self::deleted_files).
    pub(crate) fn undelete(&mut self, entry: &Entry, name: Name) -> Result<Entry, CatalogueError> {
        let end = self.catalogue().len();
        let restored = self.rename(entry, name, entry.kind)?;
        if entry.index >= end {
            self.slots_mut()[end..entry.index].iter_mut().for_each(|slot| slot[0] = DELETED_MARK);
            self.end_catalogue_at(entry.index + 1);
            let taken = entry.extent().end - self.first_free();
            let free = usize::from(self.free_sectors()).saturating_sub(taken);
            self.set_free_space(entry.extent().end, free);
        }
        self.recount();
        Ok(restored)
    }

    /// As MOVE does: closes the gaps that deleted files have left. Files that share sectors or lie
    /// off the disk cannot be moved, and the error is the first such flaw.
    pub(crate) fn compact(&mut self) -> Result<(), Flaw> {
        let is_obstacle =
            |flaw: &Flaw| matches!(flaw.code(), "overlap" | "position" | "not_formatted");
        self.check().into_iter().find(is_obstacle).map_or(Ok(()), Err)?;
        let files: Vec<_> = self.files().into_iter().map(|it| (it, self.read(&it))).collect();
        let old_end = self.catalogue().len();
        self.slots_mut()[..old_end].fill([END_MARK; _]);
        let staying = files.iter().filter(|(entry, _)| entry.first_track == 0);
        let mut first_free =
            staying.map(|it| it.0.extent().end).fold(SECTORS_PER_TRACK, usize::max);
        for (index, (entry, file)) in files.iter().enumerate() {
            if entry.first_track == 0 {
                self.write_file(index, entry.extent().start, file);
            } else {
                first_free = self.write_file(index, first_free, file).extent().end;
            }
        }
        self.set_free_space(first_free, self.logical_len().saturating_sub(first_free));
        self.recount();
        Ok(())
    }

    /// How many sectors hold data that belongs to no entry, and that compacting would give up.
    pub(crate) fn data_between_files(&self) -> usize {
        let in_use = SECTORS_PER_TRACK..self.first_free().max(self.end_of_files());
        self.data_outside_files().filter(|number| in_use.contains(number)).count()
    }
}
