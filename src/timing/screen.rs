//! Tells from the screen that a program has failed.

use crate::spectrum::Machine;

/// What the screen shows when TR-DOS has given up.
const DOS_ERRORS: [&str; 5] =
    ["Retry,Abort,Ignore", "No disk", "Disk error", "No file(s)", "*ERROR*"];
/// The system variable that points 256 bytes below the font, in which BASIC prints its reports.
const CHARS: u16 = 0x5C36;
const FONT_BYTES: usize = 768;
const RAM: u16 = 0x4000;

/// How the program has failed, in words that follow "ends in".
pub fn failure(machine: &Machine) -> Option<String> {
    let font = machine.peek_bytes(machine.peek_word(CHARS).wrapping_add(256), FONT_BYTES);
    let lines = [machine.screen_text(), machine.screen_text_in(&font)].concat();
    let find = |wanted: fn(&str) -> bool| lines.iter().map(|it| it.trim()).find(|it| wanted(it));
    // A program may have such words in its picture, but then it is not waiting in the ROM.
    let in_rom = |line| Some(line).filter(|_| machine.pc() < RAM);
    let error = find(|line| DOS_ERRORS.iter().any(|error| line.starts_with(error)));
    if let Some(line) = error.or_else(|| find(is_error_report).and_then(in_rom)) {
        Some(format!("\"{line}\""))
    } else if find(|line| line.ends_with("Sinclair Research Ltd")).and_then(in_rom).is_some() {
        Some("a reset".into())
    } else {
        let entry = machine
            .unsupported_entries()
            .last()
            .filter(|_| find(|it| it.starts_with("A>")).is_some())?;
        Some(format!("a jump to {entry:04X}, which the built-in DOS ROM lacks"))
    }
}

/// Such as "C Nonsense in BASIC, 10:1". Reports 0 and 9 are for a program that ended as it meant to.
fn is_error_report(line: &str) -> bool {
    let is_number = |text: &str| text.trim().parse::<i16>().is_ok();
    let place = line.rsplit_once(',').and_then(|(_, place)| place.split_once(':'));
    matches!(line.as_bytes(), [b'1'..=b'8' | b'A'..=b'R' | b'a'..=b'p', b' ', ..])
        && place.is_some_and(|(line, statement)| is_number(line) && is_number(statement))
}
