//! PASSPORT: the four slots under the banner. The menu and BET both begin with it.

use zxsnake::snake::{PASSWORD_LENGTH, record};

use crate::asm::*;
use crate::game::banks::is_128k;
use crate::game::colour::*;
use crate::game::memory::{BANNER_ROWS, in_slot};
use crate::game::ui::layout::*;

use super::dialogs::message;
use super::{SLOTS, caption};

const FIRST_SLOT_ROW: u8 = BANNER_ROWS + 2;
pub const BOTTOM_ROW: u8 = FIRST_SLOT_ROW + 2 * SLOTS.end;

// Where the columns are, in pixels.
const NAME: u8 = 44;
const PASSWORD: u8 = 132;
const PURSE_END: u8 = 192;
const BET_END: u8 = 220;

fn slot_line(slot: u8) -> Vec<Item> {
    let (row, colour) = (FIRST_SLOT_ROW + 2 * slot, SLOT_COLOURS[usize::from(slot)]);
    let y = row * 8 + 5;
    let unlocked = sym("unlocked") + slot;
    let fights = sym("fights") + slot;
    items![
        Item::Icon(3, row, "own_head", colour),
        text(NAME, y, format!("{{name {}}}", in_slot(slot, record::NAME))).bold().colour(colour),
        text(PURSE_END, y, format!("{{word {}}}", in_slot(slot, record::PURSE))).right(),
        text(BET_END, y, format!("{{word bets+{}}}", 2 * slot)).right(),
        when(
            &unlocked,
            0,
            items![Item::Icon(1, row, "padlock", dim(WHITE)), text(PASSWORD, y, "••••").centred(),]
        ),
        unless(
            &unlocked,
            0,
            items![Item::Icon(1, row, "plus", WHITE), text(PASSWORD, y, "open").centred(),]
        ),
        when("current", slot, items![Item::Icon(1, row, "plus", FLASH | on(WHITE, RED))]),
        when(&fights, 0, items![Item::Icon(28, row, "unticked", dim(WHITE))]),
        unless(&fights, 0, items![Item::Icon(28, row, "ticked", colour)]),
    ]
}

/// A spot in each slot's line, whose argument is the slot.
#[track_caller]
fn column(left: u8, width: u8, action: &str) -> Spot {
    spot([left, FIRST_SLOT_ROW, width, 2], action).grid(1, SLOTS.end)
}

fn layout(is_128k: bool) -> Vec<Item> {
    let y = (BANNER_ROWS + 1) * 8 + 1;
    let mut list = items![
        clear(),
        call("draw_banner"),
        Item::Panel([0, BANNER_ROWS, 32, BOTTOM_ROW + 1 - BANNER_ROWS], RED),
        Item::Erase([1, BANNER_ROWS + 1, 30, 1], dim(CYAN)),
        text(NAME, y, "Name"),
        text(PASSWORD, y, "Password").centred(),
        text(PURSE_END, y, "Purse").right(),
        text(BET_END - 2, y, "Bet").right(),
        text(246, y, "Fight").right(),
        column(1, 12, "choose_snake").hint("Unlock this snake, or make it the current one"),
        column(13, 7, "click_password").hint("Give the password, or lock the snake again"),
        column(28, 2, "toggle_fights").hint("Is this snake in the next battle?"),
    ];
    if is_128k {
        list.push(call("place_rival_bets"));
    }
    list.extend(caption(BANNER_ROWS, 8, "PASSPORT"));
    list.extend(SLOTS.flat_map(slot_line));
    list
}

pub fn emit(asm: &mut Asm) {
    let is_128k = is_128k(asm);
    z80! {
        variables {
            subject: ds 1                       // the slot that a question or a notice is about
        }

        data {
            passport: screen layout(is_128k)
        }

        /// Takes:    A = the slot
        /// Destroys: AF, HL
        proc toggle_fights
            ld hl,fights : call index
            jump toggle_setting

        /// Makes a snake the current one, or asks for its password.
        /// Takes:    A = the slot
        /// Destroys: everything
        proc choose_snake
            call is_unlocked : jump z,ask_password
            ld (current),a
            ret

        /// Locks a snake, or asks for its password.
        /// Takes:    A = the slot
        /// Destroys: everything
        proc click_password
            call is_unlocked : jump z,ask_password
            call has_password : jump nz,lock
            ld hl,.notice
            jump notify

        data {
            .notice: hint "This snake has no password"
        }

        /// Takes:    A = a slot
        /// Gives:    Z if it is locked
        /// Destroys: C, HL
        proc is_unlocked
            ld c,a
            ld hl,unlocked : call index
            or a
            ld a,c
            ret

        /// The game's keyboard has only capitals, so a password from a file matches in either case.
        /// Takes:    A = the slot
        /// Destroys: everything
        proc ask_password
            ld (subject),a
            ld hl,.question : call ask_secret
            ret c
            ld a,(subject) : call slot_record
            ld l,record::PASSWORD
            ld de,typed
            times PASSWORD_LENGTH {
                ld a,(hl) : cp 'a'
                if nc { sub 'a'-'A' }
                ex de,hl : cp (hl) : ex de,hl
                jump nz,.wrong
                inc hl : inc de
            }
            ld a,(subject) : call unlock
            ld hl,.notice
            jump notify
        .wrong:
            ld hl,.refusal
            jump show_message

        data {
            .question: message "PASSWORD","Unlock {snake subject}. Built-in snakes use 1111."
            .refusal:  message "WRONG PASSWORD",
                "{snake subject} stays locked, but it can still fight."
            .notice:   hint "LOGIC and BET are now open for {snake subject}"
        }
    }
}
