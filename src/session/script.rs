//! `--script`: keys, mouse and joystick by frame. `docs/emulator.md` gives the format.

use std::collections::VecDeque;
use std::ffi::OsString;

use anyhow::{Context, anyhow, bail};
use clap::ValueEnum;

use crate::beta::DriveMode;
use crate::spectrum::{Joystick, Key, MouseButton, typable};

/// Long enough for a program that looks at the keys only every other frame.
const TAP_FRAMES: u64 = 3;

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

/// What only the host can do, since it takes a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// In place of what is running.
    Open(OsString),
    QuickSave,
    QuickLoad,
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
        ("quick-save", []) => add(0, Action::Ask(Request::QuickSave)),
        ("quick-load", []) => add(0, Action::Ask(Request::QuickLoad)),
        ("open", [_, ..]) => add(0, Action::Ask(Request::Open(rest.into()))),
        ("next-disk", []) => add(0, Action::NextDisk),
        ("drive", [name]) => match DriveMode::from_str(name, true) {
            Ok(mode) => add(0, Action::Drive(mode)),
            Err(_) => bail!("{name:?} is not normal, turbo, inhibited or instant"),
        },
        _ => bail!(
            "expected tap, down or up KEY..., type TEXT, move DX DY, point X Y, click [X Y], \
             wheel N, reset, next-disk, drive MODE, rewind FRAMES, quick-save or quick-load after \
             the frame"
        ),
    }
    Ok(())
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
    fn a_mistake_is_named_with_its_line() {
        for (line, cause) in [
            ("tap q", "begins with a frame"),
            ("9 tap shift", "\"shift\" is not a letter"),
            ("9 move 1", "move DX DY"),
            ("9 point 1 x", "\"x\" is not a whole number"),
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
