//! The session with SNAKE in it, looked at through the game's own variables.

use super::*;
use crate::session::SavedState;
use crate::snake::{Snake, builtin, record};
use crate::spectrum::{Key, Model, formats};

/// A second after the start, by when the menu is up.
pub(super) fn at_the_menu(model: Model, guests: &[Snake]) -> Session {
    let mut media = media::none();
    media.add_tape(formats::read_tap(assets::file("snake.tap").unwrap()).unwrap().value);
    let setup = Setup { model: Some(model), ..Setup::default() };
    let mut session = Session::new(&setup, media, Autostart::Usual).unwrap();
    session.set_assistant(Game::new(false, model, guests).unwrap());
    run(&mut session, 50);
    assert!(session.assistant().unwrap().is_running());
    session
}

fn variable(session: &Session, name: &str, length: usize) -> Vec<u8> {
    session.machine().peek_bytes(assets::symbol("snake.sym", name).unwrap(), length)
}

#[test]
fn the_games_pointer_comes_to_the_hosts_even_after_keys_have_moved_it() {
    for model in [Model::Sinclair48, Model::Sinclair128] {
        let mut session = at_the_menu(model, &[]);
        for target in [[250, 5], [0, 191], [0, 191], [77, 120]] {
            session.act(Gesture::Point(target[0].into(), target[1].into()));
            run(&mut session, 4);
            assert_eq!(variable(&session, "pointer", 2), target);

            let inwards = if target[1] < 96 { Key::A } else { Key::Q };
            for down in [true, false] {
                session.act(Gesture::Set(Input::Key(inwards), down));
                run(&mut session, 5);
            }
            assert_ne!(variable(&session, "pointer", 2)[1], target[1]);
        }
    }
}

#[test]
fn guests_take_the_first_slots_also_after_a_reset() {
    let [.., second_best, best] = builtin::ladder();
    let expected = [&best, &second_best].map(record::to_bytes).concat();
    let mut session = at_the_menu(Model::Sinclair128, &[best, second_best]);
    assert!(variable(&session, "slots", expected.len()) == expected);

    session.act(Action::Reset);
    run(&mut session, 50);

    assert!(variable(&session, "slots", expected.len()) == expected);
}

#[test]
fn a_quick_save_resumes_the_game_with_its_pointer_still_following() {
    let mut first = at_the_menu(Model::Sinclair128, &builtin::ladder()[5..]);
    let file = formats::write_z80(&first.plain_snapshot().unwrap());
    let mut second = at_the_menu(Model::Sinclair128, &[]);

    second.resume(&SavedState::new(formats::read_z80(&file).unwrap().value).unwrap()).unwrap();
    second.act(Gesture::Point(9, 9));
    run(&mut second, 8);

    assert!(variable(&second, "slots", record::SIZE) == record::to_bytes(&builtin::ladder()[5]));
    assert_eq!(variable(&second, "pointer", 2), [9, 9]);
}
