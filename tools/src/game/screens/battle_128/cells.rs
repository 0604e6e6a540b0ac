//! Takes the field's cells to the real screen while the beam is in the top border.
//!
//! A cell that was drawn at just any moment could lose the race with the beam, and a snake would
//! have no head for a frame. So the cells of a tick are queued, and the interrupt shows them all
//! together. The queue and its tiles lie in the overlay, so it must be empty before that leaves.

use zxsnake::snake::FIELD_SIZE;

use crate::asm::*;
use crate::game::memory::{SHADOW_ATTRIBUTES, SHADOW_PAGE};
use crate::platform::display;

/// The address on the screen, the attribute, and the address of the tile.
const ENTRY_SIZE: u8 = 5;
const CAPACITY: u8 = 50;
/// Four bites, each of which changes five cells, and four faces that turn calm.
const MOST_IN_A_PLAIN_TICK: u8 = 24;
/// With one tick more, the interrupt still ends before the beam leaves the top wall.
const MOST_WAITING: u8 = 16;

pub fn emit_resident(asm: &mut Asm) {
    z80! {
        variables {
            cell_queue:  ds 2
            cells_shown: ds 1                   // offsets in the queue
            cells_ready: ds 1
        }

        /// The interrupt calls this before all else.
        /// Destroys: AF, BC, DE, HL
        proc show_queued_cells
            ld bc,(cells_shown)
            ld a,b : cp c : ret z
            ld a,(paged_bank)
            ld hl,pointer_frozen : or (hl) : ret nz
            ld a,b : ld (cells_shown),a
            ld hl,(cell_queue)
            add a,l : ld b,a                    // B = the low byte of the address after the last
            ld a,c : call index
            repeat {
                ld e,(hl) : inc hl
                ld d,(hl) : inc hl
                ld c,(hl) : inc hl
                ld a,(hl) : inc hl
                push hl
                ld h,(hl) : ld l,a
                for _ in 0..7 {
                    ld a,(hl) : ld (de),a
                    inc hl : inc d
                }
                ld a,(hl) : ld (de),a
                ld a,d
                rrca : rrca : rrca
                and 0b0000_0011                 // the third of the screen
                or high(display::ATTRIBUTES) : ld d,a
                ld a,c : ld (de),a
                pop hl : inc hl
                ld a,l : cp b
            } until z
            ld a,(pointer_drawn)
            cp 8 * FIELD_SIZE : ret nc
            jump redraw_pointer
    }
}

pub fn emit(asm: &mut Asm) {
    z80! {
        data {
            queue_end: dw 0
            queue:     ds usize::from(CAPACITY * ENTRY_SIZE),0
        }

        /// Waits until the queue has room for a tick.
        /// Destroys: AF, HL
        proc begin_cells
            ld hl,(cells_shown)
            ld a,h : sub l : jump z,empty_queue
            cp (MOST_WAITING + 1) * ENTRY_SIZE
            if c {
                ld a,h : cp (CAPACITY - MOST_IN_A_PLAIN_TICK) * ENTRY_SIZE : ret c
            }
            falls_into finish_cells

        /// Waits until every queued cell is on the screen.
        /// Destroys: AF, HL
        proc finish_cells
            ld hl,(cells_shown)
            ld a,h : cp l : jump z,empty_queue
            halt
            jump finish_cells

        /// Destroys: HL
        proc empty_queue
            ld hl,0 : ld (cells_shown),hl       // both offsets at once, for the interrupt's sake
            ld hl,queue
            ld (cell_queue),hl : ld (queue_end),hl
            ret

        /// Hands the cells since `begin_cells` to the interrupt.
        /// Destroys: AF
        proc end_cells
            ld a,(queue_end) : sub low(queue)
            ld (cells_ready),a
            ret

        /// Draws a cell on the shadow, and queues it for the real screen.
        /// Takes:    HL = the tile; C = its attribute; DE = its place
        /// Destroys: AF, HL
        proc queue_cell
            push de : push hl
            ld hl,(queue_end)
            ld a,d
            rrca : rrca : rrca
            and 0b1110_0000 : or e
            ld (hl),a : inc hl
            ld a,d : and 0b0001_1000
            or high(display::PIXELS)
            ld (hl),a : inc hl
            ld (hl),c : inc hl
            pop de
            ld (hl),e : inc hl
            ld (hl),d : inc hl
            ld (queue_end),hl
            ex de,hl
            pop de
            falls_into put_tile

        /// Draws a cell on the shadow.
        /// Takes:    HL = the tile; C = its attribute; DE = its place
        /// Destroys: AF, HL
        proc put_tile
            push de : push bc
            ld b,d
            ld a,e : or SHADOW_PAGE : ld d,a
            ld a,b : add a,SHADOW_ATTRIBUTES : ld e,a
            ld a,c : ld (de),a
            ld a,b
            add a,a : add a,a : add a,a
            ld e,a
            for _ in 0..8 { ldi }
            pop bc : pop de
            ret
    }
}
