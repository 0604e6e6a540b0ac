//! What a page of the menu offers, and what the menu may know in order to make one.

use std::path::{Path, PathBuf};

use crate::disk::Name;
use crate::host::emulator::Emulator;
use crate::host::program::Export;
use crate::host::window::controls::Control;
use crate::host::window::panel::{Item, Style};
use crate::host::window::settings::{Setting, Settings};
use crate::session::{Request, Slot};

pub struct Context<'a> {
    pub emulator: &'a Emulator,
    pub settings: &'a Settings,
    /// Whether this desktop lets us resize the window.
    pub can_reshape: bool,
    pub records_gif: bool,
}

/// Which page.
#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Main,
    Browser(Browser),
    Recent,
    Disks,
    Drive(usize),
    Tape,
    TapeBlocks,
    SaveState,
    LoadState,
    Cheats,
    /// For the cheat with this index.
    CheatValue(usize),
    Machine,
    Settings,
    Record,
    Exchange,
    Export(Export),
    Keys,
    Keywords,
    /// The choice on a disk that has several programs and no `boot`.
    Programs,
    /// At the start of a program that has been played before.
    Continue,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Browser {
    pub purpose: Purpose,
    pub folder: PathBuf,
    /// Also the files whose names do not suit the purpose.
    pub shows_all: bool,
}

/// What a file is wanted for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Open,
    Drive(usize),
    Tape,
    Cheats,
    Import,
}

/// What the window can be told to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Control(Control),
    Ask(Request),
    Set(Setting),
    OpenBuiltIn,
    /// One of the disk's programs.
    Start(Name),
    /// With the disks that earlier saves went to, and from this state if there is one.
    Continue(Option<Slot>),
    RecordGif,
    SaveSnapshot,
    Paste,
    Copy(Export),
    Export(Export),
}

/// What choosing a row does.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Choice {
    #[default]
    Nothing,
    Go(Screen),
    Close,
    /// The menu closes if it succeeds.
    Do(Command),
    /// The menu stays, and shows the result.
    Change(Command),
    /// The same, for the value before the present one and the value after it.
    Step(Box<[Command; 2]>),
}

#[derive(Clone, Default)]
pub struct Row {
    pub item: Item,
    pub hint: String,
    pub choice: Choice,
    /// Only a search that begins with a dot finds it.
    pub is_hidden: bool,
}

impl Row {
    pub fn new(label: impl Into<String>, choice: Choice) -> Self {
        let item =
            Item { label: label.into(), is_dim: choice == Choice::Nothing, ..Item::default() };
        Self { item, choice, ..Self::default() }
    }

    pub fn go(label: impl Into<String>, screen: Screen) -> Self {
        Self::new(label, Choice::Go(screen))
    }

    pub fn ask(label: impl Into<String>, request: Request) -> Self {
        Self::new(label, Choice::Do(Command::Ask(request)))
    }

    /// It shows the key that does the same.
    pub fn control(label: &str, control: Control) -> Self {
        Self::new(label, Choice::Do(Command::Control(control))).value(control.key_name())
    }

    /// One of `all`, which go round.
    pub fn stepping<T: Copy + PartialEq>(
        label: &str,
        present: T,
        all: &[T],
        command: impl Fn(T) -> Command,
    ) -> Self {
        let at = all.iter().position(|&value| value == present).unwrap_or(0);
        let neighbours = [all.len() - 1, 1].map(|step| command(all[(at + step) % all.len()]));
        Self::new(label, Choice::Step(neighbours.into()))
    }

    pub fn switch(label: &str, is_on: bool, command: impl Fn(bool) -> Command) -> Self {
        Self::stepping(label, is_on, &[false, true], command).value(if is_on {
            "on"
        } else {
            "off"
        })
    }

    pub fn value(mut self, value: impl ToString) -> Self {
        self.item.value = value.to_string();
        self
    }

    pub fn hint(self, hint: impl ToString) -> Self {
        Self { hint: hint.to_string(), ..self }
    }

    /// Without the condition, the row only says why it cannot be chosen.
    pub fn only_if(self, condition: bool, why_not: &str) -> Self {
        if condition {
            return self;
        }
        Self::new(self.item.label, Choice::Nothing).value(self.item.value).hint(why_not)
    }
}

#[derive(Default)]
pub struct Page {
    pub title: String,
    pub style: Style,
    pub rows: Vec<Row>,
    /// For a row that has none of its own.
    pub hint: String,
    /// The row that is selected at first.
    pub start: usize,
    /// Whether typing narrows the rows down. Otherwise a letter selects the next that begins with it.
    pub is_searchable: bool,
}

impl Page {
    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self { title: title.into(), rows: rows.into_iter().collect(), ..Self::default() }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}
