//! The commands that CP/M's own prompt has for files and drives.

use crate::cpm::{END_OF_TEXT, FileId, FileSpec, Letter, Name};
use crate::host::text::{count, printable};
use crate::titles::console::Ink;
use crate::titles::{Flow, Session, Stop};

const NO_FILE: &str = "NO FILE";

pub fn dir(session: &mut Session, arguments: &[String]) -> Flow {
    let usage = "DIR [DRIVE:][PATTERN], such as DIR B:*.COM";
    let mut pattern = file(session, arguments.first().map_or("", String::as_str), usage)?;
    if pattern.name == Name::BLANK {
        pattern.name = Name::ANY;
    }
    let entries = session.drives.list(pattern)?;
    let spell = |name: Name| {
        let gap = " ".repeat(9 - name.stem().len());
        format!("{}{gap}{:3}", Ink::Title.paint(name.stem()), name.kind())
    };
    let names: Vec<_> = entries.iter().map(|entry| spell(entry.name)).collect();
    let row = |row: &[String]| format!("{}: {}", pattern.drive, row.join(" : ").trim_end());
    let mut lines: Vec<_> = names.chunks(4).map(row).collect();
    if lines.is_empty() {
        lines.push(NO_FILE.to_owned());
    }
    let left_out = session.drives.drive(pattern.drive)?.left_out(pattern.user);
    if left_out > 0 && pattern.name == Name::ANY {
        let files = count(left_out, "file is", "files are");
        let why = "CP/M sees no link, long name or file over 8 MiB";
        lines.push(Ink::Faint.paint(format!("[{files} left out: {why}]")));
    }
    session.console.say_in_pages(&lines.join("\n"))
}

pub fn type_out(session: &mut Session, arguments: &[String]) -> Flow {
    let usage = "TYPE FILE";
    let [word] = arguments else { return Err(bad_usage(usage)) };
    let id = one_file(session, word, usage)?;
    let bytes = session.drives.read(id)?.ok_or_else(|| no_file(id))?;
    session.console.say_in_pages(&readable(&bytes))
}

/// A file from the host may be in UTF-8. In WordStar's, the top bits mark where words end.
fn readable(bytes: &[u8]) -> String {
    let bytes = bytes.split(|&byte| byte == END_OF_TEXT).next().unwrap_or_default();
    let text = match bytes {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => crate::host::text::decode(bytes),
        _ => String::from_utf8(bytes.to_vec())
            .unwrap_or_else(|_| bytes.iter().map(|byte| char::from(byte & 0x7F)).collect()),
    };
    let text = text.replace("\r\n", "\n").replace("\n\r", "\n").replace('\r', "\n");
    let expand = |line: &str| {
        let mut expanded = Vec::new();
        for c in line.chars() {
            match c {
                '\t' => expanded.resize((expanded.len() + 1).next_multiple_of(8), ' '),
                _ if c.is_control() || c == '\u{FEFF}' => {}
                _ => expanded.push(c),
            }
        }
        printable(&String::from_iter(expanded))
    };
    text.lines().map(expand).collect::<Vec<_>>().join("\n")
}

pub fn erase(session: &mut Session, arguments: &[String]) -> Flow {
    let usage = "ERA FILE, or a pattern such as ERA *.BAK";
    let [word] = arguments else { return Err(bad_usage(usage)) };
    let pattern = file(session, word, usage)?;
    let asks = pattern.name == Name::ANY && !session.drives.is_read_only(pattern.drive);
    if asks && !session.console.confirm("ALL", false)? {
        return Ok(());
    }
    match session.drives.erase(pattern)? {
        0 => Err(no_file(pattern)),
        erased => {
            let files = count(erased, "file", "files");
            session
                .console
                .say(Ink::Faint.paint(format!("[Erased {files}; see `zxsnake history`]")))
        }
    }
}

pub fn rename(session: &mut Session, tail: &str) -> Flow {
    let usage = "REN NEW=OLD, both on one drive";
    let specs =
        tail.split_once('=').map(|(new, old)| [new, old].map(|it| FileSpec::parse(it.trim())));
    let Some([Some(new), Some(old)]) = specs else { return Err(bad_usage(usage)) };
    let drive = new.drive.or(old.drive);
    if !new.name.is_valid() || !old.name.is_valid() || old.drive.or(drive) != drive {
        return Err(bad_usage(usage));
    }
    let [new, old] = [new, old].map(|spec| session.drives.id(drive, spec.name));
    if session.drives.find(new)?.is_some() {
        return Err(Stop::Refused(format!("FILE EXISTS: {new}")));
    }
    if session.drives.rename(old, new.name)? { Ok(()) } else { Err(no_file(old)) }
}

pub fn save(session: &mut Session, arguments: &[String]) -> Flow {
    let usage = "SAVE PAGES FILE, with 0 to 255 pages of 256 bytes from 0100h";
    let [pages, word] = arguments else { return Err(bad_usage(usage)) };
    let (pages, id) =
        (pages.parse().map_err(|_| bad_usage(usage))?, one_file(session, word, usage)?);
    let bytes = match &session.last_program {
        Some(program) => program.pages(pages),
        None => vec![0; usize::from(pages) << 8],
    };
    Ok(session.drives.write(id, &bytes)?)
}

pub fn set_user(session: &mut Session, arguments: &[String]) -> Flow {
    let number = arguments.first().and_then(|word| word.parse().ok()).filter(|&user| user < 16);
    session.drives.user = number.ok_or_else(|| bad_usage("USER N, from 0 to 15"))?;
    Ok(())
}

pub fn set_drive(session: &mut Session, letter: Letter) -> Flow {
    session.drives.drive(letter)?;
    session.drives.current = letter;
    Ok(())
}

fn file(session: &Session, word: &str, usage: &str) -> Flow<FileId> {
    let spec = FileSpec::parse(word).ok_or_else(|| {
        Stop::BadUsage(format!(
            "{word}? A name has up to 8 and 3 characters.\n{}",
            bad_usage(usage)
        ))
    })?;
    Ok(session.drives.id(spec.drive, spec.name))
}

fn one_file(session: &Session, word: &str, usage: &str) -> Flow<FileId> {
    Some(file(session, word, usage)?)
        .filter(|id| id.name.is_valid())
        .ok_or_else(|| bad_usage(usage))
}

fn bad_usage(usage: &str) -> Stop {
    Stop::BadUsage(format!("Usage: {usage}"))
}

fn no_file(id: FileId) -> Stop {
    Stop::Refused(format!("{NO_FILE}: {id}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_shown_whichever_way_it_was_saved_and_its_escapes_are_not() {
        assert_eq!(readable(b"wor\xE4\ts\x8D\ntwo\x1B[2J\r\n\x1Arubbish"), "word    s\ntwo[2J");
        assert_eq!(readable("\u{FEFF}é\nb\rc".as_bytes()), "é\nb\nc");
        assert_eq!(readable(b"\xFF\xFEa\0\r\0\n\0b\0"), "a\nb");
    }
}
