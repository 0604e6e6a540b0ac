//! An assembled program: its bytes, labels and listing.

use std::collections::BTreeMap;

use super::layout::ANONYMOUS;

pub(super) struct Line {
    pub address: u16,
    pub bytes: Vec<u8>,
    pub text: String,
    pub routine: String,
}

impl Line {
    pub fn end(&self) -> usize {
        usize::from(self.address) + self.bytes.len()
    }
}

pub struct Program {
    /// The address of the first byte.
    pub origin: u16,
    pub bytes: Vec<u8>,
    /// The address after each `call` and `rst`, and those marked with [`super::Asm::return_point`].
    pub return_points: Vec<u16>,
    labels: BTreeMap<String, i32>,
    lines: Vec<Line>,
}

impl Program {
    pub(super) fn new(
        lines: Vec<Line>,
        labels: BTreeMap<String, i32>,
        return_points: Vec<u16>,
        fill: u8,
    ) -> Self {
        let filled = || lines.iter().filter(|line| !line.bytes.is_empty());
        let origin = filled().map(|line| line.address).min().unwrap_or(0);
        let end = filled().map(Line::end).max().unwrap_or(0);
        let mut bytes = vec![fill; end - usize::from(origin)];
        for line in filled() {
            bytes[usize::from(line.address - origin)..][..line.bytes.len()]
                .copy_from_slice(&line.bytes);
        }
        Self { origin, bytes, return_points, labels, lines }
    }

    /// Panics if there is no such label, which is a slip in the generator and not in any input.
    pub fn address(&self, label: &str) -> u16 {
        *self.labels.get(label).unwrap_or_else(|| panic!("there is no label {label}")) as u16
    }

    /// Every named label and its value, in alphabetical order.
    pub fn symbols(&self) -> impl Iterator<Item = (&str, u16)> {
        let named = self.labels.iter().filter(|(name, _)| !name.starts_with(ANONYMOUS));
        named.map(|(name, &value)| (name.as_str(), value as u16))
    }

    /// `NAME HEX` lines for these labels, the form in which the host reads symbols.
    pub fn symbol_file<'a>(&self, labels: impl IntoIterator<Item = &'a str>) -> String {
        labels.into_iter().map(|label| format!("{label} {:04X}\n", self.address(label))).collect()
    }

    /// Each instruction or run of data: its address, bytes and text.
    pub fn lines(&self) -> impl Iterator<Item = (u16, &[u8], &str)> {
        self.lines.iter().map(|line| (line.address, line.bytes.as_slice(), line.text.as_str()))
    }

    pub fn listing(&self) -> String {
        const BYTES_IN_A_ROW: usize = 8;
        let mut listing = String::new();
        for (address, bytes, text) in self.lines() {
            if bytes.is_empty() {
                listing += &format!("{address:04X}  {text}\n");
            }
            for (row, chunk) in bytes.chunks(BYTES_IN_A_ROW).enumerate() {
                let hex: String = chunk.iter().map(|byte| format!("{byte:02X}")).collect();
                let address = usize::from(address) + row * BYTES_IN_A_ROW;
                let line =
                    format!("{address:04X}      {hex:16}  {}", if row == 0 { text } else { "" });
                listing += line.trim_end();
                listing.push('\n');
            }
        }
        listing
    }
}
