//! Each chapter's stages, packed in an overlay of its own.
//!
//! A stage has two pieces: its *description*, which is unpacked to [`DESCRIPTION`], and the records
//! of its snakes. A piece is a list of runs that ends with 0. A count below 128 is followed by so
//! many bytes, and one above by a byte that is repeated 128 times fewer than it says.

use std::panic::Location;

use zxsnake::snake::puzzle::{self, Chapter, Puzzle, block};
use zxsnake::snake::{CARD_CELLS, Cell, FIELD_SIZE, NAME_LENGTH, Snake, arena_block, record};

use crate::asm::*;
use crate::game::banks::overlay_with;
use crate::game::memory::{CATALOGUE, OPEN_STAGE_SIZE};
use crate::game::ui::layout::hint;
use crate::game::ui::text;

use super::DUEL;

/// In the workspace, past all that a preview of the field or a disk job uses.
pub const DESCRIPTION: u16 = CATALOGUE + 9 * 256;

// Offsets in a description, which begins with the puzzle's block.
/// One line. It, the next and the block are copied to `open_stage`.
pub const GOAL: usize = block::SIZE;
/// The same in narrow lines.
pub const NARROW_GOAL: usize = GOAL + 64;
pub const KEPT_SIZE: usize = NARROW_GOAL + 64;
/// The first row of the field that the puzzle's screen shows.
pub const TOP_ROW: usize = KEPT_SIZE;
/// 1 if that leaves out some of the floor.
pub const IS_CROPPED: usize = TOP_ROW + 1;
/// Its number, and then its cells.
pub const HINT_CARD: usize = IS_CROPPED + 1;
/// The addresses of the title, the brief and the two hints.
pub const TEXTS: usize = HINT_CARD + 1 + CARD_CELLS;

/// The rows of the field that the puzzle's screen has room for.
pub const VIEW_ROWS: u8 = 16;
const BRIEF_WIDTH: usize = 250;
const BRIEF_LINES: usize = 5;
const PANEL_WIDTH: usize = 60;
const HINT_WIDTH: usize = 234;
const CHALLENGE_WIDTH: usize = 228;

const PLAYER_NAME: &[u8; NAME_LENGTH] = b"SNAKELET";
/// One snake fights all the duels. No puzzle's name has capitals.
const DUEL_KEY: &str = "DUEL";
const REPEAT: u8 = 0x80;

pub fn chapters() -> &'static [Chapter] {
    puzzle::campaign().chapters()
}

pub fn key(name: &str) -> Vec<u8> {
    format!("{name:NAME_LENGTH$}").into_bytes()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let most = usize::from(REPEAT - 1);
    let (mut packed, mut open_count) = (Vec::new(), None::<usize>);
    for run in bytes.chunk_by(u8::eq).flat_map(|run| run.chunks(most)) {
        if run.len() > 2 {
            packed.extend([REPEAT + run.len() as u8, run[0]]);
            open_count = None;
            continue;
        }
        let has_room = |&at: &usize| usize::from(packed[at]) + run.len() <= most;
        let count = open_count.filter(has_room).unwrap_or_else(|| {
            packed.push(0);
            packed.len() - 1
        });
        packed[count] += run.len() as u8;
        packed.extend(run);
        open_count = Some(count);
    }
    packed.push(0);
    packed
}

/// The player's snake first, with the stage's key.
fn records(name: &str, draft: &Snake, opponents: &[Snake]) -> Vec<u8> {
    let mut bytes: Vec<u8> =
        [draft].into_iter().chain(opponents).flat_map(record::to_bytes).collect();
    bytes[record::NAME..][..NAME_LENGTH].copy_from_slice(PLAYER_NAME);
    bytes[record::PASSWORD..][..NAME_LENGTH].copy_from_slice(&key(name));
    bytes
}

/// Centres the floor if it fits, and otherwise keeps the player's seat in view.
fn view(block: &[u8]) -> [u8; 2] {
    let inside = arena_block::INSIDE;
    let is_floor = |cell: &usize| block[arena_block::WALLS + cell / 8] >> (cell % 8) & 1 == 0;
    let rows = || (0..inside * inside).filter(is_floor).map(|cell| 1 + (cell / inside) as i32);
    let (first, last) = (rows().min().unwrap_or(0), rows().max().unwrap_or(0));
    let (view, seat) = (i32::from(VIEW_ROWS), i32::from(block[arena_block::SEATS + 1]));
    let mut top = (first + last + 1 - view).div_euclid(2);
    let is_cropped = last - first >= view;
    if is_cropped {
        top = (seat - view / 2).clamp(first - 1, last + 2 - view);
    }
    [top.clamp(1, FIELD_SIZE as i32 - view) as u8, is_cropped.into()]
}

/// `texts` are the title, each line of the brief, and the hints.
fn description(block: &[u8], goal: &str, card: &[u8], texts: [Vec<String>; 4]) -> Vec<u8> {
    let mut assembler = Asm::new(DESCRIPTION);
    let asm = &mut assembler;
    let at = |offset: usize| DESCRIPTION + offset as u16;
    let label = |number: usize| format!("text_{number}");
    z80! {
        bytes block
        org at(GOAL) : hint {goal}
        org at(NARROW_GOAL) : hint &text::wrap(goal, PANEL_WIDTH)
        org at(TOP_ROW) : bytes view(block)
        bytes card
        org at(TEXTS) : words (0..texts.len()).map(label)
    }
    for (number, lines) in texts.iter().enumerate() {
        asm.label(label(number));
        lines.iter().for_each(|line| text::emit(asm, line, Location::caller()));
        asm.db([text::END]);
    }
    assembler.finish().unwrap_or_else(|error| panic!("{goal}: {error}")).bytes
}

fn puzzle_pieces(puzzle: &Puzzle) -> [Vec<u8>; 2] {
    let brief: Vec<_> = text::wrap(puzzle.brief(), BRIEF_WIDTH).lines().map(String::from).collect();
    assert!(brief.len() <= BRIEF_LINES, "the brief of {} is too long", puzzle.name());
    let hint = |number: usize| vec![text::wrap(&puzzle.hints()[number], HINT_WIDTH)];
    let (number, card) = puzzle.hint_card().expect("a puzzle of the campaign has a card to sell");
    let card = [&[number][..], &card.cells().map(Cell::to_byte)].concat();
    let texts = [vec![puzzle.title().to_owned()], brief, hint(0), hint(1)];
    [
        description(&block::to_bytes(puzzle), &puzzle.goal_text(), &card, texts),
        records(puzzle.name(), puzzle.draft(), puzzle.opponents()),
    ]
}

fn duel_pieces(chapter: &Chapter) -> [Vec<u8>; 2] {
    let mut block = [0; block::SIZE];
    block[block::ARENA..][..arena_block::SIZE]
        .copy_from_slice(&arena_block::to_bytes(chapter.arena()));
    block[block::FIGHTERS] = 2;
    let rival = chapter.rival().screen_name();
    let goal = format!("Finish with more cells than {rival}.");
    let texts =
        [vec![rival], vec![text::wrap(chapter.challenge(), CHALLENGE_WIDTH)], vec![], vec![]];
    [
        description(&block, &goal, &[], texts),
        records(DUEL_KEY, &Snake::new(""), std::slice::from_ref(chapter.rival())),
    ]
}

pub fn chapter_label(number: usize) -> String {
    format!("unpack_chapter_{number}")
}

pub fn emit(asm: &mut Asm) {
    const _: () = assert!(KEPT_SIZE + block::FIGHTERS - block::MARKS <= OPEN_STAGE_SIZE);
    for (number, chapter) in chapters().iter().enumerate() {
        let mut pieces: Vec<_> = chapter.puzzles().iter().flat_map(puzzle_pieces).collect();
        assert!(pieces.len() <= 2 * usize::from(DUEL), "{} is too long", chapter.title());
        pieces.resize(2 * usize::from(DUEL), Vec::new());
        pieces.extend(duel_pieces(chapter));
        let name = format!("campaign chapter {number}");
        overlay_with(asm, &name, |asm| chapter_overlay(asm, number, &pieces));
    }
}

fn chapter_overlay(asm: &mut Asm, number: usize, pieces: &[Vec<u8>]) {
    let label = |piece: usize| format!(".piece_{piece}");
    z80! {
        /// Takes:    A = twice a stage's place, plus 1 for its snakes; DE = where to write
        /// Destroys: AF, BC, DE, HL
        proc {chapter_label(number)}
            ld hl,.pieces : call index_word
            jump unpack_runs

        data {
            .pieces: words (0..pieces.len()).map(label)
            for (piece, bytes) in pieces.iter().enumerate() {
                {label(piece)}: bytes packed(bytes)
            }
        }
    }
}

pub fn emit_unpacking(asm: &mut Asm) {
    z80! {
        /// Takes:    HL = a packed piece; DE = where to write
        /// Destroys: AF, BC, DE, HL
        proc unpack_runs
            ld a,(hl) : inc hl
            or a : ret z
            if p {
                ld c,a : ld b,0 : ldir
            } else {
                sub REPEAT : ld b,a
                ld a,(hl) : inc hl
                ex de,hl : call fill : ex de,hl
            }
            jump unpack_runs
    }
}
