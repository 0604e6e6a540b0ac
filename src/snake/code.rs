//! A snake as one word to paste into a chat. `docs/sharing.md` gives the format.
//!
//! A code has only letters and digits, and their case says nothing. So whatever else a chat
//! program or a mail puts into it can be passed over.

use unicode_normalization::UnicodeNormalization;

use super::{Card, Cell, START_PURSE, Snake};

const PREFIX: &str = "zxsnake";
const VERSION: char = '1';
/// Crockford's base 32.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const SYMBOL_BITS: usize = 5;

const TEXT_LENGTH_BITS: usize = 8;
const PURSE_BITS: usize = 14;
const SIDE_BITS: usize = 3;
const CELL_BITS: usize = 7;
const CHECKSUM_BITS: usize = 7 * SYMBOL_BITS;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error(
        "this code is of version {0}, and this zxsnake reads version {VERSION}; get a newer one"
    )]
    Version(char),
    #[error(
        "this code is damaged or cut short; copy all of it again, \
        and put it in quotes if it was broken over lines"
    )]
    Damaged,
}

/// All of a snake but its password.
pub fn encode(snake: &Snake) -> String {
    let mut bits = Writer::default();
    for text in [Some(snake.name()), snake.author(), snake.arena()] {
        bits.text(text.unwrap_or_default());
    }
    if bits.flag(snake.purse() != START_PURSE) {
        bits.number(snake.purse().into(), PURSE_BITS);
    }
    for card in &snake.cards {
        bits.flag(card.is_some());
        card.iter().for_each(|card| bits.card(card));
    }
    bits.0.resize(bits.0.len().next_multiple_of(SYMBOL_BITS), false);
    bits.number(checksum(&bits.symbols()), CHECKSUM_BITS);
    let letters =
        bits.symbols().into_iter().map(|symbol| char::from(ALPHABET[usize::from(symbol)]));
    PREFIX.chars().chain([VERSION]).chain(letters).collect()
}

/// Every code in some text, such as a whole message.
pub fn find_all(text: &str) -> Vec<Result<Snake, CodeError>> {
    let letters = letters(text);
    let code_at = |start: usize| {
        let (prefix, [version, body @ ..]) = letters[start..].split_at_checked(PREFIX.len())?
        else {
            return None;
        };
        let is_prefix = prefix.iter().map(|letter| letter.sign).eq(PREFIX.chars());
        if !is_prefix || !version.sign.is_ascii_digit() {
            return None;
        }
        let snake = match version.sign {
            VERSION => Reader::new(body).snake().ok_or(CodeError::Damaged),
            other => Err(CodeError::Version(other)),
        };
        // "zxsnake 2 is out" is no code at all.
        (snake.is_ok() || !prefix.iter().any(|letter| letter.ends_word)).then_some(snake)
    };
    (0..letters.len()).filter_map(code_at).collect()
}

/// The start of a code, by which a message can name it.
pub fn abridged(text: &str) -> String {
    let letters: String = letters(text).iter().map(|letter| letter.sign).collect();
    let code = &letters[letters.find(PREFIX).unwrap_or(0)..];
    format!("{}...", code.chars().take(24).collect::<String>())
}

fn checksum(symbols: &[u8]) -> u64 {
    crc32fast::hash(symbols).into()
}

struct Letter {
    sign: char,
    ends_word: bool,
}

fn letters(text: &str) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::new();
    // Some forums set `4x4` as a multiplication.
    for sign in text.nfkc().map(|c| if c == '×' { 'x' } else { c.to_ascii_lowercase() }) {
        if sign.is_alphanumeric() {
            letters.push(Letter { sign, ends_word: false });
        } else if let Some(last) = letters.last_mut() {
            last.ends_word = true;
        }
    }
    letters.last_mut().into_iter().for_each(|last| last.ends_word = true);
    letters
}

#[derive(Default)]
struct Writer(Vec<bool>);

impl Writer {
    fn flag(&mut self, is_set: bool) -> bool {
        self.0.push(is_set);
        is_set
    }

    fn number(&mut self, value: u64, bits: usize) {
        self.0.extend((0..bits).rev().map(|bit| value >> bit & 1 == 1));
    }

    /// The longest text, an author of 60 characters, has at most 240 bytes.
    fn text(&mut self, text: &str) {
        self.number(text.len() as u64, TEXT_LENGTH_BITS);
        text.bytes().for_each(|byte| self.number(byte.into(), 8));
    }

    fn card(&mut self, card: &Card) {
        let rows = card.rows();
        self.number(rows[0].len() as u64 - 1, SIDE_BITS);
        self.number(rows.len() as u64 - 1, SIDE_BITS);
        let mut last = Cell::HEAD;
        for cell in rows.concat() {
            if self.flag(cell != Cell::ANYTHING) && self.flag(cell != last) {
                self.number(cell.to_byte().into(), CELL_BITS);
                last = cell;
            }
        }
    }

    fn symbols(&self) -> Vec<u8> {
        let symbol = |bits: &[bool]| bits.iter().fold(0, |sum, &bit| sum << 1 | u8::from(bit));
        self.0.chunks(SYMBOL_BITS).map(symbol).collect()
    }
}

/// Takes only as many letters as the snake needs, since other words may follow them.
struct Reader<'a> {
    letters: &'a [Letter],
    symbols: Vec<u8>,
    bits_left: usize,
}

impl<'a> Reader<'a> {
    fn new(letters: &'a [Letter]) -> Self {
        Self { letters, symbols: Vec::new(), bits_left: 0 }
    }

    fn snake(mut self) -> Option<Snake> {
        let mut snake = Snake::new("");
        snake.set_long_name(&self.text()?);
        snake.set_author(Some(&self.text()?));
        snake.set_arena(Some(self.text()?.as_str()).filter(|name| !name.is_empty()));
        if self.flag()? {
            snake.set_purse(self.number(PURSE_BITS)? as u16);
        }
        for card in &mut snake.cards {
            if self.flag()? {
                *card = Some(self.card()?);
            }
        }
        self.bits_left = 0;
        let is_whole = checksum(&self.symbols) == self.number(CHECKSUM_BITS)?;
        (is_whole && self.letters[self.symbols.len() - 1].ends_word).then_some(snake)
    }

    fn flag(&mut self) -> Option<bool> {
        if self.bits_left == 0 {
            let sign = match self.letters.get(self.symbols.len())?.sign {
                'o' => '0',
                'i' | 'l' => '1',
                sign => sign,
            };
            self.symbols.push(ALPHABET.iter().position(|&known| char::from(known) == sign)? as u8);
            self.bits_left = SYMBOL_BITS;
        }
        self.bits_left -= 1;
        Some(self.symbols.last()? >> self.bits_left & 1 == 1)
    }

    fn number(&mut self, bits: usize) -> Option<u64> {
        (0..bits).try_fold(0, |value, _| Some(value << 1 | u64::from(self.flag()?)))
    }

    fn text(&mut self) -> Option<String> {
        let bytes = (0..self.number(TEXT_LENGTH_BITS)?).map(|_| Some(self.number(8)? as u8));
        String::from_utf8(bytes.collect::<Option<_>>()?).ok()
    }

    fn card(&mut self) -> Option<Card> {
        let width = self.number(SIDE_BITS)? as i32 + 1;
        let height = self.number(SIDE_BITS)? as i32 + 1;
        let (mut cells, mut last) = (Vec::new(), Cell::HEAD);
        for place in 0..width * height {
            if self.flag()? {
                if self.flag()? {
                    last = Cell::from_byte(self.number(CELL_BITS)? as u8)?;
                }
                cells.push(((place % width, place / width), last));
            }
        }
        let ((x, y), _) = cells.remove(cells.iter().position(|&(_, cell)| cell == Cell::HEAD)?);
        let from_head = |((column, row), cell)| ((column - x, row - y), cell);
        Card::around_head(&cells.into_iter().map(from_head).collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::builtin;

    #[test]
    fn every_built_in_snake_comes_back_without_its_password_in_under_300_characters() {
        for mut snake in builtin::all() {
            let code = encode(&snake);

            snake.set_password("");
            assert!(code.len() < 300, "{}: {}", snake.name(), code.len());
            assert_eq!(find_all(&code), [Ok(snake)]);
        }
    }

    #[test]
    fn the_longest_texts_fit() {
        let mut snake = Snake::new("");
        snake.set_long_name(&"🐍".repeat(99));
        snake.set_author(Some(&"🐍".repeat(99)));
        snake.set_arena(Some(&"𠀀".repeat(99)));
        snake.set_purse(u16::MAX);

        assert_eq!(find_all(&encode(&snake)), [Ok(snake)]);
    }

    #[test]
    fn a_changed_missing_or_extra_letter_is_noticed() {
        let code = encode(&builtin::starters()[3]);
        let assert_damaged = |text: String| assert_eq!(find_all(&text), [Err(CodeError::Damaged)]);

        for at in PREFIX.len() + 1..code.len() {
            let (before, after) = (&code[..at], &code[at + 1..]);
            for &other in ALPHABET.iter().filter(|&&other| other != code.as_bytes()[at]) {
                assert_damaged(format!("{before}{}{after}", char::from(other)));
            }
            assert_damaged(format!("{before}{after}"));
            assert_damaged(before.into());
        }
        assert_damaged(format!("{code}0"));
    }

    #[test]
    fn fuzzed_codes_are_refused_or_give_a_snake_that_prints() {
        crate::fuzz::run(&builtin::ladder().map(|snake| encode(&snake)), |bytes| {
            for snake in find_all(&String::from_utf8_lossy(bytes)).into_iter().flatten() {
                assert_eq!(Snake::parse(snake.to_string().as_bytes(), ""), Ok(snake));
            }
        });
    }
}
