//! "Nine Cards", for LOGIC and the puzzles: a slow waltz for bell and flute, with no drums. It starts
//! in the Dorian mode on A, brightens into G major, and passes through a shadow on its way back.

use crate::music::notation::{Section, Tune};

pub const TUNE: Tune = Tune {
    frames_in_a_row: 9,
    rows_in_a_bar: 12,
    sections: &[
        OPENING,
        QUESTION,
        REPLY,
        DAYLIGHT,
        SHADOW,
        MUSIC_BOX,
        Section { harmony: DESCANT, ..DAYLIGHT },
        Section { harmony: "v4 echo:3", ..REPLY },
        CLOSE,
    ],
};

const BROKEN_CHORDS: &str = "@round ^E2 v2 1:2 5 8 10 8 5";
const WALTZ: &str = "@round ^E2 v1 1:8 5:4";
const HELD_CHORDS: &str = "@strings ^G3 v1 X:12";

const OPENING: Section = Section {
    chords: "Am D Am D",
    raised: 0,
    lead: "@bell v1 .:12 | .:6 F#5:2 A5:4 | E5:12 | .:6 D5:2 B4:4",
    rhythm: BROKEN_CHORDS,
    harmony: "v3 echo:3",
};

const QUESTION: Section = Section {
    chords: "Am D G Em F C Dm E",
    raised: 0,
    lead: "@bell E5:6 A5:2 B5 C6 | A5:6 F#5:2 D5:4 | D5:6 G5:2 A5 B5 | G5:6 E5:2 B4:4 \
        | C5 F5 A5 | G5:6 E5:2 C5:4 | D5 F5:2 E5 D5 A4 | B4:12",
    rhythm: BROKEN_CHORDS,
    harmony: "v4 echo:3",
};

const REPLY: Section = Section {
    chords: "Am D G Em F G Asus Am",
    raised: 0,
    lead: "@flute E5:6 A5:2 B5 C6 | D6:6 A5:2 F#5:4 | G5:6 B5:2 C6 D6 | E6:6 B5:2 G5:4 \
        | A5 C6:6 A5:2 | B5:4 G5 D5 | E5:6 D5:2 E5:4 | A4:10 .:2",
    rhythm: WALTZ,
    harmony: "@stab ^A3 v4 .:4 X X",
};

const DAYLIGHT: Section = Section {
    chords: "C D Bm Em C D Gsus G",
    raised: 0,
    lead: "@flute G5:4 E5:2 G5 C6:4 | A5:8 F#5:2 A5 | B5:4 F#5:2 B5 D6:4 | B5:8 G5:4 \
        | E6 D6:2 C6 B5 C6 | D6:6 A5:2 F#5:4 | G5 C6 D6 | B5:10 .:2",
    rhythm: BROKEN_CHORDS,
    harmony: HELD_CHORDS,
};

const DESCANT: &str = "@bell v2 .:4 C5 E5 | F#5 D5 A4 | .:4 D5 F#5 | G5 E5 B4 \
    | G5:8 E5:4 | F#5:8 D5:4 | D5 G5 C5 | D5:12";

const SHADOW: Section = Section {
    chords: "Em Cm G Gm Dm Bb Esus E",
    raised: 0,
    lead: "@reed v2 B4:8 G4:4 | C5:6 Eb5:2 G5:4 | D5:8 B4:4 | Bb4:6 D5:2 G5:4 \
        | F5:6 E5:2 D5:4 | D5 F5 Bb5 | A5:8 B5:4 | G#5:10 .:2",
    rhythm: "@round ^E2 v1 1:10 tick:2",
    harmony: "@pluck ^E3 v4 8:2 5 10 5 12 10",
};

const MUSIC_BOX: Section = Section {
    lead: "@bell v1 A5:2 E5 A5 C6 E6 C6 | D6 A5 F#5 A5 D6 F#6 | G6 D6 B5 D6 G5 B5 \
        | E6 B5 G5 B5 E5:4 | F5:2 A5 C6 F6 E6 C6 | E6 C6 G5 E5 G5 C6 \
        | D6 A5 F5 A5 D6 C6 | B5 G#5 E5 G#5 B5:4",
    rhythm: WALTZ,
    ..QUESTION
};

const CLOSE: Section = Section {
    chords: "F C Dm Esus,E",
    raised: 0,
    lead: "@bell v1 A5:8 C6:4 | G5:8 E5:4 | F5:8 D5:4 | E5:12",
    rhythm: "@round ^E2 v1 1:12",
    harmony: HELD_CHORDS,
};
