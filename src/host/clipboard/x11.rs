//! X11 keeps no clipboard. The program that copied owns a selection, and hands its text to each
//! program that asks.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, SelectionRequestEvent, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

/// The owner is another program, which may never answer.
const TIMEOUT: Duration = Duration::from_secs(2);
const MOST_WORDS: u32 = 1 << 16;

x11rb::atom_manager! {
    Atoms: AtomsCookie { CLIPBOARD, TARGETS, UTF8_STRING, INCR, }
}

/// A connection with a window that is never shown.
struct Client {
    server: RustConnection,
    window: u32,
    atoms: Atoms,
}

impl Client {
    fn connect() -> anyhow::Result<Self> {
        let (server, screen) = RustConnection::connect(None).context("needs an X server")?;
        let (window, root) = (server.generate_id()?, server.setup().roots[screen].root);
        let (class, extras) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
        server.create_window(0, window, root, 0, 0, 1, 1, 0, class, 0, &extras)?.check()?;
        let atoms = Atoms::new(&server)?.reply()?;
        Ok(Self { server, window, atoms })
    }

    fn answer(&self, request: SelectionRequestEvent, text: &str) -> anyhow::Result<()> {
        let SelectionRequestEvent { time, requestor, selection, target, mut property, .. } =
            request;
        let (server, mode) = (&self.server, PropMode::REPLACE);
        let forms = [self.atoms.TARGETS, self.atoms.UTF8_STRING, AtomEnum::STRING.into()];
        if target == self.atoms.TARGETS {
            server.change_property32(mode, requestor, property, AtomEnum::ATOM, &forms)?;
        } else if forms.contains(&target) {
            server.change_property8(mode, requestor, property, target, text.as_bytes())?;
        } else {
            property = NONE;
        }
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time,
            requestor,
            selection,
            target,
            property,
        };
        server.send_event(false, requestor, EventMask::NO_EVENT, answer)?;
        Ok(server.flush()?)
    }
}

pub fn paste() -> anyhow::Result<Vec<u8>> {
    let Client { server, window, atoms } = Client::connect()?;
    let (selection, form) = (atoms.CLIPBOARD, atoms.UTF8_STRING);
    server.convert_selection(window, selection, form, selection, CURRENT_TIME)?.check()?;
    let began = Instant::now();
    while began.elapsed() < TIMEOUT {
        let Some(Event::SelectionNotify(answer)) = server.poll_for_event()? else {
            thread::sleep(Duration::from_millis(5));
            continue;
        };
        ensure!(answer.property != NONE, "holds no text");
        let text = server.get_property(false, window, selection, AtomEnum::ANY, 0, MOST_WORDS)?;
        let text = text.reply()?;
        ensure!(text.type_ != atoms.INCR && text.bytes_after == 0, "holds too much text");
        return Ok(text.value);
    }
    bail!("the program that holds it does not answer")
}

/// A thread serves the text until something else is copied, or this program ends.
pub fn copy(text: &str) -> anyhow::Result<()> {
    let (client, text) = (Client::connect()?, text.to_owned());
    let Client { server, window, atoms } = &client;
    server.set_selection_owner(*window, atoms.CLIPBOARD, CURRENT_TIME)?.check()?;
    thread::spawn(move || {
        loop {
            match client.server.wait_for_event() {
                Ok(Event::SelectionRequest(request)) => drop(client.answer(request, &text)),
                Ok(Event::SelectionClear(_)) | Err(_) => break,
                Ok(_) => {}
            }
        }
    });
    Ok(())
}
