//! "Tail Chase", for battles: a driving verse in D minor and a chorus in F. After a prowl at half
//! speed and a solo, the chorus comes back a tone higher.

use crate::music::notation::{Section, Tune};

pub const TUNE: Tune = Tune {
    frames_in_a_row: 5,
    rows_in_a_bar: 16,
    sections: &[
        RIFF,
        VERSE,
        SECOND_VERSE,
        BRIDGE,
        CHORUS,
        CHORUS_ENDING,
        PROWL,
        SOLO,
        CLIMB,
        Section { raised: 2, ..CHORUS },
        Section { raised: 2, harmony: "v3 echo:3", ..CHORUS_ENDING },
        WAY_BACK,
    ],
};

const GALLOP: &str = "@bass ^C2 kick:1 1 1 8 snare:2 1:1 1 kick 1 8 1 snare:2 5:1 8";
const FOUR_TO_THE_BAR: &str = "@short_buzz ^G1 kick:2 8 snare 1:1 8 kick:2 8 snare 5:1 hat";
const STABS: &str = "@stab ^A3 X:3 X X:4 X:2 X X";
const RUNNING: &str = "@pluck ^F3 v2 1:1 5 8 10 12 10 8 5 1 5 8 10 12 10 8 5";

const RIFF: Section = Section {
    chords: "Dm Dm Dm Bb,A",
    raised: 0,
    lead: "@staccato D4:3 D4 F4:2 D4 G4 G#4 A4 | D4:3 D4 F4:2 D4 C5 A4:4 \
        | D5:3 D5 F5:2 D5 G5 G#5 A5 | @brass Bb5:3 F5 D5:2 A5:3 E5 C#5:2",
    rhythm: "@buzz ^G1 crash:3 1 1:2 kick 1 1 hat | kick:3 1 1:2 kick 1 snare hat \
        | kick:3 1 1:2 kick 1 snare hat | kick 1 snare 1 snare:1 snare tom tom snare snare tom tom",
    harmony: "v4 echo:2",
};

const VERSE: Section = Section {
    chords: "Dm Dm Bb C Dm Dm Gm A",
    raised: 0,
    lead: "@brass D5:3 D5 A5:2 . G5 F5 E5 | F5:3 E5 D5:2 A4:6 .:2 \
        | Bb4:3 D5 F5:2 Bb5:4 A5:2 G5 | G5:3 E5 C5:2 E5:4 G5 \
        | D5:3 D5 A5:2 . G5 F5 G5 | A5:3 C6 D6:2 A5:6 F5:2 \
        | G5:3 Bb5 A5:2 G5 F5 E5 D5 | E5:6 C#5:2 A4:4 .",
    rhythm: GALLOP,
    harmony: STABS,
};

const SECOND_VERSE: Section = Section {
    chords: "Dm Dm Bb C Gm Bb A Dm",
    lead: "@brass D5:3 D5 A5:2 . G5 F5 E5 | F5:3 E5 D5:2 A4:6 .:2 \
        | Bb4:3 D5 F5:2 Bb5:4 A5:2 G5 | G5:3 E5 G5:2 C6:8 \
        | D6:3 Bb5 G5:2 D6 C6 Bb5 A5 | Bb5:3 F5 D5:2 F5:4 Bb5 \
        | A5:3 G5 F5:2 E5 F5 E5 C#5 | D5:12 .:4",
    harmony: RUNNING,
    ..VERSE
};

/// The lead calls, and the harmony answers.
const BRIDGE: Section = Section {
    chords: "Gm Gm Dm Dm Eb Eb Asus A",
    raised: 0,
    lead: "@reed G5:2 G5 Bb5 G5 D6:8 | -:4 .:12 | F5:2 F5 A5 F5 D6:8 | -:4 .:12 \
        | G5:2 G5 Bb5 G5 Eb6:8 | D6:4 C6 Bb5 G5 | A5:8 D6 | C#6:8 E6:4 .",
    rhythm: "@buzz ^G1 kick:1 1:2 1:3 1:2 snare 1 kick:1 1 hat hat",
    harmony: "v1 @shimmer ^G3 X:16 | @pluck D5:1 C5 Bb4 A4 G4:2 Bb4 D5 G5 D5:4 \
        | @shimmer X:16 | @pluck A4:1 G4 F4 E4 D4:2 F4 A4 D5 A4:4 \
        | @shimmer X:16 | X | v0 X | @stab X:2 X X X X:1 X X X X X X X",
};

const CHORUS: Section = Section {
    chords: "Bb C F Dm Bb C Asus A",
    raised: 0,
    lead: "@reed F5:4 Bb5 D6:6 C6:2 | C6:6 G5:2 E5:4 G5 | A5:6 C6:2 F6:4 E6 | D6:10 A5:2 G5 A5 \
        | Bb5:6 A5:2 Bb5:4 D6 | C6:6 Bb5:2 A5:4 G5 | A5:6 E5:2 A5:4 D6 | C#6:12 .:4",
    rhythm: FOUR_TO_THE_BAR,
    harmony: "@stab ^C4 .:2 X:4 X X X:2",
};

const CHORUS_ENDING: Section = Section {
    chords: "Bb C F Dm Gm A Dm Dm",
    lead: "@reed F5:4 Bb5 D6:6 C6:2 | C6:6 G5:2 E5:4 G5 | A5:6 C6:2 F6:4 E6 | D6:10 D6:2 E6 F6 \
        | G6:6 F6:2 D6:4 Bb5 | E6:6 D6:2 C#6:4 A5 | D6:16 | -:8 .",
    harmony: RUNNING,
    ..CHORUS
};

const PROWL: Section = Section {
    chords: "Dm Dm Eb Dm Dm Dm Eb A",
    raised: 0,
    lead: "@bell A4:4 D5 Eb5:2 D5:6 | .:4 A4:2 Bb4 A4 G#4 A4:4 | G4 Bb4 Eb5:2 D5 Bb4:4 | A4:16 \
        | A5:4 D6 Eb6:2 D6:6 | .:4 A5:2 Bb5 A5 G#5 A5:4 | G5 Bb5 Eb6:2 G6 Eb6:4 | E6:8 C#6",
    rhythm: "@buzz ^G1 kick:1 1:5 1:2 snare:4 1:2 tick",
    harmony: "v3 echo:3",
};

const SOLO: Section = Section {
    chords: "Dm Gm C F Bb Edim A A",
    raised: 0,
    lead: "@pluck D5:1 E5 F5 G5 A5:2 F5 D6 A5 F5:1 G5 A5:2 \
        | Bb5:1 A5 G5 A5 Bb5:2 D6 G6 D6 Bb5:1 A5 G5:2 \
        | C5:1 D5 E5 F5 G5:2 E5 C6 G5 E5:1 F5 G5:2 \
        | A5:1 G5 F5 G5 A5:2 C6 F6 C6 A5:1 G5 F5:2 \
        | D6:1 Bb5 F5 Bb5 D6 Bb5 F5 Bb5 F6 D6 Bb5 D6 F6 E6 D6 C6 \
        | Bb5 G5 E5 G5 Bb5 G5 E5 G5 E6 Bb5 G5 Bb5 E6 D6 C#6 Bb5 \
        | A5 Bb5 A5 G5 F5 G5 F5 E5 D5 E5 D5 C#5 Bb4 C#5 E5 G5 | @brass A5:12 .:4",
    rhythm: GALLOP,
    harmony: "@shimmer ^A3 X:16",
};

const CLIMB: Section = Section {
    chords: "Gm Am Bb B",
    raised: 0,
    lead: "@brass ^G4 1:3 3 5:2 8:8",
    rhythm: "@bass ^C2 kick:2 1 kick 1 kick 1 kick 1 | kick 1 kick 1 kick 1 kick 1 \
        | snare 1 snare 1 snare 1 snare 1 \
        | snare:1 snare 1 1 snare snare 1 1 snare snare snare snare tom tom tom tom",
    harmony: "@stab ^D4 X:2 X X X X X X X",
};

const WAY_BACK: Section = Section {
    chords: "C Bb Asus A",
    raised: 0,
    lead: "@brass E6:3 C6 G5:2 E5:8 | D6:3 Bb5 F5:2 D5:8 | E5:3 A5 D6:2 E6:8 | C#6:3 A5 E5:2 .:8",
    rhythm: "@buzz ^G1 crash:4 1:12 | crash:4 1:12 | crash:4 1:12 \
        | kick:3 kick kick:2 snare:1 snare snare snare tom tom tom tom",
    harmony: "@shimmer ^C4 X:16",
};
