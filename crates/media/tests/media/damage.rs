use ieum_core::{Gap, Samples};

use crate::files::*;

/// 20 s of noise, with a tone from 17 s to 18 s.
fn recording(format: &str) -> Vec<u8> {
    file(&format!(
        "-f lavfi -i aevalsrc='0.1*random(0)-0.05+0.25*sin(2*PI*440*t)*between(t,17,18)':d=20:s=16000 \
         {format}"
    ))
}

#[tokio::test]
async fn the_rest_of_a_file_that_was_cut_short_is_marked_damaged() {
    for format in [
        "-f wav",
        "-c:a adpcm_ima_wav -f wav",
        "-rf64 always -f wav",
        "-f w64",
        "-f aiff",
        "-f caf",
        "-f flac",
        "-q:a 5 -f mp3",
        "-movflags faststart -f mp4",
        "-c:a libopus -compression_level 0 -f webm",
        "-f asf",
        "-c:a aac -f flv",
        "-c:a pcm_s16le -f avi",
    ] {
        let whole = recording(format);
        let cut = decode(&whole[..whole.len() / 2]).await;
        let [(lost, Gap::Damaged)] = &cut.unrecorded[..] else {
            panic!("{format}: {:?}", cut.unrecorded)
        };
        assert!((lost.start - 10.0).abs() < 1.0, "{format}: {lost:?}");
        assert!((lost.end - 20.0).abs() < 0.2 && lost.end == cut.seconds(), "{format}: {lost:?}");
    }
}

#[tokio::test]
async fn a_file_that_gives_no_length_just_ends_where_it_was_cut() {
    for format in ["-f adts", "-write_xing 0 -f mp3", "-c:a libvorbis -f ogg"] {
        let whole = recording(format);
        let cut = decode(&whole[..whole.len() / 2]).await;
        assert!((cut.seconds() - 10.0).abs() < 1.5 && cut.unrecorded.is_empty(), "{format}");
    }
}

#[tokio::test]
async fn sound_after_a_damaged_middle_keeps_its_time() {
    for format in [
        "-f mp3",
        "-q:a 5 -f mp3",
        "-write_xing 0 -f mp3",
        "-c:a mp3 -f wav",
        "-f adts",
        "-f ac3",
        "-f mp4",
        "-f flac",
        "-f wv",
        "-c:a libopus -compression_level 0 -f webm",
        // More is lost here than ffmpeg would search through.
        "-c:a libopus -compression_level 0 -b:a 128k -f ogg",
        "-c:a aac -f mpegts",
        "-f avi",
    ] {
        let mut bytes = recording(format);
        let tenth = bytes.len() / 10;
        bytes[3 * tenth..6 * tenth].fill(0);
        let damaged = decode(&bytes).await;
        let [(lost, Gap::Damaged)] = &damaged.unrecorded[..] else {
            panic!("{format}: {:?}", damaged.unrecorded)
        };
        // A container takes up again only at its next block.
        let near = (4.0..7.0).contains(&lost.start) && (11.0..15.5).contains(&lost.end);
        assert!(near, "{format}: {lost:?}");
        let heard = [16.4, 17.4, 18.4].map(|at| damaged.tone(440.0, at) > 0.1);
        assert_eq!(heard, [false, true, false], "{format}");
    }
}

#[tokio::test]
async fn the_pauses_that_amr_leaves_out_are_silence() {
    let speech = [&[0x04][..], &[0x55; 12]].concat().repeat(50);
    let no_data = vec![0x7c; 100];
    let amr = [&b"#!AMR\n"[..], &speech, &no_data, &speech].concat();
    decode(&amr).await.assert_whole(4.0, "AMR");
}

#[tokio::test]
async fn a_missing_end_does_not_make_a_file_too_long() {
    let whole = recording("-f wav");
    let cut = try_decode(source(&whole[..whole.len() / 4]), Samples::seconds(8)).await.unwrap();
    assert_eq!((cut.seconds(), cut.unrecorded.len()), (8.0, 1));
}
