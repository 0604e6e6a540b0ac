//! The commands that show the machine as it is.

use anyhow::Context as _;
use serde_json::json;

use super::arguments::Arguments;
use super::table::Answer;
use super::{Context, Focus, Reply, reply};
use crate::debug::expression::Expression;
use crate::debug::panels;

const MOST_BYTES: u64 = 0x10000;

pub(super) fn registers(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    let view = context.view();
    let (lines, (x, y)) = (panels::registers(&view), panels::beam_on_paper(&view));
    let reply = Reply::of(lines.into_iter().chain([panels::time(&view)]));
    Ok(reply.with("beam", json!({ "x": x, "y": y })).into())
}

pub(super) fn disassemble(context: &mut Context, mut arguments: Arguments) -> Answer {
    let view = context.view();
    let start = arguments.location_or_pc(&view)?;
    let (count, view) = (arguments.count(8, MOST_BYTES, &view)?, view.through(start.page));
    let rows: Vec<_> = view.listing(start.address).take(count as usize).collect();
    let mut lines = Vec::new();
    for row in &rows {
        let mark =
            if row.address == view.pc() && start.is_paged_in(&context.view()) { "=>" } else { "" };
        lines.extend(row.label.iter().map(|label| format!("{label}:")));
        lines.push(format!("{mark:2} {:04X}  {:8}  {}", row.address, row.hex(), row.text));
    }
    Ok(Reply::of(lines).with("instructions", rows).focusing(Focus::Code(start.address)).into())
}

pub(super) fn source(context: &mut Context, mut arguments: Arguments) -> Answer {
    let at = arguments.location_or_pc(&context.view())?;
    arguments.end()?;
    let view = context.view().through(at.page);
    let no_line = || {
        format!(
            "no source is known for {}; it takes an .sld or a .map file",
            view.describe(at.address)
        )
    };
    let place = view.symbols.cite(view.source_line(at.address).with_context(no_line)?);
    let rows =
        panels::source(&view, at.address, 10).with_context(|| format!("{place} cannot be read"))?;
    let lines = rows.iter().map(|(number, text, is_it)| {
        format!("{:2} {number:5}  {text}", if *is_it { "=>" } else { "" })
    });
    let report: Vec<_> =
        rows.iter().map(|(line, text, _)| json!({ "line": line, "text": text })).collect();
    let reply = Reply::of([place].into_iter().chain(lines));
    Ok(reply.with("source", report).focusing(Focus::Code(at.address)).into())
}

pub(super) fn memory(context: &mut Context, mut arguments: Arguments) -> Answer {
    let view = context.view();
    let start = arguments.location(&view)?;
    let (length, view) =
        (arguments.count(64, MOST_BYTES, &view)? as usize, view.through(start.page));
    let reply = Reply::of(panels::memory(&view, start.address, length, 16));
    let reply =
        reply.with("address", start.address).with("bytes", view.span(start.address, length));
    Ok(reply.focusing(Focus::Memory(start.address, start.page)).into())
}

pub(super) fn print(context: &mut Context, mut arguments: Arguments) -> Answer {
    let view = context.view();
    let value = Expression::parse(arguments.rest()?, view.symbols)?.value(&view)?;
    let line = match u16::try_from(value) {
        Ok(byte @ ..0x100) => format!("{byte}  ${byte:02X}  %{byte:08b}"),
        Ok(word) => format!("{word}  {}", view.describe(word)),
        Err(_) => value.to_string(),
    };
    Ok(Reply::of([line]).with("value", value).into())
}

pub(super) fn stack(context: &mut Context, mut arguments: Arguments) -> Answer {
    let view = context.view();
    let words = panels::stack(&view, arguments.count(8, 1024, &view)? as usize);
    Ok(Reply::of(words.iter().map(ToString::to_string)).with("stack", words).into())
}

pub(super) fn calls(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    Ok(reply::panel("calls", panels::calls(&context.view())).into())
}

pub(super) fn paging(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    Ok(reply::panel("paging", panels::paging(&context.view())).into())
}

pub(super) fn sound_chips(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    Ok(reply::panel("ay", panels::sound_chips(&context.view())).into())
}

pub(super) fn disk(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    Ok(reply::panel("disk", panels::disk(&context.view())).into())
}

pub(super) fn text(context: &mut Context, arguments: Arguments) -> Answer {
    arguments.end()?;
    let rows = context.view().machine.screen_text();
    Ok(Reply::of(rows.join("\n").trim_matches('\n').lines()).with("text", rows).into())
}

pub(super) fn symbols(context: &mut Context, mut arguments: Arguments) -> Answer {
    let wanted = arguments.rest().unwrap_or_default().to_lowercase();
    let all = context.debugger.symbols.all().iter();
    let found: Vec<_> = all.filter(|symbol| symbol.name.to_lowercase().contains(&wanted)).collect();
    let (mut lines, mut reports) = (Vec::new(), Vec::new());
    for symbol in found {
        let bank = symbol.page.map(|page| page.to_string());
        let prefix = bank.as_ref().map(|bank| format!("{bank}:")).unwrap_or_default();
        lines.push(format!("{prefix:>5}${:04X}  {}", symbol.address, symbol.name));
        reports.push(json!({ "name": symbol.name, "address": symbol.address, "bank": bank }));
    }
    if lines.is_empty() {
        lines.push("None. Symbols come from an .sld, .sym or .map file beside the program, or from --symbols".into());
    }
    Ok(Reply::of(lines).with("symbols", reports).into())
}
