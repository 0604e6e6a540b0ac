//! Bytes as text in CP866, the code page of the TR-DOS scene, or as hex.

use crate::text::{self, printable};

/// The characters from 80 on.
const CP866: &str = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзийклмноп░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀рстуфхцчшщъыьэюяЁёЄєЇїЎў°∙·√№¤■\u{A0}";

fn character(byte: u8) -> char {
    let upper = || CP866.chars().nth(usize::from(byte - 0x80)).expect("the table has 128");
    if byte.is_ascii() { byte.into() } else { upper() }
}

/// Without the padding or the Ctrl-Z at the end.
fn trimmed(bytes: &[u8]) -> &[u8] {
    let padding = bytes.iter().rev().take_while(|byte| matches!(byte, 0x00 | 0x1A | 0xFF)).count();
    &bytes[..bytes.len() - padding]
}

/// Whether nearly all of it is words and lines. A few control codes are usual, for colours.
pub fn is_text(bytes: &[u8]) -> bool {
    let bytes = trimmed(bytes);
    let percent = |is_counted: fn(u8) -> bool| {
        100 * bytes.iter().filter(|&&byte| is_counted(byte)).count() / bytes.len().max(1)
    };
    let controls = percent(|byte| byte < b' ' && !byte.is_ascii_whitespace());
    let words = percent(|byte| character(byte).is_alphanumeric() || matches!(byte, b' ' | b'\r'));
    let is_plain_ascii =
        percent(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()) == 100;
    is_plain_ascii || controls < 5 && words >= 50 && percent(|it| it.is_ascii_whitespace()) >= 5
}

/// Lines end with CR, LF or both. No control code but the tab comes through.
pub fn text(bytes: &[u8]) -> String {
    let text: String = trimmed(bytes).iter().map(|&byte| character(byte)).collect();
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let safe = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + "\n";
    text.lines().map(safe).collect()
}

/// Rows of sixteen bytes, each after its address. A `*` stands for rows that repeat the last.
pub fn hex(bytes: &[u8], address: u16) -> String {
    const ROW: usize = 16;
    let (rows, mut dump) = (bytes.chunks(ROW).collect::<Vec<_>>(), String::new());
    for (number, row) in rows.iter().enumerate() {
        if number > 0 && rows[number - 1] == *row && number + 1 < rows.len() {
            dump += if dump.ends_with("\n*\n") { "" } else { "*\n" };
            continue;
        }
        let codes = text::hex(row, " ") + " ";
        let shown = |&byte: &u8| Some(character(byte)).filter(|c| !c.is_control()).unwrap_or('.');
        let address = address.wrapping_add((number * ROW) as u16);
        dump +=
            &format!("{address:04X}  {codes:48} {}\n", String::from_iter(row.iter().map(shown)));
    }
    dump
}
