//! Full screen and a new size under X11, for neither of which minifb has a call.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConfigureWindowAux, ConnectionExt, EventMask,
};
use x11rb::rust_connection::RustConnection;

use crate::host::window::event::Shape;

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_SUPPORTING_WM_CHECK, _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, }
}

pub fn reshape(window: u32, Shape { size, is_full_screen }: Shape) -> anyhow::Result<()> {
    let (server, screen) = RustConnection::connect(None)?;
    let (screen, atoms) = (&server.setup().roots[screen], Atoms::new(&server)?.reply()?);
    let (root, sign) = (screen.root, atoms._NET_SUPPORTING_WM_CHECK);
    let has_manager =
        server.get_property(false, root, sign, AtomEnum::ANY, 0, 1)?.reply()?.length > 0;
    if has_manager {
        // Add or remove the state, at the wish of an ordinary program.
        let wish = [is_full_screen.into(), atoms._NET_WM_STATE_FULLSCREEN, 0, 1, 0];
        let message = ClientMessageEvent::new(32, window, atoms._NET_WM_STATE, wish);
        let mask = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        server.send_event(false, root, mask, message)?.check()?;
    }
    let change = ConfigureWindowAux::new();
    let change = match is_full_screen {
        true if has_manager => return Ok(()),
        true => {
            let (width, height) = (screen.width_in_pixels, screen.height_in_pixels);
            change.x(0).y(0).width(u32::from(width)).height(u32::from(height))
        }
        false => change.width(size.0 as u32).height(size.1 as u32),
    };
    Ok(server.configure_window(window, &change)?.check()?)
}
