//! Editing one line, with history. Keys go in and text comes out; the terminal draws it.
//!
//! Line-editing crates own the terminal and the prompt, which leaves no room for a key that acts
//! in mid-line, as ALT-P does, or for sharing raw mode with the full-screen titles.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

/// What a key asks of the editor's owner.
#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Submit,
    Interrupt,
    EndOfInput,
    TogglePrinter,
}

pub struct Editor<'a> {
    text: Vec<char>,
    cursor: usize,
    history: &'a [String],
    /// Which line of the history is on show; its length stands for the draft.
    recalled: usize,
    draft: Vec<char>,
    /// ESC and then `p` is ALT-P, for keyboards whose ALT key does something else.
    after_escape: bool,
}

impl<'a> Editor<'a> {
    pub fn new(history: &'a [String]) -> Self {
        let recalled = history.len();
        Self { text: vec![], cursor: 0, history, recalled, draft: vec![], after_escape: false }
    }

    pub fn text(&self) -> String {
        self.text.iter().collect()
    }

    /// As much as fits in `width` columns: the part before the cursor, and the rest.
    pub fn window(&self, width: usize) -> (&[char], &[char]) {
        let start = self.cursor.saturating_sub(width);
        let end = self.text.len().min(start + width);
        (&self.text[start..self.cursor], &self.text[self.cursor..end])
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Request> {
        let after_escape = std::mem::replace(&mut self.after_escape, key.code == KeyCode::Esc);
        // Windows reports AltGr as both modifiers, with the character that it typed.
        let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        let (control, alt) = (held == KeyModifiers::CONTROL, held == KeyModifiers::ALT);
        match key.code {
            KeyCode::Char('p' | 'P') if control || alt || after_escape => {
                return Some(Request::TogglePrinter);
            }
            KeyCode::Char(letter) if control => return self.press_control(letter),
            KeyCode::Char(_) if alt => {}
            KeyCode::Char(typed) => self.insert(typed),
            KeyCode::Tab => self.insert(' '),
            KeyCode::Enter => return Some(Request::Submit),
            KeyCode::Backspace => self.erase_back_to(self.cursor.saturating_sub(1)),
            KeyCode::Delete if self.cursor < self.text.len() => {
                self.text.remove(self.cursor);
            }
            KeyCode::Left => self.cursor = self.cursor.saturating_sub(1),
            KeyCode::Right => self.cursor = self.text.len().min(self.cursor + 1),
            KeyCode::Home => self.cursor = 0,
            KeyCode::End => self.cursor = self.text.len(),
            KeyCode::Up if self.recalled > 0 => self.recall(self.recalled - 1),
            KeyCode::Down if self.recalled < self.history.len() => self.recall(self.recalled + 1),
            _ => {}
        }
        None
    }

    fn press_control(&mut self, letter: char) -> Option<Request> {
        match letter {
            'c' => return Some(Request::Interrupt),
            'd' if self.text.is_empty() => return Some(Request::EndOfInput),
            'd' => return self.press(KeyCode::Delete.into()),
            'j' => return Some(Request::Submit),
            'a' => return self.press(KeyCode::Home.into()),
            'e' => return self.press(KeyCode::End.into()),
            'b' => return self.press(KeyCode::Left.into()),
            'f' => return self.press(KeyCode::Right.into()),
            'h' => return self.press(KeyCode::Backspace.into()),
            'k' => self.text.truncate(self.cursor),
            'u' | 'x' => self.erase_back_to(0),
            'w' => {
                let mut pairs = self.text[..self.cursor].windows(2);
                let gap = pairs.rposition(|pair| pair[0] == ' ' && pair[1] != ' ');
                self.erase_back_to(gap.map_or(0, |gap| gap + 1));
            }
            _ => {}
        }
        None
    }

    fn insert(&mut self, typed: char) {
        self.text.insert(self.cursor, typed);
        self.cursor += 1;
    }

    fn erase_back_to(&mut self, start: usize) {
        self.text.drain(start..self.cursor);
        self.cursor = start;
    }

    fn recall(&mut self, index: usize) {
        if self.recalled == self.history.len() {
            self.draft = std::mem::take(&mut self.text);
        }
        self.recalled = index;
        self.text = match self.history.get(index) {
            Some(line) => line.chars().collect(),
            None => std::mem::take(&mut self.draft),
        };
        self.cursor = self.text.len();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed<'a>(text: &str, history: &'a [String]) -> Editor<'a> {
        let mut editor = Editor::new(history);
        for letter in text.chars() {
            editor.press(KeyCode::Char(letter).into());
        }
        editor
    }

    fn control(letter: char) -> KeyEvent {
        KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)
    }

    #[test]
    fn a_line_can_be_mended_in_the_middle() {
        let mut editor = typed("mxxze", &[]);
        use KeyCode::{Backspace, Char, Delete, Home, Right};
        for key in [Home, Right, Delete, Right, Backspace, Char('a')] {
            editor.press(key.into());
        }
        assert_eq!(editor.text(), "maze");
    }

    #[test]
    fn control_w_erases_one_word() {
        let mut editor = typed("pressup -d9  ", &[]);
        editor.press(control('w'));
        assert_eq!(editor.text(), "pressup ");
    }

    #[test]
    fn every_printer_key_leaves_the_line_alone() {
        let mut editor = typed("bio", &[]);
        let alt_p = KeyEvent::new(KeyCode::Char('p'), KeyModifiers::ALT);
        assert_eq!(editor.press(alt_p), Some(Request::TogglePrinter));
        assert_eq!(editor.press(control('p')), Some(Request::TogglePrinter));
        assert_eq!(editor.press(KeyCode::Esc.into()), None);
        assert_eq!(editor.press(KeyCode::Char('p').into()), Some(Request::TogglePrinter));
        assert_eq!(editor.text(), "bio");
    }

    #[test]
    fn the_draft_survives_a_look_through_the_history() {
        let history = ["dir".to_owned(), "golf".to_owned()];
        let mut editor = typed("li", &history);
        let mut press = |key: KeyCode| {
            editor.press(key.into());
            editor.text()
        };
        assert_eq!([KeyCode::Up; 3].map(&mut press), ["golf", "dir", "dir"]);
        assert_eq!([KeyCode::Down; 3].map(&mut press), ["golf", "li", "li"]);
    }

    #[test]
    fn control_d_ends_input_only_on_an_empty_line() {
        assert_eq!(typed("x", &[]).press(control('d')), None);
        assert_eq!(typed("", &[]).press(control('d')), Some(Request::EndOfInput));
    }

    #[test]
    fn a_long_line_scrolls_to_keep_the_cursor_in_view() {
        assert_eq!(typed("abcdef", &[]).window(2), (&['e', 'f'][..], &[][..]));
    }
}
