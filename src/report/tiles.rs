//! The tiles of the field, which the 128K game, the pages and the GIFs all draw.
//!
//! A snake's pictures in `art/snakes.txt` are seven pixels square, so that they turn about a pixel
//! and leave a gap to the next cell. The eighth row or column is filled where the snake goes on.

use super::art::{
    self, BLACK, BLUE, Bitmap, CYAN, Colour, GREEN, MAGENTA, RED, WHITE, YELLOW, dim,
};
use crate::snake::{Arena, FIELD_SIZE, Way};

/// Eight rows of pixels, with the leftmost in the top bit.
pub type Tile = [u8; 8];

// A snake's tiles. A body's is four times the way into it, plus the way out. To each of these a way
// is added.
pub const HEAD: u8 = 16;
pub const TAIL: u8 = 20;
pub const BITING: u8 = 24;
pub const FLINCHING: u8 = 28;

// A scenery's tiles. To those that have four, `x % 2 + y % 2 * 2` is added.
pub const WALL: u8 = 0;
/// Wall with no floor on any of its eight sides.
pub const DEEP_WALL: u8 = 4;
/// Wall with floor below it. `x % 2` is added.
pub const WALL_FACE: u8 = 8;
/// Wall with floor on all four sides.
pub const PILLAR: u8 = 10;
/// Floor with wall above it. From here on, no tile is wall.
pub const SHADE: u8 = 11;
pub const FLOOR: u8 = 12;
/// What lies on the floor at [`LITTER_X`]. `y % 4` is added.
pub const LITTER: u8 = 16;
pub const SCENERY_TILES: usize = 20;

/// For each row of the field.
pub const LITTER_X: [u8; FIELD_SIZE] =
    [0, 5, 17, 9, 20, 2, 13, 7, 4, 19, 15, 22, 6, 18, 1, 12, 17, 8, 4, 21, 10, 14, 3, 0];

/// The tile of a picture that is seven pixels square and faces up, turned to face a way. It is
/// joined to the cells that lie in the `joined` ways.
pub fn turned(picture: &[Vec<bool>], way: usize, joined: &[usize]) -> Tile {
    let picture = Bitmap::from_rows(picture).turned(way);
    let is_drawn = |along, way: Way| along < 7 || joined.contains(&(way as usize));
    tile(|x, y| {
        let is_drawn = is_drawn(x, Way::Right) && is_drawn(y, Way::Down) && x + y < 14;
        is_drawn && picture.rows()[y.min(6)][x.min(6)]
    })
}

fn tile(ink: impl Fn(usize, usize) -> bool) -> Tile {
    std::array::from_fn(|y| (0..8).fold(0, |row, x| row << 1 | u8::from(ink(x, y))))
}

/// Each slot has a skin of its own.
pub fn snake(slot: usize) -> [Tile; 32] {
    let skin = |part| art::SNAKES[format!("{part}_{}", slot + 1).as_str()].rows();
    let behind = |way| (way + 2) % 4;
    std::array::from_fn(|number| {
        let (way_in, way) = (number / 4, number % 4);
        let head = |name| turned(art::SNAKES[name].rows(), way, &[behind(way)]);
        let body = |part, quarters| turned(skin(part), quarters, &[behind(way_in), way]);
        // As drawn, the bend joins the bottom edge to the right, and the tail's thick end is up.
        match (number - way) as u8 {
            HEAD => head("head"),
            BITING => head("biting"),
            FLINCHING => head("flinching"),
            TAIL => turned(skin("tail"), way, &[way]),
            _ if way == (way_in + 1) % 4 => body("bend", way_in),
            _ if way_in == (way + 1) % 4 => body("bend", way_in + 1),
            _ => body("straight", way_in),
        }
    })
}

/// The look of an arena's walls and floor, from `art/scenery.txt`.
pub struct Scenery {
    name: &'static str,
    // Ink and paper.
    wall: [Colour; 2],
    face: [Colour; 2],
    pillar: [Colour; 2],
    // Ink on black, and never bright, so that the snakes stand out.
    deep_wall: Colour,
    shade: Colour,
    floor: Colour,
    litter: [Colour; 4],
}

impl Scenery {
    pub const ALL: [Self; 6] = [
        Self {
            name: "classic",
            wall: [dim(RED), BLACK],
            face: [RED, BLACK],
            pillar: [RED, BLACK],
            deep_wall: BLUE,
            shade: BLUE,
            floor: GREEN,
            litter: [GREEN, GREEN, YELLOW, BLUE],
        },
        Self {
            name: "pit",
            wall: [dim(YELLOW), dim(RED)],
            face: [YELLOW, RED],
            pillar: [dim(YELLOW), BLACK],
            deep_wall: RED,
            shade: RED,
            floor: RED,
            litter: [WHITE, RED, RED, RED],
        },
        Self {
            name: "rocks",
            wall: [dim(WHITE), BLACK],
            face: [dim(WHITE), BLACK],
            pillar: [dim(WHITE), BLACK],
            deep_wall: BLUE,
            shade: BLUE,
            floor: BLUE,
            litter: [BLUE, BLUE, GREEN, GREEN],
        },
        Self {
            name: "rooms",
            wall: [dim(CYAN), dim(BLUE)],
            face: [WHITE, BLUE],
            pillar: [dim(WHITE), dim(BLUE)],
            deep_wall: BLUE,
            shade: BLUE,
            floor: BLUE,
            litter: [BLUE; 4],
        },
        Self {
            name: "warren",
            wall: [dim(GREEN), BLACK],
            face: [dim(GREEN), BLACK],
            pillar: [dim(GREEN), BLACK],
            deep_wall: BLUE,
            shade: RED,
            floor: RED,
            litter: [GREEN, RED, GREEN, RED],
        },
        Self {
            name: "den",
            wall: [dim(MAGENTA), dim(BLUE)],
            face: [dim(MAGENTA), dim(BLUE)],
            pillar: [dim(WHITE), dim(BLUE)],
            deep_wall: BLUE,
            shade: BLUE,
            floor: BLUE,
            litter: [CYAN, BLUE, BLUE, MAGENTA],
        },
    ];

    /// The one with the arena's name. Any other name picks by the sum of its letters, so a user's
    /// arena always looks the same.
    pub fn of(arena: &Arena) -> &'static Self {
        let name = arena.screen_name();
        let sum = format!("{name:8}").bytes().fold(0, u8::wrapping_add);
        let named = Self::ALL.iter().find(|scenery| scenery.screen_name() == name);
        named.unwrap_or(&Self::ALL[usize::from(sum) % Self::ALL.len()])
    }

    /// That of its arena.
    pub fn screen_name(&self) -> String {
        self.name.to_uppercase()
    }

    /// A tile with its ink and its paper, each of which is from 0 to 7, plus 8 if it is bright.
    pub fn tile(&self, number: u8) -> (Tile, [u8; 2]) {
        let on_black = |ink| [dim(ink), BLACK];
        let quarter = usize::from(number % 4);
        let (picture, colours) = match number {
            WALL..DEEP_WALL => ("wall", self.wall),
            DEEP_WALL..WALL_FACE => ("wall", on_black(self.deep_wall)),
            WALL_FACE..PILLAR => ("edges", self.face),
            PILLAR => ("edges", self.pillar),
            SHADE => ("edges", on_black(self.shade)),
            FLOOR..LITTER => ("floor", on_black(self.floor)),
            LITTER.. => ("litter", on_black(self.litter[quarter])),
        };
        let rows = art::SCENERY[format!("{}_{picture}", self.name).as_str()].rows();
        (tile(|x, y| rows[quarter / 2 * 8 + y][quarter % 2 * 8 + x]), colours)
    }
}

/// The number of the scenery's tile for a cell.
pub fn ground(arena: &Arena, x: u8, y: u8) -> u8 {
    let is_floor = |(dx, dy): (i32, i32)| {
        let inside = |along: u8, step| {
            along.checked_add_signed(step as i8).filter(|&to| usize::from(to) < FIELD_SIZE)
        };
        inside(x, dx).zip(inside(y, dy)).is_some_and(|(x, y)| !arena.is_wall(x, y))
    };
    let mut around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
    let quarter = x % 2 + y % 2 * 2;
    match is_floor((0, 0)) {
        true if !is_floor(Way::Up.step()) => SHADE,
        true if LITTER_X[usize::from(y)] == x => LITTER + y % 4,
        true => FLOOR + quarter,
        false if Way::ALL.iter().all(|way| is_floor(way.step())) => PILLAR,
        false if is_floor(Way::Down.step()) => WALL_FACE + x % 2,
        false if around.any(is_floor) => WALL + quarter,
        false => DEEP_WALL + quarter,
    }
}
