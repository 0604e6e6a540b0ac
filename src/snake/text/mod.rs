//! The `.snake`, `.arena`, `.puzzle` and `hill.txt` files: text for typing and keeping in git.

mod arena;
pub(super) mod decode;
mod hill;
mod parse;
mod puzzle;
mod puzzle_map;
pub(super) mod sections;
mod source;

use std::fmt;

pub use source::ParseError;

use super::{Card, START_PURSE, Snake};

impl Snake {
    /// Reads a `.snake` file, in UTF-8 or UTF-16. `default_name` serves if it has no `name:` line.
    pub fn parse(file: &[u8], default_name: &str) -> Result<Self, ParseError> {
        parse::snake(source::lines(&decode::text(file)), default_name)
    }
}

/// The snake as a `.snake` file.
impl fmt::Display for Snake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "name: {}", self.name())?;
        if let Some(author) = self.author() {
            writeln!(f, "author: {author}")?;
        }
        if let Some(arena) = self.arena() {
            writeln!(f, "arena: {arena}")?;
        }
        if !self.password().is_empty() {
            writeln!(f, "password: {}", self.password())?;
        }
        if self.purse() != START_PURSE {
            writeln!(f, "purse: {}", self.purse())?;
        }
        self.numbered_cards().try_for_each(|(number, card)| write!(f, "\ncard {number}\n{card}"))
    }
}

/// The card's rows, without blank margins.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = self.tests().map(|(_, cell)| cell.to_string().len()).max().unwrap_or(1);
        for row in self.rows() {
            let row: String = row.iter().map(|cell| format!("{cell:width$} ")).collect();
            writeln!(f, "{}", row.trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::snake::{builtin, record};

    #[test]
    fn fuzzed_text_is_refused_or_survives_printing_and_storing() {
        let by_hand = "\u{FEFF}Name: Уж ; a note\r\npurse: 7\r\nCARD 9:\r\n!h2t1!h2\r\n\t. @ .\r\n";
        let mut samples = Vec::from(builtin::starters().map(|snake| snake.to_string().into()));
        samples.push(by_hand.as_bytes().to_vec());
        samples.push("name: Boa constrictor\nauthor: Зоя\narena: Pit\ncard 1\nt\n@".into());
        samples.push(by_hand.encode_utf16().flat_map(u16::to_le_bytes).collect());
        crate::fuzz::run(&samples, |file| {
            if let Ok(snake) = Snake::parse(file, "") {
                assert_eq!(Snake::parse(snake.to_string().as_bytes(), "").as_ref(), Ok(&snake));
                assert_eq!(
                    record::from_bytes(&record::to_bytes(&snake)).unwrap().cards,
                    snake.cards
                );
            }
        });
    }
}
