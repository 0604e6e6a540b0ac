//! Words for the bites and flinches of one round.

use serde_json::{Value, json};

use super::{Report, Subject};
use crate::cli::phrases::listed;
use crate::snake::Recording;
use crate::snake::explain::{Bite, Run};

/// The text folds repeated bites into a line. The JSON lists each, as `bites` or `flinches`.
pub fn report(recording: &Recording, subject: &Subject) -> Report {
    let mut bites = Bite::all_in(recording);
    bites.retain(|bite| subject.slots.contains(&bite.slot) || subject.slots.contains(&bite.victim));
    let runs = Run::fold(&bites);
    let width = runs.iter().map(|run| span(run).len()).max().unwrap_or(0);
    let line = |run: &Run| format!("{:width$} {}\n", span(run), describe(run, &subject.labels));
    let text = if runs.is_empty() { "No bites.\n".into() } else { runs.iter().map(line).collect() };

    let (made, prevented): (Vec<_>, _) = bites.iter().partition(|bite| bite.card.is_some());
    let list = |bites: Vec<&Bite>| bites.into_iter().map(bite_json).collect::<Value>();
    Report { text, json: json!({ "bites": list(made), "flinches": list(prevented) }) }
}

fn span(run: &Run) -> String {
    match run.count {
        1 => format!("Tick {:4}:", run.first.tick),
        _ => format!("Tick {:4} to {}:", run.first.tick, run.last_tick),
    }
}

fn describe(run: &Run, labels: &[String]) -> String {
    let (snake, victim) = (&labels[run.first.slot], &labels[run.first.victim]);
    let times = if run.count == 1 { String::new() } else { format!(" {} times", run.count) };
    if run.cards.is_empty() {
        return format!("{snake} flinched{times}, with {victim}'s tail in reach");
    }
    let how = |&card: &u8| if card == 0 { "chance".into() } else { format!("card {card}") };
    format!("{snake} bit {victim}{times}, by {}", listed(run.cards.iter().map(how)))
}

fn bite_json(bite: &Bite) -> Value {
    let mut json = json!({ "tick": bite.tick, "slot": bite.slot + 1, "victim": bite.victim + 1 });
    if let Some(card) = bite.card {
        json["card"] = card.into();
    }
    json
}
