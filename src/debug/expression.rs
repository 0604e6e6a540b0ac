//! Numbers, addresses and conditions as users type them. `docs/debugger.md` gives the syntax.

use anyhow::{Context, bail, ensure};

use super::registers::Register;
use super::symbols::{Signature, Symbols};
use super::view::View;
use crate::spectrum::Page;

type Operation = fn(i64, i64) -> Option<i64>;

/// Each with its precedence. One that begins another comes after it.
const OPERATORS: [(&str, u8, Operation); 20] = [
    ("||", 1, |a, b| Some((a != 0 || b != 0).into())),
    ("&&", 2, |a, b| Some((a != 0 && b != 0).into())),
    ("<<", 7, |a, b| a.checked_shl(b.try_into().ok()?)),
    (">>", 7, |a, b| a.checked_shr(b.try_into().ok()?)),
    ("==", 3, |a, b| Some((a == b).into())),
    ("!=", 3, |a, b| Some((a != b).into())),
    ("<>", 3, |a, b| Some((a != b).into())),
    ("<=", 3, |a, b| Some((a <= b).into())),
    (">=", 3, |a, b| Some((a >= b).into())),
    ("=", 3, |a, b| Some((a == b).into())),
    ("<", 3, |a, b| Some((a < b).into())),
    (">", 3, |a, b| Some((a > b).into())),
    ("|", 4, |a, b| Some(a | b)),
    ("^", 5, |a, b| Some(a ^ b)),
    ("&", 6, |a, b| Some(a & b)),
    ("+", 8, i64::checked_add),
    ("-", 8, i64::checked_sub),
    ("*", 9, i64::checked_mul),
    ("/", 9, i64::checked_div),
    ("%", 9, i64::checked_rem),
];
/// It also bounds how deeply an expression can nest.
const MOST_BYTES: usize = 256;

#[derive(Clone)]
enum Term {
    Number(i64),
    Register(Register),
    /// The byte of the access that a watch has seen.
    Value,
    Frame,
    TStates,
    /// The one at C000.
    Bank,
    Byte(Box<Term>),
    Word(Box<Term>),
    Operation(Operation, Box<[Term; 2]>),
}

impl Term {
    fn operation(operator: &str, operands: [Self; 2]) -> Self {
        let found = OPERATORS.iter().find(|known| known.0 == operator);
        Self::Operation(found.expect("it is in the table").2, operands.into())
    }

    fn evaluate(&self, view: &View, value: u8) -> Option<i64> {
        let of = |term: &Self| term.evaluate(view, value);
        Some(match self {
            Self::Number(number) => *number,
            Self::Register(register) => register.get(&view.registers()).into(),
            Self::Value => value.into(),
            Self::Frame => view.record.now.frame.try_into().ok()?,
            Self::TStates => view.machine.beam().t.into(),
            Self::Bank => view.machine.page_at(0xC000).bank_number()?.into(),
            Self::Byte(address) => view.peek(of(address)? as u16).into(),
            Self::Word(address) => view.peek_word(of(address)? as u16).into(),
            Self::Operation(operation, operands) => {
                operation(of(&operands[0])?, of(&operands[1])?)?
            }
        })
    }

    fn is_constant(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Operation(_, operands) => operands.iter().all(Self::is_constant),
            _ => false,
        }
    }
}

/// It prints as it was typed.
#[derive(Clone)]
pub(super) struct Expression {
    text: String,
    term: Term,
}

impl Expression {
    pub fn parse(text: &str, symbols: &Symbols) -> anyhow::Result<Self> {
        ensure!(text.len() <= MOST_BYTES, "an expression may have {MOST_BYTES} characters");
        let mut parser = Parser { rest: text.trim(), symbols };
        let term = parser.binary(0)?;
        ensure!(parser.rest.is_empty(), "{text:?} makes no sense from {:?} on", parser.rest);
        Ok(Self { text: text.trim().into(), term })
    }

    pub fn value(&self, view: &View) -> anyhow::Result<i64> {
        self.term.evaluate(view, 0).with_context(|| format!("{self} divides by zero or overflows"))
    }

    /// Its value, which must fit in so many bits, with a sign or without.
    pub fn value_of_bits(&self, bits: u8, view: &View) -> anyhow::Result<u16> {
        let value = self.value(view)?;
        let fits = (-(1 << bits >> 1)..1 << bits).contains(&value);
        ensure!(fits, "{self} does not fit in {}", crate::text::counted(bits, "bit"));
        Ok((value & ((1 << bits) - 1)) as u16)
    }

    pub fn holds(&self, view: &View, value: u8) -> bool {
        self.term.evaluate(view, value).is_some_and(|result| result != 0)
    }
}

impl std::fmt::Display for Expression {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(&self.text)
    }
}

struct Parser<'a> {
    rest: &'a str,
    symbols: &'a Symbols,
}

impl<'a> Parser<'a> {
    fn take(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    /// Operands joined by operators of a higher precedence than `above`.
    fn binary(&mut self, above: u8) -> anyhow::Result<Term> {
        let mut left = self.operand()?;
        while let Some(&(operator, precedence, _)) =
            OPERATORS.iter().find(|known| self.rest.starts_with(known.0)).filter(|it| it.1 > above)
        {
            self.take(operator);
            left = Term::operation(operator, [left, self.binary(precedence)?]);
        }
        Ok(left)
    }

    fn operand(&mut self) -> anyhow::Result<Term> {
        for (sign, operator, left) in [("-", "-", 0), ("!", "==", 0), ("~", "^", 0xFFFF)] {
            if self.take(sign) {
                return Ok(Term::operation(operator, [Term::Number(left), self.operand()?]));
            }
        }
        if self.take("[") {
            return Ok(Term::Byte(self.enclosed("]")?.into()));
        }
        if self.take("(") {
            // As in assembly language, where brackets would otherwise group nothing.
            let is_indexed = ["ix+", "ix-", "iy+", "iy-"]
                .iter()
                .any(|index| self.rest.replace(' ', "").to_ascii_lowercase().starts_with(index));
            let inner = self.enclosed(")")?;
            let is_address = is_indexed || matches!(inner, Term::Number(_) | Term::Register(_));
            return Ok(if is_address { Term::Byte(inner.into()) } else { inner });
        }
        let word = self.word()?;
        match &*word.to_ascii_lowercase() {
            "byte" | "peek" if self.take("(") => Ok(Term::Byte(self.enclosed(")")?.into())),
            "word" if self.take("(") => Ok(Term::Word(self.enclosed(")")?.into())),
            _ => self.meaning(word),
        }
    }

    fn enclosed(&mut self, end: &str) -> anyhow::Result<Term> {
        let inner = self.binary(0)?;
        ensure!(self.take(end), "a {end} is missing");
        Ok(inner)
    }

    fn word(&mut self) -> anyhow::Result<&'a str> {
        let is_in_word = |&(index, c): &(usize, char)| {
            c.is_alphanumeric() || "_.@?'$#".contains(c) || (index, c) == (0, '%')
        };
        let end = self.rest.char_indices().find(|it| !is_in_word(it));
        let word = &self.rest[..end.map_or(self.rest.len(), |(index, _)| index)];
        match self.rest {
            "" => bail!("a number, a symbol or a register is missing at the end"),
            rest if word.is_empty() => bail!("{rest:?} is no number, symbol or register"),
            _ => self.take(word),
        };
        Ok(word)
    }

    fn meaning(&self, word: &str) -> anyhow::Result<Term> {
        if let Some(register) = Register::named(word) {
            return Ok(Term::Register(register));
        }
        if let Some(symbol) = self.symbols.named(word) {
            return Ok(Term::Number(symbol.address.into()));
        }
        if let Some(number) = crate::text::parse_number(word) {
            return Ok(Term::Number(number.into()));
        }
        Ok(match &*word.to_ascii_lowercase() {
            "value" => Term::Value,
            "frame" => Term::Frame,
            "t" => Term::TStates,
            "bank" => Term::Bank,
            _ if word.chars().all(|c| c.is_ascii_hexdigit()) => {
                bail!("{word} is no symbol; a hexadecimal number is written ${word}")
            }
            _ => bail!(
                "{word} is no number, symbol or register; `symbols` lists those that are known"
            ),
        })
    }
}

/// An address, perhaps in one bank or ROM only.
#[derive(Clone, Default, PartialEq)]
pub struct Location {
    pub address: u16,
    pub page: Option<Page>,
    /// For a label in code that shares its addresses with other code.
    signature: Option<Signature>,
    /// What the user typed, if that may come to mean another address.
    spelling: Option<String>,
}

impl Location {
    pub fn new(address: u16, page: Option<Page>) -> Self {
        Self { address, page, ..Self::default() }
    }

    /// `ADDRESS`, `BANK:ADDRESS` or `FILE:LINE`.
    pub fn parse(text: &str, view: &View) -> anyhow::Result<Self> {
        let spelling = Some(text.to_owned());
        let (page, address) = match text.rsplit_once(':') {
            None => (None, text),
            Some((page, address)) if let Some(page) = page_named(page) => (Some(page), address),
            Some((file, line)) => {
                let line =
                    line.parse().ok().context("after a file's name comes a line's number")?;
                let (address, page) = view.symbols.address_of_line(file, line)?;
                return Ok(Self { address, page, signature: None, spelling });
            }
        };
        if let Some(page) = page {
            ensure!(view.machine.page(page).is_some(), "this machine has no bank or ROM {page}");
        }
        let expression = Expression::parse(address, view.symbols)?;
        let symbol = view.symbols.named(address).filter(|_| expression.term.is_constant());
        Ok(Self {
            address: expression.value_of_bits(16, view)?,
            page: page.or(symbol.and_then(|symbol| symbol.page)),
            signature: symbol.and_then(|symbol| symbol.signature),
            spelling: spelling.filter(|_| expression.term.is_constant()),
        })
    }

    pub fn follow_symbols(&mut self, view: &View) -> anyhow::Result<()> {
        if let Some(spelling) = &self.spelling {
            *self = Self::parse(spelling, view)?;
        }
        Ok(())
    }

    pub fn is_paged_in(&self, view: &View) -> bool {
        view.has_in_place(self.address, self.page, self.signature)
    }

    pub fn describe(&self, view: &View) -> String {
        let address = view.through(self.page).describe(self.address);
        self.page.map_or(address.clone(), |page| format!("{page}:{address}"))
    }
}

fn page_named(name: &str) -> Option<Page> {
    let rom = [Page::EDITOR, Page::BASIC, Page::DOS].into_iter();
    let mut rom = rom.filter(|page| page.to_string().eq_ignore_ascii_case(name));
    rom.next().or(name.parse().ok().map(Page::bank))
}
