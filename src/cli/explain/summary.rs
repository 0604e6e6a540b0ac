//! Words for what a snake did over whole rounds.

use serde_json::json;

use super::Report;
use crate::cli::phrases::{counted, listed};
use crate::snake::explain::{CardUse, Counts, Idleness, Moment, Obstacle};
use crate::snake::{Arena, Snake};

pub fn report(counts: &Counts, snake: &Snake, label: &str, arena: &Arena) -> Report {
    let moves = counts.total(|used| used.decided);
    let (bites, looping) = (counts.total(|used| used.bites), counts.total(|used| used.looping));
    let (bit, bitten) = (counted(bites, "time"), counted(counts.bitten, "time"));
    let mut text = format!("{label} bit {bit} and was bitten {bitten}.\n");
    let soon = format!("Within {}", Counts::SOON);
    text += &format!("  Card    Decided         Bites  {soon}  Looping  First\n");

    let mut cards = Vec::new();
    for number in snake.numbered_cards().map(|(number, _)| number).chain([0]) {
        let (used, idleness) =
            (&counts.cards[usize::from(number)], counts.idleness(snake, number, arena));
        let name = if number == 0 { "chance".into() } else { number.to_string() };
        let row = idleness
            .as_ref()
            .map_or_else(|| columns(used, moves), |idle| format!("  {}", reason(idle).1));
        text += &format!("  {name:6}{row}\n");
        cards.push(json!({
            "card": number,
            "decided": used.decided,
            "bites": used.bites,
            "bites_soon": used.bites_soon,
            "looping": used.looping,
            "first": used.first,
            "idle": idleness.as_ref().map(reason).map(|(kind, why)| json!({ "kind": kind, "why": why })),
        }));
    }

    let spent = [
        ("Looping", looping, counts.first_loop),
        ("Stuck", counts.stuck, counts.first_stuck),
        ("Eaten", counts.out, None),
    ];
    for (what, ticks, first) in spent {
        let first = first_in(first);
        let part = percent(ticks, counts.ticks);
        text += &format!(
            "  {what} for {ticks} of {} ({part:.0} %){first}.\n",
            counted(counts.ticks, "tick")
        );
    }
    if arena.has_flinch() {
        let (times, lost) = (counted(counts.flinches, "time"), counts.lost_bites);
        let first = first_in(counts.first_lost_bite);
        text += &format!("  Flinched {times}, {lost} with a tail in reach{first}.\n");
    }
    let json = json!({
        "ticks": counts.ticks,
        "moves": moves,
        "bites": bites,
        "bitten": counts.bitten,
        "flinches": counts.flinches,
        "lost_bites": counts.lost_bites,
        "looping": looping,
        "stuck": counts.stuck,
        "eaten": counts.out,
        "first_lost_bite": counts.first_lost_bite,
        "first_loop": counts.first_loop,
        "first_stuck": counts.first_stuck,
        "cards": cards,
    });
    Report { text, json }
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

fn moment(Moment { round, tick }: Moment) -> String {
    format!("round {round}, tick {tick}")
}

fn first_in(first: Option<Moment>) -> String {
    first.map(|first| format!(", first in {}", moment(first))).unwrap_or_default()
}

fn columns(used: &CardUse, moves: u64) -> String {
    let CardUse { decided, bites, bites_soon, looping, .. } = used;
    let first = used.first.map(|first| format!("  {}", moment(first))).unwrap_or_default();
    let part = percent(*decided, moves);
    format!("{decided:9} {part:3.0} %  {bites:6}  {bites_soon:8}  {looping:7}{first}")
}

/// A key for JSON, and a sentence.
fn reason(idleness: &Idleness) -> (&'static str, String) {
    match idleness {
        Idleness::Impossible(obstacle) => {
            let why = match obstacle {
                Obstacle::WayBlocked => "it needs something straight ahead that blocks the way",
                Obstacle::NoNeck => "it leaves no cell beside the head for the snake's neck",
                Obstacle::NoSuchPlace => "no place on the field has all that it asks for",
            };
            ("impossible", format!("impossible: {why}"))
        }
        Idleness::AlwaysBehind(card) => {
            ("hidden", format!("always behind card {card}, which matches whenever this one does"))
        }
        Idleness::CameTooLate { times, behind } => {
            let (times, earlier) = (counted(*times, "time"), listed(behind));
            let cards = if behind.len() == 1 { "card" } else { "cards" };
            ("behind", format!("matched {times}, but always behind {cards} {earlier}"))
        }
        Idleness::NeverMatched => ("unmatched", "never matched an open way".into()),
    }
}
