//! Which of a file's old versions are worth their room.
//!
//! The history shows a file as it stood at regular moments, which lie further apart the longer ago
//! they were. So a version that lasted overnight outlives a thousand that lasted a second.

/// A version's life as the file's contents, in seconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Life {
    pub written: u64,
    pub replaced: u64,
}

/// So many of the newest versions stay, however short their lives were.
pub const NEWEST_KEPT: usize = 30;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;

/// Up to each age, the time between those moments. Each step divides the next, so a version that
/// a later step would keep is never dropped by an earlier one.
const STEPS: [(u64, u64); 4] =
    [(2 * HOUR, 5 * MINUTE), (2 * DAY, HOUR), (60 * DAY, DAY), (u64::MAX, 30 * DAY)];

impl Life {
    pub fn length(self) -> u64 {
        self.replaced.saturating_sub(self.written)
    }

    fn spans_a_moment(self, now: u64) -> bool {
        let age = now.saturating_sub(self.replaced);
        let step = STEPS.iter().find(|&&(up_to, _)| age <= up_to).map_or(1, |&(_, step)| step);
        self.written / step != self.replaced / step
    }
}

/// Whether the version at `index` stays, among `count` with the newest first. The oldest is the
/// file as zxsnake first met it, and always does.
pub fn stays(life: Life, index: usize, count: usize, now: u64) -> bool {
    index < NEWEST_KEPT || index + 1 == count || life.spans_a_moment(now)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The versions that are left of a file that was written at these times, newest first.
    fn left_after(writes: impl IntoIterator<Item = u64>) -> Vec<Life> {
        let (mut lives, mut written) = (Vec::new(), 0);
        for now in writes {
            lives.insert(0, Life { written, replaced: now });
            let all = lives.iter().enumerate();
            let kept = all.filter(|&(index, &life)| stays(life, index, lives.len(), now));
            (lives, written) = (kept.map(|(_, &life)| life).collect(), now);
        }
        lives
    }

    #[test]
    fn a_year_of_daily_sittings_leaves_few_versions_and_the_ends_of_the_last_sixty() {
        let sitting = |day: u64| (0..720).map(move |save| day * DAY + 19 * HOUR + 7 + 5 * save);
        let lives = left_after((1..=365).flat_map(sitting));

        assert!(lives.len() < 130, "{}", lives.len());
        let has = |written| lives.iter().any(|life| life.written == written);
        assert!((305..365).all(|day| has(sitting(day).next_back().unwrap())));
        assert!(sitting(365).rev().skip(1).take(NEWEST_KEPT).all(has));
        assert!(has(0), "the first version has gone");
    }

    #[test]
    fn the_last_hour_can_be_gone_through_in_steps_of_five_minutes() {
        let lives = left_after((1..=1800).map(|save| DAY + 2 * save));

        let gaps = lives.windows(2).map(|pair| pair[0].written - pair[1].replaced);
        assert!(gaps.max().unwrap() <= 5 * MINUTE);
        assert!(lives.len() <= NEWEST_KEPT + 13);
    }
}
