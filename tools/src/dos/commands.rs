//! The commands, as typed at the prompt or written after `USR 15619: REM :`. Each reads all its
//! arguments before it touches the disk.

use super::calls::open_frame;
use super::copy::{NEITHER_DISK, NO_SWAPPING};
use super::macros::*;
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::entries::GATE;
use crate::platform::variables::*;

const BOOT_NAME: &str = "boot";

/// Each command's first token or character, and its routine.
fn commands() -> Vec<(u8, Expr)> {
    vec![
        (token::CAT, sym("cat_command")),
        (token::LIST, sym("list_command")),
        (token::LOAD, sym("load_command")),
        (token::RUN, sym("run_file_command")),
        (token::VERIFY, sym("verify_command")),
        (token::MERGE, sym("merge_command")),
        (token::SAVE, sym("save_command")),
        (token::ERASE, sym("erase_command")),
        (token::NEW, sym("rename_command")),
        (token::COPY, sym("copy_command")),
        (token::MOVE, sym("move_command")),
        (token::FORMAT, sym("format_command")),
        (token::PEEK, sym("peek_command")),
        (token::POKE, sym("poke_command")),
        (token::RETURN, sym("return_command")),
        (b'*', sym("drive_command")),
        (b'4', sym("forty_command")),
        (b'8', sym("eighty_command")),
        (token::OPEN, sym("open_command")),
        (token::CLOSE, sym("close_command")),
        (token::GO_TO, sym("go_to_command")),
    ]
}

pub const FREE: &[Part] = &[
    execute,
    drive_commands,
    catalogue_commands,
    load_commands,
    start_program,
    start_code,
    save_command,
    file_commands,
    copy_command,
    record_commands,
];

fn execute(asm: &mut Asm) {
    z80! {
        /// Runs the command that follows REM in the line at CH_ADD, and passes the rest of that
        /// line. With no REM it does nothing.
        /// Destroys: everything
        proc command_from_basic
            call set_up
            open_frame return_to_basic
            ld a,0xFF : ld (SILENT),a
            ld hl,(CH_ADD) : ld (STATEMENT),hl
            repeat {
                call next_in_line
                cp ENTER : fail_if z,result::OK
                cp token::REM
            } until z
            falls_into execute

        /// Runs a command, and goes on to `leave`.
        /// Takes:    HL = the command
        /// Destroys: everything
        proc execute
            xor a
            ld (RESULT),a : ld (VERIFYING),a : ld (DISK_IN_DRIVE),a
            ld a,NAME_LEN+1 : ld (NAME_BYTES_COMPARED),a
            ld a,(DEFAULT_DRIVE) : ld (SOURCE_DRIVE),a
            call start_parsing
            ld c,':'
            repeat { call accept } until nz
            call keyword
            ld hl,.table
            times commands().len() {
                cp (hl) : inc hl
                ld e,(hl) : inc hl
                ld d,(hl) : inc hl              // DE = the routine
                jr z,.found
            }
            call stop_parsing
            ld a,result::SYNTAX
            jp fail
        .found:
            call pass_character
            ld hl,leave : push hl
            ex de,hl
            jp (hl)

        data {
            .table:
            for (word, routine) in commands() {
                db {word} : dw {routine}
            }
        }
    }
}

fn drive_commands(asm: &mut Asm) {
    z80! {
        /// `*"B:"`.
        /// Destroys: everything
        proc drive_command
            call parse_drive
            call end_of_command
            ld a,(SOURCE_DRIVE) : ld (DEFAULT_DRIVE),a
            falls_into use_source_drive

        /// Destroys: AF, BC, DE, HL
        proc use_source_drive
            ld a,(SOURCE_DRIVE)
            jp use_drive

        /// `40`.
        /// Destroys: AF, BC, DE, HL
        proc forty_command
            call default_drive_type
            res DRIVE_HAS_80_TRACKS,(hl)
            ret

        /// `80`.
        /// Destroys: AF, BC, DE, HL
        proc eighty_command
            call default_drive_type
            set DRIVE_HAS_80_TRACKS,(hl)
            ret

        /// Reads the rest of `40` or `80`.
        /// Gives:    HL = the address of the default drive's type
        /// Destroys: AF, BC, DE
        proc default_drive_type
            ld c,'0' : call expect
            call end_of_command
            ld a,(DEFAULT_DRIVE)
            ld hl,DRIVE_TYPES
            add a,l : ld l,a
            ret
    }
}

fn catalogue_commands(asm: &mut Asm) {
    z80! {
        /// `CAT [#stream,] ["drive:"]`.
        /// Destroys: everything
        proc cat_command
            call parse_stream_and_drive
            jp short_catalogue

        /// `LIST`, with the same arguments.
        /// Destroys: everything
        proc list_command
            call parse_stream_and_drive
            jp long_catalogue

        /// Puts the stream in LENGTH, and uses the drive.
        /// Destroys: everything
        proc parse_stream_and_drive
            ld a,UPPER_SCREEN : ld (LENGTH),a
            ld c,'#' : call accept
            if z {
                call parse_number
                ld a,c : and 0xF0
                or b : jp nz,nonsense           // streams end at 15
                ld (LENGTH),bc
                call accept_comma
            }
            call at_end : call nz,parse_drive
            call end_of_command
            jp use_source_drive
    }
}

/// `LOAD`, `RUN`, `VERIFY` and `MERGE` all take
/// `["name"] [CODE [address[,length]] | SCREEN$ | DATA a()]`.
fn load_commands(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc verify_command
            ld a,0xFF : ld (VERIFYING),a
            call find_named_file
            jr load_any

        /// Destroys: everything
        proc load_command
            call find_named_file
            cp 'B' : jr nz,load_any
            call load_program
            ld a,h : or l : jp nz,start_program
            call hand_over_to_basic
            jp report_in_basic

        /// Destroys: everything
        proc run_file_command
            call find_named_file
            push af : call load_any : pop af
            cp 'B' : jp z,start_program
            cp 'C' : jp z,start_code
            ret

        /// Destroys: everything
        proc merge_command
            call find_named_file
            cp 'B' : jp z,merge_program
            jp nonsense

        /// Takes:    A = the type of ENTRY's file
        /// Gives:    HL = the autostart line, if it is a program
        /// Destroys: everything but IX, IY
        proc load_any
            cp 'B' : jp z,load_program
            cp 'D' : jp z,load_array
            jp load_code

        /// Reads the arguments, and the file's entry. What follows the arguments is ignored:
        /// programs leave text there.
        /// Gives:    A = the file's type
        /// Destroys: everything
        proc find_named_file
            call at_end
            if z {
                ld de,.boot
                ld c,BOOT_NAME.len() : call set_name
            } else {
                call parse_name
            }
            call parse_contents
            call stop_parsing
            call open_source_disk
            call require_file
            ld a,(ENTRY_TYPE)
            ret

        data {
            .boot: bytes BOOT_NAME.bytes()
        }

        /// Reads the type and its arguments into ENTRY_TYPE, LOAD_MODE, ADDRESS, LENGTH and
        /// ARRAY_NAME.
        /// Destroys: everything
        proc parse_contents
            ld a,AT_OWN_ADDRESS : ld (LOAD_MODE),a
            call keyword
            cp token::SCREEN
            if z {
                ld hl,SCREEN : ld (ADDRESS),hl
                ld hl,SCREEN_LEN : ld (LENGTH),hl
                ld a,'C' : ld (ENTRY_TYPE),a
                ld a,GIVEN_LENGTH : ld (LOAD_MODE),a
                jp pass_character
            }
            call parse_type
            cp 'D' : jp z,parse_array
            cp 'C' : ret nz
            call at_end : ret z
            call parse_number : ld (ADDRESS),bc
            ld a,AT_GIVEN_ADDRESS : ld (LOAD_MODE),a
            call accept_comma : ret nz
            call parse_number : ld (LENGTH),bc
            ld a,b : or c : ret z
            ld a,GIVEN_LENGTH : ld (LOAD_MODE),a
            ret
    }
}

fn start_program(asm: &mut Asm) {
    z80! {
        /// Ends the call by running the BASIC program.
        /// Takes:    HL = the line to start from
        /// Never returns.
        proc start_program
            ld (NEWPPC),hl
            ld a,0 : ld (NSPPC),a
            call hand_over_to_basic
            ld sp,(ERR_SP)
            ld hl,STMT_RET : push hl
            jp HOOK : never_returns

        /// Closes the call's frame, and makes BASIC ready for a new program.
        /// Destroys: everything but IX, IY
        proc hand_over_to_basic
            call release_buffer
            call clear_screen
            basic SET_MIN
            ld hl,(PROG) : dec hl : ld (DATADD),hl
            set RUNNING,(iy+FLAGS-ERR_NR)
            set LETTER_MODE,(iy+FLAGS-ERR_NR)
            jp close_frame
    }
}

fn start_code(asm: &mut Asm) {
    const FRAME: [u16; 3] = [SAVED_SP, SAVED_ERR_SP, EXIT_ADDRESS];
    z80! {
        /// Calls the code just loaded. The buffer stays meanwhile, since giving it back would move
        /// whatever was loaded over BASIC. The code may call the DOS itself, so this call's frame
        /// waits on the stack.
        /// Destroys: everything
        proc start_code
            for variable in FRAME { ld hl,({variable}) : push hl }
            ld hl,.back : push hl
            ld hl,GATE : push hl
            ld bc,(ENTRY_START) : push bc
            jp HOOK
        .back:
            return_point
            for variable in FRAME.into_iter().rev() { pop hl : ld ({variable}),hl }
            ret
    }
}

fn save_command(asm: &mut Asm) {
    z80! {
        /// `SAVE "name"`, and then nothing, `LINE line`, `CODE address,length`, `SCREEN$` or `DATA
        /// a()`.
        /// Destroys: everything
        proc save_command
            call parse_name
            call parse_contents
            ld bc,0                             // BC = the autostart line
            ld a,(ENTRY_TYPE) : cp 'B'
            if z {
                ld c,token::LINE : call accept
                ld c,0
                call z,parse_number
            }
            ld (AUTOSTART_LINE),bc
            ld a,(ENTRY_TYPE)
            cp '#' : jp z,nonsense
            cp 'C'
            if z {
                ld a,(LOAD_MODE)
                cp GIVEN_LENGTH : jp nz,nonsense
            }
            call end_of_command
            call open_source_disk
            call require_no_file
            ld a,(ENTRY_TYPE)
            cp 'B' : jp z,save_program
            cp 'D'
            if z {
                call array_contents
                ld (ADDRESS),hl : ld (LENGTH),de
            }
            jp save_block
    }
}

fn file_commands(asm: &mut Asm) {
    z80! {
        /// `ERASE "name" type`.
        /// Destroys: everything
        proc erase_command
            call parse_name
            call parse_last_type
            call use_source_drive
            call erase_files
            ld a,(FILES_ERASED)
            or a : fail_if z,result::NO_FILE
            ret

        /// `NEW "new","old" type`.
        /// Destroys: everything
        proc rename_command
            call parse_two_names
            call parse_last_type
            call open_source_disk
            call require_file
            push bc                             // C = its index
            ld hl,OTHER_NAME : ld de,ENTRY
            ld bc,NAME_LEN : ldir
            call require_no_file
            pop bc
            jp write_entry

        /// `MOVE ["drive:"]`.
        /// Destroys: everything
        proc move_command
            call at_end : call nz,parse_drive
            call end_of_command
            ld a,(SOURCE_DRIVE) : ld (TARGET_DRIVE),a
            call open_source_disk
            jp compact

        /// Reads a type that must end the command.
        /// Destroys: AF, BC, DE, HL
        proc parse_last_type
            call parse_type
            jp end_of_command
    }
}

fn copy_command(asm: &mut Asm) {
    const _: () = assert!(NO_SWAPPING == 0, "`execute` clears DISK_IN_DRIVE");
    z80! {
        /// `COPY "new","old" type` and `COPY "B:*","A:*"`. With one drive, `COPY s "name" type` and
        /// `COPY b`.
        /// Destroys: everything
        proc copy_command
            basic GET_CHAR
            inc hl
            and CAPITALS : ld c,a               // C = the first character, HL = the second
            ld a,(hl) : cp '$'                  // `s$` and `b$` are names
            if nz {
                ld a,c
                cp 'S' : jump z,.single
                cp 'B' : jump z,.backup
            }
            call parse_two_names
            call parse_last_type
            call open_source_disk
            ld hl,(ENTRY)
            ld de,u16::from_le_bytes(*b"* ")
            or a : sbc hl,de
            jp z,copy_all_files
            jp copy_file
        .single:
            call pass_character
            call parse_name
            call keep_as_new_name
            call parse_last_type
            call .ask_for_source
            jp copy_file
        .backup:
            call pass_character
            call end_of_command
            call .ask_for_source
            jp copy_disk

        /// Destroys: everything but IX, IY
        proc .ask_for_source
            ld a,NEITHER_DISK : ld (DISK_IN_DRIVE),a
            jp use_source
    }
}

fn record_commands(asm: &mut Asm) {
    z80! {
        /// `PEEK "name" [type] address,record`.
        /// Destroys: everything
        proc peek_command
            call find_record
            jp read_sectors

        /// `POKE`, with the same arguments.
        /// Destroys: everything
        proc poke_command
            call find_record
            jp write_sectors

        /// Reads the arguments. With no type, any file of that name does.
        /// Gives:    DE = the record's position; HL = the address; B = 1
        /// Destroys: everything
        proc find_record
            call parse_name
            call parse_type
            cp 'B'
            if z { ld a,NAME_LEN : ld (NAME_BYTES_COMPARED),a }
            call parse_number : ld (ADDRESS),bc
            call expect_comma
            call parse_number
            push bc
            call end_of_command
            call open_source_disk
            call require_file
            ld a,NAME_LEN+1 : ld (NAME_BYTES_COMPARED),a
            pop bc : dec bc                     // BC = the record, from 0
            ld a,b
            or a : fail_if nz,result::NO_RECORD
            ld a,c
            ld hl,ENTRY_SECTORS
            cp (hl) : fail_if nc,result::NO_RECORD
            ld hl,(ENTRY_POSITION) : call advance_position
            ex de,hl
            ld hl,(ADDRESS)
            ld b,1
            ret
    }
}
