//! The drives, the disks that can go into them, and the programs on a disk.

use std::path::Path;

use super::browser;
use super::page::{Choice, Command, Context, Page, Purpose, Row, Screen, file_name};
use crate::beta::{DRIVE_COUNT, DriveMode};
use crate::host::drives::{self, letter};
use crate::host::window::controls::Control;
use crate::host::window::settings::Setting;
use crate::session::{DiskStatus, Request};
use crate::text::counted;

/// Without its folder, and within a zip without the zip's name.
fn short_name(disk: &DiskStatus) -> String {
    const OPENING: &str = ".zip (";
    let member = disk.name.to_ascii_lowercase().find(OPENING).map(|at| at + OPENING.len());
    let member = member.and_then(|at| disk.name[at..].strip_suffix(')'));
    file_name(Path::new(member.unwrap_or(disk.name)))
}

fn description(disk: &DiskStatus) -> String {
    let image = disk.floppy.image();
    let (files, free) = (counted(image.files().len(), "file"), image.free_sectors());
    format!("{files}, {free} sectors free: {}", disk.name)
}

fn disk_in<'a>(drive: usize, context: &Context<'a>) -> Option<DiskStatus<'a>> {
    context.emulator.session.disks().into_iter().find(|disk| disk.drive == Some(drive))
}

pub fn contents(drive: usize, context: &Context) -> String {
    disk_in(drive, context).map_or("empty".into(), |disk| {
        short_name(&disk) + if disk.floppy.is_write_protected() { ", protected" } else { "" }
    })
}

pub fn all(context: &Context) -> Page {
    let session = &context.emulator.session;
    let row = |drive| {
        let hint = disk_in(drive, context).map(|disk| description(&disk));
        let row = Row::go(format!("Drive {}", letter(drive)), Screen::Drive(drive));
        let row = row.value(contents(drive, context));
        let refusal = session.check_drive(drive).err().map(|why| format!("{why}."));
        row.hint(hint.as_deref().unwrap_or("Insert a disk, or make a new one."))
            .only_if(refusal.is_none(), &refusal.unwrap_or_default())
    };
    let can_swap = session.disks().len() > 1 && session.check_drive(0).is_ok();
    let next = Row::control("Next disk into drive A", Control::NextDisk)
        .hint("Goes round all the disks that you have opened.")
        .only_if(can_swap, "No other disk can go there.");
    let show = |is_on| Command::Set(Setting::ShowDrive(is_on));
    let show = Row::switch("Show the drive", context.settings.show_drive, show).hint(
        "The turning track, and each sector as it is read or missed. Page Down does the same.",
    );
    Page::new("Disks", (0..DRIVE_COUNT).map(row).chain([next, mode(context), show]))
}

pub fn mode(context: &Context) -> Row {
    let present = context.emulator.session.machine().beta().map(|beta| beta.settings().mode);
    let mode = present.unwrap_or_default();
    Row::stepping("Drive mode", mode, &DriveMode::ALL, |it| Command::Set(Setting::DriveMode(it)))
        .value(mode)
        .hint(match mode {
            DriveMode::Normal => "A healthy drive, in real time. F7 changes it too.",
            DriveMode::Turbo => "The head moves and settles in half the time.",
            DriveMode::Inhibited => "A tired drive: slow to start, to step and to turn.",
            DriveMode::Instant => "No waiting at all. Loaders that play music may mind.",
        })
        .only_if(present.is_some(), "The machine has no drives until you insert a disk.")
}

pub fn drive(drive: usize, context: &Context) -> Page {
    let (disks, present) = (context.emulator.session.disks(), disk_in(drive, context));
    let is_protected = present.as_ref().is_some_and(|disk| disk.floppy.is_write_protected());
    let protect = |is_on| Command::Ask(Request::ProtectDisk(drive, is_on));
    let mut rows = vec![
        Row::go("Insert a disk", browser::start(Purpose::Drive(drive), context))
            .hint("The program runs on, and finds the disk in the drive."),
        Row::ask("Make a new disk", Request::NewDisk(drive, None))
            .hint("An empty, formatted disk for your saves, in a new file beside the program."),
        Row::new("Eject", Choice::Change(Command::Ask(Request::SetDrive(drive, None))))
            .hint("The disk is saved, and is listed here to be put back.")
            .only_if(present.is_some(), "The drive is empty."),
        Row::switch("Write protection", is_protected, protect)
            .hint("Programs cannot change a protected disk.")
            .only_if(present.is_some(), "The drive is empty."),
    ];
    for (number, disk) in disks.iter().enumerate().filter(|(_, disk)| disk.drive != Some(drive)) {
        let place =
            disk.drive.map_or("on the shelf".into(), |it| format!("from drive {}", letter(it)));
        let request = Request::SetDrive(drive, Some(number));
        let row = Row::ask(format!("Put in {}", short_name(disk)), request);
        rows.push(row.value(place).hint(description(disk)));
    }
    for path in drives::made_for(&context.emulator.program) {
        if disks.iter().all(|disk| short_name(disk) != file_name(&path)) {
            let (label, hint) =
                (format!("Put in {}", file_name(&path)), path.display().to_string());
            let row = Row::ask(label, Request::InsertDisk(drive, path.into()));
            rows.push(row.value("made earlier").hint(hint));
        }
    }
    Page::new(format!("Drive {}: {}", letter(drive), contents(drive, context)), rows)
}

pub fn programs(context: &Context) -> Page {
    let names = context.emulator.session.choices().iter();
    let rows = names.map(|&name| Row::new(name.to_string(), Choice::Do(Command::Start(name))));
    let hint = "The disk has no boot. Enter starts a program, and Esc leads to the TR-DOS prompt.";
    Page { hint: hint.into(), is_searchable: true, ..Page::new("Start which program?", rows) }
}
