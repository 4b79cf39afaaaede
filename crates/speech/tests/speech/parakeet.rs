//! The real Parakeet, with the two Whisper models beside it.

use ieum_core::{Language, Samples};
use ieum_speech::{Request, load, recognise};
use ieum_testkit::sounds::{english, generate, say, silence};

use crate::sounds::{NOISES, SENTENCE, attempt, text};

fn is_korean(text: &str) -> bool {
    text.contains(|letter| ('가'..='힣').contains(&letter))
}

#[tokio::test]
#[ignore = "needs large models: make test-models"]
async fn parakeet_reads_english_and_leaves_korean_and_noise_to_whisper() {
    let parakeet = load(&"parakeet".parse().unwrap(), 1, |_| ()).await.unwrap();
    let hear = async |audio, language, terms: &[&str]| {
        let vocabulary = terms.iter().map(|&term| term.into()).collect();
        let request = Request { audio, language, vocabulary, ..Request::default() };
        recognise(&*parakeet, attempt(), request).await.unwrap()
    };

    let first = english(SENTENCE);
    let border = Samples(first.len() as i64);
    let audio = [first.clone(), silence(2), english("Please send the report to everyone today.")];
    let heard = hear(audio.concat(), None, &["Kubernetes"]).await;
    let [before, after] = &heard.segments[..] else { panic!("{heard:?}") };
    assert!(before.text.contains("Friday") && after.text.contains("report"), "{heard:?}");
    assert!(before.start < Samples::seconds(1) && before.end < border + Samples::seconds(1));
    assert!(after.start > border + Samples::seconds(1), "{heard:?}");
    assert!(!text(&heard).contains("kubernetes"), "{heard:?}");
    assert_eq!(heard.detected, Some(Language::ENGLISH));

    // Only Parakeet's boosting writes a term whatever its capitals, so this shows who has read.
    let heard = hear(first.clone(), None, &["FriDAY", "morNINg", "proJeCT"]).await;
    assert!(heard.segments[0].text.contains("FriDAY morNINg"), "{heard:?}");

    let korean =
        say("ko", "안녕하세요. 오늘 회의를 시작하겠습니다. 다음 주 일정을 먼저 이야기합시다.");
    let heard = hear([first, silence(1), korean].concat(), Some(Language::KOREAN), &[]).await;
    let (before, after): (Vec<_>, Vec<_>) = heard.segments.iter().partition(|it| it.start < border);
    assert!(before.iter().any(|it| it.text.contains("Friday")), "{heard:?}");
    assert!(!after.is_empty() && after.iter().all(|it| is_korean(&it.text)), "{heard:?}");

    let heard = hear(generate(NOISES[1].0), Some(Language::ENGLISH), &["Kubernetes"]).await;
    assert!(
        !heard.models.contains("parakeet") && !text(&heard).contains("kubernetes"),
        "{heard:?}"
    );
}
