//! The beeper and the AY, measured at the mixer's output.

use crate::spectrum::{Config, ConfigError, Core, Hardware, Machine, Model};

use super::rig::*;

const RATE: u32 = 48_000;

fn config(model: Model, rate: u32) -> Config {
    Config { sound_rate: Some(rate), ..Config::new(model) }
}

fn clock_hz(model: Model) -> f64 {
    if model == Model::Sinclair128 { 3_546_900.0 } else { 3_500_000.0 }
}

/// The left channel of 20 frames, once the output has settled.
fn listen(config: Config, code: &[u8]) -> Vec<f64> {
    let [left, _] = listen_to(starting(config, code));
    left
}

fn listen_to(mut machine: Machine) -> [Vec<f64>; 2] {
    machine.run_frames(10);
    machine.take_samples();
    machine.run_frames(20);
    let samples = machine.take_samples();
    [0, 1].map(|side| samples.iter().map(|sample| f64::from(sample[side])).collect())
}

/// A loop that sets `bits` of port FE for `high` T-states in each `period`, contention aside.
fn pulses(bits: u8, high: u32, period: u32) -> Vec<u8> {
    let jump = vec![0xC3, 0x00, 0x80];
    let gap = |t_states| if t_states == 0 { Vec::new() } else { delay(t_states) };
    [out(0xFE, bits), gap(high - 29), out(0xFE, 0), delay(period - high - 39), jump].concat()
}

/// The amplitude of the sine wave of `hz` in `samples`.
fn amplitude(samples: &[f64], hz: f64, rate: u32) -> f64 {
    let step = std::f64::consts::TAU * hz / f64::from(rate);
    let part = |wave: fn(f64) -> f64| -> f64 {
        samples.iter().enumerate().map(|(index, sample)| sample * wave(step * index as f64)).sum()
    };
    2.0 * part(f64::sin).hypot(part(f64::cos)) / samples.len() as f64
}

fn loudness(samples: &[f64]) -> f64 {
    (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64).sqrt()
}

fn pitch(samples: &[f64], rate: u32) -> f64 {
    let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    rises as f64 * f64::from(rate) / samples.len() as f64
}

/// Channel A alone at full volume, with a period of 254, through the given ports.
fn ay_tone(select: u16, data: u16) -> Vec<u8> {
    let writes = [(0, 254), (7, 0x3E), (8, 15)];
    let code = writes.map(|(register, value)| [out(select, register), out(data, value)].concat());
    [code.concat(), STAY.to_vec()].concat()
}

#[test]
fn samples_keep_step_with_emulated_time() {
    for model in MODELS {
        let mut machine = starting(config(model, 44_100), &[HALT]);
        machine.run_frames(100);
        let expected = 100.0 * model.frame_duration().as_secs_f64() * 44_100.0;
        let samples = machine.take_samples();
        assert!((samples.len() as f64 - expected).abs() <= 1.0, "{model:?}: {}", samples.len());
        assert!(samples.iter().all(|&sample| sample == [0, 0]));
    }
}

#[test]
fn the_beeper_sounds_at_the_pitch_of_its_loop() {
    for (model, core) in BOARDS {
        let code = pulses(0x10, 3500, 7000);
        let [samples, _] = listen_to(starting_on(core, config(model, RATE), &code));
        assert!((pitch(&samples, RATE) - clock_hz(model) / 7000.0).abs() < 4.0, "{model:?}");
    }
}

#[test]
fn a_pulse_shorter_than_a_sample_counts_for_its_width() {
    // A sample lasts 73 T-states. The fundamental of a pulse train goes as sin(pi * duty).
    let level = |high| {
        let samples = listen(config(Model::Pentagon, RATE), &pulses(0x10, high, 3500));
        amplitude(&samples, 1000.0, RATE)
    };
    for high in [29, 69, 350] {
        let expected = (std::f64::consts::PI * f64::from(high) / 3500.0).sin();
        let measured = level(high) / level(1750);
        assert!((measured / expected - 1.0).abs() < 0.03, "{high} T: {measured} for {expected}");
    }
}

#[test]
fn a_tone_above_hearing_does_not_alias() {
    // 35 kHz, which point sampling would turn into 13 kHz at full strength.
    let code = [0x3E, 0x00, 0xEE, 0x10, 0xD3, 0xFE, 0, 0, 0, 0, 0, 0x18, 0xF5];
    let audible = loudness(&listen(config(Model::Pentagon, RATE), &pulses(0x10, 1750, 3500)));
    assert!(loudness(&listen(config(Model::Pentagon, RATE), &code)) < audible / 30.0);
}

#[test]
fn there_is_no_click_between_frames() {
    for model in MODELS {
        let held = listen(config(model, RATE), &[out(0xFE, 0x18), STAY.to_vec()].concat());
        assert!(held.iter().all(|sample| sample.abs() <= 1.0), "{model:?}");

        let tone = listen(config(model, RATE), &pulses(0x10, 1750, 3500));
        let frame_rate = 1.0 / model.frame_duration().as_secs_f64();
        for harmonic in 1..5 {
            let buzz = amplitude(&tone, frame_rate * f64::from(harmonic), RATE);
            assert!(buzz < loudness(&tone) / 100.0, "{model:?}: {buzz}");
        }
    }
}

#[test]
fn ear_and_mic_give_different_levels() {
    for model in MODELS {
        let [mic, ear, both] = [0x08, 0x10, 0x18]
            .map(|bits| loudness(&listen(config(model, RATE), &pulses(bits, 1750, 3500))));
        assert!(100.0 < mic && mic < ear / 4.0 && ear + mic / 2.0 < both, "{mic} {ear} {both}");
    }
}

#[test]
fn the_ay_divides_half_the_cpu_clock_by_16_times_its_period() {
    for (model, rate) in MODELS_128K.into_iter().zip([RATE, 11_025]) {
        let samples = listen(config(model, rate), &ay_tone(0xFFFD, 0xBFFD));
        let expected = clock_hz(model) / 2.0 / 16.0 / 254.0;
        assert!((pitch(&samples, rate) - expected).abs() < 3.0, "{model:?}");
    }
}

#[test]
fn the_ay_is_selected_by_a15_a14_and_a1_alone() {
    for model in MODELS_128K {
        let usual = loudness(&listen(config(model, RATE), &ay_tone(0xFFFD, 0xBFFD)));
        assert!(usual > 1000.0);
        for (select, data) in [(0xFDFD, 0xBEFD), (0xC001, 0x8001)] {
            let other = loudness(&listen(config(model, RATE), &ay_tone(select, data)));
            assert!((other / usual - 1.0).abs() < 0.01, "{model:?} through {select:04X}");
        }
        assert_eq!(loudness(&listen(config(model, RATE), &ay_tone(0xFFFF, 0xBFFF))), 0.0);
    }
}

#[test]
fn ay_registers_read_back_without_their_missing_bits() {
    for (model, core) in BOARDS_128K {
        let mut machine = bare(model, core);
        for (register, expected) in [(0, 0xFF), (1, 0x0F), (6, 0x1F), (8, 0x1F), (13, 0x0F)] {
            run(&mut machine, &[out(0xFFFD, register), out(0xBFFD, 0xFF)].concat());
            assert_eq!(read_port(&mut machine, 0xFFFD), expected, "{model:?} R{register}");
        }
    }
}

#[test]
fn a_reset_silences_the_ay() {
    let mut machine = starting(config(Model::Pentagon, RATE), &ay_tone(0xFFFD, 0xBFFD));
    machine.run_frames(5);
    machine.reset();
    machine.run_frames(5);
    assert_eq!(machine.take_samples().last(), Some(&[0, 0]));
}

#[test]
fn an_absurd_sound_rate_is_refused() {
    assert_eq!(Machine::new(config(Model::Pentagon, 0)).err(), Some(ConfigError::SoundRate(0)));
}

#[test]
fn a_sinclairs_beeper_is_timed_to_the_t_state() {
    // Above the paper nothing is contended, so a 48K must sound exactly as a Pentagon does.
    let [sinclair, pentagon] = [Model::Sinclair48, Model::Pentagon].map(|model| {
        let mut machine = starting(config(model, RATE), &pulses(0x10, 74, 161));
        machine.run_frame();
        machine.take_samples()[..180].to_vec()
    });
    assert_eq!(sinclair, pentagon);
}

#[test]
fn the_ays_ports_read_their_pins_unless_they_are_outputs() {
    let mut machine = Machine::bare(Model::Pentagon);
    for (mixer, expected) in [(0x00, 0xFF), (0x80, 0x5A)] {
        let writes = [out(0xFFFD, 7), out(0xBFFD, mixer), out(0xFFFD, 15), out(0xBFFD, 0x5A)];
        run(&mut machine, &writes.concat());
        assert_eq!(read_port(&mut machine, 0xFFFD), expected);
    }
}

#[test]
fn a_48k_has_an_ay_only_if_one_is_fitted() {
    for (ay, core) in [(false, Core::Own), (true, Core::Own), (true, Core::Rustzx)] {
        let hardware = Hardware { ay, ..Hardware::standard(Model::Sinclair48) };
        let mut machine = Machine::assemble(hardware, core, None, Some(RATE)).unwrap();
        machine.load_snapshot(&program(hardware.model, &ay_tone(0xFFFD, 0xBFFD))).unwrap();
        let [left, _] = listen_to(machine);

        let expected = if ay { 1_750_000.0 / 16.0 / 254.0 } else { 0.0 };
        assert!((pitch(&left, RATE) - expected).abs() < 3.0, "{core:?}");
    }
}

#[test]
fn a_turbo_sound_plays_two_chips_which_ff_and_fe_choose() {
    let tone = |chip, period| {
        let writes = [(0, period), (7, 0x3E), (8, 15)];
        let code = writes.map(|(register, value)| [out(0xFFFD, register), out(0xBFFD, value)]);
        [out(0xFFFD, chip), code.as_flattened().concat()].concat()
    };
    let code = [tone(0xFF, 250), tone(0xFE, 175), STAY.to_vec()].concat();
    for (model, has_two) in MODELS_128K.into_iter().zip([false, true]) {
        let samples = listen(config(model, RATE), &code);
        let [first, second] = [250.0, 175.0]
            .map(|period| amplitude(&samples, clock_hz(model) / 32.0 / period, RATE) > 1000.0);

        assert_eq!([first, second], [has_two, true], "{model:?}");
    }
}

#[test]
fn the_covox_is_in_the_middle_and_the_soundrive_has_two_channels_a_side() {
    let square = |port, swing: u8| {
        let halves = [out(port, 0x80 + swing), delay(1721), out(port, 0x80 - swing), delay(1711)];
        let code = [halves.concat(), vec![0xC3, 0x00, 0x80]].concat();
        let sides = listen_to(starting(config(Model::Pentagon, RATE), &code));
        sides.map(|side| amplitude(&side, 1000.0, RATE))
    };
    let ([left, right], [half, _]) = (square(0xFB, 100), square(0xFB, 50));
    assert!(left > 5000.0 && left == right && (left / half - 2.0).abs() < 0.01, "{left} {half}");
    for (port, is_left) in [(0x0F, true), (0x1F, true), (0x4F, false), (0x5F, false)] {
        let [left, right] = square(port, 100);
        let [near, far] = if is_left { [left, right] } else { [right, left] };
        assert!(near > 2000.0 && near > 2.0 * far, "{port:02X}: {left} {right}");
    }
}
