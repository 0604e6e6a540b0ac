//! "The Charmer", for the menus: the loader's theme in the snake charmer's scale on E, over hand
//! drums. It opens out into C major, and comes home by way of a solo.

use crate::music::notation::{Section, Tune};

pub const TUNE: Tune = Tune {
    frames_in_a_row: 6,
    rows_in_a_bar: 16,
    sections: &[
        OPENING,
        Section { rhythm: DRONE, harmony: "v4 echo:3", ..THEME },
        THEME,
        ANSWER,
        SONG,
        SONG_ENDING,
        DRUM_BREAK,
        SOLO,
        Section { harmony: DESCANT, ..ANSWER },
        Section { rhythm: DANCE, harmony: THIRDS_BELOW, ..THEME },
    ],
};

const DRONE: &str = "@buzz ^A1 1:6 tek:2 1:4 tek:2 tick";
const HAND_DRUMS: &str = "@bass ^D2 kick:1 1 tek:2 1 tek kick:1 1 5:2 tek 8:1 tick";
const DANCE: &str = "@short_buzz ^A1 kick:1 1 1:2 snare 1:1 8 kick 1 5:2 snare 8:1 hat";
const OFF_BEATS: &str = "@stab ^B3 v1 .:2 X:4 X X X:2";

const OPENING: Section = Section {
    chords: "E E F E",
    raised: 0,
    lead: "@bell B4:2 E5 F5 G#5 B5:8 | A5:2 G#5 F5 G#5 E5:8 | C6:2 B5 A5 F5 A5:4 C6 | B5:12 .:4",
    rhythm: "@buzz ^A1 1:16 | 1 | 1 | 1:8 tek:2 tek:1 tek tom:2 tom",
    harmony: "v3 echo:3",
};

const THEME: Section = Section {
    chords: "E E Dm E Am F Dm E",
    raised: 0,
    lead: "@reed E5:4 F5:2 G#5 A5:4 G#5:2 F5 | E5:6 B4:2 E5:1 F5 E5:4 .:2 \
        | D5:4 E5:2 F5 A5:4 F5:2 D5 | E5:8 .:2 B4 C5 D5 \
        | E5:4 F5:2 G#5 A5:4 B5:2 C6 | B5:4 A5:2 G#5 A5:4 F5:2 . \
        | G#5:1 A5 G#5:2 F5 E5 D5:4 F5 | E5:12 .:4",
    rhythm: HAND_DRUMS,
    harmony: OFF_BEATS,
};

const THIRDS_BELOW: &str = "@reed v2 B4:4 D5:2 E5 F5:4 E5:2 D5 | B4:6 G#4:2 B4:6 .:2 \
    | A4:4 C5:2 D5 F5:4 D5:2 A4 | G#4:8 .:2 G#4 A4 B4 \
    | C5:4 D5:2 E5 E5:4 G#5:2 A5 | F5:6 E5:2 F5:4 C5:2 . \
    | D5:6 C5:2 A4:4 D5 | G#4:12 .:4";

const ANSWER: Section = Section {
    chords: "Am G F E Am Dm E E",
    raised: 0,
    lead: "@brass A5:2 . A5 B5 C6:4 B5:2 A5 | G5 . G5 A5 B5:4 A5:2 G5 \
        | F5 . F5 G5 A5:4 G5:2 F5 | G#5:4 E5 B4 . \
        | A5:2 C6 B5 A5 E5:4 A5 | F5:2 A5 G#5 F5 D5:4 F5 \
        | E5:2 F5 G#5 B5 A5 G#5 F5 D5 | E5:4 B4 E5 .",
    rhythm: DANCE,
    harmony: "@pluck ^D3 v2 8:1 5 8 10 12 10 8 5 8 5 8 10 12 15 12 10",
};

const DESCANT: &str = "@flute v1 E6:16 | D6 | C6 | B5:8 G#5 | C6:16 | D6:8 A5 | B5:16 | G#5:12 .:4";

const SONG: Section = Section {
    chords: "F G C Am Dm G C E",
    raised: 0,
    lead: "@flute A5:6 G5:2 F5:4 C5 | D5:6 E5:2 G5:8 | E5:6 G5:2 C6:4 B5 | A5:12 E5:4 \
        | F5:6 A5:2 D6:4 C6 | B5:6 A5:2 G5:4 D5 | E5 G5 C6:6 D6:2 | B5:8 G#5:4 .",
    rhythm: "@round ^C2 1:6 5:2 8:4 tick:2 5",
    harmony: "@strings ^A3 X:16",
};

const SONG_ENDING: Section = Section {
    chords: "F G Em Am Dm F Esus E",
    raised: 0,
    lead: "@reed A5:6 G5:2 F5 G5 A5 C6 | D6:6 B5:2 G5:8 | B5:6 G5:2 E5 G5 B5 D6 | C6:6 B5:2 A5:8 \
        | A5:4 F5:2 A5 D6:4 E6 | F6:6 E6:2 C6:4 A5 | B5:8 A5 | G#5:12 .:4",
    rhythm: "@bass ^C2 kick:1 1:3 hat:2 1 snare 5 8 hat",
    harmony: "@shimmer ^C4 X:6 X:2 v2 X v0 X:4 v2 X:2",
};

const DRUM_BREAK: Section = Section {
    chords: "E E F E",
    raised: 0,
    lead: "@staccato .:8 E4:2 F4 G#4:4 | .:8 B4:2 A4 G#4:4 | .:8 C5:2 B4 A4:4 \
        | B4:1 C5 D5 E5 F5 G#5 A5 B5 .:8",
    rhythm: "@buzz ^A1 crash:4 1:2 1:1 8 1:8 | kick:2 1 1 1:1 8 1:8 | kick:2 1 1 1:1 8 1:8 \
        | 1:8 tom:1 tom tom:2 snare:1 snare snare snare",
    harmony: "tek:2 tek:1 tek tom:2 tek .:2 tick tick:1 tick tek:2",
};

const SOLO: Section = Section {
    chords: "Am Am G G F Dm E E",
    raised: 0,
    lead: "@pluck A5:1 G#5 A5 B5 C6:2 A5 E5 A5 C6:1 B5 A5:2 | E6:3 D6:1 C6 B5 A5 B5 C6:2 A5 E5:4 \
        | G5:1 F#5 G5 A5 B5:2 G5 D5 G5 B5:1 A5 G5:2 | D6:3 C6:1 B5 A5 G5 A5 B5:2 G5 D5:4 \
        | F5:1 A5 C6 A5 F6:2 C6 E6:1 D6 C6 B5 A5:2 C6 | D5:1 F5 A5 F5 D6:2 A5 C6:1 B5 A5 G#5 F5:2 A5 \
        | G#5:1 A5 B5 C6 B5 A5 G#5 F5 G#5 A5 G#5 F5 E5 F5 E5 D5 | E5:2 G#5 B5 D6 E6:8",
    rhythm: HAND_DRUMS,
    harmony: "v4 echo:3",
};
