//! The machine's side of a window: when a frame runs, and what is heard and shown of it.

use std::path::Path;
use std::time::{Duration, Instant};

use super::display::Frame;
use super::event::{Place, Shape};
use super::gamepad::Gamepads;
use super::keyboard::Keyboard;
use super::keymap::Arrows;
use super::link::{Link, POLL_EVERY};
use super::menu::{Menu, Screen};
use super::overlay::{DriveLight, Messages, Overlay};
use super::pace::Pace;
use super::rewind::Rewinding;
use super::settings::Settings;
use crate::beta::DriveMode;
use crate::host::capture::Wav;
use crate::host::debugger::Driver;
use crate::host::drives::letter;
use crate::host::emulator::Emulator;
use crate::host::gif::GifRecorder;
use crate::host::program::Program;
use crate::host::signals::StopRequest;
use crate::host::speaker::Speaker;
use crate::host::text;
use crate::host::view::View;
use crate::session::{Gesture, SOUND_RATE};
use crate::spectrum::{Picture, TapeSpeed};

const FAST_FORWARD: u32 = 8;
/// However many frames are due, the window is drawn and the user heard after this long.
const LONGEST_BATCH: Duration = Duration::from_millis(20);
/// At the end, the longest that an assisted program is given to take the keys that were typed for it.
const MOST_CATCHING_UP_FRAMES: u32 = 1000;
/// The drive stays on show for this long after its light has gone out.
const DRIVE_LIGHT_TIMEOUT: Duration = Duration::from_secs(1);

/// What the command line says of a run, beyond the window's own options.
#[derive(Default)]
pub struct Terms<'a> {
    pub frames: Option<u64>,
    pub wav: Option<&'a mut Wav>,
    /// Under the debugger, it says when the machine runs and what is shown.
    pub driver: Option<&'a mut Driver>,
    pub drive_mode: Option<DriveMode>,
    pub tape_speed: Option<TapeSpeed>,
    /// Whether it says how the run is to go. Nothing that is remembered may then change the start.
    pub is_scripted: bool,
}

pub struct Window<'a> {
    pub link: Link,
    pub emulator: &'a mut Emulator,
    /// As they are in this run.
    pub settings: Settings,
    last_frame: u64,
    wav: Option<&'a mut Wav>,
    driver: Option<&'a mut Driver>,
    speaker: Speaker,
    pub gif: Option<GifRecorder>,
    /// The picture before the machine's, while the two are to be blended.
    earlier_picture: Option<Picture>,
    pub keyboard: Keyboard,
    /// For a program that has none of its own.
    pub usual_arrows: Arrows,
    pub gamepads: Gamepads,
    pub messages: Messages,
    pub menu: Option<Menu>,
    /// When and where a click last brought up another of its pages.
    pub page_turned: Option<(Instant, Place)>,
    pub rewinding: Option<Rewinding>,
    drive_lit_at: Option<Instant>,
    pub pointer: Option<Place>,
    pub has_quit: bool,
    pub paused: bool,
    pub fast: bool,
}

pub fn title_of(program: &Program) -> String {
    match program.file().and_then(Path::file_name) {
        Some(name) => format!("{} - zxsnake", text::printable(&name.to_string_lossy())),
        None => "zxsnake".into(),
    }
}

impl<'a> Window<'a> {
    pub fn new(
        link: Link,
        emulator: &'a mut Emulator,
        settings: Settings,
        arrows: Option<Arrows>,
        terms: Terms<'a>,
    ) -> Self {
        let mut window = Self {
            link,
            emulator,
            last_frame: terms.frames.unwrap_or(u64::MAX),
            wav: terms.wav,
            driver: terms.driver,
            speaker: Speaker::new(SOUND_RATE),
            gif: None,
            earlier_picture: None,
            keyboard: Keyboard::new(settings.arrows),
            usual_arrows: arrows.unwrap_or(settings.arrows),
            settings,
            gamepads: Gamepads::new(),
            messages: Messages::default(),
            menu: None,
            page_turned: None,
            rewinding: None,
            drive_lit_at: None,
            pointer: None,
            has_quit: false,
            paused: false,
            fast: false,
        };
        window.messages.show("F1 opens the menu".into());
        window.after_opening();
        if !terms.is_scripted {
            window.welcome();
        }
        arrows.into_iter().for_each(|arrows| window.use_arrows(arrows));
        window
    }

    /// The emulator has a new session.
    pub fn after_opening(&mut self) {
        self.use_arrows(self.own_arrows().unwrap_or(self.usual_arrows));
        self.paused = false;
        self.show_notices();
        self.take_over();
    }

    /// What the program that is running is known to be played with.
    pub fn own_arrows(&self) -> Option<Arrows> {
        let session = &self.emulator.session;
        session.joystick().map(Arrows::from).or(session.assistant().map(|_| Arrows::Kempston))
    }

    fn use_arrows(&mut self, arrows: Arrows) {
        (self.keyboard.arrows, self.settings.arrows) = (arrows, arrows);
    }

    pub fn run(&mut self, stop: &StopRequest) -> anyhow::Result<()> {
        let mut pace = Pace::starting(Instant::now());
        while !self.is_over() {
            // What the user did before the request to stop still counts.
            let must_stop = stop.has_come();
            while !self.has_quit
                && let Some(event) = self.link.next_event()
            {
                self.handle(event);
            }
            self.poll_gamepads();
            self.has_quit |= must_stop;
            self.attend_to_programmer()?;
            let began = Instant::now();
            let mut frames = 0;
            while began.elapsed() < LONGEST_BATCH
                && !self.is_over()
                && pace.take_frame(Instant::now(), self.frame_duration())
            {
                if self.rewinding.is_some() {
                    self.step_back();
                } else if !self.is_stopped() && !self.is_held() {
                    self.run_frame()?;
                }
                frames += 1;
            }
            if frames > 0 {
                self.show_notices();
                let frame = self.frame();
                self.link.show(frame);
            }
            std::thread::sleep(pace.time_to_next_frame(Instant::now()).min(POLL_EVERY));
        }
        self.end_rewind();
        let saved = self.save_gif();
        self.catch_up().and(saved)
    }

    /// Follows the files under `--watch`, and gives the debugger its turn.
    fn attend_to_programmer(&mut self) -> anyhow::Result<()> {
        let started_at = self.emulator.launch.started_at();
        if let Some(news) = self.emulator.follow_files() {
            self.tell(news);
        }
        if let Some(driver) = &mut self.driver {
            driver.attend(self.emulator, Duration::ZERO)?;
            if std::mem::take(&mut self.paused) {
                driver.toggle_pause(&mut self.emulator.session)?;
            }
            self.has_quit |= driver.has_quit;
        }
        if self.emulator.launch.started_at() != started_at {
            self.after_opening();
        }
        Ok(())
    }

    /// Whether the debugger has stopped the machine.
    fn is_held(&self) -> bool {
        self.driver.as_ref().is_some_and(|driver| !driver.is_running())
    }

    /// Keys that were typed just before quitting may end in a save.
    fn catch_up(&mut self) -> anyhow::Result<()> {
        self.settings.muted = true;
        let has_input = |window: &Self| {
            window.has_quit
                && window.emulator.session.assistant().is_some()
                && window.keyboard.has_strokes_waiting()
        };
        for _ in 0..MOST_CATCHING_UP_FRAMES {
            if !has_input(self) {
                break;
            }
            self.run_frame()?;
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.has_quit || self.emulator.session.frames() >= self.last_frame
    }

    pub fn is_stopped(&self) -> bool {
        self.paused || self.menu.as_ref().is_some_and(|menu| *menu.root() != Screen::Programs)
    }

    fn frame_duration(&self) -> Duration {
        let real = self.emulator.session.machine().model().frame_duration();
        match (
            self.is_stopped() || self.is_held() || self.rewinding.is_some(),
            self.emulator.session.is_waited_for(),
            self.fast,
        ) {
            (false, true, _) => Duration::ZERO,
            (false, false, true) => real / FAST_FORWARD,
            _ => real,
        }
    }

    pub fn run_frame(&mut self) -> anyhow::Result<()> {
        let is_heard = !(self.settings.muted || self.fast || self.emulator.session.is_waited_for());
        if !self.emulator.session.ignores_input() {
            for (input, down) in self.keyboard.next_frame(self.emulator.session.machine()) {
                self.emulator.session.act(Gesture::Set(input, down));
            }
        }
        while let Some(request) = self.emulator.session.next_request() {
            self.serve(request).unwrap_or_else(|why| self.tell(format!("{why:#}")));
        }
        let picture = self.emulator.session.machine().picture();
        self.earlier_picture = self.settings.blend_frames.then(|| picture.clone());
        match &mut self.driver {
            Some(driver) => driver.step(self.emulator)?,
            None => self.emulator.session.step(),
        }
        self.add_to_gif().unwrap_or_else(|why| self.tell(format!("{why:#}")));
        let samples = self.emulator.session.take_samples();
        if is_heard {
            self.speaker.play(&samples);
        }
        self.wav.as_mut().map_or(Ok(()), |wav| wav.write(&samples))
    }

    /// What nobody was meant to watch, as a hurried tape, is left out.
    fn add_to_gif(&mut self) -> anyhow::Result<()> {
        if self.gif.is_none() || self.emulator.session.is_waited_for() {
            return Ok(());
        }
        let view = self.view();
        match self.gif.as_mut().filter(|gif| gif.takes(&view)) {
            Some(gif) => gif.add(view),
            None => self.save_gif(),
        }
    }

    pub fn step_back(&mut self) {
        self.earlier_picture = None;
        let Some(rewinding) = &mut self.rewinding else { return };
        match self.emulator.session.rewind(rewinding.next_step()) {
            Ok(frames) => rewinding.note_step(frames),
            Err(why) => {
                self.rewinding = None;
                self.tell(format!("{why:#}"));
            }
        }
    }

    pub fn end_rewind(&mut self) {
        if self.rewinding.take().is_some() {
            self.emulator.session.end_rewind();
            self.take_over();
            if self.is_stopped() {
                self.emulator.session.prepare_to_pause();
            }
        }
    }

    /// The machine is at another moment, when other keys may have been down than are now.
    pub fn take_over(&mut self) {
        self.emulator.session.keep_history();
        self.emulator.session.act(Gesture::ReleaseAll);
        self.keyboard.note_release_of_all();
        self.offer_programs();
    }

    pub fn show_notices(&mut self) {
        for notice in self.emulator.session.take_notices() {
            self.tell(notice);
        }
        if let Some(news) = self.speaker.poll_device() {
            self.tell(news.into());
        }
    }

    /// For what the user may want to read again, or copy: it goes to the terminal too.
    pub fn tell(&mut self, message: String) {
        text::tell(&message);
        message.lines().for_each(|line| self.messages.show(line.into()));
    }

    pub fn view(&self) -> View {
        let machine = self.emulator.session.machine();
        let debugged = self.driver.as_ref().and_then(|it| it.picture(&self.emulator.session));
        let picture = debugged.as_ref().unwrap_or(machine.picture());
        let blends = self.settings.blend_frames && debugged.is_none();
        let earlier = self.earlier_picture.as_ref().filter(|_| blends);
        let whole_border = self.settings.whole_border.then(|| machine.model());
        View::of([earlier.unwrap_or(picture), picture], whole_border)
    }

    pub fn frame(&mut self) -> Frame {
        let (view, scale) = (self.view(), usize::from(self.settings.scale));
        let size = (view.framing.size.0 * scale, view.framing.size.1 * scale);
        let has_own_pointer = self.emulator.session.assistant().is_some_and(|it| it.is_running());
        let is_on_paper = self.pointer.is_some_and(|place| self.link.viewport.is_on_paper(place));
        Frame {
            view,
            overlay: self.overlay(),
            title: title_of(&self.emulator.program),
            shape: Shape { size, is_full_screen: self.settings.full_screen },
            cursor_visible: !(is_on_paper && has_own_pointer) || self.is_stopped(),
        }
    }

    fn overlay(&mut self) -> Overlay {
        let now = Instant::now();
        let session = &self.emulator.session;
        let position = session.tape_position();
        let tape = format!("TAPE {}/{}", position.block + 1, session.tape_blocks().len());
        let debugger = self.driver.as_ref().and_then(|driver| driver.state());
        let states = [
            (debugger.is_some(), debugger.unwrap_or_default()),
            (self.paused, "PAUSED"),
            (self.fast, "FAST"),
            (self.settings.muted, "MUTED"),
            (self.gif.is_some(), "GIF"),
            (session.is_recording(), "RZX"),
            (session.replay().is_some_and(|replay| replay.is_playing), "REPLAY"),
            (position.is_playing, &tape),
        ];
        let states: Vec<_> = states.iter().filter(|(on, _)| *on).map(|&(_, name)| name).collect();
        let shown = session.machine().beta().filter(|_| self.settings.show_drive);
        Overlay {
            drive_view: shown.map(|beta| beta.view(session.machine().now())),
            messages: self.messages.current(now),
            state: self.rewinding.as_ref().map_or(states.join("  "), Rewinding::label),
            drive: self.drive_light(now),
            menu: self.menu.as_ref().map(Menu::panel),
        }
    }

    fn drive_light(&mut self, now: Instant) -> Option<DriveLight> {
        let panel = self.emulator.session.machine().beta()?.panel();
        if panel.light {
            self.drive_lit_at = Some(now);
        }
        let label = format!("{}:{:02}", letter(panel.drive), panel.cylinder);
        (now - self.drive_lit_at? < DRIVE_LIGHT_TIMEOUT)
            .then_some(DriveLight { lit: panel.light, label })
    }
}
