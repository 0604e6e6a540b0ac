//! Turns Ctrl-C and its kin into a request to stop, so that work is saved first.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::{consts, flag};

pub struct StopRequest(Arc<AtomicBool>);

impl StopRequest {
    pub fn watch() -> io::Result<Self> {
        let requested = Arc::new(AtomicBool::new(false));
        flag::register(consts::SIGINT, Arc::clone(&requested))?;
        flag::register(consts::SIGTERM, Arc::clone(&requested))?;
        // Sent when our terminal is closed. Under `nohup` there is none, and it must stay ignored.
        #[cfg(unix)]
        if io::IsTerminal::is_terminal(&io::stderr()) {
            flag::register(consts::SIGHUP, Arc::clone(&requested))?;
        }
        Ok(Self(requested))
    }

    /// For code that knows nothing of the host.
    pub fn flag(&self) -> &AtomicBool {
        &self.0
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
