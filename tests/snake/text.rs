use zxsnake::snake::Snake;

use crate::random;

const CLEAN: &str = "name: BITER\narena: pit\npassword: Fang\npurse: 7\n\ncard 1\n!h t1 !h\n.  @  .\n\ncard 4\n@\nm\n";

fn parse(file: impl AsRef<[u8]>) -> Snake {
    Snake::parse(file.as_ref(), "unnamed").unwrap()
}

#[test]
fn a_clean_file_prints_as_it_was_written() {
    assert_eq!(parse(CLEAN).to_string(), CLEAN);
}

#[test]
fn any_snake_reads_back_from_its_text() {
    for snake in (0..100).map(random::snake) {
        let signs = |snake: &Snake| -> Vec<(u8, Vec<_>)> {
            snake.numbered_cards().map(|(number, card)| (number, card.tests().collect())).collect()
        };
        assert_eq!(signs(&parse(snake.to_string())), signs(&snake));
    }
}

#[test]
fn spelling_makes_no_difference() {
    for spelling in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " ; note: card 9\n\n\t"),
        CLEAN.replace(' ', ""),
        CLEAN.replace(' ', "\u{A0}\t\u{3000}\u{200B}"),
        CLEAN.to_uppercase().replace("FANG", "Fang"),
        CLEAN.to_lowercase().replace("fang", "Fang"),
        CLEAN.replace("card 1", "Card 1:").replace("name:", "name :"),
        format!("\u{FEFF}{}\x1A", CLEAN.trim_end()),
        "card 4\n...\n.@.\n.m.\ncard 1\n!ht1!h\n.@.\npurse: 007\npassword: Fang\nname: Biter\nArena: Pit"
            .into(),
    ] {
        assert_eq!(parse(&spelling), parse(CLEAN), "{spelling:?}");
    }
}

#[test]
fn encoding_makes_no_difference() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{FEFF}; змея\r\n{CLEAN}");
    let windows_1251 = [b"; \xE7\xEC\xE5\xFF\n", CLEAN.as_bytes(), b"\xA0;\xF0"].concat();
    for file in [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        windows_1251,
    ] {
        assert_eq!(parse(&file), parse(CLEAN), "{file:?}");
    }
}

#[test]
fn an_empty_file_is_an_unlocked_snake_named_after_it() {
    let snake = Snake::parse(b"", "my; first snake").unwrap();

    assert_eq!((snake.name(), snake.password(), snake.purse()), ("MY? FIRS", "", 100));
    assert_eq!(snake.numbered_cards().count(), 0);
}

#[test]
fn names_are_capitals_and_latin_on_the_screen() {
    for (written, name, on_screen) in [
        ("Гадюка", "ГАДЮКА", "GADYUKA"),
        ("щучий", "ЩУЧИЙ", "SHCHUCHI"),
        ("змеи\u{306}", "ЗМЕЙ", "ZMEY"),
        ("Straße 1", "STRAßE 1", "STRA?E 1"),
        ("Zoe\u{308}", "ZOË", "ZO?"),
    ] {
        let snake = parse(format!("name: {written}"));
        assert_eq!((snake.name(), snake.screen_name().as_str()), (name, on_screen));
    }
}

#[test]
fn only_the_spectrum_cuts_a_long_name_and_an_author_keeps_its_case() {
    let snake = parse("author:  The Chess Club ; a note\nname: Boa constrictor");

    assert_eq!(snake.to_string(), "name: BOA CONSTRICTOR\nauthor: The Chess Club\n");
    assert_eq!(snake.screen_name(), "BOA CONS");
    assert_eq!(Snake::new("Boa constrictor").name(), "BOA CONS");
}

#[test]
fn a_joiner_stays_inside_a_word_and_is_a_space_on_the_spectrum() {
    let snake = parse("name: A\u{200D}B\u{200D}\nauthor: علی\u{200C}رضا");

    assert_eq!((snake.name(), snake.author()), ("A\u{200D}B", Some("علی\u{200C}رضا")));
    assert_eq!(snake.screen_name(), "A B");
}

#[test]
fn each_refusal_names_line_column_and_cause() {
    for (file, refusal) in [
        ("card 1\n@ x", "2:3: unknown sign `x`"),
        ("card 1\n@ о", "2:3: unknown sign `о` (U+043E)"),
        ("card 1\nt : @", "2:3: unknown sign `:`"),
        ("card 1\n@\x07", "2:2: unknown sign `?` (U+0007)"),
        ("\x1B[32mname: A", "1:1: a terminal's colour code"),
        ("\n  colour: red", "2:3: unknown key `colour`"),
        ("card 1\n@\nbet: 5", "3:1: unknown key `bet`"),
        ("cards: 5", "1:1: unknown key `cards`"),
        ("name BITER", "1:6: `name` needs a colon"),
        ("name: A\nNAME: B", "2:1: `name` is given twice"),
        (
            &format!("name: {}", "S".repeat(41)),
            "1:7: a name has 1 to 40 characters, and this one has 41",
        ),
        ("name:", "1:6: a name has 1 to 40"),
        (&format!("author: {}", "S".repeat(61)), "1:9: an author has up to 60"),
        ("arena: ../cave.arena", "1:8: an arena's name has"),
        ("arena:", "1:7: an arena's name has"),
        ("password: 123456789", "1:11: a password has up to 8"),
        ("purse: 10000", "1:8: the purse must be"),
        ("purse: -1", "1:8: the purse must be"),
        ("card 1\n@ !.", "2:3: `.` takes no modifier"),
        ("card 1\n!@", "2:1: `@` takes no modifier"),
        ("card 1\n@1", "2:2: `@` takes no modifier"),
        ("card 1\n@ h!", "2:4: `!` goes straight before"),
        ("card 1\nh! @", "2:2: `!` goes straight before"),
        ("card 1\n1t @", "2:1: a group number goes straight after"),
        ("card 1\nt 1t @", "2:3: a group number goes straight after"),
        ("card 1\nt4 @", "2:2: there is no group 4"),
        ("card 1\nt t\n@", "3:2: ragged row"),
        ("card 1\nt\n@ t", "3:3: ragged row"),
        ("card 1\n@.......", "2:8: a card is at most 7 x 7"),
        ("card 1\n@\n.\n.\n.\n.\n.\n.\n.", "9:1: a card is at most 7 x 7"),
        ("\ncard 3\nt\ncard 4\n@", "2:1: card 3 has no head"),
        ("card 3", "1:1: card 3 has no head"),
        ("card 1\n@\n@", "3:1: a second head"),
        ("card 0\n@", "1:6: a card number must be"),
        ("card 10\n@", "1:6: a card number must be"),
        ("card 2\n@\ncard 2\n@", "3:6: card 2 is used twice"),
        ("t\n@", "1:1: expected `name:`"),
    ] {
        let message = Snake::parse(file.as_bytes(), "").unwrap_err().to_string();
        assert!(message.starts_with(refusal), "{file:?} gave {message}");
    }
}

#[test]
fn a_name_in_an_old_code_page_is_not_guessed_at() {
    let refusal = Snake::parse(b"name: \xE7\xEC\xE5\xFF", "").unwrap_err();

    assert_eq!(refusal.to_string(), "1:7: this is not UTF-8 text; save the file as UTF-8");
}
