//! A typed Z80 assembler. An operand that does not exist fails to compile; an unknown label, a
//! value or jump out of range and a routine that overruns a fixed address fail [`Asm::finish`].
//!
//! ```
//! use tools::asm::*;
//!
//! let mut a = Asm::new(0x8000);
//! a.proc("count_letters").ld(HL, "text").ld(B, 0);
//! a.label(".next").ld(A, at(HL)).or(A).jump_if(Z, ".done");
//! a.cp(' ').when(NZ, |a| a.inc(B)).inc(HL).jump(".next");
//! a.label(".done").ld(A, B).ld(at("count"), A).ret();
//! a.label("text").text("ZX SNAKE").db([0]).var("count", 1);
//! assert_eq!(a.finish().unwrap().address("count_letters"), 0x8000);
//! ```
//!
//! ```compile_fail
//! use tools::asm::*;
//! Asm::new(0).ld(B, at(DE));
//! ```
//!
//! A label that begins with a full stop belongs to the last [`Asm::proc`]. The carry condition is
//! `CY`, since `C` is the register. Not offered: the undocumented `sll`, `in f,(c)`, `out (c),0`
//! and the indexed shifts that also load a register.

mod expr;
mod forms;
mod instructions;
mod layout;
mod operands;
mod program;
mod structured;

pub use expr::{Expr, Value, sym};
pub use forms::{AluSource, Load, Step, Sum, WithCarry};
pub use layout::Error;
pub use operands::*;
pub use program::Program;
pub use structured::Block;

use layout::{Item, Part};

/// Collects instructions and data. Addresses are settled only in [`Asm::finish`].
pub struct Asm {
    items: Vec<Item>,
    variables: Vec<Item>,
    variables_origin: Option<u16>,
    fill: u8,
    scope: String,
    anonymous_labels: usize,
}

impl Asm {
    pub fn new(origin: u16) -> Self {
        Self {
            items: vec![Item::Origin(origin)],
            variables: Vec::new(),
            variables_origin: None,
            fill: 0,
            scope: String::new(),
            anonymous_labels: 0,
        }
    }

    /// Sets the byte that fills the gaps left by [`Asm::org`] and [`Asm::align`].
    pub fn fill_with(&mut self, byte: u8) -> &mut Self {
        self.fill = byte;
        self
    }

    /// Goes on at a fixed address. Sections may come in any order, but may not overlap.
    pub fn org(&mut self, address: u16) -> &mut Self {
        self.item(Item::Origin(address))
    }

    pub fn align(&mut self, boundary: u16) -> &mut Self {
        self.item(Item::Align(boundary))
    }

    /// A label that also opens a scope for local labels.
    pub fn proc(&mut self, name: impl AsRef<str>) -> &mut Self {
        self.scope = name.as_ref().to_owned();
        self.label(name)
    }

    pub fn label(&mut self, name: impl AsRef<str>) -> &mut Self {
        let name = expr::in_scope(name.as_ref(), &self.scope);
        self.item(Item::Label(name))
    }

    /// A name for a label that no other code uses. Place it with [`Asm::label`].
    pub fn new_label(&mut self) -> String {
        self.anonymous_labels += 1;
        format!("{}{}", layout::ANONYMOUS, self.anonymous_labels)
    }

    /// The address of whatever comes next.
    pub fn here(&mut self) -> Expr {
        let label = self.new_label();
        self.label(&label);
        sym(label)
    }

    /// Names a value. It may use any label, and any `equ` above it.
    pub fn equ(&mut self, name: impl AsRef<str>, value: impl Value) -> &mut Self {
        let name = expr::in_scope(name.as_ref(), &self.scope);
        self.item(Item::Equate(name, self.scoped(value)))
    }

    /// Reserves memory that is not part of the program's bytes and so starts with any contents.
    /// Variables follow the last byte of the program, unless [`Asm::variables_at`] moves them.
    pub fn var(&mut self, name: impl AsRef<str>, size: usize) -> &mut Self {
        self.var_aligned(name, size, 1)
    }

    pub fn var_aligned(&mut self, name: impl AsRef<str>, size: usize, boundary: u16) -> &mut Self {
        let name = expr::in_scope(name.as_ref(), &self.scope);
        self.variables.extend([Item::Align(boundary), Item::Label(name), Item::Reserve(size)]);
        self
    }

    pub fn variables_at(&mut self, address: u16) -> &mut Self {
        self.variables_origin = Some(address);
        self
    }

    /// Fails the build unless `value <= limit`. The labels `code_end` and `variables_end` exist.
    pub fn require_at_most(
        &mut self,
        value: impl Value,
        limit: impl Value,
        what: &str,
    ) -> &mut Self {
        self.item(Item::AtMost(self.scoped(value), self.scoped(limit), what.to_owned()))
    }

    /// Bytes that may depend on labels.
    pub fn db<V: Value>(&mut self, values: impl IntoIterator<Item = V>) -> &mut Self {
        let parts = values.into_iter().map(|value| Part::Byte(value.expr())).collect();
        self.emit("db".to_owned(), parts)
    }

    pub fn dw<V: Value>(&mut self, values: impl IntoIterator<Item = V>) -> &mut Self {
        let parts = values.into_iter().map(|value| Part::Word(value.expr())).collect();
        self.emit("dw".to_owned(), parts)
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.emit("db".to_owned(), bytes.iter().copied().map(Part::Code).collect())
    }

    /// The text's bytes, with no terminator.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.emit(format!("db {text:?}"), text.bytes().map(Part::Code).collect())
    }

    pub fn ds(&mut self, count: usize, byte: u8) -> &mut Self {
        self.emit(format!("ds {count},{byte}"), vec![Part::Code(byte); count])
    }

    pub fn finish(self) -> Result<Program, Error> {
        layout::assemble(self.items, &self.variables, self.variables_origin, self.fill)
    }

    fn scoped(&self, value: impl Value) -> Expr {
        value.expr().in_scope(&self.scope)
    }

    fn item(&mut self, item: Item) -> &mut Self {
        self.items.push(item);
        self
    }

    fn emit(&mut self, text: String, parts: Vec<Part>) -> &mut Self {
        let parts = parts.into_iter().map(|part| part.in_scope(&self.scope)).collect();
        self.item(Item::Line { text, parts })
    }
}
