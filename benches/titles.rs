//! How long the titles' computer opponents keep a player waiting: `cargo bench --bench titles`.
//!
//! It plays whole games against the built program through pipes, and times each wait from an
//! answer to the next prompt. It fails if any wait reaches a second.

use std::io::{Read, Write};
use std::process::{Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

const LIMIT: Duration = Duration::from_secs(1);
const GAMES: usize = 10;

/// Answers the prompt that ends the given output.
type Player<'a> = &'a dyn Fn(&str) -> String;

fn main() -> ExitCode {
    let pressup: Player = &|_| "Z".to_owned();
    let stone: Player = &|output| match output.rsplit_once("Try pit ") {
        Some((_, hint)) => hint[..1].to_owned(),
        None if output.contains("Difficulty") => "1000".to_owned(),
        None if output.contains("Stones in") => "6".to_owned(),
        None if output.contains("to start") => "N".to_owned(),
        None => "H".to_owned(),
    };
    println!("{:<30}{:>8}{:>12}{:>14}", "Command", "Waits", "Mean (ms)", "Longest (ms)");
    let mut longest = [("pressup -d9", pressup), ("pressup -d12", pressup), ("stone", stone)]
        .map(|(command, player)| {
            report(command, (0..GAMES).map(|seed| play(command, seed, player)))
        })
        .to_vec();
    // The classic game, and the largest of each length that --solve accepts.
    for (letters, positions) in [(6, 4), (21, 3), (10, 4), (6, 5), (4, 6), (3, 8), (2, 10)] {
        let command = format!("mastmind --solve -c{letters} -p{positions}");
        let games = (0..GAMES).map(|game| {
            let letter =
                |place: usize| b'A' + ((game * 7 + place * (game + place)) % letters) as u8;
            let secret: Vec<_> = (0..positions).map(letter).collect();
            play(&command, game, &|output| mark_guess(output, &secret))
        });
        longest.push(report(&command, games));
    }
    if longest.iter().all(|wait| *wait < LIMIT) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn mark_guess(output: &str, secret: &[u8]) -> String {
    let line = output.lines().rfind(|line| line.starts_with("My guess")).expect("a guess");
    let guess = line.split_whitespace().nth(3).expect("a code").as_bytes();
    let hits = guess.iter().zip(secret).filter(|(a, b)| a == b).count();
    let times = |code: &[u8], letter| code.iter().filter(|&&held| held == letter).count();
    let shared: usize = (b'A'..=b'Z').map(|l| times(guess, l).min(times(secret, l))).sum();
    format!("{hits},{}", shared - hits)
}

/// Plays one game and returns its waits. The first includes starting the program.
fn play(command: &str, seed: usize, player: Player) -> Vec<Duration> {
    let mut asked = Instant::now();
    let mut child = Command::new(env!("CARGO_BIN_EXE_zxsnake"))
        .args(["titles", "--seed", &seed.to_string()])
        .args(command.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the program starts");
    let (mut input, mut screen) = child.stdin.take().zip(child.stdout.take()).expect("pipes");
    let mut waits = Vec::new();
    loop {
        let output = read_to_prompt(&mut screen);
        waits.push(asked.elapsed());
        if output.contains("Another game") {
            break;
        }
        let answer = player(&output) + "\n";
        asked = Instant::now();
        input.write_all(answer.as_bytes()).expect("the program listens");
    }
    drop(input);
    assert!(child.wait().expect("the program ends").success());
    waits
}

fn read_to_prompt(screen: &mut impl Read) -> String {
    let (mut output, mut buffer) = (String::new(), [0; 1 << 16]);
    while !output.ends_with("? ") {
        let length = screen.read(&mut buffer).expect("the program writes");
        assert!(length > 0, "the game ended early:\n{output}");
        output += &String::from_utf8_lossy(&buffer[..length]);
    }
    output
}

fn report(command: &str, games: impl Iterator<Item = Vec<Duration>>) -> Duration {
    let waits: Vec<_> = games.flatten().collect();
    let longest = waits.iter().copied().max().unwrap_or_default();
    let mean = waits.iter().sum::<Duration>() / waits.len() as u32;
    let [mean_ms, longest_ms] = [mean, longest].map(|wait| wait.as_secs_f64() * 1000.0);
    println!("{command:<30}{:>8}{mean_ms:>12.1}{longest_ms:>14.1}", waits.len());
    longest
}
