use std::fs;

use super::*;
use crate::disk::{File, Geometry, Name, parse};
use crate::host::files::sandbox;

const FRAME: Duration = Duration::from_millis(20);

/// One running copy of the program, with `game.trd` mounted.
struct Copy {
    saver: DiskSaver,
    image: Image,
    changes: u64,
    now: Duration,
}

impl Copy {
    fn open(folder: &Path) -> Self {
        let path = folder.join("game.trd");
        let bytes = fs::read(&path).unwrap();
        let image = parse(&bytes).unwrap().image;
        let saver = DiskSaver::for_file(&path, Some(&bytes), &image);
        Self { saver, image, changes: 0, now: Duration::ZERO }
    }

    fn write(&mut self, name: &str) {
        self.image.put(&File::code(name, 0x8000, name.as_bytes()).unwrap()).unwrap();
        self.changes += 1;
    }

    fn run(&mut self, frames: u32) -> Vec<String> {
        let frame = |_| {
            self.now += FRAME;
            self.saver.tick(&self.image, self.changes, self.now)
        };
        (0..frames).filter_map(frame).collect()
    }

    fn save(&mut self, name: &str) -> Vec<String> {
        self.write(name);
        self.run(50)
    }

    fn exit(mut self) -> anyhow::Result<Option<String>> {
        self.saver.finish(&self.image, true)
    }
}

fn blank() -> Image {
    Image::blank(Geometry::STANDARD, Name::new("game").unwrap())
}

fn folder_with_disk() -> PathBuf {
    let folder = sandbox("disks");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("game.trd"), blank().to_trd()).unwrap();
    folder
}

fn names_on(path: PathBuf) -> Vec<String> {
    let image = parse(&fs::read(path).unwrap()).unwrap().image;
    image.files().iter().map(|file| file.name.to_string()).collect()
}

/// Makes a folder unusable in a way that binds even the superuser, by putting a file in its place.
fn block(folder: &Path) {
    let _ = fs::rename(folder, folder.with_extension("away"));
    fs::write(folder, "").unwrap();
}

fn unblock(folder: &Path) {
    fs::remove_file(folder).unwrap();
    let _ = fs::rename(folder.with_extension("away"), folder);
}

#[test]
fn the_backup_stays_the_original_through_later_writes_and_runs() {
    let folder = folder_with_disk();
    for name in ["one", "two"] {
        let mut copy = Copy::open(&folder);
        copy.write(name);
        assert_eq!(copy.exit().unwrap(), None);
    }
    assert_eq!(names_on(folder.join("game.trd")), ["one", "two"]);
    assert_eq!(fs::read(folder.join("game.trd.bak")).unwrap(), blank().to_trd());
}

#[test]
fn a_disk_that_ends_as_it_began_is_not_touched() {
    let folder = folder_with_disk();
    let short = &blank().to_trd()[..4096];
    fs::write(folder.join("game.trd"), short).unwrap();
    let mut copy = Copy::open(&folder);
    copy.changes += 1;
    copy.run(100);
    copy.exit().unwrap();
    assert_eq!(fs::read(folder.join("game.trd")).unwrap(), short);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_first_save_creates_the_file_and_its_folder() {
    let path = sandbox("new/snakes.trd");
    let mut image = blank();
    let mut saver = DiskSaver::for_file(&path, None, &image);
    image.add(&File::code("one", 0, &[1]).unwrap()).unwrap();
    assert_eq!(saver.finish(&image, true).unwrap(), None);
    assert_eq!(names_on(path), ["one"]);
}

#[test]
fn a_read_only_file_is_left_alone_and_the_spare_is_named_once() {
    let folder = folder_with_disk();
    let mut permissions = fs::metadata(folder.join("game.trd")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.join("game.trd"), permissions).unwrap();
    fs::write(folder.join("game-saved.trd"), "from an earlier run").unwrap();
    let mut copy = Copy::open(&folder);

    let told = [copy.save("one"), copy.save("two")].concat();

    assert!(
        matches!(&told[..], [line] if line.contains("read-only") && line.contains("game-saved-2.trd"))
    );
    assert!(names_on(folder.join("game.trd")).is_empty());
    assert_eq!(names_on(folder.join("game-saved-2.trd")), ["one", "two"]);
    assert_eq!(fs::read(folder.join("game-saved.trd")).unwrap(), b"from an earlier run");
}

#[test]
fn copies_that_save_at_the_same_moment_each_keep_their_data() {
    let folder = folder_with_disk();
    let names = ["a", "b", "c", "d"];
    let copies = names.map(|name| (name, Copy::open(&folder)));
    std::thread::scope(|threads| {
        for (name, mut copy) in copies {
            threads.spawn(move || copy.save(name));
        }
    });
    let files = ["game.trd", "game-saved.trd", "game-saved-2.trd", "game-saved-3.trd"];
    let mut kept = files.map(|file| names_on(folder.join(file))).concat();
    kept.sort();
    assert_eq!(kept, names);
}

#[test]
fn a_failed_save_goes_elsewhere_and_returns_home_when_it_can() {
    let folder = folder_with_disk();
    let mut copy = Copy::open(&folder);
    block(&folder);
    assert!(copy.save("one")[0].contains("saved as"));
    assert_eq!(names_on(sandbox("home/saved/game-saved.trd")), ["one"]);

    unblock(&folder);
    assert!(copy.exit().unwrap().unwrap().contains("up to date again"));
    assert_eq!(names_on(folder.join("game.trd")), ["one"]);
}

#[test]
fn with_nowhere_to_save_the_user_is_told_once_and_saving_is_retried() {
    let folder = folder_with_disk();
    let mut copy = Copy::open(&folder);
    block(&folder);
    block(&sandbox("home"));
    block(&sandbox("tmp"));
    let told = [copy.save("one"), copy.run(1000)].concat();
    assert!(matches!(&told[..], [line] if line.contains("still in memory")), "{told:?}");
    assert!(copy.saver.finish(&copy.image, true).is_err());

    unblock(&folder);
    copy.run(300);
    assert_eq!(names_on(folder.join("game.trd")), ["one"]);
}

#[test]
fn a_disk_whose_program_never_stopped_writing_replaces_nothing() {
    let folder = folder_with_disk();
    let mut copy = Copy::open(&folder);
    copy.save("one");
    copy.write("half");

    let told = copy.saver.finish(&copy.image, false).unwrap().unwrap();

    assert!(told.contains("did not stop writing") && told.contains("game-saved.trd"), "{told}");
    assert_eq!(names_on(folder.join("game.trd")), ["one"]);
}

/// Gives the first sector of a track a deleted mark, as a program's Write sector can.
fn mark_deleted(image: &mut Image, cylinder: u8) {
    let mut track = crate::disk::track::Track::clone(&image.track(cylinder, 0));
    let mark = track.data_mark(track.ids(0).next().unwrap().end()).unwrap();
    track.put(mark, 0xF8, false);
    assert!(image.store_track(cylinder, 0, track.into()));
}

#[test]
fn a_disk_that_outgrows_its_trd_goes_on_in_a_udi() {
    let folder = folder_with_disk();
    let mut copy = Copy::open(&folder);
    copy.save("first");

    mark_deleted(&mut copy.image, 9);
    let notices = copy.save("second");
    copy.save("third");

    let [notice] = &notices[..] else { panic!("{notices:?}") };
    assert!(
        notice.contains("cylinder 9, side 0") && notice.ends_with("game-saved.udi"),
        "{notice}"
    );
    assert_eq!(names_on(folder.join("game.trd")), ["first"]);
    assert!(parse(&fs::read(folder.join("game-saved.udi")).unwrap()).unwrap().image == copy.image);
    assert_eq!(Copy::open(&folder).saver.earlier_spares()[0], [folder.join("game-saved.udi")]);
}

#[test]
fn an_image_of_tracks_is_saved_in_its_own_format() {
    let folder = folder_with_disk();
    let small = Image::blank(Geometry { cylinders: 2, sides: 2 }, Name::BOOT);
    for format in [Format::Udi, Format::Fdi, Format::Hfe] {
        fs::write(folder.join("game.trd"), small.to_bytes(format).unwrap()).unwrap();
        let mut copy = Copy::open(&folder);

        mark_deleted(&mut copy.image, 1);
        assert_eq!(copy.save("new"), [""; 0]);

        let saved = parse(&fs::read(folder.join("game.trd")).unwrap()).unwrap();
        assert_eq!((saved.format, saved.image.irregular_tracks()), (format, vec![(1, 0)]));
        assert_eq!(names_on(folder.join("game.trd")), ["new"]);
    }
}
