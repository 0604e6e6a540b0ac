//! Page zero, the character devices, and pipes.

use super::*;

const LINE: u16 = 0x8000;

#[test]
fn page_zero_has_its_jumps_two_fcbs_and_the_tail_in_capitals() {
    let folder = Folder::new();
    let steps = steps()
        .finds(0x0000, &[0xC3, 0x03])
        .finds(0x0004, &[0x00, 0xC3, 0x06])
        .finds(0x005C, b"\x02X       ZOT\0\0\0\0\0Y???????Z  \0\0\0\0\0")
        .finds(0x0080, b"\x14 B:X.ZOT Y*.Z --HELP\0");
    folder.write("Tail.Com", steps.program());
    for command in ["cpm tail", "cpm a:TAIL.com", "Tail.Com"] {
        steps.check(folder.run(&format!("{command} b:x.zot y*.z --help")));
    }
    folder.assert_refused(&format!("cpm tail {}", "x".repeat(126)), 1, "at most 126");
}

#[test]
fn it_is_cpm_2_2_and_later_functions_give_zero() {
    let steps = [38, 45, 102, 105].into_iter().fold(steps(), |it, later| it.gives(later, 1, 0));
    steps.gives(12, 0, 0x0022).run(&Folder::new());
}

#[test]
fn a_reset_or_a_boot_ends_the_program() {
    for ending in
        [steps().call(0, 0), steps().bios(0, 0, None, None), steps().bios(1, 0, None, None)]
    {
        let outcome = ending.print("never").attempt(&Folder::new(), "", b"");
        assert_eq!((outcome.status, &*outcome.out), (Some(0), ""));
    }
}

#[test]
fn output_expands_tabs_and_a_string_ends_at_its_dollar() {
    let steps = steps().call(2, b'a'.into()).call(2, 9).print("b\tc\r\nd$e").call(6, b'f'.into());
    assert_eq!(
        steps.bios(4, b'g'.into(), None, None).run(&Folder::new()),
        "a       b       c\ndfg"
    );
}

#[test]
fn only_function_1_echoes_and_a_line_feed_is_the_return_key() {
    let steps = steps().gives(1, 0, b'a'.into()).gives(1, 0, 1).bios(3, 0, Some(b'b'), None);
    let steps = steps.bios(3, 0, Some(b'\r'), None).bios(3, 0, Some(b'c'), None);
    for input in [&b"a\x01b\nc"[..], b"\xEF\xBB\xBFa\x01b\r\nc", b"\xFF\xFEa\0\x01\0b\0\r\0\n\0c\0"]
    {
        assert_eq!(steps.run_with(&Folder::new(), "", input), "a");
    }
}

#[test]
fn a_piped_key_is_there_for_a_program_that_waits_and_not_for_one_at_work() {
    let steps = steps().gives(11, 0, 0).gives(6, 0xFF, 0).bios(2, 0, Some(0), None).work(10_000);
    let steps =
        steps.wait_for_key().gives(11, 0, 0xFF).gives(6, 0xFE, 0xFF).bios(2, 0, Some(0xFF), None);
    steps.gives(6, 0xFF, b'k'.into()).gives(11, 0, 0).run_with(&Folder::new(), "", b"kl");
}

#[test]
fn a_program_ends_when_it_waits_for_input_that_has_run_out() {
    for wait in [Steps::wait_for_key, |it: Steps| it.call(1, 0), |it: Steps| it.call(10, LINE)] {
        let outcome = wait(steps().work(5000).print("Key?")).attempt(&Folder::new(), "", b"");
        assert_eq!((outcome.status, &*outcome.out), (Some(0), "Key?\n"));
    }
}

#[test]
fn a_line_is_edited_and_ends_at_return_or_when_its_buffer_is_full() {
    let read =
        |steps: Steps, line: &[u8]| steps.store(LINE, &[5]).call(10, LINE).finds(LINE + 1, line);
    let lines = [&b"\x02ad"[..], b"\x01y", b"\x03a\x01b", b"\x0512345", b"\x016"];
    let input = b"ab\x08c\x7Fd\nw\x15x\x18y\na\x12\x01\x05b\n123456\n";
    let echo = lines.into_iter().fold(steps(), read).run_with(&Folder::new(), "", input);
    assert!(echo.ends_with("a#\na^A\nb\n12345\n6\n"), "{echo}");

    let broken = steps().call(10, LINE).attempt(&Folder::new(), "", b"\x03more\n");
    assert_eq!(broken.out, "^C\n");
}

#[test]
fn the_reader_is_empty_the_punch_is_lost_and_the_iobyte_is_at_3() {
    let steps = steps().gives(3, 0, 0x1A).bios(7, 0, Some(0x1A), None).call(4, b'p'.into());
    let steps = steps.bios(6, b'p'.into(), None, None).call(8, 0x81).gives(7, 0, 0x81);
    assert_eq!(steps.finds(3, &[0x81]).run(&Folder::new()), "");
}

#[test]
fn the_list_device_and_printer_echo_go_to_the_printer_file() {
    let folder = Folder::new();
    let listing = steps().bios(15, 0, Some(0xFF), None).call(5, b'o'.into());
    listing.bios(5, b'k'.into(), None, None).run(&folder);
    assert_eq!(folder.read_text("PRINTER.TXT"), "ok\n");

    let ask = |steps: Steps| steps.store(LINE, &[9]).call(10, LINE).print("\n");
    let echoing = ask(ask(ask(steps()))).print("off\r\n");
    echoing.run_with(&folder, "--printer echo.txt", b"no\ny\x1Bpes\n\x10no\n");
    assert_eq!(folder.read_text("echo.txt"), "yes\n");
}

#[test]
fn a_pipe_gets_the_text_of_a_screen_and_none_of_its_codes() {
    let screen = steps().print("\x1BE\x1BY!\"\x1Bphi\x1Bq\x07\x1BY#!\x1BFfac\x1BG");
    assert_eq!(screen.run(&Folder::new()), "  hi\n ┌─┐");
    assert_eq!(steps().print("a\x1BC0b").run_with(&Folder::new(), "--terminal vt52", b""), "a 0b");
}

#[test]
fn what_is_no_program_or_crashes_is_named_with_the_cause() {
    let folder = Folder::new();
    for (bytes, cause) in [
        (vec![], "is empty"),
        (vec![0; 70_000], "too large"),
        (vec![0xC9; 512], "CP/M 3"),
        (vec![0x00, 0x76], "HALT at 0101h"),
        (vec![0xFF], "HALT at 0038h"),
    ] {
        folder.write("bad.com", bytes);
        let complaint = folder.refusal("cpm bad", 1);
        assert!(complaint.contains("BAD.COM") && complaint.contains(cause), "{complaint}");
    }
    folder.assert_refused("cpm gone.com", 1, "gone.com: there is no such program on A:");
}
