//! For a debugger, which runs the machine by itself, and has a machine of its own for the past.

use super::going_back::Surroundings;
use super::runner::Runner;
use crate::spectrum::Machine;

/// What a session has beside its machine, as it was at some moment.
#[derive(Clone)]
pub struct Bookmark(pub(super) Surroundings);

impl Runner {
    pub fn return_to(&mut self, machine: &Machine, bookmark: Bookmark) -> anyhow::Result<()> {
        let present = self.leave_present()?;
        if let Some(state) = machine.state() {
            self.go_to(state, bookmark.0);
            self.machine.copy_picture(machine);
        }
        self.arrive(present)
    }
}
