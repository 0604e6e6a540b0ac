//! The line that is being typed, and those before it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::debug::commands::LONGEST_LINE;

const MOST_CHOICES: usize = 24;

#[derive(Default)]
pub struct Prompt {
    /// On either side of the cursor.
    pub before: String,
    after: String,
    history: Vec<String>,
    /// How far back in the history the line is from, or 0 for a new one.
    recalled: usize,
}

impl Prompt {
    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    pub fn last(&self) -> Option<&str> {
        self.history.last().map(String::as_str)
    }

    /// Takes the line, unless it is empty.
    pub fn enter(&mut self) -> Option<String> {
        let line = self.text().trim().to_owned();
        self.recall(0);
        if !line.is_empty() && self.last() != Some(&line) {
            self.history.push(line.clone());
        }
        Some(line).filter(|line| !line.is_empty())
    }

    pub fn press(&mut self, key: KeyEvent) {
        // AltGr comes as both.
        let is_control =
            key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
        match (key.code, is_control) {
            (KeyCode::Esc, _) | (KeyCode::Char('u'), true) => self.recall(0),
            (KeyCode::Up, _) => self.recall((self.recalled + 1).min(self.history.len())),
            (KeyCode::Down, _) => self.recall(self.recalled.saturating_sub(1)),
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => {
                (self.after, self.before) = (self.text(), String::new())
            }
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => {
                (self.before, self.after) = (self.text(), String::new())
            }
            (KeyCode::Left, _) => {
                self.before.pop().into_iter().for_each(|c| self.after.insert(0, c))
            }
            (KeyCode::Right, _) if !self.after.is_empty() => self.before.push(self.after.remove(0)),
            (KeyCode::Delete, _) if !self.after.is_empty() => drop(self.after.remove(0)),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => drop(self.before.pop()),
            (KeyCode::Char('w'), true) => {
                self.before.truncate(self.before.trim_end().rfind(' ').map_or(0, |gap| gap + 1))
            }
            (KeyCode::Char(c), false) if self.before.len() + self.after.len() < LONGEST_LINE => {
                self.before.push(if c.is_control() { ' ' } else { c });
            }
            _ => {}
        }
    }

    pub fn is_at_first_word(&self) -> bool {
        !self.before.trim_start().contains(' ')
    }

    /// Completes the word before the cursor as far as `names` agree. Returns a line with those that
    /// it could be, if there are several.
    pub fn complete<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Option<String> {
        let start =
            self.before.trim_end_matches(|c: char| c.is_alphanumeric() || "_.@".contains(c)).len();
        let choices: Vec<_> =
            names.filter(|name| name.starts_with(&self.before[start..])).collect();
        let mut common = (*choices.first()?).to_owned();
        while !choices.iter().all(|choice| choice.starts_with(&common)) {
            common.pop();
        }
        self.before.replace_range(start.., &common);
        let more = if choices.len() > MOST_CHOICES { " ..." } else { "" };
        (choices.len() > 1).then(|| choices[..choices.len().min(MOST_CHOICES)].join(" ") + more)
    }

    fn recall(&mut self, back: usize) {
        let line = self.history.get(self.history.len() - back).cloned().unwrap_or_default();
        (self.before, self.after, self.recalled) = (line, String::new(), back);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(prompt: &mut Prompt, text: &str) {
        text.chars().for_each(|c| prompt.press(KeyCode::Char(c).into()));
    }

    #[test]
    fn a_line_can_be_recalled_and_mended() {
        let mut prompt = Prompt::default();
        typed(&mut prompt, "break змея");
        prompt.enter();

        for code in [KeyCode::Up, KeyCode::Up, KeyCode::Left, KeyCode::Backspace] {
            prompt.press(code.into());
        }
        typed(&mut prompt, "x");

        assert_eq!(prompt.enter().unwrap(), "break змxя");
    }

    #[test]
    fn a_name_is_completed_as_far_as_it_is_certain() {
        let (mut prompt, names) = (Prompt::default(), ["draw_row", "draw_ship", "move"]);
        typed(&mut prompt, "print 1+dr");

        assert_eq!(prompt.complete(names.into_iter()).unwrap(), "draw_row draw_ship");
        assert_eq!(prompt.text(), "print 1+draw_");
        typed(&mut prompt, "s");
        assert_eq!(prompt.complete(names.into_iter()), None);
        assert_eq!(prompt.text(), "print 1+draw_ship");
    }
}
