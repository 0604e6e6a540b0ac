//! The stored record: a snake as 512 bytes, the same in the game's memory and on a disk.

use super::arena::{fits_in_name, screen_name};
use super::{CARD_CELLS, Card, Cell, MAX_CARDS, MAX_PURSE, NAME_LENGTH, PASSWORD_LENGTH, Snake};

/// Bytes in a record: two disk sectors.
pub const SIZE: usize = 512;
/// The TR-DOS type of a file that holds one record.
pub const FILE_TYPE: u8 = b'S';
/// The version of the layout below.
pub const FORMAT: u8 = 1;

/// Offset of one byte that holds [`FORMAT`].
pub const VERSION: usize = 0;
/// Offset of the name: ASCII capitals, padded with spaces.
pub const NAME: usize = VERSION + 1;
/// Offset of the password: ASCII, padded with spaces. All spaces means unlocked.
pub const PASSWORD: usize = NAME + NAME_LENGTH;
/// Offset of the purse: two bytes, low first.
pub const PURSE: usize = PASSWORD + PASSWORD_LENGTH;
/// Offset of nine cards, each 49 [`Cell`] bytes by rows. A missing card is all zero.
pub const CARDS: usize = PURSE + 2;
/// Offset of the bytes that a snake can do without. They may all be zero, and are never refused.
pub const SPARE: usize = CARDS + MAX_CARDS * CARD_CELLS;
/// Offset of the home arena's [`screen_name`](super::Arena::screen_name), padded with spaces to
/// [`NAME_LENGTH`]. All zeros or all spaces means none.
pub const ARENA: usize = SPARE;
/// Offset of UTF-8 text, padded with zeros: the name if it is a long one, a zero, and the author.
/// Either is left out if it does not fit.
const CREDITS: usize = ARENA + NAME_LENGTH;
/// Offset of the two bytes of [`checksum`].
pub const CHECKSUM: usize = SIZE - 2;

/// Why some bytes are not a snake.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    #[error("is not a snake: it has {0} bytes, where a snake has {SIZE}")]
    Size(usize),
    #[error("is a snake of format {0}, and this zxsnake reads format {FORMAT}; get a newer one")]
    Version(u8),
    #[error("is damaged or is not a snake: its checksum is wrong")]
    Checksum,
    #[error("is damaged: its purse is over {MAX_PURSE}")]
    Purse,
    #[error("is damaged: card {0} has an unknown sign, no head or two heads")]
    Card(usize),
}

/// Two sums that start at 0 and wrap at 256: the first adds each byte before [`CHECKSUM`], and
/// after each byte the second adds the first. The second notices bytes that have changed places.
pub fn checksum(record: &[u8; SIZE]) -> [u8; 2] {
    sums(&record[..CHECKSUM])
}

pub(super) fn sums(bytes: &[u8]) -> [u8; 2] {
    bytes.iter().fold([0, 0], |[first, second]: [u8; 2], &byte| {
        let first = first.wrapping_add(byte);
        [first, second.wrapping_add(first)]
    })
}

pub fn to_bytes(snake: &Snake) -> [u8; SIZE] {
    let mut record = [0; SIZE];
    let mut put = |at: usize, bytes: &[u8]| record[at..][..bytes.len()].copy_from_slice(bytes);
    put(VERSION, &[FORMAT]);
    put(NAME, format!("{:NAME_LENGTH$}", snake.screen_name()).as_bytes());
    put(PASSWORD, format!("{:PASSWORD_LENGTH$}", snake.screen_password()).as_bytes());
    put(PURSE, &snake.purse().to_le_bytes());
    for (number, card) in snake.numbered_cards() {
        put(CARDS + usize::from(number - 1) * CARD_CELLS, &card.cells().map(Cell::to_byte));
    }
    if let Some(arena) = snake.arena() {
        put(ARENA, format!("{:NAME_LENGTH$}", screen_name(arena)).as_bytes());
    }
    put(CREDITS, credits(snake).as_bytes());
    let sums = checksum(&record);
    record[CHECKSUM..].copy_from_slice(&sums);
    record
}

fn credits(snake: &Snake) -> String {
    let name = if snake.name().chars().count() > NAME_LENGTH { snake.name() } else { "" };
    let author = snake.author().unwrap_or_default();
    let choices = [format!("{name}\0{author}"), name.to_owned(), format!("\0{author}")];
    let fits = |text: &String| !text.is_empty() && text.len() <= CHECKSUM - CREDITS;
    choices.into_iter().find(fits).unwrap_or_default()
}

fn read_spare(record: &[u8; SIZE], snake: &mut Snake) {
    let arena = ascii(&record[ARENA..CREDITS]);
    let arena = arena.trim_end_matches([' ', '\0']);
    snake.set_arena((!arena.is_empty() && arena.chars().all(fits_in_name)).then_some(arena));

    let mut credits = str::from_utf8(&record[CREDITS..CHECKSUM]).unwrap_or_default().split('\0');
    let mut in_full = snake.clone();
    in_full.set_long_name(credits.next().unwrap_or_default());
    // The game renames a snake by its short name alone, and the long one is then out of date.
    if in_full.screen_name() == snake.name() {
        *snake = in_full;
    }
    snake.set_author(credits.next());
}

pub fn from_bytes(bytes: &[u8]) -> Result<Snake, RecordError> {
    let record: &[u8; SIZE] = bytes.try_into().map_err(|_| RecordError::Size(bytes.len()))?;
    if record[VERSION] == 0 || record[CHECKSUM..] != checksum(record) {
        return Err(RecordError::Checksum);
    }
    if record[VERSION] != FORMAT {
        return Err(RecordError::Version(record[VERSION]));
    }
    let purse = u16::from_le_bytes([record[PURSE], record[PURSE + 1]]);
    if purse > MAX_PURSE {
        return Err(RecordError::Purse);
    }
    let mut snake = Snake::new(&ascii(&record[NAME..PASSWORD]));
    snake.set_password(&ascii(&record[PASSWORD..PURSE]));
    snake.set_purse(purse);
    read_spare(record, &mut snake);
    for (index, stored) in record[CARDS..SPARE].chunks(CARD_CELLS).enumerate() {
        if stored.iter().any(|&byte| byte != 0) {
            snake.cards[index] = Some(card(stored).ok_or(RecordError::Card(index + 1))?);
        }
    }
    Ok(snake)
}

fn ascii(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '?' }).collect()
}

fn card(bytes: &[u8]) -> Option<Card> {
    let cells: Option<Vec<_>> = bytes.iter().copied().map(Cell::from_byte).collect();
    Card::new(cells?.try_into().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::{Match, builtin};

    #[test]
    fn fuzzed_records_are_refused_or_give_a_snake_that_prints_and_fights() {
        crate::fuzz::run(&builtin::ladder().map(|snake| to_bytes(&snake)), |bytes| {
            assert!(bytes.len() == SIZE || from_bytes(bytes).is_err());
            // Damage would seldom get past the checksum by itself.
            let mut record = std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
            let sums = checksum(&record);
            record[CHECKSUM..].copy_from_slice(&sums);
            let Ok(snake) = from_bytes(&record) else { return };

            assert_eq!(to_bytes(&snake)[PURSE..SPARE], record[PURSE..SPARE]);
            let text = snake.to_string();
            assert_eq!(Snake::parse(text.as_bytes(), "").unwrap().to_string(), text);
            let round = Match::new(&[snake.clone(), snake], 1, 20).round(1);
            assert_eq!(round.lengths.iter().sum::<u32>(), 20);
        });
    }
}
