//! Fuse's tests of its CPU, which list every T-state that a Sinclair's ULA could contend.

use super::rig::{Cycle, MODES, Recorder, read_text, suite_path};
use crate::z80::{Pair, Z80};

/// These end on a pass that repeats, and predate what is known of its flags and MEMPTR.
const OUTDATED: [&str; 5] = ["edb2_1", "edb3_1", "edb9_2", "edba_1", "edbb_1"];

const PAIRS: [Pair; 11] = {
    use Pair::*;
    [Af, Bc, De, Hl, AfAlt, BcAlt, DeAlt, HlAlt, Ix, Iy, Sp]
};

/// One entry of either file.
#[derive(Debug, PartialEq)]
struct Entry {
    events: Vec<String>,
    /// [`PAIRS`], PC, MEMPTR, I, R, IFF1, IFF2, the mode, and whether the CPU is halted.
    registers: Vec<u16>,
    t_states: u32,
}

/// The entry's name, the entry, and its memory on top of `bus`.
fn parse<'a>(text: &'a str, bus: &mut Recorder) -> (&'a str, Entry) {
    let hex = |word: &str| u16::from_str_radix(word, 16).unwrap();
    let mut lines = text.trim().lines().peekable();
    let name = lines.next().unwrap();
    let events = std::iter::from_fn(|| lines.next_if(|line| line.starts_with(' ')));
    let events = events.map(|line| line.trim().to_owned()).collect();
    let mut words: Vec<_> = lines.by_ref().take(2).flat_map(str::split_whitespace).collect();
    let t_states = words.pop().unwrap().parse().unwrap();
    for line in lines {
        let row: Vec<_> = line.split_whitespace().filter(|&word| word != "-1").map(hex).collect();
        if let [address, bytes @ ..] = &row[..] {
            bus.poke(*address, &bytes.iter().map(|&byte| byte as u8).collect::<Vec<_>>());
        }
    }
    (name, Entry { events, registers: words.into_iter().map(hex).collect(), t_states })
}

fn cpu_with(registers: &[u16]) -> Z80 {
    let [pc, memptr, i, r, iff1, iff2, mode, halted] = registers[PAIRS.len()..].try_into().unwrap();
    let [iff1, iff2, halted] = [iff1, iff2, halted].map(|value| value != 0);
    let mode = MODES[usize::from(mode)];
    let mut cpu = Z80 { pc, memptr, i: i as u8, iff1, iff2, mode, halted, ..Z80::default() };
    cpu.set_r(r as u8);
    PAIRS.into_iter().zip(registers).for_each(|(pair, &value)| cpu.set_pair(pair, value));
    cpu
}

fn registers_of(cpu: &Z80) -> Vec<u16> {
    let words = [cpu.instruction_address(), cpu.memptr];
    let bytes =
        [cpu.i, cpu.r(), cpu.iff1.into(), cpu.iff2.into(), cpu.mode as u8, cpu.halted.into()];
    PAIRS.map(|pair| cpu.pair(pair)).into_iter().chain(words).chain(bytes.map(u16::from)).collect()
}

/// The cycles as Fuse logs them. It differs from the pins in two ways that no ULA can tell.
fn events_of(cycles: &[Cycle]) -> Vec<String> {
    let (mut events, mut now, mut opcodes) = (Vec::new(), 0, [0; 2]);
    for (index, &cycle) in cycles.iter().enumerate() {
        let mut log = |delay: u32, event: String| events.push(format!("{} {event}", now + delay));
        match cycle {
            Cycle::Fetch(at, value, _) | Cycle::Read(at, value) => {
                log(0, format!("MC {at:04x}"));
                // First, it does not read the distance of a relative jump that is not taken.
                let is_unread = matches!(cycle, Cycle::Read(..))
                    && matches!(opcodes[1], 0x10 | 0x20 | 0x28 | 0x30 | 0x38)
                    && opcodes[0] != 0xCB
                    && !matches!(cycles.get(index + 1), Some(Cycle::Idle(..)));
                if !is_unread {
                    log(cycle.t_states(), format!("MR {at:04x} {value:02x}"));
                }
                if matches!(cycle, Cycle::Fetch(..)) {
                    opcodes = [opcodes[1], value];
                }
            }
            Cycle::Write(at, value) => {
                log(0, format!("MC {at:04x}"));
                log(3, format!("MW {at:04x} {value:02x}"));
            }
            Cycle::Idle(mut at, t_states) => {
                // Second, R has already counted a fetch when that is extended.
                if matches!(cycles[index - 1], Cycle::Fetch(..)) {
                    at = at & 0xFF80 | at.wrapping_add(1) & 0x7F;
                }
                (0..t_states).for_each(|delay| log(delay.into(), format!("MC {at:04x}")));
            }
            Cycle::Input(port, value) | Cycle::Output(port, value) => {
                let is_contended = port >> 14 == 1;
                if is_contended {
                    log(0, format!("PC {port:04x}"));
                }
                let kind = if matches!(cycle, Cycle::Input(..)) { "PR" } else { "PW" };
                log(1, format!("{kind} {port:04x} {value:02x}"));
                let checks = if port & 1 == 0 { 1 } else { 3 * u32::from(is_contended) };
                (1..=checks).for_each(|delay| log(delay, format!("PC {port:04x}")));
            }
            Cycle::Acknowledge(..) => unreachable!("no case has an interrupt"),
        }
        now += cycle.t_states();
    }
    events
}

#[test]
#[ignore = "needs Fuse's tests.in and tests.expected in ZXSNAKE_SUITES"]
fn every_case_passes_with_its_contention() {
    let [inputs, results] =
        ["fuse_tests.in", "fuse_tests.expected"].map(|name| read_text(&suite_path(name)));
    let mut count = 0;
    for (input, result) in inputs.trim().split("\n\n").zip(results.trim().split("\n\n")) {
        let mut bus =
            Recorder { memory: [0xDE, 0xAD, 0xBE, 0xEF].repeat(0x4000), ..Recorder::new() };
        let (name, before) = parse(input, &mut bus);
        let mut expected_bus = Recorder { memory: bus.memory.clone(), ..Recorder::new() };
        let (_, mut expected) = parse(result, &mut expected_bus);
        let mut cpu = cpu_with(&before.registers);

        bus.limit = before.t_states;
        while bus.t_states() < bus.limit {
            cpu.run(&mut bus);
        }

        let (events, registers) = (events_of(&bus.cycles), registers_of(&cpu));
        if OUTDATED.contains(&name) {
            const MEMPTR: usize = PAIRS.len() + 1;
            assert_ne!(registers, expected.registers, "{name} is no longer outdated");
            expected.registers[0] = expected.registers[0] & 0xFF00 | registers[0] & 0xFF;
            expected.registers[MEMPTR] = registers[MEMPTR];
        }
        assert_eq!(Entry { events, registers, t_states: bus.t_states() }, expected, "{name}");
        assert!(bus.memory == expected_bus.memory, "{name} leaves other memory");
        count += 1;
    }
    assert_eq!(count, 1356, "the files should hold the whole set");
}
