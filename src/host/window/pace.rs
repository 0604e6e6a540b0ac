//! Frame times from absolute deadlines, so that the errors of single sleeps never add up.

use std::time::{Duration, Instant};

/// Further behind than this, as after a suspend, the lost time is written off and not raced through.
const MOST_LAG: Duration = Duration::from_millis(200);

pub struct Pace {
    deadline: Instant,
}

impl Pace {
    pub fn starting(now: Instant) -> Self {
        Self { deadline: now }
    }

    /// Books a frame that lasts `duration`, if it is time for one.
    pub fn take_frame(&mut self, now: Instant, duration: Duration) -> bool {
        if now < self.deadline {
            return false;
        }
        if now - self.deadline > MOST_LAG {
            self.deadline = now;
        }
        self.deadline += duration;
        true
    }

    pub fn time_to_next_frame(&self, now: Instant) -> Duration {
        self.deadline.saturating_duration_since(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_millis(20);

    fn frames_due(pace: &mut Pace, now: Instant) -> usize {
        std::iter::from_fn(|| pace.take_frame(now, FRAME).then_some(())).count()
    }

    #[test]
    fn late_wake_ups_do_not_slow_the_machine() {
        let start = Instant::now();
        let (mut pace, mut now, mut frames) = (Pace::starting(start), start, 0);

        while now < start + Duration::from_secs(60) {
            frames += frames_due(&mut pace, now);
            now += pace.time_to_next_frame(now) + Duration::from_millis(3);
        }

        assert_eq!(frames, 3000);
    }

    #[test]
    fn a_hiccup_is_made_up_and_a_suspend_is_not() {
        let start = Instant::now();

        assert_eq!(frames_due(&mut Pace::starting(start), start + 4 * FRAME), 5);
        assert_eq!(frames_due(&mut Pace::starting(start), start + Duration::from_secs(60)), 1);
    }
}
