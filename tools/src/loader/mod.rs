//! A disk loader that plays music while it loads.
//!
//! A byte must be taken from the controller every 112 T-states, so no music can play inside a
//! sector. Loaders of the period threw away each sector that an interrupt spoiled, and stalled when
//! the spindle fell in step with the frame. This one lets no interrupt spoil anything:
//!
//! - The interrupt handler only returns, in 39 T-states, which the controller's one-byte buffer
//!   covers. It leaves interrupts off, and that is the note of a frame owed. The music plays in the
//!   gap after the sector.
//! - No wait lasts as long as a frame, so no frame is owed twice.
//! - Sectors are read in the order in which they come round, starting with whichever is next. The
//!   loader tries the two orders that TR-DOS formats, and spends one turn learning any other.
//!
//! | Call | |
//! |---|---|
//! | `loader_start` | takes over interrupts and starts the tune |
//! | `loader_read` | as TR-DOS function 5: B sectors to HL, from logical track D and sector E; leaves the next in 5CF4. Carry if the disk would not give them |
//! | `loader_stop` | silences the AY and restores IM 1, with interrupts on |
//!
//! They keep IX, IY and the alternate registers. They need the TR-DOS variables, a two-sided disk,
//! and the code and stack in uncontended memory. `ay_frame` is reached once for each frame played.

mod drive;
mod reader;

use crate::asm::*;
use crate::music::ay;
pub use crate::platform::variables::NEXT_SECTOR;

/// The bytes that the loader needs for its interrupt table and handler.
pub const VECTORS_SIZE: usize = 0x200;

/// `vectors` is [`VECTORS_SIZE`] free bytes at a multiple of 256. `on_sector` is called after each sector that
/// arrives; it may change AF, BC, DE and HL, and take about 1,000 T-states. The loader's variables
/// lie among its code.
pub fn emit(a: &mut Asm, vectors: u16, on_sector: &str) {
    // Every vector leads to the same handler, whatever is on the bus.
    let [page, _] = vectors.to_be_bytes();
    let handler = u16::from_be_bytes([page + 1; 2]);
    a.proc("loader_start").di().ld(HL, vectors).ld(DE, vectors + 1).ld(BC, 256);
    a.ld(at(HL), page + 1).ldir().ld(A, page).ld(I, A).im(2);
    // The interrupt may have come from inside the DOS ROM, so the way back is through that ROM.
    a.ld(A, 0xC3).ld(at(handler), A).ld(HL, drive::RETURN_UNDER_DOS).ld(at(handler + 1), HL);
    a.call("ay_start").ei().ret();

    a.proc("loader_stop").di().call("ay_silence").ld(A, 0x3F).ld(I, A).im(1).ei().ret();

    // Plays a frame of the tune if one is owed. Changes AF, BC, DE and HL.
    a.proc("loader_music").ld(A, I).ret_if(PE).ei().jump("ay_frame");

    reader::emit(a, on_sector);
    drive::emit(a);
    ay::emit(a);
}
