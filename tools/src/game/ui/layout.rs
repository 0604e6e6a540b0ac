//! Screens as data. Each item is an opcode, four operands and sometimes more; `render` reads them.
//!
//! A text is shorter. Its opcode has the top bit and its style; then come its x, its y, its
//! attribute if it has one, and its words.

use std::panic::Location;

use zxsnake::snake::Cell;

use crate::asm::*;
use crate::game::art;
use crate::game::colour::{BLACK, WHITE, on};
use crate::game::font::Face;
use crate::platform::display;

use super::print::{CENTRED_BIT, RIGHT_BIT};
use super::text;

/// The row in which hints and notices appear.
pub const HINT_ROW: u8 = 23;
const SCREEN_WIDTH: usize = display::WIDTH as usize;
pub const MIDDLE_X: u8 = (display::WIDTH / 2) as u8;

const TEXT_OPCODE: u8 = 0x80;
/// In a text's opcode, if it has an attribute.
pub(super) const COLOURED_BIT: u8 = 6;

/// Column, row, width and height, in characters.
pub type Rect = [u8; 4];

#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Erase = 1,
    Panel,
    Icon,
    Cell,
    Spot,
    Picture,
    Button,
    Call,
    Set,
    If,
    Unless,
}

impl Op {
    pub const ALL: [Self; 11] = {
        use Op::*;
        [Erase, Panel, Icon, Cell, Spot, Picture, Button, Call, Set, If, Unless]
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
    Call(Expr, Expr),
    /// Stores a word in a variable.
    Set(Expr, Expr),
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
    source: Source,
}

/// Text from this pixel on, in the colour that its cells already have.
#[track_caller]
pub fn text(x: u8, y: u8, words: impl Into<String>) -> Text {
    let source = Location::caller();
    Text { x, y, face: Face::Plain, alignment: 0, colour: 0, words: words.into(), source }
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

    fn emit(&self, asm: &mut Asm) {
        let (x, width) = (usize::from(self.x), text::width(&self.words, self.face));
        let room = match self.alignment {
            0 => SCREEN_WIDTH - x,
            alignment if alignment == 1 << RIGHT_BIT => x,
            _ => 2 * x.min(SCREEN_WIDTH - x),
        };
        asm.require_at_most(width, room + 1, &format!("the width of {:?}", self.words));
        let colour = (self.colour != 0).then_some(self.colour);
        let style = self.face as u8 | self.alignment | u8::from(colour.is_some()) << COLOURED_BIT;
        asm.db([TEXT_OPCODE | style, self.x, self.y].into_iter().chain(colour));
        text::emit(asm, &self.words, self.source);
    }
}

/// A place to click, or a grid of them.
#[derive(Clone)]
pub struct Spot {
    rect: Rect,
    grid: [u8; 2],
    action: Expr,
    argument: u8,
    hint: (String, Source),
    is_picture: bool,
    /// A button's attribute, face and label.
    button: Option<(u8, Face, String, Source)>,
}

/// Makes a rectangle call `action` when it is clicked.
#[track_caller]
pub fn spot(rect: Rect, action: impl Value) -> Spot {
    let (action, hint) = (action.expr(), (String::new(), Location::caller()));
    Spot { rect, grid: [1, 1], action, argument: 0, hint, is_picture: false, button: None }
}

/// A button two rows high, from its column, row and width. Its label is bold if that fits.
#[track_caller]
pub fn button([column, row, width]: [u8; 3], colour: u8, label: &str, action: impl Value) -> Spot {
    let fits = text::width(label, Face::Bold) + 6 <= usize::from(width) * 8;
    let face = if fits { Face::Bold } else { Face::Plain };
    let attribute = on(BLACK, colour) & (colour | !BLACK);
    let button = Some((attribute, face, label.to_owned(), Location::caller()));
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

    /// For a spot whose colours have a meaning: the pointer marks its corners, and leaves them.
    pub fn picture(self) -> Self {
        Self { is_picture: true, ..self }
    }

    /// What the hint row says while the pointer is here.
    #[track_caller]
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: (hint.into(), Location::caller()), ..self }
    }

    fn emit(&self, asm: &mut Asm) {
        let plain = if self.is_picture { Op::Picture } else { Op::Spot };
        let op = if self.button.is_some() { Op::Button } else { plain };
        asm.db([op as u8]).db(self.rect).db(self.grid).db([self.argument]).dw([&self.action]);
        hint_text(asm, &self.hint.0, self.hint.1);
        if let Some((colour, face, label, source)) = &self.button {
            let room = self.rect[2] * 8 - 2;
            asm.require_at_most(
                text::width(label, *face),
                room,
                &format!("the width of {label:?}"),
            );
            asm.db([*colour, *face as u8 | 1 << CENTRED_BIT]);
            text::emit(asm, label, source);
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

#[track_caller]
pub fn call(routine: &str) -> Item {
    Item::Call(sym(routine), 0.expr())
}

#[track_caller]
pub fn set(variable: &str, value: impl Value) -> Item {
    Item::Set(sym(variable), value.expr())
}

/// The items of another screen.
#[track_caller]
pub fn include(screen: impl Value) -> Item {
    Item::Call(sym("draw_items"), screen.expr())
}

pub fn clear() -> Item {
    Item::Erase([0, 0, display::COLUMNS, display::ROWS], WHITE)
}

#[track_caller]
pub fn when(address: impl Value, value: u8, items: Vec<Item>) -> Item {
    Item::If(address.expr(), value, items)
}

#[track_caller]
pub fn unless(address: impl Value, value: u8, items: Vec<Item>) -> Item {
    Item::Unless(address.expr(), value, items)
}

/// The text for the hint row while the pointer is on nothing with a hint of its own.
#[track_caller]
pub fn screen_hint(label: &str) -> Item {
    set("screen_hint", label)
}

/// The macro for a list of items.
pub fn screen(asm: &mut Asm, items: Vec<Item>) {
    for item in &items {
        item.emit(asm);
    }
    asm.db([0]);
}

/// The macro for a text that fits the hint row.
#[track_caller]
pub fn hint(asm: &mut Asm, words: &str) {
    hint_text(asm, words, Location::caller());
}

fn hint_text(asm: &mut Asm, words: &str, source: Source) {
    let what = format!("the width of {words:?}");
    asm.require_at_most(text::width(words, Face::Plain), SCREEN_WIDTH - 2, &what);
    text::emit(asm, words, source);
}

impl Item {
    fn emit(&self, asm: &mut Asm) {
        match self {
            Self::Erase(rect, colour) => _ = asm.db([Op::Erase as u8]).db(rect).db([colour]),
            Self::Panel(rect, colour) => _ = asm.db([Op::Panel as u8]).db(rect).db([colour]),
            Self::Text(text) => text.emit(asm),
            Self::Icon(column, row, name, colour) => {
                asm.db([Op::Icon as u8, *column, *row, art::ICONS.index(name), *colour]);
            }
            Self::Cell(column, row, cell) => {
                asm.db([Op::Cell as u8, *column, *row, cell.to_byte(), 0]);
            }
            Self::Spot(spot) => spot.emit(asm),
            Self::Call(routine, value) => _ = asm.db([Op::Call as u8]).dw([routine]).dw([value]),
            Self::Set(variable, value) => _ = asm.db([Op::Set as u8]).dw([variable]).dw([value]),
            Self::If(address, value, items) => condition(asm, Op::If, address, *value, items),
            Self::Unless(address, value, items) => {
                condition(asm, Op::Unless, address, *value, items)
            }
        }
    }
}

fn condition(asm: &mut Asm, op: Op, address: &Expr, value: u8, items: &[Item]) {
    let (start, end) = (asm.new_label(), asm.new_label());
    asm.db([op as u8]).dw([address]).db([value]).db([sym(&end) - &start]).label(start);
    for item in items {
        item.emit(asm);
    }
    asm.label(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_misspelt_label_in_an_item_is_reported_at_its_line() {
        let first_line = line!() + 2;
        let list = items![
            button([0, 0, 8], WHITE, "OK", "anwser"),
            text(0, 0, "{byte ruonds}"),
            when("muisc", 0, Vec::new()),
            call("darw"),
            screen_hint("hnit"),
        ];
        let mut asm = Asm::new(0);
        z80! { screen_hint: screen {list} }

        let error = asm.finish().err().unwrap().to_string();

        let fault = |(line, label)| format!("{}:{line}: there is no label {label}", file!());
        let labels = ["anwser", "ruonds", "muisc", "darw", "hnit"];
        assert_eq!(error, (first_line..).zip(labels).map(fault).collect::<Vec<_>>().join("\n"));
    }
}
