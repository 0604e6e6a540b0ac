//! `debug`, and `run` on a programmer's files.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::Value;

use crate::assert_shows;
use crate::common::{Folder, Outcome};

const MANUAL: &str = include_str!("../../docs/finding-bugs.md");
/// What pasmo makes of the manual's program.
#[rustfmt::skip]
const STRIPE: &[u8] = &[
    0xCD, 0x07, 0x80, 0xCD, 0x15, 0x80, 0xC9,
    0x21, 0x23, 0x80, 0x54, 0x5D, 0x13, 0x01, 0x08, 0x00, 0x36, 0x00, 0xED, 0xB0, 0xC9,
    0xC5, 0x3A, 0x2B, 0x80, 0x21, 0x00, 0x58, 0x06, 0x20, 0x77, 0x23, 0x10, 0xFC, 0xC9,
    0, 0, 0, 0, 0, 0, 0, 0, 0x10,
];
const STRIPE_SYMBOLS: &str = "cell\t\tEQU 0801EH\nclear\t\tEQU 08007H\ncolour\t\tEQU 0802BH\n\
    name\t\tEQU 08023H\npaint\t\tEQU 08015H\nstart\t\tEQU 08000H\n";

fn with_stripe() -> Folder {
    let folder = Folder::new();
    folder.write("stripe.bin", STRIPE);
    folder.write("stripe.sym", STRIPE_SYMBOLS);
    folder
}

fn debug(folder: &Folder, arguments: &str, commands: impl AsRef<[u8]>) -> Outcome {
    folder.write("commands", commands);
    let input = std::fs::File::open(folder.path("commands")).unwrap();
    Outcome::of(folder.command(&format!("debug {arguments} --headless")).stdin(input))
}

fn replies(outcome: &Outcome) -> Vec<Value> {
    outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn blocks(language: &str) -> impl Iterator<Item = &str> {
    let blocks = MANUAL
        .split("```")
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'));
    blocks.flat_map(str::lines)
}

#[test]
fn the_manual_finds_a_missing_pop_and_a_stray_write() {
    let (commands, answers): (Vec<_>, Vec<_>) =
        blocks("text").partition(|line| line.starts_with("> "));
    let commands: String = commands.iter().map(|line| format!("{}\n", &line[2..])).collect();

    let outcome = debug(&with_stripe(), "stripe.bin --org 32768", commands);

    assert_eq!((outcome.status, &*outcome.errors), (Some(0), ""));
    assert_eq!(outcome.out.lines().collect::<Vec<_>>(), answers);
}

#[test]
fn the_manuals_source_is_that_program() {
    let code = blocks("asm").map(|line| line.split(';').next().unwrap()[8..].trim());
    let source: Vec<_> = code.filter(|code| !["org", "def"].contains(&&code[..3])).collect();

    let outcome =
        debug(&with_stripe(), "stripe.bin --org 32768 --json", format!("d start {}", source.len()));

    let listing = replies(&outcome)[0]["instructions"].clone();
    assert_eq!(
        listing.as_array().unwrap().iter().map(|row| &row["text"]).collect::<Vec<_>>(),
        source
    );
}

#[test]
fn each_command_gets_one_line_of_json_with_the_registers_even_if_it_fails() {
    let text = "\u{FEFF}# a comment\r\nbreak paint\r\n\r\ncontinue\r\nstep 2\r\nback\r\nnonsense\r\nWHO 802Bh\r\n";
    let utf_16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for commands in [text.as_bytes(), &utf_16] {
        let outcome = debug(&with_stripe(), "stripe.bin --org 0x8000 --json", commands);

        let replies = replies(&outcome);
        let pcs: Vec<_> = replies.iter().map(|reply| &reply["registers"]["pc"]).collect();
        assert_eq!(pcs, [0x8000, 0x8015, 0x8019, 0x8016, 0x8016, 0x8016]);
        assert!(replies[4]["error"].as_str().unwrap().contains("no command"));
        assert_eq!([&replies[5]["writer"]["pc"], &replies[5]["writer"]["frame"]], [0x8012, 0]);
        assert_eq!(outcome.status, Some(1));
    }
}

#[test]
fn files_are_written_through_the_one_door_and_frames_ends_a_run() {
    let folder = with_stripe();
    let commands = "catch crash off\ncontinue\nbeam beam.png\ntrace \"a trace.txt\" 3\ntrace stripe.bin\ngoto 3";

    let outcome =
        debug(&folder, "stripe.bin --org 32768 --frames 3 --json --snapshot end.szx", commands);

    let replies = replies(&outcome);
    assert_eq!(
        (&replies[1]["frame"], &replies[1]["stop"]["reason"]),
        (&3.into(), &"frames".into())
    );
    assert!(folder.read("beam.png").starts_with(b"\x89PNG"));
    assert_eq!(folder.read_text("a trace.txt").lines().count(), 4);
    assert!(replies[4]["error"].as_str().unwrap().contains("--force"));
    assert_eq!(folder.read("stripe.bin"), STRIPE);
    assert_eq!(
        folder.json("run end.szx --headless --frames 0")["registers"],
        replies[5]["registers"]
    );
}

#[test]
fn restart_reads_a_new_build_and_its_symbols() {
    let folder = with_stripe();
    let mut command = folder.command("debug stripe.bin --org 32768 --headless --json");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |line: &str| {
        writeln!(input, "{line}").unwrap();
        serde_json::from_str::<Value>(&output.next().unwrap().unwrap()).unwrap()
    };
    ask("break paint");
    folder.write("stripe.bin", [0x3E, 0x07, 0xC9]);
    folder.write("stripe.sym", "paint EQU 08002H");

    ask("restart");

    assert_eq!(ask("continue")["at"]["instruction"], "ret");
    ask("quit");
    assert!(child.wait().unwrap().success());
}

#[test]
fn dzrp_is_served_on_loopback_to_one_client_and_outlasts_a_bad_one() {
    const INIT: [u8; 10] = [4, 0, 0, 0, 1, 1, 2, 0, 0, 0];
    let folder = Folder::new();
    let mut command = folder.command("debug --headless --dzrp=0");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut notices = BufReader::new(child.stderr.take().unwrap()).lines();
    let announcement = notices.next().unwrap().unwrap();
    let address = announcement.rsplit(' ').next().unwrap();
    assert!(address.starts_with("127.0.0.1:"));
    let greet = || {
        let (mut stream, mut start) = (TcpStream::connect(address).unwrap(), [0; 9]);
        let answer = stream.write_all(&INIT).and_then(|()| stream.read_exact(&mut start));
        answer.ok().inspect(|()| assert_eq!(start[4..], [1, 0, 2, 1, 0])).map(|()| stream)
    };

    let mut first = greet().unwrap();
    assert!(greet().is_none());
    first.write_all(&[0xFF; 6]).unwrap();
    first.read_to_end(&mut Vec::new()).unwrap();
    assert!(greet().is_some());

    child.stdin.take().unwrap().write_all(b"quit\n").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn bare_code_can_use_the_rom_and_return_to_basic() {
    let folder = Folder::new();
    // A HALT that is not run; LD A,2; CALL CHAN-OPEN; LD A,"Z"; RST 10; RET
    folder.write("z.bin", [0x76, 0x3E, 0x02, 0xCD, 0x01, 0x16, 0x3E, b'Z', 0xD7, 0xC9]);
    for flags in [
        "--org $8000 --entry $8001 --machine 48k",
        "--org 23296 --entry 23297",
        "--org 65526 --entry 65527 --machine pentagon",
    ] {
        let report = folder.json(&format!("run z.bin {flags} --headless --frames 10"));
        assert_eq!(report["text"][0], "Z", "{flags}");
        assert_shows(&report, "0 OK");
    }
    folder.assert_refused("run z.bin --org 65530 --headless --frames 1", 1, "z.bin: has 10 bytes");
    folder.assert_refused("run z.bin --org 0 --headless --frames 1", 1, "in the ROM");
    folder.assert_refused("run z.bin --headless --frames 1", 1, "--org");
    folder.assert_refused("debug z.bin --org 32768 --headless --core rustzx", 2, "--core own");
}

#[test]
fn basic_text_runs_on_a_clear_screen() {
    let folder = Folder::new();
    folder.write("sum.BAS", "\u{FEFF}10 print 6*7\r\n20 PRINT \"done\"\r\n");
    for machine in ["48k", "128k", "pentagon"] {
        let report =
            folder.json(&format!("run sum.BAS --machine {machine} --headless --frames 20"));
        assert_eq!([&report["text"][0], &report["text"][1]], ["42", "done"], "{machine}");
    }
    folder.write("bad.bas", "10 PRINT \"open\n");
    folder.assert_refused("run bad.bas --headless --frames 1", 1, "bad.bas");
}
