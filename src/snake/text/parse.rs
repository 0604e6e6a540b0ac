//! Reads `.snake` text, and says exactly where and why when it cannot.

use super::source::{Keys, ParseError, Span, quoted};
use crate::snake::arena::fits_in_name;
use crate::snake::passport::{is_space, tidy};
use crate::snake::{
    AUTHOR_LENGTH, CARD_SIZE, Card, Cell, LONG_NAME_LENGTH, MAX_CARDS, MAX_GROUPS, MAX_PURSE,
    PASSWORD_LENGTH, Sign, Snake,
};

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("a name has 1 to {LONG_NAME_LENGTH} characters, and this one has {0}")]
    NameLength(usize),
    #[error("an author has up to {AUTHOR_LENGTH} characters, and this one has {0}")]
    AuthorLength(usize),
    #[error(
        "an arena's name has 1 to {LONG_NAME_LENGTH} letters, digits, `-` and `_`; \
        for the file cave.arena, write `arena: cave`"
    )]
    ArenaName,
    #[error("a password has up to {PASSWORD_LENGTH} characters, and this one has {0}")]
    PasswordLength(usize),
    #[error("the purse must be a whole number from 0 to {MAX_PURSE}")]
    Purse,
    #[error("a card number must be from 1 to {MAX_CARDS}, alone on its line, as in `card 1`")]
    CardNumber,
    #[error("card {0} is used twice; give this one another number")]
    CardTwice(usize),
    #[error("expected `name:`, another key or `card 1`; a comment starts with `;`")]
    NoCard,
    #[error("unknown sign {0}; the signs are . @ _ # o q m h b t e")]
    UnknownSign(String),
    #[error("`{0}` takes no modifier, neither `!` nor a group number")]
    Modified(char),
    #[error("`!` goes straight before its sign, as in `!h`")]
    StrayNot,
    #[error("a group number goes straight after its sign, as in `t1`")]
    StrayGroup,
    #[error("there is no group {0}; the groups are 1, 2 and 3")]
    Group(u8),
    #[error("ragged row: its length is {0}, and the first row's is {1}; fill gaps with `.`")]
    Ragged(usize, usize),
    #[error("a card is at most {CARD_SIZE} x {CARD_SIZE}, and this one is too {0}")]
    TooLarge(&'static str),
    #[error("card {0} has no head; mark it with `@`")]
    NoHead(usize),
    #[error("a second head; a card has one `@`, and an enemy's head is `h`")]
    SecondHead,
}

pub fn snake<'a>(
    lines: impl Iterator<Item = Result<Span<'a>, ParseError>>,
    default_name: &str,
) -> Result<Snake, ParseError> {
    let mut snake = Snake::new(default_name);
    let mut keys = Keys::new(&["name", "author", "arena", "password", "purse"]);
    let mut draft: Option<Draft> = None;
    for span in lines {
        let span = span?;
        let is_other_key =
            |rest: &Span| rest.text.starts_with(char::is_alphabetic) && rest.text.contains(':');
        if let Some(number) = span.after_word("card").filter(|rest| !is_other_key(rest)) {
            draft.take().map_or(Ok(()), |draft| draft.finish(&mut snake))?;
            draft = Some(Draft::start(span, number, &snake)?);
        } else if let Some((key, value)) = keys.read(span)? {
            set(&mut snake, key, value)?;
        } else if let Some(draft) = &mut draft {
            draft.add_row(span)?;
        } else {
            return span.refuse(Cause::NoCard);
        }
    }
    draft.map_or(Ok(()), |draft| draft.finish(&mut snake))?;
    Ok(snake)
}

fn set(snake: &mut Snake, key: &str, value: Span) -> Result<(), ParseError> {
    let text = tidy(value.text, usize::MAX);
    let length = text.chars().count();
    let is_arena_name =
        || (1..=LONG_NAME_LENGTH).contains(&length) && text.chars().all(fits_in_name);
    match key {
        "name" if (1..=LONG_NAME_LENGTH).contains(&length) => snake.set_long_name(value.text),
        "name" => return value.refuse(Cause::NameLength(length)),
        "author" if length <= AUTHOR_LENGTH => snake.set_author(Some(value.text)),
        "author" => return value.refuse(Cause::AuthorLength(length)),
        "arena" if is_arena_name() => snake.set_arena(Some(value.text)),
        "arena" => return value.refuse(Cause::ArenaName),
        "password" if length <= PASSWORD_LENGTH => snake.set_password(value.text),
        "password" => return value.refuse(Cause::PasswordLength(length)),
        _ => match value.text.parse() {
            Ok(purse @ ..=MAX_PURSE) => snake.set_purse(purse),
            _ => return value.refuse(Cause::Purse),
        },
    }
    Ok(())
}

/// The card that is being read.
struct Draft<'a> {
    heading: Span<'a>,
    number: usize,
    rows: Vec<Vec<Cell>>,
    head: Option<(i32, i32)>,
}

impl<'a> Draft<'a> {
    fn start(heading: Span<'a>, number: Span, snake: &Snake) -> Result<Self, ParseError> {
        match number.text.trim_matches(|c| c == ':' || is_space(c)).parse::<usize>() {
            Ok(taken @ 1..=MAX_CARDS) if snake.cards[taken - 1].is_some() => {
                number.refuse(Cause::CardTwice(taken))
            }
            Ok(number @ 1..=MAX_CARDS) => Ok(Self { heading, number, rows: vec![], head: None }),
            _ => number.refuse(Cause::CardNumber),
        }
    }

    fn add_row(&mut self, line: Span) -> Result<(), ParseError> {
        let cells = cells(line)?;
        if self.rows.len() == CARD_SIZE {
            return line.refuse(Cause::TooLarge("tall"));
        }
        if let Some((extra, _)) = cells.get(CARD_SIZE) {
            return extra.refuse(Cause::TooLarge("wide"));
        }
        let width = self.rows.first().map_or(cells.len(), Vec::len);
        if cells.len() != width {
            let place = cells.get(width).map_or(line.skip(line.text.len()), |&(extra, _)| extra);
            return place.refuse(Cause::Ragged(cells.len(), width));
        }
        for (x, &(place, cell)) in (0..).zip(&cells) {
            if cell == Cell::HEAD && self.head.replace((x, self.rows.len() as i32)).is_some() {
                return place.refuse(Cause::SecondHead);
            }
        }
        self.rows.push(cells.into_iter().map(|(_, cell)| cell).collect());
        Ok(())
    }

    fn finish(self, snake: &mut Snake) -> Result<(), ParseError> {
        let Some((head_x, head_y)) = self.head else {
            return self.heading.refuse(Cause::NoHead(self.number));
        };
        let mut tests = Vec::new();
        for (y, row) in (0..).zip(self.rows) {
            let row = (0..).zip(row).filter(|(_, cell)| cell.sign().is_test());
            tests.extend(row.map(|(x, cell)| ((x - head_x, y - head_y), cell)));
        }
        snake.cards[self.number - 1] = Card::around_head(&tests);
        Ok(())
    }
}

/// The cells of a row, each with the place where it starts.
fn cells(mut rest: Span<'_>) -> Result<Vec<(Span<'_>, Cell)>, ParseError> {
    let mut cells = Vec::new();
    while !rest.text.is_empty() {
        let start = rest;
        let negated = rest.first() == Some('!');
        rest = rest.skip(usize::from(negated));
        let sign = match rest.first() {
            Some('0'..='9') => return rest.refuse(Cause::StrayGroup),
            Some(symbol) if symbol != '!' && !is_space(symbol) => sign(symbol, rest)?,
            _ => return start.refuse(Cause::StrayNot),
        };
        rest = rest.skip(1);
        let group = rest.first().and_then(|digit| digit.to_digit(10)).map(|digit| digit as u8);
        if let Some(group) = group.filter(|group| !(1..=MAX_GROUPS).contains(group)) {
            return rest.refuse(Cause::Group(group));
        }
        let Some(cell) = Cell::new(sign, negated, group.unwrap_or(0)) else {
            return if negated { start } else { rest }.refuse(Cause::Modified(sign.symbol()));
        };
        cells.push((start, cell));
        rest = rest.skip(usize::from(group.is_some())).trim();
    }
    Ok(cells)
}

fn sign(symbol: char, place: Span) -> Result<Sign, ParseError> {
    let known = Sign::ALL.into_iter().find(|sign| sign.symbol() == symbol.to_ascii_lowercase());
    known.map_or_else(|| place.refuse(Cause::UnknownSign(quoted(symbol))), Ok)
}
