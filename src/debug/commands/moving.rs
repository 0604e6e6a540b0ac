//! The commands that run the machine, and those that take it back.

use anyhow::ensure;

use super::arguments::Arguments;
use super::table::Answer;
use super::{Context, Outcome, Reply};
use crate::debug::{Goal, Stop};

/// Far more than anybody will wait for, and far from overflowing.
const MOST: u64 = 1 << 48;

fn start(context: &mut Context, arguments: &Arguments, goal: Goal) -> Answer {
    arguments.end()?;
    context.debugger.start(goal);
    Ok(Outcome::Running)
}

fn stopped(context: &mut Context, stop: Stop) -> Answer {
    context.debugger.pause(context.session);
    Ok(Reply::to_stop(stop, context.debugger, context.session).into())
}

pub(super) fn go_on(context: &mut Context, arguments: Arguments) -> Answer {
    start(context, &arguments, Goal::Forwards)
}

pub(super) fn step(context: &mut Context, mut arguments: Arguments) -> Answer {
    match arguments.count(1, MOST, &context.view())? {
        0 => stopped(context, Stop::Done),
        steps => start(context, &arguments, Goal::Step(context.debugger.now().step + steps)),
    }
}

pub(super) fn next(context: &mut Context, arguments: Arguments) -> Answer {
    start(context, &arguments, Goal::over(&context.view()))
}

pub(super) fn out(context: &mut Context, arguments: Arguments) -> Answer {
    start(context, &arguments, Goal::out(&context.view()))
}

pub(super) fn until(context: &mut Context, mut arguments: Arguments) -> Answer {
    let location = arguments.location(&context.view())?;
    start(context, &arguments, Goal::Location(location))
}

pub(super) fn frame(context: &mut Context, mut arguments: Arguments) -> Answer {
    match arguments.count(1, MOST, &context.view())? {
        0 => stopped(context, Stop::Done),
        frames => start(context, &arguments, Goal::Frame(context.debugger.now().frame + frames)),
    }
}

pub(super) fn pause(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    stopped(context, Stop::Paused)
}

pub(super) fn reverse(context: &mut Context, arguments: Arguments) -> Answer {
    start(context, &arguments, Goal::Backwards { before: context.debugger.now() })
}

pub(super) fn back(context: &mut Context, mut arguments: Arguments) -> Answer {
    let (steps, now) = (arguments.count(1, MOST, &context.view())?, context.debugger.now().step);
    context.debugger.go_to_step(now.saturating_sub(steps));
    let has_room = now - context.debugger.now().step.min(now) == steps;
    stopped(context, if has_room { Stop::Done } else { Stop::Start })
}

pub(super) fn rewind(context: &mut Context, mut arguments: Arguments) -> Answer {
    let (frames, now) = (arguments.count(1, MOST, &context.view())?, context.debugger.now());
    // A frame that has begun counts as one.
    let has_begun = context.debugger.timeline.at_frame(now.frame).now() < now;
    let frame = (now.frame + u64::from(has_begun && frames > 0)).checked_sub(frames);
    if frames > 0 {
        context.debugger.go_to_frame(frame.unwrap_or(0));
    }
    let has_room = frame == Some(context.debugger.now().frame);
    stopped(context, if has_room { Stop::Done } else { Stop::Start })
}

pub(super) fn go_to(context: &mut Context, mut arguments: Arguments) -> Answer {
    if arguments.is_empty() {
        return Err(arguments.misuse());
    }
    let (step, last) =
        (arguments.count(0, MOST, &context.view())?, context.debugger.timeline.present().step);
    ensure!(step <= last, "the present is step {last}; `step N` runs on from there");
    context.debugger.go_to_step(step);
    stopped(context, if context.debugger.now().step == step { Stop::Done } else { Stop::Start })
}

pub(super) fn present(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    context.debugger.go_to_step(u64::MAX);
    stopped(context, Stop::Done)
}
