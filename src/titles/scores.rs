//! The best scores, which are kept in the data folder from one run to the next.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::console::Ink;
use super::{Flow, Session};
use crate::host::files::{data_folder, read_limited};
use crate::host::text::printable;
use crate::host::writing::{Kind, UserFile};

const LARGEST_FILE: usize = 64 << 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scores {
    pub snake: u32,
    /// By the number of targets.
    pub ppong: BTreeMap<u8, Duration>,
}

impl Scores {
    fn path() -> anyhow::Result<PathBuf> {
        Ok(data_folder()?.join("best-scores.json"))
    }

    /// A file that is damaged counts as none, and goes to the history when it is replaced.
    fn stored() -> Self {
        let bytes = Self::path().and_then(|path| read_limited(&path, LARGEST_FILE, "scores"));
        bytes.ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    fn take_better(&mut self, other: &Self) {
        self.snake = self.snake.max(other.snake);
        for (&targets, &time) in &other.ppong {
            self.ppong.entry(targets).and_modify(|best| *best = time.min(*best)).or_insert(time);
        }
    }

    /// Another copy of the program may have stored better ones meanwhile.
    fn store(&mut self) -> anyhow::Result<()> {
        let stored = Self::stored();
        self.take_better(&stored);
        if *self != stored {
            let mut file = UserFile::new(&Self::path()?, Kind::Any);
            file.make_folder()?;
            file.write(&serde_json::to_vec(self)?)?;
        }
        Ok(())
    }
}

/// Plays a title that has best scores. A seeded run must repeat, so it has only its own.
pub fn keeping_scores(session: &mut Session, play: impl FnOnce(&mut Session) -> Flow) -> Flow {
    if session.is_seeded {
        return play(session);
    }
    session.scores.take_better(&Scores::stored());
    let outcome = play(session);
    if let Err(cause) = session.scores.store() {
        let trouble = printable(&format!("[The best score cannot be kept: {cause:#}]"));
        session.console.say(Ink::Warning.paint(trouble))?;
    }
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scores(snake: u32, times: &[(u8, u64)]) -> Scores {
        let ppong = times.iter().map(|&(targets, seconds)| (targets, Duration::from_secs(seconds)));
        Scores { snake, ppong: ppong.collect() }
    }

    #[test]
    fn the_highest_score_and_the_shortest_times_of_all_runs_are_kept() {
        scores(120, &[(10, 40), (1, 3)]).store().unwrap();
        scores(50, &[(10, 30), (1, 9), (5, 20)]).store().unwrap();

        assert_eq!(Scores::stored(), scores(120, &[(1, 3), (5, 20), (10, 30)]));
    }
}
