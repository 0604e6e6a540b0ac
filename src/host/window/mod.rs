//! Runs a session in a window, in real time, with sound.
//!
//! `display` is the minifb window on its `desktop`, and draws a `canvas` with an `overlay`. The
//! rest runs on another thread, at the far end of the `link`. Key `strokes` go to the
//! `controls`, to a help page or the `picker`, or through the `keymap` to the Spectrum's
//! `keyboard`. The `pace` says when the next frame is due.

mod canvas;
mod controls;
mod desktop;
mod display;
mod event;
mod input;
mod keyboard;
mod keymap;
mod link;
mod overlay;
mod pace;
mod picker;
mod rewind;
mod running;
mod strokes;

use std::path::Path;

use self::display::Display;
use self::keymap::Arrows;
pub use self::link::Link;
use self::running::Window;
use super::capture::Wav;
use super::emulator::Emulator;
use super::program::Program;
use super::signals::StopRequest;
use super::text;

#[derive(clap::Args)]
#[command(next_help_heading = "Window (F1 lists its keys)")]
pub struct Options {
    /// The window's first size, in multiples of 320 by 240
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=12))]
    scale: u8,
    /// What the arrow keys are [default: kempston under `play`, a snapshot's joystick, else cursor]
    #[arg(long, value_name = "MODE")]
    arrows: Option<Arrows>,
    /// Start with the sound off
    #[arg(long)]
    mute: bool,
}

/// Opens a window that is named after a program, and does `job` with it on another thread.
pub fn open<T: Send>(
    program: &Program,
    options: &Options,
    job: impl FnOnce(Link) -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    let title = match program.file().and_then(Path::file_name) {
        Some(name) => format!("{} - zxsnake", text::printable(&name.to_string_lossy())),
        None => "zxsnake".into(),
    };
    link::join(Display::open(&title, options.scale.into())?, job)
}

/// Returns when the user quits, or after `frames`.
pub fn run(
    link: Link,
    emulator: &mut Emulator,
    options: &Options,
    frames: Option<u64>,
    wav: Option<&mut Wav>,
    stop: &StopRequest,
) -> anyhow::Result<()> {
    Window::new(link, emulator, options.arrows, options.mute, frames, wav).run(stop)
}
