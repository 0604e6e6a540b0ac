//! SNAKE, the arcade game. The Spectrum's programming game shares only its name.

mod rules;

use std::time::Duration;

use clap::{Args, FromArgMatches, value_parser};
use crossterm::event::{KeyCode, KeyEvent};
use rules::{Cell, DOWN, Direction, Ending, Game, HEIGHT, LEFT, RIGHT, UP, WIDTH};

use super::console::{Canvas, Ink, Reply, Show};
use super::scores::keeping_scores;
use super::{Dice, Flow, Session, Title};

pub const TITLE: Title = Title {
    name: "SNAKE",
    summary: "eat, grow and keep clear of everything else",
    rules: "\
Steer the snake to the food (). Each piece adds a segment, and 10 points times
the level. Every fifth piece raises the level: the snake speeds up and three
rocks /\\ appear. Hitting the wall, a rock or the snake itself ends the game.

  Arrows, W A S D or 8 4 2 6   steer
  Space                        pause, or play again
  ?                            these rules
  Q                            leave",
    credit: "We have not seen the disc's version, so these rules are new.",
    flags: Flags::augment_args,
    play: |session, flags| keeping_scores(session, |it| play(it, &Flags::from_arg_matches(flags)?)),
};

#[derive(Args)]
struct Flags {
    /// the level to start at, 1-20 (default 1)
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=20))]
    level: u32,
}

fn play(session: &mut Session, flags: &Flags) -> Flow {
    let mut arcade = Arcade::new(flags.level, &mut session.scores.snake, &mut session.dice);
    let outcome = session.console.animate(&mut arcade);
    if arcade.started {
        session.console.say(format!("Score {}, best {}.", arcade.game.score, arcade.best))?;
    }
    outcome
}

struct Arcade<'a> {
    game: Game,
    first_level: u32,
    started: bool,
    paused: bool,
    best: &'a mut u32,
    dice: &'a mut Dice,
}

impl<'a> Arcade<'a> {
    fn new(first_level: u32, best: &'a mut u32, dice: &'a mut Dice) -> Self {
        let game = Game::new(first_level, dice);
        Self { game, first_level, started: false, paused: true, best, dice }
    }

    fn notice(&self) -> Option<&'static str> {
        Some(match self.game.ending {
            Some(Ending::Wall) => " Game over: you hit the wall. Space plays again. ",
            Some(Ending::Rock) => " Game over: you hit a rock. Space plays again. ",
            Some(Ending::Body) => " Game over: you bit yourself. Space plays again. ",
            Some(Ending::FieldFull) => " You fill the field, and win! Space plays again. ",
            None if !self.started => " Press an arrow or Space to start. ",
            None if self.paused => " Paused. Press an arrow or Space to go on. ",
            None => return None,
        })
    }
}

fn direction(key: KeyCode) -> Option<Direction> {
    match key {
        KeyCode::Up | KeyCode::Char('w' | '8') => Some(UP),
        KeyCode::Down | KeyCode::Char('s' | '2') => Some(DOWN),
        KeyCode::Left | KeyCode::Char('a' | '4') => Some(LEFT),
        KeyCode::Right | KeyCode::Char('d' | '6') => Some(RIGHT),
        _ => None,
    }
}

impl Show for Arcade<'_> {
    fn pause(&mut self) {
        self.paused = true;
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        let go = matches!(key.code, KeyCode::Char(' ') | KeyCode::Enter);
        if self.game.ending.is_some() {
            // A turn that came too late must not wipe the result off the screen.
            if go {
                self.game = Game::new(self.first_level, self.dice);
                self.paused = false;
            }
        } else if let Some(turn) = direction(key.code) {
            self.game.steer(turn);
            self.paused = false;
        } else if go {
            self.paused = !self.paused;
        }
        self.started |= !self.paused;
        Reply::Continue
    }

    fn tick_length(&self) -> Option<Duration> {
        (!self.paused && self.game.ending.is_none()).then(|| self.game.tick_length())
    }

    fn tick(&mut self) -> Reply {
        self.game.tick(self.dice);
        *self.best = self.game.score.max(*self.best);
        Reply::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Game { body, heading, rocks, food, level, score, ending, .. } = &self.game;
        canvas.centre_on((80, 24));
        canvas.put((0, 0), Ink::Title, TITLE.name);
        let (length, best) = (body.len(), &self.best);
        let status = format!("Score {score:<7} Level {level:<4} Length {length:<5} Best {best}");
        canvas.put((16, 0), Ink::Strong, &status);
        canvas.put_wall((0, 1), (2 * WIDTH + 4, HEIGHT + 2), "##");

        let mut put = |&(x, y): &Cell, ink, glyphs| canvas.put((2 * x + 2, y + 2), ink, glyphs);
        rocks.iter().for_each(|rock| put(rock, Ink::Strong, "/\\"));
        food.iter().for_each(|food| put(food, Ink::Red, "()"));
        body.iter().for_each(|part| put(part, Ink::SolidGreen, "[]"));
        let face = match *heading {
            _ if ending.is_some_and(|ending| ending != Ending::FieldFull) => "xx",
            UP => "''",
            DOWN => "..",
            LEFT => ":=",
            _ => "=:",
        };
        put(&body[0], Ink::OnYellow, face);

        if let Some(notice) = self.notice() {
            canvas.put_centred(1, Ink::OnYellow, notice);
        }
        canvas.put_centred(
            23,
            Ink::Faint,
            "Arrows or WASD steer   Space pauses   ? rules   Q leaves",
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_game_waits_for_a_key_and_space_pauses_it() {
        let (mut best, mut dice) = (0, Dice::new(1));
        let mut arcade = Arcade::new(1, &mut best, &mut dice);
        assert_eq!(arcade.tick_length(), None);
        arcade.press(KeyCode::Char('8').into());
        assert_eq!(arcade.tick_length(), Some(Duration::from_millis(200)));
        arcade.press(KeyCode::Char(' ').into());
        assert_eq!(arcade.tick_length(), None);
    }

    #[test]
    fn the_best_score_outlasts_the_game() {
        let (mut best, mut dice) = (0, Dice::new(1));
        let mut arcade = Arcade::new(3, &mut best, &mut dice);
        arcade.game.food = Some((20, 10));
        arcade.press(KeyCode::Right.into());
        while arcade.tick_length().is_some() {
            arcade.tick();
        }
        arcade.press(KeyCode::Up.into());
        assert!(arcade.game.ending.is_some());
        arcade.press(KeyCode::Char(' ').into());
        assert_eq!((arcade.game.score, arcade.game.level), (0, 3));
        assert_eq!(best, 30);
    }
}
