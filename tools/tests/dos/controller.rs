//! The entries that touch the controller's ports, and the scraps that programs borrow.

use crate::registers;
use crate::rig::*;

const LATCH_COPY: u16 = 0x5D16;

#[test]
fn port_writes_keep_every_register_and_take_their_time() {
    for (entry, t_states) in [(0x2A53, 22), (0x1E3A, 21)] {
        let mut rig = Rig::new();
        let after = rig.enter(entry, registers! { af: 0x21D7, bc: 0x123F, de: 0x4567, hl: 0x89AB });
        assert_eq!((after.af, after.bc, after.de, after.hl), (0x21D7, 0x123F, 0x4567, 0x89AB));
        assert_eq!((rig.read_port(TRACK), rig.t_states), (0x21, t_states), "{entry:04X}");
    }
}

#[test]
fn entry_2fc3_starts_a_command_and_2fc1_stops_it() {
    let mut rig = Rig::new();
    rig.write_port(DATA_PORT, 40);
    assert_eq!(rig.enter(0x2FC3, registers! { af: 0x18D7 }).af, 0x18D7);
    assert_eq!((rig.t_states, rig.panel().busy), (21, true));
    assert_eq!(high(rig.enter(0x2FC1, registers! {}).af), 0xD0);
    assert!(!rig.panel().busy);
}

#[test]
fn latch_writes_choose_the_drive_and_only_1ff0_keeps_a_copy() {
    let mut rig = Rig::new();
    rig.machine.poke(LATCH_COPY, &[0x3C]);
    for (entry, value, copy) in [(0x1FF3, 0x3D, 0x3C), (0x2F0C, 0x3E, 0x3C), (0x1FF0, 0x3F, 0x3F)] {
        assert_eq!(rig.enter(entry, registers! { af: value << 8 | 0xD7 }).af, value << 8 | 0xD7);
        assert_eq!((rig.panel().drive as u16, rig.machine.peek(LATCH_COPY)), (value & 3, copy));
        assert_eq!(rig.t_states, if entry == 0x1FF0 { 34 } else { 21 });
    }
}

#[test]
fn sides_are_chosen_from_the_latch_copy() {
    let mut rig = Rig::new();
    rig.machine.poke(LATCH_COPY, &[0x01]);
    for (entry, latch, side) in [(0x1FEB, 0x3D, 0), (0x1FF6, 0x2D, 1)] {
        assert_eq!(high(rig.enter(entry, registers! {}).af), latch);
        assert_eq!((rig.machine.peek(LATCH_COPY), rig.head().1), (latch, side));
    }
}

#[test]
fn snapshot_sides_are_chosen_from_4011() {
    let mut rig = Rig::new();
    rig.machine.poke(0x4011, &[0x3D]);
    rig.enter(0x2F07, registers! {});
    assert_eq!((rig.panel().drive, rig.head().1), (1, 0));
    assert_eq!((rig.enter(0x2F0F, registers! { bc: 8 }).bc, rig.head().1), (4, 0));
    assert_eq!((rig.enter(0x2F0F, registers! { bc: 9 }).bc, rig.head().1), (4, 1));
}

#[test]
fn pauses_have_their_lengths() {
    let mut rig = Rig::new();
    let after = rig.enter(0x3DFD, registers! { bc: 0x1234 });
    assert_eq!((high(after.af), after.bc), (0, 0x1200));
    rig.assert_took_about(PAUSE);
    rig.enter(0x3DFF, registers! { af: 0x0300 });
    assert_eq!(rig.t_states, 3 * 4098 + 5);
    assert_eq!(rig.enter(0x3EA0, registers! { bc: 0x1234 }).bc, 0);
    rig.assert_took_about(896 * MILLISECOND);
    assert_eq!(rig.enter(0x2F5F, registers! { bc: 0x1234 }).bc, 0x1234);
    rig.assert_took_about(PAUSE);
}

#[test]
fn plain_seeks_move_the_head_and_pause() {
    let mut rig = Rig::new();
    let steps = |count: u64| count * 6 * MILLISECOND;
    rig.enter(0x2F50, registers! { af: 10 << 8 });
    rig.assert_took_about(2 * PAUSE + steps(10));
    assert_eq!(rig.head().0, 10);
    rig.enter(0x2F4D, registers! { af: 0x3C00, bc: 12 });
    assert_eq!(rig.head(), (12, 0));

    rig.write_port(DATA_PORT, 25);
    rig.enter(0x2F55, registers! {});
    rig.assert_took_about(PAUSE + steps(13));
    rig.enter(0x2F57, registers! { af: 0x5800 });
    assert_eq!(rig.head().0, 26);
    rig.start_seek(30);
    rig.enter(0x2F59, registers! {});
    rig.assert_took_about(PAUSE + steps(4));
    assert_eq!(rig.enter(0x2F65, registers! { bc: 0x1234 }).bc, 0x1234);
    assert_eq!(rig.head().0, 0);
}

#[test]
fn commands_that_test_break_run_to_their_end_and_keep_hl() {
    let mut rig = Rig::new();
    let steps = [(0x3E44, 9, 9), (0x3D9A, 0x58, 10), (0x3D98, 0x58, 0)];
    for (entry, a, cylinder) in steps {
        assert_eq!(rig.enter(entry, registers! { af: a << 8, hl: 0x1234 }).hl, 0x1234);
        assert_eq!((rig.head().0, rig.panel().busy), (cylinder, false));
    }
    for (entry, cylinder) in [(0x3DA0, 5), (0x3DA5, 7)] {
        rig.start_seek(cylinder);
        assert_eq!(rig.enter_with(entry, &[0x4321], registers! { af: 1 }).hl, 0x4321);
        assert_eq!((rig.head().0, rig.panel().busy), (cylinder, false));
    }
}

#[test]
fn the_index_timers_count_53_t_a_poll_until_the_pulse_changes() {
    let mut rig = Rig::new();
    rig.start_seek(3);
    rig.idle(2);
    rig.enter(0x3DAD, registers! {});
    assert_eq!(rig.head().0, 0);
    rig.enter(0x3DAF, registers! { af: 0x5800 });
    assert_eq!(rig.head().0, 1);

    // Two changes make a turn.
    let first = rig.enter(0x3DB2, registers! { de: 0x8000 });
    let both = rig.enter(0x3DB5, registers! { de: first.de });
    assert_eq!(both.af & ZERO, 0);
    assert!((u64::from(both.de) * 53).abs_diff(200 * MILLISECOND) < 2 * MILLISECOND);

    let now = u16::from(rig.read_port(STATUS) & 2);
    let after = rig.enter(0x3DBA, registers! { bc: now << 8 });
    assert_eq!(rig.t_states, u64::from(after.de) * 53 + 33);
}

#[test]
fn entry_02b9_stops_the_motor() {
    let mut rig = Rig::new();
    rig.enter(0x02B9, registers! { af: 0x3C00 });
    rig.assert_took_about(32 * 20_590);
    assert_eq!(rig.read_port(STATUS) & 0x80, 0x80);
}

#[test]
fn entry_3ef5_discards_data_until_intrq_and_enables_interrupts() {
    let mut rig = Rig::new();
    rig.command_sector(0x80, 2);
    let after = rig.enter(0x3EF5, registers! { hl: DATA, bc: 0x1234 });
    assert_eq!((high(after.af) & 0xBF, after.iff1, after.hl, after.bc), (0x80, true, DATA, 0x1234));
    assert_eq!(rig.read_port(STATUS), 0, "no byte was lost");

    rig.write_port(TRACK, 77);
    rig.write_port(COMMAND, 0xD8);
    assert_eq!(high(rig.enter(0x3EF3, registers! { bc: TRACK.into() }).hl), 77);
}

#[test]
fn read_loops_move_a_sector_and_leave_interrupts_alone() {
    for (entry, b) in [(0x3FE5, 9), (0x3FD5, 4), (0x3FD7, 9)] {
        let mut rig = Rig::new();
        rig.command_sector(0x80, 2);
        let after = rig.enter(entry, registers! { bc: 0x097F, hl: DATA });
        assert_eq!(rig.memory(DATA, 256), rig.sectors(17, 1), "{entry:04X}");
        assert_eq!((after.hl, high(after.bc), after.af & SIGN), (DATA + 256, b, SIGN));
        assert!(!after.iff1);
    }
}

#[test]
fn write_loops_move_a_sector() {
    for entry in [0x3FCA, 0x3FBA, 0x3FBC] {
        let mut rig = Rig::new();
        rig.machine.poke(DATA, &pattern(256, 9));
        rig.command_sector(0xA0, 2);
        assert_eq!(rig.enter(entry, registers! { bc: 0x097F, hl: DATA }).hl, DATA + 256);
        assert_eq!(rig.sectors(17, 1), pattern(256, 9), "{entry:04X}");
    }
}

/// In the middle of a sector. DRQ stays up as long as nothing touches the data register.
fn with_drq_up() -> Rig {
    let mut rig = Rig::new();
    rig.command_sector(0x80, 2);
    rig.enter(0x20AF, registers! { bc: SECTOR.into(), de: 2 << 8 });
    rig
}

#[test]
fn byte_loops_take_58_t_a_byte() {
    for (entry, overhead) in [(0x3FE5, 36), (0x3FCA, 36), (0x3FEC, 6), (0x3FD1, 6)] {
        let mut rig = with_drq_up();
        let after = rig.enter(entry, registers! { bc: TRACK.into(), hl: DATA });
        assert!(after.hl > DATA + 256);
        assert_eq!(rig.t_states, u64::from(after.hl - DATA) * 58 + overhead, "{entry:04X}");
    }
}

#[test]
fn byte_loops_poll_every_30_t() {
    let mut rig = Rig::new();
    for (entry, cylinder) in [(0x3FE5, 1), (0x3FE5, 3), (0x3FCA, 4), (0x3FCA, 9)] {
        rig.start_seek(cylinder);
        assert_eq!(rig.enter(entry, registers! { bc: 0x7F, hl: DATA }).hl, DATA);
        assert_eq!((rig.t_states - 36) % 30, 0, "{entry:04X}");
    }
}

#[test]
fn timed_waits_count_51_t_a_poll_and_give_up() {
    for (entry, rounds) in [(0x3FD5, 4), (0x3FD7, 1), (0x3FBA, 4), (0x3FBC, 1)] {
        let mut rig = Rig::new();
        let after = rig.enter(entry, registers! { bc: 0x017F, hl: DATA });
        assert_eq!((after.af & (0xFF00 | ZERO), after.bc, after.de), (ZERO, 0x007F, 0));
        assert_eq!(rig.t_states / 65536, rounds * 51, "{entry:04X}");
    }
}

#[test]
fn a_bare_intrq_still_stores_a_byte_after_a_timed_wait() {
    let mut rig = Rig::new();
    rig.start_seek(2);
    assert_eq!(rig.enter(0x3FD5, registers! { bc: 0x7F, hl: DATA }).hl, DATA + 1);
}

#[test]
fn entry_20b1_writes_d_on_each_drq_until_b_or_the_command_ends() {
    let mut rig = with_drq_up();
    assert_eq!(rig.enter(0x20B1, registers! { bc: 0x0A3F, de: 0x4400 }).bc, 0x003F);
    assert_eq!((rig.t_states, rig.read_port(TRACK)), (10 * 55 + 5, 0x44));

    let mut rig = Rig::new();
    rig.start_seek(1);
    let after = rig.enter(0x20B1, registers! { bc: 0x0A5F });
    assert_eq!((after.bc, after.af & SIGN), (0x0A5F, SIGN));
    rig.enter(0x20B8, registers! { bc: 0x015F, de: 0x0900 });
    assert_eq!(rig.read_port(SECTOR), 9);
}

#[test]
fn the_gates_return_at_once() {
    let mut rig = Rig::new();
    let gates = [(0x3D2D, 22), (0x3D2E, 18), (GATE, 14), (0x3D30, 10), (0x3D96, 14), (0x3D97, 10)];
    for (gate, t_states) in gates {
        assert_eq!(rig.call(gate, &[], registers! { af: 0x12D7 }).af, 0x12D7);
        assert_eq!(rig.t_states, t_states, "{gate:04X}");
    }
}

#[test]
fn block_copies_read_the_rom() {
    let mut rig = Rig::new();
    rig.enter(0x180D, registers! { hl: 0x0370, de: DATA, bc: 5 });
    assert_eq!(rig.memory(DATA, 5), b"5.04T");

    rig.start(0x3D5A, &[], registers! { hl: 0x0368, de: DATA, bc: 3 });
    rig.machine.run_until(0x5C92, 2).unwrap();
    assert_eq!(rig.memory(DATA, 3), b"DOS");
    assert_eq!(rig.memory(STACK - 6, 4), [0x2F, 0x3D, 0x67, 0x3D]);
    rig.enter(0x3D67, registers! {});
}

#[test]
fn scraps_do_their_one_thing() {
    let mut rig = Rig::new();
    assert_eq!(rig.enter(0x022E, registers! { hl: DATA, de: 0x1234 }).hl, DATA + 1);
    assert_eq!(rig.machine.peek_word(DATA), 0x1234);
    assert_eq!(high(rig.enter(0x3E0F, registers! { hl: 0x0368 }).af), b'D');
    assert_eq!(high(rig.call(0x3D46, &[], registers! {}).af), 1);

    let before = registers! { af: 0x77D7, de: 0x0100, hl: DATA };
    assert_eq!(rig.enter(0x2399, before).af, 0x77D7);
    assert_eq!(rig.enter(0x1D73, registers! { af: 0x00D7, hl: DATA }).af, 0x77D7);
    assert_eq!(rig.enter(0x1DB7, before).hl, DATA - 1);
    assert_eq!(rig.enter(0x1BC6, before).de, 0x00FF);
    for (entry, target) in [(0x3D64, 0x5C92), (0x1C4B, 0xC303)] {
        rig.start(GATE, &[entry], before);
        rig.machine.run_until(target, 2).unwrap();
        assert_eq!(rig.machine.registers().sp, STACK - 2);
    }
}

#[test]
fn entries_3e08_and_3e11_read_the_current_drive_s_bytes() {
    let mut rig = Rig::new();
    rig.insert(2, blank_disk(), false);
    rig.function(0x01, registers! { af: 2 << 8 });
    for (entry, table) in [(0x3E08, 0x5CFA), (0x3E11, 0x5CC8)] {
        rig.machine.poke(table, &[8, 9, 10, 11]);
        let after = rig.enter(entry, registers! { bc: 0x1234 });
        assert_eq!((high(after.af), after.bc, after.de, after.hl), (10, 0x1234, table, table + 2));
    }
}

#[test]
fn entry_3eaa_turns_a_logical_track_into_a_cylinder_and_a_side() {
    let mut rig = Rig::new();
    rig.enter(0x1FEB, registers! {});
    let after = rig.enter(0x3EAA, registers! { bc: 0x090C });
    assert_eq!((high(after.af), after.bc, rig.head().1), (6, 0x0906, 0));
    assert_eq!((rig.enter(0x3EAA, registers! { bc: 0x090D }).bc, rig.head().1), (0x0906, 1));
}

#[test]
fn entry_3da6_waits_for_the_command_that_is_running() {
    let mut rig = Rig::new();
    rig.start_seek(20);
    let after = rig.enter(0x3DA6, registers! { hl: DATA });
    assert_eq!((high(after.af), after.hl, rig.head().0), (0x80, DATA, 20));
}

#[test]
fn probe_bytes_say_5_04t() {
    let rom = rom_under_test();
    #[rustfmt::skip]
    let probes = [
        (0x2A09, 0x74), (0x0368, 0x44), (0x02B0, 0x06), (0x02B1, 0x03), (0x1FF3, 0xD3),
        (0x2A53, 0xED), (0x1FFD, 0xF3), (0x3DAD, 0x3E), (0x3EB5, 0xDB), (0x20AA, 1), (0x0007, 1),
    ];
    assert_eq!(probes.map(|(address, _)| (address, rom[address])), probes);
    assert_eq!(&rom[0x0370..0x0375], b"5.04T");
    assert!(rom[0x3900..=0x3C00].iter().all(|&byte| byte == 0xFF));
}

#[test]
fn a_mode_1_interrupt_under_the_dos_counts_no_frame() {
    let mut rig = Rig::new();
    let frames = rig.machine.peek(0x5C78);
    assert!(rig.enter(0x3DFD, registers! { iff1: true, iff2: true }).iff1);
    assert_eq!(rig.machine.peek(0x5C78), frames);
    assert!(rig.enter(0x0038, registers! {}).iff1);
}
