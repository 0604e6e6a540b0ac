//! Finds the fastest of the 240 layouts without running them all.
//!
//! Every interleave is run without skew. A skew moves whole tracks, so the most that it can save is
//! the wait for the first sector of each new track. Skews are therefore tried only for the
//! interleaves that would be the fastest without that wait. A run is given up once it has lost.

use rayon::prelude::*;

use super::meter::Measurement;
use crate::beta::{Interleave, Layout, Skew, Time};

/// A loader that shares its time with interrupts can gain a little more than the waits.
const MARGIN: f64 = 1.03;

/// The progress that a search reports in all: for each interleave, a run and then its skews.
pub const STEPS: usize = 2 * 15;

pub(super) struct Found {
    /// Those that loaded in time, fastest first.
    pub ranking: Vec<Layout>,
    pub tried: usize,
}

/// `run` gives nothing for a layout that fails or passes the limit. `known` is a time that some
/// layout has achieved. Limits change only between batches, so any number of threads finds the same.
pub(super) fn search(
    known: Time,
    run: impl Fn(Layout, Time) -> anyhow::Result<Option<Measurement>> + Sync,
    progress: &(dyn Fn(usize) + Sync),
) -> anyhow::Result<Found> {
    let batch = |layouts: Vec<Layout>, limit, steps| {
        let run = |layout| {
            let measured = run(layout, limit).inspect(|_| progress(steps))?;
            Ok(measured.map(|it| (it.split.total(), layout, it.waiting_on_new_tracks)))
        };
        let results = layouts.into_par_iter().map(run).collect::<anyhow::Result<Vec<_>>>()?;
        anyhow::Ok(results.into_iter().flatten().collect::<Vec<_>>())
    };
    let unskewed = |interleave| Layout { interleave, skew: Skew::default() };
    let unskewed: Vec<_> = Interleave::all().map(unskewed).collect();
    let mut tried = unskewed.len();
    let mut results = batch(unskewed, known * 2, 1)?;

    let mut hopes: Vec<_> =
        results.iter().map(|&(time, layout, waits)| (time - waits, layout)).collect();
    hopes.sort();
    progress(tried - hopes.len());
    for (hope, layout) in hopes {
        let best = results.iter().map(|result| result.0).min().unwrap_or(known);
        if hope.as_secs_f64() < best.as_secs_f64() * MARGIN {
            let skewed: Vec<_> =
                Skew::all().skip(1).map(|skew| Layout { skew, ..layout }).collect();
            tried += skewed.len();
            results.extend(batch(skewed, best, 0)?);
        }
        progress(1);
    }
    results.sort();
    Ok(Found { ranking: results.into_iter().map(|result| result.1).collect(), tried })
}
