//! A seed must give the same games in every release. These moves and pictures were recorded from
//! the first one: they do not show that a title is right, only that it has not changed.

use crate::{assert_in_order, play};

#[test]
fn seed_1985_gives_the_games_that_it_always_gave() {
    let maze = "\
+--+--+--+  +--+
|        |  |  |
+  +--+  +  +  +
|  |     |  |  |
+  +--+--+  +  +
|              |
+  +--+--+--+--+";
    let recordings: [(&str, &str, &[&str]); 6] = [
        ("maze", "5,3\n", &[maze]),
        ("newpuz", "5\n3\n2\n\nsnake\nzx\n", &["T M P J Z\nK D T X V\nE K A N S"]),
        ("golf", "10\n1\n1\n1\n", &["245 yards, 48 off line", "243 yards, 41 off line"]),
        ("pressup", "d4\nz\nz\n", &["push E3", "push F4", "push E5", "push F5", "push E6"]),
        ("stone", "1\n1\nn\n", &["I sowed pit 6", "I sowed pit 5"]),
        ("life2 --computer", "1,1\n2,1\n1,2\n5,5\n", &["3,3 and 4,3 and 4,4", "chose 4,2"]),
    ];
    for (command, input, recorded) in recordings {
        assert_in_order(&play(&format!("--seed 1985 {command}"), input), recorded);
    }
}
