//! The board as other emulators' snapshots have it: its registers, and no command under way.

use super::drives::Direction;
use super::wd1793::Register;
use super::{Beta128, DRIVE_COUNT, Time, latch};

#[derive(Clone, Copy)]
pub(crate) struct Registers {
    pub latch: u8,
    pub track: u8,
    pub sector: u8,
    pub data: u8,
    pub status: u8,
    /// Whether the last step was towards cylinder 0.
    pub steps_out: bool,
}

impl Beta128 {
    pub(crate) fn registers(&self, now: Time) -> Registers {
        // Reading changes the lines, so a copy is read.
        let mut controller = self.controller.clone();
        let [status, track, sector, data] =
            [Register::Command, Register::Track, Register::Sector, Register::Data]
                .map(|register| controller.read(now, register, &self.drives));
        let selection = self.drives.selection();
        let bit = |bit: u8, set: bool| if set { bit } else { 0 };
        let latch = selection.drive
            | bit(latch::RUN, !controller.is_held_in_reset())
            | bit(latch::HEAD_LOAD_TIMING, !controller.hlt_is_low)
            | bit(latch::SIDE_0, selection.side == 0)
            | bit(latch::SINGLE_DENSITY, selection.single_density);
        let steps_out = controller.direction == Direction::Out;
        Registers { latch, track, sector, data, status, steps_out }
    }

    /// In steps from the rim.
    pub(crate) fn head(&self, drive: usize) -> u8 {
        self.drives.head(drive)
    }

    /// Ends any command, and moves the heads that are given. If that of the selected drive is not, it
    /// goes where the track register says.
    pub(crate) fn set_registers(
        &mut self,
        now: Time,
        registers: Registers,
        mut heads: [Option<u8>; DRIVE_COUNT],
    ) {
        const FORCE_INTERRUPT: u8 = 0xD0;
        const NOT_READY: u8 = 0x80;
        // A latch of zero would hold the controller in reset, and only means that it was never set.
        let latch = if registers.latch == 0 { latch::USUAL } else { registers.latch };
        heads[usize::from(latch & latch::DRIVE)].get_or_insert(registers.track);
        self.write(now, 0xFF, latch);
        for (port, value) in [
            (0x1F, FORCE_INTERRUPT),
            (0x3F, registers.track),
            (0x5F, registers.sector),
            (0x7F, registers.data),
        ] {
            self.write(now, port, value);
        }
        let is_turning = registers.status & NOT_READY == 0 && latch & latch::RUN != 0;
        self.controller.direction =
            if registers.steps_out { Direction::Out } else { Direction::In };
        self.rearrange(now, |drives| {
            for (drive, head) in heads.into_iter().enumerate() {
                head.into_iter().for_each(|head| drives.set_head(drive, head));
            }
            if is_turning {
                drives.start_motor(now);
            }
        });
    }
}
