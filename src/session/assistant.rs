//! Comforts for a program whose insides the host knows. The program runs the same without them.

use crate::disk::Image;
use crate::spectrum::{Machine, Snapshot};

/// Other contents for the disk in drive A.
pub struct DiskChange {
    pub image: Image,
    pub notice: Option<String>,
}

pub trait Assistant: Send {
    /// Runs the machine to the end of its frame, with whatever stops the assistant needs.
    fn run_frame(&mut self, machine: &mut Machine);

    /// Whether the program has been loaded and started.
    fn is_running(&self) -> bool;

    /// The machine has been put at a moment when the program was running.
    fn note_running(&mut self);

    /// The machine has been reset.
    fn note_reset(&mut self);

    /// Where the program's pointer is on the paper, if it is following the mouse just now.
    fn pointer(&self, machine: &Machine) -> Option<[i32; 2]>;

    /// Whether the user is only waiting for the program.
    fn is_in_a_hurry(&self, machine: &Machine) -> bool;

    /// Whether keys and clicks would be lost just now.
    fn ignores_input(&self, machine: &Machine) -> bool;

    /// Whether the program is about to write to its disk. With `has_new_input`, it has not yet had
    /// the time to act on a key or a click.
    fn will_save(&self, machine: &Machine, has_new_input: bool) -> bool;

    /// The machine is going back to `past`, and `disk`, the one in drive A if it takes writes, may
    /// have changed since. An error keeps the machine where it was.
    fn prepare_to_go_back(
        &mut self,
        past: &Snapshot,
        disk: Option<&Image>,
    ) -> anyhow::Result<Option<DiskChange>>;

    /// The machine has gone back, as it was prepared to.
    fn note_going_back(&mut self, machine: &mut Machine);

    /// The machine is about to be reset, and the program is to start with the user's work from a
    /// snapshot of another edition of it.
    fn recover_work(
        &mut self,
        snapshot: &Snapshot,
        disk: Option<&Image>,
    ) -> anyhow::Result<Option<DiskChange>>;
}
