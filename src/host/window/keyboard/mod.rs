//! Plays the host's key strokes on the Spectrum's keys, at a pace that programs can follow.
//!
//! Strokes wait in a queue, and one takes effect in each frame. A person's typing passes straight
//! through, while a burst is spread out and loses nothing.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use minifb::Key as HostKey;

use super::keymap::{self, Arrows, Meaning};
use super::strokes::Stroke;
use crate::session::Input;
use crate::spectrum::{Chord, Key, Machine};

/// A tap that began and ended between two of a program's scans would vanish.
const LEAST_HOLD: u64 = 3;
/// How long a key stays up before it goes down again.
const LEAST_GAP: u64 = 2;
/// The ROM takes a key that comes back any sooner for a bounce.
const ROM_GAP: u64 = 5;
/// The ROM's frame counter, which runs exactly while the ROM is scanning the keyboard.
const ROM_FRAMES: u16 = 0x5C78;
/// Hosts wait longer than this before they repeat a key, and then repeat it faster than this.
const REPEAT_DELAY: u64 = 10;
const REPEAT_PERIOD: u64 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Key(HostKey),
    Tap,
    AutoRepeat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Press(Source, Meaning),
    Release(Source),
}

/// A press. Its shift may go down a frame before `from`, and come up a frame after `until`.
struct Press {
    source: Source,
    meaning: Meaning,
    from: u64,
    until: Option<u64>,
    shift_lingers: bool,
}

/// The same character, over and over, from a key whose release we cannot see.
struct Run {
    character: char,
    began: u64,
    last_came: u64,
    held: bool,
}

pub struct Keyboard {
    pub arrows: Arrows,
    frame: u64,
    queue: VecDeque<Change>,
    presses: Vec<Press>,
    run: Option<Run>,
    down: Vec<Input>,
    rom_frames: u8,
}

impl Keyboard {
    pub fn new(arrows: Arrows) -> Self {
        let (queue, presses, down) = Default::default();
        Self { arrows, frame: 0, queue, presses, run: None, down, rom_frames: 0 }
    }

    pub fn take(&mut self, stroke: Stroke) {
        match stroke {
            Stroke::Down(key, character) => {
                let special = keymap::of_special_key(key, self.arrows).map(|meaning| vec![meaning]);
                let mut typed = [character, keymap::legend(key)].into_iter().flatten();
                let typed =
                    typed.find_map(|c| Some(keymap::of_character(c)).filter(|m| !m.is_empty()));
                match special.or(typed).unwrap_or_default()[..] {
                    [meaning] => self.queue.push_back(Change::Press(Source::Key(key), meaning)),
                    ref several => self.tap(several),
                }
            }
            // Each stroke in the queue takes a frame, and the menu's keys come up here too.
            Stroke::Up(key) if self.holds(key) => {
                self.queue.push_back(Change::Release(Source::Key(key)))
            }
            Stroke::Up(_) | Stroke::Repeat(_) | Stroke::Close | Stroke::Shifted(_) => {}
            Stroke::Character(character) => self.take_character(character),
        }
    }

    /// The machine has let go of everything, so what is still held must go down again.
    pub fn note_release_of_all(&mut self) {
        self.down.clear();
    }

    pub fn has_strokes_waiting(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Whether the key is down, or is waiting to go down.
    fn holds(&self, key: HostKey) -> bool {
        let source = Source::Key(key);
        self.presses.iter().any(|press| press.source == source && press.until.is_none())
            || self
                .queue
                .iter()
                .any(|change| matches!(change, Change::Press(it, _) if *it == source))
    }

    fn tap(&mut self, meanings: &[Meaning]) {
        for &meaning in meanings {
            self.queue.extend([Change::Press(Source::Tap, meaning), Change::Release(Source::Tap)]);
        }
    }

    /// A tap, until auto-repeat shows that the key is being held.
    fn take_character(&mut self, character: char) {
        let now = self.frame;
        if self.run.as_ref().is_some_and(|run| run.character != character) {
            self.end_hold();
            self.run = None;
        }
        let run =
            self.run.get_or_insert(Run { character, began: now, last_came: now, held: false });
        let is_repeat = now - run.began >= REPEAT_DELAY && now - run.last_came <= REPEAT_PERIOD;
        run.last_came = now;
        match keymap::of_character(character)[..] {
            _ if run.held => {}
            [meaning] if is_repeat => {
                run.held = true;
                self.queue.push_back(Change::Press(Source::AutoRepeat, meaning));
            }
            ref meanings => self.tap(meanings),
        }
    }

    fn end_hold(&mut self) {
        if self.run.take_if(|run| run.held).is_some() {
            self.queue.push_back(Change::Release(Source::AutoRepeat));
        }
    }

    /// What goes down or up before the machine's next frame.
    pub fn next_frame(&mut self, machine: &Machine) -> Vec<(Input, bool)> {
        self.frame += 1;
        let now = self.frame;
        let rom_frames = machine.peek(ROM_FRAMES);
        let rom_is_scanning = std::mem::replace(&mut self.rom_frames, rom_frames) != rom_frames;
        if self.run.as_ref().is_some_and(|run| now - run.last_came > REPEAT_PERIOD) {
            self.end_hold();
        }
        self.presses.retain(|press| press.until.is_none_or(|until| now < until + ROM_GAP));
        if let Some(&change) = self.queue.front()
            && self.try_to_make(change, if rom_is_scanning { ROM_GAP } else { LEAST_GAP })
        {
            self.queue.pop_front();
        }
        let down = self.inputs_down();
        let before = std::mem::replace(&mut self.down, down);
        let released = before.iter().filter(|input| !self.down.contains(input));
        let pressed = self.down.iter().filter(|input| !before.contains(input));
        released.map(|&input| (input, false)).chain(pressed.map(|&input| (input, true))).collect()
    }

    fn try_to_make(&mut self, change: Change, same_key_gap: u64) -> bool {
        let now = self.frame;
        let is_keyed = |press: &&Press| press.until.is_none() && chord(press.meaning).is_some();
        let keys_held = self.presses.iter().filter(is_keyed).count();
        match change {
            Change::Press(source, meaning) => {
                let key = chord(meaning).map(|chord| chord.key);
                let is_in_burst = self.queue.contains(&Change::Release(source));
                let too_soon = |press: &Press| {
                    let gap = match chord(press.meaning) {
                        Some(earlier) if Some(earlier.key) == key => same_key_gap,
                        Some(_) if is_in_burst => LEAST_GAP,
                        _ => 0,
                    };
                    press.from >= now || press.until.is_some_and(|until| now < until + gap)
                };
                if self.presses.iter().any(too_soon) {
                    return false;
                }
                // A scan that straddled the change could otherwise see 5 in place of cursor left.
                let shift_leads =
                    keys_held == 0 && chord(meaning).is_some_and(|c| c.shift.is_some());
                let from = now + u64::from(shift_leads);
                self.presses.push(Press {
                    source,
                    meaning,
                    from,
                    until: None,
                    shift_lingers: false,
                });
            }
            Change::Release(source) => {
                let is_it = |press: &&mut Press| press.source == source && press.until.is_none();
                if let Some(press) = self.presses.iter_mut().find(is_it) {
                    if now < press.from + LEAST_HOLD {
                        return false;
                    }
                    // With another key down, a lingering shift would turn that one into a capital.
                    (press.until, press.shift_lingers) = (Some(now), keys_held == 1);
                }
            }
        }
        true
    }

    fn inputs_down(&self) -> Vec<Input> {
        let now = self.frame;
        let is_present = |press: &&Press| {
            let lingers = press.shift_lingers && chord(press.meaning).is_some();
            press.until.is_none_or(|until| lingers && now == until)
        };
        let presses = self.presses.iter().filter(is_present);
        let shift_is_spent = presses.clone().any(|press| matches!(press.meaning, Meaning::Sign(_)));
        let mut down = Vec::new();
        for press in presses {
            match press.meaning {
                Meaning::Joystick(switch) => down.push(Input::Joystick(switch)),
                Meaning::Shift(Key::CapsShift) if shift_is_spent => {}
                Meaning::Shift(key) => down.push(Input::Key(key)),
                Meaning::Keys(chord) | Meaning::Sign(chord) => {
                    let key = (press.from <= now && press.until.is_none()).then_some(chord.key);
                    down.extend(chord.shift.into_iter().chain(key).map(Input::Key));
                }
            }
        }
        down
    }
}

fn chord(meaning: Meaning) -> Option<Chord> {
    match meaning {
        Meaning::Keys(chord) | Meaning::Sign(chord) => Some(chord),
        Meaning::Shift(_) | Meaning::Joystick(_) => None,
    }
}
