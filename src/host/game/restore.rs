//! Brings SNAKE's disk into line with the slots in a snapshot, at the cost of no snake.

use anyhow::{Context, anyhow};

use crate::disk::{Entry, File, Image, Name};
use crate::session::DiskChange;
use crate::snake::slots::{self, SavedSlots};
use crate::snake::{Snake, builtin, record};

/// The disk with the snapshot's slots as its newest save.
pub(super) struct Restored {
    pub image: Image,
    pub slots_file: Entry,
    pub copy: SavedSlots,
    /// The snake files that now hold what the slots held before.
    pub set_aside: Vec<String>,
}

impl Restored {
    pub fn change(&self) -> DiskChange {
        let names = self.set_aside.join(", ");
        let notice = format!("What was in the slots is kept under FILE as {names}");
        DiskChange { image: self.image.clone(), notice: (!names.is_empty()).then_some(notice) }
    }
}

/// `None` if the disk has a slots file that is damaged or from a newer game, and must stay so.
pub(super) fn restore(disk: &Image, wanted: &SavedSlots) -> anyhow::Result<Option<Restored>> {
    let mut image = disk.clone();
    let old_file = image.find(slots::FILE_NAME, slots::FILE_TYPE).map(|entry| image.read(&entry));
    let mut data = vec![0; slots::FILE_SIZE];
    let (mut copy, mut set_aside) = (wanted.sealed(0), Vec::new());
    if let Some(old_file) = &old_file {
        let is_usual = old_file.data().len() == slots::FILE_SIZE;
        let Some(newest) = SavedSlots::newest(old_file.data()).filter(|_| is_usual) else {
            return Ok(None);
        };
        data.copy_from_slice(old_file.data());
        copy = wanted.sealed(newest.generation());
        if copy != newest {
            copy = wanted.sealed(newest.generation().wrapping_add(1));
            for record in newest.records().into_iter().filter(|old| !copy.records().contains(old)) {
                set_aside.extend(keep_as_file(&mut image, record, &copy)?);
            }
        }
    }
    copy.store_in(&mut data);
    let start = old_file.map_or(0, |file| file.start);
    let file = File::new(slots::FILE_NAME, slots::FILE_TYPE, start, &data)?;
    let slots_file = image.put(&file).map_err(|why| anyhow!("the slots cannot be saved: {why}"))?;
    Ok(Some(Restored { image, slots_file, copy, set_aside }))
}

/// Returns the name of the file that holds the snake, unless it is a built-in one.
fn keep_as_file(
    image: &mut Image,
    bytes: &[u8],
    slots: &SavedSlots,
) -> anyhow::Result<Option<String>> {
    let Ok(snake) = record::from_bytes(bytes) else { return Ok(None) };
    let is_this = |other: Snake| other.name() == snake.name() && other.cards == snake.cards;
    if builtin::all().into_iter().any(is_this) {
        return Ok(None);
    }
    // `saved:NAME` looks in the slots first, so a file must not have the name of a snake there.
    let in_slots = slots.records().map(|record| record::from_bytes(record).ok());
    let in_slots: Vec<_> = in_slots.iter().flatten().map(Snake::screen_name).collect();
    let is_usable = |name: &Name| {
        let name = name.to_string();
        let namesake = image.find(&name, record::FILE_TYPE);
        !in_slots.contains(&name) && namesake.is_none_or(|file| image.read(&file).data() == bytes)
    };
    let own_name = Name(*bytes[record::NAME..].first_chunk().context("a record holds a name")?);
    let name = own_name.and_numbered().find(is_usable).context("no name is free")?.to_string();
    image.put(&File::new(&name, record::FILE_TYPE, 0, bytes)?).map_err(|why| {
        anyhow!("{own_name} would be lost, as {why}; erase a file under FILE, and try again")
    })?;
    Ok(Some(name))
}
