//! The promise to leave the terminal as it was found.
//!
//! [`RawMode`] and [`FullScreen`] are undone on drop, on a panic and on a signal. A signal then has
//! its usual effect, whether or not they are still alive.

use std::io;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

static IS_RAW: AtomicBool = AtomicBool::new(false);
/// Leaving the alternate screen without being on it would move the cursor.
static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);
static FAILS_ON_SIGTERM: AtomicBool = AtomicBool::new(false);
static LEAVES_SIGNALS: AtomicBool = AtomicBool::new(false);

/// Keys come one by one and are not echoed, for as long as this lives.
pub struct RawMode(());

impl RawMode {
    pub fn enter() -> io::Result<Self> {
        static GUARDED: Once = Once::new();
        let mut guarded = Ok(());
        GUARDED.call_once(|| guarded = guard());
        guarded.and_then(|()| enter_raw_mode())?;
        Ok(Self(()))
    }

    /// Makes SIGTERM end the program with a message and status 1, while this lives.
    pub fn failing_on_sigterm(self) -> Self {
        FAILS_ON_SIGTERM.store(true, SeqCst);
        self
    }

    /// For a program that watches for a [`StopRequest`](super::signals::StopRequest), and must save
    /// before it ends.
    pub fn leaving_signals_to_the_caller(self) -> Self {
        LEAVES_SIGNALS.store(true, SeqCst);
        self
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        FAILS_ON_SIGTERM.store(false, SeqCst);
        restore();
    }
}

/// The alternate screen, for as long as this lives. It belongs within a [`RawMode`].
pub struct FullScreen(());

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        enter_full_screen()?;
        Ok(Self(()))
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        leave_full_screen();
    }
}

// Each of these holds standard output, so that none runs in the middle of another.

fn enter_raw_mode() -> io::Result<()> {
    let mut out = io::stdout().lock();
    terminal::enable_raw_mode()?;
    IS_RAW.store(true, SeqCst);
    // Without bracketed paste crossterm stalls a kilobyte into a long one. A terminal that lacks
    // it still works.
    let _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

fn enter_full_screen() -> io::Result<()> {
    let mut out = io::stdout().lock();
    IS_FULL_SCREEN.store(true, SeqCst);
    execute!(out, EnterAlternateScreen, DisableLineWrap, cursor::Hide)
}

// These two ignore errors: a terminal that has gone away needs no restoring.

fn leave_full_screen() {
    let mut out = io::stdout().lock();
    if IS_FULL_SCREEN.swap(false, SeqCst) {
        let _ = execute!(out, EnableLineWrap, LeaveAlternateScreen, cursor::Show);
    }
}

fn restore() {
    let mut out = io::stdout().lock();
    if IS_RAW.swap(false, SeqCst) {
        let _ = terminal::disable_raw_mode();
        leave_full_screen();
        let _ = execute!(out, DisableBracketedPaste);
    }
}

fn guard() -> io::Result<()> {
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
    }));
    #[cfg(unix)]
    signals::watch()?;
    Ok(())
}

#[cfg(unix)]
mod signals {
    use std::time::Duration;
    use std::{io, process, thread};

    use signal_hook::consts::{SIGTERM, SIGTSTP, SIGWINCH};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::{emulate_default_handler, raise};

    use super::{FAILS_ON_SIGTERM, IS_FULL_SCREEN, IS_RAW, LEAVES_SIGNALS, SeqCst, restore};
    use crate::host::signals::ending_signals;
    use crate::host::text::tell;

    /// It never stops watching, since a signal that is let go is ignored from then on.
    pub fn watch() -> io::Result<()> {
        let mut signals = Signals::new(ending_signals().into_iter().chain([SIGTSTP]))?;
        thread::spawn(move || {
            for signal in signals.forever() {
                match signal {
                    SIGTSTP => suspend(),
                    _ if LEAVES_SIGNALS.load(SeqCst) => {}
                    _ => end(signal),
                }
            }
        });
        Ok(())
    }

    fn end(signal: i32) {
        // A terminal that has stopped reading must not keep the program alive.
        thread::spawn(move || {
            thread::sleep(Duration::from_secs(1));
            let _ = crossterm::terminal::disable_raw_mode();
            emulate_default_handler(signal)
        });
        // Held to the end, so that the program draws nothing on the restored screen.
        let _out = io::stdout().lock();
        restore();
        if signal == SIGTERM && FAILS_ON_SIGTERM.load(SeqCst) {
            tell("stopped by a signal");
            process::exit(1);
        }
        let _ = emulate_default_handler(signal);
    }

    fn suspend() {
        let _out = io::stdout().lock();
        let (was_raw, was_full_screen) = (IS_RAW.load(SeqCst), IS_FULL_SCREEN.load(SeqCst));
        restore();
        let _ = emulate_default_handler(SIGTSTP);
        let _ = was_raw.then(super::enter_raw_mode);
        let _ = was_full_screen.then(super::enter_full_screen);
        // A change of size is what makes a program draw its screen afresh.
        let _ = raise(SIGWINCH);
    }
}
