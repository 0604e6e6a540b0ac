//! The menu on F1. It knows no window: [`Step`]s go in, and a panel to draw and [`Command`]s come out.
//!
//! Each [`Screen`] has a function that makes its `page` afresh from the [`Context`], so the menu
//! holds nothing but where the user is. `pages` has the general ones; the others are in `browser`,
//! `disks`, `tape`, `cheats`, `states` and `help`.

mod browser;
mod cheats;
mod disks;
mod help;
mod level;
mod page;
mod pages;
mod states;
mod tape;

use self::level::Level;
use self::page::{Choice, Page};
pub use self::page::{Command, Context, Screen};
use crate::host::window::panel::{Panel, Spot};

/// What the user does in the menu, by keys, mouse or gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    Accept,
    Back,
    Erase,
    Type(char),
    Point(Spot),
    Click(Spot),
    /// Down by so many notches of the wheel.
    Scroll(isize),
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    Close,
    /// The menu is to close if this succeeds.
    Do(Command),
    /// The menu is to be [refreshed](Menu::refresh) after this.
    Change(Command),
}

pub struct Menu {
    /// The pages on the way to the one that shows.
    behind: Vec<Level>,
    level: Level,
}

fn page_of(screen: &Screen, context: &Context) -> Page {
    match screen {
        Screen::Main => pages::main(context),
        Screen::Browser(browser) => browser::folder(browser, context),
        Screen::Recent => browser::recent(context),
        Screen::Disks => disks::all(context),
        Screen::Drive(drive) => disks::drive(*drive, context),
        Screen::Tape => tape::deck(context),
        Screen::TapeBlocks => tape::blocks(context),
        Screen::SaveState => states::save(context),
        Screen::LoadState => states::load(context),
        Screen::Cheats => cheats::all(context),
        Screen::CheatValue(index) => cheats::values(*index, context),
        Screen::Machine => pages::machine(context),
        Screen::Settings => pages::settings(context),
        Screen::Record => pages::record(context),
        Screen::Exchange => pages::exchange(context),
        Screen::Export(export) => pages::export(export),
        Screen::Keys => help::keys(),
        Screen::Keywords => help::keywords(),
        Screen::Programs => disks::programs(context),
        Screen::Continue => states::offer(context),
    }
}

impl Menu {
    /// `None` if the page has nothing to offer.
    pub fn open(screen: Screen, context: &Context) -> Option<Self> {
        let page = Some(page_of(&screen, context)).filter(|page| !page.rows.is_empty())?;
        Some(Self { behind: Vec::new(), level: Level::new(screen, page) })
    }

    /// The page at which it was opened.
    pub fn root(&self) -> &Screen {
        &self.behind.first().unwrap_or(&self.level).screen
    }

    pub fn screen(&self) -> &Screen {
        &self.level.screen
    }

    pub fn panel(&self) -> Panel {
        self.level.panel()
    }

    pub fn refresh(&mut self, context: &Context) {
        self.level.replace_page(page_of(&self.level.screen, context));
    }

    pub fn take(&mut self, step: Step, context: &Context) -> Option<Outcome> {
        let (choice, level) = (self.level.choice(), &mut self.level);
        match (step, choice) {
            (Step::Left | Step::Right, _) if level.is_gallery() => {
                level.move_round(if step == Step::Left { -1 } else { 1 });
            }
            (Step::Left, Choice::Step(both)) => return Some(Outcome::Change(both[0].clone())),
            (Step::Accept, choice) | (Step::Right, choice @ (Choice::Step(_) | Choice::Go(_))) => {
                return self.choose(choice, context);
            }
            (Step::Click(Spot::Item(index)), _) => {
                level.select(index);
                return self.take(Step::Accept, context);
            }
            (Step::Erase, _) if level.is_searching() => level.erase(),
            (Step::Back, _) if level.is_searching() => level.end_search(),
            (Step::Erase | Step::Left, _) if let Screen::Browser(browser) = &level.screen => {
                let parent = browser::parent(browser);
                return self.choose(parent, context);
            }
            (Step::Back | Step::Click(Spot::WayBack), _) => return self.go_back(context),
            (Step::Erase | Step::Left, _) if !self.behind.is_empty() => {
                return self.go_back(context);
            }
            (Step::Type(sign), choice) if let Screen::Browser(browser) = &level.screen => {
                match browser::typed(browser, sign, level.is_searching().then_some(choice)) {
                    Some(choice) => return self.choose(choice, context),
                    None => level.type_character(sign),
                }
            }
            (Step::Type(' '), choice) if !level.is_searching() => {
                return self.choose(choice, context);
            }
            (Step::Type(character), _) => level.type_character(character),
            (Step::Up, _) => level.move_by_line(-1),
            (Step::Down, _) => level.move_by_line(1),
            (Step::PageUp, _) => level.scroll(-level.page_length()),
            (Step::PageDown, _) => level.scroll(level.page_length()),
            (Step::First, _) => level.scroll(isize::MIN),
            (Step::Last, _) => level.scroll(isize::MAX),
            (Step::Scroll(notches), _) => level.roll(notches),
            (Step::Point(Spot::Item(index)), _) => level.select(index),
            (Step::Click(Spot::ScrollBar(index)), _) => level.centre_on(index),
            _ => {}
        }
        None
    }

    fn choose(&mut self, choice: Choice, context: &Context) -> Option<Outcome> {
        match choice {
            Choice::Nothing => None,
            Choice::Close => Some(Outcome::Close),
            Choice::Do(command) => Some(Outcome::Do(command)),
            Choice::Change(command) => Some(Outcome::Change(command)),
            Choice::Step(both) => Some(Outcome::Change(both[1].clone())),
            Choice::Go(screen) => {
                let page = page_of(&screen, context);
                let left = std::mem::replace(&mut self.level, Level::new(screen, page));
                // One folder takes the place of another, so that one step leads out of the browser.
                match left.screen {
                    Screen::Browser(_) => self.level.select_choice(&Choice::Go(left.screen)),
                    _ => self.behind.push(left),
                }
                None
            }
        }
    }

    fn go_back(&mut self, context: &Context) -> Option<Outcome> {
        let Some(level) = self.behind.pop() else { return Some(Outcome::Close) };
        self.level = level;
        self.refresh(context);
        None
    }
}
