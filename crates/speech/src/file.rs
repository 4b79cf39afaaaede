//! Transcribes a whole file, by the same steps as a live meeting.

use std::collections::VecDeque;

use ieum_core::{AttemptId, Language, Samples};
use ieum_media::{MediaFile, Unrecorded};
use uuid::Uuid;

use crate::{Engine, Input, MAX_STEP, Request, Segment, SpeechError, next_window, recognise};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    /// Timed from the start of the file.
    pub segments: Vec<Segment>,
    /// As it was chosen or detected.
    pub language: Option<Language>,
    pub length: Samples,
    pub unrecorded: Vec<Unrecorded>,
}

/// Keeps up to `at_once` windows with the engine, and holds no other audio than theirs and one
/// step's. `progress` is told how far into the file the text has come.
pub async fn transcribe_file(
    engine: &dyn Engine,
    mut file: MediaFile,
    language: Option<Language>,
    vocabulary: &[String],
    at_once: usize,
    progress: impl Fn(Samples),
) -> Result<Transcript, SpeechError> {
    let mut transcript = Transcript { language, ..Transcript::default() };
    let mut submitted = VecDeque::new();
    let mut audio = Vec::new();

    loop {
        let input = file.fill(&mut audio, MAX_STEP.0 as usize).await?;
        let window = next_window(&audio, input);
        if let Some(window) = &window {
            if let Some(speech) = window.speech.clone() {
                let attempt = AttemptId(Uuid::new_v4());
                let offset = transcript.length + Samples(speech.start as i64);
                let request = Request {
                    audio: audio[speech].to_vec(),
                    language: transcript.language,
                    vocabulary: vocabulary.to_vec(),
                    model: None,
                };
                engine.submit(attempt, request.clone()).await?;
                submitted.push_back((attempt, request, offset));
            }
            audio.drain(..window.consumed);
            transcript.length += Samples(window.consumed as i64);
        }

        // Until the language is known, each window may decide it for the next.
        let finished = window.is_none() && input == Input::Ends;
        let limit = if finished || transcript.language.is_none() { 1 } else { at_once };
        while submitted.len() >= limit
            && let Some((attempt, request, offset)) = submitted.pop_front()
        {
            let recognition = recognise(engine, attempt, request).await?;
            transcript.language = transcript.language.or(recognition.detected);
            transcript.segments.extend(recognition.segments.into_iter().map(|segment| Segment {
                start: offset + segment.start,
                end: offset + segment.end,
                ..segment
            }));
        }
        progress(submitted.front().map_or(transcript.length, |&(.., offset)| offset));
        if finished {
            return Ok(Transcript { unrecorded: file.unrecorded().to_vec(), ..transcript });
        }
    }
}
