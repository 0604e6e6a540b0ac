//! The flags that choose cases, and the forms of the report.

use tempfile::tempdir;

use crate::loader::Loader;
use crate::*;

#[test]
fn two_runs_give_identical_output() {
    let folder = tempdir().unwrap();
    let disk = Loader::default().seek(9, 0).read(1).save(folder.path());
    let chart = || std::fs::read(folder.path().join("chart.svg")).unwrap();
    let run = || {
        let workloads = stdout(timing(None, "--workload game,single --interleave 2 --csv"));
        (workloads, stdout(timing(Some(&disk), "--interleave 1 --svg chart.svg")), chart())
    };

    assert!(run() == run());
}

#[test]
fn flags_combine_and_repeats_count_once() {
    let flags = "--workload game --drive turbo --interleave 3,3 --rpm 299..300:0.5 --cpu 3.5,7";

    let rows = rows(None, flags);

    let cases: Vec<_> =
        rows.iter().map(|row| [figure(row, "cpu_mhz"), figure(row, "rpm")]).collect();
    let expected = [3.5, 7.0].map(|mhz| [299.0, 299.5, 300.0].map(|rpm| [mhz, rpm]));
    assert_eq!(cases, expected.concat());
    assert!(rows.iter().all(|row| row["drive"] == "turbo" && row["interleave"] == 3));
}

#[test]
fn senseless_flags_are_bad_usage() {
    for (flags, hint) in [
        ("--cpu 7 --machine 128k", "pentagon"),
        ("--interleave 16", "1 to 15"),
        ("--rpm 310..290", "upwards"),
        ("--rpm 200..400:0.25 --interleave 1..15", "choose fewer"),
        ("--type x", "need a disk"),
        ("--svg game.trd", ".svg"),
    ] {
        assert!(refusal(timing(None, flags), 2).contains(hint), "{flags}");
    }
}

#[test]
fn the_table_ends_with_the_case_that_fails() {
    let text =
        stdout(timing(None, "--workload classic --drive normal --rpm 292.97,310 --interleave 2"));

    let (table, conclusion) = text.split_once("Conclusion").unwrap();

    assert!(table.contains("STALLED"), "{table}");
    let expected =
        "classic loads in 1 of 2 cases. It stalls on normal 292.97 rpm (a turn is 10 frames).";
    assert!(conclusion.contains(expected), "{conclusion}");
}

#[test]
fn names_and_labels_stay_text_in_a_spreadsheet_and_a_chart() {
    let folder = tempdir().unwrap();
    // Windows allows no more than this in a file's name.
    let name = if cfg!(windows) { "=1,2&.trd" } else { "=1,\"2\"\n<b>&\x1b.trd" };
    let disk = Loader::default().save_as(folder.path(), name, "<script>", &["boot"]);

    let csv = stdout(timing(Some(&disk), "--drive normal --interleave 1 --csv --svg chart.svg"));

    let mut table = csv::Reader::from_reader(csv.as_bytes());
    let records = table.records().collect::<Result<Vec<_>, _>>().unwrap();
    assert!(records.len() == 1 && records[0][0].starts_with("'=1,"), "{csv}");
    let chart = std::fs::read_to_string(folder.path().join("chart.svg")).unwrap();
    assert!(chart.contains("&lt;script&gt;") && chart.contains("&amp;"));
    assert!(!["<script", "<b>", "\x1b"].iter().any(|markup| chart.contains(markup)));
}

#[test]
fn a_chart_that_cannot_be_saved_fails_the_job_but_keeps_the_figures() {
    let run = timing(None, "--workload game --drive instant --svg missing/chart.svg");

    assert!(run.out.contains("loaded"));
    assert!(refusal(run, 1).contains("chart.svg"));
}
