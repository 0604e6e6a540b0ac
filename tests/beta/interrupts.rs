//! INTRQ, and the Force interrupt command.

use crate::rig::*;

fn intrq(rig: &mut Rig) -> bool {
    rig.get(SYSTEM) & INTRQ != 0
}

#[test]
fn a_status_read_or_a_new_command_clears_intrq() {
    let mut rig = Rig::new();
    for clear in [|rig: &mut Rig| _ = rig.get(STATUS), |rig: &mut Rig| rig.set(COMMAND, SEEK)] {
        rig.set(COMMAND, RESTORE);
        rig.wait_millis(1);
        assert!(intrq(&mut rig) && intrq(&mut rig));

        clear(&mut rig);

        assert!(!intrq(&mut rig));
    }
}

#[test]
fn other_commands_are_ignored_while_busy() {
    let mut rig = Rig::new();
    rig.set(DATA, 20);
    rig.set(COMMAND, SEEK);
    rig.wait_millis(30);

    rig.run(RESTORE);

    assert_eq!(rig.beta.panel().cylinder, 20);
}

#[test]
fn d0_stops_a_seek_where_it_is_without_an_interrupt() {
    let mut rig = Rig::new();
    rig.set(DATA, 20);
    rig.set(COMMAND, SEEK);
    rig.wait_millis(27);

    rig.set(COMMAND, STOP);
    rig.wait_millis(500);

    assert!(!intrq(&mut rig));
    assert_eq!((rig.get(STATUS) & BUSY, rig.beta.panel().cylinder), (0, 5));
}

#[test]
fn d0_keeps_the_status_of_a_busy_command_and_gives_type_1_status_when_idle() {
    let mut rig = Rig::new();
    rig.seek(1);
    rig.set(SECTOR, 5);
    rig.set(COMMAND, READ_SECTOR);
    rig.wants_service();
    rig.wait_millis(1);
    rig.get(DATA);

    rig.set(COMMAND, STOP);
    assert_eq!(rig.get(STATUS), LOST_DATA);
    rig.set(COMMAND, STOP);
    assert_eq!(rig.get(STATUS), HEAD_LOADED);
}

#[test]
fn d8_interrupts_at_once_and_holds_until_d0() {
    let mut rig = Rig::new();

    rig.set(COMMAND, 0xD8);
    rig.get(STATUS);
    assert!(intrq(&mut rig));

    rig.set(COMMAND, STOP);
    assert!(!intrq(&mut rig));
}

#[test]
fn d4_interrupts_at_every_index_pulse() {
    let mut rig = Rig::new();
    assert_eq!(rig.run(0xD4) & INDEX, INDEX);

    assert_millis(rig.timed(|rig| _ = rig.finish()), 200.0, 0.01);
}

#[test]
fn d2_interrupts_when_the_motor_stops() {
    let mut rig = Rig::new();

    assert_eq!(rig.run(0xD2) & NOT_READY, NOT_READY);
}

#[test]
fn the_stray_force_interrupts_of_tr_dos_do_not_disturb_the_next_commands() {
    for stray in 0xD8..=0xDF {
        let mut rig = Rig::cold(Default::default());
        rig.set(COMMAND, stray);

        rig.seek(40);

        assert_eq!(rig.read_sector(1), (pattern(40, 0, 1).to_vec(), 0));
    }
}
