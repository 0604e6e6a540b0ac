//! The names of addresses, and the lines of source that instructions came from.

mod formats;

use anyhow::{Context, ensure};

use crate::assets;
use crate::spectrum::{Machine, Page};

/// The first bytes of some code, which tell it from other code that takes turns at its address.
pub(super) type Signature = [u8; 4];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Symbol {
    pub name: String,
    pub address: u16,
    /// With `None`, whatever is paged in.
    pub page: Option<Page>,
    pub signature: Option<Signature>,
    /// A constant can be typed, but is never taken for the name of an address.
    pub is_constant: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SourceLine {
    address: u16,
    pub(super) page: Option<Page>,
    file: usize,
    /// From 1.
    pub number: usize,
}

pub struct SourceFile {
    /// As the assembler wrote it.
    pub name: String,
    /// Empty until the host has read it.
    pub lines: Vec<String>,
}

/// Both lists are in the order of their addresses.
#[derive(Default)]
pub struct Symbols {
    symbols: Vec<Symbol>,
    lines: Vec<SourceLine>,
    pub files: Vec<SourceFile>,
}

impl Symbols {
    /// Adds those of a file in any of the `formats`. An error reads on from the file's name.
    pub fn add(&mut self, text: &str) -> anyhow::Result<()> {
        self.add_in(None, text)
    }

    fn add_in(&mut self, page: Option<Page>, text: &str) -> anyhow::Result<()> {
        let formats::Contents { symbols, lines } = formats::read(text, &mut self.files);
        ensure!(
            !symbols.is_empty() || !lines.is_empty(),
            "holds no symbols; zxsnake reads those of sjasmplus (.sld, .sym), pasmo and z88dk (.map)"
        );
        // An assembler's two files name the same things, and the first may know their banks.
        let known: std::collections::HashSet<_> =
            self.symbols.iter().map(|it| it.name.clone()).collect();
        let symbols = symbols.into_iter().filter(|symbol| !known.contains(&symbol.name));
        self.symbols.extend(symbols.map(|it| Symbol { page: page.or(it.page), ..it }));
        self.lines.extend(lines);
        // Of the labels at one address, the last in this order names it.
        self.symbols.sort_by_key(|symbol| (symbol.address, !symbol.name.contains('.')));
        self.lines.sort_by_key(|line| line.address);
        Ok(())
    }

    /// Adds those of the programs that come with zxsnake, if `machine` has them in it.
    pub fn add_built_in(&mut self, machine: &Machine) -> anyhow::Result<()> {
        let text = |name| anyhow::Ok(str::from_utf8(assets::file(name)?)?);
        if has_the_game(machine)? {
            let is_128k = machine.model().has_128k()
                && machine.beta().is_some_and(|beta| beta.floppy(0).is_some());
            self.add(text(if is_128k { "snake128.labels" } else { "snake.labels" })?)?;
        }
        if machine
            .page(Page::DOS)
            .is_some_and(|rom| assets::file("dos.rom").is_ok_and(|ours| ours == rom))
        {
            // The prefix keeps the ROM's names apart from the user's.
            let labels = text("dos.labels")?.lines().map(|line| format!("dos.{line}\n"));
            self.add_in(Some(Page::DOS), &labels.collect::<String>())?;
        }
        Ok(())
    }

    pub(super) fn all(&self) -> &[Symbol] {
        &self.symbols
    }

    /// In another case, if none has this one.
    pub(super) fn named(&self, name: &str) -> Option<&Symbol> {
        let exact = self.symbols.iter().find(|symbol| symbol.name == name);
        exact.or_else(|| self.symbols.iter().find(|symbol| symbol.name.eq_ignore_ascii_case(name)))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.symbols.iter().map(|symbol| &*symbol.name)
    }

    /// From `address` downwards.
    pub(super) fn labels_up_to(&self, address: u16) -> impl Iterator<Item = &Symbol> {
        let end = self.symbols.partition_point(|symbol| symbol.address <= address);
        self.symbols[..end].iter().rev().filter(|symbol| !symbol.is_constant)
    }

    pub(super) fn lines_at(&self, address: u16) -> impl Iterator<Item = &SourceLine> {
        let start = self.lines.partition_point(|line| line.address < address);
        self.lines[start..].iter().take_while(move |line| line.address == address)
    }

    pub fn file_of(&self, line: &SourceLine) -> &SourceFile {
        &self.files[line.file]
    }

    /// As in `main.asm:12`.
    pub fn cite(&self, line: &SourceLine) -> String {
        format!("{}:{}", self.file_of(line).name, line.number)
    }

    /// The first instruction on or after a line. The file may be named without its folders.
    pub(super) fn address_of_line(
        &self,
        file: &str,
        number: usize,
    ) -> anyhow::Result<(u16, Option<Page>)> {
        let is_it = |known: &SourceFile| {
            known
                .name
                .strip_suffix(file)
                .is_some_and(|it| it.is_empty() || it.ends_with(['/', '\\']))
        };
        let index = self.files.iter().position(is_it);
        let index = index.with_context(|| {
            format!("{file} is no bank, and no source file that the symbols name")
        })?;
        let later = self.lines.iter().filter(|line| line.file == index && line.number >= number);
        let line = later.min_by_key(|line| line.number);
        let line = line.with_context(|| format!("{file} has no code from line {number} on"))?;
        Ok((line.address, line.page))
    }
}

/// Whether this build of SNAKE is on the disk in drive A, whatever it has saved there, or on the tape.
fn has_the_game(machine: &Machine) -> anyhow::Result<bool> {
    let Some(floppy) = machine.beta().and_then(|beta| beta.floppy(0)) else {
        let ours = crate::spectrum::formats::read_tap(assets::file("snake.tap")?)?.value;
        return Ok(machine.tape().rom_blocks().eq(ours.blocks.iter().map(Vec::as_slice)));
    };
    let (disk, ours) = (floppy.image(), crate::disk::parse(assets::file("snake.trd")?)?.image);
    let largest = ours.files().into_iter().max_by_key(|entry| ours.read(entry).sectors());
    let largest = largest.map(|entry| ours.read(&entry));
    Ok(disk.files().iter().any(|entry| Some(disk.read(entry)) == largest))
}
