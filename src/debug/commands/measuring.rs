//! The commands that find something out about the past.

use anyhow::{Context as _, ensure};
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::table::Answer;
use super::{Context, Product, Reply};
use crate::debug::{diagnosis, measure, origin};
use crate::spectrum::BANK_SIZE;
use crate::text::counted;

/// Each takes some seconds at most.
const MOST_PROFILED_FRAMES: u64 = 3000;
const MOST_TRACED_STEPS: u64 = 2_000_000;
const PROFILE_LINES: usize = 20;

pub(super) fn who(context: &mut Context, mut arguments: Arguments) -> Answer {
    let (debugger, view) = (&*context.debugger, context.view());
    let at = arguments.location(&view)?;
    arguments.end()?;
    let (address, view) = (at.address, view.through(at.page));
    let (page, value) = (view.page_at(address), view.peek(address));
    let mut writes = Vec::new();
    if page.is_ram() {
        writes = origin::trace_back(&debugger.timeline, page, address, debugger.now());
    }
    let first = debugger
        .timeline
        .at_step(0)
        .machine
        .page(page)
        .map(|page| page[usize::from(address) % BANK_SIZE]);
    let is_from_outside = writes.first().map(|write| write.value).or(first) != Some(value);
    if is_from_outside {
        writes.clear();
    }
    let mut lines = vec![format!("{} holds ${value:02X}", at.describe(&view))];
    lines.extend(writes.iter().flat_map(|write| write.describe(&debugger.symbols)));
    if writes.is_empty() {
        lines.push(match (page.is_ram(), is_from_outside) {
            (false, _) => "It is in a ROM".into(),
            (true, true) => {
                "No instruction put that there: it came with a poke, a reset or a loaded state"
                    .into()
            }
            (true, false) => "Nothing has written it since the start".into(),
        });
    }
    // Each write has within it the one that it copied from.
    let writer = writes.iter().rev().fold(Value::Null, |earlier, write| {
        let mut report = write.report(&debugger.symbols);
        if !earlier.is_null() {
            report["copied_writer"] = earlier;
        }
        report
    });
    Ok(Reply::of(lines).with("address", address).with("value", value).with("writer", writer).into())
}

pub(super) fn why(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    let mut lines = diagnosis::explain(context.debugger, &context.view(), None);
    lines.extend(lines.is_empty().then(|| "It has come here with no jump".into()));
    Ok(Reply::of(&lines).with("diagnosis", lines).into())
}

pub(super) fn profile(context: &mut Context, mut arguments: Arguments) -> Answer {
    let frames = arguments.count(50, MOST_PROFILED_FRAMES, &context.view())?;
    let first_frame = context.debugger.now().frame.saturating_sub(frames);
    let routines = measure::profile(context.debugger, first_frame);
    let total: u64 = routines.iter().map(|routine| routine.t_states).sum();
    ensure!(total > 0, "nothing has run yet; a profile is of the past, so run the program first");
    let mut lines = vec![
        format!("{total} T-states since the start of frame {first_frame}"),
        "     %   T-states  with calls    calls  routine".into(),
    ];
    lines.extend(routines.iter().take(PROFILE_LINES).map(|it| {
        let share = it.t_states as f64 * 100.0 / total as f64;
        format!(
            "{share:6.1} {:10} {:11} {:8}  {}",
            it.t_states, it.t_states_with_calls, it.calls, it.routine
        )
    }));
    let more = routines.len().saturating_sub(PROFILE_LINES);
    lines.extend((more > 0).then(|| format!("and {more} more, which --json gives")));
    let report = json!({ "first_frame": first_frame, "t_states": total, "routines": routines });
    Ok(Reply::of(lines).with("profile", report).into())
}

pub(super) fn trace(context: &mut Context, mut arguments: Arguments) -> Answer {
    let (file, steps) =
        (arguments.file()?, arguments.count(10_000, MOST_TRACED_STEPS, &context.view())?);
    let text = measure::trace(context.debugger, steps);
    let steps = text.lines().count() - 1;
    ensure!(steps > 0, "nothing has run yet; a trace is of the past, so run the program first");
    (context.save)(file, Product::Trace(&text))?;
    Ok(Reply::of([format!("{file}: the last {}", counted(steps, "step"))])
        .with("file", file)
        .with("steps", steps)
        .into())
}

pub(super) fn beam(context: &mut Context, mut arguments: Arguments) -> Answer {
    let file = arguments.file()?;
    arguments.end()?;
    let frame = context.debugger.now().frame.checked_sub(1);
    let frame = frame.filter(|&frame| frame >= context.debugger.timeline.start().frame);
    let map = measure::beam_map(
        context.debugger,
        frame.context("no frame has ended yet; `frame` runs one")?,
    );
    (context.save)(file, Product::Beam(&map))?;
    let routines = map
        .routines
        .iter()
        .map(|(name, t_states)| json!({ "routine": name, "t_states": t_states }));
    let reply = Reply::of([format!("{file}: frame {}", map.frame)]);
    Ok(reply.with("file", file).with("routines", routines.collect::<Vec<_>>()).into())
}

pub(super) fn screenshot(context: &mut Context, mut arguments: Arguments) -> Answer {
    let file = arguments.file()?;
    arguments.end()?;
    (context.save)(file, Product::Screenshot(&context.debugger.picture(context.session)))?;
    Ok(Reply::of([format!("Saved {file}")]).with("file", file).into())
}
