//! Choosing a file: from a folder, or from those that were opened lately.
//!
//! Only a file's name decides whether it is listed, so that a folder of thousands comes at once.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::page::{Browser, Choice, Context, Page, Purpose, Row, Screen, file_name};
use crate::host::drives::letter;
use crate::host::files;
use crate::session::Request;
use crate::text::count;

const DISK: &str = "disk";
const TAPE: &str = "tape";
const CHEATS: &str = "cheats";
const ARCHIVE: &str = "archive";

const KINDS: [(&str, &[&str]); 8] = [
    (DISK, &["trd", "scl", "fdi", "udi", "td0", "hfe"]),
    (TAPE, &["tap", "tzx", "pzx", "csw"]),
    ("snapshot", &["sna", "z80", "szx"]),
    ("recording", &["rzx"]),
    ("screen", &["scr"]),
    (CHEATS, &["pok"]),
    ("BASIC", &["bas"]),
    (ARCHIVE, &["zip", "gz"]),
];

/// A browser in the folder of the program that is running, or else of the last that was.
pub fn start(purpose: Purpose, context: &Context) -> Screen {
    let files = context.emulator.program.file().into_iter().chain(context.settings.recent());
    let mut folders = files.filter(|file| file.is_file()).filter_map(Path::parent);
    let folder = folders.next().filter(|_| purpose != Purpose::Import);
    let folder = files::resolve(folder.unwrap_or(Path::new("")));
    Screen::Browser(Browser { purpose, folder, shows_all: false })
}

fn go_to(browser: &Browser, folder: PathBuf) -> Choice {
    Choice::Go(Screen::Browser(Browser { folder, ..browser.clone() }))
}

pub fn parent(browser: &Browser) -> Choice {
    browser.folder.parent().map_or(Choice::Nothing, |parent| go_to(browser, parent.into()))
}

/// A path can be typed whole: `/` enters the folder that a search has `found`, or else the root.
pub fn typed(browser: &Browser, sign: char, found: Option<Choice>) -> Option<Choice> {
    match found {
        Some(folder @ Choice::Go(_)) if std::path::is_separator(sign) => Some(folder),
        None if std::path::is_separator(sign) => {
            Some(go_to(browser, browser.folder.ancestors().last()?.into()))
        }
        None if sign == '~' => Some(go_to(browser, std::env::home_dir()?)),
        _ => None,
    }
}

/// What the name says that the file is, if that suits the purpose.
fn kind_of(path: &Path, purpose: Purpose, context: &Context) -> Option<&'static str> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    let is_hobeta = extension.starts_with('$') && extension.len() == 2;
    let listed = KINDS.iter().find(|(_, extensions)| extensions.contains(&&*extension));
    let kind = listed.map(|&(kind, _)| kind).or(is_hobeta.then_some(DISK));
    match purpose {
        Purpose::Open => kind,
        Purpose::Drive(_) => kind.filter(|kind| [DISK, ARCHIVE].contains(kind)),
        Purpose::Cheats => kind.filter(|&kind| kind == CHEATS),
        Purpose::Tape => kind.filter(|kind| [TAPE, ARCHIVE].contains(kind)),
        Purpose::Import => {
            let own = [context.emulator.program.exchange()?.noun(), "txt"];
            own.into_iter().find(|&it| it == extension).or(kind.filter(|&kind| kind == DISK))
        }
    }
}

/// Each name in order, and whether it is a folder's. A pipe or a device is left
/// out, since opening one may never return.
fn entries(folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)?.flatten() {
        let kind = entry.file_type().and_then(|kind| match kind.is_symlink() {
            true => fs::metadata(entry.path()).map(|target| target.file_type()),
            false => Ok(kind),
        });
        let kind = kind.ok().filter(|kind| kind.is_dir() || kind.is_file());
        entries.extend(kind.map(|kind| (entry.path(), kind.is_dir())));
    }
    entries.sort_by_cached_key(|(path, is_folder)| (!is_folder, file_name(path).to_lowercase()));
    Ok(entries)
}

/// The way up; on Windows, from a root, the ways to the other drives.
fn ways_out(browser: &Browser) -> Vec<Row> {
    if browser.folder.parent().is_some() {
        return vec![Row::new("..", parent(browser))];
    }
    let roots = ('A'..='Z').filter(|_| cfg!(windows)).map(|drive| format!("{drive}:\\"));
    let roots = roots.filter(|root| Path::new(root).is_dir());
    roots.map(|root| Row::new(&root[..2], go_to(browser, root.clone().into()))).collect()
}

pub fn folder(browser: &Browser, context: &Context) -> Page {
    let Browser { purpose, folder, shows_all } = browser;
    let title = match *purpose {
        Purpose::Open => "Open a file".into(),
        Purpose::Drive(drive) => format!("A disk for drive {}", letter(drive)),
        Purpose::Cheats => "A file of cheats".into(),
        Purpose::Tape => "A tape for the deck".into(),
        Purpose::Import => "Bring in a file".into(),
    };
    let mut page = Page { is_searchable: true, ..Page::new(title, ways_out(browser)) };
    let entries = entries(folder);
    page.hint = match &entries {
        Ok(_) => format!("Type to search in {}", folder.display()),
        Err(why) => format!("{}: cannot be read: {why}", folder.display()),
    };
    let (running, mut others) = (context.emulator.program.file().map(files::resolve), 0);
    for (path, is_folder) in entries.unwrap_or_default() {
        let (name, kind) = (file_name(&path), kind_of(&path, *purpose, context));
        let is_hidden = name.starts_with('.');
        if is_folder {
            page.rows.push(Row { is_hidden, ..Row::new(name, go_to(browser, path)) });
        } else if kind.is_some() || *shows_all {
            if running.as_ref() == Some(&path) {
                page.start = page.rows.len();
            }
            let request = match *purpose {
                Purpose::Cheats => Request::AddCheats(path.into()),
                Purpose::Open if kind == Some(CHEATS) => Request::AddCheats(path.into()),
                Purpose::Open => Request::Open(path.into()),
                Purpose::Drive(drive) => Request::InsertDisk(drive, path.into()),
                Purpose::Tape => Request::InsertTape(path.into()),
                Purpose::Import => Request::Import(path.into()),
            };
            let row = Row::ask(&name, request).value(kind.unwrap_or_default()).hint(name);
            page.rows.push(Row { is_hidden, ..row });
        } else if !is_hidden {
            others += 1;
        }
    }
    if others > 0 {
        let label = format!("Show {}", count(others, "other file", "other files"));
        let all = Screen::Browser(Browser { shows_all: true, ..browser.clone() });
        page.rows
            .push(Row::go(label, all).hint("A file opens by what it holds, whatever its name."));
    }
    page
}

pub fn recent(context: &Context) -> Page {
    let row = |path: &Path| {
        let kind = kind_of(path, Purpose::Open, context).unwrap_or_default();
        let row = Row::ask(file_name(path), Request::Open(path.into()));
        let gone = format!("It is no longer at {}", path.display());
        row.value(kind).hint(path.display()).only_if(path.is_file(), &gone)
    };
    Page { is_searchable: true, ..Page::new("Recent files", context.settings.recent().map(row)) }
}
