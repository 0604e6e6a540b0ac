//! Errors, listings and the source map all lead back to the Rust line.

use tools::asm::*;

use crate::{assemble, fault, quote};

fn load(asm: &mut Asm, address: Expr) {
    z80! {
        ld hl,{address}
        ld a,(hl)
    }
}

#[test]
fn a_misspelt_label_is_reported_where_it_is_written() {
    let target = sym("elsewhere");
    let fault = fault(|asm| {
        z80! {
            call prnit
            ld a,(ix+1) : ld hl,(tabel+1)
            load countr
            jump {target}
        }
    });
    let expected = [
        "[call prnit] there is no label prnit",
        "[ld a,(ix+1) : ld hl,(tabel+1)] there is no label tabel",
        "[load countr] there is no label countr",
        "[let target = sym(\"elsewhere\");] there is no label elsewhere",
    ];
    assert_eq!(fault, expected.join("\n"));
}

fn sample() -> Program {
    assemble(|asm| {
        z80! {
            start:
                xor a
                load start
                push af : push bc : push de : push hl
                for _ in 0..8 { ldi }
        }
    })
    .unwrap()
}

#[test]
fn the_listing_gives_each_instructions_file_and_line() {
    let listing = sample().listing();
    let row = |text: &str| {
        let row = listing.lines().find(|row| row.contains(text)).unwrap();
        let (file, line) = row.split_once("; ").unwrap().1.split_once(':').unwrap();
        (row[..4].to_owned(), quote(file, line.parse().unwrap()))
    };
    assert_eq!(row("xor a"), ("8000".into(), "xor a".into()));
    assert_eq!(row("ld a,(hl)"), ("8004".into(), "load start".into()));
}

#[test]
fn the_source_map_is_sld() {
    let sld = sample().sld();
    let records: Vec<Vec<_>> = sld.lines().skip(1).map(|line| line.split('|').collect()).collect();
    let described = |record: &Vec<&str>| {
        format!("{} {}", record[2..].join("|"), quote(record[0], record[1].parse().unwrap()))
    };
    assert!(sld.starts_with("|SLD.data.version|1\n"));
    assert_eq!(records[0][6], "Z");
    assert_eq!(described(&records[1]), "|0|2|32768|L|,start, start:");
    assert_eq!(described(&records[2]), "|0|2|32768|T| xor a");
    assert_eq!(described(&records[3]), "|0|2|32769|T| load start");
}

#[test]
fn density_counts_instructions_as_they_are_written() {
    assert_eq!(Density::of([&sample()]), Density { instructions: 7, crowded: 4 });
}
