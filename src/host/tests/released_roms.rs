//! Snapshots that hold no ROM, and were saved in the middle of a call into an earlier release's.

use super::*;
use crate::host::quick_saves;
use crate::session::DosRom;
use crate::spectrum::{Core, Key, formats};

const CORES: [Core; 2] = [Core::Own, Core::Rustzx];

fn on(core: Core) -> Setup {
    Setup { core: Some(core), ..Setup::default() }
}

fn enter(session: &mut Session, keys: &str) -> String {
    session.act(Gesture::Type(keys.into()));
    run(session, 400);
    session.machine().screen_text().join("\n")
}

/// Writes `work.trd`, and `old.z80` as the first release would have after `command`.
fn save_in_first_release(core: Core, command: &str) {
    // It waits for SPACE: ld a,#7f : in a,(#fe) : rra : jr c,$-5 : ret
    let wait = File::code("wait", 0x8000, &[0x3E, 0x7F, 0xDB, 0xFE, 0x1F, 0x38, 0xF9, 0xC9]);
    let more = (1..60).map(|number| File::code(&format!("file{number}"), 0x8000, &[0]));
    write_disk("work.trd", &[wait].into_iter().chain(more).flatten().collect::<Vec<_>>());
    let dos_rom = DosRom::Named(assets::file("released/3d8f407.rom").unwrap().to_vec());
    let mut session = at_the_prompt(&Setup { dos_rom, ..on(core) }, &["work.trd"]);
    enter(&mut session, command);
    let file = session.plain_snapshot().unwrap();
    fs::write(sandbox("old.z80"), formats::write_z80(&file)).unwrap();
}

fn quick_loaded(core: Core) -> Session {
    let mut session = at_the_prompt(&on(core), &["work.trd"]);
    session.resume(&quick_saves::read(&sandbox("old.z80")).unwrap()).unwrap();
    session
}

fn opened(core: Core) -> Session {
    at_the_prompt(&on(core), &["old.z80", "work.trd"])
}

#[test]
fn a_catalogue_that_waited_at_scroll_goes_on_to_its_end() {
    for core in CORES {
        save_in_first_release(core, "CAT\n");
        for mut session in [opened(core), quick_loaded(core)] {
            assert!(enter(&mut session, "").contains("scroll?"));

            let screen = enter(&mut session, "y");

            assert!(screen.contains("file59") && screen.contains("A>"), "{screen}");
        }
    }
}

#[test]
fn code_that_run_started_returns_to_the_prompt() {
    save_in_first_release(Core::Own, "RUN \"wait\" CODE\n");
    let mut session = quick_loaded(Core::Own);
    assert_eq!(session.machine().pc() & 0xFFF8, 0x8000);

    session.act(Gesture::Set(Input::Key(Key::Space), true));
    run(&mut session, 2);
    session.act(Gesture::Set(Input::Key(Key::Space), false));

    assert!(enter(&mut session, "LOAD \"none\"\n").contains("No File(s)"));
}

#[test]
fn a_reset_brings_back_todays_rom() {
    for core in CORES {
        save_in_first_release(core, "");
        let mut session = quick_loaded(core);
        let has_todays = |session: &mut Session| {
            session.plain_snapshot().unwrap().dos_rom() == assets::file("dos.rom").ok()
        };
        assert!(!has_todays(&mut session));

        session.act(Action::Reset);
        run(&mut session, 150);

        assert!(has_todays(&mut session));
        assert!(enter(&mut session, "CAT\n").contains("file1"));
    }
}
