//! The debugger on this computer. A [`Driver`] runs an emulator for its user, who is at the full
//! `screen`, at the other end of a pipe of `lines`, or in DeZog through the `server`. The window or
//! a headless loop calls it, and it never keeps them waiting. `symbols` finds the assembler's files.

mod lines;
mod screen;
mod server;
mod symbols;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::ensure;

use self::lines::Lines;
use self::screen::Screen;
use self::server::Server;
use super::capture::Wav;
use super::emulator::Emulator;
use super::signals::StopRequest;
use super::writing::{Kind, UserFile};
use super::{capture, files, text};
use crate::debug::commands::{self, Outcome, Product, Reply};
use crate::debug::{Debugger, Goal, Stop};
use crate::report;
use crate::session::Session;
use crate::spectrum::Picture;

/// With nobody to pause it, a run that nothing stops ends after a quarter of an hour of its time.
const MOST_UNATTENDED_FRAMES: u64 = 45_000;
/// The longest that the window is left alone for more commands or a search backwards.
const LONGEST_TURN: Duration = Duration::from_millis(20);
const LONGEST_UNSEEN_RUN: Duration = Duration::from_millis(5);
/// Keys wait so long for a step to end, so that a quick hand loses none.
const TIME_FOR_A_STEP: Duration = Duration::from_millis(60);
const MOST_COMMAND_BYTES: usize = 1 << 20;

pub struct Options {
    pub has_full_screen: bool,
    pub has_window: bool,
    pub json: bool,
    /// Whether a command may replace a file of another kind.
    pub force: bool,
    pub last_frame: Option<u64>,
    pub symbol_files: Vec<PathBuf>,
    /// Its commands come before the user's.
    pub command_file: Option<PathBuf>,
    pub dzrp_port: Option<u16>,
}

/// What the user has asked for.
enum Wish {
    Command(String),
    /// No more will come.
    End,
}

enum Front {
    Screen(Box<Screen>),
    Lines(Lines),
}

/// A command that has set the machine running.
struct Pending {
    line: String,
    since: Instant,
    /// The frame in which it gives up.
    limit: u64,
}

pub struct Driver {
    debugger: Debugger,
    options: Options,
    /// From [`begin`](Self::begin) until [`end`](Self::end).
    front: Option<Front>,
    server: Option<Server>,
    commands: VecDeque<String>,
    pending: Option<Pending>,
    /// Tells the session that the debugger is attached to from a later one.
    started_at: Option<Instant>,
    failures: usize,
    pub has_quit: bool,
}

impl Driver {
    pub fn new(emulator: &mut Emulator, options: Options) -> anyhow::Result<Self> {
        Debugger::check(&emulator.session)?;
        end_recordings(&mut emulator.session)?;
        let mut commands = VecDeque::new();
        if let Some(path) = &options.command_file {
            let bytes = files::read_limited(path, MOST_COMMAND_BYTES, "a file of commands")?;
            commands.extend(text::decode(&bytes).lines().map(str::to_owned));
        }
        let symbols = symbols::find(emulator, &options.symbol_files)?;
        let mut debugger = Debugger::attach(&mut emulator.session, symbols)?;
        debugger.last_frame = options.last_frame.unwrap_or(u64::MAX);
        Ok(Self {
            debugger,
            server: options.dzrp_port.map(Server::listen).transpose()?,
            options,
            front: None,
            commands,
            pending: None,
            started_at: emulator.launch.started_at(),
            failures: 0,
            has_quit: false,
        })
    }

    /// Takes over the terminal.
    pub fn begin(&mut self, session: &Session) -> anyhow::Result<()> {
        self.front = Some(match self.options.has_full_screen {
            true => Front::Screen(Screen::open()?.into()),
            false => Front::Lines(Lines::open(self.options.json, &self.debugger, session)?),
        });
        self.server.iter().for_each(|server| text::tell(&server.announcement()));
        Ok(())
    }

    /// Gives the terminal back. With `keeps_moment`, the session is left at the moment on show.
    pub fn end(&mut self, session: &mut Session, keeps_moment: bool) -> anyhow::Result<()> {
        self.front = None;
        if keeps_moment && Debugger::check(session).is_ok() {
            self.debugger.forget_future(session)?;
        }
        Ok(())
    }

    /// Fails if a command did, with nobody there to see it.
    pub fn outcome(&self) -> anyhow::Result<()> {
        ensure!(self.failures == 0, "{} failed", crate::text::counted(self.failures, "command"));
        Ok(())
    }

    pub fn has_window(&self) -> bool {
        self.options.has_window
    }

    /// Whether [`step`](Self::step) is to be called, at the machine's pace.
    pub fn is_running(&self) -> bool {
        self.debugger.is_running()
    }

    /// For the corner of the window.
    pub fn state(&self) -> Option<&'static str> {
        match self.debugger.steps_behind() {
            Some(_) => Some("IN THE PAST"),
            None => (!self.is_running()).then_some("STOPPED"),
        }
    }

    /// What the window shows in place of the session's last frame, unless the machine runs live.
    pub fn picture(&self, session: &Session) -> Option<Picture> {
        self.state().and(Debugger::check(session).ok()).map(|()| self.debugger.picture(session))
    }

    /// The window's key for a pause.
    pub fn toggle_pause(&mut self, session: &mut Session) -> anyhow::Result<()> {
        match self.debugger.pause(session) {
            Some(stop) => self.report_stop(stop, session)?,
            None => self.debugger.start(Goal::Forwards),
        }
        Ok(())
    }

    /// Does what the user has asked for. It waits for that no longer than `patience`.
    pub fn attend(&mut self, emulator: &mut Emulator, patience: Duration) -> anyhow::Result<()> {
        self.follow(emulator)?;
        let began = Instant::now();
        let (debugger, session) = (&mut self.debugger, &mut emulator.session);
        let has_changed = debugger.notice_changes(session);
        let has_served = self.server.as_mut().is_some_and(|server| server.serve(debugger, session));
        if has_changed || has_served {
            self.follow_pc();
        }
        if self.pending.is_some() && !self.is_running() {
            self.report_stop(Stop::Paused, session)?;
        }
        // DeZog waits for each answer before it asks again.
        let has_client = self.server.as_ref().is_some_and(Server::has_client);
        let mut patience = if has_client || self.is_running() { Duration::ZERO } else { patience };
        while !self.has_quit && began.elapsed() <= LONGEST_TURN + patience {
            match self.next_wish(&emulator.session, std::mem::take(&mut patience))? {
                Some(Wish::Command(line)) => self.execute(&line, emulator)?,
                Some(Wish::End) => self.has_quit = true,
                None if self.debugger.is_searching_backwards() => self.step(emulator)?,
                None => break,
            }
        }
        if let Some(Front::Screen(screen)) = &mut self.front {
            screen.refresh(&self.debugger, &emulator.session)?;
        }
        Ok(())
    }

    /// In place of a window's loop, at full speed.
    pub fn run_unseen(
        &mut self,
        emulator: &mut Emulator,
        mut wav: Option<&mut Wav>,
        stop: &StopRequest,
    ) -> anyhow::Result<()> {
        while !self.has_quit {
            ensure!(!stop.has_come(), "interrupted");
            emulator.follow_files().iter().for_each(|news| text::tell(news));
            self.attend(emulator, LONGEST_TURN)?;
            // Looking for the user's next wish takes longer than a frame does.
            let began = Instant::now();
            while self.is_running() && began.elapsed() < LONGEST_UNSEEN_RUN {
                while let Some(request) = emulator.session.next_request() {
                    emulator.serve(request)?.iter().for_each(|notice| text::tell(notice));
                }
                self.step(emulator)?;
                let samples = emulator.session.take_samples();
                wav.as_mut().map_or(Ok(()), |wav| wav.write(&samples))?;
            }
            emulator.session.take_notices().iter().for_each(|notice| text::tell(notice));
        }
        Ok(())
    }

    /// Runs to the end of a frame, unless something stops it.
    pub fn step(&mut self, emulator: &mut Emulator) -> anyhow::Result<()> {
        self.follow(emulator)?;
        let session = &mut emulator.session;
        let stop = self.debugger.advance(session).or_else(|| {
            self.pending.as_ref().filter(|pending| self.debugger.now().frame >= pending.limit)?;
            self.debugger.pause(session).map(|_| Stop::Unattended(MOST_UNATTENDED_FRAMES))
        });
        stop.map_or(Ok(()), |stop| self.report_stop(stop, session))
    }

    /// Keeps up with an emulator that has read its files afresh, or opened others.
    fn follow(&mut self, emulator: &mut Emulator) -> anyhow::Result<()> {
        Debugger::check(&emulator.session)?;
        end_recordings(&mut emulator.session)?;
        let started_at = emulator.launch.started_at();
        if std::mem::replace(&mut self.started_at, started_at) == started_at {
            return Ok(());
        }
        let symbols = symbols::find(emulator, &self.options.symbol_files);
        let symbols =
            symbols.inspect_err(|why| text::tell(&format!("{why:#}"))).unwrap_or_default();
        let (was_running, session) = (self.is_running(), &mut emulator.session);
        self.debugger.reattach(session, symbols)?.iter().for_each(|loss| text::tell(loss));
        if was_running {
            self.debugger.start(Goal::Forwards);
        }
        self.follow_pc();
        Ok(())
    }

    fn follow_pc(&mut self) {
        if let Some(Front::Screen(screen)) = &mut self.front {
            screen.follow_pc();
        }
    }

    fn next_wish(&mut self, session: &Session, patience: Duration) -> anyhow::Result<Option<Wish>> {
        let is_free = self.pending.is_none();
        if let Some(line) = self.commands.pop_front_if(|_| is_free) {
            return Ok(Some(Wish::Command(line)));
        }
        Ok(match &mut self.front {
            _ if self.pending.as_ref().is_some_and(|it| it.since.elapsed() < TIME_FOR_A_STEP) => {
                None
            }
            Some(Front::Screen(screen)) => screen.next_wish(&self.debugger, session, patience)?,
            Some(Front::Lines(lines)) if is_free => match lines.next_wish(patience)? {
                Some(Wish::End) if self.server.is_some() => {
                    std::thread::sleep(patience);
                    None
                }
                wish => wish,
            },
            _ => None,
        })
    }

    fn execute(&mut self, line: &str, emulator: &mut Emulator) -> anyhow::Result<()> {
        if commands::is_blank(line) {
            return Ok(());
        }
        let (force, was_running) = (self.options.force, self.is_running());
        let mut save = |name: &str, product: Product| save(Path::new(name), product, force);
        let outcome = commands::execute(&mut self.debugger, &mut emulator.session, &mut save, line);
        let reply = match outcome {
            Ok(Outcome::Running) => {
                let Options { has_full_screen, has_window, last_frame, .. } = self.options;
                let has_an_end = has_full_screen
                    || has_window
                    || last_frame.is_some()
                    || self.debugger.has_an_end();
                let limit = if has_an_end {
                    u64::MAX
                } else {
                    self.debugger.now().frame + MOST_UNATTENDED_FRAMES
                };
                self.pending = Some(Pending { line: line.into(), since: Instant::now(), limit });
                return Ok(());
            }
            Ok(Outcome::Reply(reply)) => Ok(reply),
            Ok(Outcome::Restart) => self.restart(emulator),
            Ok(Outcome::Quit) => {
                self.has_quit = true;
                Ok(Reply::default())
            }
            Err(why) => Err(why),
        };
        if was_running && !self.is_running() {
            self.pending = None;
            if let Some(server) = &mut self.server {
                server.note_stop(Stop::Paused, &mut self.debugger, &mut emulator.session);
            }
        }
        self.show(line, reply, &emulator.session)
    }

    fn restart(&mut self, emulator: &mut Emulator) -> anyhow::Result<Reply> {
        self.debugger.pause(&mut emulator.session);
        emulator.open(emulator.launch.clone())?;
        self.follow(emulator)?;
        Ok(Reply::of(["Started again"]).moved())
    }

    fn report_stop(&mut self, stop: Stop, session: &mut Session) -> anyhow::Result<()> {
        let is_for_dezog =
            self.server.as_mut().is_some_and(|it| it.note_stop(stop, &mut self.debugger, session));
        match (self.pending.take(), &mut self.front) {
            (None, Some(Front::Screen(screen))) if is_for_dezog => screen.follow_pc(),
            // A pipe gets one reply for each command, and no other.
            (None, Some(Front::Lines(_))) => {}
            (pending, _) => {
                let reply = Reply::to_stop(stop, &self.debugger, session);
                self.show(&pending.map(|it| it.line).unwrap_or_default(), Ok(reply), session)?;
            }
        }
        Ok(())
    }

    fn show(
        &mut self,
        line: &str,
        reply: anyhow::Result<Reply>,
        session: &Session,
    ) -> anyhow::Result<()> {
        match &mut self.front {
            Some(Front::Screen(screen)) => screen.show(reply),
            Some(Front::Lines(lines)) => {
                self.failures += usize::from(reply.is_err() && !lines.is_typed());
                lines.show(line, reply, &self.debugger, session)?;
            }
            None => {}
        }
        Ok(())
    }
}

/// They need a bus of their own, on which the debugger has no probe.
fn end_recordings(session: &mut Session) -> anyhow::Result<()> {
    if session.is_recording() || session.replay().is_some_and(|replay| replay.is_playing) {
        text::tell("The debugger can neither play nor make a recording, so it ends here");
        session.stop_replay();
        session.stop_recording()?;
    }
    Ok(())
}

fn save(path: &Path, product: Product, force: bool) -> anyhow::Result<()> {
    let (kind, bytes) = match product {
        Product::Trace(text) => (Kind::Text, text.into()),
        Product::Beam(map) => (Kind::Png, report::beam::png(map)),
        Product::Screenshot(picture) => (Kind::Png, capture::png(picture)?),
    };
    let kept = UserFile::new(path, kind).forced(force).write(&bytes)?;
    kept.advice(path).iter().for_each(|advice| text::tell(advice));
    Ok(())
}
