//! Screens as data. Each item is an opcode, four operands and sometimes more; `render` reads them.

use zxsnake::snake::Cell;

use crate::asm::*;
use crate::game::art;
use crate::game::colour::{BLACK, WHITE, on};
use crate::game::font::Face;

use super::print::{CENTRED_BIT, RIGHT_BIT};
use super::text;

/// The row in which hints and notices appear.
pub const HINT_ROW: u8 = 23;
const SCREEN_WIDTH: usize = 256;

/// Column, row, width and height, in characters.
pub type Rect = [u8; 4];

#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Erase = 1,
    Panel,
    Text,
    Icon,
    Cell,
    Spot,
    Button,
    Call,
    Set,
    If,
    Unless,
}

impl Op {
    pub const ALL: [Self; 11] = {
        use Op::*;
        [Erase, Panel, Text, Icon, Cell, Spot, Button, Call, Set, If, Unless]
    };
}

#[derive(Clone)]
pub enum Item {
    /// Blanks a rectangle and gives it an attribute.
    Erase(Rect, u8),
    /// A frame in an attribute, with white ink inside, on a rectangle that is already blank.
    Panel(Rect, u8),
    Text(Text),
    /// Column, row, the name of an icon and its attribute.
    Icon(u8, u8, &'static str, u8),
    /// Column, row and the cell of a card.
    Cell(u8, u8, Cell),
    Spot(Spot),
    /// Calls a routine with a value in HL, and its low byte in A.
    Call(&'static str, Expr),
    /// Stores a word in a variable.
    Set(&'static str, Expr),
    /// Items that count only if the byte at an address has a value.
    If(Expr, u8, Vec<Item>),
    Unless(Expr, u8, Vec<Item>),
}

#[derive(Clone)]
pub struct Text {
    x: u8,
    y: u8,
    face: Face,
    alignment: u8,
    colour: u8,
    words: String,
}

/// Text from this pixel on, in the colour that its cells already have.
pub fn text(x: u8, y: u8, words: impl Into<String>) -> Text {
    Text { x, y, face: Face::Plain, alignment: 0, colour: 0, words: words.into() }
}

impl Text {
    pub fn bold(self) -> Self {
        Self { face: Face::Bold, ..self }
    }

    pub fn heading(self) -> Self {
        Self { face: Face::Heading, ..self }
    }

    /// The x is the middle of each line.
    pub fn centred(self) -> Self {
        Self { alignment: 1 << CENTRED_BIT, ..self }
    }

    /// The x is the end of each line.
    pub fn right(self) -> Self {
        Self { alignment: 1 << RIGHT_BIT, ..self }
    }

    pub fn colour(self, colour: u8) -> Self {
        Self { colour, ..self }
    }

    /// The value of BC with which `print` prints in this way.
    pub fn style(&self) -> u16 {
        super::pair(self.face as u8 | self.alignment, self.colour)
    }

    fn emit(&self, a: &mut Asm) {
        let (x, width) = (usize::from(self.x), text::width(&self.words, self.face));
        let room = match self.alignment {
            0 => SCREEN_WIDTH - x,
            alignment if alignment == 1 << RIGHT_BIT => x,
            _ => 2 * x.min(SCREEN_WIDTH - x),
        };
        a.require_at_most(width, room + 1, &format!("the width of {:?}", self.words));
        a.db([Op::Text as u8, self.x, self.y]).dw([self.style()]);
        text::emit(a, &self.words);
    }
}

/// A place to click, or a grid of them.
#[derive(Clone)]
pub struct Spot {
    rect: Rect,
    grid: [u8; 2],
    action: &'static str,
    argument: u8,
    hint: String,
    /// A button's attribute, face and label.
    button: Option<(u8, Face, String)>,
}

/// Makes a rectangle call `action` when it is clicked.
pub fn spot(rect: Rect, action: &'static str) -> Spot {
    Spot { rect, grid: [1, 1], action, argument: 0, hint: String::new(), button: None }
}

/// A button two rows high, from its column, row and width. Its label is bold if that fits.
pub fn button(
    [column, row, width]: [u8; 3],
    colour: u8,
    label: &str,
    action: &'static str,
) -> Spot {
    let fits = text::width(label, Face::Bold) + 6 <= usize::from(width) * 8;
    let face = if fits { Face::Bold } else { Face::Plain };
    let button = Some((on(BLACK, colour) & (colour | !BLACK), face, label.to_owned()));
    Spot { button, ..spot([column, row, width, 2], action) }
}

impl Spot {
    /// What the action finds in A.
    pub fn argument(self, argument: u8) -> Self {
        Self { argument, ..self }
    }

    /// Repeats the rectangle. Its number in the grid, by rows, is added to the argument.
    pub fn grid(self, across: u8, down: u8) -> Self {
        Self { grid: [across, down], ..self }
    }

    /// What the hint row says while the pointer is here.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    fn emit(&self, a: &mut Asm) {
        let op = if self.button.is_some() { Op::Button } else { Op::Spot };
        a.db([op as u8]).db(self.rect).db(self.grid).db([self.argument]).dw([self.action]);
        hint_text(a, &self.hint);
        if let Some((colour, face, label)) = &self.button {
            let room = self.rect[2] * 8 - 2;
            a.require_at_most(text::width(label, *face), room, &format!("the width of {label:?}"));
            a.db([*colour, *face as u8 | 1 << CENTRED_BIT]);
            text::emit(a, label);
        }
    }
}

impl From<Text> for Item {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl From<Spot> for Item {
    fn from(spot: Spot) -> Self {
        Self::Spot(spot)
    }
}

/// A list of items, texts and spots.
macro_rules! items {
    ($($item:expr),* $(,)?) => { vec![$($crate::game::ui::layout::Item::from($item)),*] };
}
pub(crate) use items;

pub fn call(routine: &'static str) -> Item {
    Item::Call(routine, 0.expr())
}

/// The items of another screen.
pub fn include(screen: impl Value) -> Item {
    Item::Call("draw_items", screen.expr())
}

pub fn clear() -> Item {
    Item::Erase([0, 0, 32, 24], WHITE)
}

pub fn when(address: impl Value, value: u8, items: Vec<Item>) -> Item {
    Item::If(address.expr(), value, items)
}

pub fn unless(address: impl Value, value: u8, items: Vec<Item>) -> Item {
    Item::Unless(address.expr(), value, items)
}

/// The text for the hint row while the pointer is on nothing with a hint of its own.
pub fn screen_hint(label: &str) -> Item {
    Item::Set("screen_hint", sym(label))
}

/// Emits a list of items under a label.
pub fn screen(a: &mut Asm, label: &str, items: Vec<Item>) {
    a.label(label);
    for item in &items {
        item.emit(a);
    }
    a.db([0]);
}

/// Emits a text for the hint row under a label.
pub fn hint(a: &mut Asm, label: &str, words: &str) {
    hint_text(a.label(label), words);
}

fn hint_text(a: &mut Asm, words: &str) {
    let what = format!("the width of {words:?}");
    text::emit(a.require_at_most(text::width(words, Face::Plain), SCREEN_WIDTH - 2, &what), words);
}

impl Item {
    fn emit(&self, a: &mut Asm) {
        match self {
            Self::Erase(rect, colour) => _ = a.db([Op::Erase as u8]).db(rect).db([colour]),
            Self::Panel(rect, colour) => _ = a.db([Op::Panel as u8]).db(rect).db([colour]),
            Self::Text(text) => text.emit(a),
            Self::Icon(column, row, name, colour) => {
                a.db([Op::Icon as u8, *column, *row, art::ICONS.index(name), *colour]);
            }
            Self::Cell(column, row, cell) => {
                a.db([Op::Cell as u8, *column, *row, cell.to_byte(), 0]);
            }
            Self::Spot(spot) => spot.emit(a),
            Self::Call(routine, value) => _ = a.db([Op::Call as u8]).dw([routine]).dw([value]),
            Self::Set(variable, value) => _ = a.db([Op::Set as u8]).dw([variable]).dw([value]),
            Self::If(address, value, items) => condition(a, Op::If, address, *value, items),
            Self::Unless(address, value, items) => condition(a, Op::Unless, address, *value, items),
        }
    }
}

fn condition(a: &mut Asm, op: Op, address: &Expr, value: u8, items: &[Item]) {
    let (start, end) = (a.new_label(), a.new_label());
    a.db([op as u8]).dw([address]).db([value]).db([sym(&end) - &start]).label(start);
    for item in items {
        item.emit(a);
    }
    a.label(end);
}
