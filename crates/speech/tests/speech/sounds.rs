//! The engine that the tests listen with, and what they do to audio.

use std::{path::Path, sync::Arc};

use ieum_core::{AttemptId, Language, SAMPLE_RATE};
use ieum_speech::{
    Engine, Input, Listener, Recognition, Request, Segmenter, Window, load, next_window,
};
use ieum_testkit::sounds::{bytes, english, ffmpeg, run};
use uuid::Uuid;

pub const SECOND: usize = SAMPLE_RATE as usize;
pub const SENTENCE: &str = "We will meet again on Friday morning to talk about the new project.";
/// Sounds that pass for a voice, as ffmpeg's filter graphs, each with a language to hear it in.
pub const NOISES: [(&str, Option<Language>); 4] = [
    ("sine=f=440:d=4,adelay=1000", None),
    ("aevalsrc='0.4*sin(2*PI*1000*t)*lt(mod(t,1),0.3)':d=5", Some(Language::ENGLISH)),
    ("aevalsrc='0.5*(mod(t*60,1)-0.5)':d=4,adelay=1000", Some(Language::KOREAN)),
    ("anoisesrc=d=6:c=pink:seed=3,tremolo=f=0.7:d=0.85,lowpass=900", Some(Language::KOREAN)),
];

pub async fn engine() -> Arc<dyn Engine> {
    load(&"tiny".parse().unwrap(), 2, |_| ()).await.unwrap()
}

pub async fn listener() -> Listener {
    let witness = Arc::new(Segmenter::prepare(None).await.unwrap());
    Listener { engine: engine().await, witness: Some(witness) }
}

pub fn attempt() -> AttemptId {
    AttemptId(Uuid::new_v4())
}

pub fn sentence() -> Request {
    Request { audio: english(SENTENCE), ..Request::default() }
}

pub fn text(recognition: &Recognition) -> String {
    recognition.segments.iter().map(|segment| segment.text.to_lowercase()).collect()
}

pub fn scaled(audio: &[i16], divisor: i16) -> Vec<i16> {
    audio.iter().map(|sample| sample / divisor).collect()
}

/// Saves `audio` with ffmpeg's output `options`.
pub fn save(audio: &[i16], options: &str, path: &Path) {
    let raw = path.with_extension("raw");
    std::fs::write(&raw, bytes(audio)).unwrap();
    let mut command = ffmpeg();
    command.args(["-f", "s16le", "-ar", "16000", "-i"]).arg(raw);
    run(command.args(options.split_whitespace()).arg(path));
}

/// Steps through `audio` as it arrives `chunk` samples at a time. Positions count from its start.
pub fn windows(audio: &[i16], chunk: usize) -> Vec<Window> {
    let (mut found, mut at) = (Vec::new(), 0);
    for arrived in (chunk..audio.len()).step_by(chunk).chain([audio.len()]) {
        let input = if arrived == audio.len() { Input::Ends } else { Input::Continues };
        while let Some(Window { speech, consumed }) = next_window(&audio[at..arrived], input) {
            assert!(consumed > 0);
            let speech = speech.map(|speech| at + speech.start..at + speech.end);
            at += consumed;
            found.push(Window { speech, consumed: at });
        }
    }
    assert_eq!(at, audio.len());
    found
}
