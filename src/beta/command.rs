//! The WD1793's commands, decoded.

use serde::{Deserialize, Serialize};

use super::drives::Direction;

#[derive(Clone, Copy)]
pub(super) enum Command {
    Position(Positioning),
    Transfer(Transfer),
    ForceInterrupt(Conditions),
}

/// Type I: the commands that move the head.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Positioning {
    pub motion: Motion,
    pub load_head: bool,
    pub verify: bool,
    /// 0 is the fastest and 3 the slowest.
    pub rate: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Motion {
    Restore,
    /// To the track in the data register.
    Seek,
    /// One step; with no direction, the same way as the last.
    Step {
        direction: Option<Direction>,
        update_track: bool,
    },
}

/// Types II and III: the commands that read or write.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub operation: Operation,
    pub settle: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Operation {
    ReadSector(Sectors),
    WriteSector { sectors: Sectors, deleted: bool },
    ReadAddress,
    ReadTrack,
    WriteTrack,
}

impl Operation {
    pub fn writes(self) -> bool {
        matches!(self, Self::WriteSector { .. } | Self::WriteTrack)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Sectors {
    /// Goes on to the next sector number until one is not found.
    pub multiple: bool,
    /// What bit 0 of the ID's side must be, if it matters.
    pub side: Option<u8>,
}

/// Type IV: when to interrupt, until the next command. "On becoming ready" is missing because on
/// this board only a command makes the drive ready.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Conditions {
    pub not_ready: bool,
    pub index_pulse: bool,
    pub at_once: bool,
}

impl Command {
    /// Every byte is some command.
    pub fn decode(code: u8) -> Self {
        let bit = |number: u8| code >> number & 1 == 1;
        let position = |motion| {
            Self::Position(Positioning {
                motion,
                load_head: bit(3),
                verify: bit(2),
                rate: code & 3,
            })
        };
        let step = |direction| position(Motion::Step { direction, update_track: bit(4) });
        let transfer = |operation| Self::Transfer(Transfer { operation, settle: bit(2) });
        let sectors = Sectors { multiple: bit(4), side: bit(1).then_some(u8::from(bit(3))) };
        match code {
            0x00..=0x0F => position(Motion::Restore),
            0x10..=0x1F => position(Motion::Seek),
            0x20..=0x3F => step(None),
            0x40..=0x5F => step(Some(Direction::In)),
            0x60..=0x7F => step(Some(Direction::Out)),
            0x80..=0x9F => transfer(Operation::ReadSector(sectors)),
            0xA0..=0xBF => transfer(Operation::WriteSector { sectors, deleted: bit(0) }),
            0xC0..=0xCF => transfer(Operation::ReadAddress),
            0xD0..=0xDF => Self::ForceInterrupt(Conditions {
                not_ready: bit(1),
                index_pulse: bit(2),
                at_once: bit(3),
            }),
            0xE0..=0xEF => transfer(Operation::ReadTrack),
            0xF0..=0xFF => transfer(Operation::WriteTrack),
        }
    }
}

/// The name of a command, as the data sheet has it.
pub(crate) fn describe_command(code: u8) -> &'static str {
    match Command::decode(code) {
        Command::Position(Positioning { motion, .. }) => match motion {
            Motion::Restore => "Restore",
            Motion::Seek => "Seek",
            Motion::Step { direction: None, .. } => "Step",
            Motion::Step { direction: Some(Direction::In), .. } => "Step in",
            Motion::Step { direction: Some(Direction::Out), .. } => "Step out",
        },
        Command::Transfer(Transfer { operation, .. }) => match operation {
            Operation::ReadSector(_) => "Read sector",
            Operation::WriteSector { .. } => "Write sector",
            Operation::ReadAddress => "Read address",
            Operation::ReadTrack => "Read track",
            Operation::WriteTrack => "Write track",
        },
        Command::ForceInterrupt(_) => "Force interrupt",
    }
}
