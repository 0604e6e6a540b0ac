//! A snake: its name, author, home arena, password, purse and cards.

use unicode_normalization::UnicodeNormalization;

use super::arena::name_from;
use super::{Card, MAX_CARDS};

/// The most characters in a name on the Spectrum, or in one that is taken from a file's.
pub const NAME_LENGTH: usize = 8;
/// The most characters in a name that a `name:` line gives.
pub const LONG_NAME_LENGTH: usize = 40;
/// The most characters in an author's name.
pub const AUTHOR_LENGTH: usize = 60;
/// The most characters in a password.
pub const PASSWORD_LENGTH: usize = 8;
/// A new snake's purse.
pub const START_PURSE: u16 = 100;
/// Winnings stop here.
pub const MAX_PURSE: u16 = 9999;

/// All that a `.snake` file or a stored record says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snake {
    name: String,
    author: Option<String>,
    arena: Option<String>,
    password: String,
    purse: u16,
    /// Card 1 is first.
    pub cards: [Option<Card>; MAX_CARDS],
}

impl Snake {
    /// An unlocked snake with a new purse and no cards.
    pub fn new(name: &str) -> Self {
        let mut snake = Self {
            name: String::new(),
            author: None,
            arena: None,
            password: String::new(),
            purse: START_PURSE,
            cards: Default::default(),
        };
        snake.set_name(name);
        snake
    }

    /// One to forty characters of any alphabet, in capitals and safe to print.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Makes any text into a name: it is put in capitals and cut to eight, and a blank is `SNAKE`.
    pub fn set_name(&mut self, name: &str) {
        self.set_long_name(&tidy(name, NAME_LENGTH));
    }

    /// As [`Self::set_name`], but keeps up to [`LONG_NAME_LENGTH`] characters.
    pub(crate) fn set_long_name(&mut self, name: &str) {
        let name: String = tidy(name, LONG_NAME_LENGTH).chars().map(capital).collect();
        self.name = if name.is_empty() { "SNAKE".into() } else { name };
    }

    /// The name as the Spectrum shows it: one to eight ASCII characters.
    pub fn screen_name(&self) -> String {
        for_spectrum(&self.name, NAME_LENGTH)
    }

    /// Who made the snake, in text that is safe to print.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// Cuts the text short if need be. A blank is no author.
    pub(crate) fn set_author(&mut self, author: Option<&str>) {
        self.author = author.map(|text| tidy(text, AUTHOR_LENGTH)).filter(|text| !text.is_empty());
    }

    /// The name of the snake's home arena, in small letters. It need not be a built-in one.
    pub fn arena(&self) -> Option<&str> {
        self.arena.as_deref()
    }

    /// Makes any text into an arena's name.
    pub fn set_arena(&mut self, name: Option<&str>) {
        self.arena = name.map(name_from);
    }

    /// Empty for an unlocked snake.
    pub fn password(&self) -> &str {
        &self.password
    }

    /// Cuts the password short if need be.
    pub(crate) fn set_password(&mut self, password: &str) {
        self.password = tidy(password, PASSWORD_LENGTH);
    }

    /// The password as it is typed on the Spectrum.
    pub(super) fn screen_password(&self) -> String {
        for_spectrum(&self.password, PASSWORD_LENGTH)
    }

    pub fn purse(&self) -> u16 {
        self.purse
    }

    /// Stops at [`MAX_PURSE`].
    pub fn set_purse(&mut self, purse: u16) {
        self.purse = purse.min(MAX_PURSE);
    }

    /// The cards that are present, each with its number from 1.
    pub fn numbered_cards(&self) -> impl Iterator<Item = (u8, &Card)> {
        (1..).zip(&self.cards).filter_map(|(number, card)| Some((number, card.as_ref()?)))
    }
}

/// Spaces of every width, none included.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// Text that survives being printed as a `.snake` line and read again.
pub(super) fn tidy(text: &str, most: usize) -> String {
    let steers_text = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let plain = |c: char| match c {
        // Inside a text these joiners spell Persian words and emoji.
        '\u{200C}' | '\u{200D}' => c,
        _ if is_space(c) => ' ',
        _ if c.is_control() || steers_text(c) => '?',
        ';' | char::REPLACEMENT_CHARACTER => '?',
        _ => c,
    };
    let text: String = text.trim_matches(is_space).nfc().map(plain).take(most).collect();
    text.trim_end_matches(is_space).to_owned()
}

/// Leaves alone a letter such as ß, whose capital is two letters and would lengthen the name.
fn capital(c: char) -> char {
    let mut capitals = c.to_uppercase();
    if capitals.len() == 1 { capitals.next().unwrap_or(c) } else { c }
}

pub(super) fn for_spectrum(text: &str, most: usize) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        match latin(capital(c)) {
            _ if c.is_ascii() => shown.push(c),
            _ if is_space(c) => shown.push(' '),
            Some(letters) if c.is_lowercase() => shown += &letters.to_lowercase(),
            Some(letters) => shown += letters,
            None => shown.push('?'),
        }
    }
    shown.truncate(most);
    shown.trim_end().to_owned()
}

fn latin(cyrillic_capital: char) -> Option<&'static str> {
    const A_TO_YA: [&str; 32] = [
        "A", "B", "V", "G", "D", "E", "ZH", "Z", "I", "Y", "K", "L", "M", "N", "O", "P", "R", "S",
        "T", "U", "F", "KH", "TS", "CH", "SH", "SHCH", "'", "Y", "'", "E", "YU", "YA",
    ];
    Some(match cyrillic_capital {
        'А'..='Я' => A_TO_YA[cyrillic_capital as usize - 'А' as usize],
        'Ё' => "YO",
        'Є' => "YE",
        'І' => "I",
        'Ї' => "YI",
        'Ґ' | 'Ѓ' => "G",
        'Ў' => "U",
        'Ђ' => "DJ",
        'Ј' => "J",
        'Љ' => "LJ",
        'Њ' => "NJ",
        'Ћ' => "C",
        'Ќ' => "K",
        'Ѕ' | 'Џ' => "DZ",
        _ => return None,
    })
}
