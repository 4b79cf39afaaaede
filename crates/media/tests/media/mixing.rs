use crate::files::*;

fn tone(hertz: u32) -> String {
    format!("0.25*sin(2*PI*{hertz}*t)")
}

fn channels(each: &[String]) -> Vec<u8> {
    file(&format!("-f lavfi -i aevalsrc={}:d=4:s=16000 -f wav", each.join("|")))
}

/// How alike the sound is to itself from 20 ms to 1 s later, at most. An echo gives about 0.5.
fn echo(audio: &[i16]) -> f64 {
    let first = &audio[2 * SECOND..][..SECOND / 4];
    let product = |later: usize| -> i64 {
        let second = &audio[2 * SECOND + later..];
        first.iter().zip(second).map(|(&a, &b)| i64::from(a) * i64::from(b)).sum()
    };
    (SECOND / 50..SECOND).map(|later| product(later).abs()).max().unwrap() as f64
        / product(0) as f64
}

#[tokio::test]
async fn one_person_on_any_channel_of_many_keeps_their_level() {
    for (count, person) in [(2, 1), (3, 2), (6, 3), (8, 3), (11, 10), (32, 17)] {
        let mut each = vec!["0".to_owned(); count];
        each[person] = tone(440);
        let level = decode(&channels(&each)).await.tone(440.0, 1.0);
        assert!((level - 0.25).abs() < 0.01, "channel {person} of {count}: {level}");
    }
}

#[tokio::test]
async fn a_sound_on_many_channels_drowns_nobody() {
    let mut each = vec![tone(440); 8];
    each[3] = tone(700);
    let mix = decode(&channels(&each)).await;
    for hertz in [440.0, 700.0] {
        assert!((mix.tone(hertz, 1.0) - 0.25).abs() < 0.02, "{hertz}: {}", mix.tone(hertz, 1.0));
    }
}

#[tokio::test]
async fn loud_channels_are_turned_down_and_not_clipped() {
    let each = [300, 440, 700, 1100].map(|hertz| format!("0.9*sin(2*PI*{hertz}*t)"));
    let mix = decode(&channels(&each)).await;
    let at_the_limit = mix.audio.iter().filter(|sample| sample.unsigned_abs() > 32_700).count();
    // Clipping would put a third of them there.
    assert!(at_the_limit < mix.audio.len() / 30, "{at_the_limit}");
    assert!(mix.tone(700.0, 1.0) > 0.2);
}

#[tokio::test]
async fn channels_of_opposite_polarity_do_not_cancel() {
    let (voice, hum) = (tone(440), "0.6*sin(2*PI*50*t)");
    for (name, each) in [
        ("always", vec![voice.clone(), format!("-{voice}")]),
        ("from 2 s on", vec![voice.clone(), format!("{voice}*sgn(2-t)")]),
        ("under hum", vec![format!("{hum}+{voice}"), format!("{hum}-{voice}")]),
        ("beside another", vec![tone(700), voice.clone(), format!("-{voice}")]),
    ] {
        let mix = decode(&channels(&each)).await;
        for at in [0.0, 1.5, 2.1, 3.5] {
            assert!(mix.tone(440.0, at) > 0.2, "{name}, at {at} s: {}", mix.tone(440.0, at));
        }
    }
}

#[tokio::test]
async fn every_track_is_heard_whichever_is_the_default() {
    let mix = decode(&file(
        "-f lavfi -i sine=440:d=2 -f lavfi -i sine=700:d=4:r=48000 -itsoffset 1 \
         -f lavfi -i sine=1100:d=2 -map 0 -map 1 -map 2 -c:a aac -disposition:a:0 0 \
         -disposition:a:1 default -f matroska",
    ))
    .await;
    mix.assert_whole(4.0, "three tracks");
    for (hertz, at) in [(440.0, 0.5), (700.0, 3.5), (1100.0, 2.5)] {
        assert!((mix.tone(hertz, at) - 0.125).abs() < 0.02, "{hertz}: {}", mix.tone(hertz, at));
    }
    assert!(mix.tone(1100.0, 0.5) < 0.01);
}

#[tokio::test]
async fn a_track_that_repeats_others_doubles_nothing() {
    let voices = "-f lavfi -i anoisesrc=d=6:a=0.2:seed=1:r=16000 \
                  -f lavfi -i anoisesrc=d=6:a=0.2:seed=2:r=16000 -f lavfi -i sine=700:d=6:r=16000";
    let power = |audio: &[i16]| -> f64 {
        audio[2 * SECOND..4 * SECOND].iter().map(|&it| f64::from(it).powi(2)).sum()
    };
    let once = decode(&file(&format!("{voices} -lavfi amix=3:normalize=0 -f wav"))).await;
    for (name, tracks) in [
        ("the mix, then each source", "[0][1]amix=normalize=0;[0]anull;[1]anull -c:a flac"),
        ("each source, then a late mix", "[0]anull;[1]adelay=40;[0][1]amix=normalize=0,adelay=300"),
        (
            "two codecs",
            "[0][1]amix=normalize=0,adelay=120;[0][1]amix=normalize=0,volume=-1 \
             -c:a:0 libopus -c:a:1 aac",
        ),
        (
            "stereo and 5.1",
            "[0][1]amerge;[0][1]amerge,pan=5.1|FC=c0|BL=c1|BR=c1,adelay=50:all=1 -c:a aac",
        ),
    ] {
        // The tone is a person who is in no mix.
        let tracks = tracks.replacen(';', ";[2]anull;", 1).replace("-c:a:1", "-c:a:2");
        let mix = decode(&file(&format!("{voices} -lavfi {tracks} -f matroska"))).await;
        let louder = power(&mix.audio) / power(&once.audio);
        assert!((0.5..1.5).contains(&louder), "{name}: {louder}");
        assert!(mix.tone(700.0, 2.0) > 0.1, "{name}");

        // Half a period apart, the tone cancels itself and leaves the voices.
        let voices: Vec<_> = mix.audio.windows(81).map(|it| it[0] / 2 + it[80] / 2).collect();
        assert!(echo(&voices) < 0.15, "{name}: {}", echo(&voices));
    }
}

#[tokio::test]
async fn a_mono_file_comes_out_sample_for_sample_and_again_after_rewinding() {
    let audio: Vec<i16> = (i16::MIN..=i16::MAX).collect();
    let wav = [ieum_media::wav_header(2 * audio.len() as u32), ieum_media::pcm::bytes(&audio)];
    let longest = ieum_media::MAX_FILE_LENGTH;
    let mut file = ieum_media::MediaFile::read(source(&wav.concat()), longest).await.unwrap();
    for length in [1234, 10 * SECOND] {
        let mut read = Vec::new();
        file.fill(&mut read, length).await.unwrap();
        assert!(read == audio[..length.min(audio.len())]);
        file = file.rewind().unwrap();
    }
}
