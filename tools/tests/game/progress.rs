//! The campaign's file. Its offsets here are those of docs/campaign.md.

use zxsnake::beta::Floppy;
use zxsnake::disk::{File, Image};
use zxsnake::snake::{builtin, record};
use zxsnake::spectrum::Model;

use crate::campaign::solution;
use crate::disk::{disk_of, insert};
use crate::editions::{DISK, boot};
use crate::player::Player;

fn at_the_map(disk: Image) -> Player {
    let mut player = boot(Model::Pentagon, disk);
    player.click("CAMPAIGN").expect("Out of the egg");
    player
}

fn solve<'a>(player: &'a mut Player, place: i32, name: &str) -> &'a mut Player {
    player.click_egg(0, place).give_cards(&solution(name)).solve().click("IMPROVE").click("MAP")
}

/// Changes the file. If `reseal`, both copies of the summary are then made whole.
fn altered(disk: &Image, reseal: bool, change: impl Fn(&mut [u8])) -> Image {
    let mut bytes = disk.read(&disk.find("campaign", b'G').unwrap()).data().to_vec();
    change(&mut bytes);
    for copy in bytes[..1024].as_chunks_mut().0.iter_mut().filter(|_| reseal) {
        let sums = record::checksum(copy);
        copy[510..].copy_from_slice(&sums);
    }
    let mut disk = disk.clone();
    disk.put(&File::new("campaign", b'G', 0, &bytes).unwrap()).unwrap();
    disk
}

#[test]
fn progress_and_unfinished_cards_survive_a_kill_and_entries_are_found_by_name() {
    let mut player = at_the_map(DISK.clone());
    solve(&mut player, 0, "bite").click_egg(0, 1).click("HINTS").click("BUY").click("BACK");
    player.click("DRAW CARDS").choose("#").paint(1, 1).wait(200);
    let disk = disk_of(&player);
    assert!(disk.find("slots", b'G').is_none(), "a puzzle's snakes were saved as the slots");

    let reordered = altered(&disk, true, |file| {
        for copy in file[..1024].chunks_mut(512) {
            copy[16..][..12 * 5].rotate_left(12 * 3);
        }
    });
    let mut player = at_the_map(reordered);

    player.expect("1 of 24 solved").expect("Purse 30").click_egg(0, 0).expect("Best").solve();
    player.click("NEXT").click("HINTS").expect("BUY FOR 15").click("BACK");
    assert_eq!(player.slot(1).cards, crate::player::snake("", "card 1\n@ .\n. #").cards);
    player.click("MAP").click("BACK");
    assert_eq!(player.slot(1), builtin::starters()[0]);
}

#[test]
fn a_torn_summary_gives_way_to_the_one_before_and_a_newer_format_is_left_alone() {
    let mut player = at_the_map(DISK.clone());
    solve(&mut player, 0, "bite").click_egg(0, 1).click("HINTS").click("BUY");
    let disk = disk_of(&player);
    let newest = |file: &[u8]| 512 * usize::from(file[513] == file[1].wrapping_add(1));

    let torn = altered(&disk, false, |file| file[newest(file) + 300] ^= 1);
    at_the_map(torn).expect("1 of 24 solved").expect("Purse 40");

    let newer = altered(&disk, true, |file| file[newest(file)] = 2);
    let mut player = at_the_map(newer.clone());
    solve(player.expect("UNKNOWN FILE"), 1, "straight").expect("1 of 24 solved");
    assert!(disk_of(&player) == newer);
}

#[test]
fn going_back_to_a_snapshot_costs_nothing_that_was_saved_since() {
    let mut player = at_the_map(DISK.clone());
    let past = player.click_egg(0, 1).machine.snapshot();
    solve(player.click("MAP"), 0, "bite");

    player.machine.load_snapshot(&past).unwrap();
    player.give_cards(&solution("straight")).solve();

    at_the_map(disk_of(&player)).expect("2 of 24 solved").click_egg(0, 0).solve();
}

#[test]
fn the_campaign_needs_the_games_disk_to_load_but_plays_on_a_protected_one() {
    let mut player = boot(Model::Pentagon, DISK.clone());
    insert(&mut player.machine, Some(Floppy::new(crate::disk::used_disk(), false)));
    player.click("CAMPAIGN").expect("NO CAMPAIGN").click("OK");

    insert(&mut player.machine, Some(Floppy::new(DISK.clone(), true)));
    player.click("CAMPAIGN").expect("DISK PROTECTED");

    solve(&mut player, 0, "bite").expect("1 of 24 solved");
}
