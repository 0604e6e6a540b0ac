//! X11, also within a Wayland desktop, and Wayland itself where there is no X server.
//!
//! minifb would rather have Wayland, but there it has no auto-repeat, and in GNOME no frame.

use std::io;

use minifb::Window;
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, Screen, VisualClass};
use x11rb::rust_connection::RustConnection;

use super::opening::{new_window, no_window};
use super::x11_clicks::X11Clicks;
use super::x11_shape;
use crate::host::window::event::{Event, Shape};
use crate::host::window::strokes::Strokes;

pub struct Desktop {
    clicks: Option<X11Clicks>,
    x11_window: Option<u32>,
    is_wayland: bool,
}

impl Desktop {
    /// Call it before the program has a second thread.
    pub fn open(title: &str, size: (usize, usize)) -> anyhow::Result<(Window, Self)> {
        let server = RustConnection::connect(None).ok();
        steer_minifb(server.is_some());
        let screen = server.as_ref().map(|(server, number)| &server.setup().roots[*number]);
        let with_alpha = screen.map(needs_alpha).transpose()?.unwrap_or(false);
        let window = with_output_as_errors(|| new_window(title, size, with_alpha))?;

        let handle = window.window_handle().map(|handle| handle.as_raw());
        let is_wayland = matches!(handle, Ok(RawWindowHandle::Wayland(_)));
        let (mut clicks, mut x11_window) = (None, None);
        if let (Some((server, _)), Ok(RawWindowHandle::Xlib(handle))) = (server, handle) {
            let id = u32::try_from(handle.window)?;
            if with_alpha {
                give_frame_back(&server, id);
            }
            (clicks, x11_window) = (X11Clicks::listen(server, id), Some(id));
        }
        Ok((window, Self { clicks, x11_window, is_wayland }))
    }

    pub fn can_reshape(&self) -> bool {
        self.x11_window.is_some()
    }

    /// It is only a wish, which the window manager may turn down too.
    pub fn reshape(&self, shape: Shape) {
        let _ = self.x11_window.map(|window| x11_shape::reshape(window, shape));
    }

    pub fn has_focus(&self, window: &mut Window) -> bool {
        window.is_active()
    }

    /// How far the wheel has been turned up.
    pub fn wheel(&self, window: &Window) -> f32 {
        let (_, turn) = window.get_scroll_wheel().unwrap_or_default();
        if self.is_wayland { -turn } else { turn }
    }

    /// Adds what minifb does not report.
    pub fn gather(&mut self, _strokes: &Strokes, events: &mut Vec<Event>) {
        self.clicks.iter().for_each(|clicks| clicks.take(events));
    }
}

#[allow(
    unsafe_code,
    reason = "minifb takes these only from the environment, which has no safe setter"
)]
fn steer_minifb(has_x11: bool) {
    // SAFETY: there is no other thread yet, to read the environment meanwhile.
    unsafe {
        // minifb crashes if the input method that this names is not running. Xlib's own still
        // composes accents, and a Spectrum has no use for more.
        std::env::set_var("XMODIFIERS", "@im=none");
        if has_x11 {
            std::env::remove_var("WAYLAND_DISPLAY");
            std::env::remove_var("WAYLAND_SOCKET");
        }
    }
}

/// minifb draws eight bits to a colour, and crashes on a screen of 16 bits or fewer. Servers offer
/// 32-bit windows on such screens too, for transparency.
fn needs_alpha(screen: &Screen) -> anyhow::Result<bool> {
    let offers_alpha = screen.allowed_depths.iter().any(|depth| {
        depth.depth == 32 && depth.visuals.iter().any(|one| one.class == VisualClass::TRUE_COLOR)
    });
    match screen.root_depth {
        24 | 32 => Ok(false),
        depth if depth < 24 && !offers_alpha => {
            Err(no_window(&format!("the display has {depth} bits of colour, so set it to 24")))
        }
        _ => Ok(offers_alpha),
    }
}

fn give_frame_back(server: &RustConnection, window: u32) -> Option<()> {
    let hints = server.intern_atom(false, b"_MOTIF_WM_HINTS").ok()?.reply().ok()?.atom;
    server.delete_property(window, hints).ok()?.check().ok()
}

/// minifb prints its complaints on standard output, where they would spoil `--json`.
fn with_output_as_errors<T>(job: impl FnOnce() -> T) -> T {
    let output = rustix::io::fcntl_dupfd_cloexec(io::stdout(), 0);
    let _ = output.as_ref().map(|_| rustix::stdio::dup2_stdout(io::stderr()));
    let outcome = job();
    let _ = output.map(rustix::stdio::dup2_stdout);
    outcome
}
