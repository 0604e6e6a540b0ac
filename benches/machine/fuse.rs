//! Times a program in Fuse, with no window, no sound and no speed limit.
//!
//! A breakpoint would put Fuse into its slower debugging mode. The program's marks come out of the
//! emulated serial port instead, and the time between them is measured. Loading a snapshot would
//! switch that port off, so the program arrives in the unused part of the 48K's ROM.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use tempfile::TempDir;
use zxsnake::spectrum::{Machine, Model, Snapshot};

use crate::Stopwatch;
use crate::programs::Program;

const PROGRAM: &str = "fuse-sdl";
/// On any trouble Fuse waits for ever in a dialog that nobody can see.
const TIMEOUT: Duration = Duration::from_secs(20);

/// A folder with the ROM.
pub struct Fuse(TempDir);

impl Fuse {
    /// `None` if Fuse is not installed.
    pub fn prepare(program: &Program) -> Option<Self> {
        Command::new(PROGRAM).arg("--version").output().ok()?;
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("starter.rom"), starter_rom(&program.start)).unwrap();
        Some(Self(folder))
    }

    /// Seconds from mark to mark. Unless it `draws`, Fuse shows only one frame in 10,000.
    pub fn time(&self, model: Model, draws: bool) -> f64 {
        let (machine, roms): (_, &[_]) = match model {
            Model::Sinclair48 => ("48", &["48"]),
            Model::Sinclair128 => ("128", &["128-0", "128-1"]),
            Model::Pentagon => ("pentagon", &["pentagon-0", "pentagon-1", "pentagon-2"]),
        };
        let mut fuse = Command::new(PROGRAM)
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .env("SDL_VIDEODRIVER", "dummy")
            .args(["--machine", machine])
            .args(roms.iter().flat_map(|rom| [format!("--rom-{rom}"), "starter.rom".into()]))
            .args("--no-sound --speed 1000000 --graphics-filter normal".split(' '))
            // A Melodik gives the 48K an AY, and so the serial port.
            .args("--melodik --printer --textfile /dev/stdout".split(' '))
            .args(["--rate", if draws { "1" } else { "10000" }])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = std::io::BufReader::new(fuse.stdout.take().unwrap());
        let (process, (sender, result)) = (fuse.id(), mpsc::channel());
        std::thread::spawn(move || {
            let mut marks = output.bytes().map_while(Result::ok).filter(|&byte| byte == b'!');
            marks.next()?;
            let stopwatch = Stopwatch::start(process);
            marks.next()?;
            sender.send(stopwatch.seconds()).ok()
        });
        let seconds = result.recv_timeout(TIMEOUT);
        fuse.kill().unwrap();
        fuse.wait().unwrap();
        seconds.expect("Fuse ran the program to its end")
    }
}

/// The 48K's ROM, changed so that a reset fills the memory and resumes BASIC's call of a routine.
fn starter_rom(start: &Snapshot) -> Vec<u8> {
    const UNUSED: std::ops::Range<u16> = 0x386E..0x3D00;
    const TABLE: u16 = UNUSED.start + 64;
    let with_word = |opcode: &[u8], word: u16| [opcode, &word.to_le_bytes()].concat();
    let registers = &start.registers;
    let mut code = [
        vec![0x01, 0xFD, 0x7F, 0x3E, 0x30, 0xED, 0x79], // OUT 7FFD,30
        vec![0x21, 0x00, 0x58, 0x11, 0x01, 0x58, 0x01, 0xFF, 0x02, 0x36, 0x38, 0xED, 0xB0], // white
        with_word(&[0x21], TABLE),                      // LD HL
        vec![0x5E, 0x23, 0x56, 0x23, 0x4E, 0x23, 0xED, 0xB0], // next: DE, C, and LDIR
        vec![0x7E, 0x23, 0xB6, 0x2B, 0x20, 0xF2],       // until an address of 0
        with_word(&[0x31], registers.sp),               // LD SP
        with_word(&[0xFD, 0x21], registers.iy),         // LD IY
        with_word(&[0x21], registers.hl_alt),           // LD HL
        with_word(&[0xD9, 0xED, 0x56, 0xFB, 0xC3], registers.pc), // EXX; IM 1; EI; JP
    ]
    .concat();
    code.resize(usize::from(TABLE - UNUSED.start), 0);
    for address in (0x5B00..0x8200).step_by(32) {
        let bytes: Vec<u8> = (address..address + 32).filter_map(|at| start.peek(at)).collect();
        if bytes != [0; 32] {
            code.extend([with_word(&[], address), vec![32], bytes].concat());
        }
    }
    code.extend([0, 0]);
    assert!(code.len() <= UNUSED.len(), "the program fits in the ROM");

    let mut rom = Machine::bare(Model::Sinclair48).peek_bytes(0, 0x4000);
    rom[1..4].copy_from_slice(&with_word(&[0xC3], UNUSED.start));
    rom[UNUSED.start.into()..][..code.len()].copy_from_slice(&code);
    rom
}
