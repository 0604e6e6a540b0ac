//! What `play` and `run` share: their flags, and a session from its start to its report.

pub mod flags;
mod report;

use anyhow::{Context, ensure};

use self::flags::{MachineFlags, Screenshot, ScriptFlags};
use self::report::Report;
use super::BadUsage;
use super::output::{self, Progress};
use crate::host::capture::{self, Wav};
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

    /// Runs the session to its end.
    pub fn run(&self, mut emulator: Emulator) -> anyhow::Result<()> {
        let (flags, session) = (&self.script, &mut emulator.session);
        if flags.headless && flags.frames.is_none() && session.replay().is_none() {
            return Err(
                BadUsage("--headless needs --frames N, unless it plays an RZX".into()).into()
            );
        }
        let script = flags.input.script()?;
        if flags.headless && script.is_empty() {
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
        if flags.headless {
            return self.run_and_report(emulator, None, wav, &stop);
        }
        window::open(&emulator.program.clone(), &self.window, move |link| {
            self.run_and_report(emulator, Some(link), wav, &stop)
        })
    }

    /// Whatever else fails, what programs wrote is saved.
    fn run_and_report(
        &self,
        mut emulator: Emulator,
        window: Option<Link>,
        wav: Option<Wav>,
        stop: &StopRequest,
    ) -> anyhow::Result<()> {
        let outcome = self.run_and_capture(&mut emulator, window, wav, stop);
        let session = &mut emulator.session;
        let saved = session.finish();
        session.take_notices().iter().for_each(|notice| text::tell(notice));
        saved?;
        let report = outcome?;
        if self.script.json {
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
        window: Option<Link>,
        mut wav: Option<Wav>,
        stop: &StopRequest,
    ) -> anyhow::Result<Report> {
        let flags = &self.script;
        match window {
            Some(link) => {
                let is_scripted = flags.frames.is_some()
                    || emulator.launch.autostart != Autostart::Usual
                    || flags.input.is_given();
                let (frames, wav) = (flags.frames, wav.as_mut());
                let (drive_mode, tape_speed) = (self.machine.drive, self.machine.tape_speed);
                let terms = Terms { frames, wav, drive_mode, tape_speed, is_scripted };
                window::run(link, emulator, &self.window, terms, stop)
            }
            None => run_headless(emulator, flags.frames, wav.as_mut(), stop),
        }?;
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
