//! The few idioms that the DOS adds to the assembler.

use crate::asm::*;
use crate::platform::basic::{ENTER, ERR_NR};

pub const ENTRY_PREFIX: &str = "ENTRY_";

// The restarts.
pub const UNSUPPORTED: u8 = 0x08;
pub const PRINT: u8 = 0x10;
pub const PRINT_TEXT: u8 = 0x18;
pub const CALL_BASIC: u8 = 0x20;

/// The opcode of `rst`.
pub const fn restart(address: u8) -> u8 {
    0xC7 | address
}

pub trait Dos {
    /// Starts code that programs jump to, at the address that they expect.
    fn entry(&mut self, address: u16) -> &mut Self;
    /// An entry that the code before it runs into. The build fails unless that code ends there.
    fn runs_into(&mut self, address: u16) -> &mut Self;
    /// Fails the build unless the next byte lands at `address`.
    fn must_be_at(&mut self, address: u16) -> &mut Self;
    /// Calls a routine of the BASIC ROM with the registers as they are.
    fn basic(&mut self, routine: u16) -> &mut Self;
    /// Prints the text, keeping BC, DE and HL. `\n` is ENTER.
    fn print(&mut self, text: &str) -> &mut Self;
    /// The text as `PRINT_TEXT` takes it.
    fn message(&mut self, text: &str) -> &mut Self;
    /// Ends the call with this result code if the condition holds.
    fn fail_if(&mut self, condition: impl Condition, result: u8) -> &mut Self;
    /// Stores a byte. Loses A.
    fn poke(&mut self, address: u16, value: impl Value) -> &mut Self;
    /// Copies a block. Loses BC, DE and HL.
    fn copy(&mut self, from: impl Value, to: impl Value, len: u16) -> &mut Self;
}

impl Dos for Asm {
    fn entry(&mut self, address: u16) -> &mut Self {
        self.org(address).runs_into(address)
    }

    fn runs_into(&mut self, address: u16) -> &mut Self {
        self.must_be_at(address).label(format!("{ENTRY_PREFIX}{address:04X}"))
    }

    fn must_be_at(&mut self, address: u16) -> &mut Self {
        let here = self.here();
        let what = format!("the end of the code before {address:04X}");
        self.require_at_most(&here, address, &what).require_at_most(address, &here, &what)
    }

    fn basic(&mut self, routine: u16) -> &mut Self {
        // Not `rst()`, which would list the word's address as a return point.
        self.db([restart(CALL_BASIC)]).dw([routine]).return_point()
    }

    fn print(&mut self, text: &str) -> &mut Self {
        self.call("print_inline").message(text).return_point()
    }

    fn message(&mut self, text: &str) -> &mut Self {
        self.text(&text.replace('\n', &char::from(ENTER).to_string())).db([0])
    }

    fn fail_if(&mut self, condition: impl Condition, result: u8) -> &mut Self {
        self.when(condition, |a| a.ld(A, result).jp("fail"))
    }

    fn poke(&mut self, address: u16, value: impl Value) -> &mut Self {
        self.ld(A, value.expr()).ld(at(address), A)
    }

    fn copy(&mut self, from: impl Value, to: impl Value, len: u16) -> &mut Self {
        self.ld(HL, from.expr()).ld(DE, to.expr()).ld(BC, len).ldir()
    }
}

/// One of BASIC's system variables, reached through IY.
pub fn system(variable: u16) -> At<Displaced> {
    at(IY + (i32::from(variable) - i32::from(ERR_NR)))
}
