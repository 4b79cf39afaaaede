//! Lines up tracks that carry the same sound.
//!
//! A screen recorder writes each source on a track and their mix on another, often a little apart.
//! Added as they are, they would echo. Leaving a track out could lose a person who is only on it,
//! so the earlier copy is delayed instead, until the two fall together.

use std::cmp::Ordering;

use ieum_core::{SAMPLE_RATE, Samples};
use microfft::{Complex32, inverse::ifft_32768, real::rfft_32768};

use crate::{MediaError, mixer::STEP, track::Track};

/// Tracks are compared at half their rate.
const THINNING: usize = 2;
/// The samples that are compared at once: four seconds, and a few zeros.
const WINDOW: usize = 1 << 15;
const STEPS_IN_WINDOW: usize = WINDOW * THINNING / STEP;
const MAX_OFFSET: i64 = SAMPLE_RATE as i64 / THINNING as i64 * 3 / 2;
/// From 200 Hz to 3.2 kHz, which every codec keeps.
const BAND: std::ops::Range<usize> = WINDOW / 40..WINDOW * 2 / 5;
/// A window is faded in and out over this many samples, or its edges would match everywhere.
const FADE: usize = 256;
/// A frequency with less than this share of a window's usual level counts for less, or the click
/// that ends one tone would match the click that ends another.
const FAINT: f32 = 0.1;
/// Under the level of a recording's last bit.
const SILENT: f32 = 1e-3;
/// How far the best offset must stand above chance. Unrelated voices reach about 6.
const MATCH: f32 = 15.0;

/// Track `a` has the sound of track `b`, `later` samples after it.
struct Match {
    a: usize,
    b: usize,
    later: i64,
    strength: f32,
}

/// Reads the tracks up to `longest`, and gives the delay for each.
pub async fn delays(mut tracks: Vec<Track>, longest: Samples) -> Result<Vec<Samples>, MediaError> {
    let pairs: Vec<_> = (0..tracks.len()).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    // For each pair: its spectra's products, and the windows in which both tracks have sound.
    let mut sums = vec![(vec![Complex32::ZERO; BAND.len()], 0.0_f32); pairs.len()];

    for _ in (0..longest.0).step_by(STEPS_IN_WINDOW * STEP) {
        let mut spectra = Vec::new();
        for track in &mut tracks {
            spectra.push(next_phases(track).await?);
        }
        for ((sum, windows), &(a, b)) in sums.iter_mut().zip(&pairs) {
            let (Some(a), Some(b)) = (&spectra[a], &spectra[b]) else { continue };
            *windows += 1.0;
            for ((sum, a), b) in sum.iter_mut().zip(a).zip(b) {
                *sum += a * b.conj();
            }
        }
        if tracks.iter().all(Track::has_ended) {
            break;
        }
    }

    let matches = sums.iter().zip(pairs).map(|((sum, windows), (a, b))| {
        let mut spectrum = vec![Complex32::ZERO; WINDOW];
        spectrum[BAND].copy_from_slice(sum);
        let likeness = ifft_32768(whole_window(&mut spectrum));
        let at = |later: i64| likeness[later.rem_euclid(WINDOW as i64) as usize].re.abs();
        let later = (-MAX_OFFSET..=MAX_OFFSET).max_by(|&x, &y| at(x).total_cmp(&at(y)));
        let later = later.unwrap_or(0);
        let usual = (likeness.iter().map(|it| it.re * it.re).sum::<f32>() / WINDOW as f32).sqrt();
        let chance = (windows.max(1.0) * BAND.len() as f32 / 2.0).sqrt() / WINDOW as f32;
        Match { a, b, later: later * THINNING as i64, strength: at(later) / usual.max(chance) }
    });
    Ok(settle(tracks.len(), matches.filter(|found| found.strength > MATCH).collect()))
}

/// The next window's spectrum without its levels, so that a quiet speaker counts as much as loud
/// music. None for silence.
async fn next_phases(track: &mut Track) -> Result<Option<Vec<Complex32>>, MediaError> {
    let mut window = Vec::with_capacity(WINDOW);
    for _ in 0..STEPS_IN_WINDOW {
        window.extend(track.step().await?.chunks(THINNING).map(|few| few.iter().sum::<f32>()));
    }
    fade(&mut window);
    window.resize(WINDOW, 0.0);
    let bins = &rfft_32768(whole_window(&mut window))[BAND];
    let level = (bins.iter().map(Complex32::norm_sqr).sum::<f32>() / bins.len() as f32).sqrt();
    let phase = |bin: &Complex32| bin / bin.norm_sqr().sqrt().max(FAINT * level);
    Ok((level > SILENT).then(|| bins.iter().map(phase).collect()))
}

fn whole_window<T>(values: &mut [T]) -> &mut [T; WINDOW] {
    values.try_into().expect("the window has been filled")
}

fn fade(window: &mut [f32]) {
    let length = window.len();
    for index in 0..FADE.min(length / 2) {
        let gain = (index as f32 / FADE as f32 * std::f32::consts::FRAC_PI_2).sin().powi(2);
        window[index] *= gain;
        window[length - 1 - index] *= gain;
    }
}

/// Joins the tracks into groups, surest match first, and delays one group to meet the other.
fn settle(count: usize, mut matches: Vec<Match>) -> Vec<Samples> {
    matches.sort_by(|x, y| y.strength.total_cmp(&x.strength));
    let (mut groups, mut delays) = (Vec::from_iter(0..count), vec![0; count]);
    for Match { a, b, later, .. } in matches {
        let apart = later + delays[a] - delays[b];
        let (early, late) = match apart.cmp(&0) {
            _ if groups[a] == groups[b] => continue,
            Ordering::Less => (groups[a], groups[b]),
            _ => (groups[b], groups[a]),
        };
        for (group, delay) in groups.iter_mut().zip(&mut delays) {
            if *group == early {
                *group = late;
                *delay += apart.abs();
            }
        }
    }
    delays.into_iter().map(Samples).collect()
}
