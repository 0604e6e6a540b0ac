//! The list from which the user picks a program, on a disk that has several and no `boot`.

use minifb::Key;

use super::overlay::Page;

const ROWS: usize = 16;

pub struct Picker {
    names: Vec<String>,
    selected: usize,
    first_shown: usize,
}

impl Picker {
    pub fn new(names: Vec<String>) -> Self {
        Self { names, selected: 0, first_shown: 0 }
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn page(&self) -> Page {
        let shown = self.names.iter().skip(self.first_shown).take(ROWS);
        Page {
            title: format!("Start which program? ({} of {})", self.selected + 1, self.names.len()),
            lines: shown.cloned().collect(),
            selected: Some(self.selected - self.first_shown),
            footer: "Enter: start  Esc: TR-DOS prompt",
        }
    }

    pub fn press(&mut self, key: Key) {
        self.move_by(match key {
            Key::Up => -1,
            Key::Down => 1,
            Key::PageUp | Key::Left => -(ROWS as isize),
            Key::PageDown | Key::Right => ROWS as isize,
            Key::Home => isize::MIN,
            Key::End => isize::MAX,
            _ => 0,
        });
    }

    pub fn move_by(&mut self, lines: isize) {
        self.selected = self.selected.saturating_add_signed(lines).min(self.names.len() - 1);
        let earliest = self.selected.saturating_sub(ROWS - 1);
        self.first_shown = self.first_shown.clamp(earliest, self.selected);
    }

    /// Selects one of the lines of the [page](Self::page).
    pub fn point_at(&mut self, line: usize) {
        self.selected = self.first_shown + line;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_scrolls_to_keep_the_selection_in_view() {
        let mut picker = Picker::new((0..43).map(|number| number.to_string()).collect());
        let mut after = |key| {
            picker.press(key);
            let page = picker.page();
            page.lines[page.selected.unwrap()].clone()
        };

        let keys = [Key::Up, Key::PageDown, Key::Down, Key::End, Key::Down, Key::Home];

        assert_eq!(keys.map(&mut after), ["0", "16", "17", "42", "42", "0"]);
    }
}
