//! The emulated Spectrum. It knows no window, sound card or file.
//!
//! A [`Machine`] has four parts:
//!
//! - A *board* is the CPU, the memory and the reading of the screen. `own` is ours, and serves every
//!   `model` of a table. `rustzx` adapts rustzx-core's 48K and 128K.
//! - The `devices` are everything behind a port, for either board: the keyboard, the sound chips,
//!   the Kempston mouse and joystick, the tape deck and the disk interface.
//! - The `outputs` are the picture and the sound. The two parts above are the machine's `State`,
//!   and these are not.
//! - The `services` type, and load and save tapes. A board runs until a limit or one of the `stops`,
//!   and the stop's owner then has its turn.
//!
//! A `tape` is what the deck plays. A `recording` is played or made by a run of its own, in place of
//! the board's.
//!
//! ```
//! use zxsnake::spectrum::{Machine, Model};
//!
//! let mut machine = Machine::bare(Model::Sinclair48);
//! machine.type_text("PRINT 6*7\n").unwrap();
//! machine.run_frames(150);
//! assert_eq!(machine.screen_text()[0], "42");
//! ```

pub(crate) mod basic;
mod board;
mod cheat;
mod clock;
mod config;
mod devices;
mod disk_interface;
pub(crate) mod formats;
mod hardware;
mod inspection;
mod machine;
mod model;
mod outputs;
mod own;
mod picture;
mod recording;
mod rustzx;
mod saved;
mod screen;
mod services;
mod snapshot;
mod stops;
mod tape;
mod tape_controls;
#[cfg(test)]
mod tests;

pub(crate) use cheat::Cheat;
pub use config::{Config, ConfigError, CpuSpeed, DosConfig};
pub use devices::{Chord, Joystick, Key, MouseButton};
pub(crate) use devices::{TapeEvent, TapePosition, TapeSpeed};
pub use disk_interface::MagicButtonError;
pub(crate) use hardware::{Core, Hardware, HardwareError, MemorySize};
pub(crate) use inspection::{Beam, Change, Controls, Outline};
pub(crate) use machine::State;
pub use machine::{Machine, NotReached, SnapshotError};
pub use model::Model;
pub use outputs::sound::StereoSample;
pub(crate) use own::{
    Access, Call, CallStack, Hit, Moment, OddReturn, Page, Probe, Record, Written,
};
pub(crate) use picture::Framing;
pub use picture::Picture;
pub(crate) use recording::{RecordingMark, ReplayStatus};
pub use rustzx::roms::font as rom_font;
pub(crate) use saved::{JoystickKind, PackedState, SnapshotFile};
pub use screen::SCREEN_SIZE;
pub(crate) use screen::{SCREEN_ADDRESS, picture as screen_picture};
pub use services::typing::UntypableChar;
pub(crate) use services::typing::typable;
pub(crate) use snapshot::RegistersReport;
pub use snapshot::{AyState, BANK_SIZE, Registers, Snapshot};
pub use tape::Tape;
pub(crate) use tape::{Cassette, FileKind, Header, TapeEntry};
pub(crate) use tape_controls::LOAD_PROGRAM;
