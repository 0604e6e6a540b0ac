//! `--script`: keys, mouse and joystick by frame. `docs/emulator.md` gives the format.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::ops::RangeInclusive;

use anyhow::{Context, anyhow, bail};
use clap::ValueEnum;

use super::setup::Board;
use crate::beta::DriveMode;
use crate::spectrum::{Joystick, Key, MouseButton, typable};
use crate::text::listed;

/// Long enough for a program that looks at the keys only every other frame.
const TAP_FRAMES: u64 = 3;

const USAGES: &[&str] = &[
    "tap KEY...",
    "down KEY...",
    "up KEY...",
    "type TEXT",
    "move DX DY",
    "point X Y",
    "click [X Y]",
    "wheel N",
    "reset",
    "rewind FRAMES",
    "quick-save",
    "quick-load",
    "save-state N",
    "load-state N",
    "open FILE",
    "import FILE",
    "machine MODEL",
    "drive MODE",
    "next-disk",
    "insert-disk DRIVE FILE",
    "new-disk DRIVE [FILE]",
    "eject-disk DRIVE",
    "protect-disk DRIVE",
    "unprotect-disk DRIVE",
    "insert-tape FILE",
    "eject-tape",
    "play-tape",
    "stop-tape",
    "wind-tape BLOCK",
    "magic",
    "add-cheats FILE",
    "cheat NAME[=VALUE]",
    "undo-cheat NAME",
    "start-recording [FILE]",
    "stop-recording",
    "stop-replay",
];

/// Anything that is either up or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Joystick(Joystick),
    Button(MouseButton),
}

/// What the user does to the machine's keys, joystick and mouse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// Presses or releases.
    Set(Input, bool),
    ReleaseAll,
    Type(String),
    /// In pixels from the top left of the paper.
    Point(i32, i32),
    Move(i32, i32),
    /// Notches away from the user.
    Wheel(i32),
}

/// A place for one saved state of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Quick,
    Numbered(u8),
}

impl Slot {
    const NUMBERS: RangeInclusive<u8> = 1..=5;

    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Quick].into_iter().chain(Self::NUMBERS.map(Self::Numbered))
    }
}

/// A cheat by its number or its name, with its value if it takes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheatChoice {
    pub name: String,
    pub value: Option<u8>,
}

impl CheatChoice {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
        let Some((name, value)) = text.rsplit_once('=').filter(|(_, value)| is_number(value))
        else {
            return Ok(Self { name: text.into(), value: None });
        };
        let value = value.parse().map_err(|_| "the value must be from 0 to 255")?;
        Ok(Self { name: name.into(), value: Some(value) })
    }
}

/// What goes through the host, since it takes a file or can fail. Drives count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// In place of what is running.
    Open(OsString),
    SaveState(Slot),
    LoadState(Slot),
    InsertDisk(usize, OsString),
    /// A disk that the session has already, by its number; `None` ejects.
    SetDrive(usize, Option<usize>),
    /// Without a name, the host finds one.
    NewDisk(usize, Option<OsString>),
    ProtectDisk(usize, bool),
    InsertTape(OsString),
    EjectTape,
    PlayTape,
    StopTape,
    /// To a block, from 0.
    WindTape(usize),
    Machine(Board),
    /// The disk interface's button.
    Magic,
    AddCheats(OsString),
    Cheat(CheatChoice),
    UndoCheat(String),
    /// Without a name, the host finds one.
    StartRecording(Option<OsString>),
    StopRecording,
    StopReplay,
    /// The user's work for a built-in program.
    Import(OsString),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Give(Gesture),
    Reset,
    NextDisk,
    Drive(DriveMode),
    /// By so many frames.
    Rewind(u64),
    Ask(Request),
}

impl From<Gesture> for Action {
    fn from(gesture: Gesture) -> Self {
        Self::Give(gesture)
    }
}

/// Actions, each with the frame before which it happens, in that order.
#[derive(Clone, Debug, Default)]
pub struct Script(VecDeque<(u64, Action)>);

impl Script {
    /// An error begins with the number of its line.
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let mut actions = Vec::new();
        let mut frame = 0;
        for (index, line) in text.lines().enumerate() {
            let line = line.trim();
            if !line.is_empty() && !line.starts_with('#') {
                parse_line(line, &mut frame, &mut actions).context(index + 1)?;
            }
        }
        actions.sort_by_key(|&(frame, _)| frame);
        Ok(Self(actions.into()))
    }

    /// Puts text to be typed before everything else.
    pub fn type_first(&mut self, text: String) {
        self.0.push_front((0, Gesture::Type(text).into()));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn rewinds(&self) -> bool {
        self.0.iter().any(|(_, action)| matches!(action, Action::Rewind(_)))
    }

    pub fn next_due(&mut self, frame: u64) -> Option<Action> {
        self.0.pop_front_if(|(due, _)| *due <= frame).map(|(_, action)| action)
    }
}

fn parse_line(line: &str, frame: &mut u64, actions: &mut Vec<(u64, Action)>) -> anyhow::Result<()> {
    let (time, rest) = first_word(line);
    let number: u32 = time.parse().map_err(|_| {
        anyhow!("a line begins with a frame, such as 120, or with +10 for ten later; not {time:?}")
    })?;
    *frame = u64::from(number) + if time.starts_with('+') { *frame } else { 0 };
    let (verb, rest) = first_word(rest);
    let words: Vec<_> = rest.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
    let mut add = |delay, action| actions.push((*frame + delay, action));
    match (verb.to_lowercase().as_str(), &words[..]) {
        ("type", _) => add(0, Gesture::Type(typed_text(rest)?).into()),
        (verb @ ("down" | "up" | "tap"), [_, ..]) => {
            for input in words.iter().map(|name| input_named(name)) {
                let input = input?;
                add(0, Gesture::Set(input, verb != "up").into());
                if verb == "tap" {
                    add(TAP_FRAMES, Gesture::Set(input, false).into());
                }
            }
        }
        ("move", [right, down]) => add(0, Gesture::Move(distance(right)?, distance(down)?).into()),
        ("wheel", [notches]) => add(0, Gesture::Wheel(distance(notches)?).into()),
        ("point", [x, y]) => add(0, Gesture::Point(distance(x)?, distance(y)?).into()),
        ("click", [] | [_, _]) => {
            if let [x, y] = words[..] {
                add(0, Gesture::Point(distance(x)?, distance(y)?).into());
            }
            for down in [true, false] {
                add(0, Gesture::Set(Input::Button(MouseButton::Left), down).into());
            }
        }
        ("reset", []) => add(0, Action::Reset),
        ("rewind", [frames]) => match frames.parse() {
            Ok(frames) => add(0, Action::Rewind(frames)),
            Err(_) => bail!("{frames:?} is not a number of frames"),
        },
        ("next-disk", []) => add(0, Action::NextDisk),
        ("drive", [name]) => match DriveMode::from_str(name, true) {
            Ok(mode) => add(0, Action::Drive(mode)),
            Err(_) => bail!("{name:?} is not normal, turbo, inhibited or instant"),
        },
        (verb, words) => add(0, Action::Ask(request(verb, words, rest)?)),
    }
    Ok(())
}

/// A FILE is the rest of the line, since it may hold spaces and `#`.
fn request(verb: &str, words: &[&str], rest: &str) -> anyhow::Result<Request> {
    let file = |text: &str| -> OsString {
        text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text).into()
    };
    let after_drive = || file(first_word(rest).1);
    Ok(match (verb, words) {
        ("open", [_, ..]) => Request::Open(file(rest)),
        ("import", [_, ..]) => Request::Import(file(rest)),
        ("quick-save", []) => Request::SaveState(Slot::Quick),
        ("quick-load", []) => Request::LoadState(Slot::Quick),
        ("save-state", [number]) => Request::SaveState(slot_numbered(number)?),
        ("load-state", [number]) => Request::LoadState(slot_numbered(number)?),
        ("insert-disk", [drive, _, ..]) => Request::InsertDisk(drive_named(drive)?, after_drive()),
        ("new-disk", [drive]) => Request::NewDisk(drive_named(drive)?, None),
        ("new-disk", [drive, ..]) => Request::NewDisk(drive_named(drive)?, Some(after_drive())),
        ("eject-disk", [drive]) => Request::SetDrive(drive_named(drive)?, None),
        ("protect-disk", [drive]) => Request::ProtectDisk(drive_named(drive)?, true),
        ("unprotect-disk", [drive]) => Request::ProtectDisk(drive_named(drive)?, false),
        ("insert-tape", [_, ..]) => Request::InsertTape(file(rest)),
        ("eject-tape", []) => Request::EjectTape,
        ("play-tape", []) => Request::PlayTape,
        ("stop-tape", []) => Request::StopTape,
        ("wind-tape", [block]) => match block.parse::<usize>() {
            Ok(number @ 1..) => Request::WindTape(number - 1),
            _ => bail!("{block:?} is not a block's number, from 1"),
        },
        ("magic", []) => Request::Magic,
        ("add-cheats", [_, ..]) => Request::AddCheats(file(rest)),
        ("cheat", [_, ..]) => {
            Request::Cheat(CheatChoice::parse(&words.join(" ")).map_err(|why| anyhow!(why))?)
        }
        ("undo-cheat", [_, ..]) => Request::UndoCheat(words.join(" ")),
        ("start-recording", []) => Request::StartRecording(None),
        ("start-recording", _) => Request::StartRecording(Some(file(rest))),
        ("stop-recording", []) => Request::StopRecording,
        ("stop-replay", []) => Request::StopReplay,
        ("machine", [name]) => Request::Machine(Board::named(name).with_context(|| {
            format!("{name:?} is none of {}", listed(Board::ALL.map(|(name, _)| name)))
        })?),
        _ => {
            let usage = USAGES.iter().find(|usage| first_word(usage).0 == verb);
            bail!("expected {} after the frame", usage.map_or(USAGES.join(", "), |it| (*it).into()))
        }
    })
}

fn drive_named(name: &str) -> anyhow::Result<usize> {
    match name.to_ascii_uppercase().as_bytes() {
        &[letter @ b'A'..=b'D'] | &[letter @ b'A'..=b'D', b':'] => Ok((letter - b'A').into()),
        _ => bail!("{name:?} is not a drive: A, B, C or D"),
    }
}

fn slot_numbered(word: &str) -> anyhow::Result<Slot> {
    let number = word.parse().ok().filter(|number| Slot::NUMBERS.contains(number));
    let refusal = || format!("{word:?} is not a state's number, from 1 to {}", Slot::NUMBERS.end());
    number.map(Slot::Numbered).with_context(refusal)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn distance(word: &str) -> anyhow::Result<i32> {
    let number = word.parse::<i16>().map(i32::from);
    number.map_err(|_| anyhow!("{word:?} is not a whole number from -32768 to 32767"))
}

fn input_named(name: &str) -> anyhow::Result<Input> {
    Ok(match name.to_lowercase().as_str() {
        "enter" => Input::Key(Key::Enter),
        "space" => Input::Key(Key::Space),
        "caps" => Input::Key(Key::CapsShift),
        "symbol" => Input::Key(Key::SymbolShift),
        "joy-left" => Input::Joystick(Joystick::Left),
        "joy-right" => Input::Joystick(Joystick::Right),
        "joy-up" => Input::Joystick(Joystick::Up),
        "joy-down" => Input::Joystick(Joystick::Down),
        "joy-fire" => Input::Joystick(Joystick::Fire),
        "mouse-left" => Input::Button(MouseButton::Left),
        "mouse-right" => Input::Button(MouseButton::Right),
        "mouse-middle" => Input::Button(MouseButton::Middle),
        other => Input::Key(other.parse().ok().and_then(Key::from_char).with_context(|| {
            format!(
                "{name:?} is not a letter, a digit, enter, space, caps, symbol, \
                 joy-left/right/up/down/fire or mouse-left/right/middle"
            )
        })?),
    })
}

/// Reads text for `--type`, in which `\n` is ENTER and `\\` a backslash.
pub fn typed_text(written: &str) -> anyhow::Result<String> {
    let pieces = written.split(r"\\").map(|piece| piece.replace(r"\n", "\n"));
    Ok(typable(&pieces.collect::<Vec<_>>().join("\\"))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_become_actions_in_the_order_of_their_frames() {
        let script = "# start\r\n10 TAP q # up\r\n\r\n+1\ttype PRINT #0;1\\n\r\n5 move -3 4";

        let actions = Script::parse(script).unwrap().0;

        let q = Input::Key(Key::Q);
        let expected = [
            (5, Gesture::Move(-3, 4).into()),
            (10, Gesture::Set(q, true).into()),
            (11, Gesture::Type("PRINT #0;1\n".into()).into()),
            (13, Gesture::Set(q, false).into()),
        ];
        assert_eq!(actions, expected);
    }

    #[test]
    fn a_file_is_the_rest_of_its_line_with_or_without_quotes() {
        for name in ["my disk #2.trd", "\"my disk #2.trd\""] {
            let script = Script::parse(&format!("1 Insert-Disk b: {name} \r\n")).unwrap();

            let expected = Request::InsertDisk(1, "my disk #2.trd".into());
            assert_eq!(script.0, [(1, Action::Ask(expected))]);
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (line, cause) in [
            ("tap q", "begins with a frame"),
            ("9 tap shift", "\"shift\" is not a letter"),
            ("9 move 1", "move DX DY"),
            ("9 point 1 x", "\"x\" is not a whole number"),
            ("9 insert-disk E a.trd", "\"E\" is not a drive"),
            ("9 insert-disk a", "expected insert-disk DRIVE FILE after"),
            ("9 save-state 6", "from 1 to 5"),
            ("9 machine +3", "pentagon-512"),
            ("9 type ф", "no key for 'ф'"),
        ] {
            let error = format!("{:#}", Script::parse(&format!("1 reset\n{line}")).unwrap_err());
            assert!(error.starts_with("2: ") && error.contains(cause), "{error}");
        }
    }

    #[test]
    fn fuzzed_scripts_are_refused_by_line_or_come_in_order() {
        let samples = [
            "# start\r\n10 TAP caps 7 # up\r\n+1\ttype PRINT 6*7\\n\n5 move -3 4\n+0 click 40 160",
            "1 down joy-fire mouse-left\n9 up enter\n+9 point 1 2\n30 reset\n31 next-disk\n40 rewind 9\n2 drive turbo",
            "1 insert-disk b: \"my disk #2.trd\"\n2 new-disk A\n3 save-state 2\n4 machine pentagon-512\n5 open a.tap",
        ];
        crate::fuzz::run(&samples, |file| {
            let text = crate::snake::decode_text(file);
            match Script::parse(&text) {
                Ok(script) => assert!(script.0.iter().is_sorted_by_key(|(frame, _)| frame)),
                Err(error) => assert!(error.to_string().parse().is_ok_and(|line: usize| {
                    text.lines().nth(line - 1).is_some_and(|line| !line.trim().is_empty())
                })),
            }
        });
    }

    #[test]
    fn a_doubled_backslash_is_not_the_start_of_enter() {
        assert_eq!(typed_text(r"a\\n\n").unwrap(), "a\\n\n");
    }
}
