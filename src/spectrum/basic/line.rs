//! Tokenises the statements of one line.
//!
//! On a Spectrum a keyword is a key, so a variable may be called `line` or `total`. In text the two
//! are told apart by where a word stands, and by what follows it.

use super::END_OF_LINE;
use super::escapes::{self, Escape};
use super::numbers::{self, Value};
use super::tokens::{self, *};

pub struct Tokenised {
    /// With the end of the line.
    pub bytes: Vec<u8>,
    /// The first thing that is wrong.
    pub fault: Option<Fault>,
}

pub struct Fault {
    /// How many of the bytes came before it.
    pub offset: usize,
    pub cause: String,
}

/// What may come next.
#[derive(Clone, Copy, PartialEq)]
enum Expecting {
    Command,
    Variable,
    Operand,
    Operator,
}

/// A hidden value that follows once any spaces have passed.
enum Pending {
    Decimal(String),
    Binary(String),
    Parameter,
}

struct Tokeniser<'a> {
    text: &'a [char],
    numbers: &'a mut numbers::Reader,
    line: Tokenised,
    expecting: Expecting,
    pending: Option<Pending>,
    after_plain_space: bool,
    in_definition: bool,
    has_usr: bool,
    /// After `USR ...: REM :` comes a command for TR-DOS, which has keywords but no hidden values.
    in_dos_command: bool,
}

pub fn tokenise(text: &str, numbers: &mut numbers::Reader) -> Tokenised {
    let text: Vec<_> = text.trim_end().chars().map(escapes::plain).collect();
    let mut tokeniser = Tokeniser {
        text: &text,
        numbers,
        line: Tokenised { bytes: Vec::new(), fault: None },
        expecting: Expecting::Command,
        pending: None,
        after_plain_space: false,
        in_definition: false,
        has_usr: false,
        in_dos_command: false,
    };
    while !tokeniser.text.is_empty() && tokeniser.line.bytes.len() <= usize::from(u16::MAX) {
        tokeniser.take_item();
    }
    tokeniser.push(END_OF_LINE);
    tokeniser.line
}

impl<'a> Tokeniser<'a> {
    fn take_item(&mut self) {
        if let Some((token, length)) = self.keyword() {
            return self.take_keyword(token, length);
        }
        let (first, is_first) = (self.text[0], self.expecting == Expecting::Command);
        if is_first && !self.in_dos_command && !matches!(first, ' ' | ':' | '\\') {
            self.refuse_statement();
        }
        match self.text {
            [' ', ..] => {
                self.take(1);
                self.line.bytes.push(b' ');
                self.after_plain_space = true;
            }
            ['\\', ..] => {
                // Colour codes may stand anywhere.
                if self.take_character().is_some_and(|byte| byte > b' ') {
                    self.expecting = Expecting::Operand;
                }
            }
            ['"', ..] => self.take_string(),
            ['0'..='9', ..] | ['.', '0'..='9', ..] => self.take_number(),
            ['a'..='z' | 'A'..='Z', ..] => self.take_name(),
            _ => {
                self.take_character();
                self.in_definition &= !matches!(first, ')' | ':');
                self.expecting = match first {
                    ':' => Expecting::Command,
                    ')' => Expecting::Operator,
                    _ => Expecting::Operand,
                };
            }
        }
    }

    fn keyword(&self) -> Option<(u8, usize)> {
        let found = tokens::spelled_by(self.text);
        found.filter(|&(token, length)| self.is_keyword(token, length)).max_by_key(|it| it.1)
    }

    fn is_keyword(&self, token: u8, length: usize) -> bool {
        let (word, rest) = self.text.split_at(length);
        let in_capitals = !word.iter().any(char::is_ascii_lowercase);
        let runs_on = |into: fn(&char) -> bool| {
            word[length - 1].is_alphabetic() && rest.first().is_some_and(into)
        };
        let (into_letter, into_digit) =
            (runs_on(char::is_ascii_alphabetic), runs_on(char::is_ascii_digit));
        match self.expecting {
            Expecting::Command => {
                (is_command(token) || self.in_dos_command) && (in_capitals || !into_letter)
            }
            _ if token < RND || into_letter => false,
            Expecting::Operator => true,
            _ if !word[0].is_alphabetic() => true,
            Expecting::Variable => false,
            Expecting::Operand if !word[length - 1].is_alphabetic() => true,
            Expecting::Operand if into_digit => in_capitals || token == TO,
            Expecting::Operand => match token {
                RND..=PI | BIN | TO => true,
                ..DEF_FN | INK..=OVER => begins_operand(rest, token),
                _ => false,
            },
        }
    }

    fn take_keyword(&mut self, token: u8, length: usize) {
        if has_space_before(token) && self.after_plain_space {
            self.line.bytes.pop();
        }
        self.take(length);
        self.push(token);
        if has_space_after(token) {
            self.text = self.text.strip_prefix(&[' ']).unwrap_or(self.text);
        }
        self.has_usr |= token == USR;
        self.in_definition |= token == DEF_FN;
        self.expecting = match token {
            THEN => Expecting::Command,
            LET | FOR | NEXT | DIM | READ | FN | DEF_FN => Expecting::Variable,
            RND..=PI | BIN => Expecting::Operator,
            _ => Expecting::Operand,
        };
        match token {
            BIN => {
                self.pending = Some(Pending::Binary(self.take_while(|c| matches!(c, '0' | '1'))))
            }
            REM if self.has_usr && after_spaces(self.text).starts_with(&[':']) => {
                self.in_dos_command = true;
            }
            REM => {
                while !self.text.is_empty() {
                    self.take_character();
                }
            }
            _ => {}
        }
    }

    fn take_string(&mut self) {
        self.take_character();
        let opened_at = self.line.bytes.len() - 1;
        while self.text.first().is_some_and(|&next| next != '"') {
            self.take_character();
        }
        if !self.text.is_empty() {
            self.take_character();
        } else if !self.in_dos_command {
            self.fail(opened_at, "a string has no closing quote".into());
        }
        self.expecting = Expecting::Operator;
    }

    fn take_number(&mut self) {
        let mut digits = self.take_while(|c| c.is_ascii_digit());
        if self.text.starts_with(&['.']) {
            digits += &(self.take_as_is(1) + &self.take_while(|c| c.is_ascii_digit()));
        }
        let exponent = match self.text {
            ['e' | 'E', '0'..='9', ..] => 1,
            ['e' | 'E', '+' | '-', '0'..='9', ..] => 2,
            _ => 0,
        };
        if exponent > 0 {
            digits += &(self.take_as_is(exponent) + &self.take_while(|c| c.is_ascii_digit()));
        }
        (self.pending, self.expecting) = (Some(Pending::Decimal(digits)), Expecting::Operator);
    }

    fn take_name(&mut self) {
        self.take_while(|c| c.is_ascii_alphanumeric());
        self.take_as_is(usize::from(self.text.starts_with(&['$'])));
        if self.in_definition && self.expecting == Expecting::Operand {
            self.pending = Some(Pending::Parameter);
        }
        self.expecting = Expecting::Operator;
    }

    /// Takes a character or an escape, and gives the byte that it stands for.
    fn take_character(&mut self) -> Option<u8> {
        let escape = match self.take(1)[0] {
            '\\' => escapes::read(self.text).map(|(escape, length)| (self.take(length), escape).1),
            char::REPLACEMENT_CHARACTER => Err("a character is unreadable; save as UTF-8".into()),
            character => escapes::code_of(character).map(Escape::Byte).ok_or_else(|| {
                format!(r"a Spectrum has no {character:?}; write a code as \{{200}}")
            }),
        };
        match escape {
            Ok(Escape::Byte(byte)) => {
                self.push(byte);
                return Some(byte);
            }
            Ok(Escape::Value(value)) => self.push_value(value),
            Ok(Escape::Bytes(bytes)) => bytes.into_iter().for_each(|byte| self.push(byte)),
            Ok(Escape::Separator) => (self.pending, self.after_plain_space) = (None, false),
            Err(cause) => self.fail(self.line.bytes.len(), cause),
        }
        None
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> String {
        self.take_as_is(self.text.iter().take_while(|&&c| belongs(c)).count())
    }

    fn take_as_is(&mut self, length: usize) -> String {
        let taken = String::from_iter(self.take(length));
        taken.bytes().for_each(|byte| self.push(byte));
        taken
    }

    fn take(&mut self, length: usize) -> &'a [char] {
        let taken;
        (taken, self.text) = self.text.split_at(length);
        taken
    }

    fn push(&mut self, byte: u8) {
        if let Some(pending) = self.pending.take().filter(|_| !self.in_dos_command) {
            let value = match &pending {
                Pending::Decimal(digits) => self.numbers.decimal(digits),
                Pending::Binary(digits) => u16::from_str_radix(&format!("0{digits}"), 2)
                    .ok()
                    .and_then(|whole| numbers::from_f64(whole.into())),
                Pending::Parameter => Some(Value::default()),
            };
            if let (None, Pending::Decimal(digits) | Pending::Binary(digits)) = (value, pending) {
                self.fail(self.line.bytes.len(), format!("the number {digits} is too big"));
            }
            self.push_value(value.unwrap_or_default());
        }
        self.line.bytes.push(byte);
        self.after_plain_space = false;
    }

    fn push_value(&mut self, value: Value) {
        self.line.bytes.push(numbers::MARKER);
        self.line.bytes.extend(value);
        (self.pending, self.after_plain_space) = (None, false);
    }

    fn refuse_statement(&mut self) {
        let length = self.text.iter().take_while(|c| c.is_alphanumeric() || **c == '$').count();
        let (word, rest) = self.text.split_at(length.max(1));
        let advice = match after_spaces(rest) {
            _ if word[0].is_ascii_digit() => "; a jump needs GO TO",
            ['=', ..] => "; an assignment needs LET",
            _ => "",
        };
        let cause = format!("\"{}\" is not a command{advice}", String::from_iter(word));
        self.fail(self.line.bytes.len(), cause);
    }

    fn fail(&mut self, offset: usize, cause: String) {
        self.line.fault.get_or_insert(Fault { offset, cause });
    }
}

/// Whether `text` can be what the keyword works on. If not, the word before it is a variable.
fn begins_operand(text: &[char], token: u8) -> bool {
    let text = after_spaces(text);
    let is_operator = |(token, length): (u8, usize)| {
        matches!(token, OR | AND | THEN | TO | STEP)
            && !text.get(length).is_some_and(char::is_ascii_alphanumeric)
    };
    match text.first() {
        Some('-') => (SIN..=NOT).contains(&token),
        Some(next) => !"=<>+*/^,;:')".contains(*next) && !tokens::spelled_by(text).any(is_operator),
        None => false,
    }
}

fn after_spaces(text: &[char]) -> &[char] {
    &text[text.iter().take_while(|&&c| c == ' ').count()..]
}
