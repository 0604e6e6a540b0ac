//! The Magic button, and resuming what it saves.

use zxsnake::spectrum::{Model, Registers};

use crate::boot::enter_line;
use crate::rig::*;

const LOOP: u16 = STOP + 1;

/// A processor in a loop, with something in every register.
pub fn running(rig: &mut Rig, im: u8) -> Registers {
    #[rustfmt::skip]
    let registers = Registers {
        af: 0x1122, bc: 0x3344, de: 0x5566, hl: 0x7788, ix: 0x0304, iy: 0x0506,
        af_alt: 0x99AA, bc_alt: 0xBBCC, de_alt: 0xDDEE, hl_alt: 0xF102,
        sp: 0xA000, pc: LOOP, i: 0x3F, im, ..Registers::default()
    };
    rig.machine.poke(LOOP, &[0x18, 0xFE]);
    rig.machine.poke(0x4000, &pattern(0x1B00, 3));
    rig.machine.set_registers(registers);
    registers
}

/// Runs to the program's loop, which must find these registers and its screen.
pub fn assert_resumes(rig: &mut Rig, registers: Registers) {
    rig.machine.run_until(LOOP, 1500).unwrap();
    assert_eq!(Registers { r: 0, ..rig.machine.registers() }, registers);
    assert!(rig.memory(0x4000, 0x1B00) == pattern(0x1B00, 3));
}

/// Resets, and types `GO TO "name" CODE`.
pub fn go_to(rig: &mut Rig, name: &str) {
    let mut disk = rig.eject();
    disk.remove(&disk.find("boot", b'B').unwrap());
    rig.insert(0, disk, false);
    rig.machine.reset_into_dos();
    enter_line(rig, &format!("GO TO \"{name}\" CODE"));
}

#[test]
fn the_button_saves_the_machine_as_a_file_that_go_to_resumes() {
    let mut rig = Rig::new();
    let mut state = rig.machine.snapshot();
    state.ram[6] = [6; _];
    rig.machine.load_snapshot(&state).unwrap();
    let registers = running(&mut rig, 1);
    rig.machine.press_magic_button().unwrap();
    assert_resumes(&mut rig, registers);

    let file = rig.file("@", b'C');
    assert_eq!((file.start, file.length, file.sectors()), (0xA000 - 26, 0, 192));
    assert_eq!(file.data()[0x6000 - 6..0x6000], [0x44, 0x33, 0x22, 0x11, 0x01, 0x80]);
    let names: Vec<_> = rig.disk().files()[3..].iter().map(|file| file.name.to_string()).collect();
    let has_banks = model() != Model::Sinclair48;
    assert_eq!(names, if has_banks { &["@", "@6", "@8"][..] } else { &["@"] });
    assert_eq!(rig.disk().check(), []);

    go_to(&mut rig, "@");
    assert_resumes(&mut rig, registers);
    assert!(!has_banks || rig.machine.snapshot().ram[6] == [6; _]);
}
