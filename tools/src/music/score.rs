//! The tunes. A row is an eighth note: a pitch, `-` to hold the last one, or `.` for a rest.

pub const FRAMES_IN_A_ROW: u8 = 8;

/// Bars, each a melody and the root under it.
pub type Tune = [(&'static str, &'static str)];

pub const THEME: &Tune = &[
    ("E4 - F4 G#4 A4 - G#4 F4", "E2"),
    ("E4 - - B3 E4 F4 E4 .", "E2"),
    ("D4 - E4 F4 A4 - F4 D4", "D2"),
    ("E4 - - - . B3 C4 D4", "E2"),
    ("E4 - F4 G#4 A4 - B4 C5", "A2"),
    ("B4 - A4 G#4 A4 - F4 .", "F2"),
    ("G#4 A4 G#4 F4 D4 - F4 -", "D2"),
    ("E4 - - - - . . .", "E2"),
    ("A4 . A4 B4 C5 - B4 A4", "A2"),
    ("G4 . G4 A4 B4 - A4 G4", "G2"),
    ("F4 . F4 G4 A4 - G4 F4", "F2"),
    ("G#4 - E4 - B3 - . .", "E2"),
    ("A4 C5 B4 A4 E4 - A4 -", "A2"),
    ("F4 A4 G#4 F4 D4 - F4 -", "D2"),
    ("E4 F4 G#4 B4 A4 G#4 F4 D4", "E2"),
    ("E4 - B3 - E4 - . .", "E2"),
];

pub const FANFARE: &Tune = &[("E4 G#4 B4 E5 B4 E5 - -", "E2")];

/// The bass of every bar, in semitones above its root.
const BASS: [Option<u8>; 8] = [Some(0), None, Some(12), Some(7), Some(0), None, Some(12), Some(7)];

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Rest,
    Hold,
    /// A MIDI note number: 69 is the A of 440 Hz.
    Note(u8),
}

/// The melody's step and the bass's, for each row.
pub fn rows(tune: &Tune) -> impl Iterator<Item = [Step; 2]> {
    tune.iter().flat_map(|&(melody, root)| {
        let melody = melody.split(' ').map(|word| match word {
            "." => Step::Rest,
            "-" => Step::Hold,
            name => Step::Note(note(name)),
        });
        let bass = BASS.map(|step| step.map_or(Step::Rest, |above| Step::Note(note(root) + above)));
        melody.zip(bass).map(|(melody, bass)| [melody, bass])
    })
}

/// The MIDI number of a note such as `G#4` or `Bb2`.
pub fn note(name: &str) -> u8 {
    let (letter, octave) = name.split_at(name.len() - 1);
    let natural = "C.D.EF.G.A.B".find(&letter[..1]).expect("a note's letter") as u8;
    let natural = (octave.parse::<u8>().expect("a note's octave") + 1) * 12 + natural;
    match &letter[1..] {
        "" => natural,
        "#" => natural + 1,
        "b" => natural - 1,
        _ => panic!("{name} is no note"),
    }
}

pub fn hertz(note: u8) -> f64 {
    440.0 * ((f64::from(note) - 69.0) / 12.0).exp2()
}
