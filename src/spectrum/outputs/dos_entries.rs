//! Finds the programs that jump to a place where the DOS ROM has no routine for them.

use std::collections::BTreeSet;
use std::sync::Arc;

const RET: u8 = 0xC9;

pub(in crate::spectrum) struct EntryWatch {
    pub rom: Arc<[u8]>,
    /// Where the ROM may be entered or returned to.
    landings: BTreeSet<u16>,
    pub unsupported: Vec<u16>,
}

impl EntryWatch {
    pub fn new(rom: Arc<[u8]>, landings: BTreeSet<u16>) -> Self {
        Self { rom, landings, unsupported: Vec::new() }
    }

    /// The only instructions of the ROM that [`Self::check`] needs to see.
    pub fn returns(&self) -> impl Iterator<Item = u16> {
        let returns = |&(_, &opcode): &(u16, &u8)| opcode == RET || is_conditional_ret(opcode);
        (0..).zip(self.rom.iter()).filter(returns).map(|(address, _)| address)
    }

    /// The ROM has been interrupted, and the handler will come back to `address`.
    pub fn allow_return_to(&mut self, address: u16) {
        self.landings.insert(address);
    }

    /// Checks the way to the ROM's instruction at `to`: from its own at `from`, or from outside.
    #[inline]
    pub fn check(&mut self, from: Option<u16>, to: u16) {
        let has_returned = |from: u16| match self.rom[usize::from(from)] {
            RET => true,
            opcode => is_conditional_ret(opcode) && to != from + 1,
        };
        if from.is_none_or(has_returned)
            && !self.landings.contains(&to)
            && !self.unsupported.contains(&to)
        {
            self.unsupported.push(to);
        }
    }
}

const fn is_conditional_ret(opcode: u8) -> bool {
    opcode & 0xC7 == 0xC0
}
