//! What the tests share.

use zxsnake::spectrum::{Machine, Model};

pub const MODELS: [Model; 3] = [Model::Sinclair48, Model::Sinclair128, Model::Pentagon];

/// Types `text`, and gives the machine a second to act on it.
pub fn enter(machine: &mut Machine, text: &str) {
    machine.type_text(text).unwrap();
    let deadline = machine.frames() + 300 + 10 * text.len() as u64;
    while machine.is_typing() {
        assert!(machine.frames() < deadline, "still typing at {:#?}", machine.screen_text());
        machine.run_frame();
    }
    machine.run_frames(50);
}

#[track_caller]
pub fn assert_shows(machine: &Machine, text: &str) {
    let rows = machine.screen_text();
    assert!(rows.concat().contains(text), "{:?} lacks {text:?}: {rows:#?}", machine.model());
}
