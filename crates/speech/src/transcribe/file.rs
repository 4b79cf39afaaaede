//! Transcribes a whole file, by the same steps as a live meeting.

use std::{collections::VecDeque, ops::Range};

use ieum_core::{AttemptId, Language, Samples};
use ieum_media::{MediaFile, Unrecorded};
use uuid::Uuid;

use crate::{Input, Listener, MAX_STEP, Request, Segment, SpeechError};

/// All times count from the start of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Transcript {
    pub segments: Vec<Segment>,
    /// Voice that has no words.
    pub unclear: Vec<Range<Samples>>,
    /// As it was chosen or detected.
    pub language: Option<Language>,
    pub length: Samples,
    pub unrecorded: Vec<Unrecorded>,
}

/// Keeps up to `at_once` clips with the engine, and holds no other audio than theirs and one
/// step's. `progress` is told how far into the file the text has come.
pub async fn transcribe_file(
    listener: &Listener,
    mut file: MediaFile,
    language: Option<Language>,
    vocabulary: &[String],
    at_once: usize,
    progress: impl Fn(Samples),
) -> Result<Transcript, SpeechError> {
    let mut transcript = Transcript { language, ..Transcript::default() };
    let mut under_way = VecDeque::new();
    let mut audio = Vec::new();

    loop {
        let input = file.fill(&mut audio, MAX_STEP.0 as usize).await?;
        let clip = listener.cut(audio.clone(), input).await?;
        let finished = clip.is_none() && input == Input::Ends;
        if let Some(clip) = clip {
            let (listener, origin) = (listener.clone(), transcript.length);
            audio.drain(..clip.length());
            transcript.length += Samples(clip.length() as i64);
            let (language, vocabulary) = (transcript.language, vocabulary.to_vec());
            let request = Request { language, vocabulary, ..Request::default() };
            let attempt = AttemptId(Uuid::new_v4());
            let reading = async move { listener.transcribe(attempt, &clip, &request).await };
            under_way.push_back((origin, tokio::spawn(reading)));
        }

        // Until the language is known, each clip may decide it for the next.
        let limit = if finished || transcript.language.is_none() { 1 } else { at_once };
        while under_way.len() >= limit
            && let Some((origin, reading)) = under_way.pop_front()
        {
            let stopped = |_| SpeechError::Failed("a reading stopped".into());
            let heard = reading.await.map_err(stopped)??.moved(origin);
            transcript.language = transcript.language.or(heard.detected);
            transcript.segments.extend(heard.segments);
            let wordless = heard.findings.into_iter().flat_map(|findings| findings.wordless);
            transcript.unclear.extend(wordless.map(|wordless| wordless.range));
        }
        progress(under_way.front().map_or(transcript.length, |&(origin, _)| origin));
        if finished {
            return Ok(Transcript { unrecorded: file.unrecorded().to_vec(), ..transcript });
        }
    }
}
