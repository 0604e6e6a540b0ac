//! The kinds of file that zxsnake writes, and how an existing one is told by its contents.

use std::path::Path;

use crate::disk::Format;
use crate::host::files::has_extension;
use crate::snake::Snake;
use crate::spectrum::{SCREEN_SIZE, formats};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Gif,
    Png,
    Wav,
    Svg,
    Html,
    Snake,
    /// UTF-8 or an 8-bit code page, and none of the kinds above.
    Text,
    Disk,
    Tape,
    Recording,
    Snapshot,
    Screen,
    /// Whatever it may be, as when a file comes off a disk or out of the history.
    Any,
}

impl Kind {
    /// From the surest signs to the weakest.
    const KNOWN: [Self; 12] = [
        Self::Gif,
        Self::Png,
        Self::Wav,
        Self::Svg,
        Self::Html,
        Self::Snake,
        Self::Text,
        Self::Disk,
        Self::Tape,
        Self::Recording,
        Self::Snapshot,
        Self::Screen,
    ];

    pub fn of(path: &Path, bytes: &[u8]) -> Option<Self> {
        Self::KNOWN.into_iter().find(|kind| kind.describes(path, bytes))
    }

    /// Whether a file of this kind may take the place of these contents unasked.
    pub(super) fn fits(self, path: &Path, bytes: &[u8]) -> bool {
        match self {
            _ if bytes.is_empty() => true,
            Self::Text => Self::of(path, bytes) == Some(Self::Text),
            _ => self.describes(path, bytes),
        }
    }

    /// Why it does not [fit](Self::fits), reading on from the file's name.
    pub(super) fn mismatch(self, path: &Path, bytes: &[u8]) -> String {
        match Self::of(path, bytes) {
            Some(found) => {
                format!("is there already, and is not {} but {}", self.name(), found.name())
            }
            None => format!("is there already, and is not {}", self.name()),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gif => "a GIF",
            Self::Png => "a PNG",
            Self::Wav => "a WAV",
            Self::Svg => "an SVG",
            Self::Html => "a web page",
            Self::Snake => "a snake",
            Self::Text => "plain text",
            Self::Disk => "a disk image",
            Self::Tape => "a tape",
            Self::Recording => "a recording",
            Self::Snapshot => "a snapshot",
            Self::Screen => "a screen",
            Self::Any => "a file",
        }
    }

    fn describes(self, path: &Path, bytes: &[u8]) -> bool {
        match self {
            Self::Gif => bytes.starts_with(b"GIF8"),
            Self::Png => bytes.starts_with(b"\x89PNG"),
            Self::Wav => bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE"),
            Self::Svg => first_element(bytes).is_some_and(|name| name == "svg"),
            Self::Html => first_element(bytes).is_some_and(|name| name == "html"),
            // One that is being written may have mistakes, and any note of comments alone parses.
            Self::Snake if has_extension(path, "snake") => is_text(bytes) || is_utf_16(bytes),
            Self::Snake => {
                Snake::parse(bytes, "").is_ok_and(|snake| snake != Snake::new(""))
                    || bytes.starts_with(b"name:")
            }
            Self::Text => is_text(bytes),
            Self::Disk => Format::of(bytes).is_some(),
            Self::Tape => formats::has_tape_signature(bytes) || formats::is_whole_tap(bytes),
            Self::Recording => formats::is_rzx(bytes),
            Self::Snapshot => {
                formats::is_szx(bytes)
                    || formats::read_z80(bytes).is_ok()
                    || formats::read_sna(bytes).is_ok()
            }
            Self::Screen => bytes.len() == SCREEN_SIZE,
            Self::Any => true,
        }
    }
}

/// A printer's text may hold form feeds and escapes, and CP/M's ends with Ctrl-Z.
fn is_text(bytes: &[u8]) -> bool {
    let is_text = |&byte: &u8| byte >= b' ' || matches!(byte, 0x07..=0x0D | 0x1A | 0x1B);
    !is_utf_16(bytes) && bytes.iter().all(is_text)
}

fn is_utf_16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// The root of a marked-up file in small letters, as its document type or its first tag names it.
fn first_element(bytes: &[u8]) -> Option<String> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).to_lowercase();
    let tags = start.trim_start_matches('\u{FEFF}').trim_start().strip_prefix('<')?.split('<');
    let mut tags = tags.map(|tag| tag.strip_prefix("!doctype").unwrap_or(tag).trim_start());
    let root = tags.find(|tag| !tag.starts_with(['?', '!']))?;
    Some(root.chars().take_while(char::is_ascii_alphabetic).collect())
}
