//! How the AY's tunes and effects are written down.
//!
//! A tune is a list of [`Section`]s. A section has a chord for each bar, or two with a comma between
//! them, and a part for each channel. A part that is shorter than its section repeats. Time is
//! counted in *rows*, which are sixteenth notes.
//!
//! | In a part | Is |
//! |---|---|
//! | `E5`, `F#4`, `Bb2` | a note |
//! | `1`, `3`, `5`, `8`, `10`, `12`, `15` | the root, third or fifth of the bar's chord, and the same in higher octaves |
//! | `X` | the whole chord, for an instrument that plays arpeggios |
//! | a drum's name | that [drum](super::instruments::DRUMS) |
//! | `.`, `-` | a rest; more of the note before |
//! | `:3` after any of those | its rows, which stay so for those that follow |
//! | `@reed` | the [instrument](super::instruments::INSTRUMENTS) from here on |
//! | `v2` | so many steps quieter from here on |
//! | `^A1` | the lowest note that a chord may stand on from here on |
//! | `echo:3` | all of the section's first part, so many rows late |
//! | `\|` | a bar line, which is checked |

use super::instruments::{self, SILENCE};
use super::score::note;

pub const CHANNELS: usize = 3;

pub struct Tune {
    pub frames_in_a_row: usize,
    pub rows_in_a_bar: usize,
    pub sections: &'static [Section],
}

#[derive(Clone, Copy)]
pub struct Section {
    pub chords: &'static str,
    /// Semitones by which all of it is played higher than it is written.
    pub raised: u8,
    pub lead: &'static str,
    pub rhythm: &'static str,
    /// Most effects take this part's channel.
    pub harmony: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sound {
    /// A number in `DRUMS`.
    Drum(usize),
    /// `pitch` is a MIDI note, and `chord` has the semitones from it to an arpeggio's other notes.
    Note { pitch: u8, instrument: usize, chord: Option<[u8; 2]> },
}

#[derive(Clone, Copy)]
pub struct Event {
    pub sound: Sound,
    pub quieter: u8,
    pub frames: usize,
}

/// A triad: the MIDI note of its root in some octave, and the semitones up to its third and fifth.
#[derive(Clone, Copy)]
struct Chord(u8, [u8; 2]);

impl Chord {
    fn named(name: &str) -> Self {
        let kinds = [("dim", [3, 6]), ("sus", [5, 7]), ("m", [3, 7]), ("", [4, 7])];
        let read = |(suffix, above)| {
            Some(Self(note(&format!("{}0", name.strip_suffix::<&str>(suffix)?)), above))
        };
        kinds.into_iter().find_map(read).expect("every name ends with nothing")
    }

    fn degree(self, degree: u8, lowest: u8) -> u8 {
        let above = match (degree - 1) % 7 {
            0 => 0,
            2 => self.1[0],
            4 => self.1[1],
            _ => panic!("a triad has no degree {degree}"),
        };
        first_from(lowest, self.0) + above + (degree - 1) / 7 * 12
    }

    /// The inversion that lies nearest above a note, so that one chord moves smoothly to the next.
    fn inversion(self, lowest: u8) -> (u8, [u8; 2]) {
        let mut notes = [0, self.1[0], self.1[1]].map(|above| first_from(lowest, self.0 + above));
        notes.sort_unstable();
        (notes[0], [notes[1] - notes[0], notes[2] - notes[0]])
    }
}

/// The lowest note from `lowest` up that has the same letter as `note`.
fn first_from(lowest: u8, note: u8) -> u8 {
    lowest + (note % 12 + 12 - lowest % 12) % 12
}

impl Tune {
    /// For each section, the events of one channel.
    pub fn events(&self, channel: usize) -> Vec<Vec<Event>> {
        let part = |section: &Section| [section.lead, section.rhythm, section.harmony][channel];
        self.sections.iter().map(|section| self.read(section, part(section))).collect()
    }

    fn read(&self, section: &Section, part: &str) -> Vec<Event> {
        let bars: Vec<Vec<_>> = (section.chords.split_whitespace())
            .map(|bar| bar.split(',').map(Chord::named).collect())
            .collect();
        let chord_at = |row: usize| {
            let bar = bars.get(row / self.rows_in_a_bar)?;
            Some(bar[row % self.rows_in_a_bar * bar.len() / self.rows_in_a_bar])
        };
        let end = bars.len() * self.rows_in_a_bar;
        let mut reader = Reader::new(self.frames_in_a_row, section.raised);
        for word in part.split_whitespace().chain(["|"]).cycle() {
            if word == "|" {
                let row = reader.row;
                assert!(row.is_multiple_of(self.rows_in_a_bar), "no bar ends at {row} in {part}");
                if row >= end {
                    break;
                }
            } else if let Some(late) = word.strip_prefix("echo:") {
                reader.echo(&self.read(section, section.lead), late.parse().expect("rows"));
            } else {
                reader.read(word, chord_at(reader.row));
            }
        }
        reader.events
    }
}

/// An effect's part, in which a row is a frame and there are no bars or chords.
pub fn effect_events(part: &str) -> Vec<Event> {
    let mut reader = Reader::new(1, 0);
    for word in part.split_whitespace() {
        reader.read(word, None);
    }
    reader.events
}

struct Reader {
    frames_in_a_row: usize,
    raised: u8,
    events: Vec<Event>,
    row: usize,
    rows: usize,
    instrument: usize,
    quieter: u8,
    lowest: u8,
}

impl Reader {
    fn new(frames_in_a_row: usize, raised: u8) -> Self {
        let (events, lowest) = (Vec::new(), note("A1"));
        Self { frames_in_a_row, raised, events, row: 0, rows: 1, instrument: 0, quieter: 0, lowest }
    }

    fn read(&mut self, word: &str, chord: Option<Chord>) {
        match word.split_at(1) {
            ("@", name) => self.instrument = instruments::number(name),
            ("v", steps) => self.quieter = steps.parse().expect("steps of volume"),
            ("^", name) => self.lowest = note(name),
            _ => self.play(word, chord),
        }
    }

    fn play(&mut self, word: &str, chord: Option<Chord>) {
        let (name, rows) = word.split_once(':').unwrap_or((word, ""));
        if !rows.is_empty() {
            self.rows = rows.parse().expect("a number of rows");
        }
        self.row += self.rows;
        let frames = self.rows * self.frames_in_a_row;
        if name == "-" {
            return self.events.last_mut().expect("a note to hold").frames += frames;
        }
        let chord = || chord.unwrap_or_else(|| panic!("there is no chord for {word}"));
        let pitched = |pitch, chord| Sound::Note {
            pitch: pitch + self.raised,
            instrument: self.instrument,
            chord,
        };
        let sound = if let Some(drum) = instruments::drum(name) {
            Sound::Drum(drum)
        } else if name == "X" {
            let (pitch, above) = chord().inversion(self.lowest);
            pitched(pitch, Some(above))
        } else if let Ok(degree) = name.parse() {
            pitched(chord().degree(degree, self.lowest), None)
        } else {
            pitched(note(name), None)
        };
        self.events.push(Event { sound, quieter: self.quieter, frames });
    }

    fn echo(&mut self, original: &[Event], rows_late: usize) {
        let mut left: usize = original.iter().map(|event| event.frames).sum();
        self.row += left / self.frames_in_a_row;
        let frames = rows_late * self.frames_in_a_row;
        let delay = Event { sound: Sound::Drum(SILENCE), quieter: 0, frames };
        for event in [&delay].into_iter().chain(original) {
            let (frames, quieter) = (event.frames.min(left), event.quieter + self.quieter);
            self.events.extend((frames > 0).then_some(Event { frames, quieter, ..*event }));
            left -= frames;
        }
    }
}
