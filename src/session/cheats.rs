//! The cheats that are on offer, and those that wait for the game to load.

use std::time::Duration;

use anyhow::{Context, bail, ensure};

use crate::spectrum::{Cheat, Machine};

/// A game that has read its keys in so many frames since anything was loaded is running.
const FRAMES_OF_PLAY: u32 = 25;

#[derive(Default)]
pub(super) struct Cheats {
    pub list: Vec<Cheat>,
    /// For each that has been applied, what undoes it.
    undoing: Vec<Option<Cheat>>,
    /// Each with its value. They are applied after every load, since any may be the game's last.
    standing: Vec<(usize, Option<u8>)>,
    /// How far the tape and the disks had come in the last frame.
    progress: (Duration, u64),
    frames_of_play: u32,
}

impl Cheats {
    /// Returns what to tell the user.
    pub fn add(&mut self, cheats: Vec<Cheat>) -> Option<String> {
        let count = self.list.len();
        for cheat in cheats {
            if !self.list.contains(&cheat) {
                self.list.push(cheat);
            }
        }
        self.undoing.resize(self.list.len(), None);
        (self.list.len() > count).then(|| format!("Cheats, for F1 or --cheat: {}", self.names()))
    }

    /// By its number from 1, its name, or a part that only its name has.
    pub fn find(&self, wanted: &str) -> anyhow::Result<usize> {
        ensure!(!self.list.is_empty(), "There are no cheats; name a .pok file after the game");
        let text = wanted.trim().to_lowercase();
        let names = || self.list.iter().map(|cheat| cheat.name.to_lowercase()).enumerate();
        let by_number = text.parse().ok().filter(|it| (1..=self.list.len()).contains(it));
        let by_name = || names().find(|(_, name)| *name == text).map(|(index, _)| index);
        let by_part: Vec<_> = names().filter(|(_, name)| name.contains(&text)).collect();
        match (by_number.map(|number| number - 1).or_else(by_name), &by_part[..]) {
            (Some(index), _) | (None, &[(index, _)]) => Ok(index),
            (None, []) => bail!("No cheat is called {wanted}; choose from {}", self.names()),
            _ => bail!("Several cheats are called {wanted}; choose from {}", self.names()),
        }
    }

    pub fn is_on(&self, index: usize, machine: &Machine) -> bool {
        self.undoing.get(index).is_some_and(Option::is_some) && self.list[index].holds_in(machine)
    }

    /// Returns what to tell the user.
    pub fn apply(
        &mut self,
        index: usize,
        value: Option<u8>,
        machine: &mut Machine,
    ) -> anyhow::Result<String> {
        self.check(index, value)?;
        let was_on = self.is_on(index, machine);
        let undoing = self.list[index].apply(value.unwrap_or(0), machine);
        if !was_on {
            self.undoing[index] = Some(undoing);
        }
        Ok(format!("Cheat on: {}", self.list[index].name))
    }

    /// Returns what to tell the user.
    pub fn undo(&mut self, index: usize, machine: &mut Machine) -> Option<String> {
        self.standing.retain(|&(standing, _)| standing != index);
        let is_on = self.is_on(index, machine);
        let undoing = self.undoing.get_mut(index)?.take().filter(|_| is_on)?;
        Some(format!("Cheat off: {}", undoing.apply(0, machine).name))
    }

    /// Has it applied whenever the game has loaded, which a snapshot has from the start.
    pub fn stand(&mut self, index: usize, value: Option<u8>) -> anyhow::Result<()> {
        self.check(index, value)?;
        self.standing.push((index, value));
        Ok(())
    }

    /// Call before each frame. Returns the standing cheats, if now is their time.
    pub fn due(&mut self, machine: &Machine) -> Vec<(usize, Option<u8>)> {
        if self.standing.is_empty() {
            return Vec::new();
        }
        let commands = machine.beta().map_or(0, |beta| beta.work_counts().commands);
        let progress = (machine.tape_position().elapsed, commands);
        if std::mem::replace(&mut self.progress, progress) != progress {
            self.frames_of_play = 0;
        }
        let counts = machine.is_reading_keys() && self.frames_of_play < FRAMES_OF_PLAY;
        self.frames_of_play += u32::from(counts);
        let is_time = counts && self.frames_of_play == FRAMES_OF_PLAY;
        let is_needed = |&(index, _): &(usize, _)| is_time && !self.is_on(index, machine);
        self.standing.iter().copied().filter(is_needed).collect()
    }

    fn check(&self, index: usize, value: Option<u8>) -> anyhow::Result<()> {
        let cheat = self.list.get(index).context("There is no such cheat")?;
        let number = index + 1;
        ensure!(
            value.is_some() || !cheat.asks_for_value(),
            "The cheat {} needs a value from 0 to 255, as in --cheat {number}=9",
            cheat.name
        );
        Ok(())
    }

    fn names(&self) -> String {
        let names =
            self.list.iter().zip(1..).map(|(cheat, number)| format!("{number} {}", cheat.name));
        names.collect::<Vec<_>>().join(", ")
    }
}
