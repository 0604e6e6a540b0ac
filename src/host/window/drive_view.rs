//! The drive at work, in the window's corner: the track turning under the head, and below it what
//! came of each sector on the last few tracks.

use std::f32::consts::TAU;

use super::canvas::Canvas;
use super::font::{self, LINE};
use crate::beta::describe_command;
use crate::beta::{Activity, DriveView, Mark, RECENT_TRACKS, SectorView, TrackMarks};

/// Lengths are in pixels before scaling.
const WIDTH: usize = 136;
const PADDING: usize = 4;
/// Below the drive's light.
const TOP: usize = 2 * PADDING + LINE;
const HEAD: usize = 5;
const RADIUS: usize = 40;
const TRACK_WIDTH: usize = 9;
const LABEL_WIDTH: usize = 32;
const CELL: usize = 6;
const CELLS: usize = 16;
const HEIGHT: usize = 3 * PADDING + HEAD + 2 * RADIUS + (RECENT_TRACKS + 3) * LINE;

const WHITE: u32 = 0xFF_FFFF;
const GREY: u32 = 0xB0_B0B0;
const GAP: u32 = 0x2C_2C2C;
const UNUSED: u32 = 0x68_6868;
/// People with any common colour blindness can tell them apart.
const MARKS: [(Mark, &str, u32); 4] = [
    (Mark::Read, "read", 0x00_BE8A),
    (Mark::Written, "written", 0x56_B4E9),
    (Mark::Missed, "missed", 0xE8_5000),
    (Mark::Late, "read late", 0xF0_E442),
];

/// The canvas as the panel sees it: scaled, and from the panel's top left corner.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    origin: (usize, usize),
    scale: usize,
}

impl Pen<'_> {
    fn place(&self, (x, y): (usize, usize)) -> (usize, usize) {
        (self.origin.0 + x * self.scale, self.origin.1 + y * self.scale)
    }

    fn fill(&mut self, at: (usize, usize), (width, height): (usize, usize), colour: u32) {
        self.canvas.fill(self.place(at), (width * self.scale, height * self.scale), colour);
    }

    fn write(&mut self, at: (usize, usize), colour: u32, text: &str) {
        self.canvas.write(self.place(at), self.scale, colour, text);
    }

    fn write_centred(&mut self, top: usize, colour: u32, text: &str) {
        self.write((WIDTH.saturating_sub(font::width(text)) / 2, top), colour, text);
    }
}

pub fn draw(view: &DriveView, canvas: &mut Canvas, scale: usize) {
    let origin = (canvas.size.0.saturating_sub((WIDTH + PADDING) * scale), TOP * scale);
    canvas.shade(origin, (WIDTH * scale, HEIGHT * scale));
    let mut pen = Pen { canvas, origin, scale };
    let centre = PADDING + HEAD + RADIUS;
    if let Some(sectors) = &view.sectors {
        track(&mut pen, sectors, view.angle, centre);
    }
    let head = if view.activity == Activity::Transfer { WHITE } else { UNUSED };
    for row in 0..HEAD - 1 {
        let half = HEAD - 1 - row;
        pen.fill((WIDTH / 2 - half, PADDING + row), (2 * half, 1), head);
    }

    let (drive, panel) = (char::from(b'A' + view.panel.drive as u8), view.panel);
    let lines = [format!("{drive}: side {}", panel.side), format!("cylinder {}", panel.cylinder)];
    for (row, line) in lines.iter().enumerate() {
        pen.write_centred(centre - LINE + row * LINE, WHITE, line);
    }
    let mut top = centre + RADIUS + PADDING;
    pen.write_centred(top, GREY, &doing(view));
    for marks in &view.recent {
        top += LINE;
        history(&mut pen, marks, top);
    }
    for (n, (_, name, colour)) in MARKS.into_iter().enumerate() {
        let (left, top) = (PADDING + n % 2 * WIDTH / 2, HEIGHT - PADDING - (2 - n / 2) * LINE);
        pen.fill((left, top + 2), (CELL - 1, CELL), colour);
        pen.write((left + CELL + 2, top), GREY, name);
    }
}

fn doing(view: &DriveView) -> String {
    let command = view.command.map(describe_command).unwrap_or_default();
    match view.activity {
        _ if view.sectors.is_none() => "No disk".into(),
        Activity::Idle if view.panel.light => "Idle".into(),
        Activity::Idle => "Motor off".into(),
        Activity::SpinUp => "Spinning up".into(),
        Activity::Search => format!("{command}: waiting"),
        Activity::Seek | Activity::Transfer => command.into(),
    }
}

fn colour_of(mark: Option<Mark>) -> u32 {
    MARKS.iter().find(|known| Some(known.0) == mark).map_or(UNUSED, |known| known.2)
}

/// The head is at the top, and the disk turns clockwise. A white tick is the index hole.
fn track(pen: &mut Pen, sectors: &[SectorView], angle: f32, centre: usize) {
    const INDEX_HOLE: f32 = 0.012;
    let (centre, radius) = (pen.place((WIDTH / 2, centre)), RADIUS * pen.scale);
    for (x, y) in (0..2 * radius).flat_map(|y| (0..2 * radius).map(move |x| (x, y))) {
        let [left, up] = [x, y].map(|at| radius as f32 - at as f32 - 0.5);
        let depth = (radius as f32 - left.hypot(up)) / pen.scale as f32;
        if !(0.0..TRACK_WIDTH as f32 + 3.0).contains(&depth) {
            continue;
        }
        // What lies to the left of the head is yet to reach it.
        let place = (angle + left.atan2(up) / TAU).rem_euclid(1.0);
        let covers = |it: &&SectorView| (place - it.span.0).rem_euclid(1.0) < it.span.1 - it.span.0;
        let colour = match depth < TRACK_WIDTH as f32 {
            true => sectors.iter().find(covers).map_or(GAP, |sector| colour_of(sector.mark)),
            false if place < INDEX_HOLE => WHITE,
            false => continue,
        };
        pen.canvas.fill((centre.0 + x - radius, centre.1 + y - radius), (1, 1), colour);
    }
}

/// Sectors 1 to 16 have their own cells. Other numbers take the cells in their order.
fn history(pen: &mut Pen, marks: &TrackMarks, top: usize) {
    pen.write((PADDING, top), GREY, &format!("{:02}/{}", marks.cylinder, marks.side));
    let mut sectors = marks.sectors.clone();
    sectors.sort_by_key(|sector| sector.0);
    let are_usual = sectors.iter().all(|sector| (1..=CELLS).contains(&sector.0.into()));
    for cell in 0..CELLS {
        let sector = match are_usual {
            true => sectors.iter().find(|sector| usize::from(sector.0) == cell + 1),
            false => sectors.get(cell),
        };
        let colour = sector.map_or(GAP, |sector| colour_of(Some(sector.1)));
        pen.fill((PADDING + LABEL_WIDTH + cell * CELL, top + 2), (CELL - 1, CELL), colour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::beta::{Beta128, DriveSettings, Floppy, Time};
    use crate::disk::{Geometry, Image};

    /// Reads these sectors, each after a pause of so many milliseconds.
    fn view_after(reads: &[(u64, u8)]) -> DriveView {
        let mut beta = Beta128::new(DriveSettings::default());
        beta.insert(Time::ZERO, 0, Floppy::new(Image::zeroed(Geometry::STANDARD), false));
        beta.write(Time::ZERO, 0x1F, 0x08);
        let mut now = Time::from_millis(390);
        for &(pause, sector) in reads {
            now += Time::from_millis(pause);
            beta.write(now, 0x5F, sector);
            beta.write(now, 0x1F, 0x80);
            while beta.panel().busy {
                now += Time::from_micros(20);
                beta.read(now, 0x7F);
            }
        }
        beta.view(now)
    }

    #[test]
    fn each_sector_shows_whether_it_was_caught_the_first_time_round() {
        // The next ID comes 2.6 ms after a sector, and there is no sector 17.
        let view = view_after(&[(0, 1), (2, 2), (3, 3), (0, 17)]);

        let expected = [(1, Mark::Read), (2, Mark::Read), (3, Mark::Late), (17, Mark::Missed)];
        assert_eq!(view.recent[0].sectors, expected);
    }

    #[test]
    fn the_sector_that_was_just_read_lies_to_the_right_of_the_head() {
        let mut canvas = Canvas::new((WIDTH + PADDING, 300));

        draw(&view_after(&[(0, 5)]), &mut canvas, 1);

        let row = &canvas.pixels[(TOP + PADDING + HEAD + TRACK_WIDTH / 2) * canvas.size.0..];
        assert_eq!([row[WIDTH / 2 - 8], row[WIDTH / 2 + 5]], [UNUSED, colour_of(Some(Mark::Read))]);
    }
}
