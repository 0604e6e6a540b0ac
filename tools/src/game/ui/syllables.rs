//! Shortens the game's text by nearly half: a code that is neither a character nor a field stands
//! for two other codes.

use crate::game::font;

/// The first syllables have the codes from here up to the font.
pub const FIRST_LOW_CODE: u8 = 8;
pub const LOW_CODES: u8 = font::FIRST_CODE - FIRST_LOW_CODE;
/// The others have the last codes.
pub const FIRST_HIGH_CODE: u8 = (256 + LOW_CODES as usize - SYLLABLES.len()) as u8;

/// The commonest runs in the game's text. Each is two characters or earlier runs put together.
/// Any text can be stored with any such list; a poor one only costs bytes.
#[rustfmt::skip]
const SYLLABLES: [&str; 147] = [
    " F", " P", " S", " a", " b", " c", " d", " f", " h", " r", " s", " t", " w", ", ", ". ", "11",
    ": ", "AD", "AS", "An", "BA", "CE", "IC", "LE", "LO", "NA", "NO", "OR", "T ", "Th", "ad", "ak",
    "am", "an", "ar", "as", "ch", "ck", "d ", "e ", "e.", "ec", "ed", "el", "em", "en", "er", "es",
    "et", "ig", "il", "in", "ir", "is", "it", "ll", "lo", "ly", "mo", "ne", "no", "o ", "od", "of",
    "om", "on", "op", "or", "ou", "ow", "ra", "s ", "s.", "st", "t ", "ta", "th", "ur", "wa", "••",
    " an", " en", " in", " it", " no", " of", " on", " ta", " th", ". I", "ASS", "LOG", "ard",
    "at ", "ead", "ell", "emy", "ick", "igh", "ing", "is ", "isk", "ith", "nak", "ody", "or ",
    "oun", "our", "ren", "s w", "se ", "ter", "ve ", "ver", "wor", " is ", " to ", "The ", "Your",
    "ame ", "ard ", "ile ", "ive ", "lick", "lock", "nake", "swor", "the ", "wall", " and ",
    " head", " tail", " the ", ", or ", "Click", "LOGIC", "snake", "that ", " card ", " enemy",
    " snake", " the c", ", and ", "asswor", "passwor", " the cur", " the curren",
];

fn numbered() -> impl Iterator<Item = (u8, &'static str)> {
    (FIRST_LOW_CODE..font::FIRST_CODE).chain(FIRST_HIGH_CODE..=u8::MAX).zip(SYLLABLES)
}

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
        let fitting = numbered().filter(|(_, syllable)| words[start..].starts_with(syllable));
        let choices = fitting.map(|(code, syllable)| (code, syllable.len()));
        let best = choices.chain([alone]).min_by_key(|(_, length)| rests[start + length].len());
        let (code, length) = best.unwrap_or(alone);
        rests[start] = [&[code], &rests[start + length][..]].concat();
    }
    rests.swap_remove(0)
}

fn code(piece: &str) -> Option<u8> {
    let syllable = || numbered().find(|&(_, known)| known == piece).map(|(code, _)| code);
    piece.parse().ok().map(font::code).or_else(syllable)
}
