//! Expressions, symbols and mistakes.

use super::rig::{Rig, session, snapshot};
use crate::debug::Symbols;
use crate::debug::commands::Outcome;
use crate::fuzz;
use crate::spectrum::Model;

const SLD: &str = "|SLD.data.version|1
src/main.asm|1||0|-1|-1|Z|pages.size:16384,pages.count:8,slots.count:4,slots.adr:0,16384,32768,49152
src/main.asm|2||0|-1|32769|L|,WIDTH,,+equ,+used
src/main.asm|3||0|2|32768|L|game,,,+module
src/main.asm|4||0|2|32768|F|game.draw
src/main.asm|4||0|2|32768|L|game,draw,,+used
src/main.asm|6:4||0|2|32768|T|
src/main.asm|7||0|2|32771|L|game,draw,loop
src/main.asm|9||0|3|49152|L|,music,
src/main.asm|9||0|3|49152|T|";
const OTHERS: [&str; 5] = [
    "; sjasmplus\ndraw: EQU 0x00008000",
    "draw\t\tEQU 08000H",
    "02:0000 draw",
    "__head = $8000 ; const, public, def, , ,\ndraw    = $8000 ; addr, public, , main_c, code_compiler, main.c::draw::0::1:12",
    "draw 8000",
];

#[test]
fn numbers_are_read_as_users_write_them() {
    let mut rig = Rig::new(&[]);
    for spelling in
        ["0xC000", "$c000", "#C000", "C000h", "0C000H", "49152", "%1100000000000000", "3<<14"]
    {
        assert_eq!(rig.value(spelling), 0xC000, "{spelling}");
    }
}

#[test]
fn brackets_read_memory_as_in_assembly_language_and_otherwise_group() {
    let mut rig = Rig::new(&[7, 8, 9]).with_symbols("table 8000");
    rig.run("set hl table; set ix = table + 4; set zf 1; set b' -1");
    for (expression, value) in [
        ("(hl)", 7),
        ("(ix - 2)", 9),
        ("(table)", 7),
        ("[table+1]", 8),
        ("word(table+1)", 0x0908),
        ("(h + 1) * 2", 0x102),
        ("1 + 2 * 3 - 4", 3),
        ("f & $40 == $40", 1),
        ("!zf || cf", 0),
        ("BC_alt", 0xFF00),
        ("7 % 4 - 1 - 1", 1),
    ] {
        assert_eq!(rig.value(expression), value, "{expression}");
    }
}

#[test]
fn mistakes_are_named() {
    let mut rig = Rig::on(session(snapshot(Model::Sinclair48, &[])));
    for (line, cause) in [
        ("stpe", "no command"),
        ("break C000", "is written $C000"),
        ("break 65536", "does not fit in 16 bits"),
        ("break nowhere", "no number, symbol or register"),
        ("break 3:$C000", "no bank or ROM 3"),
        ("who", "it goes: who ADDRESS"),
        ("step -1", "negative"),
        ("print 1/0", "divides by zero"),
        ("print (1+2", "missing"),
        ("poke 0 0", "ROM"),
        ("set a 256", "8 bits"),
        ("set im 3", "cannot be 3"),
        ("delete 1", "no breakpoint 1"),
        ("catch dos", "no disk interface"),
        ("source", "no source"),
    ] {
        rig.assert_refused(line, cause);
    }
}

#[test]
fn each_assemblers_symbols_are_read() {
    for text in OTHERS {
        let mut rig = Rig::new(&[0xC3, 0x00, 0x80]).with_symbols(text);
        assert_eq!(rig.text("disassemble draw 1"), "draw:\n=> 8000  C30080    jp draw", "{text}");
    }
    assert_eq!(Rig::new(&[]).with_symbols(OTHERS[3]).run("registers")["at"]["source"], "main.c:12");
    assert!(Symbols::default().add("Dear diary").is_err());
}

#[test]
fn an_sld_has_modules_constants_banks_and_lines() {
    let mut rig = Rig::new(&[]).with_symbols(SLD);

    assert_eq!(rig.run("symbols")["symbols"].as_array().unwrap().len(), 4);
    assert_eq!(rig.text("print width"), "32769  $8001 (game.draw+1)");
    assert_eq!(rig.value("game.draw.loop"), 0x8003);
    assert_eq!(rig.text("break main.asm:5"), "Breakpoint 1 at $8000 (game.draw)");
    assert_eq!(rig.text("break music"), "Breakpoint 2 at 3:$C000 (music)");
    assert_eq!(rig.text("print $C000"), "49152  $C000");
}

#[test]
fn data_before_the_code_does_not_swallow_its_first_instruction() {
    let mut rig = Rig::new(&[0x00, 0x3E, 0xFB, 0x76]).with_symbols("start 8002");
    let rows = rig.run("disassemble $8001 2")["instructions"].clone();
    assert_eq!([&rows[0]["text"], &rows[1]["text"]], ["db $3E", "ei"]);
}

#[test]
fn a_label_with_a_signature_names_only_that_code() {
    let mut rig = Rig::new(&[1, 2, 3, 4]).with_symbols("here 8000 01020304\naway 8000 01020305");
    assert_eq!(rig.run("registers")["at"]["symbol"], "here");
}

#[test]
fn breakpoints_follow_their_symbols_into_a_new_build() {
    let mut rig = Rig::new(&[]).with_symbols("draw 8004\nold 8005");
    rig.run("break draw+1; break old; watch pc");
    let mut symbols = Symbols::default();
    symbols.add("draw 8010").unwrap();
    rig.run("step");

    let losses = rig.debugger.reattach(&mut rig.session, symbols).unwrap();

    assert!(matches!(&losses[..], [loss] if loss.starts_with("Breakpoint 2 is gone")));
    assert_eq!(rig.text("breaks"), "1  at $8011 (draw+1)\n3  after a write to $8000");
}

#[test]
fn fuzzed_symbols_never_panic() {
    let mut rig = Rig::new(&[]);
    fuzz::run(&[&[SLD][..], &OTHERS].concat(), |bytes| {
        rig.debugger.symbols = Symbols::default();
        if rig.debugger.symbols.add(&String::from_utf8_lossy(bytes)).is_ok() {
            for line in ["symbols", "d $8000 3", "source", "m music 1", "d main.asm:1"] {
                drop(rig.attempt(line));
            }
        }
    });
}

#[test]
fn fuzzed_commands_never_panic() {
    let samples = [
        "break 3:$C000 if (ix+2) >= word(sp) << 3",
        "watch access table 256 if value",
        "step 2",
        "poke 7:$FFFE 1, 2",
        "set hl' = ~%101",
        "catch sector 1 0 9",
        "memory dos:-1 20",
        "back 1",
        "disassemble $FFFE 3",
        "delete 1 2",
        "trace \"a b\" 3",
        "print -9 / (t - bank) * 8000h",
        "rewind 1",
        "goto 1",
        "who sp",
        "stack 3",
        "until 0",
        "help b",
    ];
    let (mut rig, mut cases) = (Rig::new(&[]), 0);
    fuzz::run(&samples, |bytes| {
        if cases % 500 == 0 {
            rig = Rig::new(&[0xC5, 0xC1, 0x18, 0xFC]).with_symbols("table 9000");
        }
        cases += 1;
        if let Ok(Outcome::Running) = rig.start(&String::from_utf8_lossy(bytes)) {
            rig.debugger.advance(&mut rig.session);
            rig.debugger.pause(&mut rig.session);
        }
    });
}
