//! A language model's answer from the passages that were found.

use std::time::Duration;

use ieum_core::text::is_korean;
use ieum_minutes::{MinutesWriter, Source};
use serde::Serialize;
use tokio::{sync::Semaphore, time::timeout};
use utoipa::ToSchema;

use super::resolve::{FoundLine, FoundPassage};
use crate::{App, minutes::local_model};

const SERVICE_TIME_LIMIT: Duration = Duration::from_secs(60);
/// It has to start first, and may be in the middle of some minutes.
const LOCAL_TIME_LIMIT: Duration = Duration::from_secs(300);

/// The answers that a process waits for at once. Further ones wait their turn, within their time limit.
static ANSWERING: Semaphore = Semaphore::const_new(8);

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

/// None if there is no model, or it failed. The passages stand either way.
pub async fn answer(app: &App, question: &str, passages: &[FoundPassage]) -> Option<Answer> {
    let (model, time_limit) = model(app)?;
    let sources = Vec::from_iter(passages.iter().map(source));
    let ask = async {
        let _turn = ANSWERING.acquire().await;
        model.answer(question, &sources).await.map_err(|error| error.to_string())
    };
    let written = match sources.is_empty() {
        true => Ok(Vec::new()),
        false => timeout(time_limit, ask).await.unwrap_or(Err("it took too long".into())),
    };
    let written =
        written.inspect_err(|error| tracing::warn!(error, "no answer to a question")).ok()?;

    let sentences =
        written.into_iter().map(|it| AnswerSentence { text: it.text, passages: it.sources });
    let sentences = Vec::from_iter(sentences);
    let mut passages = Vec::from_iter(sentences.iter().flat_map(|it| &it.passages).copied());
    passages.sort_unstable();
    passages.dedup();
    let text = match (sentences.is_empty(), is_korean(question)) {
        (false, _) => Vec::from_iter(sentences.iter().map(|it| it.text.as_str())).join(" "),
        (true, false) => "Not found in your meetings.".into(),
        (true, true) => "회의에서 찾지 못했어요.".into(),
    };
    Some(Answer { text, passages, sentences })
}

fn model(app: &App) -> Option<(&MinutesWriter, Duration)> {
    let service = app.options.chat.as_ref().map(|model| (model, SERVICE_TIME_LIMIT));
    service.or_else(|| Some((local_model::own_writer(app)?, LOCAL_TIME_LIMIT)))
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
        unverified: passage.unverified,
    }
}
