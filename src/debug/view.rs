//! [`View`]: a machine at one moment, with the names of its addresses.

use serde_json::{Value, json};

use super::symbols::{Signature, SourceLine, Symbol, Symbols};
use super::timeline::Replay;
use crate::spectrum::{BANK_SIZE, Call, Machine, Page, Record, Registers};
use crate::z80::{Instruction, Operand};

/// Below this a number is more likely a constant than the address that a symbol names.
const RAM: u16 = 0x4000;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub machine: &'a Machine,
    pub record: &'a Record,
    pub symbols: &'a Symbols,
    /// Stands in for whatever is paged in.
    page: Option<Page>,
}

/// The machine.
impl<'a> View<'a> {
    pub(super) fn new(machine: &'a Machine, record: &'a Record, symbols: &'a Symbols) -> Self {
        Self { machine, record, symbols, page: None }
    }

    pub(super) fn of(replay: &'a Replay, symbols: &'a Symbols) -> Self {
        Self::new(&replay.machine, &replay.probe.record, symbols)
    }

    /// With this page, if any, in every quarter of the address space.
    pub fn through(&self, page: Option<Page>) -> Self {
        Self { page, ..*self }
    }

    pub fn registers(&self) -> Registers {
        self.machine.peek_registers()
    }

    pub fn pc(&self) -> u16 {
        self.machine.pc()
    }

    /// That of the next instruction, unless the CPU is halted.
    pub(super) fn next_address(&self) -> Option<u16> {
        let cpu = self.machine.cpu();
        (!cpu.halted).then_some(cpu.pc)
    }

    pub(super) fn is_halted_for_good(&self) -> bool {
        let cpu = self.machine.cpu();
        cpu.halted && !cpu.iff1
    }

    /// The innermost is last.
    pub(super) fn calls(&self) -> &'a [Call] {
        self.record.stack.calls(self.registers().sp)
    }

    pub fn page_at(&self, address: u16) -> Page {
        self.page.unwrap_or_else(|| self.machine.page_at(address))
    }

    pub fn peek(&self, address: u16) -> u8 {
        let page = self.machine.page(self.page_at(address));
        page.map_or(0xFF, |page| page[usize::from(address) % BANK_SIZE])
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes(self.bytes(address))
    }

    pub(super) fn bytes<const N: usize>(&self, address: u16) -> [u8; N] {
        std::array::from_fn(|index| self.peek(address.wrapping_add(index as u16)))
    }

    pub(super) fn span(&self, address: u16, length: usize) -> Vec<u8> {
        (0..length).map(|index| self.peek(address.wrapping_add(index as u16))).collect()
    }

    pub fn instruction(&self, address: u16) -> Instruction {
        Instruction::decode(self.bytes(address), address)
    }
}

/// Names.
impl<'a> View<'a> {
    /// Whether what is at `address` now is in this page, and begins with these bytes.
    pub(super) fn has_in_place(
        &self,
        address: u16,
        page: Option<Page>,
        signature: Option<Signature>,
    ) -> bool {
        page.is_none_or(|page| page == self.page_at(address))
            && signature.is_none_or(|signature| signature == self.bytes(address))
    }

    fn applies(&self, symbol: &Symbol) -> bool {
        self.has_in_place(symbol.address, symbol.page, symbol.signature)
    }

    pub(super) fn label(&self, address: u16) -> Option<&'a str> {
        let mut labels = self.symbols.labels_up_to(address).take_while(|it| it.address == address);
        labels.find(|symbol| self.applies(symbol)).map(|symbol| &*symbol.name)
    }

    /// As in `draw+3`.
    pub fn name(&self, address: u16) -> Option<String> {
        const REACH: u16 = 1024;
        let near = self.symbols.labels_up_to(address).take_while(|it| address - it.address < REACH);
        let symbol =
            near.filter(|it| it.address >= RAM || it.page.is_some()).find(|it| self.applies(it))?;
        Some(match address - symbol.address {
            0 => symbol.name.clone(),
            offset => format!("{}+{offset}", symbol.name),
        })
    }

    /// As in `$8003 (draw+3)`.
    pub fn describe(&self, address: u16) -> String {
        match self.name(address) {
            Some(name) => format!("${address:04X} ({name})"),
            None => format!("${address:04X}"),
        }
    }

    /// The routine that was called, by its name or else by its address.
    pub(super) fn routine(&self, address: u16, page: Page) -> String {
        // The call is made before the disk interface pages its ROM in.
        let enters_dos =
            page == Page::BASIC && address >> 8 == 0x3D && self.machine.beta().is_some();
        let page = if enters_dos { Page::DOS } else { page };
        let is_usual =
            page == Page::BASIC || (RAM..0xC000).contains(&address) || page == Page::bank(0);
        self.through(Some(page)).name(address).unwrap_or_else(|| match is_usual {
            true => format!("${address:04X}"),
            false => format!("{page}:${address:04X}"),
        })
    }

    pub fn source_line(&self, address: u16) -> Option<&'a SourceLine> {
        self.symbols.lines_at(address).find(|line| self.has_in_place(address, line.page, None))
    }

    /// The instruction at `address`, with names for its operands.
    pub fn text(&self, address: u16) -> String {
        self.instruction(address).text(|operand| {
            let (Operand::Target(value) | Operand::Word(value)) = operand;
            let view = if value >> 14 == address >> 14 { *self } else { self.through(None) };
            let is_address = value >= RAM || matches!(operand, Operand::Target(_));
            view.label(value).filter(|_| is_address).map(str::to_owned)
        })
    }

    /// As in ``` `push bc` at $8003 (draw+3), main.asm:12```.
    pub(super) fn quote(&self, address: u16) -> String {
        let source = self.source_line(address).map(|line| format!(", {}", self.symbols.cite(line)));
        format!(
            "`{}` at {}{}",
            self.text(address),
            self.describe(address),
            source.unwrap_or_default()
        )
    }

    /// All that is known of the instruction at `address`, for JSON.
    pub(super) fn report(&self, address: u16) -> Value {
        json!({
            "pc": address,
            "bank": self.page_at(address).to_string(),
            "symbol": self.name(address),
            "instruction": self.text(address),
            "source": self.source_line(address).map(|line| self.symbols.cite(line)),
        })
    }
}
