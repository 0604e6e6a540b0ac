//! A typed Z80 assembler. Programs are written in [`z80!`], which adds to the variable `asm`.
//!
//! ```
//! use tools::asm::*;
//!
//! let mut asm = Asm::new(0x8000);
//! z80! {
//!     variables {
//!         letters: ds 1
//!     }
//!
//!     /// Counts the letters of the title.
//!     /// Gives:    A = the count
//!     /// Destroys: F, B, HL
//!     proc count_title
//!         ld hl,title
//!         falls_into count_letters
//!
//!     /// Takes:    HL = a text that ends with 0
//!     /// Gives:    A = how many of its characters are not spaces
//!     /// Destroys: F, B, HL
//!     proc count_letters
//!         ld b,0                          // B = the letters so far
//!     .next:
//!         ld a,(hl) : inc hl
//!         or a : jump z,.done
//!         cp ' '
//!         if nz { inc b }
//!         jump .next
//!     .done:
//!         ld a,b : ld (letters),a
//!         ret
//!
//!     data {
//!         title: db "ZX SNAKE",0
//!     }
//! }
//! assert_eq!(asm.finish().unwrap().address("count_letters"), 0x8003);
//! ```
//!
//! An instruction that the Z80 lacks does not compile. Every other mistake fails [`Asm::finish`]
//! with its Rust file and line.
//!
//! ```compile_fail
//! use tools::asm::*;
//! let mut asm = Asm::new(0);
//! z80! { ld b,(de) }
//! ```
//!
//! # Operands
//!
//! Mnemonics and registers are Zilog's, in small letters, and `ex af,af'` is written `ex af,af`.
//! The undocumented `sll`, `in f,(c)`, `out (c),0` and the indexed shifts that also load a register
//! are not offered. A colon with spaces around it joins statements, and a line that ends with a
//! comma goes on in the next.
//!
//! | Operand | Is |
//! |---|---|
//! | `name`, `.local`, `name.local` | a label; a local one belongs to the last global `proc` |
//! | `MAX_CARDS`, `record::SIZE`, `pair(2, 2)`, `1 << FIRE` | Rust |
//! | `{width}`, `{memory.page}` | Rust that would otherwise look like a label |
//! | `table+OFFSET-1`, `high(table)`, `low(table)` | worked out by the assembler, whatever the types |
//!
//! # Directives
//!
//! | Directive | Does |
//! |---|---|
//! | `proc name`, `proc .local` | begins a procedure, under its contract; only a `proc` may be called |
//! | `falls_into name` | must end a procedure that runs on into the next |
//! | `patch name` | names the operand of the instruction before it, or else its opcode; no store may change code by another address |
//! | `jump target`, `jump nz,target` | `jr` where that reaches, otherwise `jp` |
//! | `if nz { }`, `if c { } else { }` | jumps around the block |
//! | `repeat { } until z`, `times 8 { }` | loops; `times` loads B and ends with `djnz` |
//! | `for way in Way::ALL { }`, `let x = 2` | Rust, while assembling |
//! | `data { }` | holds `db`, `dw`, `ds count,byte`, and `bytes` or `words` of a Rust iterator |
//! | `variables { }` | holds `ds count`: memory after the program, with any contents at first |
//! | `org address`, `equ name,value` | as usual; sections come in any order |
//! | `require_at_most value,limit,"what"` | fails the build if it is more |
//! | any other word | a macro: the Rust function of that name, given `asm` and the operands; if the name ends in `_if`, the first is a condition |
//!
//! Code that is paged or copied in when needed goes in a *segment*: see [`Asm::segment`]. From
//! outside, only its procedures may be named, and each is reached through a stub.
//!
//! # Contracts
//!
//! The `///` comment of a `proc` says what it does, and then has these lines. The assembler follows
//! every path through the code. If a line is missing or untrue, its error says what to write.
//!
//! | Line | Must name |
//! |---|---|
//! | `Takes:` | each register whose value is used, except IY, which points at BASIC's variables; left out if there is none |
//! | `Pops:` | each word above the return address, with `;` between them; left out if there is none |
//! | `Gives:` | results, with `;` between them, each beginning with its registers or with `Z`, `NZ`, `carry`, `no carry`, `sign` or `flags`; left out if there is none |
//! | `Destroys:` | every other register that may change, or `nothing`, `everything` or `everything but DE, HL` |
//! | `Never returns.` | stands in place of `Destroys:` |
//!
//! Three directives tell the assembler what it cannot see, and are taken on trust.
//!
//! | Directive | Says |
//! |---|---|
//! | `changes "AF, HL"` | the call or jump before it, into a ROM or through a register, destroys only these |
//! | `never_returns` | nothing runs after the instruction before it |
//! | `unchanged hl { }` | the block restores the register, by arithmetic or from a variable; with `sp`, its loops pop as much as they push |

mod check;
mod directives;
mod error;
mod expr;
mod forms;
mod instructions;
mod layout;
mod operands;
mod program;
mod segments;
mod structured;

use std::panic::Location;

pub use error::{Error, Source};
pub use expr::{Expr, Value, sym};
pub use forms::{AluSource, Load, Step, Sum, WithCarry};
pub use operands::*;
pub use program::{Density, Program, SegmentImage};
pub use structured::Block;
pub use z80_macro::z80;

use check::{Hints, Registers};
use error::Fault;
use layout::{Item, Part, Statement};
use program::Kind;
use segments::{RESIDENT, Segment};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Code,
    Data,
    Arguments,
    Variables,
}

/// Collects instructions and data. Addresses are settled only in [`Asm::finish`].
pub struct Asm {
    code: Vec<Statement>,
    variables: Vec<Statement>,
    faults: Vec<Fault>,
    fill: u8,
    section: Section,
    scope: String,
    anonymous_labels: usize,
    /// Where each macro that is being expanded was used, the outermost first.
    macros: Vec<Source>,
    unchanged: Registers,
    segments: Vec<Segment>,
    /// The number of the segment that is being added to.
    segment: usize,
    /// Where in `code` the variables and the stubs go.
    common_area: Option<usize>,
}

impl Asm {
    #[track_caller]
    pub fn new(origin: u16) -> Self {
        let mut asm = Self {
            code: Vec::new(),
            variables: Vec::new(),
            faults: Vec::new(),
            fill: 0,
            section: Section::Code,
            scope: String::new(),
            anonymous_labels: 0,
            macros: Vec::new(),
            unchanged: Registers::NONE,
            segments: Vec::new(),
            segment: RESIDENT,
            common_area: None,
        };
        asm.org(origin);
        asm
    }

    /// Sets the byte that fills the gaps left by `org`.
    pub fn fill_with(&mut self, byte: u8) -> &mut Self {
        self.fill = byte;
        self
    }

    /// A name for a label that no other code uses, as a macro needs.
    pub fn new_label(&mut self) -> String {
        self.anonymous_labels += 1;
        format!("{}{}", layout::ANONYMOUS, self.anonymous_labels)
    }

    /// The address of whatever comes next.
    #[track_caller]
    pub fn here(&mut self) -> Expr {
        let label = self.new_label();
        self.label(&label);
        sym(label)
    }

    /// Until [`Asm::leave_macro`], all that is added counts as written here.
    #[track_caller]
    pub fn enter_macro(&mut self) -> &mut Self {
        self.macros.push(Location::caller());
        self
    }

    pub fn leave_macro(&mut self) {
        self.macros.pop();
    }

    pub fn finish(mut self) -> Result<Program, Error> {
        if !self.faults.is_empty() {
            return Err(Error(self.faults));
        }
        let stubs = segments::link(&mut self.code, &self.segments).map_err(Error)?;
        let start = Item::Label("variables_start".into());
        self.variables.insert(0, Statement::resident(start, Location::caller()));
        let end = Item::Label("variables_end".into());
        self.variables.push(Statement::resident(end, Location::caller()));
        match self.common_area {
            Some(place) => {
                let common = self.variables.drain(..).chain(stubs.statements);
                self.code.splice(place..place, common);
            }
            None => self.code.extend(stubs.statements),
        }
        self.code.sort_by_key(|statement| statement.segment);
        layout::assemble(self.code, &self.variables, &self.segments, &stubs.procedures, self.fill)
    }

    #[track_caller]
    fn source(&self) -> Source {
        self.macros.first().copied().unwrap_or(Location::caller())
    }

    #[track_caller]
    fn refuse(&mut self, message: &str) -> &mut Self {
        self.faults.push(Fault::new(self.source(), message));
        self
    }

    fn in_scope(&self, name: impl AsRef<str>) -> String {
        expr::in_scope(name.as_ref(), &self.scope)
    }

    #[track_caller]
    fn scoped(&self, value: impl Value) -> Expr {
        value.expr().in_scope(&self.scope)
    }

    #[track_caller]
    fn item(&mut self, item: Item) -> &mut Self {
        let is_code = matches!(item, Item::Jump(_) | Item::Line { kind: Kind::Instruction, .. });
        let in_variables = self.section == Section::Variables;
        match item {
            Item::Label(_) => {}
            Item::Reserve(_) if in_variables => {}
            Item::Reserve(_) => return self.refuse("outside `variables`, `ds` needs a byte"),
            _ if in_variables => {
                return self.refuse("`variables` holds only labels and `ds count`");
            }
            _ if is_code && self.section != Section::Code => return self.refuse("code among data"),
            _ => {}
        }
        let hints = Hints { unchanged: self.unchanged, ..Hints::default() };
        let segment = if in_variables { RESIDENT } else { self.segment };
        let statement = Statement { item, source: self.source(), hints, segment };
        if in_variables { &mut self.variables } else { &mut self.code }.push(statement);
        self
    }

    #[track_caller]
    fn line(&mut self, text: String, parts: Vec<Part>, kind: Kind) -> &mut Self {
        let parts = parts.into_iter().map(|part| part.in_scope(&self.scope)).collect();
        self.item(Item::Line { text, parts, kind })
    }

    #[track_caller]
    fn emit(&mut self, text: String, parts: Vec<Part>) -> &mut Self {
        self.line(text, parts, Kind::Instruction)
    }
}
