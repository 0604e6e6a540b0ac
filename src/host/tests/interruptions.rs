//! What the user may do while a program is writing.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use super::*;
use crate::beta::{DriveMode, DriveSettings};
use crate::host::quick_saves;
use crate::spectrum::formats;

const DISKS: [&str; 2] = ["a.trd", "b.trd"];

fn noise(name: &str, length: usize, rng: &mut impl Rng) -> File {
    let mut bytes = vec![0; length];
    rng.fill_bytes(&mut bytes);
    File::code(name, 0x8000, &bytes).unwrap()
}

/// Fails on an image that was saved halfway through a command.
fn files_in(image: &Image) -> Vec<File> {
    assert_eq!(image.check(), []);
    image.files().iter().map(|entry| image.read(entry)).collect()
}

fn type_line(session: &mut Session, line: &str) {
    session.act(Gesture::Type(format!("{line}\n")));
    while session.machine().is_typing() {
        session.step();
    }
}

/// Two disks under TR-DOS, and what must be found on them.
struct Trial {
    session: Session,
    /// Every file that has been seen whole on a disk in the machine, and has not been erased.
    finished: Vec<(usize, File)>,
    /// How each file that is saved from address 0 begins.
    rom: Vec<u8>,
}

impl Trial {
    fn begin(rng: &mut impl Rng) -> Self {
        for disk in DISKS {
            let files =
                ["gap", "one", "two"].map(|name| noise(name, rng.random_range(1..30_000), rng));
            write_disk(disk, &files);
        }
        let modes = [DriveMode::Normal, DriveMode::Turbo, DriveMode::Inhibited, DriveMode::Instant];
        let mode = modes[rng.random_range(0..modes.len())];
        let interleave = ["1", "2", "15"][rng.random_range(0..3)].parse().unwrap();
        let drives = DriveSettings { mode, interleave, rpm: None };
        let mut session = at_the_prompt(&Setup { drives, ..Setup::default() }, &DISKS);
        session.keep_history();
        let rom = assets::file("dos.rom").unwrap()[..0x100].to_vec();
        let mut trial = Self { session, finished: Vec::new(), rom };
        trial.note_finished_saves();
        trial
    }

    /// A SAVE has finished once its file is in the catalogue. MOVE passes through such states too,
    /// so a file counts as it was first seen.
    fn note_finished_saves(&mut self) {
        for disk in 0..DISKS.len() {
            let drive = usize::from(disk != self.session.disk_in_drive_a());
            let image = self.session.machine().beta().unwrap().floppy(drive).unwrap().image();
            for entry in image.files().iter().filter(|entry| entry.name.trimmed() != b"gap") {
                let is_known = |(on, file): &(usize, File)| (*on, file.name) == (disk, entry.name);
                if !self.finished.iter().any(is_known) && image.check().is_empty() {
                    self.finished.push((disk, image.read(entry)));
                }
            }
        }
    }

    fn run(&mut self, frames: u32) {
        for _ in 0..frames.div_ceil(4) {
            run(&mut self.session, 4);
            self.note_finished_saves();
        }
    }

    /// The files are whole at every moment, and after a pause or the end they are up to date.
    fn check_files(&mut self, is_up_to_date: bool) {
        self.note_finished_saves();
        let on_disks = DISKS.map(|name| files_in(&image_in(&sandbox(name))));
        for (disk, file) in &self.finished {
            match on_disks[*disk].iter().find(|found| found.name == file.name) {
                Some(found) => assert!(found == file, "{} is damaged", file.name),
                None => assert!(!is_up_to_date, "{} is missing", file.name),
            }
        }
        for file in on_disks.iter().flatten().filter(|file| file.name.0[0] == b's') {
            let start = &file.contents()[..self.rom.len()];
            assert!(start == self.rom, "{} was not saved whole", file.name);
        }
    }
}

#[test]
fn no_mix_of_interruptions_loses_a_finished_save_or_damages_a_file() {
    let (mut saves, mut in_mid_write) = (0, 0);
    for seed in 0..8 {
        println!("seed {seed}");
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut trial = Trial::begin(&mut rng);
        let _ = fs::remove_dir_all(sandbox("home/quick"));
        for number in 0..14 {
            let command = match rng.random_range(0..6) {
                0 => "ERASE \"gap\" CODE".to_owned(),
                1 => "MOVE".to_owned(),
                _ => format!("SAVE \"s{number}\" CODE 0,{}", rng.random_range(256..24_000)),
            };
            type_line(&mut trial.session, &command);
            let longest = if rng.random() { 40 } else { 250 };
            trial.run(rng.random_range(0..longest));
            in_mid_write += u32::from(trial.session.is_writing());
            let interruption = rng.random_range(0..6);
            match interruption {
                0 => trial.session.act(Action::NextDisk),
                1 => trial.session.act(Action::Reset),
                2 => trial.session.prepare_to_pause(),
                3 => drop(
                    quick_saves::save(&mut trial.session, &Program::Basic, Slot::Quick).unwrap(),
                ),
                4 => trial.session.act(Action::Rewind(rng.random_range(0..600))),
                _ => drop(quick_saves::load(&mut trial.session, &Program::Basic, Slot::Quick)),
            }
            trial.check_files(interruption == 2);
            trial.run(rng.random_range(0..100));
            trial.check_files(false);
        }
        trial.session.finish().unwrap();
        trial.check_files(true);
        assert_eq!(files::list(&sandbox("")).filter(|path| path.is_file()).count(), 4);
        saves += trial.finished.len() - 4;
    }
    assert!(saves > 30 && in_mid_write > 15, "{saves} saves, {in_mid_write} interrupted");
}

#[test]
fn a_disk_change_at_any_frame_of_a_save_leaves_it_whole_on_one_disk() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let old = [noise("old", 20_000, &mut rng)];
    let mut ended_on_the_first = 0;
    for frames in (0..90).step_by(5) {
        write_disk("a.trd", &[]);
        write_disk("b.trd", &old);
        let mut session = at_the_prompt(&Setup::default(), &DISKS);
        type_line(&mut session, "SAVE \"new\" CODE 0,6000");
        run(&mut session, frames);

        session.act(Action::NextDisk);
        run(&mut session, 300);

        let [a, b] = DISKS.map(|name| files_in(&image_in(&sandbox(name))));
        assert!(a.len() + b.len() == 2 && b[0] == old[0], "at frame {frames}");
        ended_on_the_first += a.len();
    }
    assert!(ended_on_the_first > 12);
}

/// Zeros over zeros change nothing, though the drive is writing all the while.
#[test]
fn a_save_of_what_is_on_the_disk_already_is_still_a_write() {
    write_disk("a.trd", &[]);
    let mut session = at_the_prompt(&Setup::default(), &["a.trd"]);
    type_line(&mut session, "SAVE \"blank\" CODE 32768,30000");
    run(&mut session, 100);
    assert!(files_in(session.machine().beta().unwrap().floppy(0).unwrap().image()).is_empty());

    session.finish().unwrap();

    assert_eq!(files_in(&image_in(&sandbox("a.trd"))).len(), 1);
}

#[test]
fn a_move_of_minutes_on_the_slowest_drive_reaches_the_file_only_when_it_is_done() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let files: Vec<_> = (0..3).map(|n| noise(&format!("f{n}"), 65_000, &mut rng)).collect();
    write_disk("a.trd", &files);
    let interleave = "15".parse().unwrap();
    let drives = DriveSettings { mode: DriveMode::Inhibited, interleave, rpm: None };
    let mut session = at_the_prompt(&Setup { drives, ..Setup::default() }, &["a.trd"]);
    type_line(&mut session, "ERASE \"f0\" CODE");
    run(&mut session, 300);
    let before = fs::read(sandbox("a.trd")).unwrap();
    type_line(&mut session, "MOVE");

    run(&mut session, 2000);
    assert!(session.is_writing() && fs::read(sandbox("a.trd")).unwrap() == before);
    session.prepare_to_pause();

    let moved = image_in(&sandbox("a.trd"));
    assert!(files_in(&moved) == files[1..] && moved.catalogue().len() == 2);
}

#[test]
fn a_program_that_keeps_reading_holds_back_neither_its_save_nor_a_disk_change() {
    DISKS.iter().for_each(|disk| write_disk(disk, &[]));
    let mut session = at_the_prompt(&Setup::default(), &DISKS);
    // Writes track 2, sector 0, and then reads track 0, sector 8 for ever.
    #[rustfmt::skip]
    let program = [
        0x21, 0x00, 0x00, 0x11, 0x00, 0x02, 0x01, 0x06, 0x01, 0xCD, 0x13, 0x3D,
        0x21, 0x00, 0x90, 0x11, 0x08, 0x00, 0x01, 0x05, 0x01, 0xCD, 0x13, 0x3D, 0x18, 0xF2,
    ];
    type_line(&mut session, "RETURN");
    run(&mut session, 50);
    session.machine_mut().poke(0x8000, &program);
    type_line(&mut session, "RANDOMIZE USR 32768");

    run(&mut session, 400);
    assert!(image_in(&sandbox("a.trd")).sectors_outside_files() > 0);

    let before = session.machine().frames();
    session.act(Action::NextDisk);
    assert_eq!(session.machine().frames(), before);
}

#[test]
fn quitting_between_a_tapes_header_and_its_data_keeps_both() {
    let mut session = Session::new(&Setup::default(), media::none(), Autostart::Usual).unwrap();
    type_line(&mut session, "SAVE \"a\" CODE 0,9\n");
    let tape = sandbox("home/saved/saved.tap");
    let blocks = || formats::read_tap(&fs::read(&tape).unwrap()).unwrap().value.blocks.len();
    for _ in 0..500 {
        run(&mut session, u32::from(!tape.exists()));
    }
    assert_eq!(blocks(), 1);

    session.finish().unwrap();

    assert_eq!(blocks(), 2);
}
