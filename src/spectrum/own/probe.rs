//! What a debugger attaches to the bus.
//!
//! A [`Probe`] sees each step and each access, ends the run at those that it has marks for, and
//! keeps a [`Record`]. It changes nothing in the machine. The bus is compiled with one and without,
//! so a machine that nobody is debugging pays nothing for it.

use serde::Serialize;

use super::calls::CallStack;
use super::memory::{MOST_PAGES, Page};
use crate::beta::Place;
use crate::spectrum::BANK_SIZE;
use crate::spectrum::devices::Devices;
use crate::z80::Z80;

/// No instruction takes fewer cycles.
const SHORTEST_STEP: u64 = 4;
const DISK_COMMAND_PORT: u8 = 0x1F;
const DISK_DATA_PORT: u8 = 0x7F;

/// What the bus tells of itself. A method that returns true ends the run with the present step.
pub(super) trait Observer {
    /// An instruction at `pc` begins.
    fn begin_step(&mut self, _pc: u16) {}

    /// The CPU has answered an interrupt, which is a step too.
    fn interrupt(&mut self, _from: u16, _cpu: &Z80, _page: Page) {}

    /// The cycle at which a run must end, if that is before `limit`.
    fn limit(&self, _cycles: u32, limit: u32) -> u32 {
        limit
    }

    fn stops_before(&self, _pc: u16) -> bool {
        false
    }

    /// Whether the board is to return, after a run or an interrupt.
    fn has_news(&mut self, _cpu: &Z80) -> bool {
        false
    }

    fn read(&mut self, _address: u16, _value: u8) -> bool {
        false
    }

    fn write(&mut self, _page: usize, _address: u16, _value: u8) -> bool {
        false
    }

    fn input(&mut self, _port: u16, _value: u8, _devices: &Devices) -> bool {
        false
    }

    fn output(&mut self, _port: u16, _value: u8, _devices: &Devices) -> bool {
        false
    }

    fn push(&mut self, _slot: u16) -> bool {
        false
    }

    fn call(&mut self, _slot: u16, _return_to: u16, _routine: u16, _page: Page) -> bool {
        false
    }

    fn ret(&mut self, _slot: u16, _target: u16) -> bool {
        false
    }
}

/// Nobody is looking.
impl Observer for () {}

/// What the CPU does with an address or a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Execute = 0x01,
    Read = 0x02,
    Write = 0x04,
    Input = 0x08,
    Output = 0x10,
}

/// Something that happened in the last step of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hit {
    /// At an address or a port that has a mark.
    Access {
        access: Access,
        address: u16,
        value: u8,
    },
    /// The writes that follow are those of a tape block, which was loaded at once.
    TapeLoad(Option<usize>),
    Interrupt,
    /// A return has reached [`Probe::awaited_slot`].
    Return,
    DiskCommand(u8),
    /// The program has taken this sector's first byte.
    Sector(Place),
    /// The stack has grown by so many bytes, and is taken to have run away.
    Runaway(u16),
}

/// A point at which a probed run can end: after a step, or at the end of a frame that the CPU
/// spends halted. Both are counted from the moment the probe was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Moment {
    /// Instructions, and interrupts that were answered.
    pub step: u64,
    pub frame: u64,
}

/// The last byte that the program took from a sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DiskByte {
    pub place: Place,
    pub offset: u16,
    pub value: u8,
    pub step: u64,
}

/// What a probe has learnt. It goes back in time with the machine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub now: Moment,
    /// The address of the last step, or of the one under way.
    pub last_pc: u16,
    pub stack: CallStack,
    pub disk_byte: Option<DiskByte>,
}

type PageBits = [u8; BANK_SIZE / 8];

/// A set of bytes of the memory, each of which was written, with whatever value.
#[derive(Default)]
pub(crate) struct Written(Vec<(usize, Box<PageBits>)>);

impl Written {
    pub fn contains(&self, page: Page, address: u16) -> bool {
        self.0.iter().any(|(number, bits)| *number == page.index() && has_bit(bits, address))
    }

    pub fn add(&mut self, other: Self) {
        for (page, bits) in other.0 {
            match self.0.iter_mut().find(|(number, _)| *number == page) {
                Some((_, own)) => own.iter_mut().zip(*bits).for_each(|(own, bits)| *own |= bits),
                None => self.0.push((page, bits)),
            }
        }
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.0.len() * size_of::<PageBits>()
    }
}

fn has_bit(bits: &PageBits, address: u16) -> bool {
    bits[usize::from(address) % BANK_SIZE / 8] >> (address % 8) & 1 != 0
}

pub(crate) struct Probe {
    pub record: Record,
    /// Of the last run.
    pub hits: Vec<Hit>,
    /// A run ends with this step.
    pub last_step: u64,
    /// A run ends with a return that takes its address from here, or from further up the stack.
    pub awaited_slot: Option<u16>,
    /// For each address, and for each port by its low byte, the accesses that end a run.
    marks: [u8; 0x10000],
    written: [PageBits; MOST_PAGES],
    /// The last step that [`Observer::has_news`] was asked about.
    reported_step: u64,
}

impl Probe {
    pub fn new(record: Record) -> Box<Self> {
        Box::new(Self {
            record,
            hits: Vec::new(),
            last_step: u64::MAX,
            awaited_slot: None,
            marks: [0; _],
            written: [[0; _]; _],
            reported_step: 0,
        })
    }

    pub fn clear_marks(&mut self) {
        self.marks.fill(0);
    }

    pub fn mark(&mut self, access: Access, addresses: impl IntoIterator<Item = u16>) {
        let mask = if matches!(access, Access::Input | Access::Output) { 0xFF } else { 0xFFFF };
        for address in addresses {
            self.marks[usize::from(address & mask)] |= access as u8;
        }
    }

    /// Whether the byte is among those that [`Self::take_written`] would give.
    pub fn has_written(&self, page: Page, address: u16) -> bool {
        has_bit(&self.written[page.index()], address)
    }

    /// The bytes that have been written since the last call.
    pub fn take_written(&mut self) -> Written {
        let pages = self.written.iter_mut().enumerate().filter(|(_, bits)| **bits != [0; _]);
        Written(pages.map(|(page, bits)| (page, std::mem::replace(bits, [0; _]).into())).collect())
    }

    pub(in crate::spectrum) fn begin_run(&mut self) {
        self.hits.clear();
        self.reported_step = self.record.now.step;
    }

    #[inline(always)]
    pub(in crate::spectrum) fn note_write(&mut self, page: usize, address: u16, value: u8) -> bool {
        self.written[page][usize::from(address) % BANK_SIZE / 8] |= 1 << (address % 8);
        self.check(Access::Write, address, address, value)
    }

    #[inline(always)]
    fn is_marked(&self, access: Access, index: u16) -> bool {
        self.marks[usize::from(index)] & access as u8 != 0
    }

    #[inline(always)]
    fn check(&mut self, access: Access, index: u16, address: u16, value: u8) -> bool {
        self.is_marked(access, index) && self.hit(Hit::Access { access, address, value })
    }

    #[cold]
    #[inline(never)]
    fn hit(&mut self, hit: Hit) -> bool {
        self.hits.push(hit);
        true
    }

    fn take_disk_byte(&mut self, value: u8, devices: &Devices) -> bool {
        let place = devices.dos.as_ref().and_then(|dos| dos.beta.sector_being_read());
        let Some(place) = place else { return false };
        let before = self.record.disk_byte.filter(|before| before.place == place);
        let offset = before.map_or(0, |before| before.offset.wrapping_add(1));
        self.record.disk_byte = Some(DiskByte { place, offset, value, step: self.record.now.step });
        offset == 0 && self.hit(Hit::Sector(place))
    }
}

impl Observer for &mut Probe {
    #[inline(always)]
    fn begin_step(&mut self, pc: u16) {
        self.record.now.step = self.record.now.step.wrapping_add(1);
        self.record.last_pc = pc;
    }

    fn interrupt(&mut self, from: u16, cpu: &Z80, page: Page) {
        self.begin_step(from);
        self.record.stack.interrupt(from, cpu, page);
        self.hit(Hit::Interrupt);
    }

    #[inline]
    fn limit(&self, cycles: u32, limit: u32) -> u32 {
        let steps_left = self.last_step.saturating_sub(self.record.now.step);
        let earliest_end = steps_left.saturating_mul(SHORTEST_STEP).saturating_add(cycles.into());
        earliest_end.min(limit.into()) as u32
    }

    #[inline(always)]
    fn stops_before(&self, pc: u16) -> bool {
        self.is_marked(Access::Execute, pc)
    }

    #[inline]
    fn has_news(&mut self, cpu: &Z80) -> bool {
        let step = self.record.now.step;
        let is_at_a_stop = if cpu.halted { !cpu.iff1 } else { self.stops_before(cpu.pc) };
        std::mem::replace(&mut self.reported_step, step) != step
            && (is_at_a_stop || step >= self.last_step || !self.hits.is_empty())
    }

    #[inline(always)]
    fn read(&mut self, address: u16, value: u8) -> bool {
        self.check(Access::Read, address, address, value)
    }

    #[inline(always)]
    fn write(&mut self, page: usize, address: u16, value: u8) -> bool {
        self.note_write(page, address, value)
    }

    #[inline]
    fn input(&mut self, port: u16, value: u8, devices: &Devices) -> bool {
        let is_from_disk = port as u8 == DISK_DATA_PORT && devices.dos_paged();
        (is_from_disk && self.take_disk_byte(value, devices))
            | self.check(Access::Input, port & 0xFF, port, value)
    }

    #[inline]
    fn output(&mut self, port: u16, value: u8, devices: &Devices) -> bool {
        let is_command = port as u8 == DISK_COMMAND_PORT && devices.dos_paged();
        if is_command {
            self.record.disk_byte = None;
            self.hit(Hit::DiskCommand(value));
        }
        is_command | self.check(Access::Output, port & 0xFF, port, value)
    }

    #[inline(always)]
    fn push(&mut self, slot: u16) -> bool {
        let runaway = self.record.stack.push(self.record.last_pc, slot);
        runaway.is_some_and(|depth| self.hit(Hit::Runaway(depth)))
    }

    #[inline]
    fn call(&mut self, slot: u16, return_to: u16, routine: u16, page: Page) -> bool {
        let runaway = self.record.stack.call(self.record.last_pc, slot, return_to, routine, page);
        runaway.is_some_and(|depth| self.hit(Hit::Runaway(depth)))
    }

    #[inline]
    fn ret(&mut self, slot: u16, target: u16) -> bool {
        self.record.stack.ret(self.record.now, self.record.last_pc, slot, target);
        self.awaited_slot.is_some_and(|awaited| slot >= awaited) && self.hit(Hit::Return)
    }
}
