//! Changes to a game's memory that make it easier.

use super::{BANK_SIZE, Machine};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cheat {
    /// It is safe to show.
    pub name: String,
    pub(super) pokes: Vec<Poke>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Poke {
    /// Which is meant at C000, if not the one that is there.
    pub bank: Option<usize>,
    pub address: u16,
    /// With `None`, the user gives it.
    pub value: Option<u8>,
}

impl Cheat {
    pub fn asks_for_value(&self) -> bool {
        self.pokes.iter().any(|poke| poke.value.is_none())
    }

    /// Returns the cheat that undoes it.
    pub fn apply(&self, value: u8, machine: &mut Machine) -> Self {
        let exchange = |poke: &Poke| {
            let (address, value) = (poke.address, poke.value.unwrap_or(value));
            let old = match poke.bank_in(machine) {
                Some(bank) => {
                    machine.exchange_in_bank(bank, usize::from(address) % BANK_SIZE, value)
                }
                None => {
                    let old = machine.peek(address);
                    machine.poke(address, &[value]);
                    old
                }
            };
            Poke { value: Some(old), ..*poke }
        };
        let mut pokes: Vec<_> = self.pokes.iter().map(exchange).collect();
        pokes.reverse();
        Self { name: self.name.clone(), pokes }
    }

    /// Whether the game's code is still as the cheat made it, as far as that can be seen. A value
    /// that the user gives is often one that the game counts down.
    pub fn holds_in(&self, machine: &Machine) -> bool {
        let is_seen = |poke: &&Poke| poke.bank_in(machine).is_none() && poke.address >= 0x4000;
        let holds =
            |poke: &Poke| poke.value.is_none_or(|value| machine.peek(poke.address) == value);
        self.pokes.iter().filter(is_seen).all(holds)
    }
}

impl Poke {
    fn bank_in(&self, machine: &Machine) -> Option<usize> {
        self.bank.filter(|_| self.address >= 0xC000 && machine.model().has_128k())
    }
}
