//! Disks in the formats that hold tracks.

use crate::{Folder, basic, disk_of};

/// Its `boot` saves the file `new` and then prints DONE.
fn folder_with_disk() -> Folder {
    let save = r#"RANDOMIZE USR VAL"15619":REM:SAVE "new"CODE VAL"0",VAL"600""#;
    let folder = Folder::new();
    folder.write("a.trd", disk_of(&[basic("boot", &[save, r#"PRINT "DONE""#])]).to_trd());
    folder
}

#[test]
fn each_format_runs_takes_a_save_and_converts_back() {
    let folder = folder_with_disk();
    for name in ["a.udi", "a.fdi", "a.hfe"] {
        folder.succeed(&format!("disk convert a.trd {name} --interleave 3 --skew 2"));
        let signature = folder.read(name)[..3].to_vec();

        assert!(folder.emulate(name).out.contains("DONE"), "{name}");

        assert!(folder.read(name).starts_with(&signature));
        folder.succeed(&format!("disk rm {name} boot"));
        folder.succeed(&format!("disk convert {name} back.trd --force"));
        assert_eq!(folder.files_on("back.trd")[0].full_name(), "new.C");
    }
}

#[test]
fn convert_lays_the_sectors_out_as_asked() {
    let folder = folder_with_disk();

    folder.succeed("disk convert a.trd a.fdi --interleave 2 --skew 3");

    let fdi = folder.read("a.fdi");
    let order = |track: usize| [0, 1, 2, 3, 4].map(|n| fdi[14 + track * 119 + 7 + 7 * n + 2]);
    assert_eq!([0, 1, 2].map(order), [[1, 9, 2, 10, 3], [15, 8, 16, 1, 9], [6, 14, 7, 15, 8]]);
}

#[test]
fn a_saved_state_resumes_with_its_tracks_and_finds_their_file() {
    let folder = folder_with_disk();
    for name in ["a.udi", "a.fdi"] {
        folder.succeed(&format!("disk convert a.trd {name} --interleave 5"));
        folder.succeed(&format!("run {name} --headless --frames 60 --snapshot a.szx"));
        assert_eq!(folder.files_on(name).len(), 1);

        assert!(folder.emulate("a.szx").out.contains("DONE"), "{name}");

        assert_eq!(folder.files_on(name).len(), 2);
    }
}
