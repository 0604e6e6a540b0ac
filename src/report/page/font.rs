//! The game's font as a TrueType file, so that a page's words stay text that can be found and copied.

use crate::report::art::{Bitmap, Face};

/// Font units in a pixel.
const PIXEL: i32 = 100;
/// In pixels. With ten to the em, capitals are as high as those of the fonts that stand in for it.
const EM: i32 = 10;
const ASCENT: i32 = 8;
const DESCENT: i32 = EM - ASCENT;
/// The rows of a glyph that are above the baseline.
const CAPITAL: i32 = 7;

pub fn truetype(face: Face) -> Vec<u8> {
    let characters = Face::characters();
    // Glyph 0 stands for missing characters.
    let glyphs: Vec<_> = [' '].iter().chain(&characters).map(|&c| face.glyph(c)).collect();
    let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0], Vec::new());
    for glyph in &glyphs {
        let strokes = strokes(glyph);
        let left = strokes.iter().map(|stroke| stroke[0]).min().unwrap_or(0);
        hmtx.extend([(glyph.width() as i32 + 1) * PIXEL, left]);
        glyf.extend(outline(&strokes, left, glyph.width() as i32 * PIXEL));
        loca.push(glyf.len() as i32);
    }
    let count = glyphs.len() as i32;
    let [em, ascent, descent] = [EM, ASCENT, DESCENT].map(|pixels| pixels * PIXEL);
    let weight = if face == Face::Bold { 700 } else { 400 };

    let (version, magic, dates) = ([1, 0, 1, 0], [0, 0, 0x5F0F, 0x3CF5], [0; 8]);
    let bounds = [0, -descent, em, ascent];
    let head = [&version[..], &magic, &[3, em], &dates, &bounds, &[0, EM, 2, 0, 0]].concat();
    let hhea = [&[1, 0, ascent, -descent, 0, em, 0, 0, em, 1][..], &[0; 7], &[count]].concat();
    let maxp = [&[1, 0, count, 4 * 32, 32, 0, 0, 2][..], &[0; 8]].concat();
    let lines = [0x20, 0xFFFF, ascent, -descent, 0, ascent, descent, 0, 1, 0, 0];
    let os2 = [&[1, em / 2, weight, 5][..], &[0; 27], &[0x40], &lines].concat();
    let post = [&[3, 0, 0, 0, -PIXEL, PIXEL][..], &[0; 10]].concat();
    file(&[
        (b"OS/2", os2),
        (b"cmap", cmap(&characters)),
        (b"glyf", glyf),
        (b"head", head),
        (b"hhea", hhea),
        (b"hmtx", hmtx),
        (b"loca", loca),
        (b"maxp", maxp),
        (b"name", name(if face == Face::Bold { "SnakeBold" } else { "Snake" })),
        (b"post", post),
    ])
}

/// Each run of ink in a row, as its left, right and top.
fn strokes(glyph: &Bitmap) -> Vec<[i32; 3]> {
    let mut strokes = Vec::new();
    for (y, row) in (0..).zip(glyph.rows()) {
        let mut left = 0;
        for run in row.chunk_by(bool::eq) {
            let right = left + run.len() as i32 * PIXEL;
            strokes.extend(run[0].then_some([left, right, (CAPITAL - y) * PIXEL]));
            left = right;
        }
    }
    strokes
}

/// A glyph with a clockwise rectangle for each stroke.
fn outline(strokes: &[[i32; 3]], left: i32, right: i32) -> Vec<i32> {
    const TWO_POINTS_ON_THE_CURVE: i32 = 0x0101;
    if strokes.is_empty() {
        return Vec::new();
    }
    let corners = |&[left, right, top]: &[i32; 3]| {
        [[left, top], [right, top], [right, top - PIXEL], [left, top - PIXEL]]
    };
    let points: Vec<_> = [[0, 0]].into_iter().chain(strokes.iter().flat_map(corners)).collect();
    let count = strokes.len() as i32;
    let mut words = vec![count, left, -PIXEL, right, CAPITAL * PIXEL];
    words.extend((0..count).map(|contour| 4 * contour + 3));
    let instructions = 0;
    words.push(instructions);
    words.extend([TWO_POINTS_ON_THE_CURVE].repeat(2 * strokes.len()));
    for axis in 0..2 {
        words.extend(points.windows(2).map(|pair| pair[1][axis] - pair[0][axis]));
    }
    words
}

/// Format 4, with a segment for each character and the closing one.
fn cmap(characters: &[char]) -> Vec<i32> {
    let codes: Vec<_> = characters.iter().map(|&c| c as i32).chain([0xFFFF]).collect();
    let count = codes.len() as i32;
    let deltas = (1..count).chain([0]).zip(&codes).map(|(glyph, code)| glyph - code);
    let header = [0, 1, 3, 1, 0, 12, 4, 16 + 8 * count, 0, 2 * count];
    let (deltas, offsets) = (deltas.collect::<Vec<_>>(), vec![0; codes.len()]);
    [&header[..], &search_hints(count, 2), &codes, &[0], &codes, &deltas, &offsets].concat()
}

/// The family, style, full and PostScript names are all this one.
fn name(text: &str) -> Vec<i32> {
    let record = |id| [3, 1, 0x409, id, 2 * text.len() as i32, 0];
    let records = [1, 2, 4, 6].map(record).concat();
    [vec![0, 4, 6 + 2 * records.len() as i32], records, text.bytes().map(i32::from).collect()]
        .concat()
}

fn search_hints(count: i32, size: i32) -> [i32; 3] {
    let range = size << count.ilog2();
    [range, count.ilog2() as i32, count * size - range]
}

/// Each table is given as 16-bit words.
fn file(tables: &[(&[u8; 4], Vec<i32>)]) -> Vec<u8> {
    let bytes = |words: &[i32]| -> Vec<u8> {
        words.iter().flat_map(|&word| (word as u16).to_be_bytes()).collect()
    };
    let count = tables.len() as i32;
    let mut directory = bytes(&[[1, 0, count], search_hints(count, 16)].concat());
    let (start, mut body) = (directory.len() + 16 * tables.len(), Vec::new());
    for (tag, words) in tables {
        let mut table = bytes(words);
        let length = table.len();
        table.resize(length.next_multiple_of(4), 0);
        let longs = table.as_chunks().0.iter().map(|&long| u32::from_be_bytes(long));
        let entry = [longs.fold(0, u32::wrapping_add), (start + body.len()) as u32, length as u32];
        directory.extend(*tag);
        directory.extend(entry.map(u32::to_be_bytes).concat());
        body.extend(table);
    }
    [directory, body].concat()
}
