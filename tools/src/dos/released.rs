//! Addresses of free code that the first release left in snapshots.
//!
//! A `.z80` or `.sna` file does not hold the ROM. One that was saved at the prompt, or in code that
//! `RUN` started, has that release's addresses on its stack and in EXIT_ADDRESS.

use crate::asm::*;

pub fn fixed(asm: &mut Asm) {
    let places = [
        (0x0B4B, "leave"),
        (0x0B5F, "return_to_basic"),
        (0x23EB, "prompt"),
        (0x2426, "prompt.typed"),
        (0x371D, "start_code.back"),
    ];
    z80! {
        for (address, label) in places {
            /// Destroys: everything
            org {address} : proc {format!("released_{address:04x}")}
                return_point
                ld hl,sym(label)
                jp (hl)
        }
    }
}
