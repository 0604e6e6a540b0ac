//! Other disks in the drives, and another machine under the program.

use super::*;
use crate::host::emulator::Emulator;
use crate::host::launch::Launch;
use crate::host::{game, snakes};
use crate::session::{Board, Request};
use crate::snake::{builtin, code};
use crate::spectrum::{Core, Model, Snapshot, formats};

fn emulator(setup: Setup, files: &[&str], autostart: Autostart) -> Emulator {
    let files = files.iter().map(|name| sandbox(name)).collect();
    let mut emulator = Emulator::start(Launch::new(setup, files, autostart)).unwrap();
    emulator.session.keep_history();
    run(&mut emulator.session, 150);
    emulator
}

fn with_disks(names: &[&str]) -> Emulator {
    names.iter().for_each(|name| write_disk(name, &[]));
    emulator(Setup::default(), &names[..1], Autostart::Off)
}

fn on_48k() -> Emulator {
    emulator(Setup { model: Some(Model::Sinclair48), ..Setup::default() }, &[], Autostart::Usual)
}

/// Returns the screen.
fn command(emulator: &mut Emulator, line: &str, frames: u32) -> String {
    emulator.session.act(Gesture::Type(format!("{line}\n")));
    run(&mut emulator.session, frames);
    emulator.session.machine().screen_text().join("\n")
}

fn insert(emulator: &mut Emulator, drive: usize, name: &str) {
    emulator.serve(Request::InsertDisk(drive, sandbox(name).into())).unwrap();
}

fn change_to(emulator: &mut Emulator, name: &str) -> anyhow::Result<String> {
    emulator.serve(Request::Machine(Board::named(name).unwrap())).map(|told| told.concat())
}

fn names_on(disk: &str) -> Vec<String> {
    let image = image_in(&sandbox(disk));
    assert_eq!(image.check(), []);
    image.files().iter().map(|entry| entry.name.to_string()).collect()
}

fn places(emulator: &Emulator) -> Vec<Option<usize>> {
    emulator.session.disks().iter().map(|disk| disk.drive).collect()
}

#[test]
fn a_change_in_the_middle_of_a_save_lets_it_finish_on_the_disk_where_it_began() {
    let changes = [
        Request::InsertDisk(0, sandbox("b.trd").into()),
        Request::SetDrive(0, None),
        Request::SetDrive(1, Some(0)),
        Request::NewDisk(0, None),
        Request::ProtectDisk(0, true),
        Request::Machine(Board::named("128k").unwrap()),
        Request::Open(sandbox("b.trd").into()),
    ];
    for change in changes {
        let mut emulator = with_disks(&["a.trd", "b.trd"]);
        let noise: Vec<_> = (0..9000).map(|at| (at % 251) as u8).collect();
        emulator.session.machine_mut().poke(40_000, &noise);
        emulator.session.act(Gesture::Type("SAVE \"one\" CODE 40000,9000\n".into()));
        while !emulator.session.is_writing() {
            emulator.session.step();
        }

        emulator.serve(change.clone()).unwrap();

        assert_eq!(
            (names_on("a.trd"), names_on("b.trd").len()),
            (vec!["one".into()], 0),
            "{change:?}"
        );
        let image = image_in(&sandbox("a.trd"));
        assert!(image.read(&image.files()[0]).contents() == noise, "{change:?}");
    }
}

#[test]
fn a_file_that_is_inserted_twice_is_one_disk() {
    let mut emulator = with_disks(&["a.trd", "b.trd"]);
    command(&mut emulator, "SAVE \"one\" CODE 0,9", 250);

    insert(&mut emulator, 0, "b.trd");
    insert(&mut emulator, 1, "./a.trd");
    command(&mut emulator, "SAVE \"b:two\" CODE 0,9", 350);

    assert_eq!(places(&emulator), [Some(1), Some(0)]);
    assert_eq!(names_on("a.trd"), ["one", "two"]);
}

#[test]
fn a_protected_disk_takes_no_write_until_it_is_unprotected() {
    let mut emulator = with_disks(&["a.trd"]);
    emulator.serve(Request::ProtectDisk(0, true)).unwrap();
    command(&mut emulator, "SAVE \"one\" CODE 0,9", 250);
    assert_eq!(names_on("a.trd"), [""; 0]);

    emulator.serve(Request::ProtectDisk(0, false)).unwrap();
    emulator.restart();
    command(&mut emulator, "SAVE \"two\" CODE 0,9", 400);

    assert_eq!(names_on("a.trd"), ["two"]);
}

#[test]
fn a_rewind_to_before_a_disk_came_loses_neither_the_disk_nor_its_save() {
    let mut emulator = with_disks(&["a.trd", "b.trd"]);
    insert(&mut emulator, 0, "b.trd");
    command(&mut emulator, "SAVE \"one\" CODE 0,9", 300);

    emulator.session.act(Action::Rewind(310));

    assert_eq!(places(&emulator), [Some(0), None]);
    emulator.session.act(Action::NextDisk);
    command(&mut emulator, "SAVE \"two\" CODE 0,9", 300);
    assert_eq!((names_on("a.trd").len(), names_on("b.trd")), (0, vec!["one".into(), "two".into()]));
}

#[test]
fn a_state_finds_its_own_disks_whatever_else_was_inserted_first_today() {
    let mut yesterday = with_disks(&["a.trd", "b.trd", "c.trd"]);
    insert(&mut yesterday, 0, "b.trd");
    yesterday.serve(Request::SaveState(Slot::Numbered(1))).unwrap();
    let mut today = emulator(Setup::default(), &["a.trd"], Autostart::Off);
    insert(&mut today, 3, "c.trd");

    for _ in 0..2 {
        today.serve(Request::LoadState(Slot::Numbered(1))).unwrap();
    }

    assert_eq!(places(&today), [None, Some(3), Some(0)]);
    command(&mut today, "SAVE \"one\" CODE 0,9", 250);
    assert_eq!(names_on("b.trd"), ["one"]);
}

#[test]
fn a_machine_with_no_drives_gains_them_under_its_program() {
    write_disk("a.trd", &[]);
    let mut emulator = on_48k();
    command(&mut emulator, "LET a=6", 100);

    insert(&mut emulator, 0, "a.trd");

    assert!(command(&mut emulator, "PRINT a*7", 100).starts_with("42"));
    command(&mut emulator, "RANDOMIZE USR 15619: REM: SAVE \"one\" CODE 0,9", 700);
    assert_eq!(names_on("a.trd"), ["one"]);
    emulator.session.act(Action::Rewind(850));
    assert_eq!(places(&emulator), [None]);
    emulator.session.finish().unwrap();
    assert_eq!(names_on("a.trd"), ["one"]);
}

#[test]
fn a_program_carries_on_in_each_machine_that_has_room_for_it() {
    let mut emulator = on_48k();
    command(&mut emulator, "LET a=6", 100);

    for name in ["128k", "pentagon", "48k", "pentagon-512"] {
        change_to(&mut emulator, name).unwrap();
        assert_eq!(Board::of(emulator.session.machine().hardware()).name(), Some(name));
        assert!(command(&mut emulator, "CLS: PRINT a*7", 150).starts_with("42"), "{name}");
    }

    assert!(change_to(&mut emulator, "128k").unwrap().contains("starts again"));
    assert!(command(&mut emulator, "", 60).contains("1986"));
}

#[test]
fn a_128k_snapshot_is_not_put_on_a_48k() {
    fs::write(sandbox("a.sna"), formats::write_sna(&Snapshot::new(Model::Sinclair128)).unwrap())
        .unwrap();
    let mut emulator = emulator(Setup::default(), &["a.sna"], Autostart::Usual);

    assert!(change_to(&mut emulator, "48k").unwrap_err().to_string().contains("more memory"));
    change_to(&mut emulator, "pentagon").unwrap();
    emulator.restart();

    assert_eq!(emulator.session.machine().model(), Model::Pentagon);
}

#[test]
fn snakes_come_into_the_running_game_and_go_out_of_it() {
    let launch = Launch::new(Setup::default(), Vec::new(), Autostart::Usual);
    let mut emulator = game::start(launch, true, &[], None).unwrap();
    run(&mut emulator.session, 280);
    assert_eq!(emulator.session.machine().core(), Core::Rustzx);
    change_to(&mut emulator, "pentagon").unwrap();
    assert!(change_to(&mut emulator, "48k").is_err());
    assert!(emulator.serve(Request::SetDrive(0, None)).is_err());
    let (exchange, mut snake) =
        (emulator.program.exchange().unwrap(), builtin::ladder()[3].clone());
    snake.set_long_name("Ada");
    let message = format!("Try this:\n> {}\n", code::encode(&snake));

    let told = exchange.import_text(&mut emulator.session, &message).unwrap();

    assert!(told.starts_with("Brought in: ADA"), "{told}");
    assert_eq!(snakes::load(Path::new("saved:ada")).unwrap().cards, snake.cards);
    assert!(exchange.import_text(&mut emulator.session, "/etc/hosts").is_err());
    let exports = exchange.exports(&emulator.session);
    let places: Vec<_> = exports.iter().map(|export| &export.place).collect();
    assert_eq!(places[..4], ["slot 1", "slot 2", "slot 3", "slot 4"]);
    assert!(exports.iter().any(|export| export.code == code::encode(&snake)));
    assert!(exports.iter().all(|export| !export.text.contains("password")));
}
