//! The interrupt, which reads keys, joystick and mouse fifty times a second.
//!
//! It moves `pointer`, and leaves a click in `clicked` and a typed character in `key` until the
//! event loop takes them. While `typing` is set, Q, A, O, P, M and SPACE type instead of steering.

use crate::asm::*;
use crate::game::memory::{INTERRUPT_JUMP, INTERRUPT_TABLE};
pub use crate::platform::basic::ENTER;
use crate::platform::basic::KEY_SCAN;
use crate::platform::hardware::KEYBOARD;

pub const DELETE: u8 = 0x0C;
pub const BREAK: u8 = 0x1B;

const JOYSTICK: u8 = 0x1F;
const MOUSE_BUTTONS: u16 = 0xFADF;
const MOUSE_X_HIGH: u8 = 0xFB;
const MOUSE_Y_HIGH: u8 = 0xFF;

// The bits of the joystick, into which the keys are folded.
const RIGHT: u8 = 0;
const LEFT: u8 = 1;
const DOWN: u8 = 2;
const UP: u8 = 3;
const FIRE: u8 = 4;

/// Each steering key: its character, half-row and bit, and what it does.
const STEERING: [(char, u8, u8, u8); 6] = [
    ('P', 0xDF, 0, RIGHT),
    ('O', 0xDF, 1, LEFT),
    ('A', 0xFD, 0, DOWN),
    ('Q', 0xFB, 0, UP),
    ('M', 0x7F, 2, FIRE),
    (' ', 0x7F, 0, FIRE),
];

/// The pointer gains a pixel of speed for every four frames that a direction is held.
const FRAMES_TO_TOP_SPEED: u8 = 16;

// In the 48K BASIC ROM.
const MAIN_KEYS: u16 = 0x0205;
const SYMBOL_KEYS: u16 = 0x026A;
const CAPS_SHIFT: u8 = 0x27;
const SYMBOL_SHIFT: u8 = 0x18;

pub fn emit(a: &mut Asm) {
    a.var("frames", 2).var("typing", 1).var("key", 1);
    a.var("clicked", 1).var("clicked_at", 2).var("clicked_by_key", 1);

    a.proc("start_interrupts").call("read_mouse_counters").ld(at("mouse_counters"), DE);
    a.ld(HL, INTERRUPT_TABLE).ld(A, INTERRUPT_JUMP & 0xFF).ld(B, 0).call("fill").ld(at(HL), A);
    a.ld(A, 0xC3).ld(at(INTERRUPT_JUMP), A).ld(HL, "interrupt").ld(at(INTERRUPT_JUMP + 1), HL);
    a.ld(A, INTERRUPT_TABLE >> 8).ld(I, A).im(2).ei().ret();

    a.proc("interrupt").push(AF).push(BC).push(DE).push(HL);
    a.ld(HL, at("frames")).inc(HL).ld(at("frames"), HL);
    a.ld(C, 0).xor(A).in_a(KEYBOARD).cpl().and(0x1F);
    a.when_else(Z, |a| a.ld(at("last_key"), A), |a| a.call("read_keys"));
    a.ld(A, C).ld(at("key_switches"), A);
    // An absent joystick reads as right and left at once.
    a.in_a(JOYSTICK).ld(B, A).cpl().and(1 << RIGHT | 1 << LEFT);
    a.when(NZ, |a| a.ld(A, B).or(C).ld(C, A));
    a.call("steer").call("follow_mouse").call("note_click").call("move_pointer");
    a.pop(HL).pop(DE).pop(BC).pop(AF).ei().ret();

    keyboard(a);
    steering(a);
    mouse(a);
}

fn keyboard(a: &mut Asm) {
    a.var("last_key", 1).var("key_switches", 1);

    // C = the steering keys that are down. With a shift, they type.
    a.proc("read_keys").call(KEY_SCAN).push(DE).call_if(Z, "note_key").pop(DE);
    a.ld(C, 0).ld(A, at("typing")).or(A).ret_if(NZ);
    a.ld(A, D).cp(CAPS_SHIFT).ret_if(Z).cp(SYMBOL_SHIFT).ret_if(Z);
    for (_, half_row, bit, switch) in STEERING {
        a.ld(A, half_row).in_a(KEYBOARD).and(1 << bit).when(Z, |a| a.set(switch, C));
    }
    a.ret();

    // Turns key E with shift D into a character, unless it is still down from before.
    a.proc("note_key").ld(A, E).ld(HL, "last_key").inc(A).cp(at(HL)).ret_if(Z).ld(at(HL), A);
    a.ld(A, E).cp(CAPS_SHIFT).ret_if(NC).cp(SYMBOL_SHIFT).ret_if(Z);
    a.ld(HL, MAIN_KEYS).call("index").ld(E, A);
    a.ld(A, D).cp(SYMBOL_SHIFT).jump_if(Z, ".symbol").cp(CAPS_SHIFT).jump_if(Z, ".caps");
    a.ld(A, at("typing")).or(A).jump_if(NZ, ".typed");
    a.ld(A, E).ld(HL, ".steering").ld(BC, STEERING.len()).cpir().ret_if(Z);
    a.label(".typed").ld(A, E).ld(at("key"), A).ret();
    a.label(".caps").ld(A, E).cp('A').jump_if(NC, ".typed");
    a.ld(E, DELETE).cp('0').jump_if(Z, ".typed").ld(E, BREAK).cp(' ').jump_if(Z, ".typed").ret();
    a.label(".symbol").ld(A, E).cp('0').ret_if(CY).cp('A');
    a.ld(HL, sym(".over_digits") - '0').when(NC, |a| a.ld(HL, SYMBOL_KEYS - u16::from(b'A')));
    // Keywords and the pound sign are not ASCII, and `;` would start a comment in a .snake file.
    a.call("index").cp('`').ret_if(NC).cp(';').ret_if(Z).ld(E, A).jump(".typed");
    a.label(".steering").db(STEERING.map(|key| key.0));
    a.label(".over_digits").text("_!@#$%&'()");
}

fn steering(a: &mut Asm) {
    a.var("frames_held", 1).var("was_pressed", 1);

    // Moves the pointer by the switches in C, which it keeps.
    a.proc("steer").ld(HL, "frames_held").ld(A, C).and((1 << FIRE) - 1);
    a.when(Z, |a| a.ld(at(HL), A).ret());
    a.ld(A, at(HL)).cp(FRAMES_TO_TOP_SPEED).when(CY, |a| a.inc(at(HL)));
    a.rrca().rrca().and(0x3F).inc(A).ld(B, A);
    for (axis, more, less) in [(E, RIGHT, LEFT), (D, DOWN, UP)] {
        a.xor(A).bit(more, C).when(NZ, |a| a.add(A, B)).bit(less, C).when(NZ, |a| a.sub(B));
        a.ld(axis, A);
    }
    // Adds the signed E and D to the pointer's x and y, as far as the screen goes.
    a.proc("nudge_pointer").ld(HL, "pointer").ld(B, 255).call(".axis").inc(HL).ld(E, D).ld(B, 191);
    a.label(".axis").ld(A, at(HL)).add(A, E).bit(7, E).jump_if(NZ, ".back");
    a.when(NC, |a| a.ld(at(HL), A).cp(B).ret_if(CY)).ld(at(HL), B).ret();
    a.label(".back").ld(at(HL), A).ret_if(CY).ld(at(HL), 0).ret();

    // A click is the moment at which fire in C goes down.
    a.proc("note_click").ld(A, C).and(1 << FIRE).ld(HL, "was_pressed").cp(at(HL)).ret_if(Z);
    a.ld(at(HL), A).or(A).ret_if(Z).ld(at("clicked"), A);
    a.ld(HL, at("pointer")).ld(at("clicked_at"), HL);
    a.ld(A, at("key_switches")).and(1 << FIRE).ld(at("clicked_by_key"), A).ret();
}

fn mouse(a: &mut Asm) {
    a.var("mouse_counters", 2);

    // E = x, D = y, A = the buttons. Keeps C.
    a.proc("read_mouse_counters");
    for (high, counter) in [(MOUSE_X_HIGH, E), (MOUSE_Y_HIGH, D)] {
        a.ld(A, high).in_a(MOUSE_BUTTONS & 0xFF).ld(counter, A);
    }
    a.ld(A, MOUSE_BUTTONS >> 8).in_a(MOUSE_BUTTONS & 0xFF).ret();

    // Moves the pointer, and adds any button to fire in C. With no mouse the three ports read
    // alike, whether an idle bus answers or a loosely decoded joystick.
    a.proc("follow_mouse").call("read_mouse_counters").cp(E).when(Z, |a| a.cp(D).ret_if(Z));
    a.cpl().and(7).when(NZ, |a| a.set(FIRE, C));
    a.ld(HL, at("mouse_counters")).call("compare").ret_if(Z).ld(at("mouse_counters"), DE);
    a.ld(A, E).sub(L).ld(E, A).ld(A, H).sub(D).ld(D, A).jump("nudge_pointer");
}
