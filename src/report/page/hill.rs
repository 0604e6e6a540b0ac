//! The page of a hill.

use maud::{Markup, html};

use super::cross_table::cross_table;
use super::{counted, document, panel, percent, snakes, terms};
use crate::snake::hill::{Challenger, Hill, Rules};

const TITLE: &str = "King of the hill";
/// The history lists this many of the latest challenges.
const MOST_CHALLENGES: usize = 500;

pub fn page(hill: &Hill) -> String {
    let Rules { arena, places, rounds, ticks, seed } = &hill.rules;
    let member = |&index: &usize| (index, &hill.challengers[index].snake);
    let ranked: Vec<_> = hill.members().iter().map(member).collect();
    let terms = terms(rounds, *ticks, arena, *seed);
    let terms = format!("A hill of {}. Each pair meets for {terms}", counted(places, "place"));
    let body = html! {
        h1 { (TITLE) }
        p.terms { (terms) }
        @if let Some((_, king)) = ranked.first() {
            p class="headline cup slot-1" { span { bdi { (king.name()) } " is king" } }
            (panel("THE HILL", standings(hill)))
            (cross_table(&ranked, arena, |one, other| hill.meeting(one, other)))
            (panel("HISTORY", history(hill)))
        } @else {
            p.headline { "The hill is empty, so the first challenger will be king" }
        }
        (snakes::legend())
    };
    document(TITLE, &terms, body)
}

fn standings(hill: &Hill) -> Markup {
    html! {
        p.small {
            "A challenger meets every snake here. When the hill is full, the one with the smallest "
            "share of the cells goes. A snake's age is the challenges that it has survived. "
            "Choose a snake to see its cards."
        }
        div.headings aria-hidden="true" {
            span.who { "Snake" } span.figure.narrow { "Share" } span.figure.narrow { "Age" }
        }
        ol.standings {
            @for (index, &member) in hill.members().iter().enumerate() {
                @let (Challenger { snake, age, .. }, share) =
                    (&hill.challengers[member], hill.share(member));
                @let figures = html! {
                    span.interval style=(format!("--low:0%;--high:{:.1}%", 100.0 * share.unwrap_or(1.0))) {}
                    span.figure.narrow { (share.map_or("-".into(), percent)) }
                    span.figure.narrow { (age) }
                };
                (snakes::standing(index + 1, snake, figures, Some(snakes::cards(snake, index))))
            }
        }
    }
}

fn history(hill: &Hill) -> Markup {
    let latest = hill.challengers.iter().enumerate().rev().take(MOST_CHALLENGES);
    html! {
        ol.history {
            @for (index, challenger) in latest {
                li.failed[challenger.place.is_none()] {
                    span.place { (index + 1) }
                    span {
                        bdi.name { (challenger.snake.name()) } " "
                        (snakes::author(&challenger.snake)) " "
                        span.small { (hill.outcome(index)) "." }
                    }
                }
            }
        }
    }
}
