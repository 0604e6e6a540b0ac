//! What a running program saves, under every mishap.

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use zxsnake::disk::{self, Image};

use crate::{Folder, basic, disk_of};

/// A disk whose `boot` saves the files f1, f2 and so on, with a rest after each. Each file begins
/// with its own number.
fn saving_disk(files: u8) -> Image {
    let first = format!(r#"FOR i=VAL"1" TO VAL"{files}":POKE VAL"4e4",i"#);
    let save = r#"RANDOMIZE USR VAL"15619":REM:SAVE "f"+STR$ iCODE VAL"4e4",VAL"600""#;
    disk_of(&[basic("boot", &[&first, save, r#"PAUSE VAL"50":NEXT i"#])])
}

/// How many saves an image holds. It fails on an image that is not whole.
fn saves_on(folder: &Folder, name: &str) -> usize {
    let parsed = disk::parse(&folder.read(name)).unwrap();
    assert_eq!([parsed.flaws, parsed.image.check()].concat(), []);
    let saves = &folder.files_on(name)[1..];
    for (number, file) in (1..).zip(saves) {
        assert_eq!((file.name.to_string(), file.contents()[0]), (format!("f{number}"), number));
    }
    assert_eq!(parsed.image.sectors_outside_files(), 0, "it was saved halfway through a SAVE");
    saves.len()
}

/// A run without end, which is killed when dropped.
struct Endless(Child);

impl Endless {
    fn start(folder: &Folder, file: &str) -> Self {
        let mut command = folder.command(&format!("run {file} --headless --frames 100000000"));
        Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    fn wait_until(&mut self, done: impl Fn() -> bool) {
        while !done() {
            assert_eq!(self.0.try_wait().unwrap(), None, "the run ended first");
            sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for Endless {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_saved_file_is_there_after_a_restart_and_the_original_is_kept() {
    let folder = Folder::new();
    folder.write("game.trd", saving_disk(1).to_trd());
    assert_eq!(folder.emulate("game.trd").errors, "");
    assert!(folder.emulate(r"game.trd --no-autostart --type CAT\n").out.contains("f1"));
    assert!(folder.read("game.trd.bak") == saving_disk(1).to_trd());
}

#[test]
fn a_kill_at_any_moment_leaves_a_whole_image() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..10 {
        let folder = Folder::new();
        folder.write("game.trd", saving_disk(120).to_trd());
        let mut run = Endless::start(&folder, "game.trd");
        run.wait_until(|| folder.path("game.trd.bak").exists());
        sleep(Duration::from_micros(rng.random_range(0..60_000)));
        drop(run);
        saves_on(&folder, "game.trd");
        assert_eq!(saves_on(&folder, "game.trd.bak"), 0);
    }
}

#[test]
fn saves_on_an_scl_go_to_a_trd_that_is_named_now_and_next_time() {
    let folder = Folder::new();
    folder.write("game.scl", saving_disk(1).to_scl());
    assert!(folder.emulate("game.scl").errors.contains("saved as game-saved.trd"));
    assert_eq!((saves_on(&folder, "game.scl"), saves_on(&folder, "game-saved.trd")), (0, 1));
    assert!(folder.emulate("game.scl --read-only").errors.contains("saves are in game-saved.trd"));
    assert_eq!(folder.list("."), ["game-saved.trd", "game.scl"]);
}

#[cfg(unix)]
mod on_unix {
    use std::io::Write;
    use std::process::Command;

    use super::*;
    use crate::Outcome;

    #[test]
    fn a_second_copy_leaves_the_first_ones_saves_alone() {
        let folder = Folder::new();
        folder.write("game.trd", saving_disk(1).to_trd());
        // The second copy reads its first disk, then waits for its other one to come down a pipe.
        assert!(Command::new("mkfifo").arg(folder.path("pipe")).status().unwrap().success());
        let mut second = folder.command("run game.trd pipe --headless --frames 400");
        let second = second.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut pipe = std::fs::File::create(folder.path("pipe")).unwrap();

        folder.emulate("game.trd");
        pipe.write_all(&disk_of(&[]).to_scl()).unwrap();
        drop(pipe);

        let told = String::from_utf8(second.wait_with_output().unwrap().stderr).unwrap();
        assert!(told.contains("changed by another program"), "{told}");
        assert_eq!((saves_on(&folder, "game.trd"), saves_on(&folder, "game-saved.trd")), (1, 1));
    }

    /// A limit on the size of files fails a write halfway, as a full disk does.
    #[test]
    fn with_no_room_anywhere_the_old_image_stays_and_the_run_fails() {
        let folder = Folder::new();
        folder.write("game.trd", saving_disk(1).to_trd());
        let script =
            r#"trap "" XFSZ; ulimit -f 100; exec "$0" run game.trd --headless --frames 400"#;
        let mut shell = Command::new("sh");
        let outcome =
            Outcome::of(folder.confine(&mut shell).args(["-c", script]).arg(folder.program()));

        assert!(
            outcome.status == Some(1) && outcome.errors.contains("in memory"),
            "{}",
            outcome.errors
        );
        assert_eq!(saves_on(&folder, "game.trd"), 0);
        assert_eq!(folder.list("."), ["game.trd", "home", "tmp"]);
    }
}
