use std::{fs, path::Path};

use ieum_core::Samples;
use ieum_media::{MAX_FILE_LENGTH, MAX_TRACKS, MediaError, MediaFile};

use crate::files::*;

async fn refusal(bytes: &[u8]) -> MediaError {
    try_decode(source(bytes), MAX_FILE_LENGTH).await.err().unwrap()
}

async fn open(path: &Path) -> Result<MediaFile, MediaError> {
    MediaFile::open(path).await
}

#[tokio::test]
async fn what_holds_no_audio_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(open(&folder.path().join("missing.wav")).await, Err(MediaError::Io { .. })));
    assert!(matches!(open(folder.path()).await, Err(MediaError::BadMedia { .. })));
    for bytes in [&b"These are notes."[..], b"", b"RIFF", b"OggS", b"caff\0\x01\0\0data"] {
        let refusal = refusal(bytes).await;
        assert!(matches!(refusal, MediaError::BadMedia { .. }), "{refusal}");
    }
    for bytes in [file("-f lavfi -i color=d=0.1:s=32x32 -f avi"), ieum_media::wav_header(0)] {
        let refusal = refusal(&bytes).await;
        assert!(matches!(refusal, MediaError::NoAudio(_)), "{refusal}");
    }
}

#[tokio::test]
async fn a_recording_without_its_index_is_called_unfinished() {
    for format in ["-f ipod", "-f mov", "-c:a alac -f caf"] {
        let whole = file(&format!("-f lavfi -i sine=d=3 {format}"));
        let refusal = refusal(&whole[..whole.len() / 2]).await;
        assert!(refusal.to_string().contains("never finished"), "{format}: {refusal}");
    }
}

#[tokio::test]
async fn a_name_means_nothing_and_a_playlist_is_not_followed() {
    let folder = tempfile::tempdir().unwrap();
    let (other, playlist) = (folder.path().join("회의: -y.mp3"), folder.path().join("list.wav"));
    let audio = file("-f lavfi -i sine=d=1 -f wav");
    fs::write(&other, &audio).unwrap();
    assert_eq!(open(&other).await.unwrap().declared_length(), Some(Samples::seconds(1)));

    fs::write(folder.path().join("other.wav"), audio).unwrap();
    fs::write(&playlist, "ffconcat version 1.0\nfile other.wav\n").unwrap();
    assert!(matches!(open(&playlist).await, Err(MediaError::BadMedia { .. })));
}

#[tokio::test]
async fn a_file_past_a_limit_is_refused() {
    let day_and_an_hour = file("-f lavfi -i anullsrc=r=1:cl=mono -t 90000 -f wav");
    let opened = MediaFile::read(source(&day_and_an_hour), MAX_FILE_LENGTH).await;
    assert!(matches!(opened, Err(MediaError::FileTooLong(_))));

    let undeclared = source(&file("-f lavfi -i sine=d=3 -c:a libopus -live 1 -f webm"));
    let decoded = try_decode(undeclared, Samples::seconds(2)).await;
    assert!(matches!(decoded, Err(MediaError::FileTooLong(_))));

    let tracks = "-map 0 ".repeat(MAX_TRACKS + 1);
    let many = file(&format!("-f lavfi -i sine=d=0.1 {tracks} -c:a flac -f matroska"));
    assert!(matches!(refusal(&many).await, MediaError::TooManyTracks(_)));
}
