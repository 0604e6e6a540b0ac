//! Records the window's picture as an animated GIF, at fifty frames a second.

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::view::{PALETTE, View};

/// In hundredths of a second. It is also the least that browsers keep to.
const FRAME_DELAY: u16 = 2;
/// A recording is held in memory until it ends.
const MOST_BYTES: usize = 64 << 20;

pub struct GifRecorder {
    encoder: Encoder<Vec<u8>>,
    last: View,
    /// What `last` changed. It is written once it is known how long that stays on show.
    pending: Frame<'static>,
}

impl GifRecorder {
    pub fn new(first: View) -> anyhow::Result<Self> {
        let (width, height) = (first.framing.size.0 as u16, first.framing.size.1 as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, PALETTE.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, pending: part(&first, 0..width.into(), 0..height.into()), last: first })
    }

    /// Whether it can go on with this picture: it has room, and the picture is of its size.
    pub fn takes(&self, view: &View) -> bool {
        view.framing == self.last.framing && self.encoder.get_ref().len() < MOST_BYTES
    }

    pub fn add(&mut self, view: View) -> anyhow::Result<()> {
        let width = view.framing.size.0;
        let (mut columns, mut rows) = (width..0, None);
        let pairs = self.last.pixels.chunks(width).zip(view.pixels.chunks(width));
        for (y, (old, new)) in pairs.enumerate().filter(|(_, (old, new))| old != new) {
            let differs = |&x: &usize| old[x] != new[x];
            columns.start = (0..columns.start).find(differs).unwrap_or(columns.start);
            columns.end = (columns.end..width).rfind(differs).map_or(columns.end, |x| x + 1);
            rows.get_or_insert(y..y).end = y + 1;
        }
        let next = match (rows, self.pending.delay.checked_add(FRAME_DELAY)) {
            (Some(rows), _) => part(&view, columns, rows),
            (None, None) => part(&view, 0..1, 0..1),
            (None, Some(longer)) => {
                self.pending.delay = longer;
                return Ok(());
            }
        };
        self.last = view;
        Ok(self.encoder.write_frame(&std::mem::replace(&mut self.pending, next))?)
    }

    pub fn finish(mut self) -> anyhow::Result<Vec<u8>> {
        self.encoder.write_frame(&self.pending)?;
        Ok(self.encoder.into_inner()?)
    }
}

fn part(
    view: &View,
    columns: std::ops::Range<usize>,
    rows: std::ops::Range<usize>,
) -> Frame<'static> {
    let lines = view.pixels.chunks(view.framing.size.0).skip(rows.start).take(rows.len());
    Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        delay: FRAME_DELAY,
        dispose: DisposalMethod::Keep,
        buffer: lines.flat_map(|line| &line[columns.clone()]).copied().collect(),
        ..Frame::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::spectrum::Framing;

    #[test]
    fn a_player_shows_each_picture_for_as_long_as_it_lasted() {
        let with_dots = |dots: &[usize]| {
            let pixels = (0..320 * 240).map(|at| 0x1F * u8::from(dots.contains(&at))).collect();
            View { framing: Framing::USUAL, pixels }
        };
        let views = [&[][..], &[1000, 5000], &[1000, 5000], &[0, 76_799], &[319]].map(with_dots);
        let mut recorder = GifRecorder::new(views[0].clone()).unwrap();
        views[1..].iter().for_each(|view| recorder.add(view.clone()).unwrap());

        let file = recorder.finish().unwrap();

        let mut player = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
        let (mut screen, mut shown) = (vec![9; 320 * 240], Vec::new());
        while let Some(frame) = player.read_next_frame().unwrap() {
            for (y, line) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into()))
            {
                screen[y * 320 + usize::from(frame.left)..][..line.len()].copy_from_slice(line);
            }
            shown.extend(vec![screen.clone(); usize::from(frame.delay / 2)]);
        }
        assert!(shown == views.map(|view| view.pixels));
    }
}
