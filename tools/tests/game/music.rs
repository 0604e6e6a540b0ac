//! The 128K edition's music, as the AY's registers show it.

use zxsnake::spectrum::Registers;

use crate::battle::{sample, start_seeded_battle};
use crate::player::Player;

const VOLUMES: std::ops::Range<usize> = 8..11;
const TWO_MINUTES: usize = 2 * 60 * 50;

fn chip(player: &mut Player) -> [u8; 16] {
    player.machine.snapshot().ay.registers
}

/// For each of so many frames, whether any channel sounds.
fn sounding(player: &mut Player, frames: u32) -> Vec<bool> {
    let frame = |_| {
        player.machine.run_frame();
        chip(player)[VOLUMES] != [0; 3]
    };
    (0..frames).map(frame).collect()
}

/// Has the player write a tune from its beginning as fast as it can, and gives the registers after
/// each of its frames, as read back from the AY.
fn writes(tune: u8, frames: usize) -> Vec<[u8; 12]> {
    const BATCH: usize = 500;
    const DUMP: u16 = 0x4000;
    let mut player = Player::banked(&[]);
    let mut asm = tools::asm::Asm::new(0x5B00);
    let [wanted, frame, page] =
        ["tune_wanted", "music_frame", "page_code"].map(|l| player.address(l));
    {
        use tools::asm::*;
        z80! {
            /// Destroys: everything
            proc dump
                call {page}
                ld a,{tune} : ld ({wanted}),a
                ld hl,DUMP : ld de,BATCH
                repeat {
                    push de : push hl
                    call {frame}
                    pop hl : pop de
                    xor a
                    repeat {
                        ld bc,0xFFFD : out (c),a
                        ini
                        inc a : cp 12
                    } until z
                    dec de
                    ld a,d : or e
                } until z
                ret
        }
    }
    player.machine.poke(0x5B00, &asm.finish().unwrap().bytes);
    let registers = Registers { pc: 0x5B00, sp: 0x5C00, ..Registers::default() };
    let batch = |_| {
        player.machine.call(registers, 100).unwrap();
        player.machine.peek_bytes(DUMP, 12 * BATCH).as_chunks().0.to_vec()
    };
    (0..frames.div_ceil(BATCH)).flat_map(batch).collect()
}

#[test]
fn three_tunes_each_play_for_two_minutes_before_they_repeat() {
    // The periods of the noise and of the envelope stay from earlier notes, so they are left out.
    let heard = |r: &[u8; 12]| [r[0], r[1], r[2], r[3], r[4], r[5], r[7], r[8], r[9], r[10]];
    let tunes = [1, 2, 3].map(|tune| writes(tune, 8000).iter().map(heard).collect::<Vec<_>>());
    for tune in &tunes {
        let period =
            (1..tune.len() - 500).find(|&shift| tune[shift..] == tune[..tune.len() - shift]);
        let period = period.expect("the tune comes round again");
        println!("{} s", period as f64 / 50.0);
        assert!(period >= TWO_MINUTES, "{period} frames");

        // It is not one loop over and over: most stretches of four seconds come only once.
        let stretches: std::collections::HashSet<_> = tune[..period].windows(200).collect();
        assert!(stretches.len() > period * 9 / 10, "{} of {period}", stretches.len());
    }
    assert!(tunes[0] != tunes[1] && tunes[1] != tunes[2] && tunes[0] != tunes[2]);
}

#[test]
fn the_battle_s_riff_begins_on_d_over_a_buzz_two_octaves_below() {
    // The crash that opens the bass has ended by then, and the lead is on its second D.
    let registers = writes(3, 20)[17];
    let hertz = |period: u16, steps: f64| 1_773_400.0 / steps / f64::from(period);
    let lead = hertz(u16::from_le_bytes([registers[0], registers[1]]), 16.0);
    let buzz = hertz(registers[11].into(), 256.0);
    assert_eq!(registers[9], 16, "the envelope is the bass's volume");
    assert!((lead - 293.66).abs() < 1.0 && (buzz - 73.42).abs() < 0.5, "{lead} and {buzz} Hz");
}

#[test]
fn music_off_silences_the_tunes_but_not_the_effects() {
    let mut player = Player::banked(&["stalker", "tracker"].map(sample));
    assert!(sounding(&mut player, 20).contains(&true));
    assert!(!sounding(player.click("MUSIC ON"), 20).contains(&true));

    let round = sounding(start_seeded_battle(&mut player), 60);
    assert!(round[..20].contains(&true) && !round[50..].contains(&true));
    assert!(sounding(&mut player, 200).contains(&true), "a bite is heard");
}

#[test]
fn a_job_with_the_tape_or_the_disk_runs_in_silence() {
    let mut player = Player::banked(&[]);
    player.wait(20);
    assert_ne!(chip(&mut player)[VOLUMES], [0; 3]);

    // The job is only a place at which to stop.
    let [pc, job] = ["run_job", "wait_a_frame"].map(|label| player.address(label));
    let registers = player.machine.registers();
    player.machine.set_registers(Registers { pc, hl: job, ..registers });
    player.machine.run_until(player.address("end_job"), 5).unwrap();

    assert_eq!(chip(&mut player)[VOLUMES], [0; 3]);
}
