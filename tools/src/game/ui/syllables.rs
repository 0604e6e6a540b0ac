//! Shortens the game's text by about two fifths: a code past the font stands for two other codes.

use crate::game::font;

pub const FIRST_CODE: u8 = (256 - SYLLABLES.len()) as u8;

/// The commonest runs in the game's text. Each is two characters or earlier runs put together.
/// Any text can be stored with any such list; a poor one only costs bytes.
#[rustfmt::skip]
const SYLLABLES: [&str; 123] = [
    "e ", "s ", "th", " a", "t ", "d ", "r ", "the ", "ak", "n ", "ck", "nak", "ar", "is ", "snak",
    "o ", ". ", "il", "ou", ", ", "on", " a ", " an", "y ", "ick", "car", "ll", "it", "or ", "er",
    "to ", "lick", "in", "Th", "es ", "lo", "f ", "ve ", " and ", "our ", "snake ", "ea", "ne",
    "wa", "or", "ta", "ha", "of ", "LO", "lick ", "at ", "ow", "pa", "card ", "st", "in ", "the",
    "that ", "ed ", "snake", "The ", "Your ", "fil", "be", "a ", ", and ", "la", "LE", "am", "tail",
    "ll ", "re", "Click ", "is", "s.", " S", "ing", "card", "ig", "AS", "for ", "A ", "lock", "OR",
    ", or ", "ed", "se ", "l ", "ead", "it ", "T ", "bo", "one ", "the c", "nem", "mo", "nd", "ss",
    "wor", "IC", "NO", "ive ", "this ", "en ", "ng", "sa", "er ", "le", "its ", "pass", "passwor",
    "ur", "wh", "11", "dis", "disk", "S ", "ro", "snakes ", "FI", "file ", "cha", ": ",
];

/// The two codes of each syllable.
pub fn table() -> Vec<u8> {
    let halves = |syllable: &str| {
        let split = |(at, _)| Some([code(&syllable[..at])?, code(&syllable[at..])?]);
        syllable.char_indices().find_map(split).expect("a syllable has two known halves")
    };
    SYLLABLES.into_iter().flat_map(halves).collect()
}

/// The fewest codes that spell one line.
pub fn encode(words: &str) -> Vec<u8> {
    // The best spelling of what follows each byte offset, found from the end backwards.
    let mut rests = vec![Vec::new(); words.len() + 1];
    for (start, first) in words.char_indices().rev() {
        let alone = (font::code(first), first.len_utf8());
        let numbered = (FIRST_CODE..=u8::MAX).zip(SYLLABLES);
        let fitting = numbered.filter(|(_, syllable)| words[start..].starts_with(syllable));
        let choices = fitting.map(|(code, syllable)| (code, syllable.len()));
        let best = choices.chain([alone]).min_by_key(|(_, length)| rests[start + length].len());
        let (code, length) = best.unwrap_or(alone);
        rests[start] = [&[code], &rests[start + length][..]].concat();
    }
    rests.swap_remove(0)
}

fn code(piece: &str) -> Option<u8> {
    let syllable = || SYLLABLES.iter().position(|&known| known == piece);
    piece.parse().ok().map(font::code).or_else(|| Some(FIRST_CODE + syllable()? as u8))
}
