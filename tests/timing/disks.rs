//! Timing a user's disk.

use tempfile::tempdir;
use zxsnake::disk::{Geometry, Image, Name};

use crate::loader::{Loader, WORK_LOOP};
use crate::*;

const ONE_CASE: &str = "--drive normal --interleave 1";

fn results(disk: &Path, flags: &str) -> Vec<String> {
    rows(Some(disk), flags).iter().map(|row| row["result"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_long_seek_costs_a_step_time_for_each_cylinder_at_each_rate() {
    let folder = tempdir().unwrap();
    let seeking = |cylinder, rate| {
        let disk = Loader::default().seek(1, 0).seek(cylinder, rate).read(1).save(folder.path());
        let rows = rows(Some(&disk), "--drive normal,turbo,inhibited --interleave 1");
        rows.iter().map(|row| figure(row, "seeking_seconds")).collect::<Vec<_>>()
    };
    let without = seeking(1, 0);

    for (rate, step) in (0..).zip([0.006, 0.012, 0.020, 0.030]) {
        let with = seeking(79, rate);

        for (mode, step) in [step, step / 2.0, 0.030].into_iter().enumerate() {
            assert_near(with[mode] - without[mode], 78.0 * step, 0.001);
        }
    }
}

#[test]
fn a_bad_interleave_loses_a_turn_for_each_sector() {
    let folder = tempdir().unwrap();
    let disk = |sectors| {
        // 5 ms is more than the 2.6 ms between two sectors, and less than the 15 ms with one between.
        let read = |loader: Loader, sector| loader.read(sector).work(5);
        (1..=sectors).fold(Loader::default().seek(1, 0), read).save(folder.path())
    };
    let flags = "--drive normal --rpm 300 --interleave 1,2";
    let (one, eight) = (rows(Some(&disk(1)), flags), rows(Some(&disk(8)), flags));

    let each =
        |case: usize| (figure(&eight[case], "seconds") - figure(&one[case], "seconds")) / 7.0;

    assert_near(each(0), TURN + PITCH, 1e-4);
    assert_near(each(1), 2.0 * PITCH, 1e-4);
    assert!(stdout(timing(Some(&disk(8)), flags)).contains("the best is interleave 2"));
}

#[test]
fn a_loader_that_does_not_wait_for_a_slow_head_goes_wrong_there() {
    let folder = tempdir().unwrap();
    let hasty = Loader::default().start_seek(40, 0).work(400).out(0x1F, 0xD0).read(1);
    let disk = hasty.save(folder.path());
    let flags = "--interleave 1";

    assert_eq!(results(&disk, flags), ["loaded", "loaded", "wrong", "loaded"]);
    assert!(stdout(timing(Some(&disk), flags)).contains("goes wrong on inhibited"));
}

#[test]
fn a_loader_that_keeps_asking_for_a_missing_sector_has_stalled() {
    let folder = tempdir().unwrap();
    let disk = Loader::default().seek(1, 0).read(17).again().save(folder.path());

    let row = &rows(Some(&disk), ONE_CASE)[0];

    assert_eq!((&row["result"], &row["loaded"]), (&"stalled".into(), &false.into()));
    // An attempt ends at the fifth index pulse, so it takes a second.
    assert_near(figure(row, "retries"), 10.0, 1.0);
}

#[test]
fn a_program_that_reads_one_sector_for_ever_has_loaded() {
    let folder = tempdir().unwrap();
    let disk = Loader::default().seek(1, 0).read(1).again().save(folder.path());

    assert_eq!(results(&disk, ONE_CASE), ["loaded"]);
}

#[test]
fn a_load_that_the_frames_cut_short_is_unfinished() {
    let folder = tempdir().unwrap();
    let slow = |loader: Loader, cylinder| loader.seek(cylinder, 0).read(1).work(400);
    let disk = (1..20).fold(Loader::default(), slow).save(folder.path());

    assert_eq!(results(&disk, &format!("{ONE_CASE} --frames 400")), ["unfinished"]);
}

#[test]
fn a_rest_that_is_shorter_than_the_patience_is_no_end() {
    let folder = tempdir().unwrap();
    let rest = (0..11).fold(Loader::default(), |loader, _| loader.work(400));
    let disk = rest.seek(1, 0).read(1).save(folder.path());

    let row = &rows(Some(&disk), &format!("{ONE_CASE} --frames 300"))[0];

    assert_eq!((&row["result"], &row["ended"]), (&"unfinished".into(), &"frames".into()));
}

#[test]
fn a_boot_that_ends_in_a_basic_error_has_gone_wrong() {
    let folder = tempdir().unwrap();
    let disk = Loader::default().report(0x0B).save(folder.path());

    let row = &rows(Some(&disk), ONE_CASE)[0];

    assert_eq!((&row["result"], &row["ended"]), (&"wrong".into(), &"error".into()));
    assert_eq!(row["error"], "\"C Nonsense in BASIC, 2:1\"");
}

/// Gives the disk so many sectors of data from cylinder 1 on.
fn add_data(disk: &Path, sectors: usize) {
    let mut trd = std::fs::read(disk).unwrap();
    trd[8192..][..256 * sectors].iter_mut().step_by(2).for_each(|byte| *byte = 1);
    std::fs::write(disk, trd).unwrap();
}

#[test]
fn a_boot_that_reads_on_after_a_rest_or_a_key_was_timed_in_part() {
    let folder = tempdir().unwrap();
    let intro = (0..15).fold(Loader::default(), |loader, _| loader.work(400));
    for (first, advice) in [(intro, "--patience 9"), (Loader::default().await_key(), "--type")] {
        let disk = first.seek(1, 0).read(1).save(folder.path());
        add_data(&disk, 1);

        let text = stdout(timing(Some(&disk), ONE_CASE));

        assert!(text.contains("partial") && text.contains("KB of the"), "{text}");
        assert!(text.replace("\n  ", " ").contains(advice), "{text}");
    }
}

#[test]
fn a_late_loader_is_told_by_how_much_and_where() {
    let folder = tempdir().unwrap();
    let read = |loader: Loader, sector| loader.read(sector).call_work();
    let loader = Loader::with_work(5).seek(1, 0);
    let disk = (1..=4).fold(loader, read).save(folder.path());

    let report = stdout(timing(Some(&disk), "--drive normal --interleave 1,2 --json"));

    let report: Value = serde_json::from_str(&report).unwrap();
    let (late, in_time) = (&report["rows"][0], &report["rows"][1]);
    assert_eq!((figure(late, "late_sectors"), figure(in_time, "late_sectors")), (3.0, 0.0));
    // 82 bytes pass between a CRC and the next ID, and the calls of the ROM take 0.1 ms.
    assert_near(figure(late, "late_seconds"), 0.005 + 0.0001 - 82.0 * 32e-6, 1e-4);
    let spot = &report["conclusions"][0]["late_at"];
    assert_eq!([figure(spot, "first"), figure(spot, "last")], WORK_LOOP.map(f64::from));
    assert!(figure(spot, "share") > 0.9);
}

#[test]
fn convert_writes_the_layout_that_keeps_up_with_the_loader() {
    let folder = Folder::new();
    // 20 ms lets two sectors pass, so interleave 3 is the first that is in time.
    let read = |loader: Loader, sector| loader.read(sector).call_work();
    let disk = (1..=16).fold(Loader::with_work(20).seek(1, 0), read).save(&folder.path(""));
    let seconds = |disk, flags| figure(&rows(Some(disk), flags)[0], "seconds");

    let report = folder.json("disk convert loader.trd fast.udi --best-layout");

    assert_eq!(report["interleave"], 3);
    let flags = format!("--drive normal --interleave 3 --skew {}", report["skew"]);
    let (fast, unskewed) =
        (seconds(&disk, &flags), seconds(&disk, "--drive normal --interleave 3"));
    assert!(fast <= unskewed);
    let own = &rows(Some(&folder.path("fast.udi")), "--drive instant")[0];
    assert!(own["interleave"].is_null() && own["result"] == "loaded");
}

#[test]
fn typing_or_a_script_gets_past_a_menu() {
    let folder = tempdir().unwrap();
    let disk = Loader::default().await_key().seek(1, 0).read(1).read(2).save(folder.path());
    std::fs::write(folder.path().join("late.txt"), "900 tap space\n").unwrap();
    let bytes = |flags| figure(&rows(Some(&disk), &format!("{ONE_CASE} {flags}"))[0], "bytes");

    let menu = bytes("");

    assert_eq!([bytes("--type x"), bytes("--script late.txt")], [menu + 512.0; 2]);
}

#[test]
fn more_patience_outlasts_an_intro() {
    let folder = tempdir().unwrap();
    let intro = (0..15).fold(Loader::default(), |loader, _| loader.work(400));
    let disk = intro.seek(1, 0).read(1).save(folder.path());
    let bytes = |flags| figure(&rows(Some(&disk), &format!("{ONE_CASE} {flags}"))[0], "bytes");

    assert_eq!(bytes("--patience 7"), bytes("") + 256.0);
}

#[test]
fn a_disk_that_never_reads_gets_a_clear_message() {
    let folder = tempdir().unwrap();
    let disk = folder.path().join("empty.trd");
    std::fs::write(&disk, Image::blank(Geometry::STANDARD, Name::new("e").unwrap()).to_trd())
        .unwrap();

    let message = refusal(timing(Some(&disk), ONE_CASE), 1);

    assert!(message.contains("empty.trd: never reads"), "{message}");
}

#[test]
fn a_disk_without_a_boot_needs_a_choice() {
    let folder = tempdir().unwrap();
    let disk = Loader::default().save_as(folder.path(), "two.trd", "two", &["first", "second"]);

    assert!(refusal(timing(Some(&disk), ONE_CASE), 1).contains("--start from: first, second"));
    assert_eq!(results(&disk, &format!("{ONE_CASE} --start second")), ["loaded"]);
}

#[test]
fn what_a_program_writes_never_reaches_the_file() {
    let folder = tempdir().unwrap();
    let disk = Loader::default().seek(1, 0).write(1).read(1).save(folder.path());
    let before = std::fs::read(&disk).unwrap();

    assert_eq!(results(&disk, ONE_CASE), ["loaded"]);

    assert!(std::fs::read(&disk).unwrap() == before);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
