//! Disks and other files, handled as a user handles them: through the program.

mod commands;
#[path = "../common/mod.rs"]
mod common;

use common::{Folder, code, disk_of};
