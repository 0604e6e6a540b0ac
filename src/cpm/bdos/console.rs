//! The console as the BDOS offers it: echo, tabs and the line editor.

use crate::cpm::{End, Flow, System};

const CTRL_C: u8 = 0x03;
const CTRL_E: u8 = 0x05;
const BACKSPACE: u8 = 0x08;
const CTRL_P: u8 = 0x10;
const CTRL_R: u8 = 0x12;
const CTRL_U: u8 = 0x15;
const CTRL_X: u8 = 0x18;
const RUBOUT: u8 = 0x7F;

impl System<'_> {
    pub(super) fn read_and_echo(&mut self) -> Flow<u8> {
        let key = self.read_key()?;
        if key >= b' ' || matches!(key, b'\r' | b'\n' | b'\t' | BACKSPACE) {
            self.write_expanding_tabs(key)?;
        }
        Ok(key)
    }

    pub(super) fn write_expanding_tabs(&mut self, byte: u8) -> Flow {
        let column = self.bdos.column;
        self.bdos.column = match byte {
            b'\t' => return (column % 8..8).try_for_each(|_| self.write_expanding_tabs(b' ')),
            b'\r' | b'\n' => 0,
            BACKSPACE => column.saturating_sub(1),
            ..b' ' | RUBOUT => column,
            _ => column.wrapping_add(1),
        };
        self.console.write(byte)
    }

    pub(super) fn print_string(&mut self, start: u16) -> Flow {
        for offset in 0..=u16::MAX {
            match self.machine.byte(start.wrapping_add(offset)) {
                b'$' => break,
                byte => self.write_expanding_tabs(byte)?,
            }
        }
        Ok(())
    }

    /// The buffer holds its capacity, then the line's length, then the line. Rubout erases as
    /// Backspace does, where on a teletype it printed the character again.
    pub(super) fn read_line(&mut self, buffer: u16) -> Flow {
        let capacity = usize::from(self.machine.byte(buffer)).max(1);
        let margin = self.bdos.column;
        // Each key, and the column at which its echo begins.
        let mut line: Vec<(u8, u8)> = Vec::new();
        while line.len() < capacity {
            match self.read_key()? {
                b'\r' | b'\n' => break,
                CTRL_C if line.is_empty() => return self.echo(CTRL_C).and(Err(End::WarmBoot)),
                BACKSPACE | RUBOUT => {
                    line.pop().map_or(Ok(()), |(_, column)| self.erase_back_to(column))?;
                }
                CTRL_X => {
                    line.clear();
                    self.erase_back_to(margin)?;
                }
                key @ (CTRL_U | CTRL_R) => {
                    if key == CTRL_U {
                        line.clear();
                    }
                    self.write_all(&[b"#\r\n", &*vec![b' '; margin.into()]].concat())?;
                    line.iter().try_for_each(|&(key, _)| self.echo(key))?;
                }
                CTRL_E => self.write_all(b"\r\n")?,
                CTRL_P => self.console.toggle_printer_echo(),
                key => {
                    line.push((key, self.bdos.column));
                    self.echo(key)?;
                }
            }
        }
        let keys: Vec<_> = line.iter().map(|&(key, _)| key).collect();
        self.machine.set_byte(buffer.wrapping_add(1), keys.len() as u8);
        self.machine.set_bytes(buffer.wrapping_add(2), &keys);
        self.write_all(b"\r")
    }

    fn echo(&mut self, key: u8) -> Flow {
        match key {
            b'\t' | b' '.. => self.write_all(&[key]),
            _ => self.write_all(&[b'^', key + b'@']),
        }
    }

    fn erase_back_to(&mut self, column: u8) -> Flow {
        (column..self.bdos.column).try_for_each(|_| self.write_all(&[BACKSPACE, b' ', BACKSPACE]))
    }

    fn write_all(&mut self, bytes: &[u8]) -> Flow {
        bytes.iter().try_for_each(|&byte| self.write_expanding_tabs(byte))
    }
}
