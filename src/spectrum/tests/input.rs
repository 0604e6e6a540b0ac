//! The keyboard, the EAR bit, the joystick and the mouse, as a program reads them.

use crate::spectrum::{Hardware, Joystick, Key, Machine, Model, MouseButton};

use super::rig::*;

const MOUSE_BUTTONS: u16 = 0xFADF;
const MOUSE_X: u16 = 0xFBDF;
const MOUSE_Y: u16 = 0xFFDF;

#[test]
fn each_key_pulls_down_its_own_bit_of_its_own_half_row() {
    // From the manual's chapter on IN and OUT. `^` and `$` stand for the shifts.
    let half_rows = ["^zxcv", "asdfg", "qwert", "12345", "09876", "poiuy", "\nlkjh", " $mnb"];
    let mut machine = Machine::bare(Model::Pentagon);
    for (row, legends) in half_rows.into_iter().enumerate() {
        for (bit, legend) in legends.chars().enumerate() {
            let shift = if legend == '^' { Key::CapsShift } else { Key::SymbolShift };
            let key = Key::from_char(legend).unwrap_or(shift);
            machine.set_key(key, true);
            let own = 0xFFFE ^ (0x100 << row);
            assert_eq!(read_port(&mut machine, own), 0xBF ^ (1 << bit), "{key:?}");
            assert_eq!(read_port(&mut machine, own ^ 0xFF00), 0xBF, "{key:?} in another row");
            machine.set_key(key, false);
        }
    }
}

#[test]
fn several_half_rows_can_be_read_at_once_through_any_even_port() {
    for (model, core) in BOARDS {
        let mut machine = bare(model, core);
        machine.set_key(Key::CapsShift, true);
        machine.set_key(Key::B, true);
        assert_eq!(read_port(&mut machine, 0x7EFE), 0xAE, "{model:?} on {core:?}");
        assert_eq!(read_port(&mut machine, 0xFE1E), 0xBE, "{model:?} on {core:?}");
        machine.release_all();
        assert_eq!(read_port(&mut machine, 0x00FE), 0xBF, "{model:?} on {core:?}");
    }
}

#[test]
fn bit_6_follows_the_ear_output_as_on_an_issue_3_board() {
    for (model, core) in BOARDS {
        let mut machine = bare(model, core);
        for (written, read) in [(0x18, 0xFF), (0x08, 0xBF), (0x10, 0xFF), (0x00, 0xBF)] {
            run(&mut machine, &out(0x00FE, written));
            assert_eq!(
                read_port(&mut machine, 0xFFFE),
                read,
                "{model:?} on {core:?} after {written:02X}"
            );
        }
    }
}

#[test]
fn the_joystick_is_000fudlr() {
    use Joystick::{Down, Fire, Left, Right, Up};
    for (model, core) in BOARDS {
        let mut machine = bare(model, core);
        for (switch, bit) in [(Fire, 16), (Up, 8), (Down, 4), (Left, 2), (Right, 1)] {
            machine.set_joystick(switch, true);
            for port in [0x001F, 0xFF1F, 0x00DF] {
                assert_eq!(
                    read_port(&mut machine, port),
                    bit,
                    "{model:?} on {core:?} {switch:?} {port:04X}"
                );
            }
            machine.set_joystick(switch, false);
        }
    }
}

#[test]
fn a_program_detects_the_mouse_before_it_has_moved() {
    for (model, core) in BOARDS {
        let mut machine = bare(model, core);
        let [x, y] = [MOUSE_X, MOUSE_Y].map(|port| read_port(&mut machine, port));
        assert!(x != y && x != 0xFF && y != 0xFF, "{model:?} on {core:?} looks like an empty bus");
        assert_eq!(read_port(&mut machine, MOUSE_BUTTONS), 0xFF);
    }
}

#[test]
fn the_mouse_the_joystick_and_the_keyboard_work_at_once() {
    for (model, left_down) in MODELS.into_iter().zip([0xFD, 0xFD, 0xFE]) {
        let mut machine = Machine::bare(model);
        let [x, y] = [MOUSE_X, MOUSE_Y].map(|port| read_port(&mut machine, port));
        machine.move_mouse(-100, 7);
        machine.set_mouse_button(MouseButton::Left, true);
        machine.set_joystick(Joystick::Up, true);
        machine.set_key(Key::Q, true);

        let ports = [MOUSE_X, MOUSE_Y, MOUSE_BUTTONS, 0x001F, 0xFBFE];
        // The mouse counts upwards, away from the user.
        let expected = [x.wrapping_sub(100), y.wrapping_sub(7), left_down, 0x08, 0xBE];
        assert_eq!(ports.map(|port| read_port(&mut machine, port)), expected, "{model:?}");
    }
}

#[test]
fn on_an_issue_2_board_bit_6_follows_the_mic_output_too() {
    let mut machine =
        fitted(Hardware { issue_2: true, ..Hardware::standard(Model::Sinclair48) }, &[]);
    for (written, read) in [(0x18, 0xFF), (0x08, 0xFF), (0x10, 0xFF), (0x00, 0xBF)] {
        run(&mut machine, &out(0x00FE, written));
        assert_eq!(read_port(&mut machine, 0xFFFE), read, "after {written:02X}");
    }
}

#[test]
fn the_wheel_counts_in_the_top_four_bits_of_the_buttons() {
    let mut machine = Machine::bare(Model::Pentagon);
    machine.set_mouse_button(MouseButton::Left, true);
    for (notches, expected) in [(1, 0x0E), (2, 0x2E), (-5, 0xDE)] {
        machine.roll_wheel(notches);
        assert_eq!(read_port(&mut machine, MOUSE_BUTTONS), expected);
    }
}

#[test]
fn a_detached_kempston_leaves_the_bus_floating() {
    for (joystick, mouse) in [(false, false), (false, true), (true, false)] {
        let hardware = Hardware { joystick, mouse, ..Hardware::standard(Model::Pentagon) };
        let mut machine = fitted(hardware, &[]);

        assert_eq!(read_port(&mut machine, 0x001F) == 0xFF, !joystick);
        assert_eq!(matches!(read_port(&mut machine, MOUSE_X), 0x00 | 0xFF), !mouse);
    }
}
