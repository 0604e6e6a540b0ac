//! What the AY does in each frame of a note.
//!
//! A step is a volume from 0 to 15, or `b` for the buzz of the chip's envelope, and then any of:
//!
//! | After the volume | The step |
//! |---|---|
//! | `,+12`, `,-1` | is so many semitones from the note |
//! | `,G2` | has this pitch; for a drum, which has no note |
//! | `,x`, `,y` | plays the second or the third note of the chord |
//! | `,~2`, `,~-2` | has a period that is so much longer, for vibrato |
//! | `,n5` | has noise of this period; a drum's step with no pitch has only that |
//!
//! The steps after `/` repeat. Those after `>` repeat too, a step quieter each time.

use super::score::note;

pub const INSTRUMENTS: [(&str, &str); 13] = [
    // Leads. The vibrato waits, so that short notes stay clean.
    ("reed", "12,-1 14 14 14 13 13 13 13 13 13 / 13,~1 13,~1 13,~1 13 13,~-1 13,~-1 13,~-1 13"),
    ("brass", "14,+12 15 14 14 13 13 13 13 13 13 / 12,~1 12,~1 12 12,~-1 12,~-1 12"),
    (
        "flute",
        "8 10 11 12 12 12 12 12 12 12 12 12 \
        > 12 12,~1 12,~1 12,~1 12 12,~-1 12,~-1 12,~-1 12 12 12,~1 12,~1 12,~1 12 12,~-1 12,~-1 \
        12,~-1 12",
    ),
    ("bell", "13,+12 13 12 12 11 11 > 11 11 11,~1 11,~1 11 11 11"),
    ("pluck", "14 13 12 > 11 11"),
    ("staccato", "14,+12 14 13 11 8 0 0 0 0 0 9 9 8 6 / 0"),
    // Chords.
    ("stab", "13 12,x 12,y > 11 11,x 10,y"),
    ("shimmer", "/ 9 9,x 9,y"),
    ("strings", "6 6 7,x 7,x 8,y 8,y > 9 9 9,x 9,x 9,y 9,y 9,+12 9,+12 9,y 9,y 9,x 9,x"),
    // Basses.
    ("bass", "14,+12 14 14 13 > 13 13 13"),
    ("buzz", "/ b"),
    ("short_buzz", "b b b b b b b b / 0"),
    ("round", "12 13 13 > 12 12 12 12 12 12 12 12"),
];

pub const DRUMS: [(&str, &str); 10] = [
    (".", "/ 0"),
    ("kick", "15,A3,n6 15,C3 14,F2 13,B1 10,F1 / 0"),
    ("snare", "15,C4,n4 14,F3,n6 12,n5 11,n4 9,n4 7,n3 5,n3 / 0"),
    ("hat", "10,n1 7,n1 3,n1 / 0"),
    ("crash", "15,A3,n3 14,C3,n2 > 12,n1 12,n2"),
    ("tom", "15,D4 14,B3 13,G#3 12,F3 10,D3 7,C3 / 0"),
    ("tek", "12,A5,n2 10,E5 6,E5 / 0"),
    ("tick", "7,n1 3,n1 / 0"),
    ("bite", "15,E6,n2 15,A4,n9 9,n20 15,E4,n14 14,A3,n22 12,D3,n28 9,n31 / 0"),
    ("yelp", "13,E6 14,A6 14,C7 13,A6 12,F6 11,D6 9,B5 7,G#5 / 0"),
];
pub const SILENCE: usize = 0;

pub fn number(name: &str) -> usize {
    let number = INSTRUMENTS.iter().position(|instrument| instrument.0 == name);
    number.unwrap_or_else(|| panic!("there is no instrument {name}"))
}

pub fn drum(name: &str) -> Option<usize> {
    DRUMS.iter().position(|drum| drum.0 == name)
}

pub enum Pitch {
    /// No tone.
    None,
    FromNote(i8),
    /// A MIDI note.
    Fixed(u8),
    /// 0 or 1, for the chord's second or third note.
    FromChord(u8),
}

pub struct Step {
    /// `None` for the envelope.
    pub volume: Option<u8>,
    pub pitch: Pitch,
    pub detune: i8,
    pub noise: Option<u8>,
}

pub struct Instrument {
    pub steps: Vec<Step>,
    /// How many of the last steps repeat.
    pub repeated: usize,
    pub fades: bool,
}

impl Instrument {
    pub fn read(text: &str, is_drum: bool) -> Self {
        let (first, repeated) = text.split_once(['/', '>']).expect("steps that repeat");
        let words = first.split_whitespace().chain(repeated.split_whitespace());
        Self {
            steps: words.map(|word| Step::read(word, is_drum)).collect(),
            repeated: repeated.split_whitespace().count(),
            fades: text.contains('>'),
        }
    }
}

impl Step {
    fn read(word: &str, is_drum: bool) -> Self {
        let mut pieces = word.split(',');
        let volume = pieces.next().filter(|&volume| volume != "b");
        let mut step = Self {
            volume: volume.map(|volume| volume.parse().expect("a volume")),
            pitch: if is_drum { Pitch::None } else { Pitch::FromNote(0) },
            detune: 0,
            noise: None,
        };
        for piece in pieces {
            match piece.split_at(1) {
                ("+" | "-", _) => step.pitch = Pitch::FromNote(piece.parse().expect("semitones")),
                ("x", "") => step.pitch = Pitch::FromChord(0),
                ("y", "") => step.pitch = Pitch::FromChord(1),
                ("~", detune) => step.detune = detune.parse().expect("a change of period"),
                ("n", period) => step.noise = Some(period.parse().expect("a period of noise")),
                _ => step.pitch = Pitch::Fixed(note(piece)),
            }
        }
        step
    }
}
