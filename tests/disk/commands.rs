//! `zxsnake disk ...`

use serde_json::json;
use zxsnake::disk::File;

use crate::{Folder, code, disk_of};

#[test]
fn a_file_put_on_a_new_disk_is_listed_and_comes_back_the_same() {
    let folder = Folder::new();
    folder.write("long-named.bin", [5; 300]);
    folder.succeed("disk new a.trd --label mine");
    folder.succeed("disk put a.trd long-named.bin --start 0x6000");

    let listing = folder.json("disk ls a.trd");
    assert_eq!((&listing["label"], &listing["free_sectors"]), (&json!("mine"), &json!(2542)));
    let fields = ["name", "type", "sectors", "start"].map(|key| listing["files"][0][key].clone());
    assert_eq!(fields, [json!("long-nam"), json!("C"), json!(2), json!(24576)]);

    folder.succeed("disk get a.trd long-nam --out got");
    assert_eq!(folder.read("got/long-nam.C"), [5; 300]);
    assert_eq!(folder.json("disk check a.trd")["ok"], true);
}

#[test]
fn basic_is_given_its_autostart_line() {
    let folder = Folder::new();
    folder.write("boot.bas", [0, 10, 2, 0, 0xFB, 0x0D]);
    folder.succeed("disk new a.scl");
    folder.succeed("disk put a.scl boot.bas --line 10");
    assert!(folder.read("a.scl").starts_with(b"SINCLAIR\x01boot    B\x06\0\x06\0\x01"));
    assert_eq!(folder.json("disk ls a.scl")["files"][0]["autostart"], 10);
}

#[test]
fn odd_names_stay_in_the_folder_and_survive_a_round_trip() {
    let folder = Folder::new();
    let names =
        ["../../x", "/etc/x", "..", r"a\x5Cb", r"\x1B[2J", "", "con", "100%41", "Same", "same"];
    let files = names.map(|name| code(name, name.as_bytes()));
    folder.write("odd.trd", disk_of(&files).to_trd());
    assert!(!folder.succeed("disk ls odd.trd").out.contains('\x1B'));

    folder.succeed("disk get odd.trd --hobeta --out a/b/c");
    assert_eq!((folder.list("a"), folder.list("a/b/c").len()), (vec!["b".to_owned()], names.len()));

    folder.succeed("disk new copy.trd");
    let hobetas = folder.list("a/b/c").into_iter().map(|name| format!("a/b/c/{name}"));
    assert!(folder.command("disk put copy.trd").args(hobetas).output().unwrap().status.success());
    assert!(files.iter().all(|file| folder.files_on("copy.trd").contains(file)));

    folder.succeed("disk get odd.trd ../../x");
    folder.succeed("disk new plain.trd");
    folder.succeed("disk put plain.trd %2E.%2F..%2Fx.C");
    assert_eq!(folder.files_on("plain.trd"), files[..1]);
}

#[test]
fn get_keeps_sectors_that_lie_beyond_the_stated_length() {
    let folder = Folder::new();
    let mut loader = File::basic("game", &[9; 1000], None).unwrap();
    (loader.start, loader.length) = (20, 20);
    folder.write("a.trd", disk_of(&[loader]).to_trd());
    folder.succeed("disk get a.trd");
    assert_eq!(folder.read("game.B").len(), 1024);
}

#[test]
fn scl_to_trd_to_scl_changes_nothing() {
    let folder = Folder::new();
    let scl = disk_of(&[code("twin", &[1; 700]), code("twin", &[2]), code("empty", &[])]).to_scl();
    folder.write("a.scl", &scl);
    folder.succeed("disk convert a.scl b.TRD");
    folder.succeed("disk convert b.TRD c.scl");
    assert_eq!((folder.read("b.TRD").len(), folder.read("c.scl")), (655_360, scl));
}

#[test]
fn converting_to_scl_warns_of_data_outside_files() {
    let folder = Folder::new();
    let mut image = disk_of(&[]);
    image.sector_mut(50, 0, 0).unwrap()[1] = 1;
    folder.write("a.trd", image.to_trd());
    assert!(folder.succeed("disk convert a.trd b.scl").errors.contains("1 sector outside"));
}

#[test]
fn rm_asks_which_of_two_namesakes_and_keeps_a_backup() {
    let folder = Folder::new();
    let trd = disk_of(&[code("twin", &[1]), code("twin", &[2])]).to_trd();
    folder.write("a.trd", &trd);
    folder.assert_refused("disk rm a.trd twin", 1, "'#2'");
    folder.succeed("disk rm a.trd #1");
    assert_eq!(folder.files_on("a.trd"), [code("twin", &[2])]);
    assert!(folder.read("a.trd.bak") == trd);
}

#[test]
fn a_refused_command_changes_nothing() {
    let folder = Folder::new();
    let trd = disk_of(&[code("old", &[1])]).to_trd();
    folder.write("a.trd", &trd);
    folder.write("old.C", [2]);
    folder.write("new", [3]);
    folder.write("huge", [4; 65_281]);

    folder.assert_refused("disk new a.trd", 1, "--force");
    folder.assert_refused("disk convert a.trd a.trd", 1, "--force");
    folder.assert_refused("disk get a.trd old", 1, "--force");
    folder.assert_refused("disk put a.trd new old.C", 1, "--force");
    folder.assert_refused("disk put a.trd new huge", 1, "65280");
    folder.assert_refused("disk rm a.trd old absent", 1, "no file \"absent\"");
    folder.assert_refused("disk put a.trd new old.C --name x", 2, "--name");
    folder.assert_refused("disk convert a.trd b.img", 2, "--format");

    assert!(folder.read("a.trd") == trd);
    assert_eq!((folder.read("old.C"), folder.list(".").len()), (vec![2], 4));
}

#[test]
fn a_cut_image_is_listed_with_a_warning_and_fails_its_check() {
    let folder = Folder::new();
    folder.write(
        "cut.trd",
        &disk_of(&[code("whole", &[1]), code("half", &[2; 999])]).to_trd()[..4700],
    );
    let errors = folder.succeed("disk ls cut.trd").errors;
    assert!(errors.contains("cut.trd") && errors.contains("incomplete: half.C"), "{errors}");
    let check = folder.run("disk check cut.trd --json");
    assert!(check.status == Some(1) && check.out.contains(r#""kind":"incomplete""#));
}

#[test]
fn an_oversize_file_is_refused() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("big.trd")).unwrap().set_len(17 << 20).unwrap();
    folder.assert_refused("disk ls big.trd", 1, "big.trd: is over 16 MiB");
}
