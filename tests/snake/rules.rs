use zxsnake::snake::{Match, RoundResult};

use crate::samples;

#[test]
fn every_check_value_is_reproduced() {
    let rows: Vec<_> = samples::rows(include_str!("samples/expected.tsv")).collect();
    assert_eq!(rows.len(), 28);
    for row in rows {
        let number = |column: usize| row[column].parse::<u32>().unwrap();
        let lengths = row[6].split(' ').map(|length| length.parse().unwrap()).collect();

        let played = Match::new(&samples::snakes(row[0]), number(1), number(2)).round(number(3));

        assert_eq!(played, RoundResult { ticks: number(4), moves: number(5), lengths }, "{row:?}");
    }
}
