//! Text is held against the voice, so that words neither go missing nor are made up.

use std::sync::Arc;

use async_trait::async_trait;
use ieum_core::{AttemptId, Language, Samples};
use ieum_media::MediaFile;
use ieum_speech::{
    Decoders, Engine, FinalModel, Listener, Request, Segment, SpeechError, Status, Transcript,
    transcribe_file,
};
use ieum_testkit::sounds::{english, generate, say, silence};
use tokio::sync::watch;

use crate::sounds::{NOISES, SECOND, SENTENCE, listener, save, scaled};

async fn hear(listener: &Listener, audio: &[i16], language: Option<Language>) -> Transcript {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("talk.wav");
    save(audio, "", &path);
    let file = MediaFile::open(&path).await.unwrap();
    transcribe_file(listener, file, language, &[], 2, |_| ()).await.unwrap()
}

fn text(transcript: &Transcript) -> String {
    transcript.segments.iter().map(|segment| segment.text.to_lowercase()).collect()
}

fn mixed(a: &[i16], b: &[i16]) -> Vec<i16> {
    a.iter().zip(b).map(|(a, b)| a.saturating_add(*b)).collect()
}

/// The real engine, with its text changed by a function that is told whether it is a second reading.
struct Altered(Arc<dyn Engine>, fn(&mut Vec<Segment>, bool), std::sync::Mutex<Vec<AttemptId>>);

async fn altered(change: fn(&mut Vec<Segment>, bool)) -> Listener {
    let real = listener().await;
    Listener { engine: Arc::new(Altered(real.engine, change, Default::default())), ..real }
}

#[async_trait]
impl Engine for Altered {
    async fn submit(&self, attempt: AttemptId, request: Request) -> Result<(), SpeechError> {
        self.2.lock().unwrap().extend(request.all_voice.then_some(attempt));
        self.0.submit(attempt, request).await
    }

    async fn status(&self, attempt: AttemptId) -> Result<Status, SpeechError> {
        let mut status = self.0.status(attempt).await?;
        if let Status::Done(heard) = &mut status {
            self.1(&mut heard.segments, self.2.lock().unwrap().contains(&attempt));
        }
        Ok(status)
    }
}

#[tokio::test]
async fn an_english_sentence_close_between_two_korean_ones_is_there_as_spoken() {
    let korean = say("ko", "안녕하세요. 오늘 회의를 시작하겠습니다.");
    assert_languages_are_kept(&listener().await, korean, SECOND * 2 / 5).await;
}

/// The final models get all three turns at once, and have to part them themselves. Larger Whispers
/// take this robot's Korean for English unless it has a turn of its own, hence the longer pauses.
#[tokio::test]
#[ignore = "needs large models: make test-models"]
async fn the_same_holds_where_parakeet_reads_the_english() {
    let model: FinalModel = "parakeet".parse().unwrap();
    let engine = model.engine(Decoders::behind_requests(1), watch::channel(None).0);
    let korean =
        say("ko", "안녕하세요. 오늘 회의를 시작하겠습니다. 다음 주 일정을 먼저 이야기합시다.");
    assert_languages_are_kept(&Listener { engine, ..listener().await }, korean, 2 * SECOND).await;
}

async fn assert_languages_are_kept(listener: &Listener, korean: Vec<i16>, pause: usize) {
    let audio = [korean.clone(), english(SENTENCE), korean, vec![]].join(&vec![0; pause][..]);
    let heard = hear(listener, &audio, Some(Language::KOREAN)).await;
    let is_korean =
        |segment: &Segment| segment.text.contains(|letter| ('가'..='힣').contains(&letter));
    let mut languages = Vec::from_iter(heard.segments.iter().map(is_korean));
    languages.dedup();
    assert!(
        languages == [true, false, true] && text(&heard).contains("friday morning"),
        "{heard:?}"
    );
}

#[tokio::test]
async fn a_sentence_that_the_engine_skips_is_read_again_by_itself() {
    let skipping =
        altered(|segments, again| segments.retain(|it| again || !it.text.contains("Friday")));
    let audio =
        [english(SENTENCE), english("Please send the report today.")].join(&[0; SECOND / 2][..]);
    let heard = hear(&skipping.await, &audio, Some(Language::ENGLISH)).await;
    assert_eq!(
        [text(&heard).matches("friday").count(), text(&heard).matches("report").count()],
        [1, 1]
    );
    assert_eq!(heard.unclear, []);
}

#[tokio::test]
async fn one_word_for_a_whole_sentence_leaves_it_unclear_and_covers_little_of_it() {
    let terse = altered(|segments, _| segments.iter_mut().for_each(|it| it.text = "We".into()));
    let heard = hear(&terse.await, &english(SENTENCE), Some(Language::ENGLISH)).await;
    let ([word], [unclear]) = (&heard.segments[..], &heard.unclear[..]) else {
        panic!("{heard:?}")
    };
    assert!(word.end - word.start < Samples::seconds(1), "{heard:?}");
    assert!(unclear.end - unclear.start > heard.length - Samples::seconds(1), "{heard:?}");
}

#[tokio::test]
async fn text_with_no_voice_under_it_is_dropped_and_noise_is_not_unclear() {
    let inventing = altered(|segments, _| {
        let (start, end) = (Samples::ZERO, Samples::seconds(2));
        *segments = vec![Segment { start, end, text: "See you next week.".into(), sure: false }];
    });
    let inventing = inventing.await;
    for (graph, language) in NOISES {
        let heard = hear(&inventing, &generate(graph), language).await;
        assert_eq!((heard.segments, heard.unclear), (vec![], vec![]), "{graph}");
    }
}

#[tokio::test]
async fn speech_under_mains_hum_is_heard() {
    let speech = scaled(&[silence(2), english(SENTENCE), silence(1)].concat(), 16);
    for hertz in [50, 60] {
        let wave =
            format!("0.1*sin(2*PI*{hertz}*t)+0.06*sin(4*PI*{hertz}*t)+0.04*sin(6*PI*{hertz}*t)");
        let audio = mixed(&speech, &generate(&format!("aevalsrc='{wave}':d=10")));
        let heard = hear(&listener().await, &audio, Some(Language::ENGLISH)).await;
        assert!(
            text(&heard).contains("friday morning") && text(&heard).contains("project"),
            "{heard:?}"
        );
    }
}

#[tokio::test]
async fn speech_under_a_steady_chord_is_heard() {
    let speech = scaled(&[silence(2), english(SENTENCE), silence(1)].concat(), 8);
    let chord = "aevalsrc='0.04*(sin(2*PI*262*t)+sin(2*PI*330*t)+sin(2*PI*392*t))':d=10";
    let audio = mixed(&speech, &generate(chord));
    let heard = hear(&listener().await, &audio, Some(Language::ENGLISH)).await;
    assert!(
        text(&heard).contains("friday morning") && text(&heard).contains("project"),
        "{heard:?}"
    );
}

#[tokio::test]
async fn a_sentence_that_only_has_the_words_of_a_sign_off_is_kept() {
    let audio = english("We need a better tool for watching the servers during the night.");
    let heard = hear(&listener().await, &audio, Some(Language::ENGLISH)).await;
    assert!(text(&heard).contains("for watching") && heard.unclear.is_empty(), "{heard:?}");
}

#[tokio::test]
async fn a_thank_you_that_was_said_is_kept() {
    let audio = [silence(1), english("Thank you."), silence(2)].concat();
    let heard = hear(&listener().await, &audio, Some(Language::ENGLISH)).await;
    assert!(text(&heard).contains("thank you"), "{heard:?}");
}

#[tokio::test]
async fn half_of_the_words_spread_over_all_of_the_voice_are_read_again_in_pieces() {
    let careless = altered(|segments, _| {
        let end = segments.last().map(|last| last.end);
        segments.truncate(1);
        segments.iter_mut().zip(end).for_each(|(first, end)| first.end = end);
    });
    let second = english(
        "Please send the report about the new office to everyone in the team before lunch.",
    );
    let audio = [english(SENTENCE), second].join(&[0; SECOND * 3 / 5][..]);
    let heard = hear(&careless.await, &audio, Some(Language::ENGLISH)).await;
    assert!(text(&heard).contains("friday") && text(&heard).contains("report"), "{heard:?}");
}
