//! Questions, and the forms of answer that several titles share.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Ink;

#[derive(Default)]
pub struct Question {
    pub(super) text: String,
    pub(super) hidden: bool,
    pub(super) hint: Option<String>,
    default: Option<String>,
    bare: bool,
}

impl<T: Into<String>> From<T> for Question {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

impl Question {
    /// A prompt with no question mark, whose answer keeps its leading spaces.
    pub fn bare(text: impl Into<String>) -> Self {
        Self { bare: true, ..Self::from(text) }
    }

    /// What an empty answer stands for.
    pub fn or(self, default: impl Display) -> Self {
        Self { default: Some(default.to_string()), ..self }
    }

    /// Keeps the answer off the screen, the printer and the history.
    pub fn hidden(self, hidden: bool) -> Self {
        Self { hidden, ..self }
    }

    /// What `?` shows in place of the rules.
    pub fn hint(self, hint: String) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub(super) fn prompt(&self) -> String {
        let default = self.default.as_ref().map(|value| format!(" [{value}]")).unwrap_or_default();
        Ink::Strong.paint(format!("{}{default}{}", self.text, if self.bare { "" } else { "? " }))
    }

    pub(super) fn answer<'a>(&'a self, line: &'a str) -> &'a str {
        match line.trim() {
            "" => self.default.as_deref().unwrap_or_default(),
            _ if self.bare => line.trim_end(),
            trimmed => trimmed,
        }
    }
}

pub fn number(answer: &str, range: &RangeInclusive<usize>) -> Result<usize, String> {
    let objection = || format!("Type a whole number from {} to {}.", range.start(), range.end());
    answer.parse().ok().filter(|number| range.contains(number)).ok_or_else(objection)
}

/// Two numbers, as in `3,4`, `3 4` or `3x4`.
pub fn pair(answer: &str) -> Option<(usize, usize)> {
    let (first, second) = answer.split_once([',', 'x', 'X']).or(answer.split_once(' '))?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_may_be_written_in_several_ways() {
        for answer in ["10,8", "10 , 8", "10 8", "10x8", "10 X 8"] {
            assert_eq!(pair(answer), Some((10, 8)), "{answer}");
        }
        for answer in ["10", "10,", "10,8,1", "-1,2", "1.5,2"] {
            assert_eq!(pair(answer), None, "{answer}");
        }
    }
}
