//! The work that the doctor has done: a spoken sentence is transcribed and compressed, and a short meeting gets minutes.
//! Each trial says what came of it.

use std::time::Duration;

use anyhow::{Context, ensure};
use ieum_core::{AttemptId, Language, Millis, Row, RowId, RowKind, Template};
use ieum_minutes::{Material, MinutesError, MinutesWriter};
use ieum_speech::{Engine, Request};
use tokio::time::timeout;
use uuid::Uuid;

use crate::minutes;

/// A service that is slower than this would not keep up with meetings.
pub const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);

/// [`SPOKEN`] in espeak-ng's voice, as unsigned 8-bit samples at 16 kHz.
const SENTENCE: &[u8] = include_bytes!("sentence.wav");
const WAV_HEADER_BYTES: usize = 44;
const SPOKEN: &str = "We will meet again on Friday morning.";

const MEETING: [&str; 3] = [
    "The tests of the new app will take one more week.",
    "We decided to move the launch to Friday.",
    "I will tell the customers by Wednesday.",
];

fn sentence() -> impl Iterator<Item = i16> {
    SENTENCE[WAV_HEADER_BYTES..].iter().map(|&byte| (i16::from(byte) - 128) * 256)
}

pub async fn compress() -> anyhow::Result<()> {
    let audio = Vec::from_iter(sentence().flat_map(i16::to_le_bytes));
    let copy = ieum_media::opus::compress(&audio).await.context("it cannot write Opus")?;
    copy.map(drop).context("its Opus copy of a spoken sentence is not the same sound")
}

/// Other words than the spoken ones are shown, and pass: the model may be one for another language.
pub async fn transcribe(engine: &dyn Engine) -> anyhow::Result<String> {
    let request = Request { audio: sentence().collect(), ..Request::default() };
    let recognising = ieum_speech::recognise(engine, AttemptId(Uuid::new_v4()), request);
    let heard = timeout(TIME_LIMIT, recognising).await.context("no answer")??;
    ensure!(!heard.segments.is_empty(), "it wrote no words for a spoken sentence");
    let text = Vec::from_iter(heard.segments.iter().map(|segment| segment.text.trim())).join(" ");
    Ok(format!("It was played {SPOKEN:?}, and wrote {text:?}"))
}

pub async fn write_minutes(model: &MinutesWriter) -> Result<String, MinutesError> {
    let rows = Vec::from_iter((1..).zip(MEETING).map(|(number, said)| Row {
        id: RowId::speech(number),
        start_ms: Millis::seconds(4 * number),
        end_ms: Millis::seconds(4 * number + 3),
        kind: RowKind::speech(said),
    }));
    let (language, template) = (Language::ENGLISH, &Template::General);
    let material = Material { speakers: &[], rows: &rows, notes: &[], language, template };
    let minutes = minutes::ask(model, &material).await?;
    let (all, unverified) =
        (minutes.items().count(), minutes.items().filter(|it| it.unverified).count());
    Ok(format!(
        "It wrote minutes of a short meeting. Items: {all}; of those, unverified: {unverified}."
    ))
}
