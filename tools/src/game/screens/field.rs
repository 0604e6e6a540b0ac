//! The field of a battle, a character to a cell. A move redraws only the four cells that change.
//!
//! For each cell of a snake the shadow screen's spare bytes keep a way: towards the next cell up
//! the snake, or for a head, the way it faces.

use zxsnake::snake::{FIELD_SIZE, MAX_SNAKES, START_LENGTH, Way};

use crate::asm::*;
use crate::engine::NOBODY;
use crate::game::art::{self, Bitmap};
use crate::game::colour::*;
use crate::game::memory::{SHADOW_ATTRIBUTES, SHADOW_PAGE, SHADOW_SPARE};
use crate::game::ui::pair;

// The tiles. A way is added to HEAD and TAIL; to BODY, four times the way in and the way out.
const BODY: u8 = 0;
const HEAD: u8 = 16;
const TAIL: u8 = 20;
const WALL: u8 = 24;
const FLOOR: u8 = 25;

/// Two snakes in a ring can bite at every move, and the sound takes longer than a tick.
const FRAMES_BETWEEN_BITES: u8 = 12;

const WALL_COLOUR: u8 = dim(RED);
const FLOOR_COLOUR: u8 = dim(GREEN);

fn tiles() -> Vec<Bitmap> {
    let tile = |name| art::FIELD.picture(name);
    let ways = || 0..Way::ALL.len();
    // As drawn, the bend joins the bottom edge to the right, and the tail's thick end is up.
    let body = |way_in: usize, way_out: usize| match (way_out + 4 - way_in) % 4 {
        1 => tile("bend").turned(way_in),
        3 => tile("bend").turned(way_in + 1),
        _ => tile("straight").turned(way_in),
    };
    let bodies = ways().flat_map(|way_in| ways().map(move |way_out| body(way_in, way_out)));
    let turned = |name| ways().map(move |way| tile(name).turned(way));
    bodies
        .chain(turned("head"))
        .chain(turned("tail"))
        .chain([tile("wall"), tile("floor")])
        .collect()
}

pub fn emit(a: &mut Asm) {
    a.var("tails", 2 * MAX_SNAKES);
    cells(a);
    whole_field(a);
    moves(a);
}

fn cells(a: &mut Asm) {
    // Draws tile A in attribute C. Keeps BC and DE.
    a.proc("put_tile").push(DE).add(A, A).add(A, A).add(A, A).ld(HL, ".tiles").call("index");
    a.ld(A, D).push(AF).call("shadow_address").call("copy_tile");
    a.pop(AF).add(A, SHADOW_ATTRIBUTES).ld(E, A).ld(A, C).ld(at(DE), A).pop(DE).ret();
    a.label(".tiles").bytes(&tiles().iter().flat_map(Bitmap::bytes).collect::<Vec<_>>());

    // The same, and shows it.
    a.proc("show_tile").call("put_tile").push(BC).push(DE).ld(BC, pair(1, 1)).call("show");
    a.pop(DE).pop(BC).ret();

    // HL = where the way of cell DE is kept.
    a.proc("way_address")
        .ld(A, E)
        .or(SHADOW_PAGE)
        .ld(H, A)
        .ld(A, D)
        .add(A, SHADOW_SPARE)
        .ld(L, A)
        .ret();

    // Moves DE a cell against way B.
    a.proc("step_back").ld(A, B).or(A).when(Z, |a| a.inc(D).ret());
    a.cp(Way::Down as u8).when(CY, |a| a.dec(E).ret()).when(Z, |a| a.dec(D).ret()).inc(E).ret();

    // C = the colour of fighter A. Keeps A, B and DE.
    a.proc("fighter_colour").push(AF).call("fighter_slot").ld(HL, ".colours").call("index");
    a.ld(C, A).pop(AF).ret();
    a.label(".colours").bytes(&SLOT_COLOURS);

    // Notes where the tail of fighter A is, and leaves that in DE. Keeps BC.
    a.proc("note_tail").push(AF).ld(HL, "tails").call("slot_word").pop(AF).push(HL);
    a.call("engine_tail_of").pop(HL).jump("store_word");
}

fn whole_field(a: &mut Asm) {
    let last = FIELD_SIZE - 1;
    a.proc("draw_field").ld(D, last).label(".row").ld(E, last);
    a.label(".cell").ld(BC, pair(WALL_COLOUR, WALL));
    for axis in [D, E] {
        a.ld(A, axis).dec(A).cp(last - 1).jump_if(NC, ".chosen");
    }
    a.ld(BC, pair(FLOOR_COLOUR, FLOOR)).label(".chosen").ld(A, B).call("put_tile");
    a.dec(E).jump_if(P, ".cell").dec(D).jump_if(P, ".row").ld(HL, ".snake").jump("for_fighters");

    // The snake on seat n lies straight and faces way n.
    a.label(".snake").ld(A, B).push(AF).call("note_tail").pop(AF).push(AF).call("fighter_colour");
    a.ld(HL, "engine_seats").call("index").ld(B, A).pop(AF).call("engine_head_of");
    a.ld(A, HEAD).call(".part").ld(A, START_LENGTH - 2);
    a.label(".body").push(AF).ld(A, B).add(A, A).add(A, A).add(A, BODY).call(".part");
    a.pop(AF).dec(A).jump_if(NZ, ".body").ld(A, TAIL);
    a.label(".part").add(A, B).call("put_tile").call("way_address").ld(at(HL), B).jump("step_back");
}

fn moves(a: &mut Asm) {
    // The engine calls this with A = the fighter, B = the way, C = the card and D = the victim.
    a.proc("draw_move").ld(E, A).push(DE).call("fighter_slot").ld(HL, "deciders").call("index");
    a.ld(at(HL), C).ld(A, E).call("fighter_colour").call("engine_head_of");
    a.pop(HL).push(DE).push(BC).push(HL);

    // The old head becomes a neck. On the stack: victim and fighter, way and colour, the head.
    a.call("step_back").call("way_address").ld(A, at(HL)).ld(at(HL), B);
    a.add(A, A).add(A, A).add(A, B).call("show_tile");

    // A bitten snake's tail moves up in place of the biter's.
    a.pop(BC).push(BC).ld(A, B).cp(NOBODY).when(Z, |a| {
        a.ld(B, C).ld(A, C).ld(HL, "tails").call("slot_word");
        a.ld(C, FLOOR_COLOUR).ld(A, FLOOR).call("show_tile")
    });
    a.call("fighter_length").or(A).when(NZ, |a| {
        a.ld(A, B).call("fighter_colour").call("note_tail");
        a.call("way_address").ld(A, at(HL)).add(A, TAIL).call("show_tile")
    });

    a.pop(AF).pop(BC).pop(DE).push(AF).call("way_address").ld(at(HL), B);
    a.ld(A, B).add(A, HEAD).call("show_tile").pop(AF).cp(NOBODY).ret_if(Z);

    a.ld(A, at("frames")).ld(B, A).ld(HL, ".last_bite").sub(at(HL)).cp(FRAMES_BETWEEN_BITES);
    a.ret_if(CY).ld(at(HL), B).jump("sound_bite").var(".last_bite", 1);
}
