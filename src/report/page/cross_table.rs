//! The cross table of a league or a hill, with a replay behind each cell.

use maud::{Markup, html};
use rayon::prelude::*;

use super::replay::{Bout, Fighter, Round};
use super::{counted, panel, percent, player};
use crate::snake::league::meeting::Meeting;
use crate::snake::{Arena, Snake};

/// The table covers this many of the best.
pub const MOST_SNAKES: usize = 32;
/// What all the replays together may take.
const REPLAY_BYTES: usize = 1_900_000;
/// The rounds to replay are chosen from the first so many of a meeting.
const ROUNDS_SEARCHED: u32 = 24;

/// `ranked` has the snakes in order, each with the index by which `meeting` knows it.
pub fn cross_table(
    ranked: &[(usize, &Snake)],
    arena: &Arena,
    meeting: impl Fn(usize, usize) -> Meeting + Sync,
) -> Markup {
    let size = ranked.len().min(MOST_SNAKES);
    let best = &ranked[..size];
    let pairs: Vec<_> =
        (0..size).flat_map(|row| (0..row).map(move |column| (row, column))).collect();
    let allowance = REPLAY_BYTES / pairs.len().max(1);
    let labels = labels(best);
    let replay = |&(row, column): &(usize, usize)| {
        let meeting = meeting(best[row].0, best[column].0);
        let places = if meeting.entrants[0] == best[row].0 { [row, column] } else { [column, row] };
        let bout = bout(&meeting, places, best, &labels, allowance);
        (bout, (places[0], meeting.share, meeting.counts))
    };
    let (bouts, results): (Vec<_>, Vec<_>) = pairs.par_iter().map(replay).unzip();
    let cell = |row: usize, column: usize| {
        let (lower, higher) = (row.max(column), row.min(column));
        let bout = lower * (lower - 1) / 2 + higher;
        let (host, share, counts) = results[bout];
        let share = if host == row { share } else { 1.0 - share };
        let label = format!("{} took {} from {}", labels[row], percent(share), labels[column]);
        html! {
            td { button.friendly[!counts] type="button" data-bout=(bout) title=(label)
                data-fighter=(row) style={ "background:" (shade(share)) } {
                (format!("{:.0}", 100.0 * share))
            } }
        }
    };
    let fighters = labels.iter().zip(best).map(|(label, (_, snake))| Fighter::new(label, snake));
    let has_friendlies = results.iter().any(|&(_, _, counts)| !counts);
    let contents = html! {
        p.small {
            "Per cent of the cells that each row took from each column"
            @if size < ranked.len() { ", among the best " (size) } ". "
            span.scripted { "Choose a cell to watch that meeting. " }
            @if size > 4 { span.for-phones { "The table slides sideways. " } }
            noscript { "With JavaScript, each cell plays that meeting. " }
            @if has_friendlies {
                "A cell without an underline is a friendly between snakes that the draw kept "
                "apart, and is not counted."
            }
        }
        div.scroller {
            table.cross.sampled[has_friendlies] {
                thead { tr { td {} @for (place, label) in (1..).zip(&labels) {
                    th scope="col" title=(label) { (place) }
                } } }
                tbody { @for (row, (_, snake)) in best.iter().enumerate() { tr {
                    th scope="row" title=(snake.name()) {
                        span.place { (row + 1) } " " bdi { (snake.name()) }
                    }
                    @for column in 0..size {
                        @if row == column { td.itself {} } @else { (cell(row, column)) }
                    }
                } } }
            }
        }
    };
    html! {
        @if size > 1 {
            (panel("WHO BEAT WHOM", contents))
            dialog #meeting closedby="any" aria-labelledby="versus" {
                header { h2 #versus {} button #close type="button" { "BACK" } }
                (player::player(arena, &fighters.collect::<Vec<_>>(), &bouts))
            }
        }
    }
}

/// The names, with the place added to those that are alike.
fn labels(best: &[(usize, &Snake)]) -> Vec<String> {
    let label = |(place, (_, snake)): (usize, &(usize, &Snake))| match best
        .iter()
        .filter(|(_, other)| other.name() == snake.name())
        .count()
    {
        1 => snake.name().to_owned(),
        _ => format!("{}#{place}", snake.name()),
    };
    (1..).zip(best).map(label).collect()
}

/// From red for a rout, through grey, to green. White figures can be read on all of them.
fn shade(share: f64) -> String {
    let lead = (2.0 * share - 1.0).abs().sqrt();
    let mix = |from: f64, to: f64| (from + (to - from) * lead) as u8;
    let [red, green] = if share < 0.5 { [200.0, 0.0] } else { [0.0, 136.0] };
    format!("#{:02x}{:02x}{:02x}", mix(44.0, red), mix(44.0, green), mix(56.0, 0.0))
}

/// A typical round and, while there is room, each snake's best.
fn bout(
    meeting: &Meeting,
    places: [usize; 2],
    best: &[(usize, &Snake)],
    labels: &[String],
    allowance: usize,
) -> Bout {
    let cells = f64::from(meeting.fight.arena().cells(2));
    let results = meeting.fight.rounds(1..=meeting.rounds.min(ROUNDS_SEARCHED));
    let nearest = |share: f64| {
        let miss = |length: u32| (f64::from(length) / cells - share).abs();
        let misses = (1..).zip(results.iter().map(|round| miss(round.lengths[0])));
        misses.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(1, |(number, _)| number)
    };
    let snakes = places.map(|place| best[place].1);
    let (mut numbers, mut rounds, mut room) = (Vec::new(), Vec::new(), allowance);
    for number in [meeting.share, 1.0, 0.0].map(nearest) {
        if numbers.contains(&number) {
            continue;
        }
        numbers.push(number);
        let round = Round::new(&meeting.fight.record(number), number, &snakes, room);
        if rounds.is_empty() || !round.is_cut() {
            room = room.saturating_sub(round.bytes());
            rounds.push(round);
        }
    }
    let note = format!(
        "{} took {} of the cells in {}, seed {}.{}",
        labels[places[0]],
        percent(meeting.share),
        counted(meeting.rounds, "round"),
        meeting.seed,
        if meeting.rounds > 1 { " The first round shown is a typical one." } else { "" }
    );
    Bout { fighters: places.into(), note, rounds, opening: 0 }
}
