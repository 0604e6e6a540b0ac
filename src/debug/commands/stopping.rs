//! The commands that set and remove breakpoints.

use anyhow::{Context as _, ensure};

use super::arguments::Arguments;
use super::table::Answer;
use super::{Context, Reply, reply};
use crate::debug::breakpoints::Trigger;
use crate::debug::expression::Expression;
use crate::debug::panels;
use crate::spectrum::Access;
use crate::text::counted;

fn add(context: &mut Context, trigger: Trigger, condition: Option<Expression>) -> Answer {
    let number = context.debugger.breakpoints_mut().add(trigger, condition);
    let added = context.debugger.breakpoints.get(number).map(|it| it.describe(&context.view()));
    let line = format!("Breakpoint {number} {}", added.unwrap_or_default());
    Ok(Reply::of([line]).with("breakpoint", number).into())
}

pub(super) fn at_address(context: &mut Context, mut arguments: Arguments) -> Answer {
    let view = context.view();
    let condition = arguments.condition(&view)?;
    let trigger = match arguments.is_empty() && condition.is_some() {
        true => Trigger::Step,
        false => Trigger::Execution(arguments.location_or_pc(&view)?),
    };
    arguments.end()?;
    add(context, trigger, condition)
}

pub(super) fn watch(context: &mut Context, mut arguments: Arguments) -> Answer {
    const KINDS: [(&str, &[Access]); 5] = [
        ("write", &[Access::Write]),
        ("read", &[Access::Read]),
        ("access", &[Access::Read, Access::Write]),
        ("in", &[Access::Input]),
        ("out", &[Access::Output]),
    ];
    let view = context.view();
    let condition = arguments.condition(&view)?;
    let trigger = match KINDS.into_iter().find(|kind| arguments.take(kind.0)).unwrap_or(KINDS[0]).1
    {
        &[access @ (Access::Input | Access::Output)] => {
            Trigger::Port { access, port: arguments.number(16, &view)? }
        }
        accesses => {
            let start = arguments.location(&view)?;
            let length = arguments.count(1, 0x10000, &view)? as u32;
            ensure!(length > 0, "a watch needs at least one byte");
            Trigger::Memory { accesses, start, length }
        }
    };
    arguments.end()?;
    add(context, trigger, condition)
}

pub(super) fn catch(context: &mut Context, mut arguments: Arguments) -> Answer {
    if arguments.take("crash") {
        let stops = !arguments.take("off");
        arguments.end()?;
        context.debugger.breakpoints_mut().stops_at_crashes = stops;
        let line = format!("It {} at a crash", if stops { "stops" } else { "does not stop" });
        return Ok(Reply::of([line]).into());
    }
    let view = context.view();
    let condition = arguments.condition(&view)?;
    let trigger = match &*arguments.word()?.to_ascii_lowercase() {
        "interrupt" | "int" => Trigger::Interrupt,
        "dos" => Trigger::Dos,
        "disk" => Trigger::DiskCommand,
        "sector" => {
            let mut number = |bits| arguments.number(bits, &view).map(|number| number as u8);
            Trigger::Sector { cylinder: number(8)?, side: number(1)?, sector: number(8)? }
        }
        _ => return Err(arguments.misuse()),
    };
    arguments.end()?;
    ensure!(
        trigger == Trigger::Interrupt || view.machine.beta().is_some(),
        "this machine has no disk interface"
    );
    add(context, trigger, condition)
}

pub(super) fn list(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    Ok(reply::panel("breakpoints", panels::breakpoints(context.debugger, &context.view())).into())
}

pub(super) fn delete(context: &mut Context, mut arguments: Arguments) -> Answer {
    let mut numbers = Vec::new();
    while !arguments.is_empty() {
        let word = arguments.word()?;
        let known = word.parse().ok().filter(|&it| context.debugger.breakpoints.get(it).is_some());
        numbers.push(
            known.with_context(|| format!("there is no breakpoint {word}; `breaks` lists them"))?,
        );
    }
    let count = context
        .debugger
        .breakpoints_mut()
        .remove(|it| numbers.is_empty() || numbers.contains(&it.number));
    Ok(Reply::of([format!("Removed {}", counted(count, "breakpoint"))])
        .with("removed", count)
        .into())
}
