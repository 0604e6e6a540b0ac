//! The variables that are saved after a program's lines.

use super::escapes::{quoted, spell};
use super::numbers::{self, Value};

/// The top three bits of a variable's first byte. The rest are its first letter.
mod kind {
    pub const STRING: u8 = 0b010;
    pub const NUMBER: u8 = 0b011;
    pub const NUMBER_ARRAY: u8 = 0b100;
    pub const LONG_NAMED: u8 = 0b101;
    pub const STRING_ARRAY: u8 = 0b110;
    pub const LOOP: u8 = 0b111;
}

const VALUE: usize = size_of::<Value>();

/// Takes a whole variable from the front.
pub fn take<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (first, rest) = bytes.split_first().filter(|it| (1..=26).contains(&(it.0 & 0x1F)))?;
    let length = match first >> 5 {
        kind::NUMBER => VALUE,
        kind::LONG_NAMED => rest.iter().position(|letter| letter & 0x80 != 0)? + 1 + VALUE,
        // The limit, the step, and the line and statement to loop to.
        kind::LOOP => 3 * VALUE + 3,
        kind::STRING | kind::NUMBER_ARRAY | kind::STRING_ARRAY => {
            2 + usize::from(u16::from_le_bytes(*rest.first_chunk()?))
        }
        _ => return None,
    };
    bytes.split_off(..1 + length)
}

/// Each variable as the statement that would make it.
pub fn describe(mut bytes: &[u8]) -> impl Iterator<Item = String> {
    std::iter::from_fn(move || take(&mut bytes)).map(|variable| {
        let (first, rest) = (variable[0], &variable[1..]);
        let letter = char::from(first & 0x1F | 0x60);
        match first >> 5 {
            kind::STRING => format!("LET {letter}$={}", quoted(&rest[2..])),
            kind::NUMBER_ARRAY => format!("DIM {letter}({})", dimensions(&rest[2..])),
            kind::STRING_ARRAY => format!("DIM {letter}$({})", dimensions(&rest[2..])),
            kind::LOOP => {
                let [value, limit, step] = [0, 1, 2].map(|at| number(&rest[at * VALUE..]));
                format!("FOR {letter}={value} TO {limit} STEP {step}")
            }
            _ => {
                let (name, value) = rest.split_at(rest.len() - VALUE);
                let name: String = name.iter().map(|letter| spell(letter & 0x7F)).collect();
                format!("LET {letter}{name}={}", number(value))
            }
        }
    })
}

fn number(bytes: &[u8]) -> f64 {
    let value = *bytes.first_chunk().expect("`take` has measured the variable");
    numbers::exact_decimal(value).unwrap_or(numbers::to_f64(value))
}

fn dimensions(array: &[u8]) -> String {
    let Some((&count, sizes)) = array.split_first() else { return String::new() };
    let sizes = sizes.as_chunks().0.iter().take(count.into());
    sizes.map(|&size| u16::from_le_bytes(size).to_string()).collect::<Vec<_>>().join(",")
}
