//! Reading a command's words and arguments.
//!
//! Text after REM has never been through BASIC's syntax check, so its numbers lack their hidden
//! forms. The command is therefore copied to the workspace, where BASIC may add them, and the
//! caller's line stays as it is. `end_of_command` or `stop_parsing` gives the copy back, and must
//! come before anything else moves BASIC's memory.

use super::emit::{Dos, system};
use crate::asm::*;
use crate::platform::basic::*;
use crate::platform::variables::*;

/// The 128K's editor leaves words after REM as they were typed. A space here is optional.
const SPELLINGS: [(u8, &str); 22] = [
    (token::CAT, "CAT"),
    (token::CLOSE, "CLOSE #"),
    (token::CODE, "CODE"),
    (token::COPY, "COPY"),
    (token::DATA, "DATA"),
    (token::ERASE, "ERASE"),
    (token::FORMAT, "FORMAT"),
    (token::GO_TO, "GO TO"),
    (token::LINE, "LINE"),
    (token::LIST, "LIST"),
    (token::LOAD, "LOAD"),
    (token::MERGE, "MERGE"),
    (token::MOVE, "MOVE"),
    (token::NEW, "NEW"),
    (token::OPEN, "OPEN #"),
    (token::PEEK, "PEEK"),
    (token::POKE, "POKE"),
    (token::RETURN, "RETURN"),
    (token::RUN, "RUN"),
    (token::SAVE, "SAVE"),
    (token::SCREEN, "SCREEN$"),
    (token::VERIFY, "VERIFY"),
];

pub fn free(a: &mut Asm) {
    begin_and_end(a);
    characters(a);
    keyword(a);
    expressions(a);
    names(a);
    file_type(a);
}

/// `start_parsing` takes the command at HL. `end_of_command` insists that all of it has been read.
fn begin_and_end(a: &mut Asm) {
    a.proc("start_parsing").ld(at(COMMAND_TEXT), HL).push(HL).ld(DE, LAST_COMMAND).ld(BC, 3).ldir();
    a.ld(HL, at(CH_ADD)).ld(at(SAVED_CH_ADD), HL).pop(HL).push(HL).ld(BC, 0);
    a.repeat_until(Z, |a| a.call("next_in_line").cp(ENTER).jr_if(Z, ".measured").inc(C));
    a.label(".measured").pop(DE).push(DE).or(A).sbc(HL, DE).ld(B, H).ld(C, L).basic(BC_SPACES);
    a.ld(at(COMMAND_COPY), DE).ld(at(CH_ADD), DE).pop(HL).ldir().ex_de_hl().dec(HL);
    a.ld(at(HL), ENTER).ret();

    // The character at HL, in A. HL passes it, and a hidden number after it. Keeps BC.
    a.proc("next_in_line").ld(A, at(HL)).inc(HL).cp(NUMBER).ret_if(NZ);
    a.ld(DE, 5).add(HL, DE).ret();

    a.proc("end_of_command").call("at_end").jp_if(NZ, "nonsense");
    a.proc("stop_parsing").ld(DE, at(COMMAND_COPY)).ld(HL, at(STKBOT)).basic(RECLAIM_1);
    a.ld(HL, at(SAVED_CH_ADD)).ld(at(CH_ADD), HL).ret();
}

/// `at_end` returns Z if no argument is left. `accept` passes character C and returns Z, if that
/// comes next; `expect` insists on it. All leave the next character in A if they do not pass it.
fn characters(a: &mut Asm) {
    a.proc("at_end").basic(GET_CHAR).cp(ENTER).ret_if(Z).cp(':').ret();
    a.proc("accept_comma").ld(C, ',');
    a.proc("accept").basic(GET_CHAR).cp(C).ret_if(NZ);
    a.proc("pass_character").basic(NEXT_CHAR).cp(A).ret();
    a.proc("expect_comma").ld(C, ',');
    a.proc("expect").call("accept").ret_if(Z).jp("nonsense");
}

/// Returns the next character in A without passing it. A word that is spelled out is first replaced
/// by its token.
fn keyword(a: &mut Asm) {
    a.proc("keyword").basic(GET_CHAR).ld(DE, ".spellings");
    a.label(".word").ld(HL, at(CH_ADD)).ld(A, at(DE)).or(A).when(Z, |a| a.ld(A, at(HL)).ret());
    a.label(".letter").ld(A, at(DE)).inc(DE).cp(token::FIRST).jr_if(NC, ".found").ld(C, A);
    a.ld(A, at(HL)).cp('a').when(NC, |a| a.cp(END_MARKER).when(CY, |a| a.and(CAPITALS)));
    a.cp(C).when(Z, |a| a.inc(HL).jr(".letter")).ld(A, C).cp(' ').jr_if(Z, ".letter");
    a.repeat_until(NC, |a| a.ld(A, at(DE)).inc(DE).cp(token::FIRST)).jr(".word");
    a.label(".found").dec(HL).ld(at(HL), A).ld(at(CH_ADD), HL).ret();

    a.label(".spellings");
    for (token, spelling) in SPELLINGS {
        a.text(spelling).db([token]);
    }
    a.db([0]);
}

/// `parse_number` returns BC. `parse_string` returns BC characters at DE. Each runs BASIC's
/// evaluator twice: to check the syntax, and for the value.
fn expressions(a: &mut Asm) {
    let evaluate = |a: &mut Asm, expression| {
        a.ld(HL, at(CH_ADD)).push(HL).res(RUNNING, system(FLAGS)).basic(expression);
        a.pop(HL).ld(at(CH_ADD), HL).set(RUNNING, system(FLAGS)).basic(expression);
    };
    evaluate(a.proc("parse_number"), EXPT_1NUM);
    // A line that came with a hidden form now has two.
    a.basic(GET_CHAR).cp(NUMBER).when(Z, |a| a.call("next_in_line").ld(at(CH_ADD), HL));
    a.basic(FIND_INT2).ret();

    evaluate(a.proc("parse_string"), EXPT_EXP);
    a.basic(STK_FETCH).ret();
}

/// `parse_name` puts a name in ENTRY, and the drive that it begins with, if any, in SOURCE_DRIVE.
/// `parse_drive` takes a drive's letter alone. `parse_two_names` reads `"new","old"`, with the new
/// one left in OTHER_NAME and TARGET_DRIVE.
fn names(a: &mut Asm) {
    a.proc("parse_name").call("parse_string").ld(A, B).or(A).when(NZ, |a| a.ld(BC, 255));
    a.ld(A, C).cp(2).when(NC, |a| {
        a.inc(DE).ld(A, at(DE)).dec(DE).cp(':');
        a.when(Z, |a| a.call("take_drive").inc(DE).inc(DE).dec(C).dec(C))
    });
    a.ld(A, C).or(A).jp_if(Z, "nonsense");
    a.label("set_name").ld(HL, ENTRY).times(NAME_LEN, |a| {
        a.ld(at(HL), ' ').ld(A, C).or(A).when(NZ, |a| a.ld(A, at(DE)).ld(at(HL), A).inc(DE).dec(C));
        a.inc(HL)
    });
    a.ret();

    a.proc("parse_drive").call("parse_string").ld(A, B).or(C).jp_if(Z, "nonsense");
    a.label("take_drive").ld(A, at(DE)).and(CAPITALS).sub('A').cp(4).jp_if(NC, "nonsense");
    a.ld(at(SOURCE_DRIVE), A).ret();

    a.proc("parse_two_names").call("parse_name").call("keep_as_new_name");
    a.ld(A, at(DEFAULT_DRIVE)).ld(at(SOURCE_DRIVE), A).call("expect_comma").jp("parse_name");
    a.proc("keep_as_new_name").copy(ENTRY, OTHER_NAME, NAME_LEN);
    a.ld(A, at(SOURCE_DRIVE)).ld(at(TARGET_DRIVE), A).ret();
}

/// `parse_type` sets ENTRY_TYPE from CODE, DATA, `#` or nothing, and returns it in A. `parse_array`
/// reads `a()` or `a$()` into ARRAY_NAME.
fn file_type(a: &mut Asm) {
    a.proc("parse_type").call("keyword");
    for (word, letter) in [(token::CODE, 'C'), (token::DATA, 'D'), (b'#', '#')] {
        a.ld(C, letter).cp(word).jr_if(Z, ".given");
    }
    a.poke(ENTRY_TYPE, 'B').ret();
    a.label(".given").call("pass_character").ld(A, C).ld(at(ENTRY_TYPE), A).ret();

    const NUMBERS: u8 = 0x80;
    const CHARACTERS: u8 = 0xC0;
    a.proc("parse_array").basic(GET_CHAR).basic(ALPHA).jp_if(NC, "nonsense");
    a.and(0x1F).or(NUMBERS).ld(B, A).call("pass_character");
    a.ld(C, '$').call("accept").ld(A, B).when(Z, |a| a.or(CHARACTERS)).ld(at(ARRAY_NAME), A);
    a.ld(C, '(').call("expect").ld(C, ')').jp("expect");
}
