//! The window's letters: the narrow ones of `art/font.txt`, with Russian for the names of files.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

pub use crate::report::art::Face;
use crate::report::art::{Bitmap, LETTERS};

/// A line of text with the space around it, before scaling.
pub const LINE: usize = 10;

/// Characters that look like others.
const TWINS: (&str, &str) = ("АВЕІКМНОРСТХаеіорсух‘’“”«»–—", "ABEIKMHOPCTXaeiopcyx''\"\"\"\"--");

/// Plain and bold.
static GLYPHS: LazyLock<HashMap<char, [Bitmap; 2]>> = LazyLock::new(|| {
    let own = Face::characters().into_iter().map(|it| (it, Face::Plain.glyph(it)));
    let twins =
        TWINS.0.chars().zip(TWINS.1.chars()).map(|(it, twin)| (it, Face::Plain.glyph(twin)));
    let more = LETTERS.iter().filter_map(|(name, glyph)| Some((name.parse().ok()?, glyph.clone())));
    let both = |(it, plain): (char, Bitmap)| (it, [plain.clone(), plain.emboldened()]);
    own.chain(twins).chain(more).map(both).collect()
});

/// A letter that the font lacks loses its accent, or else shows as `?`.
pub fn glyphs(text: &str, face: Face) -> impl Iterator<Item = &'static Bitmap> {
    text.nfc().map(move |character| {
        let found =
            GLYPHS.get(&character).or_else(|| GLYPHS.get(&[character].into_iter().nfd().next()?));
        &found.unwrap_or(&GLYPHS[&'?'])[usize::from(face == Face::Bold)]
    })
}

pub fn width(text: &str) -> usize {
    width_in(text, Face::Plain)
}

fn width_in(text: &str, face: Face) -> usize {
    glyphs(text, face).map(|glyph| glyph.width() + 1).sum()
}

/// Text that is too wide loses its middle, since names differ most at their ends.
pub fn fitted(text: &str, face: Face, room: usize) -> String {
    let characters: Vec<_> = text.chars().collect();
    let shortened = |kept: usize| -> String {
        let (head, tail) = (kept - kept / 3, characters.len() - kept / 3);
        characters[..head].iter().chain(&['…']).chain(&characters[tail..]).collect()
    };
    // No character is narrower than two pixels.
    let shorter = (0..characters.len().min(room / 2)).rev().map(shortened);
    let mut candidates = [text.to_owned()].into_iter().chain(shorter);
    candidates.find(|candidate| width_in(candidate, face) <= room).unwrap_or_default()
}

/// Breaks text at spaces, and inside a word, such as a path, only if it is longer than a line.
pub fn wrapped(text: &str, room: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}")) <= room => *line += &format!(" {word}"),
            _ => {
                let mut line = String::new();
                for character in word.chars() {
                    if !line.is_empty() && width(&format!("{line}{character}")) > room {
                        lines.push(std::mem::take(&mut line));
                    }
                    line.push(character);
                }
                lines.push(line);
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_path_is_wrapped_and_none_of_it_lost() {
        let lines = wrapped("Saved to /home/ада/games/a.tap", 60);

        assert_eq!((&*lines[0], &*lines[1..].concat()), ("Saved to", "/home/ада/games/a.tap"));
        assert!(lines.iter().all(|line| width(line) <= 60));
    }

    #[test]
    fn a_long_name_keeps_both_its_ends() {
        let name = fitted("Lords of Chaos (1990)(Blade Software)(Side B).tzx", Face::Plain, 160);

        assert!(name.starts_with("Lords of") && name.ends_with("B).tzx") && width(&name) <= 160);
    }

    #[test]
    fn russian_and_accented_letters_are_not_question_marks() {
        let text: String = ('А'..='я').chain("Ёёéñčи\u{306}".chars()).collect();
        let unknown = GLYPHS[&'?'][0].rows();

        assert!(glyphs(&text, Face::Plain).all(|glyph| glyph.rows() != unknown));
    }
}
