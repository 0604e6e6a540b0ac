//! How a page of the menu looks, which is after the 128K's own, and what is where on it.
//!
//! Sizes are in the Spectrum's pixels. A panel is never larger than the least that a window shows.

use std::sync::Arc;

use super::canvas::{Canvas, Viewport};
use super::font::{self, Face, LINE};
use crate::host::view::{PALETTE, View};
use crate::spectrum::Picture;

pub const LIST_ROWS: usize = 16;
pub const GALLERY_COLUMNS: usize = 3;

const WIDTH: usize = 268;
const TITLE: usize = 12;
const GAP: usize = 2;
const MARGIN: usize = 5;
const HINT_LINES: usize = 2;
const HINT: usize = HINT_LINES * LINE + GAP;
const SCROLL_BAR: usize = 5;
const STRIPE: usize = 8;
const THUMBNAIL: (usize, usize) = (84, 63);
const TILE: (usize, usize) = (THUMBNAIL.0 + 2 * GAP, THUMBNAIL.1 + 2 * GAP + LINE);

const BLACK: u32 = 0;
const WHITE: u32 = 0xFF_FFFF;
const SILVER: u32 = 0xD7_D7D7;
const GREY: u32 = 0x78_7878;
const BLUE: u32 = 0x00_00D7;
const CYAN: u32 = 0x00_FFFF;
const RAINBOW: [u32; 4] = [0xFF_0000, 0xFF_FF00, 0x00_FF00, CYAN];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Style {
    #[default]
    List,
    /// Text to read. After each tab, a label goes on at the next of these columns.
    Table(&'static [usize]),
    Gallery,
}

/// A row of a list or a table, or a tile of a gallery.
#[derive(Clone, Default, PartialEq)]
pub struct Item {
    pub label: String,
    /// On the right of a row, or in a tile that has no thumbnail.
    pub value: String,
    pub thumbnail: Option<Arc<View>>,
    pub is_dim: bool,
}

#[derive(Clone, PartialEq)]
pub struct Panel {
    pub title: String,
    pub style: Style,
    /// Those that are in view, from the `first` of `total`.
    pub items: Vec<Item>,
    pub first: usize,
    pub total: usize,
    /// How many items there is room for.
    pub room: usize,
    /// Among `items`.
    pub selected: Option<usize>,
    pub hint: String,
}

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    /// Counted from the first of all, and not of those in view.
    Item(usize),
    /// The item that is as far down the list as the pointer is down the bar.
    ScrollBar(usize),
    /// The title, or beyond the panel's edge.
    WayBack,
    Nothing,
}

type Point = (usize, usize);

/// A canvas, measured from the top left of the panel.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    origin: Point,
    scale: usize,
}

impl Pen<'_> {
    fn place(&self, (x, y): Point) -> Point {
        (self.origin.0 + x * self.scale, self.origin.1 + y * self.scale)
    }

    fn fill(&mut self, at: Point, (width, height): Point, colour: u32) {
        self.canvas.fill(self.place(at), (width * self.scale, height * self.scale), colour);
    }

    fn write(&mut self, at: Point, room: usize, colour: u32, text: &str) {
        let text = font::fitted(text, Face::Plain, room);
        self.canvas.write(self.place(at), self.scale, colour, &text);
    }

    fn write_centred(&mut self, (x, y): Point, room: usize, colour: u32, text: &str) {
        self.write((x + room.saturating_sub(font::width(text)) / 2, y), room, colour, text);
    }

    /// Each of the window's pixels is the mean of the paper's that it covers.
    fn draw_paper(&mut self, at: Point, view: &View) {
        let (at, paper) = (self.place(at), view.framing.paper);
        let (width, height) = (THUMBNAIL.0 * self.scale, THUMBNAIL.1 * self.scale);
        let span = |at: usize, size: usize, whole: usize| {
            at * whole / size..((at + 1) * whole / size).max(at * whole / size + 1)
        };
        for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let (mut sums, mut count) = ([0; 3], 0);
            for row in span(y, height, Picture::PAPER_HEIGHT) {
                let line = &view.pixels[(paper.1 + row) * view.framing.size.0 + paper.0..];
                for &pair in &line[span(x, width, Picture::PAPER_WIDTH)] {
                    let colour = PALETTE[usize::from(pair)];
                    sums = std::array::from_fn(|at| sums[at] + u32::from(colour[at]));
                    count += 1;
                }
            }
            let colour = sums.into_iter().fold(0, |colour, sum| (colour << 8) | (sum / count));
            self.canvas.fill((at.0 + x, at.1 + y), (1, 1), colour);
        }
    }
}

impl Panel {
    fn body_height(&self) -> usize {
        let items = match self.style {
            Style::Gallery => self.room.div_ceil(GALLERY_COLUMNS) * TILE.1,
            Style::List | Style::Table(_) => self.room * LINE,
        };
        items + 2 * GAP
    }

    fn height(&self) -> usize {
        TITLE + self.body_height() + HINT
    }

    fn scrolls(&self) -> bool {
        self.total > self.room
    }

    fn origin(&self, viewport: Viewport) -> Point {
        let centred = |room: usize, length| room.saturating_sub(length * viewport.scale()) / 2;
        (centred(viewport.size.0, WIDTH), centred(viewport.size.1, self.height()))
    }

    /// The place and the size of one of `items`.
    fn bounds(&self, index: usize) -> (Point, Point) {
        if self.style != Style::Gallery {
            let width = WIDTH - usize::from(self.scrolls()) * SCROLL_BAR;
            return ((0, TITLE + GAP + index * LINE), (width, LINE));
        }
        let left = (WIDTH - self.items.len().min(GALLERY_COLUMNS) * TILE.0) / 2;
        let (row, column) = (index / GALLERY_COLUMNS, index % GALLERY_COLUMNS);
        ((left + column * TILE.0, TITLE + GAP + row * TILE.1), TILE)
    }

    pub fn spot_at(&self, viewport: Viewport, (x, y): (i32, i32)) -> Spot {
        let inside = |at: i32, origin: usize, length: usize| {
            let at = usize::try_from(at).ok()?.checked_sub(origin)? / viewport.scale();
            (at < length).then_some(at)
        };
        let origin = self.origin(viewport);
        let (Some(x), Some(y @ TITLE..)) =
            (inside(x, origin.0, WIDTH), inside(y, origin.1, self.height()))
        else {
            return Spot::WayBack;
        };
        let is_there = |&index: &usize| {
            let (at, size) = self.bounds(index);
            (at.0..at.0 + size.0).contains(&x) && (at.1..at.1 + size.1).contains(&y)
        };
        match (0..self.items.len()).find(is_there) {
            Some(index) => Spot::Item(self.first + index),
            None if self.scrolls() && x >= WIDTH - SCROLL_BAR && y < TITLE + self.body_height() => {
                Spot::ScrollBar((y - TITLE) * self.total / self.body_height())
            }
            None => Spot::Nothing,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let viewport = canvas.viewport();
        let (origin, scale) = (self.origin(viewport), viewport.scale());
        canvas.dim();
        let around = (origin.0.saturating_sub(scale), origin.1.saturating_sub(scale));
        canvas.fill(around, ((WIDTH + 2) * scale, (self.height() + 2) * scale), SILVER);
        let mut pen = Pen { canvas, origin, scale };
        self.draw_title(&mut pen);
        pen.fill((0, TITLE), (WIDTH, self.body_height()), WHITE);
        for (index, item) in self.items.iter().enumerate() {
            let (at, size) = self.bounds(index);
            if self.selected == Some(index) {
                pen.fill(at, size, CYAN);
            }
            match self.style {
                Style::List => draw_row(&mut pen, at, size.0, item),
                Style::Table(columns) => draw_cells(&mut pen, at.1, columns, &item.label),
                Style::Gallery => draw_tile(&mut pen, at, item),
            }
        }
        if self.scrolls() {
            let (left, height) = (WIDTH - SCROLL_BAR, self.body_height());
            let length = (height * self.room / self.total).max(SCROLL_BAR);
            let top = (height - length) * self.first / (self.total - self.room);
            pen.fill((left, TITLE), (SCROLL_BAR, height), SILVER);
            pen.fill((left + 1, TITLE + top), (SCROLL_BAR - 1, length), BLUE);
        }
        let mut lines = font::wrapped(&self.hint, WIDTH - 2 * MARGIN);
        let rest = lines.split_off(lines.len().min(HINT_LINES - 1)).join(" ");
        for (row, line) in lines.iter().chain([&rest]).enumerate() {
            let top = TITLE + self.body_height() + GAP + row * LINE;
            pen.write((MARGIN, top), WIDTH - 2 * MARGIN, BLACK, line);
        }
    }

    fn draw_title(&self, pen: &mut Pen) {
        let (left, stripes) = (3 * MARGIN, WIDTH - RAINBOW.len() * STRIPE - TITLE - GAP);
        pen.fill((0, 0), (WIDTH, TITLE), BLACK);
        pen.write((MARGIN, 1), left, SILVER, "◀");
        let title = font::fitted(&self.title, Face::Bold, stripes - left);
        pen.canvas.write_in(Face::Bold, pen.place((left, 1)), pen.scale, WHITE, &title);
        for (number, colour) in RAINBOW.into_iter().enumerate() {
            for y in 0..TITLE {
                pen.fill((stripes + number * STRIPE + TITLE - y, y), (STRIPE, 1), colour);
            }
        }
    }
}

fn draw_row(pen: &mut Pen, (_, top): Point, width: usize, item: &Item) {
    let room = width - 2 * MARGIN;
    let (label_ink, value_ink) = if item.is_dim { (GREY, GREY) } else { (BLACK, BLUE) };
    let left_over = room.saturating_sub(font::width(&item.label) + MARGIN);
    let value = font::fitted(&item.value, Face::Plain, left_over.max(room / 3));
    let taken = font::width(&value);
    pen.write((MARGIN, top), room - taken - MARGIN, label_ink, &item.label);
    pen.write((MARGIN + room - taken, top), taken, value_ink, &value);
}

/// Cells are blue and black in turn, as a key and what it does.
fn draw_cells(pen: &mut Pen, top: usize, columns: &[usize], text: &str) {
    let lefts = [MARGIN].into_iter().chain(columns.iter().copied());
    for ((cell, left), ink) in text.split('\t').zip(lefts).zip([BLUE, BLACK].into_iter().cycle()) {
        pen.write((left, top), WIDTH - left, ink, cell);
    }
}

fn draw_tile(pen: &mut Pen, (left, top): Point, item: &Item) {
    let (at, width) = ((left + GAP, top + GAP), THUMBNAIL.0);
    pen.fill((at.0 - 1, at.1 - 1), (width + 2, THUMBNAIL.1 + 2), BLACK);
    if let Some(view) = &item.thumbnail {
        pen.draw_paper(at, view);
    } else {
        let (paper, ink) = if item.is_dim { (SILVER, GREY) } else { (BLUE, WHITE) };
        pen.fill(at, THUMBNAIL, paper);
        let lines = font::wrapped(&item.value, width - 2 * GAP);
        let first = at.1 + THUMBNAIL.1.saturating_sub(lines.len() * LINE) / 2;
        for (row, line) in lines.iter().take(THUMBNAIL.1 / LINE).enumerate() {
            pen.write_centred((at.0, first + row * LINE), width, ink, line);
        }
    }
    let ink = if item.is_dim { GREY } else { BLACK };
    pen.write_centred((at.0, at.1 + THUMBNAIL.1 + GAP), width, ink, &item.label);
}

#[cfg(test)]
impl Panel {
    /// The texts that lose a part for want of room, or that run into the next column.
    pub fn clipped(&self) -> Vec<&str> {
        let fits = |item: &&Item| match self.style {
            Style::List => {
                font::width(&item.label) + font::width(&item.value) <= WIDTH - 4 * MARGIN
            }
            Style::Gallery => font::width(&item.label) <= THUMBNAIL.0,
            Style::Table(columns) => {
                let cells: Vec<_> = item.label.split('\t').collect();
                let edges =
                    [&[MARGIN], &columns[..cells.len() - 1], &[self.bounds(0).1.0]].concat();
                cells.iter().zip(edges.windows(2)).all(|(it, at)| at[0] + font::width(it) <= at[1])
            }
        };
        let labels = self.items.iter().filter(|item| !fits(item)).map(|item| &*item.label);
        let is_too_long = font::wrapped(&self.hint, WIDTH - 2 * MARGIN).len() > HINT_LINES;
        labels.chain(is_too_long.then_some(&*self.hint)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn panel(style: Style, count: usize) -> Panel {
        let (title, hint, items) = (String::new(), String::new(), vec![Item::default(); count]);
        Panel { title, style, items, first: 20, total: 50, room: count, selected: Some(4), hint }
    }

    #[test]
    fn a_click_finds_the_item_that_is_highlighted_under_it() {
        for panel in [panel(Style::List, LIST_ROWS), panel(Style::Gallery, 6)] {
            let mut canvas = Canvas::new((700, 500));

            panel.draw(&mut canvas);

            let spot =
                |at: usize| panel.spot_at(canvas.viewport(), (at as i32 % 700, at as i32 / 700));
            let lit = (0..700 * 500).filter(|&at| canvas.pixels[at] == CYAN).map(spot);
            let lit: Vec<_> = lit.filter(|&spot| spot != Spot::WayBack).collect();
            assert!(!lit.is_empty() && lit.iter().all(|&spot| spot == Spot::Item(24)));
        }
    }

    #[test]
    fn the_largest_panels_leave_a_margin_in_the_smallest_window_of_each_scale() {
        for panel in [panel(Style::List, LIST_ROWS), panel(Style::Gallery, 6)] {
            for (width, height) in [(272, 208), (544, 416)] {
                let mut canvas = Canvas::new((width, height));

                panel.draw(&mut canvas);

                let sides = canvas.pixels.chunks(width).flat_map(|row| [row[0], row[width - 1]]);
                let ends =
                    canvas.pixels[..width].iter().chain(&canvas.pixels[(height - 1) * width..]);
                assert!(sides.chain(ends.copied()).all(|pixel| pixel == 0));
            }
        }
    }
}
