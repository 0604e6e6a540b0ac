//! One-line codes.

use crate::common::Outcome;
use crate::{BITER, PASSWORD, code_of, player, shown};

/// Made from the format in `docs/sharing.md` by a separate program. Every release must read them.
const VERSION_1: [(&str, &str); 3] = [
    ("zxsnake10n14jn25a8000ge4w1gdgr00dcdpgy", BITER),
    ("zxsnake10n9mwgab8m000001eyfgjb", "name: SNAKE\n"),
    (
        "zxsnake13q8a7m4p4389xm4ht2nx16pgkq89xm4jt2ax17egkq8aqm4s191pgsbkecg66v3nc81q0tbmg7ta7adjdgb083gzfrk1e5c8c12yp92jw",
        "name: УЖ ОБЫКНОВЕННЫЙ\nauthor: Chess club\narena: pit\npurse: 250\n\n\
        card 2\nt1 t1 !#\n.  _  @\n\ncard 9\n!h3 o2  q   e   b   .   @\n",
    ),
];
const CODE: &str = VERSION_1[0].0;

#[test]
fn version_1_is_written_and_read_as_specified() {
    let player = player();

    for (code, text) in VERSION_1 {
        player.write("a.snake", text);
        assert_eq!(shown(&player, "a.snake --code"), format!("{code}\n"));
        assert_eq!(shown(&player, code), text);
    }
}

#[test]
fn a_code_has_no_password() {
    let player = player();
    player.write("open.snake", "name: LOCKED\ncard 1\nt\n@\n");

    assert_eq!(code_of(&player, "locked.snake"), code_of(&player, "open.snake"));
    assert!(!shown(&player, "locked.snake --code --json").contains(PASSWORD));
}

#[test]
fn a_code_survives_chat_programs_and_mail() {
    let player = player();
    let (start, end) = CODE.split_at(20);

    for mangled in [
        CODE.to_uppercase(),
        CODE.replacen('z', "Z", 1),
        CODE.replace("000", "OoO"),
        format!("`{CODE}`"),
        format!("“{CODE}”."),
        format!("<{CODE}>"),
        format!("\u{200E} *{CODE}*\u{A0}\r\n"),
        format!("{start}\r\n> > {end}"),
        format!("{start}=\r\n{end}"),
        format!("{start}-\n{end}"),
        format!("{start}\u{200B}\u{AD}{end}"),
        format!("zx snake {}", &CODE[7..]),
        format!("[25/12 17:03] Club: zxsnake 2 is out; beat this: {CODE} good luck!"),
    ] {
        let outcome = Outcome::of(player.command("show").arg(&mangled));
        assert_eq!(outcome.out, BITER, "{mangled}: {}", outcome.errors);
    }
}

#[test]
fn a_code_fights_wherever_its_file_would() {
    let player = player();

    for command in ["battle SNAKE builtin:viper", "explain SNAKE builtin:viper"] {
        let result = |snake| player.json(&format!("{} --seed 1", command.replace("SNAKE", snake)));
        assert_eq!(result(CODE), result("biter.snake"));
    }
    let league = player.json(&format!("league {CODE} builtin:worm --rounds 20 --seed 1"));
    assert_eq!(league["ranking"][0]["source"], CODE);
}

#[test]
fn a_file_may_hold_codes_but_a_comment_may_not() {
    let player = player();
    player.write("one.txt", format!("\u{FEFF}Mine:\r\n{CODE}\r\n"));
    player.write("two.txt", format!("{CODE}\nand {}", VERSION_1[1].0));
    player.write("faulty.snake", format!("; {CODE}\ncard 1\nx"));

    assert_eq!(shown(&player, "one.txt"), BITER);
    assert_eq!(player.json("import two.txt")["snakes"][1]["source"], "saved:SNAKE");
    player.assert_refused("show two.txt", 1, "two.txt: has 2 codes");
    player.assert_refused("show faulty.snake", 1, "faulty.snake:3:1: unknown sign");
}

#[test]
fn a_refusal_says_what_is_wrong_with_a_code() {
    let player = player();

    player.assert_refused(&format!("show {}", &CODE[..30]), 1, "damaged or cut short");
    player.assert_refused(&format!("show {}", CODE.replace("e10", "e20")), 1, "get a newer one");
    player.assert_refused("show zxsnake1.snake", 1, "zxsnake1.snake: cannot be read");
}
