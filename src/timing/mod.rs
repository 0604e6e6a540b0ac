//! Measures how a loader fares on different drives, by running it on each.
//!
//! What loads is a built-in [`Workload`] or the [`Boot`] of a user's disk. A [`Case`] is what it
//! runs on. Each run is watched by a `meter`, which turns the controller's log into a
//! [`Row`]. For a disk, `search` then finds the fastest layout, and `profile` where a late loader
//! spends its time. The `advice` says what it all shows. All times are emulated, so the results are
//! the same on every computer.

pub mod advice;
mod boot;
mod case;
mod comparison;
mod meter;
mod music;
mod profile;
mod screen;
mod search;
pub mod wording;
mod workload;

pub use boot::Boot;
pub use case::{Case, Grid};
pub use comparison::{Bench, Comparison, Ending, Outcome, Row, Sequel};
pub use workload::{Workload, compare_workloads};
