//! What the window remembers from one run to the next, in `settings.json` in the data folder.
//! Only the window reads it, so a headless run is the same for everyone.

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::gamepad::Stick;
use super::keymap::Arrows;
use crate::beta::DriveMode;
use crate::host::writing::{Kind, UserFile};
use crate::host::{files, text};
use crate::session::Board;
use crate::spectrum::TapeSpeed;

pub const MOST_SCALE: u8 = 12;
const LARGEST_FILE: usize = 1 << 20;
/// Far more than the menu shows at once, since each also remembers its machine.
const MOST_RECENT: usize = 200;

/// The names of the fields are a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub scale: u8,
    pub full_screen: bool,
    pub whole_border: bool,
    pub blend_frames: bool,
    pub show_drive: bool,
    pub muted: bool,
    pub arrows: Arrows,
    pub gamepad: Stick,
    pub drive_mode: DriveMode,
    pub tape_speed: TapeSpeed,
    pub offer_to_continue: bool,
    /// The latest first.
    recent: Vec<Recent>,
    /// What a later version has added.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Recent {
    file: PathBuf,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    machine: Option<String>,
}

/// A change to one of the settings.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Scale(u8),
    FullScreen(bool),
    WholeBorder(bool),
    BlendFrames(bool),
    ShowDrive(bool),
    Muted(bool),
    Arrows(Arrows),
    Gamepad(Stick),
    DriveMode(DriveMode),
    TapeSpeed(TapeSpeed),
    OfferToContinue(bool),
    /// The file has been opened. With a board, the user has chosen that for it.
    Recent(PathBuf, Option<Board>),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scale: 3,
            full_screen: false,
            whole_border: false,
            blend_frames: false,
            show_drive: false,
            muted: false,
            arrows: Arrows::Cursor,
            gamepad: Stick::Kempston,
            drive_mode: DriveMode::Normal,
            tape_speed: TapeSpeed::Hurried,
            offer_to_continue: true,
            recent: Vec::new(),
            others: serde_json::Map::new(),
        }
    }
}

impl Settings {
    /// With no file, they are the usual ones.
    pub fn read() -> anyhow::Result<Self> {
        let Some(path) = path().ok().filter(|path| path.is_file()) else {
            return Ok(Self::default());
        };
        let bytes = files::read_limited(&path, LARGEST_FILE, "settings")?;
        let settings: Self = serde_json::from_str(&text::decode(&bytes)).with_context(|| {
            format!("{}: is damaged, so the usual settings apply", path.display())
        })?;
        Ok(Self { scale: settings.scale.clamp(1, MOST_SCALE), ..settings })
    }

    /// Changes one setting in the file, which so keeps what another window has changed, and never
    /// takes on this run's flags.
    pub fn store(setting: Setting) -> anyhow::Result<()> {
        let (file, stored) = (UserFile::new(&path()?, Kind::Any), Self::read());
        let mut file = if stored.is_ok() { file.without_copy() } else { file };
        let mut settings = stored.unwrap_or_default();
        settings.apply(setting);
        file.make_folder()?;
        file.write(&serde_json::to_vec_pretty(&settings)?).map(drop)
    }

    pub fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Scale(scale) => self.scale = scale,
            Setting::FullScreen(is_on) => self.full_screen = is_on,
            Setting::WholeBorder(is_on) => self.whole_border = is_on,
            Setting::BlendFrames(is_on) => self.blend_frames = is_on,
            Setting::ShowDrive(is_on) => self.show_drive = is_on,
            Setting::Muted(is_on) => self.muted = is_on,
            Setting::Arrows(arrows) => self.arrows = arrows,
            Setting::Gamepad(stick) => self.gamepad = stick,
            Setting::DriveMode(mode) => self.drive_mode = mode,
            Setting::TapeSpeed(speed) => self.tape_speed = speed,
            Setting::OfferToContinue(is_on) => self.offer_to_continue = is_on,
            Setting::Recent(file, board) => self.note_recent(&file, board),
        }
    }

    pub fn recent(&self) -> impl Iterator<Item = &Path> {
        self.recent.iter().map(|recent| &*recent.file)
    }

    pub fn board_for(&self, file: &Path) -> Option<Board> {
        let file = stored_name(file)?;
        Board::named(self.recent.iter().find(|recent| recent.file == file)?.machine.as_deref()?)
    }

    fn note_recent(&mut self, file: &Path, board: Option<Board>) {
        let machine = board.or(self.board_for(file)).and_then(Board::name).map(String::from);
        if let Some(file) = stored_name(file) {
            self.recent.retain(|recent| recent.file != file);
            self.recent.insert(0, Recent { file, machine });
            self.recent.truncate(MOST_RECENT);
        }
    }
}

fn path() -> anyhow::Result<PathBuf> {
    Ok(files::data_folder()?.join("settings.json"))
}

/// `None` for a pipe, and for a name that JSON cannot hold.
fn stored_name(file: &Path) -> Option<PathBuf> {
    let name = files::resolve(file.parent()?).join(file.file_name()?);
    (name.is_file() && name.to_str().is_some()).then_some(name)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::host::writing::History;

    fn write(text: &str) {
        fs::create_dir_all(files::data_folder().unwrap()).unwrap();
        fs::write(path().unwrap(), text).unwrap();
    }

    fn kept_versions() -> usize {
        History::open().unwrap().versions(&path().unwrap()).len()
    }

    #[test]
    fn a_change_keeps_the_rest_of_the_file_and_stays_out_of_the_history() {
        write("\u{FEFF}{\"scale\": 0,\r\n \"blend_frames\": true, \"from_the_future\": [1]}");

        Settings::store(Setting::Muted(true)).unwrap();

        let settings = Settings::read().unwrap();
        assert!(settings.muted && settings.blend_frames && settings.scale == 1);
        assert_eq!(settings.others["from_the_future"][0], 1);
        assert_eq!(kept_versions(), 0);
    }

    #[test]
    fn a_damaged_file_is_named_and_kept_when_it_is_replaced() {
        write("{\"scale\": ");
        assert!(Settings::read().unwrap_err().to_string().contains("settings.json: is damaged"));

        Settings::store(Setting::Scale(2)).unwrap();

        assert_eq!((Settings::read().unwrap().scale, kept_versions()), (2, 1));
    }
}
