//! Takes steady tones out of audio: a held chord, a whine, a buzz. Under loud ones, neither the
//! witness nor the recogniser hears a voice.

use std::{array, f32::consts::PI};

use biquad::{Biquad, Coefficients, DirectForm2Transposed, ToHertz, Type};
use ieum_core::SAMPLE_RATE;

use crate::time::ms;

/// Of one spectrum, whose bins are then 4 Hz wide.
const SPAN: usize = 4096;
/// Tones are judged by the start alone, so the verdict does not depend on how much audio has arrived.
const JUDGED: usize = ms(1200);
/// A tone has this many times the power of the bins around it, in every spectrum. No vowel lasts so long.
const PROMINENCE: f32 = 30.0;
const SURROUNDINGS: usize = 12;
/// Weaker tones than this share of the quietest spectrum's power do no harm.
const LEAST_SHARE: f32 = 0.002;
/// And all of them together do none below this share of the average.
const HARMFUL_SHARE: f32 = 0.2;
/// Nor do those under -60 dBFS, which is this power in a bin.
const FAINT: f32 = (32 * SPAN / 4).pow(2) as f32;
const MOST_TONES: usize = 24;
const NOTCH_HZ: f32 = 16.0;
/// A notch rings for less than this after it starts.
const SETTLING: usize = ms(250);

/// Audio without such tones is left exactly as it is.
pub fn remove_tones(audio: &mut [i16]) {
    let tones = audio.get(..JUDGED).map(tones).unwrap_or_default();
    if tones.is_empty() {
        return;
    }
    // The start is filtered backwards, so that the notches have settled when they reach it.
    let mut start = notched(&tones, audio[..2 * SETTLING].iter().rev());
    start.reverse();
    let rest = notched(&tones, audio.iter());
    audio.copy_from_slice(&[&start[..SETTLING], &rest[SETTLING..]].concat());
}

/// In hertz.
fn tones(audio: &[i16]) -> Vec<f32> {
    let spectra = Vec::from_iter(audio.windows(SPAN).step_by(SPAN / 2).map(spectrum));
    let least = |bin: usize| spectra.iter().map(|it| it[bin]).fold(f32::INFINITY, f32::min);
    let steady = Vec::from_iter((0..SPAN / 2).map(least));
    let totals = || spectra.iter().map(|it| it.iter().sum::<f32>());
    let (quietest, average) =
        (totals().fold(f32::INFINITY, f32::min), totals().sum::<f32>() / spectra.len() as f32);

    let mut peaks = Vec::new();
    for (first, around) in steady.windows(2 * SURROUNDINGS + 1).enumerate() {
        let [below, peak, above] = array::from_fn(|at| around[SURROUNDINGS - 1 + at]);
        if peak <= below || peak < above || peak < FAINT.max(LEAST_SHARE * quietest) {
            continue;
        }
        let mut sorted = around.to_vec();
        sorted.sort_by(f32::total_cmp);
        if peak > PROMINENCE * sorted[SURROUNDINGS] {
            // Under a Hann window, the three amplitudes give the frequency between two bins.
            let [low, middle, high] = [below, peak, above].map(f32::sqrt);
            let bin =
                (first + SURROUNDINGS) as f32 + 2.0 * (high - low) / (low + 2.0 * middle + high);
            peaks.push((below + peak + above, bin * SAMPLE_RATE as f32 / SPAN as f32));
        }
    }
    if peaks.iter().map(|peak| peak.0).sum::<f32>() < HARMFUL_SHARE * average {
        return Vec::new();
    }
    peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
    peaks.into_iter().take(MOST_TONES).map(|peak| peak.1).collect()
}

/// The power in each bin.
fn spectrum(audio: &[i16]) -> Vec<f32> {
    let hann = |at: usize| (PI * at as f32 / SPAN as f32).sin().powi(2);
    let mut samples: [f32; SPAN] = array::from_fn(|at| f32::from(audio[at]) * hann(at));
    microfft::real::rfft_4096(&mut samples).iter().map(|bin| bin.norm_sqr()).collect()
}

fn notched<'a>(tones: &[f32], audio: impl Iterator<Item = &'a i16>) -> Vec<i16> {
    let mut notches = Vec::from_iter(tones.iter().map(|&tone| {
        let (tone, quality) = (f64::from(tone), f64::from(tone / NOTCH_HZ));
        let notch = Coefficients::from_params(Type::Notch, SAMPLE_RATE.hz(), tone.hz(), quality);
        DirectForm2Transposed::<f64>::new(notch.expect("a tone is below half the rate"))
    }));
    let filter =
        |&sample: &i16| notches.iter_mut().fold(sample.into(), |it: f64, notch| notch.run(it));
    audio.map(filter).map(|sample| sample.round() as i16).collect()
}

#[cfg(test)]
mod tests {
    use ieum_testkit::sounds::{english, generate};

    use super::*;

    fn power(audio: impl Iterator<Item = f32>) -> f32 {
        audio.map(|sample| sample * sample).sum()
    }

    #[test]
    fn a_chord_goes_from_the_first_sample_on_and_speech_alone_is_untouched() {
        let chord =
            generate("aevalsrc='0.2*(sin(2*PI*261.6*t)+sin(2*PI*329.6*t)+sin(2*PI*1392*t))':d=3");
        let mut left = chord.clone();
        remove_tones(&mut left);
        let start = |audio: &[i16]| power(audio[..ms(100)].iter().copied().map(f32::from));
        let all = |audio: &[i16]| power(audio.iter().copied().map(f32::from));
        assert!(start(&left) < start(&chord) / 1000.0 && all(&left) < all(&chord) / 1000.0);

        let speech = english("Well, we will all know more on Monday morning.");
        let mut same = speech.clone();
        remove_tones(&mut same);
        assert!(same == speech);
    }
}
