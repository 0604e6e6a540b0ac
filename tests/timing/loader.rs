//! Tiny loaders whose timing is known, each on a disk that boots it.

use std::path::{Path, PathBuf};

use zxsnake::disk::{File, Geometry, Image, Name};

/// Where the text of a first line's REM lies under TR-DOS.
const ORIGIN: u16 = 23872;

/// The first and the last instruction of the loop in [`Loader::with_work`].
pub const WORK_LOOP: [u16; 2] = [ORIGIN + 5, ORIGIN + 8];

#[derive(Default)]
pub struct Loader(Vec<u8>);

impl Loader {
    fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    /// Calls a routine inside the DOS ROM.
    fn dos(self, entry: u16) -> Self {
        let [low, high] = entry.to_le_bytes();
        let [back_low, back_high] = (ORIGIN + self.0.len() as u16 + 15).to_le_bytes();
        // LD IX,back; PUSH IX; LD IX,entry; PUSH IX; JP 3D2F
        self.bytes(&[0xDD, 0x21, back_low, back_high, 0xDD, 0xE5])
            .bytes(&[0xDD, 0x21, low, high, 0xDD, 0xE5, 0xC3, 0x2F, 0x3D])
    }

    pub fn out(self, port: u8, value: u8) -> Self {
        // LD A,value; LD C,port
        self.bytes(&[0x3E, value, 0x0E, port]).dos(0x2A53)
    }

    pub fn start_seek(self, cylinder: u8, rate: u8) -> Self {
        self.out(0x7F, cylinder).out(0x1F, 0x18 | rate)
    }

    pub fn seek(self, cylinder: u8, rate: u8) -> Self {
        // The ROM's wait ends with interrupts on.
        self.start_seek(cylinder, rate).dos(0x3EF5).bytes(&[0xF3])
    }

    /// One attempt, whatever comes of it.
    pub fn read(self, sector: u8) -> Self {
        // LD HL,8000; LD C,7F
        self.out(0x5F, sector).out(0x1F, 0x80).bytes(&[0x21, 0x00, 0x80, 0x0E, 0x7F]).dos(0x3FE5)
    }

    pub fn write(self, sector: u8) -> Self {
        // LD HL,0; LD C,7F
        self.out(0x5F, sector).out(0x1F, 0xA0).bytes(&[0x21, 0x00, 0x00, 0x0E, 0x7F]).dos(0x3FCA)
    }

    /// Up to 480 ms at 3.5 MHz.
    pub fn work(self, millis: u32) -> Self {
        let [low, high] = ((millis * 3500 / 26) as u16).to_le_bytes();
        // LD BC,count; DEC BC; LD A,B; OR C; JR NZ,-5
        self.bytes(&[0x01, low, high, 0x0B, 0x78, 0xB1, 0x20, 0xFB])
    }

    /// Begins with a routine that works for so long, and jumps over it.
    pub fn with_work(millis: u32) -> Self {
        Self::default().bytes(&[0x18, 9]).work(millis).bytes(&[0xC9])
    }

    pub fn call_work(self) -> Self {
        self.bytes(&[0xCD]).bytes(&(ORIGIN + 2).to_le_bytes())
    }

    /// Stops with one of BASIC's reports.
    pub fn report(self, code: u8) -> Self {
        self.bytes(&[0xCF, code])
    }

    pub fn await_key(self) -> Self {
        // XOR A; IN A,(FE); CPL; AND 1F; JR Z,-8
        self.bytes(&[0xAF, 0xDB, 0xFE, 0x2F, 0xE6, 0x1F, 0x28, 0xF8])
    }

    /// Goes back to the start.
    pub fn again(self) -> Self {
        self.bytes(&[0xC3]).bytes(&ORIGIN.to_le_bytes())
    }

    /// Writes the disk, with the loader as this BASIC file.
    pub fn save_as(
        self,
        folder: &Path,
        file_name: &str,
        label: &str,
        programs: &[&str],
    ) -> PathBuf {
        let line = |number: u8, text: &[u8]| {
            [&[0, number][..], &(text.len() as u16 + 1).to_le_bytes(), text, b"\r"].concat()
        };
        // REM, the code and DI; HALT. Then RANDOMIZE USR VAL "23872".
        let remark = [&[0xEA][..], &self.0, &[0xF3, 0x76]].concat();
        let basic = [line(1, &remark), line(2, b"\xF9\xC0\xB0\"23872\"")].concat();
        let mut image = Image::blank(Geometry::STANDARD, Name::new(label).unwrap());
        for name in programs {
            image.add(&File::basic(name, &basic, Some(2)).unwrap()).unwrap();
        }
        let path = folder.join(file_name);
        std::fs::write(&path, image.to_trd()).unwrap();
        path
    }

    pub fn save(self, folder: &Path) -> PathBuf {
        self.save_as(folder, "loader.trd", "loader", &["boot"])
    }
}
