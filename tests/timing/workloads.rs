//! The built-in comparison.

use std::sync::LazyLock;

use crate::*;

static USUAL: LazyLock<Vec<Value>> = LazyLock::new(|| rows(None, ""));

fn usual(workload: &str) -> impl Iterator<Item = &'static Value> {
    USUAL.iter().filter(move |row| row["workload"] == workload)
}

#[test]
fn five_workloads_run_in_fourteen_cases_and_all_but_one_load() {
    let failed: Vec<_> = USUAL.iter().filter(|row| row["loaded"] == false).collect();

    assert_eq!(USUAL.len(), 5 * (4 * 3 + 2));
    let [stalled] = failed[..] else { panic!("{failed:?}") };
    assert_eq!((&stalled["workload"], &stalled["result"]), (&"classic".into(), &"stalled".into()));
    assert_eq!(stalled["rpm"], 292.97);
    assert!(usual("game").chain(usual("sequential")).all(|row| row["bytes"] == 20480));
}

#[test]
fn the_time_split_adds_up_to_the_total() {
    for row in USUAL.iter() {
        let parts = ["spin_up", "seeking", "waiting", "transfer", "cpu"];

        let sum = parts.map(|part| figure(row, &format!("{part}_seconds"))).iter().sum();

        assert_near(sum, figure(row, "seconds"), 1e-8);
    }
}

#[test]
fn no_spinning_disk_gives_more_than_a_track_a_turn() {
    for row in USUAL.iter().filter(|row| row["drive"] != "instant") {
        let speed = figure(row, "bytes") / figure(row, "seconds");
        let limit = 16.0 * 256.0 * figure(row, "rpm") / 60.0;

        assert!(speed < limit && limit <= 20_480.0, "{row}");
        assert_near(figure(row, "share_of_limit"), speed / limit, 1e-4);
    }
}

#[test]
fn spin_up_and_transfer_take_what_the_drive_needs() {
    for row in usual("game").filter(|row| row["drive"] != "instant") {
        let spin_up = if row["drive"] == "inhibited" { 0.75 } else { 0.25 };
        let data = 80.0 * 258.0 * 32e-6 * 300.0 / figure(row, "rpm");

        assert_near(figure(row, "spin_up_seconds"), spin_up, 0.002);
        // The rest is the IDs that the loader reads, and the wobble.
        assert_near(figure(row, "transfer_seconds"), data * 1.01, data * 0.01);
    }
}

#[test]
fn scattered_spends_a_step_time_on_each_of_its_1066_cylinders() {
    // To cylinder 1, then 78, 77... 64 cylinders back and forth.
    let cylinders = 1.0 + 15.0 * (78.0 + 64.0) / 2.0;
    for (mode, step) in [("normal", 0.006), ("turbo", 0.003), ("inhibited", 0.030)] {
        for row in usual("scattered").filter(|row| row["drive"] == mode) {
            assert_near(figure(row, "seeking_seconds"), cylinders * step, 0.01);
        }
    }
}

#[test]
fn only_the_music_loaders_report_music_and_game_keeps_its_tempo() {
    for row in usual("game") {
        assert!(figure(row, "interrupts_missed") <= 1.0, "{row}");
        // A beat may wait for one sector to end.
        assert!(figure(row, "longest_gap_seconds") < 2.0 * 0.02048, "{row}");
    }
    assert!(usual("sequential").all(|row| row["interrupts_missed"].is_null()));
}

#[test]
fn a_turn_of_ten_frames_stalls_classic_and_not_game_on_every_model() {
    // 60 s over ten frames of 71,680 T at 3.5 MHz, 70,908 at 3.5469 and 69,888 at 3.5.
    for (model, rpm) in [("pentagon", 292.97), ("128k", 300.13), ("48k", 300.48)] {
        let flags = "--workload game,classic --drive normal --interleave 1";

        let rows = rows(None, &format!("{flags} --machine {model} --rpm {rpm}"));

        assert_eq!([&rows[0]["result"], &rows[1]["result"]], ["loaded", "stalled"], "{model}");
        assert!(figure(&rows[1], "retries") > 10.0 && figure(&rows[1], "lost_bytes") > 0.0);
    }
}
