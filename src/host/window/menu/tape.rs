//! The tape deck, and the blocks of the tape in it.

use std::time::Duration;

use super::browser;
use super::page::{Choice, Command, Context, Page, Purpose, Row, Screen};
use crate::host::window::settings::Setting;
use crate::session::Request;
use crate::spectrum::{TapeEntry, TapeSpeed};
use crate::text::counted;

const NO_TAPE: &str = "There is no tape in the deck.";

fn minutes(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

pub fn position(context: &Context) -> String {
    let session = &context.emulator.session;
    match (session.tape_position().block, session.tape_blocks().len()) {
        (_, 0) => "empty".into(),
        (block, count) if block >= count => "at its end".into(),
        (block, count) => format!("block {} of {count}", block + 1),
    }
}

fn title(context: &Context) -> String {
    let position = context.emulator.session.tape_position();
    match context.emulator.session.tape_blocks() {
        [] => "Tape".into(),
        _ => format!("Tape: {} of {}", minutes(position.elapsed), minutes(position.length)),
    }
}

pub fn deck(context: &Context) -> Page {
    let session = &context.emulator.session;
    let (has_tape, speed) = (!session.tape_blocks().is_empty(), session.tape_speed());
    let motor = match session.tape_position().is_playing {
        true => Row::ask("Stop", Request::StopTape),
        false => Row::ask("Play", Request::PlayTape),
    };
    let change = |request| Choice::Change(Command::Ask(request));
    let needing_tape = [
        Row::go("Wind to a block", Screen::TapeBlocks)
            .value(position(context))
            .hint("Lists all that is on the tape."),
        Row::new("Rewind", change(Request::WindTape(0))).hint("Winds the tape to its start."),
        motor.hint("The deck also starts and stops by itself, as the program listens."),
        Row::new("Eject", change(Request::EjectTape)).hint("Leaves the deck empty."),
    ];
    let insert = Row::go("Insert a tape", browser::start(Purpose::Tape, context))
        .hint("The program runs on, as when it asks for the other side.");
    let speeds = [TapeSpeed::Hurried, TapeSpeed::Real];
    let loading =
        Row::stepping("Loading", speed, &speeds, |it| Command::Set(Setting::TapeSpeed(it)))
            .value(if speed == TapeSpeed::Real { "at real speed" } else { "hurried" })
            .hint("At real speed the tape can be heard.");
    let needing_tape = needing_tape.map(|row| row.only_if(has_tape, NO_TAPE));
    Page::new(title(context), [insert].into_iter().chain(needing_tape).chain([loading]))
}

pub fn blocks(context: &Context) -> Page {
    let session = &context.emulator.session;
    let present = session.tape_position().block;
    let row = |(index, block): (usize, &TapeEntry)| {
        let (number, length) = (index + 1, minutes(block.duration));
        let mark = if index == present { "▶ " } else { "" };
        let hint = match block.bytes {
            0 => block.description.clone(),
            bytes => format!("{}, {}", block.description, counted(bytes, "byte")),
        };
        let row = Row::ask(format!("{number}  {}", block.description), Request::WindTape(index));
        row.value(format!("{mark}{length}")).hint(hint)
    };
    let rows = session.tape_blocks().iter().enumerate().map(row);
    Page { start: present, is_searchable: true, ..Page::new(title(context), rows) }
}
