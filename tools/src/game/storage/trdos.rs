//! Files on a TR-DOS disk, through the public functions at 3D13 alone. All but `disk_job` belong
//! inside a job, and the file meant is the one in `file_name`.

use zxsnake::snake::{NAME_LENGTH, record};

use crate::asm::*;
use crate::game::memory::{CATALOGUE, UNDO};
use crate::game::screens::dialogs::message;
use crate::platform::basic::{BREAK_KEY, CLS, PRINT_A};
use crate::platform::cpu;
use crate::platform::entries::CALL_FUNCTION;
use crate::platform::entries::function::*;
use crate::platform::variables::{
    self as dos, HOOK, MAX_FILES, NAME_BYTES_COMPARED, RESULT, SECTORS_PER_TRACK, SILENT,
    TRDOS_SIGNATURE, result,
};

// A catalogue entry, and offsets in it.
pub const ENTRY_SIZE: u16 = dos::ENTRY_LEN;
pub const ENTRY_TYPE: u16 = dos::ENTRY_TYPE - dos::ENTRY;
const ENTRY_SECTORS: u16 = dos::ENTRY_SECTORS - dos::ENTRY;

// The system sector, which follows the last entry, and its fields.
const SYSTEM_SECTOR: u16 = CATALOGUE + dos::SYSTEM_SECTOR as u16 * 256;
const FILE_COUNT: u16 = SYSTEM_SECTOR + (dos::FILE_COUNT - dos::BUFFER);
const FREE_SECTORS: u16 = SYSTEM_SECTOR + (dos::FREE_SECTORS - dos::BUFFER);
const SIGNATURE: u16 = SYSTEM_SECTOR + (dos::SIGNATURE - dos::BUFFER);

const RECORD_SECTORS: usize = record::SIZE / 256;

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            file_name:          ds ENTRY_SIZE.into() // an entry, for its name and type
            disk_error_message: ds 2
        }
    }
    calls(asm);
    catalogue(asm);
    snake_files(asm);
    messages(asm);
}

fn calls(asm: &mut Asm) {
    z80! {
        /// Runs a job with the DOS silenced.
        /// Takes:    HL = the job
        /// Gives:    carry if it failed; HL = the message then
        /// Destroys: everything
        proc disk_job
            ld a,cpu::JP : ld (HOOK),a
            ld de,dos_hook : ld (HOOK+1),de
            ld (SILENT),a : ld (hurry),a        // any value but 0 will do
            ld de,no_disk : call run_job
            ld a,0 : ld (hurry),a               // not `xor a`, which would clear the carry
            ret

        /// Sees each call from the DOS into the BASIC ROM, whose address is on top of the stack.
        /// Clearing the screen is how the DOS begins "Retry, Abort, Ignore?". It may print nothing,
        /// and BREAK may not cut a write short.
        /// Destroys: nothing
        proc dos_hook
            ex (sp),hl                          // HL = the routine
            push af : push de
            ld de,CLS : call compare
            jump z,disk_error
            ld de,PRINT_A : call compare
            if nz { ld de,BREAK_KEY : call compare }
            if z { ld hl,.not_pressed }
            pop de : pop af
            ex (sp),hl
            ret                                 // into the routine

        /// Stands in for PRINT_A and BREAK_KEY.
        /// Gives:    carry
        /// Destroys: nothing
        proc .not_pressed
            scf
            ret

        /// Calls a DOS function that writes, and fails the job if it fails.
        /// Takes:    C = the function; A, B, DE and HL as it needs
        /// Destroys: everything but DE, HL
        proc dos_writing
            push hl
            ld hl,unwritable_disk
            jump dos_reading.call

        /// Calls a DOS function that only reads, and fails the job if it fails.
        /// Takes:    C = the function; A, B, DE and HL as it needs
        /// Destroys: everything but DE, HL
        proc dos_reading
            push hl
            ld hl,unreadable_disk
        .call:
            ld (disk_error_message),hl
            ld hl,0 : ld (RESULT),hl
            pop hl
            push hl : push de
            call CALL_FUNCTION                  // C = the result
            pop de : pop hl
            ld a,c
            or a : ret z
            ld hl,no_disk
            cp result::NO_DISK : jump z,fail
            falls_into disk_error

        /// Fails the job with the message that suits the last DOS function.
        /// Never returns.
        proc disk_error
            ld hl,(disk_error_message)
            jump fail

        /// Takes:    B = how many; D = the first one's track; E = its sector; HL = where to put
        ///           them
        /// Destroys: everything but DE, HL
        proc read_sectors
            ld c,READ_SECTORS
            jump dos_reading

        /// Takes:    B = how many; D = the first one's track; E = its sector; HL = their bytes
        /// Destroys: everything but DE, HL
        proc write_sectors
            ld c,WRITE_SECTORS
            jump dos_writing

        /// Takes:    D = a track; E = a sector; A = how many to skip
        /// Gives:    D and E = the track and sector after them
        /// Destroys: AF
        proc skip_sectors
            add a,e
        .track:
            ld e,a
            sub SECTORS_PER_TRACK : ret c
            inc d
            jump .track
    }
}

fn catalogue(asm: &mut Asm) {
    z80! {
        /// For a disk that may have been changed. A catalogue that cannot be read is left empty.
        /// Destroys: everything
        proc read_catalogue
            xor a : ld (CATALOGUE),a
            ld c,IDENTIFY_DISK : call dos_reading
            falls_into read_known_catalogue

        /// For a disk that the DOS has identified.
        /// Destroys: everything
        proc read_known_catalogue
            ld hl,CATALOGUE
            ld de,0                             // track 0, sector 0
            ld b,(UNDO - CATALOGUE) / 256
            call read_sectors
            falls_into check_catalogue

        /// Takes:    HL = CATALOGUE
        /// Destroys: AF
        proc check_catalogue
            ld a,(SIGNATURE) : cp TRDOS_SIGNATURE
            ld a,0
            if nz { ld (hl),a : jump disk_error }
            ld (SYSTEM_SECTOR),a                // this ends even a full catalogue
            ret

        /// Gives `file_name` a name and the type of a snake.
        /// Takes:    HL = eight characters
        /// Destroys: AF, BC, DE, HL
        proc name_snake_file
            ld de,file_name
            ld bc,NAME_LENGTH : ldir
            ld a,record::FILE_TYPE : ld (de),a
            ret

        /// Looks in the catalogue as it was last read.
        /// Gives:    carry if the file is there; A = its sectors; D and E = its first track and
        ///           sector
        /// Destroys: B, HL
        proc find_file
            ld hl,CATALOGUE
        .next:
            ld a,(hl)
            or a : ret z
            push hl
            ld de,file_name
            ld b,ENTRY_TYPE+1 : call same_bytes
            pop hl
            if nz {
                ld a,ENTRY_SIZE : call index
                jump .next
            }
            ld a,ENTRY_SECTORS : call index
            inc hl : call word_at_hl
            scf
            ret

        /// Adds the file to a disk whose catalogue has just been read.
        /// Takes:    HL = its bytes; D = its sectors
        /// Destroys: everything but D, HL
        proc create_file
            push hl
            ld e,d : ld d,0
            ld hl,(FREE_SECTORS) : call compare
            ld hl,full_disk
            jump c,fail
            ld a,(FILE_COUNT)
            cp MAX_FILES : jump nc,fail
            ld d,e : ld e,0                     // DE = its length in bytes
            call pass_name
            pop hl
            ld c,SAVE_FILE
            jump dos_writing

        /// Tells the DOS the file's name and type.
        /// Destroys: everything but DE
        proc pass_name
            ld a,ENTRY_TYPE+1 : ld (NAME_BYTES_COMPARED),a
            ld hl,file_name
            ld c,SET_NAME
            jump dos_reading
    }
}

fn snake_files(asm: &mut Asm) {
    z80! {
        /// Reads the catalogue, and fails the job unless the file is in it.
        /// Gives:    A = its sectors; D and E = its first track and sector
        /// Destroys: everything
        proc require_file
            call read_catalogue
            call find_file : ret c
            ld hl,no_such_file
            jump fail

        /// Fails the job unless a file is the size of a record.
        /// Takes:    A = its sectors
        /// Gives:    B = the same
        /// Destroys: F
        proc require_record_size
            ld b,a
            cp RECORD_SECTORS : ret z
            falls_into refuse_file

        /// Never returns.
        proc refuse_file
            ld hl,damaged_file
            jump fail

        /// Takes:    HL = where to put the record, at the start of a page
        /// Destroys: everything
        proc read_snake_file
            push hl
            call require_file
            call require_record_size
            pop hl
            call read_sectors
            falls_into require_sound_record

        /// Fails the job unless a record is sound.
        /// Takes:    HL = the record
        /// Destroys: AF, BC, DE, HL
        proc require_sound_record
            call check_record : ret z
            jump refuse_file

        /// Writes a record over the file, or as a new one. The catalogue has just been read.
        /// Takes:    HL = the record
        /// Destroys: everything but HL
        proc write_snake_file
            call store_checksum
            push hl
            call find_file
            if nc {
                pop hl
                ld d,RECORD_SECTORS
                jump create_file
            }
            call require_record_size
            pop hl
            jump write_sectors

        /// Destroys: everything
        proc erase_file
            call require_file
            call pass_name
            ld c,ERASE_FILE : call dos_writing
            jump read_known_catalogue
    }
}

fn messages(asm: &mut Asm) {
    z80! {
        data {
            no_disk:         message "NO DISK","Put a disk in the drive and try again."
            unreadable_disk: message "DISK ERROR","This disk is faulty, or is not a TR-DOS disk."
            unwritable_disk: message "DISK PROTECTED",
                "The disk is write-protected, or else faulty. Your snakes are still in their slots."
            full_disk:       message "DISK FULL",
                "There is no room for another file. Your snakes are still in their slots."
            no_such_file:    message "NO SUCH FILE","This disk has no snake file {name file_name}."
            damaged_file:    message "DAMAGED FILE",
                "That file is damaged, or is not a snake that this game can read. \
                Nothing has been changed."
        }
    }
}
