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

/// The records of slots 1 to 4 as last saved, or `None` if neither copy is whole.
pub fn newest(file: &[u8]) -> Option<[&[u8]; MAX_SNAKES]> {
    let whole = |copy: &&[u8]| {
        copy[VERSION] == FORMAT && copy[CHECKSUM..] == record::sums(&copy[..CHECKSUM])
    };
    let copy = file.chunks_exact(COPY_SIZE).take(2).filter(whole).reduce(|first, second| {
        if second[GENERATION] == first[GENERATION].wrapping_add(1) { second } else { first }
    })?;
    Some(std::array::from_fn(|slot| &copy[slot * record::SIZE..][..record::SIZE]))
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
