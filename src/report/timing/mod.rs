//! A comparison of drives as an SVG chart. Each loader has a bar for every case, split by where the time went,
//! and beside them timelines of its first case and its worst.

mod canvas;

use self::canvas::{Area, Canvas};
use crate::beta::{Place, Time};
use crate::disk::SECTORS_PER_TRACK;
use crate::timing::{Comparison, Outcome, Row, wording};

const TITLE: &str = "Where the loading time goes";
/// For the parts of the time split. People with any common colour blindness can tell them apart.
const COLOURS: [&str; 5] = ["#cc79a7", "#e69f00", "#56b4e9", "#009e73", "#8a8a8a"];

const WIDTH: f64 = 1120.0;
const MARGIN: f64 = 20.0;
const HEADER_HEIGHT: f64 = 66.0;
const ROW_HEIGHT: f64 = 15.0;
const BARS_LEFT: f64 = 260.0;
const BARS_WIDTH: f64 = 330.0;
const TIMELINE_LEFT: f64 = 760.0;
const TIMELINE_HEIGHT: f64 = 76.0;
/// With its caption and its axis.
const TIMELINE_PITCH: f64 = 116.0;
/// Keeps the scale finite when nothing took any time.
const SHORTEST_SCALE: f64 = 0.01;

pub fn draw(comparisons: &[Comparison]) -> String {
    let mut canvas = Canvas::default();
    header(&mut canvas);
    let mut top = HEADER_HEIGHT;
    for comparison in comparisons {
        top = panel(&mut canvas, comparison, top);
    }
    canvas.finish(TITLE, WIDTH, top)
}

fn header(canvas: &mut Canvas) {
    canvas.text((MARGIN, 28.0), "title", TITLE);
    let baseline = 52.0;
    for (n, (name, colour)) in (0..).zip(wording::PARTS.into_iter().zip(COLOURS)) {
        let left = MARGIN + f64::from(n) * 90.0;
        canvas.rect(Area { left, top: baseline - 10.0, width: 12.0, height: 12.0 }, colour, name);
        canvas.text((left + 17.0, baseline), "", name);
    }
    let (left, y) = (TIMELINE_LEFT, baseline - 4.0);
    canvas.line("head", [(left, y), (left + 14.0, y)]);
    canvas.text((left + 19.0, baseline), "", "head, by cylinder");
    for (class, name, x) in [("clean", "sector read", 146.0), ("spoilt", "read spoilt", 246.0)] {
        canvas.dots(class, [(left + x, y)]);
        canvas.text((left + x + 8.0, baseline), "", name);
    }
}

/// Returns where the next one may begin.
fn panel(canvas: &mut Canvas, comparison: &Comparison, top: f64) -> f64 {
    let Comparison { name, description, rows, .. } = comparison;
    canvas.line("grid", [(MARGIN, top), (WIDTH - MARGIN, top)]);
    canvas.text((MARGIN, top + 22.0), "title", &format!("{name}: {description}"));
    let top = top + 34.0;
    let height = ROW_HEIGHT * rows.len() as f64;
    bars(canvas, rows, Area { left: BARS_LEFT, top, width: BARS_WIDTH, height });

    let badness = |&n: &usize| (!rows[n].is_timed(), rows[n].measured.split.total());
    let worst = (0..rows.len()).max_by_key(badness).filter(|&worst| worst != 0);
    let mut next = top;
    for row in rows.first().into_iter().chain(worst.map(|worst| &rows[worst])) {
        let caption = wording::case(&row.case, wording::has_several_models(rows));
        canvas.text((TIMELINE_LEFT, next + 10.0), "note", &caption);
        let width = WIDTH - MARGIN - 10.0 - TIMELINE_LEFT;
        timeline(
            canvas,
            row,
            Area { left: TIMELINE_LEFT, top: next + 16.0, width, height: TIMELINE_HEIGHT },
        );
        next += TIMELINE_PITCH;
    }
    next.max(top + height + 22.0)
}

fn bars(canvas: &mut Canvas, rows: &[Row], area: Area) {
    let longest = rows.iter().map(Row::seconds).fold(SHORTEST_SCALE, f64::max);
    let with_model = wording::has_several_models(rows);
    canvas.time_axis(area, longest);
    for (n, row) in rows.iter().enumerate() {
        let top = area.top + ROW_HEIGHT * n as f64;
        let baseline = top + ROW_HEIGHT - 4.0;
        canvas.text((area.left - 6.0, baseline), "end", &wording::case(&row.case, with_model));
        let mut left = area.left;
        let parts = row.measured.split.parts().map(Time::as_secs_f64);
        for (part, seconds) in parts.into_iter().enumerate().filter(|&(_, seconds)| seconds > 0.0) {
            let width = area.width * seconds / longest;
            let hint = format!("{} {seconds:.3} s", wording::PARTS[part]);
            canvas.rect(
                Area { left, top: top + 1.5, width, height: ROW_HEIGHT - 3.0 },
                COLOURS[part],
                &hint,
            );
            left += width;
        }
        let speed = wording::kilobytes(row.bytes_per_second());
        let (class, verdict) = match row.outcome {
            Outcome::Loaded => ("note", format!("{:.2} s, {speed:.1} KB/s", row.seconds())),
            Outcome::Partial => ("note", format!("{:.2} s, first part", row.seconds())),
            failure => ("bad", failure.name().to_owned()),
        };
        canvas.text((left + 5.0, baseline), class, &verdict);
    }
}

fn timeline(canvas: &mut Canvas, row: &Row, area: Area) {
    let trace = &row.measured.trace;
    let seconds = row.seconds().max(SHORTEST_SCALE);
    let stepped = trace.steps.iter().map(|&(_, cylinder)| cylinder);
    let last =
        stepped.chain(trace.reads.iter().map(|(_, place, _)| place.cylinder)).max().unwrap_or(0);
    let point = |time: Time, cylinder: f64| {
        let up = area.height * cylinder / (f64::from(last) + 1.0);
        (area.left + area.width * time.as_secs_f64() / seconds, area.bottom() - up)
    };

    canvas.time_axis(area, seconds);
    for cylinder in (0..=last).step_by(usize::from(last / 4).next_multiple_of(5).max(1)) {
        let (_, y) = point(Time::ZERO, cylinder.into());
        canvas.line("grid", [(area.left, y), (area.right(), y)]);
        canvas.text((area.left - 5.0, y + 3.0), "tick end", &cylinder.to_string());
    }

    let mut head = vec![point(Time::ZERO, 0.0)];
    let mut at = 0.0;
    for &(time, cylinder) in &trace.steps {
        head.extend([point(time, at), point(time, cylinder.into())]);
        at = cylinder.into();
    }
    head.push(point(row.measured.split.total(), at));
    canvas.line("head", head);

    for (class, wanted) in [("spoilt", false), ("clean", true)] {
        let reads = trace.reads.iter().filter(|&&(_, _, clean)| clean == wanted);
        canvas.dots(class, reads.map(|&(time, place, _)| point(time, height_of(place))));
    }
}

/// Spreads a cylinder's sectors over the room up to the next one, so that progress shows.
fn height_of(place: Place) -> f64 {
    let per_track = SECTORS_PER_TRACK as f64;
    let within = f64::from(place.side) * per_track + f64::from(place.sector).min(per_track);
    f64::from(place.cylinder) + within / (2.0 * per_track + 1.0)
}
