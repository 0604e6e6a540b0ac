//! Pictures two characters square: the cells of a card, and a few more.

use zxsnake::snake::{Cell, Sign};

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;

use super::pair;

/// The "at least" groups, from 1.
pub const GROUP_COLOURS: [u8; 3] = [YELLOW, CYAN, MAGENTA];

const fn colour(sign: Sign) -> u8 {
    match sign {
        Sign::Anything => dim(on(CYAN, BLUE)),
        Sign::Empty => WHITE,
        Sign::Wall => dim(on(WHITE, RED)),
        Sign::OwnHead | Sign::OwnBody | Sign::OwnTail | Sign::Me => GREEN,
        Sign::EnemyHead | Sign::EnemyBody | Sign::EnemyTail | Sign::Enemy => RED,
    }
}

pub fn emit(a: &mut Asm) {
    // Draws icon C in attribute B. Keeps DE.
    a.proc("draw_icon").ld(A, B).ld(B, 0).push(BC).ld(BC, pair(2, 2)).call("paint").pop(HL);
    a.push(DE).call("shadow_address").times(5, |a| a.add(HL, HL)).ld(BC, "icons").add(HL, BC);
    a.push(DE).ld(BC, 16).ldir().pop(DE).inc(D).ld(C, 16).ldir().pop(DE).ret();

    // Draws the card cell C. Keeps DE.
    a.proc("draw_cell").push(BC).ld(A, C).and(Cell::NOT).ld(HL, "sign_colours");
    a.when(NZ, |a| a.ld(HL, "negative_colours"));
    a.ld(A, C).and(Cell::SIGN_MASK).ld(C, A).call("index").ld(B, A);
    a.call("draw_icon").pop(BC).ld(A, C).and(Cell::NOT).call_if(NZ, "strike_out");
    a.ld(A, C).and(Cell::GROUP_MASK).ret_if(Z).rlca().rlca().rlca();
    a.push(DE).inc(E).inc(D).push(AF).ld(HL, sym("group_colours") - 1).call("index");
    a.ld(BC, pair(1, 1)).call("erase").call("pixel_place").inc(E).inc(E).pop(AF);
    a.add(A, '0').ld(C, 0).call("print_character").pop(DE).ret();

    // Keeps C and DE.
    a.proc("strike_out").push(DE).call("shadow_address").ld(HL, "stroke");
    a.push(DE).call(".column").pop(DE).inc(D).call(".column").pop(DE).ret();
    a.label(".column")
        .times(16, |a| a.ld(A, at(DE)).and(at(HL)).inc(HL).or(at(HL)).inc(HL).ld(at(DE), A).inc(E));
    a.ret();

    a.label("sign_colours").bytes(&Sign::ALL.map(colour));
    a.label("negative_colours").bytes(&Sign::ALL.map(colour).map(negative));
    a.label("group_colours").bytes(&GROUP_COLOURS.map(|colour| on(BLACK, colour)));
    let stroke = art::ICONS.picture("not");
    let halo = stroke.widened().bytes();
    a.label("stroke").db(halo.iter().zip(stroke.bytes()).flat_map(|(halo, ink)| [!halo, ink]));
    // The sheet begins with the signs, in the order of their codes.
    a.label("icons");
    for (_, icon) in art::ICONS.pictures() {
        a.bytes(&icon.bytes());
    }
}
