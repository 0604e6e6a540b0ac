//! The markup and the data that `player.js` brings to life.

use maud::{Markup, PreEscaped, html};
use serde::Serialize;

use super::png_url;
use super::replay::{Bout, Fighter};
use crate::report::{field, signs};
use crate::snake::Arena;

#[derive(Serialize)]
struct Data<'a> {
    field: String,
    tiles: String,
    signs: String,
    fighters: &'a [Fighter<'a>],
    bouts: &'a [Bout],
}

pub fn player(arena: &Arena, fighters: &[Fighter], bouts: &[Bout]) -> Markup {
    let [field, tiles, signs] =
        [field::bare(arena, field::SIDE), field::tile_sheet(), signs::sheet()].map(|c| png_url(&c));
    let data = serde_json::to_string(&Data { field, tiles, signs, fighters, bouts });
    // With no `<` in it, no name can close the element.
    let data = data.expect("the data has only text and numbers").replace('<', "\\u003c");
    let button = |id: &str, label: &str, key: &str, face: &str| {
        html! {
            button id=(id) type="button" aria-label=(label) title={ (label) " (" (key) ")" } { (face) }
        }
    };
    html! {
        section.player.scripted #player aria-label="Replay" {
            canvas #field width="768" height="768" role="img" aria-label="The field" {}
            div.clock { span #round {} span #score {} span #tick {} }
            div.timeline {
                canvas #chart {}
                input #scrub type="range" min="0" value="0" aria-label="Tick";
            }
            div.controls {
                (button("back", "Step back", "Left", "◀‖"))
                (button("play", "Play", "Space", "▶"))
                (button("step", "Step", "Right", "‖▶"))
                (button("bite", "Next bite", "B", "BITE"))
                (button("speed", "Speed", "S", ""))
            }
            div.fighters #fighters role="group" aria-label="The snake whose cards are shown" {}
            div.decision { div #deciding {} p #caption {} }
            div.rounds #rounds role="group" aria-label="Rounds" {}
            p.small.help {
                span #note {} " "
                "Pause to see the deciding card on the field, and choose a snake to see its cards. "
                span.for-touch { "Tap the field to play or pause, and drag across it to step." }
                span.for-keys {
                    "Keys: Space plays, Left and Right step, Home and End jump, B finds a bite, "
                    "S sets the speed, N and P change the round, and 1 to 4 choose a snake."
                }
            }
        }
        script #replays type="application/json" { (PreEscaped(data)) }
    }
}
