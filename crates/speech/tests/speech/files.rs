use std::{fs, path::Path};

use ieum_core::{Language, Samples};
use ieum_media::{Input, MediaError, MediaFile};
use ieum_speech::transcribe_file;
use ieum_testkit::sounds::{english, ffmpeg, generate, run, silence};

use crate::sounds::{SECOND, engine, save};

async fn decode(path: &Path) -> Result<Vec<i16>, MediaError> {
    let mut audio = Vec::new();
    let input = MediaFile::open(path).await?.fill(&mut audio, 60 * SECOND).await?;
    assert_eq!(input, Input::Ends);
    Ok(audio)
}

#[tokio::test]
async fn speech_after_long_silences_keeps_its_time_and_gives_the_language() {
    let first = english("We will meet again on Friday morning to talk about the new project.");
    let second_at = Samples((75 * SECOND + first.len()) as i64);
    let audio = [silence(40), first, silence(35), english("Please send the report.")].concat();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.flac");
    save(&audio, "", &path);

    let file = MediaFile::open(&path).await.unwrap();
    let transcript = transcribe_file(&engine().await, file, None, &[], 4, |_| ()).await.unwrap();

    assert_eq!(transcript.length, Samples(audio.len() as i64));
    assert_eq!(transcript.language, Some(Language::ENGLISH));
    let [first, second] = &transcript.segments[..] else { panic!("{transcript:?}") };
    assert!(first.text.contains("Friday") && second.text.contains("report"), "{transcript:?}");
    for (start, expected) in [(first.start, Samples::seconds(40)), (second.start, second_at)] {
        assert!((start - expected).millis().0.abs() < 300, "{transcript:?}");
    }
}

#[tokio::test]
async fn a_file_has_its_length_whatever_its_format_and_name() {
    let folder = tempfile::tempdir().unwrap();
    let tone = generate("sine=d=2");
    for (name, options) in [
        ("voice note.ogg", "-c:a libopus"),
        ("no-duration.webm", "-c:a libopus -live 1"),
        ("회의: -y.mp3", "-f mp4 -ar 44100 -ac 2"),
    ] {
        let path = folder.path().join(name);
        save(&tone, options, &path);
        let length = decode(&path).await.unwrap().len();
        assert!(length.abs_diff(tone.len()) < SECOND / 20, "{name}: {length}");
    }
}

#[tokio::test]
async fn what_holds_no_audio_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("notes.wav"), "These are notes.").unwrap();
    run(ffmpeg().args(["-f", "lavfi", "-i", "color=d=0.1:s=32x32"]).arg(path("mute.avi")));

    assert!(matches!(decode(&path("missing.wav")).await, Err(MediaError::Io { .. })));
    assert!(matches!(decode(folder.path()).await, Err(MediaError::BadMedia { .. })));
    assert!(matches!(decode(&path("notes.wav")).await, Err(MediaError::BadMedia { .. })));
    assert!(matches!(decode(&path("mute.avi")).await, Err(MediaError::NoAudio(_))));
}

#[tokio::test]
async fn a_playlist_is_not_followed_to_another_file() {
    let folder = tempfile::tempdir().unwrap();
    save(&silence(1), "", &folder.path().join("other.wav"));
    let playlist = folder.path().join("playlist.wav");
    fs::write(&playlist, "ffconcat version 1.0\nfile other.wav\n").unwrap();
    assert!(matches!(decode(&playlist).await, Err(MediaError::BadMedia { .. })));
}

#[tokio::test]
async fn a_file_past_the_limit_is_refused_before_it_is_decoded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("25-hours.wav");
    save(&[0; 25 * 60 * 60], "-af asetrate=1", &path);
    assert!(matches!(MediaFile::open(&path).await, Err(MediaError::FileTooLong(_))));
}
