//! The way in from the menu. The campaign is read from the disk only now, so that the game starts
//! sooner.

use crate::asm::*;
use crate::game::screens::dialogs::message;
use crate::game::ui::pair;
use crate::platform::display;
use crate::platform::hardware::PAGED_MEMORY;

const WHOLE_SCREEN: u16 = pair(display::COLUMNS, display::ROWS);

pub fn emit(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc open_campaign
            call autosave
            ld a,(later_place+1) : or a
            if nz {
                ld hl,.loading : ld (message),hl
                ld hl,dialog : call draw_items
                ld de,0 : ld bc,WHOLE_SCREEN
                call show
                ld hl,read_later_pieces : call disk_job
                push af
                xor a : call page
                pop af
                ld hl,.missing
                jump c,show_message
            }
            jump open_map

        data {
            .loading: message "CAMPAIGN","\nLoading the puzzles..."
            .missing: message "NO CAMPAIGN",
                "The campaign could not be read. Put the disk from which the game started in the \
                drive, and try again."
        }

        /// A job. The sums show whether this is still the game's own disk.
        /// Destroys: everything
        proc read_later_pieces
            ld de,(later_place)
            ld hl,later_pieces
        .piece:
            ld a,(hl) : inc hl
            or a : jump z,.done
            call page
            ld b,(hl) : inc hl                  // B = its sectors
            ld a,(hl) : inc hl
            push hl
            ld h,a : ld l,0
            push bc : call read_sectors : pop bc
            ld a,b : call skip_sectors
            push de
            ld c,0 : call sum
            pop bc : pop hl
            push hl : call sums_agree : pop hl
            jump nz,fail
            inc hl : inc hl
            ld d,b : ld e,c
            jump .piece
        .done:
            ld (later_place+1),a
            ret
        require_at_most read_catalogue,PAGED_MEMORY,"the disk's code, which no bank may hide"
    }
}
