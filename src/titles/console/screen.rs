//! The one full-screen loop. It owns the clock and the terminal; a [`Show`] sees only keys and
//! ticks, so that tests can drive it without either.

use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};

use super::terminal::{self, Terminal};
use super::{Canvas, Ink};
use crate::host::terminal::FullScreen;
use crate::titles::{Flow, Stop};

/// Ticks shorter than this share a frame.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);
/// After a stall the game goes on from where it was, instead of racing to catch up.
const MOST_LAG: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Continue,
    Beep,
    End,
}

pub trait Show {
    /// Whether `?` brings up the rules, or is a key like any other.
    const OFFERS_RULES: bool = true;

    fn least_size(&self) -> (usize, usize) {
        (80, 24)
    }

    /// Called before the first frame, and whenever the window changes.
    fn resize(&mut self, _size: (usize, usize)) {}

    /// The game is about to be hidden, and should wait for the player when it comes back.
    fn pause(&mut self) {}

    /// Gets every key but those that leave (`Q`, Ctrl-C and Ctrl-D). Letters come in lower case.
    fn press(&mut self, key: KeyEvent) -> Reply;

    /// The time until the next tick, or `None` while waiting for a key.
    fn tick_length(&self) -> Option<Duration>;

    fn tick(&mut self) -> Reply;

    fn draw(&self, canvas: &mut Canvas);
}

pub fn run(terminal: &Terminal, show: &mut impl Show, rules: &str) -> Flow {
    let _full_screen = FullScreen::enter()?;
    let mut stage = Stage::new(show, rules, terminal::size());
    let mut on_screen = None;
    let mut last_tick = Instant::now();
    loop {
        on_screen = Some(present(stage.picture(), on_screen, terminal.colour)?);
        let length = stage.tick_length();
        let wait = |length: Duration| length.saturating_sub(last_tick.elapsed());
        if length.map_or(Ok(true), |length| event::poll(wait(length).max(SHORTEST_FRAME)))? {
            let event = event::read()?;
            if let Event::Resize(..) = event {
                stage.resize(terminal::size());
                on_screen = None;
            } else if let Some(key) = terminal::key_of(&event)
                && ends(stage.press(key)?)?
            {
                return Ok(());
            }
        }
        if length.is_none() {
            last_tick = Instant::now();
        }
        while let Some(length) = stage.tick_length().filter(|&due| last_tick.elapsed() >= due) {
            last_tick += length;
            if last_tick.elapsed() > MOST_LAG {
                last_tick = Instant::now();
            }
            if ends(stage.show.tick())? {
                return Ok(());
            }
        }
    }
}

fn ends(reply: Reply) -> Flow<bool> {
    if reply == Reply::Beep {
        terminal::send(b"\x07")?;
    }
    Ok(reply == Reply::End)
}

fn present(picture: Canvas, on_screen: Option<Canvas>, colour: bool) -> Flow<Canvas> {
    let mut codes = Vec::new();
    if on_screen.is_none() {
        queue!(codes, Clear(ClearType::All))?;
    }
    let old = on_screen.unwrap_or_else(|| Canvas::new(picture.size()));
    codes.extend(picture.changes_from(&old, colour).bytes());
    terminal::send(&codes)?;
    Ok(picture)
}

/// A show, and the two things that can stand in front of it: its rules and a window too small.
struct Stage<'a, S> {
    show: &'a mut S,
    rules: &'a str,
    size: (usize, usize),
    reading_rules: bool,
}

impl<'a, S: Show> Stage<'a, S> {
    fn new(show: &'a mut S, rules: &'a str, size: (usize, usize)) -> Self {
        let mut stage = Self { show, rules, size, reading_rules: false };
        stage.resize(size);
        stage
    }

    fn fits(&self) -> bool {
        let (columns, rows) = self.show.least_size();
        self.size.0 >= columns && self.size.1 >= rows
    }

    fn resize(&mut self, size: (usize, usize)) {
        self.size = size;
        if self.fits() { self.show.resize(size) } else { self.show.pause() }
    }

    fn tick_length(&self) -> Option<Duration> {
        self.show.tick_length().filter(|_| self.fits() && !self.reading_rules)
    }

    fn press(&mut self, mut key: KeyEvent) -> Flow<Reply> {
        if let KeyCode::Char(letter) = &mut key.code {
            letter.make_ascii_lowercase();
        }
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c' | 'd'), true) | (KeyCode::Char('q'), false) => {
                return Err(Stop::Quit);
            }
            _ if !self.fits() => {}
            _ if self.reading_rules => self.reading_rules = false,
            (KeyCode::Char('?'), _) if S::OFFERS_RULES => {
                self.show.pause();
                self.reading_rules = true;
            }
            _ => return Ok(self.show.press(key)),
        }
        Ok(Reply::Continue)
    }

    fn picture(&self) -> Canvas {
        let mut canvas = Canvas::new(self.size);
        if !self.fits() {
            let (columns, rows) = self.show.least_size();
            let middle = self.size.1 as i32 / 2;
            canvas.put_centred(middle - 1, Ink::Warning, "The window is too small.");
            canvas.put_centred(
                middle,
                Ink::Plain,
                &format!("Make it {columns}x{rows}, or press Q."),
            );
        } else if self.reading_rules {
            canvas.centre_on((80, 24));
            for (y, line) in (0..).zip(self.rules.lines()) {
                canvas.put((0, y), if y == 0 { Ink::Title } else { Ink::Plain }, line);
            }
            canvas.put((0, 23), Ink::Strong, "Press a key to go back.");
        } else {
            self.show.draw(&mut canvas);
        }
        canvas
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Recorder {
        keys: Vec<KeyCode>,
        pauses: u32,
    }

    impl Show for Recorder {
        fn pause(&mut self) {
            self.pauses += 1;
        }

        fn press(&mut self, key: KeyEvent) -> Reply {
            self.keys.push(key.code);
            Reply::Continue
        }

        fn tick_length(&self) -> Option<Duration> {
            Some(Duration::from_secs(1))
        }

        fn tick(&mut self) -> Reply {
            Reply::Continue
        }

        fn draw(&self, canvas: &mut Canvas) {
            canvas.put((0, 0), Ink::Plain, "the game");
        }
    }

    fn shows(stage: &Stage<Recorder>, text: &str) -> bool {
        stage.picture().rows().concat().contains(text)
    }

    #[test]
    fn a_window_too_small_stops_the_game_until_it_grows() {
        let mut show = Recorder::default();
        let mut stage = Stage::new(&mut show, "", (80, 24));
        stage.resize((79, 24));
        stage.press(KeyCode::Up.into()).unwrap();
        assert!(stage.tick_length().is_none() && shows(&stage, "too small"));
        stage.resize((100, 30));
        assert!(stage.tick_length().is_some() && shows(&stage, "the game"));
        assert_eq!((show.pauses, show.keys.len()), (1, 0));
    }

    #[test]
    fn the_rules_stop_the_game_and_swallow_the_key_that_closes_them() {
        let mut show = Recorder::default();
        let mut stage = Stage::new(&mut show, "the rules", (80, 24));
        stage.press(KeyCode::Char('?').into()).unwrap();
        assert!(stage.tick_length().is_none() && shows(&stage, "the rules"));
        stage.press(KeyCode::Char('x').into()).unwrap();
        stage.press(KeyCode::Char('W').into()).unwrap();
        assert_eq!(show.keys, [KeyCode::Char('w')]);
    }

    #[test]
    fn q_and_control_c_leave_but_control_q_is_a_key() {
        let mut show = Recorder::default();
        let mut stage = Stage::new(&mut show, "", (80, 24));
        let control = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
        assert!(matches!(stage.press(KeyCode::Char('Q').into()), Err(Stop::Quit)));
        assert!(matches!(stage.press(control('c')), Err(Stop::Quit)));
        assert!(matches!(stage.press(control('q')), Ok(Reply::Continue)));
    }
}
