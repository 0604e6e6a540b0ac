//! The entries that find, read, write, test and format sectors.

use crate::registers;
use crate::rig::*;

const NOT_READY: u16 = 0x5CCD;
const DIRECTION: u16 = 0x5CCE;
const BAD_SECTORS: u16 = 0x5CD6;
const SKIP_TEST: u16 = 0x5CD8;
const ORDERS: u16 = 0x5CE6;

#[test]
fn entry_2f1b_reads_a_sector_and_leaves_interrupts_off() {
    let mut rig = Rig::new();
    let after = rig.enter(0x2F1B, registers! { de: 4, hl: DATA, iff1: true });
    assert_eq!(rig.memory(DATA, 256), rig.sectors(20, 1));
    assert_eq!((after.af & (0xFF00 | ZERO), after.bc & 0xFF), (ZERO, 0x7F));
    assert_eq!((after.de, after.hl, after.iff1), (0x1404, DATA, false));

    rig.write_port(SECTOR, 7);
    rig.enter_with(0x2F22, &[DATA], registers! { hl: DATA, de: 0x0100 });
    assert_eq!(rig.memory(DATA, 256), rig.sectors(22, 1));
}

#[test]
fn entry_2f1b_never_returns_from_a_missing_sector() {
    let mut rig = Rig::new();
    rig.start(GATE, &[0x2F1B], registers! { de: 16, hl: DATA });
    assert!(rig.machine.run_until(STOP, 1100).is_err());
    assert!(!rig.panel().busy, "it has stopped trying");
}

#[test]
fn entry_2d73_writes_a_sector_and_2d87_checks_the_status() {
    let mut rig = Rig::new();
    rig.machine.poke(DATA, &pattern(256, 8));
    let after = rig.enter(0x2D73, registers! { de: 4, hl: DATA });
    assert_eq!((rig.sectors(20, 1), after.de, after.hl), (pattern(256, 8), 0x1404, DATA));
    assert_eq!(rig.enter(0x2D87, registers! {}).af & ZERO, ZERO);
}

#[test]
fn entry_2090_reads_a_sector_and_steps_past_the_end_marker() {
    for (entry, marker) in [(0x2090, 0x20AA), (0x2091, 0x0007), (0x2093, 0x20AA)] {
        let mut rig = Rig::new();
        rig.machine.poke(BAD_SECTORS, &[0]);
        rig.write_port(SECTOR, 3);
        let after =
            rig.enter_with(entry, &[marker], registers! { af: 0x8000, bc: 0x17F, hl: DATA });
        assert_eq!(rig.memory(DATA, 256), rig.sectors(18, 1), "{entry:04X}");
        assert_eq!((after.hl, after.iff1, rig.machine.peek(BAD_SECTORS)), (marker + 1, true, 0));
    }
}

#[test]
fn entries_2090_and_2099_count_a_failure_in_5cd6() {
    let mut rig = Rig::new();
    rig.machine.poke(BAD_SECTORS, &[5]);
    rig.write_port(SECTOR, 30);
    rig.enter_with(0x2090, &[0x20AA], registers! { bc: 0x017F, hl: DATA });
    assert_eq!(rig.machine.peek(BAD_SECTORS), 6);
    rig.enter_with(0x2099, &[0x20AA, 0x017F], registers! {});
    assert_eq!(rig.machine.peek(BAD_SECTORS), 7);
}

#[test]
fn entry_3f33_gives_the_status_in_b() {
    let mut rig = Rig::new();
    assert_eq!(rig.enter(0x3F33, registers! { bc: 0xFF00 }).af & (0xFF00 | ZERO), ZERO);
    assert_eq!(rig.t_states, 33);

    rig.protect(true);
    rig.write_port(COMMAND, 0xD0);
    rig.write_port(SECTOR, 0x0A);
    let after = rig.enter(0x3F33, registers! { de: 0x0100 });
    let protected_loaded_on_track_0 = 0x64;
    assert_eq!((high(after.bc) & !2, after.af & ZERO), (protected_loaded_on_track_0, ZERO));
}

#[test]
fn entry_3f33_retries_the_sector_in_the_variables_while_d_lasts() {
    let mut rig = Rig::new();
    rig.machine.poke(0x5CFE, &[0x80, 6, 0x00, high(DATA)]);
    rig.write_port(COMMAND, 0xD0);
    assert_eq!(high(rig.enter(0x3F33, registers! { de: 0x0300 }).de), 2);
    assert_eq!(rig.memory(DATA, 256), rig.sectors(22, 1));
}

#[test]
fn entries_3f0e_and_3f0a_move_the_sector_in_the_variables() {
    let mut rig = Rig::new();
    rig.enter(0x3F02, registers! { af: 0x0500 });
    rig.enter(0x3F06, registers! { hl: DATA });
    assert!(rig.enter(0x3F0E, registers! {}).iff1);
    assert_eq!(rig.memory(DATA, 256), rig.sectors(21, 1));
    rig.machine.poke(DATA, &pattern(256, 77));
    rig.enter(0x3F0A, registers! {});
    assert_eq!(rig.sectors(21, 1), pattern(256, 77));
}

#[test]
fn the_head_is_found_from_an_id_whatever_the_track_register_says() {
    let mut rig = Rig::new();
    rig.enter(0x3E63, registers! { af: 13 << 8 });
    assert_eq!((rig.head(), rig.read_port(TRACK)), ((6, 1), 6));
    rig.assert_took_about(2 * PAUSE + 36 * MILLISECOND);

    rig.write_port(TRACK, 50);
    assert_eq!((high(rig.enter(0x3EB5, registers! {}).hl), rig.head()), (6, (6, 1)));
    assert_eq!((high(rig.enter(0x3EB2, registers! {}).hl), rig.head()), (6, (6, 0)));
    rig.enter(0x1E36, registers! {});
    assert_eq!(rig.read_port(TRACK), 6);
}

#[test]
fn entries_3dcb_and_3dc8_select_a_drive() {
    let mut rig = Rig::new();
    rig.insert(2, blank_disk(), false);
    rig.enter(0x3DCB, registers! { af: 0x0200 });
    assert_eq!((rig.panel().drive, rig.machine.peek(0x5CF6)), (2, 2));
    rig.enter(0x3DC8, registers! {});
    assert_eq!(rig.panel().drive, 0);
}

#[test]
fn every_way_into_the_transfer_reads_across_a_track() {
    for entry in [0x1E3D, 0x1E64, 0x1E67, 0x1E6B, 0x1E75] {
        let mut rig = Rig::new();
        let in_de = entry < 0x1E6B;
        rig.machine.poke(NEXT_SECTOR, if in_de { &[0, 0] } else { &[15, 1] });
        rig.machine.poke(DIRECTION, &[if entry < 0x1E67 { 0xFF } else { 0 }]);
        let de = if in_de { 0x010F } else { 0 };
        let after = rig.enter(entry, registers! { bc: 0x0200, de: de, hl: DATA });
        assert_eq!(rig.memory(DATA, 512), rig.sectors(31, 2), "{entry:04X}");
        assert_eq!((after.hl, after.iff1), (DATA + 512, true));
        assert_eq!(rig.machine.peek_word(NEXT_SECTOR), 0x0201);
    }
}

#[test]
fn every_way_into_the_transfer_writes() {
    for entry in [0x1E4D, 0x1E62, 0x1E64] {
        let mut rig = Rig::new();
        rig.machine.poke(DATA, &pattern(512, 5));
        rig.enter(entry, registers! { af: 0xFF00, bc: 0x0200, de: 0x090F, hl: DATA });
        assert_eq!(rig.sectors(9 * 16 + 15, 2), pattern(512, 5), "{entry:04X}");
    }
}

#[test]
fn entry_2740_stores_the_status_and_waits_for_a_stopped_motor() {
    let mut rig = Rig::new();
    rig.machine.poke(BAD_SECTORS, &[0, 0, 1]);
    rig.write_port(COMMAND, 0xD0);
    assert_eq!(high(rig.enter(0x2740, registers! { de: 0x0300 }).de), 3);
    assert_eq!((rig.machine.peek(NOT_READY) & !2, rig.head().0), (0x24, 3));
    assert!(rig.t_states < 20 * MILLISECOND);
    assert_eq!(rig.machine.peek(RESULT), 0);

    rig.idle(200);
    rig.machine.poke(BAD_SECTORS, &[1]);
    rig.enter(0x2740, registers! { de: 0x0300 });
    rig.assert_took_about(896 * MILLISECOND);
    assert_eq!((rig.machine.peek(NOT_READY) & 0x80, rig.machine.peek(RESULT)), (0x80, 7));
}

#[test]
fn entry_2076_test_reads_a_track_unless_told_not_to() {
    let mut rig = Rig::new();
    rig.machine.poke(BAD_SECTORS, &[0, 0, 1]);
    rig.machine.poke(ORDERS + 2, &0x1FBA_u16.to_le_bytes());
    rig.enter(0x2076, registers! {});
    assert_eq!(rig.t_states, 56);

    rig.machine.poke(SKIP_TEST, &[0]);
    rig.enter(0x2076, registers! { bc: 0x7F });
    let read = &rig.machine.beta().unwrap().counters().sectors_read;
    assert_eq!(read.iter().filter(|place| place.side == 1).count(), 16);
    assert_eq!(rig.machine.peek(BAD_SECTORS), 0);
}

#[test]
fn entry_1ffd_formats_a_track_in_the_order_named() {
    // The sector that follows sector 1 tells the order.
    for (order, second) in [(0x1FB9_u16, 9), (0x325A, 2)] {
        let mut rig = Rig::new();
        rig.enter(0x3E63, registers! { af: 2 << 8 });
        rig.machine.poke(BAD_SECTORS, &[0, 0, 0]);
        rig.machine.poke(ORDERS, &[order.to_le_bytes(), (order + 1).to_le_bytes()].concat());
        rig.enter(0x1FFD, registers! { de: 1 });
        assert_eq!((rig.sectors(32, 16), rig.machine.peek(BAD_SECTORS)), (vec![0; 4096], 0));

        rig.enter(0x2F1B, registers! { hl: DATA });
        rig.write_port(COMMAND, 0xC0);
        rig.enter(0x3FE5, registers! { bc: 0x7F, hl: DATA });
        assert_eq!(rig.memory(DATA, 4), [1, 0, second, 1]);
    }
}

#[test]
fn entry_2e9f_resumes_a_snapshot() {
    let mut rig = Rig::new();
    let [r, i_and_iff2] = [0x5500, 0xFE04];
    let alternates = [0xA1A2, 0xB1B2, 0xC1C2, 0xD1D2];
    let main = [0xE1E2, 0xF1F2, 0x1112, 0x2122, 0x3132, 0x4142, STOP];
    let words = [&[r, i_and_iff2][..], &alternates, &main].concat();
    rig.machine.poke(0xA000, &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>());
    rig.machine.poke(0x4010, &[0x83, 0x3C]);
    rig.machine.poke(0x5B08, &[0xEE]);
    rig.machine.poke(0x5B5C, &[0x13]);
    rig.machine.poke(0x5C48, &[2 << 3]);

    let cpu = rig.call(GATE, &[0xA000, 0x0302, 0x2E9F], registers! {});

    assert_eq!([cpu.af_alt, cpu.hl_alt, cpu.de_alt, cpu.bc_alt], alternates);
    assert_eq!([cpu.iy, cpu.ix, cpu.hl, cpu.de, cpu.bc, cpu.af, cpu.pc], main);
    assert_eq!((cpu.sp, cpu.i, cpu.iff1), (0xA01A, 0xFE, true));
    assert_eq!(rig.memory(0x4000, 256), rig.sectors(50, 1));
    let state = rig.machine.snapshot();
    assert_eq!((state.border, state.port_7ffd), (2, 0x13));
}
