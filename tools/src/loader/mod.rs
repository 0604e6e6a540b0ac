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
//! A program calls `loader_start`, then `loader_read` as often as it needs, then `loader_stop`.
//! They need the TR-DOS variables, a two-sided disk, and the code and stack in uncontended memory.
//! `ay_frame` is reached once for each frame played.

mod drive;
mod reader;

use crate::asm::*;
use crate::music::ay;
use crate::platform::basic::BASIC_I;
use crate::platform::cpu;
use crate::platform::entries::RETURN_UNDER_DOS;
pub use crate::platform::variables::NEXT_SECTOR;

/// The bytes that the loader needs for its interrupt table and handler.
pub const VECTORS_SIZE: usize = 0x200;

/// `vectors` is [`VECTORS_SIZE`] free bytes at a multiple of 256. `on_sector` is called after each
/// sector that arrives; it may destroy AF, BC, DE and HL, and take about 1,000 T-states. The
/// loader's variables are part of its bytes.
pub fn emit(asm: &mut Asm, vectors: u16, on_sector: Expr) {
    emit_scattering(asm, vectors, on_sector, None);
}

/// Each call of `loader_read` costs up to a turn of the disk. `find_page` lets one call fill
/// scattered memory: it turns the page in H into the one that the sector goes to, and may switch
/// banks. It keeps A.
pub fn emit_scattering(asm: &mut Asm, vectors: u16, on_sector: Expr, find_page: Option<Expr>) {
    interrupts(asm, vectors);
    reader::emit(asm, on_sector, find_page);
    drive::emit(asm);
    ay::emit(asm);
}

fn interrupts(asm: &mut Asm, vectors: u16) {
    // Every vector leads to the same handler, whatever is on the bus.
    let [page, _] = vectors.to_be_bytes();
    let handler = u16::from_be_bytes([page + 1; 2]);
    z80! {
        /// Takes over interrupts, and starts the tune.
        /// Destroys: AF, BC, DE, HL
        proc loader_start
            di
            ld hl,{vectors} : ld de,{vectors}+1
            ld bc,256
            ld (hl),high({handler}) : ldir
            ld a,{page} : ld i,a
            im 2
            // The interrupt may have come from inside the DOS ROM, so the way back is through it.
            ld a,cpu::JP : ld ({handler}),a
            ld hl,RETURN_UNDER_DOS : ld ({handler}+1),hl
            call ay_start
            ei
            ret

        /// Silences the AY, and goes back to mode 1 with interrupts on.
        /// Destroys: AF, BC, D, HL
        proc loader_stop
            di
            call ay_silence
            ld a,BASIC_I : ld i,a
            im 1 : ei
            ret

        /// Plays a frame of the tune if one is owed.
        /// Destroys: AF, BC, DE, HL
        proc loader_music
            ld a,i : ret pe                     // PE while interrupts are on
            ei
            jump ay_frame
    }
}
