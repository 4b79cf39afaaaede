use ieum_core::Language;
use ieum_speech::{Engine, Recognition, Request, SpeechError, recognise};
use ieum_testkit::sounds::{english, generate, silence};

use crate::{
    network::Service,
    sounds::{NOISES, attempt, engine, sentence},
};

/// The most terms allowed, so that they do not all fit in a prompt. The one that is said is last.
fn terms() -> Vec<String> {
    (1..100).map(|number| format!("Zorbulon {number}")).chain(["Kathryn".into()]).collect()
}

async fn hear(engine: &dyn Engine, audio: &[i16], vocabulary: Vec<String>) -> Recognition {
    let language = Some(Language::ENGLISH);
    let request = Request { audio: audio.to_vec(), language, vocabulary, ..Request::default() };
    recognise(engine, attempt(), request).await.unwrap()
}

#[tokio::test]
async fn a_name_is_spelt_as_the_vocabulary_has_it_even_through_the_service() {
    let client = Service::start([]).await.client();
    let audio = english("Please send the report to Catherine before the meeting.");
    let plain = hear(&client, &audio, Vec::new()).await;
    assert!(!plain.segments[0].text.contains("Kathryn"), "{plain:?}");
    let steered = hear(&client, &audio, terms()).await;
    assert!(steered.segments[0].text.contains("Kathryn before the meeting"), "{steered:?}");
}

#[tokio::test]
async fn it_is_not_echoed_on_silence_or_noise_and_leaves_other_speech_alone() {
    let engine = engine().await;
    let sounds = NOISES.iter().map(|(graph, _)| generate(graph));
    for audio in sounds.chain([silence(3), english("Hmm."), sentence().audio]) {
        assert_eq!(hear(&*engine, &audio, terms()).await, hear(&*engine, &audio, Vec::new()).await);
    }
}

#[tokio::test]
async fn one_past_its_limits_is_refused() {
    let request = Request { vocabulary: [terms(), vec!["more".into()]].concat(), ..sentence() };
    let refused = engine().await.submit(attempt(), request).await;
    assert!(matches!(refused, Err(SpeechError::BadVocabulary)));
}
