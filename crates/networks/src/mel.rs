//! The mel filter bank that Whisper and Parakeet were trained with: triangles of equal area on Slaney's scale.

const NYQUIST_HZ: f64 = 8000.0;
/// The scale is linear up to here, and logarithmic above.
const KNEE_HZ: f64 = 1000.0;
const KNEE_MEL: f64 = 15.0;

/// `bands` rows of `bins` weights, for frequencies from 0 to 8 kHz.
pub fn filters(bands: usize, bins: usize) -> Vec<f32> {
    let log_step = 6.4_f64.ln() / 27.0;
    let top_mel = KNEE_MEL + (NYQUIST_HZ / KNEE_HZ).ln() / log_step;
    let edge_hz = |index: usize| match top_mel * index as f64 / (bands + 1) as f64 {
        mel if mel < KNEE_MEL => mel * KNEE_HZ / KNEE_MEL,
        mel => KNEE_HZ * ((mel - KNEE_MEL) * log_step).exp(),
    };
    let triangle = |band| {
        let (low, peak, high) = (edge_hz(band), edge_hz(band + 1), edge_hz(band + 2));
        (0..bins).map(move |bin| {
            let hz = NYQUIST_HZ * bin as f64 / (bins - 1) as f64;
            let height = ((hz - low) / (peak - low)).min((high - hz) / (high - peak)).max(0.0);
            (height * 2.0 / (high - low)) as f32
        })
    };
    (0..bands).flat_map(triangle).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_weight_is_the_one_that_openai_publishes() {
        assert!((filters(80, 201)[1] - 0.024_862_595).abs() < 1e-8);
    }
}
