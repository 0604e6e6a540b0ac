//! The list of what the generator makes.

pub use crate::output::Output;

type Part = fn() -> anyhow::Result<Output>;

/// Each part by the name that selects it on the command line.
#[rustfmt::skip]
pub const PARTS: &[(&str, Part)] = &[
    ("workloads", crate::workloads::generate),
    ("cpm", crate::cpm_steps::generate),
    ("dos", crate::dos::generate),
    ("game", crate::game::generate),
];

/// The folder that holds `roms/` and `tapes/`.
pub fn project_root() -> &'static std::path::Path {
    std::path::Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}
