//! What a Sinclair's ULA does on the bus as it reads the screen.
//!
//! It reads two cells in every eight T-states of the paper. With the first pixel at 0, they go:
//!
//! | T-state | -1 | 0 | 1 | 2 | 3 | 4 | 5 | 6 |
//! |---|---|---|---|---|---|---|---|---|
//! | The CPU would wait | 6 | 5 | 4 | 3 | 2 | 1 | 0 | 0 |
//! | The bus carries | | | | bitmap | attribute | bitmap | attribute | |
//! | A refresh that ends here | | | snows | | doubles | | | |

use std::sync::LazyLock;

use crate::spectrum::clock::TStates;
use crate::spectrum::model::Raster;
use crate::spectrum::screen::{COLUMNS, attribute_offset, bitmap_offset};
use crate::spectrum::{Hardware, Model, Picture};

const WAITS: [u8; 8] = [6, 5, 4, 3, 2, 1, 0, 0];

/// How long the CPU waits at each T-state. The length is a power of two above any frame's, so that
/// a mask can stand in for a bounds check.
pub(super) type Contention = [u8; 1 << 17];

/// For late timings. Early ones begin an entry further in.
static TABLES: LazyLock<[Vec<u8>; 3]> = LazyLock::new(|| {
    Model::ALL.map(|model| {
        let raster = model.design().raster;
        let mut table = vec![0; size_of::<Contention>() + 1];
        for y in (0..Picture::PAPER_HEIGHT).filter(|_| model.design().contended_banks != 0) {
            let line = &mut table[raster.first_pixel as usize + y * raster.line as usize..];
            line.as_chunks_mut().0[..COLUMNS / 2].fill(WAITS);
        }
        table
    })
});

pub(super) fn contention(hardware: &Hardware) -> &'static Contention {
    let table = &TABLES[hardware.model as usize][usize::from(!hardware.late_timings)..];
    table.first_chunk().expect("the table has an entry to spare")
}

/// Whether a refresh of this address disturbs the ULA. Sources disagree on a 128K's odd banks at
/// C000, and `docs/accuracy.md` says why they do not here.
#[inline(always)]
pub(super) const fn snows(refresh: u16) -> bool {
    refresh >> 14 == 1
}

/// A byte that the ULA is reading.
#[derive(Clone, Copy)]
pub(super) struct Read {
    pub y: usize,
    pub column: usize,
    pub is_attribute: bool,
}

impl Read {
    pub fn at(t: TStates, raster: &Raster) -> Option<Self> {
        let t = t.0.checked_sub(raster.first_pixel + raster.cell_reads[0])?;
        let (y, x) = ((t / raster.line) as usize, (t % raster.line) as usize);
        let (pair, step) = (x / 8, x % 8);
        let read = Self { y, column: pair * 2 + step / 2, is_attribute: step % 2 == 1 };
        (y < Picture::PAPER_HEIGHT && pair < COLUMNS / 2 && step < 4).then_some(read)
    }

    /// Where its cell's bitmap and attribute are in the screen.
    pub fn offsets(self) -> [usize; 2] {
        [bitmap_offset(self.y) + self.column, attribute_offset(self.y) + self.column]
    }

    pub fn offset(self) -> usize {
        self.offsets()[usize::from(self.is_attribute)]
    }
}
