use ieum_core::{Language, Samples};
use ieum_speech::{Engine, MAX_STEP, Recognition, Request, SpeechError, Status, recognise};
use ieum_testkit::sounds::{english, generate, say, silence};

use crate::sounds::{NOISES, SECOND, SENTENCE, attempt, engine, scaled, text, windows};

async fn hear(engine: &dyn Engine, audio: &[i16], language: Option<Language>) -> Recognition {
    let audio = [&[0; SECOND / 4], audio, &[0; SECOND / 4]].concat();
    recognise(engine, attempt(), Request { audio, language, ..Request::default() }).await.unwrap()
}

#[tokio::test]
async fn each_sentence_is_a_segment_at_its_time() {
    let (first, second) = (english(SENTENCE), english("Please send the report to everyone today."));
    let border = Samples(first.len() as i64);
    let heard = hear(&*engine().await, &[first, silence(1), second].concat(), None).await;

    let [first, second] = &heard.segments[..] else { panic!("{heard:?}") };
    assert!(first.text.contains("Friday") && second.text.contains("report"), "{heard:?}");
    for time in [first.end, second.start] {
        assert!((border - Samples::seconds(1)..border + Samples::seconds(2)).contains(&time));
    }
    assert!(first.start < Samples::seconds(1) && first.end <= second.start);
    assert_eq!(heard.detected, Some(Language::ENGLISH));
}

#[tokio::test]
async fn one_word_is_transcribed_but_does_not_decide_the_language() {
    let heard = hear(&*engine().await, &english("Yes."), None).await;
    assert!(text(&heard).contains("yes"), "{heard:?}");
    assert_eq!(heard.detected, None);
}

#[tokio::test]
async fn a_very_quiet_speaker_is_transcribed() {
    let heard = hear(&*engine().await, &scaled(&english(SENTENCE), 200), None).await;
    assert!(text(&heard).contains("friday morning"), "{heard:?}");
}

#[tokio::test]
async fn a_real_thank_you_is_kept() {
    let heard = hear(&*engine().await, &english("Thank you."), Some(Language::ENGLISH)).await;
    assert!(text(&heard).contains("thank you"), "{heard:?}");
}

#[tokio::test]
async fn a_chosen_language_is_used() {
    let audio = say("ko", "안녕하세요. 오늘 회의를 시작하겠습니다.");
    let heard = hear(&*engine().await, &audio, Some(Language::KOREAN)).await;
    assert!(text(&heard).contains(|letter| ('가'..='힣').contains(&letter)), "{heard:?}");
    assert_eq!(heard.detected, None);
}

#[tokio::test]
async fn english_in_a_korean_meeting_is_not_translated() {
    let heard = hear(&*engine().await, &english(SENTENCE), Some(Language::KOREAN)).await;
    assert!(text(&heard).contains("friday morning"), "{heard:?}");
}

#[tokio::test]
async fn sounds_that_pass_for_a_voice_get_no_text() {
    let engine = engine().await;
    let mut windows_heard = 0;
    for (graph, language) in NOISES {
        let audio = generate(graph);
        for speech in windows(&audio, audio.len()).into_iter().filter_map(|window| window.speech) {
            let heard = hear(&*engine, &audio[speech], language).await;
            assert_eq!(heard, Recognition::default(), "{graph}");
            windows_heard += 1;
        }
    }
    assert!(windows_heard >= 3, "these sounds no longer test the model's guard");
}

#[tokio::test]
async fn a_phrase_said_over_and_over_neither_runs_on_nor_hides_what_follows() {
    let audio =
        [english(&"Thank you very much. ".repeat(8)), silence(1), english(SENTENCE)].concat();
    let heard = text(&hear(&*engine().await, &audio, Some(Language::ENGLISH)).await);
    assert!((1..=8).contains(&heard.matches("very much").count()), "{heard}");
    assert!(heard.contains("friday morning"), "{heard}");
}

#[tokio::test]
async fn an_attempt_runs_once_however_often_it_is_submitted() {
    let (engine, attempt) = (engine().await, attempt());
    assert_eq!(engine.status(attempt).await.unwrap(), Status::Unknown);

    let request = |audio| Request { audio, ..Request::default() };
    engine.submit(attempt, request(english(SENTENCE))).await.unwrap();
    let heard = recognise(&*engine, attempt, request(silence(1))).await.unwrap();
    assert!(text(&heard).contains("friday"), "{heard:?}");
    assert_eq!(recognise(&*engine, attempt, request(silence(1))).await.unwrap(), heard);
}

#[tokio::test]
async fn no_audio_is_no_text_and_too_much_is_refused() {
    let engine = engine().await;
    let of_length = |samples| Request { audio: vec![1; samples], ..Request::default() };
    for samples in [0, 1, 300] {
        assert_eq!(recognise(&*engine, attempt(), of_length(samples)).await.unwrap().segments, []);
    }
    let refused = engine.submit(attempt(), of_length(MAX_STEP.0 as usize + 1)).await;
    assert!(matches!(refused, Err(SpeechError::WindowTooLong)));
}
