//! Finds the machine that a tape wants, which its file does not say, by trying it unseen.

use super::media::{Autostart, Kind, Media};
use super::tape_command::TapeCommand;
use crate::spectrum::{Cassette, LOAD_PROGRAM, Machine, Model};

/// Long enough for a BASIC loader, whose loads take no time, and short enough not to be noticed.
const TRIAL_FRAMES: u32 = 400;
const RESET: u16 = 0x0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TapeSetup {
    pub model: Model,
    /// Whether a 128K loads it from 48 BASIC, with paging left open, in place of its menu.
    pub from_48_basic: bool,
    /// Whether the tape resets every machine that was tried, and so may mean to.
    pub resets_anyway: bool,
}

impl TapeSetup {
    /// How to load the tape. Only one of the user's that is about to start is tried.
    pub fn choose(media: &mut Media, model: Option<Model>, autostart: Autostart) -> Self {
        let starts = media.first == Some(Kind::Tape) && autostart == Autostart::Usual;
        let Some(tape) = media.tape.as_ref().filter(|_| starts && media.name.is_some()) else {
            return Self::usual(model);
        };
        let (setup, notice) = Self::find(tape, model);
        let advice = TapeCommand::of(tape).and_then(|command| command.notice);
        media.warn(notice.into_iter().chain(advice));
        setup
    }

    fn usual(model: Option<Model>) -> Self {
        let model = model.unwrap_or(Model::Sinclair128);
        Self { model, from_48_basic: false, resets_anyway: false }
    }

    /// The first setup that `tape` does not reset, and a notice if that is not the usual one.
    /// `model` is what the user asked for.
    fn find(tape: &Cassette, model: Option<Model>) -> (Self, Option<String>) {
        let usual = Self::usual(model);
        if !usual.model.has_128k() || !usual.is_reset_by(tape) {
            return (usual, None);
        }
        let others = [
            (Self { from_48_basic: true, ..usual }, "from 48 BASIC"),
            (Self { model: Model::Sinclair48, ..usual }, "on a 48K"),
        ];
        let mut allowed =
            others.into_iter().filter(|(other, _)| model.is_none_or(|model| model == other.model));
        match allowed.find(|(other, _)| !other.is_reset_by(tape)) {
            Some((other, how)) => (
                other,
                Some(format!("The tape crashes from the 128K's menu, so it is loaded {how}")),
            ),
            None => {
                let notice = "The tape resets this machine; it may need another --machine";
                (Self { resets_anyway: true, ..usual }, Some(notice.into()))
            }
        }
    }

    /// What is left to try when this one has crashed too late for the trial, and how to say so.
    pub fn after_crash(self, model: Option<Model>) -> (Option<Self>, &'static str) {
        match model {
            None if self.model.has_128k() => (
                Some(Self::usual(Some(Model::Sinclair48))),
                "The tape crashed the 128K, so it is loaded again on a 48K",
            ),
            _ => (None, "The tape reset the machine; it may be damaged, or need another --machine"),
        }
    }

    pub fn start(self, machine: &mut Machine) {
        match TapeCommand::of(&machine.tape()) {
            Some(command) => machine.autoload_tape_from_48_basic(&command.text),
            None if self.from_48_basic => machine.autoload_tape_from_48_basic(LOAD_PROGRAM),
            None => machine.autoload_tape(),
        }
    }

    fn is_reset_by(self, tape: &Cassette) -> bool {
        let mut machine = Machine::bare(self.model);
        machine.insert_cassette(tape.clone().into());
        self.start(&mut machine);
        machine.run_until(RESET, TRIAL_FRAMES).is_ok()
    }
}
