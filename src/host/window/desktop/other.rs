//! macOS and Windows.

use minifb::Window;

use super::opening::new_window;
use crate::host::window::event::{Event, Shape};
use crate::host::window::strokes::Strokes;

pub struct Desktop {
    #[cfg(windows)]
    is_alt_down: bool,
}

impl Desktop {
    pub fn open(title: &str, size: (usize, usize)) -> anyhow::Result<(Window, Self)> {
        let desktop = Self {
            #[cfg(windows)]
            is_alt_down: false,
        };
        Ok((new_window(title, size, false)?, desktop))
    }

    /// minifb has no call for it. The window's own buttons and edges work.
    pub fn can_reshape(&self) -> bool {
        false
    }

    pub fn reshape(&self, _shape: Shape) {}

    /// On macOS minifb says no from the first time that the window has the focus.
    pub fn has_focus(&self, window: &mut Window) -> bool {
        cfg!(target_os = "macos") || window.is_active()
    }

    /// How far the wheel has been turned up.
    pub fn wheel(&self, window: &Window) -> f32 {
        window.get_scroll_wheel().unwrap_or_default().1
    }

    #[cfg(not(windows))]
    pub fn gather(&mut self, _strokes: &Strokes, _events: &mut Vec<Event>) {}

    /// minifb does not report Alt here, which is the joystick's fire and half of Alt+F4.
    #[cfg(windows)]
    #[allow(unsafe_code, reason = "the system call has no safe form")]
    pub fn gather(&mut self, strokes: &Strokes, _events: &mut Vec<Event>) {
        use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetKeyState, VK_LMENU};

        // SAFETY: it takes a plain number, and only reads the state of this thread's keys.
        let is_down = unsafe { GetKeyState(VK_LMENU.into()) } < 0;
        if std::mem::replace(&mut self.is_alt_down, is_down) != is_down {
            strokes.report(minifb::Key::LeftAlt, is_down);
        }
    }
}
