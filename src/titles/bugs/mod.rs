//! BUGS: something to watch.

mod rules;

use std::time::Duration;

use clap::{Args, FromArgMatches, value_parser};
use crossterm::event::KeyEvent;
use rules::{Bug, FRAMES_PER_STEP, Habitat, Heading, Swarm};

use super::console::{Canvas, Ink, Reply, Show};
use super::{Dice, Flow, Session, Title};

pub const TITLE: Title = Title {
    name: "BUGS",
    summary: "watch bugs wander over the screen",
    rules: "\
There is nothing to play. The bugs go where they please, turn aside when they
meet, and are replaced when they walk off the screen. Any key ends it.",
    credit: "After the original by Steve Ward.",
    flags: Flags::augment_args,
    play: |session, flags| play(session, Flags::from_arg_matches(flags)?),
};

const STEPS_PER_SECOND: u32 = 4;
const INKS: [Ink; 6] = [Ink::Green, Ink::Yellow, Ink::Red, Ink::Cyan, Ink::Magenta, Ink::Blue];

#[derive(Args)]
struct Flags {
    /// how many bugs, 1-25 (default 5)
    #[arg(value_name = "N", default_value_t = 5, value_parser = value_parser!(u8).range(1..=25))]
    count: u8,
    /// keep them in with a wall
    #[arg(short)]
    wall: bool,
    /// start them at the centre
    #[arg(short)]
    centre: bool,
}

fn play(session: &mut Session, flags: Flags) -> Flow {
    session.console.animate(&mut Animation { flags, swarm: None, dice: &mut session.dice })
}

struct Animation<'a> {
    flags: Flags,
    /// Hatched once the window's size is known.
    swarm: Option<Swarm>,
    dice: &'a mut Dice,
}

impl Show for Animation<'_> {
    const OFFERS_RULES: bool = false;

    fn resize(&mut self, (width, height): (usize, usize)) {
        let Flags { count, wall, centre } = self.flags;
        let size = (width as i32, height as i32);
        let habitat = Habitat { size, walled: wall, start_at_centre: centre };
        let hatch = || Swarm::new(habitat, count.into(), self.dice);
        self.swarm.get_or_insert_with(hatch).habitat = habitat;
    }

    fn press(&mut self, _: KeyEvent) -> Reply {
        Reply::End
    }

    fn tick_length(&self) -> Option<Duration> {
        let frames = STEPS_PER_SECOND * u32::from(FRAMES_PER_STEP) * u32::from(self.flags.count);
        Some(Duration::from_secs(1) / frames)
    }

    fn tick(&mut self) -> Reply {
        if let Some(swarm) = &mut self.swarm {
            swarm.tick(self.dice);
        }
        Reply::Continue
    }

    fn draw(&self, canvas: &mut Canvas) {
        let Some(swarm) = &self.swarm else { return };
        for (bug, &ink) in swarm.bugs.iter().zip(INKS.iter().cycle()) {
            draw_bug(canvas, bug, ink);
        }
        if swarm.habitat.walled {
            canvas.put_wall((0, 0), swarm.habitat.size, "#");
        }
    }
}

/// The legs stand all round the body but for the head and the tail. As in an insect's walk, they
/// swing in two sets of three, half a step apart.
fn draw_bug(canvas: &mut Canvas, bug: &Bug, ink: Ink) {
    const SWING: [i32; FRAMES_PER_STEP as usize] = [0, 0, 1, 1, 0, 0, -1, -1];
    for (leg, set) in [(1, 1), (2, -1), (3, 1), (-1, -1), (-2, 1), (-3, -1_i32)] {
        let root = bug.heading.turned(leg);
        let slant = root.turned(SWING[usize::from(bug.frame)] * set * leg.signum());
        canvas.put(root.leads_from(bug.body), ink, stroke(slant));
    }
    canvas.put(bug.body, ink, "O");
    canvas.put(bug.heading.leads_from(bug.body), Ink::Strong, "0");
}

fn stroke(heading: Heading) -> &'static str {
    match heading.step() {
        (_, 0) => "-",
        (0, _) => "|",
        (dx, dy) if dx == dy => "\\",
        _ => "/",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bug_is_always_a_head_a_body_and_six_legs() {
        let flags = Flags { count: 1, wall: true, centre: true };
        let mut show = Animation { flags, swarm: None, dice: &mut Dice::new(1) };
        show.resize((80, 24));
        for _ in 0..2000 {
            show.tick();
            let mut canvas = Canvas::new((80, 24));
            show.draw(&mut canvas);
            let picture = canvas.rows().concat();
            let drawn = |glyphs: &str| picture.chars().filter(|&c| glyphs.contains(c)).count();
            assert_eq!([drawn("0"), drawn("O"), drawn("/\\|-")], [1, 1, 6]);
        }
    }
}
