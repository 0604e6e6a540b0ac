//! The ways that a disk or its files are kept on a host, and how they are told apart.
//!
//! TRD holds sectors, and SCL and Hobeta hold files. FDI and TD0 list the sectors of each track,
//! UDI has its bytes, and HFE its flux changes.

mod fdi;
mod hfe;
mod scl;
mod td0;
mod td0_packing;
#[cfg(test)]
mod tests;
mod trd;
mod udi;

use self::trd::{begins_like_trd, is_trd, is_whole_trd};
use super::catalogue::system;
use super::image::{BLANK_SECTOR, locate};
use super::{Flaw, Geometry, Image, Record, SECTORS_PER_TRACK};

const SIGNATURES: [(&[u8], Format); 8] = [
    (b"FDI\0", Format::Fdi),
    (b"FDI\x01", Format::Fdi),
    (b"UDI!", Format::Udi),
    (b"udi!", Format::Udi),
    (b"TD\0", Format::Td0),
    (b"td\0", Format::Td0),
    (b"HXCPICFE", Format::Hfe),
    (b"HXCHFEV3", Format::Hfe),
];

/// A disk, and what is wrong with the file that it came from.
type Outcome = Result<(Image, Vec<Flaw>), ParseError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Every sector, in logical order.
    Trd,
    /// The files alone.
    Scl,
    /// One file.
    Hobeta,
    /// The sectors of each track, with their IDs.
    Fdi,
    /// The bytes of each track.
    Udi,
    /// As FDI, made by Teledisk. It is never written.
    Td0,
    /// The flux changes of each track, for a floppy emulator.
    Hfe,
}

impl Format {
    /// Tells the format from the content. A TRD has no signature, so this is its best guess.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(scl::SCL_SIGNATURE) && !(is_whole_trd(bytes) && begins_like_trd(bytes))
        {
            Some(Self::Scl)
        } else if scl::is_hobeta(bytes) {
            Some(Self::Hobeta)
        } else {
            // A TRD begins with a file's name, which can spell a signature.
            let signed = SIGNATURES.iter().find(|known| bytes.starts_with(known.0));
            let signed = signed.filter(|_| !(begins_like_trd(bytes) && is_trd(bytes)));
            signed.map(|known| known.1).or_else(|| is_trd(bytes).then_some(Self::Trd))
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Trd => "TRD",
            Self::Scl => "SCL",
            Self::Hobeta => "Hobeta",
            Self::Fdi => "FDI",
            Self::Udi => "UDI",
            Self::Td0 => "TD0",
            Self::Hfe => "HFE",
        }
    }

    pub(crate) fn holds_tracks(self) -> bool {
        !matches!(self, Self::Trd | Self::Scl | Self::Hobeta)
    }

    /// Whether [`Image::to_bytes`] writes it.
    pub(crate) fn is_writable(self) -> bool {
        !matches!(self, Self::Hobeta | Self::Td0)
    }

    /// Whether a file of this format is marked as a write-protected disk.
    pub(crate) fn is_protected(self, bytes: &[u8]) -> bool {
        match self {
            Self::Fdi => bytes.get(fdi::WRITE_PROTECTED).is_some_and(|&flag| flag != 0),
            Self::Hfe => bytes.get(hfe::WRITE_ALLOWED) == Some(&0),
            _ => false,
        }
    }

    fn damaged(self, cause: &'static str) -> ParseError {
        ParseError::Damaged { format: self.name(), cause }
    }

    fn unsupported(self, what: &'static str) -> ParseError {
        ParseError::Unsupported { format: self.name(), what }
    }

    /// The disk that a header announces.
    fn unformatted(self, cylinders: usize, sides: usize) -> Result<Image, ParseError> {
        match (u8::try_from(cylinders), sides) {
            (Ok(cylinders @ 1..), 1 | 2) => {
                Ok(Image::unformatted(Geometry { cylinders, sides: sides as u8 }))
            }
            _ => Err(self.damaged("no disk has its number of cylinders or sides")),
        }
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    #[error("is not a TRD, SCL, Hobeta, FDI, UDI, TD0 or HFE file")]
    Unrecognised,
    #[error("is a TRD that ends after {0} bytes, before its system sector; get a whole copy")]
    TrdCutShort(usize),
    #[error("is an SCL that ends within its list of files; get a whole copy")]
    SclCutShort,
    #[error("is an SCL of {files} files and {sectors} sectors, more than a TR-DOS disk holds")]
    SclTooLarge { files: usize, sectors: usize },
    #[error("is longer than any TR-DOS disk")]
    TrdTooLarge,
    #[error("is a damaged {format} image: {cause}; get another copy")]
    Damaged { format: &'static str, cause: &'static str },
    #[error(
        "is in {format} format, but {what}, which zxsnake does not read; look for another copy"
    )]
    Unsupported { format: &'static str, what: &'static str },
}

/// Why a disk cannot be written in a format. It reads on from the name of a file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CannotHold {
    #[error("the {format} format cannot hold what is on cylinder {cylinder}, side {side}")]
    Track { format: &'static str, cylinder: u8, side: u8 },
    #[error("cylinder {0}, side {1} lacks the TR-DOS sectors that would have to be written")]
    MissingSector(u8, u8),
    #[error("the {0} format cannot hold this disk")]
    Disk(&'static str),
}

/// The causes of damage that the formats share.
const HEADER_CUT_SHORT: &str = "it ends within its header";
const TRACK_TOO_LONG: &str = "a track has more than any disk holds";

#[derive(Clone, Debug)]
pub struct Parsed {
    pub image: Image,
    pub format: Format,
    /// Damage to the host's file, worth a warning. [`Image::check`] finds that within the disk.
    pub flaws: Vec<Flaw>,
}

/// Reads any of the formats. An SCL's or a Hobeta's files go onto a blank disk.
pub fn parse(bytes: &[u8]) -> Result<Parsed, ParseError> {
    let Some(format) = Format::of(bytes) else {
        let cut = bytes.len() < trd::SYSTEM_SECTOR_END && begins_like_trd(bytes);
        return Err(if cut {
            ParseError::TrdCutShort(bytes.len())
        } else {
            ParseError::Unrecognised
        });
    };
    let (image, flaws) = match format {
        Format::Trd => trd::parse(bytes),
        Format::Scl => scl::parse_scl(bytes),
        Format::Hobeta => scl::parse_hobeta(bytes),
        Format::Fdi => fdi::parse(bytes),
        Format::Udi => udi::parse(bytes),
        Format::Td0 => td0::parse(bytes),
        Format::Hfe => hfe::parse(bytes),
    }?;
    Ok(Parsed { image, format, flaws })
}

/// Names the files that reach past the first `present` logical sectors.
fn incomplete_files(image: &Image, present: usize) -> Option<Flaw> {
    let cut =
        image.files().into_iter().filter(|file| file.sectors > 0 && file.extent().end > present);
    let names: Vec<_> = cut.map(|file| file.full_name()).collect();
    (!names.is_empty()).then_some(Flaw::Incomplete(names))
}

fn checksum_flaw(stored: u32, computed: u32) -> Option<Flaw> {
    (stored != computed).then_some(Flaw::Checksum { stored, computed })
}

fn cut_short(cylinder: u8) -> Flaw {
    Flaw::Tracks(format!("the image is cut short, so data is missing from cylinder {cylinder} on"))
}

fn single_density(tracks: usize) -> Option<Flaw> {
    let tracks = (tracks > 0).then(|| crate::text::counted(tracks, "track"))?;
    Some(Flaw::Tracks(format!("single density is not emulated, so it is left out of {tracks}")))
}

/// Takes bytes from the front of `rest`, if it has as many.
fn take<'a>(rest: &mut &'a [u8], count: usize) -> Option<&'a [u8]> {
    rest.split_off(..count)
}

fn take_array<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    take(rest, N)?.try_into().ok()
}

fn take_word(rest: &mut &[u8]) -> Option<usize> {
    take_array(rest).map(|word| u16::from_le_bytes(word).into())
}

impl Image {
    /// The disk as a file. Unlike [`to_trd`](Self::to_trd), it refuses to leave sectors out.
    pub(crate) fn to_bytes(&self, format: Format) -> Result<Vec<u8>, CannotHold> {
        let is_stray =
            |&(c, side): &_| self.surface(c, side).is_some_and(|it| it.has_stray_edits());
        if let Some((cylinder, side)) = self.places().find(is_stray) {
            return Err(CannotHold::MissingSector(cylinder, side));
        }
        match format {
            Format::Trd => match self.first_track_beyond_trd() {
                Some((cylinder, side)) => Err(CannotHold::Track { format: "TRD", cylinder, side }),
                None => Ok(self.to_trd()),
            },
            Format::Scl if self.fits_in_scl() => Ok(self.to_scl()),
            Format::Fdi => fdi::write(self),
            Format::Udi => Ok(self.to_udi()),
            Format::Hfe => Ok(hfe::write(self)),
            Format::Scl | Format::Hobeta | Format::Td0 => Err(CannotHold::Disk(format.name())),
        }
    }

    /// A TRD if that loses nothing, and otherwise a UDI.
    pub(crate) fn to_fitting_format(&self) -> (Format, Vec<u8>) {
        if self.has_layout() || self.first_track_beyond_trd().is_some() {
            (Format::Udi, self.to_udi())
        } else {
            (Format::Trd, self.to_trd())
        }
    }

    /// To see whether there is a second side, FORMAT gives track 1 blank sectors with another
    /// cylinder's IDs, and on a one-sided disk it leaves them there. Those are no loss.
    fn first_track_beyond_trd(&self) -> Option<(u8, u8)> {
        let is_blank = |record: &Record| {
            record.data.as_ref().is_some_and(|data| data.bytes == BLANK_SECTOR && !data.deleted)
        };
        let is_probe = |records: Vec<Record>| {
            records.len() == SECTORS_PER_TRACK && records.iter().all(is_blank)
        };
        let is_loss = |&place: &_| place != (0, 1) || !is_probe(self.track(0, 1).records());
        self.irregular_tracks().into_iter().find(is_loss)
    }

    /// Whether track 0 has the sectors in which TR-DOS looks for a catalogue. On a protected disk
    /// it may have others, which take over when TR-DOS reads them.
    pub(crate) fn has_catalogue_sectors(&self) -> bool {
        [0, system::SECTOR].into_iter().all(|index| self.sector(0, 0, index as u8).is_some())
    }

    /// Names the files that lie on sectors which their tracks lack, or which have a wrong CRC.
    pub(crate) fn unreadable_files(&self) -> Option<Flaw> {
        let is_unreadable = |number| {
            locate(number, self.logical_sides()).is_some_and(|(cylinder, side, index)| {
                self.surface(cylinder, side).is_some_and(|it| !it.is_sound(index.into()))
            })
        };
        let files = self.files().into_iter().filter(|file| file.extent().any(is_unreadable));
        let names = files.map(|file| file.full_name()).collect::<Vec<_>>().join(", ");
        let cause = "these files lie on sectors that are damaged, or not TR-DOS's own";
        (!names.is_empty()).then(|| Flaw::Tracks(format!("{cause}: {names}")))
    }
}
