//! Runs programs under our DOS ROM and a genuine one, to learn where ours falls short. The program
//! `compare-dos` is its command line.
//!
//! The genuine ROM stays a black box: it is looked at only as a call enters it and as it returns.
//! `run` starts a program and presses keys for it. `survey` says which programs fail, and `calls`,
//! with `differences`, says why one does.

pub mod calls;
mod differences;
mod run;
pub mod survey;

pub use differences::Difference;
pub use run::Program;

use zxsnake::spectrum::DosConfig;

/// The two ROMs.
pub struct Roms {
    pub genuine: DosConfig,
    pub ours: DosConfig,
}

impl Roms {
    /// Ours is assembled from its source, so a change needs no rewriting of `roms/` first.
    pub fn against(genuine: Vec<u8>) -> anyhow::Result<Self> {
        let ours = crate::dos::config()?;
        let (size, wanted) = (genuine.len(), ours.rom.len());
        anyhow::ensure!(size == wanted, "it has {size} bytes, and a TR-DOS ROM has {wanted}");
        Ok(Self { genuine: DosConfig { rom: genuine, landings: None, drives: ours.drives }, ours })
    }
}
