//! The commands, as typed at the prompt or written after `USR 15619: REM :`. Each reads all its
//! arguments before it touches the disk.

use super::calls::open_frame;
use super::copy::{NEITHER_DISK, NO_SWAPPING};
use super::emit::{Dos, system};
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::entries::GATE;
use crate::platform::variables::*;

const COMMANDS: [(u8, &str); 21] = [
    (token::CAT, "cat_command"),
    (token::LIST, "list_command"),
    (token::LOAD, "load_command"),
    (token::RUN, "run_file_command"),
    (token::VERIFY, "verify_command"),
    (token::MERGE, "merge_command"),
    (token::SAVE, "save_command"),
    (token::ERASE, "erase_command"),
    (token::NEW, "rename_command"),
    (token::COPY, "copy_command"),
    (token::MOVE, "move_command"),
    (token::FORMAT, "format_command"),
    (token::PEEK, "peek_command"),
    (token::POKE, "poke_command"),
    (token::RETURN, "return_command"),
    (b'*', "drive_command"),
    (b'4', "forty_command"),
    (b'8', "eighty_command"),
    (token::OPEN, "stream_command"),
    (token::CLOSE, "stream_command"),
    (token::GO_TO, "go_to_command"),
];

pub fn free(a: &mut Asm) {
    command_from_basic(a);
    execute(a);
    drive_commands(a);
    catalogue_commands(a);
    load_commands(a);
    start_program(a);
    start_code(a);
    save_command(a);
    file_commands(a);
    copy_command(a);
    record_commands(a);
}

/// 3D03 runs the command that follows REM in the line at CH_ADD.
fn command_from_basic(a: &mut Asm) {
    a.proc("command_from_basic").call("set_up");
    open_frame(a, "return_to_basic").poke(SILENT, 0xFF).ld(HL, at(CH_ADD)).ld(at(STATEMENT), HL);
    a.repeat_until(Z, |a| {
        a.call("next_in_line").cp(ENTER).fail_if(Z, result::SYNTAX).cp(token::REM)
    });
}

/// Runs the command at HL, and leaves.
fn execute(a: &mut Asm) {
    a.proc("execute").xor(A).ld(at(RESULT), A).ld(at(VERIFYING), A).ld(at(DISK_IN_DRIVE), A);
    a.poke(NAME_BYTES_COMPARED, NAME_LEN + 1).ld(A, at(DEFAULT_DRIVE)).ld(at(SOURCE_DRIVE), A);
    a.call("start_parsing").ld(C, ':').repeat_until(NZ, |a| a.call("accept"));
    a.call("keyword").ld(HL, ".table").times(COMMANDS.len(), |a| {
        a.cp(at(HL)).inc(HL).ld(E, at(HL)).inc(HL).ld(D, at(HL)).inc(HL).jr_if(Z, ".found")
    });
    a.call("stop_parsing").ld(A, result::SYNTAX).jp("fail");
    a.label(".found").call("pass_character").ld(HL, "leave").push(HL).ex_de_hl().jp_to(HL);

    a.label(".table");
    for (word, routine) in COMMANDS {
        a.db([word]).dw([routine]);
    }

    a.proc("stream_command").call("stop_parsing").call("open_screen");
    a.print("This ROM has no disk streams.\nTry a genuine TR-DOS ROM.\n").jp("nonsense");
}

/// `*"B:"`, `40` and `80`.
fn drive_commands(a: &mut Asm) {
    a.proc("drive_command").call("parse_drive").call("end_of_command");
    a.ld(A, at(SOURCE_DRIVE)).ld(at(DEFAULT_DRIVE), A);
    a.proc("use_source_drive").ld(A, at(SOURCE_DRIVE)).jp("use_drive");

    a.proc("forty_command").call("default_drive_type").res(DRIVE_HAS_80_TRACKS, at(HL)).ret();
    a.proc("eighty_command").call("default_drive_type").set(DRIVE_HAS_80_TRACKS, at(HL)).ret();
    a.proc("default_drive_type").ld(C, '0').call("expect").call("end_of_command");
    a.ld(A, at(DEFAULT_DRIVE)).ld(HL, DRIVE_TYPES).add(A, L).ld(L, A).ret();
}

/// `CAT` and `LIST`, with `[#stream,] ["drive:"]`.
fn catalogue_commands(a: &mut Asm) {
    a.proc("cat_command").call("parse_stream_and_drive").jp("short_catalogue");
    a.proc("list_command").call("parse_stream_and_drive").jp("long_catalogue");

    a.proc("parse_stream_and_drive").poke(LENGTH, UPPER_SCREEN).ld(C, '#').call("accept");
    a.when(Z, |a| {
        a.call("parse_number").ld(A, C).and(0xF0).or(B).jp_if(NZ, "nonsense");
        a.ld(at(LENGTH), BC).call("accept_comma")
    });
    a.call("at_end").call_if(NZ, "parse_drive").call("end_of_command").jp("use_source_drive");
}

/// `LOAD`, `RUN`, `VERIFY` and `MERGE`, with `["name"] [CODE [address[,length]] | SCREEN$ | DATA a()]`.
fn load_commands(a: &mut Asm) {
    a.proc("verify_command").poke(VERIFYING, 0xFF).call("find_named_file").jr("load_any");

    a.proc("load_command").call("find_named_file").cp('B').jr_if(NZ, "load_any");
    a.call("load_program").ld(A, H).or(L).jp_if(NZ, "start_program");
    a.call("hand_over_to_basic").jp("report_in_basic");

    a.proc("run_file_command").call("find_named_file").push(AF).call("load_any").pop(AF);
    a.cp('B').jp_if(Z, "start_program").cp('C').jp_if(Z, "start_code").ret();

    a.proc("merge_command").call("find_named_file").cp('B').jp_if(Z, "merge_program");
    a.jp("nonsense");

    a.proc("load_any").cp('B').jp_if(Z, "load_program").cp('D').jp_if(Z, "load_array");
    a.jp("load_code");

    // Returns the file's type in A. What follows the arguments is ignored: programs leave text there.
    a.proc("find_named_file").call("at_end").when_else(
        Z,
        |a| a.ld(DE, "boot_name").ld(C, 4).call("set_name"),
        |a| a.call("parse_name"),
    );
    a.call("parse_contents").call("stop_parsing").call("open_source_disk").call("require_file");
    a.ld(A, at(ENTRY_TYPE)).ret();
    a.label("boot_name").text("boot");

    // The type and its arguments, into LOAD_MODE, ADDRESS, LENGTH and ARRAY_NAME.
    a.proc("parse_contents").poke(LOAD_MODE, AT_OWN_ADDRESS);
    a.call("keyword").cp(token::SCREEN).when(Z, |a| {
        a.ld(HL, SCREEN).ld(at(ADDRESS), HL).ld(HL, SCREEN_LEN).ld(at(LENGTH), HL);
        a.poke(ENTRY_TYPE, 'C').poke(LOAD_MODE, GIVEN_LENGTH).jp("pass_character")
    });
    a.call("parse_type").cp('D').jp_if(Z, "parse_array").cp('C').ret_if(NZ);
    a.call("at_end").ret_if(Z).call("parse_number").ld(at(ADDRESS), BC);
    a.poke(LOAD_MODE, AT_GIVEN_ADDRESS).call("accept_comma").ret_if(NZ);
    a.call("parse_number").ld(at(LENGTH), BC).ld(A, B).or(C).ret_if(Z);
    a.poke(LOAD_MODE, GIVEN_LENGTH).ret();
}

/// Ends the call by running the BASIC program from line HL.
fn start_program(a: &mut Asm) {
    a.proc("start_program").ld(at(NEWPPC), HL).poke(NSPPC, 0).call("hand_over_to_basic");
    a.ld(SP, at(ERR_SP)).ld(HL, STMT_RET).push(HL).jp(HOOK);

    a.proc("hand_over_to_basic").call("release_buffer").call("clear_screen").basic(SET_MIN);
    a.ld(HL, at(PROG)).dec(HL).ld(at(DATADD), HL);
    a.set(RUNNING, system(FLAGS)).set(LETTER_MODE, system(FLAGS)).jp("close_frame");
}

/// Calls the code just loaded. The buffer stays meanwhile, since giving it back would move whatever
/// was loaded over BASIC. The code may call the DOS itself, so this call's frame waits on the stack.
fn start_code(a: &mut Asm) {
    let frame = [SAVED_SP, SAVED_ERR_SP, EXIT_ADDRESS];
    a.proc("start_code");
    for variable in frame {
        a.ld(HL, at(variable)).push(HL);
    }
    a.ld(HL, ".back").push(HL).ld(HL, GATE).push(HL).ld(BC, at(ENTRY_START)).push(BC).jp(HOOK);
    a.label(".back").return_point();
    for variable in frame.into_iter().rev() {
        a.pop(HL).ld(at(variable), HL);
    }
    a.ret();
}

/// `SAVE "name" [LINE line | CODE address,length | SCREEN$ | DATA a()]`.
fn save_command(a: &mut Asm) {
    a.proc("save_command").call("parse_name").call("parse_contents").ld(BC, 0);
    a.ld(A, at(ENTRY_TYPE))
        .cp('B')
        .when(Z, |a| a.ld(C, token::LINE).call("accept").ld(C, 0).call_if(Z, "parse_number"));
    a.ld(at(AUTOSTART_LINE), BC).ld(A, at(ENTRY_TYPE)).cp('#').jp_if(Z, "nonsense");
    a.cp('C').when(Z, |a| a.ld(A, at(LOAD_MODE)).cp(GIVEN_LENGTH).jp_if(NZ, "nonsense"));
    a.call("end_of_command").call("open_source_disk").call("require_no_file");
    a.ld(A, at(ENTRY_TYPE)).cp('B').jp_if(Z, "save_program");
    a.cp('D').when(Z, |a| a.call("array_contents").ld(at(ADDRESS), HL).ld(at(LENGTH), DE));
    a.jp("save_block");
}

/// `ERASE "name" type`, `NEW "new","old" type` and `MOVE ["drive:"]`.
fn file_commands(a: &mut Asm) {
    a.proc("erase_command").call("parse_name").call("parse_last_type").call("use_source_drive");
    a.call("erase_files").ld(A, at(FILES_ERASED)).or(A).fail_if(Z, result::NO_FILE).ret();

    a.proc("rename_command").call("parse_two_names").call("parse_last_type");
    a.call("open_source_disk").call("require_file").push(BC).copy(OTHER_NAME, ENTRY, NAME_LEN);
    a.call("require_no_file").pop(BC).jp("write_entry");

    a.proc("move_command").call("at_end").call_if(NZ, "parse_drive").call("end_of_command");
    a.ld(A, at(SOURCE_DRIVE)).ld(at(TARGET_DRIVE), A).call("open_source_disk").jp("compact");

    a.proc("parse_last_type").call("parse_type").jp("end_of_command");
}

/// `COPY "new","old" type` and `COPY "B:*","A:*"`; with one drive, `COPY s "name" type` and `COPY b`.
fn copy_command(a: &mut Asm) {
    const _: () = assert!(NO_SWAPPING == 0, "`execute` clears DISK_IN_DRIVE");
    a.proc("copy_command").basic(GET_CHAR).inc(HL).and(CAPITALS).ld(C, A);
    // `s$` and `b$` are names.
    a.ld(A, at(HL))
        .cp('$')
        .when(NZ, |a| a.ld(A, C).cp('S').jump_if(Z, ".single").cp('B').jump_if(Z, ".backup"));
    a.call("parse_two_names").call("parse_last_type").call("open_source_disk");
    a.ld(HL, at(ENTRY)).ld(DE, u16::from_le_bytes(*b"* ")).or(A).sbc(HL, DE);
    a.jp_if(Z, "copy_all_files").jp("copy_file");

    a.label(".single").call("pass_character").call("parse_name").call("keep_as_new_name");
    a.call("parse_last_type").call(".ask_for_source").jp("copy_file");

    a.label(".backup").call("pass_character").call("end_of_command");
    a.call(".ask_for_source").jp("copy_disk");

    a.label(".ask_for_source").poke(DISK_IN_DRIVE, NEITHER_DISK).jp("use_source");
}

/// `PEEK` and `POKE`, with `"name" [type] address,record`. With no type, any file of that name does.
fn record_commands(a: &mut Asm) {
    a.proc("peek_command").call("find_record").jp("read_sectors");
    a.proc("poke_command").call("find_record").jp("write_sectors");

    a.proc("find_record").call("parse_name").call("parse_type").cp('B');
    a.when(Z, |a| a.poke(NAME_BYTES_COMPARED, NAME_LEN));
    a.call("parse_number").ld(at(ADDRESS), BC).call("expect_comma");
    a.call("parse_number").push(BC).call("end_of_command").call("open_source_disk");
    a.call("require_file").poke(NAME_BYTES_COMPARED, NAME_LEN + 1);
    a.pop(BC).dec(BC).ld(A, B).or(A).fail_if(NZ, result::NO_RECORD);
    a.ld(A, C).ld(HL, ENTRY_SECTORS).cp(at(HL)).fail_if(NC, result::NO_RECORD);
    a.ld(HL, at(ENTRY_POSITION)).call("advance_position").ex_de_hl();
    a.ld(HL, at(ADDRESS)).ld(B, 1).ret();
}
