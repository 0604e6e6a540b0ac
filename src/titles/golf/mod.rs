//! GOLF: a round of eighteen holes.

mod course;
mod rules;
mod view;

use clap::{Args, FromArgMatches};
use course::{COURSE, Hole};
use rules::{Golfer, Lie, MOST_STROKES, Play, STRONGEST_PUTT, Swing, Weakness};

use super::console::{Console, Ink, Question, number, pair};
use super::{Dice, Flow, Session, Title};

pub const TITLE: Title = Title {
    name: "GOLF",
    summary: "play a round of golf",
    rules: "\
Choose a club for each shot, and a strength (about 5 feet a unit) for each
putt. A low handicap hits farther and straighter.

  1-4     woods; from the rough, 1-3 go only 35 yards
  12-19   irons, longest first
  22-29   the same irons with a part swing, which gets you out of a trap;
          29 60 gives the club and the percentage at once
  ?       suggest a club or a putt     C  your clubs     S  the scorecard

A ball within 20 yards of the flag is on the green, and up to 27 in a trap. One
that goes 30 yards off line leaves the fairway; water or out of bounds costs a
stroke, and you play the shot again. A putt that ends within 2 feet drops, and
so does the fourth. After 15 strokes you pick the ball up.",
    credit: "The author of the disc's version is unknown.",
    flags: Flags::augment_args,
    play: |session, flags| play(session, &Flags::from_arg_matches(flags)?),
};

#[derive(Args)]
struct Flags {
    /// 9 or 18 holes (default 18)
    #[arg(long, value_name = "N", default_value_t = 18, value_parser = read_holes)]
    holes: usize,
}

fn read_holes(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|holes| [9, 18].contains(holes)).ok_or("a round has 9 or 18")
}

fn play(Session { console, dice, .. }: &mut Session, flags: &Flags) -> Flow {
    console.say(format!("{}\n\n{}\n", TITLE.heading(), TITLE.rules))?;
    console.say(Ink::Faint.paint("HELP shows this again; Q leaves."))?;
    let golfer = ask_golfer(console)?;
    console.say(format!("\n{}", view::clubs(golfer)))?;
    let holes = &COURSE[..flags.holes];
    let mut round = Round { console, dice, golfer, holes, scores: Vec::new() };
    holes.iter().try_for_each(|hole| round.play_hole(hole))?;

    let gross: u32 = round.scores.iter().sum();
    let standing = view::against_par(gross, holes.iter().map(|hole| hole.par).sum());
    let allowance = golfer.allowance(holes.len());
    let net = i64::from(gross) - i64::from(allowance);
    let share =
        if holes.len() == 9 { format!("{allowance} for nine holes of ") } else { String::new() };
    round.console.say(view::scorecard(holes, &round.scores))?;
    console.say(format!(
        "Gross {gross}, {standing}. Net {net}, off {share}a handicap of {}.",
        golfer.handicap
    ))
}

fn ask_golfer(console: &mut Console) -> Flow<Golfer> {
    const WEAKNESSES: &str = "0 hook, 1 slice, 2 poor distance, 4 traps, 5 putting";
    let handicap = console.ask_number("Your handicap", 0..=30)? as u32;
    let weakness = console.ask(format!("Weakness ({WEAKNESSES})"), |answer| match answer {
        "0" => Ok(Weakness::Hook),
        "1" => Ok(Weakness::Slice),
        "2" => Ok(Weakness::PoorDistance),
        "4" => Ok(Weakness::Traps),
        "5" => Ok(Weakness::Putting),
        _ => Err(format!("Type one number: {WEAKNESSES}.")),
    })?;
    Ok(Golfer { handicap, weakness })
}

struct Round<'a> {
    console: &'a mut Console,
    dice: &'a mut Dice,
    golfer: Golfer,
    holes: &'a [Hole],
    scores: Vec<u32>,
}

impl Round<'_> {
    fn play_hole(&mut self, hole: &Hole) -> Flow {
        self.console.say(view::tee(self.scores.len() + 1, hole))?;
        let mut play = Play::new(self.golfer, *hole);
        loop {
            self.console.say(view::position(&play, hole))?;
            match play.lie {
                Lie::Holed => break,
                _ if play.is_over() => {
                    self.console.say(format!("That is {MOST_STROKES}: you pick the ball up."))?;
                    break;
                }
                Lie::Green { feet } => self.putt(&mut play, feet)?,
                Lie::Out { yards, .. } | Lie::Trap { yards } => self.swing(&mut play, yards)?,
            }
        }
        self.scores.push(play.strokes);
        self.console.say(view::hole_result(&self.scores))
    }

    fn swing(&mut self, play: &mut Play, yards: u32) -> Flow {
        let advice = match play.suggested_swing(yards) {
            Swing::Full(club) => format!("Try club {club}."),
            Swing::Part { club, percent } => format!("Try club {club} at {percent} percent."),
        };
        let question = format!("Stroke {}: club", play.strokes + 1);
        let swing = match self.ask(&question, &advice, read_club)? {
            (club @ ..20, _) => Swing::Full(club),
            (club, Some(percent)) => Swing::Part { club, percent },
            (club, None) => {
                let full = self.golfer.usual_carry(Swing::Full(club - 10));
                let needed = ((100 * yards + full / 2) / full).clamp(1, 100);
                let question = format!("Percent of a full {full} yards (1-100)");
                let advice = format!("Try {needed} percent.");
                let percent = self.ask(&question, &advice, |answer| number(answer, &(1..=100)))?;
                Swing::Part { club, percent: percent as u32 }
            }
        };
        let shot = play.swing(yards, swing, || self.dice.fraction());
        self.console.say(view::shot(&shot, self.golfer))
    }

    fn putt(&mut self, play: &mut Play, feet: u32) -> Flow {
        let advice = format!("Try strength {}.", self.golfer.suggested_putt(feet));
        let question = format!("Stroke {}: putt strength (1-{STRONGEST_PUTT})", play.strokes + 1);
        let strength =
            self.ask(&question, &advice, |answer| number(answer, &(1..=STRONGEST_PUTT)))?;
        let ran_past = play.putt(feet, strength, self.dice.fraction());
        match play.lie {
            Lie::Holed => Ok(()),
            _ => {
                self.console.say(if ran_past { "It runs past the cup." } else { "It stops short." })
            }
        }
    }

    /// Asks about a stroke, with the advice, the clubs and the scorecard to hand.
    fn ask<T>(
        &mut self,
        question: &str,
        advice: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Flow<T> {
        enum Answer<T> {
            Stroke(T),
            Page(String),
        }
        loop {
            let hint = format!("{advice} {}", Ink::Faint.paint("(HELP shows the rules.)"));
            let answer = self.console.ask(Question::from(question).hint(hint), |text| match text {
                "C" | "c" => Ok(Answer::Page(view::clubs(self.golfer))),
                "S" | "s" => Ok(Answer::Page(view::scorecard(self.holes, &self.scores))),
                _ => parse(text).map(Answer::Stroke),
            });
            match answer? {
                Answer::Stroke(stroke) => return Ok(stroke),
                Answer::Page(page) => self.console.say(page)?,
            }
        }
    }
}

/// A club, and the percentage if that came with it.
fn read_club(answer: &str) -> Result<(u32, Option<u32>), String> {
    match (answer.parse(), pair(answer.trim_end_matches('%'))) {
        (Ok(club @ (1..=4 | 12..=19 | 22..=29)), _) => Ok((club, None)),
        (_, Some((club @ 22..=29, percent @ 1..=100))) => Ok((club as u32, Some(percent as u32))),
        _ => Err("Type a wood 1-4, an iron 12-19, a part swing 22-29, or ? for advice.".to_owned()),
    }
}
