//! What `play` and `run` share: their flags, and a session from its start to its report.

pub mod flags;
mod report;

use anyhow::{Context, ensure};

use self::flags::{MachineFlags, Screenshot, ScriptFlags};
use self::report::Report;
use super::BadUsage;
use super::output::{self, Progress};
use crate::host::capture::{self, Wav};
use crate::host::debugger::Driver;
use crate::host::emulator::Emulator;
use crate::host::saving::RecordingSaver;
use crate::host::signals::StopRequest;
use crate::host::snapshots::Format;
use crate::host::text;
use crate::host::window::{self, Link, Terms};
use crate::session::{Autostart, Session, Setup};
use crate::spectrum::Core;

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    window: window::Options,
    #[command(flatten)]
    script: ScriptFlags,
}

impl Flags {
    pub fn setup(&self) -> anyhow::Result<Setup> {
        let sound = !self.script.headless || self.script.wav.is_some();
        Ok(Setup { sound, ..self.machine.setup()? })
    }

    pub fn autostart(&self) -> Autostart {
        if self.script.no_autostart { Autostart::Off } else { Autostart::Usual }
    }

    pub fn script(&self) -> &ScriptFlags {
        &self.script
    }

    /// Runs the session to its end.
    pub fn run(&self, emulator: Emulator) -> anyhow::Result<()> {
        self.run_with(emulator, None)
    }

    /// The same, under a debugger if there is a driver.
    pub fn run_with(
        &self,
        mut emulator: Emulator,
        driver: Option<&mut Driver>,
    ) -> anyhow::Result<()> {
        let has_window = driver.as_ref().map_or(!self.script.headless, |it| it.has_window());
        let (flags, session) = (&self.script, &mut emulator.session);
        let has_an_end = flags.frames.is_some() || session.replay().is_some() || driver.is_some();
        if flags.headless && !has_an_end {
            return Err(
                BadUsage("--headless needs --frames N, unless it plays an RZX".into()).into()
            );
        }
        let script = flags.input.script()?;
        if !has_window && script.is_empty() {
            show_choices(session);
        }
        if script.rewinds() && session.machine().core() != Core::Own {
            return Err(BadUsage("a script that rewinds needs --core own".into()).into());
        }
        session.set_script(script);
        for output in &flags.snapshot {
            let fits = output.format.check(session.machine());
            fits.with_context(|| output.path.display().to_string())?;
            output.file(flags.force).check()?;
        }
        let wav = flags.wav.as_deref().map(|path| Wav::new(path, flags.force)).transpose()?;
        flags.screenshot.iter().try_for_each(|shot| shot.file(flags.force).check())?;
        for cheat in &flags.cheat {
            session.apply_cheat_when_loaded(session.find_cheat(&cheat.name)?, cheat.value)?;
        }
        if let Some(path) = &flags.rzx {
            session.start_recording(Box::new(RecordingSaver::named(path, flags.force)?))?;
        }
        let stop = StopRequest::watch()?;
        if !has_window {
            return self.run_and_report(emulator, driver, None, wav, &stop);
        }
        window::open(&emulator.program.clone(), &self.window, move |link| {
            self.run_and_report(emulator, driver, Some(link), wav, &stop)
        })
    }

    /// Whatever else fails, what programs wrote is saved.
    fn run_and_report(
        &self,
        mut emulator: Emulator,
        driver: Option<&mut Driver>,
        window: Option<Link>,
        wav: Option<Wav>,
        stop: &StopRequest,
    ) -> anyhow::Result<()> {
        let is_debugged = driver.is_some();
        let outcome = self.run_and_capture(&mut emulator, driver, window, wav, stop);
        let session = &mut emulator.session;
        let saved = session.finish();
        session.take_notices().iter().for_each(|notice| text::tell(notice));
        saved?;
        let report = outcome?;
        if is_debugged {
            // Its commands have had their replies.
        } else if self.script.json {
            output::print_json(&report)?;
        } else if self.script.headless {
            output::print(&report.to_text())?;
        }
        let is_in_step = session.replay().is_none_or(|replay| replay.out_of_step_at.is_none());
        ensure!(is_in_step || !self.script.headless, "the recording did not play to its end");
        Ok(())
    }

    fn run_and_capture(
        &self,
        emulator: &mut Emulator,
        mut driver: Option<&mut Driver>,
        window: Option<Link>,
        mut wav: Option<Wav>,
        stop: &StopRequest,
    ) -> anyhow::Result<Report> {
        let flags = &self.script;
        if let Some(driver) = &mut driver {
            driver.begin(&emulator.session)?;
        }
        let outcome = match (window, driver.as_deref_mut()) {
            (Some(link), driver) => {
                let is_scripted = flags.frames.is_some()
                    || emulator.launch.autostart != Autostart::Usual
                    || flags.input.is_given()
                    || emulator.launch.build.is_watched
                    || driver.is_some();
                // The debugger counts the frames by itself.
                let (frames, wav) = (flags.frames.filter(|_| driver.is_none()), wav.as_mut());
                let (drive_mode, tape_speed) = (self.machine.drive, self.machine.tape_speed);
                let terms = Terms { frames, wav, driver, drive_mode, tape_speed, is_scripted };
                window::run(link, emulator, &self.window, terms, stop)
            }
            (None, Some(driver)) => driver.run_unseen(emulator, wav.as_mut(), stop),
            (None, None) => run_headless(emulator, flags.frames, wav.as_mut(), stop),
        };
        let keeps_moment = !(flags.snapshot.is_empty() && flags.screenshot.is_empty());
        outcome.and(driver.map_or(Ok(()), |it| it.end(&mut emulator.session, keeps_moment)))?;
        wav.map(Wav::finish).transpose()?;
        let session = &mut emulator.session;
        let machine = session.machine();
        for screenshot in &flags.screenshot {
            let bytes = match screenshot {
                Screenshot::Png(_) => capture::png(machine.picture())?,
                Screenshot::Scr(_) => machine.screen_bytes().to_vec(),
            };
            screenshot.file(flags.force).write(&bytes)?;
        }
        let report = Report::of(session);
        self.write_snapshots(session)?;
        Ok(report)
    }

    /// An SZX comes first, since the others may have to let the machine run on.
    fn write_snapshots(&self, session: &mut Session) -> anyhow::Result<()> {
        let mut outputs: Vec<_> = self.script.snapshot.iter().collect();
        outputs.sort_by_key(|output| output.format != Format::Szx);
        let end = session.machine().frames();
        for output in outputs {
            let name = output.path.display();
            let bytes = output.format.take(session).with_context(|| name.to_string())?;
            output.file(self.script.force).write(&bytes)?;
            if let late @ 2.. = session.machine().frames() - end {
                text::tell(&format!(
                    "{name}: is of {late} frames later, when the disk was at rest"
                ));
            }
        }
        Ok(())
    }
}

/// With nobody to pick from a list, the catalogue shows.
fn show_choices(session: &mut Session) {
    let names: Vec<_> = session.choices().iter().map(ToString::to_string).collect();
    if !names.is_empty() {
        text::tell(&format!("The disk has no boot; pick with --start from: {}", names.join(", ")));
        session.choose(None);
    }
}

fn run_headless(
    emulator: &mut Emulator,
    frames: Option<u64>,
    mut wav: Option<&mut Wav>,
    stop: &StopRequest,
) -> anyhow::Result<()> {
    let ends_with_replay = frames.is_none();
    let frames = frames.or(emulator.session.replay().map(|replay| replay.frames)).unwrap_or(0);
    let progress = Progress::new("Running", frames);
    for frame in 0..frames {
        if ends_with_replay && !emulator.session.replay().is_some_and(|replay| replay.is_playing) {
            break;
        }
        ensure!(!stop.has_come(), "interrupted after {frame} of {frames} frames");
        while let Some(request) = emulator.session.next_request() {
            emulator.serve(request)?.iter().for_each(|notice| text::tell(notice));
        }
        let session = &mut emulator.session;
        session.step();
        if let Some(wav) = &mut wav {
            wav.write(&session.take_samples())?;
        }
        session.take_notices().iter().for_each(|notice| text::tell(notice));
        progress.advance(1);
    }
    Ok(())
}
