//! What the host knows of SNAKE: a few addresses that its generator exports. The game needs none
//! of this help, and runs the same without it.

mod exchange;
mod restore;
mod start;

use anyhow::Context;

use self::exchange::Snakes;
use self::restore::Restored;
pub use self::start::start;
use super::importing::OpenGame;
use super::program::Edition;
use crate::assets;
use crate::disk::Image;
use crate::session::{Assistant, DiskChange};
use crate::snake::slots::{self, SavedSlots};
use crate::snake::{Arena, MAX_SNAKES, NAME_LENGTH, Snake, arena_block, record};
use crate::spectrum::{Machine, Model, Snapshot};

pub const TITLE: &str = "SNAKE";
/// Where every edition keeps its slots, so that they can be found in the snapshot of any.
const SLOTS: u16 = 0x6200;
/// In the byte of their format, while a puzzle has their place. They are then at the end of a bank.
const BORROWED: u8 = 0xFF;
const PARKING_BANK: usize = 3;

pub struct Game {
    from_disk: bool,
    /// Changes with the game's code, so that no snapshot meets the addresses of another build.
    edition: u32,
    entry: u16,
    idle: u16,
    guest_count: u16,
    given_arena: u16,
    arena_is_given: u16,
    pointer: u16,
    hurry: u16,
    unsaved: u16,
    disk: DiskMemory,
    /// A stored record for each snake that the user named on the command line.
    guests: Vec<u8>,
    /// The arena for this run, in place of the game's own choice.
    arena: Option<Arena>,
    /// Until the game has reached its entry, its addresses hold other things.
    running: bool,
    /// From the entry until the first screen takes input.
    starting: bool,
    /// While the machine goes back in time, what the game is to learn of its disk.
    restored: Option<Restored>,
    /// It lasts as long as the session that holds the user's disk.
    _mark: Option<OpenGame>,
}

/// Where the game remembers what is on its disk.
struct DiskMemory {
    slots_place: u16,
    saved_generation: u16,
    saved_sums: u16,
    keeping_apart: u16,
    kept_files: u16,
}

impl Game {
    pub fn new(from_disk: bool, model: Model, guests: &[Snake]) -> anyhow::Result<Self> {
        // The disk starts the 128K edition wherever it can.
        let (symbols, code) = if from_disk && model.has_128k() {
            ("snake128.sym", "snake.trd")
        } else {
            ("snake.sym", "snake.tap")
        };
        let symbol = |name| assets::symbol(symbols, name);
        anyhow::ensure!(symbol("slots")? == SLOTS, "{symbols}: the slots have moved");
        Ok(Self {
            from_disk,
            edition: crc32fast::hash(assets::file(code)?),
            entry: symbol(if from_disk { "disk_entry" } else { "tape_entry" })?,
            idle: symbol("nothing_to_do")?,
            guest_count: symbol("guests")?,
            given_arena: symbol("given_arena")?,
            arena_is_given: symbol("arena_is_given")?,
            pointer: symbol("pointer")?,
            hurry: symbol("hurry")?,
            unsaved: symbol("unsaved")?,
            disk: DiskMemory {
                slots_place: symbol("slots_place")?,
                saved_generation: symbol("saved_generation")?,
                saved_sums: symbol("saved_sums")?,
                keeping_apart: symbol("keeping_apart")?,
                kept_files: symbol("kept_files")?,
            },
            guests: guests.iter().flat_map(record::to_bytes).collect(),
            arena: None,
            running: false,
            starting: false,
            restored: None,
            _mark: None,
        })
    }

    pub fn edition(&self) -> Edition {
        let (prefix, first) = match self.from_disk {
            true => ("snake-disk-", "snake-d1ed"),
            false => ("snake-tape-", "snake-51ee"),
        };
        let (checksum, work) = (self.edition, "the slots");
        Edition { prefix, checksum, first, work, title: TITLE, exchange: &Snakes }
    }

    fn has_unsaved(&self, machine: &Machine) -> bool {
        self.running && machine.peek(self.unsaved) != 0
    }

    /// The slots in a snapshot of any edition, if they hold four snakes.
    fn slots_in(snapshot: &Snapshot) -> Option<SavedSlots> {
        if snapshot.peek(SLOTS + slots::VERSION as u16) == Some(BORROWED) {
            let parked: &[u8; slots::COPY_SIZE] = snapshot.ram[PARKING_BANK].last_chunk()?;
            return SavedSlots::from_memory(parked);
        }
        let bytes = (SLOTS..).take(slots::COPY_SIZE).map(|address| snapshot.peek(address));
        SavedSlots::from_memory(&bytes.collect::<Option<Vec<_>>>()?)
    }

    /// Whether the game in a snapshot of this edition saves its slots, as it does without guests.
    fn saves_slots_in(&self, snapshot: &Snapshot) -> bool {
        snapshot.peek(self.disk.keeping_apart) == Some(0)
    }

    /// Tells a game that has gone back in time what is on its disk now. With `None` it leaves the
    /// slots file alone, and saves each snake that changes in a file of its own.
    fn tell_of_disk(&self, machine: &mut Machine, restored: Option<&Restored>) {
        let disk = &self.disk;
        // The files in which it kept snakes may have later versions in them by now.
        machine.poke(disk.kept_files, &[0; MAX_SNAKES * NAME_LENGTH]);
        machine.poke(disk.keeping_apart, &[restored.is_none().into()]);
        if let Some(Restored { slots_file, copy, .. }) = restored {
            machine.poke(disk.slots_place, &[slots_file.first_sector, slots_file.first_track]);
            machine.poke(disk.saved_generation, &[copy.generation()]);
            machine.poke(disk.saved_sums, copy.sums());
        }
    }
}

impl Assistant for Game {
    fn run_frame(&mut self, machine: &mut Machine) {
        if !self.running {
            if machine.run_until(self.entry, 1).is_err() {
                return;
            }
            (self.running, self.starting) = (true, true);
            if !self.guests.is_empty() {
                machine.poke(SLOTS, &self.guests);
                machine.poke(self.guest_count, &[(self.guests.len() / record::SIZE) as u8]);
            }
            if let Some(arena) = &self.arena {
                machine.poke(self.given_arena, &arena_block::to_bytes(arena));
                machine.poke(self.arena_is_given, &[1]);
            }
        }
        if self.starting {
            if machine.run_until(self.idle, 1).is_err() {
                return;
            }
            self.starting = false;
        }
        machine.run_frame();
    }

    fn pointer(&self, machine: &Machine) -> Option<[i32; 2]> {
        let follows = self.running && !self.is_in_a_hurry(machine);
        follows.then(|| machine.peek_word(self.pointer).to_le_bytes().map(i32::from))
    }

    fn is_in_a_hurry(&self, machine: &Machine) -> bool {
        self.running && machine.peek(self.hurry) != 0
    }

    /// The game takes no input while it starts, nor while it saves, which it does when it sees fit.
    fn ignores_input(&self, machine: &Machine) -> bool {
        self.starting || (self.is_in_a_hurry(machine) && self.has_unsaved(machine))
    }

    fn is_running(&self) -> bool {
        self.running
    }

    fn note_running(&mut self) {
        (self.running, self.starting) = (true, false);
    }

    fn note_reset(&mut self) {
        (self.running, self.starting) = (false, false);
    }

    fn will_save(&self, machine: &Machine, has_new_input: bool) -> bool {
        self.running && self.from_disk && (has_new_input || self.has_unsaved(machine))
    }

    fn prepare_to_go_back(
        &mut self,
        past: &Snapshot,
        disk: Option<&Image>,
    ) -> anyhow::Result<Option<DiskChange>> {
        let slots = Self::slots_in(past).filter(|_| self.saves_slots_in(past));
        let restored = disk.zip(slots).map(|(disk, slots)| restore::restore(disk, &slots));
        self.restored = restored.transpose()?.flatten();
        Ok(self.restored.as_ref().map(Restored::change))
    }

    fn note_going_back(&mut self, machine: &mut Machine) {
        self.note_running();
        let restored = self.restored.take();
        self.tell_of_disk(machine, restored.as_ref());
    }

    fn recover_work(
        &mut self,
        snapshot: &Snapshot,
        disk: Option<&Image>,
    ) -> anyhow::Result<Option<DiskChange>> {
        let slots = Self::slots_in(snapshot).context("holds no snakes that this game can read")?;
        let restored = disk.map(|disk| restore::restore(disk, &slots)).transpose()?.flatten();
        self.guests = if restored.is_some() { Vec::new() } else { slots.records().concat() };
        Ok(restored.as_ref().map(Restored::change))
    }
}
