//! The emulated Spectrum. It knows no window, sound card or file.
//!
//! A [`Machine`] is a *board* and its *devices*. The board is the CPU, the memory and the drawing
//! of the paper: `sinclair` adapts rustzx-core for the 48K and the 128K, and `pentagon` is a bus of
//! our own around rustzx-z80. Everything behind a port is shared, and is found in `devices`: the
//! keyboard, the border, the beeper and the AY, the Kempston mouse and joystick, the tape deck and
//! the disk interface.
//!
//! A board runs until its frame ends or it comes to a marked address. At such stops `tape` does the
//! work of the ROM's LOAD and SAVE, and `typing` learns that the machine is waiting for a key.
//!
//! ```
//! use zxsnake::spectrum::{Machine, Model};
//!
//! let mut machine = Machine::bare(Model::Sinclair48);
//! machine.type_text("PRINT 6*7\n").unwrap();
//! machine.run_frames(150);
//! assert_eq!(machine.screen_text()[0], "42");
//! ```

mod board;
mod config;
mod devices;
mod dos;
pub(crate) mod formats;
mod kempston;
mod keyboard;
mod machine;
mod model;
mod pentagon;
mod picture;
mod screen;
mod sinclair;
mod snapshot;
mod sound;
mod tape;
mod typing;

pub use config::{Config, ConfigError, CpuSpeed, DosConfig};
pub use kempston::{Joystick, MouseButton};
pub use keyboard::{Chord, Key};
pub use machine::{Machine, NotReached, SnapshotError};
pub use model::Model;
pub use picture::Picture;
pub use screen::SCREEN_SIZE;
pub use sinclair::roms::font as rom_font;
pub use snapshot::{AyState, BANK_SIZE, Registers, Snapshot};
pub use sound::StereoSample;
pub use tape::Tape;
pub use typing::UntypableChar;
pub(crate) use typing::typable;
