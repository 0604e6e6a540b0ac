//! Whatever the debugger does short of a change, the run is the one that it would have been.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::rig::{Rig, session, session_of, snapshot};
use crate::session::{Media, Script, Session};
use crate::spectrum::Model;
use crate::{assets, disk};

const FRAMES: u64 = 110;
const SCRIPT: &str = "3 tap q\n20 move 9 9\n52 down space\n60 type a\n70 up space";
const LOOKS: [&str; 16] = [
    "registers",
    "disassemble",
    "memory $5800",
    "stack",
    "calls",
    "paging",
    "ay",
    "disk",
    "text",
    "who $5C78",
    "who sp",
    "profile 0",
    "trace file 50",
    "screenshot file",
    "next",
    "present",
];

/// Mixes the keys, R and the floating bus into the screen, the border and the AY, between HALTs.
#[rustfmt::skip]
const MIXER: &[u8] = &[
    0xFB, 0x76, 0x1E, 0xC8,             // frame: EI; HALT; LD E,200
    0xAF, 0xDB, 0xFE, 0xAE, 0x57,       // byte:  XOR A; IN A,(FE); XOR (HL); LD D,A
    0xDB, 0xFF, 0x82, 0x57,             //        IN A,(FF); ADD A,D; LD D,A
    0xED, 0x5F, 0x82, 0x26, 0x58, 0x77, //        LD A,R; ADD A,D; LD H,58; LD (HL),A
    0xD3, 0xFE, 0xDD, 0xFD, 0x23,       //        OUT (FE),A; a row of prefixes; INC IY
    0xFD, 0x2B, 0x01, 0xFD, 0xBF,       //        DEC IY; LD BC,BFFD
    0xED, 0x79, 0x2C, 0x1D, 0x20, 0xE1, //        OUT (C),A; INC L; DEC E; JR NZ,byte
    0x18, 0xDB,                         //        JR frame
];

fn program(number: usize) -> Session {
    let mut session = match number {
        0 => session(snapshot(Model::Sinclair48, MIXER)),
        1 => session(snapshot(Model::Sinclair128, MIXER)),
        2 => session(snapshot(Model::Pentagon, MIXER)),
        _ => {
            let mut media = Media::default();
            let image = disk::parse(assets::file("snake.trd").unwrap()).unwrap().image;
            media.add_disk("snake".into(), image, None);
            session_of(media)
        }
    };
    session.set_script(Script::parse(SCRIPT).unwrap());
    session
}

fn command() -> impl Strategy<Value = String> {
    prop_oneof![
        (1..20_000).prop_map(|steps| format!("step {steps}")),
        (1..20_000).prop_map(|steps| format!("back {steps}")),
        (1..30).prop_map(|frames| format!("frame {frames}")),
        (1..30).prop_map(|frames| format!("rewind {frames}")),
        Just("watch $5C78; catch disk; continue; reverse; delete".into()),
        proptest::sample::select(&LOOKS[..]).prop_map(String::from),
    ]
}

fn runner(cases: u32) -> TestRunner {
    let config =
        Config { cases, failure_persistence: None, max_shrink_iters: 50, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

#[test]
fn going_back_and_looking_leave_a_run_as_it_would_have_been() {
    for number in 0..4 {
        let mut plain = program(number);
        (0..FRAMES).for_each(|_| plain.step());
        let outcome = runner(3).run(&proptest::collection::vec(command(), 12), |lines| {
            let mut rig = Rig::on(program(number));
            rig.debugger.last_frame = FRAMES;
            rig.run("catch crash off; step");
            // A look may have nothing to show.
            lines
                .iter()
                .flat_map(|lines| lines.split(';'))
                .for_each(|line| drop(rig.attempt(line)));
            rig.run("continue; continue");

            let (debugged, plain) = (rig.session.machine(), plain.machine());
            prop_assert!(debugged.state() == plain.state());
            prop_assert!(debugged.picture() == plain.picture());
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn each_moment_of_the_past_is_as_it_was_even_once_checkpoints_are_thinned() {
    let steps = proptest::collection::vec(1..60_000, 8);
    let outcome = runner(6).run(&(0..4_usize, steps), |(number, steps)| {
        let mut rig = Rig::on(program(number));
        rig.debugger.timeline.limit_to(400 << 10);
        let mut seen = Vec::new();
        for count in steps {
            rig.run(&format!("catch crash off; frame 20; step {count}"));
            let machine = rig.session.machine();
            seen.push((
                rig.debugger.now().step,
                machine.state(),
                rig.debugger.picture(&rig.session),
            ));
        }
        let start = rig.debugger.timeline.start();
        for (step, state, picture) in seen.into_iter().filter(|seen| seen.0 > start.step) {
            rig.run(&format!("goto {step}"));
            prop_assert!(rig.debugger.view(&rig.session).machine.state() == state, "step {}", step);
            let has_whole_picture = rig.debugger.now().frame >= start.frame + 2;
            prop_assert!(rig.debugger.picture(&rig.session) == picture || !has_whole_picture);
        }
        Ok(())
    });
    outcome.unwrap();
}
