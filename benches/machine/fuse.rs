//! Times a program in Fuse, as a Pentagon with no window, no sound and no speed limit.
//!
//! A breakpoint would put Fuse into its slower debugging mode. The program's marks come out of the
//! emulated serial port instead, and the time between them is measured. Loading a snapshot would
//! switch that port off, so the program arrives in a ROM.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use tempfile::TempDir;
use zxsnake::spectrum::{Machine, Model, Registers};

use crate::Stopwatch;
use crate::programs::Program;

const PROGRAM: &str = "fuse-sdl";
/// On any trouble Fuse waits for ever in a dialog that nobody can see.
const PATIENCE: Duration = Duration::from_secs(20);

/// A folder with the ROMs.
pub struct Fuse(TempDir);

impl Fuse {
    /// `None` if Fuse is not installed.
    pub fn prepare(program: &Program) -> Option<Self> {
        Command::new(PROGRAM).arg("--version").output().ok()?;
        let folder = TempDir::new().unwrap();
        let write = |name, bytes| std::fs::write(folder.path().join(name), bytes).unwrap();
        let mut machine = Machine::bare(Model::Pentagon);
        machine.load_snapshot(&program.start).unwrap();
        write("1.rom", machine.peek_bytes(0, 0x4000));
        write("0.rom", starter_rom(&machine.peek_bytes(0x5800, 0x2A00), &program.start.registers));
        Some(Self(folder))
    }

    /// Seconds from mark to mark. Unless it `draws`, Fuse shows only one frame in 10,000.
    pub fn time(&self, draws: bool) -> f64 {
        let mut fuse = Command::new(PROGRAM)
            .current_dir(self.0.path())
            .env("HOME", self.0.path())
            .env("SDL_VIDEODRIVER", "dummy")
            .args(
                "--machine pentagon --no-sound --speed 1000000 --graphics-filter normal".split(' '),
            )
            .args("--rom-pentagon-0 0.rom --rom-pentagon-1 1.rom --rom-pentagon-2 1.rom".split(' '))
            .args("--printer --textfile /dev/stdout".split(' '))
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
        let seconds = result.recv_timeout(PATIENCE);
        fuse.kill().unwrap();
        fuse.wait().unwrap();
        seconds.expect("Fuse ran the program to its end")
    }
}

/// A ROM that copies `memory` to 5800, and resumes BASIC's call of a routine.
fn starter_rom(memory: &[u8], registers: &Registers) -> Vec<u8> {
    const SOURCE: u16 = 0x0020;
    let with_word = |opcode: &[u8], word: u16| [opcode, &word.to_le_bytes()].concat();
    // This part runs in RAM, since it pages the ROM out.
    let resume = [
        vec![0x01, 0xFD, 0x7F, 0x3E, 0x30, 0xED, 0x79], // OUT 7FFD,30
        with_word(&[0x31], registers.sp),               // LD SP
        with_word(&[0xFD, 0x21], registers.iy),         // LD IY
        with_word(&[0x21], registers.hl_alt),           // LD HL
        with_word(&[0xD9, 0xED, 0x56, 0xFB, 0xC3], registers.pc), // EXX; IM 1; EI; JP
    ];
    let payload = [memory, &resume.concat()].concat();
    let mut rom = [
        with_word(&[0xF3, 0x21], SOURCE),         // DI; LD HL
        with_word(&[0x11], 0x5800),               // LD DE
        with_word(&[0x01], payload.len() as u16), // LD BC
        with_word(&[0xED, 0xB0, 0xC3], 0x5800 + memory.len() as u16), // LDIR; JP
    ]
    .concat();
    rom.resize(SOURCE.into(), 0);
    rom.extend(payload);
    rom.resize(0x4000, 0);
    rom
}
