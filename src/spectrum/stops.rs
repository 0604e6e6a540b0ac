//! The addresses before which a run ends, and for whom.

use std::ops::BitOr;

/// Who wants a stop. An address can have several owners, and none disturbs another's stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Owners(u8);

impl Owners {
    pub const NONE: Self = Self(0);
    /// Whoever has asked the machine to run until an address.
    pub const CALLER: Self = Self(0x01);
    pub const TYPIST: Self = Self(0x02);
    pub const TAPE_TRAPS: Self = Self(0x04);
    /// Those to whom a board reports. It deals with the three below by itself.
    pub const OUTSIDE_THE_BOARD: Self = Self(0x1F);
    /// The DOS ROM's RET instructions, if its entries are watched.
    pub const DOS_RETURN: Self = Self(0x20);
    pub const DOS_ENTRY: Self = Self(0x40);
    pub const DOS_EXIT: Self = Self(0x80);

    #[inline(always)]
    pub fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    #[inline(always)]
    pub fn include_any(self, others: Self) -> bool {
        self.among(others) != Self::NONE
    }
}

impl BitOr for Owners {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Why a run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunEnd {
    Limit,
    /// The next instruction is at a stop, whether or not the limit has come too.
    Stop(Owners),
}

/// The owners of each address.
pub(super) type StopTable = [Owners; 0x10000];

pub(super) struct Stops(Box<StopTable>);

impl Stops {
    pub fn new() -> Self {
        Self(vec![Owners::NONE; 0x10000].try_into().expect("the vector covers every address"))
    }

    pub fn set(&mut self, owner: Owners, addresses: impl IntoIterator<Item = u16>, stops: bool) {
        for address in addresses {
            let Owners(bits) = &mut self.0[usize::from(address)];
            *bits = if stops { *bits | owner.0 } else { *bits & !owner.0 };
        }
    }

    #[inline(always)]
    pub fn at(&self, address: u16) -> Owners {
        self.0[usize::from(address)]
    }

    pub fn table(&self) -> &StopTable {
        &self.0
    }

    /// The end of a run that has come to `address`, if that is a stop.
    #[inline]
    pub fn end_at(&self, address: u16) -> Option<RunEnd> {
        let owners = self.at(address).among(Owners::OUTSIDE_THE_BOARD);
        (owners != Owners::NONE).then_some(RunEnd::Stop(owners))
    }
}
