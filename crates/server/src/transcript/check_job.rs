//! One step of checking text that was written while the witness could not be had.

use std::ops::Range;

use ieum_core::{CaptureId, Claim, Meeting, Samples, Speech};
use ieum_speech::{Clip, Heard, Listener, MAX_STEP, Request, Segment};

use super::{
    clip::{Cut, first_clip},
    replacement, rows,
    writing::vocabulary,
};
use crate::{
    App,
    audio::stretch,
    change::Change,
    error::{Fault, Result},
};

pub async fn run(app: &App, listener: &Listener, claim: &Claim, id: CaptureId) -> Result<()> {
    let before = app.db.read().await?.meeting(claim.meeting).await?.ok_or(Fault::MissingMeeting)?;
    let Some(stretch) = before.capture(id).ok().and_then(|it| it.next_unchecked(MAX_STEP)) else {
        return Change::finish_job(app, claim).await?.commit().await.map(drop);
    };
    let (heard, range) = if claim.is_exhausted() {
        (None, stretch.range)
    } else {
        match first_clip(app, listener, before.id(), id, &stretch).await? {
            Cut::Damaged(stored) => {
                return stretch::finish_at_damage(app, claim, id, &stored).await;
            }
            Cut::TooShort(_) => {
                return Err(Fault::Internal("a whole step had no clip".into()).into());
            }
            Cut::Clip(clip, range) => {
                (Some(check(app, listener, claim, &before, id, &clip, &range).await?), range)
            }
        }
    };

    let mut change = Change::finish_job(app, claim).await?;
    let is_wanted = change.meeting.awaits_check(id, &range)
        && change.meeting.speech_discarded() == before.speech_discarded();
    match heard {
        _ if !is_wanted => {}
        None => change.meeting.check_failed(id, range)?,
        Some(mut heard) => {
            // Read anew, since a person may have corrected a row meanwhile.
            let old =
                change.tx.speech_in(before.id(), before.speech_discarded(), id, &range).await?;
            let spoken = heard.take_spoken();
            let findings = heard.findings.expect("these jobs are claimed only with a witness");
            let changed = change.meeting.checked_late(id, range, &old, spoken, findings)?;
            for row in &changed {
                rows::save_row(&change.tx, &change.meeting, row).await?;
            }
            if changed.iter().any(|row| row.text.is_empty()) {
                replacement::move_stored_citations(&change.tx, &change.meeting).await?;
            }
        }
    }
    change.commit().await.map(drop)
}

async fn check(
    app: &App,
    listener: &Listener,
    claim: &Claim,
    meeting: &Meeting,
    id: CaptureId,
    clip: &Clip,
    range: &Range<Samples>,
) -> Result<Heard> {
    let tx = app.db.read().await?;
    let vocabulary = vocabulary(&tx, meeting).await?;
    let mut rows = tx.speech_in(meeting.id(), meeting.speech_discarded(), id, range).await?;
    drop(tx);

    rows.retain(|row| row.corrected || !row.text.is_empty());
    rows.sort_by_key(|row| row.range.start);
    let segment = |row: Speech| Segment {
        start: row.range.start.max(range.start) - range.start,
        end: row.range.end.min(range.end) - range.start,
        sure: row.corrected || !meeting.is_doubted(&row),
        text: if row.corrected { stand_in(&row.range) } else { row.text },
    };
    let request = Request { language: meeting.language(), vocabulary, ..Request::default() };
    let segments = rows.into_iter().map(segment).collect();
    Ok(listener.check(claim.fence.attempt, clip, &request, segments).await?.moved(range.start))
}

/// A person's row settles all of its time, however few words they left in it. So the check is given
/// text that fills that time, and reads again only what lies beside it.
fn stand_in(range: &Range<Samples>) -> String {
    const LETTER_MS: i64 = 70;
    "x".repeat(((range.end - range.start).millis().0 / LETTER_MS) as usize + 1)
}
