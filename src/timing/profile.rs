//! Finds the code that makes a loader late, by running it again and sampling its program counter
//! between each read and the late request that follows.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::beta::{Miss, Time};
use crate::session::Session;

/// The T-states between samples go through all of these, so that no loop keeps step with them.
const INTERVALS: RangeInclusive<u32> = 40..=130;
const MOST_MISSES: usize = 100;
/// As long as a tight loop may be, in bytes.
const SPOT: u16 = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct HotSpot {
    pub addresses: RangeInclusive<u16>,
    /// Of the time between the reads.
    pub share: f64,
}

/// `session` is at the start of the very run that had these misses.
pub(super) fn hot_spot(mut session: Session, misses: &[Miss]) -> Option<HotSpot> {
    let frame = Time::from_nanos(session.machine().model().frame_duration().as_nanos() as u64);
    let mut samples = BTreeMap::<u16, usize>::new();
    let mut intervals = INTERVALS.cycle();
    for miss in misses.iter().take(MOST_MISSES) {
        while session.machine().now() < miss.asked {
            // The script's keys for this frame must come before any of it has run.
            while session.next_request().is_some() {}
            let (machine, interval) = (session.machine_mut(), intervals.next()?);
            if machine.now() + frame < miss.since || !machine.run_within_frame(interval) {
                session.step();
            } else if (miss.since..miss.asked).contains(&machine.now()) {
                *samples.entry(machine.pc()).or_default() += 1;
            }
        }
    }
    let spot = |&first: &u16| samples.range(first..=first.saturating_add(SPOT - 1));
    let count = |first: &u16| spot(first).map(|(_, count)| count).sum::<usize>();
    let first = samples.keys().copied().max_by_key(count)?;
    // What only leads to the loop, or away from it, is no part of it.
    let most = spot(&first).map(|(_, &count)| count).max()?;
    let hot: Vec<_> = spot(&first).filter(|&(_, &count)| count * 10 >= most).collect();
    let addresses = *hot.first()?.0..=*hot.last()?.0;
    let within: usize = samples.range(addresses.clone()).map(|(_, count)| count).sum();
    Some(HotSpot { addresses, share: within as f64 / samples.values().sum::<usize>() as f64 })
}
