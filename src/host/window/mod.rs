//! Runs a session in a window, in real time, with sound.
//!
//! `display` is the minifb window on its `desktop`, and draws a `canvas` with an `overlay`. The
//! rest runs on another thread, at the far end of the `link`, where `running` keeps the `pace`.
//! `input` sends key `strokes`, the mouse and the `gamepad` to the `controls`, to the `menu`, or
//! through the `keymap` to the Spectrum's `keyboard`. The menu shows as a `panel`, and what it and
//! the controls ask for is done in `commands`. The `settings` outlast the run.

mod canvas;
mod commands;
mod controls;
mod desktop;
mod display;
mod drive_view;
mod event;
mod font;
mod gamepad;
mod input;
mod keyboard;
mod keymap;
mod link;
mod menu;
mod overlay;
mod pace;
mod panel;
mod rewind;
mod running;
mod settings;
mod strokes;
#[cfg(test)]
mod tests;

use self::display::Display;
use self::keymap::Arrows;
pub use self::link::Link;
pub use self::running::Terms;
use self::running::Window;
use self::settings::{MOST_SCALE, Settings};
use super::emulator::Emulator;
use super::program::Program;
use super::signals::StopRequest;
use super::text;

#[derive(clap::Args)]
#[command(next_help_heading = "Window (F1 opens its menu)")]
pub struct Options {
    /// The window's first size, in multiples of 320 by 240 [default: as last set, at first 3]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(MOST_SCALE)))]
    scale: Option<u8>,
    /// What the arrow keys are [default: kempston under `play`, a snapshot's joystick, else as last set]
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
    let scale = options.scale.unwrap_or_else(|| Settings::read().unwrap_or_default().scale);
    link::join(Display::open(&running::title_of(program), scale.into())?, job)
}

/// Returns when the user quits, or after the frames of the `terms`.
pub fn run(
    link: Link,
    emulator: &mut Emulator,
    options: &Options,
    terms: Terms,
    stop: &StopRequest,
) -> anyhow::Result<()> {
    let stored = Settings::read().inspect_err(|why| text::tell(&format!("{why:#}")));
    let mut settings = stored.unwrap_or_default();
    // Flags hold for this run only.
    if let Some(scale) = options.scale {
        (settings.scale, settings.full_screen) = (scale, false);
    }
    settings.muted |= options.mute;
    settings.drive_mode = terms.drive_mode.unwrap_or(settings.drive_mode);
    settings.tape_speed = terms.tape_speed.unwrap_or(settings.tape_speed);
    Window::new(link, emulator, settings, options.arrows, terms).run(stop)
}
