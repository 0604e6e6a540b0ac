//! The file in which the game keeps its four slots.
//!
//! It holds two copies, which the game overwrites in turn, so a write that is cut short spoils only
//! the older one. A copy is four [`record`]s and a closing sector.

use super::{MAX_SNAKES, record};

/// The file's TR-DOS name.
pub const FILE_NAME: &str = "slots";
/// The file's TR-DOS type.
pub const FILE_TYPE: u8 = b'G';
/// The version of the layout below.
pub const FORMAT: u8 = 1;

/// Offset in a copy of one byte that holds [`FORMAT`]. The records come before it.
pub const VERSION: usize = MAX_SNAKES * record::SIZE;
/// Offset of one byte that counts the saves and wraps. An even save goes to the first copy.
pub const GENERATION: usize = VERSION + 1;
/// Offset of the game's settings, which only the game reads.
pub const SETTINGS: usize = GENERATION + 1;
/// Offset of the two sums of all that comes before, made as in [`record::checksum`].
pub const CHECKSUM: usize = COPY_SIZE - 2;
/// Bytes in a copy: nine disk sectors.
pub const COPY_SIZE: usize = VERSION + 256;

/// Bytes in the file.
pub(crate) const FILE_SIZE: usize = 2 * COPY_SIZE;

/// The records of slots 1 to 4 as last saved, or `None` if neither copy is whole.
pub fn newest(file: &[u8]) -> Option<[&[u8]; MAX_SNAKES]> {
    newest_copy(file).map(records_of)
}

fn newest_copy(file: &[u8]) -> Option<&[u8]> {
    let whole = |copy: &&[u8]| {
        copy[VERSION] == FORMAT && copy[CHECKSUM..] == record::sums(&copy[..CHECKSUM])
    };
    file.chunks_exact(COPY_SIZE).take(2).filter(whole).reduce(|first, second| {
        if second[GENERATION] == first[GENERATION].wrapping_add(1) { second } else { first }
    })
}

fn records_of(copy: &[u8]) -> [&[u8]; MAX_SNAKES] {
    std::array::from_fn(|slot| &copy[slot * record::SIZE..][..record::SIZE])
}

/// One whole copy.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SavedSlots(Vec<u8>);

impl SavedSlots {
    pub fn newest(file: &[u8]) -> Option<Self> {
        newest_copy(file).map(|copy| Self(copy.to_vec()))
    }

    /// From the game's memory, where sums are made only for a save. `None` unless it has four snakes.
    pub fn from_memory(bytes: &[u8]) -> Option<Self> {
        let mut copy = bytes.get(..COPY_SIZE).filter(|copy| copy[VERSION] == FORMAT)?.to_vec();
        for stored in copy[..VERSION].as_chunks_mut().0 {
            let sums = record::checksum(stored);
            stored[record::CHECKSUM..].copy_from_slice(&sums);
            record::from_bytes(stored).ok()?;
        }
        Some(Self(copy).sealed(0))
    }

    /// The same slots and settings, as the save with this number.
    pub fn sealed(&self, generation: u8) -> Self {
        let mut copy = self.0[..CHECKSUM].to_vec();
        copy[GENERATION] = generation;
        copy.extend(record::sums(&copy));
        Self(copy)
    }

    pub fn generation(&self) -> u8 {
        self.0[GENERATION]
    }

    pub fn sums(&self) -> &[u8] {
        &self.0[CHECKSUM..]
    }

    pub fn records(&self) -> [&[u8]; MAX_SNAKES] {
        records_of(&self.0)
    }

    /// Writes it where the game would, in a file of [`FILE_SIZE`] bytes.
    pub fn store_in(&self, file: &mut [u8]) {
        let place = usize::from(self.generation() % 2) * COPY_SIZE;
        file[place..][..COPY_SIZE].copy_from_slice(&self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A copy whose records are filled with its generation.
    fn copy(generation: u8) -> Vec<u8> {
        let mut copy = vec![generation; CHECKSUM];
        copy[VERSION] = FORMAT;
        copy.extend(record::sums(&copy));
        copy
    }

    fn chosen(file: &[u8]) -> Option<u8> {
        newest(file).map(|records| records[3][0])
    }

    #[test]
    fn the_later_save_is_chosen_even_when_the_count_wraps() {
        assert_eq!(chosen(&[copy(4), copy(5)].concat()), Some(5));
        assert_eq!(chosen(&[copy(6), copy(5)].concat()), Some(6));
        assert_eq!(chosen(&[copy(0), copy(255)].concat()), Some(0));
    }

    #[test]
    fn a_half_written_copy_gives_way_to_the_older_one() {
        let mut file = [copy(4), copy(5)].concat();
        file[COPY_SIZE] ^= 1;
        assert_eq!(chosen(&file), Some(4));
        file[0] ^= 1;
        assert_eq!(chosen(&file), None);
        assert_eq!(chosen(&[]), None);
    }

    #[test]
    fn fuzzed_slots_give_the_records_of_a_whole_copy_or_nothing() {
        let files = [[copy(4), copy(5)].concat(), [copy(0), copy(255)].concat(), copy(8)];
        crate::fuzz::run(&files, |file| {
            let is_sound = |copy: &[u8]| copy == self::copy(copy[GENERATION]);
            let mut copies = file.chunks_exact(COPY_SIZE).take(2);
            match newest(file) {
                Some(records) => assert!(copies.any(|copy| copy.starts_with(&records.concat()))),
                None => assert!(!copies.any(is_sound)),
            }
        });
    }
}
