//! PPONG: Polish Pong.

mod rules;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use clap::{Args, FromArgMatches, value_parser};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
pub use rules::Speed;
use rules::{Action, Court, HEIGHT, Square, WIDTH};

use super::console::{Canvas, Ink, Reply, Show, count};
use super::scores::keeping_scores;
use super::{Dice, Flow, Session, Title};

pub const TITLE: Title = Title {
    name: "PPONG",
    summary: "Polish Pong: bounce a ball into targets, against the clock",
    rules: "\
The ball O never stops. Lay blockades under it to steer it to the target @,
which then moves elsewhere. Blockades stay until you remove them, so lay no
more than you need. Your score is the time taken: the lower the better.

  4 or \\         lay \\ under the ball
  6 or /         lay / under the ball
  5 or Space     remove the blockade that the ball is on at that moment
  8, 2           faster, slower (also the up and down arrows)
  Ctrl-S, Ctrl-Q pause, resume (P does both)
  Delete         start again
  ?, Q           these rules, leave",
    credit: "After the original by Robert H. Halstead.",
    flags: Flags::augment_args,
    play: |session, flags| keeping_scores(session, |it| play(it, &Flags::from_arg_matches(flags)?)),
};

/// A key held down must not go on acting long after it is let go.
const MOST_QUEUED_KEYS: usize = 8;

#[derive(Args)]
struct Flags {
    /// how many targets, 1-99 (default 10)
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = value_parser!(u8).range(1..=99))]
    targets: u8,
}

/// What carries over from game to game.
#[derive(Default)]
struct Records {
    speed: Speed,
    /// By the number of targets.
    best: BTreeMap<u8, Duration>,
}

fn play(session: &mut Session, flags: &Flags) -> Flow {
    let mut records = Records { speed: session.ppong_speed, best: session.scores.ppong.clone() };
    let outcome =
        session.console.animate(&mut Game::new(flags.targets, &mut records, &mut session.dice));
    (session.ppong_speed, session.scores.ppong) = (records.speed, records.best);
    if let Some(&best) = session.scores.ppong.get(&flags.targets) {
        let targets = count(flags.targets, "target", "targets");
        session.console.say(format!("Best time for {targets}: {}.", seconds(best)))?;
    }
    outcome
}

fn seconds(time: Duration) -> String {
    format!("{:.1} s", time.as_secs_f64())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Ready,
    Playing,
    Paused,
    Finished,
}

struct Game<'a> {
    court: Court,
    phase: Phase,
    actions: VecDeque<Action>,
    targets: u8,
    records: &'a mut Records,
    dice: &'a mut Dice,
}

impl<'a> Game<'a> {
    fn new(targets: u8, records: &'a mut Records, dice: &'a mut Dice) -> Self {
        let court = Court::new(targets, records.speed, dice);
        Self { court, phase: Phase::Ready, actions: VecDeque::new(), targets, records, dice }
    }

    fn restart(&mut self) {
        self.court = Court::new(self.targets, self.records.speed, self.dice);
        self.actions.clear();
        self.phase = Phase::Ready;
    }

    fn best(&self) -> Option<Duration> {
        self.records.best.get(&self.targets).copied()
    }

    fn notice(&self) -> Option<String> {
        match self.phase {
            Phase::Playing => None,
            Phase::Ready => {
                Some(" Steer the ball O to the target @. Press a key to start. ".into())
            }
            Phase::Paused => Some(" Paused. Ctrl-Q or P resumes. ".into()),
            Phase::Finished => {
                let praise = if self.best() == Some(self.court.time) { ", your best" } else { "" };
                Some(format!(" Done in {}{praise}! Enter plays again. ", seconds(self.court.time)))
            }
        }
    }
}

fn action(key: KeyCode) -> Option<Action> {
    match key {
        KeyCode::Char('4' | '\\') | KeyCode::Left => Some(Action::LayBackslash),
        KeyCode::Char('6' | '/') | KeyCode::Right => Some(Action::LaySlash),
        KeyCode::Char('5' | ' ') | KeyCode::KeypadBegin => Some(Action::Remove),
        KeyCode::Char('8') | KeyCode::Up => Some(Action::Faster),
        KeyCode::Char('2') | KeyCode::Down => Some(Action::Slower),
        _ => None,
    }
}

impl Show for Game<'_> {
    fn pause(&mut self) {
        if self.phase == Phase::Playing {
            self.phase = Phase::Paused;
        }
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        match (self.phase, key.code, control) {
            // The key that sends ASCII Delete is labelled Backspace today.
            (_, KeyCode::Delete | KeyCode::Backspace, _) | (Phase::Finished, KeyCode::Enter, _) => {
                self.restart();
            }
            (Phase::Playing, KeyCode::Char('s'), true)
            | (Phase::Playing, KeyCode::Char('p'), _) => {
                self.pause();
            }
            (Phase::Ready, ..)
            | (Phase::Paused, KeyCode::Char('q'), true)
            | (Phase::Paused, KeyCode::Char('p'), _) => self.phase = Phase::Playing,
            (Phase::Playing, code, _) if self.actions.len() < MOST_QUEUED_KEYS => {
                let Some(action) = action(code) else { return Reply::Beep };
                self.actions.push_back(action);
            }
            _ => return Reply::Beep,
        }
        Reply::Continue
    }

    fn tick_length(&self) -> Option<Duration> {
        (self.phase == Phase::Playing).then(|| self.court.tick_length())
    }

    fn tick(&mut self) -> Reply {
        let done = self.court.tick(self.actions.pop_front(), self.dice);
        self.records.speed = self.court.speed;
        if self.court.targets_left == 0 {
            self.phase = Phase::Finished;
            let best = self.best().map_or(self.court.time, |best| best.min(self.court.time));
            self.records.best.insert(self.targets, best);
        }
        if done { Reply::Continue } else { Reply::Beep }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let court = &self.court;
        canvas.centre_on((WIDTH as usize, 24));
        for cell in rules::cells() {
            match court.square(cell) {
                Square::Empty => {}
                Square::Wall => canvas.put(cell, Ink::Wall, "#"),
                Square::Target => canvas.put(cell, Ink::OnYellow, "@"),
                Square::Backslash => canvas.put(cell, Ink::Cyan, "\\"),
                Square::Slash => canvas.put(cell, Ink::Cyan, "/"),
            }
        }
        canvas.put(court.ball, Ink::Red, "O");
        let status = format!(
            "Speed {:<4} Targets left {:<3} Time {:<8} Best {}",
            court.speed.0,
            court.targets_left,
            seconds(court.time),
            self.best().map_or("-".to_owned(), seconds)
        );
        canvas.put((0, HEIGHT), Ink::Strong, &status);
        canvas.put((WIDTH - 17, HEIGHT), Ink::Faint, "? rules  Q leaves");
        if let Some(notice) = self.notice() {
            canvas.put_centred(0, Ink::OnYellow, &notice);
            let keys = " 4 lays \\   6 lays /   5 removes   8 faster   2 slower ";
            canvas.put_centred(HEIGHT - 1, Ink::Plain, keys);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(game: &mut Game, keys: &str) {
        for key in keys.chars() {
            game.press(KeyCode::Char(key).into());
        }
    }

    #[test]
    fn one_key_acts_in_a_tick_and_the_speed_carries_over_a_restart() {
        let (mut records, mut dice) = (Records::default(), Dice::new(1));
        let mut game = Game::new(10, &mut records, &mut dice);
        press(&mut game, "x88");
        game.tick();
        assert_eq!(game.court.speed, Speed(50));
        game.press(KeyCode::Delete.into());
        assert_eq!((game.court.speed, game.court.time), (Speed(50), Duration::ZERO));
    }

    #[test]
    fn control_s_stops_the_clock_and_control_q_starts_it() {
        let (mut records, mut dice) = (Records::default(), Dice::new(1));
        let mut game = Game::new(10, &mut records, &mut dice);
        press(&mut game, "x");
        game.press(KeyEvent::new(KeyCode::Char('s'), KeyModifiers::CONTROL));
        assert_eq!(game.tick_length(), None);
        game.press(KeyEvent::new(KeyCode::Char('q'), KeyModifiers::CONTROL));
        assert!(game.tick_length().is_some());
    }

    #[test]
    fn turning_the_ball_in_line_with_the_target_wins_and_sets_the_best_time() {
        let (mut records, mut dice) = (Records::default(), Dice::new(2));
        let mut game = Game::new(1, &mut records, &mut dice);
        let target = rules::cells().find(|&c| game.court.square(c) == Square::Target).unwrap();
        press(&mut game, "x");
        while game.court.ball.0 != target.0 && game.court.ball.1 != target.1 {
            game.tick();
        }
        let corner = game.court.ball;
        press(&mut game, "/");
        for _ in 0..400 {
            if game.phase == Phase::Playing {
                game.tick();
                // Back at the blockade the ball went the wrong way: let it through.
                if game.court.ball == corner {
                    press(&mut game, " ");
                }
            }
        }
        assert_eq!((game.phase, game.best()), (Phase::Finished, Some(game.court.time)));
    }
}
