//! The machine's side of a window: when a frame runs, and what is heard and shown of it.

use std::time::{Duration, Instant};

use super::controls;
use super::display::Frame;
use super::keyboard::Keyboard;
use super::keymap::Arrows;
use super::link::{Link, POLL_EVERY};
use super::overlay::{DriveLight, Messages, Overlay, Page};
use super::pace::Pace;
use super::picker::Picker;
use super::rewind::Rewinding;
use crate::host::capture::Wav;
use crate::host::emulator::Emulator;
use crate::host::signals::StopRequest;
use crate::host::speaker::Speaker;
use crate::host::text;
use crate::session::{Gesture, SOUND_RATE};

const FAST_FORWARD: u32 = 8;
/// However many frames are due, the window is drawn and the user heard after this long.
const LONGEST_BATCH: Duration = Duration::from_millis(20);
/// At the end, the longest that an assisted program is given to take the keys that were typed for it.
const MOST_CATCHING_UP_FRAMES: u32 = 1000;
/// The drive stays on show for this long after its light has gone out.
const DRIVE_LIGHT_TIMEOUT: Duration = Duration::from_secs(1);

pub struct Window<'a> {
    pub link: Link,
    pub emulator: &'a mut Emulator,
    last_frame: u64,
    wav: Option<&'a mut Wav>,
    speaker: Speaker,
    pub keyboard: Keyboard,
    pub messages: Messages,
    pub help_page: Option<usize>,
    pub picker: Option<Picker>,
    pub rewinding: Option<Rewinding>,
    drive_lit_at: Option<Instant>,
    pub cursor_visible: bool,
    pub has_quit: bool,
    pub paused: bool,
    pub fast: bool,
    pub muted: bool,
}

impl<'a> Window<'a> {
    pub fn new(
        link: Link,
        emulator: &'a mut Emulator,
        arrows: Option<Arrows>,
        muted: bool,
        frames: Option<u64>,
        wav: Option<&'a mut Wav>,
    ) -> Self {
        let session = &emulator.session;
        let usual_arrows =
            if session.assistant().is_some() { Arrows::Kempston } else { Arrows::Cursor };
        let usual_arrows = session.joystick().map_or(usual_arrows, Arrows::from);
        Self {
            link,
            emulator,
            last_frame: frames.unwrap_or(u64::MAX),
            wav,
            speaker: Speaker::new(SOUND_RATE),
            keyboard: Keyboard::new(arrows.unwrap_or(usual_arrows)),
            messages: Messages::default(),
            help_page: None,
            picker: None,
            rewinding: None,
            drive_lit_at: None,
            cursor_visible: true,
            has_quit: false,
            paused: false,
            fast: false,
            muted,
        }
    }

    /// The emulator has a new session.
    pub fn after_opening(&mut self) {
        self.emulator.session.keep_history();
        self.show_notices();
        self.take_over();
    }

    pub fn run(&mut self, stop: &StopRequest) -> anyhow::Result<()> {
        self.messages.show("F1 shows the keys".into());
        self.after_opening();
        let mut pace = Pace::starting(Instant::now());
        while !self.is_over() {
            // What the user did before the request to stop still counts.
            let must_stop = stop.has_come();
            while !self.has_quit
                && let Some(event) = self.link.next_event()
            {
                self.handle(event);
            }
            self.has_quit |= must_stop;
            let began = Instant::now();
            let mut frames = 0;
            while began.elapsed() < LONGEST_BATCH
                && !self.is_over()
                && pace.take_frame(Instant::now(), self.frame_duration())
            {
                if self.rewinding.is_some() {
                    self.step_back();
                } else if !self.is_stopped() {
                    self.run_frame()?;
                }
                frames += 1;
            }
            if frames > 0 {
                self.show_notices();
                let (picture, overlay) =
                    (self.emulator.session.machine().picture().clone(), self.overlay());
                self.link.show(Frame { picture, overlay, cursor_visible: self.cursor_visible });
            }
            std::thread::sleep(pace.time_to_next_frame(Instant::now()).min(POLL_EVERY));
        }
        self.end_rewind();
        self.catch_up()
    }

    /// Keys that were typed just before quitting may end in a save.
    fn catch_up(&mut self) -> anyhow::Result<()> {
        self.muted = true;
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
        self.paused || self.help_page.is_some()
    }

    fn frame_duration(&self) -> Duration {
        let real = self.emulator.session.machine().model().frame_duration();
        match (
            self.is_stopped() || self.rewinding.is_some(),
            self.emulator.session.is_waited_for(),
            self.fast,
        ) {
            (false, true, _) => Duration::ZERO,
            (false, false, true) => real / FAST_FORWARD,
            _ => real,
        }
    }

    fn run_frame(&mut self) -> anyhow::Result<()> {
        let is_heard = !(self.muted || self.fast || self.emulator.session.is_waited_for());
        if !self.emulator.session.ignores_input() {
            for (input, down) in self.keyboard.next_frame(self.emulator.session.machine()) {
                self.emulator.session.act(Gesture::Set(input, down));
            }
        }
        while let Some(request) = self.emulator.session.next_request() {
            self.keep(|emulator| emulator.serve(request));
        }
        self.emulator.session.step();
        let samples = self.emulator.session.take_samples();
        if is_heard {
            self.speaker.play(&samples);
        }
        self.wav.as_mut().map_or(Ok(()), |wav| wav.write(&samples))
    }

    pub fn step_back(&mut self) {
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
        self.emulator.session.act(Gesture::ReleaseAll);
        self.keyboard.note_release_of_all();
        self.offer_choices();
    }

    fn show_notices(&mut self) {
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
        self.messages.show(message);
    }

    fn overlay(&mut self) -> Overlay {
        let now = Instant::now();
        let states = [(self.paused, "PAUSED"), (self.fast, "FAST"), (self.muted, "MUTED")];
        let states: Vec<_> = states.iter().filter(|(on, _)| *on).map(|&(_, name)| name).collect();
        Overlay {
            messages: if self.help_page.is_some() { vec![] } else { self.messages.current(now) },
            state: self.rewinding.as_ref().map_or(states.join(" "), Rewinding::label),
            drive: self.drive_light(now),
            page: self.page(),
        }
    }

    fn drive_light(&mut self, now: Instant) -> Option<DriveLight> {
        let panel = self.emulator.session.machine().beta()?.panel();
        if panel.light {
            self.drive_lit_at = Some(now);
        }
        let label = format!("{}:{:02}", char::from(b'A' + panel.drive as u8), panel.cylinder);
        (now - self.drive_lit_at? < DRIVE_LIGHT_TIMEOUT)
            .then_some(DriveLight { lit: panel.light, label })
    }

    pub fn page(&self) -> Option<Page> {
        let help = self.help_page.and_then(controls::help_page);
        help.or_else(|| self.picker.as_ref().map(Picker::page))
    }
}
