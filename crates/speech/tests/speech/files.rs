use ieum_core::{Language, Samples};
use ieum_media::MediaFile;
use ieum_speech::transcribe_file;
use ieum_testkit::sounds::{english, silence};

use crate::sounds::{SECOND, listener, save};

#[tokio::test]
async fn speech_after_long_silences_keeps_its_time_and_gives_the_language() {
    let first = english("We will meet again on Friday morning to talk about the new project.");
    let second_at = Samples((75 * SECOND + first.len()) as i64);
    let audio = [silence(40), first, silence(35), english("Please send the report.")].concat();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.flac");
    save(&audio, "", &path);

    let file = MediaFile::open(&path).await.unwrap();
    let transcript = transcribe_file(&listener().await, file, None, &[], 4, |_| ()).await.unwrap();

    assert_eq!(transcript.length, Samples(audio.len() as i64));
    assert_eq!(transcript.language, Some(Language::ENGLISH));
    let [first, second] = &transcript.segments[..] else { panic!("{transcript:?}") };
    assert!(first.text.contains("Friday") && second.text.contains("report"), "{transcript:?}");
    for (start, expected) in [(first.start, Samples::seconds(40)), (second.start, second_at)] {
        assert!((start - expected).millis().0.abs() < 300, "{transcript:?}");
    }
}
