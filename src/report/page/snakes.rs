//! A snake on a page: its cards and its code. Nothing here knows its password.

use maud::{Markup, html};

use super::panel;
use crate::report::signs;
use crate::snake::{CARD_CELLS, CARD_SIZE, Card, Cell, Sign, Snake, code};

/// Places each cell of a card by two classes, since a league may have a hundred thousand cells.
pub fn card_style() -> String {
    let sign = |cell: Cell| format!(".c{0}{{--sign:{0}}}", cell.to_byte());
    let place = |at| format!(".p{at}{{grid-area:{}/{}}}", at / CARD_SIZE + 1, at % CARD_SIZE + 1);
    signs::cells().map(sign).chain((0..CARD_CELLS).map(place)).collect::<String>() + "\n"
}

/// `index` is the snake's among the page's fighters, by which the player finds its cards.
pub fn cards(snake: &Snake, index: usize) -> Markup {
    html! {
        div.cards id={ "cards-" (index) } {
            @for (number, card) in snake.numbered_cards() {
                figure data-card=(number) { figcaption { (number) } (picture(card)) }
            }
            @if snake.numbered_cards().next().is_none() {
                p.small { "It has no cards, so luck decides every move." }
            }
        }
    }
}

fn picture(card: &Card) -> Markup {
    let rows = card.to_string().trim_end().replace('\n', " / ");
    html! {
        div.card role="img" aria-label=(rows.split_whitespace().collect::<Vec<_>>().join(" ")) {
            @for (at, &cell) in card.cells().iter().enumerate() {
                @if cell != Cell::ANYTHING { i class={ "c" (cell.to_byte()) " p" (at) } {} }
            }
        }
    }
}

pub fn code(snake: &Snake) -> Markup {
    html! {
        div.code {
            code { (code::encode(snake)) }
            button.copy.scripted type="button" { "COPY CODE" }
        }
    }
}

pub fn author(snake: &Snake) -> Markup {
    html! { @if let Some(author) = snake.author() { span.author { "by " bdi { (author) } } } }
}

/// A line of the standings, which opens to show the snake's cards and code.
pub fn standing(place: usize, snake: &Snake, figures: Markup, cards: Option<Markup>) -> Markup {
    html! {
        li {
            details open[place == 1] {
                summary {
                    span.place { (place) }
                    span.who { bdi.name { (snake.name()) } " " (author(snake)) }
                    (figures)
                }
                div.opened {
                    @if let Some(cards) = cards { (cards) }
                    @else { p.small { "The page has no room for its cards, but they are in its code." } }
                    (code(snake))
                }
            }
        }
    }
}

pub fn legend() -> Markup {
    let cell = |sign, negated, group| Cell::new(sign, negated, group).map_or(0, Cell::to_byte);
    let plain = [
        (Sign::OwnHead, "its head"),
        (Sign::OwnBody, "its body"),
        (Sign::OwnTail, "its tail"),
        (Sign::Me, "its body or tail"),
        (Sign::EnemyHead, "an enemy's head"),
        (Sign::EnemyBody, "an enemy's body"),
        (Sign::EnemyTail, "an enemy's tail"),
        (Sign::Enemy, "any of an enemy"),
        (Sign::Empty, "an empty cell"),
        (Sign::Wall, "a wall"),
        (Sign::Anything, "anything"),
    ];
    let modified = [
        (cell(Sign::EnemyHead, true, 0), "struck out: anything but this"),
        (cell(Sign::EnemyTail, false, 1), "numbered: at least one of these"),
    ];
    let entries = plain.map(|(sign, meaning)| (cell(sign, false, 0), meaning));
    let contents = html! {
        p.small {
            "A card says: if the field around my head looks like this, move up. "
            "It is tried turned all four ways, and mirrored. Cards are tried from 1 to 9, and "
            "the first that fits decides. A snake that bites an enemy's tail takes that cell, "
            "and the longest snake wins."
        }
        ul.legend {
            @for (byte, meaning) in entries.iter().chain(&modified) {
                li { i class={ "c" (byte) } {} (meaning) }
            }
        }
    };
    panel("HOW TO READ A CARD", contents)
}
