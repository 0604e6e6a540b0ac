//! What the user wants the machine to stop for.
//!
//! A probe's marks end a run wherever a breakpoint might apply, and the bank, the port's high byte
//! and the condition are then looked at here.

use super::expression::{Expression, Location};
use super::stop::{Crash, Stop};
use super::view::View;
use crate::beta::Place;
use crate::spectrum::{Access, Hit, Probe};

const RESET: u16 = 0x0000;
const DOS_ENTRIES: std::ops::RangeInclusive<u16> = 0x3D00..=0x3DFF;

#[derive(Clone, PartialEq)]
pub(super) enum Trigger {
    /// Before the instruction there.
    Execution(Location),
    /// After one of these accesses to so many bytes.
    Memory {
        accesses: &'static [Access],
        start: Location,
        length: u32,
    },
    /// A port below 256 stands for all that have that low byte.
    Port {
        access: Access,
        port: u16,
    },
    /// After any step, so that only its condition matters.
    Step,
    Interrupt,
    Dos,
    DiskCommand,
    /// As the program takes its first byte, in whichever drive.
    Sector {
        cylinder: u8,
        side: u8,
        sector: u8,
    },
}

#[derive(Clone)]
pub(super) struct Breakpoint {
    pub number: u32,
    pub trigger: Trigger,
    pub condition: Option<Expression>,
}

pub(super) struct Breakpoints {
    all: Vec<Breakpoint>,
    last_number: u32,
    pub stops_at_crashes: bool,
}

impl Default for Breakpoints {
    fn default() -> Self {
        Self { all: Vec::new(), last_number: 0, stops_at_crashes: true }
    }
}

impl Breakpoints {
    pub fn add(&mut self, trigger: Trigger, condition: Option<Expression>) -> u32 {
        self.last_number += 1;
        self.all.push(Breakpoint { number: self.last_number, trigger, condition });
        self.last_number
    }

    /// Returns how many it has removed.
    pub fn remove(&mut self, is_unwanted: impl Fn(&Breakpoint) -> bool) -> usize {
        self.all.extract_if(.., |breakpoint| is_unwanted(breakpoint)).count()
    }

    pub fn all(&self) -> &[Breakpoint] {
        &self.all
    }

    pub fn get(&self, number: u32) -> Option<&Breakpoint> {
        self.all.iter().find(|breakpoint| breakpoint.number == number)
    }

    pub fn at(&self, address: u16) -> impl Iterator<Item = &Breakpoint> {
        let is_there = move |breakpoint: &&Breakpoint| matches!(&breakpoint.trigger, Trigger::Execution(at) if at.address == address);
        self.all.iter().filter(is_there)
    }

    /// Reads each again with new symbols, and drops those that no longer make sense.
    pub fn follow_symbols(&mut self, view: &View) -> Vec<String> {
        let mut losses = Vec::new();
        self.all.retain_mut(|breakpoint| {
            let outcome = breakpoint.follow_symbols(view);
            let number = breakpoint.number;
            outcome
                .map_err(|why| losses.push(format!("Breakpoint {number} is gone: {why}")))
                .is_ok()
        });
        losses
    }

    pub fn arm(&self, probe: &mut Probe) {
        probe.clear_marks();
        probe.mark(Access::Execute, [RESET]);
        for breakpoint in &self.all {
            match &breakpoint.trigger {
                Trigger::Execution(at) => probe.mark(Access::Execute, [at.address]),
                Trigger::Memory { accesses, start, length } => {
                    for &access in *accesses {
                        let addresses = (0..*length).map(|n| start.address.wrapping_add(n as u16));
                        match start.page {
                            Some(_) => probe.mark(access, addresses.flat_map(in_every_quarter)),
                            None => probe.mark(access, addresses),
                        }
                    }
                }
                &Trigger::Port { access, port } => probe.mark(access, [port]),
                Trigger::Step => probe.mark(Access::Execute, 0..=u16::MAX),
                Trigger::Dos => probe.mark(Access::Execute, DOS_ENTRIES),
                // A probe always stops for these.
                Trigger::Interrupt | Trigger::DiskCommand | Trigger::Sector { .. } => {}
            }
        }
    }

    /// The reason to stop after a step in which `hits` happened, if there is one.
    pub fn judge(&self, view: &View, hits: &[Hit]) -> Option<Stop> {
        let crash = self.stops_at_crashes.then(|| crash(view, hits)).flatten();
        let breakpoint = || self.all.iter().find_map(|breakpoint| breakpoint.judge(view, hits));
        breakpoint().or(crash.map(Stop::Crash))
    }
}

/// A bank may lie in more than one quarter of the address space.
pub(super) fn in_every_quarter(address: u16) -> [u16; 4] {
    [0, 1, 2, 3].map(|quarter| address & 0x3FFF | quarter << 14)
}

fn crash(view: &View, hits: &[Hit]) -> Option<Crash> {
    let runaway = hits.iter().find_map(|hit| match *hit {
        Hit::Runaway(depth) => Some(Crash::Runaway(depth)),
        _ => None,
    });
    let is_reset = view.next_address() == Some(RESET) && !view.machine.page_at(RESET).is_ram();
    runaway
        .or(is_reset.then_some(Crash::Reset))
        .or(view.is_halted_for_good().then_some(Crash::Halt))
}

impl Breakpoint {
    fn judge(&self, view: &View, hits: &[Hit]) -> Option<Stop> {
        let holds = |value| self.condition.as_ref().is_none_or(|it| it.holds(view, value));
        let stop = |hit| Stop::Breakpoint { number: self.number, hit };
        let is_here = match &self.trigger {
            Trigger::Execution(at) => {
                // LDIR and its kind are arrived at once, however often they run.
                let is_repeat =
                    || view.record.last_pc == at.address && view.instruction(at.address).repeats();
                view.next_address() == Some(at.address) && at.is_paged_in(view) && !is_repeat()
            }
            Trigger::Step => true,
            Trigger::Dos => view.machine.is_entering_dos(),
            _ => {
                let mut hits = hits.iter().filter(|&&hit| self.trigger.is_met_by(hit, view));
                return hits.find(|&&hit| holds(value_of(hit))).map(|&hit| stop(Some(hit)));
            }
        };
        (is_here && holds(0)).then(|| stop(None))
    }

    fn follow_symbols(&mut self, view: &View) -> anyhow::Result<()> {
        if let Trigger::Execution(at) | Trigger::Memory { start: at, .. } = &mut self.trigger {
            at.follow_symbols(view)?;
        }
        if let Some(condition) = &mut self.condition {
            *condition = Expression::parse(&condition.to_string(), view.symbols)?;
        }
        Ok(())
    }

    pub fn describe(&self, view: &View) -> String {
        let what = match &self.trigger {
            Trigger::Execution(at) => format!("at {}", at.describe(view)),
            Trigger::Memory { accesses, start, length } => {
                let how = match accesses {
                    [Access::Read] => "a read of",
                    [Access::Write] => "a write to",
                    _ => "any use of",
                };
                let bytes =
                    if *length == 1 { String::new() } else { format!("{length} bytes at ") };
                format!("after {how} {bytes}{}", start.describe(view))
            }
            Trigger::Port { access: Access::Input, port } => format!("after IN from ${port:02X}"),
            Trigger::Port { port, .. } => format!("after OUT to ${port:02X}"),
            Trigger::Step => "anywhere".into(),
            Trigger::Interrupt => "at each interrupt".into(),
            Trigger::Dos => "on entering DOS".into(),
            Trigger::DiskCommand => "after each disk command".into(),
            Trigger::Sector { cylinder, side, sector } => {
                format!("on reading cylinder {cylinder}, side {side}, sector {sector}")
            }
        };
        match &self.condition {
            Some(condition) => format!("{what} if {condition}"),
            None => what,
        }
    }
}

/// What a condition knows as `value`.
fn value_of(hit: Hit) -> u8 {
    match hit {
        Hit::Access { value, .. } | Hit::DiskCommand(value) => value,
        _ => 0,
    }
}

impl Trigger {
    fn is_met_by(&self, hit: Hit, view: &View) -> bool {
        match (self, hit) {
            (Self::Memory { accesses, start, length }, Hit::Access { access, address, .. }) => {
                let distance = address.wrapping_sub(start.address);
                let is_within = match start.page {
                    Some(page) => {
                        page == view.machine.page_at(address)
                            && u32::from(distance % 0x4000) < *length
                    }
                    None => u32::from(distance) < *length,
                };
                accesses.contains(&access) && is_within
            }
            (&Self::Port { access: wanted, port }, Hit::Access { access, address, .. }) => {
                access == wanted && [address, address & 0xFF].contains(&port)
            }
            (Self::Interrupt, Hit::Interrupt) | (Self::DiskCommand, Hit::DiskCommand(_)) => true,
            (&Self::Sector { cylinder, side, sector }, Hit::Sector(place)) => {
                place == Place { cylinder, side, sector, ..place }
            }
            _ => false,
        }
    }
}
