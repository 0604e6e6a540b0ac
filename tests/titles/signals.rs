//! The titles, CP/M programs and `battle --watch` leave the terminal as they found it, whatever ends them.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};

use crate::Folder;
use crate::common::HEEDING_SIGHUP;
use crate::cpm::Steps;

const ALTERNATE_SCREEN: &str = "\x1B[?1049h";
const USUAL_SCREEN: &str = "\x1B[?1049l";
const WATCH: &str = "battle builtin:mamba builtin:cobra --seed 1 --ticks 9999 --watch";

/// The program on a pseudo-terminal of its own.
struct Run {
    child: Child,
    keyboard_and_screen: File,
    _folder: Folder,
}

impl Run {
    fn on_full_screen(arguments: &str) -> Self {
        Self::in_folder(Folder::new(), arguments)
    }

    fn in_folder(folder: Folder, arguments: &str) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC);
        let master = master.unwrap();
        pty::unlockpt(&master).unwrap();
        let size = rustix::termios::Winsize { ws_row: 30, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
        rustix::termios::tcsetwinsize(&master, size).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let terminal = || File::options().read(true).write(true).open(&name).unwrap();
        // In a session of its own it cannot reach the terminal in which the tests run.
        let mut command = Command::new("setsid");
        folder.confine(&mut command).args(HEEDING_SIGHUP).arg(folder.program());
        command.args(arguments.split(' '));
        command.env("TERM", "xterm").stdin(terminal()).stdout(terminal()).stderr(terminal());
        let child = command.spawn().unwrap();
        drop(command);
        let mut run = Self { child, keyboard_and_screen: master.into(), _folder: folder };
        run.read_until(ALTERNATE_SCREEN);
        assert!(run.is_raw());
        run
    }

    fn read_until(&mut self, wanted: &str) {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(wanted.as_bytes()) {
            self.keyboard_and_screen.read_exact(&mut byte).expect("the program ended first");
            shown.extend(byte);
        }
    }

    fn is_raw(&self) -> bool {
        !tcgetattr(&self.keyboard_and_screen).unwrap().local_modes.contains(LocalModes::ICANON)
    }

    fn send(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    fn end_by(&mut self, signal: Signal) -> ExitStatus {
        self.send(signal);
        self.read_until(USUAL_SCREEN);
        let status = self.child.wait().unwrap();
        assert!(!self.is_raw(), "{signal:?}");
        status
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

#[test]
fn each_signal_restores_the_terminal_and_then_ends_the_program() {
    for arguments in ["titles bugs", WATCH] {
        for signal in [Signal::INT, Signal::HUP, Signal::QUIT, Signal::USR1, Signal::ALARM] {
            assert_eq!(
                Run::on_full_screen(arguments).end_by(signal).signal(),
                Some(signal.as_raw())
            );
        }
    }
    let [titles, watch] =
        ["titles bugs", WATCH].map(|it| Run::on_full_screen(it).end_by(Signal::TERM));
    assert_eq!((titles.signal(), watch.code()), (Some(Signal::TERM.as_raw()), Some(1)));
}

#[test]
fn a_cpm_program_is_translated_and_one_key_ends_it() {
    let folder = Folder::new();
    folder.write("draw.com", Steps::default().print("\x1BY!\"\x1Bphi").wait_for_key().program());
    let mut run = Run::in_folder(folder, "draw.com");
    run.read_until("\x1B[2;3H\x1B[0;7mhi");

    run.keyboard_and_screen.write_all(b"\x1C").unwrap();

    run.read_until(USUAL_SCREEN);
    assert_eq!((run.child.wait().unwrap().code(), run.is_raw()), (Some(0), false));
}

#[test]
fn a_best_score_outlasts_the_run_unless_that_has_a_seed() {
    for (arguments, best) in [("titles snake", "Best 120"), ("titles --seed 1 snake", "Best 0")] {
        let folder = Folder::new();
        folder.write("home/best-scores.json", r#"{"snake": 120}"#);
        let mut run = Run::in_folder(folder, arguments);
        run.keyboard_and_screen.write_all(b"q").unwrap();
        run.read_until(best);
    }
}

#[test]
fn sigterm_still_ends_a_long_match_after_its_round_was_watched() {
    let mut run = Run::on_full_screen(&format!("{WATCH} --rounds 1000000 --threads 1"));
    run.keyboard_and_screen.write_all(b"q").unwrap();
    run.read_until("\x1B[?2004l");

    run.send(Signal::TERM);

    assert_eq!(run.child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
}

#[test]
fn a_stopped_program_gives_the_terminal_back_and_takes_it_again() {
    let mut run = Run::on_full_screen("titles bugs");

    run.send(Signal::TSTP);
    run.read_until(USUAL_SCREEN);
    waitpid(Some(Pid::from_child(&run.child)), WaitOptions::UNTRACED).unwrap();
    assert!(!run.is_raw());

    run.send(Signal::CONT);
    run.read_until(ALTERNATE_SCREEN);
    assert!(run.is_raw());
}
