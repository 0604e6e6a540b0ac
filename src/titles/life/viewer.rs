//! A run of Life, animated on a terminal.

use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent};

use super::rules::Run;
use crate::titles::console::{Canvas, Ink, Reply, Show};

const STEADY_GENERATIONS: u64 = 5;
/// The heading above the picture and the keys below it.
const TEXT_ROWS: usize = 2;

/// How many cells a character stands for. The world is taller than most terminals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Scale {
    Stars,
    HalfBlocks,
    Braille,
}

impl Scale {
    fn cells(self) -> (usize, usize) {
        match self {
            Self::Stars => (1, 1),
            Self::HalfBlocks => (1, 2),
            Self::Braille => (2, 4),
        }
    }

    /// `live` looks across and down within the character.
    fn glyph(self, live: impl Fn(usize, usize) -> bool) -> char {
        const DOTS: [(usize, usize); 8] =
            [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        let bits = |dots: &[(usize, usize)]| {
            dots.iter().rev().fold(0, |bits, &(x, y)| bits << 1 | usize::from(live(x, y)))
        };
        match self {
            Self::Stars => [' ', '*'][bits(&DOTS[..1])],
            Self::HalfBlocks => [' ', '▀', '▄', '█'][bits(&DOTS[..2])],
            Self::Braille => char::from_u32(0x2800 + bits(&DOTS) as u32).unwrap_or(' '),
        }
    }

    fn draw(self, cells: &[Vec<bool>]) -> Vec<String> {
        let (across, down) = self.cells();
        let line = |rows: &[Vec<bool>]| {
            let live = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)) == Some(&true);
            let lefts = (0..rows[0].len()).step_by(across);
            lefts.map(|left| self.glyph(|x, y| live(left + x, y))).collect()
        };
        cells.chunks(down).map(line).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Running,
    Paused,
    AskingToStop,
}

pub struct Viewer<'a> {
    run: &'a mut Run,
    centred: bool,
    state: State,
    has_asked: bool,
    window: (usize, usize),
    scale: Scale,
}

impl<'a> Viewer<'a> {
    pub fn new(run: &'a mut Run, centred: bool) -> Self {
        let (state, scale) = (State::Running, Scale::Stars);
        Self { run, centred, state, has_asked: false, window: (0, 0), scale }
    }

    /// It never zooms back in by itself, or a pattern on the verge would flicker between scales.
    fn zoom_out_to_fit(&mut self) {
        let cells = self.run.world.occupied();
        let (width, height) = (cells.first().map_or(0, Vec::len), cells.len());
        let fits = |scale: &Scale| {
            let (across, down) = scale.cells();
            width <= across * self.window.0 && height <= down * (self.window.1 - TEXT_ROWS)
        };
        let needed = [Scale::Stars, Scale::HalfBlocks].into_iter().find(fits);
        self.scale = self.scale.max(needed.unwrap_or(Scale::Braille));
    }

    fn step(&mut self) -> Reply {
        if self.run.ending().is_some() {
            return Reply::End;
        }
        self.run.advance();
        self.zoom_out_to_fit();
        Reply::Continue
    }
}

impl Show for Viewer<'_> {
    fn least_size(&self) -> (usize, usize) {
        (1, TEXT_ROWS + 1)
    }

    fn resize(&mut self, size: (usize, usize)) {
        (self.window, self.scale) = (size, Scale::Stars);
        self.zoom_out_to_fit();
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        match (self.state, key.code) {
            (State::AskingToStop, KeyCode::Char('n' | ' ') | KeyCode::Enter)
            | (State::Paused, KeyCode::Char(' ')) => self.state = State::Running,
            (State::AskingToStop, KeyCode::Char('y') | KeyCode::Esc) => return Reply::End,
            (State::AskingToStop, _) => return Reply::Beep,
            (State::Running, KeyCode::Char(' ')) => self.state = State::Paused,
            (_, KeyCode::Char('s') | KeyCode::Right) => {
                self.state = State::Paused;
                return self.step();
            }
            _ => return Reply::End,
        }
        Reply::Continue
    }

    fn tick_length(&self) -> Option<Duration> {
        (self.state == State::Running).then_some(Duration::from_millis(100))
    }

    fn tick(&mut self) -> Reply {
        let reply = self.step();
        if self.run.steady_for >= STEADY_GENERATIONS
            && !self.has_asked
            && self.run.ending().is_none()
        {
            (self.state, self.has_asked) = (State::AskingToStop, true);
        }
        reply
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (width, height) = canvas.size();
        let lines = self.scale.draw(&self.run.world.occupied());
        let spare_rows = (height - TEXT_ROWS).saturating_sub(lines.len());
        let top = 1 + if self.centred { spare_rows as i32 / 2 } else { 0 };
        for (y, line) in (top..).zip(&lines) {
            match self.centred {
                true => canvas.put_centred(y, Ink::Green, line),
                false => canvas.put((0, y), Ink::Green, line),
            }
        }
        canvas.put((0, 0), Ink::Strong, &super::heading(self.run));
        let (ink, keys) = match self.state {
            State::Running => {
                (Ink::Faint, "Space pauses   S steps   ? rules   any other key stops")
            }
            State::Paused => {
                (Ink::Warning, "Paused.   Space goes on   S steps   any other key stops")
            }
            State::AskingToStop => {
                (Ink::Warning, "The population has not changed for five generations. Stop (Y/N)?")
            }
        };
        canvas.put((0, height as i32 - 1), ink, &format!("{keys:<width$}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::titles::life::rules::World;

    fn blinker() -> Run {
        Run::new(World::new([(0, 0), (1, 0), (2, 0)]), None)
    }

    fn watch(run: &mut Run) -> Viewer<'_> {
        let mut viewer = Viewer::new(run, false);
        viewer.resize((80, 24));
        viewer
    }

    #[test]
    fn it_asks_once_whether_to_stop_after_five_steady_generations() {
        let mut run = blinker();
        let mut viewer = watch(&mut run);
        while viewer.tick_length().is_some() {
            viewer.tick();
        }
        assert_eq!((viewer.state, viewer.run.generation), (State::AskingToStop, 5));
        viewer.press(KeyCode::Char('n').into());
        assert!((0..20).all(|_| viewer.tick() == Reply::Continue));
        assert_eq!(viewer.state, State::Running);
    }

    #[test]
    fn s_takes_one_step_and_waits_and_other_keys_stop() {
        let mut run = blinker();
        let mut viewer = watch(&mut run);
        viewer.press(KeyCode::Char('s').into());
        assert_eq!((viewer.tick_length(), viewer.run.generation), (None, 1));
        assert_eq!(viewer.press(KeyCode::Char('x').into()), Reply::End);
    }

    #[test]
    fn a_tall_pattern_is_squeezed_to_fit() {
        let top_of_column = |cells| {
            let mut canvas = Canvas::new((80, 24));
            watch(&mut Run::new(World::new((0..cells).map(|y| (0, y))), None)).draw(&mut canvas);
            canvas.rows()[1].trim_end().to_owned()
        };
        assert_eq!([22, 23, 45].map(top_of_column), ["*", "█", "⡇"]);
    }
}
