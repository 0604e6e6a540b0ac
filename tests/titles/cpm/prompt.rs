//! The prompt that the remakes and CP/M programs share.

use super::drives::disc_with;
use super::*;
use crate::assert_in_order;

#[test]
fn the_remakes_are_a_and_the_current_folder_is_b() {
    let folder = Folder::new();
    folder.write("hi.com", steps().gives(25, 0, 1).print("Hi!\r\n").program());
    folder.write("a long name.txt", "");
    let output = folder.play(
        "",
        "dir l*.*\ndir b:\nhi\nb:hi\nb:\nHI.com\nmaze\nq\nc:\ndir *.x\na:\nera golf.com\n",
    );
    let pieces = [
        "A: LIFE     COM : LIFE2    COM\nA>",
        "B: HI       COM\n[1 file is left out",
        "HI? Try B:HI.\nA>b:hi\nHi!\n=01000100",
        "A>b:\nB>HI.com\nHi!",
        "B>maze\nMAZE:",
        "there is no drive C:",
        "B>dir *.x\nNO FILE\nB>a:\nA>",
        "is read-only",
    ];
    assert_in_order(&output, &pieces);
}

#[test]
fn b_can_be_a_disc_and_a_cannot() {
    let folder = Folder::new();
    folder.write("my.dsk", disc_with("READ    ME ", b"Read me.\r\n\x1A"));
    assert_eq!(folder.play("--drive b=my.dsk type b:read.me", ""), "Read me.\n");
    folder.assert_refused("titles --drive a=my.dsk", 2, "A: is the twelve titles");
}

#[test]
fn files_are_typed_renamed_and_erased() {
    let folder = Folder::new();
    folder.write("one.txt", "first\n");
    folder.write("two.txt", "second\n");
    let script = "b:\nren two.txt=one.txt\nren Uno.txt = one.txt\ntype uno.txt\ntype one.txt\n\
                  era two.txt2\nera *.*\n\ndir\nera *.*\ny\ndir\n";
    let pieces = [
        "FILE EXISTS",
        "first\n",
        "NO FILE: B:ONE.TXT",
        "two.txt2? A name has",
        "B: TWO      TXT : UNO      TXT\n",
        "Erased 2 files",
        "NO FILE",
    ];
    assert_in_order(&folder.play("", script), &pieces);
    assert_eq!(folder.newest_kept("two.txt"), b"second\n");
}

#[test]
fn a_program_takes_its_keys_from_the_script_and_leaves_the_rest_to_the_prompt() {
    let folder = Folder::new();
    let ask = steps().store(FCB, &[20]).call(10, FCB);
    folder.write("ask.com", ask.program());
    let output =
        folder.run_with_input("cpm", b"ask\r\nAda\r\nsave 1 copy\r\nuser 2\r\ndir\r\n").out;
    assert_eq!(output, "A>ask\nAda\n=00000000\nA>save 1 copy\nA>user 2\nA2>dir\nNO FILE\nA2>\n");
    assert_eq!(folder.read("COPY")[..100], ask.program()[..100]);
}

#[test]
fn the_commands_that_a_program_submits_are_run_last_record_first() {
    let folder = Folder::new();
    let line = |steps: Steps, text: &[u8]| steps.store(DMA, text).gives(WRITE, FCB, 0);
    let submit = line(line(steps().file(MAKE, "$$$     SUB", 0), b"\x03DIR"), b"\x09REN X=OLD");
    folder.write("old", "");
    let output = submit.attempt(&folder, "", b"").out;
    assert!(output.ends_with("\nA>REN X=OLD\nA>DIR\nA: X\n"), "{output}");
}

#[test]
fn a_program_that_is_opened_by_its_path_has_its_own_folder_for_a() {
    let folder = Folder::new();
    let game = steps().file(OPEN, "GAME    DAT", 0);
    folder.write("games/game.com", game.program());
    folder.write("games/game.dat", "");
    game.check(folder.run("games/game.com"));
}
