//! The game's own tape, and snakes on tape.

use zxsnake::snake::record;
use zxsnake::spectrum::{Machine, Model, Tape};

use crate::player::{Device, GAME, PICTURE, Player, snake};

fn game_tape() -> Tape {
    let file = std::fs::read(tools::generated::project_root().join("tapes/snake.tap")).unwrap();
    let (mut rest, mut blocks) = (file.as_slice(), Vec::new());
    while let [low, high, tail @ ..] = rest {
        let (block, after) = tail.split_at(u16::from_le_bytes([*low, *high]).into());
        blocks.push(block.to_vec());
        rest = after;
    }
    Tape { blocks }
}

#[test]
fn the_tape_loads_to_the_menu_and_keeps_the_logo() {
    for model in [Model::Sinclair48, Model::Sinclair128] {
        let mut machine = Machine::bare(model);
        machine.insert_tape(game_tape());
        machine.autoload_tape();
        machine.run_frames(50);

        let player = Player { machine, device: Device::Mouse, game: &GAME };
        assert!(player.sees("PASSPORT"), "{model:?}");
        let screen = player.machine.screen_bytes();
        let top_seven_rows = (0..8).map(|line| line * 256..line * 256 + 7 * 32);
        assert!(top_seven_rows.into_iter().all(|line| screen[line.clone()] == PICTURE[line]));
    }
}

fn saved_tape() -> Tape {
    let mut player = Player::with_guests(&[snake("TAPED", "card 4\nt\n@")]);
    player.click("FILE").click("SAVE").click("1  TAPED").click("YES").expect("TAPED is saved");
    player.machine.take_saved_tape()
}

#[test]
fn a_snake_saved_to_tape_loads_from_among_other_files() {
    let saved = saved_tape();
    assert_eq!(saved.blocks[0][..12], *b"\x00\x03TAPED     ");
    let taped = record::from_bytes(&saved.blocks[1][1..=record::SIZE]).unwrap();
    assert_eq!(taped, snake("TAPED", "card 4\nt\n@"));

    let mut player = Player::new();
    player.machine.insert_tape(Tape { blocks: [&game_tape().blocks[..2], &saved.blocks].concat() });
    player.click("FILE").click("LOAD").choose_slot(2);
    assert_eq!(player.slot(2), taped);
}

#[test]
fn a_damaged_tape_is_refused() {
    let mut tape = saved_tape();
    tape.blocks[1][100] ^= 1;
    let mut player = Player::new();
    player.machine.insert_tape(tape);
    player.click("FILE").click("LOAD").expect("DAMAGED FILE");
}

#[test]
fn space_gives_up_waiting_for_a_tape() {
    let mut player = Player::new();
    player.click("FILE").point(56, 168);
    player.machine.type_text("m").unwrap();
    player.machine.run_frames(100);
    assert!(player.sees("LOADING"));
    player.type_in(" ").expect("STOPPED").click("OK").click("BACK").expect("PASSPORT");
}
