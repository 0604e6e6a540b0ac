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
    let mut list = items![
        clear(),
        Item::Panel([0, 0, 32, 18], RED),
        call("draw_files"),
        spot(FIRST_FILE, "pick_file").grid(ACROSS, DOWN),
        text(80, 152, "File name").right(),
        Item::Erase([11, 18, 10, 2], on(WHITE, BLUE)),
        text(96, 148, "{name chosen_file}").bold(),
        spot([11, 18, 10, 2], "type_file_name").hint("Click to type a name"),
        button([0, 21, 6], GREEN, "LOAD", "load_file").hint("Put this file's snake in a slot"),
        button([6, 21, 6], GREEN, "SAVE", "save_file").hint("Save a snake as a file"),
        button([12, 21, 6], GREEN, "ERASE", "erase_chosen_file")
            .hint("Remove this file from the disk"),
        button([18, 21, 6], CYAN, "MORE", "more_files").hint("The next page, or another disk"),
        back_button(),
        screen_hint("how_to_pick"),
    ];
    list.extend(caption(0, 18, "SNAKES ON THE DISK"));
    list
}

fn tape_layout() -> Vec<Item> {
    items![
        set("message", "about_tape"),
        include("dialog"),
        button([3, BUTTON_ROW, 8], GREEN, "LOAD", "load_from_tape"),
        button([12, BUTTON_ROW, 8], GREEN, "SAVE", "save_to_tape"),
        button([21, BUTTON_ROW, 8], CYAN, "BACK", "cancel"),
    ]
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            chosen_file: ds NAME_LENGTH         // spaces while there is none
            first_file:  ds 1                   // how many snake files come before this page
            listed_name: ds NAME_LENGTH         // the name being printed
        }

        data {
            disk_files:  screen disk_layout()
            how_to_pick: hint "Click a file, and then LOAD or ERASE"
        }

        /// Destroys: everything
        proc open_file
            ld a,(on_disk)
            or a : jump z,open_tape
            call autosave
            call forget_chosen_file
            call list_files
            ld hl,disk_files
            jump run

        /// Runs a disk job, and says why if it fails.
        /// Takes:    HL = the job
        /// Gives:    carry if it failed
        /// Destroys: everything
        proc file_job
            call disk_job : ret nc
            falls_into report_failure

        /// Takes:    HL = the message
        /// Gives:    carry
        /// Destroys: everything
        proc report_failure
            call show_message
            scf
            ret
    }
    listing(asm);
    naming(asm);
    disk_actions(asm);
    tape(asm);
}

fn listing(asm: &mut Asm) {
    let [left, top, width, height] = FIRST_FILE;
    z80! {
        /// Reads the catalogue, and goes to its first page.
        /// Destroys: everything
        proc list_files
            xor a : ld (first_file),a
            ld hl,read_catalogue : call file_job
            ret c
            jump resume_saving

        /// Destroys: everything
        proc more_files
            ld a,FILES_ON_A_PAGE : call listed_file
            jump nc,list_files
            ld hl,first_file
            ld a,(hl) : add a,FILES_ON_A_PAGE : ld (hl),a
            ret

        /// Takes:    A = a snake file's number on this page, from 0
        /// Gives:    carry if there is such a file; HL = its entry
        /// Destroys: A, B, IX
        proc listed_file
            ld hl,first_file : add a,(hl)
            ld b,a : inc b                      // B = the snake files to count
            ld ix,CATALOGUE-ENTRY_SIZE
        .next:
            push bc
            ld bc,ENTRY_SIZE : add ix,bc
            pop bc
            ld a,(ix+0)
            or a : ret z
            cp ERASED : jump z,.next
            ld a,(ix+ENTRY_TYPE)
            cp record::FILE_TYPE : jump nz,.next
            djnz .next
            push ix : pop hl
            scf
            ret

        /// Destroys: everything
        proc draw_files
            xor a : call listed_file
            if nc { ld hl,.none : jump draw_items }
            ld de,pair(left, top)               // DE = the file's place
            xor a                               // A = its number
        .next:
            push af
            call listed_file
            if nc { pop af : ret }
            push de
            ld de,listed_name
            ld bc,NAME_LENGTH : ldir
            pop de : push de
            ld bc,pair(art::ICONS.index("own_head"), GREEN) : call draw_icon
            call pixel_place
            ld hl,pair(18, 5) : add hl,de       // the name stands beside the icon
            ex de,hl
            ld hl,.entry
            ld bc,text(0, 0, "").bold().style() : call print
            pop de
            ld a,e : add a,{width} : ld e,a
            cp {left + ACROSS * width}
            if nc {
                ld e,{left}
                ld a,d : add a,{height} : ld d,a
            }
            pop af
            inc a
            cp FILES_ON_A_PAGE : jump c,.next
            ret

        data {
            .entry: hint "{name listed_name}"
            .none:  screen items![text(MIDDLE_X, 68, "No snake files").centred()]
        }
    }
}

fn naming(asm: &mut Asm) {
    z80! {
        /// Destroys: A, B, HL
        proc forget_chosen_file
            ld hl,chosen_file
            ld a,' '
            ld b,NAME_LENGTH
            jump fill

        /// Takes:    A = the file's number on this page
        /// Destroys: AF, BC, DE, HL, IX
        proc pick_file
            call listed_file : jump nc,stay
            falls_into choose_file

        /// Takes:    HL = the file's name
        /// Gives:    no carry
        /// Destroys: BC, DE, HL
        proc choose_file
            ld de,chosen_file
            ld bc,NAME_LENGTH : ldir
            or a
            ret

        /// Asks for a name if none is chosen.
        /// Gives:    carry if none is given
        /// Destroys: everything
        proc require_file_name
            ld a,(chosen_file)
            xor ' ' : ret nz
            falls_into type_file_name

        /// Gives:    carry if no name is given
        /// Destroys: everything
        proc type_file_name
            ld de,chosen_file
            falls_into ask_file_name

        /// Takes:    DE = the name to start from
        /// Gives:    carry if no name is given
        /// Destroys: everything
        proc ask_file_name
            ld hl,.question : call ask_name
            call require_answer : ret c
            ld hl,typed
            jump choose_file

        data {
            .question: message "FILE NAME","One to eight letters."
        }

        /// Sets `file_name`, which a save of the slots may have used while a question was on the
        /// screen.
        /// Destroys: AF, BC, DE, HL
        proc name_chosen_file
            ld hl,chosen_file
            jump name_snake_file
    }
}

fn disk_actions(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc load_file
            call require_file_name : ret c
            ld hl,read_chosen_file : call file_job
            falls_into place_loaded

        /// Finds a slot for a draft that has been loaded.
        /// Takes:    carry if it has not
        /// Destroys: everything
        proc place_loaded
            ret c
            call place_draft : ret c
            ld hl,loaded
            jump notify

        /// A job.
        /// Destroys: everything
        proc read_chosen_file
            call name_chosen_file
            ld hl,DRAFT
            jump read_snake_file

        data {
            loaded: hint "{snake subject} is loaded"
        }

        /// Destroys: everything
        proc save_file
            call ask_snake_to_save : ret c
            ld de,DRAFT+record::NAME : call ask_file_name
            ret c
            ld hl,read_catalogue : call file_job
            ret c
            call name_chosen_file
            call find_file
            ld hl,.duplicate : call c,confirm
            ret c
            ld hl,.job : call file_job
            ret c
            ld hl,saved
            jump notify

        /// Destroys: everything
        proc .job
            call read_catalogue
            call name_chosen_file
            ld hl,DRAFT : call write_snake_file
            jump read_known_catalogue

        data {
            .duplicate: message "NAME IN USE",
                "The disk already has a file {name chosen_file}.\n\nSave {snake subject} over it?"
            saved:      hint "{snake subject} is saved"
        }

        /// Destroys: everything
        proc erase_chosen_file
            call require_file_name : ret c
            ld hl,.question : call confirm
            ret c
            ld hl,.job : call file_job
            ret c
            xor a : ld (first_file),a
            jump forget_chosen_file

        /// Destroys: everything
        proc .job
            call name_chosen_file
            jump erase_file

        data {
            .question: message "ERASE {name chosen_file}?","The file will be gone for good."
        }

        /// Copies the chosen snake to the draft.
        /// Gives:    carry if none is chosen
        /// Destroys: everything
        proc ask_snake_to_save
            ld hl,.question : call ask_slot
            ret c
            call slot_record
            ld de,DRAFT
            ld bc,record::SIZE : ldir
            ret

        data {
            .question: message "SAVE","Which snake?"
        }
    }
}

fn tape(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc open_tape
            ld hl,.screen
            jump run

        data {
            .screen:    screen tape_layout()
            about_tape: message "FILE",
                "This is the tape version, so a snake lasts only while the Spectrum is on, unless \
                you save it.\n\nLOAD takes the next snake on the tape."
        }

        /// Destroys: everything
        proc load_from_tape
            ld hl,.listening
            ld de,read_draft_from_tape : call tape_job
            jump place_loaded

        data {
            .listening: message "LOADING","Play the tape. SPACE gives up."
        }

        /// Destroys: everything
        proc save_to_tape
            call ask_snake_to_save : ret c
            ld hl,.ready : call confirm
            ret c
            ld hl,.saving
            ld de,write_draft_to_tape : call tape_job
            ret c
            ld hl,saved
            jump notify

        data {
            .ready:  message "READY?","Start recording, and then click YES."
            .saving: message "SAVING","SPACE gives up."
        }

        /// Runs a job under a message, and says why if it fails.
        /// Takes:    DE = the job; HL = the message
        /// Gives:    carry if it failed
        /// Destroys: everything
        proc tape_job
            push de
            ld (message),hl
            ld hl,(screen) : push hl
            ld hl,dialog : ld (screen),hl
            call redraw
            pop hl : ld (screen),hl
            // SPACE stops the tape, and may have been the click that began this.
            repeat {
                halt
                ld a,(was_pressed) : or a
            } until z
            pop hl
            ld de,.stopped : call run_job
            ret nc
            jump report_failure

        data {
            .stopped: message "STOPPED","Your snakes are still in their slots."
        }
    }
}
