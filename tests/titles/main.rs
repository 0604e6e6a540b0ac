//! The titles and CP/M programs as a user runs them through pipes. Their rules and the full-screen ones are tested
//! beside the code, in `src/titles`.

#[path = "../common/mod.rs"]
mod common;
mod cpm;
mod games;
mod nonsense;
mod printer;
mod seeds;
mod shell;
#[cfg(target_os = "linux")]
mod signals;

use std::time::Duration;

use assert_cmd::assert::Assert;

use common::Folder;

impl Folder {
    fn run_titles(&self, arguments: &str, input: impl AsRef<[u8]>) -> Assert {
        assert_cmd::Command::from_std(self.command(&format!("titles {arguments}")))
            .write_stdin(input.as_ref())
            // Only so that an endless loop fails the test instead of hanging it.
            .timeout(Duration::from_secs(120))
            .assert()
    }

    /// The output of a run that must succeed, quietly and without escape codes.
    fn play(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        let run = self.run_titles(arguments, input).success().stderr("");
        let output = String::from_utf8(run.get_output().stdout.clone()).unwrap();
        assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{output:?}");
        output
    }
}

fn play(arguments: &str, input: impl AsRef<[u8]>) -> String {
    Folder::new().play(arguments, input)
}

#[track_caller]
fn assert_in_order(output: &str, pieces: &[&str]) {
    let mut rest = output;
    for piece in pieces {
        let Some((_, after)) = rest.split_once(piece) else {
            panic!("{piece:?} is missing or out of order in:\n{output}");
        };
        rest = after;
    }
}
