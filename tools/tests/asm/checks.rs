//! The assembler holds code to what its source declares.

use tools::asm::*;

use crate::{bytes, fault};

/// What the assembler says that a body destroys, when its contract says nothing.
#[track_caller]
fn destroys(body: fn(&mut Asm)) -> String {
    let fault = fault(|asm| {
        z80! {
            /// Takes:    AF, BC, DE, HL, IX
            proc subject
                body
                ret

            /// Gives:    A = 0
            /// Destroys: F
            proc clear
                xor a
                ret

            /// Destroys: DE
            proc modest
                ret
        }
    });
    fault.strip_prefix("[proc subject] subject should say ").unwrap().replace("Destroys: ", "")
}

#[test]
fn values_are_followed_through_the_stack_exchanges_and_calls() {
    assert_eq!(destroys(|asm| z80! { push hl : inc hl : pop hl }), "`nothing`");
    assert_eq!(destroys(|asm| z80! { push hl : pop de }), "`DE`");
    assert_eq!(destroys(|asm| z80! { ld e,a : call clear : ld a,e }), "`F, E`");
    assert_eq!(destroys(|asm| z80! { ex de,hl : ld l,0 : ex de,hl }), "`E`");
    assert_eq!(destroys(|asm| z80! { exx : ld bc,0 : exx }), "`BC'`");
    assert_eq!(destroys(|asm| z80! { ret z : if c { ld ixl,0 } }), "`IXL`");
    assert_eq!(destroys(|asm| z80! { times 2 { ldi } }), "`F, BC, DE, HL`");
    assert_eq!(destroys(|asm| z80! { call modest }), "`DE`");
    assert_eq!(destroys(|asm| z80! { push bc : call nz,subject : ld c,0 : pop bc }), "`nothing`");
}

#[test]
fn code_that_cannot_be_seen_destroys_everything_unless_the_source_says_less() {
    assert_eq!(destroys(|asm| z80! { call 0x0010 }), "`everything`");
    assert_eq!(destroys(|asm| z80! { jp (hl) }), "`everything`");
    assert_eq!(destroys(|asm| z80! { push de }), "`everything`");
    assert_eq!(destroys(|asm| z80! { call clear : patch .target }), "`everything`");
    assert_eq!(destroys(|asm| z80! { push hl : call 0x0010 : pop hl }), "`everything but HL`");
    assert_eq!(destroys(|asm| z80! { call 0x0010 : changes "AF" }), "`AF`");
    assert_eq!(destroys(|asm| z80! { unchanged hl { inc hl : dec hl } }), "`nothing`");
    assert_eq!(destroys(|asm| z80! { jr .on : patch .skip : ld c,a : .on: }), "`C`");
    assert_eq!(destroys(|asm| z80! { if c { call 8 : never_returns } }), "`nothing`");
    assert_eq!(destroys(|asm| z80! { unchanged sp { push af } }), "`nothing`");
    assert_eq!(destroys(|asm| z80! { pop hl }), "`Never returns.`");
}

#[test]
fn an_untrue_contract_fails_the_build() {
    let fault = fault(|asm| {
        z80! {
            /// Takes:    A = a number
            /// Gives:    A = twice as much
            /// Destroys: F
            proc uses_more
                ld c,b : add a,c
                ret

            /// Gives:    HL = a result; carry if
            ///           all went well
            /// Destroys: nothing
            proc gives_less
                scf
                ret

            /// Never returns.
            proc returns
                ret

            /// Pops:     a word
            /// Destroys: HL
            proc pops
                pop hl
                ret
        }
    });
    let expected = [
        "[proc uses_more] uses_more uses B, which `Takes:` omits",
        "[proc uses_more] uses_more should say `Destroys: F, C`",
        "[proc gives_less] gives_less never sets HL, which `Gives:` names",
        "[proc returns] returns should say `Destroys: nothing`",
    ];
    assert_eq!(fault, expected.join("\n"));
}

/// `body` stands in a procedure, which another follows.
fn before_next(asm: &mut Asm, body: fn(&mut Asm)) {
    z80! {
        /// Destroys: everything
        proc first
    }
    body(asm);
    z80! {
        /// Destroys: nothing
        proc next
            ret

        /// Destroys: nothing
        proc later
            ret
    }
}

#[track_caller]
fn refuses(body: fn(&mut Asm), message: &str) {
    let fault = fault(|asm| before_next(asm, body));
    assert!(fault.contains("|asm| z80!") && fault.ends_with(message), "{fault}");
}

#[test]
fn falling_through_must_be_declared_and_true() {
    assert_eq!(
        bytes(|asm| before_next(asm, |asm| z80! { nop : falls_into next })),
        [0, 0xC9, 0xC9]
    );
    refuses(|asm| z80! { nop }, "into next: say so with `falls_into`, or end the procedure");
    refuses(|asm| z80! { ret z }, "into next: say so with `falls_into`, or end the procedure");
    refuses(|asm| z80! { nop : falls_into later }, "later is not what comes next");
    refuses(|asm| z80! { ret : falls_into next }, "so `falls_into` is untrue");
    refuses(|asm| z80! { nop : data { db 0 } }, "runs on into something that is not code");
    refuses(|asm| z80! { nop : org 0x9000 }, "runs on into something that is not code");
    refuses(|asm| z80! { nop : falls_into next : org 0x9000 }, "next is not what comes next");
}

#[test]
fn code_is_changed_only_through_a_patch() {
    bytes(|asm| {
        before_next(asm, |asm| z80! { xor a : ld (.limit),a : ld b,0 : patch .limit : ret })
    });
    refuses(|asm| z80! { xor a : ld (.x+1),a : .x: ld b,0 : ret }, "name the operand with `patch`");
    refuses(
        |asm| z80! { ld de,0 : ld (.x+1),de : .x: ld bc,0 : ret },
        "name the operand with `patch`",
    );
}

#[test]
fn code_data_and_variables_stand_apart() {
    refuses(|asm| z80! { ret : db 0 }, "data belongs in a `data` block");
    refuses(|asm| z80! { ret : data { db 0 } : ret }, "code belongs in a `proc`");
    refuses(|asm| z80! { data { nop } }, "code among data");
    refuses(|asm| z80! { variables { db 0 } }, "holds only labels and `ds count`");
    refuses(|asm| z80! { ret : ds 1 }, "`ds` needs a byte");
    refuses(|asm| z80! { call .on : .on: ret }, "what is called must be a `proc`");
}
