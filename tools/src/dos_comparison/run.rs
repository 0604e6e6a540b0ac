//! One run of a program on a Pentagon, with keys pressed blindly to get past its menus.

use std::ops::RangeInclusive;

use zxsnake::beta::Floppy;
use zxsnake::disk::{Entry, Image, Name};
use zxsnake::spectrum::{Config, DosConfig, Key, Machine, Model};

use crate::platform::basic::PRINTER_BUFFER;
use crate::platform::variables::MARK;

/// How many frames longer the genuine ROM takes from a reset to `boot`.
pub const GENUINE_DELAY: u64 = 110;
const FRAMES: u64 = 2500;
const HOLD_FRAMES: u64 = 8;
#[rustfmt::skip]
const KEYS: [(u64, char); 10] = [
    (400, ' '), (600, '\n'), (800, '1'), (1000, '0'), (1200, ' '),
    (1400, '\n'), (1600, '1'), (1800, '0'), (2000, ' '), (2100, '\n'),
];

/// A BASIC file on its disk.
pub struct Program<'a> {
    pub disk: &'a Image,
    pub file: Entry,
}

impl<'a> Program<'a> {
    /// Of several with one name, only the first can be started.
    pub fn all_on(disk: &'a Image) -> Vec<Self> {
        let mut programs: Vec<Self> = Vec::new();
        for file in disk.files().into_iter().filter(|file| file.kind == b'B') {
            if programs.iter().all(|program| program.file.name != file.name) {
                programs.push(Self { disk, file });
            }
        }
        programs
    }
}

pub struct Run {
    pub machine: Machine,
    /// The frames by which the keys and the end come late.
    delay: u64,
    /// What to type at the prompt, in place of `boot`.
    command: Option<String>,
}

impl Run {
    pub fn start(program: &Program, dos: &DosConfig, delay: u64) -> Self {
        let config = Config { dos: Some(dos.clone()), ..Config::new(Model::Pentagon) };
        let mut machine = Machine::new(config).expect("`Roms` has checked the ROM's size");
        let now = machine.now();
        let beta = machine.beta_mut().expect("the machine has a DOS");
        beta.insert(now, 0, Floppy::new(program.disk.clone(), false));
        machine.reset_into_dos();
        let name = program.file.name;
        Self { machine, delay, command: (name != Name::BOOT).then(|| run_command(name)) }
    }

    /// The same run from here on, under another ROM.
    pub fn branch(&self, dos: &DosConfig) -> Self {
        let machine = self.machine.copy_with_dos_rom(dos).expect("it is on our own core");
        Self { machine, delay: self.delay, command: None }
    }

    /// Runs on for so many frames past the usual end.
    pub fn finish(&mut self, more_frames: u32) {
        while self.begin_frame() {
            self.machine.run_frame();
        }
        self.machine.run_frames(more_frames);
    }

    /// Runs to one of `addresses`, and says whether that came before the end of the run.
    pub fn until(&mut self, addresses: RangeInclusive<u16>) -> bool {
        while self.begin_frame() {
            if self.machine.run_until_any(addresses.clone(), 1) {
                return true;
            }
        }
        false
    }

    /// Sets the keys, and says whether any time is left.
    fn begin_frame(&mut self) -> bool {
        let machine = &mut self.machine;
        if let Some(command) = self.command.take_if(|_| machine.peek(PRINTER_BUFFER) == MARK) {
            machine.poke(PRINTER_BUFFER, &[0]);
            machine.type_text(&command).expect("the command has only Spectrum characters");
        }
        let frame = machine.frames().saturating_sub(self.delay);
        machine.release_all();
        if let Some(&(_, key)) = KEYS.iter().find(|key| frame.wrapping_sub(key.0) < HOLD_FRAMES) {
            machine.set_key(Key::from_char(key).expect("each has a key of its own"), true);
        }
        frame < FRAMES
    }
}

/// A name may hold any bytes. Unless keys type them all, each goes in as `CHR$ n`.
fn run_command(name: Name) -> String {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'Z' | b'a'..=b'z' | b'_') && *byte != b'"';
    let name = if name.trimmed().is_empty() { b" " } else { name.trimmed() };
    if name.iter().all(is_plain) {
        return format!("RUN \"{}\"\n", String::from_utf8_lossy(name));
    }
    let codes: Vec<_> = name.iter().map(|byte| format!("CHR$ {byte}")).collect();
    format!("RUN {}\n", codes.join("+"))
}
