//! Parts of the machine as lines of text, which commands print and the full screen keeps on show.

use serde::Serialize;
use serde_json::{Value, json};

use super::debugger::Debugger;
use super::view::View;
use crate::beta::describe_command;
use crate::spectrum::{AyState, Picture, Registers};
use crate::text::hex;

pub fn registers(view: &View) -> Vec<String> {
    let Registers { af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, ix, iy, sp, pc, .. } =
        view.registers();
    let Registers { i, r, im, iff1, .. } = view.registers();
    let halted = if view.machine.cpu().halted { " halted" } else { "" };
    vec![
        format!("af {af:04X}  af' {af_alt:04X}  pc {pc:04X}"),
        format!("bc {bc:04X}  bc' {bc_alt:04X}  sp {sp:04X}"),
        format!("de {de:04X}  de' {de_alt:04X}  ix {ix:04X}"),
        format!("hl {hl:04X}  hl' {hl_alt:04X}  iy {iy:04X}"),
        format!("{}  i {i:02X}  r {r:02X}  im {im}", flags(af)),
        format!("interrupts {}{halted}", if iff1 { "on" } else { "off" }),
    ]
}

fn flags(af: u16) -> String {
    let flags = [(7, 'S'), (6, 'Z'), (4, 'H'), (2, 'P'), (1, 'N'), (0, 'C')];
    flags.into_iter().map(|(bit, name)| if af >> bit & 1 == 1 { name } else { '-' }).collect()
}

/// The next instruction and the main registers, in two lines.
pub fn position(view: &View) -> Vec<String> {
    let Registers { af, bc, de, hl, ix, iy, sp, pc, .. } = view.registers();
    let source = view.source_line(pc).map(|line| {
        let text = view.symbols.file_of(line).lines.get(line.number - 1);
        format!("    {}  {}", view.symbols.cite(line), text.map_or("", |text| text.trim()))
    });
    vec![
        format!(
            "=> {}  {}{}",
            view.describe(pc),
            view.text(pc),
            source.unwrap_or_default().trim_end()
        ),
        format!(
            "   af {af:04X}  bc {bc:04X}  de {de:04X}  hl {hl:04X}  ix {ix:04X}  iy {iy:04X}  \
             sp {sp:04X}  {}",
            flags(af)
        ),
    ]
}

/// The pixel of the paper that the beam is at, or would be if the paper reached so far.
pub(super) fn beam_on_paper(view: &View) -> (i32, i32) {
    let (x, y) = view.machine.beam().pixel();
    (x - Picture::PAPER_LEFT as i32, y - Picture::PAPER_TOP as i32)
}

pub fn time(view: &View) -> String {
    let (now, beam, (x, y)) = (view.record.now, view.machine.beam(), beam_on_paper(view));
    let place = match y {
        ..0 => "above the paper".into(),
        _ if y >= Picture::PAPER_HEIGHT as i32 => "below the paper".into(),
        _ if (0..Picture::PAPER_WIDTH as i32).contains(&x) => format!("at x {x}, y {y}"),
        _ => format!("beside y {y}"),
    };
    format!("step {}  frame {}  T {}  beam {place}", now.step, now.frame, beam.t)
}

pub fn memory(view: &View, start: u16, length: usize, width: usize) -> Vec<String> {
    let row = |(number, bytes): (usize, &[u8])| {
        let hex = hex(bytes, " ") + " ";
        let character =
            |&byte: &u8| if matches!(byte, b' '..=b'~') { char::from(byte) } else { '.' };
        let (address, text) =
            (start.wrapping_add((number * width) as u16), bytes.iter().map(character));
        format!("{address:04X}  {hex:0$} {1}", width * 3, text.collect::<String>())
    };
    view.span(start, length).chunks(width).enumerate().map(row).collect()
}

#[derive(Serialize)]
pub struct StackWord {
    address: u16,
    value: u16,
    symbol: Option<String>,
    is_return_address: bool,
}

impl std::fmt::Display for StackWord {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { address, value, symbol, is_return_address } = self;
        let kind = if *is_return_address { "ret " } else { "" };
        let line =
            format!("{address:04X}  {value:04X}  {kind}{}", symbol.as_deref().unwrap_or_default());
        formatter.pad(line.trim_end())
    }
}

pub fn stack(view: &View, words: usize) -> Vec<StackWord> {
    let word = |index: usize| {
        let address = view.registers().sp.wrapping_add((index * 2) as u16);
        let value = view.peek_word(address);
        let is_return_address =
            view.calls().iter().any(|call| (call.slot, call.return_to) == (address, value));
        let symbol = if is_return_address {
            view.name(value)
        } else {
            view.label(value).filter(|_| value >= 0x4000).map(Into::into)
        };
        StackWord { address, value, symbol, is_return_address }
    };
    (0..words).map(word).collect()
}

/// The innermost is first.
pub fn calls(view: &View) -> (Vec<String>, Value) {
    const MOST_LINES: usize = 32;
    let (mut lines, mut reports) = (Vec::new(), Vec::new());
    for call in view.calls().iter().rev().take(MOST_LINES) {
        let routine = view.routine(call.routine, call.page);
        let how = if call.is_interrupt { "by an interrupt at" } else { "from" };
        lines.push(format!("{routine} {how} {}", view.describe(call.from)));
        reports.push(json!({
            "routine": routine, "address": call.routine, "from": call.from,
            "returns_to": call.return_to, "interrupt": call.is_interrupt,
        }));
    }
    match view.calls().len() {
        0 => lines.push("No call is known to be under way".into()),
        count if count > MOST_LINES => lines.push(format!("and {} more", count - MOST_LINES)),
        _ => {}
    }
    (lines, reports.into())
}

pub fn paging(view: &View) -> (Vec<String>, Value) {
    let starts = [0x0000_u16, 0x4000, 0x8000, 0xC000];
    let pages = starts.map(|address| view.page_at(address).to_string());
    let ((port_7ffd, port_eff7, is_locked), screen) =
        (view.machine.paging_ports(), view.machine.screen_page());
    let map: Vec<_> =
        starts.iter().zip(&pages).map(|(start, page)| format!("{start:04X}: {page}")).collect();
    let mut lines = vec![map.join("  ")];
    if view.machine.model().has_128k() {
        let lock = if is_locked { ", locked" } else { "" };
        let eff7 = if port_eff7 == 0 { String::new() } else { format!("  EFF7 ${port_eff7:02X}") };
        lines.push(format!("7FFD ${port_7ffd:02X}{lock}{eff7}  screen in bank {screen}"));
    }
    let report = json!({
        "banks": pages, "screen": screen.bank_number(), "port_7ffd": port_7ffd,
        "port_eff7": port_eff7, "locked": is_locked,
    });
    (lines, report)
}

pub fn sound_chips(view: &View) -> (Vec<String>, Value) {
    let chips = view.machine.sound_chips();
    let is_unused = |chip: &AyState| chip.registers == [0; 16];
    let shown = chips.iter().enumerate().filter(|(number, chip)| *number == 0 || !is_unused(chip));
    let mut lines: Vec<_> = shown.flat_map(|(_, chip)| sound_chip(chip)).collect();
    lines.extend(chips.is_empty().then(|| "This machine has no AY".into()));
    (
        lines,
        chips
            .iter()
            .map(|chip| json!({ "selected": chip.selected, "registers": chip.registers }))
            .collect(),
    )
}

fn sound_chip(AyState { selected, registers }: &AyState) -> Vec<String> {
    const USES_ENVELOPE: u8 = 0x10;
    let period = |low: usize| u16::from_le_bytes([registers[low], registers[low + 1]]);
    let channel = |(number, name): (usize, char)| {
        let is_on = |bit: usize| registers[7] >> (bit + number) & 1 == 0;
        let tone =
            if is_on(0) { format!("tone {:4}", period(number * 2)) } else { "no tone  ".into() };
        let volume = registers[8 + number];
        let volume = if volume & USES_ENVELOPE == 0 {
            format!("volume {volume}")
        } else {
            "envelope".into()
        };
        format!("{name}  {tone}  {volume}{}", if is_on(3) { "  noise" } else { "" })
    };
    let mut lines = vec![hex(registers, " ")];
    lines.extend("ABC".chars().enumerate().map(channel));
    let (noise, envelope, shape) = (registers[6], period(11), registers[13]);
    lines.push(format!("noise {noise}  envelope {envelope}, shape {shape}  selected {selected}"));
    lines
}

pub fn disk(view: &View) -> (Vec<String>, Value) {
    let Some(beta) = view.machine.beta() else {
        return (vec!["This machine has no disk interface".into()], Value::Null);
    };
    let (panel, registers) = (beta.panel(), beta.registers(view.machine.now()));
    let crate::beta::Registers { latch, track, sector, data, status, .. } = registers;
    let (drive, motor) =
        (char::from(b'A' + panel.drive as u8), if panel.light { "on" } else { "off" });
    let command = beta.last_command().map_or("no command yet".into(), |code| {
        let state = if panel.busy { "busy with" } else { "finished" };
        format!("{state} ${code:02X}, {}", describe_command(code))
    });
    let lines = vec![
        format!("drive {drive}, cylinder {}, side {}, motor {motor}", panel.cylinder, panel.side),
        command,
        format!(
            "status ${status:02X}  track {track}  sector {sector}  data ${data:02X}  FF ${latch:02X}"
        ),
    ];
    let report = json!({
        "drive": drive, "cylinder": panel.cylinder, "side": panel.side, "motor": panel.light,
        "busy": panel.busy, "command": beta.last_command(), "status": status, "track": track,
        "sector": sector, "data": data, "latch": latch,
    });
    (lines, report)
}

pub fn breakpoints(debugger: &Debugger, view: &View) -> (Vec<String>, Value) {
    let all = debugger.breakpoints.all();
    let mut lines: Vec<_> =
        all.iter().map(|it| format!("{}  {}", it.number, it.describe(view))).collect();
    lines.extend(all.is_empty().then(|| "No breakpoints".into()));
    (
        lines,
        all.iter().map(|it| json!({ "number": it.number, "stops": it.describe(view) })).collect(),
    )
}

/// So many lines of source around that of `address`, each with its number and whether it is that one.
pub fn source<'a>(
    view: &View<'a>,
    address: u16,
    count: usize,
) -> Option<Vec<(usize, &'a str, bool)>> {
    let line = view.source_line(address)?;
    let lines = &view.symbols.file_of(line).lines;
    lines.get(line.number - 1)?;
    let numbered = (1..).zip(lines).skip((line.number - 1).saturating_sub(count / 3)).take(count);
    Some(numbered.map(|(number, text)| (number, &**text, number == line.number)).collect())
}
