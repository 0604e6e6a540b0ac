//! The map. Each chapter is its rival, with an egg for each puzzle in its coils; its head is the duel.

use zxsnake::snake::puzzle::Chapter;
use zxsnake::snake::{NAME_LENGTH, START_PURSE};

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::screens::back_button;
use crate::game::snakes::NO_SLOT;
use crate::game::sound::tune;
use crate::game::ui::layout::*;
use crate::game::ui::pair;
use crate::music::Tune;
use crate::picture::rivals::{COLOURS, HEAD_COLUMN, ROWS, egg_place};

use super::content::{chapters, key};
use super::progress::{AT_PAR_BIT, BEST_CARDS, FLAGS, MOST_ENTRIES};
use super::{DUEL, NO_STAGE, STAGES_APART};

// The states of a stage. A duel that is won is `SOLVED`.
const SHUT: u8 = 0;
const OPEN: u8 = 1;
const SOLVED: u8 = 2;
const AT_PAR: u8 = 3;

/// The picture and the colour of a puzzle in each state.
const EGGS: [(&str, u8); 4] = [("egg", BLUE), ("egg", WHITE), ("hatched", GREEN), ("star", YELLOW)];
const WALL_ROW: u8 = 20;

fn numbered() -> impl Iterator<Item = (u8, &'static Chapter)> {
    (0..).zip(chapters())
}

pub fn puzzle_count() -> usize {
    chapters().iter().map(|chapter| chapter.puzzles().len()).sum()
}

fn heading(number: u8, chapter: &Chapter, row: u8) -> Text {
    text(2, 8 * row, format!("{}  {}", number + 1, chapter.title())).bold()
}

fn chapter_items((number, chapter): (u8, &Chapter)) -> Vec<Item> {
    let (row, first) = (ROWS * number, STAGES_APART * number);
    let (rival, duel) = (chapter.rival().screen_name(), sym("stage_states") + first + DUEL);
    let note = |words: String| text(8 * HEAD_COLUMN + 12, 8 * row, words).right();
    let colour = COLOURS[usize::from(number)];
    let mut list = items![
        when(
            sym("stage_states") + first,
            SHUT,
            items![heading(number, chapter, row).colour(dim(colour))]
        ),
        unless(
            sym("stage_states") + first,
            SHUT,
            items![heading(number, chapter, row).colour(colour)]
        ),
        when(&duel, OPEN, items![note(format!("Duel {rival} ▶")).colour(WHITE)]),
        when(&duel, SOLVED, items![note(format!("{rival} is beaten")).colour(GREEN)]),
    ];
    for (place, puzzle) in (0..).zip(chapter.puzzles()) {
        let [column, down] = egg_place(place);
        let hint = format!("{}-{}  {}", number + 1, place + 1, puzzle.title());
        let egg = spot([column, row + down, 2, 2], "choose_stage").picture();
        list.push(egg.argument(first + place).hint(hint).into());
    }
    let head = spot([HEAD_COLUMN, row + 1, 32 - HEAD_COLUMN, ROWS - 1], "choose_stage").picture();
    list.push(head.argument(first + DUEL).hint(format!("The duel with {rival}")).into());
    list
}

fn layout() -> Vec<Item> {
    let main = |label, action| button([0, 21, 8], YELLOW, label, action);
    let bank = button([19, 21, 6], GREEN, "+{word winnings}", "bank_winnings");
    let mut list = items![
        call("survey"),
        clear(),
        tune(Tune::Menu),
        screen_hint("about_the_map"),
        unless(sym("progress_fault") + 1, 0, items![screen_hint("progress_not_saved")]),
        call("draw_rivals"),
        call("draw_eggs"),
        call("draw_wall"),
        when("suggestion", NO_STAGE, items![main("THE END", "show_ending")]),
        unless(
            "suggestion",
            NO_STAGE,
            items![main("PLAY ▶", "play_suggestion").hint("The next puzzle or duel")]
        ),
        text(70, 168, "Purse {word purse}").bold().colour(YELLOW),
        text(70, 176, format!("{{byte solved_count}} of {} solved", puzzle_count())),
        unless(
            "has_winnings",
            0,
            items![bank.hint("Move what {snake current} has won to this purse")]
        ),
        back_button(),
    ];
    list.extend(numbered().flat_map(chapter_items));
    list
}

pub fn emit(asm: &mut Asm) {
    assert!(chapters().len() <= COLOURS.len() && puzzle_count() < MOST_ENTRIES);
    z80! {
        variables {
            stage_states: ds usize::from(STAGES_APART) * chapters().len()
            stage:        ds 1
            suggestion:   ds 1                  // the stage that PLAY opens, or NO_STAGE
            solved_count: ds 1
            par_count:    ds 1
            winnings:     ds 2                  // the current snake's
            has_winnings: ds 1
        }

        data {
            map:           screen layout()
            about_the_map: hint "Each egg is a puzzle, and each head a duel"
        }

        /// The file is made now, since that takes too long for a pause in LOGIC.
        /// Destroys: everything
        proc open_map
            xor a : ld (progress_fault+1),a
            call refresh_progress
            ld a,(progress_place+1)
            or a : call z,commit_progress
            ld a,NO_STAGE : ld (stage),a
            ld hl,map
            jump run
    }
    choosing(asm);
    surveying(asm);
    drawing(asm);
    winnings(asm);
}

fn choosing(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc play_suggestion
            ld a,(suggestion)
            falls_into choose_stage

        /// Plays a stage, and then each next one that the player asks for.
        /// Takes:    A = the stage
        /// Destroys: everything
        proc choose_stage
            push af
            call refresh_progress
            call survey_stages
            pop af : ld c,a
            ld hl,stage_states : call index
            or a : jump z,.shut
            ld a,c
        .play:
            ld (stage),a
            call play_stage
            jump c,refresh_progress             // the game may have come back from a snapshot
            call survey_stages
            ld a,(suggestion)
            cp NO_STAGE : jump nz,.play
            ret
        .shut:
            ld a,c : and !(STAGES_APART - 1)
            ld hl,stage_states : call index
            or a
            ld hl,.win_the_duel
            if nz { ld hl,.solve_more }
            jump notify

        data {
            .win_the_duel: hint "Win the duel above to open this chapter"
            .solve_more:   hint "Solve all of this chapter but one puzzle first"
        }
    }
}

fn surveying(asm: &mut Asm) {
    let stages = usize::from(STAGES_APART) * chapters().len();
    z80! {
        /// Destroys: AF, BC, DE, HL, IX
        proc survey
            call count_winnings
            falls_into survey_stages

        /// Works out each stage's state from the progress, and suggests the next one.
        /// Destroys: AF, BC, DE, HL, IX
        proc survey_stages
            ld hl,0 : ld (solved_count),hl      // and `par_count`
            ld hl,.chapters
            ld de,stage_states
            ld a,(duels_won)
            add a,a : inc a                     // A = from bit 0 up, whether each chapter is open
            times chapters().len() {
                push bc : push af : push de
                ld c,a
                call .chapter
                ex (sp),hl
                ld de,STAGES_APART : add hl,de
                ex de,hl
                pop hl : pop af : pop bc
                rrca
            }
            ld a,(stage)
            times {stages} {
                inc a : cp {stages}
                if nc { xor a }
                ld (suggestion),a : ld c,a
                ld hl,stage_states : call index
                cp OPEN : ret z
                ld a,c
            }
            ld a,NO_STAGE : ld (suggestion),a
            ret

        /// Takes:    HL = its count of puzzles and their keys; DE = its states; C = bit 0 if it is
        ///           open, and bit 1 if its duel is won
        /// Gives:    HL past the keys
        /// Destroys: AF, B, DE, IX
        proc .chapter
            push de
            xor a : ld (.unsolved),a
            ld b,(hl) : inc hl
        .puzzle:
            push bc : push de : push hl
            call find_entry
            call .state
            pop hl
            ld de,NAME_LENGTH : add hl,de
            pop de : pop bc
            bit 0,c
            if z { xor a }
            ld (de),a : inc de
            djnz .puzzle
            ex (sp),hl
            ld de,DUEL : add hl,de
            ld (hl),SHUT
            ld a,0 : patch .unsolved
            cp 2
            if c { ld a,c : and OPEN : ld (hl),a }
            bit 1,c
            if nz { ld (hl),SOLVED }
            pop hl
            ret

        /// Also counts the puzzle.
        /// Takes:    IX = its entry
        /// Gives:    A = its state
        /// Destroys: F, HL
        proc .state
            ld a,(ix+BEST_CARDS) : or a
            if z {
                ld hl,.unsolved : inc (hl)
                ld a,OPEN
                ret
            }
            ld hl,solved_count : inc (hl)
            ld a,SOLVED
            bit AT_PAR_BIT,(ix+FLAGS) : ret z
            ld hl,par_count : inc (hl)
            ld a,AT_PAR
            ret

        data {
            .chapters:
            for chapter in chapters() {
                db chapter.puzzles().len()
                bytes chapter.puzzles().iter().flat_map(|puzzle| key(puzzle.name()))
            }
        }
    }
}

fn drawing(asm: &mut Asm) {
    let heading_of = |(number, chapter): (u8, &Chapter)| {
        let words = heading(number, chapter, 0).colour(COLOURS[usize::from(number)]);
        when("chapter", number, items![words])
    };
    z80! {
        variables {
            chapter: ds 1                       // of the open stage
        }

        data {
            chapter_heading: screen numbered().map(heading_of).collect()
        }

        /// The open stage's chapter, at the top of the screen.
        /// Destroys: everything
        proc draw_chapter
            call survey_stages
            ld a,(chapter)
            ld de,0 : call draw_rival
            ld a,(chapter)
            ld d,0 : call draw_eggs.chapter
            ld hl,chapter_heading
            jump draw_items

        /// Destroys: AF, BC, DE, HL
        proc draw_eggs
            for (number, _) in numbered() {
                ld a,{number}
                ld d,ROWS * number : call .chapter
            }
            ret

        /// Takes:    A = a chapter; D = its first row
        /// Destroys: AF, BC, DE, HL
        proc .chapter
            ld c,a
            ld hl,.counts : call index
            ld b,a
            ld a,c
            for _ in 0..STAGES_APART.ilog2() { add a,a }
            ld c,a                              // C = the stage
            ld hl,.places
        .egg:
            push bc : push de
            ld e,(hl) : inc hl
            ld a,(hl) : inc hl
            add a,d : ld d,a
            push hl
            ld a,c
            ld hl,stage_states : call index
            call draw_egg
            pop hl : pop de : pop bc
            inc c
            djnz .egg
            ret

        data {
            .counts: bytes chapters().iter().map(|chapter| chapter.puzzles().len())
            .places: bytes (0..DUEL).flat_map(egg_place)
        }

        /// Takes:    A = a puzzle's state; DE = the place
        /// Destroys: AF, BC, DE, HL
        proc draw_egg
            push af
            ld hl,.colours : call index
            ld bc,pair(2, 2) : call paint
            call shadow_address
            pop af
            rrca : rrca : rrca                  // times the 32 bytes of a picture
            ld hl,.pictures : call index
            push de
            ld bc,16 : ldir
            pop de
            inc d
            ld c,16 : ldir
            ret

        data {
            .colours:  bytes EGGS.map(|egg| egg.1)
            .pictures: bytes EGGS.iter().flat_map(|egg| art::CAMPAIGN.picture(egg.0).bytes())
        }

        /// Destroys: AF, BC, DE, HL
        proc draw_wall
            ld de,pair(0, WALL_ROW)
            ld bc,pair(32, 1)
            ld a,dim(RED) : call paint
            call shadow_address
            times 32 {
                push de
                ld hl,.bricks : call copy_tile
                pop de
                inc d
            }
            ret

        data {
            .bricks: bytes art::CAMPAIGN.picture("bricks").bytes()
        }
    }
}

fn winnings(asm: &mut Asm) {
    z80! {
        /// What a snake has beyond its first purse, it has won by betting.
        /// Destroys: AF, DE, HL
        proc count_winnings
            xor a : ld (has_winnings),a
            ld a,(current)
            cp NO_SLOT : ret z
            call slot_purse
            ld hl,0-START_PURSE-1 : add hl,de
            ret nc
            inc hl : ld (winnings),hl
            ld a,1 : ld (has_winnings),a
            ret

        /// Destroys: everything
        proc bank_winnings
            call refresh_progress
            ld de,(winnings) : call change_purse
            call commit_progress
            ld a,(current) : call slot_purse
            ld de,START_PURSE : call store_word
            call slot_bet
            ld de,0 : call store_word
            call note_snake_change
            jump autosave
    }
}
