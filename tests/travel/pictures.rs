//! GIFs, and what can be told of a page without a browser.

use crate::common::Folder;
use crate::{PASSWORD, code_of, player};

#[test]
fn a_gif_is_drawn_in_the_games_art() {
    let player = player();

    player.succeed("battle biter.snake other.snake --seed 1 --ticks 1 --gif a.gif");

    let gif = player.read("a.gif");
    let mut decoder = gif::Decoder::new(&gif[..]).unwrap();
    let first = decoder.read_next_frame().unwrap().unwrap();
    // A snake's pictures are seven pixels square, so that much of each tile is compared.
    let tile = |x: usize, y: usize| -> Vec<String> {
        let pixel = |x, y| first.buffer[2 * y * usize::from(first.width) + 2 * x];
        let row =
            |y| (8 * x..8 * x + 7).map(|x| if pixel(x, y) == 0 { '.' } else { '#' }).collect();
        (8 * y..8 * y + 7).map(row).collect()
    };
    let sheets = [include_str!("../../art/scenery.txt"), include_str!("../../art/snakes.txt")];
    let art = |name: &str| -> Vec<&str> {
        let picture = |block: &'static str| {
            let column = block.split_whitespace().position(|known| known == name)?;
            let rows = block.lines().skip(1).take(7);
            rows.map(|row| Some(&row.split_whitespace().nth(column)?[..7])).collect()
        };
        sheets.iter().flat_map(|sheet| sheet.split("\n\n")).find_map(picture).unwrap()
    };
    assert_eq!([tile(0, 0), tile(2, 2)], [art("classic_wall"), art("classic_floor")]);
    // The snake on seat 0 faces up, as the art does. It has the skin of either slot.
    let snake = [13, 14, 22].map(|y| tile(11, y));
    let skin = |slot| [art("head"), art(&format!("straight_{slot}")), art(&format!("tail_{slot}"))];
    assert!(snake == skin(1) || snake == skin(2), "{snake:#?}");
}

#[test]
fn pages_have_codes_but_no_password_and_no_markup_from_a_name() {
    let player = player();
    player.write("img.snake", "name: <img src=x>\nauthor: </script><b>");

    for command in ["battle", "league"] {
        player.succeed(&format!("{command} locked.snake img.snake --rounds 2 --html a.html"));

        let page = player.read_text("a.html");
        assert!(page.contains(&code_of(&player, "locked.snake")));
        assert!(page.contains("&lt;IMG SRC=X&gt;") && page.contains(r"\u003cIMG SRC=X>"));
        for unwanted in [PASSWORD, "<IMG", "<b>", "locked.snake"] {
            assert!(!page.contains(unwanted), "{command}: {unwanted}");
        }
    }
}

#[test]
fn a_page_replaces_a_file_of_another_kind_only_by_force() {
    for command in ["battle", "league"] {
        let player = player();
        let line = format!("{command} biter.snake locked.snake --rounds 1 --html other.snake");

        player.assert_refused(&line, 1, "other.snake: is there already, and is not a web page");
        player.succeed(&format!("{line} --force"));
    }
}

/// The size of the page for a league of snakes whose nine cards are as full as can be.
fn league_page_size(entrants: usize, flags: &str) -> usize {
    let folder = Folder::new();
    let row = "!h1 !t2 !h1 !t2 !h1 !t2 !h1\n".repeat(3);
    let cards = (1..=9).map(|card| format!("card {card}\n{row}!b3 !h3 !b3 @ !h3 !b3 !h3\n{row}"));
    let cards: String = cards.collect();
    for number in 0..entrants {
        let text = format!("name: {number:040}\nauthor: {}\n{cards}", "я".repeat(60));
        folder.write(&format!("field/{number}.snake"), text);
    }
    folder.succeed(&format!("league field --seed 1 --html a.html {flags}"));
    folder.read("a.html").len()
}

#[test]
fn a_league_of_20_is_under_3_mb_even_with_the_longest_rounds() {
    assert!(league_page_size(20, "--rounds 3 --ticks 9999") < 3_000_000);
}

#[test]
fn a_league_of_1000_is_under_10_mb() {
    assert!(league_page_size(1000, "--rounds 3 --opponents 2") < 10_000_000);
}
