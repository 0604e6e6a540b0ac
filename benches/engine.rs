//! Moves a second of the native engine, beside the plain one and in each arena:
//! `cargo bench --bench engine`.

#[path = "../tests/snake/plain.rs"]
mod plain;

use std::time::Instant;

use zxsnake::snake::{Arena, DEFAULT_TICK_LIMIT, Match, RoundResult, Snake};

const SEED: u32 = 1;
const TRIALS: usize = 25;

fn sample(name: &str) -> Snake {
    let path = format!("{}/tests/snake/samples/{name}.snake", env!("CARGO_MANIFEST_DIR"));
    Snake::parse(&std::fs::read(path).unwrap(), name).unwrap()
}

/// Millions of moves a second in the best of many short trials: other programs only slow one down.
fn speed(play: impl Fn() -> Vec<RoundResult>) -> f64 {
    let trial = |_| {
        let started = Instant::now();
        let moves: u32 = play().iter().map(|round| round.moves).sum();
        f64::from(moves) / started.elapsed().as_secs_f64() / 1e6
    };
    (0..TRIALS).map(trial).fold(0.0, f64::max)
}

fn main() {
    for names in ["stalker tracker biter drifter", "stalker tracker"] {
        let snakes: Vec<_> = names.split(' ').map(sample).collect();
        let fight = Match::new(&snakes, SEED, DEFAULT_TICK_LIMIT);
        let on_threads = |threads: u32| {
            let pool =
                rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build().unwrap();
            speed(|| pool.install(|| fight.rounds(1..=1000 * threads)))
        };
        let plain_round =
            |number| plain::play(&snakes, Arena::classic(), SEED, number, DEFAULT_TICK_LIMIT);
        let plain = speed(|| (1..=50).map(plain_round).collect());
        let (one, two) = (on_threads(1), on_threads(2));
        println!("{names}, in millions of moves a second");
        println!("  plain engine  {plain:6.1}");
        println!("  one thread    {one:6.1}   {:.1} x plain", one / plain);
        println!("  two threads   {two:6.1}   {:.2} x one", two / one);
        for arena in &Arena::built_in()[1..] {
            let fight = Match::in_arena(&snakes, arena, SEED, DEFAULT_TICK_LIMIT);
            let here = speed(|| (1..=1000).map(|number| fight.round(number)).collect());
            println!("  {:12}  {here:6.1}   {:.2} x classic", arena.name(), here / one);
        }
    }
}
