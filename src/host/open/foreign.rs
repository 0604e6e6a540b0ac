//! Names the files that we do not open, so that a refusal can say what to do instead.

const FOR_DSK: &str = "look for a TAP, or run its CP/M programs with `zxsnake cpm`";
const LOOK_FOR_SNAPSHOT: &str = "look for a .z80, an SZX or an SNA";

const SPECTRUM_SIGNATURES: [(&[u8], &str, &str); 5] = [
    (b"MV - CPC", "a DSK image for the +3", FOR_DSK),
    (b"EXTENDED CPC", "a DSK image for the +3", FOR_DSK),
    (b"ZXST", "an SZX snapshot of an unknown version", LOOK_FOR_SNAPSHOT),
    (b"RZX!", "an RZX recording of an unknown version", LOOK_FOR_SNAPSHOT),
    (b"ZXAYEMUL", "an AY music file", "use a music player"),
];

const HOST_SIGNATURES: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", "a zip within a zip; unpack it first"),
    (b"Rar!\x1A", "a RAR archive; unpack it first"),
    (b"7z\xBC\xAF", "a 7-Zip archive; unpack it first"),
    (b"\x1F\x8B\x08", "a gzip within an archive; unpack it first"),
    (b"BZh", "a bzip2 archive; unpack it first"),
    (b"\x89PNG", "a PNG picture, not a disk, tape or snapshot"),
    (b"GIF8", "a GIF picture, not a disk, tape or snapshot"),
    (b"\xFF\xD8\xFF", "a JPEG picture, not a disk, tape or snapshot"),
    (b"%PDF", "a PDF document, not a disk, tape or snapshot"),
    (b"RIFF", "a sound recording; look for a TAP"),
];

/// What a failed download leaves. No format of ours is text throughout.
pub fn text(bytes: &[u8]) -> Option<&'static str> {
    if !bytes.iter().all(|&byte| byte >= b' ' || byte.is_ascii_whitespace()) {
        return None;
    }
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase();
    Some(if bytes.is_empty() {
        "is empty; get another copy"
    } else if ["<!doctype", "<html", "<head", "<body", "<?xml"]
        .iter()
        .any(|tag| start.contains(tag))
    {
        "is a web page (HTML), not a disk, tape or snapshot; download the file itself"
    } else if start.starts_with("version https://git-lfs") {
        "is a Git LFS pointer; download the file itself"
    } else if std::str::from_utf8(bytes).is_ok() {
        "is text, not a disk, tape or snapshot"
    } else {
        return None;
    })
}

pub fn spectrum_format(bytes: &[u8]) -> Option<String> {
    let known = SPECTRUM_SIGNATURES.iter().find(|known| bytes.starts_with(known.0));
    let (what, advice) = match known {
        Some(&(_, what, advice)) => (what, advice),
        None if is_zxzip(bytes) => ("a ZXZip archive", "unpack it on a Spectrum"),
        None => return None,
    };
    Some(format!("is {what}, which zxsnake does not open; {advice}"))
}

/// ZXZip has no signature. Each member has a catalogue entry's 14 bytes, its packed length, a
/// CRC, a method from 0 to 3 and a flag, and the members fill the file to within a sector.
fn is_zxzip(mut bytes: &[u8]) -> bool {
    let mut members = 0;
    while let Some((header, rest)) = bytes.split_first_chunk::<22>() {
        let packed = usize::from(u16::from_le_bytes([header[14], header[15]]));
        let named = header[..9].iter().all(|byte| (b' '..=b'~').contains(byte));
        if !named || header[20] > 3 || packed > rest.len() {
            break;
        }
        (bytes, members) = (&rest[packed..], members + 1);
    }
    members > 0 && bytes.len() < 256
}

pub fn host_format(bytes: &[u8]) -> Option<String> {
    let known = HOST_SIGNATURES.iter().find(|known| bytes.starts_with(known.0))?;
    Some(format!("is {}", known.1))
}
