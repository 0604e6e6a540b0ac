use zxsnake::snake::Snake;
use zxsnake::snake::record::{self, RecordError};

use crate::random;

fn sample() -> [u8; 512] {
    let text = "name: Уж\npassword: Hiss\npurse: 258\ncard 2\n!t3\n@";
    record::to_bytes(&Snake::parse(text.as_bytes(), "").unwrap())
}

/// The sample with one byte changed and its checksum made good.
fn altered(offset: usize, byte: u8) -> Result<Snake, RecordError> {
    changed(sample(), offset, &[byte])
}

fn changed(mut bytes: [u8; 512], offset: usize, new: &[u8]) -> Result<Snake, RecordError> {
    bytes[offset..][..new.len()].copy_from_slice(new);
    let sums = record::checksum(&bytes);
    bytes[record::CHECKSUM..].copy_from_slice(&sums);
    record::from_bytes(&bytes)
}

#[test]
fn the_layout_is_as_documented() {
    let mut expected = [0; 512];
    expected[..19].copy_from_slice(b"\x01UZH     Hiss    \x02\x01");
    expected[19 + 49 + 2 * 7 + 3] = 9 + 16 + 3 * 32;
    expected[19 + 49 + 3 * 7 + 3] = 1;
    let weighted = |weight: fn(usize) -> usize| {
        expected.iter().enumerate().map(|(at, &byte)| weight(at) * usize::from(byte)).sum::<usize>()
            as u8
    };
    let sums = [weighted(|_| 1), weighted(|at| 510_usize.saturating_sub(at))];
    expected[510..].copy_from_slice(&sums);

    assert_eq!(sample(), expected);
}

#[test]
fn any_snake_comes_back_from_its_record() {
    for snake in (0..100).map(random::snake) {
        assert_eq!(record::from_bytes(&record::to_bytes(&snake)), Ok(snake));
    }
}

#[test]
fn every_flipped_bit_is_noticed() {
    for bit in 0..512 * 8 {
        let mut bytes = sample();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert_eq!(record::from_bytes(&bytes), Err(RecordError::Checksum), "bit {bit}");
    }
}

#[test]
fn what_no_game_would_store_is_refused() {
    assert_eq!(record::from_bytes(&[0; 512]), Err(RecordError::Checksum));
    assert_eq!(record::from_bytes(&[1; 256]), Err(RecordError::Size(256)));
    assert_eq!(altered(record::VERSION, 2), Err(RecordError::Version(2)));
    assert_eq!(altered(record::PURSE + 1, 40), Err(RecordError::Purse));
    assert_eq!(altered(record::CARDS, 9), Err(RecordError::Card(1)), "no head");
    for second_head_or_bad_cell in [1, 11, 0x10, 0x89] {
        assert_eq!(altered(record::CARDS + 49, second_head_or_bad_cell), Err(RecordError::Card(2)));
    }
}

#[test]
fn a_stored_name_cannot_steer_the_terminal() {
    assert_eq!(altered(record::NAME, 0x1B).unwrap().name(), "?ZH");
}

fn stored(text: &str) -> [u8; 512] {
    record::to_bytes(&Snake::parse(text.as_bytes(), "").unwrap())
}

#[test]
fn the_arena_a_long_name_and_the_author_are_stored_as_documented() {
    let text = "name: CONSTRICTOR\nauthor: Клуб\narena: pit\n";
    let bytes = stored(text);

    assert_eq!(&bytes[1..9], b"CONSTRIC");
    assert_eq!(&bytes[460..489], "PIT     CONSTRICTOR\0Клуб\0".as_bytes());
    assert_eq!(record::from_bytes(&bytes).unwrap().to_string(), text);
}

#[test]
fn a_snake_that_the_game_renames_loses_its_long_name_and_keeps_its_author() {
    let snake = changed(stored("name: CONSTRICTOR\nauthor: Club"), record::NAME, b"BOA     ");

    assert_eq!(snake.unwrap().to_string(), "name: BOA\nauthor: Club\n");
}

#[test]
fn an_author_who_does_not_fit_is_left_out() {
    let author = |length| {
        let bytes = stored(&format!("name: CONSTRICTOR\nauthor: {}", "x".repeat(length)));
        let snake = record::from_bytes(&bytes).unwrap();
        assert_eq!(snake.name(), "CONSTRICTOR");
        snake.author().map(str::len)
    };

    assert_eq!([author(30), author(31)], [Some(30), None]);
}

#[test]
fn blanks_or_rubbish_in_the_spare_bytes_mean_nothing() {
    for filler in [0, b' ', 0xE5, 0xFF] {
        assert_eq!(changed(sample(), record::SPARE, &[filler; 50]), record::from_bytes(&sample()));
    }
}
