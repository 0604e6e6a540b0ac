//! What the host knows of SNAKE: a few addresses that its generator exports. The game needs none
//! of this help, and runs the same without it.

use crate::host::assets;
use crate::snake::{Snake, record};
use crate::spectrum::Machine;

const SYMBOLS: &str = "snake.sym";

pub struct Game {
    entry: u16,
    slots: u16,
    guest_count: u16,
    pointer: u16,
    hurry: u16,
    unsaved: u16,
    /// A stored record for each snake that the user named on the command line.
    guests: Vec<[u8; record::SIZE]>,
    /// Until the game has reached its entry, its addresses hold other things.
    running: bool,
}

impl Game {
    pub fn new(from_disk: bool, guests: &[Snake]) -> anyhow::Result<Self> {
        let symbol = |name| assets::symbol(SYMBOLS, name);
        Ok(Self {
            entry: symbol(if from_disk { "disk_entry" } else { "tape_entry" })?,
            slots: symbol("slots")?,
            guest_count: symbol("guests")?,
            pointer: symbol("pointer")?,
            hurry: symbol("hurry")?,
            unsaved: symbol("unsaved")?,
            guests: guests.iter().map(record::to_bytes).collect(),
            running: false,
        })
    }

    /// A name that changes with the addresses, so that no snapshot meets those of another build.
    pub fn edition(&self) -> String {
        let addresses = [self.entry, self.pointer, self.hurry, self.unsaved];
        let mixed = addresses.iter().fold(0u16, |mixed, address| mixed.rotate_left(5) ^ address);
        format!("snake-{mixed:04x}")
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub(super) fn set_running(&mut self, running: bool) {
        self.running = running;
    }

    pub(super) fn run_frame(&mut self, machine: &mut Machine) {
        if !self.running {
            if machine.run_until(self.entry, 1).is_err() {
                return;
            }
            self.running = true;
            if !self.guests.is_empty() {
                machine.poke(self.slots, self.guests.as_flattened());
                machine.poke(self.guest_count, &[self.guests.len() as u8]);
            }
        }
        machine.run_frame();
    }

    /// Where the game's pointer is on the paper, if it is following the mouse just now.
    pub(super) fn pointer(&self, machine: &Machine) -> Option<[i32; 2]> {
        let follows = self.running && !self.is_in_a_hurry(machine);
        follows.then(|| machine.peek_word(self.pointer).to_le_bytes().map(i32::from))
    }

    pub(super) fn is_in_a_hurry(&self, machine: &Machine) -> bool {
        self.running && machine.peek(self.hurry) != 0
    }

    /// The game saves when it sees fit, and takes no input meanwhile.
    pub(super) fn is_autosaving(&self, machine: &Machine) -> bool {
        self.is_in_a_hurry(machine) && self.has_unsaved(machine)
    }

    pub(super) fn has_unsaved(&self, machine: &Machine) -> bool {
        self.running && machine.peek(self.unsaved) != 0
    }
}
