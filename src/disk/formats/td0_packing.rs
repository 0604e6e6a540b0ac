//! Teledisk's two kinds of "advanced compression". Neither marks its end, so a file that is cut
//! short gives less, and `None` is only for one that unpacks to too much.

use super::td0::LARGEST;
use super::{take, take_word};

/// That of version 1: LZW with codes of 12 bits, in blocks that each start a new dictionary.
pub(super) fn lzw(mut packed: &[u8]) -> Option<Vec<u8>> {
    const CODES: usize = 1 << 12;
    let mut out = Vec::new();
    while let Some(nibbles) = take_word(&mut packed) {
        let length = nibbles.div_ceil(2).min(packed.len());
        let block = take(&mut packed, length)?;
        // A code from 256 on is an earlier string and the byte after it, so it lies in the output.
        let mut strings = Vec::new();
        for nibble in (0..nibbles.min(2 * length) / 3).map(|code| 3 * code) {
            let pair = u16::from_le_bytes([block[nibble / 2], block[nibble / 2 + 1]]);
            let (code, start) = (usize::from(pair >> (nibble % 2 * 4)) % CODES, out.len());
            match code.checked_sub(256).map(|number| strings.get(number).cloned()) {
                None => out.push(code as u8),
                Some(Some(string)) => copy_within(&mut out, string),
                Some(None) => return Some(out),
            }
            strings.push(start..out.len() + 1);
            if out.len() > LARGEST {
                return None;
            }
        }
    }
    Some(out)
}

/// The range may reach into what is being added.
fn copy_within(out: &mut Vec<u8>, range: std::ops::Range<usize>) {
    range.for_each(|at| out.push(out[at]));
}

/// That of version 2, which is Haruyasu Yoshizaki's LZHUF: LZSS with adaptive Huffman codes.
pub(super) fn lzhuf(packed: &[u8]) -> Option<Vec<u8>> {
    const WINDOW: usize = 4096;
    let mut bits =
        packed.iter().flat_map(|byte| (0..8).rev().map(move |n| usize::from(byte >> n & 1)));
    // Before the start, the window holds spaces.
    let (mut out, mut tree) = (vec![b' '; WINDOW], Tree::new());
    while let Some(symbol) = tree.read(&mut bits) {
        if let Ok(byte) = u8::try_from(symbol) {
            out.push(byte);
        } else if let Some(distance) = distance(&mut bits) {
            let start = out.len() - distance;
            copy_within(&mut out, start..start + symbol - 256 + SHORTEST_MATCH);
        }
        if out.len() > WINDOW + LARGEST {
            return None;
        }
    }
    Some(out.split_off(WINDOW))
}

/// From 1 to 4096. Its upper six bits have a fixed Huffman code.
fn distance(bits: &mut impl Iterator<Item = usize>) -> Option<usize> {
    /// How many codes there are of 1 bit, of 2 bits and so on.
    const CODES: [usize; 8] = [0, 0, 1, 3, 8, 12, 24, 16];
    let (mut code, mut upper) = (0, 0);
    for count in CODES {
        code = code * 2 + bits.next()?;
        if code < count {
            break;
        }
        (code, upper) = (code - count, upper + count);
    }
    Some((0..6).try_fold(upper + code, |all, _| Some(all * 2 + bits.next()?))? + 1)
}

const SHORTEST_MATCH: usize = 3;
/// The bytes, and then the matches of 3 to 60 bytes.
const SYMBOLS: usize = 256 + 58;
const NODES: usize = 2 * SYMBOLS - 1;
const ROOT: usize = NODES - 1;
/// At this weight of the root, all weights are halved.
const HEAVIEST: u32 = 0x8000;

#[derive(Clone, Copy)]
struct Node {
    weight: u32,
    /// The first of its two children, or for a leaf [`NODES`] more than its symbol.
    below: usize,
}

/// A Huffman tree that follows how often each symbol has come.
struct Tree {
    /// Lightest first.
    nodes: Vec<Node>,
    /// By place, and then by symbol.
    parents: [usize; NODES + SYMBOLS],
}

impl Tree {
    fn new() -> Self {
        Self::above((0..SYMBOLS).map(|symbol| Node { weight: 1, below: NODES + symbol }).collect())
    }

    fn above(mut nodes: Vec<Node>) -> Self {
        for below in (0..ROOT).step_by(2) {
            let weight = nodes[below].weight + nodes[below + 1].weight;
            nodes.insert(nodes.partition_point(|it| it.weight <= weight), Node { weight, below });
        }
        let mut tree = Self { nodes, parents: [ROOT; _] };
        (0..NODES).for_each(|place| tree.adopt(place));
        tree
    }

    fn adopt(&mut self, place: usize) {
        let below = self.nodes[place].below;
        self.parents[below..][..if below < NODES { 2 } else { 1 }].fill(place);
    }

    fn read(&mut self, bits: &mut impl Iterator<Item = usize>) -> Option<usize> {
        let mut below = self.nodes[ROOT].below;
        while below < NODES {
            below = self.nodes[below + bits.next()?].below;
        }
        self.count(below);
        Some(below - NODES)
    }

    fn count(&mut self, leaf: usize) {
        if self.nodes[ROOT].weight == HEAVIEST {
            let leaves = self.nodes.iter().filter(|node| node.below >= NODES);
            *self = Self::above(
                leaves.map(|it| Node { weight: it.weight.div_ceil(2), ..*it }).collect(),
            );
        }
        let mut place = leaf;
        while place != ROOT {
            place = self.parents[place];
            self.nodes[place].weight += 1;
            let weight = self.nodes[place].weight;
            let lighter =
                self.nodes[place + 1..].iter().take_while(|it| it.weight < weight).count();
            if lighter > 0 {
                self.nodes.swap(place, place + lighter);
                self.adopt(place);
                place += lighter;
                self.adopt(place);
            }
        }
    }
}
