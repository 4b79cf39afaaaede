//! What the steps of the live model and of the final one share: asking, and writing the answer down.

use std::ops::Range;

use ieum_core::{CaptureId, Meeting, Pass, Samples};
use ieum_speech::{Heard, MAX_TERMS, Request};
use ieum_store::Read;

use super::rows;
use crate::{App, change::Change, error::Result};

/// The workspace's terms, and the names of the meeting's invitees.
pub async fn vocabulary(tx: &Read, meeting: &Meeting) -> Result<Vec<String>> {
    let terms = tx.preferences(meeting.workspace()).await?.vocabulary;
    Ok(meeting.vocabulary(terms, MAX_TERMS))
}

pub fn request(meeting: &Meeting, pass: Pass, vocabulary: Vec<String>) -> Request {
    let (language, model) = match meeting.retranscription().filter(|_| pass == Pass::Again) {
        Some(again) if meeting.awaits_final_text() => (meeting.language().or(again.language), None),
        Some(again) => (again.language, again.model.clone()),
        None => (meeting.language(), meeting.model().map(str::to_owned)),
    };
    Request { language, vocabulary, model, ..Request::default() }
}

/// Whether a step that started from `before` still belongs to a transcript that lacks its `range`.
pub fn is_still_wanted(
    now: &Meeting,
    before: &Meeting,
    pass: Pass,
    id: CaptureId,
    range: &Range<Samples>,
) -> bool {
    let started = |meeting: &Meeting| meeting.retranscription().map(|it| it.started_at);
    now.awaits_text(pass, id, range) && (pass == Pass::First || started(now) == started(before))
}

pub async fn write_down(
    app: &App,
    change: &mut Change<'_>,
    pass: Pass,
    id: CaptureId,
    range: Range<Samples>,
    heard: Heard,
) -> Result<()> {
    let (meeting, mut heard) = (&mut change.meeting, heard.moved(range.start));
    if pass == Pass::First && meeting.is_live() && !heard.segments.is_empty() {
        let said_at = meeting.capture(id)?.started_at + range.end.millis();
        app.metrics.text_committed(change.clock - said_at);
    }
    meeting.language_detected(pass, heard.detected);
    if heard.segments.iter().any(|segment| segment.sure) {
        for segment in heard.segments.iter().filter(|segment| !segment.sure) {
            meeting.doubted(pass, id, segment.start..segment.end)?;
        }
    } else {
        // Some engines are never sure, and ranges that touch are stored as one.
        meeting.doubted(pass, id, range.clone())?;
    }
    let speech = meeting.transcribed(pass, id, range.clone(), heard.take_spoken())?;
    meeting.models_wrote(pass, heard.models);
    if let Some(findings) = heard.findings {
        meeting.checked(pass, id, range, findings)?;
    }
    match pass {
        Pass::First => rows::add_speech(&change.tx, &change.meeting, &speech).await,
        Pass::Again => Ok(change.tx.add_next_speech(change.meeting.id(), &speech).await?),
    }
}
