//! Segments, and the stubs through which they are called.

use tools::asm::*;

use crate::{assemble, fault};

const GATE: u16 = 0x1234;

fn in_segment(asm: &mut Asm, name: &str, body: fn(&mut Asm)) {
    asm.segment(name, 0x6000..0x6010, GATE, |asm| {
        body(asm);
        asm
    });
}

fn two_segments(asm: &mut Asm) {
    in_segment(asm, "first", |asm| {
        z80! {
            /// Destroys: B
            proc one
                call two
                ret

            data { table: db 7 }
        }
    });
    in_segment(asm, "second", |asm| {
        z80! {
            /// Destroys: B
            proc two
                ld b,2
                ret
        }
    });
}

#[test]
fn segments_share_their_addresses_and_call_each_other_through_stubs() {
    let program = assemble(two_segments).unwrap();

    assert_eq!(program.bytes, [0xCD, 0x34, 0x12, 2, 0x00, 0x60]);
    assert_eq!(program.segments[0].bytes, [0xCD, 0x00, 0x80, 0xC9, 7]);
    assert_eq!(program.segments[1].bytes, [0x06, 2, 0xC9]);
}

#[test]
fn a_contract_is_checked_through_a_stub() {
    let error = fault(|asm| {
        two_segments(asm);
        z80! {
            /// Destroys: nothing
            proc caller
                jump one
        }
    });
    assert_eq!(error, "[proc caller] caller should say `Destroys: B`");
}

#[test]
fn a_segments_data_cannot_be_named_from_outside_even_by_another_name() {
    let error = fault(|asm| {
        two_segments(asm);
        z80! {
            equ alias,table+1
            ld a,(alias)
        }
    });
    assert_eq!(error, "[ld a,(alias)] alias is in the segment first, and is not a `proc`");
}

#[test]
fn a_segment_may_neither_use_what_it_hides_nor_outgrow_its_room() {
    let error = fault(|asm| {
        z80! { equ hidden,0x600F }
        in_segment(asm, "large", |asm| z80! { ld a,(hidden) : ds 15,0 });
    });
    assert!(error.contains("the segment large hides hidden"), "{error}");
    assert!(error.ends_with("the segment large is too large by 2 bytes"), "{error}");
}
