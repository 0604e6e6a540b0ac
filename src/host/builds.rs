//! What a programmer's tools make, and no Spectrum could load: bare machine code, and BASIC as
//! text. Each is loaded unseen as its user would load it, and comes back as a snapshot.

use std::path::Path;

use anyhow::{Context, ensure};

use super::files::{has_extension, read_limited};
use super::text;
use crate::spectrum::{
    Machine, Model, SCREEN_ADDRESS as SCREEN, SCREEN_SIZE, Snapshot, Tape, basic,
};

const MOST_BASIC_TEXT: usize = 1 << 20;
/// Enough to start, type a line and load.
const MOST_FRAMES: u32 = 600;
/// Below this, CLEAR would leave BASIC no room to call the code.
const LOWEST_ABOVE_BASIC: u16 = 24_000;
/// Just after the interrupt, so that a program has a whole frame before its first.
const START_OF_FRAME: u32 = 64;

/// Where bare machine code goes.
#[derive(Clone, Copy)]
pub struct Placement {
    pub origin: u16,
    pub entry: u16,
}

/// The machine as the program in `path` begins, if that is code with a placement or BASIC text.
pub fn start(
    path: &Path,
    placement: Option<Placement>,
    model: Model,
) -> anyhow::Result<Option<Snapshot>> {
    let name = || path.display().to_string();
    let snapshot = match placement {
        Some(placement) => {
            let code = read_limited(path, 0x10000, "a Spectrum's memory")?;
            start_code(&code, placement, model).with_context(name)?
        }
        None if has_extension(path, "bas") => {
            let bytes = read_limited(path, MOST_BASIC_TEXT, "a BASIC program")?;
            start_basic(&text::decode(&bytes), model).with_context(name)?
        }
        None => return Ok(None),
    };
    Ok(Some(Snapshot { frame_position: START_OF_FRAME, ..snapshot }))
}

/// As after `CLEAR` and `RANDOMIZE USR`, so that the ROM's routines work and RET leads to BASIC. A
/// 128K is in 48 BASIC, and free to page.
fn start_code(
    code: &[u8],
    Placement { origin, entry }: Placement,
    model: Model,
) -> anyhow::Result<Snapshot> {
    let (length, end) = (code.len(), usize::from(origin) + code.len());
    ensure!(length > 0, "is empty");
    ensure!(origin >= SCREEN, "cannot go at {origin}, in the ROM; --org must be 16384 or more");
    ensure!(
        end <= 0x10000,
        "has {length} bytes, and from --org {origin} there is room for {}",
        0x10000 - usize::from(origin)
    );
    let mut machine = Machine::bare(model);
    machine.reset_into_48_basic();
    // BASIC's stack goes below the code, or stays at the top if there is no room there.
    let clear =
        if origin >= LOWEST_ABOVE_BASIC { format!("CLEAR {}:", origin - 1) } else { "CLS:".into() };
    machine.type_text(&format!("{clear}RANDOMIZE USR {SCREEN}\n"))?;
    machine.run_until(SCREEN, MOST_FRAMES).context("cannot be started")?;
    let mut snapshot = machine.snapshot();
    snapshot.poke(origin, code);
    (snapshot.registers.pc, snapshot.registers.bc) = (entry, entry);
    Ok(snapshot)
}

/// From a tape, which runs it from its first line unless it names another.
fn start_basic(source: &str, model: Model) -> anyhow::Result<Snapshot> {
    const AFTER_A_BLOCK: u16 = 0x053F;
    /// The system variables with the next place to print at, and what CLS leaves in them.
    const PRINT_POSITION: [(u16, [u8; 2]); 2] =
        [(23_684, SCREEN.to_le_bytes()), (23_688, [33, 24])];
    let program = basic::tokenise(source)?;
    ensure!(!program.lines.is_empty(), "has no lines of BASIC");
    let body = [&program.lines[..], &program.variables].concat();
    let words = [body.len(), program.autostart.unwrap_or(0).into(), program.lines.len()];
    let header = [0]
        .iter()
        .chain(b"program   ")
        .copied()
        .chain(words.into_iter().flat_map(|it| (it as u16).to_le_bytes()));
    let block = |flag: u8, bytes: Vec<u8>| {
        [&[flag], &bytes[..], &[bytes.iter().fold(flag, |sum, byte| sum ^ byte)]].concat()
    };
    let too_large = format!("takes {} bytes, more than BASIC has room for", body.len());

    let mut machine = Machine::bare(model);
    machine.insert_tape(Tape { blocks: vec![block(0x00, header.collect()), block(0xFF, body)] });
    machine.autoload_tape();
    (0..2)
        .try_for_each(|_| machine.run_until(AFTER_A_BLOCK, MOST_FRAMES))
        .ok()
        .context(too_large)?;
    // RUN would have cleared the tape's "Program:" away.
    let mut snapshot = machine.snapshot();
    snapshot.poke(SCREEN, &[0; SCREEN_SIZE / 9 * 8]);
    PRINT_POSITION.iter().for_each(|(address, bytes)| snapshot.poke(*address, bytes));
    Ok(snapshot)
}
