//! Reads the passages that were picked from their meetings' present text. So nothing is shown that
//! has been corrected, deleted or hidden since it was indexed.

use std::collections::{HashMap, hash_map::Entry};

use ieum_core::{Credits, Meeting, MeetingId, Millis, NoteId, Right, RowId, Timestamp, UserId};
use ieum_search::{Filter, Intent, Line, Part, Passage, PassageKind, Question};
use ieum_store::Read;
use serde::Serialize;
use utoipa::ToSchema;

use super::indexes::passages_of;
use crate::{
    App,
    access::authorise,
    error::{Error, Result},
    meetings::contents::read_contents,
    minutes::dates,
};

const MAX_PASSAGES: usize = 10;

#[derive(Serialize, ToSchema)]
pub struct FoundPassage {
    pub meeting_id: MeetingId,
    /// The rows that it is made of or, for an item of the minutes, that it cites.
    pub rows: Vec<RowId>,
    /// A line for each row.
    pub text: String,
    pub kind: PassageKind,
    /// It is a decision of the minutes that no check doubts, or has a row that one cites.
    pub decides: bool,
    /// A later decision of its meeting replaced that.
    pub superseded: bool,
    /// It is an item of the minutes that a check doubts. No answer draws on it.
    pub unverified: bool,
    /// It is an action that somebody ticked off.
    pub done: bool,
    /// The row that matches best.
    #[schema(required)]
    pub row_id: Option<RowId>,
    #[schema(required)]
    pub note_id: Option<NoteId>,
    /// Where that row or note is on the timeline.
    #[schema(required)]
    pub start_ms: Option<Millis>,
    /// The name of that row's speaker, or of an action's owner.
    #[schema(required)]
    pub speaker: Option<String>,
    pub lines: Vec<FoundLine>,
    /// The meeting's.
    pub title: String,
    pub owner_name: String,
    pub recorder_name: String,
    pub held_at: Timestamp,
    #[schema(required)]
    pub held_on: Option<String>,
    /// The day on which it was held, where it was held, if that is known.
    #[serde(skip)]
    pub day: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct FoundLine {
    #[schema(required)]
    pub row_id: Option<RowId>,
    #[schema(required)]
    pub speaker: Option<String>,
    /// Its text, cut where the question's words are.
    pub parts: Vec<Part>,
}

struct Text {
    meeting: Meeting,
    credits: Credits,
    day: Option<String>,
    passages: Vec<Passage>,
}

/// Each of the `picks` has the place and key of one or two passages.
pub async fn resolve(
    app: &App,
    caller: UserId,
    picks: Vec<(MeetingId, Vec<(usize, i64)>)>,
    question: &Question,
    filter: &Filter,
) -> Result<Vec<FoundPassage>> {
    let tx = app.db.read().await?;
    let (mut texts, mut found) = (HashMap::new(), Vec::new());
    for (id, places) in picks {
        if let Entry::Vacant(unread) = texts.entry(id) {
            unread.insert(read(app, &tx, caller, id).await?);
        }
        let Some(text) = &texts[&id] else { continue };
        let present =
            |&(place, key): &(usize, i64)| text.passages.get(place).filter(|it| it.key() == key);
        let whole = places.iter().filter_map(present).cloned().reduce(Passage::followed_by);
        let next = whole.and_then(|passage| text.show(passage, question, filter));
        found.extend(next.filter(|next| !found.iter().any(|shown| next.repeats(shown))));
        if found.len() == MAX_PASSAGES {
            break;
        }
    }
    Ok(found)
}

/// What sums a meeting up: its minutes if the question wants an overview and there are any, or
/// else its latest speech.
pub async fn recap(
    app: &App,
    caller: UserId,
    id: MeetingId,
    question: &Question,
    filter: &Filter,
) -> Result<Vec<FoundPassage>> {
    let tx = app.db.read().await?;
    let Some(mut text) = read(app, &tx, caller, id).await? else { return Ok(Vec::new()) };
    text.passages.retain(|passage| passage.lines.iter().any(|line| filter.admits(line)));
    let latest = |span| ieum_search::latest(&text.passages, span, MAX_PASSAGES);
    let chosen = match question.intent() {
        Intent::Latest(span) => latest(span),
        _ => match ieum_search::overview(&text.passages, MAX_PASSAGES) {
            items if items.is_empty() => latest(None),
            items => items,
        },
    };
    Ok(chosen.into_iter().filter_map(|passage| text.show(passage, question, filter)).collect())
}

async fn read(app: &App, tx: &Read, caller: UserId, id: MeetingId) -> Result<Option<Text>> {
    let Some(meeting) = tx.meeting(id).await? else { return Ok(None) };
    match authorise(tx, caller, &meeting, Right::View).await {
        Err(Error::Rejected(_)) => return Ok(None),
        allowed => allowed?,
    }
    let day = dates::held_on(tx, &meeting).await?.map(|day| day.to_string());
    let contents = read_contents(tx, meeting, &app.durations).await?;
    let passages = passages_of(&contents);
    Ok(Some(Text { meeting: contents.meeting, credits: contents.credits, day, passages }))
}

impl Text {
    /// None if only others than the filter's speaker say the question's words.
    fn show(&self, passage: Passage, question: &Question, filter: &Filter) -> Option<FoundPassage> {
        let marked = |line: &Line| FoundLine {
            row_id: line.row.clone(),
            speaker: line.speaker.clone(),
            parts: question.highlight(&line.text),
        };
        let lines = Vec::from_iter(passage.lines.iter().map(marked));
        // The first line with the most terms or, if none has any, the longest.
        let worth = |line: &&Line| match question.terms_in(&line.text) {
            0 => (0, line.text.len()),
            terms => (terms, 0),
        };
        let best =
            passage.lines.iter().rev().filter(|line| filter.admits(line)).max_by_key(worth)?;
        if worth(&best).0 == 0 && passage.lines.iter().any(|line| worth(&line).0 > 0) {
            return None;
        }
        Some(FoundPassage {
            meeting_id: self.meeting.id(),
            text: passage.text(),
            kind: passage.kind,
            decides: passage.decides,
            superseded: passage.superseded,
            unverified: passage.unverified,
            done: passage.done,
            row_id: best.row.clone(),
            note_id: passage.note,
            start_ms: best.start_ms,
            speaker: best.speaker.clone(),
            rows: passage.rows,
            lines,
            title: self.meeting.title().into(),
            owner_name: self.credits.owner.clone(),
            recorder_name: self.credits.recorder.clone(),
            held_at: self.meeting.held_at(),
            held_on: self.meeting.held_on().map(str::to_owned),
            day: self.day.clone(),
        })
    }
}

impl FoundPassage {
    /// Excerpts quote the transcript, and a key point may quote a decision.
    fn repeats(&self, shown: &Self) -> bool {
        let is_covered =
            !self.rows.is_empty() && self.rows.iter().all(|it| shown.rows.contains(it));
        let says_no_more = match self.kind {
            PassageKind::Minutes => true,
            _ => self.text == shown.text,
        };
        self.meeting_id == shown.meeting_id && !shown.unverified && is_covered && says_no_more
    }
}
