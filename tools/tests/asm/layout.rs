//! The notation, and the bytes that it stands for.

use tools::asm::*;

use crate::{bytes, fault};

#[test]
fn each_kind_of_operand_has_zilogs_encoding() {
    const OFFSET: u8 = 3;
    let (register, number) = (E, 0x1234);
    let code = bytes(|asm| {
        z80! {
            ld a,(hl) : ld (de),a
            ld (ix+OFFSET+1),{register} : ld b,(iy-2) : inc (ix)
            ld hl,({number}) : ld bc,{number}+OFFSET-'0'
            ld a,(1 << 4)-1 : and 1 << 2 | 1
            ld h,high(end) : ld l,low(end+1)
            ex de,hl : ex af,af : ex (sp),ix
            in a,(0xFE) : in b,(c)
            out (0xFE),a : out (c),a
            ret c : jp m,end : call nz,0 : jp (hl)
        end:
        }
    });
    #[rustfmt::skip]
    assert_eq!(code, [
        0x7E, 0x12,
        0xDD, 0x73, 4, 0xFD, 0x46, 0xFE, 0xDD, 0x34, 0,
        0x2A, 0x34, 0x12, 0x01, 0x07, 0x12,
        0x3E, 15, 0xE6, 5,
        0x26, 0x80, 0x2E, 0x2E,
        0xEB, 0x08, 0xDD, 0xE3,
        0xDB, 0xFE, 0xED, 0x40,
        0xD3, 0xFE, 0xED, 0x79,
        0xD8, 0xFA, 0x2D, 0x80, 0xC4, 0, 0, 0xE9,
    ]);
}

#[test]
fn data_is_numbers_text_and_iterators() {
    let code = bytes(|asm| {
        z80! {
            db 1,"AB",
                'C'
            dw 0x1234
            bytes 5..7 : words [8]
            ds 2,0xFF
        }
    });
    assert_eq!(code, [1, 65, 66, 67, 0x34, 0x12, 5, 6, 8, 0, 0xFF, 0xFF]);
}

#[test]
fn any_other_word_is_a_macro() {
    fn clear_if(asm: &mut Asm, condition: impl Condition, address: Expr) {
        z80! { if {condition} { xor a : ld ({address}),a } }
    }
    assert_eq!(bytes(|asm| z80! { here: clear_if c,here }), [0x30, 4, 0xAF, 0x32, 0, 0x80]);
}

#[test]
fn local_labels_belong_to_the_last_global_procedure() {
    let code = bytes(|asm| {
        z80! {
            /// Never returns.
            proc one
            .top:
                jp .top

            /// Never returns.
            proc two
                jp one.top

            /// Never returns.
            proc .top
                jp .top
        }
    });
    assert_eq!(code, [0xC3, 0x00, 0x80, 0xC3, 0x00, 0x80, 0xC3, 0x06, 0x80]);
}

#[test]
fn a_jump_is_relative_exactly_while_it_reaches() {
    let forwards = |gap| bytes(|asm| z80! { jump on : ds gap,0 : on: });
    let backwards = |gap| bytes(|asm| z80! { back: ds gap,0 : jump c,back });
    assert_eq!(forwards(127)[..2], [0x18, 127]);
    assert_eq!(forwards(128)[..3], [0xC3, 131, 0x80]);
    assert_eq!(backwards(126)[126..], [0x38, 0x80]);
    assert_eq!(backwards(127)[127..], [0xDA, 0, 0x80]);
}

#[test]
fn blocks_branch_on_the_opposite_condition() {
    assert_eq!(bytes(|asm| z80! { if z { nop } }), [0x20, 1, 0]);
    assert_eq!(bytes(|asm| z80! { if m { nop } }), [0xF2, 4, 0x80, 0]);
    assert_eq!(bytes(|asm| z80! { if nc { di } else { ei } }), [0x38, 3, 0xF3, 0x18, 1, 0xFB]);
    assert_eq!(bytes(|asm| z80! { repeat { dec a } until z }), [0x3D, 0x20, 0xFD]);
    assert_eq!(bytes(|asm| z80! { times 3 { nop } }), [0x06, 3, 0, 0x10, 0xFD]);
    assert_eq!(bytes(|asm| z80! { for byte in [B, C] { inc {byte} } }), [0x04, 0x0C]);
}

#[test]
fn variables_follow_the_code_and_add_no_bytes() {
    let code = bytes(|asm| {
        z80! {
            variables {
                first: ds 2
                second: ds 256
            }
            dw first,second,variables_end
        }
    });
    assert_eq!(code, [0x06, 0x80, 0x08, 0x80, 0x08, 0x81]);
}

#[test]
fn a_patch_names_the_operand_or_else_the_opcode() {
    let code = bytes(|asm| {
        z80! {
            ld hl,0 : patch word
            ld e,(ix+0) : patch offset
            ld a,(de) : patch opcode
            db low(word),low(offset),low(opcode)
        }
    });
    assert_eq!(code[7..], [1, 5, 6]);
}

#[test]
fn sections_come_in_any_order_with_the_gaps_filled() {
    let code = bytes(|asm| {
        asm.fill_with(0xFF);
        z80! {
            org 0x8003 : di
            org 0x8000 : nop
        }
    });
    assert_eq!(code, [0, 0xFF, 0xFF, 0xF3]);
}

#[test]
fn values_that_do_not_fit_fail_the_build() {
    let refuses = |source: fn(&mut Asm), message: &str| {
        let fault = fault(source);
        assert!(fault.split_once("]").unwrap().1.contains(message), "{fault}");
    };
    refuses(|asm| z80! { jr far : ds 128,0 : far: }, "128 is out of range for a relative jump");
    refuses(|asm| z80! { ld a,256 }, "256 is out of range for a byte");
    refuses(|asm| z80! { inc (ix+128) }, "128 is out of range for an index");
    refuses(|asm| z80! { bit 8,a }, "a bit's number");
    refuses(|asm| z80! { rst 9 }, "restart");
    refuses(|asm| z80! { x: x: }, "x is defined twice");
    refuses(|asm| z80! { ds 0x8001,0 }, "end of memory by 1 bytes");
    refuses(
        |asm| z80! { long: ld hl,0 : org 0x8002 : fixed: ret },
        "fixed and long overlap at 8002",
    );
}
