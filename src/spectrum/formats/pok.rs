//! POK: a game's cheats, as text. A line `N` names one, lines `M` give its pokes and `Z` its last,
//! and `Y` ends the file. A poke is a bank, an address, a value and the byte that was there.

use super::{FormatError, Loaded};
use crate::spectrum::cheat::{Cheat, Poke};
use crate::text::printable;

const MOST_CHEATS: usize = 1000;
const MOST_POKES: usize = 10_000;
/// The bit of the bank which says that any will do.
const ANY_BANK: u32 = 8;
/// In place of a value that the user gives.
const ASK: u32 = 256;

pub fn read_pok(text: &str) -> Result<Loaded<Vec<Cheat>>, FormatError> {
    let lines = text.lines().zip(1..).filter_map(|(line, number)| {
        let (kind, rest) = line.trim().split_at_checked(1)?;
        Some((kind.to_ascii_uppercase(), rest.trim(), number))
    });
    let mut start = lines.clone().skip_while(|(kind, ..)| kind == "N");
    let begins_with_a_name = lines.clone().next().is_some_and(|(kind, ..)| kind == "N");
    let is_poke = |(kind, rest, _): (String, &str, _)| {
        matches!(&*kind, "M" | "Z") && rest.starts_with(|c: char| c.is_ascii_digit())
    };
    if !begins_with_a_name || !start.next().is_some_and(is_poke) {
        return Err(FormatError::Unrecognised);
    }
    let damaged = |cause| Err(FormatError::Damaged { format: "list of cheats", cause });
    let (mut cheats, mut warnings) = (Vec::<Cheat>::new(), Vec::new());
    let mut is_sound = false;
    for (kind, rest, number) in lines {
        match (&*kind, cheats.last_mut().filter(|_| is_sound)) {
            ("Y", _) => break,
            ("N", _) => {
                let name = printable(&rest.chars().take(80).collect::<String>());
                cheats.push(Cheat { name, pokes: Vec::new() });
                is_sound = true;
            }
            ("M" | "Z", Some(cheat)) => match poke(rest).filter(|_| cheat.pokes.len() < MOST_POKES)
            {
                Some(poke) => cheat.pokes.push(poke),
                // Half of a cheat may crash the game.
                None => {
                    warnings
                        .push(format!("line {number} is no poke, so {} is left out", cheat.name));
                    (cheat.pokes, is_sound) = (Vec::new(), false);
                }
            },
            _ => {}
        }
        if cheats.len() > MOST_CHEATS {
            return damaged("it has over 1,000 cheats");
        }
    }
    cheats.retain(|cheat| !cheat.pokes.is_empty());
    if cheats.is_empty() {
        return damaged("none of its cheats is whole");
    }
    Ok(Loaded { value: cheats, warnings })
}

fn poke(fields: &str) -> Option<Poke> {
    let mut numbers = fields.split_whitespace().map(|field| field.parse::<u32>().ok());
    let (bank, address, value) = (numbers.next()??, numbers.next()??, numbers.next()??);
    Some(Poke {
        bank: (bank & ANY_BANK == 0).then_some(bank as usize % 8),
        address: address.try_into().ok()?,
        value: if value == ASK { None } else { Some(value.try_into().ok()?) },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str =
        "NLives \x1B\nM  8 35899 256 0\nz 3 49152 0 53\n\nNBad\nZ 8 70000 0 0\nY\nNNot";

    #[test]
    fn a_cheat_has_its_pokes_and_one_with_a_bad_line_is_left_out() {
        let Loaded { value, warnings } = read_pok(SAMPLE).unwrap();
        let pokes = vec![
            Poke { bank: None, address: 35_899, value: None },
            Poke { bank: Some(3), address: 49_152, value: Some(0) },
        ];
        assert_eq!(value, [Cheat { name: "Lives ?".into(), pokes }]);
        assert_eq!(warnings, ["line 6 is no poke, so Bad is left out"]);
        assert_eq!(read_pok("Notes\nMore notes").unwrap_err(), FormatError::Unrecognised);
    }

    #[test]
    fn fuzzed_poks_are_refused_or_have_pokes() {
        crate::fuzz::run(&[SAMPLE], |bytes| {
            let cheats =
                read_pok(&String::from_utf8_lossy(bytes)).into_iter().flat_map(|it| it.value);
            cheats.for_each(|cheat| assert!(!cheat.pokes.is_empty()));
        });
    }
}
