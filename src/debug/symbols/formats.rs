//! The files in which assemblers list their symbols. Each line is told by its own shape, and one of
//! no known shape is passed over.
//!
//! | From | A line |
//! |---|---|
//! | `sjasmplus --sld` | `main.asm\|12\|\|0\|2\|32768\|L\|module,draw,loop` |
//! | `sjasmplus --sym` | `draw: EQU 0x00008000` |
//! | sjasmplus's `LABELSLIST` | `02:0000 draw` |
//! | pasmo | `draw EQU 08000H` |
//! | z88dk | `_draw = $8000 ; addr, public, , main_c, code_compiler, main.c:12` |
//! | our generator | `draw 8000`, perhaps with a [`Signature`](super::Signature) after it |

use std::collections::HashSet;

use super::{SourceFile, SourceLine, Symbol};
use crate::spectrum::{BANK_SIZE, Page};
use crate::text::{parse_number, printable};

const MOST_FILES: usize = 1000;

#[derive(Default)]
pub(super) struct Contents {
    pub symbols: Vec<Symbol>,
    pub lines: Vec<SourceLine>,
}

struct Reader<'a> {
    contents: Contents,
    files: &'a mut Vec<SourceFile>,
    /// How many of an SLD file's pages make a bank, if they are banks at all.
    pages_in_a_bank: Option<u8>,
}

pub(super) fn read(text: &str, files: &mut Vec<SourceFile>) -> Contents {
    let mut reader = Reader { contents: Contents::default(), files, pages_in_a_bank: None };
    for line in text.lines().map(str::trim) {
        match line.split('|').collect::<Vec<_>>()[..] {
            [file, line, _, _, page, value, kind, data, ..] => {
                reader.sld(file, line, page, value, kind, data)
            }
            _ => reader.plain(line),
        };
    }
    // An SLD file has each label in an older form too.
    let mut seen = HashSet::new();
    reader.contents.symbols.retain(|symbol| seen.insert((symbol.name.clone(), symbol.address)));
    reader.contents
}

fn symbol(name: &str, address: u16) -> Symbol {
    Symbol { name: printable(name), address, page: None, signature: None, is_constant: false }
}

fn hexadecimal(digits: &str) -> Option<u16> {
    u16::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 4)
}

/// Only at C000 does a bank have to take turns.
fn page_of(bank: u8, address: u16) -> Option<Page> {
    (address >= 0xC000).then_some(Page::bank(bank))
}

impl Reader<'_> {
    fn sld(
        &mut self,
        file: &str,
        line: &str,
        page: &str,
        value: &str,
        kind: &str,
        data: &str,
    ) -> Option<()> {
        if kind == "Z" {
            let setting = |key| data.split(',').find_map(|it| it.strip_prefix(key)?.parse().ok());
            let (size, count): (usize, usize) = (setting("pages.size:")?, setting("pages.count:")?);
            let has_banks = [BANK_SIZE, BANK_SIZE / 2].contains(&size) && count >= 8;
            self.pages_in_a_bank = has_banks.then(|| (BANK_SIZE / size) as u8);
            return None;
        }
        let address = value.parse::<i64>().ok()? as u16;
        let bank =
            page.parse::<u8>().ok().zip(self.pages_in_a_bank).map(|(page, pages)| page / pages);
        let page = bank.and_then(|bank| page_of(bank, address));
        let (name, is_constant) = match kind {
            "T" => return self.source(file, line, address, page),
            "F" | "D" => (data.to_owned(), kind == "D"),
            "L" => {
                let parts: Vec<_> = data.split(',').collect();
                let (names, traits) = parts.split_at(parts.len().min(3));
                let is_label =
                    |it: &&str| ["+used", "+local", "+equ", "+smc", "+reloc"].contains(it);
                names.get(1).filter(|main| !main.is_empty() && traits.iter().all(is_label))?;
                let names: Vec<_> = names.iter().copied().filter(|name| !name.is_empty()).collect();
                (names.join("."), traits.contains(&"+equ"))
            }
            _ => return None,
        };
        self.contents.symbols.push(Symbol { page, is_constant, ..symbol(&name, address) });
        Some(())
    }

    fn plain(&mut self, line: &str) -> Option<()> {
        let (definition, remark) = line.split_once(';').unwrap_or((line, ""));
        let remarks: Vec<_> = remark.split(',').map(str::trim).collect();
        let found = match definition.split_whitespace().collect::<Vec<_>>()[..] {
            [name, equals, value] if equals == "=" || equals.eq_ignore_ascii_case("equ") => {
                let value = parse_number(value)?;
                // z88dk has the bank above the address.
                let bank =
                    u8::try_from(value >> 16).ok().filter(|&bank| bank > 0 && remarks[0] == "addr");
                let (address, page) = (value as u16, bank.and_then(|it| page_of(it, value as u16)));
                if let ["addr", .., source] = remarks[..] {
                    let (file, line) = source.split_once(':').unwrap_or_default();
                    self.source(file, line.rsplit(':').next().unwrap_or(line), address, page);
                }
                // Its own labels for lines and sections would hide the program's.
                let is_constant = remarks[0] == "const" || name.starts_with("__");
                Symbol { page, is_constant, ..symbol(name.trim_end_matches(':'), address) }
            }
            [place, name] if let Some((bank, offset)) = place.split_once(':') => {
                let (bank, offset) =
                    (u8::from_str_radix(bank, 16).ok()?, hexadecimal(offset)? % 0x4000);
                let address = offset
                    + [(5, 0x4000), (2, 0x8000)]
                        .iter()
                        .find(|it| it.0 == bank)
                        .map_or(0xC000, |it| it.1);
                Symbol { page: page_of(bank, address), ..symbol(name, address) }
            }
            [name, address] => symbol(name, hexadecimal(address)?),
            [name, address, signature] if signature.len() == 8 => {
                let signature = u32::from_str_radix(signature, 16).ok()?.to_be_bytes();
                Symbol { signature: Some(signature), ..symbol(name, hexadecimal(address)?) }
            }
            _ => return None,
        };
        self.contents.symbols.push(found);
        Some(())
    }

    /// A line's number may have columns after it.
    fn source(&mut self, name: &str, line: &str, address: u16, page: Option<Page>) -> Option<()> {
        let number =
            line.split(':').next()?.parse().ok().filter(|&number: &u32| number > 0)? as usize;
        let name = printable(name);
        let known = self.files.iter().rposition(|file| file.name == name);
        let file = known.or((self.files.len() < MOST_FILES).then_some(self.files.len()))?;
        if known.is_none() {
            self.files.push(SourceFile { name, lines: Vec::new() });
        }
        self.contents.lines.push(SourceLine { address, page, file, number });
        Some(())
    }
}
