//! What the subcommands share in writing reports: JSON, spreadsheet cells and progress.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

use crate::host::text;
use crate::host::writing::Kept;

/// Unlike `print!`, this returns a closed pipe as an error, which ends the run quietly.
pub fn print(text: &str) -> io::Result<()> {
    io::stdout().lock().write_all(text.as_bytes())
}

pub fn print_json(report: &impl Serialize) -> anyhow::Result<()> {
    Ok(print(&(serde_json::to_string(report)? + "\n"))?)
}

/// Says on standard error how to get back what a write has replaced.
pub fn tell_where_kept(kept: &Kept, path: &Path) {
    kept.advice(path).iter().for_each(|advice| text::tell(advice));
}

/// Keeps a user's text from acting as a formula when a spreadsheet opens the CSV.
pub fn spreadsheet_text(text: &str) -> String {
    let text = text::printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// A bar on standard error. It shows only on a terminal, and only once the work has proved slow.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    const QUIET_FOR: Duration = Duration::from_millis(500);

    pub fn new(what: &'static str, steps: u64) -> Self {
        let style = ProgressStyle::with_template("{prefix} {bar:30} {percent:>3}% {wide_msg}")
            .expect("the template is well formed");
        let bar = ProgressBar::with_draw_target(Some(steps), ProgressDrawTarget::hidden());
        Self { bar: bar.with_style(style).with_prefix(what), started: Instant::now() }
    }

    pub fn advance(&self, steps: u64) {
        if self.bar.is_hidden() && self.started.elapsed() > Self::QUIET_FOR {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.inc(steps);
    }

    pub fn say(&self, message: String) {
        self.bar.set_message(message);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
