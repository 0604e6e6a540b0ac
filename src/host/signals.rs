//! Turns each way in which the program can be told to end into a request to stop, so that work is
//! saved first.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, LazyLock, Mutex, Once, PoisonError};

use signal_hook::{consts, flag};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// How many [`StopRequest`]s are alive.
static WATCHERS: (Mutex<usize>, Condvar) = (Mutex::new(0), Condvar::new());

/// Until this is dropped, a signal only raises it.
///
/// So does an `exit` from within a library, which then waits for the drop: Xlib's when it loses the
/// window or the server, and macOS's on Cmd-Q. The thread that calls those must not be the one
/// that holds this. Closing the console on Windows waits likewise.
pub struct StopRequest(());

impl StopRequest {
    pub fn watch() -> io::Result<Self> {
        static HOOKED: Once = Once::new();
        HOOKED.call_once(system::hook_exit);
        for signal in ending_signals() {
            flag::register(signal, Arc::clone(&REQUESTED))?;
        }
        *WATCHERS.0.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        Ok(Self(()))
    }

    /// For code that knows nothing of the host.
    pub fn flag(&self) -> &AtomicBool {
        &REQUESTED
    }

    pub fn has_come(&self) -> bool {
        REQUESTED.load(Ordering::Relaxed)
    }
}

impl Drop for StopRequest {
    fn drop(&mut self) {
        *WATCHERS.0.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        WATCHERS.1.notify_all();
    }
}

extern "C" fn stop_and_wait() {
    REQUESTED.store(true, Ordering::Relaxed);
    let watchers = WATCHERS.0.lock().unwrap_or_else(PoisonError::into_inner);
    drop(WATCHERS.1.wait_while(watchers, |count| *count > 0));
}

/// The signals by which a user, a terminal or a limit ends a program.
pub fn ending_signals() -> Vec<i32> {
    let mut signals = system::further_ending_signals();
    signals.extend([consts::SIGINT, consts::SIGTERM]);
    signals
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "neither system call has a safe form")]
mod system {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU};

    pub fn hook_exit() {
        // SAFETY: the hook is a plain function, which lives as long as the process.
        unsafe { libc::atexit(super::stop_and_wait) };
    }

    pub fn further_ending_signals() -> Vec<i32> {
        // `nohup` has SIGHUP ignored, and it must stay so.
        let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
        [SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU].into_iter().chain(hang_up).collect()
    }

    fn is_ignored(signal: i32) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "the system call has no safe form")]
mod system {
    use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};

    pub fn hook_exit() {
        /// Windows runs it on a thread of its own, and ends the process when it has returned.
        extern "system" fn on_console_event(event: u32) -> i32 {
            if event != CTRL_C_EVENT {
                super::stop_and_wait();
            }
            0
        }
        // SAFETY: the handler is a plain function, which lives as long as the process.
        unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) };
    }

    pub fn further_ending_signals() -> Vec<i32> {
        Vec::new()
    }
}
