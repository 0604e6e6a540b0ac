//! Measures how a loader fares on different drives, by running it on each.
//!
//! What loads is a built-in [`Workload`] or the [`Boot`] of a user's disk. A [`Case`] is what it
//! runs on. Each run is watched by a `meter`, which turns the controller's log into a
//! [`Row`]. The `advice` says what the rows show. All times are emulated, so the results are the same on every computer.

pub mod advice;
mod boot;
mod case;
mod comparison;
mod meter;
mod music;
pub mod wording;
mod workload;

pub use boot::Boot;
pub use case::{Case, Grid};
pub use comparison::{Bench, Comparison, Outcome, Row};
pub use workload::{Workload, compare_workloads};
