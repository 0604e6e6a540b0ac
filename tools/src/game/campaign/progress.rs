//! The player's progress, and its file, which `docs/campaign.md` describes.
//!
//! The disk has the last word. Every change is made between `refresh_progress` and
//! `commit_progress`, so a game that has come back from a snapshot loses nothing saved since.

use zxsnake::snake::{NAME_LENGTH, record};

use crate::asm::*;
use crate::game::memory::{CATALOGUE, SLOTS};
use crate::game::screens::dialogs::message;
use crate::game::ui::layout::hint;

const FILE_NAME: &str = "campaignG";
const FORMAT: u8 = 1;

// Offsets in a copy of the summary, which begins with its format.
const GENERATION: usize = 1;
const PURSE: usize = 2;
const SPARE_PLACE: usize = 4;
const DUELS_WON: usize = 5;
const RIVALS_BEATEN: usize = 6;
const ENTRIES: usize = 16;
const CHECKSUM: usize = COPY_SIZE - 2;
const COPY_SIZE: usize = 512;

// Offsets in an entry, which begins with its key.
pub const FLAGS: usize = NAME_LENGTH;
/// 0 until the puzzle is solved.
pub const BEST_CARDS: usize = FLAGS + 1;
pub const BEST_CELLS: usize = FLAGS + 2;
const PLACE: usize = FLAGS + 3;
const ENTRY_SIZE: usize = FLAGS + 4;
pub const MOST_ENTRIES: usize = (CHECKSUM - ENTRIES) / ENTRY_SIZE;

// In the flags.
pub const HINTS_BOUGHT: u8 = 0b11;
pub const AT_PAR_BIT: u8 = 6;
pub const HAS_SOLUTION_BIT: u8 = 7;

/// A copy of the summary takes as many as a solution does.
const SECTORS: usize = record::SIZE / 256;
/// One for each entry's solution, and the spare one, to which the next solution goes.
const PLACES: usize = MOST_ENTRIES + 1;
const FILE_SECTORS: usize = SECTORS * (2 + PLACES);

const FIRST_PURSE: u16 = 20;
const MOST_MONEY: u16 = 9999;
/// While a stage is open, the player's record holds its key in place of a password.
pub const STAGE_KEY: u16 = SLOTS + record::PASSWORD as u16;

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            progress_place:      ds 2           // the file's sector and track; track 0 if unknown
            progress_generation: ds 1           // of the copy that was last read or written
            progress_sums:       ds 2           // that copy's checksum
            progress_fault:      ds 2           // the message of the last failure, or 0
            progress:            ds COPY_SIZE
        }
        equ purse,progress+PURSE
        equ duels_won,progress+DUELS_WON
        equ rivals_beaten,progress+RIVALS_BEATEN

        /// Destroys: A, HL
        proc first_progress
            ld a,FORMAT : ld (progress),a
            ld hl,FIRST_PURSE : ld (purse),hl
            ret
    }
    entries(asm);
    jobs(asm);
    reading(asm);
    writing(asm);
}

fn entries(asm: &mut Asm) {
    z80! {
        /// Gives:    IX = the open stage's entry
        /// Destroys: AF, BC, DE, HL
        proc stage_entry
            ld hl,STAGE_KEY
            falls_into find_entry

        /// A new key takes the first free entry, or else the last.
        /// Takes:    HL = a key
        /// Gives:    IX = its entry
        /// Destroys: AF, BC, DE, HL
        proc find_entry
            ld ix,progress+ENTRIES
            ld c,1                              // C = the entry's number
        .next:
            push ix : pop de
            ld a,(de)
            or a
            if z { ld (ix+PLACE),c : jump .take }
            push hl : push de
            ld b,NAME_LENGTH : call same_bytes
            pop de : pop hl
            ret z
            ld a,c
            cp MOST_ENTRIES : jump z,.take
            inc c
            ld de,ENTRY_SIZE : add ix,de
            jump .next
        .take:
            ld bc,NAME_LENGTH : ldir
            ld (ix+FLAGS),b : ld (ix+BEST_CARDS),b
            ret

        /// Takes:    DE = a sum to add to the purse, which may be negative
        /// Destroys: F, DE, HL
        proc change_purse
            ld hl,(purse) : add hl,de
            bit 7,h
            if nz { ld hl,0 }
            ld de,MOST_MONEY : call smaller
            ld (purse),hl
            ret
    }
}

fn jobs(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc refresh_progress
            ld hl,read_progress
            jump progress_job

        /// Destroys: everything
        proc commit_progress
            ld hl,write_progress
            falls_into progress_job

        /// After a failure, the campaign goes on in memory until it is next opened.
        /// Takes:    HL = a job
        /// Destroys: everything
        proc progress_job
            ld a,(progress_fault+1)
            or a : ret nz
            ld a,(on_disk)
            or a : ret z
            ld a,(unsaved) : push af
            ld a,1 : ld (unsaved),a             // so that a host lets the job finish
            call disk_job
            pop bc
            ld a,b : ld (unsaved),a
            ret nc
            ld (progress_fault),hl
            ld hl,progress_not_saved
            jump notify

        data {
            progress_not_saved: hint "Progress is not being saved: {text progress_fault}"
        }
    }
}

fn reading(asm: &mut Asm) {
    const SECOND_COPY: u16 = CATALOGUE + COPY_SIZE as u16;
    z80! {
        /// Looks in the catalogue as it was last read, and sets `progress_place`.
        /// Gives:    carry if a file has the name; A = its sectors
        /// Destroys: BC, DE, HL
        proc find_progress
            ld hl,.name
            ld de,file_name
            ld bc,FILE_NAME.len() : ldir
            call find_file
            ld hl,0 : ld (progress_place),hl
            ret nc
            cp FILE_SECTORS
            if z { ld (progress_place),de }
            scf
            ret

        data {
            .name: bytes FILE_NAME.bytes()
        }

        /// A job. If the disk has a save that this game has not seen, that becomes the progress.
        /// Destroys: everything
        proc read_progress
            call .read_copies : ret z
            call read_catalogue
            call find_progress : ret nc
            call .read_copies : ret z
            falls_into refuse_progress

        /// Never returns.
        proc refuse_progress
            ld hl,.message
            jump fail

        data {
            .message: message "UNKNOWN FILE",""
        }

        /// Gives:    Z if the newest whole copy is of this format
        /// Destroys: everything
        proc read_progress.read_copies
            ld de,(progress_place)
            ld a,d : sub 1 : ret c
            ld hl,CATALOGUE
            ld b,2*SECTORS : call read_sectors
            ld de,SECOND_COPY
            ld a,(CATALOGUE+GENERATION)
            inc a : ld b,a
            ld a,(SECOND_COPY+GENERATION) : cp b
            if z { ex de,hl }                   // HL = the newer copy, DE = the older
            push de : call check_progress : pop bc
            if nz {
                ld h,b : ld l,c
                call check_progress : ret nz
            }
            ld a,(hl) : cp FORMAT : ret nz
            push hl
            ld hl,(progress_sums) : call compare
            pop hl
            ret z
            ld de,progress
            ld bc,COPY_SIZE : ldir
            falls_into note_progress

        /// Notes that the disk holds the progress as it is.
        /// Gives:    Z
        /// Destroys: A, HL
        proc note_progress
            ld a,(progress+GENERATION) : ld (progress_generation),a
            ld hl,(progress+CHECKSUM) : ld (progress_sums),hl
            xor a
            ret

        /// Takes:    HL = a copy
        /// Gives:    Z if it is whole; DE = its sums
        /// Destroys: A, BC
        proc check_progress
            ld a,(hl)
            cp 1 : ret c                        // sectors of zeros have sums of zero
            push hl
            ld bc,CHECKSUM : call sum
            call sums_agree
            pop hl
            ret

        /// Takes:    A = a place for a solution
        /// Gives:    D and E = its track and sector; B = its sectors
        /// Destroys: AF
        proc solution_sectors
            cp PLACES : jump nc,refuse_progress
            add a,2
            falls_into progress_sectors

        /// Takes:    A = 0 or 1 for a copy of the summary
        /// Gives:    D and E = its track and sector; B = its sectors
        /// Destroys: AF
        proc progress_sectors
            ld de,(progress_place)
            ld b,SECTORS
            add a,a
            jump skip_sectors

        /// A job. Reads the open stage's solution to the catalogue's place, if it has one.
        /// Destroys: everything
        proc read_solution
            call read_progress
            xor a : ld (CATALOGUE),a            // so that what was read is not taken for it
            ld a,(progress_place+1)
            or a : ret z
            call stage_entry
            bit HAS_SOLUTION_BIT,(ix+FLAGS) : ret z
            ld a,(ix+PLACE) : call solution_sectors
            ld hl,CATALOGUE
            jump read_sectors
    }
}

fn writing(asm: &mut Asm) {
    z80! {
        /// A job, for just after `read_progress`. Overwrites the older copy, or makes the file.
        /// Destroys: everything
        proc write_progress
            ld a,(progress_place+1) : or a
            if z {
                call read_catalogue
                call find_progress : jump c,refuse_progress
                xor a : call .seal
                // The rest starts as whatever follows in memory, to which nothing refers.
                ld d,FILE_SECTORS : call create_file
                call read_known_catalogue
                call find_progress : jump nc,disk_error
                jump note_progress
            }
            ld a,(progress_generation) : inc a
            push af : call .seal : pop af
            and 1 : call progress_sectors
            call write_sectors
            jump note_progress

        /// Takes:    A = the generation
        /// Gives:    HL = the progress, which is now a whole copy
        /// Destroys: AF, BC, DE
        proc .seal
            ld (progress+GENERATION),a
            ld hl,progress
            ld bc,CHECKSUM : call sum
            call store_word
            ld hl,progress
            ret

        /// What `save_slots` does while a stage is open. The solution goes to the spare place, and
        /// counts only once the summary says so.
        /// Destroys: everything
        proc save_solution
            ld a,(changed)
            or a : ret z
            call read_progress
            ld a,(progress_place+1)
            or a : call z,write_progress
            ld hl,SLOTS : call store_checksum
            ld a,(progress+SPARE_PLACE) : call solution_sectors
            call write_sectors
            call stage_entry
            set HAS_SOLUTION_BIT,(ix+FLAGS)
            ld hl,progress+SPARE_PLACE
            ld a,(hl) : ld b,(ix+PLACE)
            ld (hl),b : ld (ix+PLACE),a
            call write_progress
            xor a : ld (changed),a
            ret
    }
}
