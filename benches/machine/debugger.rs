//! What the debugger costs, and how soon it answers ten minutes into a disk game. The program itself
//! runs, with commands from a pipe. `cargo bench --bench machine -- debugger` measures only this.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use zxsnake::spectrum::{Registers, Snapshot};

use crate::{Stopwatch, best, programs};

const TEN_MINUTES: u32 = 30_000;
/// None of them is ever reached.
const BREAKPOINTS: [&str; 3] = ["break $3CFF", "watch $3CFE", "watch out $E7"];

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zxsnake"));
    command.args(arguments.split_whitespace()).current_dir(folder).env("ZXSNAKE_HOME", folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

struct Debugger(Child, Lines<BufReader<ChildStdout>>);

impl Debugger {
    fn start(folder: &Path, arguments: &str) -> Self {
        let mut child =
            command(folder, &format!("debug {arguments} --headless --json")).spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, replies)
    }

    /// The reply, and the seconds that it took.
    fn ask(&mut self, line: &str) -> (Value, f64) {
        let stopwatch = Stopwatch::start(self.0.id());
        writeln!(self.0.stdin.as_mut().unwrap(), "{line}").unwrap();
        let reply: Value = serde_json::from_str(&self.1.next().unwrap().unwrap()).unwrap();
        assert!(reply["error"].is_null(), "{reply}");
        // Linux brings its figure up to date when it goes back to waiting.
        std::thread::sleep(std::time::Duration::from_millis(5));
        (reply, stopwatch.seconds())
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        assert!(self.0.wait().unwrap().success());
    }
}

/// Frames a second, for whole runs of the program without the debugger and with it.
fn speeds(folder: &Path, arguments: &str, frames: u32) -> [f64; 2] {
    ["run", "debug"].map(|mode| {
        let mut child =
            command(folder, &format!("{mode} {arguments} --headless --json --frames {frames}"))
                .spawn()
                .unwrap();
        let (stopwatch, mut input) = (Stopwatch::start(child.id()), child.stdin.take().unwrap());
        if mode == "debug" {
            writeln!(input, "{}\ncontinue", BREAKPOINTS.join("\n")).unwrap();
        }
        drop(input);
        // A process that has ended keeps its time until it is waited for.
        let output = std::io::read_to_string(child.stdout.take().unwrap()).unwrap();
        let seconds = stopwatch.seconds();
        let last: Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
        assert!(
            child.wait().unwrap().success()
                && (last["frames"] == frames || last["frame"] == frames)
        );
        f64::from(frames) / seconds
    })
}

/// Of a 48K whose program sets all other registers by itself.
fn sna(mut start: Snapshot) -> Vec<u8> {
    let Registers { hl_alt, iy, sp, pc, i, iff2, im, .. } = start.registers;
    start.poke(sp - 2, &pc.to_le_bytes());
    let mut file = vec![0; 27];
    (file[0], file[19], file[25]) = (i, u8::from(iff2) << 2, im);
    for (offset, word) in [(1, hl_alt), (15, iy), (23, sp - 2)] {
        file[offset..][..2].copy_from_slice(&word.to_le_bytes());
    }
    file.extend((0x4000..=0xFFFF).filter_map(|address| start.peek(address)));
    file
}

pub fn report() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    std::fs::write(folder.join("snake.trd"), include_bytes!("../../tapes/snake.trd")).unwrap();
    println!("\nwith breakpoints      speed kept");
    let compare = |name: &str, arguments: &str, frames| {
        let [plain, debugged] = best(|| speeds(folder, arguments, frames));
        println!("{name:21} {:10.2}", debugged / plain);
    };
    compare("SNAKE from its disk", "snake.trd", 3000);
    for program in programs::all() {
        std::fs::write(folder.join("program.sna"), sna(program.start)).unwrap();
        for model in ["48k", "pentagon"] {
            compare(
                &format!("{:10} {model}", program.name),
                &format!("program.sna --machine {model}"),
                1000,
            );
        }
    }

    let mut debugger = Debugger::start(folder, "snake.trd");
    // The last frame before a checkpoint has the longest way to be replayed.
    assert_eq!(debugger.ask(&format!("frame {}", TEN_MINUTES + 49)).0["stop"]["reason"], "done");
    println!("\nten minutes into SNAKE                       seconds");
    for (what, line) in [
        ("a step back", "back"),
        ("who wrote a byte just now", "who sp"),
        ("who wrote a byte of the game, from the disk", "who disk_entry"),
        ("continuing backwards through all of it", "reverse"),
    ] {
        let (reply, seconds) = debugger.ask(line);
        assert!(!line.starts_with("who") || reply["writer"].is_object());
        println!("{what:44} {seconds:7.3}");
    }
}
