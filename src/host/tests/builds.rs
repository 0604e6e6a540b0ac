//! A programmer's file that changes under a run.

use crate::host::builds::Placement;
use crate::host::emulator::Emulator;
use crate::host::files::sandbox;
use crate::host::launch::Launch;
use crate::session::{Autostart, Setup};

#[test]
fn a_restart_reads_a_new_build_and_keeps_the_old_one_if_that_is_refused() {
    let path = sandbox("program.bin");
    std::fs::write(&path, [0x18, 0xFE]).unwrap();
    let mut launch = Launch::new(Setup::default(), vec![path.clone()], Autostart::Usual);
    launch.build.placement = Some(Placement { origin: 0x8000, entry: 0x8000 });
    let mut emulator = Emulator::start(launch).unwrap();
    assert_eq!(emulator.restart(), None);

    std::fs::write(&path, []).unwrap();
    assert!(emulator.restart().unwrap().contains("program.bin: is empty"));
    assert_eq!(emulator.session.machine().peek(0x8000), 0x18);

    std::fs::write(&path, [0xC9]).unwrap();
    assert!(emulator.restart().unwrap().contains("afresh"));
    assert_eq!(emulator.session.machine().peek(0x8000), 0xC9);
}
