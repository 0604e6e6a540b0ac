//! Screenshots and sound recordings.

use std::fs::File;
use std::io::{BufWriter, Read};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::session::SOUND_RATE;
use crate::spectrum::{Picture, StereoSample};

/// The picture with its border, pixel for pixel.
pub fn png(picture: &Picture) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, Picture::WIDTH as u32, Picture::HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.to_rgb())?;
    writer.finish()?;
    Ok(bytes)
}

/// A 16-bit stereo WAV file. It is written as the sound comes, so a long one takes no memory.
pub struct Wav {
    path: PathBuf,
    writer: hound::WavWriter<BufWriter<File>>,
}

impl Wav {
    /// The format counts its bytes in 32 bits.
    const MOST_SAMPLES: u32 = 6 * 3600 * SOUND_RATE;

    pub fn create(path: &Path) -> anyhow::Result<Self> {
        // `--wav GAME.trd`, with the recording's name forgotten, must not wipe the disk.
        let mut magic = [0; 4];
        let has_contents = path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok();
        ensure!(
            !has_contents || magic == *b"RIFF",
            "{}: is there already, and is not a WAV; choose another name",
            path.display()
        );
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: SOUND_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let writer = hound::WavWriter::create(path, spec).map_err(|why| unwritable(path, &why))?;
        Ok(Self { path: path.to_owned(), writer })
    }

    pub fn write(&mut self, samples: &[StereoSample]) -> anyhow::Result<()> {
        let has_room = self.writer.duration() < Self::MOST_SAMPLES;
        ensure!(has_room, "{}: is full; a WAV holds six hours", self.path.display());
        let mut levels = samples.as_flattened().iter();
        let written = levels.try_for_each(|&level| self.writer.write_sample(level));
        written.map_err(|why| unwritable(&self.path, &why))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.writer.finalize().map_err(|why| unwritable(&self.path, &why))
    }
}

fn unwritable(path: &Path, why: &hound::Error) -> anyhow::Error {
    anyhow!("{}: cannot be written: {why}", path.display())
}
