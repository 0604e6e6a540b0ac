use crate::{Folder, assert_in_order};

#[test]
fn alt_p_and_control_p_toggle_echo_without_disturbing_the_line() {
    let folder = Folder::new();
    folder.write("PRINTER.TXT", "earlier\n");
    folder.play("", "one\nt\x1bpwo\nthree\x10\nfour\n");
    assert_eq!(folder.read_text("PRINTER.TXT"), "earlier\nA>two\nTWO?\n");
}

#[test]
fn echo_carries_across_titles_and_copies_the_screen() {
    let folder = Folder::new();
    let screen =
        folder.play("--print --printer Copy.txt", "maze\n3,3\ny\nbio\n601211,851114\n\n\nexit\n");
    assert_eq!(folder.read_text("Copy.txt"), screen);
}

#[test]
fn an_unwritable_file_gets_one_message_and_turns_echo_off() {
    let output = Folder::new().play("--print --printer no/such/folder", "dir\ndir\n");
    assert_eq!(output.matches("no/such/folder cannot be written").count(), 1);
    assert_eq!(output.matches("BUGS").count(), 2);
}

#[test]
fn newpuz_prints_by_itself_and_leaves_echo_as_it_was() {
    let input = "newpuz\n5\n5\n1\nPets\ncat\nn\nn\nafter\n";
    for (flag, echoes) in [("", false), ("--print", true)] {
        let folder = Folder::new();
        assert_in_order(&folder.play(flag, input), &["\nPets\n", "CAT", "PRINTER.TXT"]);
        let printed = folder.read_text("PRINTER.TXT");
        assert_eq!((printed.matches("\nCAT\n").count(), printed.contains("AFTER?")), (1, echoes));
    }
}

#[test]
fn hidden_entries_reach_neither_screen_nor_printer() {
    let folder = Folder::new();
    let screen = folder.play("--print life2", "1,1\n1,1\n2,1\n1,2\n1,5\n3,5\n5,5\n");
    for text in [screen, folder.read_text("PRINTER.TXT")] {
        assert_in_order(&text, &["That cell is taken", "Player 1 wins"]);
        assert!(!["1,1", "2,1", "3,5"].iter().any(|entry| text.contains(entry)), "{text}");
    }
}
