//! A recording in a session: rewinds while it is made, and while it plays.

use super::*;
use crate::host::saving::RecordingSaver;
use crate::spectrum::{Key, Model};

fn tap(session: &mut Session, key: Key) {
    for down in [true, false] {
        session.act(Gesture::Set(Input::Key(key), down));
        run(session, 10);
    }
}

fn typed(session: &Session) -> String {
    session.machine().screen_text()[23].clone()
}

#[test]
fn what_is_rewound_is_cut_out_of_a_recording_and_a_replay_can_be_rewound() {
    fs::create_dir_all(sandbox("")).unwrap();
    let setup = Setup { model: Some(Model::Sinclair48), ..Setup::default() };
    let mut session = Session::new(&setup, media::none(), Autostart::Usual).unwrap();
    session.keep_history();
    run(&mut session, 100);
    let saver = RecordingSaver::beside(Some(&sandbox("game.tap")));
    session.start_recording(Box::new(saver)).unwrap();
    [Key::N1, Key::N2, Key::N3, Key::N4, Key::N5]
        .into_iter()
        .for_each(|key| tap(&mut session, key));
    session.act(Action::Rewind(40));
    tap(&mut session, Key::N9);
    session.finish().unwrap();
    assert!(typed(&session).starts_with("1239"));

    let media = media::open(&[sandbox("game.rzx")]).unwrap();
    let mut replay = Session::new(&Setup::default(), media, Autostart::Usual).unwrap();
    replay.keep_history();
    let frames = replay.replay().unwrap().frames;
    assert_eq!(frames, 80);
    run(&mut replay, 90);
    replay.act(Action::Rewind(45));
    assert_eq!((replay.replay().unwrap().played, replay.replay().unwrap().is_playing), (45, true));
    run(&mut replay, 35);
    assert_eq!(replay.replay().unwrap().out_of_step_at, None);
    assert!(replay.machine_mut().snapshot().ram == session.machine_mut().snapshot().ram);
}
