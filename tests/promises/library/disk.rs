use zxsnake::disk::*;

use super::*;

const _: fn(CatalogueError) = |value| match value {
    CatalogueError::BadName(f0) => keep::<(String,)>((f0,)),
    CatalogueError::FileTooLarge(f0) => keep::<(usize,)>((f0,)),
    CatalogueError::Exists(f0) => keep::<(String,)>((f0,)),
    CatalogueError::DiskFull { needed, free } => keep::<(usize, usize)>((needed, free)),
    CatalogueError::CatalogueFull | CatalogueError::NotFormatted => (),
    _ => (),
};
implements!(CatalogueError: Send + Sync + Eq + Error);

const _: fn(Entry) =
    |Entry { index, name, kind, start, length, sectors, first_sector, first_track, .. }| {
        keep::<(usize, Name, u8, u16, u16, u8, u8, u8)>((
            index,
            name,
            kind,
            start,
            length,
            sectors,
            first_sector,
            first_track,
        ))
    };
const _: fn(&Entry) -> bool = Entry::is_deleted;
const _: fn(&Entry) -> String = Entry::full_name;
const _: fn(&Entry) -> Range<usize> = Entry::extent;
implements!(Entry: Send + Sync + Copy + Debug + Eq);

const _: fn(Start) = |value| match value {
    Start::Run(f0) => keep::<(Entry,)>((f0,)),
    Start::Choose(f0) => keep::<(Vec<Entry>,)>((f0,)),
    Start::Boot | Start::Catalogue => (),
};
implements!(Start: Send + Sync + Clone + Debug + Eq);

const _: fn(Flaw) = |value| match value {
    Flaw::Incomplete(f0) => keep::<(Vec<String>,)>((f0,)),
    Flaw::Checksum { stored, computed } => keep::<(u32, u32)>((stored, computed)),
    Flaw::DiskType(f0) => keep::<(u8,)>((f0,)),
    Flaw::EntryCount { stated, actual } => keep::<(usize, usize)>((stated, actual)),
    Flaw::DeletedCount { stated, actual } => keep::<(usize, usize)>((stated, actual)),
    Flaw::FreeCount { stated, actual } => keep::<(usize, usize)>((stated, actual)),
    Flaw::FirstFree { track, sector } => keep::<(usize, usize)>((track, sector)),
    Flaw::Overlap(f0, f1) => keep::<(String, String)>((f0, f1)),
    Flaw::OnFirstTrack(f0) => keep::<(String,)>((f0,)),
    Flaw::FirstSector(f0, f1) => keep::<(String, u8)>((f0, f1)),
    Flaw::OutOfReach(f0) => keep::<(String,)>((f0,)),
    Flaw::NoChecksum | Flaw::NotFormatted => (),
    _ => (),
};
const _: fn(&Flaw) -> &'static str = Flaw::code;
implements!(Flaw: Send + Sync + Clone + Eq + Error);

const _: fn(File) = |File { name, kind, start, length, .. }| {
    keep::<(Name, u8, u16, u16)>((name, kind, start, length))
};
const _: fn(&str, u8, u16, &[u8]) -> Result<File, CatalogueError> = File::new;
const _: fn(&str, u16, &[u8]) -> Result<File, CatalogueError> = File::code;
const _: fn(&str, &[u8], Option<u16>) -> Result<File, CatalogueError> = File::basic;
const _: fn(&File) -> u8 = File::sectors;
const _: fn(&File) -> &[u8] = File::data;
const _: fn(&File) -> &[u8] = File::contents;
const _: fn(&File) -> Option<u16> = File::autostart;
const _: fn(&File) -> String = File::full_name;
const _: fn(&File) -> Vec<u8> = File::to_hobeta;
implements!(File: Send + Sync + Clone + Debug + Eq);

const _: fn(Name) = |Name(f0)| keep::<([u8; 8],)>((f0,));
const _: Name = Name::BOOT;
const _: fn(&str) -> Result<Name, CatalogueError> = Name::new;
const _: fn(&Name) -> &[u8] = Name::trimmed;
implements!(Name: Send + Sync + Copy + Eq + Hash + Display + Debug);

const _: fn(Format) = |value| match value {
    Format::Trd | Format::Scl | Format::Hobeta => (),
    _ => (),
};
const _: fn(&[u8]) -> Option<Format> = Format::of;
const _: fn(Format) -> &'static str = Format::name;
implements!(Format: Send + Sync + Copy + Debug + Eq);

const _: fn(ParseError) = |value| match value {
    ParseError::TrdCutShort(f0) => keep::<(usize,)>((f0,)),
    ParseError::SclTooLarge { files, sectors } => keep::<(usize, usize)>((files, sectors)),
    ParseError::Unrecognised | ParseError::SclCutShort | ParseError::TrdTooLarge => (),
    _ => (),
};
implements!(ParseError: Send + Sync + Eq + Error);

const _: fn(Parsed) =
    |Parsed { image, format, flaws }| keep::<(Image, Format, Vec<Flaw>)>((image, format, flaws));
implements!(Parsed: Send + Sync + Clone + Debug);
const _: fn(&[u8]) -> Result<Parsed, ParseError> = parse;

const _: fn(Geometry) = |Geometry { cylinders, sides }| keep::<(u8, u8)>((cylinders, sides));
const _: Geometry = Geometry::STANDARD;
const _: fn(Geometry) -> usize = Geometry::sectors;
implements!(Geometry: Send + Sync + Copy + Debug + Eq);

const _: fn(Geometry, Name) -> Image = Image::blank;
const _: fn(&Image) -> Name = Image::label;
const _: fn(&Image) -> u16 = Image::free_sectors;
const _: fn(&Image) -> Vec<Entry> = Image::catalogue;
const _: fn(&Image) -> Vec<Entry> = Image::files;
const _: fn(&Image, &str, u8) -> Option<Entry> = Image::find;
const _: fn(&Image, &Entry) -> File = Image::read;
const _: fn(&Image) -> Start = Image::start;
const _: fn(&mut Image, &File) -> Result<Entry, CatalogueError> = Image::add;
const _: fn(&mut Image, &File) -> Result<Entry, CatalogueError> = Image::put;
const _: fn(&mut Image, &File) -> Result<Entry, CatalogueError> = Image::append;
const _: fn(&mut Image, &Entry) = Image::remove;
const _: fn(&Image) -> Vec<Flaw> = Image::check;
const _: fn(&Image) -> usize = Image::sectors_outside_files;
const _: fn(&Image) -> Vec<u8> = Image::to_trd;
const _: fn(&Image) -> Vec<u8> = Image::to_scl;
const _: fn(Geometry) -> Image = Image::zeroed;
const _: fn(&Image) -> Geometry = Image::geometry;
const _: fn(&Image, u8, u8, u8) -> Option<&Sector> = Image::sector;
const _: fn(&mut Image, u8, u8, u8) -> Option<&mut Sector> = Image::sector_mut;
const _: fn(&Image, usize) -> Option<&Sector> = Image::logical_sector;
const _: fn(&mut Image, usize) -> Option<&mut Sector> = Image::logical_sector_mut;
implements!(Image: Send + Sync + Clone + Eq + Debug);
const _: () = assert!(MAX_CYLINDERS == 86u8);
const _: () = assert!(SECTOR_SIZE == 256usize);
const _: () = assert!(SECTORS_PER_TRACK == 16usize);
const _: fn(Sector) -> [u8; 256] = |same| same;
