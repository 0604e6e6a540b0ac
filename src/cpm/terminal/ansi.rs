//! ANSI's control sequences, which begin with ESC and `[`.

use super::decoder::HOME;
use super::{Op, Part, Query, Style};

/// `code` is the letter that ends the sequence.
pub fn control(parameters: &[u8], code: u8, style: &mut Style, ops: &mut Vec<Op>) {
    let number = |digits: &[u8]| {
        let digits = digits.iter().filter(|byte| byte.is_ascii_digit());
        digits.fold(0_u8, |sum, digit| sum.saturating_mul(10).saturating_add(digit - b'0'))
    };
    let numbers: Vec<u8> = parameters.split(|&byte| byte == b';').map(number).collect();
    let count = isize::from(numbers[0].max(1));
    let place = |index: usize| usize::from(numbers.get(index).map_or(0, |it| it.saturating_sub(1)));
    let part = [Part::ToEnd, Part::FromStart, Part::Whole][usize::from(numbers[0].min(2))];
    match (code, numbers[0]) {
        (b'A', _) => ops.push(Op::Down(-count)),
        (b'B', _) => ops.push(Op::Down(count)),
        (b'C', _) => ops.push(Op::Right(count)),
        (b'D', _) => ops.push(Op::Right(-count)),
        (b'G', _) => ops.extend([Op::Return, Op::Right(count - 1)]),
        (b'H' | b'f', _) => ops.push(Op::Place { row: Some(place(0)), column: place(1) }),
        // Programs written for ANSI.SYS count on its going home.
        (b'J', 2) => ops.extend([Op::EraseScreen(part), HOME]),
        (b'J', _) => ops.push(Op::EraseScreen(part)),
        (b'K', _) => ops.push(Op::EraseLine(part)),
        (b'L', _) => ops.push(Op::InsertLines(count)),
        (b'M', _) => ops.push(Op::InsertLines(-count)),
        (b'@', _) => ops.push(Op::InsertCells(count)),
        (b'P', _) => ops.push(Op::InsertCells(-count)),
        (b'c', _) => ops.push(Op::Ask(Query::AnsiIdentity)),
        (b'h' | b'l', 4) if parameters == b"4" => ops.push(Op::InsertMode(code == b'h')),
        (b'h' | b'l', 7) => ops.push(Op::Wrap(code == b'h')),
        (b'h' | b'l', 25) => ops.push(Op::ShowCursor(code == b'h')),
        (b'm', _) => set_style(&numbers, style),
        (b'n', 6) => ops.push(Op::Ask(Query::AnsiCursor)),
        (b'r', _) => {
            let last = Some(place(1)).filter(|&last| last > 0).unwrap_or(u8::MAX.into());
            ops.extend([Op::ScrollRows(place(0), last), HOME]);
        }
        (b's', _) => ops.push(Op::SaveCursor),
        (b'u', _) => ops.push(Op::RestoreCursor),
        _ => {}
    }
}

fn set_style(numbers: &[u8], style: &mut Style) {
    for &number in numbers {
        match number {
            0 => *style = Style::default(),
            1 => style.bold = true,
            2 => style.dim = true,
            22 => (style.bold, style.dim) = (false, false),
            4 | 24 => style.underline = number == 4,
            5 | 25 => style.blink = number == 5,
            7 | 27 => style.reverse = number == 7,
            30..=37 => style.ink = Some(number - 30),
            40..=47 => style.paper = Some(number - 40),
            90..=97 => style.ink = Some(number - 82),
            100..=107 => style.paper = Some(number - 92),
            39 => style.ink = None,
            49 => style.paper = None,
            // The numbers that follow these are a colour of a later age.
            38 | 48 => return,
            _ => {}
        }
    }
}
