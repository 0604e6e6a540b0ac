//! A chapter's duel, and the ending that follows the last.

use zxsnake::snake::puzzle::campaign;
use zxsnake::snake::{PASSWORD_LENGTH, record};

use crate::asm::*;
use crate::game::colour::*;
use crate::game::memory::{DRAFT, in_slot};
use crate::game::screens::dialogs::message;
use crate::game::sound::tune;
use crate::game::ui::layout::*;
use crate::game::ui::pair;
use crate::game::ui::text::wrap;
use crate::music::Tune;
use crate::picture::rivals::COLOURS;

use super::content::chapters;
use super::map::puzzle_count;
use super::stage::{CARDS, CARDS_SIZE};

const ROUNDS: u8 = 5;
const TICKS: u16 = 300;
/// For the first win of a duel.
const PRIZE: u8 = 30;
/// A rival bets this for each chapter so far.
const BET_STEP: u8 = 20;

fn layout() -> Vec<Item> {
    let terms = format!(
        "{ROUNDS} rounds in {{name arena_name}}. {{text stage_title}} bets {{byte rival_bet}}."
    );
    let line = |y, words: &str| text(MIDDLE_X, y, words).centred();
    let bet = |colour, label| {
        items![
            button([11, 21, 10], colour, label, "toggle_duel_bet")
                .hint("Bet from your purse, or not")
        ]
    };
    items![
        clear(),
        call("draw_chapter"),
        call("fetch_description"),
        call("size_up_duel"),
        tune(Tune::Thinking),
        Item::Panel([0, 5, 32, 14], RED),
        line(50, "DUEL WITH {text stage_title}").heading().colour(YELLOW),
        call("print_challenge"),
        line(120, &terms).colour(CYAN),
        line(132, "Your cards: {byte card_count}. Your purse: {word purse}.").colour(CYAN),
        button([0, 19, 11], YELLOW, "DRAW CARDS", "edit_duellist").hint("Teach your duel snake"),
        button([11, 19, 10], CYAN, "BRING", "bring_snake")
            .hint("Copy the cards of a snake in PASSPORT"),
        button([21, 19, 11], CYAN, "KEEP", "keep_duellist")
            .hint("Copy your duel snake to PASSPORT"),
        button([0, 21, 11], GREEN, "FIGHT ▶", "fight_duel"),
        when("bets_on_duel", 0, bet(CYAN, "NO BET")),
        unless("bets_on_duel", 0, bet(MAGENTA, "BET {byte duel_bet}")),
        button([21, 21, 11], CYAN, "MAP", "cancel"),
        set("screen_hint", "duel_advice"),
    ]
}

fn ending() -> Vec<Item> {
    let count = puzzle_count();
    let tally = format!("{{byte solved_count}} of {count} solved, {{byte par_count}} at par");
    let mut list = items![
        clear(),
        call("draw_chapter"),
        tune(Tune::Menu),
        Item::Panel([0, 5, 32, 16], YELLOW),
        text(MIDDLE_X, 48, "CHAMPION!").heading().centred().colour(YELLOW),
        text(MIDDLE_X, 68, wrap(campaign().ending(), 236)).centred(),
        text(2, 172, tally).bold().colour(GREEN),
        button([25, 21, 7], CYAN, "MAP", "cancel"),
    ];
    for ((column, chapter), colour) in (4..).step_by(7).zip(chapters()).zip(COLOURS) {
        let name = text(8 * column + 8, 152, chapter.rival().screen_name());
        list.extend(items![Item::Icon(column, 17, "cup", colour), name.centred().colour(colour)]);
    }
    list
}

pub fn emit(asm: &mut Asm) {
    z80! {
        variables {
            bets_on_duel: ds 1
            rival_bet:    ds 1
            duel_bet:     ds 1                  // the most that both can bet
        }

        data {
            duel_screen: screen layout()
            duel_advice: hint "One snake of up to nine cards fights all the duels"
        }

        /// Destroys: AF, BC, DE, HL
        proc print_challenge
            ld hl,(stage_brief)
            ld de,pair(MIDDLE_X, 72)
            ld bc,text(0, 0, "").centred().style()
            jump print

        /// Destroys: AF, BC, DE, HL, IX
        proc size_up_duel
            ld a,(stage_numbers)
            ld b,a
            xor a
        .chapter:
            add a,BET_STEP
            djnz .chapter
            ld (rival_bet),a
            ld e,a : ld d,b
            ld hl,(purse) : call smaller
            ld a,l : ld (duel_bet),a
            jump fetch_counts

        /// Destroys: AF, HL
        proc toggle_duel_bet
            ld hl,bets_on_duel
            ld a,1 : xor (hl) : ld (hl),a
            ret

        /// Destroys: everything
        proc show_ending
            ld a,chapters().len()-1 : ld (chapter),a
            ld hl,.screen
            jump run

        data {
            .screen: screen ending()
        }
    }
    fighting(asm);
    settling(asm);
    copying(asm);
}

fn fighting(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc edit_duellist
            call open_logic : ret c
            falls_into fight_duel

        /// As in any match, QUIT calls the bet off.
        /// Destroys: everything
        proc fight_duel
            call autosave                       // the engine's workspace is also the disk's
            ld hl,(frames) : ld (engine_seed),hl
            ld hl,0 : ld (engine_seed+2),hl
            ld hl,TICKS : ld (tick_limit),hl
            ld a,ROUNDS : ld (rounds),a
            ld a,1 : ld (speed),a
            call watch_match : ret c

            call refresh_progress
            call size_up_duel
            ld a,(bets_on_duel) : neg
            ld hl,duel_bet : and (hl)
            ld (prize),a
            ld hl,(totals+2)
            ld de,(totals) : call compare
            jump c,win_duel
            ld hl,.drawn
            jump z,show_message
            ld a,(prize) : ld e,a
            xor a : ld d,a
            sbc hl,hl : sbc hl,de
            ex de,hl : call change_purse
            call commit_progress
            ld hl,.lost
            jump show_message

        data {
            .drawn: message "A DRAW","Both have {word totals}, and no money moves."
            .lost:  message "YOU LOSE",
                "You have {word totals} to your rival's {word totals+2}, and pay {byte prize}.\n\n\
                Pause a fight to see which card decided a move. Then mend it, and try again."
        }
    }
}

fn settling(asm: &mut Asm) {
    let won = format!(
        "You have {{word totals}}, and {{name {}}} has {{word totals+2}}.\n\nYou win {{byte prize}}, \
        and the purse has {{word purse}}.",
        in_slot(1, record::NAME)
    );
    z80! {
        /// Ends the duel's screen.
        /// Never returns.
        proc win_duel
            ld a,(stage_numbers)
            ld b,a
            ld a,0x80
        .bit:
            rlca
            djnz .bit
            ld hl,duels_won : ld b,(hl)
            or b : ld (hl),a
            cp b
            ld a,(prize)
            if nz { add a,PRIZE : ld (prize),a }
            ld e,a : ld d,0
            call change_purse
            call commit_progress
            xor a : call show_victory
            ld hl,.won : call show_message
            ld a,(stage_numbers)
            cp chapters().len() : call z,show_ending
            jump cancel

        data {
            .won: message "THE DUEL IS YOURS",{&won}
        }
    }
}

/// The dialogs name the snakes in the slots, so these leave the stage for the while.
fn copying(asm: &mut Asm) {
    z80! {
        /// Destroys: everything
        proc bring_snake
            call leave_stage
            ld hl,.which : call ask_slot
            jump c,enter_stage
            ld hl,unlocked : call index
            or a
            if z {
                ld hl,.locked : call show_message
                jump enter_stage
            }
            ld a,(subject) : call slot_record
            ld de,DRAFT
            ld bc,record::SIZE : ldir
            call enter_stage
            ld hl,DRAFT+record::CARDS : ld de,CARDS
            ld bc,CARDS_SIZE : ldir
            xor a
            jump note_snake_change

        data {
            .which:  message "BRING WHICH?","Its cards will replace those of your duel snake."
            .locked: message "LOCKED","Give the password of {snake subject} in PASSPORT first."
        }

        /// Destroys: everything
        proc keep_duellist
            ld hl,in_slot(0, 0) : ld de,DRAFT
            ld bc,record::SIZE : ldir
            ld hl,DRAFT+record::PASSWORD
            ld a,' '
            ld b,PASSWORD_LENGTH : call fill
            call leave_stage
            call place_draft
            call nc,note_snake_change
            jump enter_stage
    }
}
