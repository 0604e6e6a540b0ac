//! Every line-oriented title, fed nonsense and cut off early.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::play;

/// A command, and answers (between `|`) that take it through all its questions. An answer marked
/// `~` goes to a question that takes any printable text.
const GAMES: [(&str, &str); 12] = [
    ("golf --holes 9", "10|4|1|14|29|40|5|3|2|1|s|1|19|29 30|4|2|1|1"),
    ("life --gens 3", "~ **|~**|~ *|~.|~***|~.|~."),
    ("mastmind -b", "aabb|eeaa|eeae||abcd"),
    ("mastmind --solve", "1,1|0,0|4,0|y|3,1|abcd|n"),
    ("pressup", "d4|z|u|z|p|z|z|z|q|y|c3|z"),
    ("stone -d", "5|2|y|5|h|6|1|u|2|q|y||||1"),
    ("stone --two-players", "1|n|6|5|4|1|2|3|6|5|4"),
    ("maze", "4,3|y"),
    ("newpuz", "3|2|4|~Title|abc|oh|-|def|xy|.|s|d|y|n"),
    ("bio", "601211,851114|3|~Ada"),
    ("life2", "1,1|2,1|1,2|5,5|4,5|5,4|3,1|3,5|1,4|5,2"),
    ("life2 --computer", "1,1|2,1|1,2|3,1|1,3|5,5"),
];

fn runner() -> TestRunner {
    let seeded = Config { rng_seed: RngSeed::Fixed(1985), ..Config::with_cases(20) };
    TestRunner::new(Config { failure_persistence: None, ..seeded })
}

/// Lines that no question takes.
fn not_text() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        "[a-z0-9,]{0,5}".prop_map(|text| [text.as_bytes(), b"\xFF"].concat()),
        "[a-z1 é]{256,2000}".prop_map(String::into_bytes),
        "[1y]?[\\x00-\\x08\\x7F]|\\x1b\\[2J".prop_map(String::into_bytes),
    ]
}

fn misfit() -> impl Strategy<Value = Vec<u8>> {
    let text = "-[0-9]{1,3}|[1-9][0-9]{19,40}|[%$&=🐍]{1,12}|9999,[0-9]{1,25}|[0-9]\\.[0-9]";
    prop_oneof![not_text(), text.prop_map(String::into_bytes)]
}

#[test]
fn nonsense_costs_one_message_and_no_turn() {
    for (command, script) in GAMES {
        let command = format!("--seed 1 {command}");
        let answers: Vec<_> = script.split('|').collect();
        let line = |answer: &&str| format!("{}\n", answer.trim_start_matches('~')).into_bytes();
        let lines: Vec<_> = answers.iter().map(line).collect();
        let clean = play(&command, lines.concat());
        let clean: Vec<_> = clean.lines().collect();

        let cases = (0..answers.len(), not_text(), misfit());
        let outcome = runner().run(&cases, |(place, not_text, misfit)| {
            let nonsense = if answers[place].starts_with('~') { not_text } else { misfit };
            let (before, after) = (lines[..place].concat(), lines[place..].concat());
            // Cut off here, the output ends with the prompt that the nonsense goes to.
            let cut_short = play(&command, &before);
            let (at, prompt) = cut_short.lines().enumerate().last().unwrap();

            let output = play(&command, [before, nonsense, vec![b'\n'], after].concat());
            let mut output: Vec<_> = output.lines().collect();
            let extra: Vec<_> = output.drain(at..at + 2).collect();
            prop_assert!(extra[0].starts_with(prompt) && extra[1].ends_with('.'), "{extra:?}");
            prop_assert_eq!(&output, &clean);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{command}: {failure}"));
    }
}

#[test]
fn any_jumble_of_answers_cut_off_anywhere_ends_cleanly() {
    for (command, script) in GAMES {
        let answers: Vec<_> = script.split('|').chain(["", "?", "help", "q", "\x10"]).collect();
        let line = prop_oneof![
            8 => select(answers).prop_map(|answer| answer.trim_start_matches('~').into()),
            2 => "[0-9]{1,2}|[0-6],[0-6]|[a-h][0-8]".prop_map(String::into_bytes),
            1 => misfit(),
            1 => prop::collection::vec(any::<u8>(), 0..20),
        ];
        let cases = (prop::collection::vec(line, 0..150), any::<Index>(), any::<u64>());
        let outcome = runner().run(&cases, |(lines, cut, seed)| {
            let input = lines.join(&b'\n');
            let input = &input[..cut.index(input.len() + 1)];
            let output = play(&format!("--seed {seed} {command}"), input);
            prop_assert!(output.ends_with('\n'));
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{command}: {failure}"));
    }
}
