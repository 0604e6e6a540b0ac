//! Which routine ran under each part of the beam, as a programmer would show it with the border.
//!
//! The whole raster is drawn, with the blanking, at two pixels to a T-state. The paper's own picture
//! shows through in the darker shade of each routine's colour.

use super::art::{BLACK, BLUE, Bitmap, CYAN, Colour, GREEN, MAGENTA, RED, WHITE, YELLOW, dim};
use super::canvas::Canvas;
use crate::debug::BeamMap;
use crate::spectrum::{Beam, Picture, rom_font};

/// For the busiest routines, which then take them again in a chequered pattern.
const COLOURS: [Colour; 6] = [GREEN, RED, CYAN, YELLOW, MAGENTA, BLUE];
const MOST_NAMED: usize = 2 * COLOURS.len();
const ROW: usize = 12;
const MARGIN: usize = 8;

fn colour(rank: usize, x: usize, y: usize) -> Colour {
    match rank {
        MOST_NAMED.. => WHITE,
        _ if rank >= COLOURS.len() && (x / 2 + y).is_multiple_of(2) => BLACK,
        _ => COLOURS[rank % COLOURS.len()],
    }
}

pub fn png(map: &BeamMap) -> Vec<u8> {
    let Beam { line_length, lines, first_pixel, .. } = map.beam;
    let (width, height) = (line_length as usize * 2, lines as usize);
    let mut legend = map.routines[..map.routines.len().min(MOST_NAMED)].to_vec();
    let others = map.routines.iter().skip(MOST_NAMED).map(|routine| routine.1);
    legend.extend(others.reduce(|a, b| a + b).map(|t_states| ("all others".into(), t_states)));
    let mut canvas = Canvas::new((width, height + 2 * MARGIN + ROW * (legend.len() + 1)), BLACK);

    // Each line begins where the picture's left edge is.
    let (top, late) = ((first_pixel / line_length) as usize, (first_pixel % line_length) as usize);
    for (index, pixel) in canvas.pixels[..width * height].iter_mut().enumerate() {
        let (x, y) = (index % width, index / width);
        let colour = colour(map.owners[(index / 2 + late) % map.owners.len()], x, y);
        let is_on_paper = (Picture::PAPER_LEFT..Picture::PAPER_LEFT + Picture::PAPER_WIDTH)
            .contains(&x)
            && (top + Picture::PAPER_TOP..top + Picture::PAPER_TOP + Picture::PAPER_HEIGHT)
                .contains(&y);
        *pixel = match is_on_paper.then(|| map.picture.pixel(x, y - top) & 7) {
            None => colour,
            Some(4..) => dim(colour),
            Some(_) if (x + y).is_multiple_of(2) => BLACK,
            Some(_) => dim(colour),
        };
    }

    print(&mut canvas, MARGIN, height + MARGIN, &format!("Frame {}, in T-states", map.frame));
    for (rank, (name, t_states)) in legend.iter().enumerate() {
        let y = height + MARGIN + ROW * (rank + 1);
        for (x, y) in (MARGIN..MARGIN + 16).flat_map(|x| (y..y + 8).map(move |y| (x, y))) {
            canvas.pixels[y * width + x] = colour(rank, x, y);
        }
        print(&mut canvas, MARGIN + 24, y, &format!("{t_states:5} {name}"));
    }
    canvas.png()
}

/// In the ROM's font, as the game's has too few characters for a symbol's name.
fn print(canvas: &mut Canvas, left: usize, top: usize, text: &str) {
    let glyphs = rom_font().as_chunks().0;
    for (column, character) in text.chars().enumerate() {
        let code = if matches!(character, ' '..='~') { character } else { '?' };
        canvas.draw(
            (left + column * 8, top),
            &Bitmap::from_tile(glyphs[code as usize - 32]),
            WHITE,
        );
    }
}
