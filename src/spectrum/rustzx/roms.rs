//! Amstrad's ROMs, which come with rustzx-core and are read out of it.

use std::sync::LazyLock;

use rustzx_core::host::{BufferCursor, RomFormat, RomSet};

use super::hooks::{Core, new_core};
use super::state;
use crate::spectrum::snapshot::paging;
use crate::spectrum::{BANK_SIZE, Model, Snapshot};

const FONT: usize = 0x3D00;

static ROM_48K: LazyLock<Vec<u8>> = LazyLock::new(|| read_out(Model::Sinclair48, 0));
static ROMS_128K: LazyLock<[Vec<u8>; 2]> =
    LazyLock::new(|| [0, paging::ROM_48K].map(|port_7ffd| read_out(Model::Sinclair128, port_7ffd)));

/// The ROMs that bit 4 of port 7FFD chooses between.
pub(in crate::spectrum) fn of(model: Model) -> [&'static [u8]; 2] {
    if model.has_128k() { [&ROMS_128K[0], &ROMS_128K[1]] } else { [&ROM_48K, &ROM_48K] }
}

/// The ROM's font: eight bytes for each of the 96 characters from the space on.
pub fn font() -> &'static [u8] {
    &ROM_48K[FONT..]
}

/// Whether BASIC's ROM is paged in, and not the 128K's editor. They differ in their second byte.
pub(super) fn is_48k_rom(core: &Core) -> bool {
    core.peek(1) == ROM_48K[1]
}

/// Replaces the core's ROMs. A 48K takes only the first.
pub(super) fn install(core: &mut Core, roms: [&[u8]; 2]) {
    struct Pages<'a>(std::array::IntoIter<&'a [u8], 2>);
    impl<'a> RomSet for Pages<'a> {
        type Asset = BufferCursor<&'a [u8]>;

        fn format(&self) -> RomFormat {
            RomFormat::Binary16KPages
        }

        fn next_asset(&mut self) -> Option<Self::Asset> {
            self.0.next().map(BufferCursor::new)
        }
    }
    core.load_rom(Pages(roms.into_iter())).expect("every ROM has been checked for size");
}

fn read_out(model: Model, port_7ffd: u8) -> Vec<u8> {
    let mut core = new_core(model);
    state::write(&mut core, model, &Snapshot { port_7ffd, ..Snapshot::new(model) });
    (0..BANK_SIZE as u16).map(|address| core.peek(address)).collect()
}
