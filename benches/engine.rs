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

/// Millions of moves a second.
fn trial(play: impl Fn() -> Vec<RoundResult>) -> f64 {
    let started = Instant::now();
    let moves: u32 = play().iter().map(|round| round.moves).sum();
    f64::from(moves) / started.elapsed().as_secs_f64() / 1e6
}

/// The best of many short trials: other programs only slow one down.
fn speed(play: impl Fn() -> Vec<RoundResult>) -> f64 {
    (0..TRIALS).map(|_| trial(&play)).fold(0.0, f64::max)
}

/// Each built-in arena's speed on one thread, and its ratio to that of `classic`. The arenas take
/// turns at very short trials, so that a busy machine slows them all alike.
fn arena_speeds(snakes: &[Snake]) -> Vec<(f64, f64)> {
    let in_arena = |arena| Match::in_arena(snakes, arena, SEED, DEFAULT_TICK_LIMIT);
    let fights: Vec<_> = Arena::built_in().iter().map(in_arena).collect();
    let mut speeds = vec![0.0; fights.len()];
    for _ in 0..8 * TRIALS {
        for (best, fight) in speeds.iter_mut().zip(&fights) {
            *best = trial(|| (1..=40).map(|number| fight.round(number)).collect()).max(*best);
        }
    }
    speeds.iter().map(|&speed| (speed, speed / speeds[0])).collect()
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
        for (arena, (here, ratio)) in Arena::built_in().iter().zip(arena_speeds(&snakes)) {
            println!("  {:12}  {here:6.1}   {ratio:.2} x classic", arena.name());
        }
    }
}
