//! The slots file and FILE. `ZXSNAKE_DOS_ROM` names another DOS ROM to run them on.

use zxsnake::beta::{DriveSettings, Floppy};
use zxsnake::disk::{File, Geometry, Image, Name};
use zxsnake::snake::{Arena, Snake, builtin, record, slots};
use zxsnake::spectrum::{Config, DosConfig, Machine, Model};

use crate::arenas::cave;
use crate::battle::set_match;
use crate::player::{GAME, Player, snake};

/// A change is on the disk this long after it was made, at the latest.
const PROMPTLY: u32 = 200;

fn blank_disk() -> Image {
    Image::blank(Geometry::STANDARD, Name::new("snakes").unwrap())
}

fn disk_with(files: &[(&str, &[u8])]) -> Image {
    let mut disk = blank_disk();
    for (name, bytes) in files {
        disk.add(&File::new(name, record::FILE_TYPE, 0, bytes).unwrap()).unwrap();
    }
    disk
}

pub fn insert(machine: &mut Machine, disk: Option<Floppy>) {
    let now = machine.now();
    let beta = machine.beta_mut().unwrap();
    match disk {
        Some(disk) => beta.insert(now, 0, disk),
        None => beta.eject(now, 0),
    };
}

/// Just reset into the DOS, which will run `boot` if the disk has one.
pub fn machine_with(model: Model, disk: Image) -> Machine {
    let ours = || tools::generated::project_root().join("roms/dos.rom").into();
    let rom = std::fs::read(std::env::var_os("ZXSNAKE_DOS_ROM").unwrap_or_else(ours)).unwrap();
    let dos = Some(DosConfig { rom, landings: None, drives: DriveSettings::default() });
    let mut machine = Machine::new(Config { dos, ..Config::new(model) }).unwrap();
    insert(&mut machine, Some(Floppy::new(disk, false)));
    machine.reset_into_dos();
    machine
}

fn start_with(disk: Image, guests: &[Snake], arena: Option<&Arena>) -> Player {
    let mut machine = machine_with(Model::Pentagon, disk);
    machine.run_frames(150);
    Player::enter(machine, "disk_entry", guests, arena)
}

fn start(disk: Image) -> Player {
    start_with(disk, &[], None)
}

pub fn disk_of(player: &Player) -> Image {
    let disk = player.machine.beta().unwrap().floppy(0).unwrap().image().clone();
    assert_eq!(disk.check(), []);
    disk
}

fn file_names(disk: &Image) -> Vec<String> {
    disk.files().iter().map(|entry| entry.full_name()).collect()
}

fn snake_file(disk: &Image, name: &str) -> Snake {
    record::from_bytes(disk.read(&disk.find(name, record::FILE_TYPE).unwrap()).data()).unwrap()
}

fn saved_slots(disk: &Image) -> [Snake; 4] {
    let file = disk.read(&disk.find(slots::FILE_NAME, slots::FILE_TYPE).unwrap());
    slots::newest(file.data()).unwrap().map(|bytes| record::from_bytes(bytes).unwrap())
}

fn add_snake<'a>(player: &'a mut Player, name: &str) -> &'a mut Player {
    player.click("NEW SNAKE").type_in(&format!("{name}\n\n")).choose_slot(1).wait(PROMPTLY);
    assert_eq!(player.byte("unsaved"), 0);
    player
}

/// A disk whose slots file has FIRST in slot 1 of its older copy, and SECOND in its newer.
pub fn used_disk() -> Image {
    disk_of(add_snake(add_snake(&mut start(blank_disk()), "first"), "second"))
}

fn spoil_slots_file(disk: &mut Image, sector: usize) {
    let first = disk.find(slots::FILE_NAME, slots::FILE_TYPE).unwrap().extent().start;
    disk.logical_sector_mut(first + sector).unwrap()[200] ^= 1;
}

#[test]
fn a_new_snake_its_card_and_the_settings_are_there_at_the_next_start() {
    let mut player = start(blank_disk());
    player.wait(PROMPTLY);
    assert!(disk_of(&player).files().is_empty(), "nothing is written until something changes");

    add_snake(&mut player, "keeper").click_fight(3).click("LOGIC").paint(0, -1).wait(PROMPTLY);

    let keeper = snake("KEEPER", "arena: pit\ncard 1\nt\n@");
    assert_eq!(saved_slots(&disk_of(&player))[0], keeper);
    let player = start(disk_of(&player));
    assert_eq!((player.slot(1), player.fighters()), (keeper, vec![1, 2, 4]));
}

#[test]
fn a_save_waits_until_the_player_is_still_and_then_says_so() {
    let mut player = start(blank_disk());
    player.make_snake("ANN", "X", 1).click_plus(1);

    for _ in 0..8 {
        player.type_in("x").wait(50);
    }
    assert!(file_names(&disk_of(&player)).is_empty());

    player.machine.run_frames(40);
    assert!(player.sees("Saving..."));
    player.settle();
    assert!(!player.sees("Saving..."));
    assert_eq!(saved_slots(&disk_of(&player))[0].screen_name(), "ANN");
}

/// Players have such files, so these numbers may never follow a change in the code.
#[test]
fn a_slots_file_of_format_1_opens_whole() {
    let sealed = |mut bytes: Vec<u8>, size: usize| {
        bytes.resize(size - 2, 0);
        let sums = bytes.iter().fold([0_u8; 2], |[a, b], &byte| {
            [a.wrapping_add(byte), b.wrapping_add(a).wrapping_add(byte)]
        });
        [bytes, sums.into()].concat()
    };
    let mut record = b"\x01OLD     KEY     \x39\x05".to_vec();
    record.resize(19 + 49, 0);
    (record[19 + 17], record[19 + 24]) = (9, 1);
    let closing = [1, 0, 1, 0, 0, 1, 7, 0xE8, 0x03, 2, 0];
    let copy = sealed([sealed(record, 512).repeat(4), closing.into()].concat(), 2304);
    let mut disk = blank_disk();
    disk.add(&File::new("slots", b'G', 0, &[copy, vec![0; 2304]].concat()).unwrap()).unwrap();
    let old = snake("OLD", "password: KEY\npurse: 1337\ncard 1\nt\n@");

    let mut player = start(disk.clone());

    assert_eq!([1, 2, 3, 4].map(|slot| player.slot(slot)), saved_slots(&disk));
    assert_eq!((player.slot(4), player.fighters(), player.byte("speed")), (old, vec![1, 4], 2));
    player.expect("7 rounds").expect("of 1000 ticks").expect("MUSIC OFF").expect("Arena: PIT");
}

#[test]
fn a_won_bet_is_saved() {
    let mut player = start(blank_disk());
    player.machine.poke(GAME.address("rounds"), &[1]);
    // The seed depends on the moment of the click, and may bring a draw.
    let won = (0..10).any(|_| {
        player.machine.poke(GAME.address("bets"), &[5, 0].repeat(4));
        player.click("BATTLE").click("SKIP").wait_for("AGAIN");
        let won = player.sees("WINS!");
        player.click("MENU");
        won
    });
    assert!(won);
    player.wait(PROMPTLY);
    let mut purses = saved_slots(&disk_of(&player)).map(|snake| snake.purse());
    purses.sort();
    assert_eq!(purses, [95, 95, 95, 115]);
}

#[test]
fn a_half_written_save_gives_way_to_the_one_before() {
    let mut disk = used_disk();
    assert_eq!(start(disk.clone()).slot(1).name(), "SECOND");

    spoil_slots_file(&mut disk, 12);
    let mut player = start(disk);
    assert_eq!(player.slot(1).name(), "FIRST");
    assert_eq!(saved_slots(&disk_of(add_snake(&mut player, "third")))[0].name(), "THIRD");
}

#[test]
fn a_slots_file_that_cannot_be_read_is_left_alone() {
    let mut disk = used_disk();
    spoil_slots_file(&mut disk, 0);
    spoil_slots_file(&mut disk, 9);
    let slots_file = |disk: &Image| disk.read(&disk.files()[0]);

    let mut player = start(disk.clone());
    let after = disk_of(add_snake(player.expect("SLOTS NOT LOADED").click("OK"), "third"));

    assert_eq!(slots_file(&after), slots_file(&disk));
    assert_eq!(snake_file(&after, "THIRD").name(), "THIRD");
}

#[test]
fn another_disk_s_slots_are_not_overwritten() {
    let mut player = start(blank_disk());
    add_snake(&mut player, "mine");
    insert(&mut player.machine, Some(Floppy::new(used_disk(), false)));

    let disk = disk_of(add_snake(&mut player, "new"));

    assert_eq!(saved_slots(&disk)[0].name(), "SECOND");
    assert_eq!(snake_file(&disk, "NEW").name(), "NEW");
}

/// A game that remembers its save of FIRST, and its disk after another game has saved SECOND.
fn overtaken_game() -> (Player, Image) {
    let mut player = start(blank_disk());
    let disk = disk_of(add_snake(&mut start(disk_of(add_snake(&mut player, "first"))), "second"));
    (player, disk)
}

#[test]
fn a_game_from_an_old_snapshot_leaves_a_later_save_alone() {
    let (mut player, disk) = overtaken_game();
    insert(&mut player.machine, Some(Floppy::new(disk.clone(), false)));

    let after = disk_of(add_snake(&mut player, "third"));

    assert_eq!(after.read(&after.files()[0]), disk.read(&disk.files()[0]));
    assert_eq!(saved_slots(&after)[0].name(), "SECOND");
    assert_eq!(snake_file(&after, "THIRD").name(), "THIRD");
}

#[test]
fn a_later_save_that_is_not_whole_is_overwritten() {
    let (mut player, mut disk) = overtaken_game();
    spoil_slots_file(&mut disk, 12);
    insert(&mut player.machine, Some(Floppy::new(disk, false)));

    let after = disk_of(add_snake(&mut player, "third"));

    assert_eq!(file_names(&after), ["slots.G"]);
    assert_eq!(saved_slots(&after)[0].name(), "THIRD");
}

/// The offset in a copy, which may never follow a change in the code.
const SAVED_ARENA: usize = 2059;

#[test]
fn the_chosen_arena_is_saved_by_name_and_a_given_one_is_not() {
    let last = Arena::built_in().last().unwrap().screen_name();
    let mut player = start(blank_disk());
    player.choose_arena(&last).wait(PROMPTLY);
    let disk = disk_of(&player);
    assert_eq!(
        disk.read(&disk.files()[0]).data()[SAVED_ARENA..][..8],
        *format!("{last:8}").as_bytes()
    );

    for given in [Arena::classic(), &cave()] {
        let mut player = start_with(disk.clone(), &[], Some(given));
        add_snake(player.choose_arena(&given.screen_name()), "new");
        start(disk_of(&player)).expect("NEW").expect(&format!("Arena: {last}"));
    }

    let mut player = start_with(disk, &[], Some(&cave()));
    player.choose_arena("CLASSIC").wait(PROMPTLY);
    start(disk_of(&player)).expect("Arena: CLASSIC");
}

#[test]
fn a_later_game_s_arena_gives_way_to_pit_and_stays_in_the_settings() {
    let mut player = start(blank_disk());
    player.machine.poke(GAME.address("saved_arena"), b"FUTURE  ");
    let mut player = start(disk_of(add_snake(&mut player, "first")));

    let disk = disk_of(add_snake(player.expect("Arena: PIT"), "second"));

    let file = disk.read(&disk.files()[0]);
    assert_eq!(file.data()[slots::COPY_SIZE + SAVED_ARENA..][..8], *b"FUTURE  ");
}

#[test]
fn loading_editing_fighting_and_saving_leave_a_record_s_spare_bytes() {
    for passport in ["name: OLD", "name: Old Faithful\nauthor: Chess club\narena: cave"] {
        let old = snake("", passport);
        let mut player = start(disk_with(&[("KEPT", &record::to_bytes(&old))]));
        set_match(&mut player, 1, 20);

        player.click("FILE").click("KEPT").click("LOAD").choose_slot(1).click("BACK");
        player.click("LOGIC").paint(0, -1).click("BACK");
        player.click("BATTLE").click("SKIP").wait_for("AGAIN");
        save_first_snake(player.click("MENU").click("FILE")).wait(PROMPTLY);

        let disk = disk_of(&player);
        let edited = snake("", &format!("{passport}\ncard 1\nt\n@"));
        assert_eq!(saved_slots(&disk)[0], edited);
        assert_eq!(snake_file(&disk, &old.screen_name()), edited);
    }
}

#[test]
fn a_changed_guest_gets_one_file_of_its_own_and_the_slots_stay() {
    let mut disk = used_disk();
    let namesake = snake("GUEST", "purse: 7");
    disk.add(&File::new("GUEST", record::FILE_TYPE, 0, &record::to_bytes(&namesake)).unwrap())
        .unwrap();
    let mut player = start_with(disk, &[snake("GUEST", "")], None);
    assert_eq!(player.slot(2), builtin::starters()[1]);

    player.click("LOGIC").paint(0, -1).wait(PROMPTLY);
    player.expect("Saved in the file GUEST2").paint(1, 0).wait(PROMPTLY);

    let disk = disk_of(&player);
    assert_eq!(file_names(&disk), ["slots.G", "GUEST.S", "GUEST2.S"]);
    assert_eq!(snake_file(&disk, "GUEST2"), snake("GUEST", "card 1\nt .\n@ t"));
    assert_eq!(snake_file(&disk, "GUEST"), namesake);
    assert_eq!(saved_slots(&disk)[0].name(), "SECOND");
}

#[test]
fn a_failed_autosave_is_only_a_hint_and_is_made_good_later() {
    let mut player = start(blank_disk());
    insert(&mut player.machine, Some(Floppy::new(blank_disk(), true)));
    add_snake(&mut player, "safe").expect("not being saved: DISK PROTECTED").expect("PASSPORT");
    assert_eq!(player.click_fight(2).byte("unsaved"), 0, "it does not try again and again");

    insert(&mut player.machine, Some(Floppy::new(blank_disk(), false)));
    player.click("FILE").wait(PROMPTLY);
    assert_eq!(saved_slots(&disk_of(&player))[0].name(), "SAFE");
}

fn save_first_snake(player: &mut Player) -> &mut Player {
    player.click("SAVE").click_square(8, 14).type_in("\n")
}

#[test]
fn a_snake_is_saved_listed_loaded_and_erased() {
    let starter = builtin::starters()[0].clone();
    let mut player = start(blank_disk());
    save_first_snake(player.click("FILE").expect("No snake files")).expect("is saved");
    assert_eq!(snake_file(&disk_of(&player), starter.name()), starter);

    player.click("BACK").click("FILE").click(starter.name()).click("LOAD").choose_slot(4);
    assert_eq!(player.slot(4), starter);

    player.click("ERASE").click("CANCEL");
    assert!(disk_of(&player).find(starter.name(), record::FILE_TYPE).is_some());
    player.click("ERASE").click("YES").expect("No snake files");
    assert!(disk_of(&player).find(starter.name(), record::FILE_TYPE).is_none());
}

#[test]
fn a_file_is_found_by_a_typed_name_or_on_a_later_page() {
    let names: Vec<_> = (1..=30).map(|number| format!("FILE{number}")).collect();
    let records: Vec<_> = names.iter().map(|name| record::to_bytes(&snake(name, ""))).collect();
    let files: Vec<_> =
        names.iter().zip(&records).map(|(name, bytes)| (&name[..], &bytes[..])).collect();
    let mut player = start(disk_with(&files));

    player.click("FILE").click("LOAD").type_in("file3\n").choose_slot(1);
    player.click("MORE").click("FILE29").click("LOAD").choose_slot(2);
    assert_eq!([1, 2].map(|slot| player.slot(slot).name().to_owned()), ["FILE3", "FILE29"]);

    player.click_square(12, 18).type_in("x\n").click("LOAD").expect("NO SUCH FILE");
}

#[test]
fn a_name_in_use_is_overwritten_only_on_request() {
    let (starter, old) = (builtin::starters()[0].clone(), snake("OLD", ""));
    let mut player = start(disk_with(&[(starter.name(), &record::to_bytes(&old))]));

    save_first_snake(player.click("FILE")).expect("NAME IN USE").click("CANCEL");
    assert_eq!(snake_file(&disk_of(&player), starter.name()), old);

    save_first_snake(&mut player).click("YES");
    assert_eq!(snake_file(&disk_of(&player), starter.name()), starter);
    assert_eq!(disk_of(&player).files().len(), 1);
}

#[test]
fn damaged_records_are_refused() {
    let good = record::to_bytes(&snake("BAD", "card 9\nt\n@"));
    let changed = |offset: usize, byte: u8, resealed: bool| {
        let mut bytes = good;
        bytes[offset] = byte;
        if resealed {
            let sums = record::checksum(&bytes);
            bytes[record::CHECKSUM..].copy_from_slice(&sums);
        }
        assert!(record::from_bytes(&bytes).is_err());
        bytes
    };
    let last_cell = record::SPARE - 1;
    let files: [(&str, &[u8]); 8] = [
        ("SUM", &changed(record::NAME, b'M', false)),
        ("NEWER", &changed(record::VERSION, 2, true)),
        ("PURSE", &changed(record::PURSE + 1, 0x28, true)),
        ("HEADS", &changed(last_cell, 0x01, true)),
        ("NOTHEAD", &changed(last_cell, 0x11, true)),
        ("SIGN", &changed(last_cell, 0x0B, true)),
        ("HEADLESS", &changed(record::CARDS, 0x02, true)),
        ("SHORT", &good[..256]),
    ];
    let mut player = start(disk_with(&files));
    player.click("FILE");
    for (name, _) in files {
        player.click(name).click("LOAD").expect("DAMAGED FILE").click("OK");
    }
}

#[test]
fn a_full_protected_faulty_or_absent_disk_gets_a_message_and_stays_as_it_was() {
    let (mut no_sectors, mut no_entries) = (blank_disk(), blank_disk());
    for number in 0..128 {
        let file =
            |sectors: usize| File::code(&number.to_string(), 0, &vec![0; 256 * sectors]).unwrap();
        no_entries.add(&file(1)).unwrap();
        let room = usize::from(no_sectors.free_sectors()) - 1;
        if room > 0 {
            no_sectors.add(&file(room.min(255))).unwrap();
        }
    }
    let cases = [
        ("DISK FULL", Some((no_sectors, false))),
        ("DISK FULL", Some((no_entries, false))),
        ("DISK PROTECTED", Some((blank_disk(), true))),
        ("DISK ERROR", Some((Image::zeroed(Geometry::STANDARD), false))),
        ("NO DISK", None),
    ];
    let mut player = start(blank_disk());
    player.click("FILE");
    for (message, disk) in cases {
        insert(&mut player.machine, disk.map(|(image, protected)| Floppy::new(image, protected)));
        save_first_snake(&mut player).expect(message).click("OK");
        assert!(player.machine.beta().unwrap().floppy(0).is_none_or(|disk| disk.changes() == 0));
    }

    insert(&mut player.machine, Some(Floppy::new(blank_disk(), false)));
    save_first_snake(&mut player).expect("is saved");
    assert_eq!(disk_of(&player).files().len(), 1);
}
