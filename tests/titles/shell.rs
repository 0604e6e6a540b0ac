use std::process::Stdio;

use crate::{Folder, assert_in_order, play};

fn complaint(arguments: &str, status: i32) -> String {
    let run = Folder::new().run_titles(arguments, "").code(status).stdout("");
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

#[test]
fn dir_lists_the_twelve_four_to_a_row() {
    let listing = "\
A>dir
A: BUGS     COM : GOLF     COM : LIFE     COM : MASTMIND COM
A: PRESSUP  COM : SNAKE    COM : STONE    COM : PPONG    COM
A: MAZE     COM : NEWPUZ   COM : BIO      COM : LIFE2    COM
A>
";
    assert_eq!(play("", "dir\n"), listing);
}

#[test]
fn an_unknown_word_is_queried_an_empty_line_ignored_and_exit_obeyed() {
    assert_eq!(play("", "foo 1\n\nq\nExit\ndir\n"), "A>foo 1\nFOO?\nA>\nA>q\nQ?\nA>Exit\n");
}

#[test]
fn a_title_runs_in_any_case_and_returns_to_the_prompt() {
    let output = play("", "MastMind.com -C10 -P3 -B\nq\nfoo\n");
    assert_in_order(&output, &["3 letters from A to J", "(1000 codes possible)", "A>foo\nFOO?"]);
}

#[test]
fn help_gives_a_line_to_each_title_or_a_page_to_one() {
    assert_in_order(&play("", "help\n"), &["DIR", "ALT-P", "BUGS", "PPONG", "LIFE2"]);
    let page = play("help pressup", "");
    assert_in_order(&page, &["neutral", "-f", "-dN", "-b", "Steve Ward"]);
    assert_eq!(play("pressup --help", ""), page);
    assert!(play("pressup", "?\n").contains(&page) && play("pressup", "Help\n").contains(&page));
}

#[test]
fn a_bad_flag_gets_a_usage_line_and_status_2_when_started_directly() {
    let usage = "Usage: MASTMIND [-b] [-cN] [-pN] [-k] [--solve]\n";
    for flags in ["-c27", "-p0", "-c", "-x", "extra", "--solve -c11"] {
        assert!(complaint(&format!("mastmind {flags}"), 2).ends_with(usage), "{flags}");
    }
    assert_in_order(&play("", "mastmind -c27\ndir\n"), &[usage, "A>dir\nA: BUGS"]);
    for command in ["bugs 26", "pressup -d 13", "snake --level 21", "ppong --targets 0"] {
        assert!(complaint(command, 2).contains("Usage: "), "{command}");
    }
    assert_in_order(&complaint("chess", 2), &["CHESS?", "PRESSUP"]);
}

#[test]
fn the_full_screen_titles_say_that_they_need_a_terminal() {
    for title in ["bugs", "snake", "ppong"] {
        assert!(complaint(title, 1).contains("a terminal of at least 80x24"));
    }
}

#[test]
fn a_pattern_file_that_cannot_be_played_is_named() {
    assert!(complaint("life Gone.rle", 1).contains("Gone.rle: cannot be read"));
}

#[test]
fn a_seed_counts_before_or_after_the_title() {
    let maze = play("--seed 18446744073709551615 maze", "\n");
    assert_eq!(maze, play("maze --seed 18446744073709551615", "\n"));
    assert_ne!(maze, play("--seed 2 maze", "\n"));
    assert_ne!(play("maze", "\n"), play("maze", "\n"));
}

#[test]
fn a_closed_output_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    folder.write("blinker.cells", "OOO\n");
    let mut child = folder
        .command("titles life blinker.cells --gens 10000000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
