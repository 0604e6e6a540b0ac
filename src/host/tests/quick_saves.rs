//! Going back in time, in SNAKE and in other programs.

use super::*;
use crate::host::{game_disk, quick_saves, snakes};
use crate::snake::{MAX_SNAKES, Snake, builtin, record};
use crate::spectrum::{Model, MouseButton};

/// SNAKE from the user's disk, at its menu.
struct Player(Session, Program);

fn edition(from_disk: bool) -> Program {
    Program::BuiltIn(Game::new(from_disk, Model::Pentagon, &[]).unwrap().edition())
}

impl Player {
    fn start(guests: &[Snake]) -> Self {
        // It runs several times as fast as the Sinclair, on which the window's tests play.
        let setup = Setup { model: Some(Model::Pentagon), ..Setup::default() };
        let media = game_disk::mount().unwrap();
        let mut session = Session::new(&setup, media, Autostart::Usual).unwrap();
        session.set_assistant(Game::new(true, Model::Pentagon, guests).unwrap());
        run(&mut session, 300);
        Self(session, edition(true))
    }

    fn click(&mut self, x: i32, y: i32) {
        self.0.act(Gesture::Point(x, y));
        for down in [true, false] {
            self.0.act(Gesture::Set(Input::Button(MouseButton::Left), down));
        }
    }

    /// Makes a snake with no password in slot 1 or 2. The last click has yet to reach the game.
    fn make(&mut self, name: &str, slot: i32) {
        self.click(40, 160);
        run(&mut self.0, 30);
        for text in [format!("{name}\n"), "\n".into()] {
            self.0.act(Gesture::Type(text));
            run(&mut self.0, 60);
        }
        self.click(110 * slot - 40, 120);
        run(&mut self.0, 40);
        self.click(70, 164);
    }

    fn make_and_save(&mut self, name: &str, slot: i32) {
        self.make(name, slot);
        run(&mut self.0, 400);
    }

    fn quick_save(&mut self) -> PathBuf {
        quick_saves::save(&mut self.0, &self.1, Slot::Quick)
            .unwrap()
            .split_once(": ")
            .unwrap()
            .1
            .into()
    }

    /// Returns all that the user is told.
    fn quick_load(&mut self) -> String {
        let told = quick_saves::load(&mut self.0, &self.1, Slot::Quick).unwrap()
            + &self.0.take_notices().concat();
        run(&mut self.0, 300);
        told
    }

    fn slots(&self) -> [String; MAX_SNAKES] {
        let slots = assets::symbol("snake.sym", "slots").unwrap();
        std::array::from_fn(|slot| {
            let name = slots + (slot * record::SIZE + record::NAME) as u16;
            String::from_utf8(self.0.machine().peek_bytes(name, 8)).unwrap().trim().to_owned()
        })
    }

    fn quit(mut self) {
        self.0.finish().unwrap();
    }
}

fn saved(name: &str) -> Option<String> {
    snakes::load(Path::new(&format!("saved:{name}"))).ok().map(|snake| snake.name().to_owned())
}

#[test]
fn a_snake_made_after_a_quick_save_outlives_the_quick_load_and_the_slots_on_show_last() {
    for later in [&["BOB"][..], &["BOB", "CAT"], &["BOB", "CAT", "DAN"]] {
        let _ = fs::remove_dir_all(sandbox("home"));
        let mut player = Player::start(&[]);
        player.make("ANN", 1);
        player.quick_save();
        later.iter().for_each(|name| player.make_and_save(name, 2));
        let last = *later.last().unwrap();

        assert!(player.quick_load().contains(&format!("under FILE as {last}")));
        assert_eq!(player.slots()[..2], ["ANN", "SNIFFER"]);
        player.make("EVE", 2);
        player.quit();

        assert_eq!(saved(last).unwrap(), last);
        assert_eq!(Player::start(&[]).slots()[..2], ["ANN", "EVE"]);
    }
}

#[test]
fn a_quick_load_lasts_with_no_further_change_and_a_namesake_gets_a_number() {
    let mut player = Player::start(&[]);
    player.make("ANN", 1);
    player.quick_save();
    player.make_and_save("BOB", 1);
    player.make_and_save("ANN", 2);
    let purse =
        assets::symbol("snake.sym", "slots").unwrap() + (record::SIZE + record::PURSE) as u16;
    player.0.machine_mut().poke(purse, &[7]);
    player.make_and_save("CAT", 1);

    assert!(player.quick_load().contains("CAT, ANN2"));
    player.quit();

    assert_eq!(Player::start(&[]).slots()[..2], ["ANN", "SNIFFER"]);
    assert_eq!(snakes::load(Path::new("saved:ANN2")).unwrap().purse(), 7);
}

#[test]
fn a_run_with_guests_goes_back_without_costing_a_saved_snake() {
    let mut player = Player::start(&[]);
    player.make("ANN", 1);
    player.quick_save();
    player.make("BOB", 2);
    player.quit();

    let mut player = Player::start(&builtin::ladder()[..2]);
    player.quick_load();
    player.make("EVE", 2);
    player.quit();

    assert!(["ANN", "BOB", "EVE"].iter().all(|name| saved(name).is_some()));
}

#[test]
fn a_quick_save_with_guests_leaves_the_saved_slots_alone() {
    let mut player = Player::start(&builtin::ladder()[..2]);
    player.quick_save();
    player.quit();
    let mut player = Player::start(&[]);
    player.make("ANN", 1);

    player.quick_load();
    assert_eq!(player.slots()[0], "WORM");
    player.make("BOB", 1);
    player.quit();

    assert_eq!(Player::start(&[]).slots()[0], "ANN");
    assert!(saved("BOB").is_some());
}

#[test]
fn a_quick_save_of_another_edition_gives_its_slots() {
    let mut player = Player::start(&[]);
    player.make("ANN", 1);
    fs::rename(player.quick_save(), sandbox("home/quick/snake-disk-00000000.z80")).unwrap();
    player.make("BOB", 1);

    assert!(player.quick_load().contains("another SNAKE"));

    assert_eq!(player.slots()[0], "ANN");
    assert!(saved("BOB").is_some());
}

#[test]
fn a_pause_in_a_battle_takes_no_time_from_it() {
    let mut player = Player::start(&[]);
    player.click(215, 157);
    run(&mut player.0, 200);
    let before = player.0.machine().frames();

    player.0.prepare_to_pause();

    assert_eq!(player.0.machine().frames(), before);
}

/// Starts from a disk, leaves a mark in memory, and makes a quick save.
fn quick_save_with_mark(disk: &str, mark: u8) {
    write_disk(disk, &[]);
    let mut session = at_the_prompt(&Setup::default(), &[disk]);
    session.machine_mut().poke(0x8000, &[mark]);
    quick_saves::save(&mut session, &Program::File(sandbox(disk)), Slot::Quick).unwrap();
}

fn mark_after_quick_load(disk: &str) -> Option<u8> {
    let mut session = at_the_prompt(&Setup::default(), &[disk]);
    quick_saves::load(&mut session, &Program::File(sandbox(disk)), Slot::Quick)
        .ok()
        .map(|_| session.machine().peek(0x8000))
}

#[test]
fn namesakes_have_their_own_quick_saves_which_follow_a_file_that_moves() {
    quick_save_with_mark("A/disk1.trd", 1);
    quick_save_with_mark("B/disk1.trd", 2);
    write_disk("C/disk1.trd", &[]);

    let marks = ["A/disk1.trd", "B/../B/disk1.trd", "C/disk1.trd"].map(mark_after_quick_load);
    assert_eq!(marks, [Some(1), Some(2), None]);

    fs::rename(sandbox("A"), sandbox("D")).unwrap();
    assert_eq!(mark_after_quick_load("D/disk1.trd"), Some(1));
}

/// Fills the sandbox with what a user of the first release stored.
fn unpack_first_release() {
    let zip = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/promises/releases/3d8f407/files.zip");
    zip::ZipArchive::new(fs::File::open(zip).unwrap()).unwrap().extract(sandbox("")).unwrap();
}

#[test]
fn the_first_releases_quick_saves_are_found_for_each_model() {
    unpack_first_release();
    for (file, shown) in [(None, "48"), (Some("hello.tap"), "HELLO"), (Some("work.trd"), "rom")] {
        let media = media::open(file.map(sandbox).as_slice()).unwrap();
        let mut session = Session::new(&Setup::default(), media, Autostart::Off).unwrap();

        quick_saves::load(
            &mut session,
            &Program::in_files(file.map(sandbox).as_slice()),
            Slot::Quick,
        )
        .unwrap();

        assert!(session.machine().screen_text().concat().contains(shown), "{file:?}");
    }
}

#[test]
fn the_first_releases_quick_saves_of_snake_give_their_slots_from_disk_and_from_tape() {
    unpack_first_release();
    let mut from_tape = Player(super::game::at_the_menu(Model::Sinclair48, &[]), edition(false));
    let mut from_disk = Player::start(&[]);

    for player in [&mut from_tape, &mut from_disk] {
        player.quick_load();
        assert_eq!(player.slots(), ["ZED", "SNIFFER", "SHADOW", "VIPER"]);
    }

    assert!(["ZED", "ANN", "BOB", "GUEST"].iter().all(|name| saved(name).is_some()));
}
