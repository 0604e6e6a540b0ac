//! The disk interface's place in the machine: its ROM, when that is paged in, and where programs
//! enter it. Not emulated: the Magic button.

use std::collections::BTreeSet;

use super::DosConfig;
use super::model::INTERRUPT_LENGTH;
use crate::beta::Beta128;

const HALT: u8 = 0x76;

/// Whether an opcode fetch from `address` pages DOS in, given that the 48K ROM is selected.
#[inline]
pub(super) const fn pages_in(address: u16) -> bool {
    address >> 8 == 0x3D
}

/// Whether an opcode fetch from `address` pages DOS out.
#[inline]
pub(super) const fn pages_out(address: u16) -> bool {
    address >= 0x4000
}

pub(super) struct Dos {
    pub beta: Beta128,
    pub rom: Vec<u8>,
    pub paged: bool,
    watch: Option<EntryWatch>,
}

/// One instruction, as the watch on the ROM's entries needs to know it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Where it began, and how many T-states into the frame.
    pub from: u16,
    pub began: u32,
    /// Whether it came from the DOS ROM.
    pub in_dos: bool,
    /// The next instruction, which comes from the DOS ROM.
    pub to: u16,
}

/// Finds the programs that jump to a place where this ROM has no routine for them.
struct EntryWatch {
    landings: BTreeSet<u16>,
    unsupported: Vec<u16>,
}

impl Dos {
    pub fn new(config: DosConfig) -> Self {
        let watch =
            config.landings.map(|landings| EntryWatch { landings, unsupported: Vec::new() });
        Self { beta: Beta128::new(config.drives), rom: config.rom, paged: false, watch }
    }

    pub fn unsupported_entries(&self) -> &[u16] {
        self.watch.as_ref().map_or(&[], |watch| &watch.unsupported)
    }

    pub fn is_watched(&self) -> bool {
        self.watch.is_some()
    }

    /// Checks a step that leads to an instruction of the DOS ROM.
    #[inline]
    pub fn check(&mut self, step: Step) {
        let Some(watch) = &mut self.watch else { return };
        let opcode = step.in_dos.then(|| self.rom.get(usize::from(step.from))).flatten().copied();
        // A Sinclair learns the time a step late and to the nearest four, so the margin is wide.
        let may_be_interrupted = step.began < 2 * INTERRUPT_LENGTH;
        if may_be_interrupted && step.in_dos {
            // The handler will come back here, and nothing can be said of where this step went.
            // It may have begun in RAM, as DOS stays in until the first fetch from there.
            watch.landings.extend(opcode.map(|opcode| step.from + u16::from(opcode == HALT)));
        } else if opcode.is_none_or(|opcode| has_returned(opcode, step))
            && !watch.landings.contains(&step.to)
            && !watch.unsupported.contains(&step.to)
        {
            watch.unsupported.push(step.to);
        }
    }
}

fn has_returned(opcode: u8, step: Step) -> bool {
    let is_conditional_ret = opcode & 0xC7 == 0xC0;
    opcode == 0xC9 || is_conditional_ret && step.to != step.from + 1
}
