use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::spectrum::{BANK_SIZE, JoystickKind, Model, Registers, Snapshot, SnapshotFile};

/// A header in which each byte is its own offset, so that a field read from the wrong place shows.
fn counting(length: u8) -> Vec<u8> {
    (0..length).collect()
}

#[test]
fn a_48k_sna_resumes_at_the_address_on_its_stack() {
    let mut file = counting(27);
    file[19] = 4;
    file[23..].copy_from_slice(&[0x00, 0x80, 2, 5]);
    file.resize(49_179, 0);
    file[27 + 0x4000..][..2].copy_from_slice(&[0x34, 0x12]);
    let snapshot = read_sna(&file).unwrap().value.snapshot;
    #[rustfmt::skip]
    let expected = Registers {
        i: 0, hl_alt: 0x0201, de_alt: 0x0403, bc_alt: 0x0605, af_alt: 0x0807, hl: 0x0A09,
        de: 0x0C0B, bc: 0x0E0D, iy: 0x100F, ix: 0x1211, r: 20, af: 0x1615, sp: 0x8002,
        pc: 0x1234, iff1: true, iff2: true, im: 2,
    };
    assert_eq!(
        (snapshot.model, snapshot.registers, snapshot.border),
        (Model::Sinclair48, expected, 5)
    );

    file[25] = 3;
    assert!(matches!(read_sna(&file), Err(FormatError::Damaged { .. })));
}

#[test]
fn a_128k_sna_fills_every_bank_whichever_is_paged() {
    for (paged, others) in [(3, &[0, 1, 4, 6, 7][..]), (5, &[0, 1, 3, 4, 6, 7])] {
        let banks = |banks: &[u8]| banks.iter().flat_map(|&n| [n; BANK_SIZE]).collect::<Vec<_>>();
        let file = [vec![0; 27], banks(&[5, 2, paged]), vec![1, 0x80, paged, 0], banks(others)];
        let snapshot = read_sna(&file.concat()).unwrap().value.snapshot;
        assert_eq!(snapshot.ram.map(|bank| bank[9]), [0, 1, 2, 3, 4, 5, 6, 7]);
        assert_eq!((snapshot.model, snapshot.registers.pc), (Model::Sinclair128, 0x8001));
    }
}

#[test]
fn a_version_1_z80_is_expanded_to_48k() {
    let mut file = counting(30);
    file[12] = 0x20 | 3 << 1 | 1;
    file[28] = 0;
    file.extend([0xED, 0xED, 192, 9].repeat(256));
    file.extend([0, 0xED, 0xED, 0]);
    let snapshot = read_z80(&file).unwrap().value.snapshot;
    #[rustfmt::skip]
    let expected = Registers {
        af: 0x0001, bc: 0x0302, hl: 0x0504, pc: 0x0706, sp: 0x0908, i: 10, r: 0x8B, de: 0x0E0D,
        bc_alt: 0x100F, de_alt: 0x1211, hl_alt: 0x1413, af_alt: 0x1516, iy: 0x1817, ix: 0x1A19,
        iff1: true, iff2: false, im: 1,
    };
    assert_eq!(
        (snapshot.registers, snapshot.border, snapshot.peek(0xFFFF)),
        (expected, 3, Some(9))
    );
}

fn paged_z80(extension: u8, hardware: u8, pages: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 32 + usize::from(extension)];
    (file[30], file[34]) = (extension, hardware);
    for &page in pages {
        file.extend([0xFF, 0xFF, page]);
        file.extend([page; BANK_SIZE]);
    }
    file
}

#[test]
fn hardware_3_is_a_128k_in_version_2_and_a_48k_in_version_3() {
    let version_2 = read_z80(&paged_z80(23, 3, &[10, 9, 8, 7, 6, 5, 4, 3])).unwrap().value.snapshot;
    assert_eq!(version_2.model, Model::Sinclair128);
    assert_eq!(version_2.ram.map(|bank| bank[0]), [3, 4, 5, 6, 7, 8, 9, 10]);

    let version_3 = read_z80(&paged_z80(54, 3, &[0, 4, 5, 8])).unwrap().value.snapshot;
    assert_eq!(version_3.model, Model::Sinclair48);
    assert_eq!([0x4000, 0x8000, 0xC000].map(|address| version_3.peek(address).unwrap()), [8, 4, 5]);
}

#[test]
fn a_z80_tells_of_its_keyboard_its_joystick_and_what_is_plugged_in() {
    let mut file = paged_z80(54, 1, &[4, 5, 8]);
    (file[29], file[37], file[38], file[39]) = (0b0100_0101, 0b100, 7, 0x5A);

    let Loaded { value, warnings } = read_z80(&file).unwrap();

    assert!(value.hardware.issue_2 && value.hardware.ay);
    assert_eq!((value.snapshot.ay.selected, value.snapshot.ay.registers[0]), (7, 0x5A));
    assert_eq!((value.joystick, value.snapshot.registers.im), (Some(JoystickKind::Kempston), 1));
    assert_eq!(warnings, ["it was made with an Interface 1, which zxsnake does not emulate"]);
    assert_eq!(read_z80(&write_z80(&value)).unwrap().value.hardware, value.hardware);
}

#[test]
fn an_sna_is_written_as_it_was_read() {
    for (length, paged) in [(49_179, 0), (131_103, 3), (147_487, 5)] {
        let mut file = counting(27);
        (file[19], file[24], file[25], file[26]) = (4, 0x80, 2, 5);
        file.extend((27..length).map(|at| ((at - 27) % BANK_SIZE % 251) as u8));
        if let Some(ports) = file.get_mut(49_181..49_183) {
            ports.copy_from_slice(&[paged, 0]);
        }
        assert!(write_sna(&read_sna(&file).unwrap().value.snapshot) == Some(file));
    }
    let registers = Registers { sp: 0x4001, ..Registers::default() };
    assert!(write_sna(&Snapshot { registers, ..Snapshot::new(Model::Sinclair48) }).is_none());
}

#[test]
fn a_z80_that_cannot_run_says_why() {
    let refusal = |file: Vec<u8>| read_z80(&file).unwrap_err().to_string();
    assert!(refusal(paged_z80(54, 10, &[3])).contains("Scorpion"));
    assert!(refusal(paged_z80(54, 0, &[4, 8])).contains("memory is missing"));
    assert!(refusal(paged_z80(54, 0, &[4, 5, 8])[..40_000].to_vec()).contains("cut short"));
}

#[test]
fn a_written_z80_reads_back_the_same_on_every_model() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for model in [Model::Sinclair48, Model::Sinclair128, Model::Pentagon] {
        let mut snapshot = Snapshot::new(model);
        // One bank that packs, one with every arrangement of EDs, and one that does not pack.
        snapshot.ram[2].fill_with(|| [0, 0, 0, 0, 0, 0, 0, 0, 0, 0xED][rng.random_range(0..10)]);
        snapshot.ram[0].fill_with(|| rng.random());
        #[rustfmt::skip]
        let registers = Registers {
            af: 1, bc: 2, de: 3, hl: 4, af_alt: 5, bc_alt: 6, de_alt: 7, hl_alt: 8, ix: 9, iy: 10,
            sp: 11, pc: 12, i: 13, r: 0x8E, iff1: false, iff2: true, im: 2,
        };
        (snapshot.registers, snapshot.border, snapshot.frame_position) = (registers, 6, 40_000);
        if model.has_128k() {
            (snapshot.port_7ffd, snapshot.ay.selected, snapshot.ay.registers[15]) = (0x17, 7, 1);
        }
        assert_eq!(
            read_z80(&write_z80(&snapshot.clone().into())).unwrap().value.snapshot,
            snapshot
        );
    }
}

#[test]
fn fuzzed_snapshots_survive_being_written_as_z80() {
    let mut version_1 = counting(30);
    version_1[12] = 0x20;
    version_1.extend([0xED, 0xED, 192, 9].repeat(256));
    let version_3 = write_z80(&Snapshot::new(Model::Pentagon).into());
    let samples =
        [version_1, paged_z80(23, 0, &[4, 5, 8]), version_3, vec![0; 49_179], vec![0; 131_103]];
    crate::fuzz::run(&samples, |bytes| {
        for Loaded { value, .. } in [read_z80(bytes), read_sna(bytes)].into_iter().flatten() {
            let expected = Snapshot { dos_paged: false, ..value.snapshot };
            assert_eq!(
                read_z80(&write_z80(&SnapshotFile { snapshot: expected.clone(), ..value }))
                    .unwrap()
                    .value
                    .snapshot,
                expected
            );
        }
    });
}
