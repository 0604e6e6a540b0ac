//! The built-in snakes, packed.
//!
//! A packed record is a list of codes. One below [`END`] is a byte of the record, one above it is a
//! run of zeros, and one from [`FIRST_PAIR`] up stands for two other codes.

use std::collections::BTreeMap;

use zxsnake::snake::{Snake, builtin, record};

use crate::asm::*;

/// Ends a record. With a count added, it stands for so many zeros.
const END: u8 = 0x80;
const FIRST_PAIR: u8 = 0xB0;

type Pair = [u8; 2];

/// The starters, the ladder and the ladder for `pit`, as `unpack_built_in` numbers them.
pub fn numbered() -> Vec<Snake> {
    builtin::starters().into_iter().chain(builtin::ladder()).chain(builtin::pit_ladder()).collect()
}

/// The codes of a record without its checksum, before any are paired.
fn codes(snake: &Snake) -> Vec<u8> {
    let mut record = record::to_bytes(snake);
    record[record::CHECKSUM..].fill(0);
    assert!(record.iter().all(|&byte| byte < END), "{} cannot be packed", snake.name());
    let runs = record.chunk_by(|&one, &next| one == 0 && next == 0);
    let pieces = runs.flat_map(|run| run.chunks(usize::from(FIRST_PAIR - END - 1)));
    pieces.map(|piece| if piece[0] == 0 { END + piece.len() as u8 } else { piece[0] }).collect()
}

/// Gives a code to the commonest pair of neighbours, for as long as that saves a byte.
fn pair_up(records: &mut [Vec<u8>]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for code in FIRST_PAIR..=u8::MAX {
        let mut counts: BTreeMap<Pair, usize> = BTreeMap::new();
        for pair in records.iter().flat_map(|codes| codes.windows(2)) {
            *counts.entry([pair[0], pair[1]]).or_default() += 1;
        }
        let worthwhile = counts.into_iter().filter(|&(_, count)| count > size_of::<Pair>());
        let Some((pair, _)) = worthwhile.max_by_key(|&(_, count)| count) else { break };
        for codes in records.iter_mut() {
            while let Some(at) = codes.windows(2).position(|found| found == pair) {
                codes.splice(at..at + 2, [code]);
            }
        }
        pairs.push(pair);
    }
    pairs
}

pub fn emit(asm: &mut Asm) {
    let (numbered, blank) = (numbered(), Snake::new(""));
    // A snake may be on both ladders.
    let by_name = numbered.iter().chain([&blank]).map(|snake| (snake.name(), snake));
    let snakes: BTreeMap<_, _> = by_name.collect();
    let mut records: Vec<_> = snakes.values().copied().map(codes).collect();
    let pairs = pair_up(&mut records);
    let label = |snake: &Snake| format!("packed_{}", snake.name().to_lowercase());
    z80! {
        data {
            built_ins: words numbered.iter().map(label)
            for (snake, codes) in snakes.values().zip(&records) {
                {label(snake)}: bytes codes : db END
            }
        }

        /// Writes the record of a snake with no name and no cards.
        /// Takes:    DE = where to write
        /// Destroys: AF, B, DE, HL
        proc unpack_blank
            ld hl,{label(&blank)}
            jump unpack

        /// Writes a built-in snake's record, without its checksum.
        /// Takes:    A = the snake's number; DE = where to write
        /// Destroys: AF, B, DE, HL
        proc unpack_built_in
            ld hl,built_ins : call index_word
            falls_into unpack

        /// Takes:    HL = a packed record; DE = where to write
        /// Destroys: AF, B, DE, HL
        proc unpack
            ld a,(hl) : inc hl
            cp END : ret z
            call .code
            jump unpack

        /// Takes:    A = a code; DE = where to write
        /// Gives:    DE past what it stands for
        /// Destroys: AF, B
        proc .code
            cp END
            if c {
                ld (de),a : inc de
                ret
            }
            cp FIRST_PAIR
            if c {
                sub END : ld b,a
                xor a
                ex de,hl : call fill : ex de,hl
                ret
            }
            push hl
            sub FIRST_PAIR
            ld hl,.pairs : call index_word
            ld a,l : call .code
            ld a,h
            pop hl
            jump .code

        data {
            .pairs: bytes pairs.as_flattened()
        }
    }
}
