//! A TR-DOS file apart from any disk, and its name.

use std::fmt;

use super::{CatalogueError, SECTOR_SIZE};

/// Eight bytes, padded with spaces. Real names hold tokens, control codes and Cyrillic.
///
/// As text, a byte outside printable ASCII, or a backslash, is written `\xNN`. So a name is safe
/// to print, and whatever is printed can be typed back.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(pub [u8; 8]);

impl Name {
    pub const BOOT: Self = Self(*b"boot    ");

    /// Reads a name as [`Display`](fmt::Display) writes it.
    pub fn new(text: &str) -> Result<Self, CatalogueError> {
        let (bytes, mut name) = (Self::unescape(text), [b' '; 8]);
        if bytes.len() > name.len() || !text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return Err(CatalogueError::BadName(text.to_owned()));
        }
        name[..bytes.len()].copy_from_slice(&bytes);
        Ok(Self(name))
    }

    /// The bytes of a text of any length in which `\xNN` may stand.
    pub(crate) fn unescape(text: &str) -> Vec<u8> {
        let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
        while let Some(&first) = rest.first() {
            let (byte, width) = escaped_byte(rest).map_or((first, 1), |byte| (byte, 4));
            bytes.push(byte);
            rest = &rest[width..];
        }
        bytes
    }

    /// `NAME`, `NAME2`, `NAME3` and so on, cut to leave room for the number.
    pub(crate) fn and_numbered(self) -> impl Iterator<Item = Self> {
        let numbered = move |number: u32| {
            let (mut numbered, digits) = (self, number.to_string());
            let at = self.trimmed().len().min(self.0.len() - digits.len());
            numbered.0[at..][..digits.len()].copy_from_slice(digits.as_bytes());
            numbered
        };
        [self].into_iter().chain((2..).map(numbered))
    }

    /// The bytes without their padding.
    pub fn trimmed(&self) -> &[u8] {
        &self.0[..self.0.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1)]
    }
}

fn escaped_byte(text: &[u8]) -> Option<u8> {
    let [b'\\', b'x', high, low, ..] = *text else { return None };
    Some((char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?) as u8)
}

pub(super) fn escape(bytes: &[u8]) -> String {
    let text = |&byte: &u8| match byte {
        b' '..=b'~' if byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\x{byte:02X}"),
    };
    bytes.iter().map(text).collect()
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&escape(self.trimmed()))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

/// A file's catalogue fields and its sectors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    pub name: Name,
    /// `B` for BASIC, `C` for code, `D` for an array, `#` for a stream; others occur.
    pub kind: u8,
    /// Code's load address. For BASIC, the length of the program and its variables.
    pub start: u16,
    /// The length in bytes. For BASIC, that of the program alone.
    pub length: u16,
    /// Whole sectors, at most 255. They often hold far more than `length` admits.
    data: Vec<u8>,
}

impl File {
    pub(crate) const MAX_BYTES: usize = 255 * SECTOR_SIZE;
    pub(crate) const AUTOSTART_MARKER: [u8; 2] = [0x80, 0xAA];

    /// A file of any type whose length is that of `bytes`.
    pub fn new(name: &str, kind: u8, start: u16, bytes: &[u8]) -> Result<Self, CatalogueError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(CatalogueError::FileTooLarge(bytes.len()));
        }
        let (name, mut data) = (Name::new(name)?, bytes.to_vec());
        data.resize(bytes.len().next_multiple_of(SECTOR_SIZE), 0);
        Ok(Self { name, kind, start, length: bytes.len() as u16, data })
    }

    pub fn code(name: &str, address: u16, bytes: &[u8]) -> Result<Self, CatalogueError> {
        Self::new(name, b'C', address, bytes)
    }

    /// A tokenised program without variables, followed by its autostart marker.
    pub fn basic(name: &str, program: &[u8], line: Option<u16>) -> Result<Self, CatalogueError> {
        Self::basic_with_variables(name, program, &[], line)
    }

    pub(crate) fn basic_with_variables(
        name: &str,
        program: &[u8],
        variables: &[u8],
        line: Option<u16>,
    ) -> Result<Self, CatalogueError> {
        let line = line.unwrap_or(0).to_le_bytes();
        let bytes = [program, variables, &Self::AUTOSTART_MARKER, &line].concat();
        let whole = (program.len() + variables.len()) as u16;
        Ok(Self { length: program.len() as u16, ..Self::new(name, b'B', whole, &bytes)? })
    }

    /// From the 14 bytes that begin a catalogue entry. Missing data reads as zeros.
    pub(super) fn from_header(header: &[u8; 14], data: &[u8]) -> Self {
        let [name @ .., kind, start_low, start_high, length_low, length_high, sectors] = *header;
        let size = usize::from(sectors) * SECTOR_SIZE;
        let mut data = data[..size.min(data.len())].to_vec();
        data.resize(size, 0);
        let start = u16::from_le_bytes([start_low, start_high]);
        let length = u16::from_le_bytes([length_low, length_high]);
        Self { name: Name(name), kind, start, length, data }
    }

    pub(super) fn header(&self) -> [u8; 14] {
        let mut header = [0; 14];
        header[..8].copy_from_slice(&self.name.0);
        header[8] = self.kind;
        header[9..11].copy_from_slice(&self.start.to_le_bytes());
        header[11..13].copy_from_slice(&self.length.to_le_bytes());
        header[13] = self.sectors();
        header
    }

    pub fn sectors(&self) -> u8 {
        (self.data.len() / SECTOR_SIZE) as u8
    }

    /// Every byte of every sector.
    pub fn data(&self) -> &[u8] {
        &self.data
    }

    /// The bytes that LOAD would read: as many as the catalogue states.
    pub fn contents(&self) -> &[u8] {
        let stated = if self.kind == b'B' { self.start } else { self.length };
        &self.data[..usize::from(stated).min(self.data.len())]
    }

    /// The [`contents`](Self::contents), unless whole sectors lie beyond them: loaders keep entire
    /// games there.
    pub(crate) fn payload(&self) -> &[u8] {
        let autostart = if self.kind == b'B' { Self::AUTOSTART_MARKER.len() + 2 } else { 0 };
        let accounted_for = (self.contents().len() + autostart).next_multiple_of(SECTOR_SIZE);
        if self.data.len() > accounted_for { &self.data } else { self.contents() }
    }

    /// The line at which a BASIC program starts by itself.
    pub fn autostart(&self) -> Option<u16> {
        // TR-DOS does not look at the marker's second byte.
        let [0x80, _, low, high, ..] = self.data[self.contents().len()..] else { return None };
        Some(u16::from_le_bytes([low, high])).filter(|&line| self.kind == b'B' && line != 0)
    }

    /// The type, safe to print.
    pub(crate) fn kind_text(&self) -> String {
        escape(&[self.kind])
    }

    /// `NAME.K`, safe to print.
    pub fn full_name(&self) -> String {
        full_name(self.name, self.kind)
    }
}

pub(super) fn full_name(name: Name, kind: u8) -> String {
    format!("{name}.{}", escape(&[kind]))
}
