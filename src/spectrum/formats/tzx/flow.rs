//! Follows a TZX's loops, jumps and calls. They depend on nothing outside the file, so the order of
//! playing is known before it begins.

use std::collections::HashSet;

use crate::spectrum::formats::Fields;
use crate::spectrum::tape::block::Block;

/// The most steps that a tape may take, with each of their parts counted. A Speedlock tape takes
/// a few thousand.
const MOST_WORK: usize = 1 << 21;
/// What a step counts for by itself.
const STEP_WORK: usize = 8;

pub enum Flow {
    Onward,
    Jump(isize),
    LoopStart(usize),
    LoopEnd,
    Calls(Vec<isize>),
    Return,
}

impl Flow {
    pub fn of(id: u8, body: &[u8]) -> Self {
        let offset = |word: u32| isize::from(word as i16);
        let words = || Fields(body).lengths().into_iter();
        match id {
            0x23 => Self::Jump(words().next().map_or(1, offset)),
            0x24 => Self::LoopStart(words().next().unwrap_or(0) as usize),
            0x25 => Self::LoopEnd,
            0x26 => Self::Calls(words().skip(1).map(offset).collect()),
            0x27 => Self::Return,
            _ => Self::Onward,
        }
    }
}

/// Neither loops nor calls may be nested, so this is all that decides what comes next.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Place {
    block: usize,
    /// The loop's first block, and how many passes are left with this one.
    repeat: Option<(usize, usize)>,
    /// The calling block, and which of its calls this is.
    call: Option<(usize, usize)>,
}

impl Place {
    fn next(self, flows: &[Flow]) -> Self {
        let onward = Self { block: self.block + 1, ..self };
        let call = |caller: usize, number: usize| match &flows[caller] {
            Flow::Calls(offsets) if number < offsets.len() => {
                let block = caller.wrapping_add_signed(offsets[number]);
                Self { block, call: Some((caller, number)), ..self }
            }
            _ => Self { block: caller + 1, call: None, ..self },
        };
        match (&flows[self.block], self.repeat, self.call) {
            (&Flow::Jump(offset), ..) => {
                Self { block: self.block.wrapping_add_signed(offset), ..self }
            }
            (&Flow::LoopStart(passes), ..) => {
                Self { repeat: Some((onward.block, passes)), ..onward }
            }
            (Flow::LoopEnd, Some((block, left @ 2..)), _) => {
                Self { block, repeat: Some((block, left - 1)), ..self }
            }
            (Flow::LoopEnd, ..) => Self { repeat: None, ..onward },
            (Flow::Calls(_), ..) => call(self.block, 0),
            (Flow::Return, _, Some((caller, number))) => call(caller, number + 1),
            _ => onward,
        }
    }
}

/// The blocks' numbers as they are played, and a warning if that had to be cut off. Signal that is
/// never reached, such as a select block's other choices, comes at the end.
pub fn order(flows: &[Flow], blocks: &[Block]) -> (Vec<usize>, Option<String>) {
    let (mut order, mut warning, mut work) = (Vec::new(), None, 0);
    let (mut seen, mut is_played) = (HashSet::new(), vec![false; flows.len()]);
    for first in 0..flows.len() {
        if first > 0 && (is_played[first] || !blocks[first].has_signal()) {
            continue;
        }
        let mut place = Place { block: first, ..Place::default() };
        while place.block < flows.len() {
            let number = place.block + 1;
            work += STEP_WORK + blocks[place.block].parts.len();
            if work > MOST_WORK {
                let warning = format!(
                    "the tape repeats itself more than any real one, and is stopped at block {number}"
                );
                return (order, Some(warning));
            }
            if !seen.insert(place) {
                if first == 0 {
                    warning = Some(format!(
                        "the tape loops for ever from block {number}, and is stopped after one pass"
                    ));
                }
                break;
            }
            order.push(place.block);
            is_played[place.block] = true;
            place = place.next(flows);
        }
    }
    (order, warning)
}
