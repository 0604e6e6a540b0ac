//! `disk check --fix`, `rename`, `undelete` and `compact`; wildcards, and several disks at once.

use serde_json::{Value, json};
use zxsnake::disk::{self, File};

use crate::{Folder, code, disk_of};

const SYSTEM: usize = 0x800;

fn files() -> [File; 3] {
    [code("ant", &[1; 300]), code("bee", &[2, 3]), code("bat", &[4; 600])]
}

fn folder_with(trd: Vec<u8>) -> Folder {
    let folder = Folder::new();
    folder.write("a.trd", trd);
    folder
}

#[test]
fn a_file_in_the_spare_sectors_of_track_0_is_no_flaw_and_stays_there() {
    let mut trd = disk_of(&files()).to_trd();
    trd[16 + 14..][..2].copy_from_slice(&[9, 0]);
    trd.copy_within(18 * 256..19 * 256, 9 * 256);
    trd[18 * 256..19 * 256].fill(0);
    let folder = folder_with(trd);
    folder.succeed("disk check a.trd");
    assert_eq!(folder.json("disk compact a.trd")["gained_sectors"], 1);
    assert_eq!(folder.files_on("a.trd"), files());
    assert_eq!(folder.json("disk ls a.trd bee")["files"][0]["track"], 0);
}

#[test]
fn fix_gives_back_the_system_sector_and_keeps_the_old_image() {
    let sound = disk_of(&files()).to_trd();
    let mut damaged = sound.clone();
    damaged[SYSTEM + 0xE1..SYSTEM + 0xE8].fill(0);
    damaged[SYSTEM + 0xF4] = 5;
    let folder = folder_with(damaged.clone());
    folder.assert_refused("disk check a.trd", 1, "--fix");
    assert_eq!(folder.json("disk check a.trd --fix")["fixed"][0]["kind"], "not_formatted");
    assert!(folder.read("a.trd") == sound && folder.read("a.trd.bak") == damaged);
}

#[test]
fn fix_does_not_offer_hidden_data_as_free_space() {
    let mut trd = disk_of(&files()).to_trd();
    (trd[SYSTEM + 0xE5], trd[SYSTEM + 0xE6], trd[99 * 256]) = (0, 0, 1);
    let folder = folder_with(trd);
    folder.succeed("disk check a.trd --fix");
    assert_eq!(folder.json("disk ls a.trd")["free_sectors"], 2560 - 100);
    folder.assert_refused("disk compact a.trd", 1, "1 sector between its files");
}

#[test]
fn fix_leaves_what_it_cannot_mend_and_does_not_hide_a_cut() {
    let mut trd = disk_of(&files()).to_trd();
    (trd[16 + 14], trd[SYSTEM + 0xE4]) = (0, 9);
    let folder = folder_with(trd.clone());
    let outcome = folder.run("disk check a.trd --fix");
    assert!(outcome.status == Some(1) && outcome.out.contains("fixed: the system sector counts 9"));
    assert!(outcome.out.contains("a.trd: ant.C and bee.C overlap"));
    folder.assert_refused("disk compact a.trd", 1, "overlap");

    folder.write("cut.trd", &trd[..20 * 256]);
    folder.assert_refused("disk check cut.trd --fix", 1, "has lost data");
    assert_eq!(folder.read("cut.trd").len(), 20 * 256);
}

#[test]
fn rename_changes_the_name_and_the_type_and_makes_no_namesakes() {
    let folder = folder_with(disk_of(&files()).to_trd());
    folder.assert_refused("disk rename a.trd ant bee", 1, "bee.C is on the disk already");
    folder.assert_refused("disk rename a.trd ant grasshopper", 2, "up to 8");
    folder.succeed("disk rename a.trd ant bee.X");
    assert_eq!(folder.files_on("a.trd")[0], File::new("bee", b'X', 0x8000, &[1; 300]).unwrap());
}

#[test]
fn undelete_undoes_rm_also_of_the_last_files() {
    let trd = disk_of(&files()).to_trd();
    let folder = folder_with(trd.clone());
    folder.succeed("disk rm a.trd *");
    assert_eq!(folder.json("disk undelete a.trd")["deleted"][1]["name"], "?ee");
    folder.succeed("disk undelete a.trd bee");
    assert_eq!(folder.files_on("a.trd"), files()[1..2]);
    folder.succeed("disk check a.trd");
    folder.succeed("disk undelete a.trd bat.C ant");
    assert!(folder.read("a.trd") == trd);
}

#[test]
fn a_file_that_has_been_written_over_is_not_brought_back() {
    let folder = folder_with(disk_of(&files()).to_trd());
    folder.succeed("disk rm a.trd b*");
    folder.write("new.bin", [5; 300]);
    folder.succeed("disk put a.trd new.bin");
    folder.assert_refused("disk undelete a.trd bat", 1, "no deleted file \"bat\"");
}

#[test]
fn compact_gives_the_catalogue_of_a_disk_that_never_had_the_deleted_file() {
    let folder = folder_with(disk_of(&files()).to_trd());
    folder.succeed("disk rm a.trd ant");
    assert_eq!(folder.json("disk compact a.trd")["gained_sectors"], 2);
    assert!(folder.read("a.trd")[..20 * 256] == disk_of(&files()[1..]).to_trd()[..20 * 256]);
}

#[test]
fn wildcards_match_names_and_types_unless_a_file_has_that_very_name() {
    let odd = [File::new("b?t", b'D', 0, &[1]).unwrap(), code(r"\xFFa", &[1])];
    let folder = folder_with(disk_of(&[&files()[..], &odd].concat()).to_trd());
    for (pattern, numbers) in [("*.C", "1235"), ("b*", "234"), ("?a*", "35"), ("b?t", "4")] {
        let listing = folder.json(&format!("disk ls a.trd {pattern}"));
        let files = listing["files"].as_array().unwrap().iter();
        assert_eq!(files.map(|file| file["number"].to_string()).collect::<String>(), numbers);
    }
}

#[test]
fn one_command_takes_several_disks_and_goes_on_past_a_bad_one() {
    let folder = folder_with(disk_of(&files()).to_trd());
    folder.write("b/a.scl", disk_of(&files()[..1]).to_scl());
    folder.write("bad.trd", "rubbish");

    let outcome = folder.run("disk check a.trd bad.trd b/a.scl --json");
    let reports = outcome.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let images: Vec<_> = reports.map(|report| report["image"].clone()).collect();
    assert_eq!((images, outcome.status), (vec![json!("a.trd"), json!("b/a.scl")], Some(1)));
    assert!(outcome.errors.contains("bad.trd") && outcome.errors.contains("1 of the 3"));

    assert_eq!(folder.json("disk ls a.trd b/a.scl bee")["image"], "a.trd");
    folder.assert_refused("disk ls a.trd b/a.scl cow", 1, "none of the disks");
    folder.succeed("disk get a.trd b/a.scl ant --out got");
    assert_eq!(folder.list("got"), ["a", "a~2"]);
    folder.assert_refused("disk rm a.trd b/a.scl", 2, "name the files");
    folder.succeed("disk rm a.trd b/a.scl ant");
    assert!(disk::parse(&folder.read("b/a.scl")).unwrap().image.files().is_empty());
}
