use super::*;

fn sent(mut terminal: Terminal, bytes: &[u8]) -> Terminal {
    bytes.iter().for_each(|&byte| terminal.receive(byte));
    terminal
}

fn guessed(bytes: &[u8]) -> Terminal {
    sent(Terminal::guessing(None), bytes)
}

/// The screen's rows, with `|` between them.
fn text(terminal: &Terminal) -> String {
    let row = |cells: &&[screen::Cell]| cells.iter().map(|cell| cell.glyph).collect::<String>();
    terminal.screen().lines().iter().map(row).collect::<Vec<_>>().join("|")
}

fn transcript(bytes: &[u8]) -> String {
    let (mut terminal, mut transcript) = (Terminal::guessing(None), Transcript::default());
    let mut text = String::new();
    for &byte in bytes {
        terminal.receive(byte);
        transcript.follow(&terminal, &mut text);
    }
    text
}

#[test]
fn each_dialect_is_known_by_how_it_draws_the_same_screen() {
    for (bytes, dialect) in [
        (&b"old\x1BE\x1BY!\"\x1Bpabc\x1Bq\x1BD\x1BK\x1BHtop"[..], Dialect::H19),
        (b"old\x1Bf\x1BE\x1BH\x1BY!\"\x1Bpabc\x1Bq\x1BD\x1BK\x1BHtop", Dialect::Pcw),
        (b"old\x1BC0\x1A\x1B=!\"\x1BB0abc\x1BC0\x08\x18\x1Etop", Dialect::Adm3a),
        (b"old\x1B*\x1B=!\"\x1BG4abc\x1BG0\x08\x1BT\x1Etop", Dialect::Adm3a),
        (b"old\x1B[2J\x1B[2;3H\x1B[7mabc\x1B[m\x1B[D\x1B[K\x1B[Htop", Dialect::Ansi),
    ] {
        let terminal = guessed(bytes);
        assert_eq!((&*text(&terminal), terminal.decoder.dialect), ("top|  ab", Some(dialect)));
        let lines = terminal.screen().lines();
        assert!(lines[1][2].style.reverse && !lines[0][0].style.reverse, "{dialect:?}");
    }
}

#[test]
fn what_clashes_is_read_in_the_dialect_that_placed_the_cursor_or_that_the_user_named() {
    assert_eq!(text(&guessed(b"\x1BY  a\x1BB0\x1B=!!")), "a| 0!!");
    assert_eq!(text(&guessed(b"\x1B=  a\x1BC0\x1BEb")), " b|a");
    assert_eq!(text(&guessed(b"a\x1BCb\x1B=\x1BY! c")), "a b|c");
    assert_eq!(text(&sent(Terminal::speaking(Dialect::H19), b"a\x1BC0\x1A")), "a 0");
    assert_eq!(text(&sent(Terminal::speaking(Dialect::Pcw), b"ab\x1BEc")), "  c");
}

#[test]
fn each_terminal_has_its_own_graphics() {
    assert_eq!(text(&guessed(b"\x1BFfac`^xyA\x1BGa\xC1")), "┌─┐│●╱╲AaA");
    assert_eq!(text(&guessed(b"\x1B[m\x1B(0lqk\x1B(Bq")), "┌─┐q");
    let from_a_disc = Terminal::guessing(Some(Dialect::Pcw));
    assert_eq!(text(&sent(from_a_disc, b"\x96\x9A\x9C\xA3\x1B\x18")), "┌─┐£π");
    assert_eq!(text(&guessed(b"wor\xE4")), "word");
}

#[test]
fn the_25th_line_of_an_h19_does_not_scroll_or_clear_with_the_rest() {
    let terminal = guessed(b"\x1Bx1\x1BY8 status\x1BH\x1BE\x1BY7 a\r\nb");
    assert_eq!(text(&terminal), "|".repeat(22) + "a|b|status");
    assert_eq!(text(&sent(terminal, b"\x1By1")), "|".repeat(22) + "a|b");
}

#[test]
fn a_pcw_has_a_larger_screen_and_viewports() {
    assert_eq!(guessed(b"\x1BY>y").screen().cursor(), (30, 89));
    assert_eq!(text(&guessed(b"keep\x1BX!!!\"\x1BHabcdefg")), "keep| def| g");
}

#[test]
fn lines_and_cells_are_inserted_deleted_and_scrolled() {
    let lines = |more: &[u8]| text(&sent(guessed(b"\x1B[Hone\r\ntwo\r\nthree\x1B[2;2H"), more));
    assert_eq!(lines(b"\x1B[2L"), "one|||two|three");
    assert_eq!(lines(b"\x1B[M"), "one|three");
    assert_eq!(lines(b"\x1B[P\x1B[A\x1B[2@"), "o  ne|to|three");
    assert_eq!(lines(b"\x1B[1J"), "|  o|three");
    assert_eq!(lines(b"\x1B[J"), "one|t");
    assert_eq!(lines(b"\x1B[1;2r\n\nx"), "two|x|three");
    assert_eq!(lines(b"\x1B[H\x1BM"), "|one|two|three");
}

#[test]
fn a_full_line_wraps_only_when_more_follows() {
    let line = "x".repeat(80);
    assert_eq!(text(&guessed(format!("{line}\r\n{line}y").as_bytes())), format!("{line}|{line}|y"));
}

#[test]
fn a_program_that_asks_is_told_where_the_cursor_is() {
    assert_eq!(guessed(b"\x1B[99;99H\x1B[6n").answers, b"\x1B[24;80R");
    assert_eq!(guessed(b"\x1BY#$\x1Bn").answers, b"\x1BY#$");
}

#[test]
fn a_transcript_keeps_the_words_and_their_columns() {
    assert_eq!(
        transcript(b"one\r\n\r\n  two\n\rthree\tx\rfour\x07\x01"),
        "one\n\n  two\nthree   x\nfour"
    );
    assert_eq!(transcript(b"\x1BE\x1BY\"\"a\x1BY\"%b\x1BY    \x1BY$!c"), "  a  b\n c");
}

#[test]
fn only_what_changed_is_painted_and_a_short_window_shows_the_lowest_rows() {
    let (mut painter, mut terminal) = (Painter::new(false), guessed(b"\x1B[?25lab\r\ncd\r\nef"));
    let mut paint = |terminal: &Terminal| {
        let mut codes = String::new();
        painter.paint(terminal.screen(), (80, 2), "", &mut codes);
        codes
    };
    assert_eq!(paint(&terminal), "\x1B[?25l\x1B[2J\x1B[1;1Hcd\x1B[2;1Hef");
    terminal = sent(terminal, b"\x08\x1B[7;31mg");
    assert_eq!(paint(&terminal), "\x1B[?25l\x1B[2;2H\x1B[0;7mg\x1B[0m");
}

#[test]
fn arrows_suit_the_program() {
    let up = |bytes: &[u8], arrows, is_editor| guessed(bytes).code_of(Key::Up, arrows, is_editor);
    assert_eq!(up(b"\x1B=  ", None, true), b"\x05");
    assert_eq!(up(b"\x1B=  ", None, false), b"8");
    assert_eq!(up(b"\x1B[H", None, false), b"\x1B[A");
    assert_eq!(up(b"\x1B=  ", Some(Arrows::Terminal), false), b"\x0B");
}

#[test]
fn fuzzed_output_never_reaches_the_user_as_a_control() {
    let samples: [&[u8]; 4] = [
        b"\x1BE\x1Bx1\x1BY8 \x1BFa\x1BL\x1BM\x1BN\x1B@b\x1Bj\x1BI\x1Bk\x1Bb\x1By1\x1Bz\x1Bn",
        b"\x1Bf\x1B0\x1BX?y\x7F\x7F\n\x1BJ\x9B\x1B\x1B\x1Bx\x1BY>y\x1Bd\x1B2a\x1By\t",
        b"\x1A\x1B=7o\x1BB7\x1B=8 \x1BE\x1BR\x1BQ\x1BW\x17\x0B\x0C\x1BG4\x1BC6",
        b"\x1B[2;9r\x1B[99L\x1B[9P\x1B]52;c;eA==\x07\x1B[1;97;41m\x1BM\x1BPq\x1B\\\xC2\x9B6n\x1Bc",
    ];
    crate::fuzz::run(&samples, |bytes| {
        assert!(!transcript(bytes).contains(|c: char| c.is_control() && c != '\n'));
        let (mut terminal, mut painter) = (Terminal::guessing(None), Painter::new(true));
        let mut codes = String::new();
        for &byte in bytes {
            terminal.receive(byte);
            terminal.ops().iter().for_each(|&op| painter.follow_line(op, &mut codes));
        }
        painter.paint(terminal.screen(), (40, 10), "", &mut codes);
        assert!(!codes.contains(|c: char| c.is_control() && !"\x07\x08\t\n\r\x1B".contains(c)));
        for code in codes.split('\x1B').skip(1) {
            let letter = code.trim_start_matches(|c| "[?;0123456789".contains(c));
            assert!(
                code.starts_with('[')
                    && letter.starts_with(['C', 'D', 'H', 'J', 'K', 'h', 'l', 'm'])
            );
        }
    });
}
