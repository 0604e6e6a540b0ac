//! A stand-in for the Z80: it polls the ports as a program would, and keeps the time.

use zxsnake::beta::{Beta128, DriveMode, DriveSettings, Floppy, Rpm, Time};
use zxsnake::disk::{Geometry, Image, Sector};

pub const COMMAND: u16 = 0x1F;
pub const STATUS: u16 = 0x1F;
pub const TRACK: u16 = 0x3F;
pub const SECTOR: u16 = 0x5F;
pub const DATA: u16 = 0x7F;
pub const SYSTEM: u16 = 0xFF;

pub const INTRQ: u8 = 0x80;
pub const DRQ: u8 = 0x40;

pub const SIDE_0: u8 = 0x3C;
pub const SIDE_1: u8 = 0x2C;

pub const BUSY: u8 = 0x01;
pub const INDEX: u8 = 0x02;
pub const TRACK_0: u8 = 0x04;
pub const LOST_DATA: u8 = 0x04;
pub const CRC_ERROR: u8 = 0x08;
pub const SEEK_ERROR: u8 = 0x10;
pub const NOT_FOUND: u8 = 0x10;
pub const HEAD_LOADED: u8 = 0x20;
pub const DELETED: u8 = 0x20;
pub const WRITE_PROTECT: u8 = 0x40;
pub const NOT_READY: u8 = 0x80;

pub const RESTORE: u8 = 0x08;
pub const SEEK: u8 = 0x18;
pub const READ_SECTOR: u8 = 0x80;
pub const WRITE_SECTOR: u8 = 0xA0;
pub const READ_ADDRESS: u8 = 0xC0;
pub const STOP: u8 = 0xD0;
pub const READ_TRACK: u8 = 0xE0;
pub const WRITE_TRACK: u8 = 0xF0;

/// About what the loops of TR-DOS take.
const POLL: Time = Time::from_micros(8);

pub struct Rig {
    pub beta: Beta128,
    pub now: Time,
}

/// Exactly 300 rpm, so that a byte is exactly 32 microseconds.
pub fn steady(mode: DriveMode) -> DriveSettings {
    DriveSettings { mode, rpm: Rpm::new(300.0).ok(), ..DriveSettings::default() }
}

/// Different in every sector. `sector` is the number in the ID.
pub fn pattern(cylinder: u8, side: u8, sector: u8) -> Sector {
    let mut data = std::array::from_fn(|offset| offset as u8);
    data[..3].copy_from_slice(&[cylinder, side, sector]);
    data
}

pub fn patterned_image(geometry: Geometry) -> Image {
    let mut image = Image::zeroed(geometry);
    for cylinder in 0..geometry.cylinders {
        for side in 0..geometry.sides {
            for index in 0..16 {
                *image.sector_mut(cylinder, side, index).unwrap() =
                    pattern(cylinder, side, index + 1);
            }
        }
    }
    image
}

pub fn disk() -> Floppy {
    Floppy::new(patterned_image(Geometry::STANDARD), false)
}

#[track_caller]
pub fn assert_millis(took: Time, expected: f64, tolerance: f64) {
    let millis = took.as_secs_f64() * 1000.0;
    assert!((millis - expected).abs() <= tolerance, "took {millis} ms, not {expected}");
}

impl Rig {
    /// A disk in drive A, and the motor off.
    pub fn cold(settings: DriveSettings) -> Self {
        let mut beta = Beta128::new(settings);
        beta.insert(Time::ZERO, 0, disk());
        Self { beta, now: Time::ZERO }
    }

    /// The motor up to speed, and the head on cylinder 0.
    pub fn running(settings: DriveSettings) -> Self {
        let mut rig = Self::cold(settings);
        rig.run(RESTORE);
        rig.wait_millis(790);
        rig
    }

    /// A steady normal drive, with the index hole 10 ms away.
    pub fn new() -> Self {
        Self::running(steady(DriveMode::Normal))
    }

    pub fn with_disk(floppy: Floppy) -> Self {
        let mut rig = Self::new();
        rig.beta.insert(rig.now, 0, floppy);
        rig
    }

    pub fn floppy(&self) -> &Floppy {
        self.beta.floppy(0).unwrap()
    }

    pub fn get(&mut self, port: u16) -> u8 {
        self.beta.read(self.now, port)
    }

    pub fn set(&mut self, port: u16, value: u8) {
        self.beta.write(self.now, port, value);
    }

    pub fn wait_micros(&mut self, micros: u64) {
        self.now += Time::from_micros(micros);
        self.beta.advance(self.now);
    }

    pub fn wait_millis(&mut self, millis: u64) {
        self.wait_micros(millis * 1000);
    }

    pub fn timed(&mut self, work: impl FnOnce(&mut Self)) -> Time {
        let start = self.now;
        work(self);
        self.now - start
    }

    /// Polls until one of the bits has the wanted level, and returns the port.
    #[track_caller]
    pub fn poll(&mut self, port: u16, bits: u8, set: bool) -> u8 {
        let limit = self.now + Time::from_millis(10_000);
        while self.now < limit {
            self.now += POLL;
            let value = self.get(port);
            if (value & bits != 0) == set {
                return value;
            }
        }
        panic!("bits {bits:02X} of port {port:02X} never changed");
    }

    /// Waits for the leading edge of an index pulse. The status must be of Type I.
    pub fn await_index(&mut self) {
        self.poll(STATUS, INDEX, false);
        self.poll(STATUS, INDEX, true);
    }

    /// Waits for the command's end without serving it, and returns the status.
    #[track_caller]
    pub fn finish(&mut self) -> u8 {
        self.poll(SYSTEM, INTRQ, true);
        self.get(STATUS)
    }

    #[track_caller]
    pub fn run(&mut self, command: u8) -> u8 {
        self.set(COMMAND, command);
        self.finish()
    }

    pub fn seek(&mut self, cylinder: u8) -> u8 {
        self.set(DATA, cylinder);
        self.run(SEEK)
    }

    /// Waits for DRQ. As in TR-DOS, INTRQ wins.
    #[track_caller]
    pub fn wants_service(&mut self) -> bool {
        self.poll(SYSTEM, INTRQ | DRQ, true) & INTRQ == 0
    }

    /// Takes bytes until the command ends, and returns them with the status.
    pub fn take_rest(&mut self) -> (Vec<u8>, u8) {
        let mut bytes = Vec::new();
        while self.wants_service() {
            bytes.push(self.get(DATA));
        }
        (bytes, self.get(STATUS))
    }

    pub fn read(&mut self, command: u8) -> (Vec<u8>, u8) {
        self.set(COMMAND, command);
        self.take_rest()
    }

    pub fn read_sector(&mut self, sector: u8) -> (Vec<u8>, u8) {
        self.set(SECTOR, sector);
        self.read(READ_SECTOR)
    }

    /// Supplies these bytes, then gap bytes until the command ends. Returns the status.
    pub fn supply_rest(&mut self, bytes: &[u8]) -> u8 {
        let mut bytes = bytes.iter().copied();
        while self.wants_service() {
            self.set(DATA, bytes.next().unwrap_or(0x4E));
        }
        self.get(STATUS)
    }

    pub fn write(&mut self, command: u8, bytes: &[u8]) -> u8 {
        self.set(COMMAND, command);
        self.supply_rest(bytes)
    }
}

/// What Write track is given for one sector, with the gaps of the data sheet's IBM System 34.
pub fn format_sector(id: [u8; 4], data: &[u8]) -> Vec<u8> {
    let lead_in = [&[0; 12][..], &[0xF5; 3]].concat();
    let id_field = [&lead_in[..], &[0xFE], &id, &[0xF7], &[0x4E; 22]].concat();
    [&[0x4E; 54][..], &id_field, &lead_in, &[0xFB], data, &[0xF7]].concat()
}

/// Sixteen sectors, each filled with its own number.
pub fn format_track(cylinder: u8) -> Vec<u8> {
    (1..=16).flat_map(|sector| format_sector([cylinder, 0, sector, 1], &[sector; 256])).collect()
}
