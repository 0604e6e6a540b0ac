//! What minifb needs on each kind of desktop, to open a window and to report truly of it.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other;
#[cfg(target_os = "linux")]
mod x11_clicks;

use anyhow::anyhow;
use minifb::{ScaleMode, Window, WindowOptions};

#[cfg(target_os = "linux")]
pub use self::linux::Desktop;
#[cfg(not(target_os = "linux"))]
pub use self::other::Desktop;

/// `with_alpha` asks for 32 bits a pixel, whatever the screen has. minifb then leaves off the frame.
fn new_window(title: &str, size: (usize, usize), with_alpha: bool) -> anyhow::Result<Window> {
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

fn no_window(cause: &str) -> anyhow::Error {
    anyhow!(
        "no window can be opened; {cause}\n\
         These work without one: battle, show, explain, league, evolve, disk, history, timing, \
         titles, export, and play or run with --headless --frames N"
    )
}
