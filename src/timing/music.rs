//! How steadily a tune played, judged by when the program wrote to the AY.

use crate::beta::Time;

/// Writes that follow each other this closely belong to one call of the player.
const ONE_BEAT: Time = Time::from_millis(2);
/// Fewer beats than this are a program setting up or silencing the chip, and not a tune.
const FEWEST_BEATS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Music {
    /// How many more frames passed than the player was called.
    pub missed: u64,
    /// From one call to the next. It is one frame when all is well.
    pub longest_gap: Time,
}

/// When the player was called.
#[derive(Default)]
pub(super) struct Beats {
    times: Vec<Time>,
    last_write: Option<Time>,
}

impl Beats {
    pub fn note_write(&mut self, now: Time) {
        if self.last_write.replace(now).is_none_or(|last| now - last > ONE_BEAT) {
            self.times.push(now);
        }
    }

    /// Judges the tune from its first beat after `start`, up to `end`. A tune that never plays
    /// again has not faltered but finished.
    pub fn music(&self, start: Time, end: Time, frame: Time) -> Option<Music> {
        let mut beats: Vec<_> = self.times.iter().filter(|t| (start..=end).contains(t)).collect();
        // Nor is a lone write long before the tune begins a part of it.
        let in_tempo = |run: &[&Time]| *run[FEWEST_BEATS - 1] - *run[0] < frame * 10;
        beats.drain(..beats.windows(FEWEST_BEATS).position(in_tempo)?);
        let end = end.min(*self.times.last()?);
        let frames = (end - *beats[0]).as_nanos() / frame.as_nanos();
        let missed = frames.saturating_sub(beats.len() as u64 - 1);
        beats.push(&end);
        let longest_gap = beats.windows(2).map(|pair| *pair[1] - *pair[0]).max()?;
        Some(Music { missed, longest_gap })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(beat_millis: impl IntoIterator<Item = u64>, end_millis: u64) -> Option<Music> {
        let mut beats = Beats::default();
        for millis in beat_millis {
            for register in 0..14 {
                beats.note_write(Time::from_micros(millis * 1000 + register * 20));
            }
        }
        beats.music(Time::ZERO, Time::from_millis(end_millis), Time::from_millis(20))
    }

    #[test]
    fn a_beat_in_every_frame_misses_nothing() {
        let music = judge((0..50).map(|frame| frame * 20), 990);

        assert_eq!(music, Some(Music { missed: 0, longest_gap: Time::from_millis(20) }));
    }

    #[test]
    fn frames_without_a_beat_are_counted_and_timed() {
        let frames = (0..50).filter(|frame| !(10..13).contains(frame));

        let music = judge(frames.map(|frame| frame * 20), 990);

        assert_eq!(music, Some(Music { missed: 3, longest_gap: Time::from_millis(80) }));
    }

    #[test]
    fn a_silence_at_the_end_of_the_load_counts_only_if_the_tune_comes_back() {
        let opening = || (0..10).map(|frame| frame * 20);

        assert_eq!(judge(opening(), 1000).unwrap().missed, 0);
        assert_eq!(judge(opening().chain([1010]), 1000).unwrap().missed, 41);
    }

    #[test]
    fn silencing_the_chip_is_no_tune_and_no_part_of_one() {
        assert_eq!(judge([0, 20], 5000), None);
        let late_tune = (250..260).map(|frame| frame * 20);
        assert_eq!(judge([0].into_iter().chain(late_tune), 5190).unwrap().missed, 0);
    }
}
