//! Compressing kept audio, and the check of the copy.

use ieum_media::opus::{compress, decode, is_faithful};
use ieum_testkit::sounds::{bytes, english, generate, silence};

const MOST_BYTES_A_SECOND: usize = 15_000_000 / 3600;

#[tokio::test]
async fn any_sound_comes_back_at_its_length_in_under_15_mb_an_hour() {
    let offset = |sample: i16| sample + 200;
    for (name, audio) in [
        ("speech", english("We decided to open the new office on Friday, and to send the report.")),
        ("noise", generate("anoisesrc=d=5.0013:a=0.5:seed=1")),
        ("hum", generate("sine=60:d=5")),
        ("hiss", generate("anoisesrc=d=5:a=0.0005:seed=1").into_iter().map(offset).collect()),
        ("silence", silence(5)),
    ] {
        let audio = bytes(&audio);
        let opus = compress(&audio).await.unwrap().expect(name);
        assert!(opus.len() * 32_000 / audio.len() < MOST_BYTES_A_SECOND, "{name}: {}", opus.len());
        assert_eq!(decode(&opus).await.unwrap().len(), audio.len(), "{name}");
    }
}

#[tokio::test]
async fn a_copy_that_is_short_shifted_or_silent_is_not_faithful() {
    let audio = bytes(&english("We decided to open the new office on Friday."));
    let copy = decode(&compress(&audio).await.unwrap().unwrap()).await.unwrap();
    assert!(is_faithful(&audio, &copy));
    assert!(!is_faithful(&audio, &copy[..copy.len() - 2]));
    assert!(!is_faithful(&audio, &vec![0; audio.len()]));
    for samples in [1, 2, 3, 104, copy.len() / 2 - 1] {
        let mut shifted = copy.clone();
        shifted.rotate_right(2 * samples);
        assert!(!is_faithful(&audio, &shifted), "{samples}");
    }
}

#[tokio::test]
async fn a_copy_that_has_lost_one_second_is_not_faithful() {
    let speech = english("We decided to open the new office on Friday, and to send the report.");
    let quiet = speech.iter().map(|sample| sample / 10).collect();
    let audio = bytes(&[speech.clone(), silence(1), quiet, silence(1), speech.clone()].concat());
    let copy = decode(&compress(&audio).await.unwrap().unwrap()).await.unwrap();
    for start in [0, 12_345, speech.len() + 20_000] {
        let mut damaged = copy.clone();
        damaged[2 * start..][..32_000].fill(0);
        assert!(!is_faithful(&audio, &damaged), "{start}");
    }
}
