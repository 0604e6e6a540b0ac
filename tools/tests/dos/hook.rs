//! The hook at 5CC2, and what happens when the disk fails.

use zxsnake::spectrum::Key;

use crate::registers;
use crate::rig::*;
use tools::asm::*;

const HOOK: u16 = 0x5CC2;
const HANDLER: u16 = 0x8100;
const CAUGHT: u16 = 0x8200;
const ERR_NR: u16 = 0x5C3A;

/// Installs a handler that goes to `CAUGHT` on a call to this page of the BASIC ROM, with the stack
/// and registers as the hook found them, and lets other calls through.
fn catch(rig: &mut Rig, page: u8) {
    let mut asm = Asm::new(HANDLER);
    z80! {
        ex (sp),hl
        push af
        ld a,h : cp {page}
        if z {
            pop af
            ex (sp),hl
            jp CAUGHT
        }
        pop af
        ex (sp),hl
        ret
    }
    rig.machine.poke(HANDLER, &asm.finish().unwrap().bytes);
    rig.machine.poke(HOOK, &[0xC3, 0x00, high(HANDLER)]);
}

fn stack(rig: &mut Rig, words: u16) -> Vec<u16> {
    let sp = rig.machine.registers().sp;
    (0..words).map(|word| rig.machine.peek_word(sp + 2 * word)).collect()
}

fn start_write_to_protected_disk(rig: &mut Rig) {
    rig.protect(true);
    rig.machine.poke(DATA, &pattern(256, 1));
    rig.start(0x3D13, &[], registers! { bc: 0x0106, de: 0x0903, hl: DATA });
}

#[test]
fn a_seek_tests_break_through_the_hook() {
    let mut rig = Rig::new();
    catch(&mut rig, 0x1F);
    rig.start(GATE, &[0x3D98], registers! { hl: 0x1234 });
    rig.machine.run_until(CAUGHT, 5).unwrap();
    assert_eq!(stack(&mut rig, 5), [0x1F54, GATE, 0x3DA0, 0x1234, STOP]);
}

#[test]
fn restart_20_calls_basic_through_the_hook() {
    let mut rig = Rig::new();
    catch(&mut rig, 0x12);
    rig.machine.poke(DATA, &[0x34, 0x12]);
    rig.start(GATE, &[DATA, 0x0020], registers! { hl: 0x5678, de: 0x9ABC });
    rig.machine.run_until(CAUGHT, 5).unwrap();
    assert_eq!(stack(&mut rig, 3), [0x1234, GATE, DATA + 2]);
    let cpu = rig.machine.registers();
    assert_eq!((cpu.hl, cpu.de), (0x5678, 0x9ABC));
}

#[test]
fn restarts_10_and_18_print() {
    let mut rig = Rig::new();
    rig.machine.poke(DATA, b"ello\0");
    rig.enter(0x0010, registers! { af: u16::from(b'H') << 8 });
    rig.enter(0x0018, registers! { hl: DATA });
    rig.assert_shows("Hello");
}

#[test]
fn reading_works_with_basic_cut_off_and_its_variables_overwritten() {
    let mut rig = Rig::new();
    rig.machine.poke(HOOK, &[0xF1, 0xC9]);
    rig.machine.poke(0x5C3B, &[0x77; 0x7B]);
    rig.function(0x05, registers! { bc: 20 << 8, de: 0x0101, hl: DATA });
    assert_eq!(rig.memory(DATA, 20 * 256), rig.sectors(17, 20));
}

#[test]
fn break_during_a_seek_comes_back_through_3d16_as_basics_report() {
    let mut rig = Rig::new();
    rig.machine.set_key(Key::CapsShift, true);
    rig.machine.set_key(Key::Space, true);
    rig.start(0x3D13, &[], registers! { bc: 0x02, af: 0x5000 });
    rig.machine.run_until(0x3D16, 20).unwrap();
    rig.machine.run_until(0x1303, 20).unwrap();
    assert_eq!(rig.machine.peek(ERR_NR), 0x14);
}

#[test]
fn a_fault_first_clears_the_screen_with_five_words_above_the_sector_routine() {
    let mut rig = Rig::new();
    catch(&mut rig, 0x0D);
    rig.protect(true);
    rig.start(GATE, &[0x3F0A], registers! {});
    rig.machine.run_until(CAUGHT, 50).unwrap();
    let words = stack(&mut rig, 6);
    assert_eq!([words[0], words[1], words[4], words[5]], [0x0D6B, GATE, 0x29D8, STOP]);
    assert_eq!(high(rig.machine.registers().bc), 0x40);
}

#[test]
fn a_missing_sector_gets_ten_tries() {
    let mut rig = Rig::new();
    catch(&mut rig, 0x0D);
    rig.machine.beta_mut().unwrap().record_events();
    rig.start(0x3D13, &[], registers! { bc: 0x0105, de: 0x0111, hl: DATA });
    rig.machine.run_until(CAUGHT, 700).unwrap();
    let events = rig.machine.beta_mut().unwrap().take_events();
    let tries = events.iter().filter(|event| matches!(event.1, zxsnake::beta::Event::Asked(_)));
    assert_eq!((tries.count(), rig.machine.registers().hl), (10, 0x29E2));
}

#[test]
fn entry_2076_reports_write_protection_to_the_hook() {
    let mut rig = Rig::new();
    catch(&mut rig, 0x0D);
    rig.protect(true);
    rig.write_port(COMMAND, 0xD0);
    rig.start(GATE, &[0x2076], registers! {});
    rig.machine.run_until(CAUGHT, 5).unwrap();
    assert_eq!(stack(&mut rig, 6)[4..], [0x29D8, STOP]);
}

#[test]
fn a_busy_controller_at_3f33_reaches_the_hook_with_its_status_in_b() {
    let mut rig = Rig::new();
    rig.function(0x03, registers! {});
    catch(&mut rig, 0x11);
    rig.start_seek(40);
    rig.start(GATE, &[0x3F33], registers! { de: 0x0100 });
    rig.machine.run_until(CAUGHT, 5).unwrap();
    assert_eq!((high(rig.machine.registers().bc) & 1, rig.machine.peek(RESULT)), (1, 6));
}

#[test]
fn a_handler_can_answer_through_3f7e() {
    for (answer, written) in [(b'R', pattern(256, 1)), (b'I', vec![0; 256])] {
        let mut rig = Rig::new();
        catch(&mut rig, 0x0D);
        let mut asm = Asm::new(CAUGHT);
        z80! {
            times 5 { pop hl }
            ld a,{answer}
            ld hl,0x3F7E : push hl
            jp GATE
        }
        rig.machine.poke(CAUGHT, &asm.finish().unwrap().bytes);
        start_write_to_protected_disk(&mut rig);
        rig.machine.run_until(CAUGHT, 50).unwrap();
        rig.protect(false);
        assert_eq!((rig.go_on(), rig.sectors(9 * 16 + 3, 1)), (0, written));
    }
}

#[test]
fn the_user_is_asked_and_retry_writes_once_the_disk_allows() {
    let mut rig = Rig::new();
    start_write_to_protected_disk(&mut rig);
    rig.machine.run_frames(50);
    rig.assert_shows("Read Only\nTrk 4 sec 4\nRetry,Abort,Ignore?");
    rig.protect(false);
    assert!(!rig.press('x') && !rig.press('r'));
    assert_eq!((rig.go_on(), rig.sectors(9 * 16 + 3, 1)), (0, pattern(256, 1)));
}

#[test]
fn abort_is_error_7_and_a_report_in_basic() {
    let mut rig = Rig::new();
    start_write_to_protected_disk(&mut rig);
    rig.machine.run_frames(50);
    rig.press('a');
    assert_eq!(rig.machine.peek(RESULT), 7);
    rig.assert_shows("R Tape loading error");
}

#[test]
fn no_disk_is_error_6_and_leaves_through_err_sp() {
    for (function, drive) in [(0x0105, 0), (0x0001, 1)] {
        let mut rig = Rig::new();
        rig.eject();
        rig.machine.poke(0x5C3D, &DATA.to_le_bytes());
        rig.machine.poke(DATA, &CAUGHT.to_le_bytes());
        rig.start(0x3D13, &[], registers! { af: drive << 8, bc: function, de: 0x0100, hl: 0xA000 });
        rig.machine.run_until(CAUGHT, 200).unwrap();
        assert_eq!((rig.machine.peek(RESULT), rig.machine.peek(ERR_NR)), (6, 0x1A));
    }
}
