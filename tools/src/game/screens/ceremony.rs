//! The 128K edition's big moments: the banner of a round or of a verdict, and the victory scene.

use zxsnake::snake::FIELD_SIZE;

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::{SHADOW_ATTRIBUTES, SHADOW_PAGE};
use crate::game::snakes::NO_SLOT;
use crate::game::ui::layout::*;
use crate::game::ui::pair;
use crate::music::{Effect, Tune};
use crate::picture::ceremony::{self as pictures, BURST_SIDE, CHAMPION_SIZE, LETTER_SIZE, LETTERS};

const FIELD: u8 = FIELD_SIZE as u8;
const BANNER_ROW: u8 = 2;
const BANNER_MIDDLE: u8 = 4 * FIELD;
/// From top to bottom of a large letter, as in the title.
const LETTER_COLOURS: [u8; 4] = [YELLOW, GREEN, GREEN, CYAN];

const CHAMPION_PLACE: [u8; 2] = [8, 7];
/// Each firework's column, row and colour.
const BURSTS: [[u8; 3]; 4] = [[0, 0, RED], [25, 10, CYAN], [25, 1, MAGENTA], [0, 9, YELLOW]];
/// The steps in a firework's life, most of which it is dark.
const BURST_STEPS: u8 = 11;
const VICTORY_FRAMES: u16 = 300;

/// The numbers of the large letters that spell a word, and -1.
fn large(word: &str) -> Vec<u8> {
    let number = |letter| LETTERS.find(letter).expect("a large letter") as u8;
    word.chars().map(number).chain([0xFF]).collect()
}

fn banner() -> Vec<Item> {
    let line = |words| items![text(BANNER_MIDDLE, 8 * BANNER_ROW + 41, words).bold().centred()];
    let verdict = |(ending, words)| {
        let colour = if ending == 0 { GREEN } else { RED };
        let words = text(BANNER_MIDDLE, 8 * BANNER_ROW + 16, words).heading().centred();
        when("trial_ending", ending, items![words.colour(colour)])
    };
    let verdicts = ["GOAL MET!", "BITTEN!", "STUCK!", "NOT SPARED!", "TOO LATE!"];
    let mut trial = items![
        Item::Erase([4, BANNER_ROW, FIELD - 8, 6], WHITE),
        Item::Panel([4, BANNER_ROW, FIELD - 8, 6], YELLOW),
    ];
    trial.extend((0..).zip(verdicts).map(verdict));
    items![
        unless("in_trial", 0, trial),
        when(
            "in_trial",
            0,
            items![
                Item::Erase([0, BANNER_ROW, FIELD, 8], WHITE),
                Item::Panel([0, BANNER_ROW, FIELD, 8], RED),
                call("draw_round_number"),
                when("round", 1, line("Arena: {name arena_name}")),
                unless(
                    "round",
                    1,
                    items![
                        call("find_leader"),
                        when("leader", NO_SLOT, line("Level at the top")),
                        unless("leader", NO_SLOT, line("{snake leader} leads")),
                    ]
                ),
            ]
        ),
    ]
}

fn victory() -> Vec<Item> {
    items![
        clear(),
        text(MIDDLE_X, 0, "{snake leader}").heading().centred(),
        call("draw_champion"),
        button([12, 22, 8], GREEN, "GO ON", "answer"),
        set("on_key", "answer"),
        set("on_idle", "let_off_fireworks"),
        set("screen_hint", 0),
    ]
}

pub fn emit(asm: &mut Asm) {
    z80! {
        data {
            leader: db 0                        // a slot, or NO_SLOT
        }
    }
    lettering(asm);
    banners(asm);
    champion(asm);
    fireworks(asm);
}

fn lettering(asm: &mut Asm) {
    let [width, height] = LETTER_SIZE;
    z80! {
        /// Takes:    HL = pixels, column after column; DE = their place; BC = their size
        /// Gives:    HL past them; E = the next column
        /// Destroys: AF, C
        proc draw_picture
            push de : push bc
            call shadow_address
            repeat { call copy_tile : dec b } until z
            pop bc : pop de
            inc e
            dec c : jump nz,draw_picture
            ret

        /// Takes:    HL = a word in large letters; DE = its place
        /// Gives:    E = the next column
        /// Destroys: AF, BC, HL
        proc draw_large_word
            ld a,(hl) : inc hl
            or a : ret m
            push hl : call draw_large_letter : pop hl
            jump draw_large_word

        /// Takes:    A = its number, which for a digit is its value; DE = its place
        /// Gives:    E = the next column
        /// Destroys: AF, BC, HL
        proc draw_large_letter
            push af : push de
            ld bc,pair(width, 1)
            for colour in LETTER_COLOURS {
                ld a,{colour} : call paint
                inc d
            }
            pop de : pop af
            ld hl,.letters-{8 * width * height}
            ld bc,{8 * width * height}
            repeat { add hl,bc : dec a } until m
            ld bc,pair(width, height)
            jump draw_picture

        data {
            .letters: bytes pictures::letters()
        }
    }
}

fn banners(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc draw_battle_banner
            ld hl,.items
            jump draw_items

        data {
            .items: screen banner()
        }

        /// Destroys: AF, BC, DE, HL
        proc draw_round_number
            ld a,(round)
            ld c,10 : call divide
            push af
            ld de,pair(2, BANNER_ROW + 1)
            ld a,b : or a
            if nz { dec e }
            push af
            ld hl,.word : call draw_large_word
            pop af
            if z { inc e }
            inc e
            or a : call nz,draw_large_letter
            pop af
            jump draw_large_letter

        data {
            .word: bytes large("ROUND")
        }

        /// Destroys: everything
        proc find_leader
            ld hl,0 : ld (.best),hl
            ld hl,.rank
            jump for_fighters

        /// Takes:    A = a fighter's slot
        /// Destroys: AF, DE, HL
        proc .rank
            ld hl,totals : call slot_word
            ex de,hl
            ld de,0 : patch .best
            call compare : ret c
            if z { ld a,NO_SLOT }
            ld (leader),a : ld (.best),hl
            ret
    }
}

fn champion(asm: &mut Asm) {
    let ([column, row], [width, height]) = (CHAMPION_PLACE, CHAMPION_SIZE);
    let (pixels, attributes) = pictures::champion();
    z80! {
        /// Shows the winner with its crown and its cup, for a while or until a click.
        /// Takes:    A = its slot
        /// Destroys: everything
        proc show_victory
            ld (leader),a
            ld a,Tune::Silence as u8 : ld (tune_wanted),a
            ld a,Effect::Victory as u8 : ld (effect_wanted),a
            ld hl,(frames) : ld (let_off_fireworks.began),hl
            ld hl,.screen : call run
            ld a,Tune::Menu as u8 : ld (tune_wanted),a
            ret

        data {
            .screen: screen victory()
        }

        /// Destroys: AF, BC, DE, HL
        proc draw_champion
            ld a,(leader)
            ld hl,.colours : call index
            ld (.colour),a
            ld de,pair(8, 0) : ld bc,pair(16, 2)
            call paint
            ld hl,.word
            ld de,pair(9, 2) : call draw_large_word

            ld hl,.pixels
            ld de,pair(column, row)
            ld bc,pair(width, height) : call draw_picture
            ld d,SHADOW_PAGE+{column}
            ld c,{width}
            repeat {
                ld e,SHADOW_ATTRIBUTES+{row}
                times {height} {
                    ld a,(hl) : inc hl
                    cp GREEN
                    if z { ld a,0 : patch .colour }
                    ld (de),a : inc e
                }
                inc d
                dec c
            } until z

            ld de,pair(0, row + height)
            ld bc,pair(32, 2)
            ld a,RED : call paint
            repeat {
                ld hl,.bricks
                ld bc,pair(2, 2) : call draw_picture
                bit 5,e
            } until nz
            for [column, row, _] in BURSTS {
                ld de,pair(column, row) : call draw_burst
            }
            ret

        data {
            .colours: bytes SLOT_COLOURS
            .word:    bytes large("WINS!")
            .pixels:  bytes {pixels} : bytes {attributes}
            .bricks:  bytes pictures::bricks()
        }
    }
}

/// A firework's sparks are always on the screen, and it bursts by the colours of their rings.
fn fireworks(asm: &mut Asm) {
    let middle = f64::from(BURST_SIDE / 2);
    let ring = |cell: u8| {
        let [x, y] = [cell / BURST_SIDE, cell % BURST_SIDE].map(|along| f64::from(along) - middle);
        (x * x + y * y).sqrt().round() as u8
    };
    z80! {
        /// Takes:    DE = its place
        /// Destroys: AF, BC, E, HL
        proc draw_burst
            ld bc,pair(BURST_SIDE, BURST_SIDE)
            xor a : call paint
            ld hl,.sparks
            jump draw_picture

        data {
            .sparks: bytes pictures::burst()
        }

        /// The screen's `on_idle`, which moves one firework on in each frame.
        /// Destroys: AF, BC, DE, HL, IX
        proc let_off_fireworks
            halt
            ld hl,(frames)
            ld de,0 : patch .began
            or a : sbc hl,de
            ld de,VICTORY_FRAMES
            call compare : jump nc,answer
            ld a,l : and BURSTS.len()-1
            add a,a : add a,a
            ld hl,.bursts : call index
            push hl : pop ix
            ld a,(ix+3) : inc a                 // A = its age
            ld c,BURST_STEPS : call divide
            ld (ix+3),a
            ld hl,.rings
            ld a,(ix+0) : or SHADOW_PAGE : ld d,a
            ld c,BURST_SIDE
            repeat {
                ld a,(ix+1) : add a,SHADOW_ATTRIBUTES : ld e,a
                times BURST_SIDE {
                    call .glow
                    ld (de),a
                    inc e : inc hl
                }
                inc d
                dec c
            } until z
            ld e,(ix+0) : ld d,(ix+1)
            ld bc,pair(BURST_SIDE, BURST_SIDE)
            jump show

        /// A ring lights up white, takes the firework's colour, dims and goes out.
        /// Takes:    IX = a firework; HL = the address of a cell's ring
        /// Gives:    A = the cell's attribute
        /// Destroys: F
        proc .glow
            ld a,(ix+3) : sub (hl)
            if z { ld a,WHITE : ret }
            cp 5
            if nc { xor a : ret }
            cp 3
            ld a,(ix+2) : ret c
            and dim(WHITE)
            ret

        data {
            .bursts:
            for (age, burst) in [0_u8, 3, 6, 8].into_iter().zip(BURSTS) {
                bytes {burst} : db {age}
            }
            .rings: bytes (0..BURST_SIDE * BURST_SIDE).map(ring)
        }
    }
}
