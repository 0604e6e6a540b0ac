//! A page with the user's place in it: the selection, how far it is scrolled, and what was typed.

use super::page::{Choice, Page, Row, Screen};
use crate::host::window::panel::{GALLERY_COLUMNS, LIST_ROWS, Panel, Style};

const ROWS_TO_A_NOTCH: isize = 3;

pub struct Level {
    pub screen: Screen,
    page: Page,
    search: String,
    /// The rows that the search leaves. `selected` and `first` count among these.
    found: Vec<usize>,
    selected: usize,
    first: usize,
}

impl Level {
    pub fn new(screen: Screen, page: Page) -> Self {
        let (search, found) = Default::default();
        let mut level = Self { screen, page, search, found, selected: 0, first: 0 };
        level.narrow();
        level.centre_on(level.found.partition_point(|&row| row < level.page.start));
        level
    }

    pub fn replace_page(&mut self, page: Page) {
        self.page = page;
        self.narrow();
        self.select(self.selected);
    }

    pub fn is_gallery(&self) -> bool {
        self.page.style == Style::Gallery
    }

    fn is_table(&self) -> bool {
        matches!(self.page.style, Style::Table(_))
    }

    fn row(&self, index: usize) -> Option<&Row> {
        self.page.rows.get(*self.found.get(index)?)
    }

    pub fn choice(&self) -> Choice {
        self.row(self.selected).map(|row| row.choice.clone()).unwrap_or_default()
    }

    pub fn panel(&self) -> Panel {
        let item = |row: &Row| {
            let mut item = row.item.clone();
            if matches!(row.choice, Choice::Go(_)) && !self.is_table() {
                item.value += " ›";
            }
            item
        };
        let rows = (self.first..self.first + self.room()).map_while(|index| self.row(index));
        let own_hint = self.row(self.selected).map(|row| &row.hint).filter(|it| !it.is_empty());
        Panel {
            title: match self.is_searching() {
                true => format!("Find: {}_", self.search),
                false => self.page.title.clone(),
            },
            style: self.page.style,
            items: rows.map(item).collect(),
            first: self.first,
            total: self.found.len(),
            room: self.room(),
            selected: (!self.is_table()).then(|| self.selected - self.first),
            hint: own_hint.unwrap_or(&self.page.hint).clone(),
        }
    }

    /// A browser keeps one size, so that its rows stay under the pointer from folder to folder.
    fn room(&self) -> usize {
        match self.screen {
            Screen::Browser(_) => LIST_ROWS,
            _ => self.page.rows.len().clamp(1, LIST_ROWS),
        }
    }
}

/// Moving.
impl Level {
    pub fn page_length(&self) -> isize {
        self.room() as isize
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.found.len().saturating_sub(1));
        let last_first = self.found.len().saturating_sub(self.room());
        let earliest = self.selected.saturating_sub(self.room() - 1);
        self.first = self.first.clamp(earliest, self.selected).min(last_first);
    }

    pub fn centre_on(&mut self, index: usize) {
        self.first = index.saturating_sub(self.room() / 2);
        self.select(index);
    }

    pub fn select_choice(&mut self, choice: &Choice) {
        if let Some(index) = self.found.iter().position(|&at| self.page.rows[at].choice == *choice)
        {
            self.centre_on(index);
        }
    }

    pub fn move_round(&mut self, rows: isize) {
        let count = self.found.len().max(1) as isize;
        self.select((self.selected as isize + rows).rem_euclid(count) as usize);
    }

    pub fn move_by_line(&mut self, lines: isize) {
        match self.page.style {
            Style::Table(_) => self.scroll(lines),
            Style::Gallery if self.found.len() > GALLERY_COLUMNS => {
                self.move_round(lines * GALLERY_COLUMNS as isize);
            }
            Style::Gallery | Style::List => self.move_round(lines),
        }
    }

    /// The selection moves with the rows, and at either end goes on without them.
    pub fn scroll(&mut self, rows: isize) {
        let last_first = self.found.len().saturating_sub(self.room());
        self.first = self.first.saturating_add_signed(rows).min(last_first);
        let selected = self.selected.saturating_add_signed(rows);
        self.select(if self.is_table() { self.first } else { selected });
    }

    pub fn roll(&mut self, notches: isize) {
        let is_long = self.found.len() > self.room();
        self.scroll(notches * if is_long { ROWS_TO_A_NOTCH } else { 1 });
    }
}

/// Typing.
impl Level {
    pub fn is_searching(&self) -> bool {
        !self.search.is_empty()
    }

    pub fn type_character(&mut self, character: char) {
        if self.page.is_searchable {
            self.search.push(character);
            return self.find();
        }
        let (letter, count) = (character.to_lowercase().to_string(), self.found.len());
        let mut others = (1..=count).map(|step| (self.selected + step) % count);
        if let Some(index) = others.find(|&index| self.name(index).starts_with(&letter)) {
            self.select(index);
        }
    }

    pub fn erase(&mut self) {
        self.search.pop();
        self.find();
    }

    pub fn end_search(&mut self) {
        let choice = self.choice();
        self.search.clear();
        self.find();
        self.select_choice(&choice);
    }

    fn name(&self, index: usize) -> String {
        self.row(index).map(|row| row.item.label.to_lowercase()).unwrap_or_default()
    }

    fn narrow(&mut self) {
        let wanted = self.search.to_lowercase();
        let matches = |&index: &usize| {
            let row = &self.page.rows[index];
            let label = row.item.label.to_lowercase();
            (!row.is_hidden || wanted.starts_with('.'))
                && wanted.split_whitespace().all(|word| label.contains(word))
        };
        self.found = (0..self.page.rows.len()).filter(matches).collect();
    }

    /// Selects the very name that was typed, or else the first that begins so.
    fn find(&mut self) {
        self.narrow();
        let wanted = self.search.to_lowercase();
        let distance = |&index: &usize| {
            let name = self.name(index);
            (name != wanted, !name.starts_with(&wanted))
        };
        self.centre_on((0..self.found.len()).min_by_key(distance).unwrap_or(0));
    }
}
