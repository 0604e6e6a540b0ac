//! The commands that change the machine. In the past, each makes that moment the present.

use anyhow::{Context as _, ensure};

use super::arguments::Arguments;
use super::table::Answer;
use super::{Context, Reply};
use crate::debug::expression::Expression;
use crate::debug::panels;
use crate::debug::registers::Register;
use crate::session::{Gesture, typed_text};
use crate::spectrum::BANK_SIZE;
use crate::text::counted;

/// Returns a line for the user, if there was a future to forget.
fn leave_the_past(context: &mut Context) -> anyhow::Result<Option<String>> {
    let steps = context.debugger.steps_behind();
    context.debugger.forget_future(context.session)?;
    Ok(steps.map(|steps| {
        format!("This is the present now, without the {} that followed", counted(steps, "step"))
    }))
}

pub(super) fn set(context: &mut Context, mut arguments: Arguments) -> Answer {
    let text = arguments.rest()?;
    let (name, value) = text.split_once([' ', '\t', ',', '=']).ok_or_else(|| arguments.misuse())?;
    let register =
        Register::named(name).with_context(|| format!("{name} is no register or flag"))?;
    let view = context.view();
    let value = Expression::parse(value.trim_start_matches([' ', '=']), view.symbols)?;
    let value = value.value_of_bits(register.bits(), &view)?;
    let registers = register.set(&view.registers(), value);
    ensure!(register.get(&registers) == value, "{name} cannot be {value}");
    let notice = leave_the_past(context)?;
    context.debugger.change(context.session, |machine| machine.set_registers(registers))?;
    Ok(Reply::of(notice).moved().into())
}

pub(super) fn poke(context: &mut Context, mut arguments: Arguments) -> Answer {
    let view = context.view();
    let start = arguments.location(&view)?;
    let mut bytes = vec![arguments.number(8, &view)? as u8];
    while !arguments.is_empty() {
        bytes.push(arguments.number(8, &view)? as u8);
    }
    let (address, view) = (start.address, view.through(start.page));
    let last = address.wrapping_add(bytes.len() as u16 - 1);
    ensure!(
        [address, last].iter().all(|&it| view.page_at(it).is_ram()),
        "the ROM cannot be changed"
    );
    let offset = usize::from(address) % BANK_SIZE;
    ensure!(
        start.page.is_none() || offset + bytes.len() <= BANK_SIZE,
        "the bank ends before the bytes do"
    );
    let notice = leave_the_past(context)?;
    context.debugger.change(context.session, |machine| match start.page {
        Some(page) => machine.poke_bank(page, offset, &bytes),
        None => machine.poke(address, &bytes),
    })?;
    let lines = panels::memory(&context.view().through(start.page), address, bytes.len(), 16);
    Ok(Reply::of(notice.into_iter().chain(lines))
        .with("address", address)
        .with("bytes", bytes)
        .into())
}

pub(super) fn type_text(context: &mut Context, mut arguments: Arguments) -> Answer {
    let text = typed_text(arguments.rest()?)?;
    let notice = leave_the_past(context)?;
    context.session.act(Gesture::Type(text));
    Ok(Reply::of(notice).into())
}

pub(super) fn forget(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    Ok(Reply::of(leave_the_past(context)?.or(Some("This is the present already".into()))).into())
}
