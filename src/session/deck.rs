//! The user's hand on the tape deck.

use std::sync::Arc;

use anyhow::ensure;

use super::runner::Runner;
use super::setup::Setup;
use crate::spectrum::{Cassette, Machine, TapeSpeed};
use crate::text::counted;

const NO_TAPE: &str = "There is no tape in the deck";

impl Runner {
    pub fn insert_tape(&mut self, tape: Cassette) {
        self.notices
            .push(format!("The tape is in, with {}", counted(tape.entries().len(), "block")));
        self.machine.insert_cassette(tape.into());
    }

    pub fn eject_tape(&mut self) {
        self.work_deck("The tape is out", |machine| machine.insert_cassette(Arc::default()));
    }

    pub fn play_tape(&mut self) {
        self.work_deck("The tape plays", Machine::play_tape);
    }

    pub fn stop_tape(&mut self) {
        self.work_deck("The tape is stopped", Machine::stop_tape);
    }

    pub fn wind_tape(&mut self, index: usize) -> anyhow::Result<()> {
        let (blocks, number) = (self.machine.tape_blocks(), index.saturating_add(1));
        ensure!(!blocks.is_empty(), NO_TAPE);
        let count = counted(blocks.len(), "block");
        ensure!(index < blocks.len(), "The tape has no block {number}; it has {count}");
        let notice = format!("The tape is at block {number}, {}", blocks[index].description);
        self.work_deck(&notice, |machine| machine.wind_tape(index));
        Ok(())
    }

    /// It is the user's setting, and so holds for any moment that the machine goes back to.
    pub fn set_tape_speed(&mut self, speed: TapeSpeed) {
        self.setup.tape_speed = speed;
        self.machine.set_tape_speed(speed);
    }

    /// Starts the tape again on another model, if there is one to try.
    pub fn recover_from_crash(&mut self) -> anyhow::Result<()> {
        (self.has_tape_crashed, self.starter.progress.tape_watch) = (false, 0);
        let (next, notice) = self.starter.tape_setup.after_crash(self.setup.demanded_model());
        self.notices.push(notice.into());
        let Some(next) = next else { return Ok(()) };
        let (setup, file) =
            (Setup { model: Some(next.model), ..self.setup.clone() }, self.machine.snapshot_file());
        self.rebuild(setup, &file, self.machine.beta().is_some())?;
        self.starter.tape_setup = next;
        self.restart()
    }

    fn work_deck(&mut self, notice: &str, work: impl FnOnce(&mut Machine)) {
        let has_tape = !self.machine.tape_blocks().is_empty();
        if has_tape {
            work(&mut self.machine);
        }
        self.notices.push(if has_tape { notice } else { NO_TAPE }.to_owned());
    }
}
