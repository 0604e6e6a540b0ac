//! Reads what a procedure's comment says of the registers.

use super::registers::Registers;

/// How a clause of `Gives:` begins if it is about the flags.
const FLAG_WORDS: [&str; 6] = ["Z", "NZ", "carry", "no", "sign", "flags"];
pub const NEVER_RETURNS: &str = "Never returns.";

#[derive(Clone, Copy, Default)]
pub struct Contract {
    pub takes: Registers,
    pub gives: Registers,
    pub ending: Ending,
    /// The words that lie on the stack above the return address.
    pub pops: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Ending {
    #[default]
    Unstated,
    NeverReturns,
    Destroys(Registers),
}

impl Contract {
    pub fn read(comment: &[&str]) -> Self {
        let mut contract = Self::default();
        // A field goes on in lines that are indented under it.
        for line in comment.join("\n").replace("\n  ", " ").lines().map(str::trim) {
            match line.split_once(':').map(|(field, text)| (field, text.trim())) {
                Some(("Takes", text)) => {
                    contract.takes = words(text).filter_map(Registers::named).collect()
                }
                Some(("Gives", text)) => contract.gives = text.split(';').map(subject).collect(),
                Some(("Destroys", list)) => {
                    contract.ending =
                        Registers::listed(list).map_or(Ending::Unstated, Ending::Destroys)
                }
                Some(("Pops", text)) => contract.pops = text.split(';').count(),
                _ if line == NEVER_RETURNS => contract.ending = Ending::NeverReturns,
                _ => {}
            }
        }
        contract
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', ';', '=', '(', ')']).filter(|word| !word.is_empty())
}

/// The registers with which a clause begins, as in "D and E = the place" or "carry if it failed".
fn subject(clause: &str) -> Registers {
    let register =
        |word| Registers::named(word).or(FLAG_WORDS.contains(&word).then_some(Registers::FLAGS));
    words(clause).filter(|&word| word != "and").map_while(register).collect()
}
