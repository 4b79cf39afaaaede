//! A language model's answer from the passages that were found.

use std::time::Duration;

use ieum_core::{Checksum, Millis, UserId, text::is_korean};
use ieum_minutes::{MinutesWriter, Sentence, Source};
use serde::Serialize;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use utoipa::ToSchema;

use super::resolve::{FoundLine, FoundPassage};
use crate::{App, error::Result, minutes::local_model};

/// Of each person. A service may charge for every one.
const ANSWERS_PER_MINUTE: i32 = 12;
const SERVICE: Limits = Limits { time: Duration::from_secs(60), at_once: 16 };
/// It has to start first, writes one thing at a time, and may be in the middle of some minutes.
const LOCAL: Limits = Limits { time: Duration::from_secs(300), at_once: 3 };

struct Limits {
    time: Duration,
    /// The answers that a process waits for.
    at_once: usize,
}

/// Why a language model that was asked gave no answer.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Unanswered {
    Failed,
    /// The person has asked another question since.
    Replaced,
    /// The person has asked for too many answers in a minute.
    TooMany,
    /// Too many others are waiting for one.
    Busy,
}

#[derive(Serialize, ToSchema)]
pub struct Answer {
    /// Plain text. If nothing was found it says so, in Korean for a Korean question.
    text: String,
    /// The passages that it cites, as places in the list of passages, from 0.
    passages: Vec<usize>,
    /// The text, sentence by sentence. There is none if nothing was found.
    sentences: Vec<AnswerSentence>,
}

#[derive(Serialize, ToSchema)]
struct AnswerSentence {
    text: String,
    /// At least one.
    passages: Vec<usize>,
}

/// Whether this process has a language model.
pub fn can_answer(app: &App) -> bool {
    model(app).is_some()
}

/// None if there is no model. The passages stand whatever becomes of the answer, which is
/// given up once the caller is `gone`.
pub async fn answer(
    app: &App,
    caller: UserId,
    question: &str,
    passages: &[FoundPassage],
    gone: &CancellationToken,
) -> Result<Option<Result<Answer, Unanswered>>> {
    let Some((model, limits)) = model(app) else { return Ok(None) };
    let trusted = passages.iter().enumerate().filter(|(_, it)| !it.unverified);
    let (places, sources): (Vec<_>, Vec<_>) = trusted.map(|(at, it)| (at, source(it))).unzip();
    let write = async {
        let replaced = app.answering.enter(caller, limits.at_once).ok_or(Unanswered::Busy)?;
        let written = tokio::select! {
            written = timeout(limits.time, model.answer(question, &sources)) => written,
            () = gone.cancelled() => return Err(Unanswered::Failed),
            _ = replaced => return Err(Unanswered::Replaced),
        };
        let error = match written {
            Ok(Ok(sentences)) => return Ok(sentences),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "it took too long".into(),
        };
        tracing::warn!(error, "no answer to a question");
        Err(Unanswered::Failed)
    };
    let written = if sources.is_empty() {
        Ok(Vec::new())
    } else if gone.is_cancelled() {
        Err(Unanswered::Failed)
    } else if count_answer(app, caller).await? > ANSWERS_PER_MINUTE {
        Err(Unanswered::TooMany)
    } else {
        write.await
    };
    Ok(Some(written.map(|written| compose(question, written, &places))))
}

async fn count_answer(app: &App, caller: UserId) -> Result<i32> {
    let key = Checksum::of(format!("answers to {caller}").as_bytes());
    let tx = app.db.write_in_batch().await?;
    let (count, _) = tx.count_attempt(key, Millis::seconds(60)).await?;
    tx.commit().await?;
    Ok(count)
}

/// `places` has where each source is among the passages.
fn compose(question: &str, written: Vec<Sentence>, places: &[usize]) -> Answer {
    let sentences = Vec::from_iter(written.into_iter().map(|it| AnswerSentence {
        text: it.text,
        passages: it.sources.iter().map(|&at| places[at]).collect(),
    }));
    let mut passages = Vec::from_iter(sentences.iter().flat_map(|it| &it.passages).copied());
    passages.sort_unstable();
    passages.dedup();
    let text = match (sentences.is_empty(), is_korean(question)) {
        (false, _) => Vec::from_iter(sentences.iter().map(|it| it.text.as_str())).join(" "),
        (true, false) => "Not found in your meetings.".into(),
        (true, true) => "회의에서 찾지 못했어요.".into(),
    };
    Answer { text, passages, sentences }
}

fn model(app: &App) -> Option<(&MinutesWriter, Limits)> {
    let service = app.options.chat.as_ref().map(|model| (model, SERVICE));
    service.or_else(|| Some((local_model::own_writer(app)?, LOCAL)))
}

fn source(passage: &FoundPassage) -> Source {
    let line = |line: &FoundLine| {
        let name = line.speaker.iter().flat_map(|name| [name.as_str(), ": "]);
        String::from_iter(name.chain(line.parts.iter().map(|part| part.text.as_str())))
    };
    Source {
        held_at: passage.held_at,
        day: passage.day.clone(),
        title: passage.title.clone(),
        text: Vec::from_iter(passage.lines.iter().map(line)).join("\n"),
        decides: passage.decides,
        superseded: passage.superseded,
        done: passage.done,
    }
}
