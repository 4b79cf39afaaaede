//! Audio as bytes.

use ieum_core::{BYTES_PER_SAMPLE, SAMPLE_RATE};

/// Makes a WAV file of the `data_bytes` of PCM that follow it.
pub fn wav_header(data_bytes: u32) -> Vec<u8> {
    let (pcm, channels, sample_bytes) = (1_u16, 1_u16, BYTES_PER_SAMPLE as u16);
    let fields: [&[u8]; _] = [
        b"RIFF",
        &(36 + data_bytes).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &pcm.to_le_bytes(),
        &channels.to_le_bytes(),
        &SAMPLE_RATE.to_le_bytes(),
        &(SAMPLE_RATE * u32::from(sample_bytes)).to_le_bytes(),
        &sample_bytes.to_le_bytes(),
        &(sample_bytes * 8).to_le_bytes(),
        b"data",
        &data_bytes.to_le_bytes(),
    ];
    fields.concat()
}

/// Little-endian, as WAV has them.
pub fn bytes(audio: &[i16]) -> Vec<u8> {
    audio.iter().flat_map(|sample| sample.to_le_bytes()).collect()
}

/// Leaves out a last odd byte.
pub fn samples(bytes: &[u8]) -> impl ExactSizeIterator<Item = i16> {
    bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes)
}
