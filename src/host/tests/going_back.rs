//! Saved states and rewind, each held to a run that nothing broke into.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use super::*;
use crate::beta::{DriveMode, DriveSettings};
use crate::host::snapshots::Format;
use crate::session::{Media, Part, SavedState};
use crate::spectrum::{
    CpuSpeed, Key, MemorySize, Model, Registers, Snapshot, State, Tape, formats,
};

const FRAMES: u32 = 260;

/// Mixes what it hears from the tape into a page of memory, in a loop that passes for a loader's.
const LISTENER: &[u8] =
    &[0x21, 0x00, 0x90, 0xDB, 0xFE, 0xE6, 0x40, 0x86, 0x07, 0x77, 0x2C, 0x18, 0xF6];
/// Changes a byte of each of a Pentagon 1024's banks, over and over.
const SCRIBBLER: &[u8] = &[
    0x01, 0xFD, 0x7F, 0x21, 0xFF, 0xFF, 0xED, 0x59, 0x1C, 0x7E, 0x82, 0x77, 0x14, 0x20, 0xF7, 0x1C,
    0x18, 0xF4,
];

#[derive(Clone, Copy, Debug)]
enum Job {
    DiskLoad,
    DiskSave,
    RomTapeLoad,
    RealTimeTapeLoad,
}

fn running(code: &[u8], model: Model) -> Media {
    let mut snapshot = Snapshot::new(model);
    snapshot.registers = Registers { pc: 0x8000, ..Registers::default() };
    snapshot.poke(0x8000, code);
    let mut media = Media::default();
    media.add_snapshot(SavedState::new(snapshot.into()).unwrap(), |_, _| unreachable!()).unwrap();
    media
}

fn begin(job: Job, setup: &Setup) -> Session {
    let (mut media, mut autostart) = (Media::default(), Autostart::Usual);
    match job {
        Job::DiskLoad => {
            let image = disk::parse(assets::file("snake.trd").unwrap()).unwrap().image;
            media.add_disk("game".into(), image, None);
        }
        Job::DiskSave => {
            media.add_disk("blank".into(), Image::blank(Geometry::STANDARD, Name::BOOT), None);
            autostart = Autostart::Off;
        }
        Job::RomTapeLoad => {
            media.add_tape(formats::read_tap(assets::file("snake.tap").unwrap()).unwrap().value);
        }
        Job::RealTimeTapeLoad => {
            media = running(LISTENER, setup.model.unwrap());
            media.add_tape(Tape { blocks: vec![(0x80..=0xFF).collect(); 3] });
        }
    }
    let mut session = Session::new(setup, media, autostart).unwrap();
    if let Job::DiskSave = job {
        session.act(Gesture::Type("SAVE \"rom\" CODE 0,9000\n".into()));
        run(&mut session, 120);
    }
    session
}

fn random_setup(rng: &mut impl Rng) -> Setup {
    let model = [Model::Sinclair48, Model::Sinclair128, Model::Pentagon][rng.random_range(0..3)];
    let mode = DriveMode::ALL[rng.random_range(0..4)];
    let rpm = rng.random_bool(0.3).then(|| "292.97".parse().unwrap());
    let drives = DriveSettings { mode, rpm, ..DriveSettings::default() };
    let mut setup = Setup { model: Some(model), drives, ..Setup::default() };
    if model == Model::Pentagon {
        setup.cpu_speed = if rng.random() { CpuSpeed::Turbo } else { CpuSpeed::Normal };
        setup.memory = Some([MemorySize::K128, MemorySize::K512][rng.random_range(0..2)]);
    } else if rng.random() {
        setup.with = vec![Part::LateTimings, Part::TurboSound];
    }
    setup
}

fn cases(seeds: u64) -> impl Iterator<Item = (Job, Setup, Xoshiro256PlusPlus)> {
    (0..seeds).map(|seed| {
        let jobs = [Job::DiskLoad, Job::DiskSave, Job::RomTapeLoad, Job::RealTimeTapeLoad];
        let (job, mut rng) = (jobs[seed as usize % 4], Xoshiro256PlusPlus::seed_from_u64(seed));
        println!("seed {seed}: {job:?}");
        (job, random_setup(&mut rng), rng)
    })
}

fn state(session: &Session) -> State {
    session.machine().state().unwrap()
}

#[test]
fn a_run_that_is_saved_and_resumed_at_random_moments_ends_as_an_unbroken_one() {
    let (mut in_a_command, mut in_a_write, mut in_a_block) = (0, 0, 0);
    fs::create_dir_all(sandbox("")).unwrap();
    for (job, setup, mut rng) in cases(16) {
        let (mut unbroken, mut broken) = (begin(job, &setup), begin(job, &setup));
        for frame in 0..FRAMES {
            if frame == 0 || rng.random_ratio(1, 30) {
                let machine = broken.machine();
                in_a_command += u32::from(machine.beta().is_some_and(|beta| beta.panel().busy));
                in_a_write += u32::from(broken.is_writing());
                in_a_block += u32::from(machine.is_tape_playing());
                fs::write(sandbox("a.szx"), Format::Szx.take(&mut broken).unwrap()).unwrap();
                let media = media::open(&[sandbox("a.szx")]).unwrap();
                broken = Session::new(&Setup::default(), media, Autostart::Usual).unwrap();
                assert!(state(&broken) == state(&unbroken), "at frame {frame}");
            }
            unbroken.step();
            broken.step();
        }
        assert!(state(&broken) == state(&unbroken));
        assert!(broken.machine().picture() == unbroken.machine().picture());
    }
    let counts = [in_a_command, in_a_write, in_a_block];
    assert!(counts.iter().all(|&count| count >= 4), "{counts:?}");
}

#[test]
fn rewinding_comes_to_the_frame_as_it_was_and_replaying_ends_as_an_unbroken_run() {
    for (job, setup, mut rng) in cases(12).filter(|(job, ..)| !matches!(job, Job::DiskSave)) {
        let gesture = |_| match rng.random_range(0..12) {
            0 => Some(Gesture::Set(Input::Key(Key::Q), rng.random())),
            1 => Some(Gesture::Move(rng.random_range(-300..300), 1)),
            _ => None,
        };
        let gestures: Vec<_> = (0..FRAMES).map(gesture).collect();
        let step = |session: &mut Session, frame: usize| {
            gestures[frame].iter().for_each(|gesture| session.act(gesture.clone()));
            session.step();
            (state(session), session.machine().picture().clone())
        };
        let mut unbroken = begin(job, &setup);
        let after: Vec<_> = (0..gestures.len()).map(|frame| step(&mut unbroken, frame)).collect();

        let mut session = begin(job, &setup);
        session.keep_history();
        let (mut frame, mut rewinds) = (0, 0);
        while frame < gestures.len() {
            assert!(step(&mut session, frame) == after[frame], "in frame {frame}");
            frame += 1;
            while frame > 2 && rewinds < 12 && rng.random_ratio(1, 60) {
                for _ in 0..rng.random_range(1..4) {
                    let frames = rng.random_range(0..=(frame - 2).min(40));
                    frame -= session.rewind(frames as u64).unwrap() as usize;
                    let (then, picture) = &after[frame - 1];
                    assert!(state(&session) == *then, "back at frame {frame}");
                    assert!(session.machine().picture() == picture, "back at frame {frame}");
                }
                rewinds += 1;
            }
        }
        assert!(rewinds > 0);
    }
}

#[test]
fn rewinding_to_any_frame_of_a_save_leaves_it_whole_on_the_disk() {
    for frames in (0..420).step_by(30) {
        write_disk("a.trd", &[]);
        let mut session = at_the_prompt(&Setup::default(), &["a.trd"]);
        session.keep_history();
        session.act(Gesture::Type("SAVE \"one\" CODE 0,9000\nSAVE \"two\" CODE 0,300\n".into()));
        run(&mut session, 600);
        let saved = image_in(&sandbox("a.trd"));
        assert_eq!(saved.files().len(), 2);

        session.act(Action::Rewind(180 + frames));
        run(&mut session, 100);
        session.finish().unwrap();

        assert!(image_in(&sandbox("a.trd")) == saved, "{frames}");
        assert!(*session.machine().beta().unwrap().floppy(0).unwrap().image() == saved);
    }
}

#[test]
fn the_history_holds_five_minutes_and_no_more() {
    let media = running(&[0x76], Model::Sinclair48);
    let mut session = Session::new(&Setup::default(), media, Autostart::Usual).unwrap();
    session.keep_history();

    run(&mut session, 16_000);

    let frames = session.rewind(u64::MAX).unwrap() as u32;
    let seconds = (Model::Sinclair48.frame_duration() * frames).as_secs_f64();
    // It is trimmed at a checkpoint, to a checkpoint, and those are 2.5 s apart.
    assert!((300.0..305.1).contains(&seconds), "{seconds}");
}

#[test]
fn a_program_that_changes_a_megabyte_a_second_is_thinned_out_but_rewinds_exactly() {
    let setup = Setup { memory: Some(MemorySize::K1024), ..Setup::default() };
    let media = running(SCRIBBLER, Model::Pentagon);
    let mut session = Session::new(&setup, media, Autostart::Usual).unwrap();
    session.keep_history();
    run(&mut session, 70);
    session.act(Gesture::Set(Input::Key(Key::Q), true));
    run(&mut session, 5);
    let then = state(&session);

    run(&mut session, 11_000);

    let megabytes = session.history_bytes() >> 20;
    assert!((28..=32).contains(&megabytes), "{megabytes}");
    assert_eq!(session.rewind(11_000).unwrap(), 11_000);
    assert!(state(&session) == then);
}
