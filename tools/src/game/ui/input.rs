//! The interrupt, which reads keys, joystick and mouse fifty times a second.
//!
//! It moves `pointer` with the mouse. It leaves a click in `clicked`, a typed character in `key`
//! and a direction in `wanted_step` until the event loop takes them.
//!
//! While `typing` is set, Q, A, O, P, M and SPACE type instead of steering.

use crate::asm::*;
use crate::game::banks::call_in_128k;
pub use crate::platform::basic::ENTER;
use crate::platform::basic::{CAPS_SHIFT, KEY_SCAN, MAIN_KEYS, SYMBOL_KEYS, SYMBOL_SHIFT};
use crate::platform::hardware::{KEY_BITS, KEYBOARD, half_row};
use crate::platform::{cpu, display};

pub const DELETE: u8 = 0x0C;
pub const BREAK: u8 = 0x1B;

const JOYSTICK: u8 = 0x1F;
const MOUSE_BUTTONS: u16 = 0xFADF;
const MOUSE_X: u16 = 0xFBDF;
const MOUSE_Y: u16 = 0xFFDF;
const BUTTON_BITS: u8 = 0b111;

// The bits of the joystick, into which the keys are folded.
const RIGHT: u8 = 0;
const LEFT: u8 = 1;
const DOWN: u8 = 2;
const UP: u8 = 3;
const FIRE: u8 = 4;

/// Each steering key: its character, half-row and bit, and what it does.
const STEERING: [(char, u8, u8, u8); 6] = [
    ('P', half_row::P_TO_Y, 0, RIGHT),
    ('O', half_row::P_TO_Y, 1, LEFT),
    ('A', half_row::A_TO_G, 0, DOWN),
    ('Q', half_row::Q_TO_T, 0, UP),
    ('M', half_row::SPACE_TO_B, 2, FIRE),
    (' ', half_row::SPACE_TO_B, 0, FIRE),
];

/// A direction that is held steps again after this many frames, and then more often.
const FIRST_REPEAT_FRAMES: u8 = 16;
const REPEAT_FRAMES: u8 = 5;

/// The most pixels by which the mouse slips in a frame between the halves of a double click.
const SLIP: u8 = 3;

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            frames:         ds 2
            typing:         ds 1
            key:            ds 1                // the typed character, or 0
            clicked:        ds 1
            clicked_at:     ds 2                // the pixel of the last click
            clicked_by_key: ds 1                // non-zero if M or SPACE made it
            last_key:       ds 1                // 1 + the number of the key that is down, or 0
            key_switches:   ds 1                // the steering keys, as a joystick
            held_ways:      ds 1                // the directions that are down, as a joystick
            repeat_wait:    ds 1                // the frames until they step again
            wanted_step:    ds 1                // directions likewise, or 0
            steering:       ds 1                // non-zero if a step moved the pointer last
            click_guard:    ds 1                // the frames for which clicks are still dropped
            dragged_to:     ds 2                // the last pixel at which fire was down
            was_pressed:    ds 1                // non-zero if fire was down in the last frame
            mouse_counters: ds 2
        }
    }
    interrupt(asm);
    keyboard(asm);
    steering(asm);
    mouse(asm);
}

fn interrupt(asm: &mut Asm) {
    z80! {
        /// Destroys: A, B, DE, HL
        proc start_interrupts
            call read_mouse_counters
            ld (mouse_counters),de
            ld hl,interrupt_table
            ld a,low(interrupt_jump)
            ld b,0 : call fill
            ld (hl),a                           // the table has 257 bytes
            ld a,cpu::JP : ld (interrupt_jump),a
            ld hl,interrupt : ld (interrupt_jump+1),hl
            ld a,high(interrupt_table) : ld i,a
            im 2 : ei
            ret

        /// Destroys: nothing
        proc interrupt
            push af : push bc
            push de : push hl
            call_in_128k show_queued_cells
            ld hl,(frames) : inc hl : ld (frames),hl
            ld c,0                              // C = the switches that are closed
            xor a : in a,(KEYBOARD)             // all the half-rows at once
            cpl : and KEY_BITS
            if z {
                ld (last_key),a
            } else {
                call read_keys
            }
            ld a,c : ld (key_switches),a
            in a,(JOYSTICK) : ld b,a
            cpl : and 1 << RIGHT | 1 << LEFT    // an absent joystick reads as both at once
            if nz {
                ld a,b : or c : ld c,a
            }
            call steer
            call follow_mouse
            call note_click
            call move_pointer
            call_in_128k music_frame
            pop hl : pop de
            pop bc : pop af
            ei
            ret
    }
}

fn keyboard(asm: &mut Asm) {
    z80! {
        /// Notes a typed key. With a shift, the steering keys type too.
        /// Gives:    C = the steering keys that are down, as a joystick
        /// Destroys: AF, B, DE, HL
        proc read_keys
            call KEY_SCAN : changes "AF, BC, DE, HL" // E = the key, D = the shift, Z if valid
            push de
            call z,note_key
            pop de
            ld c,0
            ld a,(typing)
            or a : ret nz
            ld a,d
            cp CAPS_SHIFT : ret z
            cp SYMBOL_SHIFT : ret z
            for (_, half_row, bit, switch) in STEERING {
                ld a,{half_row} : in a,(KEYBOARD)
                and 1 << bit
                if z { set {switch},c }
            }
            ret

        /// Puts a key's character in `key`, unless it is still down from before.
        /// Takes:    E = the key, as KEY_SCAN numbers it; D = the shift
        /// Destroys: AF, BC, E, HL
        proc note_key
            ld a,e
            ld hl,last_key
            inc a
            cp (hl) : ret z
            ld (hl),a
            ld a,e
            cp CAPS_SHIFT : ret nc
            cp SYMBOL_SHIFT : ret z
            ld hl,MAIN_KEYS : call index
            ld e,a                              // E = its character
            ld a,d
            cp SYMBOL_SHIFT : jump z,.symbol
            cp CAPS_SHIFT : jump z,.caps
            ld a,(typing)
            or a : jump nz,.typed
            ld a,e
            ld hl,.steering
            ld bc,STEERING.len() : cpir
            ret z
        .typed:
            ld a,e : ld (key),a
            ret
        .caps:
            ld a,e
            cp 'A' : jump nc,.typed
            ld e,DELETE
            cp '0' : jump z,.typed
            ld e,BREAK
            cp ' ' : jump z,.typed
            ret
        .symbol:
            ld a,e
            cp '0' : ret c
            cp 'A'
            ld hl,.over_digits-'0'
            if nc { ld hl,SYMBOL_KEYS-'A' }
            call index
            cp '`' : ret nc                     // keywords and the pound sign are not ASCII
            cp ';' : ret z                      // it would start a comment in a .snake file
            ld e,a
            jump .typed

        data {
            .steering:    bytes STEERING.map(|key| key.0)
            .over_digits: db "_!@#$%&'()"
        }
    }
}

fn steering(asm: &mut Asm) {
    z80! {
        /// Asks for a step when a direction goes down, and again and again while it is held.
        /// Takes:    C = the switches
        /// Destroys: AF, B, E, HL
        proc steer
            ld a,c : and (1 << FIRE)-1 : ld b,a
            ld hl,held_ways
            ld a,(hl) : ld (hl),b
            inc hl                              // HL = `repeat_wait`
            ld e,FIRST_REPEAT_FRAMES
            cpl : and b                         // A = the directions that are new
            if z {
                dec (hl) : ret nz
                or b : ret z
                ld e,REPEAT_FRAMES
            }
            ld (hl),e
            ld (wanted_step),a
            ret

        /// Moves the pointer as far as the screen goes.
        /// Takes:    E and D = the signed steps in x and y
        /// Destroys: AF, B, E, HL
        proc nudge_pointer
            ld hl,pointer
            ld b,display::WIDTH-1 : call .axis
            inc hl
            ld e,d
            ld b,display::HEIGHT-1
            falls_into .axis

        /// Takes:    HL = the address of a coordinate; E = its signed step; B = its limit
        /// Destroys: AF
        proc .axis
            ld a,(hl) : add a,e
            bit 7,e : jump nz,.back
            if nc {
                ld (hl),a
                cp b : ret c
            }
            ld (hl),b
            ret
        .back:
            ld (hl),a : ret c
            ld (hl),0
            ret

        /// A click is the moment at which fire goes down.
        /// Takes:    C = the switches
        /// Destroys: AF, B, E, HL
        proc note_click
            ld hl,click_guard
            ld a,(hl) : ld b,a
            or a
            if nz { dec (hl) }
            ld hl,was_pressed
            ld a,c : and 1 << FIRE
            if z { ld (hl),a : ret }
            ld a,(wanted_step)
            or a : ret nz                       // the click is meant for the end of that step
            ld e,(hl) : ld (hl),c
            ld hl,(pointer) : ld (dragged_to),hl
            ld a,e : or b : ret nz
            inc a : ld (clicked),a
            ld (clicked_at),hl
            ld a,(key_switches) : and 1 << FIRE
            ld (clicked_by_key),a
            ret
    }
}

fn mouse(asm: &mut Asm) {
    z80! {
        /// Gives:    E = the x counter; D = the y counter; A = the buttons
        /// Destroys: nothing
        proc read_mouse_counters
            ld a,high(MOUSE_X) : in a,(low(MOUSE_X)) : ld e,a
            ld a,high(MOUSE_Y) : in a,(low(MOUSE_Y)) : ld d,a
            ld a,high(MOUSE_BUTTONS) : in a,(low(MOUSE_BUTTONS))
            ret

        /// Moves the pointer with the mouse. With no mouse the three ports read alike, whether an
        /// idle bus answers or a loosely decoded joystick.
        /// Takes:    C = the switches
        /// Gives:    C = the same, with fire added if any button is down
        /// Destroys: AF, B, DE, HL
        proc follow_mouse
            call read_mouse_counters
            cp e
            if z { cp d : ret z }
            cpl : and BUTTON_BITS
            if nz { set FIRE,c }
            ld hl,(mouse_counters)              // HL = the counters as they were
            call compare : ret z
            ld (mouse_counters),de
            ld a,e : sub l : ld e,a
            ld a,h : sub d : ld d,a             // the mouse counts upwards
            ld hl,steering : ld (hl),0
            add a,SLIP : cp 2*SLIP+1
            if c {
                ld a,e
                add a,SLIP : cp 2*SLIP+1
                jump c,nudge_pointer
            }
            inc hl : ld (hl),0                  // `click_guard`: the player has moved on
            jump nudge_pointer
    }
}
