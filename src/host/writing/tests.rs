use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::thinning::{DAY, Life};
use super::*;
use crate::disk::{Geometry, Image, Name};
use crate::host::files::sandbox;
use crate::spectrum::{Model, Snapshot, formats};

fn file_with(name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    fs::write(sandbox(name), contents).unwrap();
    sandbox(name)
}

fn versions_of(path: &Path) -> Vec<Vec<u8>> {
    History::open().unwrap().versions(path).iter().map(|old| old.contents().unwrap()).collect()
}

/// Makes the history unusable in a way that binds even the superuser.
fn block_history() {
    file_with("home", "");
}

fn samples() -> Vec<(Kind, &'static str, Vec<u8>)> {
    let disk = Image::blank(Geometry::STANDARD, Name::BOOT);
    vec![
        (Kind::Gif, "a", b"GIF89a\x01\0\x01\0".into()),
        (Kind::Png, "a", b"\x89PNG\r\n\x1A\n\0\0".into()),
        (Kind::Wav, "a", b"RIFF\x24\0\0\0WAVEfmt ".into()),
        (Kind::Svg, "a", b"<?xml version=\"1.0\"?>\n<!-- chart -->\n<svg width=\"1\"/>".into()),
        (Kind::Html, "a", b"\xEF\xBB\xBF<!DOCTYPE HTML>\n<body><svg/>".into()),
        (Kind::Snake, "a", b"card 1\nt\n@\n".into()),
        (Kind::Snake, "a.SNAKE", b"card 1\nthis has a mistake".into()),
        (Kind::Snake, "a.snake", b"\xFF\xFE;\0".into()),
        (Kind::Text, "a", b"; A>DIR \xCF\xF0\xE8\r\n\x0C".into()),
        (Kind::Disk, "a", disk.to_trd()),
        (Kind::Disk, "a.gif", disk.to_scl()),
        (Kind::Tape, "a", vec![3, 0, 0xFF, 0x0F, 0xF0]),
        (Kind::Snapshot, "a", formats::write_z80(&Snapshot::new(Model::Pentagon).into())),
        (Kind::Screen, "a", (0..6912).map(|at| (at % 7) as u8).collect()),
    ]
}

#[test]
fn each_kind_replaces_only_its_own_unless_forced() {
    for (found, name, old) in samples() {
        for (wanted, ..) in samples() {
            let path = file_with(name, &old);
            let checked = UserFile::new(&path, wanted).check();
            if wanted == found {
                checked.unwrap();
                continue;
            }
            let refusal = UserFile::new(&path, wanted).write(b"new").unwrap_err().to_string();
            assert!(checked.is_err() && fs::read(&path).unwrap() == old);
            assert!(refusal.contains(&format!("is not {} but {}", wanted.name(), found.name())));
        }
        let path = file_with(name, &old);
        UserFile::new(&path, Kind::Text).forced(true).write(b"new").unwrap();
        assert!(fs::read(&path).unwrap() == b"new" && versions_of(&path)[0] == old);
    }
}

#[test]
fn every_replaced_version_is_kept_and_an_unchanged_file_is_not_one() {
    let path = sandbox("a.txt");
    for text in ["one", "two", "two", "three"] {
        UserFile::new(&path, Kind::Text).write(text.as_bytes()).unwrap();
    }
    assert_eq!(versions_of(&path), [b"two", b"one"]);
    assert_eq!(files::list(&sandbox("")).count(), 2, "a draft is left");
}

#[test]
fn a_backup_is_made_once_and_the_history_has_the_rest() {
    let path = file_with("a.txt", "one");
    let write = |text: &[u8]| UserFile::new(&path, Kind::Text).with_backup(true).write(text);

    assert_eq!(write(b"two").unwrap().backup, Some(sandbox("a.txt.bak")));
    assert_eq!(write(b"three").unwrap(), Kept { in_history: true, backup: None });

    assert_eq!(fs::read(sandbox("a.txt.bak")).unwrap(), b"one");
}

#[test]
fn without_a_history_only_a_write_that_destroys_work_is_refused() {
    let path = file_with("a.txt", "one");
    block_history();
    let file = || UserFile::new(&path, Kind::Text);

    let refusal = file().needing_copy().write(b"two").unwrap_err().to_string();
    assert!(refusal.contains("no copy") && refusal.contains("--force"), "{refusal}");
    assert_eq!(fs::read(&path).unwrap(), b"one");

    file().needing_copy().with_backup(true).write(b"two").unwrap();
    file().needing_copy().forced(true).write(b"three").unwrap();
    assert_eq!(file().write(b"four").unwrap(), Kept::default());
}

#[test]
fn a_read_only_file_is_refused_and_when_forced_stays_read_only() {
    let path = file_with("a.txt", "one");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    assert!(UserFile::new(&path, Kind::Text).write(b"two").unwrap_err().is::<ReadOnly>());
    assert!(UserFile::new(&path, Kind::Text).append().unwrap_err().is::<ReadOnly>());
    UserFile::new(&path, Kind::Text).forced(true).write(b"two").unwrap();

    assert_eq!(fs::read(&path).unwrap(), b"two");
    assert!(fs::metadata(&path).unwrap().permissions().readonly());
}

#[test]
fn hard_links_stay_one_file_which_is_rewritten_only_when_its_copy_is_safe() {
    let path = file_with("a.txt", "a long first text");
    fs::hard_link(&path, sandbox("b.txt")).unwrap();

    UserFile::new(&path, Kind::Text).write(b"two").unwrap();
    assert_eq!(fs::read(sandbox("b.txt")).unwrap(), b"two");
    assert_eq!(versions_of(&path), [b"a long first text"]);

    fs::remove_dir_all(sandbox("home")).unwrap();
    block_history();
    assert!(UserFile::new(&path, Kind::Text).forced(true).write(b"three").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"two");
}

#[test]
fn a_full_history_takes_room_from_the_largest_file_and_its_briefest_versions() {
    const LIMIT: u64 = 1 << 20;
    let history = History::within(sandbox("history"), LIMIT);
    let (snake, recording) = (sandbox("a.snake"), sandbox("a.wav"));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut noise = vec![0; 100_000];
    history.store(&snake, b"card 1", Life { written: 0, replaced: 1 }).unwrap();
    rng.fill_bytes(&mut noise);
    let overnight = noise.clone();
    history.store(&recording, &overnight, Life { written: 1, replaced: DAY }).unwrap();

    for second in DAY..DAY + 25 {
        rng.fill_bytes(&mut noise);
        history.store(&recording, &noise, Life { written: second, replaced: second + 1 }).unwrap();
    }

    let stored = files::list(&sandbox("history")).flat_map(|folder| files::list(&folder));
    assert!(stored.map(|file| file.metadata().unwrap().len()).sum::<u64>() <= LIMIT);
    assert_eq!(history.versions(&snake).len(), 1);
    let versions = history.versions(&recording);
    assert!(versions.len() > 5 && versions[0].contents().unwrap() == noise);
    assert!(versions.last().unwrap().contents().unwrap() == overnight);
}

#[test]
fn host_names_cannot_leave_their_folder_or_name_a_device() {
    let safe = |text| host_name(text, |_| "_".to_owned());
    assert_eq!(safe("../..\\x"), "_._.._x");
    assert_eq!(safe("nul.C"), "_ul.C");
    assert_eq!(safe("c:\x1b."), "c___");
    assert_eq!(safe("Игра 2"), "Игра 2");
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    fn access(path: &Path) -> (u32, u32, u32) {
        let metadata = fs::metadata(path).unwrap();
        (metadata.mode() & 0o777, metadata.uid(), metadata.gid())
    }

    #[test]
    fn a_file_and_its_copies_keep_its_mode_and_owner() {
        for mode in [0o600, 0o664] {
            let path = file_with(&format!("{mode}.txt"), "one");
            fs::set_permissions(&path, fs::Permissions::from_mode(mode)).unwrap();
            // Only root can, and for anyone else the file stays their own.
            let _ = chown(&path, Some(4321), Some(4322));
            let before = access(&path);

            let kept = UserFile::new(&path, Kind::Text).with_backup(true).write(b"two").unwrap();
            let spare = save_new(Some(&path), "spare", "txt", b"three").unwrap();

            assert_eq!(
                [&path, &kept.backup.unwrap(), &spare].map(|file| access(file)),
                [before; 3]
            );
        }
    }

    #[test]
    fn the_history_is_for_the_user_alone() {
        UserFile::new(&file_with("a.txt", "one"), Kind::Text).write(b"two").unwrap();

        let root = sandbox("home/history");
        let folder = files::list(&root).next().unwrap();
        assert_eq!([access(&root).0, access(&folder).0], [0o700; 2]);
        assert_eq!(
            files::list(&folder).map(|file| access(&file).0).collect::<Vec<_>>(),
            [0o600; 2]
        );
    }

    #[test]
    fn a_link_is_followed_unless_the_name_came_from_a_disk() {
        let (link, real) = (sandbox("link"), sandbox("real"));
        symlink("real", &link).unwrap();

        for text in ["one", "two"] {
            UserFile::new(&link, Kind::Text).write(text.as_bytes()).unwrap();
        }
        assert!(link.is_symlink() && versions_of(&real) == [b"one"]);

        UserFile::new(&link, Kind::Any).replacing_links().write(b"three").unwrap();
        assert!(!link.is_symlink() && fs::read(&real).unwrap() == b"two");
    }
}
