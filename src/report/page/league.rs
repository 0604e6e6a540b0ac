//! The page of a league.

use maud::html;

use super::cross_table::{self, cross_table};
use super::{document, panel, percent, snakes, terms};
use crate::snake::league::{League, Schedule, Standing};
use crate::snake::statistics::Estimate;
use crate::snake::{Arena, Snake};

/// Once the card pictures have taken this much, the snakes below have only their codes.
const PICTURE_BYTES: usize = 4_500_000;

pub struct Results<'a> {
    pub league: &'a League<'a>,
    pub snakes: &'a [Snake],
    pub standings: &'a [Standing],
    pub arena: &'a Arena,
    pub schedule: Schedule,
    pub seed: u32,
    pub ticks: u32,
}

impl Results<'_> {
    pub fn page(&self) -> String {
        let entrant = |standing: &Standing| (standing.entrant, &self.snakes[standing.entrant]);
        let ranked: Vec<_> = self.standings.iter().map(entrant).collect();
        let ratings = || self.standings.iter().map(|standing| standing.rating);
        let lowest = ratings().map(|rating| rating.low).fold(f64::MAX, f64::min);
        let span = (ratings().map(|rating| rating.high).fold(f64::MIN, f64::max) - lowest).max(1.0);
        let along = |rating: f64| format!("{:.1}%", 100.0 * (rating - lowest) / span);

        let mut picture_bytes = 0;
        let rows = self.standings.iter().enumerate().map(|(index, standing)| {
            let (snake, Estimate { mean, low, high }) = (ranked[index].1, standing.rating);
            let figures = html! {
                span.interval style={ "--low:" (along(low)) ";--high:" (along(high)) } {}
                span.figure { (mean.round()) " " small { (low.floor()) " to " (high.ceil()) } }
                span.figure.wide { (percent(standing.share)) }
            };
            let has_room = picture_bytes < PICTURE_BYTES || index < cross_table::MOST_SNAKES;
            let cards = has_room.then(|| snakes::cards(snake, index));
            picture_bytes += cards.as_ref().map_or(0, |cards| cards.0.len());
            snakes::standing(index + 1, snake, figures, cards)
        });
        let standings = html! {
            p.small {
                "A rating of 1500 takes half of the cells from this field, and 1700 takes three "
                "quarters. Under each rating is its 95 % interval. Choose a snake to see its cards."
            }
            div.headings aria-hidden="true" {
                span.who { "Snake" } span.figure { "Rating" } span.figure.wide { "Share" }
            }
            ol.standings { @for row in rows { (row) } }
        };
        let standings = panel("STANDINGS", standings);
        let crossed =
            cross_table(&ranked, self.arena, |one, other| self.league.meeting(one, other));

        let meets = match self.schedule.is_complete() {
            true => "every other".into(),
            false => format!("{} others, drawn by lot,", self.schedule.opponents),
        };
        let terms = terms(self.schedule.rounds, self.ticks, self.arena, self.seed);
        let terms = format!("Each snake met {meets} for {terms}");
        let title = format!("A league of {}", ranked.len());
        let body = html! {
            h1 { (title) }
            p.terms { (terms) }
            p class="headline cup slot-1" { span { bdi { (ranked[0].1.name()) } " is top" } }
            // Under a very long list, the table would never be found.
            @if ranked.len() > cross_table::MOST_SNAKES { (crossed) (standings) }
            @else { (standings) (crossed) }
            (snakes::legend())
        };
        document(&title, &terms, body)
    }
}
