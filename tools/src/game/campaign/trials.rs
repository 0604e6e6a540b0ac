//! RUN. All the trials are judged unseen, and then the player watches the one that failed, or else
//! the first.

use zxsnake::snake::puzzle::block;

use crate::asm::*;
use crate::game::art;
use crate::game::colour::*;
use crate::game::ui::layout::*;
use crate::game::ui::{pair, show_rectangle};

use super::hints::DEAREST;
use super::progress::{AT_PAR_BIT, BEST_CARDS, BEST_CELLS, FLAGS};
use super::puzzle::{counts, from_block};

/// For the first solution, and again for the first at par.
const PRIZE: u8 = 10;
/// For a failed run, while the purse cannot buy every hint.
pub const CONSOLATION: u8 = 2;

const PANEL: Rect = [3, 8, 26, 8];
const BOX_ROW: u8 = 12;
const FRAMES_FOR_A_BOX: u8 = 6;
const FRAMES_FOR_ALL: u8 = 25;

fn panel() -> Vec<Item> {
    let words = format!("Luck is not enough: {} trials", from_block(block::TRIALS));
    items![
        Item::Erase(PANEL, WHITE),
        Item::Panel(PANEL, YELLOW),
        text(MIDDLE_X, 78, words).bold().centred(),
    ]
}

fn solved() -> Vec<Item> {
    let title = |words| text(MIDDLE_X, 52, words).heading().centred().colour(YELLOW);
    let remark = |words| text(MIDDLE_X, 136, words).centred();
    let mut list = items![
        clear(),
        call("draw_chapter"),
        Item::Panel([0, 5, 32, 16], GREEN),
        when(
            "is_at_par",
            0,
            items![title("SOLVED!"), remark("Come back for the par, and its star.")]
        ),
        unless("is_at_par", 0, items![title("SOLVED AT PAR!"), remark("That earns the star.")]),
        unless(
            "prize",
            0,
            items![
                text(MIDDLE_X, 148, "Prize {byte prize}. The purse has {word purse} for hints.")
                    .centred()
                    .colour(CYAN)
            ]
        ),
        button([22, 21, 10], YELLOW, "NEXT ▶", "answer"),
        button([0, 21, 10], CYAN, "IMPROVE", "cancel").hint("Back to this puzzle"),
    ];
    list.extend(counts(72, 76, [144, 184], 14));
    list
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            shown_trial: ds 1                   // from 1
            is_at_par:   ds 1
            prize:       ds 1
        }
    }
    running(asm);
    judging(asm);
    recording(asm);
}

fn running(asm: &mut Asm) {
    z80! {
        /// Gives:    carry if a trial failed
        /// Destroys: everything
        proc run_trials
            call autosave                       // the engine's workspace is also the disk's
            call judge_trials
            push af
            call refresh_progress
            pop af : push af
            if c { call console } else { call record_solution }
            call commit_progress

            call prepare_trials
            ld a,(shown_trial)
            dec a : call trial_round
            push hl
            call engine_start_round
            call start_judging
            pop hl : call watch_trial
            pop af
            ret

        /// Tells the engine and the battle screen of the puzzle.
        /// Destroys: everything
        proc prepare_trials
            call list_fighters
            ld hl,open_stage+block::SEED : ld de,engine_seed
            ld bc,4 : ldir
            ld hl,(tick_limit) : ld (engine_tick_limit),hl
            ld hl,judge_tick : ld (trial_judge),hl
            ld hl,open_stage+block::MARKS : ld (trial_marks),hl
            ld a,(open_stage+block::GOAL) : ld (trial_goal),a
            ld hl,print_goal : ld (trial_panel),hl
            ret

        /// Takes:    A = a trial, from 0
        /// Gives:    HL = its round
        /// Destroys: AF
        proc trial_round
            ld hl,open_stage+block::ROUNDS
            jump index_word

        /// Ends the puzzle's screen if the player goes on.
        /// Destroys: everything
        proc celebrate
            ld hl,.screen : call run
            ret c
            jump answer

        data {
            .screen: screen solved()
        }
    }
}

fn judging(asm: &mut Asm) {
    z80! {
        /// Ticks a box for each trial that is met, and stops at the first that is not.
        /// Gives:    carry if there was one
        /// Destroys: everything
        proc judge_trials
            ld hl,.panel : call draw_items
            ld a,(open_stage+block::TRIALS)
            repeat {
                push af
                ld bc,pair(art::ICONS.index("unticked"), dim(WHITE)) : call .draw_box
                pop af : dec a
            } until z
            show_rectangle PANEL
            call prepare_trials
            call engine_start_match
            ld a,1 : ld (engine_quiet),a
        .next:
            ld (shown_trial),a
            ld (hurry),a                        // any value but 0 will do
            dec a : call trial_round
            call engine_start_round
            call start_judging
            repeat { call engine_tick : call judge_tick } until c
        trial_judged:
            ld hl,hurry : ld (hl),0
            or a : jump nz,.failed
            ld bc,pair(art::ICONS.index("ticked"), GREEN) : call .show_box
            ld a,(shown_trial)
            ld hl,open_stage+block::TRIALS : cp (hl)
            inc a : jump c,.next
            ld a,1 : ld (shown_trial),a
            or a
            jump .pause
        .failed:
            ld bc,pair(art::ICONS.index("not"), RED) : call .show_box
            scf
        .pause:
            times FRAMES_FOR_ALL { halt }
            ret

        /// Takes:    C = an icon; B = its colour
        /// Destroys: AF, BC, DE, HL
        proc .show_box
            ld a,(shown_trial) : call .draw_box
            ld bc,pair(2, 2) : call show
            times FRAMES_FOR_A_BOX { halt }
            ret

        /// Takes:    A = a trial, from 1; C = an icon; B = its colour
        /// Gives:    DE = its place
        /// Destroys: AF, BC, HL
        proc .draw_box
            ld hl,open_stage+block::TRIALS
            add a,a : sub (hl)
            add a,14 : ld e,a
            ld d,BOX_ROW
            jump draw_icon

        data {
            .panel: screen panel()
        }
    }
}

fn recording(asm: &mut Asm) {
    z80! {
        /// Destroys: AF, DE, HL
        proc console
            ld hl,(purse)
            ld de,DEAREST : call compare
            ret nc
            ld e,CONSOLATION
            jump change_purse

        /// Keeps the best counts, and pays the prizes.
        /// Destroys: AF, BC, DE, HL, IX
        proc record_solution
            call fetch_counts
            ld bc,(card_count)                  // C = the cards, B = the cells
            ld de,0                             // DE = the prize
            ld a,(ix+BEST_CARDS) : or a
            if z {
                ld e,PRIZE
                ld (ix+BEST_CARDS),c : ld (ix+BEST_CELLS),b
            }
            for (count, best) in [(C, BEST_CARDS), (B, BEST_CELLS)] {
                ld a,{count} : cp (ix+{best})
                if c { ld (ix+{best}),a }
            }
            ld hl,is_at_par : ld (hl),d
            for (count, par) in [(C, block::PAR_CARDS), (B, block::PAR_CELLS)] {
                ld a,(open_stage+{par})
                cp {count} : jump c,.pay
            }
            inc (hl)
            bit AT_PAR_BIT,(ix+FLAGS) : jump nz,.pay
            set AT_PAR_BIT,(ix+FLAGS)
            ld a,e : add a,PRIZE : ld e,a
        .pay:
            ld a,e : ld (prize),a
            jump change_purse
    }
}
