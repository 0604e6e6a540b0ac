//! What a machine gives out. Nothing here has any effect on its future.

mod border;
mod dos_entries;
pub(super) mod paper;
pub(super) mod sound;

use border::Border;
pub(super) use dos_entries::EntryWatch;
use paper::Paper;
use sound::Mixer;

use super::{Hardware, Picture, Tape, TapeEvent};
use crate::beta::Time;

pub(super) struct Outputs {
    /// The last complete frame. `border` and `paper` hold the one that is being drawn.
    pub picture: Picture,
    pub border: Border,
    pub paper: Paper,
    pub mixer: Option<Mixer>,
    /// When programs wrote to the AY, if that is being recorded.
    pub ay_writes: Option<Vec<Time>>,
    /// The blocks that the ROM has saved, until they are collected.
    pub saved_tape: Tape,
    pub tape_event: Option<TapeEvent>,
    pub dos_entries: Option<EntryWatch>,
    /// The writes that were not the CPU's, if a debugger wants to know.
    pub pokes: Option<Vec<Poke>>,
}

pub(super) struct Poke {
    pub start: u16,
    pub length: usize,
    /// The block that was being loaded, if any.
    pub tape_block: Option<usize>,
}

impl Outputs {
    /// Only the picture.
    pub fn new(hardware: &Hardware) -> Self {
        Self {
            picture: Picture::new(),
            border: Border::new(hardware.raster()),
            paper: Paper::new(hardware.raster()),
            mixer: None,
            ay_writes: None,
            saved_tape: Tape::default(),
            tape_event: None,
            dos_entries: None,
            pokes: None,
        }
    }

    /// Carries on for a machine with other timings.
    pub fn adapt_to(&mut self, hardware: &Hardware) {
        self.border = Border::new(hardware.raster());
        self.paper = Paper::new(hardware.raster());
        self.mixer = self.mixer.as_ref().map(|mixer| Mixer::new(hardware.model, mixer.rate()));
    }

    pub fn end_frame(&mut self) {
        self.border.end_frame(&mut self.picture);
        if let Some(mixer) = &mut self.mixer {
            mixer.end_frame();
        }
    }
}
