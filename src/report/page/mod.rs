//! Web pages, each one file that needs no network. Only the replays need JavaScript.
//!
//! Markup comes from `maud`, which escapes whatever is put into it.

pub mod battle;
mod cross_table;
mod font;
pub mod hill;
pub mod league;
mod player;
mod replay;
mod snakes;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::art::{self, BLACK, Face, GREEN, RED, WHITE};
use super::canvas::Canvas;
use super::signs;
use crate::snake::{Arena, Cell};

/// Even a mistake in a page cannot make it fetch anything.
const POLICY: &str = "default-src 'none'; img-src data:; font-src data:; \
    style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// `summary` is what a chat program shows under the page's title.
fn document(title: &str, summary: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="color-scheme" content="dark";
                meta name="description" content=(summary);
                meta property="og:title" content=(title);
                meta property="og:description" content=(summary);
                title { (title) " - SNAKE" }
                link rel="icon" href=(png_url(&Canvas::of(&art::ICONS["own_head"], GREEN)));
                style { (PreEscaped(art_style())) (PreEscaped(include_str!("page.css"))) }
            }
            body {
                p.logo { span { "SNAKE" } }
                main { (body) }
                footer {
                    p {
                        "Nobody steers these snakes: up to nine cards decide every move. "
                        "SNAKE is Alexander Pelepeychenko's 1999 game for the ZX Spectrum. "
                        "To take one on, copy its code and run "
                        code { "zxsnake import CODE" } "."
                    }
                }
                script type="module" { (PreEscaped(include_str!("player.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

/// The rules that are made from the game's art.
fn art_style() -> String {
    let mut style = String::new();
    for (face, weight) in [(Face::Plain, 400), (Face::Bold, 700)] {
        let url = data_url("font/ttf", &font::truetype(face));
        style += &format!("@font-face{{font-family:Snake;font-weight:{weight};src:url({url})}}\n");
    }
    for (name, picture) in [
        ("panel", Canvas::of(&art::FRAMES["panel"], RED)),
        ("button", Canvas::of(&art::FRAMES["button"], BLACK)),
        ("head", Canvas::of(&art::ICONS["own_head"], WHITE)),
        ("cup", Canvas::of(&art::ICONS["cup"], WHITE)),
        ("anything", signs::picture(Cell::ANYTHING)),
        ("signs", signs::sheet()),
    ] {
        style += &format!(":root{{--{name}:url({})}}\n", png_url(&picture));
    }
    style + &snakes::card_style()
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", STANDARD.encode(bytes))
}

fn png_url(picture: &Canvas) -> String {
    data_url("image/png", &picture.png())
}

fn counted(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

fn percent(share: f64) -> String {
    format!("{:.0}\u{A0}%", 100.0 * share)
}

/// How rounds were played, as in "15 rounds of up to 500 ticks in the arena pit, seed 7".
fn terms(rounds: impl ToString, ticks: u32, arena: &Arena, seed: u32) -> String {
    let (rounds, ticks) = (counted(rounds, "round"), counted(ticks, "tick"));
    format!("{rounds} of up to {ticks} in the arena {}, seed\u{A0}{seed}", arena.name())
}

fn panel(title: &str, contents: Markup) -> Markup {
    html! { section.panel { h2 { span { (title) } } (contents) } }
}
