//! SingleStepTests: a thousand cases for each opcode, with the pins in every T-state.

use serde::Deserialize;

use super::rig::{Cycle, MODES, Recorder, read_text, suite_path};
use crate::z80::{Last, Pair, Z80};

#[derive(Deserialize)]
struct Case<'a> {
    name: &'a str,
    initial: State,
    r#final: State,
    #[serde(borrow)]
    cycles: Vec<Pins<'a>>,
    #[serde(default)]
    ports: Vec<(u16, u8, char)>,
}

/// The address, the data, and RD, WR, MREQ and IORQ.
type Pins<'a> = (u16, Option<u8>, &'a str);

#[derive(Debug, Deserialize, PartialEq)]
struct State {
    a: u8,
    f: u8,
    b: u8,
    c: u8,
    d: u8,
    e: u8,
    h: u8,
    l: u8,
    af_: u16,
    bc_: u16,
    de_: u16,
    hl_: u16,
    ix: u16,
    iy: u16,
    sp: u16,
    pc: u16,
    wz: u16,
    i: u8,
    r: u8,
    iff1: u8,
    iff2: u8,
    im: u8,
    q: u8,
    /// Whether the last instruction was EI.
    ei: u8,
    /// Whether it was `LD A,I` or `LD A,R`.
    p: u8,
    ram: Vec<(u16, u8)>,
}

impl State {
    fn cpu(&self) -> Z80 {
        let mut cpu = Z80 {
            pc: self.pc,
            memptr: self.wz,
            i: self.i,
            iff1: self.iff1 != 0,
            iff2: self.iff2 != 0,
            mode: MODES[usize::from(self.im)],
            // A case has no interrupt, so the `ei` and `p` before it can have no effect.
            last: if self.q == 0 { Last::Other } else { Last::SetFlags },
            ..Z80::default()
        };
        cpu.set_r(self.r);
        for (pair, value) in [
            (Pair::Af, u16::from_be_bytes([self.a, self.f])),
            (Pair::Bc, u16::from_be_bytes([self.b, self.c])),
            (Pair::De, u16::from_be_bytes([self.d, self.e])),
            (Pair::Hl, u16::from_be_bytes([self.h, self.l])),
            (Pair::AfAlt, self.af_),
            (Pair::BcAlt, self.bc_),
            (Pair::DeAlt, self.de_),
            (Pair::HlAlt, self.hl_),
            (Pair::Ix, self.ix),
            (Pair::Iy, self.iy),
            (Pair::Sp, self.sp),
        ] {
            cpu.set_pair(pair, value);
        }
        cpu
    }

    fn of(cpu: &Z80, ram: Vec<(u16, u8)>) -> Self {
        let [[a, f], [b, c], [d, e], [h, l]] =
            [Pair::Af, Pair::Bc, Pair::De, Pair::Hl].map(|pair| cpu.pair(pair).to_be_bytes());
        Self {
            a,
            f,
            b,
            c,
            d,
            e,
            h,
            l,
            af_: cpu.pair(Pair::AfAlt),
            bc_: cpu.pair(Pair::BcAlt),
            de_: cpu.pair(Pair::DeAlt),
            hl_: cpu.pair(Pair::HlAlt),
            ix: cpu.pair(Pair::Ix),
            iy: cpu.pair(Pair::Iy),
            sp: cpu.pair(Pair::Sp),
            pc: cpu.pc,
            wz: cpu.memptr,
            i: cpu.i,
            r: cpu.r(),
            iff1: cpu.iff1.into(),
            iff2: cpu.iff2.into(),
            im: cpu.mode as u8,
            q: cpu.q(),
            ei: (cpu.last == Last::Ei).into(),
            p: (cpu.last == Last::ReadIff2).into(),
            ram,
        }
    }
}

fn pins(cycle: Cycle) -> Vec<Pins<'static>> {
    let quiet = |address| (address, None, "----");
    let data = |address, value| (address, Some(value), "----");
    match cycle {
        Cycle::Fetch(at, opcode, refresh) => {
            vec![quiet(at), (at, None, "r-m-"), data(refresh, opcode), quiet(refresh)]
        }
        Cycle::Read(at, value) => vec![quiet(at), (at, None, "r-m-"), data(at, value)],
        Cycle::Write(at, value) => vec![quiet(at), (at, Some(value), "-wm-"), quiet(at)],
        Cycle::Idle(at, t_states) => vec![quiet(at); t_states.into()],
        Cycle::Input(at, value) => vec![quiet(at), quiet(at), (at, None, "r--i"), data(at, value)],
        Cycle::Output(at, value) => {
            vec![quiet(at), quiet(at), (at, Some(value), "-w-i"), quiet(at)]
        }
        Cycle::Acknowledge(..) => unreachable!("no case has an interrupt"),
    }
}

fn check(case: &Case, bus: &mut Recorder) -> Result<(), String> {
    let mut cpu = case.initial.cpu();
    case.initial.ram.iter().for_each(|&(address, value)| bus.poke(address, &[value]));
    bus.port_value = case.ports.first().map(|&(_, value, _)| value);
    bus.cycles.clear();

    cpu.run(bus);

    let ram = case.r#final.ram.iter().map(|&(address, _)| (address, bus.peek(address))).collect();
    let ours =
        (State::of(&cpu, ram), bus.cycles.iter().copied().flat_map(pins).collect::<Vec<_>>());
    let (ours, theirs) = ((&ours.0, &ours.1), (&case.r#final, &case.cycles));
    if ours == theirs { Ok(()) } else { Err(format!("{}\n{ours:?}\n{theirs:?}", case.name)) }
}

#[test]
#[ignore = "needs the folder v1 of SingleStepTests/z80 in ZXSNAKE_SUITES"]
fn every_case_passes_with_its_bus_cycles() {
    let folder = suite_path("v1");
    let files = folder.read_dir().unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let (mut bus, mut count, mut failures) = (Recorder::new(), 0, Vec::new());
    for file in files {
        let text = read_text(&file.unwrap().path());
        let cases: Vec<Case> = serde_json::from_str(&text).unwrap();
        count += cases.len();
        failures.extend(cases.iter().find_map(|case| check(case, &mut bus).err()));
    }
    assert!(failures.is_empty(), "{} opcodes fail:\n{}", failures.len(), failures.join("\n"));
    assert_eq!(count, 1_604_000, "the folder should hold the whole suite");
}
