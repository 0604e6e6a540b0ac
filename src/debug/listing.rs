//! Memory as assembly language.

use serde::Serialize;

use super::view::View;
use crate::text::hex;

#[derive(Serialize)]
pub struct Row {
    pub address: u16,
    pub label: Option<String>,
    pub bytes: Vec<u8>,
    pub text: String,
}

impl Row {
    pub fn hex(&self) -> String {
        hex(&self.bytes, "")
    }
}

impl View<'_> {
    /// Without end. What would hide the instruction at PC, or the first with a label, is shown as data.
    pub fn listing(&self, from: u16) -> impl Iterator<Item = Row> {
        let mut next = from;
        std::iter::repeat_with(move || {
            let row = self.row(next);
            next = next.wrapping_add(row.bytes.len() as u16);
            row
        })
    }

    fn row(&self, address: u16) -> Row {
        let (label, length) =
            (self.label(address).map(str::to_owned), self.instruction(address).length());
        // Within known code, a label inside an instruction is for code that changes itself.
        let is_start = |inner| {
            inner == self.pc() || self.label(inner).is_some() && self.name(address).is_none()
        };
        let hides_code = (1..length).map(|offset| address.wrapping_add(offset)).any(is_start);
        let (length, text) = match hides_code {
            true => (1, format!("db ${:02X}", self.peek(address))),
            false => (length, self.text(address)),
        };
        Row { address, label, bytes: self.span(address, length.into()), text }
    }

    /// Where a listing must begin to have up to so many rows before the one at `address`. Code cannot be
    /// read backwards, but a listing from a label, or just from a little earlier, soon falls into step.
    pub fn rows_before(&self, address: u16, rows: usize) -> u16 {
        const LONGEST: u16 = 4;
        const RUN_UP: u16 = 16;
        let leading_there = |distance: u16| {
            let (mut starts, mut left) = (Vec::new(), distance);
            while left > 0 {
                let start = address.wrapping_sub(left);
                starts.push(start);
                left = left.checked_sub(self.instruction(start).length())?;
            }
            Some(
                starts[starts.len().saturating_sub(rows)..].first().map_or(address, |&first| first),
            )
        };
        let farthest = (rows as u16).saturating_mul(LONGEST).saturating_add(RUN_UP);
        let distances = (1..=farthest).rev();
        let from_labels =
            distances.clone().filter(|&it| self.label(address.wrapping_sub(it)).is_some());
        from_labels
            .chain(distances)
            .find_map(leading_there)
            .unwrap_or(address.wrapping_sub(rows as u16))
    }
}
