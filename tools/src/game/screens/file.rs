//! FILE: snakes as files of their own, on the disk or on tape.

use zxsnake::snake::{NAME_LENGTH, record};

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::memory::{CATALOGUE, DRAFT};
use crate::game::storage::trdos::{ENTRY_SIZE, ENTRY_TYPE};
use crate::game::ui::layout::*;
use crate::game::ui::pair;
use crate::platform::variables::ERASED;

use super::dialogs::{BUTTON_ROW, message};
use super::{back_button, caption};

const ACROSS: u8 = 3;
const DOWN: u8 = 8;
const FILES_ON_A_PAGE: u8 = ACROSS * DOWN;
const FIRST_FILE: Rect = [1, 1, 10, 2];

fn disk_layout() -> Vec<Item> {
    let action = |column, label, action| button([column, 21, 6], GREEN, label, action);
    let mut list = items![
        clear(),
        Item::Panel([0, 0, 32, 18], RED),
        call("draw_files"),
        spot(FIRST_FILE, "pick_file").grid(ACROSS, DOWN),
        text(80, 152, "File name").right(),
        Item::Erase([11, 18, 10, 2], on(WHITE, BLUE)),
        text(96, 148, "{name chosen_file}").bold(),
        spot([11, 18, 10, 2], "type_file_name").hint("Click to type a name"),
        action(0, "LOAD", "load_file").hint("Put this file's snake in a slot"),
        action(6, "SAVE", "save_file").hint("Save a snake as a file"),
        action(12, "ERASE", "erase_chosen_file").hint("Remove this file from the disk"),
        button([18, 21, 6], CYAN, "MORE", "more_files").hint("The next page, or another disk"),
        back_button(),
        screen_hint("how_to_pick"),
    ];
    list.extend(caption(0, 18, "SNAKES ON THE DISK"));
    list
}

pub fn emit(a: &mut Asm) {
    a.var("chosen_file", NAME_LENGTH).var("first_file", 1);
    screen(a, "disk_files", disk_layout());
    hint(a, "how_to_pick", "Click a file, and then LOAD or ERASE");

    a.proc("open_file").ld(A, at("on_disk")).or(A).jump_if(Z, "open_tape");
    a.call("autosave")
        .call("forget_chosen_file")
        .call("list_files")
        .ld(HL, "disk_files")
        .jump("run");

    // Runs the disk job at HL. Returns carry, having said why, if it fails.
    a.proc("file_job").call("disk_job").ret_if(NC);
    a.proc("complain").call("tell").scf().ret();

    listing(a);
    naming(a);
    disk_actions(a);
    tape(a);
}

fn listing(a: &mut Asm) {
    a.proc("list_files").xor(A).ld(at("first_file"), A).ld(HL, "read_catalogue").call("file_job");
    a.ret_if(CY).jump("resume_saving");

    a.proc("more_files").ld(A, FILES_ON_A_PAGE).call("listed_file").jump_if(NC, "list_files");
    a.ld(HL, "first_file").ld(A, at(HL)).add(A, FILES_ON_A_PAGE).ld(at(HL), A).ret();

    // Carry if the page has a snake file number A; then HL = its entry. Keeps DE.
    a.proc("listed_file").ld(HL, "first_file").add(A, at(HL)).ld(B, A).inc(B);
    a.ld(IX, CATALOGUE - u16::from(ENTRY_SIZE)).label(".next");
    a.push(BC).ld(BC, ENTRY_SIZE).add(IX, BC).pop(BC).ld(A, at(IX + 0)).or(A).ret_if(Z);
    a.cp(ERASED).jump_if(Z, ".next").ld(A, at(IX + ENTRY_TYPE)).cp(record::FILE_TYPE);
    a.jump_if(NZ, ".next").djnz(".next").push(IX).pop(HL).scf().ret();

    let [left, top, width, height] = FIRST_FILE;
    a.proc("draw_files").var(".name", NAME_LENGTH).xor(A).call("listed_file");
    a.when(NC, |a| a.ld(HL, ".none").jump("draw_items")).ld(DE, pair(left, top)).xor(A);
    a.label(".next").push(AF).call("listed_file").when(NC, |a| a.pop(AF).ret());
    a.push(DE).ld(DE, ".name").ld(BC, NAME_LENGTH).ldir().pop(DE).push(DE);
    a.ld(BC, pair(art::ICONS.index("own_head"), GREEN)).call("draw_icon");
    a.call("pixel_place").ld(HL, pair(18, 5)).add(HL, DE).ex_de_hl();
    a.ld(HL, ".entry").ld(BC, text(0, 0, "").bold().style()).call("print").pop(DE);
    a.ld(A, E).add(A, width).ld(E, A).cp(left + ACROSS * width);
    a.when(NC, |a| a.ld(E, left).ld(A, D).add(A, height).ld(D, A));
    a.pop(AF).inc(A).cp(FILES_ON_A_PAGE).jump_if(CY, ".next").ret();
    hint(a, ".entry", "{name .name}");
    screen(a, ".none", items![text(128, 68, "No snake files").centred()]);
}

fn naming(a: &mut Asm) {
    a.proc("forget_chosen_file").ld(HL, "chosen_file").ld(A, ' ').ld(B, NAME_LENGTH).jump("fill");

    a.proc("pick_file").call("listed_file").jump_if(NC, "stay");
    a.proc("choose_file").ld(DE, "chosen_file").ld(BC, NAME_LENGTH).ldir().or(A).ret();

    // Asks for a name if none is chosen. Carry if none is given.
    a.proc("require_file_name").ld(A, at("chosen_file")).xor(' ').ret_if(NZ);
    a.proc("type_file_name").ld(DE, "chosen_file");
    // Starts from the name at DE.
    a.proc("ask_file_name").ld(HL, ".question").call("ask_name").call("require_answer").ret_if(CY);
    a.ld(HL, "typed").jump("choose_file");
    message(a, ".question", "FILE NAME", "One to eight letters.");

    // A save of the slots may have used `file_name` while a question was on the screen.
    a.proc("name_chosen_file").ld(HL, "chosen_file").jump("name_snake_file");
}

fn disk_actions(a: &mut Asm) {
    a.proc("load_file").call("require_file_name").ret_if(CY).ld(HL, ".job").call("file_job");
    a.label("place_loaded")
        .ret_if(CY)
        .call("place_draft")
        .ret_if(CY)
        .ld(HL, ".done")
        .jump("notify");
    a.label(".job").call("name_chosen_file").ld(HL, DRAFT).jump("read_snake_file");
    hint(a, ".done", "{snake subject} is loaded");

    a.proc("save_file").call("ask_snake_to_save").ret_if(CY).ld(DE, DRAFT + record::NAME as u16);
    a.call("ask_file_name").ret_if(CY).ld(HL, "read_catalogue").call("file_job").ret_if(CY);
    a.call("name_chosen_file")
        .call("find_file")
        .ld(HL, ".duplicate")
        .call_if(CY, "confirm")
        .ret_if(CY);
    a.ld(HL, ".job").call("file_job").ret_if(CY).ld(HL, "saved").jump("notify");
    a.label(".job").call("read_catalogue").call("name_chosen_file").ld(HL, DRAFT);
    a.call("write_snake_file").jump("read_known_catalogue");
    let duplicate =
        "The disk already has a file {name chosen_file}.\n\nSave {snake subject} over it?";
    message(a, ".duplicate", "NAME IN USE", duplicate);
    hint(a, "saved", "{snake subject} is saved");

    a.proc("erase_chosen_file").call("require_file_name").ret_if(CY);
    a.ld(HL, ".question").call("confirm").ret_if(CY).ld(HL, ".job").call("file_job").ret_if(CY);
    a.xor(A).ld(at("first_file"), A).jump("forget_chosen_file");
    a.label(".job").call("name_chosen_file").jump("erase_file");
    message(a, ".question", "ERASE {name chosen_file}?", "The file will be gone for good.");

    // Copies the chosen snake to the draft. Carry if there is none.
    a.proc("ask_snake_to_save").ld(HL, ".question").call("ask_slot").ret_if(CY);
    a.call("slot_record").ld(DE, DRAFT).ld(BC, record::SIZE).ldir().ret();
    message(a, ".question", "SAVE", "Which snake?");
}

fn tape(a: &mut Asm) {
    a.proc("open_tape").ld(HL, ".screen").jump("run");
    screen(
        a,
        ".screen",
        items![
            Item::Set("message", sym(".about")),
            include("dialog"),
            button([3, BUTTON_ROW, 8], GREEN, "LOAD", "load_from_tape"),
            button([12, BUTTON_ROW, 8], GREEN, "SAVE", "save_to_tape"),
            button([21, BUTTON_ROW, 8], CYAN, "BACK", "cancel"),
        ],
    );
    let about = "This is the tape version, so a snake lasts only while the Spectrum is on, unless \
        you save it.\n\nLOAD takes the next snake on the tape.";
    message(a, ".about", "FILE", about);

    a.proc("load_from_tape").ld(HL, ".listening").ld(DE, "read_draft_from_tape").call("tape_job");
    a.jump("place_loaded");
    message(a, ".listening", "LOADING", "Play the tape. SPACE gives up.");

    a.proc("save_to_tape").call("ask_snake_to_save").ret_if(CY);
    a.ld(HL, ".ready").call("confirm").ret_if(CY).ld(HL, ".saving").ld(DE, "write_draft_to_tape");
    a.call("tape_job").ret_if(CY).ld(HL, "saved").jump("notify");
    message(a, ".ready", "READY?", "Start recording, and then click YES.");
    message(a, ".saving", "SAVING", "SPACE gives up.");

    // Shows the message at HL while the job at DE runs. SPACE may have been the click that began it.
    a.proc("tape_job").push(DE).ld(at("message"), HL).ld(HL, at("screen")).push(HL);
    a.ld(HL, "dialog").ld(at("screen"), HL).call("redraw").pop(HL).ld(at("screen"), HL);
    a.repeat_until(Z, |a| a.halt().ld(A, at("was_pressed")).or(A));
    a.pop(HL).ld(DE, ".stopped").call("attempt").ret_if(NC).jump("complain");
    message(a, ".stopped", "STOPPED", "Your snakes are still in their slots.");
}
