//! The old versions of the user's files, in `history` in the data folder.
//!
//! Each file has a folder there. In it, `path` says which file it is, and each version is a gzip
//! file named `SERIAL-WRITTEN-REPLACED.gz`, with its two times in seconds since 1970.

use std::cmp::Reverse;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::replace::{Access, DRAFT_PREFIX, Draft};
use super::thinning::{self, Life};
use super::{host_name, lock};
use crate::host::files;

const PATH_FILE: &str = "path";
/// What a file system gives to the smallest file or folder.
const BLOCK: u64 = 4096;

pub struct History {
    root: PathBuf,
    limit: u64,
}

pub struct Version {
    stored_in: PathBuf,
    serial: u64,
    life: Life,
    /// The room that it takes in the history.
    pub stored_bytes: u64,
}

/// One file's folder, with the newest version first.
struct Folder {
    path: PathBuf,
    versions: Vec<Version>,
}

impl History {
    /// The most room that the whole history takes, in bytes.
    pub const LIMIT: u64 = 128 << 20;
    /// A larger file is not kept.
    pub const LARGEST_VERSION: usize = 64 << 20;

    pub fn open() -> anyhow::Result<Self> {
        Ok(Self::within(files::data_folder()?.join("history"), Self::LIMIT))
    }

    pub(super) fn within(root: PathBuf, limit: u64) -> Self {
        Self { root, limit }
    }

    /// Every file that has versions, with those, and the one replaced last first.
    pub fn files(&self) -> Vec<(PathBuf, Vec<Version>)> {
        let named = |folder: Folder| {
            let path = fs::read(folder.path.join(PATH_FILE)).ok()?;
            let path = PathBuf::from(String::from_utf8_lossy(&path).into_owned());
            (!folder.versions.is_empty()).then_some((path, folder.versions))
        };
        let mut files: Vec<_> = self.folders().into_iter().filter_map(named).collect();
        files.sort_by_key(|(path, versions)| (Reverse(versions[0].life.replaced), path.clone()));
        files
    }

    /// The versions of a file, which need not exist any more, with the newest first.
    pub fn versions(&self, file: &Path) -> Vec<Version> {
        Folder::read(self.folder_of(&files::resolve(file))).versions
    }

    /// Adds what `file`, a [resolved](files::resolve) path, has held since `written`.
    pub(super) fn keep(
        &self,
        file: &Path,
        contents: &[u8],
        written: Option<SystemTime>,
    ) -> anyhow::Result<()> {
        let limit = files::size_text(Self::LARGEST_VERSION);
        ensure!(contents.len() <= Self::LARGEST_VERSION, "the history takes no file over {limit}");
        let seconds = |time: SystemTime| time.duration_since(UNIX_EPOCH).unwrap_or_default();
        let now = seconds(SystemTime::now()).as_secs();
        let written = written.map_or(now, |time| seconds(time).as_secs().min(now));
        self.store(file, contents, Life { written, replaced: now })
            .with_context(|| format!("{} cannot be written", self.root.display()))
    }

    pub(super) fn store(&self, file: &Path, contents: &[u8], life: Life) -> io::Result<()> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(contents)?;
        let packed = packer.finish()?;

        make_private_folder(&self.root)?;
        let _lock = lock::folder(&self.root);
        let folder = Folder::read(self.folder_of(file));
        make_private_folder(&folder.path)?;
        let put = |path: &Path, bytes| Draft::new(path, bytes, &Access::Private)?.commit();
        let path_file = folder.path.join(PATH_FILE);
        if !path_file.exists() {
            put(&path_file, file.as_os_str().as_encoded_bytes())?;
        }
        let serial = folder.versions.first().map_or(1, |newest| newest.serial.saturating_add(1));
        let newest = folder.path.join(format!("{serial}-{}-{}.gz", life.written, life.replaced));
        put(&newest, &packed)?;
        self.prune(&newest, life.replaced);
        Ok(())
    }

    /// Thins every file's versions by age. While the history is still too large, the file that
    /// takes the most room gives up a version, so a long recording never pushes out a snake.
    fn prune(&self, just_kept: &Path, now: u64) {
        let mut folders = self.folders();
        folders.iter_mut().for_each(|folder| folder.thin(now));
        let mut room: u64 = folders.iter().map(Folder::room).sum();
        while room > self.limit {
            let can_give =
                |folder: &&mut Folder| folder.versions.iter().any(|v| v.stored_in != just_kept);
            let largest = folders.iter_mut().filter(can_give).max_by_key(|folder| folder.room());
            let Some(largest) = largest else { break };
            room -= largest.room();
            largest.drop_shortest_lived();
            room += largest.room();
        }
        for folder in folders.iter().filter(|folder| folder.versions.is_empty()) {
            let _ = fs::remove_file(folder.path.join(PATH_FILE));
            let _ = fs::remove_dir(&folder.path);
        }
    }

    fn folders(&self) -> Vec<Folder> {
        files::list(&self.root).map(Folder::read).collect()
    }

    fn folder_of(&self, file: &Path) -> PathBuf {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let name = host_name(&name[..name.floor_char_boundary(100)], |_| "_".to_owned());
        self.root.join(format!("{name}-{}", files::path_digest(file)))
    }
}

impl Folder {
    fn read(path: PathBuf) -> Self {
        let mut versions: Vec<_> = files::list(&path).filter_map(Version::at).collect();
        versions.sort_by_key(|version| Reverse(version.serial));
        Self { path, versions }
    }

    /// It counts the folder itself and its `path`.
    fn room(&self) -> u64 {
        let versions: u64 = self.versions.iter().map(|version| version.stored_bytes).sum();
        if versions == 0 { 0 } else { versions + 2 * BLOCK }
    }

    fn thin(&mut self, now: u64) {
        let count = self.versions.len();
        for index in (0..count).rev() {
            if !thinning::stays(self.versions[index].life, index, count, now) {
                self.remove(index);
            }
        }
        // Nobody else is writing here, so a draft is what a killed program left.
        let is_draft = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT_PREFIX))
        };
        files::list(&self.path).filter(is_draft).for_each(|draft| drop(fs::remove_file(draft)));
    }

    /// The newest goes last.
    fn drop_shortest_lived(&mut self) {
        let older = (1..self.versions.len()).rev();
        self.remove(older.min_by_key(|&index| self.versions[index].life.length()).unwrap_or(0));
    }

    fn remove(&mut self, index: usize) {
        let _ = fs::remove_file(self.versions.remove(index).stored_in);
    }
}

impl Version {
    fn at(path: PathBuf) -> Option<Self> {
        let numbers = path.file_name()?.to_str()?.strip_suffix(".gz")?.split('-');
        let numbers: Vec<u64> = numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?;
        let [serial, written, replaced] = numbers[..] else { return None };
        let stored_bytes = fs::metadata(&path).ok()?.len().max(1).next_multiple_of(BLOCK);
        Some(Self { stored_in: path, serial, life: Life { written, replaced }, stored_bytes })
    }

    pub fn written(&self) -> SystemTime {
        time(self.life.written)
    }

    pub fn replaced(&self) -> SystemTime {
        time(self.life.replaced)
    }

    pub fn contents(&self) -> anyhow::Result<Vec<u8>> {
        let mut contents = Vec::new();
        let most = History::LARGEST_VERSION as u64 + 1;
        File::open(&self.stored_in)
            .and_then(|file| GzDecoder::new(file).take(most).read_to_end(&mut contents))
            .with_context(|| format!("{}: is damaged", self.stored_in.display()))?;
        let is_whole = contents.len() <= History::LARGEST_VERSION;
        ensure!(is_whole, "{}: is too large to be a kept version", self.stored_in.display());
        Ok(contents)
    }
}

/// A name that somebody has edited may hold any number.
fn time(seconds: u64) -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(seconds.min(1000 * 365 * thinning::DAY))
}

fn make_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
