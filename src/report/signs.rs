//! The cells of a card, as the game's LOGIC screen draws them.

use super::art::{self, BLACK, BLUE, CYAN, Colour, Face, GREEN, MAGENTA, RED, WHITE, YELLOW, dim};
use super::canvas::{Canvas, Point};
use crate::snake::{Cell, Sign};

const ICON: usize = 16;
/// One more than the highest byte of a cell.
pub const SHEET_LENGTH: u8 = 128;
const GROUP_COLOURS: [Colour; 3] = [YELLOW, CYAN, MAGENTA];

pub fn cells() -> impl Iterator<Item = Cell> {
    (0..SHEET_LENGTH).filter_map(Cell::from_byte)
}

/// Every cell in one row, each at the place that its byte gives.
pub fn sheet() -> Canvas {
    let mut sheet = Canvas::new((usize::from(SHEET_LENGTH) * ICON, ICON), BLACK);
    cells().for_each(|cell| draw(&mut sheet, (usize::from(cell.to_byte()) * ICON, 0), cell));
    sheet
}

pub fn picture(cell: Cell) -> Canvas {
    let mut canvas = Canvas::new((ICON, ICON), BLACK);
    draw(&mut canvas, (0, 0), cell);
    canvas
}

/// The icon's name, its ink and its paper.
fn look(sign: Sign) -> (&'static str, Colour, Colour) {
    match sign {
        Sign::Anything => ("any", dim(CYAN), dim(BLUE)),
        Sign::Empty => ("empty", WHITE, BLACK),
        Sign::Wall => ("wall", dim(WHITE), dim(RED)),
        Sign::OwnHead => ("own_head", GREEN, BLACK),
        Sign::OwnBody => ("own_body", GREEN, BLACK),
        Sign::OwnTail => ("own_tail", GREEN, BLACK),
        Sign::Me => ("own_either", GREEN, BLACK),
        Sign::EnemyHead => ("enemy_head", RED, BLACK),
        Sign::EnemyBody => ("enemy_body", RED, BLACK),
        Sign::EnemyTail => ("enemy_tail", RED, BLACK),
        Sign::Enemy => ("enemy_any", RED, BLACK),
    }
}

fn draw(canvas: &mut Canvas, (left, top): Point, cell: Cell) {
    let (name, ink, paper) = look(cell.sign());
    let (ink, paper) = if cell.is_negated() { (paper, ink) } else { (ink, paper) };
    canvas.fill((left, top), (ICON, ICON), paper);
    canvas.draw((left, top), &art::ICONS[name], ink);
    for (y, row) in art::ICONS["not"].rows().iter().enumerate().filter(|_| cell.is_negated()) {
        // The stroke has a pixel of paper on either side.
        for x in 0..ICON {
            if row[x.saturating_sub(1)..(x + 2).min(ICON)].contains(&true) {
                canvas.fill((left + x, top + y), (1, 1), if row[x] { ink } else { paper });
            }
        }
    }
    if let Some(group) = cell.group().checked_sub(1) {
        let half = ICON / 2;
        canvas.fill((left + half, top + half), (half, half), GROUP_COLOURS[usize::from(group)]);
        canvas.print((left + half + 2, top + half), &cell.group().to_string(), Face::Plain, BLACK);
    }
}
