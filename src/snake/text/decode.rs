//! From the bytes that editors really save to text with `\n` line ends.

/// Bytes that spell nothing become U+FFFD, which does no harm in a comment.
pub fn text(file: &[u8]) -> String {
    let text = match file {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        // Every file starts with an ASCII character, so a zero beside it means unmarked UTF-16.
        [1..=0x7F, 0, ..] => utf16(file, u16::from_le_bytes),
        [0, 1..=0x7F, ..] => utf16(file, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] => utf8(rest),
        _ => utf8(file),
    };
    // DOS editors end a file with Ctrl-Z.
    text.trim_end_matches('\x1A').replace("\r\n", "\n").replace('\r', "\n")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    let units = pairs.iter().map(|&pair| unit(pair)).chain(odd_byte.iter().map(|_| 0xFFFD));
    String::from_utf16_lossy(&units.collect::<Vec<_>>())
}

fn utf8(bytes: &[u8]) -> String {
    const WINDOWS_NO_BREAK_SPACE: u8 = 0xA0;
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|&byte| match byte {
            WINDOWS_NO_BREAK_SPACE => ' ',
            _ => char::REPLACEMENT_CHARACTER,
        }));
    }
    text
}
