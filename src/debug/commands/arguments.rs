//! What follows a command's name. Spaces and commas part the arguments, so only one that takes the
//! rest of the line can have any.

use anyhow::{Context, anyhow, ensure};

use crate::debug::View;
use crate::debug::expression::{Expression, Location};

pub(super) struct Arguments<'a> {
    rest: &'a str,
    /// The command's name, and what it takes.
    usage: [&'static str; 2],
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ','
}

impl<'a> Arguments<'a> {
    pub fn new(rest: &'a str, name: &'static str, takes: &'static str) -> Self {
        Self { rest: rest.trim(), usage: [name, takes] }
    }

    pub fn misuse(&self) -> anyhow::Error {
        anyhow!("it goes: {}", self.usage.join(" ").trim_end())
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Fails if any are left.
    pub fn end(&self) -> anyhow::Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self.misuse()) }
    }

    pub fn word(&mut self) -> anyhow::Result<&'a str> {
        let (word, rest) = self.rest.split_once(is_gap).unwrap_or((self.rest, ""));
        self.rest = rest.trim_start_matches(is_gap);
        if word.is_empty() { Err(self.misuse()) } else { Ok(word) }
    }

    /// Takes the next if it is this word, in any case.
    pub fn take(&mut self, keyword: &str) -> bool {
        let is_next =
            self.rest.split(is_gap).next().is_some_and(|it| it.eq_ignore_ascii_case(keyword));
        is_next && self.word().is_ok()
    }

    pub fn rest(&mut self) -> anyhow::Result<&'a str> {
        if self.is_empty() { Err(self.misuse()) } else { Ok(std::mem::take(&mut self.rest)) }
    }

    /// A file's name, in quotes if it has spaces.
    pub fn file(&mut self) -> anyhow::Result<&'a str> {
        let Some(quoted) = self.rest.strip_prefix('"') else { return self.word() };
        let (name, rest) = quoted.split_once('"').context("the closing quote is missing")?;
        self.rest = rest.trim_start();
        Ok(name)
    }

    pub fn location(&mut self, view: &View) -> anyhow::Result<Location> {
        Location::parse(self.word()?, view)
    }

    pub fn location_or_pc(&mut self, view: &View) -> anyhow::Result<Location> {
        if self.is_empty() { Ok(Location::new(view.pc(), None)) } else { self.location(view) }
    }

    pub fn number(&mut self, bits: u8, view: &View) -> anyhow::Result<u16> {
        Expression::parse(self.word()?, view.symbols)?.value_of_bits(bits, view)
    }

    /// The last argument, which may be left out.
    pub fn count(&mut self, usual: u64, most: u64, view: &View) -> anyhow::Result<u64> {
        if self.is_empty() {
            return Ok(usual);
        }
        let count = Expression::parse(self.word()?, view.symbols)?.value(view)?;
        self.end()?;
        let count = u64::try_from(count).ok().context("a count cannot be negative")?;
        ensure!(count <= most, "{} takes at most {most}", self.usage[0]);
        Ok(count)
    }

    /// Takes `if CONDITION` off the end.
    pub fn condition(&mut self, view: &View) -> anyhow::Result<Option<Expression>> {
        let spaced = format!(" {} ", self.rest.to_ascii_lowercase().replace('\t', " "));
        let Some(start) = spaced.find(" if ") else { return Ok(None) };
        let (before, condition) = self.rest.split_at(start);
        self.rest = before.trim_end();
        Expression::parse(&condition["if".len()..], view.symbols).map(Some)
    }
}
