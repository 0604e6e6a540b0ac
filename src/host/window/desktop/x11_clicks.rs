//! Every click under X11, however short.
//!
//! minifb keeps only the latest state of a button, so a press and release that arrive together,
//! as from a touch screen or a remote desktop, would vanish. X11 reports a window's buttons to one
//! client only, so a second connection lays an invisible child over the window and listens to that.

use x11rb::connection::Connection;
use x11rb::protocol::Event as X11Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateWindowAux, EventMask, WindowClass};
use x11rb::rust_connection::RustConnection;

use crate::host::window::event::Event;
use crate::spectrum::MouseButton;

pub struct X11Clicks(RustConnection);

impl X11Clicks {
    /// `None` if the window cannot be reached. minifb then keeps its buttons.
    pub fn listen(connection: RustConnection, parent: u32) -> Option<Self> {
        let child = connection.generate_id().ok()?;
        let (class, side) = (WindowClass::INPUT_ONLY, i16::MAX as u16);
        let wanted = EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE;
        let extras = CreateWindowAux::new().event_mask(wanted);
        let request =
            connection.create_window(0, child, parent, 0, 0, side, side, 0, class, 0, &extras);
        request.ok()?.check().ok()?;
        connection.map_window(child).ok()?.check().ok()?;
        Some(Self(connection))
    }

    pub fn take(&self, events: &mut Vec<Event>) {
        while let Ok(Some(event)) = self.0.poll_for_event() {
            let (click, down) = match event {
                X11Event::ButtonPress(click) => (click, true),
                X11Event::ButtonRelease(click) => (click, false),
                _ => continue,
            };
            let place = (click.event_x.into(), click.event_y.into());
            events.extend(match click.detail {
                1 => Some(Event::Button(MouseButton::Left, down, place)),
                2 => Some(Event::Button(MouseButton::Middle, down, place)),
                3 => Some(Event::Button(MouseButton::Right, down, place)),
                4 if down => Some(Event::Wheel(-1)),
                5 if down => Some(Event::Wheel(1)),
                _ => None,
            });
        }
    }
}
