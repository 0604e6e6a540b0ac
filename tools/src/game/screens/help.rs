//! HELP: a few pages of text, with cards as pictures.

use zxsnake::snake::{Cell, Sign, Snake};

use crate::asm::*;
use crate::game::banks;
use crate::game::colour::*;
use crate::game::font::LINE_PITCH;
use crate::game::ui::layout::*;
use crate::game::ui::text::wrap;

use super::back_button;

const LEFT: u8 = 12;
const TOP: u8 = 32;
const PARAGRAPH_GAP: u8 = 7;
const BOTTOM: u8 = 160;
const WHOLE_WIDTH: usize = 232;

/// A title, paragraphs of a width from the top down, and whatever else is on the page.
fn page(title: &str, width: usize, paragraphs: &[&str], mut rest: Vec<Item>) -> Vec<Item> {
    rest.push(text(MIDDLE_X, 10, title).heading().centred().colour(YELLOW).into());
    let mut y = TOP;
    for paragraph in paragraphs {
        let lines = wrap(paragraph, width);
        let height = LINE_PITCH * lines.lines().count() as u8;
        rest.push(text(LEFT, y, lines).into());
        y += height + PARAGRAPH_GAP;
    }
    assert!(y - PARAGRAPH_GAP <= BOTTOM, "the help page {title:?} is too long");
    rest
}

/// A card, written as in a `.snake` file, with its head at a column and row.
fn card(column: u8, row: u8, rows: &str) -> Vec<Item> {
    let snake = Snake::parse(format!("card 1\n{rows}").as_bytes(), "").expect("a well-formed card");
    let (_, card) = snake.numbered_cards().next().expect("it has a card");
    let cells = card.tests().chain([((0, 0), Cell::HEAD)]);
    let at = |origin: u8, offset: i32| (i32::from(origin) + 2 * offset) as u8;
    cells.map(|((dx, dy), cell)| Item::Cell(at(column, dx), at(row, dy), cell)).collect()
}

fn signs() -> Vec<Item> {
    let cell = |sign, negated, group| Cell::new(sign, negated, group).expect("a sign");
    let plain = |sign| cell(sign, false, 0);
    let legend = [
        (plain(Sign::OwnHead), "Your head"),
        (plain(Sign::OwnBody), "Your body"),
        (plain(Sign::OwnTail), "Your tail"),
        (plain(Sign::Me), "Your body or tail"),
        (plain(Sign::Anything), "Anything"),
        (plain(Sign::Empty), "Empty"),
        (cell(Sign::EnemyTail, false, 1), "AT LEAST one of the cells with this number"),
        (plain(Sign::EnemyHead), "Enemy head"),
        (plain(Sign::EnemyBody), "Enemy body"),
        (plain(Sign::EnemyTail), "Enemy tail"),
        (plain(Sign::Enemy), "Any enemy part"),
        (plain(Sign::Wall), "Wall"),
        (cell(Sign::Wall, true, 0), "NOT a wall"),
    ];
    let entry = |(index, (cell, meaning)): (u8, _)| {
        let (column, row) = (2 + index / 7 * 15, 4 + index % 7 * 2 + u8::from(index % 7 == 6));
        items![Item::Cell(column, row, cell), text(column * 8 + 22, row * 8 + 4, meaning)]
    };
    (0..).zip(legend).flat_map(entry).collect()
}

fn pages(is_128k: bool) -> Vec<Vec<Item>> {
    let game = [
        "Nobody steers a snake. You draw up to nine cards for it, and they decide every move.",
        "A card means: if the field around my head looks like this, move up. It is tried in all \
         four directions, and mirrored.",
        "The first card that fits, from 1 to 9, decides. If none fits, luck does.",
        "Bite an enemy's tail and you gain a cell. The lengths after each round add up, and the \
         largest total wins.",
    ];
    let steps = [
        "1. Click NEW SNAKE. Give it a name, a password and a slot.",
        "2. Click its padlock and give the password. Its + starts to flash.",
        "3. Click LOGIC. Card 1 shows only your head.",
        "4. Click the red tail in the row of signs, and then the cell above your head. The card \
         now says: bite a tail that is next to me.",
        "5. Click BACK, and then BATTLE.",
    ];
    let drawing = [
        "Drag to paint many cells. Click a painted cell to rub it out. Keys 1 to 9 choose a card.",
        "TEST plays five short rounds against the ticked snakes, and counts each card's moves and \
         bites. So does the result of a battle, where a click on a card opens it.",
        "A card whose number flashes can never decide. Choose it, and the bottom line says why.",
    ];
    let flinch = [
        "In the arena PIT, a snake that has been bitten cannot bite in its next turn. This is the \
         flinch, and its head turns white.",
        "So bite first, and keep your tail away. In CLASSIC there is no flinch, and two snakes can \
         bite each other for ever.",
        "Click Arena, above BATTLE, to see them all. Some have walls inside.",
    ];
    let shut = [
        "It opens only for the current snake. Click a padlock in PASSPORT and give the password: a \
         + appears. Click a + to make its snake the current one, whose + flashes.",
        "The built-in snakes' password is 1111. Open them to see how their cards work.",
        "A password is set when the snake is made, and at no other time. BET is shut in the same \
         way. Money moves only if both snakes have bet.",
    ];
    let wall = [
        "\"No wall ahead\" does not keep a snake off the wall. A card says where to go, never where \
         not to go, and a way along the wall has no wall ahead either.",
        "Ask for \"wall behind me\", as here, and the snake turns away from it.",
        "A cell beyond the wall matches anything, even a tail. If a card looks far, ask for NOT \
         wall on the way there.",
    ];
    let loops = [
        "The same view always gives the same move. A snake that follows its own body, or a tail \
         that is chasing its tail, goes round for ever.",
        "Pause the battle and click STEP. The panel shows which card decided each move. Make that \
         card stricter, or put a card before it.",
        "Luck breaks loops too. It decides when no card fits, and when one card fits several ways.",
    ];
    let sweep = [
        "A snake with no cards soon traps itself, and one that only goes straight ends up \
         running along the wall.",
        "This card makes it climb stairs: after each turn it turns back. So it crosses the field \
         on a slant, bounces off the walls, and meets everyone.",
        "Make it your last card, after those that bite and chase.",
    ];
    let mut pages = vec![
        page("HOW IT WORKS", WHOLE_WIDTH, &game, Vec::new()),
        page("YOUR FIRST CARD", 204, &steps, card(28, 14, "t\n@")),
        page("THE SIGNS", WHOLE_WIDTH, &[], signs()),
        page("PIT AND THE FLINCH", WHOLE_WIDTH, &flinch, Vec::new()),
        page("WHY IS LOGIC SHUT?", WHOLE_WIDTH, &shut, Vec::new()),
        page("WHY DOES IT HUG THE WALL?", 204, &wall, card(28, 9, "@\n#")),
        page("WHY DO SNAKES LOOP?", WHOLE_WIDTH, &loops, Vec::new()),
        page("HOW DO I SWEEP THE FIELD?", 190, &sweep, card(26, 9, "@ o\n. o")),
    ];
    if is_128k {
        pages.insert(3, page("DRAWING AND TESTING", WHOLE_WIDTH, &drawing, Vec::new()));
    }
    pages
}

fn page_label(number: u8) -> String {
    format!("help_page_{number}")
}

fn layout(count: u8) -> Vec<Item> {
    let mut list = items![
        clear(),
        Item::Panel([0, 0, 32, 21], RED),
        button([15, 21, 7], GREEN, "NEXT ▶", "turn_page"),
        button([0, 21, 7], GREEN, "◀ PREV", "turn_page").argument(count - 2),
        text(88, 172, format!("{{byte help_page}} of {count}")).centred(),
        back_button(),
    ];
    let shown = |number| when("help_page", number, items![include(page_label(number))]);
    list.extend((1..=count).map(shown));
    list
}

pub fn emit(asm: &mut Asm) {
    let pages = pages(banks::is_128k(asm));
    let count = pages.len() as u8;
    z80! {
        variables {
            help_page: ds 1                     // from 1
        }

        data {
            for (number, page) in (1..).zip(pages) {
                {page_label(number)}: screen {page}
            }
            help: screen layout(count)
        }

        /// Destroys: everything
        proc open_help
            ld a,1 : ld (help_page),a
            ld hl,help
            jump run

        /// Goes on to another page, and round from the last to the first.
        /// Takes:    A = how many pages to pass over
        /// Destroys: AF, BC, HL
        proc turn_page
            ld hl,help_page
            add a,(hl)
            ld c,{count} : call divide
            inc a : ld (hl),a
            ret
    }
}
