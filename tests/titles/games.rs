use crate::{Folder, assert_in_order, play};

/// With `--seed 1`, MASTMIND's first codes are EEAE, BDFD and AAFC: so says a separate
/// implementation of the generator.
#[test]
fn mastmind_keeps_an_average_of_the_games_won() {
    let output = play("--seed 1 mastmind", "aabb\neeae\n\naafc\n");
    let pieces =
        ["0 hits, 1 miss", "in 2 guesses", "The code was BDFD", "in 1 guess", "1.50 over 2"];
    assert_in_order(&output, &pieces);
}

#[test]
fn mastmind_kibitzes_unless_told_to_count_or_keep_quiet() {
    // The first two guesses leave EEAE and EEEA, and the third decides.
    let output = |flags| play(&format!("--seed 1 mastmind {flags}"), "eeaa\neeee\neeea\n");
    assert_in_order(&output(""), &["Guess 3", "Only one code still fits", "Guess 4"]);
    assert_in_order(&output("-b"), &["(1296 codes", "(20 codes", "(2 codes", "(1 code possible"]);
    assert!(!output("-b").contains("Only one") && !output("-k").contains("Only one"));
    assert!(output("-b -c26 -p10").contains("counting and kibitzing are off"));
}

#[test]
fn q_and_help_are_guesses_where_they_can_be() {
    assert_in_order(&play("--seed 1 mastmind -c26 -p1", "q\n"), &["0 hits", "Guess 2"]);
    assert!(!play("mastmind -c26", "help\n").contains("Bagels"));
}

#[test]
fn the_solver_finds_a_code_and_names_a_wrong_answer() {
    let output = play("mastmind --solve", "0 4\n4\ny\n3,1\nAABC\nn\n");
    let blame = "AABB should have had 3 hits, 0 misses";
    assert_in_order(&output, &["AABB", "BBAA", "in 2 guesses", "contradict", blame]);
}

#[test]
fn pressup_opens_from_its_book_and_marks_an_assisted_game() {
    assert!(play("pressup -f", "").contains("I push B3."));
    let output = play("--seed 1 pressup -b -d 2", "z\n".repeat(25));
    assert_in_order(
        &output,
        &["I push C2 for you", "Values: B1", "are mine", "assisted", "Another game"],
    );
}

#[test]
fn undo_brings_back_the_board_from_before_the_turn() {
    for (title, setup, prompt, turn) in
        [("pressup", "", "Your move? ", "d4"), ("stone", "\n\n\n", "U undo)? ", "1")]
    {
        let output = play(title, format!("{setup}{turn}\nu\nq\n"));
        let screens: Vec<_> = output.split(prompt).collect();
        assert!(screens[0].ends_with(screens[2].strip_prefix("u\n").unwrap()), "{output}");
        assert_in_order(screens[3], &["abandoned", "Another game"]);
    }
}

#[test]
fn stone_draws_the_published_position_the_right_way_round() {
    let board = "\
  |    |  3 |  3 |  3 |  . |  3 |  3 |    |
  |  0 +----+----+----+----+----+----+  4 |
  |    |  . |  4 |  4 |  1 |  4 |  4 |    |";
    let output = play("stone --two-players", "\n\n4\n1\n");
    assert_in_order(&output, &["another move", "captured 3 stones", board, "Player 2's move"]);
}

#[test]
fn stone_finds_the_only_winning_opening_with_one_stone() {
    let output = play("stone -a", "1000\n1\nn\n");
    assert_in_order(&output, &["alpha", "Mean depth", "I sowed pit 6"]);
    assert!(play("stone", "1\n1\ny\nh\n").contains("Try pit 6"));
}

#[test]
fn golf_picks_up_at_15_and_nets_half_the_handicap_over_nine_holes() {
    let output = play("golf --holes 9", format!("10\n3\n0\n?\n{}", "29 1\n".repeat(9 * 15)));
    let pieces =
        ["Type one number", "Try club 1.", "pick the ball up", "Hole 9", "Gross 135", "Net 130"];
    assert_in_order(&output, &pieces);
}

#[test]
fn life_runs_each_pattern_until_it_ends_and_leaves_on_an_empty_one() {
    let output = play("", "life\n****\n***\n***\n.\nq\n.\nxxx\n.\n.\nfoo\n");
    let first = "Generation 0, population 10\n****\n***\n***\n";
    let ends = ["Still from generation 67", "Extinct at generation 1", "Stopped at generation 100"];
    assert_in_order(&output, &[first, ends[0], ends[1], ends[2], "FOO?"]);
}

#[test]
fn life_says_that_full_stops_are_live_cells() {
    assert_in_order(&play("life --gens 0", ".*.\n.\n"), &["count as live", "population 3"]);
    assert!(!play("life --gens 0", " *\n.\n").contains("count as live"));
}

#[test]
fn golf_says_which_way_a_shot_went_and_draws_it_past_the_flag() {
    assert!(play("--seed 1985 golf", "10\n0\n1\n").contains("48 off line to the left."));
    let output = play("--seed 1985 golf", "10\n1\n1\n1\n");
    assert_in_order(&output, &["48 off line to the right.", "|>___o", "yards past,"]);
}

#[test]
fn life_2_is_life2_and_shows_the_pieces_just_placed() {
    let output = play("", "life 2\n1,1\n2,1\n5,5\n1,2\n3,5\n5,5\n");
    assert_in_order(&output, &["1 [*][*] .  .  .", "2 [#] .", "5  .  . [#] . [.]", "Generation 1"]);
}

#[test]
fn life_refuses_a_wide_row_and_starts_by_itself_after_row_60() {
    let input = format!("{}\n{}\n{}", "*".repeat(80), "*".repeat(79), "\n".repeat(59));
    assert_in_order(&play("life --gens 0", input), &["too wide", "60:", "population 79"]);
}

#[test]
fn life_reads_a_file_whose_name_has_spaces() {
    let folder = Folder::new();
    folder.write("My Glider.rle", "x = 3, y = 3\nbo$2bo$3o!");
    let output = folder.play("", "LIFE \"My Glider.rle\" --GENS 4\n");
    assert_in_order(&output, &["Generation 4, population 5\n *\n  *\n***\n", "Stopped"]);
}

#[test]
fn bio_comments_on_the_current_date() {
    let output = play("bio", "851115,851114\n601211,851114\n\nAda\n");
    let curves =
        ["(-0.888)  low and rising", "(+0.782)  high and rising", "(-0.690)  low and rising"];
    assert_in_order(&output, &["must not be after", "for Ada", "13 Dec 1985", "9104 days"]);
    assert_in_order(&output, &[curves[0], curves[1], curves[2], "no scientific basis"]);
    assert!(!output.contains("14 Dec 1985"));
}

#[test]
fn the_computer_opens_life2_the_same_whatever_the_player_chose() {
    let choice = |input| {
        let output = play("--seed 3 life2 --computer", input);
        output.lines().find(|line| line.contains("chose")).unwrap().to_owned()
    };
    assert_eq!(choice("1,1\n2,1\n1,2\n"), choice("3,3\n4,4\n5,3\n"));
}

#[test]
fn every_word_that_newpuz_lists_is_where_its_key_says() {
    let words =
        "Spectrum\nsnake\nsnake\nwrong\n-\nr2-d2\ntape\nmuch too long to fit\ndisk\nzx\n.\n";
    for seed in 0..10 {
        let folder = Folder::new();
        folder.play(&format!("--seed {seed} newpuz"), format!("8\n6\n9\nMicro\n{words}y\nn\n"));
        let printed = folder.read_text("PRINTER.TXT");
        let parts: Vec<_> = printed.split("\n\n").collect();
        let [_, grid, list, _, _, key, ..] = parts[..] else { panic!("{printed}") };
        let grid: Vec<_> = grid.lines().map(|row| row.replace(' ', "").into_bytes()).collect();
        assert!(grid.len() == 6 && grid.concat().iter().all(u8::is_ascii_uppercase));

        let list: Vec<_> = list.split_whitespace().collect();
        assert_eq!(list, ["DISK", "RD", "SNAKE", "SPECTRUM", "TAPE", "ZX"]);
        assert_eq!(key.lines().count(), list.len());
        for (word, entry) in list.iter().zip(key.lines()) {
            let entry = entry.split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(search(&grid, word).contains(&entry), "{entry} in\n{printed}");
        }
    }
}

/// Every place where the word stands, worded as in the answer key.
fn search(grid: &[Vec<u8>], word: &str) -> Vec<String> {
    let letter = |row: i32, column: i32| grid.get(row as usize)?.get(column as usize).copied();
    let mut found = Vec::new();
    for (row, column) in (0..6).flat_map(|row| (0..8).map(move |column| (row, column))) {
        for (down, vertical) in [(-1, "up"), (0, ""), (1, "down")] {
            for (across, sideways) in [(-1, "left"), (0, ""), (1, "right")] {
                let along = (0..).map(|step| letter(row + step * down, column + step * across));
                if word.bytes().zip(along).all(|(wanted, there)| there == Some(wanted)) {
                    let way = format!("{vertical}-{sideways}");
                    let (row, column, way) = (row + 1, column + 1, way.trim_matches('-'));
                    found.push(format!("{word} row {row}, column {column}, {way}"));
                }
            }
        }
    }
    found
}

#[test]
fn a_word_that_does_not_fit_is_tried_afresh_or_dropped() {
    let folder = Folder::new();
    let output = folder.play("newpuz", "3\n2\n3\n\nabc\nxy\ndef\ns\nd\nn\nn\n");
    assert_eq!(output.matches("XY does not fit").count(), 2);
    assert!(folder.read_text("PRINTER.TXT").contains("\nABC  DEF\n"));
}
