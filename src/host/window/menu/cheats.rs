//! The cheats of a `.pok` file.

use super::browser;
use super::page::{Command, Context, Page, Purpose, Row, Screen};
use crate::session::{CheatChoice, Request};
use crate::spectrum::Cheat;

/// A request names a cheat as the user would, by its number from 1.
fn request(index: usize, is_on: bool, value: Option<u8>) -> Request {
    let name = (index + 1).to_string();
    if is_on { Request::Cheat(CheatChoice { name, value }) } else { Request::UndoCheat(name) }
}

pub fn summary(context: &Context) -> String {
    let session = &context.emulator.session;
    match session.cheats().len() {
        0 => "none".into(),
        all => format!("{} of {all} on", (0..all).filter(|&it| session.is_cheat_on(it)).count()),
    }
}

pub fn all(context: &Context) -> Page {
    let session = &context.emulator.session;
    let row = |(index, cheat): (usize, &Cheat)| {
        let is_on = session.is_cheat_on(index);
        let row =
            Row::switch(&cheat.name, is_on, |is_on| Command::Ask(request(index, is_on, None)));
        match cheat.asks_for_value() && !is_on {
            true => Row::go(&cheat.name, Screen::CheatValue(index)).value(row.item.value),
            false => row,
        }
    };
    let add = Row::go("Add a file of cheats", browser::start(Purpose::Cheats, context))
        .hint("A .pok file. One that has the game's own name is found without asking.");
    let rows = session.cheats().iter().enumerate().map(row).chain([add]);
    Page { hint: "Turn a cheat on once the game has loaded.".into(), ..Page::new("Cheats", rows) }
}

pub fn values(index: usize, context: &Context) -> Page {
    let name = context.emulator.session.cheats().get(index).map(|cheat| cheat.name.clone());
    let rows = (0..=u8::MAX).map(|it| Row::ask(it.to_string(), request(index, true, Some(it))));
    let hint = "Type the value that this cheat is to have, from 0 to 255.".into();
    Page { hint, is_searchable: true, ..Page::new(name.unwrap_or_default(), rows) }
}
