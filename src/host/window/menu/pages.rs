//! The first page, and those for the machine, the settings, recording and a built-in program.

use super::page::{Choice, Command, Context, Page, Purpose, Row, Screen, file_name};
use super::{browser, cheats, disks, tape};
use crate::host::emulator::BUILT_IN;
use crate::host::program::{Export, Program};
use crate::host::window::controls::Control;
use crate::host::window::gamepad::Stick;
use crate::host::window::keymap::Arrows;
use crate::host::window::settings::{MOST_SCALE, Setting};
use crate::session::{Board, Request};

fn board(context: &Context) -> Board {
    Board::of(context.emulator.session.machine().hardware())
}

pub fn main(context: &Context) -> Page {
    let program = &context.emulator.program;
    let own = match program.exchange() {
        Some(exchange) => {
            Row::go(format!("Bring in or send a {}", exchange.noun()), Screen::Exchange)
                .hint("As a file, or as a code on the clipboard.")
        }
        None => Row::new(format!("Play {BUILT_IN}"), Choice::Do(Command::OpenBuiltIn))
            .hint("The game that comes with zxsnake, in place of what is running."),
    };
    let rows = [
        Row::go("Open a file", browser::start(Purpose::Open, context))
            .hint("Starts a disk, a tape or a snapshot in place of what is running."),
        Row::go("Recent files", Screen::Recent)
            .hint("The files that you have opened lately.")
            .only_if(context.settings.recent().next().is_some(), "You have opened none yet."),
        own,
        Row::go("Disks", Screen::Disks)
            .value(disks::contents(0, context))
            .hint("Insert, eject, protect or make a disk in drives A to D."),
        Row::go("Tape", Screen::Tape)
            .value(tape::position(context))
            .hint("Insert, wind, play or stop the tape."),
        Row::go("Save a state", Screen::SaveState).hint("Keeps this moment, to come back to."),
        Row::go("Load a state", Screen::LoadState).hint("Your disks stay as they are now."),
        Row::go("Cheats", Screen::Cheats).value(cheats::summary(context)).hint("From a .pok file."),
        Row::go("Machine", Screen::Machine)
            .value(board(context))
            .hint("Another model, more memory, the drive mode, or a reset."),
        Row::go("Settings", Screen::Settings).hint("The picture, the sound and the controls."),
        Row::go("Record", Screen::Record)
            .hint("A screenshot, a moving picture, an RZX or a snapshot."),
        Row::go("Keys", Screen::Keys).hint("What your keyboard does."),
        Row::go("BASIC keywords", Screen::Keywords).hint("Where they are in 48 BASIC and TR-DOS."),
        Row::control("Quit", Control::Quit).hint("All that was written to a disk is saved first."),
    ];
    let title = match program {
        Program::Basic => "zxsnake".into(),
        Program::File(path) => file_name(path),
        Program::BuiltIn(edition) => edition.title.into(),
    };
    let replay = context.emulator.session.replay().filter(|replay| replay.is_playing);
    let take_over = replay.map(|replay| {
        Row::ask("Take over from the recording", Request::StopReplay)
            .value(format!("frame {} of {}", replay.played, replay.frames))
            .hint("The replay ends here, and you play on.")
    });
    Page::new(title, take_over.into_iter().chain(rows))
}

pub fn machine(context: &Context) -> Page {
    let (present, session) = (board(context), &context.emulator.session);
    let row = |(_, board): (&str, Board)| {
        let row = Row::ask(board.to_string(), Request::Machine(board));
        let refusal = session.check_board(board).err().map(|why| format!("{why}."));
        match board {
            _ if board == present => {
                Row::new(board.to_string(), Choice::Close).value("running •").hint("It runs now.")
            }
            _ if board.has_room_of(present) => row
                .hint("The program carries on in it, and this file will start on it from now on."),
            _ => row.hint("It has less memory, so the program may have to start again."),
        }
        .only_if(refusal.is_none(), &refusal.unwrap_or_default())
    };
    let others = [
        disks::mode(context),
        Row::control("Reset", Control::Reset).hint("Starts the program again."),
        Row::control("Magic button", Control::Magic)
            .hint("Has TR-DOS save the running program on the disk in drive A, as the file @."),
    ];
    let start = Board::ALL.iter().position(|&(_, board)| board == present).unwrap_or(0);
    Page { start, ..Page::new("Machine", Board::ALL.map(row).into_iter().chain(others)) }
}

pub fn settings(context: &Context) -> Page {
    const OWN_BUTTONS: &str = "On this desktop, use the window's own edges and buttons.";
    let settings = context.settings;
    let switch = |label, is_on, setting: fn(bool) -> Setting| {
        Row::switch(label, is_on, |is_on| Command::Set(setting(is_on)))
    };
    let scales: Vec<_> = (1..=settings.scale.clamp(MOST_SCALE / 2, MOST_SCALE)).collect();
    let rows = [
        switch("Full screen", settings.full_screen, Setting::FullScreen)
            .hint("Shift+F11 does the same.")
            .only_if(context.can_reshape, OWN_BUTTONS),
        Row::stepping("Window size", settings.scale, &scales, |it| {
            Command::Set(Setting::Scale(it))
        })
        .value(format!("{} times", settings.scale))
        .hint(if context.can_reshape {
            "You can also drag its edges."
        } else {
            "From the next start."
        }),
        switch("Whole border", settings.whole_border, Setting::WholeBorder)
            .hint("Shows all that the machine draws, for demos that use the border's far edges."),
        switch("Blend frames", settings.blend_frames, Setting::BlendFrames)
            .hint("Mixes each frame with the last, for Gigascreen pictures and against flicker."),
        switch("Sound", !settings.muted, |is_on| Setting::Muted(!is_on)).hint("F11 does the same."),
        Row::stepping("Arrow keys", settings.arrows, &Arrows::ALL, |it| {
            Command::Set(Setting::Arrows(it))
        })
        .value(settings.arrows.description())
        .hint("F4 does the same."),
        Row::stepping("Gamepad", settings.gamepad, &Stick::ALL, |it| {
            Command::Set(Setting::Gamepad(it))
        })
        .value(settings.gamepad.description())
        .hint("Its second button is SPACE, and Start opens this menu.")
        .only_if(cfg!(target_os = "linux"), "Gamepads work only on Linux."),
        switch("Offer to continue", settings.offer_to_continue, Setting::OfferToContinue)
            .hint("When you open a file that has a saved state or a saved disk."),
    ];
    Page::new("Settings", rows)
}

pub fn record(context: &Context) -> Page {
    let gif = if context.records_gif { "Stop the GIF, and save it" } else { "Record a GIF" };
    let records_rzx = context.emulator.session.is_recording();
    let rzx = match records_rzx {
        true => Row::ask("Stop the RZX, and save it", Request::StopRecording),
        false => Row::ask("Record an RZX", Request::StartRecording(None)),
    };
    let rows = [
        Row::control("Screenshot", Control::Screenshot).hint("A PNG of the picture as you see it."),
        Row::new(gif, Choice::Do(Command::RecordGif))
            .hint("Every frame, until you stop it here or quit."),
        rzx.hint("Your play, for any emulator to repeat. What you rewind is cut out."),
        Row::new("Save a snapshot file", Choice::Do(Command::SaveSnapshot))
            .hint("An SZX of the machine with its disks and its tape, which Fuse opens too."),
    ];
    let start = [false, context.records_gif, records_rzx].iter().position(|&is_on| is_on);
    Page { start: start.unwrap_or(0), ..Page::new("Record", rows) }
}

pub fn exchange(context: &Context) -> Page {
    let emulator = context.emulator;
    let Some(exchange) = emulator.program.exchange() else { return Page::default() };
    let noun = exchange.noun();
    let inwards = [
        Row::new("Paste from the clipboard", Choice::Do(Command::Paste))
            .hint(format!("Puts each {noun} whose code you have copied on the game's disk.")),
        Row::go("Bring in a file", browser::start(Purpose::Import, context))
            .hint(format!("A .{noun} file, a saved message with codes in it, or a friend's disk.")),
    ];
    let outwards = exchange.exports(&emulator.session).into_iter().map(|export| {
        let (label, place) = (format!("Send {}", export.name), export.place.clone());
        Row::go(label, Screen::Export(export)).value(place).hint("Its password stays here.")
    });
    Page::new(format!("Bring in or send a {noun}"), inwards.into_iter().chain(outwards))
}

pub fn export(export: &Export) -> Page {
    let rows = [
        Row::new("Copy its code to the clipboard", Choice::Do(Command::Copy(export.clone())))
            .hint("One line to paste into a message."),
        Row::new("Save it as a file", Choice::Do(Command::Export(export.clone())))
            .hint("Text that you can read and edit, in a new file."),
    ];
    Page::new(format!("Send {}", export.name), rows)
}
