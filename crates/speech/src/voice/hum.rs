//! Takes mains hum out of audio. Loud hum deafens the voice detector and the recogniser alike.

use biquad::{Biquad, Coefficients, DirectForm2Transposed, ToHertz, Type};
use ieum_core::SAMPLE_RATE;

use crate::time::ms;

/// Above the hum's strongest harmonics. Speech is understood without what lies below, as on a phone.
const CUT_OFF_HZ: f32 = 250.0;
/// The stages of an eighth-order Butterworth filter.
const QUALITIES: [f32; 4] = [0.5098, 0.6013, 0.9, 2.5629];
/// A whole number of cycles at both 50 and 60 Hz.
const FRAME: usize = ms(100);
/// Hum is judged by the start alone, so the verdict does not depend on how much audio has arrived.
const JUDGED: usize = ms(1000);
/// Hum keeps its power within this factor. Voices and rumble do not.
const STEADY: f32 = 1.6;
/// It is worth removing when it has this many times the power of the rest, in the rest's quietest frame.
const DOMINANT: f32 = 4.0;

/// Audio without hum is left exactly as it is.
pub fn remove_hum(audio: &mut [i16]) {
    let start = &audio[..audio.len().min(JUDGED)];
    let rest = Vec::from_iter(powers(&high_passed(start)));
    let low = Vec::from_iter(powers(start).zip(&rest).map(|(all, rest)| all - rest));
    let least = |powers: &[f32]| powers.iter().copied().fold(f32::INFINITY, f32::min);
    let is_steady = low.len() >= 3 && low.iter().all(|&power| power < STEADY * least(&low));
    if is_steady && least(&low) > DOMINANT * least(&rest) {
        audio.copy_from_slice(&high_passed(audio));
    }
}

/// The mean square of each whole frame.
pub fn powers(audio: &[i16]) -> impl Iterator<Item = f32> {
    let energy = |frame: &[i16]| frame.iter().map(|&it| f32::from(it).powi(2)).sum::<f32>();
    audio.chunks_exact(FRAME).map(move |frame| energy(frame) / FRAME as f32)
}

pub fn high_passed(audio: &[i16]) -> Vec<i16> {
    let mut stages = QUALITIES.map(|quality| {
        let stage =
            Coefficients::from_params(Type::HighPass, SAMPLE_RATE.hz(), CUT_OFF_HZ.hz(), quality);
        DirectForm2Transposed::<f32>::new(stage.expect("the cut-off is below half the rate"))
    });
    // The offset keeps digital silence from decaying into subnormal numbers, which are slow.
    let filter = |&sample: &i16| {
        stages.iter_mut().fold(sample.into(), |it: f32, stage| stage.run(it + 0.01))
    };
    // The first frame goes in twice, so that the hum does not begin with a click.
    let run_in = audio.len().min(FRAME);
    let filtered = audio[..run_in].iter().chain(audio).map(filter);
    filtered.skip(run_in).map(|sample| sample.round() as i16).collect()
}
