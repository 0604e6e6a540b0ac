//! A debugger on a session, driven by commands.

use serde_json::Value;

use crate::debug::commands::{self, Outcome, Product, Reply};
use crate::debug::{Debugger, Symbols};
use crate::session::{Autostart, Media, SavedState, Session, Setup};
use crate::spectrum::{Model, Registers, Snapshot};

/// No test runs for longer.
const MOST_FRAMES: usize = 2000;

pub struct Rig {
    pub debugger: Debugger,
    pub session: Session,
    /// The last trace that was saved.
    pub trace: String,
}

/// At 8000, with the stack at FF00, interrupts off and the 48K's ROM.
pub fn snapshot(model: Model, code: &[u8]) -> Snapshot {
    let registers = Registers { pc: 0x8000, sp: 0xFF00, iy: 0x5C3A, im: 1, ..Registers::default() };
    let mut snapshot =
        Snapshot { registers, port_7ffd: 0x10, frame_position: 100, ..Snapshot::new(model) };
    snapshot.poke(0x8000, code);
    snapshot
}

pub fn session(snapshot: Snapshot) -> Session {
    let mut media = Media::default();
    media.add_snapshot(SavedState::new(snapshot.into()).unwrap(), |_, _| unreachable!()).unwrap();
    session_of(media)
}

pub fn session_of(media: Media) -> Session {
    Session::new(&Setup::default(), media, Autostart::Usual).unwrap()
}

impl Rig {
    /// On a Pentagon, where no instruction waits.
    pub fn new(code: &[u8]) -> Self {
        Self::on(session(snapshot(Model::Pentagon, code)))
    }

    pub fn on(mut session: Session) -> Self {
        let debugger = Debugger::attach(&mut session, Symbols::default()).unwrap();
        Self { debugger, session, trace: String::new() }
    }

    pub fn with_symbols(mut self, text: &str) -> Self {
        self.debugger.symbols.add(text).unwrap();
        self
    }

    pub fn start(&mut self, line: &str) -> anyhow::Result<Outcome> {
        let mut save = |_: &str, product: Product| {
            if let Product::Trace(text) = product {
                self.trace = text.into();
            }
            Ok(())
        };
        commands::execute(&mut self.debugger, &mut self.session, &mut save, line)
    }

    pub fn attempt(&mut self, line: &str) -> anyhow::Result<Reply> {
        if let Outcome::Reply(reply) = self.start(line)? {
            return Ok(reply);
        }
        let stop = (0..MOST_FRAMES).find_map(|_| self.debugger.advance(&mut self.session));
        Ok(Reply::to_stop(stop.expect(line), &self.debugger, &self.session))
    }

    /// The reply to the last of these commands, which semicolons part.
    #[track_caller]
    pub fn run(&mut self, lines: &str) -> Value {
        let replies: Vec<_> =
            lines.split(';').map(|line| self.attempt(line).expect(line)).collect();
        replies[replies.len() - 1].to_json(&self.debugger, &self.session)
    }

    #[track_caller]
    pub fn text(&mut self, line: &str) -> String {
        self.attempt(line).unwrap().lines.join("\n")
    }

    #[track_caller]
    pub fn pc_after(&mut self, lines: &str) -> u16 {
        self.run(lines)["registers"]["pc"].as_u64().unwrap() as u16
    }

    #[track_caller]
    pub fn value(&mut self, expression: &str) -> i64 {
        self.run(&format!("print {expression}"))["value"].as_i64().unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&mut self, line: &str, cause: &str) {
        let why = format!("{:#}", self.attempt(line).err().expect(line));
        assert!(why.contains(cause), "{line}: {why}");
    }
}
