//! A machine with a DOS ROM and a small disk, and short ways to call into that ROM.

use std::sync::LazyLock;

use zxsnake::beta::{DriveSettings, Floppy, Panel};
use zxsnake::disk::{File, Geometry, Image, Name};
use zxsnake::spectrum::{Config, DosConfig, Key, Machine, Model, Registers};

/// Where calls return to, and where the boot program pauses.
pub const STOP: u16 = 0x8000;
pub const DATA: u16 = 0x9000;
pub const STACK: u16 = 0xF000;
pub const GATE: u16 = 0x3D2F;
pub const PAUSE: u64 = 327_850;
pub const MILLISECOND: u64 = 3500;

pub const ZERO: u16 = 0x40;
pub const SIGN: u16 = 0x80;

pub const STATUS: u8 = 0x1F;
pub const COMMAND: u8 = 0x1F;
pub const TRACK: u8 = 0x3F;
pub const SECTOR: u8 = 0x5F;
pub const DATA_PORT: u8 = 0x7F;

pub const PROG: u16 = 0x5C53;
pub const ENTRY: u16 = 0x5CDD;
pub const NEXT_SECTOR: u16 = 0x5CF4;
pub const RESULT: u16 = 0x5D0F;

/// `Registers` with only these set.
#[macro_export]
macro_rules! registers {
    ($($name:ident: $value:expr),*) => {
        zxsnake::spectrum::Registers { $($name: $value,)* ..Default::default() }
    };
}

pub type Rom = &'static [u8];

/// As its source stands, so that a change can be tried before `roms/` is rewritten.
pub fn our_rom() -> Rom {
    static ROM: LazyLock<Vec<u8>> = LazyLock::new(|| tools::dos::config().unwrap().rom);
    &ROM
}

pub fn rom_under_test() -> Rom {
    static NAMED: LazyLock<Option<Vec<u8>>> = LazyLock::new(|| {
        std::env::var_os("ZXSNAKE_DOS_ROM").map(|path| std::fs::read(path).unwrap())
    });
    NAMED.as_deref().unwrap_or_else(our_rom)
}

pub fn model() -> Model {
    match std::env::var("ZXSNAKE_DOS_MODEL").as_deref() {
        Ok("48k") => Model::Sinclair48,
        Ok("128k") => Model::Sinclair128,
        Ok(other) => panic!("ZXSNAKE_DOS_MODEL is {other}, and not 48k or 128k"),
        Err(_) => Model::Pentagon,
    }
}

/// Bytes that differ from sector to sector, and are never zero.
pub fn pattern(len: usize, seed: u8) -> Vec<u8> {
    (0..len).map(|n| ((n * 7 + n / 256 * 3 + usize::from(seed)) % 255 + 1) as u8).collect()
}

/// BASIC text with its capitalised keywords as tokens. Lines are numbered 10, 20 and so on.
pub fn program(lines: &[&str]) -> Vec<u8> {
    #[rustfmt::skip]
    const TOKENS: [(&str, u8); 31] = [
        ("RANDOMIZE", 0xF9), ("USR", 0xC0), ("VAL", 0xB0), ("REM", 0xEA), ("PRINT", 0xF5),
        ("LET", 0xF1), ("DIM", 0xE9), ("CODE", 0xAF), ("DATA", 0xE4), ("LINE", 0xCA),
        ("SCREEN$", 0xAA), ("LOAD", 0xEF), ("RUN", 0xF7), ("SAVE", 0xF8), ("VERIFY", 0xD6),
        ("MERGE", 0xD5), ("ERASE", 0xD2), ("NEW", 0xE6), ("COPY", 0xFF), ("MOVE", 0xD1),
        ("CAT", 0xCF), ("LIST", 0xF0), ("PEEK", 0xBE), ("POKE", 0xF4), ("FORMAT", 0xD0),
        ("OPEN #", 0xD3), ("CLOSE #", 0xD4), ("GO TO", 0xEC), ("INPUT", 0xEE), ("INKEY$", 0xA6),
        ("RND", 0xA5),
    ];
    let mut bytes = Vec::new();
    for (line, number) in lines.iter().zip((10u16..).step_by(10)) {
        let line = TOKENS.iter().fold(line.to_string(), |line, &(word, token)| {
            let token = char::from(token).to_string();
            line.replace(word, &token).replace(&format!("{token} "), &token)
        });
        let text: Vec<u8> = line.chars().map(|character| character as u8).chain([0x0D]).collect();
        bytes.extend(number.to_be_bytes());
        bytes.extend((text.len() as u16).to_le_bytes());
        bytes.extend(text);
    }
    bytes
}

pub const PAUSE_LINE: &str = r#"RANDOMIZE USR VAL "32768""#;

pub fn dos_line(command: &str) -> String {
    format!(r#"RANDOMIZE USR VAL "15619":REM:{command}"#)
}

pub fn blank_disk() -> Image {
    Image::blank(Geometry::STANDARD, Name::new("label").unwrap())
}

/// `boot` (one sector, at track 1), `long` (36 sectors) and `short` (2 sectors, from track 3, sector 5).
pub fn disk_running(lines: &[&str]) -> Image {
    let mut disk = blank_disk();
    disk.add(&File::basic("boot", &program(lines), Some(10)).unwrap()).unwrap();
    disk.add(&File::code("long", 40000, &pattern(9000, 1)).unwrap()).unwrap();
    disk.add(&File::code("short", 50000, &pattern(300, 2)).unwrap()).unwrap();
    disk
}

pub struct Rig {
    pub machine: Machine,
    /// What the last call took, without the 14 T of the gate.
    pub t_states: u64,
}

impl Rig {
    /// Just reset into the DOS.
    pub fn starting(rom: Rom, disk: Option<Image>) -> Self {
        Self::starting_on(DriveSettings::default(), rom, disk)
    }

    fn starting_on(drives: DriveSettings, rom: Rom, disk: Option<Image>) -> Self {
        let dos = DosConfig { rom: rom.to_vec(), landings: None, drives };
        let config = Config { dos: Some(dos), ..Config::new(model()) };
        let mut rig = Self { machine: Machine::new(config).unwrap(), t_states: 0 };
        if let Some(disk) = disk {
            rig.insert(0, disk, false);
        }
        rig.machine.reset_into_dos();
        rig
    }

    /// Stopped in the first line of `boot`, with the motor on and the head on cylinder 0.
    pub fn booted(rom: Rom, disk: Image) -> Self {
        Self::booted_on(DriveSettings::default(), rom, disk)
    }

    pub fn booted_on(drives: DriveSettings, rom: Rom, disk: Image) -> Self {
        let mut rig = Self::starting_on(drives, rom, Some(disk));
        rig.machine.run_until(STOP, 400).unwrap();
        rig.machine.poke(STOP, &[0xC9]);
        // TR-DOS sets this when it starts a program, and its next call then loses any error code.
        rig.machine.poke(0x5D0E, &[0]);
        rig
    }

    pub fn new() -> Self {
        Self::with_files(&[])
    }

    pub fn with_files(files: &[File]) -> Self {
        Self::before(&[], files)
    }

    /// Paused before these lines of BASIC, which `go_on` runs.
    pub fn before(lines: &[&str], files: &[File]) -> Self {
        Self::before_under(rom_under_test(), lines, files)
    }

    pub fn before_under(rom: Rom, lines: &[&str], files: &[File]) -> Self {
        let mut disk = disk_running(&[&[PAUSE_LINE], lines, &[PAUSE_LINE]].concat());
        for file in files {
            disk.add(file).unwrap();
        }
        Self::booted(rom, disk)
    }

    /// Runs BASIC to its next pause, and returns the DOS's result code.
    pub fn go_on(&mut self) -> u8 {
        if let Err(error) = self.machine.run_until(STOP, 8000) {
            panic!("{error}\n{}", self.screen());
        }
        self.machine.peek(RESULT)
    }

    /// Jumps to `pc` with these words stacked, the last on top, above a return to `STOP`.
    pub fn start(&mut self, pc: u16, stack: &[u16], registers: Registers) {
        let words = stack.iter().rev().chain(&[STOP]);
        let bytes: Vec<u8> = words.flat_map(|word| word.to_le_bytes()).collect();
        let sp = STACK - bytes.len() as u16;
        self.machine.set_registers(Registers { pc, sp, iy: 0x5C3A, i: 0x3F, im: 1, ..registers });
        self.machine.poke(sp, &bytes);
    }

    pub fn call(&mut self, pc: u16, stack: &[u16], registers: Registers) -> Registers {
        self.start(pc, stack, registers);
        let before = self.machine.t_states();
        self.go_on();
        self.t_states = self.machine.t_states() - before;
        self.machine.registers()
    }

    /// Calls an address inside the ROM, as programs do.
    pub fn enter(&mut self, address: u16, registers: Registers) -> Registers {
        self.enter_with(address, &[], registers)
    }

    pub fn enter_with(&mut self, address: u16, stack: &[u16], registers: Registers) -> Registers {
        let after = self.call(GATE, &[stack, &[address]].concat(), registers);
        self.t_states -= 14;
        assert_eq!(after.sp, STACK, "{address:04X} left the stack uneven");
        after
    }

    /// Calls 3D13.
    pub fn function(&mut self, number: u8, registers: Registers) -> Registers {
        self.call(0x3D13, &[], Registers { bc: registers.bc | u16::from(number), ..registers })
    }

    pub fn name_file(&mut self, name: &str, kind: u8) {
        self.machine.poke(ENTRY, &[&Name::new(name).unwrap().0[..], &[kind]].concat());
    }

    pub fn read_port(&mut self, port: u8) -> u8 {
        let now = self.machine.now();
        self.machine.beta_mut().unwrap().read(now, port.into())
    }

    pub fn write_port(&mut self, port: u8, value: u8) {
        let now = self.machine.now();
        self.machine.beta_mut().unwrap().write(now, port.into(), value);
    }

    /// Starts a command on a sector of the current track, numbered from 1.
    pub fn command_sector(&mut self, command: u8, sector: u8) {
        self.write_port(SECTOR, sector);
        self.write_port(COMMAND, command);
    }

    pub fn start_seek(&mut self, cylinder: u8) {
        self.write_port(DATA_PORT, cylinder);
        self.write_port(COMMAND, 0x18);
    }

    /// Lets time pass, with the processor in a loop of its own.
    pub fn idle(&mut self, frames: u32) {
        self.machine.poke(STOP + 1, &[0x18, 0xFE]);
        self.start(STOP + 1, &[], Registers::default());
        self.machine.run_frames(frames);
    }

    /// Holds a key until the machine reaches `STOP`, or for a moment if it does not.
    pub fn press(&mut self, character: char) -> bool {
        let key = Key::from_char(character).unwrap();
        self.machine.set_key(key, true);
        let stopped = self.machine.run_until(STOP, 5).is_ok();
        self.machine.set_key(key, false);
        stopped
    }

    pub fn insert(&mut self, drive: usize, disk: Image, write_protected: bool) {
        let now = self.machine.now();
        self.machine.beta_mut().unwrap().insert(now, drive, Floppy::new(disk, write_protected));
    }

    pub fn eject(&mut self) -> Image {
        let now = self.machine.now();
        self.machine.beta_mut().unwrap().eject(now, 0).unwrap().image().clone()
    }

    pub fn protect(&mut self, write_protected: bool) {
        let disk = self.eject();
        self.insert(0, disk, write_protected);
    }

    pub fn panel(&mut self) -> Panel {
        let now = self.machine.now();
        let beta = self.machine.beta_mut().unwrap();
        beta.advance(now);
        beta.panel()
    }

    /// The head's cylinder and side.
    pub fn head(&mut self) -> (u8, u8) {
        let panel = self.panel();
        (panel.cylinder, panel.side)
    }

    pub fn disk(&self) -> &Image {
        self.machine.beta().unwrap().floppy(0).unwrap().image()
    }

    pub fn sectors(&self, first: usize, count: usize) -> Vec<u8> {
        (first..first + count).flat_map(|n| *self.disk().logical_sector(n).unwrap()).collect()
    }

    pub fn file(&self, name: &str, kind: u8) -> File {
        self.disk().read(&self.disk().find(name, kind).unwrap_or_else(|| panic!("no file {name}")))
    }

    pub fn memory(&self, address: u16, len: usize) -> Vec<u8> {
        self.machine.peek_bytes(address, len)
    }

    pub fn screen(&self) -> String {
        self.machine.screen_text().iter().map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.screen().contains(text), "{text:?} is not in:\n{}", self.screen());
    }

    /// The last call took this long, give or take a hundredth.
    #[track_caller]
    pub fn assert_took_about(&self, t_states: u64) {
        let error = self.t_states.abs_diff(t_states);
        assert!(error <= t_states / 100, "took {} T, not {t_states}", self.t_states);
    }
}

pub fn high(pair: u16) -> u8 {
    (pair >> 8) as u8
}
