//! Follows `docs/tutorial.md` as a reader would.

use std::collections::BTreeMap;

use crate::player::player;

/// A `snake` block goes into `mine.snake`, in place of any that began with the same line. In a
/// `console` block, each command after `$` must print the lines below it, where `...` stands
/// for any that are left out.
#[test]
fn the_commands_print_what_the_tutorial_says() {
    let player = player();
    let (mut mine, mut commands) = (BTreeMap::new(), 0);
    for block in include_str!("../../docs/tutorial.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("snake", part) => {
                mine.insert(part.lines().next(), part);
                player.write("mine.snake", mine.values().copied().collect::<String>());
            }
            ("console", session) => {
                for exchange in session.split("$ zxsnake ").skip(1) {
                    let (arguments, expected) = exchange.split_once('\n').unwrap();
                    let printed = player.text(arguments);
                    let mut rest = printed.as_str();
                    for passage in expected.split("...\n") {
                        let missing =
                            || panic!("`{arguments}` printed\n{printed}\nwithout\n{passage}");
                        rest = rest.split_once(passage).unwrap_or_else(missing).1;
                    }
                    commands += 1;
                }
            }
            (language, _) => panic!("a `{language}` block would go unchecked"),
        }
    }
    assert!(commands > 0);

    for rival in ["worm", "sniffer", "shadow"] {
        let report =
            player.json(&format!("battle mine.snake builtin:{rival} --seed 2 --until-sure"));
        assert_eq!(report["arena"], "pit");
        assert_eq!(report["strongest"], serde_json::json!([1]), "{rival}");
    }
}
