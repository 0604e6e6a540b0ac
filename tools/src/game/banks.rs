//! How the 128K edition uses the other banks.
//!
//! Bank 0 stays at the top of memory, with the workspace and the shadow screen in it, so code that
//! draws cannot run from another bank. Most of it is therefore in *overlays*, which are kept in the
//! banks and copied to [`WINDOW`] when they are called. *Paged* code runs in its bank, and sees only
//! the memory below that.
//!
//! A procedure in either is called as any other is, and the assembler refuses any use of their data
//! from outside. It cannot see these rules.
//!
//! - No pointer into one overlay may be passed to a procedure of another.
//! - A procedure that is called from outside its overlay returns; it does not jump to `stay`,
//!   `answer` or `cancel`.
//! - An overlay's data and patches are as new after another overlay has been in the window.
//! - The interrupt uses no overlay, and nothing in bank 0.

use std::cmp::Reverse;

use anyhow::Context;
use zxsnake::snake::slots;

use crate::asm::*;
use crate::platform::hardware::{BASIC_48_PAGED, PAGED_MEMORY, PAGING};

use super::memory::{BANNER_SIZE, INTERRUPT_TABLE_128, WINDOW, WORKSPACE};

const BANK_SIZE: usize = 0x4000;
/// The banks that hold overlays. Paged code comes first in the first, which is uncontended.
const BANKS: [u8; 4] = [4, 6, 1, 3];
/// The end of the last is where the slots wait while the campaign borrows their place.
const ROOM: [usize; 4] = [BANK_SIZE, BANK_SIZE, BANK_SIZE, BANK_SIZE - slots::COPY_SIZE];
pub const PARKING_BANK: u8 = BANKS[3];
pub const PARKED_SLOTS: u16 = PAGED_MEMORY + ROOM[3] as u16;
/// How the names of the overlays begin that are not loaded at the start.
const LATER: &str = "campaign";
const PAGED_SEGMENT: &str = "paged";
/// The bank that `read_spare` and `write_spare` reach.
pub const SPARE_BANK: u8 = 7;
/// What is free in it.
pub const SPARE: u16 = PAGED_MEMORY;
pub const SPARE_SIZE: u16 = BANK_SIZE as u16 - BANNER_SIZE;
pub const KEPT_BANNER: u16 = SPARE + SPARE_SIZE;

/// In the directory: a segment's bank, its address there and its size.
const ENTRY_SIZE: usize = 5;
/// Bytes pass between two banks through a buffer of this size, which also keeps a notice.
const BUFFER_SIZE: usize = 64;

pub type Part = fn(&mut Asm);

/// The 128K edition.
pub struct Banked {
    pub program: Program,
    /// What must be in memory at the start, the resident code too.
    pub first: Vec<Piece>,
    /// The campaign, which the game reads when it is first opened.
    pub later: Vec<Piece>,
}

/// Whole sectors that lie together in memory.
pub struct Piece {
    pub bank: u8,
    pub address: u16,
    pub bytes: Vec<u8>,
}

impl Piece {
    pub fn new(bank: u8, address: u16, bytes: &[u8]) -> Self {
        let mut padded = vec![0; usize::from(address % 256)];
        padded.extend(bytes);
        padded.resize(padded.len().next_multiple_of(256), 0);
        Self { bank, address: address & 0xFF00, bytes: padded }
    }

    pub fn sectors(&self) -> usize {
        self.bytes.len() / 256
    }
}

pub fn is_128k(asm: &Asm) -> bool {
    asm.segment_number(PAGED_SEGMENT).is_some()
}

/// The macro for a call that the 48K edition leaves out.
pub fn call_in_128k(asm: &mut Asm, procedure: impl Value) {
    if is_128k(asm) {
        z80! { call {procedure} }
    }
}

fn emit_all<'a>(asm: &'a mut Asm, parts: &[Part]) -> &'a mut Asm {
    parts.iter().for_each(|part| part(asm));
    asm
}

/// Adds to the overlay of that name. The 48K edition has the parts in line.
#[track_caller]
pub fn overlay(asm: &mut Asm, name: &str, parts: &[Part]) {
    overlay_with(asm, name, |asm| _ = emit_all(asm, parts));
}

#[track_caller]
pub fn overlay_with(asm: &mut Asm, name: &str, part: impl FnOnce(&mut Asm)) {
    if !is_128k(asm) {
        return part(asm);
    }
    asm.segment(name, WINDOW.into()..INTERRUPT_TABLE_128.into(), "call_overlay", |asm| {
        part(asm);
        asm
    });
}

/// Adds to the paged code, which only the 128K edition has.
#[track_caller]
pub fn paged(asm: &mut Asm, parts: &[Part]) {
    let start = usize::from(PAGED_MEMORY);
    asm.segment(PAGED_SEGMENT, start..start + BANK_SIZE, "call_paged", |asm| emit_all(asm, parts));
}

/// Begins the 128K edition.
pub fn emit(asm: &mut Asm) {
    paged(asm, &[]);
    asm.common_area();
    z80! {
        variables {
            paged_bank:     ds 1
            wanted_overlay: ds 1                // the one that the running code needs, or 0
            loaded_overlay: ds 1
            bank_buffer:    ds BUFFER_SIZE
            kept_notice:    ds BUFFER_SIZE
        }
        require_at_most interrupt,PAGED_MEMORY-0x1000,"the interrupt's code"
    }
    gate(asm, "call_overlay", sym("wanted_overlay"), sym("load_overlay"), sym("load_overlay"));
    gate(asm, "call_paged", sym("paged_bank"), sym("page_code"), sym("page"));
    switching(asm);
    spare_bank(asm);
}

/// Ends the 128K edition: gives each segment a place in a bank, and notes it in the directory.
pub fn finish(mut asm: Asm) -> anyhow::Result<Banked> {
    tables(&mut asm);
    let mut program = asm.finish()?;
    let mut used = [0; BANKS.len()];
    let mut first = place(&mut program, &mut used, |name| !name.starts_with(LATER))?;
    let later = place(&mut program, &mut used, |name| name.starts_with(LATER))?;
    let mut list = Vec::new();
    for piece in &later {
        list.extend([piece.bank, piece.sectors() as u8, (piece.address >> 8) as u8]);
        list.extend(sums(&piece.bytes));
    }
    poke(&mut program, "later_pieces", 0, &list);
    first.push(Piece::new(0, program.origin, &program.bytes));
    Ok(Banked { program, first, later })
}

fn tables(asm: &mut Asm) {
    z80! {
        data {
            directory:    ds ENTRY_SIZE * asm.segment_count(),0
            // For each: its bank, its sectors, its first page and its two sums. A zero ends them.
            later_pieces: ds 5 * BANKS.len() + 1,0
            // Their first sector and track, from the loader. Track 0 once they are in memory.
            later_place:  dw 0
        }
        require_at_most code_end,WORKSPACE,"the end of the resident code"
    }
}

/// Puts the chosen segments in the banks, the largest first, after the bytes that are `used`.
fn place(
    program: &mut Program,
    used: &mut [usize; BANKS.len()],
    is_chosen: impl Fn(&str) -> bool,
) -> anyhow::Result<Vec<Piece>> {
    let numbered = program.segments.iter().enumerate();
    let mut chosen: Vec<_> = numbered.filter(|(_, segment)| is_chosen(&segment.name)).collect();
    chosen.sort_by_key(|(_, one)| (one.name != PAGED_SEGMENT, Reverse(one.bytes.len())));
    let (mut contents, mut entries) = (BANKS.map(|_| Vec::new()), Vec::new());
    for (index, SegmentImage { name, bytes, .. }) in chosen {
        let start = |bank: usize| used[bank] + contents[bank].len();
        let bank = (0..BANKS.len()).find(|&bank| start(bank) + bytes.len() <= ROOM[bank]);
        let bank = bank.with_context(|| format!("no bank has room for {name}"))?;
        let words = [usize::from(PAGED_MEMORY) + start(bank), bytes.len()];
        let words = words.map(|word| (word as u16).to_le_bytes());
        entries.push((index, [&[BANKS[bank]][..], words.as_flattened()].concat()));
        contents[bank].extend(bytes);
    }
    for (index, entry) in entries {
        poke(program, "directory", index * ENTRY_SIZE, &entry);
    }
    let mut pieces = Vec::new();
    for (bank, bytes) in contents.iter().enumerate().filter(|(_, bytes)| !bytes.is_empty()) {
        let piece = Piece::new(BANKS[bank], PAGED_MEMORY + used[bank] as u16, bytes);
        used[bank] += piece.bytes.len();
        pieces.push(piece);
    }
    Ok(pieces)
}

fn poke(program: &mut Program, label: &str, offset: usize, bytes: &[u8]) {
    let start = usize::from(program.address(label) - program.origin) + offset;
    program.bytes[start..][..bytes.len()].copy_from_slice(bytes);
}

/// What the game's `sum` gives.
fn sums(bytes: &[u8]) -> [u8; 2] {
    bytes.iter().fold([0_u8; 2], |[plain, running], &byte| {
        let plain = plain.wrapping_add(byte);
        [plain, running.wrapping_add(plain)]
    })
}

/// Keeps all on the stack, since the interrupt may pass through a gate that is in use.
///
/// `enter` takes the segment's number in A, and `restore` what the variable `state` held before.
fn gate(asm: &mut Asm, name: &str, state: Expr, enter: Expr, restore: Expr) {
    const SAVED_BYTES: u8 = 10;
    z80! {
        /// Calls the procedure that a stub names, with every register as it is.
        /// Destroys: everything
        proc {name}
            push hl : push hl                   // room for `.back` and the procedure
            push hl : push de : push af
            ld hl,SAVED_BYTES : add hl,sp
            ld e,(hl) : inc hl
            ld d,(hl)                           // DE = the stub's arguments
            ld a,({state}) : ld (hl),a          // which give their place to the state
            dec hl
            dec hl : ld (hl),high(.back)
            dec hl : ld (hl),low(.back)
            ld a,(de) : call {enter}
            inc de : inc de
            dec hl : ld a,(de) : ld (hl),a
            dec de
            dec hl : ld a,(de) : ld (hl),a
            pop af : pop de : pop hl
            ret                                 // into the procedure
        .back:
            ex (sp),hl                          // H = the state before
            push af
            ld a,h : call {restore}
            pop af : pop hl
            ret
    }
}

fn switching(asm: &mut Asm) {
    z80! {
        /// Destroys: AF
        proc page_code
            ld a,BANKS[0]
            falls_into page

        /// Takes:    A = a bank
        /// Destroys: AF
        proc page
            ld (paged_bank),a
            push bc
            or BASIC_48_PAGED
            ld bc,PAGING : out (c),a
            pop bc
            ret

        /// Takes:    A = an overlay, or 0 if any will do
        /// Destroys: AF
        proc load_overlay
            ld (wanted_overlay),a
            or a : ret z
            push hl
            ld hl,loaded_overlay : cp (hl)
            if nz {
                ld (hl),a
                push bc : push de
                call keep_notice
                ld hl,directory-ENTRY_SIZE
                ld de,ENTRY_SIZE
                ld a,(loaded_overlay)
                times a { add hl,de }
                ld a,(hl) : inc hl
                ld e,(hl) : inc hl
                ld d,(hl) : inc hl
                ld c,(hl) : inc hl
                ld b,(hl)
                call page
                ex de,hl
                ld de,WINDOW : ldir
                xor a : call page
                pop de : pop bc
            }
            pop hl
            ret

        /// A notice is often for the screen that comes after its overlay has gone.
        /// Destroys: AF, BC, DE, HL
        proc keep_notice
            ld hl,(notice)
            ld a,h : sub high(WINDOW)
            cp high(INTERRUPT_TABLE_128-WINDOW) : ret nc
            ld de,0 : ld (shown_hint),de        // another notice may have been shown from there
            ld de,kept_notice : ld (notice),de
            ld bc,BUFFER_SIZE : ldir
            ret
    }
}

fn spare_bank(asm: &mut Asm) {
    z80! {
        /// Takes:    HL = an address in the spare bank; DE = where to copy to; BC = how many bytes
        /// Gives:    HL and DE past them; BC = 0
        /// Destroys: AF
        proc read_spare
            ld a,SPARE_BANK
            falls_into read_bank

        /// Takes:    A = a bank; HL = an address in it; DE = where to copy to; BC = how many bytes
        /// Gives:    HL and DE past them; BC = 0
        /// Destroys: AF
        proc read_bank
            ld (copy_between_banks.from),a
            xor a
            jump copy_between_banks

        /// Takes:    HL = some bytes; DE = where in the spare bank to copy them; BC = how many
        /// Gives:    HL and DE past them; BC = 0
        /// Destroys: AF
        proc write_spare
            ld a,SPARE_BANK
            falls_into write_bank

        /// Takes:    HL = some bytes; DE = where to copy them; A = its bank; BC = how many
        /// Gives:    HL and DE past them; BC = 0
        /// Destroys: AF
        proc write_bank
            push af
            xor a : ld (copy_between_banks.from),a
            pop af
            falls_into copy_between_banks

        /// Takes:    HL = some bytes; DE = where to copy them; A = its bank; BC = how many
        /// Gives:    HL and DE past them; BC = 0
        /// Destroys: AF
        proc copy_between_banks
            ld (.to),a
        .next:
            ld a,b : or c : jump z,page         // A = bank 0
            push hl
            ld hl,0-BUFFER_SIZE : add hl,bc
            if c { ld bc,BUFFER_SIZE } else { ld hl,0 }
            ex (sp),hl                          // stacked: the bytes left after these
            push bc : push de
            ld a,0 : patch .from
            call page
            ld de,bank_buffer : ldir
            pop de : pop bc
            push hl
            ld a,0 : patch .to
            call page
            ld hl,bank_buffer : ldir
            pop hl : pop bc
            jump .next
    }
}
