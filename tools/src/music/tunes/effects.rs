//! The effects. Each has a part for the channels that it takes from the tune, counted in frames.

use crate::music::Effect;
use crate::music::notation::CHANNELS;

pub fn parts(effect: Effect) -> [&'static str; CHANNELS] {
    match effect {
        Effect::Bite => ["", "", "bite:7"],
        Effect::Flinch => ["", "", "bite:7 yelp:8"],
        Effect::Round => ["", "", "@brass A5:5 . A5 . @bell D6:25"],
        Effect::Victory => [
            "@brass A4:5 D5 F#5 A5:15 F#5:5 A5:25 Bb5:15 A5:5 Bb5:10 C6:15 Bb5:5 C6:10 \
            @reed D6:50 @bell D6:40",
            "@bass snare:5 snare snare D2:15 A2:5 D3:25 kick:5 Bb1:25 kick:5 C2:15 snare:5 snare \
            crash:10 @buzz D2:40 @round D2",
            "@brass v2 .:15 F#5:15 D5:5 F#5:25 F5:15 F5:5 F5:10 G5:15 G5:5 G5:10 \
            @pluck F#5:5 A5 D6 F#6 A5 D6 F#6 A6 D6 F#6 @bell A6:40",
        ],
        Effect::Success => [
            "@brass G5:5 C6 E6 @bell G6:50",
            "@round C3:10 G3:5 C4:50",
            "@brass v2 E5:5 G5 C6 @bell E6:50",
        ],
        Effect::Defeat => [
            "@reed A4:15 G#4 G4 @flute F#4:45",
            "@round D3:15 C#3 C3 B2:45",
            "@reed v2 F4:15 E4 Eb4 @flute D4:45",
        ],
    }
}
