//! The two threads of a window, and what passes between them.
//!
//! The window has the main thread, as macOS demands, and the machine has another. So whatever the
//! desktop does to the window, even an `exit` from within its library, the machine can still save.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError};
use std::thread;
use std::time::Duration;

use super::canvas::Viewport;
use super::display::{Display, Frame};
use super::event::Event;

/// Outside X11 we learn only whether a mouse button is down now, so it is looked at often.
pub const POLL_EVERY: Duration = Duration::from_millis(5);
/// As much as a main thread has.
const STACK_SIZE: usize = 8 << 20;

/// The machine's end. Dropping it closes the window.
pub struct Link {
    frames: SyncSender<Frame>,
    events: Receiver<Event>,
    pub(super) viewport: Viewport,
    pub(super) can_reshape: bool,
}

impl Link {
    /// With the window's ends of it.
    pub(super) fn new(
        viewport: Viewport,
        can_reshape: bool,
    ) -> (Self, Receiver<Frame>, Sender<Event>) {
        let ((frames, shown), (sent, events)) = (mpsc::sync_channel(2), mpsc::channel());
        (Self { frames, events, viewport, can_reshape }, shown, sent)
    }

    /// A window that has fallen behind misses the frame.
    pub(super) fn show(&self, frame: Frame) {
        let _ = self.frames.try_send(frame);
    }

    /// What the user has done next. A window that has gone keeps saying [`Event::Quit`].
    pub(super) fn next_event(&self) -> Option<Event> {
        match self.events.try_recv() {
            Err(TryRecvError::Disconnected) => Some(Event::Quit),
            event => event.ok(),
        }
    }
}

/// Runs `machine` on a thread of its own, and serves its window until either is done.
pub fn join<T: Send>(
    display: Display,
    machine: impl FnOnce(Link) -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    let (link, frames, event_sender) = Link::new(display.viewport(), display.can_reshape());
    thread::scope(|threads| {
        let builder = thread::Builder::new().name("machine".into()).stack_size(STACK_SIZE);
        let machine = builder.spawn_scoped(threads, || machine(link))?;
        let served = serve(display, &frames, event_sender);
        let outcome = machine.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        served.map(|()| outcome)
    })
}

fn serve(
    mut display: Display,
    frames: &Receiver<Frame>,
    events: Sender<Event>,
) -> anyhow::Result<()> {
    while display.is_open() {
        match frames.recv_timeout(POLL_EVERY) {
            Ok(frame) => display.show(frames.try_iter().last().unwrap_or(frame))?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        display.take_events().into_iter().for_each(|event| drop(events.send(event)));
    }
    Ok(())
}
