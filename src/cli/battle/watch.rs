//! Shows a round in the terminal, forwards or backwards.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::{Color, StyledContent, Stylize};
use crossterm::terminal::{self, ClearType};
use crossterm::{cursor, queue};

use crate::cli::lineup::Column;
use crate::cli::output;
use crate::host::terminal::{FullScreen, RawMode};
use crate::snake::{Content, FIELD_SIZE, MAX_SNAKES, Part, Recording, Scene};

const COLOURS: [Color; MAX_SNAKES] = [Color::Green, Color::Yellow, Color::Cyan, Color::Magenta];
const TICKS_A_SECOND: [u32; 6] = [2, 5, 15, 40, 100, 500];
const LAST_PICTURE_STAYS: Duration = Duration::from_secs(2);
const KEYS: [&str; 4] = ["space  pause", "<- ->  step", "+ -    speed", "q      quit"];

/// Without a terminal to move in, prints how the round ends.
pub fn show(recording: &Recording, round: u32, labels: &[String]) -> Result<()> {
    let mut view = View { recording, round, labels, tick: 0, speed: 2, paused: false };
    if !io::stdout().is_terminal() {
        view.tick = recording.result.ticks;
        let plain = |row: Row| row.iter().map(|piece| piece.content().as_str()).collect::<String>();
        let rows: Vec<_> = view.rows(&[]).into_iter().map(plain).collect();
        return Ok(output::print(&(rows.join("\n") + "\n\n"))?);
    }
    let (columns, rows) = terminal::size()?;
    ensure!(
        rows == 0 || (usize::from(rows) >= FIELD_SIZE && usize::from(columns) >= 2 * FIELD_SIZE),
        "--watch needs a terminal of {FIELD_SIZE} rows and {} columns; enlarge it or use --gif",
        2 * FIELD_SIZE
    );
    let raw_mode = RawMode::enter().context("the terminal cannot be used for --watch")?;
    let (_raw_mode, _full_screen) = (raw_mode.failing_on_sigterm(), FullScreen::enter()?);
    Ok(view.run()?)
}

type Row = Vec<StyledContent<String>>;

struct View<'a> {
    recording: &'a Recording,
    round: u32,
    labels: &'a [String],
    tick: u32,
    speed: usize,
    paused: bool,
}

impl View<'_> {
    fn run(&mut self) -> io::Result<()> {
        let mut shown_at = Instant::now();
        loop {
            self.draw()?;
            let has_ended = self.tick == self.recording.result.ticks;
            let tick_time = Duration::from_secs(1) / TICKS_A_SECOND[self.speed];
            let stays = if has_ended || self.paused { LAST_PICTURE_STAYS } else { tick_time };
            if event::poll(stays.saturating_sub(shown_at.elapsed()))? {
                match event::read()? {
                    Event::Key(key) if !key.is_release() && is_quit(key) => break,
                    Event::Key(key) if !key.is_release() => self.press(key.code),
                    _ => {}
                }
            } else if has_ended && !self.paused {
                break;
            } else {
                self.tick += u32::from(!self.paused);
                shown_at = Instant::now();
            }
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('+' | '=') => self.speed = (self.speed + 1).min(TICKS_A_SECOND.len() - 1),
            KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Left => self.go_to(self.tick.saturating_sub(1)),
            KeyCode::Right => self.go_to(self.tick + 1),
            KeyCode::Home => self.go_to(0),
            KeyCode::End => self.go_to(u32::MAX),
            _ => {}
        }
    }

    fn go_to(&mut self, tick: u32) {
        self.tick = tick.min(self.recording.result.ticks);
        self.paused = true;
    }

    fn draw(&self) -> io::Result<()> {
        // One write for the whole picture, or it would flicker.
        let mut picture = Vec::new();
        for (y, row) in (0..).zip(self.rows(&KEYS)) {
            queue!(picture, cursor::MoveTo(0, y))?;
            row.iter().try_for_each(|piece| write!(picture, "{piece}"))?;
            queue!(picture, terminal::Clear(ClearType::UntilNewLine))?;
        }
        let mut stdout = io::stdout().lock();
        stdout.write_all(&picture)?;
        stdout.flush()
    }

    fn rows(&self, keys: &[&str]) -> Vec<Row> {
        let scene = self.recording.scene_after(self.tick);
        let field_row = |y| (0..FIELD_SIZE as i32).map(|x| cell(&scene, (x, y))).collect();
        let mut rows: Vec<Row> = (0..FIELD_SIZE as i32).map(field_row).collect();
        let paused = if self.paused { ", paused" } else { "" };
        rows[1].push(format!("  Round {}", self.round).bold());
        rows[2].push(
            format!("  Tick {} of {}{paused}", self.tick, self.recording.result.ticks).stylize(),
        );
        let names = Column::fitting(self.labels);
        for (slot, body) in scene.bodies().iter().enumerate() {
            let made = self.recording.moves_in(self.tick).iter().find(|made| made.slot == slot);
            let doing = match (made.map(|made| made.card), body.len()) {
                (Some(0), _) => "by chance".into(),
                (Some(card), _) => format!("card {card}"),
                (None, 0) => "out".into(),
                (None, _) if self.tick == 0 => String::new(),
                (None, _) => "stuck".into(),
            };
            let flinch = self.recording.flinch(self.tick, slot).map_or("", |_| ", flinching");
            let (number, label, length) = (slot + 1, names.pad(&self.labels[slot]), body.len());
            rows[4 + 2 * slot].push(
                format!("  {number} {label} {length:2}  {doing}{flinch}").with(COLOURS[slot]),
            );
        }
        for (row, key) in rows[FIELD_SIZE - 1 - keys.len()..].iter_mut().zip(keys) {
            row.push(format!("  {key}").dim());
        }
        rows
    }
}

fn is_quit(key: KeyEvent) -> bool {
    let is_ctrl_c = key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
    is_ctrl_c || matches!(key.code, KeyCode::Char('q' | 'Q') | KeyCode::Esc)
}

/// Two characters make a cell about square. Their shapes tell the parts without colour.
fn cell(scene: &Scene, (x, y): (i32, i32)) -> StyledContent<String> {
    match scene.occupant((x, y)) {
        Some((slot, Part::Head)) => format!("{}@", slot + 1).with(COLOURS[slot]).bold().reverse(),
        Some((slot, Part::Body)) => "▒▒".to_owned().with(COLOURS[slot]),
        Some((slot, Part::Tail)) => "<>".to_owned().with(COLOURS[slot]).bold(),
        None if scene.walls.at((x, y)) == Content::Wall => "██".to_owned().dark_blue(),
        None if scene.marks.contains((x, y)) => "**".to_owned().white(),
        None => "  ".to_owned().stylize(),
    }
}
