//! The three machines, as a table.

use std::time::Duration;

use super::clock::TStates;

/// Which Spectrum is emulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Model {
    /// The 48K, issue 3. It has no AY.
    Sinclair48,
    /// The 128K.
    Sinclair128,
    /// The Pentagon 128: a longer frame, no contention and no floating bus.
    Pentagon,
}

/// All in which the models differ.
pub(super) struct Design {
    name: &'static str,
    pub clock_hz: u32,
    pub raster: Raster,
    /// How many of the CPU's cycles INT stays low for, from the start of a frame.
    pub interrupt_length: u32,
    /// A bit for each bank that the CPU shares with a ULA, which makes it wait. Such a ULA also
    /// snows, and leaves what it reads on the floating bus.
    pub contended_banks: u8,
    pub paging: PagingPort,
    pub has_ay: bool,
    /// Kempston wired the left button to bit 1, and the Pentagon's makers to bit 0.
    pub left_mouse_button: u8,
}

/// When port 7FFD takes what is on the data bus.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PagingPort {
    Absent,
    OnWrite,
    /// The 128K does not tell a read from a write.
    OnAnyAccess,
}

/// When the picture is drawn, in T-states at normal speed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Raster {
    pub line: u32,
    pub lines: u32,
    /// From the interrupt to the top left pixel of the paper.
    pub first_pixel: u32,
    /// When two cells' bitmaps are read, in the eight T-states that draw them. Each attribute follows.
    pub cell_reads: [u32; 2],
    /// The border takes a new colour only this often.
    pub border_step: u32,
    /// From the second T-state of a write to port FE until the border has the colour.
    pub border_delay: u32,
}

const SINCLAIR_48: Design = Design {
    name: "48k",
    clock_hz: 3_500_000,
    raster: Raster {
        line: 224,
        lines: 312,
        first_pixel: 14_336,
        cell_reads: [2, 4],
        border_step: 4,
        border_delay: 0,
    },
    interrupt_length: 32,
    contended_banks: 0b0010_0000,
    paging: PagingPort::Absent,
    has_ay: false,
    left_mouse_button: 0b10,
};

const SINCLAIR_128: Design = Design {
    name: "128k",
    clock_hz: 3_546_900,
    raster: Raster { line: 228, lines: 311, first_pixel: 14_362, ..SINCLAIR_48.raster },
    interrupt_length: 36,
    contended_banks: 0b1010_1010,
    paging: PagingPort::OnAnyAccess,
    has_ay: true,
    left_mouse_button: 0b10,
};

const PENTAGON: Design = Design {
    name: "pentagon",
    clock_hz: 3_500_000,
    raster: Raster {
        line: 224,
        lines: 320,
        first_pixel: 17_988,
        cell_reads: [0, 4],
        border_step: 1,
        border_delay: 2,
    },
    interrupt_length: 32,
    contended_banks: 0,
    paging: PagingPort::OnWrite,
    has_ay: true,
    left_mouse_button: 0b01,
};

impl Model {
    pub(super) const ALL: [Self; 3] = [Self::Sinclair48, Self::Sinclair128, Self::Pentagon];

    #[inline]
    pub(super) const fn design(self) -> &'static Design {
        &[SINCLAIR_48, SINCLAIR_128, PENTAGON][self as usize]
    }

    /// The name that the command line and reports use: `48k`, `128k` or `pentagon`.
    pub const fn name(self) -> &'static str {
        self.design().name
    }

    /// Whether the model has eight RAM banks, port 7FFD and the AY.
    pub const fn has_128k(self) -> bool {
        !matches!(self.design().paging, PagingPort::Absent)
    }

    /// T-states in a frame, at normal speed.
    pub const fn frame_t_states(self) -> u32 {
        self.design().raster.line * self.design().raster.lines
    }

    /// How long a frame lasts on the real machine. No model makes exactly 50 a second.
    pub const fn frame_duration(self) -> Duration {
        let nanos = self.frame_t_states() as u64 * 1_000_000_000 / self.design().clock_hz as u64;
        Duration::from_nanos(nanos)
    }

    pub(super) const fn frame_end(self) -> TStates {
        TStates(self.frame_t_states())
    }
}
