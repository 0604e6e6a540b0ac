//! The picture, as the beam draws it.

use crate::spectrum::{Config, Framing, Machine, Model, Picture};

use super::rig::*;

const BLUE: u8 = 1;
const RED: u8 = 2;
const GREEN: u8 = 4;
const BRIGHT: u8 = 8;

/// Each model with its T-states from the interrupt to the paper, and in a line.
const RASTERS: [(Model, u32, u32); 3] = [
    (Model::Sinclair48, 14_336, 224),
    (Model::Sinclair128, 14_362, 228),
    (Model::Pentagon, 17_988, 224),
];

fn paper(machine: &Machine, x: usize, y: usize) -> u8 {
    machine.picture().pixel(Picture::PAPER_LEFT + x, Picture::PAPER_TOP + y)
}

#[test]
fn bitmap_attributes_and_border_make_the_picture() {
    for (model, core) in BOARDS {
        let mut machine =
            starting_on(core, Config::new(model), &[out(0xFE, GREEN), STAY.to_vec()].concat());
        // Line 75 is line 3 of row 1 of the middle third. The cell is bright red on blue.
        machine.poke(0x4B25, &[0b1000_0010]);
        machine.poke(0x5925, &[0x40 | BLUE << 3 | RED]);
        machine.run_frames(2);

        let cell: Vec<u8> = (40..48).map(|x| paper(&machine, x, 75) ^ BRIGHT).collect();
        assert_eq!(cell, [RED, BLUE, BLUE, BLUE, BLUE, BLUE, RED, BLUE], "{model:?} on {core:?}");
        for (x, y) in [(0, 0), (31, 100), (288, 100), (100, 23), (100, 216), (319, 239)] {
            assert_eq!(machine.picture().pixel(x, y), GREEN, "{model:?} on {core:?} at {x}, {y}");
        }
        assert_eq!(machine.picture().to_rgb()[..3], [0, 0xD7, 0]);
    }
}

#[test]
fn flash_swaps_ink_and_paper_every_16_frames() {
    for (model, core) in BOARDS {
        let mut machine = starting_on(core, Config::new(model), &STAY);
        machine.poke(0x5800, &[0x80 | BLUE << 3 | RED]);
        let colours: Vec<u8> = (0..70)
            .map(|_| {
                machine.run_frame();
                paper(&machine, 0, 0)
            })
            .collect();
        let runs: Vec<usize> = colours.chunk_by(u8::eq).map(<[u8]>::len).collect();
        assert_eq!(runs[1..4], [16; 3], "{model:?} on {core:?}");
    }
}

#[test]
fn the_border_changes_where_the_beam_is() {
    for (model, first_pixel, line) in RASTERS {
        // Ten lines above the paper, 51 T-states from its left edge. A Sinclair goes back to the
        // start of the cell, and a Pentagon takes the colour as the OUT ends.
        let write_at = first_pixel - 10 * line + 51;
        let code = [delay(write_at - 26), out(0xFE, RED), STAY.to_vec()].concat();
        let mut machine = starting(Config::new(model), &code);
        machine.run_frame();

        let first_red = machine.picture().pixels().iter().position(|&pixel| pixel == RED).unwrap();
        let x = Picture::PAPER_LEFT + if model == Model::Pentagon { 106 } else { 96 };
        assert_eq!((first_red % Picture::WIDTH, first_red / Picture::WIDTH), (x, 14), "{model:?}");
    }
}

#[test]
fn the_whole_border_shows_a_change_beyond_the_usual_picture() {
    for (model, first_pixel, line) in RASTERS {
        // Forty lines above the paper, and 20 T-states before its left edge.
        let write_at = first_pixel - 40 * line - 20;
        let code = [delay(write_at - 26), out(0xFE, RED), STAY.to_vec()].concat();
        let mut machine = starting(Config::new(model), &code);
        machine.run_frame();

        let pixels = machine.picture().whole_pixels(model);
        let Framing { size: (width, _), paper: (left, top) } = Framing::whole(model);
        let first_red = pixels.iter().position(|&pixel| pixel == RED).unwrap();
        let x = left - if model == Model::Pentagon { 36 } else { 40 };
        assert_eq!((first_red % width, first_red / width), (x, top - 40), "{model:?}");
        assert_eq!(pixels[first_red..].iter().filter(|&&pixel| pixel != RED).count(), 256 * 192);
    }
}

#[test]
fn an_attribute_changed_behind_the_beam_gives_one_cell_two_colours() {
    for (model, first_pixel, line) in RASTERS {
        let after_line_2 = first_pixel + 2 * line + 150;
        let code = [delay(after_line_2 - 20), store(0x5800, RED << 3), STAY.to_vec()].concat();
        let mut machine = starting(Config::new(model), &code);
        machine.run_frame();

        let column: Vec<u8> = (0..8).map(|y| paper(&machine, 0, y)).collect();
        assert_eq!(column, [0, 0, 0, RED, RED, RED, RED, RED], "{model:?}");
    }
}

#[test]
fn the_shadow_screen_takes_over_in_the_middle_of_a_frame() {
    for (model, first_pixel, line) in &RASTERS[1..] {
        let after_line_99 = first_pixel + 99 * line + 170;
        let code = [delay(after_line_99 - 26), out(0x7FFD, 0x18), STAY.to_vec()].concat();
        let mut state = program(*model, &code);
        state.ram[7][0x1800..0x1B00].fill(BLUE << 3);
        let mut machine = Machine::bare(*model);
        machine.load_snapshot(&state).unwrap();
        machine.run_frame();

        assert_eq!([paper(&machine, 255, 99), paper(&machine, 0, 100)], [0, BLUE], "{model:?}");
        assert_eq!(machine.screen_bytes()[..], state.ram[7][..6912]);
    }
}

#[test]
fn text_is_read_plain_or_inverted_and_in_any_font() {
    let mut machine = Machine::bare(Model::Sinclair48);
    enter(&mut machine, "PRINT AT 9,2;\"£1\"; INVERSE 1;\"©x\"\n");
    assert_eq!(machine.screen_text()[9], "  £1©x");

    let mut font = crate::spectrum::rom_font().to_vec();
    font[8..].rotate_right(8);
    assert_eq!(machine.screen_text_in(&font)[9], "  a2!y");
}

#[test]
fn an_out_that_must_wait_for_the_ula_colours_the_border_only_afterwards() {
    for (model, first_pixel, _) in &RASTERS[..2] {
        // Its second T-state would be the one before the paper, in the border's last cell.
        let code = [delay(first_pixel - 1 - 26), out(0xFE, RED), STAY.to_vec()].concat();
        let mut machine = starting(Config::new(*model), &code);
        machine.run_frame();

        let row = [Picture::PAPER_LEFT - 1, Picture::WIDTH - 1];
        assert_eq!(row.map(|x| machine.picture().pixel(x, Picture::PAPER_TOP)), [0, RED]);
    }
}
