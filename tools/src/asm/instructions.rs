//! The method that `z80!` calls for each mnemonic. Conditional forms end in `_if`.

use super::Asm;
use super::expr::Value;
use super::forms::{AluSource, Form, Load, Step, Sum, WithCarry};
use super::layout::Part;
use super::operands::*;

macro_rules! without_operands {
    ($($name:ident $($byte:literal)+,)*) => {$(
        #[track_caller]
        pub fn $name(&mut self) -> &mut Self {
            self.emit(stringify!($name).to_owned(), vec![$(Part::Code($byte)),+])
        }
    )*};
}

macro_rules! logic {
    ($($name:ident $operation:literal,)*) => {$(
        #[track_caller]
        pub fn $name(&mut self, source: impl AluSource) -> &mut Self {
            self.form(stringify!($name), source.alu($operation))
        }
    )*};
}

macro_rules! shifts {
    ($($name:ident $opcode:literal,)*) => {$(
        #[track_caller]
        pub fn $name(&mut self, target: impl Shiftable) -> &mut Self {
            self.prefixed_cb(concat!(stringify!($name), " "), $opcode, &target.encoding())
        }
    )*};
}

macro_rules! bits {
    ($($name:ident $opcode:literal,)*) => {$(
        #[track_caller]
        pub fn $name(&mut self, bit: u8, target: impl Shiftable) -> &mut Self {
            self.require_at_most(bit, 7, "a bit's number");
            let text = format!("{} {bit},", stringify!($name));
            self.prefixed_cb(&text, $opcode | (bit & 7) << 3, &target.encoding())
        }
    )*};
}

impl Asm {
    without_operands! {
        nop 0x00, rlca 0x07, rrca 0x0F, rla 0x17, rra 0x1F, daa 0x27, cpl 0x2F, scf 0x37, ccf 0x3F,
        halt 0x76, ret 0xC9, exx 0xD9, di 0xF3, ei 0xFB,
        neg 0xED 0x44, retn 0xED 0x45, reti 0xED 0x4D, rrd 0xED 0x67, rld 0xED 0x6F,
        ldi 0xED 0xA0, cpi 0xED 0xA1, ini 0xED 0xA2, outi 0xED 0xA3,
        ldd 0xED 0xA8, cpd 0xED 0xA9, ind 0xED 0xAA, outd 0xED 0xAB,
        ldir 0xED 0xB0, cpir 0xED 0xB1, inir 0xED 0xB2, otir 0xED 0xB3,
        lddr 0xED 0xB8, cpdr 0xED 0xB9, indr 0xED 0xBA, otdr 0xED 0xBB,
    }
    logic! { sub 2, and 4, xor 5, or 6, cp 7, }
    shifts! { rlc 0x00, rrc 0x08, rl 0x10, rr 0x18, sla 0x20, sra 0x28, srl 0x38, }
    bits! { bit 0x40, res 0x80, set 0xC0, }

    #[track_caller]
    pub fn ld<From>(&mut self, to: impl Load<From>, from: From) -> &mut Self {
        self.form("ld", to.load(from))
    }

    #[track_caller]
    pub fn add<Other>(&mut self, to: impl Sum<Other>, other: Other) -> &mut Self {
        self.form("add", to.sum(other))
    }

    #[track_caller]
    pub fn adc<Other>(&mut self, to: impl WithCarry<Other>, other: Other) -> &mut Self {
        self.form("adc", to.with_carry(other, false))
    }

    #[track_caller]
    pub fn sbc<Other>(&mut self, from: impl WithCarry<Other>, other: Other) -> &mut Self {
        self.form("sbc", from.with_carry(other, true))
    }

    #[track_caller]
    pub fn inc(&mut self, target: impl Step) -> &mut Self {
        self.form("inc", target.step(false))
    }

    #[track_caller]
    pub fn dec(&mut self, target: impl Step) -> &mut Self {
        self.form("dec", target.step(true))
    }

    #[track_caller]
    pub fn push(&mut self, pair: impl Stackable) -> &mut Self {
        let pair = pair.encoding();
        self.emit(format!("push {}", pair.text), pair.around(0xC5 | pair.code << 4))
    }

    #[track_caller]
    pub fn pop(&mut self, pair: impl Stackable) -> &mut Self {
        let pair = pair.encoding();
        self.emit(format!("pop {}", pair.text), pair.around(0xC1 | pair.code << 4))
    }

    #[track_caller]
    pub fn ex_de_hl(&mut self) -> &mut Self {
        self.emit("ex de,hl".to_owned(), vec![Part::Code(0xEB)])
    }

    #[track_caller]
    pub fn ex_af(&mut self) -> &mut Self {
        self.emit("ex af,af'".to_owned(), vec![Part::Code(0x08)])
    }

    /// `ex (sp),hl`
    #[track_caller]
    pub fn ex_sp(&mut self, pointer: impl Pointer) -> &mut Self {
        let pointer = pointer.encoding();
        self.emit(format!("ex (sp),{}", pointer.text), pointer.around(0xE3))
    }

    #[track_caller]
    pub fn im(&mut self, mode: u8) -> &mut Self {
        self.require_at_most(mode, 2, "an interrupt mode");
        let opcode = [0x46, 0x56, 0x5E][usize::from(mode.min(2))];
        self.emit(format!("im {mode}"), vec![Part::Code(0xED), Part::Code(opcode)])
    }

    /// `in a,(port)`
    #[track_caller]
    pub fn in_a(&mut self, port: impl Value) -> &mut Self {
        let port = port.expr();
        self.emit(format!("in a,({port})"), vec![Part::Code(0xDB), Part::Byte(port)])
    }

    /// `out (port),a`
    #[track_caller]
    pub fn out_a(&mut self, port: impl Value) -> &mut Self {
        let port = port.expr();
        self.emit(format!("out ({port}),a"), vec![Part::Code(0xD3), Part::Byte(port)])
    }

    /// `in register,(c)`
    #[track_caller]
    pub fn in_c(&mut self, register: impl Register) -> &mut Self {
        let Encoding { text, code, .. } = register.encoding();
        self.emit(format!("in {text},(c)"), vec![Part::Code(0xED), Part::Code(0x40 | code << 3)])
    }

    /// `out (c),register`
    #[track_caller]
    pub fn out_c(&mut self, register: impl Register) -> &mut Self {
        let Encoding { text, code, .. } = register.encoding();
        self.emit(format!("out (c),{text}"), vec![Part::Code(0xED), Part::Code(0x41 | code << 3)])
    }

    #[track_caller]
    pub fn jp(&mut self, target: impl Value) -> &mut Self {
        self.absolute("jp ", 0xC3, target)
    }

    #[track_caller]
    pub fn jp_if(&mut self, condition: impl Condition, target: impl Value) -> &mut Self {
        let code = condition.code();
        self.absolute(&format!("jp {},", condition_text(code)), 0xC2 | code << 3, target)
    }

    /// `jp (hl)`
    #[track_caller]
    pub fn jp_to(&mut self, pointer: impl Pointer) -> &mut Self {
        let pointer = pointer.encoding();
        self.emit(format!("jp ({})", pointer.text), pointer.around(0xE9))
    }

    #[track_caller]
    pub fn jr(&mut self, target: impl Value) -> &mut Self {
        self.relative("jr ", 0x18, target)
    }

    #[track_caller]
    pub fn jr_if(&mut self, condition: Flag, target: impl Value) -> &mut Self {
        let code = condition.code();
        self.relative(&format!("jr {},", condition_text(code)), 0x20 | code << 3, target)
    }

    #[track_caller]
    pub fn djnz(&mut self, target: impl Value) -> &mut Self {
        self.relative("djnz ", 0x10, target)
    }

    #[track_caller]
    pub fn call(&mut self, target: impl Value) -> &mut Self {
        self.absolute("call ", 0xCD, target).return_point()
    }

    #[track_caller]
    pub fn call_if(&mut self, condition: impl Condition, target: impl Value) -> &mut Self {
        let code = condition.code();
        self.absolute(&format!("call {},", condition_text(code)), 0xC4 | code << 3, target)
            .return_point()
    }

    #[track_caller]
    pub fn rst(&mut self, address: u8) -> &mut Self {
        self.restart(address).return_point()
    }

    /// A restart whose routine takes the word that follows it, and returns past that.
    #[track_caller]
    pub fn rst_with_word(&mut self, address: u8, word: impl Value) -> &mut Self {
        self.restart(address).arguments(|asm| asm.dw([word]))
    }

    #[track_caller]
    fn restart(&mut self, address: u8) -> &mut Self {
        self.require_at_most(address & !0x38, 0, "the stray bits of a restart's address");
        self.emit(format!("rst {}", address.expr()), vec![Part::Code(0xC7 | address)])
    }

    #[track_caller]
    pub fn ret_if(&mut self, condition: impl Condition) -> &mut Self {
        let code = condition.code();
        self.emit(format!("ret {}", condition_text(code)), vec![Part::Code(0xC0 | code << 3)])
    }

    /// Adds this address to [`super::Program::return_points`], as `call` and `rst` do by themselves.
    #[track_caller]
    pub fn return_point(&mut self) -> &mut Self {
        self.item(super::Item::ReturnPoint)
    }

    #[track_caller]
    fn form(&mut self, mnemonic: &str, Form(operands, parts): Form) -> &mut Self {
        self.emit(format!("{mnemonic} {operands}"), parts)
    }

    #[track_caller]
    fn prefixed_cb(&mut self, text: &str, opcode: u8, target: &Encoding) -> &mut Self {
        let mut parts = target.around(0xCB);
        parts.push(Part::Code(opcode | target.code));
        self.emit(format!("{text}{}", target.text), parts)
    }

    #[track_caller]
    fn absolute(&mut self, text: &str, opcode: u8, target: impl Value) -> &mut Self {
        let target = target.expr();
        self.emit(format!("{text}{target}"), vec![Part::Code(opcode), Part::Word(target)])
    }

    #[track_caller]
    fn relative(&mut self, text: &str, opcode: u8, target: impl Value) -> &mut Self {
        let target = target.expr();
        self.emit(format!("{text}{target}"), vec![Part::Code(opcode), Part::Relative(target)])
    }
}
