//! How fast the machine runs backwards while the key is held.

/// The speed doubles each time that the key has been held for this many more frames.
const FRAMES_AT_ONE_SPEED: u32 = 75;
const MOST_DOUBLINGS: u32 = 4;

#[derive(Default)]
pub struct Rewinding {
    held_frames: u32,
    gone_back: u64,
    at_the_start: bool,
}

impl Rewinding {
    /// How many frames to go back by in the next frame of real time.
    pub fn next_step(&mut self) -> u64 {
        let doublings = (self.held_frames / FRAMES_AT_ONE_SPEED).min(MOST_DOUBLINGS);
        self.held_frames = self.held_frames.saturating_add(1);
        1 << doublings
    }

    pub fn note_step(&mut self, frames: u64) {
        self.gone_back += frames;
        self.at_the_start = frames == 0;
    }

    pub fn label(&self) -> String {
        let seconds = self.gone_back / 50;
        let state = if self.at_the_start { "NO FURTHER" } else { "REWIND" };
        format!("{state} -{}:{:02}", seconds / 60, seconds % 60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_begins_at_the_speed_of_play_and_crosses_five_minutes_in_under_half_a_minute() {
        let mut rewinding = Rewinding::default();
        let mut hold = |frames| {
            for _ in 0..frames {
                let step = rewinding.next_step();
                rewinding.note_step(step);
            }
            rewinding.label()
        };

        assert_eq!(hold(50), "REWIND -0:01");
        assert!(hold(1150).starts_with("REWIND -5:"));
    }
}
