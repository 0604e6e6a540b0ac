//! INT in its three modes, and NMI, as Zilog's manual has them.

use super::rig::{MODES, ORIGIN, Recorder, STACK, starting};
use crate::z80::{Pair, Z80};

const EI: u8 = 0xFB;

/// A CPU that has run so many instructions of `code`, with interrupts on, and now sees INT low.
fn interrupted(code: &[u8], instructions: usize) -> (Z80, Recorder) {
    let (mut cpu, mut bus) = starting(code, &[]);
    (cpu.iff1, cpu.iff2, cpu.i) = (true, true, 0x90);
    (0..instructions).for_each(|_| cpu.run(&mut bus));
    bus.cycles.clear();
    bus.interrupt = Some(0xD7);
    (cpu, bus)
}

fn pushed(bus: &Recorder) -> u16 {
    u16::from_le_bytes([bus.peek(STACK - 2), bus.peek(STACK - 1)])
}

#[test]
fn each_mode_calls_its_handler_in_its_time_and_ends_a_halt() {
    // The device's byte is RST 10 in mode 0, and the low half of the vector's address in mode 2.
    for (mode, expected) in MODES.into_iter().zip([(0x0010, 13), (0x0038, 13), (0x1234, 19)]) {
        let (mut cpu, mut bus) = interrupted(&[0x76], 3);
        cpu.mode = mode;
        bus.poke(0x90D7, &[0x34, 0x12]);

        assert!(cpu.accept_interrupt(&mut bus));
        assert_eq!((cpu.pc, bus.t_states()), expected);
        assert_eq!((pushed(&bus), cpu.r()), (ORIGIN + 1, 4));
        assert!(!cpu.iff1 && !cpu.iff2 && !cpu.halted);
    }
}

#[test]
fn int_waits_after_di_ei_and_a_prefix() {
    for (code, is_accepted) in
        [(&[0x00][..], true), (&[0xF3], false), (&[EI], false), (&[0xDD, 0xFD], false)]
    {
        let (mut cpu, mut bus) = interrupted(code, 1);
        assert_eq!(cpu.accept_interrupt(&mut bus), is_accepted, "{code:02X?}");
    }
    let (mut cpu, mut bus) = interrupted(&[EI, 0], 2);
    assert!(cpu.accept_interrupt(&mut bus));
}

#[test]
fn an_interrupt_after_ld_a_i_clears_the_copy_of_iff2() {
    let (mut cpu, mut bus) = interrupted(&[0xED, 0x57], 1);
    let before = cpu.pair(Pair::Af) & 4;
    cpu.accept_interrupt(&mut bus);

    assert_eq!([before, cpu.pair(Pair::Af) & 4], [4, 0]);
}

#[test]
fn nmi_comes_first_even_after_ei_and_retn_restores_iff1() {
    let (mut cpu, mut bus) = interrupted(&[EI], 1);
    bus.nmi = true;
    bus.poke(0x0066, &[0xED, 0x45]);

    assert!(cpu.accept_interrupt(&mut bus));
    assert_eq!((cpu.pc, bus.t_states(), cpu.iff1, cpu.iff2), (0x0066, 11, false, true));
    cpu.run(&mut bus);
    assert_eq!((cpu.pc, cpu.iff1), (ORIGIN + 1, true));
}
