//! Opens a minifb window, or says why there is none.

use anyhow::anyhow;
use minifb::{ScaleMode, Window, WindowOptions};

/// `with_alpha` asks for 32 bits a pixel, whatever the screen has. minifb then leaves off the frame.
pub fn new_window(title: &str, size: (usize, usize), with_alpha: bool) -> anyhow::Result<Window> {
    let options = WindowOptions {
        resize: true,
        scale_mode: ScaleMode::UpperLeft,
        transparency: with_alpha,
        borderless: with_alpha,
        ..Default::default()
    };
    Window::new(title, size.0, size.1, options)
        .map_err(|why| no_window(&format!("is there a display? ({why})")))
}

pub fn no_window(cause: &str) -> anyhow::Error {
    anyhow!(
        "no window can be opened; {cause}\n\
         These work without one: battle, show, explain, league, evolve, disk, history, timing, \
         titles, export, and play or run with --headless --frames N"
    )
}
