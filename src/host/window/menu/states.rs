//! The saved states of the program that is running, and the offer to continue from one.

use std::sync::Arc;
use std::time::SystemTime;

use chrono::{DateTime, Local};

use super::page::{Choice, Command, Context, Page, Row, file_name};
use crate::host::view::View;
use crate::host::window::panel::Style;
use crate::host::{media, quick_saves};
use crate::session::{Board, Request, Slot};
use crate::spectrum::screen_picture;
use crate::text::listed;

fn moment(time: SystemTime, format: &str) -> String {
    DateTime::<Local>::from(time).format(format).to_string()
}

fn saved_at(slot: Slot, context: &Context) -> Option<SystemTime> {
    quick_saves::find(&context.emulator.program, slot).map(|(time, _)| time)
}

fn latest(context: &Context) -> Option<Slot> {
    let dated = Slot::all().filter_map(|slot| Some((saved_at(slot, context)?, slot)));
    dated.max_by_key(|&(time, _)| time).map(|(_, slot)| slot)
}

/// The thumbnail is the state's own screen, so that it can never be out of date.
fn tile(slot: Slot, choice: Choice, context: &Context) -> Row {
    let name = match slot {
        Slot::Quick => "Quick".into(),
        Slot::Numbered(number) => number.to_string(),
    };
    let Some((time, path)) = quick_saves::find(&context.emulator.program, slot) else {
        return Row::new(name, choice).value("empty");
    };
    let is_of_today = moment(time, "%F") == moment(SystemTime::now(), "%F");
    let when = moment(time, if is_of_today { "%H:%M" } else { "%-d %b" });
    let mut row = Row::new(format!("{name}, {when}"), choice);
    match quick_saves::read(&path) {
        Ok(saved) => {
            let (snapshot, board) = (&saved.file.snapshot, Board::of(saved.file.hardware));
            let picture = screen_picture(snapshot.screen(), snapshot.border);
            row.item.thumbnail = Some(Arc::new(View::from(&picture)));
            row.hint(format!("Saved on {}, on a {board}.", moment(time, "%A %-d %B %Y at %H:%M")))
        }
        Err(why) => row.value("damaged").hint(format!("{why:#}")),
    }
}

fn gallery(title: &str, hint: &str, start: Option<usize>, rows: Vec<Row>) -> Page {
    let start = start.unwrap_or(0);
    Page { style: Style::Gallery, hint: hint.into(), start, ..Page::new(title, rows) }
}

pub fn save(context: &Context) -> Page {
    let row = |slot| tile(slot, Choice::Do(Command::Ask(Request::SaveState(slot))), context);
    let free =
        Slot::all().position(|slot| slot != Slot::Quick && saved_at(slot, context).is_none());
    let hint = "Keeps this very moment. F2 saves the quick one.";
    gallery("Save a state", hint, free, Slot::all().map(row).collect())
}

pub fn load(context: &Context) -> Page {
    let row = |slot| match saved_at(slot, context) {
        Some(_) => tile(slot, Choice::Do(Command::Ask(Request::LoadState(slot))), context),
        None => tile(slot, Choice::Nothing, context),
    };
    let start = latest(context).and_then(|latest| Slot::all().position(|slot| slot == latest));
    let hint = "Nothing has been saved here yet.";
    gallery("Load a state", hint, start, Slot::all().map(row).collect())
}

/// It has no rows unless there is something to continue from.
pub fn offer(context: &Context) -> Page {
    let mut rows = Vec::new();
    if let Some(slot) = latest(context) {
        let mut row = tile(slot, Choice::Do(Command::Continue(Some(slot))), context);
        row.item.label = "Continue".into();
        rows.push(row);
    }
    let spares = media::spares_of(&context.emulator.launch.files);
    if !spares.is_empty() {
        let row = Row::new("Use my saves", Choice::Do(Command::Continue(None)));
        let hint = format!("Starts from {}", listed(spares.iter().map(|path| path.display())));
        rows.push(row.value(listed(spares.iter().map(|path| file_name(path)))).hint(hint));
    }
    if let (Some(file), false) = (context.emulator.program.file(), rows.is_empty()) {
        let hint = "Starts the file as it is. All that you saved is kept.";
        rows.push(Row::new("Start afresh", Choice::Close).value(file_name(file)).hint(hint));
    }
    gallery("Welcome back", "", None, rows)
}
