//! What a command answers, both as text and as JSON.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::beta::describe_command;
use crate::debug::stop::Crash;
use crate::debug::{Debugger, Stop, View, diagnosis, origin, panels};
use crate::session::Session;
use crate::spectrum::{Access, Hit, Page, RegistersReport};

/// What the user has asked to see, which a full screen keeps on show.
#[derive(Clone, Copy)]
pub enum Focus {
    Code(u16),
    Memory(u16, Option<Page>),
}

#[derive(Default)]
pub struct Reply {
    pub lines: Vec<String>,
    fields: Map<String, Value>,
    /// Whether the machine is at another moment now.
    pub has_moved: bool,
    pub focus: Option<Focus>,
}

impl Reply {
    pub fn of(lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { lines: lines.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.fields.insert(key.into(), json!(value));
        self
    }

    pub fn moved(self) -> Self {
        Self { has_moved: true, ..self }
    }

    pub(super) fn focusing(self, focus: Focus) -> Self {
        Self { focus: Some(focus), ..self }
    }

    /// Its own fields, and those that tell where the machine is.
    pub fn to_json(&self, debugger: &Debugger, session: &Session) -> Value {
        let view = debugger.view(session);
        let mut report = json!({
            "registers": RegistersReport(view.registers()),
            "at": view.report(view.pc()),
            "halted": view.machine.cpu().halted,
            "step": view.record.now.step,
            "frame": view.record.now.frame,
            "t_states": view.machine.beam().t,
            "steps_behind": debugger.steps_behind().unwrap_or(0),
        });
        self.fields.iter().for_each(|(key, value)| report[key] = value.clone());
        report
    }

    pub fn to_stop(stop: Stop, debugger: &Debugger, session: &Session) -> Self {
        let view = debugger.view(session);
        let (reason, line) = match stop {
            Stop::Done => ("done", None),
            Stop::Paused => ("paused", Some("Paused".into())),
            Stop::Start => ("start", Some("This is as far back as it goes".into())),
            Stop::LastFrame => {
                ("frames", Some("It has run all the frames that --frames allows".into()))
            }
            Stop::Unattended(frames) => {
                ("frames", Some(format!("Nothing has stopped it in {frames} frames")))
            }
            Stop::Breakpoint { number, hit } => {
                return at_breakpoint(number, hit, debugger, &view).moved();
            }
            Stop::Crash(crash) => return at_crash(crash, debugger, &view).moved(),
        };
        Self::of(line).with("stop", json!({ "reason": reason })).moved()
    }
}

fn at_crash(crash: Crash, debugger: &Debugger, view: &View) -> Reply {
    let reason = match crash {
        Crash::Reset => "reset",
        Crash::Halt => "halt",
        Crash::Runaway(_) => "stack",
    };
    let mut lines = vec![diagnosis::headline(crash, view)];
    lines.extend(diagnosis::explain(debugger, view, Some(crash)));
    Reply::of(&lines).with("stop", json!({ "reason": reason })).with("diagnosis", lines)
}

fn at_breakpoint(number: u32, hit: Option<Hit>, debugger: &Debugger, view: &View) -> Reply {
    let mut report = json!({ "reason": "breakpoint", "number": number });
    let who = view.quote(view.record.last_pc);
    let what = match hit {
        Some(Hit::Access { access, address, value }) => {
            let (name, deed) = match access {
                Access::Read => {
                    ("read", format!("read ${value:02X} from {}", view.describe(address)))
                }
                Access::Input => ("in", format!("read ${value:02X} from port ${address:04X}")),
                Access::Output => ("out", format!("wrote ${value:02X} to port ${address:04X}")),
                _ => ("write", format!("wrote ${value:02X} to {}", view.describe(address))),
            };
            report = json!({
                "reason": "watch", "number": number, "access": name, "address": address,
                "value": value, "pc": view.record.last_pc,
            });
            format!("{who} {deed}")
        }
        Some(Hit::Interrupt) => {
            format!("an interrupt came at {}", view.describe(view.record.last_pc))
        }
        Some(Hit::DiskCommand(code)) => {
            report["command"] = code.into();
            format!("{who} gave the disk command ${code:02X}, {}", describe_command(code))
        }
        Some(Hit::Sector(place)) => {
            report["sector"] = origin::report_sector(place);
            format!("{who} read the first byte of {}", origin::describe_sector(place))
        }
        _ => debugger.breakpoints.get(number).map(|it| it.describe(view)).unwrap_or_default(),
    };
    Reply::of([format!("Breakpoint {number}: {what}")]).with("stop", report)
}

/// For the panels that come with their JSON.
pub(super) fn panel(key: &str, (lines, report): (Vec<String>, Value)) -> Reply {
    Reply::of(lines).with(key, report)
}

impl Reply {
    /// For one who has no registers on show.
    pub fn to_text(&self, debugger: &Debugger, session: &Session) -> String {
        let position = self.has_moved.then(|| panels::position(&debugger.view(session)));
        self.lines.iter().chain(position.iter().flatten()).map(|line| format!("{line}\n")).collect()
    }
}
