use minifb::Key as Host;

use super::*;
use crate::spectrum::{Joystick, Model};
use Stroke::{Character, Down, Up};

const CAPS: Input = Input::Key(Key::CapsShift);

/// A 48K Spectrum at its BASIC prompt, with the host's keyboard attached.
struct Desk {
    machine: Machine,
    keyboard: Keyboard,
}

impl Desk {
    fn new() -> Self {
        let mut machine = Machine::bare(Model::Sinclair48);
        machine.run_frames(100);
        Self { machine, keyboard: Keyboard::new(Arrows::Cursor) }
    }

    /// What is down in each of the frames that follow the strokes.
    fn play(&mut self, strokes: &[Stroke], frames: usize) -> Vec<Vec<Input>> {
        strokes.iter().for_each(|&stroke| self.keyboard.take(stroke));
        let frame = |_| {
            for (input, down) in self.keyboard.next_frame(&self.machine) {
                if let Input::Key(key) = input {
                    self.machine.set_key(key, down);
                }
            }
            self.machine.run_frame();
            self.keyboard.down.clone()
        };
        (0..frames).map(frame).collect()
    }

    /// What the ROM makes of the strokes, when they come in one burst after `1 REM`.
    fn typed_by(strokes: &[Stroke]) -> String {
        let mut desk = Self::new();
        desk.play(&[Character('1'), Character('e')], 20);
        desk.play(strokes, 12 * strokes.len());
        desk.play(&[Down(Host::Enter, Some('\r')), Up(Host::Enter)], 30);
        let listing = desk.machine.screen_text().swap_remove(0);
        listing.split_once("REM ").expect("the line is listed").1.to_owned()
    }
}

fn tap(key: Host, character: char) -> Vec<Stroke> {
    vec![Down(key, Some(character)), Up(key)]
}

fn shifted(strokes: &[Stroke]) -> Vec<Stroke> {
    [&[Down(Host::LeftShift, None)], strokes, &[Up(Host::LeftShift)]].concat()
}

#[test]
fn symbols_type_as_an_american_keyboard_shows_them() {
    let keys = [(Host::Apostrophe, '"'), (Host::Semicolon, ':'), (Host::Comma, '<')];
    let keys = keys.into_iter().chain([(Host::Equal, '+'), (Host::A, 'A')]);
    let strokes: Vec<_> = keys.flat_map(|(key, character)| tap(key, character)).collect();

    assert_eq!(Desk::typed_by(&shifted(&strokes)), "\":<+A");
}

#[test]
fn a_french_keyboard_types_its_digits_with_shift_and_its_symbols_without() {
    let strokes = [
        vec![Character('"'), Character(':'), Character('<')],
        shifted(&[Character('1'), Character('1'), Character('0')]),
        shifted(&tap(Host::Equal, '+')),
        vec![Character('é')],
    ];

    assert_eq!(Desk::typed_by(&strokes.concat()), "\":<110+2");
}

#[test]
fn russian_letters_type_the_latin_ones_on_the_same_keys() {
    let strokes = [
        "ыцфз".chars().map(Character).collect(),
        shifted(&[Character('Й'), Character('Э')]),
        shifted(&tap(Host::Key6, ':')),
    ];

    assert_eq!(Desk::typed_by(&strokes.concat()), "swapQ\":");
}

#[test]
fn brackets_go_through_extended_mode() {
    let strokes = [tap(Host::LeftBracket, '['), shifted(&tap(Host::RightBracket, '}'))];

    assert_eq!(Desk::typed_by(&strokes.concat()), "[}");
}

#[test]
fn ctrl_is_symbol_shift() {
    let strokes =
        [vec![Down(Host::LeftCtrl, None)], tap(Host::P, '\u{10}'), vec![Up(Host::LeftCtrl)]];

    assert_eq!(Desk::typed_by(&strokes.concat()), "\"");
}

#[test]
fn quick_cursor_keys_move_the_cursor_and_type_no_digits() {
    let (left, right) = (Host::Left, Host::Right);
    let strokes = [
        "abc".chars().map(Character).collect(),
        vec![Down(left, None), Up(left), Down(left, None), Up(left), Down(right, None), Up(right)],
        tap(Host::X, 'x'),
    ];

    assert_eq!(Desk::typed_by(&strokes.concat()), "abxc");
}

#[test]
fn overlapping_cursor_keys_never_show_a_digit_without_caps_shift() {
    let strokes =
        [Down(Host::Left, None), Down(Host::Right, None), Up(Host::Left), Up(Host::Right)];

    let frames = Desk::new().play(&strokes, 12);

    let pressed: Vec<_> = frames.iter().filter(|down| !down.is_empty()).collect();
    assert!(pressed.len() > 4 && pressed.iter().all(|down| down.contains(&CAPS)));
    assert_eq!((pressed[0], pressed[pressed.len() - 1]), (&vec![CAPS], &vec![CAPS]));
}

#[test]
fn rolling_from_a_symbol_on_to_a_letter_types_both() {
    let strokes =
        [Down(Host::Comma, Some(',')), Down(Host::A, Some('a')), Up(Host::Comma), Up(Host::A)];

    assert_eq!(Desk::typed_by(&strokes), ",a");
}

#[test]
fn shift_alone_is_seen_and_stays_down_while_either_shift_is() {
    let mut desk = Desk::new();

    let alone = desk.play(&[Down(Host::LeftShift, None)], 1);
    let one_of_two = desk.play(&[Down(Host::RightShift, None), Up(Host::LeftShift)], 10);
    let neither = desk.play(&[Up(Host::RightShift)], 1);

    assert_eq!(alone, [[CAPS]]);
    assert!(one_of_two.iter().all(|down| down.contains(&CAPS)));
    assert_eq!(neither, [[]]);
}

#[test]
fn a_russian_key_that_auto_repeats_is_held_until_it_stops() {
    let mut desk = Desk::new();
    desk.play(&[Character('й')], 25);

    let repeating: Vec<_> = (0..20).flat_map(|_| desk.play(&[Character('й')], 2)).collect();
    let after = desk.play(&[], 6);

    assert!(repeating[10..].iter().all(|down| *down == [Input::Key(Key::Q)]));
    assert_eq!(after.last(), Some(&vec![]));
}

#[test]
fn arrows_can_be_a_joystick_with_a_diagonal_and_fire() {
    let mut desk = Desk::new();
    desk.keyboard.arrows = Arrows::Kempston;

    let frames = desk.play(&[Host::Up, Host::Left, Host::Tab].map(|key| Down(key, None)), 3);

    assert_eq!(frames[2], [Joystick::Up, Joystick::Left, Joystick::Fire].map(Input::Joystick));
}

#[test]
fn keys_that_went_down_in_the_menu_do_not_delay_the_next() {
    let strokes = [vec![Up(Host::Down); 40], vec![Down(Host::Q, Some('q'))]].concat();

    assert_eq!(Desk::new().play(&strokes, 1), [[Input::Key(Key::Q)]]);
}
