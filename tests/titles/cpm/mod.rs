//! CP/M programs as a user runs them. Expected values are from the CP/M 2.2 manual.
//!
//! Each program is `steps.com`, which `tools/src/cpm_steps.rs` generates and explains, with a list
//! of calls appended to it.

mod console;
mod drives;
mod files;
mod prompt;

use std::panic::Location;
use std::time::Duration;

use crate::Folder;
use crate::common::Outcome;

const FCB: u16 = 0x8000;
const DMA: u16 = 0x0080;
const NOT_FOUND: u16 = 0xFF;

const OPEN: u8 = 15;
const CLOSE: u8 = 16;
const SEARCH_FIRST: u8 = 17;
const SEARCH_NEXT: u8 = 18;
const DELETE: u8 = 19;
const READ: u8 = 20;
const WRITE: u8 = 21;
const MAKE: u8 = 22;
const RENAME: u8 = 23;

#[derive(Default)]
pub struct Steps {
    steps: Vec<u8>,
    /// Each byte that the program should note, if it matters, and the line that says so.
    notes: Vec<(Option<u8>, &'static Location<'static>)>,
}

impl Steps {
    fn step(mut self, kind: u8, word: u16, byte: u8) -> Self {
        self.steps.extend([kind, word as u8, (word >> 8) as u8, byte]);
        self
    }

    #[track_caller]
    fn noting(mut self, bytes: impl IntoIterator<Item = Option<u8>>) -> Self {
        let place = Location::caller();
        self.notes.extend(bytes.into_iter().map(|byte| (byte, place)));
        self
    }

    fn store(self, address: u16, bytes: &[u8]) -> Self {
        let mut steps = self.step(1, address, bytes.len() as u8);
        steps.steps.extend(bytes);
        steps
    }

    #[track_caller]
    fn finds(self, address: u16, bytes: &[u8]) -> Self {
        self.step(2, address, bytes.len() as u8).noting(bytes.iter().copied().map(Some))
    }

    #[track_caller]
    fn finds_at_hl(self, bytes: &[u8]) -> Self {
        self.finds(0xFFFF, bytes)
    }

    /// The result must be in HL, and in A and B too.
    #[track_caller]
    fn gives(self, function: u8, argument: u16, result: u16) -> Self {
        let [low, high] = result.to_le_bytes();
        self.step(3, argument, function).noting([low, high, low, high].map(Some))
    }

    fn call(self, function: u8, argument: u16) -> Self {
        self.step(3, argument, function).noting([None; 4])
    }

    #[track_caller]
    fn bios(self, entry: u8, argument: u16, a: Option<u8>, hl: Option<u16>) -> Self {
        let [l, h] = [0, 8].map(|shift| hl.map(|hl| (hl >> shift) as u8));
        self.step(4, argument, 3 * entry).noting([a, None, l, h])
    }

    pub fn wait_for_key(self) -> Self {
        self.step(5, 0, 0)
    }

    fn work(self, polls: u16) -> Self {
        self.step(6, polls, 0)
    }

    pub fn print(self, text: &str) -> Self {
        self.store(0x9000, format!("{text}$").as_bytes()).call(9, 0x9000)
    }

    /// Sets up the FCB for a name of eleven characters, on drive 1 to 16 or the current one.
    fn fcb(self, drive: u8, name: &str) -> Self {
        self.store(FCB, &[&[drive], name.as_bytes(), &[0; 24]].concat())
    }

    #[track_caller]
    fn file(self, function: u8, name: &str, result: u16) -> Self {
        self.fcb(0, name).gives(function, FCB, result)
    }

    #[track_caller]
    fn renames(self, old: &str, new: &str, result: u16) -> Self {
        self.fcb(0, old).store(FCB + 17, new.as_bytes()).gives(RENAME, FCB, result)
    }

    pub fn program(&self) -> Vec<u8> {
        [include_bytes!("steps.com").as_slice(), &self.steps, &[0]].concat()
    }

    /// The program is on no drive, so that it is not among the files that it looks at.
    fn attempt(&self, folder: &Folder, flags: &str, input: &[u8]) -> Outcome {
        folder.write("bin/steps.com", self.program());
        folder.run_with_input(&format!("cpm {flags} bin/steps.com"), input)
    }

    /// Checks the notes, and returns what else the program printed.
    fn run_with(&self, folder: &Folder, flags: &str, input: &[u8]) -> String {
        self.check(self.attempt(folder, flags, input))
    }

    fn run(&self, folder: &Folder) -> String {
        self.run_with(folder, "", b"")
    }

    fn check(&self, outcome: Outcome) -> String {
        assert_eq!((outcome.status, &*outcome.errors), (Some(0), ""));
        let (text, rest) = outcome.out.rsplit_once('=').expect("the program should finish");
        let hex = rest.lines().next().unwrap();
        assert_eq!(hex.len(), 2 * self.notes.len());
        for (index, (wanted, place)) in self.notes.iter().enumerate() {
            let noted = u8::from_str_radix(&hex[2 * index..][..2], 16).unwrap();
            assert_eq!(noted, wanted.unwrap_or(noted), "at {place}");
        }
        text.to_owned()
    }

    #[track_caller]
    fn is_stopped(&self, folder: &Folder, flags: &str, cause: &str) {
        let Outcome { status, out, errors } = self.attempt(folder, flags, b"");
        assert_eq!((status, &*out), (Some(1), ""), "{errors}");
        assert!(errors.contains(cause), "{errors}");
    }
}

fn steps() -> Steps {
    Steps::default()
}

impl Folder {
    fn run_with_input(&self, arguments: &str, input: &[u8]) -> Outcome {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        // Only so that an endless loop fails the test instead of hanging it.
        command.write_stdin(input).timeout(Duration::from_secs(120)).output().unwrap().into()
    }

    fn newest_kept(&self, name: &str) -> Vec<u8> {
        self.succeed(&format!("history {name} --restore 1 --out home/restored --force"));
        self.read("home/restored")
    }
}
