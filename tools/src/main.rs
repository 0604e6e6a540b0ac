use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Parser;
use clap::builder::PossibleValuesParser;
use tools::asm::Density;
use tools::generated::{PARTS, project_root};

/// Rewrites roms/ and tapes/
#[derive(Parser)]
struct Args {
    /// Only these parts
    #[arg(value_parser = PossibleValuesParser::new(PARTS.iter().map(|part| part.0)))]
    parts: Vec<String>,
    /// Also write each program's listing, symbol table and source map (SLD) into this folder
    #[arg(long, value_name = "DIR")]
    listings: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let wanted = |name: &str| args.parts.is_empty() || args.parts.iter().any(|part| part == name);
    let mut listed = Vec::new();
    for (name, generate) in PARTS.iter().filter(|part| wanted(part.0)) {
        let output = generate().with_context(|| format!("{name} does not build"))?;
        for (path, contents) in &output.files {
            write_if_changed(&project_root().join(path), contents)?;
            println!("{path}: {} bytes", contents.len());
        }
        let Some(folder) = &args.listings else { continue };
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        for (name, program) in output.programs {
            let symbols = program.symbol_file(program.symbols().map(|(label, _)| label));
            write_if_changed(&folder.join(format!("{name}.lst")), program.listing().as_bytes())?;
            write_if_changed(&folder.join(format!("{name}.sym")), symbols.as_bytes())?;
            write_if_changed(&folder.join(format!("{name}.sld")), program.sld().as_bytes())?;
            listed.push(program);
        }
    }
    if !listed.is_empty() {
        let Density { instructions, crowded } = Density::of(&listed);
        println!("listed {instructions} instructions, {crowded} of them on lines of four or more");
    }
    Ok(())
}

/// An untouched file spares the root crate, which embeds it, a rebuild.
fn write_if_changed(path: &Path, contents: &[u8]) -> anyhow::Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    fs::write(path, contents).with_context(|| format!("{} cannot be written", path.display()))
}
