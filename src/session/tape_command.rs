//! What a user would type to load a tape, going by its headers.

use crate::spectrum::{Cassette, FileKind, Header, LOAD_PROGRAM, SCREEN_SIZE};

/// Code that is loaded over these starts by itself, as a program does.
const SYSTEM_VARIABLES: std::ops::Range<u32> = 23_552..23_734;
/// Below this, CLEAR would leave BASIC no room for the command.
const LOWEST_CLEAR: u16 = 24_000;

/// For a tape that `LOAD ""` does not load.
pub(super) struct TapeCommand {
    pub text: String,
    pub notice: Option<String>,
}

impl TapeCommand {
    pub fn of(tape: &Cassette) -> Option<Self> {
        let headers: Vec<_> = tape.headers().collect();
        let Some(first) = headers.first() else { return Self::without_headers(tape) };
        let end = u32::from(first.parameter) + u32::from(first.length);
        let starts_itself = first.kind == FileKind::Code
            && u32::from(first.parameter) < SYSTEM_VARIABLES.end
            && end > SYSTEM_VARIABLES.start;
        if starts_itself {
            return Some(Self { text: "LOAD \"\"CODE\n".into(), notice: None });
        }
        // Other signals may hold a program too.
        if !tape.is_standard() || headers.iter().any(|header| header.kind == FileKind::Program) {
            return None;
        }
        let code: Vec<_> = headers.iter().filter(|it| it.kind == FileKind::Code).collect();
        Some(if code.is_empty() { Self::for_array(first) } else { Self::for_code(&code) })
    }

    /// Other signals may hold anything, and a recording often begins with a program.
    fn without_headers(tape: &Cassette) -> Option<Self> {
        let notice = "The tape has no header, so only the program that it belongs to can load it; \
                      name that program's tape first";
        tape.is_standard().then(|| Self { text: LOAD_PROGRAM.into(), notice: Some(notice.into()) })
    }

    fn for_array(header: &Header) -> Self {
        let letter = char::from(b'a' - 1 + ((header.parameter >> 8) as u8 & 0x1F).clamp(1, 26));
        let name = format!("{letter}{}()", if header.kind == FileKind::Numbers { "" } else { "$" });
        let notice = format!("The tape has no program, so its array is loaded as {name}");
        Self { text: format!("LOAD \"\"DATA {name}\n"), notice: Some(notice) }
    }

    /// A picture stays whole until a key is pressed.
    fn for_code(headers: &[&Header]) -> Self {
        let others = || headers.iter().filter(|it| !it.is_screen()).map(|it| it.parameter);
        let lowest = others().filter(|&address| address >= LOWEST_CLEAR).min();
        let clear = lowest.map(|address| format!("CLEAR {}:", address - 1)).unwrap_or_default();
        let pause = if others().next().is_none() { ":PAUSE 0" } else { "" };
        let text = match headers.len() {
            1 => format!("{clear}LOAD \"\"CODE{pause}\n"),
            count => format!("{clear}FOR i=1 TO {count}:LOAD \"\"CODE{pause}:NEXT i\n"),
        };
        let notice = match others().find(|&address| usize::from(address) >= 0x4000 + SCREEN_SIZE) {
            Some(address) => Some(format!(
                "The tape has no BASIC loader. Its code is loaded, and RANDOMIZE USR {address} may \
                 start it"
            )),
            None if headers.len() > 1 && !pause.is_empty() => {
                Some(format!("The tape has {} pictures; any key shows the next", headers.len()))
            }
            None => None,
        };
        Self { text, notice }
    }
}
