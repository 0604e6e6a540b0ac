//! Keeps the slots on disk without being asked. [`zxsnake::snake::slots`] describes the file.
//!
//! The game overwrites only a slots file that it has read or made. With guests in the slots, or
//! when the disk holds some other slots file or a later save than the game's own, each changed snake
//! is *kept apart* instead, in a snake file of a name that was free. After a failure it stops trying
//! until FILE finds a disk.

use zxsnake::snake::{MAX_SNAKES, NAME_LENGTH, record, slots};

use crate::asm::*;
use crate::game::banks::is_128k;
use crate::game::memory::{CATALOGUE, READ_AHEAD, SECTOR, SLOTS, SLOTS_FILE};
use crate::game::screens::dialogs::message;
use crate::game::ui::layout::hint;

use super::trdos::ENTRY_TYPE;

const COPY_SECTORS: u8 = (slots::COPY_SIZE / 256) as u8;
const GENERATION: u16 = SLOTS + slots::GENERATION as u16;
const CHECKSUM: u16 = SLOTS + slots::CHECKSUM as u16;

/// The game ignores input while the disk works, so a save waits until the player has been still
/// for this long.
const DELAY_FRAMES: u8 = 75;

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            save_fault:        ds 2             // the message of the last failure, or 0
            keeping_apart:     ds 1             // non-zero if snakes go to files of their own
            changed:           ds MAX_SNAKES    // non-zero for each snake not yet saved
            slots_place:       ds 2             // the file's sector and track; track 0 if unknown
            saved_generation:  ds 1             // of the last save that it holds
            saved_sums:        ds 2             // that save's checksum
            autosave_frame:    ds 1             // the frame in which `unsaved` last counted down
            autosave_pointer:  ds 2             // where the pointer was when last looked at
            // The file in which each slot's snake has been saved, or a first byte of 0.
            kept_files:        ds MAX_SNAKES * NAME_LENGTH
            last_file_name:    ds NAME_LENGTH
        }
    }
    timing(asm);
    loading(asm);
    saving(asm);
    keeping_apart(asm);
}

fn timing(asm: &mut Asm) {
    z80! {
        /// Takes:    A = the slot whose snake has changed
        /// Destroys: AF, HL
        proc note_snake_change
            ld hl,changed : call index
            ld (hl),1
            falls_into note_change

        /// Starts the wait before a save, unless saves are not possible.
        /// Destroys: AF
        proc note_change
            ld a,(on_disk)
            or a : ret z
            ld a,(save_fault+1)
            or a : ret nz
            ld a,DELAY_FRAMES : ld (unsaved),a
            ret

        /// Forgets a failure, if there was one.
        /// Destroys: AF, HL
        proc resume_saving
            ld a,(save_fault+1)
            or a : ret z
            ld hl,0 : ld (save_fault),hl
            jump note_change

        /// Counts `unsaved` down once a frame. Any input starts the count again.
        /// Destroys: everything
        proc autosave_if_due
            ld a,(unsaved)
            or a : ret z
            ld hl,(pointer)
            ld de,(autosave_pointer)
            ld (autosave_pointer),hl
            call compare
            if z {
                ld a,(key)
                ld hl,clicked : or (hl)
            }
            ld hl,unsaved
            if nz { ld (hl),DELAY_FRAMES }
            ld a,(frames)
            ld hl,autosave_frame
            cp (hl) : ret z
            ld (hl),a
            ld hl,unsaved
            dec (hl) : ret nz
            inc (hl)                            // it stays non-zero until the save is done
            falls_into autosave

        /// Saves now, if there is anything to save.
        /// Destroys: everything
        proc autosave
            ld a,(unsaved)
            or a : ret z
            call choose_hint
            ld hl,saving : call nz,show_hint
            call forget_hover
            ld hl,save_slots : call disk_job
            ld a,0 : ld (unsaved),a             // not `xor a`, which would clear the carry
            ret nc
            ld (save_fault),hl
            ld hl,not_saving
            jump notify

        data {
            saving:     hint "Saving..."
            not_saving: hint "Snakes are not being saved: {text save_fault}"
        }
    }
}

/// The macro that gets the catalogue at the start. The 128K edition's loader may have read it.
fn fetch_first_catalogue(asm: &mut Asm) {
    if is_128k(asm) {
        z80! {
            ld a,(read_ahead_place+1) : or a
            ld hl,CATALOGUE
            if z { call read_known_catalogue } else { call check_catalogue }
            call find_progress
        }
    } else {
        z80! { call read_known_catalogue }
    }
}

fn loading(asm: &mut Asm) {
    const SECOND_COPY: u16 = SLOTS_FILE + slots::COPY_SIZE as u16;
    z80! {
        /// Fills the slots from the disk, unless there are guests in them.
        /// Destroys: everything
        proc load_slots
            ld a,(guests) : ld (keeping_apart),a
            or a : ret nz
            ld hl,read_slots : call disk_job
            ret nc
            ld a,(keeping_apart)                // non-zero if the file was found
            or a : ret z
            ld hl,unreadable_slots
            jump show_message

        data {
            read_ahead_place: dw 0              // the sector and track of READ_AHEAD, or track 0
            unreadable_slots: message "SLOTS NOT LOADED",
                "The saved slots are damaged, or come from a newer game. Their file is left \
                as it is, and any snake that you change now is saved in a file of its own."
        }

        /// Gives:    carry if the file is there; A = its sectors; D and E = its first track and
        ///           sector
        /// Destroys: BC, HL
        proc find_slots_file
            ld hl,.name
            ld de,file_name
            ld bc,ENTRY_TYPE+1 : ldir
            jump find_file

        data {
            .name:
            bytes format!("{:NAME_LENGTH$}", slots::FILE_NAME).bytes()
            db slots::FILE_TYPE
        }

        /// A job. Loads the newer copy in the slots file, or the other if that is not whole.
        /// Destroys: everything
        proc read_slots
            fetch_first_catalogue
            call find_slots_file : ret nc
            ld hl,keeping_apart : inc (hl)      // until the file proves sound
            ld b,a
            cp 2*COPY_SECTORS : jump nz,fail
            ld (slots_place),de
            ld hl,(read_ahead_place) : call compare
            ld hl,SLOTS_FILE
            if z {
                push hl : ex de,hl
                ld hl,READ_AHEAD
                ld c,0 : ldir
                pop hl
            } else {
                call read_sectors
            }
            ld de,SECOND_COPY
            ld a,(SLOTS_FILE+slots::GENERATION)
            inc a : ld b,a
            ld a,(SECOND_COPY+slots::GENERATION) : cp b
            if z { ex de,hl }                   // HL = the newer copy, DE = the older
            push de : call check_copy : pop de
            if nz {
                ex de,hl
                call check_copy : jump nz,fail
            }
            ld de,SLOTS
            ld bc,slots::COPY_SIZE : ldir
            xor a : ld (keeping_apart),a
            falls_into note_saved

        /// Notes that the disk holds the slots as they are.
        /// Destroys: A, HL
        proc note_saved
            ld a,(GENERATION) : ld (saved_generation),a
            ld hl,(CHECKSUM) : ld (saved_sums),hl
            ret

        /// Takes:    HL = a copy of the slots
        /// Gives:    Z if it is whole
        /// Destroys: A, BC, DE
        proc check_copy
            push hl
            ld bc,slots::CHECKSUM : call sum
            call sums_agree
            pop hl
            ret nz
            push hl
            times MAX_SNAKES {
                push bc : push hl
                call check_record
                pop hl : pop bc
                jump nz,.done
                inc h : inc h                   // the next record
            }
            ld a,(hl) : cp slots::FORMAT
        .done:
            pop hl
            ret
    }
}

/// The macro by which a stage of the campaign saves its own snake, while it has the slots' place.
fn divert_to_solution(asm: &mut Asm) {
    if is_128k(asm) {
        z80! {
            ld a,(SLOTS+slots::VERSION)
            cp slots::FORMAT : jump nz,save_solution
        }
    }
}

fn saving(asm: &mut Asm) {
    z80! {
        /// A job. The disk may have been changed, so the last save must be found where it was left.
        /// That costs less than a journey to the catalogue.
        /// Destroys: everything
        proc save_slots
            divert_to_solution
            ld a,(keeping_apart)
            or a : jump nz,keep_apart
            ld a,(slots_place+1)
            or a : jump z,.first_save
            ld a,(saved_generation) : call read_closing_sector
            dec l : dec l                       // HL = the checksum, at the sector's end
            ld de,(saved_sums)
            call sums_agree : jump nz,.first_save
            call find_later_save : jump z,.first_save
            ld a,(saved_generation) : inc a
            push af : call checksum_slots : pop af
            call copy_place
            ld hl,SLOTS
            ld b,COPY_SECTORS : call write_sectors
            jump .saved
        .first_save:
            call read_catalogue
            call find_slots_file
            if c {
                ld hl,keeping_apart : inc (hl)  // it is not as this game left it
                jump keep_apart
            }
            xor a : call checksum_slots
            // The second copy starts as whatever follows the slots in memory, and is not whole.
            ld hl,SLOTS
            ld d,2*COPY_SECTORS : call create_file
            call read_known_catalogue
            call find_slots_file : jump nc,disk_error
            ld (slots_place),de
        .saved:
            ld hl,changed
            xor a
            ld b,MAX_SNAKES : call fill
            jump note_saved

        /// A game that has come back from a snapshot may have been overtaken by one save, which lies
        /// just where its own next save would go.
        /// Gives:    Z if the disk has a whole copy of the next generation
        /// Destroys: everything
        proc find_later_save
            ld a,(saved_generation) : inc a
            push af : call read_closing_sector : pop af
            ld l,low(slots::GENERATION)
            cp (hl) : ret nz
            call copy_place
            ld hl,CATALOGUE                     // the draft and LOGIC's undo may be in use
            ld b,COPY_SECTORS : call read_sectors
            call check_copy : ret z
            call read_known_catalogue           // FILE may be showing it
            or 1
            ret

        /// Takes:    A = a generation
        /// Gives:    HL = the last sector of its copy, which starts a page
        /// Destroys: everything
        proc read_closing_sector
            call copy_place
            ld a,COPY_SECTORS-1 : call skip_sectors
            ld hl,SECTOR
            ld b,1
            jump read_sectors

        /// Takes:    A = a generation
        /// Gives:    D and E = the first track and sector of its copy
        /// Destroys: AF
        proc copy_place
            ld de,(slots_place)
            rra : ret nc
            ld a,COPY_SECTORS
            jump skip_sectors

        /// Makes the slots a whole copy.
        /// Takes:    A = its generation
        /// Destroys: AF, BC, DE, HL
        proc checksum_slots
            ld (GENERATION),a
            ld hl,SLOTS
            push hl
            times MAX_SNAKES {
                push bc : call store_checksum : pop bc
                inc h : inc h                   // the next record
            }
            pop hl
            ld bc,slots::CHECKSUM : call sum
            jump store_word
    }
}

fn keeping_apart(asm: &mut Asm) {
    z80! {
        /// Takes:    A = a slot
        /// Gives:    HL = the name of its snake's file; A = 0 if there is none
        /// Destroys: F
        proc kept_file
            add a,a : add a,a : add a,a
            ld hl,kept_files
            jump index

        /// For a slot that has a new snake.
        /// Takes:    A = the slot
        /// Destroys: AF, HL
        proc forget_kept_file
            push af
            call kept_file : ld (hl),0
            pop af
            ld hl,changed : call index
            ld (hl),0
            ret

        /// Saves each changed snake in a file of its own.
        /// Destroys: everything
        proc keep_apart
            xor a                               // A = the slot
        .slot:
            push af
            ld c,a
            ld hl,changed : call index
            or a
            if nz {
                push hl
                ld a,c : call save_in_own_file
                pop hl
                ld (hl),0
            }
            pop af
            inc a
            cp MAX_SNAKES : jump c,.slot
            ret

        /// Takes:    A = the slot
        /// Destroys: everything
        proc save_in_own_file
            push af : call read_catalogue : pop af
            call slot_record
            push hl
            call kept_file
            ex (sp),hl
            push hl                             // stacked: the record, over its file's name
            or a
            if z {
                call name_free_file
            } else {
                pop de : pop hl
                push hl : push de
                call name_snake_file
            }
            pop hl : call write_snake_file
            pop de : call .copy_name
            ld de,last_file_name : call .copy_name
            ld hl,.notice
            jump notify

        /// Takes:    DE = where to copy the file's name
        /// Destroys: F, BC, DE, HL
        proc .copy_name
            ld hl,file_name
            ld bc,NAME_LENGTH : ldir
            ret

        data {
            .notice: hint "Saved in the file {name last_file_name}"
        }

        /// Names the file after a snake: NAME, or else NAME2 to NAME9, or NAMEA to NAMEZ.
        /// Takes:    H = the first page of its record
        /// Destroys: AF, BC, DE, HL
        proc name_free_file
            ld l,record::NAME : call name_snake_file
            call find_file : ret nc
            ld hl,file_name+NAME_LENGTH-1
            times NAME_LENGTH-1 {
                dec hl
                ld a,(hl) : cp ' '
                if nz { inc hl : jump .end }
            }
        .end:
            ld a,'2'                            // HL = where the added character goes
        .try:
            ld (hl),a
            push hl : call find_file : pop hl
            ret nc
            ld a,(hl) : inc a
            cp '9'+1
            if z { ld a,'A' }
            cp 'Z'+1 : jump c,.try
            ld hl,full_disk
            jump fail
    }
}
