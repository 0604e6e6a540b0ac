//! Runs a session in a window, in real time, with sound.
//!
//! `display` is the minifb window on its `desktop`, and draws a `canvas` with an `overlay`. The
//! rest runs on another thread, at the far end of the `link`. Key `strokes` go to the
//! `controls`, to a help page or the `picker`, or through the `keymap` to the Spectrum's
//! `keyboard`. The `pace` says when the next frame is due.

mod canvas;
mod controls;
mod desktop;
mod display;
mod event;
mod keyboard;
mod keymap;
mod link;
mod overlay;
mod pace;
mod picker;
mod rewind;
mod strokes;

use std::path::Path;
use std::time::{Duration, Instant};

use minifb::Key as HostKey;

use self::controls::Control;
use self::display::{Display, Frame};
use self::event::{Event, Place};
use self::keyboard::Keyboard;
use self::keymap::Arrows;
pub use self::link::Link;
use self::link::POLL_EVERY;
use self::overlay::{DriveLight, Messages, Overlay, Page};
use self::pace::Pace;
use self::picker::Picker;
use self::rewind::Rewinding;
use self::strokes::Stroke;
use super::capture::{self, Wav};
use super::program::Program;
use super::signals::StopRequest;
use super::speaker::Speaker;
use super::{quick_saves, text};
use crate::session::{Action, Gesture, Input, SOUND_RATE, Session};
use crate::spectrum::{MouseButton, Picture};

const FAST_FORWARD: u32 = 8;
/// However many frames are due, the window is drawn and the user heard after this long.
const LONGEST_BATCH: Duration = Duration::from_millis(20);
/// At the end, the longest that an assisted program is given to take the keys that were typed for it.
const MOST_CATCHING_UP_FRAMES: u32 = 1000;
/// The drive stays on show for this long after its light has gone out.
const DRIVE_LIGHT_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(next_help_heading = "Window (F1 lists its keys)")]
pub struct Options {
    /// The window's first size, in multiples of 320 by 240
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=12))]
    scale: u8,
    /// What the arrow keys are [default: kempston under `play`, a snapshot's joystick, else cursor]
    #[arg(long, value_name = "MODE")]
    arrows: Option<Arrows>,
    /// Start with the sound off
    #[arg(long)]
    mute: bool,
}

/// Opens a window that is named after a program, and does `job` with it on another thread.
pub fn open<T: Send>(
    program: &Program,
    options: &Options,
    job: impl FnOnce(Link) -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    let title = match program.file().and_then(Path::file_name) {
        Some(name) => format!("{} - zxsnake", text::printable(&name.to_string_lossy())),
        None => "zxsnake".into(),
    };
    link::join(Display::open(&title, options.scale.into())?, job)
}

/// Returns when the user quits, or after `frames`.
pub fn run(
    link: Link,
    session: &mut Session,
    program: &Program,
    options: &Options,
    frames: Option<u64>,
    wav: Option<&mut Wav>,
    stop: &StopRequest,
) -> anyhow::Result<()> {
    let usual_arrows =
        if session.assistant().is_some() { Arrows::Kempston } else { Arrows::Cursor };
    let usual_arrows = session.joystick().map_or(usual_arrows, Arrows::from);
    session.keep_history();
    let mut window = Window {
        link,
        session,
        program,
        last_frame: frames.unwrap_or(u64::MAX),
        wav,
        speaker: Speaker::new(SOUND_RATE),
        keyboard: Keyboard::new(options.arrows.unwrap_or(usual_arrows)),
        messages: Messages::default(),
        help_page: None,
        picker: None,
        rewinding: None,
        drive_lit_at: None,
        cursor_visible: true,
        has_quit: false,
        paused: false,
        fast: false,
        muted: options.mute,
    };
    window.messages.show("F1 shows the keys".into());
    window.run(stop)
}

struct Window<'a> {
    link: Link,
    session: &'a mut Session,
    program: &'a Program,
    last_frame: u64,
    wav: Option<&'a mut Wav>,
    speaker: Speaker,
    keyboard: Keyboard,
    messages: Messages,
    help_page: Option<usize>,
    picker: Option<Picker>,
    rewinding: Option<Rewinding>,
    drive_lit_at: Option<Instant>,
    cursor_visible: bool,
    has_quit: bool,
    paused: bool,
    fast: bool,
    muted: bool,
}

/// Time, sound and picture.
impl Window<'_> {
    fn run(&mut self, stop: &StopRequest) -> anyhow::Result<()> {
        self.show_notices();
        self.take_over();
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
                let (picture, overlay) = (self.session.machine().picture().clone(), self.overlay());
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
                && window.session.assistant().is_some()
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
        self.has_quit || self.session.frames() >= self.last_frame
    }

    fn is_stopped(&self) -> bool {
        self.paused || self.help_page.is_some()
    }

    fn frame_duration(&self) -> Duration {
        let real = self.session.machine().model().frame_duration();
        match (
            self.is_stopped() || self.rewinding.is_some(),
            self.session.is_waited_for(),
            self.fast,
        ) {
            (false, true, _) => Duration::ZERO,
            (false, false, true) => real / FAST_FORWARD,
            _ => real,
        }
    }

    fn run_frame(&mut self) -> anyhow::Result<()> {
        let is_heard = !(self.muted || self.fast || self.session.is_waited_for());
        if !self.session.ignores_input() {
            for (input, down) in self.keyboard.next_frame(self.session.machine()) {
                self.session.act(Gesture::Set(input, down));
            }
        }
        while let Some(request) = self.session.next_request() {
            self.keep(|session, program| quick_saves::serve(request, session, program));
        }
        self.session.step();
        let samples = self.session.take_samples();
        if is_heard {
            self.speaker.play(&samples);
        }
        self.wav.as_mut().map_or(Ok(()), |wav| wav.write(&samples))
    }

    fn step_back(&mut self) {
        let Some(rewinding) = &mut self.rewinding else { return };
        match self.session.rewind(rewinding.next_step()) {
            Ok(frames) => rewinding.note_step(frames),
            Err(why) => {
                self.rewinding = None;
                self.tell(format!("{why:#}"));
            }
        }
    }

    fn end_rewind(&mut self) {
        if self.rewinding.take().is_some() {
            self.session.end_rewind();
            self.take_over();
            if self.is_stopped() {
                self.session.prepare_to_pause();
            }
        }
    }

    /// The machine is at another moment, when other keys may have been down than are now.
    fn take_over(&mut self) {
        self.session.act(Gesture::ReleaseAll);
        self.keyboard.note_release_of_all();
        self.offer_choices();
    }

    fn show_notices(&mut self) {
        for notice in self.session.take_notices() {
            self.tell(notice);
        }
        if let Some(news) = self.speaker.poll_device() {
            self.tell(news.into());
        }
    }

    /// For what the user may want to read again, or copy: it goes to the terminal too.
    fn tell(&mut self, message: String) {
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
        let panel = self.session.machine().beta()?.panel();
        if panel.light {
            self.drive_lit_at = Some(now);
        }
        let label = format!("{}:{:02}", char::from(b'A' + panel.drive as u8), panel.cylinder);
        (now - self.drive_lit_at? < DRIVE_LIGHT_TIMEOUT)
            .then_some(DriveLight { lit: panel.light, label })
    }

    fn page(&self) -> Option<Page> {
        let help = self.help_page.and_then(controls::help_page);
        help.or_else(|| self.picker.as_ref().map(Picker::page))
    }
}

/// The user.
impl Window<'_> {
    fn handle(&mut self, event: Event) {
        match event {
            // The past takes no input.
            Event::Pointer(_) | Event::Button(..) | Event::Wheel(_) if self.rewinding.is_some() => {
            }
            Event::Key(stroke) => self.handle_key(stroke),
            Event::Pointer(place) => self.handle_pointer(place),
            Event::Button(button, down, place) => self.handle_button(button, down, place),
            Event::Wheel(lines) => self.handle_wheel(lines),
            Event::Resized(viewport) => self.link.viewport = viewport,
            Event::Quit => self.has_quit = true,
        }
    }

    fn handle_key(&mut self, stroke: Stroke) {
        match stroke {
            Stroke::Down(key, _) if let Some(control) = self.control_on(key) => {
                self.handle_control(control)
            }
            Stroke::Up(key) if Control::on(key) == Some(Control::Rewind) => self.end_rewind(),
            Stroke::Close => self.has_quit = true,
            Stroke::Up(_) => self.keyboard.take(stroke),
            Stroke::Down(key, _) | Stroke::Repeat(key) if self.page().is_some() => {
                self.press_on_page(key);
            }
            _ if self.paused || self.page().is_some() => {}
            _ => self.keyboard.take(stroke),
        }
    }

    /// In a list, the key that rewinds turns the page.
    fn control_on(&self, key: HostKey) -> Option<Control> {
        Control::on(key).filter(|&control| control != Control::Rewind || self.page().is_none())
    }

    fn handle_button(&mut self, button: MouseButton, down: bool, place: Place) {
        if down {
            // Keys may have taken the Spectrum's pointer away from where the user now clicks.
            self.handle_pointer(place);
        }
        if !down || (self.page().is_none() && !self.paused) {
            self.session.act(Gesture::Set(Input::Button(button), down));
        } else if self.help_page.is_some() || self.line_at(place).is_some() {
            self.press_on_page(HostKey::Enter);
        }
    }

    fn handle_wheel(&mut self, lines: isize) {
        if let Some(picker) = &mut self.picker {
            picker.move_by(lines);
        } else if !self.is_stopped() {
            self.session.act(Gesture::Wheel(-lines as i32));
        }
    }

    fn line_at(&self, place: Place) -> Option<usize> {
        self.page()?.line_at(self.link.viewport, place)
    }

    fn handle_pointer(&mut self, place: Place) {
        let line = self.line_at(place);
        if let (Some(picker), Some(line), None) = (&mut self.picker, line, self.help_page) {
            picker.point_at(line);
        }
        let viewport = self.link.viewport;
        let (x, y) = viewport.paper_position(place);
        // A pointer that is steered stands for the host's, so it stays put while that is elsewhere.
        if self.session.assistant().is_none() || viewport.contains(place) {
            self.session.act(Gesture::Point(x, y));
        }
        let on_paper = (0..Picture::PAPER_WIDTH as i32).contains(&x)
            && (0..Picture::PAPER_HEIGHT as i32).contains(&y);
        let has_own_pointer = self.session.assistant().is_some_and(|it| it.is_running());
        self.cursor_visible = !(on_paper && has_own_pointer) || self.is_stopped();
    }

    fn press_on_page(&mut self, key: HostKey) {
        let accepts = matches!(key, HostKey::Enter | HostKey::NumPadEnter | HostKey::Space);
        let closes = accepts || key == HostKey::Escape;
        if self.help_page.is_some() {
            self.help_page.take_if(|_| closes);
        } else if let Some(picker) = self.picker.take_if(|_| closes) {
            let program = self.session.choices().get(picker.selected()).filter(|_| accepts);
            self.session.choose(program.copied());
        } else if let Some(picker) = &mut self.picker {
            picker.press(key);
        }
    }

    fn offer_choices(&mut self) {
        let names: Vec<_> = self.session.choices().iter().map(ToString::to_string).collect();
        self.picker = (!names.is_empty()).then(|| Picker::new(names));
    }

    fn handle_control(&mut self, control: Control) {
        self.end_rewind();
        match control {
            Control::Rewind => {
                self.rewinding = Some(Rewinding::default());
                return self.step_back();
            }
            Control::Help => {
                let next = self.help_page.map_or(0, |page| page + 1);
                self.help_page = controls::help_page(next).map(|_| next);
            }
            Control::Pause => self.paused = !self.paused,
            Control::FastForward => self.fast = !self.fast,
            Control::Mute => self.muted = !self.muted,
            Control::Quit => self.has_quit = true,
            Control::Arrows => {
                self.keyboard.arrows = self.keyboard.arrows.next();
                let is_absent = self.keyboard.arrows == Arrows::Kempston
                    && !self.session.machine().hardware().joystick;
                self.messages.show(match is_absent {
                    true => "Arrows: Kempston joystick, which needs --with joystick".into(),
                    false => format!("Arrows: {}", self.keyboard.arrows.description()),
                });
            }
            Control::Reset => {
                self.session.act(Action::Reset);
                self.take_over();
                self.paused = false;
            }
            Control::NextDisk => {
                self.session.act(Action::NextDisk);
                // The list on show was the last disk's.
                if self.picker.is_some() {
                    self.handle_control(Control::Reset);
                }
            }
            Control::DriveMode => self.next_drive_mode(),
            Control::QuickSave => self.keep(quick_saves::save),
            Control::QuickLoad => {
                self.keep(quick_saves::load);
                self.take_over();
            }
            Control::Screenshot => self.keep(|session, program| {
                capture::take_screenshot(session.machine().picture(), program)
            }),
        }
        if self.is_stopped() {
            self.session.prepare_to_pause();
        }
    }

    fn next_drive_mode(&mut self) {
        let Some(beta) = self.session.machine().beta() else {
            return self.messages.show("Drive: there is none, as no disk was opened".into());
        };
        let mode = beta.settings().mode.next();
        self.session.act(Action::Drive(mode));
        self.tell(format!("Drive: {mode}"));
    }

    fn keep(&mut self, job: impl FnOnce(&mut Session, &Program) -> anyhow::Result<String>) {
        let outcome = job(self.session, self.program);
        self.tell(outcome.unwrap_or_else(|error| format!("{error:#}")));
    }
}
