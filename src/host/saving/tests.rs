use std::fs;

use tempfile::TempDir;

use super::*;
use crate::disk::{File, Geometry, Name, parse};

const FRAME: Duration = Duration::from_millis(20);

/// One running copy of the program, with `game.trd` mounted and `elsewhere/` to fall back on.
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
        let mut saver = DiskSaver::for_file(&path, Some(&bytes), &image);
        let folders = vec![folder.to_owned(), folder.with_file_name("elsewhere")];
        saver.places = Places::among(folders, "game-saved", "trd");
        Self { saver, image, changes: 0, now: Duration::ZERO }
    }

    fn write(&mut self, name: &str) {
        self.image.put(&File::code(name, 0x8000, name.as_bytes()).unwrap()).unwrap();
        self.changes += 1;
    }

    fn run(&mut self, frames: u32, busy: bool) -> Vec<String> {
        let frame = |_| {
            self.now += FRAME;
            self.saver.tick(&self.image, self.changes, busy, self.now)
        };
        (0..frames).filter_map(frame).collect()
    }

    fn save(&mut self, name: &str) -> Vec<String> {
        self.write(name);
        self.run(50, false)
    }

    fn exit(mut self) -> anyhow::Result<Option<String>> {
        self.saver.finish(&self.image)
    }
}

fn blank() -> Image {
    Image::blank(Geometry::STANDARD, Name::new("game").unwrap())
}

fn folder_with_disk() -> (TempDir, PathBuf) {
    let root = TempDir::new().unwrap();
    let folder = root.path().join("disks");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("game.trd"), blank().to_trd()).unwrap();
    (root, folder)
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
fn a_write_reaches_the_file_within_a_second_of_quiet_and_not_before() {
    let (_root, folder) = folder_with_disk();
    let mut copy = Copy::open(&folder);
    copy.write("one");
    copy.run(200, true);
    assert!(names_on(folder.join("game.trd")).is_empty());

    assert!(copy.run(50, false).is_empty());
    assert_eq!(names_on(folder.join("game.trd")), ["one"]);
}

#[test]
fn endless_reading_does_not_hold_a_save_back() {
    let (_root, folder) = folder_with_disk();
    let mut copy = Copy::open(&folder);
    copy.write("one");
    copy.run(550, true);
    assert_eq!(names_on(folder.join("game.trd")), ["one"]);
}

#[test]
fn the_backup_stays_the_original_through_later_writes_and_runs() {
    let (_root, folder) = folder_with_disk();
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
    let (_root, folder) = folder_with_disk();
    let short = &blank().to_trd()[..4096];
    fs::write(folder.join("game.trd"), short).unwrap();
    let mut copy = Copy::open(&folder);
    copy.changes += 1;
    copy.run(100, false);
    copy.exit().unwrap();
    assert_eq!(fs::read(folder.join("game.trd")).unwrap(), short);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_first_save_creates_the_file_and_its_folder() {
    let root = TempDir::new().unwrap();
    let path = root.path().join("new/snakes.trd");
    let mut image = blank();
    let mut saver = DiskSaver::for_file(&path, None, &image);
    image.add(&File::code("one", 0, &[1]).unwrap()).unwrap();
    assert_eq!(saver.finish(&image).unwrap(), None);
    assert_eq!(names_on(path), ["one"]);
}

#[test]
fn a_read_only_file_is_left_alone_and_the_spare_is_named_once() {
    let (_root, folder) = folder_with_disk();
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
    let (_root, folder) = folder_with_disk();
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
    let (root, folder) = folder_with_disk();
    let mut copy = Copy::open(&folder);
    block(&folder);
    assert!(copy.save("one")[0].contains("elsewhere"));
    assert_eq!(names_on(root.path().join("elsewhere/game-saved.trd")), ["one"]);

    unblock(&folder);
    assert!(copy.exit().unwrap().unwrap().contains("up to date again"));
    assert_eq!(names_on(folder.join("game.trd")), ["one"]);
}

#[test]
fn with_nowhere_to_save_the_user_is_told_once_and_saving_is_retried() {
    let (root, folder) = folder_with_disk();
    let mut copy = Copy::open(&folder);
    block(&folder);
    block(&root.path().join("elsewhere"));
    let told = [copy.save("one"), copy.run(1000, false)].concat();
    assert!(matches!(&told[..], [line] if line.contains("still in memory")), "{told:?}");
    assert!(copy.saver.finish(&copy.image).is_err());

    unblock(&folder);
    copy.run(300, false);
    assert_eq!(names_on(folder.join("game.trd")), ["one"]);
}

#[test]
fn host_names_cannot_leave_their_folder_or_name_a_device() {
    let safe = |text| host_name(text, |_| "_".to_owned());
    assert_eq!(safe("../..\\x"), "_._.._x");
    assert_eq!(safe("nul.C"), "_ul.C");
    assert_eq!(safe("c:\x1b."), "c___");
    assert_eq!(safe("Игра 2"), "Игра 2");
}
