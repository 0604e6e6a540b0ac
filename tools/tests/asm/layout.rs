use tools::asm::*;

fn bytes(build: impl Block) -> Vec<u8> {
    let mut a = Asm::new(0x8000);
    build(&mut a);
    a.finish().unwrap().bytes
}

fn fault(build: impl Block) -> String {
    let mut a = Asm::new(0x8000);
    build(&mut a);
    a.finish().err().expect("the build should fail").to_string()
}

#[test]
fn local_labels_belong_to_their_procedure() {
    let code = bytes(|a| {
        a.proc("one").label(".top").jp(".top").proc("two").nop().label(".top").jp(".top")
    });
    assert_eq!(code, [0xC3, 0x00, 0x80, 0x00, 0xC3, 0x04, 0x80]);
}

#[test]
fn a_jump_is_relative_exactly_while_it_reaches() {
    assert_eq!(bytes(|a| a.jump("on").ds(127, 0).label("on"))[..2], [0x18, 127]);
    assert_eq!(bytes(|a| a.jump("on").ds(128, 0).label("on"))[..3], [0xC3, 131, 0x80]);
    assert_eq!(bytes(|a| a.label("back").ds(126, 0).jump_if(CY, "back"))[126..], [0x38, 0x80]);
    assert_eq!(bytes(|a| a.label("back").ds(127, 0).jump_if(CY, "back"))[127..], [0xDA, 0, 0x80]);
}

#[test]
fn structured_helpers_branch_on_the_opposite_condition() {
    assert_eq!(bytes(|a| a.when(Z, |a| a.nop())), [0x20, 1, 0]);
    assert_eq!(bytes(|a| a.when(M, |a| a.nop())), [0xF2, 4, 0x80, 0]);
    assert_eq!(bytes(|a| a.when_else(NC, |a| a.di(), |a| a.ei())), [0x38, 3, 0xF3, 0x18, 1, 0xFB]);
    assert_eq!(bytes(|a| a.repeat_until(Z, |a| a.dec(A))), [0x3D, 0x20, 0xFD]);
    assert_eq!(bytes(|a| a.times(3, |a| a.nop())), [0x06, 3, 0, 0x10, 0xFD]);
}

#[test]
fn variables_follow_the_code_and_add_no_bytes() {
    let code =
        bytes(|a| a.var("x", 2).var_aligned("page", 256, 256).dw(["x", "page", "variables_end"]));
    assert_eq!(code, [0x06, 0x80, 0x00, 0x81, 0x00, 0x82]);
}

#[test]
fn sections_come_in_any_order_with_the_gaps_filled() {
    assert_eq!(
        bytes(|a| a.fill_with(0xFF).org(0x8003).di().org(0x8000).nop()),
        [0, 0xFF, 0xFF, 0xF3]
    );
}

#[test]
fn mistakes_fail_the_build_and_name_their_routine() {
    assert_eq!(
        fault(|a| a.proc("main").call("gone")),
        "in main: call gone: there is no label gone"
    );
    assert!(
        fault(|a| a.jr("far").ds(128, 0).label("far"))
            .contains("128 is out of range for a relative jump")
    );
    assert!(fault(|a| a.ld(A, 256)).contains("256 is out of range for a byte"));
    assert!(fault(|a| a.inc(at(IX + 128))).contains("128 is out of range for an index"));
    assert!(fault(|a| a.bit(8, A)).contains("a bit's number"));
    assert!(fault(|a| a.rst(9)).contains("restart"));
    assert!(fault(|a| a.label("x").label("x")).contains("x is defined twice"));
    assert!(fault(|a| a.ds(0x8001, 0)).contains("end of memory by 1 bytes"));
    assert_eq!(
        fault(|a| a.proc("long").ld(HL, 0).org(0x8002).proc("fixed").ret()),
        "fixed and long overlap at 8002"
    );
}
