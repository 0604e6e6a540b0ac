//! The keys that work the emulator and not the Spectrum.

use minifb::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Menu,
    QuickSave,
    QuickLoad,
    Arrows,
    Reset,
    NextDisk,
    DriveMode,
    FastForward,
    Pause,
    Quit,
    Mute,
    Screenshot,
    Magic,
    FullScreen,
    Rewind,
    ShowDrive,
}

pub const CONTROLS: [(Key, Control, &str); 14] = [
    (Key::F1, Control::Menu, "menu"),
    (Key::F2, Control::QuickSave, "quick save"),
    (Key::F3, Control::QuickLoad, "quick load"),
    (Key::F4, Control::Arrows, "arrows or joystick"),
    (Key::F5, Control::Reset, "reset"),
    (Key::F6, Control::NextDisk, "next disk into A"),
    (Key::F7, Control::DriveMode, "drive mode"),
    (Key::F8, Control::FastForward, "fast-forward"),
    (Key::F9, Control::Pause, "pause"),
    (Key::F10, Control::Quit, "quit"),
    (Key::F11, Control::Mute, "mute"),
    (Key::F12, Control::Screenshot, "screenshot"),
    (Key::PageUp, Control::Rewind, "hold to rewind"),
    (Key::PageDown, Control::ShowDrive, "show the drive"),
];

pub const SHIFTED: [(Key, Control, &str); 2] =
    [(Key::F5, Control::Magic, "Magic button"), (Key::F11, Control::FullScreen, "full screen")];

impl Control {
    pub fn on(key: Key) -> Option<Self> {
        let listed = CONTROLS.iter().find(|&&(known, ..)| known == key);
        listed.map(|&(_, control, _)| control).or((key == Key::Pause).then_some(Self::Pause))
    }

    pub fn on_shifted(key: Key) -> Option<Self> {
        SHIFTED.iter().find(|&&(known, ..)| known == key).map(|&(_, control, _)| control)
    }

    pub fn key_name(self) -> String {
        let name_in = |table: &[(Key, Self, &str)], shift: &str| {
            let (key, ..) = table.iter().find(|&&(_, control, _)| control == self)?;
            Some(format!("{shift}{key:?}").replace("Page", "Page "))
        };
        name_in(&CONTROLS, "").or_else(|| name_in(&SHIFTED, "Shift+")).unwrap_or_default()
    }
}
