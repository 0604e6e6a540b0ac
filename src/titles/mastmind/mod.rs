//! MASTMIND: break the computer's code, or have it break yours.

mod rules;
mod solver;

use clap::{Args, FromArgMatches, value_parser};
use rules::{Answer, BadCode, Code, Shape};
use solver::Solver;

use super::console::{Console, Ink, count, pair};
use super::{Dice, Flow, Session, Stop, Title};

pub const TITLE: Title = Title {
    name: "MASTMIND",
    summary: "break the secret code",
    rules: "\
Guess the computer's string of letters, which may repeat. Each guess gets
  hits   (*): right letters in the right place, and
  misses (o): right letters in the wrong place.
No letter counts twice: against ABAC, the guess AABB gets 1 hit and 2 misses.

An empty line gives up and shows the code. The computer kibitzes: it tells you
when only one code still fits. -c10 -p3 is much like Bagels.",
    credit: "After the original by Stephen Ward. --solve uses Donald Knuth's strategy.",
    flags: Flags::augment_args,
    play: |session, flags| play(session, &Flags::from_arg_matches(flags)?),
};

const MOST_COUNTED_CODES: u64 = 2_000_000;

#[derive(Args)]
struct Flags {
    /// before each guess, show how many codes are still possible
    #[arg(short = 'b')]
    show_count: bool,
    /// N different letters, 1-26 (default 6)
    #[arg(short = 'c', value_name = "N", default_value_t = 6)]
    #[arg(value_parser = value_parser!(u8).range(1..=rules::MOST_LETTERS as i64))]
    letters: u8,
    /// N positions, 1-10 (default 4)
    #[arg(short = 'p', value_name = "N", default_value_t = 4)]
    #[arg(value_parser = value_parser!(u8).range(1..=rules::MOST_POSITIONS as i64))]
    positions: u8,
    /// no kibitzing
    #[arg(short = 'k')]
    no_kibitzing: bool,
    /// the computer breaks your code (up to 10,000 codes)
    #[arg(long)]
    solve: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Commentary {
    Silent,
    Kibitz,
    Count,
}

fn play(Session { console, dice, .. }: &mut Session, flags: &Flags) -> Flow {
    let shape = Shape { letters: flags.letters, positions: flags.positions };
    if flags.solve {
        return solve_games(console, shape);
    }
    console.say(TITLE.banner())?;
    let mut commentary = match (flags.show_count, flags.no_kibitzing) {
        (true, _) => Commentary::Count,
        (false, false) => Commentary::Kibitz,
        (false, true) => Commentary::Silent,
    };
    if commentary != Commentary::Silent && shape.size() > MOST_COUNTED_CODES {
        console.say("With over 2,000,000 codes, counting and kibitzing are off.")?;
        commentary = Commentary::Silent;
    }
    let (mut wins, mut total) = (0_u32, 0);
    loop {
        if let Some(guesses) = guessing_game(console, dice, shape, commentary)? {
            (wins, total) = (wins + 1, total + guesses);
            let praise = format!("You got it in {}!", count(guesses, "guess", "guesses"));
            let (average, games) = (f64::from(total) / f64::from(wins), count(wins, "win", "wins"));
            console
                .say(format!("{} Average {average:.2} over {games}.", Ink::Green.paint(praise)))?;
        }
    }
}

/// Returns the number of guesses, unless the player gave up.
fn guessing_game(
    console: &mut Console,
    dice: &mut Dice,
    shape: Shape,
    commentary: Commentary,
) -> Flow<Option<u32>> {
    let secret = shape.random_code(dice);
    console.say(format!("\nI have a new code: {}. An empty line gives up.", describe(shape)))?;
    let mut possible: Vec<_> =
        shape.codes().take_while(|_| commentary != Commentary::Silent).collect();
    let mut guesses = 0;
    loop {
        if commentary == Commentary::Count {
            console.say(still_possible(possible.len()))?;
        } else if possible.len() == 1 {
            console.say(Ink::Cyan.paint("Only one code still fits. You could know it by now!"))?;
        }
        guesses += 1;
        let Some(guess) = ask_code(console, &format!("Guess {guesses}"), shape)? else {
            console.say(format!("The code was {}.", spell(&secret)))?;
            return Ok(None);
        };
        let answer = secret.answer(&guess);
        console.say(format!(
            "    {}   {}   {}",
            spell(&guess),
            pegs(answer, shape),
            words(answer)
        ))?;
        if guess == secret {
            return Ok(Some(guesses));
        }
        possible.retain(|code| code.answer(&guess) == answer);
    }
}

fn solve_games(console: &mut Console, shape: Shape) -> Flow {
    if shape.size() > solver::MOST_CODES {
        let codes = shape.size();
        let problem = format!("--solve takes up to 10,000 codes, and -c and -p make {codes}");
        return Err(Stop::BadUsage(problem));
    }
    console.say(TITLE.banner())?;
    loop {
        console.say(format!("\nThink of a code: {}. I will guess it.", describe(shape)))?;
        solving_game(console, shape)?;
        if !console.confirm("Another game", true)? {
            return Ok(());
        }
    }
}

fn solving_game(console: &mut Console, shape: Shape) -> Flow {
    let positions = usize::from(shape.positions);
    let mut solver = Solver::new(shape);
    let mut history = Vec::new();
    while let Some(guess) = solver.guess() {
        let (number, left) = (history.len() + 1, still_possible(solver.possible()));
        console.say(format!("My guess {number}: {}   {left}", spell(&guess)))?;
        let answer = console.ask("Hits,misses", |text| {
            let numbers = pair(text).or((text == positions.to_string()).then_some((positions, 0)));
            let numbers =
                numbers.filter(|&(hits, misses)| hits.saturating_add(misses) <= positions);
            let objection =
                || format!("Type two numbers, such as 0,1, that add up to {positions} at most.");
            numbers.map(|(hits, misses)| Answer { hits, misses }).ok_or_else(objection)
        })?;
        solver.learn(&guess, answer);
        history.push((guess, answer));
        if answer.hits == positions && solver.possible() == 1 {
            let guesses = count(number, "guess", "guesses");
            return console.say(Ink::Green.paint(format!("I got it in {guesses}.")));
        }
    }
    console
        .say(Ink::Warning.paint("Your answers contradict each other: no code fits them all."))?;
    let Some(secret) = ask_code(console, "What was your code (Enter skips)", shape)? else {
        return Ok(());
    };
    for (guess, given) in history.iter().filter(|(guess, given)| secret.answer(guess) != *given) {
        let (guess, due, given) = (spell(guess), words(secret.answer(guess)), words(*given));
        console.say(format!("{guess} should have had {due}; you said {given}."))?;
    }
    Ok(())
}

/// An empty line gives `None`.
fn ask_code(console: &mut Console, question: &str, shape: Shape) -> Flow<Option<Code>> {
    console.ask(question, |text| {
        let fault = match shape.read(text) {
            Ok(code) => return Ok(Some(code)),
            Err(_) if text.is_empty() => return Ok(None),
            Err(BadCode::TooFew) => "Too few letters",
            Err(BadCode::TooMany) => "Too many letters",
            Err(BadCode::OutOfRange) => "A letter is out of range",
        };
        Err(format!("{fault}: type {}.", describe(shape)))
    })
}

fn describe(shape: Shape) -> String {
    let last = char::from(b'A' + shape.letters - 1);
    format!("{} from A to {last}", count(shape.positions, "letter", "letters"))
}

fn still_possible(codes: usize) -> String {
    Ink::Faint.paint(format!("({} possible)", count(codes, "code", "codes")))
}

fn spell(code: &Code) -> String {
    const INKS: [Ink; 6] = [Ink::Red, Ink::Green, Ink::Yellow, Ink::Blue, Ink::Magenta, Ink::Cyan];
    let ink = |letter: char| INKS[(letter as usize - 'A' as usize) % INKS.len()];
    code.to_string().chars().map(|letter| ink(letter).paint(letter)).collect()
}

fn pegs(Answer { hits, misses }: Answer, shape: Shape) -> String {
    let rest = usize::from(shape.positions) - hits - misses;
    let pegs = [(Ink::Green, "*", hits), (Ink::Yellow, "o", misses), (Ink::Faint, ".", rest)];
    pegs.map(|(ink, peg, number)| ink.paint(peg.repeat(number))).concat()
}

fn words(Answer { hits, misses }: Answer) -> String {
    format!("{}, {}", count(hits, "hit", "hits"), count(misses, "miss", "misses"))
}
