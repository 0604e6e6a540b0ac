//! Pattern files: run-length encoded (`.rle`) and plaintext (`.cells`), told apart by content.

use super::rules::{COLUMNS, ROWS, World};
use crate::host::text::decode;

type Cell = (usize, usize);

const PLAINTEXT_LIVE: &str = "Oo*Xx";
const PLAINTEXT_DEAD: &str = ". \u{A0}";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPattern {
    #[error("line {0}: {1:?} is not part of a pattern; plaintext has . and O, and RLE b, o and $")]
    Character(usize, char),
    #[error("is for the rule {0}, and LIFE plays only Conway's B3/S23")]
    Rule(String),
    #[error("does not fit the world of {COLUMNS} columns by {ROWS} rows")]
    TooLarge,
    #[error("has no live cell")]
    Empty,
    #[error("ends in mid-pattern, without the closing !; it may have been cut short")]
    CutShort,
    #[error("is in a format that LIFE does not read; save it as RLE or plaintext")]
    OtherFormat,
}

pub fn read(bytes: &[u8]) -> Result<World, BadPattern> {
    let text = decode(bytes);
    // Ctrl-Z ends a text file on CP/M and DOS.
    let text = text.split('\x1A').next().unwrap_or_default().trim_start_matches('\u{FEFF}');
    if text.starts_with("#Life 1.0") || text.starts_with("[M2]") {
        return Err(BadPattern::OtherFormat);
    }
    let lines: Vec<_> = (1..).zip(text.lines()).collect();
    let mut content = lines.iter().map(|(_, line)| line.trim()).filter(|line| !is_comment(line));
    let encoded = content.any(|line| line.contains(['$', '=']) || line.ends_with('!'));
    into_world(&if encoded { read_rle(&lines) } else { read_plaintext(&lines) }?)
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '!'])
}

fn read_plaintext(lines: &[(usize, &str)]) -> Result<Vec<Cell>, BadPattern> {
    // Some people draw with #, which otherwise begins a comment.
    let is_hash_row = |line: &str| line.chars().all(|c| c == '#' || PLAINTEXT_DEAD.contains(c));
    let drawn_in_hashes = lines.iter().all(|(_, line)| is_comment(line) || is_hash_row(line));
    let live = if drawn_in_hashes { "#" } else { PLAINTEXT_LIVE };
    let rows =
        lines.iter().filter(|(_, line)| !is_comment(line) || drawn_in_hashes && is_hash_row(line));
    let mut cells = Vec::new();
    for (y, &(number, line)) in rows.enumerate() {
        for (x, glyph) in line.trim_end().chars().enumerate() {
            if live.contains(glyph) {
                cells.push((x, y));
            } else if !PLAINTEXT_DEAD.contains(glyph) {
                return Err(BadPattern::Character(number, glyph));
            }
        }
    }
    Ok(cells)
}

fn read_rle(lines: &[(usize, &str)]) -> Result<Vec<Cell>, BadPattern> {
    let mut decoder = RunDecoder::default();
    let mut stated_rows = 0;
    for &(number, line) in lines {
        let line = line.trim();
        if let Some(rule) = line.strip_prefix("#r ") {
            check_rule(rule)?;
        } else if line.starts_with('#') || line.starts_with('!') && decoder.cells.is_empty() {
            continue;
        } else if line.contains('=') && decoder.cells.is_empty() {
            stated_rows = read_header(line)?;
        } else {
            let (runs, closed) =
                line.split_once('!').map_or((line, false), |(runs, _)| (runs, true));
            runs.chars().try_for_each(|glyph| decoder.take(number, glyph))?;
            if closed {
                return Ok(decoder.cells);
            }
        }
    }
    if decoder.count.is_some() || decoder.y.saturating_add(1) < stated_rows {
        Err(BadPattern::CutShort)
    } else {
        Ok(decoder.cells)
    }
}

/// Checks the rule in `x = 3, y = 3, rule = B3/S23`, and returns the number of rows.
fn read_header(line: &str) -> Result<usize, BadPattern> {
    let header: String = line.to_ascii_uppercase().split_whitespace().collect();
    let field = |name| header.split_once(name).and_then(|(_, rest)| rest.split(',').next());
    field("RULE=").map_or(Ok(()), check_rule)?;
    Ok(field("Y=").and_then(|rows| rows.parse().ok()).unwrap_or(0))
}

fn check_rule(rule: &str) -> Result<(), BadPattern> {
    // After a colon comes the shape of the world, and ours is fixed.
    let name = rule.split(':').next().unwrap_or_default().trim().to_ascii_uppercase();
    match name.as_str() {
        "B3/S23" | "B3S23" | "S23/B3" | "23/3" | "LIFE" | "CONWAY" | "" => Ok(()),
        _ => Err(BadPattern::Rule(name.chars().take(40).collect())),
    }
}

#[derive(Default)]
struct RunDecoder {
    cells: Vec<Cell>,
    x: usize,
    y: usize,
    count: Option<usize>,
}

impl RunDecoder {
    fn take(&mut self, line: usize, glyph: char) -> Result<(), BadPattern> {
        if let Some(digit) = glyph.to_digit(10) {
            let tens = self.count.unwrap_or(0).saturating_mul(10);
            self.count = Some(tens.saturating_add(digit as usize));
        } else if !glyph.is_whitespace() {
            let run = self.count.take().unwrap_or(1);
            let end = self.x.saturating_add(run);
            match glyph {
                '$' => (self.x, self.y) = (0, self.y.saturating_add(run)),
                'b' | 'B' | '.' => self.x = end,
                'o' | 'O' | 'A' | 'x' | '*' => {
                    if run > COLUMNS || self.cells.len() > COLUMNS * ROWS {
                        return Err(BadPattern::TooLarge);
                    }
                    self.cells.extend((self.x..end).map(|x| (x, self.y)));
                    self.x = end;
                }
                _ => return Err(BadPattern::Character(line, glyph)),
            }
        }
        Ok(())
    }
}

/// Empty margins do not count towards a pattern's size.
fn into_world(cells: &[Cell]) -> Result<World, BadPattern> {
    let left = cells.iter().map(|cell| cell.0).min().ok_or(BadPattern::Empty)?;
    let top = cells[0].1;
    let moved = cells.iter().map(|(x, y)| (x - left, y - top));
    let fits = moved.clone().all(|(x, y)| x < COLUMNS && y < ROWS);
    fits.then(|| World::new(moved)).ok_or(BadPattern::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RLE: &str = "#N Glider\n#C It costs $0!\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n";
    const PLAINTEXT: &str = "!Name: Glider\n!\n.O\n..O\nOOO\n";

    fn glider() -> Result<World, BadPattern> {
        Ok(World::new([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]))
    }

    #[test]
    fn a_glider_reads_the_same_however_it_is_written() {
        for text in [
            RLE,
            PLAINTEXT,
            "bo$2bo$3o!",
            "X=3,Y=3,RULE=23/3\nBO$2\nBO$\n3O\n!\nFound in 1969, x = y.",
            "x = 3, y = 3, rule = b3/s23:T79,60\n2$3bo$4bo$2b3o",
            "  *\n   *\n ***\n.\n",
            "# A glider\n.#.\n..#\n###\n",
            "#\n#O John Conway\n.o.\n..o\nooo\x1A\x1A",
        ] {
            assert_eq!(read(text.as_bytes()), glider(), "{text}");
        }
    }

    #[test]
    fn a_glider_reads_the_same_however_it_is_saved() {
        for text in [RLE, PLAINTEXT] {
            let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
            for bytes in [
                marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                marked.into_bytes(),
                text.replace('\n', "\r").into_bytes(),
                [b"#C caf\xE9\n", text.as_bytes()].concat(),
            ] {
                assert_eq!(read(&bytes), glider(), "{bytes:?}");
            }
        }
    }

    #[test]
    fn fuzzed_patterns_give_live_cells_or_a_refusal() {
        crate::fuzz::run(&[RLE, PLAINTEXT], |bytes| {
            assert!(read(bytes).ok().is_none_or(|world| world.population() > 0));
        });
    }

    #[test]
    fn empty_rows_inside_a_pattern_are_kept() {
        for text in ["O\n\n.\nO", "o3$o!"] {
            assert_eq!(read(text.as_bytes()), Ok(World::new([(0, 0), (0, 3)])));
        }
    }

    #[test]
    fn a_pattern_may_fill_the_world_but_not_exceed_it() {
        assert_eq!(read(b"79o59$o!").map(|world| world.population()), Ok(80));
        for text in ["80o!", "o78bo!", "o60$o!", "99999999999999999999999o!", "o99999999999bo!"] {
            assert_eq!(read(text.as_bytes()), Err(BadPattern::TooLarge), "{text}");
        }
    }

    #[test]
    fn what_cannot_be_played_is_refused_with_the_cause() {
        for (text, cause) in [
            ("x = 3, y = 1, rule = B36/S23\n3o!", BadPattern::Rule("B36/S23".into())),
            ("x = 3, y = 3\nbo$2b", BadPattern::CutShort),
            ("!Name\n.O\nDear sir", BadPattern::Character(3, 'D')),
            ("#Life 1.06\n0 1\n", BadPattern::OtherFormat),
            ("", BadPattern::Empty),
        ] {
            assert_eq!(read(text.as_bytes()), Err(cause));
        }
    }
}
