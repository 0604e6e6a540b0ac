//! Colour. It travels inside strings as ANSI codes, so that `format!` can lay out coloured text,
//! and [`plain`] takes it out again for pipes and the printer.

use std::fmt::Display;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Strong,
    Faint,
    Title,
    Warning,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    /// Solid blocks, in which the characters show only where there is no colour.
    Wall,
    SolidGreen,
    /// Dark characters on a bright block.
    OnYellow,
}

impl Ink {
    /// Pad first: the codes would count towards a width given afterwards.
    pub fn paint(self, text: impl Display) -> String {
        format!("{}{text}{}", self.code(), Self::Plain.code())
    }

    /// Only the sixteen theme colours, so that it reads on a light background as on a dark one.
    pub(super) fn code(self) -> &'static str {
        match self {
            Self::Plain => "\x1b[0m",
            Self::Strong => "\x1b[0;1m",
            Self::Faint => "\x1b[0;2m",
            Self::Title => "\x1b[0;1;36m",
            Self::Warning => "\x1b[0;33m",
            Self::Red => "\x1b[0;1;91m",
            Self::Green => "\x1b[0;1;32m",
            Self::Yellow => "\x1b[0;1;33m",
            Self::Blue => "\x1b[0;1;94m",
            Self::Magenta => "\x1b[0;1;35m",
            Self::Cyan => "\x1b[0;36m",
            Self::Wall => "\x1b[0;34;44m",
            Self::SolidGreen => "\x1b[0;32;42m",
            Self::OnYellow => "\x1b[0;30;103m",
        }
    }
}

pub fn plain(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + piece.split_once('m').map_or("", |(_, rest)| rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_text_loses_only_the_colour() {
        let text = format!("am{}m {}", Ink::Red.paint("mm"), Ink::Wall.paint("[0m"));
        assert_eq!(plain(&text), "ammmm [0m");
    }
}
