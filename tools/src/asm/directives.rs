//! The method that `z80!` calls for each directive. The guide in [`super`] says what they mean.

use super::check::Registers;
use super::expr::Value;
use super::layout::{Item, Part, Statement};
use super::operands::Operand;
use super::program::Kind;
use super::{Asm, Block, Section};

impl Asm {
    #[track_caller]
    pub fn org(&mut self, address: u16) -> &mut Self {
        self.item(Item::Origin(address))
    }

    #[track_caller]
    pub fn label(&mut self, name: impl AsRef<str>) -> &mut Self {
        self.item(Item::Label(self.in_scope(name)))
    }

    /// The value may use any label, and any `equ` above it.
    #[track_caller]
    pub fn equ(&mut self, name: impl AsRef<str>, value: impl Value) -> &mut Self {
        self.item(Item::Equate(self.in_scope(name), self.scoped(value)))
    }

    #[track_caller]
    pub fn procedure(&mut self, name: impl AsRef<str>, comment: &'static [&str]) -> &mut Self {
        if !name.as_ref().starts_with('.') {
            self.scope = name.as_ref().to_owned();
        }
        self.item(Item::Procedure(self.in_scope(&name), comment)).label(name)
    }

    #[track_caller]
    pub fn falls_into(&mut self, target: impl Value) -> &mut Self {
        self.item(Item::FallsInto(self.scoped(target)))
    }

    #[track_caller]
    pub fn patch(&mut self, name: impl AsRef<str>) -> &mut Self {
        let Some(Item::Line { parts, .. }) = self.last_instruction().map(|last| &last.item) else {
            return self.refuse("`patch` must follow an instruction of a fixed length");
        };
        let operand = parts.iter().rposition(|part| !matches!(part, Part::Code(_)));
        let back = parts[operand.unwrap_or(0)..].iter().map(Part::size).sum();
        self.item(Item::Patch(self.in_scope(name), back))
    }

    #[track_caller]
    pub fn changes(&mut self, list: &str) -> &mut Self {
        match (Registers::listed(list), self.last_instruction()) {
            (None, _) => self.refuse(&format!("{list:?} is not a list of registers")),
            (_, None) => self.refuse("`changes` must follow an instruction"),
            (registers, Some(last)) => {
                last.hints.changes = registers;
                self
            }
        }
    }

    #[track_caller]
    pub fn never_returns(&mut self) -> &mut Self {
        let Some(last) = self.last_instruction() else {
            return self.refuse("`never_returns` must follow an instruction");
        };
        last.hints.never_returns = true;
        self
    }

    pub fn unchanged(&mut self, register: impl Operand, body: impl Block) -> &mut Self {
        let name = register.encoding().text.to_uppercase();
        let register = if name == "SP" { Some(Registers::SP) } else { Registers::named(&name) };
        let outside = self.unchanged;
        self.unchanged = outside | register.unwrap_or_default();
        body(self).unchanged = outside;
        self
    }

    /// The labels `code_end`, `variables_start` and `variables_end` exist for this.
    #[track_caller]
    pub fn require_at_most(
        &mut self,
        value: impl Value,
        limit: impl Value,
        what: &str,
    ) -> &mut Self {
        self.item(Item::AtMost(self.scoped(value), self.scoped(limit), what.to_owned()))
    }

    pub fn data(&mut self, body: impl Block) -> &mut Self {
        self.within(Section::Data, body)
    }

    pub fn variables(&mut self, body: impl Block) -> &mut Self {
        self.within(Section::Variables, body)
    }

    /// Data that the call before it takes, and returns past.
    #[track_caller]
    pub fn arguments(&mut self, body: impl Block) -> &mut Self {
        self.within(Section::Arguments, body).return_point()
    }

    #[track_caller]
    pub fn reserve(&mut self, size: usize) -> &mut Self {
        self.item(Item::Reserve(size))
    }

    #[track_caller]
    pub fn db<V: Value>(&mut self, values: impl IntoIterator<Item = V>) -> &mut Self {
        self.values("db", values, Part::Byte)
    }

    #[track_caller]
    pub fn dw<V: Value>(&mut self, values: impl IntoIterator<Item = V>) -> &mut Self {
        self.values("dw", values, Part::Word)
    }

    /// The text's bytes, with no terminator.
    #[track_caller]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.datum(format!("db {text:?}"), text.bytes().map(Part::Code).collect())
    }

    #[track_caller]
    pub fn ds(&mut self, count: usize, byte: u8) -> &mut Self {
        self.datum(format!("ds {count},{byte}"), vec![Part::Code(byte); count])
    }

    #[track_caller]
    fn values<V: Value>(
        &mut self,
        directive: &str,
        values: impl IntoIterator<Item = V>,
        part: fn(super::Expr) -> Part,
    ) -> &mut Self {
        // Not `map`, since a closure would hide the caller's line from the labels.
        let mut parts = Vec::new();
        for value in values {
            parts.push(part(value.expr()));
        }
        self.datum(directive.to_owned(), parts)
    }

    #[track_caller]
    fn datum(&mut self, text: String, parts: Vec<Part>) -> &mut Self {
        let kind = match self.section {
            Section::Data => Kind::Table,
            Section::Arguments => Kind::Argument,
            Section::Code | Section::Variables => Kind::Data,
        };
        self.line(text, parts, kind)
    }

    fn within(&mut self, section: Section, body: impl Block) -> &mut Self {
        let outside = std::mem::replace(&mut self.section, section);
        body(self).section = outside;
        self
    }

    fn last_instruction(&mut self) -> Option<&mut Statement> {
        let last = self.code.iter_mut().rfind(|last| {
            !matches!(last.item, Item::ReturnPoint | Item::Line { kind: Kind::Argument, .. })
        })?;
        matches!(last.item, Item::Jump(_) | Item::Line { kind: Kind::Instruction, .. })
            .then_some(last)
    }
}
