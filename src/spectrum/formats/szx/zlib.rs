//! The compression of an SZX's parts.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::layout::damaged;
use crate::spectrum::formats::FormatError;

/// What all the parts of one file may come to.
const MOST_IN_ALL: usize = 64 << 20;
const TOO_LARGE: &str = "it unpacks to more than any machine holds";

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("a vector takes any write")
}

#[derive(Default)]
pub struct Unpacker {
    pub total: usize,
}

impl Unpacker {
    /// Counts what a part has become once it was read.
    pub fn charge(&mut self, bytes: usize) -> Result<(), FormatError> {
        self.total = self.total.saturating_add(bytes).min(MOST_IN_ALL);
        if self.total == MOST_IN_ALL { Err(damaged(TOO_LARGE)) } else { Ok(()) }
    }

    pub fn unpack(
        &mut self,
        stored: &[u8],
        is_compressed: bool,
        most: usize,
    ) -> Result<Vec<u8>, FormatError> {
        let most = most.min(MOST_IN_ALL - self.total);
        let source: Box<dyn Read> =
            if is_compressed { Box::new(ZlibDecoder::new(stored)) } else { Box::new(stored) };
        let mut bytes = Vec::new();
        let read = source.take(most as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|_| damaged("a part of it cannot be unpacked"))?;
        if bytes.len() > most {
            return Err(damaged(TOO_LARGE));
        }
        self.total += bytes.len();
        Ok(bytes)
    }
}
