//! The workspace: two pages of look-up tables, the variables, the field and the compiled cards.
//!
//! Each table page begins with the field offsets of a card's 49 cells in the four ways, the second
//! page mirrored. The rest of the page is the *view*: indexed by a field cell's code, it gives one
//! bit for what the snake whose turn it is sees there. So one page register serves both look-ups.

use zxsnake::snake::{CARD_CELLS, CARD_SIZE, Content, FIELD_SIZE, MAX_CARDS, MAX_SNAKES};

use crate::asm::*;

/// The distance between the field's rows. The columns past the wall are "outside".
pub const STRIDE: i32 = 32;
/// How far past the field a card can see, from a head next to the wall.
const MARGIN: i32 = CARD_SIZE as i32 - 2;

pub const OFFSETS_SIZE: usize = CARD_CELLS * 4;
pub const EMPTY: u8 = OFFSETS_SIZE as u8;
pub const WALL: u8 = EMPTY + 1;
pub const OUTSIDE: u8 = EMPTY + 2;
/// Plus the fighter.
pub const HEAD: u8 = 0xD0;
/// Plus 8 times the fighter, plus [`TAIL_BIT`] for a tail, plus the way to the next cell up the snake.
pub const BODY: u8 = 0xE0;
pub const TAIL_BIT: u8 = 2;
/// The bits of a body's code, or of a card's place, that hold a way.
pub const WAY_MASK: u8 = 3;

/// A card at its largest: size, head, two counts, three groups and their end, and its tests.
const COMPILED_CARD_SIZE: usize = 8 + 2 * (CARD_CELLS - 1);

const VARIABLES: usize = 512;
const FIELD: usize = VARIABLES + 72 + (MARGIN * STRIDE) as usize;
const FIRST_SEEN: usize = FIELD - (MARGIN * STRIDE + MARGIN) as usize;
const COMPILED: usize = FIELD + (FIELD_SIZE + MARGIN as usize - 1) * (STRIDE as usize + 1) + 1;

/// The bytes that the engine needs while a match lasts.
pub const WORKSPACE_SIZE: usize = COMPILED + MAX_SNAKES * MAX_CARDS * COMPILED_CARD_SIZE;

/// The bit that stands for a content in the view. Outside has them all, so it passes any test.
pub fn seen(content: Content) -> u8 {
    if content == Content::Outside { 0xFF } else { 1 << content as u8 }
}

pub struct Memory {
    /// The high byte of the first table page.
    pub page: u8,
    /// The address of the cell (0, 0).
    pub field: u16,
    /// All that a card can see, the field and its margin.
    pub surroundings: std::ops::Range<u16>,
    pub compiled: u16,
}

impl Memory {
    /// Also names the variables. They share a page, so an index is added to the low byte alone.
    pub fn at(asm: &mut Asm, workspace: u16) -> Self {
        let address = |offset: usize| workspace + offset as u16;
        let mut next = VARIABLES;
        for (name, size) in [
            ("engine_count", 1),
            ("engine_cards", 2 * MAX_SNAKES),
            ("engine_seed", 4),
            ("engine_tick_limit", 2),
            ("engine_quiet", 1),
            ("engine_ticks", 2),
            ("engine_moves", 2),
            ("engine_random", 4),
            ("engine_lengths", MAX_SNAKES),
            ("engine_bitten", MAX_SNAKES),
            ("engine_flinching", 1),
            ("engine_seats", MAX_SNAKES),
            ("engine_order", MAX_SNAKES),
            ("engine_heads", 2 * MAX_SNAKES),
            ("engine_tails", 2 * MAX_SNAKES),
            ("engine_fighter", 1),
            ("engine_open_ways", 5),
        ] {
            asm.equ(name, address(next));
            next += size;
        }
        asm.require_at_most(next, FIRST_SEEN, "the end of the engine's variables");
        asm.require_at_most(workspace % 256, 0, "the low byte of the engine's workspace");
        Self {
            page: workspace.to_be_bytes()[0],
            field: address(FIELD),
            surroundings: address(FIRST_SEEN)..address(COMPILED),
            compiled: address(COMPILED),
        }
    }
}

/// Points HL at element A of one of the engine's arrays of bytes. Destroys AF.
pub fn element(asm: &mut Asm, array: Expr) {
    z80! {
        add a,low({&array})
        ld l,a : ld h,high({&array})
    }
}

/// As [`element`], for an array of words.
pub fn word_element(asm: &mut Asm, array: Expr) {
    z80! {
        add a,a
        element {array}
    }
}

/// Loads HL with the word at HL, which lies within a page. Destroys AF.
pub fn follow_pointer(asm: &mut Asm) {
    z80! {
        ld a,(hl) : inc l
        ld h,(hl) : ld l,a
    }
}
