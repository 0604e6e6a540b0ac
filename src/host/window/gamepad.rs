//! Gamepads, through the files that Linux gives them: `/dev/input/js0` and so on.
//!
//! Each event is eight bytes: a time, a value, a type and the number of the button or the axis. A
//! newly opened file first reports all of those. Pads number them in their own ways, so only what
//! nearly all agree on is used.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::host::files;
use crate::session::Input;
use crate::spectrum::{Joystick, Key};

const SEARCH_EVERY: Duration = Duration::from_secs(2);
const BUTTON: u8 = 0x01;
const AXIS: u8 = 0x02;
/// Added to the type in the first report.
const INITIAL: u8 = 0x80;
/// Half of an axis's travel.
const THRESHOLD: i16 = 0x4000;

/// What the Spectrum takes the gamepad for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stick {
    Kempston,
    Sinclair,
    Cursor,
    Qaop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Left,
    Right,
    Up,
    Down,
    Fire,
    /// The second button, which is SPACE.
    Other,
    Menu,
}

impl Stick {
    pub const ALL: [Self; 4] = [Self::Kempston, Self::Sinclair, Self::Cursor, Self::Qaop];

    pub fn description(self) -> &'static str {
        match self {
            Self::Kempston => "Kempston joystick",
            Self::Sinclair => "Sinclair joystick",
            Self::Cursor => "cursor joystick",
            Self::Qaop => "Q, A, O, P and M",
        }
    }

    pub fn input(self, switch: Switch) -> Option<Input> {
        let (joystick, [sinclair, cursor, qaop]) = match switch {
            Switch::Left => (Joystick::Left, [Key::N6, Key::N5, Key::O]),
            Switch::Right => (Joystick::Right, [Key::N7, Key::N8, Key::P]),
            Switch::Up => (Joystick::Up, [Key::N9, Key::N7, Key::Q]),
            Switch::Down => (Joystick::Down, [Key::N8, Key::N6, Key::A]),
            Switch::Fire => (Joystick::Fire, [Key::N0, Key::N0, Key::M]),
            Switch::Other => return Some(Input::Key(Key::Space)),
            Switch::Menu => return None,
        };
        Some(match self {
            Self::Kempston => Input::Joystick(joystick),
            Self::Sinclair => Input::Key(sinclair),
            Self::Cursor => Input::Key(cursor),
            Self::Qaop => Input::Key(qaop),
        })
    }
}

struct Pad {
    path: PathBuf,
    file: File,
    /// A laptop's tilt sensor passes for a joystick too, but has none.
    has_buttons: bool,
    /// Each switch that is closed, with the type and the number of what holds it.
    closed: Vec<([u8; 2], Switch)>,
}

impl Pad {
    fn open(path: PathBuf) -> Option<Self> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
        let file = options.read(true).open(&path).ok()?;
        Some(Self { path, file, has_buttons: false, closed: Vec::new() })
    }

    /// Takes in one event, and returns whether there was one. An error means that the pad has gone.
    fn read(&mut self) -> io::Result<bool> {
        let mut event = [0; 8];
        match self.file.read(&mut event) {
            Ok(8) => {}
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => return Err(error),
            _ => return Ok(false),
        }
        let [.., low, high, kind, number] = event;
        let (value, source) = (i16::from_ne_bytes([low, high]), [kind & !INITIAL, number]);
        let side = |less, more| {
            (value.unsigned_abs() > THRESHOLD as u16).then_some(if value < 0 { less } else { more })
        };
        let switch = match source {
            // The left stick, and the cross where that is a pair of axes of its own.
            [AXIS, 0 | 6] => side(Switch::Left, Switch::Right),
            [AXIS, 1 | 7] => side(Switch::Up, Switch::Down),
            [BUTTON, _] if value == 0 => None,
            [BUTTON, 0 | 2] => Some(Switch::Fire),
            [BUTTON, 1 | 3] => Some(Switch::Other),
            // Start, on Xbox pads and on most others.
            [BUTTON, 7 | 9] => Some(Switch::Menu),
            _ => None,
        };
        self.has_buttons |= source[0] == BUTTON;
        self.closed.retain(|&(holder, _)| holder != source);
        self.closed.extend(switch.map(|switch| (source, switch)));
        Ok(true)
    }
}

/// Every pad that is plugged in, now or later, as one.
pub struct Gamepads {
    folder: PathBuf,
    pads: Vec<Pad>,
    searched_at: Option<Instant>,
    closed: Vec<Switch>,
}

impl Gamepads {
    pub fn new() -> Self {
        Self::in_folder(Path::new("/dev/input"))
    }

    fn in_folder(folder: &Path) -> Self {
        Self { folder: folder.into(), pads: Vec::new(), searched_at: None, closed: Vec::new() }
    }

    /// What has closed or opened since the last call.
    pub fn poll(&mut self, now: Instant) -> Vec<(Switch, bool)> {
        if self.searched_at.is_none_or(|then| now >= then + SEARCH_EVERY) {
            self.searched_at = Some(now);
            self.search();
        }
        let (mut changes, mut index) = (Vec::new(), 0);
        while let Some(pad) = self.pads.get_mut(index) {
            match pad.read() {
                Ok(true) => {}
                Ok(false) => index += 1,
                Err(_) => drop(self.pads.remove(index)),
            }
            self.note_changes(&mut changes);
        }
        changes
    }

    fn search(&mut self) {
        for path in files::list(&self.folder) {
            let is_pad =
                path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"js"));
            if is_pad && self.pads.iter().all(|pad| pad.path != path) {
                self.pads.extend(Pad::open(path));
            }
        }
    }

    fn note_changes(&mut self, changes: &mut Vec<(Switch, bool)>) {
        let pads = self.pads.iter().filter(|pad| pad.has_buttons);
        let now: Vec<_> = pads.flat_map(|pad| &pad.closed).map(|&(_, switch)| switch).collect();
        let opened = self.closed.extract_if(.., |switch| !now.contains(switch));
        changes.extend(opened.map(|switch| (switch, false)));
        for switch in now {
            if !self.closed.contains(&switch) {
                self.closed.push(switch);
                changes.push((switch, true));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::files::sandbox;

    /// A `js_event` of linux/joystick.h for each.
    fn plug_in(name: &str, events: &[(i16, u8, u8)]) {
        let bytes = |&(value, kind, number): &(i16, u8, u8)| {
            [&[0; 4][..], &value.to_ne_bytes(), &[kind, number]].concat()
        };
        std::fs::write(sandbox(name), events.iter().flat_map(bytes).collect::<Vec<_>>()).unwrap();
    }

    #[test]
    fn a_pad_that_comes_later_is_heard_and_a_tilt_sensor_is_not() {
        let (mut pads, start) = (Gamepads::in_folder(&sandbox("")), Instant::now());
        plug_in("js0", &[(32_767, 0x82, 0)]);
        assert_eq!(pads.poll(start), []);
        let resting = [(0, 0x81, 0), (900, 0x82, 0), (-32_767, 0x82, 2)];
        let played =
            [(-32_768, 2, 0), (-32_767, 2, 6), (1, 1, 0), (0, 1, 0), (0, 2, 0), (20_000, 2, 6)];
        plug_in("js1", &[&resting[..], &played].concat());

        let changes = pads.poll(start + SEARCH_EVERY);

        use Switch::{Fire, Left, Right};
        assert_eq!(
            changes,
            [(Left, true), (Fire, true), (Fire, false), (Left, false), (Right, true)]
        );
    }
}
