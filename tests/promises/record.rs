//! Records a release: what its user would have stored, and its answers to `commands.txt`.

use std::fs;
use std::io::Write;
use std::path::Path;

use serde_json::Value;
use zip::write::SimpleFileOptions;
use zxsnake::disk::File;

use crate::commands::Answer;
use crate::common::{Folder, code, disk_of};
use crate::desktop::{Window, wait_for};
use crate::{here, unpack};

const PRINT_HELLO: &[u8] = b"\0\x0A\x09\0\xF5\"HELLO\"\r";

#[test]
#[ignore = "records a release; needs Xvfb and xdotool"]
fn record() {
    let name = std::env::var("ZXSNAKE_RELEASE").expect("ZXSNAKE_RELEASE names the commit");
    assert!(std::env::var_os("ZXSNAKE_PROGRAM").is_some(), "ZXSNAKE_PROGRAM names its binary");
    let release = here().join("releases").join(name);
    fs::create_dir_all(&release).unwrap();

    let folder = Folder::new();
    make_snakes(&folder);
    make_disks_and_tapes(&folder);
    make_quick_saves(&folder);
    fs::remove_file(folder.path("script")).unwrap();
    let mut zip = zip::ZipWriter::new(fs::File::create(release.join("files.zip")).unwrap());
    pack(&mut zip, &folder.path(""), "");
    zip.finish().unwrap();

    let lines = fs::read_to_string(here().join("commands.txt")).unwrap();
    let answer = |line: &str| {
        let (promise, line) = line.split_once(' ').unwrap();
        let promise = serde_json::from_value(Value::from(promise)).unwrap();
        let answer = Answer::of(promise, line, &unpack(&release, Folder::new()));
        serde_json::to_string(&answer).unwrap() + "\n"
    };
    let lines = lines.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    fs::write(release.join("answers.jsonl"), lines.map(answer).collect::<String>()).unwrap();
}

fn headless(folder: &Folder, arguments: &str, script: &str) {
    folder.write("script", script);
    folder.succeed(&format!("{arguments} --script script --headless --frames 900"));
}

fn new_snake(name: &str, password: &str, slot: u32) -> String {
    let place = format!("+40 click {} 120\n+40 click 70 164\n", 110 * slot - 40);
    format!("220 click 40 160\n+30 type {name}\\n\n+60 type {password}\\n\n{place}")
}

fn make_snakes(folder: &Folder) {
    let cards = "card 1 ; bite\n!h t !h\n. @ .\n\ncard 3\n#1 _ o1\n. @ .\n";
    folder.write("mine.snake", format!("name: Змей\npassword: Secret\npurse: 250\n{cards}"));
    folder.write("a-long-file-name.snake", cards);
    let notepad = format!("\u{FEFF}NAME: note\n{cards}").replace('\n', "\r\n");
    folder.write(
        "notepad.snake",
        notepad.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    folder.write("broken.snake", "card 1\nt t\n");
    folder.succeed(
        "evolve --against builtin:worm --generations 1 --ticks 50 --seed 1 --out bred.snake",
    );

    // ZED is in the quick saves alone.
    for arguments in ["play", "play --tape"] {
        folder.write("script", new_snake("zed", "", 1));
        press_f2(folder, &format!("{arguments} --script script"), 12);
    }
    let draw_a_card = "+40 click 100 157\n+40 click 64 48\n";
    headless(folder, "play", &(new_snake("ann", "", 1) + draw_a_card));
    headless(folder, "play", &new_snake("bob", "key", 2));
    headless(folder, "play builtin:worm", &(new_snake("guest", "", 2) + draw_a_card));
    folder.succeed("disk get home/snakes.trd GUEST");
}

fn make_disks_and_tapes(folder: &Folder) {
    let boot = File::basic("boot", PRINT_HELLO, Some(10)).unwrap();
    folder.write("work.trd", disk_of(&[boot]).to_trd());
    headless(folder, "work.trd --no-autostart", "0 type SAVE \"rom\" CODE 23296,600\\n");
    folder.write("cut.trd", &folder.read("work.trd")[..18 * 256]);
    folder.write("notes.txt", "Some notes\n");
    folder.write("parts.scl", disk_of(&[code("notes", b"Some notes\n")]).to_scl());
    let save = "0 type 10 PRINT \"HELLO\"\\nSAVE \"hello\" LINE 10\\n\n600 tap enter";
    headless(folder, "run --machine 48k", save);
    folder.write("hello.tap", folder.read("home/saved/saved.tap"));
    folder.write("snake.tap", "not the game");

    folder.succeed("battle builtin:worm builtin:worm --seed 1 --ticks 1 --gif old.gif");
    folder.succeed("run --headless --frames 1 --screenshot old.png --wav old.wav");
    folder.succeed("timing work.trd --drive instant --interleave 1 --svg old.svg");
}

fn make_quick_saves(folder: &Folder) {
    press_f2(folder, r"run --machine 48k --type PRINT6*8\n", 6);
    press_f2(folder, "hello.tap", 3);
    press_f2(folder, r"work.trd --no-autostart --type CAT\n", 6);
}

/// Lets the program run for some seconds first.
fn press_f2(folder: &Folder, arguments: &str, seconds: u32) {
    let count = || folder.path("home/quick").read_dir().map_or(0, Iterator::count);
    let (before, window) = (count(), Window::open(folder, arguments));
    window.xdotool(&format!("sleep {seconds} key F2"));
    wait_for("the quick save", || (count() > before).then_some(()));
    window.xdotool("key F10");
    assert_eq!(window.outcome().status, Some(0));
}

fn pack(zip: &mut zip::ZipWriter<fs::File>, folder: &Path, prefix: &str) {
    let mut entries: Vec<_> = folder.read_dir().unwrap().map(Result::unwrap).collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            pack(zip, &entry.path(), &format!("{name}/"));
        } else {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(&fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}
