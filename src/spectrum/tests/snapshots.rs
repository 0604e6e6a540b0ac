//! A machine's state goes out and comes back whole.

use crate::spectrum::clock::TStates;
use crate::spectrum::{AyState, Config, Machine, Model, Registers, Snapshot, SnapshotError};

use super::rig::*;

/// A state in which no two registers or banks are alike.
fn distinctive(model: Model, sp: u16) -> Snapshot {
    let mut state = Snapshot::new(model);
    state.registers = Registers {
        af: 0x0102,
        bc: 0x0304,
        de: 0x0506,
        hl: 0x0708,
        af_alt: 0x090A,
        bc_alt: 0x0B0C,
        de_alt: 0x0D0E,
        hl_alt: 0x0F10,
        ix: 0x1112,
        iy: 0x1314,
        sp,
        pc: 0x9ABC,
        i: 0x15,
        r: 0x96,
        iff1: true,
        iff2: true,
        im: 2,
    };
    (state.border, state.frame_position) = (5, 4000);
    let banks = if model.has_128k() { (0..8).collect() } else { vec![5, 2, 0] };
    for bank in banks {
        state.ram[bank] = std::array::from_fn(|offset| (offset % 251 + bank) as u8);
    }
    if model.has_128k() {
        state.port_7ffd = 0x2A;
        state.ay = AyState { selected: 3, registers: std::array::from_fn(|index| index as u8) };
    }
    state
}

#[test]
fn what_goes_in_comes_out_wherever_the_stack_is() {
    for (model, core) in BOARDS {
        for sp in [0xBF00, 0x9ABD, 0x4001, 0x2000, 0x0001, 0x0000] {
            let state = distinctive(model, sp);
            let mut machine = bare(model, core);
            machine.load_snapshot(&state).unwrap();
            let rom = machine.peek_bytes(0, 0x4000);
            for _ in 0..2 {
                let back = machine.snapshot();
                assert!(back.frame_position.abs_diff(4000) <= 12, "{back:?}");
                assert_eq!(Snapshot { frame_position: 4000, ..back }, state, "SP {sp:04X}");
            }
            assert!(machine.peek_bytes(0, 0x4000) == rom);
        }
    }
}

#[test]
fn taking_snapshots_costs_the_program_no_interrupt() {
    const FRAMES: u16 = 0x5C78;
    for (model, core) in BOARDS {
        let mut machine = bare(model, core);
        machine.run_frames(100);
        let before = machine.peek_word(FRAMES);
        for _ in 0..20 {
            machine.snapshot();
            machine.run_frame();
        }
        assert_eq!(machine.peek_word(FRAMES) - before, 20, "{model:?} on {core:?}");
    }
}

#[test]
fn a_48k_program_resumes_on_every_model() {
    let mut machine = Machine::bare(Model::Sinclair48);
    enter(&mut machine, "LET a=6: PAUSE 0: PRINT a*7\n");
    let state = machine.snapshot();
    for (model, core) in BOARDS {
        let mut other = bare(model, core);
        other.load_snapshot(&state).unwrap();
        enter(&mut other, "x");
        assert_shows(&other, "42");
    }
}

#[test]
fn a_program_saved_in_mid_frame_is_not_interrupted_early() {
    for (model, core) in BOARDS {
        // INC HL; JR back: 18 T-states a count.
        let mut state = program(model, &[0x23, 0x18, 0xFD]);
        (state.registers.iff1, state.registers.iff2) = (true, true);
        state.frame_position = model.frame_t_states() - 1800;
        let mut machine = bare(model, core);
        machine.load_snapshot(&state).unwrap();
        machine.run_until(0x0039, 2).unwrap();
        assert_eq!(machine.registers().hl, 100, "{model:?} on {core:?}");
    }
}

#[test]
fn a_snapshot_that_needs_more_than_the_machine_has_is_refused() {
    let mut machine = starting(Config::new(Model::Sinclair48), &STAY);
    assert_eq!(
        machine.load_snapshot(&Snapshot::new(Model::Pentagon)),
        Err(SnapshotError::Needs128K)
    );
    let in_dos = Snapshot { dos_paged: true, ..Snapshot::new(Model::Sinclair48) };
    assert_eq!(machine.load_snapshot(&in_dos), Err(SnapshotError::NeedsDos));
    assert_eq!(machine.pc(), ORIGIN);
}

#[test]
fn looking_at_our_own_core_changes_nothing() {
    for model in MODELS {
        let mut machine = Machine::bare(model);
        machine.run_frames(100);
        let before = machine.state();
        machine.registers();
        machine.snapshot();

        assert!(before.is_some() && machine.state() == before, "{model:?}");
    }
}

#[test]
fn a_state_from_the_middle_of_a_frame_has_the_same_future_in_any_machine() {
    for model in MODELS {
        let mut machine = Machine::bare(model);
        machine.type_text("BORDER 2: FLASH 1: PRINT RND\n").unwrap();
        machine.run_frames(120);
        machine.run_to(TStates(30_001));
        let mut other = Machine::bare(Model::Sinclair128);
        other.restore(machine.state().unwrap());
        machine.run_frames(300);
        other.run_frames(300);

        assert_shows(&other, "0 OK");
        assert!(other.state() == machine.state() && other.picture() == machine.picture());
    }
}
