//! Text that is divided by headings such as `[map]`.

use std::collections::BTreeMap;

use super::source::{Keys, ParseError, Span, lines};
use crate::snake::passport::{is_space, tidy};

/// A heading and the lines below it.
pub struct Section<'a> {
    pub heading: Span<'a>,
    /// In small letters and without brackets, with single spaces.
    pub name: String,
    pub lines: Vec<Span<'a>>,
}

/// The first section is what comes before any heading, and its name is empty.
pub fn split(text: &str) -> Result<Vec<Section<'_>>, ParseError> {
    let mut sections = Vec::new();
    let mut open = Section { heading: Span::START, name: String::new(), lines: Vec::new() };
    for line in lines(text) {
        let line = line?;
        let Some(rest) = line.text.strip_prefix('[') else {
            open.lines.push(line);
            continue;
        };
        let Some(name) = rest.strip_suffix(']') else {
            return line.refuse("a heading stands alone on its line, as in `[map]`");
        };
        let next = Section { heading: line, name: words([name]).to_lowercase(), lines: Vec::new() };
        sections.push(std::mem::replace(&mut open, next));
    }
    sections.push(open);
    Ok(sections)
}

fn words<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let words = texts.into_iter().flat_map(|text| text.split(is_space));
    tidy(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "), usize::MAX)
}

impl<'a> Section<'a> {
    /// The lines as running text that is safe to print.
    pub fn paragraph(&self) -> String {
        words(self.lines.iter().map(|line| line.text))
    }

    /// The values of a section in which every line is `key: value`.
    pub fn keys(
        &self,
        known: &'static [&'static str],
    ) -> Result<BTreeMap<&'static str, Span<'a>>, ParseError> {
        let mut keys = Keys::new(known);
        let cause = format!("expected a key, as in `{}:`, or a heading, as in `[map]`", known[0]);
        let read = |&line| keys.read(line)?.map_or_else(|| line.refuse(&cause), Ok);
        self.lines.iter().map(read).collect()
    }
}
