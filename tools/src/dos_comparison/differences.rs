//! What a program can see of a machine, and how two such views differ.

use std::fmt;
use std::ops::RangeInclusive;

use zxsnake::spectrum::{BANK_SIZE, Machine, Registers, Snapshot};

use crate::platform::basic::{KSTATE, LAST_K, SCREEN};
use crate::platform::hardware::{SECTOR_REGISTER, TRACK_REGISTER};
use crate::platform::variables::BUFFER;

/// What BASIC's interrupt changes, which shows only how long a call took.
const CLOCKS: [RangeInclusive<u16>; 2] = [KSTATE..=LAST_K, 0x5C78..=0x5C7A];
/// So far below the stack pointer, memory is taken to hold what a call has left of its stack.
const USED_STACK: u16 = 96;
/// Of a run of bytes that differ, so many are shown.
const BYTES_SHOWN: usize = 8;
/// Fewer bytes than this match some place in a ROM by chance.
const LEAST_COPY: usize = 4;
/// Programs count the T-states and the fetches of calls that are shorter than this.
const TIMED_CALL: u64 = 200;

/// One thing that differs, with its value under each ROM.
#[derive(Debug, PartialEq, Eq)]
pub struct Difference {
    pub what: String,
    pub genuine: String,
    pub ours: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:<14} {} | {}", self.what, self.genuine, self.ours)
    }
}

pub struct View {
    pub snapshot: Snapshot,
    /// The track and sector registers, and the head's drive, cylinder and side.
    controller: [u8; 5],
    t_states: u64,
}

impl View {
    pub fn of(machine: &mut Machine) -> Self {
        let now = machine.now();
        let beta = machine.beta_mut().expect("the machine has a DOS");
        let [track, sector] = [TRACK_REGISTER, SECTOR_REGISTER].map(|at| beta.read(now, at.into()));
        let panel = beta.panel();
        let controller = [track, sector, panel.drive as u8, panel.cylinder, panel.side];
        Self { snapshot: machine.snapshot(), controller, t_states: machine.t_states() }
    }

    fn values(&self) -> Vec<(&'static str, String)> {
        let Registers { af, bc, de, hl, ix, iy, sp, pc, i, im, iff1, .. } = self.snapshot.registers;
        let Registers { af_alt, bc_alt, de_alt, hl_alt, .. } = self.snapshot.registers;
        let [a, f] = af.to_be_bytes();
        let [track, sector, drive, cylinder, side] = self.controller;
        #[rustfmt::skip]
        let words = [
            ("PC", pc), ("SP", sp), ("BC", bc), ("DE", de), ("HL", hl), ("IX", ix), ("IY", iy),
            ("AF'", af_alt), ("BC'", bc_alt), ("DE'", de_alt), ("HL'", hl_alt),
        ];
        #[rustfmt::skip]
        let bytes = [
            ("A", a), ("F", f), ("I", i), ("IM", im), ("IFF1", iff1.into()),
            ("port 7FFD", self.snapshot.port_7ffd), ("border", self.snapshot.border),
            ("track", track), ("sector", sector),
            ("drive", drive), ("cylinder", cylinder), ("side", side),
        ];
        let words = words.map(|(name, word)| (name, format!("{word:04X}")));
        words.into_iter().chain(bytes.map(|(name, byte)| (name, format!("{byte:02X}")))).collect()
    }

    /// Whether a difference at `address` could matter to a program.
    fn counts(&self, address: u16) -> bool {
        let below_stack = self.snapshot.registers.sp.wrapping_sub(address);
        !(1..=USED_STACK).contains(&below_stack) && !CLOCKS.iter().any(|at| at.contains(&address))
    }

    /// How far below its stack pointer the memory has changed since `before`.
    pub fn stack_used_since(&self, before: &Self) -> u16 {
        let sp = before.snapshot.registers.sp;
        let has_changed = |&depth: &u16| {
            let address = sp.wrapping_sub(depth);
            self.snapshot.peek(address) != before.snapshot.peek(address)
        };
        (1..=USED_STACK).rev().find(has_changed).unwrap_or(0)
    }
}

/// How a short call differs in its length.
pub fn in_time(before: &View, genuine: &View, ours: &View) -> Option<Difference> {
    let t_states = |view: &View| view.t_states - before.t_states;
    let fetches = |view: &View| view.snapshot.registers.r.wrapping_sub(before.snapshot.registers.r);
    let is_timed = t_states(genuine) < TIMED_CALL;
    let [genuine, ours] =
        [genuine, ours].map(|view| format!("{} T, R + {}", t_states(view), fetches(view) & 0x7F));
    (is_timed && genuine != ours).then(|| Difference { what: "time".into(), genuine, ours })
}

/// Bytes that a program has copied out of `genuine_rom` are not shown.
pub fn between(genuine: &View, ours: &View, genuine_rom: &[u8]) -> Vec<Difference> {
    let values = genuine.values().into_iter().zip(ours.values());
    let values = values.filter(|(genuine, ours)| genuine != ours);
    let values =
        values.map(|((what, genuine), (_, ours))| Difference { what: what.into(), genuine, ours });
    let mut differences: Vec<_> = values.collect();
    let top_bank = usize::from(genuine.snapshot.port_7ffd & 7);
    for bank in [5, 2, 0, 1, 3, 4, 6, 7] {
        let [theirs, mine] = [genuine, ours].map(|view| &view.snapshot.ram[bank]);
        if theirs == mine {
            continue;
        }
        let slot = [5, 2, top_bank].iter().position(|&paged| paged == bank);
        let base = SCREEN + (slot.unwrap_or(2) * BANK_SIZE) as u16;
        let differs = |&at: &usize| theirs[at] != mine[at] && genuine.counts(base + at as u16);
        let offsets: Vec<usize> = (0..BANK_SIZE).filter(differs).collect();
        // Each run of variables stands alone. Elsewhere, runs that are near each other are joined.
        let is_variable = |at: usize| (KSTATE..BUFFER).contains(&(base + at as u16));
        let joins = |&a: &usize, &b: &usize| {
            b - a <= if is_variable(a) || is_variable(b) { 1 } else { BANK_SIZE / 8 }
        };
        for run in offsets.chunk_by(joins) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let mut what = format!("{:04X}", usize::from(base) + first);
            if last > first {
                what += &format!("-{:04X}", usize::from(base) + last);
            }
            if slot.is_none() {
                what += &format!(" in bank {bank}");
            }
            let [genuine, ours] =
                [theirs, mine].map(|bytes| hex(&bytes[first..=last], genuine_rom));
            differences.push(Difference { what, genuine, ours });
        }
    }
    differences
}

fn hex(bytes: &[u8], genuine_rom: &[u8]) -> String {
    let shown = &bytes[..bytes.len().min(BYTES_SHOWN)];
    let is_varied = shown.len() >= LEAST_COPY && shown.iter().any(|&byte| byte != shown[0]);
    if is_varied && genuine_rom.windows(shown.len()).any(|window| window == shown) {
        return "bytes of the genuine ROM".into();
    }
    let shown: Vec<_> = shown.iter().map(|byte| format!("{byte:02X}")).collect();
    shown.join(" ") + if bytes.len() > BYTES_SHOWN { " ..." } else { "" }
}
