//! SZX, or zx-state, up to version 1.5: a header, and then a chunk for each part of the machine.
//!
//! What it lacks is in our `own` part. `docs/states.md` says which chunks are read and written.

mod layout;
mod own;
mod read;
#[cfg(test)]
mod tests;
mod write;
mod zlib;

pub use layout::is_szx;
pub use read::read_szx;
pub use write::write_szx;
pub(super) use zlib::compress;
