//! Screenshots and sound recordings.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::program::Program;
use super::view::View;
use super::writing::{Kind, UserFile};
use super::{files, writing};
use crate::session::SOUND_RATE;
use crate::spectrum::{Picture, StereoSample};

/// The picture with its border, pixel for pixel.
pub fn png(picture: &Picture) -> anyhow::Result<Vec<u8>> {
    png_of(&View::from(picture))
}

fn png_of(view: &View) -> anyhow::Result<Vec<u8>> {
    let (mut bytes, (width, height)) = (Vec::new(), view.framing.size);
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(view.colours().collect::<Vec<_>>().as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// Saves the picture under a new name in `screenshots` in the data folder, and says where.
pub(super) fn take_screenshot(view: &View, program: &Program) -> anyhow::Result<String> {
    let path = keep("screenshots", &program.stem(), "png", &png_of(view)?)?;
    Ok(format!("Screenshot: {}", path.display()))
}

/// Saves something under a new name in a folder of the data folder.
pub fn keep(folder: &str, stem: &str, extension: &str, bytes: &[u8]) -> anyhow::Result<PathBuf> {
    let beside = files::data_folder()?.join(folder).join("-");
    writing::save_new(Some(&beside), stem, extension, bytes)
}

/// A 16-bit stereo WAV file. It is written as the sound comes, so a long one takes no memory.
pub struct Wav {
    file: UserFile,
    /// It begins with the first sound, so a run that cannot start replaces nothing.
    writer: Option<Writer>,
}

type Writer = hound::WavWriter<BufWriter<File>>;

impl Wav {
    /// The format counts its bytes in 32 bits.
    const MOST_SAMPLES: u32 = 6 * 3600 * SOUND_RATE;
    const SPEC: hound::WavSpec = hound::WavSpec {
        channels: 2,
        sample_rate: SOUND_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };

    pub fn new(path: &Path, force: bool) -> anyhow::Result<Self> {
        let file = UserFile::new(path, Kind::Wav).forced(force);
        file.check()?;
        Ok(Self { file, writer: None })
    }

    pub fn write(&mut self, samples: &[StereoSample]) -> anyhow::Result<()> {
        let writer = self.take_writer()?;
        let (writer, path) = (self.writer.insert(writer), self.file.path());
        let before = writer.duration();
        ensure!(before < Self::MOST_SAMPLES, "{}: is full; a WAV holds six hours", path.display());
        let mut levels = samples.as_flattened().iter();
        let mut written = levels.try_for_each(|&level| writer.write_sample(level));
        // The header holds the length. Kept up to date, it lets the file outlast a crash. A pipe's
        // is out of reach.
        if writer.duration() / SOUND_RATE != before / SOUND_RATE && path.is_file() {
            written = written.and_then(|()| writer.flush());
        }
        written.map_err(|why| unwritable(path, &why))
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        self.take_writer()?.finalize().map_err(|why| unwritable(self.file.path(), &why))
    }

    fn take_writer(&mut self) -> anyhow::Result<Writer> {
        if let Some(writer) = self.writer.take() {
            return Ok(writer);
        }
        let file = BufWriter::new(self.file.create()?);
        Writer::new(file, Self::SPEC).map_err(|why| unwritable(self.file.path(), &why))
    }
}

fn unwritable(path: &Path, why: &hound::Error) -> anyhow::Error {
    anyhow!("{}: cannot be written: {why}", path.display())
}
