//! Text arrives as the right keys, whoever is waiting for it.

use zxsnake::spectrum::{Machine, Model};

use crate::rig::{MODELS, assert_shows, enter};

#[test]
fn a_program_is_typed_and_run_on_every_model() {
    for model in MODELS {
        let mut machine = Machine::bare(model);
        enter(&mut machine, "10 FOR i=1 TO 3: IF i<>2 THEN PRINT i*111;CHR$ 65;\n20 NEXT i\nRUN\n");
        assert_shows(&machine, "111A333A");
    }
}

#[test]
fn a_saved_program_loads_again() {
    for model in MODELS {
        let mut machine = Machine::bare(model);
        enter(&mut machine, "10 PRINT 6*7\nSAVE \"x\" LINE 10\ny");
        machine.run_frames(50);
        let tape = machine.take_saved_tape();
        let mut other = Machine::bare(model);
        other.insert_tape(tape);
        other.autoload_tape();
        other.run_frames(20);
        assert_shows(&other, "42");
    }
    assert!(Model::Pentagon.has_128k());
}
